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
 * @param {string} result A GraphQL response, as JSON.
 * @returns {any}
 */
export function dataOf(result) {
  const { data, errors } = parseExact(result);
  if (errors) throw new Refusal(errors[0].extensions?.code, errors[0].message);
  return data;
}

/**
 * @param {string} query
 * @param {object} [variables]
 * @returns {Promise<any>}
 */
export async function ask(query, variables) {
  const response = await post(token, JSON.stringify({ query, variables })).catch(() => {
    throw new Error("The server did not answer.");
  });
  if (!response.headers.get("Content-Type")?.includes("json")) throw new Error(`The server answered ${response.status}.`);
  return dataOf(await response.text());
}

/**
 * Runs a mutation whose one field is called `payload` and selects `userErrors { code message }`.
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
