// The Playground of a build without npm. The CDN is played by the tests, from the packages that npm installed.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { environment, inRepository, transcript } from "./support/amber.js";
import { eventually, launchChromium, shows, watch } from "./support/browser.js";
import { run, useToken } from "./support/playground.js";

/** @import { Route } from "playwright-core" */

const web = inRepository("internal/transport/web");
const directory = mkdtempSync(join(tmpdir(), "amber-e2e-"));
const program = join(directory, "amber");

// An overlay that maps a file to nothing hides it from the compiler.
const overlay = join(directory, "overlay.json");
const copied = readdirSync(join(web, "static/npm")).map((name) => [join(web, "static/npm", name), ""]);
writeFileSync(overlay, JSON.stringify({ Replace: Object.fromEntries(copied) }));
execFileSync("go", ["build", "-trimpath", "-overlay", overlay, "-o", program, "./cmd/server"], { cwd: inRepository(""), env: { ...environment, CGO_ENABLED: "0" } });

const server = spawn(program, ["serve", "--demo", "--listen", "127.0.0.1:0", "--database", join(directory, "amber.db")], { env: environment });
process.once("exit", () => {
  server.kill("SIGKILL");
  rmSync(directory, { recursive: true, force: true });
});
const printed = transcript(server);
const [url] = await printed.until(/http:\/\/127\.0\.0\.1:\d+/);
const [token] = await printed.until(/(?<=^owner )amber_\S+(?=\n)/m);
const browser = await launchChromium();
after(() => Promise.all([browser.close(), server.kill() && once(server, "exit")]));

const cdn = "https://cdn.jsdelivr.net/npm/";

/**
 * @param {import("node:test").TestContext} t
 * @param {(route: Route) => unknown} answer
 */
async function open(t, answer) {
  const page = await browser.newPage();
  watch(t, page, [url, cdn]);
  await page.route(`${cdn}**`, answer);
  await page.clock.install();
  await page.goto(url, { waitUntil: "domcontentloaded" });
  return page;
}

/**
 * @param {Route} route
 * @param {string} [extra] Added to the file.
 */
function fromPackage(route, extra = "") {
  const path = route.request().url().slice(cdn.length).replace(/@[^/]+/, "");
  const body = Buffer.concat([readFileSync(join(web, "node_modules", path)), Buffer.from(extra)]);
  return route.fulfill({ body, contentType: path.endsWith(".css") ? "text/css" : "text/javascript", headers: { "Access-Control-Allow-Origin": "*" } });
}

test("it is the same page, with its token field and examples", async (t) => {
  const page = await open(t, (route) => fromPackage(route));
  await useToken(page, token);
  assert.equal(JSON.parse(await run(page)).data.viewer.handle, "owner");
  assert.equal(await page.locator(`head > [integrity^=sha384-]`).count(), copied.length);
});

/** @type {Record<string, (route: Route) => unknown>} */
const failures = { "cannot be reached": (route) => route.abort(), "sends other files": (route) => fromPackage(route, "/* more */") };

for (const [name, answer] of Object.entries(failures)) {
  test(`when the CDN ${name}, the page says so and what to do`, async (t) => {
    const page = await open(t, answer);
    assert.match(await page.getByRole("alert").innerText(), /could not be loaded[^]*did not arrive, or was not the file expected[^]*make build/);
    await page.getByLabel("Token").fill(token);
    await shows(page.locator("#token-status"), "Signed in as owner");
  });
}

test("when the CDN is silent the page says so, and goes on if the files come after all", async (t) => {
  /** @type {Route[]} */
  const waiting = [];
  const page = await open(t, (route) => waiting.push(route));
  await eventually(async () => waiting.length, copied.length);
  await page.clock.fastForward(20_000);
  assert.match(await page.getByRole("alert").innerText(), /taking too long[^]*make build/);
  await Promise.all(waiting.map((route) => fromPackage(route)));
  await useToken(page, token);
});
