// One change: who made it and why, above its differences, its blame or its captures.

import { blameView } from "./blame.js";
import { capturesView } from "./captures.js";
import { ask } from "./client.js";
import { differenceFields, differenceList } from "./diff.js";
import { h } from "./dom.js";
import { confirmRestore } from "./restore.js";
import { href } from "./route.js";
import { empty } from "./states.js";
import { headline, summary, time, versionFields, versionName } from "./words.js";

/** @import { Route } from "./route.js" */
/** @import { Version } from "./words.js" */

/**
 * @typedef {object} Change
 * @property {string} id
 * @property {number} sequence
 * @property {string | null} message
 * @property {string} committedAt
 * @property {string | null} tokenLabel
 * @property {{handle: string}} author
 * @property {{id: string, sequence: number, viewerCanWrite: boolean, kind?: "AGENT" | "HUMAN"}} owner
 * @property {Version[]} written
 * @property {Version[]} redacted
 * @property {import("./diff.js").Difference[]} differences
 */

const query = `query Change($id: ID!, $inFull: Boolean!) {
  node(id: $id) { ... on Change {
    id sequence message committedAt tokenLabel
    author { handle }
    owner { id sequence viewerCanWrite ... on Profile { kind } }
    written { ${versionFields} }
    redacted { ${versionFields} }
    differences { path ... @include(if: $inFull) { ${differenceFields} } }
  } }
}`;

/** @param {Route & {owner: string, change: string}} route */
export async function changeView(route) {
  const view = route.view === "blame" || route.view === "captures" ? route.view : undefined;
  /** @type {[{node: Change | null}, Node | undefined]} */
  const [{ node: change }, body] = await Promise.all([
    ask(query, { id: route.change, inFull: !view }),
    view && (view === "blame" ? blameView(route.owner, route.change) : capturesView(route)),
  ]);
  if (change?.owner?.id !== route.owner) return empty("No such change", "It is not part of this history. Choose one from the timeline.");

  /** @type {(name: string, tabView?: string) => HTMLElement} */
  const tab = (name, tabView) =>
    h("a", { href: href({ owner: route.owner, change: change.id, view: tabView }), ariaCurrent: tabView === view ? "true" : null }, name);

  return h("article", "",
    heading(change),
    h("nav", { className: "tabs", ariaLabel: "Views" }, tab("Differences"), tab("Blame", "blame"), tab("Captures", "captures")),
    body ?? differences(change),
  );
}

/** @param {Change} change */
function heading(change) {
  const { owner, sequence, author, tokenLabel } = change;
  const message = change.message?.trim() ?? "";
  const title = headline(message);
  const rest = (message.startsWith(title) ? message.slice(title.length) : message).trim();
  const latest = sequence === owner.sequence;
  const restorable = !latest && owner.viewerCanWrite && (owner.kind === "AGENT" || change.written.length > 0);
  return h("header", "heading",
    h("div", "",
      h("p", "eyebrow", `Change ${sequence}`, latest && h("span", "badge", "Latest")),
      h("h2", "", title || summary(change)),
      rest && h("p", "message", rest),
      h("p", "by", h("b", "", author.handle), tokenLabel && ` with the token “${tokenLabel}”`, " · ", time(change.committedAt)),
    ),
    restorable && h("button", { onclick: () => confirmRestore(change) }, "Restore…"),
  );
}

/** @param {Change} change */
function differences({ differences, redacted }) {
  if (redacted.length) return empty("Redacted", `The text of ${redacted.map(versionName).join(", ")} was erased for good.`);
  return differences.length ? differenceList(differences) : empty("No differences", "It wrote again what already stood.");
}
