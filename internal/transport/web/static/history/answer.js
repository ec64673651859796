// How a turn ended, or what it waits for.

import { h } from "./dom.js";
import { explained } from "./failures.js";
import { part, prose } from "./parts.js";
import { exactRequest } from "./requests.js";
import { remainder, usageLine } from "./usage.js";
import { count } from "./words.js";

/** @import { Outline } from "./outline.js" */

/** @type {Record<string, string>} */
const withoutAnswer = {
  RUNNING: "It waits for the model.",
  WAITING: "It waits for a call or a hook.",
  COMPLETED: "It has none: its last reply called tools.",
  CANCELED: "It was canceled.",
};

/**
 * @param {Outline} first
 * @returns {import("./parts.js").Part<Outline>}
 */
export function answerCard(first) {
  const title = first.turn.kind === "COMPACTION" ? "Summary" : "Answer";
  const usage = part(h("span", "aside"), lastUsage, (line) => line);
  const text = part(h("div", ""), (/** @type {Outline} */ { answer }) => answer, (answer) => answer && prose(answer));
  const state = part(h("div", ""), ({ status, failure, feedback, stopReason, answer }) => ({ status, failure, feedback, stopReason, answer }), notes);
  const request = part(h("div", "inside"), (/** @type {Outline} */ turn) => endedOnARequest(turn), (ended) => ended && exactRequest(first.id));
  return {
    element: h("section", { className: "card answer", ariaLabel: title },
      h("header", "", h("h3", "", title), usage.element), text.element, state.element, request.element,
    ),
    show: (turn) => [usage, text, state, request].forEach(({ show }) => show(turn)),
  };
}

/** @param {Outline} turn */
const endedOnARequest = ({ capture, settledAt, answer, failure }) => Boolean(capture && settledAt && (answer !== null || failure));

/** @param {Pick<Outline, "status" | "failure" | "feedback" | "stopReason" | "answer">} turn */
const notes = ({ status, failure, feedback, stopReason, answer }) => [
  failure && h("p", "note failed", "It failed. ", explained(failure)),
  !failure && (answer === null || status !== "COMPLETED") && h("p", "note", withoutAnswer[status]),
  feedback && h("p", "note", "The stop hook asks for another answer: ", h("bdi", "", feedback)),
  stopReason === "OUTPUT_LIMIT" && h("p", "note", "It was cut off by the limit on output."),
];

/**
 * The API gives the usage of each step and of the whole, so that of the answer is what remains.
 * @param {Outline} turn
 */
function lastUsage({ usage, steps, round, answer }) {
  const line = usage && answer !== null ? usageLine(remainder(usage, steps.map((step) => step.usage))) : "";
  const others = round - 2 - steps.length;
  return line && others > 0 ? `${line}, with ${count(others, "other attempt")}` : line;
}
