// Queries and mutations as the signed-in member. A refusal of any kind is thrown.

import { post } from "../api.js";
import { parseExact } from "../exact.js";
import { capitalized } from "./words.js";

export let token = "";

/** @param {string} signedIn */
export function useToken(signedIn) {
  token = signedIn;
}

/** A refusal by the server, as opposed to a failure to reach it. */
export class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(capitalized(message));
    this.code = code;
  }
}

/**
 * Whether a write that failed so may have been made all the same.
 * @param {unknown} error
 */
export const inDoubt = (error) => !(error instanceof Refusal) || ["unavailable", "internal"].includes(error.code);

/** @param {unknown} error */
export const isStale = (error) => error instanceof Refusal && error.code === "stale_object";

/**
 * @param {string} query
 * @param {object} [variables]
 * @returns {Promise<any>}
 */
export async function ask(query, variables) {
  const response = await post(token, JSON.stringify({ query, variables })).catch(unanswered);
  if (!response.headers.get("Content-Type")?.includes("json")) throw new Error(`The server answered ${response.status}.`);
  const { data, errors } = parseExact(await response.text().catch(unanswered));
  if (errors) throw new Refusal(errors[0].extensions?.code, errors[0].message);
  return data;
}

/** @returns {never} */
function unanswered() {
  throw new Error("The server did not answer.");
}

/**
 * Runs a mutation or a preview whose one field is called `payload` and selects `userErrors { code message }`.
 * @param {string} mutation
 * @param {object} input
 * @returns {Promise<any>}
 */
export async function write(mutation, input) {
  const { payload } = await ask(mutation, { input });
  /** @type {{code: string, message: string}[]} */
  const faults = payload.userErrors;
  if (faults[0]) throw new Refusal(faults[0].code, faults.map((fault) => fault.message).join("\n"));
  return payload;
}
