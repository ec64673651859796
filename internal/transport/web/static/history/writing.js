// What the views that write have in common.

import { h } from "./dom.js";
import { href } from "./route.js";
import { headline, time } from "./words.js";

/** @typedef {{id: string, sequence: number, message: string | null, committedAt: string, author: {id: string, handle: string}}} Entry */

export const entryFields = "id sequence message committedAt author { id handle }";

/**
 * Says who made a change, when and why, and links to it.
 * @param {string} owner
 * @param {Entry} change
 * @param {string} deed
 */
export const entry = (owner, { id, message, committedAt, author }, deed) =>
  h("p", "entry",
    h("a", { href: href({ owner, change: id }) }, h("b", "", author.handle), ` ${deed}`),
    message && [": ", h("bdi", "", headline(message))],
    h("small", "", " · ", time(committedAt)),
  );

/**
 * What to say of a write that is in doubt. Each names what it expects to replace, so a second try cannot repeat it.
 * @param {boolean} checked Whether the server has since been seen not to have it.
 */
export const unanswered = (checked) =>
  `No answer came, ${checked ? "and so far nothing has been saved" : "so it may or may not have been saved"}. It is safe to try again.`;

/**
 * @param {string} name
 * @param {HTMLElement} control
 */
export const field = (name, control) => h("label", "field", h("span", "", name), control);
