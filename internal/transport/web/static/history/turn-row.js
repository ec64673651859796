// How an execution is named, and how it looks in a list.

import { h } from "./dom.js";
import { part } from "./parts.js";
import { href } from "./route.js";
import { usageFields, usageLine } from "./usage.js";
import { headline, label, time } from "./words.js";

/** @typedef {{id: string, answerer: {id: string}}} Conversation */

/**
 * @typedef {object} Row
 * @property {string} id
 * @property {string} status
 * @property {string} createdAt
 * @property {boolean} reported
 * @property {{model: string}} route
 * @property {import("./usage.js").Usage | null} usage
 * @property {{kind: string, prompt: string | null, conversation: Conversation & {erasedAt: string | null}}} turn
 */

export const rowFields = `id status createdAt reported route { model } ${usageFields}
  turn { kind prompt conversation { id erasedAt answerer { id } } }`;

/** @type {(agent: string, execution: string) => string} */
export const turnHref = (agent, execution) => href({ owner: agent, view: "turns", execution });

/** @param {Conversation} conversation */
export const conversationHref = ({ id, answerer }) => href({ owner: answerer.id, view: "turns", of: id });

/** @param {Row} execution */
export function turnTitle({ turn }) {
  if (turn.conversation.erasedAt) return "An erased turn";
  return headline(turn.prompt ?? "") || (turn.kind === "COMPACTION" ? "Compaction" : "A turn with no text");
}

/** The statuses that take the colour of another. @type {Record<string, string>} */
const tones = {
  SUCCEEDED: "completed", ACTIVE: "completed",
  DENIED: "failed", TIMED_OUT: "failed",
  NEEDS_APPROVAL: "waiting", QUEUED: "waiting", CLAIMED: "waiting", PAUSED: "waiting",
};

/** @param {string} status Of an execution, a call or a schedule. */
export const statusBadge = (status) => h("span", `badge ${tones[status] ?? status.toLowerCase()}`, label(status));

/**
 * @param {Row} execution
 * @param {string} address Where it leads.
 */
export function turnRow(execution, address) {
  const link = part(h("a", { href: address }), (/** @type {Row} */ row) => row, (row) => [
    h("strong", { dir: "auto" }, turnTitle(row)),
    statusBadge(row.status),
    h("span", "by", time(row.createdAt),
      [row.route.model, row.reported && "reported", row.usage && usageLine(row.usage)].map((fact) => fact && ` · ${fact}`),
    ),
  ]);
  link.show(execution);
  return { element: h("li", "", link.element), show: link.show };
}
