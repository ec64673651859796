// The turns that ran with what a change wrote.

import { ask } from "./client.js";
import { h } from "./dom.js";
import { paged, pageInfo } from "./paged.js";
import { href } from "./route.js";
import { empty } from "./states.js";
import { rowFields, turnRow } from "./turn-row.js";
import { versionFields, versionName } from "./words.js";

/** @import { Page } from "./paged.js" */
/** @import { Route } from "./route.js" */
/** @import { Version } from "./words.js" */
/** @typedef {{id: string, executions: import("./turn-row.js").Row[]}} Capture */
/** @typedef {{captures: {totalCount: number}}} Used */

const sourcesQuery = `query CaptureSources($change: ID!) {
  node(id: $change) { ... on Change {
    written { ${versionFields} captures(first: 1) { totalCount } }
    configurationRevision { id revision captures(first: 1) { totalCount } }
  } }
}`;

const pageQuery = `query Captures($of: ID!, $after: String) {
  node(id: $of) {
    ... on DocumentVersion { captures(first: 25, after: $after) { ...page } }
    ... on ConfigurationRevision { captures(first: 25, after: $after) { ...page } }
  }
}
fragment page on CaptureConnection { nodes { id executions { ${rowFields} } } ${pageInfo} }`;

/** @param {Route} route */
export async function capturesView(route) {
  const { node } = await ask(sourcesQuery, { change: route.change });
  /** @type {{written?: (Version & Used)[], configurationRevision?: {id: string, revision: number} & Used}} */
  const { written = [], configurationRevision: revision } = node ?? {};
  const sources = written.map((version) => ({ id: version.id, name: versionName(version), total: version.captures.totalCount }));
  if (revision) sources.push({ id: revision.id, name: `Configuration r${revision.revision}`, total: revision.captures.totalCount });

  const chosen = sources.find(({ id }) => id === route.of) ?? sources.find(({ total }) => total) ?? sources[0];
  if (!chosen) return empty("Nothing to capture", "This change wrote no document and no configuration.");

  const chips = sources.map(({ id, name, total }) =>
    h("a", { href: href({ ...route, of: id }), ariaCurrent: id === chosen.id ? "true" : null }, name, h("b", "", total.toLocaleString("en"))),
  );
  return h("div", "stack",
    h("nav", { className: "chips", ariaLabel: "Captures of" }, chips),
    chosen.total > 0 && h("p", "by", "The turns that ran with the same content, under this number or any other."),
    chosen.total ? await list({ ...route, of: chosen.id }) : empty("No captures", `No turn that you may read has run with ${chosen.name}.`),
  );
}

/** @param {Route} route */
async function list(route) {
  /** @type {(after: string | null) => Promise<Page<Capture>>} */
  const load = async (after) => (await ask(pageQuery, { of: route.of, after })).node.captures;

  /** @param {Capture} capture */
  function row({ id, executions }) {
    const last = executions.at(-1);
    return last ? turnRow(last, href({ ...route, capture: id })).element : h("li", "note", "A turn that you may not read");
  }

  const rows = h("ol", { className: "card turn-list", ariaLabel: "Turns" });
  return h("div", "", rows, paged(rows, await load(null), row, load));
}
