// The pieces of a view that keeps itself up to date. What has not changed keeps its nodes, and with
// them whatever its reader has opened or selected.

import { disclosure, h } from "./dom.js";
import { fill, keepingFocus } from "./states.js";

/** @import { Child } from "./dom.js" */

/**
 * @template Value
 * @typedef {{element: HTMLElement, show: (value: Value) => void}} Part
 */

/** @typedef {{key: string, value: any, create: (value: any) => {element: HTMLElement, show?: (value: any) => void}}} Item */

/**
 * Draws into an element, and again only when what `select` takes from the value has changed.
 * @template Value, Selected
 * @param {HTMLElement} element
 * @param {(value: Value) => Selected} select
 * @param {(selected: Selected) => Child} draw
 * @returns {Part<Value>}
 */
export function part(element, select, draw) {
  let drawn = "";
  return {
    element,
    show(value) {
      const selected = select(value);
      const state = JSON.stringify([selected]);
      if (state !== drawn) keepingFocus(element, () => element.replaceChildren(...h("div", "", draw(selected)).childNodes));
      drawn = state;
    },
  };
}

/**
 * A list that only grows. A new item goes in at its place, and no other is moved.
 * @template Value
 * @param {HTMLElement} element
 * @param {(value: Value) => Item[]} itemsOf
 * @returns {Part<Value>}
 */
export function growingList(element, itemsOf) {
  /** @type {Map<string, ReturnType<Item["create"]>>} */
  const shown = new Map();
  return {
    element,
    show(whole) {
      /** @type {HTMLElement | undefined} */
      let previous;
      for (const { key, value, create } of itemsOf(whole)) {
        const item = shown.get(key) ?? create(value);
        if (!shown.has(key)) previous ? previous.after(item.element) : element.prepend(item.element);
        shown.set(key, item);
        item.show?.(value);
        previous = item.element;
      }
    },
  };
}

/**
 * A pane that loads its content while the rest of the view is already there.
 * @param {() => Promise<Node>} load
 */
export function loading(load) {
  const pane = h("div", "");
  void fill(pane, load);
  return pane;
}

/**
 * A disclosure whose content is not fetched until it is opened.
 * @param {Child} summary
 * @param {() => Promise<Node>} load
 */
export const onDemand = (summary, load) => disclosure(false, summary, () => loading(load));

/**
 * @param {string} title
 * @param {Child} gloss
 * @param {Child[]} body
 */
export const section = (title, gloss, ...body) => h("section", { ariaLabel: title }, h("h3", "", title, " ", h("small", "", gloss)), ...body);

/** @param {string} text What a person or a model wrote. */
export const prose = (text) => h("p", { className: "prose", dir: "auto" }, text);
