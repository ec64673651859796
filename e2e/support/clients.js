// What the tests of Relay and Apollo share.

import assert from "node:assert/strict";
import { format } from "node:util";
import WebSocket from "ws";

Object.assign(globalThis, { WebSocket }); // Node has its own only from version 22

/**
 * Fails the test if a library warns, unless the test has taken the warning out of the list.
 * @param {import("node:test").TestContext} t
 */
export function watchWarnings(t) {
  /** @type {string[]} */
  const warnings = [];
  for (const level of /** @type {const} */ (["warn", "error"])) t.mock.method(console, level, (/** @type {unknown[]} */ ...parts) => warnings.push(format(...parts)));
  t.after(() => assert.deepEqual(warnings, []));
  return warnings;
}

/**
 * Makes a change for each message, which is also the prompt that it writes.
 * @param {{mutate: (name: string, input: object) => Promise<unknown>}} agent
 * @param {string[]} messages
 */
export async function write(agent, ...messages) {
  for (const message of messages) await agent.mutate("putPromptDocument", { slot: "SYSTEM_PROMPT", content: message, message });
}
