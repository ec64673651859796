// One change: who made it and why, above its differences, its blame or its captures.

import { blameView } from "./blame.js";
import { capturesView } from "./captures.js";
import { ask } from "./client.js";
import { differenceFields, differenceList } from "./diff.js";
import { h } from "./dom.js";
import { RestoreDialog } from "./restore.js";
import { href } from "./route.js";
import { empty } from "./states.js";
import { headline, summary, time, versionFields, versionName } from "./words.js";

/** @import { ChangeRef, Context } from "./views.js" */
/** @import { Version } from "./words.js" */

/**
 * @typedef {object} Change
 * @property {string} id
 * @property {number} sequence
 * @property {string | null} message
 * @property {string} committedAt
 * @property {string | null} tokenLabel
 * @property {{handle: string}} author
 * @property {{id: string, lastChange: ChangeRef}} owner
 * @property {Version[]} written
 * @property {Version[]} redacted
 * @property {import("./diff.js").Difference[]} differences
 */

const query = `query Change($id: ID!, $inFull: Boolean!) {
  node(id: $id) { ... on Change {
    id sequence message committedAt tokenLabel
    author { handle }
    owner { id lastChange { id sequence } }
    written { ${versionFields} }
    redacted { ${versionFields} }
    differences { path ... @include(if: $inFull) { ${differenceFields} } }
  } }
}`;

/** @type {import("./views.js").View} */
export async function changeView(route, context) {
  const view = route.view === "blame" || route.view === "captures" ? route.view : undefined;
  /** @type {[{node: Change | null}, Node | false]} */
  const [{ node: change }, captures] = await Promise.all([
    ask(query, { id: route.change, inFull: !view }),
    view === "captures" && capturesView(route),
  ]);
  if (change?.owner?.id !== context.owner.id) return empty("No such change", "It is not part of this history. Choose one from the timeline.");

  /** @type {(name: string, tabView?: string) => HTMLElement} */
  const tab = (name, tabView) =>
    h("a", { href: href({ owner: route.owner, change: change.id, view: tabView }), ariaCurrent: tabView === view ? "true" : null }, name);

  return h("article", "",
    heading(change, (id) => href({ owner: route.owner, change: id, view, slot: route.slot }), context),
    h("nav", { className: "tabs", ariaLabel: "This change" }, tab("Differences"), tab("Blame", "blame"), tab("Captures", "captures")),
    captures || (view ? await blameView(route, change) : differences(change)),
  );
}

/**
 * @param {Change} change
 * @param {(change: string) => string} linkTo
 * @param {Context} context
 */
function heading(change, linkTo, context) {
  const { sequence, author, tokenLabel } = change;
  const message = change.message?.trim() ?? "";
  const title = headline(message);
  const rest = (message.startsWith(title) ? message.slice(title.length) : message).trim();

  // A newer change is offered here, and nothing else moves.
  const latest = h("span", "badge", "Latest");
  const newer = h("a", "badge changed");
  const restore = h("button", { className: "reserved", onclick: () => new RestoreDialog(change, context).open() }, "Restore…");
  let newest = sequence;
  /** @param {ChangeRef} last */
  function offer(last) {
    if (last.sequence <= newest) return;
    newest = last.sequence;
    Object.assign(newer, { href: linkTo(last.id), textContent: `Go to the latest, ${newest}` });
    latest.replaceWith(newer);
    restore.className = "";
  }

  const header = h("header", "heading",
    h("div", "",
      h("p", "eyebrow", `Change ${sequence}`, latest),
      h("h2", { dir: "auto" }, title || summary(change)),
      rest && h("p", { className: "message", dir: "auto" }, rest),
      h("p", "by", h("b", "", author.handle), tokenLabel && [" with the token “", h("bdi", "", tokenLabel), "”"], " · ", time(change.committedAt)),
    ),
    context.owner.viewerCanWrite && restore,
  );
  offer(change.owner.lastChange);
  context.onChange(offer);
  return header;
}

/** @param {Change} change */
function differences({ differences, redacted }) {
  if (redacted.length) return empty("Redacted", `The text of ${redacted.map(versionName).join(", ")} was erased for good.`);
  return differences.length ? differenceList(differences) : empty("No differences", "It wrote again what already stood.");
}
