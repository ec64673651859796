// Reads the outline of a turn: all of it but what can be large, such as arguments, results and requests.

import { callFields } from "./calls.js";
import { ask, Refusal } from "./client.js";
import { fileFields } from "./files.js";
import { pageInfo } from "./paged.js";
import { rowFields } from "./turn-row.js";
import { usageFields } from "./usage.js";

/** @import { Call } from "./calls.js" */
/** @import { Conversation, Row } from "./turn-row.js" */
/** @import { Usage } from "./usage.js" */

/** @typedef {{number: number, text?: string | null, model: string, createdAt: string, usage: Usage, toolCalls: Call[]}} Step */
/** @typedef {{model: string, outcome: string, message: string | null, skipped: boolean, at: string}} Attempt */
/** @typedef {Call & {origin: string, createdAt: string}} Hook */

/**
 * @typedef {object} Input
 * @property {string} id
 * @property {string | null} text
 * @property {{handle: string} | null} poster
 * @property {import("./files.js").File[]} files
 * @property {{id: string, turn: {conversation: Conversation}} | null} sender
 */

/**
 * @typedef {object} Details
 * @property {string | null} settledAt
 * @property {string | null} answer
 * @property {string | null} failure
 * @property {string | null} feedback
 * @property {string | null} stopReason
 * @property {number} round
 * @property {boolean} trimmed
 * @property {import("./frozen.js").Summary | null} capture Null without READ_TURNS.
 * @property {Step[]} steps
 * @property {{step: number, input: Input}[]} steers
 * @property {Attempt[]} attempts
 * @property {Hook[]} hooks
 * @property {import("./requests.js").Exchange[]} exchanges
 * @property {{name: string, value: number, comment: string | null, scorer: {handle: string} | null}[]} scores
 * @property {Place} turn
 */

/**
 * @typedef {object} Place
 * @property {Input | null} input Null for a compaction.
 * @property {{id: string}[]} candidates
 * @property {{id: string} | null} active
 * @property {{title: string | null, endUser: string | null, parent: Conversation | null, schedule: {id: string} | null}} conversation
 */

/** @typedef {Row & Details} Outline */

const inputFields = `id text poster { handle } ${fileFields} sender { id turn { conversation { id answerer { id } } } }`;

const outlineQuery = `query Turn($id: ID!, $texts: Boolean!) {
  node(id: $id) { ... on Execution {
    ${rowFields} settledAt answer failure feedback stopReason round trimmed
    turn {
      input { ${inputFields} } candidates { id } active { id }
      conversation { title endUser parent { id answerer { id } } schedule { id } }
    }
    capture { id source label sequence redacted preset { name revision } }
    steps { number text @include(if: $texts) model createdAt ${usageFields} toolCalls { ${callFields} } }
    steers { step input { ${inputFields} } }
    attempts { model outcome message skipped at }
    exchanges { model status }
    scores { name value comment scorer { handle } }
    toolCalls(first: 1) { totalCount }
  } }
}`;

const hooksQuery = `query Hooks($id: ID!, $after: String) {
  node(id: $id) { ... on Execution {
    oldest: toolCalls(last: 1) { nodes { ...hook } }
    page: toolCalls(first: 100, after: $after) { nodes { ...hook } ${pageInfo} }
  } }
}
fragment hook on ToolCall { ${callFields} origin createdAt }`;

/**
 * @param {string} id
 * @returns {Promise<Outline | undefined>}
 */
export async function readOutline(id) {
  // Steps come all at once, and what the model wrote in them may be more than a response holds.
  const { node } = await ask(outlineQuery, { id, texts: true }).catch((error) => {
    if (error instanceof Refusal && error.code === "content_too_large") return ask(outlineQuery, { id, texts: false });
    throw error;
  });
  if (!node?.turn) return undefined;
  const ofSteps = /** @type {Step[]} */ (node.steps).reduce((sum, step) => sum + step.toolCalls.length, 0);
  return { ...node, hooks: await readHooks(id, node.toolCalls.totalCount - ofSteps) };
}

/**
 * Hooks are the calls that belong to no step. Most are a turn's first call or among its last.
 * @param {string} id
 * @param {number} expected
 */
async function readHooks(id, expected) {
  /** @type {Map<string, Hook>} */
  const hooks = new Map();
  for (let after = null, more = true; more && hooks.size < expected; ) {
    /** @type {{node: {oldest: {nodes: Hook[]}, page: import("./paged.js").Page<Hook>}}} */
    const { node: { oldest, page } } = await ask(hooksQuery, { id, after });
    for (const call of [...oldest.nodes, ...page.nodes]) if (call.origin === "KERNEL") hooks.set(call.id, call);
    ({ endCursor: after, hasNextPage: more } = page.pageInfo);
  }
  return [...hooks.values()];
}
