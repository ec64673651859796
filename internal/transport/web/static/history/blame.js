// The documents that a change wrote, with the version that brought each line.

import { ask } from "./client.js";
import { numberedLine } from "./diff.js";
import { disclosure, h } from "./dom.js";
import { href } from "./route.js";
import { empty } from "./states.js";
import { count, time, versionFields, versionName } from "./words.js";

/** @import { Version } from "./words.js" */
/** @typedef {{version: number, writtenAt: string, author: {handle: string}, change: {id: string, message: string | null}}} Origin */
/** @typedef {{startLine: number, endLine: number, version: Origin}} Range */
/** @typedef {Version & {content: string | null, bytesize: number, blame: Range[] | null}} Blamed */

const query = `query Blame($change: ID!) {
  node(id: $change) { ... on Change { written {
    ${versionFields} content bytesize
    blame { startLine endLine version { version writtenAt author { handle } change { id message } } }
  } } }
}`;

/**
 * @param {string} owner
 * @param {string} change
 */
export async function blameView(owner, change) {
  /** @type {Blamed[]} */
  const written = (await ask(query, { change })).node?.written ?? [];
  if (!written.length) return empty("No text to trace", "This change wrote no document.");
  return h("div", "stack", written.map((version) =>
    disclosure(true, [h("h3", "", versionName(version)), h("span", "aside", count(version.bytesize, "byte"))], () => blame(owner, version)),
  ));
}

/**
 * @param {string} owner
 * @param {Blamed} blamed
 */
function blame(owner, { version, content, blame }) {
  if (!content || !blame) return h("p", "note", content === "" ? "This version is empty." : "This version has been redacted.");
  const lines = content.split("\n");
  return h("div", "blame", blame.map(({ startLine, endLine, version: origin }) => {
    const { message, id } = origin.change;
    const range = h("div", "range",
      h("a", { href: href({ owner, change: id }), title: message ?? "" },
        h("b", "", `v${origin.version}`),
        h("span", "", message || time(origin.writtenAt)),
        h("i", "", origin.author.handle),
      ),
      h("div", "", lines.slice(startLine - 1, endLine).map((text, i) => numberedLine(startLine + i, text))),
    );
    range.style.setProperty("--recency", String(origin.version / version));
    return range;
  }));
}
