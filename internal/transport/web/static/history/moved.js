// Keeps a view up to date with the executions that move.

import { h } from "./dom.js";
import { throttled } from "./pacing.js";
import { problem } from "./states.js";

/** A batch is as large as a page, so it fits in a response if a page does. */
const batchSize = 25;

/**
 * Hands the executions that move to `read`, a batch at a time. A batch that fails is tried again,
 * and meanwhile the element that is returned says so.
 * @param {import("./views.js").Context} context
 * @param {(ids: string[]) => Promise<void>} read
 * @param {string} [only] The one execution that matters.
 */
export function whenMoved({ onExecution, signal }, read, only) {
  const notice = h("div", "");
  /** @type {Set<string>} */
  const unread = new Set();
  const catchUp = throttled(async () => {
    const batch = [...unread].slice(0, batchSize);
    for (const id of batch) unread.delete(id);
    try {
      await read(batch);
      notice.replaceChildren();
    } catch (error) {
      for (const id of batch) unread.add(id);
      if (!notice.hasChildNodes()) notice.append(problem(error, h("small", "", "This may be out of date.")));
    }
    if (unread.size) catchUp();
  }, signal);

  onExecution((id) => {
    if (only && id !== only) return;
    unread.add(id);
    catchUp();
  });
  return notice;
}
