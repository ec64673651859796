// How the API's names, numbers and times read on the page.

import { h } from "./dom.js";

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name Such as SYSTEM_PROMPT or default_model. */
export const label = (name) => capitalized(name.toLowerCase().replaceAll("_", " "));

/**
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

const longestHeadline = 140;

/**
 * Takes the first line of a text, or as much of it as suits a heading.
 * @param {string} text
 */
export function headline(text) {
  const line = [...(text.trim().match(/^.*/)?.[0] ?? "").slice(0, 2 * longestHeadline)];
  return line.length > longestHeadline ? `${line.slice(0, longestHeadline).join("")}…` : line.join("");
}

/** @param {unknown} value */
export const indented = (value) => JSON.stringify(value, null, 2);

// A format is slow to make, and a blame shows a thousand times.
const [thisYear, otherYears] = [undefined, /** @type {const} */ ("numeric")].map((year) =>
  new Intl.DateTimeFormat("en", { year, month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23" }),
);

/** @param {string} instant */
export function time(instant) {
  const date = new Date(instant);
  const text = (date.getFullYear() === new Date().getFullYear() ? thisYear : otherYears)?.format(date);
  return h("time", { dateTime: instant, title: instant }, text);
}

/** @typedef {{id: string, version: number, document: {slot?: string, path?: string} | null}} Version */

export const versionFields = "id version document { ... on PromptDocument { slot } ... on MemoryDocument { path } }";

/** @param {Version} version */
export const versionName = ({ version, document }) =>
  `${document?.path ?? label(document?.slot ?? "document")} v${version}`;

/** @type {Record<string, string>} */
const itemNouns = { tool_definitions: "tool", tools: "tool", approval_rules: "approval rule", labels: "label", access: "grant" };

/**
 * Names the thing that a difference is about: a field or a document, or else one tool or rule.
 * @param {string[]} path
 * @returns {{noun: string, item?: string}}
 */
export function subject(path) {
  const [field = "", ...rest] = path.slice(["configuration", "prompt_documents"].includes(path[0] ?? "") ? 1 : 0);
  const noun = itemNouns[field] ?? label(field).toLowerCase();
  if (!rest.length) return { noun };
  return { noun, item: field === "approval_rules" ? String(Number(rest[0]) + 1) : rest.join("/") };
}

/**
 * Says in a few words what a change did, such as "System prompt, 2 tools".
 * @param {{differences: {path: string[]}[], redacted: unknown[]}} change
 */
export function summary({ differences, redacted }) {
  if (redacted.length) return `Redacted ${count(redacted.length, "version")}`;
  const subjects = Map.groupBy(documentsFirst(differences).map(({ path }) => subject(path)), ({ noun }) => noun);
  const phrases = Array.from(subjects, ([noun, items]) => (items[0]?.item ? count(items.length, noun) : noun));
  return label(phrases.join(", ") || "no differences");
}

/** @param {{path: string[]}} difference */
export const isDocument = ({ path }) => path[0] === "prompt_documents" || path[0] === "memory";

/**
 * @template {{path: string[]}} T
 * @param {T[]} differences
 */
export const documentsFirst = (differences) => differences.toSorted((a, b) => Number(isDocument(b)) - Number(isDocument(a)));
