// An agent's executions, newest first: all of them, those in one state, or those of one conversation.

import { ask } from "./client.js";
import { h } from "./dom.js";
import { whenMoved } from "./moved.js";
import { paged, pageInfo } from "./paged.js";
import { href } from "./route.js";
import { empty } from "./states.js";
import { turnView } from "./turn.js";
import { rowFields, turnHref, turnRow } from "./turn-row.js";
import { label } from "./words.js";

/** @import { Route } from "./route.js" */
/** @import { Row } from "./turn-row.js" */

/**
 * @typedef {object} Listing
 * @property {string} title
 * @property {import("./dom.js").Child} controls
 * @property {(after: string | null) => Promise<import("./paged.js").Page<Row>>} load
 * @property {(execution: Row) => boolean} has
 */

const statuses = ["RUNNING", "WAITING", "COMPLETED", "FAILED", "CANCELED"];

const agentQuery = `query Turns($agent: ID!, $status: ExecutionStatus, $after: String) {
  executions(agent: $agent, status: $status, first: 25, after: $after) { nodes { ${rowFields} } ${pageInfo} }
}`;

const conversationQuery = `query ConversationTurns($id: ID!, $after: String) {
  node(id: $id) { ... on Conversation { turns(first: 25, after: $after) { nodes { candidates { ${rowFields} } } ${pageInfo} } } }
}`;

const movedQuery = `query MovedTurns($ids: [ID!]!) { nodes(ids: $ids) { ... on Execution { ${rowFields} } } }`;

/** @type {import("./views.js").View} */
export async function turnsView(route, context) {
  if (route.execution) return turnView(route.execution, route, context);

  const { owner } = context;
  const { title, controls, load, has } = route.of ? ofConversation(owner.id, route.of) : ofAgent(owner.id, route.filter);
  const firstPage = await load(null);

  /** @type {Map<string, ReturnType<typeof turnRow>>} */
  const rows = new Map();
  /** @param {Row} execution */
  function row(execution) {
    const made = rows.get(execution.id) ?? turnRow(execution, turnHref(execution.turn.conversation.answerer.id, execution.id));
    rows.set(execution.id, made);
    return made.element;
  }

  const list = h("ol", { className: "card turn-list", ariaLabel: "Turns" });
  const more = paged(list, firstPage, row, load);

  /** @param {Row} execution */
  function insert(execution) {
    const older = [...list.children].find((item) => (item.querySelector("time")?.dateTime ?? "") < execution.createdAt);
    if (older || more.hidden) list.insertBefore(row(execution), older ?? null); // or else a later page has it
  }

  // A row that no longer passes the filter stays, with its new status, so that none vanishes under a pointer.
  const notice = whenMoved(context, async (ids) => {
    /** @type {{nodes: (Row | null)[]}} */
    const { nodes } = await ask(movedQuery, { ids });
    for (const execution of nodes.filter((node) => node !== null)) {
      if (rows.has(execution.id)) rows.get(execution.id)?.show(execution);
      else if (has(execution)) insert(execution);
    }
  });

  return h("article", "turns",
    h("header", "heading", h("div", "", h("h2", "", title), h("p", "by",
      owner.viewerPermissions.includes("READ_TURNS") ? "Newest first." : "Only those of your own conversations: the rest take the permission to read turns.",
    ))),
    controls,
    notice,
    list,
    empty("No turns", route.filter ? "None is in this state." : "There is none here that you may read."),
    more,
  );
}

/**
 * @param {string} agent
 * @param {Route["filter"]} filter
 * @returns {Listing}
 */
function ofAgent(agent, filter) {
  const status = statuses.find((each) => each === filter?.toUpperCase());
  /** @param {string} [each] */
  const chip = (each) =>
    h("a", { href: href({ owner: agent, view: "turns", filter: each }), ariaCurrent: each === status ? "true" : null }, label(each ?? "All"));
  return {
    title: "Turns",
    controls: h("nav", { className: "chips", ariaLabel: "Status" }, [undefined, ...statuses].map(chip)),
    load: async (after) => (await ask(agentQuery, { agent, status, after })).executions,
    has: (execution) => execution.turn.conversation.answerer.id === agent && execution.status === (status ?? execution.status),
  };
}

/**
 * @param {string} agent
 * @param {string} id
 * @returns {Listing}
 */
function ofConversation(agent, id) {
  return {
    title: "Turns of one conversation",
    controls: h("nav", "chips", h("a", { href: href({ owner: agent, view: "turns" }) }, "All turns")),
    async load(after) {
      /** @type {import("./paged.js").Page<{candidates: Row[]}> | undefined} */
      const page = (await ask(conversationQuery, { id, after })).node?.turns;
      if (!page) throw new Error("That conversation does not exist, or this token cannot read it.");
      return { ...page, nodes: page.nodes.flatMap(({ candidates }) => candidates.toReversed()) };
    },
    has: (execution) => execution.turn.conversation.id === id,
  };
}
