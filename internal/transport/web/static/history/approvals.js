// The tool calls that wait for a person's decision, of every agent that the viewer manages.

import { ask, write } from "./client.js";
import { h } from "./dom.js";
import { follow } from "./live.js";
import { empty, keepingFocus, problem } from "./states.js";
import { headline, indented, time } from "./words.js";

/**
 * @typedef {object} Call
 * @property {string} id
 * @property {string} name
 * @property {string} resolvedName
 * @property {unknown} arguments
 * @property {string} createdAt
 * @property {string | null} deadline
 * @property {{reason: string | null} | null} approval
 * @property {{turn: {prompt: string | null, conversation: {answerer: {handle: string}}}} | null} execution
 */

const pendingQuery = `query Pending {
  toolCalls(status: NEEDS_APPROVAL, last: 25) {
    totalCount
    nodes {
      id name resolvedName arguments createdAt deadline
      approval { reason }
      execution { turn { prompt conversation { answerer { handle } } } }
    }
  }
}`;

const decideMutation = `mutation Decide($input: DecideToolCallInput!) {
  payload: decideToolCall(input: $input) { userErrors { code message } }
}`;

/** A busy agent's events come faster than there is any use in reading the list again. */
const restBetweenReads = 500;

export class Approvals {
  /** The oldest calls that wait, oldest first. @type {Call[]} */
  #pending = [];
  /** How many wait in all, once that has been read. @type {number | undefined} */
  #total;
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  #list = h("div", "stack");
  #footnote = h("div", { ariaBusy: "true" });
  #outdated = false;
  #reading = false;

  /**
   * @param {boolean} canDecide
   * @param {(total: number) => void} onCount
   * @param {AbortSignal} signal
   */
  constructor(canDecide, onCount, signal) {
    this.canDecide = canDecide;
    this.onCount = onCount;
    this.signal = signal;
    const refresh = () => void this.#refresh();
    void follow({ query: "subscription Executions { executionChanged { id } }", onData: refresh, onState: refresh }, signal);
  }

  /** Starts a fresh list, without the cards of calls that have been settled. */
  view() {
    this.#cards.clear();
    this.#list.replaceChildren();
    if (this.#total !== undefined) this.#draw();
    void this.#refresh();
    return h("article", "",
      h("header", "heading", h("div", "", h("h2", "", "Approvals"), h("p", "by", "Tool calls that wait for a person, oldest first."))),
      this.#list,
      this.#footnote,
    );
  }

  async #refresh() {
    this.#outdated = true;
    if (this.#reading) return;
    this.#reading = true;
    while (this.#outdated && !this.signal.aborted) {
      this.#outdated = false;
      await this.#read().catch((error) => this.#footnote.replaceChildren(problem(error)));
      this.#footnote.ariaBusy = null;
      await new Promise((resume) => setTimeout(resume, restBetweenReads));
    }
    this.#reading = false;
  }

  async #read() {
    /** @type {{toolCalls: {totalCount: number, nodes: Call[]}}} */
    const { toolCalls: { totalCount, nodes } } = await ask(pendingQuery);
    if (this.signal.aborted) return;
    this.#pending = nodes.toReversed();
    this.#total = totalCount;
    this.#draw();
    this.onCount(totalCount);
  }

  /** Cards are only ever added at the end, so that no button moves under a pointer about to press it. */
  #draw() {
    for (const [id, card] of this.#cards) {
      if (!this.#pending.some((call) => call.id === id) && card.querySelector("fieldset:enabled")) settle(card, "No longer waiting", "");
    }
    for (const call of this.#pending.filter(({ id }) => !this.#cards.has(id))) {
      const card = this.#card(call);
      this.#cards.set(call.id, card);
      this.#list.append(card);
    }
    const unseen = (this.#total ?? 0) - this.#pending.length;
    this.#footnote.replaceChildren();
    if (unseen > 0) this.#footnote.append(h("p", "note", `${unseen} more will appear as these are decided.`));
    if (!this.#cards.size) this.#footnote.append(empty("Nothing is waiting", "A call that needs approval appears here as soon as it is made."));
  }

  /** @param {Call} call */
  #card(call) {
    const turn = call.execution?.turn;
    const reason = h("input", { placeholder: "Reason (optional)", ariaLabel: "Reason" });
    const controls = h("fieldset", "", !this.canDecide ? h("p", "by", "Only a person may decide. Use the token of the agent's steward.") : [
      reason,
      h("button", { onclick: () => decide(false) }, "Deny"),
      h("button", { className: "primary", onclick: () => decide(true) }, "Approve"),
    ]);
    const card = h("section", { className: "card call", ariaLabel: `Call of ${call.name}`, tabIndex: -1 },
      h("header", "",
        h("h3", "", turn?.conversation.answerer.handle, " calls ", h("code", "", call.resolvedName), call.name !== call.resolvedName && ` as ${call.name}`),
        h("span", "aside", time(call.createdAt), call.deadline && [" · expires ", time(call.deadline)]),
      ),
      turn?.prompt && h("p", "note excerpt", `In answer to “${headline(turn.prompt)}”`),
      call.approval?.reason && h("p", "note", call.approval.reason),
      h("pre", "", indented(call.arguments)),
      h("footer", { ariaLive: "polite" }, controls),
    );

    /** @param {boolean} approve */
    const decide = async (approve) => {
      card.focus({ preventScroll: true });
      card.querySelector(".problem")?.remove();
      controls.disabled = true;
      try {
        await write(decideMutation, { toolCall: call.id, approve, reason: reason.value || null });
        settle(card, approve ? "Approved" : "Denied", approve ? "completed" : "failed");
      } catch (error) {
        controls.disabled = false;
        card.append(problem(error));
      }
      void this.#refresh();
    };
    return card;
  }
}

/**
 * @param {HTMLElement} card
 * @param {string} outcome
 * @param {string} tone
 */
const settle = (card, outcome, tone) =>
  keepingFocus(card, () => card.querySelector("footer")?.replaceChildren(h("span", `badge ${tone}`, outcome)));
