// The tool calls that wait for a person's decision, of every agent that the viewer manages.

import { ask, inDoubt, write } from "./client.js";
import { action, byId, h } from "./dom.js";
import { throttled } from "./pacing.js";
import { empty, keepingFocus, problem } from "./states.js";
import { headline, indented, label, time } from "./words.js";

/** @typedef {{id: string, status: string, failure: string | null, decidedBy: {handle: string} | null}} Outcome */

/**
 * @typedef {object} Call
 * @property {string} id
 * @property {string} name
 * @property {string} resolvedName
 * @property {any} arguments
 * @property {string} createdAt
 * @property {string | null} deadline
 * @property {{reason: string | null} | null} approval
 * @property {{turn: {prompt: string | null, conversation: {answerer: {handle: string}}}} | null} execution
 */

const outcomeFields = "id status failure decidedBy { handle }";

const countQuery = `query Waiting { toolCalls(status: NEEDS_APPROVAL, first: 0) { totalCount } }`;

const pendingQuery = `query Pending($shown: [ID!]!) {
  toolCalls(status: NEEDS_APPROVAL, last: 25) {
    totalCount
    nodes {
      id name resolvedName arguments createdAt deadline
      approval { reason }
      execution { turn { prompt conversation { answerer { handle } } } }
    }
  }
  shown: nodes(ids: $shown) { ... on ToolCall { ${outcomeFields} } }
}`;

const decideMutation = `mutation Decide($input: DecideToolCallInput!) {
  payload: decideToolCall(input: $input) { toolCall { ${outcomeFields} } userErrors { code message } }
}`;

/** The most that `nodes` takes. */
const mostIds = 100;

/** What has become of a call that has not ended. @type {Record<string, string>} */
const progress = { NEEDS_APPROVAL: "", QUEUED: "It has not run yet: it waits for its executor.", CLAIMED: "It is running." };

/**
 * Keeps the count in the side pane up to date.
 * @param {import("./views.js").Context["onExecution"]} onExecution
 * @param {AbortSignal} signal
 */
export function showWaiting(onExecution, signal) {
  const refresh = throttled(async () => {
    const total = await ask(countQuery).then(({ toolCalls }) => toolCalls.totalCount, () => undefined);
    if (signal.aborted) return;
    const textContent = total ? `${total} waiting` : "None waiting";
    Object.assign(byId("waiting"), { hidden: total === undefined, className: total ? "badge waiting" : "badge", textContent });
  }, signal);
  onExecution(refresh);
  refresh();
}

/** @type {import("./views.js").View} */
export async function approvalsView(_route, { viewer, onExecution, signal }) {
  /** @type {Map<string, CallCard>} */
  const cards = new Map();
  const list = h("div", "stack");
  const footnote = h("div", "");
  const refresh = throttled(() => read().catch((error) => footnote.replaceChildren(problem(error))), signal);

  /** Cards are only ever added at the end, so that no button moves under a pointer about to press it. */
  async function read() {
    const unfinished = [...cards].filter(([, card]) => card.status in progress).map(([id]) => id);
    /** @type {{toolCalls: {totalCount: number, nodes: Call[]}, shown: (Outcome | null)[]}} */
    const { toolCalls: { totalCount, nodes }, shown } = await ask(pendingQuery, { shown: unfinished.slice(-mostIds) });
    unfinished.slice(-mostIds).forEach((id, i) => cards.get(id)?.show(shown[i] ?? { id, status: "GONE", failure: null, decidedBy: null }));
    for (const call of nodes.toReversed().filter(({ id }) => !cards.has(id))) {
      const card = new CallCard(call, viewer.kind === "HUMAN", refresh);
      cards.set(call.id, card);
      list.append(card.element);
    }
    footnote.replaceChildren();
    if (totalCount > nodes.length) footnote.append(h("p", "note", `${totalCount - nodes.length} more will appear as these are decided.`));
    if (!cards.size) footnote.append(empty("Nothing is waiting", "A call that needs approval appears here as soon as it is made."));
  }

  await read();
  onExecution(refresh);
  return h("article", "",
    h("header", "heading", h("div", "", h("h2", "", "Approvals"), h("p", "by", "Tool calls that wait for a person, oldest first."))),
    list,
    footnote,
  );
}

/** One call, which says only what the server says has become of it. */
class CallCard {
  status = "NEEDS_APPROVAL";
  #id;
  #refresh;
  #reason = h("input", { placeholder: "Reason (optional)", ariaLabel: "Reason", dir: "auto" });
  #controls = h("fieldset", "",
    this.#reason,
    action("Deny", () => this.#decide(false)),
    action("Approve", () => this.#decide(true), { className: "primary" }),
  );
  #footer = h("footer", { ariaLive: "polite" });
  #trouble = h("div", "");

  /**
   * @param {Call} call
   * @param {boolean} canDecide
   * @param {() => void} refresh Reads the call again.
   */
  constructor(call, canDecide, refresh) {
    this.#id = call.id;
    this.#refresh = refresh;
    this.#footer.append(canDecide ? this.#controls : h("p", "by", "Only a person may decide. Use the token of the agent's steward."));
    const turn = call.execution?.turn;
    this.element = h("section", { className: "card call", ariaLabel: `Call of ${call.name}`, tabIndex: -1 },
      h("header", "",
        h("h3", "", turn?.conversation.answerer.handle, " calls ", h("code", "", call.resolvedName), call.name !== call.resolvedName && ` as ${call.name}`),
        h("span", "aside", time(call.createdAt), call.deadline && [" · expires ", time(call.deadline)]),
      ),
      turn?.prompt && h("p", "note excerpt", "In answer to “", h("bdi", "", headline(turn.prompt)), "”"),
      call.approval?.reason && h("p", "note", call.approval.reason),
      argumentList(call.arguments),
      this.#footer,
      this.#trouble,
    );
  }

  /** @param {Outcome} outcome */
  show({ status, failure, decidedBy }) {
    // An answer that was overtaken must not take a call back to an earlier state.
    if (status === "NEEDS_APPROVAL" || status === this.status || !(this.status in progress)) return;
    this.status = status;
    const failed = !(status in progress) && status !== "SUCCEEDED" && status !== "DENIED";
    const decision = decidedBy && `${status === "DENIED" ? "Denied" : "Approved"} by ${decidedBy.handle}`;
    const verdict = decision && failed ? `${decision}, but ${label(status).toLowerCase()}` : decision || label(status);
    this.#trouble.replaceChildren();
    keepingFocus(this.element, () => this.#footer.replaceChildren(
      h("span", failed || status === "DENIED" ? "badge failed" : "badge completed", verdict),
      h("p", { className: "by", dir: "auto" }, status === "SUCCEEDED" ? "It has run." : (progress[status] ?? failure)),
    ));
  }

  /** @param {boolean} approve */
  async #decide(approve) {
    this.element.focus({ preventScroll: true });
    this.#trouble.replaceChildren();
    this.#controls.disabled = true;
    try {
      this.show((await write(decideMutation, { toolCall: this.#id, approve, reason: this.#reason.value || null })).toolCall);
    } catch (error) {
      this.#controls.disabled = false;
      const doubt = "No answer came, so the decision may or may not have been made. It will show here if it was, and it is safe to decide again.";
      if (this.status === "NEEDS_APPROVAL") this.#trouble.append(problem(inDoubt(error) ? doubt : error));
    }
    this.#refresh();
  }
}

/**
 * Shows each text as it will be run, line by line, and not as JSON would escape it.
 * @param {any} values
 */
function argumentList(values) {
  const entries = values?.constructor === Object ? Object.entries(values) : [];
  if (!entries.length) return h("pre", "", indented(values));
  return h("dl", "", entries.flatMap(([name, value]) => [
    h("dt", "", name, typeof value !== "string" && h("small", "", " JSON")),
    h("dd", "", h("pre", "", typeof value === "string" ? value : indented(value))),
  ]));
}
