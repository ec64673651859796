// One owner's changes, newest first: older ones by the page, newer ones as they are committed.

import { ask } from "./client.js";
import { byId, h } from "./dom.js";
import { follow } from "./live.js";
import { paged, pageInfo } from "./paged.js";
import { currentRoute, href } from "./route.js";
import { headline, label, summary, time } from "./words.js";

/** @import { Page } from "./paged.js" */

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

const entryFields = "id sequence message committedAt author { handle } differences { path } redacted { id }";

const pageQuery = `query Timeline($owner: ID!, $after: String) {
  node(id: $owner) { ... on Owner { sequence changes(first: 25, after: $after) { nodes { ${entryFields} } ${pageInfo} } } }
}`;

const changedQuery = `subscription Changed($owner: ID!, $afterSequence: Int!) {
  changed(owner: $owner, afterSequence: $afterSequence) { ${entryFields} }
}`;

export class Timeline {
  #list = h("ol", { onkeydown: (event) => this.#step(event) });
  /** @type {Map<string, HTMLAnchorElement>} */
  #links = new Map();
  /** @type {string | undefined} */
  #selected;
  /** @type {Entry | undefined} */
  latest;
  element = h("div", "", this.#list);

  /** @param {string} owner */
  constructor(owner) {
    this.owner = owner;
  }

  /** Reads the first page. */
  async load() {
    const page = await this.#page(null);
    this.latest = page.nodes[0];
    this.element.append(paged(this.#list, page, (entry) => this.#row(entry), (after) => this.#page(after)));
  }

  /**
   * Adds each change after the latest, until `signal` aborts.
   * @param {(added: Entry, previous?: Entry) => void} onChange
   * @param {AbortSignal} signal
   */
  follow(onChange, signal) {
    const status = byId("live");
    void follow({
      query: changedQuery,
      variables: () => ({ owner: this.owner, afterSequence: this.latest?.sequence ?? 0 }),
      onData: (/** @type {{changed: Entry}} */ { changed }) => {
        const previous = this.latest;
        this.latest = changed;
        const row = this.#row(changed);
        row.classList.add("arrived");
        this.#list.prepend(row);
        onChange(changed, previous);
      },
      onState: (state, why) => {
        status.dataset.state = state;
        status.textContent = why ? `Stopped. ${why}` : label(state);
      },
    }, signal);
  }

  /**
   * Marks a change as the one shown, and makes it the list's one stop for the Tab key.
   * @param {string} [id]
   */
  select(id) {
    if (id !== this.#selected) this.#reveal(this.#links.get(id ?? ""));
    this.#selected = id;
    const stop = this.#links.get(id ?? "") ?? this.#links.get(this.latest?.id ?? "");
    for (const [change, link] of this.#links) {
      this.#update(change, link);
      link.tabIndex = link === stop ? 0 : -1;
    }
  }

  /**
   * @param {string | null} after
   * @returns {Promise<Page<Entry>>}
   */
  async #page(after) {
    const { node } = await ask(pageQuery, { owner: this.owner, after });
    if (typeof node?.sequence !== "number") throw new Error("This token cannot read that history. Choose another agent or workspace.");
    return node.changes;
  }

  /** @param {Entry} entry */
  #row(entry) {
    const title = headline(entry.message ?? "");
    const link = h("a", { tabIndex: -1 },
      h("span", "sequence", String(entry.sequence)),
      h("strong", "", title || summary(entry)),
      title && h("span", "what", summary(entry)),
      h("span", "by", entry.author.handle, " · ", time(entry.committedAt)),
    );
    this.#links.set(entry.id, link);
    this.#update(entry.id, link);
    return h("li", "", link);
  }

  /**
   * @param {string} change
   * @param {HTMLAnchorElement} link
   */
  #update(change, link) {
    const { view } = currentRoute();
    link.href = href({ owner: this.owner, change, view: view === "approvals" ? undefined : view });
    link.ariaCurrent = change === this.#selected ? "true" : null;
  }

  /**
   * Scrolls the list alone: scrollIntoView would also move a narrow page from under its reader.
   * @param {HTMLElement} [link]
   */
  #reveal(link) {
    if (!link) return;
    const pane = byId("timeline");
    const [row, view] = [link.getBoundingClientRect(), pane.getBoundingClientRect()];
    pane.scrollTop += Math.min(row.top - view.top - 2, 0) + Math.max(row.bottom - view.bottom + 2, 0);
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const row = document.activeElement?.closest("li");
    const { firstElementChild: Home, lastElementChild: End } = this.#list;
    /** @type {Record<string, Element | null | undefined>} */
    const targets = { ArrowUp: row?.previousElementSibling, ArrowDown: row?.nextElementSibling, Home, End };
    if (!(event.key in targets) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const link = targets[event.key]?.querySelector("a");
    link?.focus();
    link?.click();
  }
}
