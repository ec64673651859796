// Differences: a short value on one line, and anything longer side by side with its changed words.

import { disclosure, h } from "./dom.js";
import { count, documentsFirst, isDocument, label, subject } from "./words.js";

/** @typedef {{kind: "CONTEXT" | "ADDED" | "REMOVED", spans: {text: string, changed: boolean}[]}} Line */
/** @typedef {{fromLine: number, toLine: number, lines: Line[]}} Hunk */
/** @typedef {{additions: number, deletions: number, hunks: Hunk[]}} TextDiff */
/** @typedef {{path: string[], kind: string, before?: any, after?: any, textDiff: TextDiff | null}} Difference */

export const textDiffFields = "additions deletions hunks { fromLine toLine lines { kind spans { text changed } } }";
export const differenceFields = `path kind before after textDiff { ${textDiffFields} }`;

/** With more differences than this, only the documents start open. */
const fewDifferences = 6;
const longestInlineValue = 60;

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
    h("div", "", isDocument(difference) && documentNotes(difference), sideBySide(textDiff, kind === "CHANGED")),
  );
}

/** @param {unknown} value */
const inline = (value) => (typeof value === "string" ? value : JSON.stringify(value));

/** @param {string[]} values */
const replacement = ([before, after]) =>
  h("span", "aside values", before && h("del", "", before), before && after && "→", after && h("ins", "", after));

/**
 * Says what changed in a document that its lines cannot show.
 * @param {Difference} difference
 */
function documentNotes({ before, after }) {
  if (!before || !after) return [];
  const [ended, ends] = [before, after].map(({ content }) => content?.endsWith("\n"));
  return [
    before.role !== after.role && h("p", "note", `Its role changed from ${before.role} to ${after.role}.`),
    ended !== ends && h("p", "note", ends ? "It now ends with a line feed." : "It no longer ends with a line feed."),
  ];
}

/**
 * Lines come in the order of a unified diff, which is what a narrow screen and a screen reader get.
 * On a wide one the style sheet sets the removed beside the added.
 * @param {TextDiff} diff
 * @param {boolean} twoSides
 */
function sideBySide({ hunks }, twoSides) {
  const view = h("div", twoSides ? "diff two-sides" : "diff");
  let from = 1;
  for (const hunk of hunks) {
    if (hunk.fromLine > from) view.append(h("p", "note", count(hunk.fromLine - from, "unchanged line")));
    from = hunk.fromLine;
    let to = hunk.toLine;
    for (const run of runs(hunk.lines)) {
      const rows = { ADDED: 0, REMOVED: 0, CONTEXT: 0 };
      view.append(h("div", "run", run.flatMap((line) => {
        const row = ++rows[line.kind];
        const older = line.kind !== "ADDED" && cell(line, "older", from++, row);
        const newer = line.kind !== "REMOVED" && cell(line, "newer", to++, row);
        if (older && newer) older.ariaHidden = "true";
        return [older, newer];
      })));
    }
  }
  return view;
}

/**
 * Cuts lines into runs that are all unchanged or all changed.
 * @param {Line[]} lines
 */
function runs(lines) {
  /** @type {Line[][]} */
  const all = [];
  for (const line of lines) {
    const run = all.at(-1);
    if (run && (run[0]?.kind === "CONTEXT") === (line.kind === "CONTEXT")) run.push(line);
    else all.push([line]);
  }
  return all;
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

/**
 * The style sheet draws the number, so that copying the text leaves it out.
 * @param {number} number
 * @param {import("./dom.js").Child} text
 */
export function numberedLine(number, text) {
  const line = h("div", "line", h("span", "", text));
  line.dataset.number = String(number);
  return line;
}
