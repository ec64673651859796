// What a pane shows while it waits, when it has nothing, and when it has failed.

import { byId, h } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {string} title
 * @param {Child[]} more
 */
export const empty = (title, ...more) => h("div", "empty", h("h3", "", title), h("p", "", ...more));

/**
 * @param {unknown} error
 * @param {Child} [remedy]
 */
export const problem = (error, remedy) =>
  h("div", { className: "problem", role: "alert" }, h("p", "", error instanceof Error ? error.message : String(error)), remedy);

/**
 * Tells of something that outlives the view in which it began. It stays until it is dismissed.
 * @param {Child[]} message
 */
export function notify(...message) {
  const notice = h("div", "", h("p", "", ...message), h("button", { onclick: () => notice.remove() }, "Dismiss"));
  byId("notices").append(notice);
}

/** @type {WeakMap<HTMLElement, symbol>} */
const latestLoad = new WeakMap();

/**
 * Shows in a pane what `load` gives, or why it failed. The old content stays meanwhile, marked as
 * busy. An answer that a later call has overtaken is dropped.
 * @param {HTMLElement} pane
 * @param {() => Node | Promise<Node>} load
 * @param {() => void} [onShown] Called once the answer is in place.
 */
export async function fill(pane, load, onShown) {
  const ticket = Symbol();
  latestLoad.set(pane, ticket);
  pane.ariaBusy = "true";
  let content;
  try {
    content = await load();
  } catch (error) {
    content = problem(error, h("button", { onclick: () => fill(pane, load, onShown) }, "Try again"));
  }
  if (latestLoad.get(pane) !== ticket) return;
  pane.ariaBusy = null;
  keepingFocus(pane, () => pane.replaceChildren(content));
  onShown?.();
}

/**
 * Runs an edit that may remove the focused element, and leaves the keyboard's user where they were.
 * @param {HTMLElement} pane
 * @param {() => void} edit
 */
export function keepingFocus(pane, edit) {
  const focused = document.activeElement;
  const wasInside = pane.contains(focused);
  edit();
  if (!wasInside || focused?.isConnected) return;
  const twin = [...pane.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused?.getAttribute("href"));
  (twin ?? pane).focus({ preventScroll: true });
}
