// Runs examples/typescript, which `make e2e` has generated, type-checked and compiled.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, test } from "node:test";
import { environment, inRepository, startAmber, transcript } from "./support/amber.js";
import { startNetwork } from "./support/network.js";

const amber = await startAmber();
after(amber.stop);

/**
 * @param {import("node:test").TestContext} t
 * @param {string} url
 * @param {string} token
 * @param {string} handle
 */
function runExample(t, url, token, handle) {
  const env = { ...environment, AMBER_URL: url, AMBER_TOKEN: token };
  const child = spawn(process.execPath, [inRepository("examples/typescript/dist/main.js"), handle], { env });
  t.after(() => child.kill());
  return { ...transcript(child), exited: once(child, "close") };
}

test("the example pages, diffs, and follows changes across a dropped connection", async (t) => {
  const wren = await amber.owner.createAgent("wren");
  /** @param {number} n */
  const edit = (n) => wren.declare(`Edit ${n}`, `You are Wren.\nThis is edit ${n}.\n`);
  for (let n = 1; n <= 23; n++) await edit(n);

  const network = await startNetwork(t, amber.url);
  const example = runExample(t, network.url, wren.token, "wren");
  await example.until(/Waiting for changes/);
  assert.match(example.text(), /^-This is edit 22\.\n\+This is edit 23\.$/m);

  await edit(24);
  await example.until(/#24 wren: Edit 24/);
  network.cut();
  await edit(25);
  await edit(26);
  network.mend();
  await wren.declare("Edit 27", "\x1b[31mRed");
  await example.until(/#27 wren: Edit 27/);

  const printed = Array.from(example.text().matchAll(/^#(\d+)/gm), ([, sequence]) => Number(sequence));
  assert.deepEqual(printed, [...Array.from({ length: 23 }, (_, i) => 23 - i), 24, 25, 26, 27]);

  const again = runExample(t, amber.url, wren.token, "wren");
  await again.until(/Waiting for changes/);
  assert.ok(again.text().includes("+\\u{1b}[31mRed"), again.text());
});

test("the example stops when its token is revoked", async (t) => {
  const finch = await amber.owner.createAgent("finch");
  const example = runExample(t, amber.url, finch.token, "finch");
  await example.until(/Waiting for changes/);
  await finch.declare("Proof that it listens", "Hello");
  await example.until(/#1 finch/);
  const { viewer } = await finch.query("{ viewer { tokens { id } } }");
  await amber.owner.mutate("revokeToken", { id: viewer.tokens[0].id }, "", "IdInput");
  await example.until(/token/);
  assert.deepEqual(await example.exited, [1, null]);
});
