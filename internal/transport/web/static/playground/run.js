// Runs an operation, and tells in words what its result does not.

import { post, subscribe } from "../api.js";
import { prettifyJSON } from "../exact.js";

/** @typedef {{result: string, note?: string}} Outcome */
/** @typedef {{headers?: Record<string, string>, signal: AbortSignal}} Options */

/** How much of a subscription stays on show, in characters. */
const eventRoom = 2_000_000;

/**
 * @param {import("@graphiql/toolkit").FetcherParams} params
 * @param {string} variables As typed. GraphiQL hands them over already parsed, and so already rounded.
 */
export function requestOf({ query, operationName }, variables) {
  const operation = operationOf(query, operationName);
  const rest = JSON.stringify({ query, operationName: operation?.name?.value });
  return {
    body: variables.trim() ? `{"variables":${variables},${rest.slice(1)}` : rest,
    kind: operation?.operation,
  };
}

/**
 * GraphiQL's own reading lags behind the editor: just after a change of tab it names the last tab's operation.
 * @param {string} query
 * @param {string | null} [name]
 */
function operationOf(query, name) {
  const { parse, getOperationAST } = GraphiQL.GraphQL;
  try {
    const parsed = parse(query);
    return getOperationAST(parsed) ?? getOperationAST(parsed, name);
  } catch {
    return null; // the server will name the syntax error
  }
}

/**
 * Runs a query or a mutation.
 * @param {string} token
 * @param {ReturnType<typeof requestOf>} request
 * @param {Options} options
 * @returns {Promise<Outcome>}
 */
export async function answer(token, { body, kind }, options) {
  let trouble = "The server did not answer.";
  try {
    const response = await post(token, body, options);
    const text = await response.text();
    trouble = `The server answered ${response.status}, with no GraphQL result.`;
    return { result: prettifyJSON(text), note: noteOn(JSON.parse(text).data) };
  } catch {
    return { result: "", note: kind === "mutation" ? `${trouble} The mutation may have been made: look before you run it again.` : trouble };
  }
}

/** @param {Record<string, any> | null | undefined} data */
function noteOn(data) {
  const input = Object.values(data ?? {}).find((payload) => payload?.input)?.input;
  if (input?.state === "QUEUED") return "The input is queued. It gets its execution once the turns before it have ended.";
  if (input?.execution === null && !input.state) {
    return "The input has no execution yet: it is queued behind a turn that has not ended, unless it is timed or blocked. Select its “state” to see which.";
  }
  return undefined;
}

/**
 * Runs a subscription, and reports all its events so far after each one and at its end.
 * @param {string} token
 * @param {ReturnType<typeof requestOf>} request
 * @param {Options} options
 * @param {(outcome: Outcome) => void} report
 */
export async function listen(token, { body }, options, report) {
  /** @type {string[]} */
  const events = [];
  let count = 0;
  let size = 0;
  let failed = false;

  /** @param {string} state */
  function tell(state) {
    const shown = events.length < count ? `, of which the last ${events.length} are shown` : "";
    const result = count ? `{\n  "events": [\n    ${events.join(",\n    ")}\n  ]\n}` : "";
    report({ result, note: `${state} ${count} ${count === 1 ? "event" : "events"}${shown}.` });
  }

  tell("Connecting.");
  let opened = false;
  const onAlive = () => {
    if (!opened) tell("Listening.");
    opened = true;
  };
  try {
    for await (const event of subscribe(token, body, { ...options, onAlive })) {
      const text = prettifyJSON(event, 2);
      failed = !JSON.parse(event).data;
      events.push(text);
      count++;
      size += text.length;
      while (size > eventRoom && events.length > 1) size -= events.shift()?.length ?? 0;
      tell("Listening.");
    }
  } catch {
    failed = false;
  }
  if (options.signal.aborted) tell("Stopped.");
  else if (failed) tell("The subscription ended with an error.");
  else tell(opened ? "The connection to the server was lost. Run it again to listen from then on." : "The server did not answer.");
}
