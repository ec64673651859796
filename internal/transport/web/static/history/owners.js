// The menu of agents and workspaces.

import { ask } from "./client.js";
import { h } from "./dom.js";
import { pageInfo } from "./paged.js";

/** @import { Page } from "./paged.js" */
/** @typedef {{id: string, name: string, handle?: string, sequence: number | null}} Owner */

const viewerQuery = `query Viewer { viewer { id name: displayName handle sequence kind } }`;

const agentsQuery = `query Agents($after: String) {
  page: profiles(kind: AGENT, first: 100, after: $after) { nodes { id name: displayName handle sequence } ${pageInfo} }
}`;

const workspacesQuery = `query Workspaces($after: String) {
  page: workspaces(first: 100, after: $after) { nodes { id name sequence } ${pageInfo} }
}`;

/** Reads who the viewer is, and the menu of every owner whose history they may read. */
export async function loadOwners() {
  const [data, agents, workspaces] = await Promise.all([ask(viewerQuery), readable(agentsQuery), readable(workspacesQuery)]);
  /** @type {Owner & {kind: "HUMAN" | "AGENT"}} */
  const viewer = data.viewer;
  const human = viewer.kind === "HUMAN";
  const groups = { Agents: agents, Workspaces: workspaces, "Your persona": human ? [viewer] : [] };
  return {
    human,
    preferred: (human && [...agents, ...workspaces].find((owner) => owner.sequence)) || viewer,
    menu: Object.entries(groups)
      .filter(([, owners]) => owners.length)
      .map(([label, owners]) => h("optgroup", { label }, owners.map(option))),
  };
}

/** @param {Owner} owner */
const option = ({ id, name, handle }) => h("option", { value: id }, name, handle && handle !== name.toLowerCase() && ` (${handle})`);

/** @param {string} query */
async function readable(query) {
  /** @type {Owner[]} */
  const owners = [];
  for (let after = null, more = true; more; ) {
    /** @type {{page: Page<Owner>}} */
    const { page } = await ask(query, { after });
    owners.push(...page.nodes.filter((owner) => owner.sequence !== null));
    ({ endCursor: after, hasNextPage: more } = page.pageInfo);
  }
  return owners;
}
