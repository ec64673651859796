// A tool call or a hook. Its arguments and its result are fetched when it is opened.

import { ask } from "./client.js";
import { disclosure, h } from "./dom.js";
import { fileFields, fileList } from "./files.js";
import { loading, part } from "./parts.js";
import { fill } from "./states.js";
import { statusBadge } from "./turn-row.js";
import { indented } from "./words.js";

/** @typedef {{id: string, name: string, status: string}} Call */

/**
 * @typedef {object} Outcome
 * @property {string} id
 * @property {string} name
 * @property {string} resolvedName
 * @property {string} status
 * @property {{verdict: "ALLOW" | "ASK" | "DENY", rule: number | null, reason: string | null} | null} approval
 * @property {{handle: string} | null} decidedBy
 * @property {unknown} result
 * @property {string | null} failure
 * @property {import("./files.js").File[]} files
 */

export const callFields = "id name status";

const argumentsQuery = `query Arguments($id: ID!) { node(id: $id) { ... on ToolCall { arguments } } }`;

const outcomeQuery = `query Outcome($id: ID!) {
  node(id: $id) { ... on ToolCall {
    ${callFields} resolvedName result failure ${fileFields} approval { verdict rule reason } decidedBy { handle }
  } }
}`;

const verdicts = { ALLOW: "Allowed", ASK: "Held for approval", DENY: "Denied" };

/** @type {Record<string, string>} */
const withoutResult = {
  NEEDS_APPROVAL: "It waits for a person's decision.",
  QUEUED: "It waits to be claimed.",
  CLAIMED: "It is running.",
  CANCELED: "The turn ended first.",
  REPORTED: "Amber neither judged nor ran it. Its result is in the next request.",
};

/**
 * @param {Call} call
 * @param {{open?: boolean, kind?: string}} options
 * @returns {import("./parts.js").Part<Call>}
 */
export function callCard({ id, name, status }, { open = false, kind = "Call" }) {
  const badge = part(h("span", "aside"), (/** @type {Call} */ call) => call.status, statusBadge);
  /** @type {HTMLElement | undefined} */
  let outcome;
  const readOutcome = async () => outcomeOf((await ask(outcomeQuery, { id })).node);
  const element = disclosure(open, [h("h4", "", `${kind} `, h("code", "", name)), badge.element], () => h("div", "",
    loading(async () => argumentsOf((await ask(argumentsQuery, { id })).node.arguments)),
    (outcome = loading(readOutcome)),
  ));
  element.ariaLabel = `${kind} ${name}`;
  return {
    element,
    show(call) {
      badge.show(call);
      if (outcome && call.status !== status) void fill(outcome, readOutcome);
      status = call.status;
    },
  };
}

/** @type {(caption: string, text: string) => HTMLElement} */
const listing = (caption, text) => h("figure", { className: "listing", ariaLabel: caption }, h("figcaption", "by", caption), h("pre", "", text));

/**
 * Shows JSON as it is, and then each string of several lines in it, since JSON puts those on one.
 * @param {string} caption
 * @param {unknown} value
 */
const readable = (caption, value) => [listing(caption, indented(value)), ...multilineStrings(value, []).map(([path, text]) => listing(path, text))];

/** @type {(value: unknown, path: string[]) => [string, string][]} */
function multilineStrings(value, path) {
  if (typeof value === "string") return value.includes("\n") ? [[path.join("."), value]] : [];
  return Object.entries(value ?? {}).flatMap(([key, member]) => multilineStrings(member, [...path, key]));
}

/** @param {unknown} value */
const argumentsOf = (value) => h("div", "", readable("Arguments", value));

/** @param {unknown} result */
function resultOf(result) {
  if (result === "") return h("p", "note", "Its result has no text.");
  return typeof result === "string" ? listing("Result", result) : readable("Result", result);
}

/** @param {Outcome} call */
function outcomeOf(call) {
  const { status, result, failure } = call;
  return h("div", "",
    call.name !== call.resolvedName && h("p", "note", "It resolves to ", h("code", "", call.resolvedName), "."),
    verdict(call),
    status === "SUCCEEDED" && resultOf(result),
    failure ? listing("Failure", failure) : status in withoutResult && h("p", "note", withoutResult[status]),
    fileList(call),
  );
}

/** @param {Outcome} call */
function verdict({ approval, decidedBy, status }) {
  return approval && h("p", "note",
    `${verdicts[approval.verdict]}${approval.rule === null ? "" : ` by rule ${approval.rule + 1}`}`,
    approval.reason && [": ", h("bdi", "", approval.reason)],
    decidedBy && [" · ", status === "DENIED" ? "Denied by " : "Approved by ", h("b", "", decidedBy.handle)],
  );
}
