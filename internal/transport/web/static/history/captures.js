// The captures that froze what a change wrote.

import { ask } from "./client.js";
import { h } from "./dom.js";
import { paged, pageInfo } from "./paged.js";
import { href } from "./route.js";
import { empty } from "./states.js";
import { count, headline, label, time, versionFields, versionName } from "./words.js";

/** @import { Page } from "./paged.js" */
/** @import { Route } from "./route.js" */
/** @import { Version } from "./words.js" */
/** @typedef {{status: string, route: {model: string}, turn: {kind: string, prompt: string | null}}} Execution */
/** @typedef {{id: string, frozenAt: string, blocks: {tokens: number}[], executions: Execution[]}} Capture */
/** @typedef {{captures: {totalCount: number}}} Used */

export const captureFields = "id frozenAt blocks { tokens } executions { status route { model } turn { kind prompt } }";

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
fragment page on CaptureConnection { nodes { ${captureFields} } ${pageInfo} }`;

/** @param {Capture} capture */
export const captureTitle = ({ executions: [first] }) =>
  headline(first?.turn.prompt ?? "") || (first?.turn.kind === "COMPACTION" ? "Compaction" : "A turn with no text");

/** @param {Capture} capture */
export const promptTokens = ({ blocks }) => blocks.reduce((sum, block) => sum + block.tokens, 0);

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
    chosen.total ? await list({ ...route, of: chosen.id }) : empty("No captures", `No turn that you may read has run with ${chosen.name}.`),
  );
}

/** @param {Route} route */
async function list(route) {
  /** @type {(after: string | null) => Promise<Page<Capture>>} */
  const load = async (after) => (await ask(pageQuery, { of: route.of, after })).node.captures;

  /** @param {Capture} capture */
  function row(capture) {
    const execution = capture.executions.at(-1);
    return h("li", "", h("a", { href: href({ ...route, capture: capture.id }) },
      h("strong", "", captureTitle(capture)),
      execution && h("span", `badge ${execution.status.toLowerCase()}`, label(execution.status)),
      h("span", "by", time(capture.frozenAt), execution && ` · ${execution.route.model}`, ` · ${count(promptTokens(capture), "token")}`),
    ));
  }

  const rows = h("ol", "card captures");
  return h("div", "", rows, paged(rows, await load(null), row, load));
}
