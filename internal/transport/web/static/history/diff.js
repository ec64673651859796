// Differences: a short value on one line, and anything longer side by side with its changed words.

import { disclosure, h } from "./dom.js";
import { numberedLine, passage, passageRows, textBlock } from "./lines.js";
import { count, documentsFirst, isDocument, label, subject } from "./words.js";

/** @typedef {{kind: "CONTEXT" | "ADDED" | "REMOVED", endsLine: boolean, spans: {text: string, changed: boolean}[]}} Line */
/** @typedef {{fromLine: number, toLine: number, lines: Line[]}} Hunk */
/** @typedef {{additions: number, deletions: number, hunks: Hunk[]}} TextDiff */
/** @typedef {{path: string[], kind: string, before?: any, after?: any, textDiff: TextDiff | null}} Difference */

export { numberedLine };

export const textDiffFields = "additions deletions hunks { fromLine toLine lines { kind endsLine spans { text changed } } }";
export const differenceFields = `path kind before after textDiff { ${textDiffFields} }`;

/** With more differences than this, only the documents start open. */
const fewDifferences = 6;
const longestInlineValue = 60;
/** In a line longer than this, a changed word is hard to find by eye. */
const longLine = 2000;

/** @param {Difference[]} differences */
export const differenceList = (differences) =>
  h("div", "stack", documentsFirst(differences).map((d) => card(d, isDocument(d) || differences.length <= fewDifferences)));

/**
 * @param {Difference} difference
 * @param {boolean} open
 */
function card(difference, open) {
  const { path, kind, before, after, textDiff } = difference;
  const { noun, item } = subject(path);
  const title = [h("h3", "", label(noun), item && " ", item && h("code", "", item)), h("span", `badge ${kind.toLowerCase()}`, label(kind))];
  const row = (/** @type {Node} */ value) => h("div", "card", h("header", "", title, value));

  if (!textDiff) return row(h("span", "aside", "Its text is redacted, or not yours to read"));
  const values = [before, after].map((value) => (value === undefined || value === null ? "" : inline(value)));
  if (!item && !isDocument(difference) && values.every((value) => value.length <= longestInlineValue)) return row(replacement(values));

  const { additions, deletions } = textDiff;
  const tally = h("span", "aside tally", additions > 0 && h("ins", "", `+${additions}`), deletions > 0 && h("del", "", `−${deletions}`));
  return disclosure(open, [...title, tally], () =>
    h("div", "", isDocument(difference) && roleNote(difference), sideBySide(textDiff, kind === "CHANGED")),
  );
}

/** @param {unknown} value */
const inline = (value) => (typeof value === "string" ? value : JSON.stringify(value));

/** @param {string[]} values */
const replacement = ([before, after]) =>
  h("span", "aside values", before && h("del", "", before), before && after && "→", after && h("ins", "", after));

/** @param {Difference} difference */
const roleNote = ({ before, after }) =>
  before && after && before.role !== after.role && h("p", "note", `Its role changed from ${before.role} to ${after.role}.`);

/** @param {Line} line */
const textOf = (line) => line.spans.map((span) => span.text).join("");

/**
 * Lines come in the order of a unified diff, which is what a narrow screen and a screen reader get.
 * On a wide one the style sheet sets the removed beside the added.
 * @param {TextDiff} diff
 * @param {boolean} twoSides
 */
function sideBySide({ hunks }, twoSides) {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const view = textBlock(twoSides ? "diff two-sides" : "diff", lines.length);
  let from = 1;
  for (const hunk of hunks) {
    if (hunk.fromLine > from) view.append(h("p", "note", count(hunk.fromLine - from, "unchanged line")));
    from = hunk.fromLine;
    let to = hunk.toLine;
    for (const run of runs(hunk.lines)) {
      const rows = { ADDED: 0, REMOVED: 0, CONTEXT: 0 };
      const cells = run.flatMap((line) => {
        const row = ++rows[line.kind];
        const older = line.kind !== "ADDED" && cell(line, "older", from++, row);
        const newer = line.kind !== "REMOVED" && cell(line, "newer", to++, row);
        if (older && newer) older.ariaHidden = "true";
        return [older, newer];
      });
      view.append(passage("run", Math.max(...Object.values(rows)), cells));
    }
  }
  const ending = twoSides && endingNote(lines);
  if (ending) view.append(h("p", "note", ending));
  if (lines.some((line) => line.spans.length > 1 && textOf(line).length > longLine)) view.prepend(wordFinder(view));
  return view;
}

/**
 * Cuts lines into runs that are all unchanged or all changed, with a passage's worth on each side at most.
 * @param {Line[]} lines
 */
function runs(lines) {
  /** @type {Line[][]} */
  const all = [];
  let first = 0;
  let seen = { ADDED: 0, REMOVED: 0, CONTEXT: 0 };
  lines.forEach((line, i) => {
    if ((line.kind === "CONTEXT") !== (lines[i - 1]?.kind === "CONTEXT")) {
      first = all.length;
      seen = { ADDED: 0, REMOVED: 0, CONTEXT: 0 };
    }
    (all[first + Math.floor(seen[line.kind]++ / passageRows)] ??= []).push(line);
  });
  return all;
}

/**
 * Explains a final line feed that came or went, which the lines themselves cannot show.
 * @param {Line[]} lines
 */
function endingNote(lines) {
  const [older, newer] = ["REMOVED", "ADDED"].map((kind) => lines.find((line) => line.kind === kind && !line.endsLine));
  /** @type {(last: Line | undefined, kind: string) => boolean} */
  const hasTwin = (last, kind) => !!last && lines.some((line) => line.kind === kind && line.endsLine && textOf(line) === textOf(last));
  if (hasTwin(older, "ADDED")) return "The old last line differs only in that it now ends with a line feed.";
  if (hasTwin(newer, "REMOVED")) return "The new last line differs only in that it no longer ends with a line feed.";
  if (!older !== !newer) return `Only the ${older ? "new" : "old"} text ends with a line feed.`;
}

/**
 * A button that goes down a diff from one changed word to the next, and then starts again.
 * @param {HTMLElement} diff
 */
function wordFinder(diff) {
  function next() {
    const found = diff.querySelector(".found");
    const passed = found?.getBoundingClientRect().top ?? -Infinity;
    const words = Array.from(diff.querySelectorAll("ins, del"), (word) => ({ word, top: word.getBoundingClientRect().top }));
    words.sort((a, b) => a.top - b.top);
    const word = (words.find(({ top }) => top > passed) ?? words[0])?.word;
    found?.classList.remove("found");
    word?.classList.add("found");
    word?.scrollIntoView({ block: "center" });
  }
  return h("div", "finder", h("button", { onclick: next }, "Next changed word"));
}

/**
 * @param {Line} line
 * @param {"older" | "newer"} side
 * @param {number} number
 * @param {number} row
 */
function cell({ kind, spans }, side, number, row) {
  // Where a whole line is new, the line's own colour says so.
  const words = spans.map(({ text, changed }) => (changed && spans.length > 1 ? h(side === "older" ? "del" : "ins", "", text) : text));
  const line = numberedLine(number, words);
  line.classList.add(side, kind.toLowerCase());
  line.style.setProperty("--row", String(row));
  return line;
}
