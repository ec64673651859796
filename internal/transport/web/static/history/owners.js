// Agents and workspaces: the one that is shown, and the picker that finds another.

import { ask } from "./client.js";
import { h, moveFocus } from "./dom.js";
import { pageInfo } from "./paged.js";
import { href } from "./route.js";
import { fill } from "./states.js";

/** @import { Page } from "./paged.js" */
/** @import { ShownOwner, Viewer } from "./views.js" */
/** @typedef {{id: string, name: string, handle?: string, removedAt?: string | null}} Named */

const mostAgents = 12;
const mostWorkspaces = 6;
const typingPause = 120;

const ownerQuery = `query Owner($id: ID!) {
  node(id: $id) { ... on Owner {
    id sequence viewerCanWrite lastChange { id sequence }
    ... on Profile { kind name: displayName handle removedAt viewerPermissions }
    ... on Workspace { name }
  } }
}`;

const agentsQuery = `query Agents($search: String, $first: Int) {
  profiles(kind: AGENT, orderBy: LAST_CHANGED, readable: true, search: $search, first: $first) {
    nodes { id name: displayName handle removedAt } ${pageInfo}
  }
}`;

const workspacesQuery = `query Workspaces($after: String) { workspaces(first: 100, after: $after) { nodes { id name } ${pageInfo} } }`;

/**
 * @param {string} id
 * @returns {Promise<ShownOwner | undefined>}
 */
export async function readOwner(id) {
  const { node } = await ask(ownerQuery, { id });
  return node?.id && { kind: "WORKSPACE", viewerPermissions: [], ...node };
}

/**
 * A person begins at the agent that changed last, and an agent at itself.
 * @param {Viewer} viewer
 */
export async function defaultOwner(viewer) {
  const agent = viewer.kind === "HUMAN" && (await ask(agentsQuery, { first: 1 })).profiles.nodes[0];
  return readOwner((agent || viewer).id);
}

/** It reads nothing until it is opened, and then afresh each time. */
export class OwnerPicker {
  #viewer;
  #current = h("summary", "");
  #search = h("input", { type: "search", placeholder: "Find an agent or workspace", ariaLabel: "Find an agent or workspace", autocomplete: "off" });
  #results = h("div", "results");
  element = h("details", "picker", this.#current, h("div", { className: "menu", tabIndex: -1 }, this.#search, this.#results));
  /** The API cannot search workspaces, so the pages that were read are kept while the picker is open. @type {Map<string | null, Page<Named>>} */
  #workspacePages = new Map();
  #timer = 0;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
    // The toggle event comes later, and would wipe out what has been typed by then.
    this.#current.addEventListener("click", () => this.element.open || this.#reset());
    this.element.addEventListener("toggle", () => this.element.open && this.#search.focus());
    this.element.addEventListener("keydown", (event) => this.#press(event));
    this.element.addEventListener("focusout", ({ relatedTarget }) => {
      if (!this.element.contains(/** @type {Node | null} */ (relatedTarget)) && document.hasFocus()) this.element.open = false;
    });
    // Some browsers give no focus to what is clicked, and the picker would close before the click.
    for (const part of [this.#current, this.#results]) part.addEventListener("mousedown", (event) => event.preventDefault());
    this.#search.addEventListener("input", () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#find(), typingPause);
    });
  }

  /** @param {Named} [owner] */
  show(owner) {
    this.#current.replaceChildren(...(owner ? nameOf(owner) : ["Choose an agent or workspace"]));
  }

  #reset() {
    this.#workspacePages.clear();
    this.#results.replaceChildren();
    this.#search.value = "";
    this.#find();
  }

  #close() {
    this.#current.focus();
    this.element.open = false;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "Escape") this.#close();
    else if (event.key === "Enter" && event.target === this.#search) {
      event.preventDefault();
      this.#find(() => this.element.open && this.#results.querySelector("a")?.click());
    } else if (this.element.open) moveFocus([this.#search, ...this.#results.querySelectorAll("a")], event);
  }

  /** @param {() => void} [onFound] */
  #find(onFound) {
    clearTimeout(this.#timer);
    const search = this.#search.value.trim();
    /** @param {Named} owner */
    const matches = ({ name, handle }) => [name, handle].some((text) => text?.toLowerCase().includes(search.toLowerCase()));
    void fill(this.#results, async () => {
      const [{ profiles }, workspaces] = await Promise.all([ask(agentsQuery, { search: search || null, first: mostAgents }), this.#workspaces(matches)]);
      const groups = [
        this.#group("Agents", profiles.nodes, profiles.pageInfo.hasNextPage),
        this.#group("Workspaces", workspaces.slice(0, mostWorkspaces), workspaces.length > mostWorkspaces),
        this.#group("Your persona", this.#viewer.kind === "HUMAN" ? [this.#viewer].filter(matches) : [], false),
      ];
      return groups.some(Boolean) ? h("div", "", groups) : h("p", "note", "Nothing that you may read has that name.");
    }, onFound);
  }

  /**
   * Reads on until there are more matches than can be shown.
   * @param {(workspace: Named) => boolean} matches
   */
  async #workspaces(matches) {
    const found = [];
    for (let after = null, more = true; more && found.length <= mostWorkspaces; ) {
      /** @type {Page<Named>} */
      const page = this.#workspacePages.get(after) ?? (await ask(workspacesQuery, { after })).workspaces;
      this.#workspacePages.set(after, page);
      found.push(...page.nodes.filter(matches));
      ({ endCursor: after, hasNextPage: more } = page.pageInfo);
    }
    return found;
  }

  /**
   * @param {string} title
   * @param {Named[]} owners
   * @param {boolean} more
   */
  #group(title, owners, more) {
    return owners.length > 0 && h("div", { role: "group", ariaLabel: title },
      h("h2", "", title),
      owners.map((owner) => h("a", { href: href({ owner: owner.id }), tabIndex: -1, onclick: () => this.#close() }, nameOf(owner))),
      more && h("p", "note", "Type to find others."),
    );
  }
}

/** @param {Named} owner */
const nameOf = ({ name, handle, removedAt }) => [
  h("bdi", "", name),
  handle && handle !== name.toLowerCase() ? h("small", "", handle) : "",
  removedAt ? h("span", "badge removed", "Removed") : "",
];
