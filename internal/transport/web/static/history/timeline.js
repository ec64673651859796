// A stretch of one owner's changes, newest first, around the one that is shown. It grows by the
// page in both directions and, while it reaches the latest, as changes are committed.

import { ask } from "./client.js";
import { byId, h, moveFocus } from "./dom.js";
import { moreButton } from "./paged.js";
import { href } from "./route.js";
import { fill } from "./states.js";
import { headline, summary, time } from "./words.js";

/** @import { Route } from "./route.js" */

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {number} sequence
 * @property {string | null} message
 * @property {string} committedAt
 * @property {{handle: string}} author
 * @property {{path: string[]}[]} differences
 * @property {unknown[]} redacted
 */

/** @typedef {{nodes: Entry[], pageInfo: {startCursor: string | null, endCursor: string | null}}} Page */

export const entryFields = "id sequence message committedAt author { handle } differences { path } redacted { id }";

const pageSize = 25;

const whenQuery = `query When($change: ID!) { node(id: $change) { ... on Change { committedAt owner { id } } } }`;

const pageQuery = `query Timeline($owner: ID!, $first: Int, $after: String, $until: Time, $last: Int, $before: String, $since: Time) {
  node(id: $owner) { ... on Owner {
    sequence
    changes(first: $first, after: $after, until: $until, last: $last, before: $before, since: $since) {
      nodes { ${entryFields} } pageInfo { startCursor endCursor }
    }
  } }
}`;

export class Timeline {
  /** By the id of their change. @type {Map<string, HTMLAnchorElement>} */
  #links = new Map();
  /** The numbers of the first row and the last, and the cursors from which to read on. */
  #stretch = { newest: 0, oldest: 1, before: "", after: "" };
  /** The number of the owner's latest change. */
  #latest = 0;
  /** Changes that were committed while the stretch was being read. Undefined once it has been. @type {Entry[] | undefined} */
  #early = [];
  #loads = 0;
  /** @type {Route} */
  #route = {};

  #list = h("ol", { onkeydown: (event) => moveFocus([...this.#list.querySelectorAll("a")], event)?.click() });
  #newer = moreButton("Show newer", () => this.#extend({ last: pageSize, before: this.#stretch.before }));
  #older = moreButton("Show older", () => this.#extend({ first: pageSize, after: this.#stretch.after }));
  element = h("div", "");

  /** @param {string} owner */
  constructor(owner) {
    this.owner = owner;
  }

  /**
   * Marks the change that a route names, and reads those around it if it is not among the rows.
   * @param {Route} route
   */
  show(route) {
    this.#route = route;
    this.#links.forEach((link, id) => this.#point(link, id));
    this.#chooseTabStop();
    if (this.#early || (route.change && !this.#selected())) void fill(this.element, () => this.#load(), () => this.#reveal("centre"));
    else this.#reveal("nearest");
  }

  /** @param {Entry} entry A change that has just been committed. */
  add(entry) {
    this.#latest = Math.max(this.#latest, entry.sequence);
    if (this.#early) return void this.#early.push(entry);
    this.#insert([entry])[0]?.classList.add("arrived");
  }

  async #load() {
    const load = ++this.#loads;
    this.#early ??= [];
    const { change } = this.#route;
    const node = change && (await ask(whenQuery, { change })).node;
    const at = node?.owner?.id === this.owner ? node.committedAt : undefined;
    const [older, newer] = await Promise.all([this.#read({ first: pageSize, until: at }), at && this.#read({ last: pageSize, since: at })]);
    if (load !== this.#loads) return h("div", ""); // overtaken, so never shown

    const top = older.nodes[0]?.sequence ?? 0;
    this.#links.clear();
    this.#list.replaceChildren();
    this.#stretch = { newest: top, oldest: top + 1, before: (newer || older).pageInfo.startCursor, after: older.pageInfo.endCursor ?? "" };
    this.#insert([...older.nodes, ...(newer?.nodes.toReversed() ?? []), ...this.#early]);
    this.#early = undefined;
    return h("div", "", this.#newer, this.#list, this.#older);
  }

  /**
   * @param {object} range The arguments of `changes`.
   * @returns {Promise<Page>}
   */
  async #read(range) {
    const { node } = await ask(pageQuery, { owner: this.owner, ...range });
    this.#latest = Math.max(this.#latest, node.sequence);
    return node.changes;
  }

  /** @param {{first: number, after: string} | {last: number, before: string}} range */
  async #extend(range) {
    const stretch = this.#stretch;
    const { nodes, pageInfo } = await this.#read(range);
    if (stretch !== this.#stretch) return;
    if ("after" in range) stretch.after = pageInfo.endCursor ?? stretch.after;
    else stretch.before = pageInfo.startCursor ?? stretch.before;
    this.#insert("after" in range ? nodes : nodes.toReversed())[0]?.focus();
  }

  /**
   * Adds each entry that adjoins the stretch, and returns their links. Changes are numbered without
   * gaps, so any other is either here already or beyond a button.
   * @param {Entry[]} entries
   */
  #insert(entries) {
    const stretch = this.#stretch;
    const links = entries.flatMap((entry) => {
      const { id, sequence } = entry;
      if (sequence !== stretch.newest + 1 && sequence !== stretch.oldest - 1) return [];
      const link = linkTo(entry);
      this.#list[sequence > stretch.newest ? "prepend" : "append"](h("li", "", link));
      this.#links.set(id, link);
      this.#point(link, id);
      stretch.newest = Math.max(stretch.newest, sequence);
      stretch.oldest = Math.min(stretch.oldest, sequence);
      return [link];
    });
    this.#newer.hidden = stretch.newest >= this.#latest;
    this.#older.hidden = stretch.oldest <= 1;
    this.#chooseTabStop();
    return links;
  }

  #selected() {
    return this.#links.get(this.#route.change ?? "");
  }

  /**
   * Points a link at the tab of its change that is open now.
   * @param {HTMLAnchorElement} link
   * @param {string} id
   */
  #point(link, id) {
    const { change, view, slot } = this.#route;
    link.href = href({ owner: this.owner, change: id, ...((view === "blame" || view === "captures") && { view, slot }) });
    link.ariaCurrent = id === change ? "true" : null;
  }

  /** The Tab key stops once in the list, and the arrow keys do the rest. */
  #chooseTabStop() {
    this.#list.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    (this.#selected() ?? this.#list.querySelector("a"))?.setAttribute("tabindex", "0");
  }

  /**
   * Scrolls the list alone: scrollIntoView would also move a narrow page from under its reader.
   * @param {"centre" | "nearest"} where
   */
  #reveal(where) {
    const link = this.#selected();
    if (!link?.isConnected) return;
    const pane = byId("timeline");
    const [row, view] = [link.getBoundingClientRect(), pane.getBoundingClientRect()];
    const [above, below] = [row.top - view.top - 2, row.bottom - view.bottom + 2];
    pane.scrollTop += where === "centre" ? (above + below) / 2 : Math.min(above, 0) + Math.max(below, 0);
  }
}

/** @param {Entry} entry */
function linkTo(entry) {
  const title = headline(entry.message ?? "");
  return h("a", { tabIndex: -1 },
    h("span", "sequence", String(entry.sequence)),
    h("strong", { dir: "auto" }, title || summary(entry)),
    title && h("span", "what", summary(entry)),
    h("span", "by", entry.author.handle, " · ", time(entry.committedAt)),
  );
}
