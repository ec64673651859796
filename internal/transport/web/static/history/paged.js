import { h } from "./dom.js";
import { problem } from "./states.js";

/**
 * @template Row
 * @typedef {{nodes: Row[], pageInfo: {hasNextPage: boolean, endCursor: string | null}}} Page
 */

export const pageInfo = "pageInfo { hasNextPage endCursor }";

/**
 * Shows a connection's first page in `list`, and returns the control that adds the others.
 * @template Row
 * @param {HTMLElement} list
 * @param {Page<Row>} page
 * @param {(row: Row) => HTMLElement} render Its result holds a link.
 * @param {(after: string | null) => Promise<Page<Row>>} load
 */
export function paged(list, page, render, load) {
  const control = moreButton("Show older", async () => {
    page = await load(page.pageInfo.endCursor);
    show()[0]?.querySelector("a")?.focus();
  });

  function show() {
    const rows = page.nodes.map(render);
    list.append(...rows);
    control.hidden = !page.pageInfo.hasNextPage;
    return rows;
  }

  show();
  return control;
}

/**
 * A button that loads one page at a time, and says so if it fails.
 * @param {string} title
 * @param {() => Promise<void>} load
 */
export function moreButton(title, load) {
  const button = h("button", { onclick: more }, title);
  const control = h("div", "more", button);

  async function more() {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    control.querySelector(".problem")?.remove();
    await load().catch((error) => control.prepend(problem(error)));
    button.ariaDisabled = null;
  }

  return control;
}
