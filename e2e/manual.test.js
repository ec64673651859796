import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inRepository } from "./support/amber.js";

/** @param {string} path */
const read = (path) => readFileSync(inRepository(path), "utf8");

/**
 * Leaves out indentation, and the types that the manual does without.
 * @param {string} code
 */
const bare = (code) => code.replace(/\/\*\* @type \{\w+\} \*\/ \((\w+)\)|\/\*\*.*\*\//g, "$1").replace(/\s+/g, " ").trim();

test("the code in docs/clients.md is the code that is tested", () => {
  const tested = ["relay/relay.config.json", "relay/defer.graphql", "relay/environment.js", "relay/Timeline.js", "apollo/client.js"].map((file) => bare(read(`e2e/${file}`)));
  const blocks = [...read("docs/clients.md").matchAll(/^```\w+\n(.*?)^```/gms)].map(([, code]) => code);
  assert.notEqual(blocks.length, 0);
  for (const block of blocks) assert.ok(tested.some((code) => code.includes(bare(block))), block);
});
