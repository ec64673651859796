// Builds elements. Every string becomes a text node, so nothing that a user wrote can be markup.

/** @typedef {Node | string | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} Child */

// Characters that draw nothing, or that reorder what is drawn. Tabs and line feeds are layout, and
// the two joiners are part of ordinary emoji and Persian.
const unseen = /((?:(?![\t\n\u200c\u200d])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}])+)/u;

/** @type {Record<string, string>} */
const wellKnown = { "\r": "CR", "\x1b": "ESC" };

/** @param {string} character */
const nameOf = (character) =>
  wellKnown[character] ?? `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]> | string} properties Or just its class.
 * @param {Child[]} children
 */
export function h(tag, properties, ...children) {
  const element = document.createElement(tag);
  if (properties) Object.assign(element, typeof properties === "string" ? { className: properties } : properties);
  for (const child of children.flat()) {
    if (typeof child === "string") appendText(element, child);
    else if (child) element.append(child);
  }
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 */
function appendText(element, text) {
  text.split(unseen).forEach((piece, i) => {
    element.append(i % 2 ? h("span", { className: "unseen", dir: "ltr" }, Array.from(piece, nameOf).join(" ")) : piece);
  });
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * A part that opens and closes. Its content is not built until it is first opened.
 * @param {boolean} open
 * @param {Child} summary
 * @param {() => Node} build
 */
export function disclosure(open, summary, build) {
  const details = h("details", { className: "card", open }, h("summary", "", summary));
  if (open) details.append(build());
  else details.addEventListener("toggle", () => details.append(build()), { once: true });
  return details;
}

/**
 * A button that ignores the second half of a double click, by which time the page may have put under
 * the pointer something that its user has not read.
 * @param {Child} name
 * @param {() => unknown} act
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function action(name, act, properties) {
  /** @param {MouseEvent} event */
  function onclick(event) {
    event.preventDefault();
    if (event.detail < 2) act();
  }
  return h("button", { type: "button", ...properties, onclick }, name);
}

/**
 * Moves the focus through `stops` as an arrow key, Home or End asks, and returns where it went.
 * @param {HTMLElement[]} stops
 * @param {KeyboardEvent} event
 */
export function moveFocus(stops, event) {
  const at = stops.findIndex((stop) => stop === document.activeElement);
  /** @type {Record<string, number>} */
  const moves = { ArrowUp: at - 1, ArrowDown: at + 1, ...(!(event.target instanceof HTMLInputElement) && { Home: 0, End: stops.length - 1 }) };
  const to = moves[event.key];
  if (to === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  stops[to]?.focus();
  return stops[to];
}
