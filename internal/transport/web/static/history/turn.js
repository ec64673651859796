// One turn, from its input to its answer. It grows while the turn runs.

import { answerCard } from "./answer.js";
import { h } from "./dom.js";
import { ranWith } from "./frozen.js";
import { whenMoved } from "./moved.js";
import { readOutline } from "./outline.js";
import { part, section } from "./parts.js";
import { exchangeList } from "./requests.js";
import { attemptNote, course, inputCard } from "./rounds.js";
import { href } from "./route.js";
import { empty } from "./states.js";
import { conversationHref, statusBadge, turnHref, turnTitle } from "./turn-row.js";
import { usageFigures } from "./usage.js";
import { time } from "./words.js";

/** @import { Outline } from "./outline.js" */
/** @import { Part } from "./parts.js" */
/** @import { Route } from "./route.js" */
/** @import { Context } from "./views.js" */

/**
 * @param {string} id An execution.
 * @param {Route} route
 * @param {Context} context
 */
export async function turnView(id, route, context) {
  const body = h("div", "turn");
  /** @type {Part<Outline>[]} */
  let parts = [];
  /** @type {string | undefined} */
  let drawnAs;

  async function update() {
    const turn = await readOutline(id);
    // The parts hold texts that they have fetched. Once any may no longer be shown, all are made anew.
    const readableAs = JSON.stringify(turn ? [turn.capture?.redacted, turn.turn.conversation.erasedAt] : null);
    if (readableAs !== drawnAs) {
      parts = turn ? await partsOf(turn, route, context) : [];
      body.replaceChildren(...parts.map(({ element }) => element));
      if (!turn) body.append(empty("No such turn", "It does not exist, or this token cannot read it."));
      drawnAs = readableAs;
    }
    if (turn) for (const { show } of parts) show(turn);
  }

  await update();
  return h("article", "", body, whenMoved(context, update, id));
}

/** @type {(element: HTMLElement) => Part<Outline>} */
const fixed = (element) => ({ element, show() {} });

/**
 * @param {Outline} turn
 * @param {Route} route
 * @param {Context} context
 * @returns {Promise<Part<Outline>[]>}
 */
async function partsOf(turn, route, context) {
  const { capture, reported, turn: { input } } = turn;
  return [
    heading(turn, route),
    part(h("nav", { className: "chips", ariaLabel: "Related" }), ({ turn: { candidates, active } }) => ({ candidates, active }), (all) => related(turn, all)),
    part(h("div", "stack"), caveats, (all) => all.map((caveat) => h("p", "warning", caveat))),
    part(h("div", ""), ({ usage }) => usage, (usage) => usage && usageFigures(usage)),
    ...(input ? [fixed(inputCard("Input", input))] : []),
    ...(capture ? [fixed(await ranWith(capture, { open: Boolean(route.capture), reported }, context))] : []),
    course(Number(route.step)),
    answerCard(turn),
    ...(reported && capture ? [fixed(exchanges(turn))] : []),
    part(h("div", ""), ({ scores }) => scores, scoreTable),
  ];
}

/**
 * @param {Outline} turn
 * @param {Route} route
 * @returns {Part<Outline>}
 */
function heading(turn, route) {
  const back = href({ ...route, capture: undefined, execution: undefined, step: undefined });
  const { endUser } = turn.turn.conversation;
  const badge = part(h("span", { role: "status" }), (/** @type {Outline} */ { status }) => status, statusBadge);
  const model = part(h("span", ""), (/** @type {Outline} */ { route }) => route.model, (name) => name);
  return {
    element: h("header", "heading", h("div", "",
      h("p", "eyebrow", h("a", { href: back }, route.capture ? "← Captures" : "← Turns"), badge.element),
      h("h2", { dir: "auto" }, turnTitle(turn)),
      h("p", "by", time(turn.createdAt), " · ", model.element, endUser && [" · for ", h("bdi", "", endUser)]),
    )),
    show: (latest) => [badge, model].forEach(({ show }) => show(latest)),
  };
}

/**
 * @param {Outline} turn
 * @param {Pick<Outline["turn"], "candidates" | "active">} latest
 */
function related({ id, turn: { conversation } }, { candidates, active }) {
  const { answerer, title, parent, schedule } = conversation;
  return [
    h("a", { href: conversationHref(conversation) }, "Conversation", title && h("b", { dir: "auto" }, title)),
    parent && h("a", { href: conversationHref(parent) }, "Parent conversation"),
    schedule && h("a", { href: href({ owner: answerer.id, view: "schedules" }) }, "Schedule"),
    ...(candidates.length > 1 ? candidates : []).map((candidate, i) =>
      h("a", { href: turnHref(answerer.id, candidate.id), ariaCurrent: candidate.id === id ? "true" : null },
        `Candidate ${i + 1}`, candidate.id === active?.id && h("b", "", "in use"),
      ),
    ),
  ];
}

/** @param {Outline} turn */
function caveats({ capture, reported, trimmed, turn: { kind, conversation: { erasedAt } } }) {
  return [
    erasedAt && "Its conversation has been erased. The texts are gone, and the states, times and usage remain.",
    !erasedAt && capture?.redacted && "A text that it used has been redacted since. A placeholder stands for it.",
    !capture && "You may read its input and its answer. Its rounds, its usage and what it ran with take the permission to read turns.",
    reported && "It ran elsewhere, and was reported afterwards. Amber neither wrote its requests nor judged its calls.",
    kind === "COMPACTION" && "It summarizes earlier turns. Once it has completed, its summary stands for them.",
    trimmed && "Some rounds were cut or left out to fit the model's window. They are whole here, and each request has what the model saw.",
  ].filter((caveat) => typeof caveat === "string");
}

/** @param {Outline} turn */
const exchanges = ({ id, exchanges, attempts }) =>
  section("Exchanges", "as they were reported", h("div", "stack", exchangeList(id, exchanges), attempts.map(attemptNote)));

/** @param {Outline["scores"]} scores */
const scoreTable = (scores) =>
  scores.length > 0 && section("Scores", "", h("div", "card", h("table", "", h("tbody", "", scores.map(({ name, value, comment, scorer }) => h("tr", "",
    h("th", { scope: "row" }, name, h("p", "by", scorer?.handle, comment && [": ", h("bdi", "", comment)])),
    h("td", "", String(value)),
  ))))));
