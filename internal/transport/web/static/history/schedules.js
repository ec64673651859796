// An agent's schedules: when each fires, how its runs went, and the buttons that stop and start it.

import { ask } from "./client.js";
import { cronInWords } from "./cron.js";
import { h } from "./dom.js";
import { explained } from "./failures.js";
import { whenMoved } from "./moved.js";
import { paged, pageInfo } from "./paged.js";
import { part, prose } from "./parts.js";
import { scheduleControls } from "./schedule-controls.js";
import { empty } from "./states.js";
import { conversationHref, statusBadge, turnHref } from "./turn-row.js";
import { count, headline, time } from "./words.js";

/** @import { Conversation } from "./turn-row.js" */
/** @typedef {{at: string | null, everySeconds: number | null, cron: string | null, timeZone: string | null}} Rule */
/** @typedef {Conversation & {createdAt: string, turns: {nodes: {active: {id: string, status: string} | null}[]}}} Run */

/**
 * @typedef {object} Schedule
 * @property {string} id
 * @property {string | null} name
 * @property {string} prompt
 * @property {string} status
 * @property {Rule} rule
 * @property {string[]} upcoming
 * @property {string | null} lastError
 * @property {boolean} report
 * @property {{handle: string}} creator
 * @property {Conversation} conversation
 * @property {{totalCount: number, nodes: Run[]}} runs
 */

const fields = `id name prompt status lastError report upcoming(count: 3)
  rule { at everySeconds cron timeZone }
  creator { handle }
  conversation { id answerer { id } }
  runs(first: 3) { totalCount nodes { id createdAt answerer { id } turns(last: 1) { nodes { active { id status } } } } }`;

const pageQuery = `query Schedules($agent: ID!, $after: String) {
  schedules(agent: $agent, first: 25, after: $after) { nodes { ${fields} } ${pageInfo} }
}`;

const oneQuery = `query Schedule($id: ID!) { node(id: $id) { ... on Schedule { ${fields} } } }`;

const movedQuery = `query MovedRuns($ids: [ID!]!) { nodes(ids: $ids) { ... on Execution { turn { conversation { schedule { id } } } } } }`;

/** @type {import("./views.js").View} */
export async function schedulesView(_route, context) {
  const { owner } = context;
  /** @type {(after: string | null) => Promise<import("./paged.js").Page<Schedule>>} */
  const load = async (after) => (await ask(pageQuery, { agent: owner.id, after })).schedules;
  const firstPage = await load(null);

  /** @type {Map<string, () => Promise<void>>} */
  const refreshers = new Map();
  const list = h("div", "stack");
  const more = paged(list, firstPage, (schedule) => {
    const { element, refresh } = scheduleCard(schedule);
    refreshers.set(schedule.id, refresh);
    return element;
  }, load);

  const notice = whenMoved(context, async (ids) => {
    /** @type {{nodes: ({turn: {conversation: {schedule: {id: string} | null}}} | null)[]}} */
    const { nodes } = await ask(movedQuery, { ids });
    for (const id of new Set(nodes.map((node) => node?.turn.conversation.schedule?.id ?? ""))) await refreshers.get(id)?.();
  });

  return h("article", "schedules",
    h("header", "heading", h("div", "", h("h2", "", "Schedules"), h("p", "by",
      owner.viewerPermissions.includes("READ_TURNS") ? "Newest first." : "Only those of your own conversations.", " Dates are in your time zone.",
    ))),
    notice,
    firstPage.nodes.length ? list : empty("No schedules", "The mutation ", h("code", "", "createSchedule"), " has an agent run a prompt at set times."),
    more,
  );
}

/** @param {Schedule} schedule */
function scheduleCard(schedule) {
  const { id } = schedule;
  const title = schedule.name ?? headline(schedule.prompt);
  const header = part(h("header", ""), (/** @type {Schedule} */ { status }) => status, (status) => [h("h3", { dir: "auto" }, title), statusBadge(status)]);
  const prompt = part(h("div", ""), (/** @type {Schedule} */ { prompt }) => prompt, prose);
  const facts = part(h("dl", "facts"), (/** @type {Schedule} */ all) => all, factsOf);
  const controls = scheduleControls(id, refresh);
  const parts = [header, prompt, facts, controls];

  let reads = 0;
  async function refresh() {
    const read = ++reads;
    const { node } = await ask(oneQuery, { id });
    if (!node) throw new Error("This token can no longer read that schedule.");
    if (read === reads) for (const { show } of parts) show(node);
  }

  for (const { show } of parts) show(schedule);
  return { element: h("section", { className: "card schedule", ariaLabel: title }, parts.map(({ element }) => element)), refresh };
}

/** @param {Schedule} schedule */
function factsOf({ rule, upcoming, lastError, creator, conversation, report, runs }) {
  /** @type {(name: string, ...value: import("./dom.js").Child[]) => HTMLElement} */
  const fact = (name, ...value) => h("div", "", h("dt", "", name), h("dd", "", ...value));
  return [
    fact("Fires", ruleInWords(rule)),
    upcoming.length > 0 && fact("Next", upcoming.flatMap((instant, i) => [i > 0 && " · ", time(instant)])),
    lastError && fact("Last error", h("span", "failed", explained(lastError))),
    fact("Creator", creator.handle, ", in ", h("a", { href: conversationHref(conversation) }, "a conversation"), report && " that gets each answer"),
    fact("Runs", runs.nodes.length ? h("ol", "", runs.nodes.map(run)) : "None yet",
      runs.totalCount > runs.nodes.length && h("p", "by", `and ${count(runs.totalCount - runs.nodes.length, "earlier run")}`),
    ),
  ];
}

/** @param {Run} run */
function run({ createdAt, answerer, turns }) {
  const execution = turns.nodes[0]?.active;
  if (!execution) return h("li", "", time(createdAt), h("span", "badge", "Did not start"));
  return h("li", "", h("a", { href: turnHref(answerer.id, execution.id) }, time(createdAt)), statusBadge(execution.status));
}

const units = /** @type {const} */ ([["day", 86_400], ["hour", 3600], ["minute", 60]]);

/** @param {Rule} rule */
function ruleInWords({ at, everySeconds, cron, timeZone }) {
  if (cron) return [`${cronInWords(cron)} (${timeZone}) `, h("code", "", cron)];
  if (!everySeconds) return ["Once, on ", at && time(at)];
  const [unit, seconds] = units.find(([, length]) => everySeconds % length === 0) ?? ["second", 1];
  return `Every ${everySeconds === seconds ? unit : count(everySeconds / seconds, unit)}`;
}
