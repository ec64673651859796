// The course of a turn: its rounds, and between them its steers, hooks, failed attempts and switches of model.

import { callCard } from "./calls.js";
import { disclosure, h } from "./dom.js";
import { fileList } from "./files.js";
import { growingList, part, prose } from "./parts.js";
import { exactRequest } from "./requests.js";
import { amendRoute } from "./route.js";
import { statusBadge, turnHref } from "./turn-row.js";
import { usageLine } from "./usage.js";
import { headline, label, time } from "./words.js";

/** @import { Attempt, Input, Outline, Step } from "./outline.js" */
/** @import { Item, Part } from "./parts.js" */
/** @typedef {Item & {at: string, model?: string}} Event */

/** So many rounds, or calls in a round, start open. */
const few = 3;

/**
 * @param {number} target The round that the address names.
 * @returns {Part<Outline>}
 */
export const course = (target) => growingList(h("div", "stack course"), (turn) => withSwitches(events(turn, target), turn.route.model));

/**
 * @param {Outline} turn
 * @param {number} target
 * @returns {Event[]} Oldest first. The API's times have one length, so they sort as text.
 */
function events({ id, createdAt, reported, steps, steers, attempts, hooks }, target) {
  /** @param {Step} step */
  function round(step) {
    const card = roundCard(id, step, step.number === target || steps.length <= few);
    card.element.classList.toggle("target", step.number === target);
    return card;
  }
  /** @type {Event[]} */
  const all = [
    ...steps.map((step) => ({ key: `round ${step.number}`, at: step.createdAt, model: step.model, value: step, create: round })),
    ...steers.map(({ step, input }) => ({
      key: input.id, at: steps[step - 1]?.createdAt ?? createdAt, value: input, create: () => ({ element: inputCard("Steer", input) }),
    })),
    // A report's steps all have the time of the report, so its attempts cannot be placed among them.
    ...(reported ? [] : attempts).map((attempt, i) => ({
      key: `attempt ${i}`, at: attempt.at, model: attempt.skipped ? undefined : attempt.model, value: attempt, create: () => ({ element: attemptNote(attempt) }),
    })),
    ...hooks.map((hook) => ({ key: hook.id, at: hook.createdAt, value: hook, create: () => callCard(hook, { kind: "Hook" }) })),
  ];
  return all.sort((a, b) => Number(a.at > b.at) - Number(a.at < b.at));
}

/**
 * Adds a note wherever the model changes.
 * @param {Event[]} events
 * @param {string} lastModel
 */
function withSwitches(events, lastModel) {
  let current = events.find(({ model }) => model)?.model ?? lastModel;
  let switches = 0;
  /** @type {(model?: string) => Item[]} */
  function switchTo(model = current) {
    if (model === current) return [];
    current = model;
    return [{ key: `switch ${++switches}`, value: model, create: () => ({ element: h("p", "event", "Switched to ", h("code", "", model)) }) }];
  }
  return [...events.flatMap((event) => [...switchTo(event.model), event]), ...switchTo(lastModel)];
}

/** @param {Attempt} attempt */
export const attemptNote = ({ model, outcome, message, skipped }) =>
  h("p", skipped ? "event" : "event failed",
    h("code", "", model), `${skipped ? " was passed over" : " failed"}: ${label(outcome).toLowerCase()}`, message && [" · ", h("bdi", "", message)],
  );

/**
 * @param {string} title
 * @param {Input} input
 */
export function inputCard(title, input) {
  const { text, poster, sender } = input;
  return h("section", { className: "card input", ariaLabel: title },
    h("header", "", h("h3", "", title), h("span", "aside",
      poster && `from ${poster.handle}`,
      sender && [", sent by ", h("a", { href: turnHref(sender.turn.conversation.answerer.id, sender.id) }, "another turn")],
    )),
    text ? prose(text) : h("p", "note", "It has no text."),
    fileList(input),
  );
}

/**
 * @param {string} execution
 * @param {Step} step
 * @param {boolean} open
 * @returns {Part<Step>}
 */
function roundCard(execution, step, open) {
  const { number, text, model, usage } = step;
  const badges = part(h("span", "badges"), (/** @type {Step} */ { toolCalls }) => [...new Set(toolCalls.map(({ status }) => status))], (all) => all.map(statusBadge));
  const calls = growingList(h("div", "stack"), (/** @type {Step} */ { toolCalls }) =>
    toolCalls.map((call) => ({ key: call.id, value: call, create: () => callCard(call, { open: toolCalls.length <= few }) })),
  );
  let built = false;

  function build() {
    built = true;
    calls.show(step);
    return h("div", "stack inside",
      h("p", "by", time(step.createdAt), [model, usageLine(usage)].map((fact) => fact && ` · ${fact}`)),
      text && prose(text),
      text === undefined && h("p", "by", "The model wrote too much in this turn to fetch at once. The next round's request has this round's text."),
      step.toolCalls.length ? calls.element : h("p", "by", "The provider paused one of its own tools."),
      exactRequest(execution, number),
    );
  }

  const names = [...new Set(step.toolCalls.map(({ name }) => name))].join(", ");
  const element = disclosure(open, [
    h("h3", "", `Round ${number}`),
    h("span", "excerpt", h("code", "", names), text && [" ", h("bdi", "", headline(text))]),
    badges.element,
  ], build);
  element.ariaLabel = `Round ${number}`;
  // The address follows the round that was opened last, so that a reload or a link comes back to it.
  element.querySelector("summary")?.addEventListener("click", () => {
    if (!element.open) amendRoute({ step: String(number) });
  });

  return {
    element,
    show(latest) {
      step = latest;
      badges.show(step);
      if (built) calls.show(step);
    },
  };
}
