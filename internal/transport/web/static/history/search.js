// Every version that ever held a text, in this owner's documents or in all that can be read.

import { ask } from "./client.js";
import { disclosure, h } from "./dom.js";
import { numberedLine } from "./lines.js";
import { cutAtMatch, matchingLines } from "./match.js";
import { paged, pageInfo } from "./paged.js";
import { amendRoute, href } from "./route.js";
import { empty, fill } from "./states.js";
import { count, time, versionName } from "./words.js";

/**
 * @typedef {object} Hit
 * @property {string} id
 * @property {number} version
 * @property {string | null} content
 * @property {string} writtenAt
 * @property {{handle: string}} author
 * @property {{id: string} | null} change
 * @property {{path?: string, slot?: string, owner?: {id: string, name: string}, current: {id: string} | null} | null} document
 */

const query = `query Search($text: String!, $owner: ID, $after: String) {
  searchDocuments(text: $text, owner: $owner, first: 20, after: $after) {
    nodes {
      id version content writtenAt author { handle } change { id }
      document {
        current { id }
        ... on MemoryDocument { path }
        ... on PromptDocument { slot owner { id ... on Profile { name: handle } ... on Workspace { name } } }
      }
    }
    ${pageInfo}
  }
}`;

const typingPause = 250;
const linesShown = 3;
const charactersAround = 100;

/** @type {import("./views.js").View} */
export async function searchView(route, { owner, signal }) {
  const text = h("input", { type: "search", ariaLabel: "Text to find", dir: "auto", placeholder: "Any words, in any letter case", value: route.text ?? "", oninput: typed });
  const scope = h("select", { ariaLabel: "Where", onchange: searchNow },
    h("option", { value: "" }, `In ${owner.name}`),
    h("option", { value: "all", selected: route.filter === "all" }, "In all that I can read"),
  );
  const results = h("section", { ariaLabel: "Results" });
  let timer = 0;

  async function search() {
    clearTimeout(timer);
    if (signal.aborted) return;
    amendRoute({ text: text.value, filter: scope.value });
    await fill(results, () => hits(text.value, scope.value ? null : owner.id));
  }

  function typed() {
    clearTimeout(timer);
    timer = setTimeout(search, typingPause);
  }

  /** @param {Event} event */
  function searchNow(event) {
    event.preventDefault();
    void search();
  }

  await search();
  return h("article", "search",
    h("header", "heading", h("div", "", h("p", "eyebrow", h("bdi", "", owner.name)), h("h2", "", "Search"))),
    h("form", { className: "controls", role: "search", onsubmit: searchNow }, text, scope),
    results,
  );
}

/**
 * @param {string} text
 * @param {string | null} owner
 */
async function hits(text, owner) {
  if (!text) return empty("Find a text in any version", "Prompts and memory are searched, as they stand and as they ever stood.");
  /** @type {(after: string | null) => Promise<import("./paged.js").Page<Hit>>} */
  const load = async (after) => (await ask(query, { text, owner, after })).searchDocuments;
  const page = await load(null);
  if (!page.nodes.length) return empty("Nothing found", "No version ", owner ? "here" : "that you can read", " holds “", h("bdi", "", text), "”.");
  const list = h("ol", "stack hits");
  return h("div", "", list, paged(list, page, (hit) => h("li", "", card(hit, text)), load));
}

/**
 * @param {Hit} hit
 * @param {string} text
 */
function card(hit, text) {
  const { id, content, author, writtenAt, change, document } = hit;
  const lines = (content ?? "").replace(/\r?\n$/, "").split(/\r?\n/);
  const matching = matchingLines(lines, text);
  const title = [
    h("h3", "", document?.owner && [h("bdi", "", document.owner.name), " · "], h("bdi", "", versionName(hit))),
    !change && h("span", "badge", "Memory"),
    document?.current?.id === id && h("span", "badge added", "Current"),
    h("span", "aside", author.handle, " · ", time(writtenAt)),
  ];
  /** @param {number} number */
  const excerpt = (number) => markedLine(number, shortened(cutAtMatch(lines[number - 1] ?? "", text)));
  const more = matching.length > linesShown && h("p", "note", `And ${count(matching.length - linesShown, "more line")}`);

  if (change) {
    /** @param {number} [line] */
    const place = (line) => href({ owner: document?.owner?.id, change: change.id, view: "blame", slot: document?.slot, line: line?.toString() });
    return h("div", "card",
      h("header", "", h("a", { href: place(matching[0]) }, title[0]), title.slice(1)),
      matching.slice(0, linesShown).map((number) => h("a", { href: place(number) }, excerpt(number))),
      more,
    );
  }

  // Memory has no changes, and so no page of its own to lead to.
  const marked = new Set(matching);
  const whole = () => h("div", "", lines.map((line, i) => (marked.has(i + 1) ? markedLine(i + 1, cutAtMatch(line, text)) : numberedLine(i + 1, line))));
  return h("div", "card", h("header", "", title), matching.slice(0, linesShown).map(excerpt), more, disclosure(false, "The whole version", whole));
}

/** @type {(number: number, parts: [string, string, string]) => HTMLElement} */
const markedLine = (number, [before, match, after]) => numberedLine(number, [before, h("mark", "", match), after]);

/** @type {(parts: [string, string, string]) => [string, string, string]} */
function shortened([before, match, after]) {
  const [lead, tail] = [[...before], [...after]];
  return [
    lead.length > charactersAround ? `…${lead.slice(-charactersAround).join("")}` : before,
    match,
    tail.length > charactersAround ? `${tail.slice(0, charactersAround).join("")}…` : after,
  ];
}
