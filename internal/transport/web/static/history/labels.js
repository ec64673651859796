// An agent's releases: where each label points, and how the versions have done.

import { changeLink, chart, share, statisticsFields } from "./chart.js";
import { ask } from "./client.js";
import { Declarations } from "./declarations.js";
import { action, h } from "./dom.js";
import { moveForm } from "./move.js";
import { coalesced, throttled } from "./pacing.js";
import { href } from "./route.js";
import { empty, keepingFocus, problem } from "./states.js";
import { entryFields } from "./writing.js";

/** @import { Declaration } from "./declarations.js" */
/** @import { Move } from "./move.js" */

/** @typedef {{sequence: number, weight: number}} Target */
/** @typedef {{name: string, targets: Target[], default: boolean, previousSequence: number | null}} Label */

/**
 * @typedef {object} Releases
 * @property {number} sequence
 * @property {Label[]} labels
 * @property {{nodes: import("./writing.js").Entry[]}} changes
 * @property {{member: {handle: string}, permissions: string[]}[]} access
 * @property {string[]} viewerPermissions
 * @property {import("./chart.js").Statistics[] | null} statistics
 */

const query = `query Releases($agent: ID!, $since: Time) {
  node(id: $agent) { ... on Profile {
    sequence viewerPermissions
    labels { name default previousSequence targets { sequence weight } }
    changes(first: 25) { nodes { ${entryFields} } }
    access { member { handle } permissions }
    statistics(groupBy: DECLARATION, since: $since) { ${statisticsFields} }
  } }
}`;

const day = 24 * 60 * 60 * 1000;
const usualPeriod = { filter: "30d", name: "30 days", days: 30 };
const periods = [{ filter: "1d", name: "24 hours", days: 1 }, { filter: "7d", name: "7 days", days: 7 }, usualPeriod, { filter: "all", name: "All time", days: 0 }];

/** Statistics read every execution of the period, so a busy agent's are not read again for each. */
const recountPause = 5000;

/** @type {import("./views.js").View} */
export async function labelsView(route, { owner, onChange, onExecution, signal }) {
  if (owner.kind !== "AGENT") return empty("No releases", "Only an agent has labels.");
  const agent = owner.id;
  const period = periods.find(({ filter }) => filter === route.filter) ?? usualPeriod;
  const declarations = new Declarations(agent);
  const trouble = h("div", "");
  const labelsPane = h("section", { className: "stack", ariaLabel: "Labels", tabIndex: -1 });
  const formPane = h("div", "");
  const outcome = h("div", { className: "outcome", role: "status" });
  const chartPane = h("div", { className: "card chart", role: "region", ariaLabel: "Versions compared", tabIndex: 0 });
  /** @type {Releases} */
  let releases;
  /** @type {ReturnType<typeof moveForm> | undefined} */
  let form;

  const load = coalesced(async () => {
    if (signal.aborted) return;
    const since = period.days ? new Date(Date.now() - period.days * day).toISOString() : null;
    /** @type {Releases} */
    const read = (await ask(query, { agent, since })).node;
    const { labels, statistics } = read;
    const known = await declarations.read(
      labels.flatMap(({ targets }) => targets.map(({ sequence }) => sequence)),
      (statistics ?? []).flatMap(({ key }) => (key ? Number(key) : [])),
    );
    releases = read;
    trouble.replaceChildren();
    update(labelsPane, labelList(agent, releases, known, begin));
    if (!statistics) update(chartPane, h("p", "note", "Seeing how its turns went takes the permission READ_TURNS."));
    else if (!statistics.length && !labels.length) update(chartPane, h("p", "note", "No turn has run in this period."));
    else update(chartPane, chart(agent, statistics, labels, known));
  });

  /** @returns {Promise<void>} */
  const refresh = () => load().catch((error) => trouble.replaceChildren(problem(`This may be out of date. ${error.message}`, action("Try again", refresh))));

  /** @param {Move} move */
  function begin(move) {
    const opener = document.activeElement;
    const opened = (form = moveForm(agent, move, releases, (saved) => {
      if (form === opened) {
        form = undefined;
        formPane.replaceChildren();
        (opener instanceof HTMLElement && opener.isConnected ? opener : labelsPane).focus();
      }
      if (!saved) return;
      outcome.replaceChildren(h("p", "done", `Saved: ${move.title}`));
      void refresh();
    }));
    outcome.replaceChildren();
    formPane.replaceChildren(opened.element);
    opened.element.querySelector("input")?.focus();
  }

  onExecution(throttled(refresh, signal, recountPause));
  onChange(() => Promise.all([refresh(), form?.recheck()]));
  await load();

  return h("article", "releases",
    h("header", "heading", h("div", "", h("p", "eyebrow", h("bdi", "", owner.name)), h("h2", "", "Releases"))),
    trouble, labelsPane, formPane, outcome,
    h("section", "stack",
      h("header", "standing",
        h("h3", "", "How each version has done"),
        h("nav", { className: "chips", ariaLabel: "Period" }, periods.map(({ filter, name }) =>
          h("a", { href: href({ owner: agent, view: "labels", filter }), ariaCurrent: filter === period.filter ? "true" : null }, name),
        )),
      ),
      chartPane,
      h("p", "by", "Changes with the same content count as one version. Cost and scores are means, over the executions that have them."),
    ),
  );
}

/**
 * Replaces what a pane shows only if that differs, so that a recount costs nobody their focus or selection.
 * @param {HTMLElement} pane
 * @param {HTMLElement} content
 */
function update(pane, content) {
  if (!content.isEqualNode(pane.firstChild)) keepingFocus(pane, () => pane.replaceChildren(content));
}

/**
 * @param {string} agent
 * @param {Releases} releases
 * @param {Map<number, Declaration>} declarations
 * @param {(move: Move) => void} begin
 */
function labelList(agent, { labels, access, viewerPermissions, sequence: latest }, declarations, begin) {
  const mayRelease = viewerPermissions.includes("RELEASE");
  const releasers = access.filter(({ permissions }) => permissions.includes("RELEASE")).map(({ member }) => member.handle);
  const followed = labels.find((label) => label.default);

  /** @param {Label} label */
  const card = (label) => h("div", { className: "card label", role: "group", ariaLabel: label.name },
    h("header", "", h("h3", "", h("code", "", label.name)), label.default && h("span", "badge changed", "Default")),
    h("ol", "", label.targets.map(({ sequence, weight }) => {
      const declaration = declarations.get(sequence);
      return h("li", "", declaration && changeLink(agent, declaration), h("span", "aside", share(label.targets, weight), label.targets.length > 1 && ` · weight ${weight}`));
    })),
    mayRelease && h("footer", "controls", movesOf(label).map(([name, move]) => action(name, () => begin(move)))),
  );

  return h("div", "stack",
    h("div", "standing",
      h("p", "", followed ? ["Inputs follow ", h("code", "", followed.name), ", so an edit is a draft until that moves."] : "No label is the default, so every edit is live at once."),
      mayRelease && latest > 0 && action("New label…", () => begin({ title: "New label", label: { name: "", default: false, targets: [] } })),
    ),
    labels.length > 0 && h("div", "labels", labels.map(card)),
    !mayRelease && h("p", "by", `Moving a label takes the permission RELEASE, which is held by ${new Intl.ListFormat("en").format(releasers)}.`),
  );
}

/**
 * What may be done with a label, by the name of its button.
 * @param {Label} label
 */
function movesOf(label) {
  const { name, previousSequence } = label;
  /** @type {[string, Move][]} */
  const moves = [["Move…", { title: `Move ${name}`, label }]];
  if (previousSequence) {
    const targets = [{ sequence: previousSequence, weight: 1 }];
    moves.push([`Back to ${previousSequence}…`, { title: `Roll ${name} back`, label: { ...label, targets } }]);
  }
  if (!label.default) {
    moves.push(["Make default…", { title: `Make ${name} the default`, label: { ...label, default: true } }]);
    moves.push(["Delete…", { title: `Delete ${name}`, label, deleting: true }]);
  }
  return moves;
}
