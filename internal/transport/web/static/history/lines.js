// Numbered lines of text, kept light enough for a prompt of thousands.

import { h } from "./dom.js";

/** @import { Child } from "./dom.js" */

export const passageRows = 100;
const longText = 2 * passageRows;

/**
 * Holds the passages of one text. If it is long, the browser lays out only those that are in sight,
 * and still finds words in the others.
 * @param {string} className
 * @param {number} rows
 * @param {Child} [passages]
 */
export const textBlock = (className, rows, passages) => h("div", rows > longText ? `${className} long` : className, passages);

/**
 * @param {string} className
 * @param {number} rows From which its height is guessed until it has been in sight.
 * @param {Child[]} children
 */
export function passage(className, rows, ...children) {
  const element = h("div", `${className} passage`, ...children);
  element.style.setProperty("--rows", String(rows));
  return element;
}

/**
 * The style sheet draws the number, so that copying the text leaves it out.
 * @param {number} number
 * @param {Child} text
 */
export function numberedLine(number, text) {
  const line = h("div", { className: "line", dir: "auto" }, text);
  line.dataset.number = String(number);
  return line;
}
