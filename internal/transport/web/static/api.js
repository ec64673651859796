// The pages' client for /graphql. Bodies go in and out as text, so that a caller can keep JSON exact.

import { whyNotExact } from "./exact.js";

/** @type {Set<(token: string) => void>} */
const refusalListeners = new Set();

/** @param {(token: string) => void} listener */
export const onTokenRefused = (listener) => void refusalListeners.add(listener);

/**
 * Tells the page that the server answered `unauthorized` to a token. The functions below do so themselves.
 * A good token of the wrong kind gets that answer too, so the page checks before it gives one up.
 * @param {string} token
 */
export const tokenRefused = (token) => refusalListeners.forEach((listener) => listener(token));

/**
 * Sends a request, unless this browser may have changed a number in it: that is refused as the server would refuse it.
 * @param {string} token
 * @param {string} body A GraphQL request, as JSON.
 * @param {{headers?: Record<string, string>, signal?: AbortSignal}} [options]
 * @returns {Promise<Response>}
 */
export async function post(token, body, options) {
  const message = whyNotExact(body);
  if (message) {
    const errors = [{ message, extensions: { code: "inexact_number" } }];
    return new Response(JSON.stringify({ errors }), { status: 400, headers: { "Content-Type": "application/json" } });
  }
  const response = await send(token, body, options);
  if (response.status === 401) tokenRefused(token);
  return response;
}

/**
 * The bare request, for the check of a token: its refusal must not call for another check.
 * @type {typeof post}
 */
export function send(token, body, { headers = {}, signal } = {}) {
  const all = new Headers({ Accept: "application/json", "Content-Type": "application/json" });
  if (token) all.set("Authorization", `Bearer ${token}`);
  for (const [name, value] of Object.entries(headers)) all.set(name, value);
  return fetch("/graphql", { method: "POST", headers: all, body, signal });
}

/**
 * Runs a subscription over server-sent events, and yields each result as JSON.
 * @param {string} token
 * @param {string} body
 * @param {{headers?: Record<string, string>, signal: AbortSignal, onAlive?: () => void}} options
 *   `onAlive` is called whenever the stream delivers anything, the server's keep-alives included.
 */
export async function* subscribe(token, body, { headers, signal, onAlive }) {
  const response = await post(token, body, { headers: { ...headers, Accept: "text/event-stream" }, signal });
  if (!response.body || !response.headers.get("Content-Type")?.startsWith("text/event-stream")) {
    yield await response.text(); // a refusal
    return;
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    onAlive?.();
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      // Amber writes a result on one line.
      const data = line.startsWith("data:") && line.slice("data:".length).trim();
      if (!data) continue;
      if (data.includes('"code":"unauthorized"')) tokenRefused(token);
      yield data;
    }
  }
}
