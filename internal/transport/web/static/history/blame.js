// A prompt as it stood after a change, with the version that brought each line.

import { h } from "./dom.js";
import { numberedLine, passage, passageRows, textBlock } from "./lines.js";
import { promptsAfter } from "./prompts.js";
import { amendRoute, href } from "./route.js";
import { empty } from "./states.js";
import { count, headline, label, time, versionName } from "./words.js";

/** @import { Route } from "./route.js" */
/** @import { Version } from "./words.js" */
/** @typedef {{version: number, writtenAt: string, author: {handle: string}, change: {id: string, message: string | null}}} Origin */
/** @typedef {{startLine: number, endLine: number, version: Origin, uncertainUntil: {version: number} | null}} Range */
/** @typedef {Version & {content: string | null, bytesize: number, blame: Range[] | null}} Blamed */

const blameFields = `content bytesize
  blame { startLine endLine uncertainUntil { version } version { version writtenAt author { handle } change { id message } } }`;

/**
 * @param {Route} route
 * @param {import("./change.js").Change} change
 */
export async function blameView(route, change) {
  /** @type {Blamed[]} */
  const prompts = await promptsAfter(change, blameFields);
  const chosen = route.slot
    ? prompts.find(({ document }) => document?.slot === route.slot)
    : (prompts.find(({ id }) => change.written.some((version) => version.id === id)) ?? prompts[0]);

  const chips = prompts.map((prompt) => {
    const slot = prompt.document?.slot ?? "";
    return h("a", { href: href({ ...route, slot, line: undefined }), ariaCurrent: prompt === chosen ? "true" : null }, label(slot));
  });
  return h("div", "stack",
    prompts.some((prompt) => prompt !== chosen) && h("nav", { className: "chips", ariaLabel: "Prompt" }, chips),
    chosen
      ? h("div", "card", h("header", "", h("h3", "", versionName(chosen)), h("span", "aside", count(chosen.bytesize, "byte"))), blame(route, chosen))
      : empty("No text to trace", `There was no ${label(route.slot ?? "prompt").toLowerCase()} after this change.`),
  );
}

/**
 * @param {Route} route
 * @param {Blamed} blamed
 */
function blame({ owner, line }, { version, document, content, blame }) {
  if (!content || !blame) return h("p", "note", content === "" ? "This version is empty." : "This version has been redacted.");
  const lines = content.split("\n").map((text, i) => numberedLine(i + 1, text));
  let target = lines[Number(line) - 1];
  target?.classList.add("target");

  // A long range names its origin again at each passage.
  const view = textBlock("blame", lines.length, blame.flatMap((range) => {
    const passages = [];
    for (let start = range.startLine - 1; start < range.endLine; start += passageRows) {
      const rows = lines.slice(start, Math.min(start + passageRows, range.endLine));
      const part = passage("range", rows.length, origin(owner, range), h("div", "", rows));
      part.style.setProperty("--recency", String(range.version.version / version));
      passages.push(part);
    }
    return passages;
  }));

  // A click puts its line in the address: to be sent to someone, or to come back to from the link beside it.
  view.addEventListener("click", (event) => {
    const clicked = /** @type {Element} */ (event.target);
    const range = clicked.closest("a")?.parentElement;
    const row = range ? (range.querySelector(".target") ?? range.querySelector(".line")) : clicked.closest(".line");
    if (!(row instanceof HTMLDivElement)) return;
    target?.classList.remove("target");
    (target = row).classList.add("target");
    amendRoute({ slot: document?.slot, line: row.dataset.number });
  });
  return view;
}

/**
 * @param {string | undefined} owner
 * @param {Range} range
 */
function origin(owner, { version: { version, writtenAt, author, change }, uncertainUntil }) {
  const link = href({ owner, change: change.id });
  if (uncertainUntil) {
    const title = `v${version} has been redacted, so nobody can tell which of these versions brought the lines.`;
    return h("a", { className: "uncertain", href: link, title },
      h("b", "", `v${version}–v${uncertainUntil.version}`),
      h("span", "", "Uncertain, after a redaction"),
    );
  }
  return h("a", { href: link, title: change.message ?? "" },
    h("b", "", `v${version}`),
    h("span", { dir: "auto" }, headline(change.message ?? "")),
    h("i", "", author.handle),
    time(writtenAt),
  );
}
