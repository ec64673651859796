// The frame of the history page: its address, its picker, its timeline and its stream.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, shows, watch } from "./support/browser.js";
import { address, bash, choose, drawn, follow, inSight, intercept, phone, pick, startHistory, timeline, title } from "./support/history.js";

/** @import { Page } from "playwright-core" */

const { amber, browser, agentWithHistory, open, edit } = await startHistory();

/** @param {Page} page */
const numbers = async (page) => (await timeline(page).locator(".sequence").allTextContents()).map(Number);
/** @type {(from: number, to: number) => number[]} */
const countdown = (from, to) => Array.from({ length: from - to + 1 }, (_, i) => from - i);
/** @type {(page: Page, number: number) => import("playwright-core").Locator} */
const line = (page, number) => page.locator(`.line[data-number="${number}"]`);

/**
 * Makes an agent with a prompt of 600 lines that wrap, of which a second change rewrote line 356.
 * @param {string} handle
 */
async function agentWithLongPrompt(handle) {
  const agent = await amber.owner.createAgent(handle);
  const lines = Array.from({ length: 600 }, (_, i) => `Rule ${i + 1}. ${"Mind it well. ".repeat(i % 13)}`);
  await edit(agent, "Begin", lines.join("\n"));
  await edit(agent, "Mend a rule", lines.with(355, "A better rule.").join("\n"));
  return agent;
}

test("choosing an agent pins its change, and a newer one is offered but not forced", async (t) => {
  const agent = await agentWithHistory("pinned");
  const page = await open(t, await agentWithHistory("elsewhere"));
  await pick(page, "pinned");
  await shows(page.locator(".eyebrow"), "Change 2Latest");
  const { viewer } = await agent.query("{ viewer { lastChange { id } } }");
  assert.deepEqual(await address(page), { owner: agent.id, change: viewer.lastChange.id });

  const diff = await page.locator(".diff").first().elementHandle();
  await agent.declare("Third", "3");
  await shows(page.locator(".eyebrow"), "Change 2Go to the latest, 3");
  assert.ok(await diff?.evaluate((element) => element.isConnected));
  await page.reload();
  await shows(title(page), "Switch language");
  await follow(page, "Go to the latest");
  await shows(title(page), "Third");
});

test("a change that is made while a view loads is not missed", async (t) => {
  const agent = await agentWithHistory("racing");
  const page = await open(t, agent);
  await intercept(page, /query Change\(/, async (route) => {
    const response = await route.fetch();
    await agent.declare("Third", "3");
    await timeline(page).getByText("Third").waitFor();
    await route.fulfill({ response });
  });
  await choose(page, "Begin");
  await shows(page.locator(".eyebrow"), "Change 1Go to the latest, 3");
});

test("change 40 of 300 opens selected in the timeline, which pages both ways", async (t) => {
  const agent = await amber.owner.createAgent("prolific");
  const changes = [];
  for (let n = 1; n <= 300; n++) changes.push((await edit(agent, `Edit ${n}`, `Text ${n}`)).change.id);
  const page = await open(t, agent, { at: { change: changes[39] } });
  const selected = timeline(page).locator("[aria-current] strong");
  await shows(selected, "Edit 40");
  assert.ok(await inSight(selected));
  assert.deepEqual(await numbers(page), countdown(64, 16));

  await edit(agent, "Edit 301", "Text 301");
  await page.getByText("Go to the latest, 301").waitFor();
  await page.getByRole("button", { name: "Show newer" }).click();
  await eventually(() => numbers(page), countdown(89, 16));
  await page.getByRole("button", { name: "Show older" }).click();
  await eventually(() => numbers(page), countdown(89, 1));

  await follow(page, "Go to the latest");
  await shows(selected, "Edit 301");
  await shows(timeline(page).getByRole("button"), "Show older");
  await page.goBack();
  await shows(selected, "Edit 40");
  assert.ok(await inSight(selected));
});

for (const [screen, viewport] of Object.entries({ desktop: { width: 1280, height: 900 }, phone })) {
  test(`a blame link opens at the top of its change, and Back and reload return to its line (${screen})`, async (t) => {
    const page = await open(t, await agentWithLongPrompt(`long-${screen}`), { at: { view: "blame", line: "350" }, viewport });
    await eventually(() => inSight(line(page, 350)), true);
    const link = page.getByRole("main").getByRole("link", { name: /^v2/ });
    await link.scrollIntoViewIfNeeded();
    const top = async () => Math.round((await line(page, 356).boundingBox())?.y ?? NaN);
    const left = await top();
    const isBack = async () => Math.abs((await top()) - left) <= 2;

    await link.click();
    await page.locator(".diff").waitFor();
    assert.ok(await inSight(title(page)));
    if (viewport === phone) assert.equal(await inSight(page.locator("#live")), false);

    await page.goBack();
    await shows(page.locator(".target"), "A better rule.");
    assert.equal((await address(page)).line, "356");
    await eventually(isBack, true);
    await page.reload();
    await shows(page.locator(".target"), "A better rule.");
    await eventually(isBack, true);
  });
}

test("Back and reload keep how far a view was scrolled, and what was folded", async (t) => {
  const agent = await amber.owner.createAgent("scrolled");
  const content = Array.from({ length: 150 }, (_, i) => `Rule ${i + 1}`).join("\n");
  await agent.declare("Begin", content, { toolDefinitions: [bash], approvalMode: "ASK" });
  await agent.declare("Next", "Short");
  const page = await open(t, agent);
  await choose(page, "Begin");
  await page.locator("summary", { hasText: "Tool" }).click();
  await line(page, 80).evaluate((element) => element.scrollIntoView());
  const place = () => page.locator("#detail").evaluate((pane) => [pane.scrollTop, pane.querySelectorAll("details[open]").length]);
  const left = await place();

  await page.reload();
  await eventually(place, left);
  await choose(page, "Next");
  assert.equal((await place())[0], 0);
  await page.goBack();
  await eventually(place, left);
});

test("seven windows are all live, on one connection each", async (t) => {
  const agent = await agentWithHistory("windows");
  const context = await browser.newContext();
  const pages = [];
  let sockets = 0;
  for (let i = 0; i < 7; i++) {
    const page = await context.newPage();
    watch(t, page, [amber.url]);
    page.on("websocket", () => sockets++);
    await page.goto(`${amber.url}/history#owner=${agent.id}`);
    await page.getByLabel("Token").fill(amber.owner.token);
    await shows(page.locator("#live"), "Live");
    pages.push(page);
  }
  t.after(() => context.close());
  await agent.declare("Third", "3");
  for (const page of pages) await choose(page, "Third");
  assert.equal(sockets, 7);
});

test("a connection that dies in silence is noticed and replaced", async (t) => {
  const agent = await agentWithHistory("silent");
  const page = await open(t, agent);
  let connections = 0;
  let silenced = 0;
  await page.routeWebSocket("**/graphql", (socket) => {
    const number = ++connections;
    socket.connectToServer().onMessage((message) => number === silenced || socket.send(message));
  });
  await page.clock.install();
  await page.reload();
  await shows(page.locator("#live"), "Live");
  await shows(timeline(page).locator("strong").first(), "Switch language");

  silenced = connections;
  await agent.declare("Third", "3");
  await page.clock.runFor(31_000);
  await shows(timeline(page).locator("strong").first(), "Third");
  await shows(page.locator("#live"), "Live");
});

test("a revoked token takes the history off the page", async (t) => {
  const agent = await agentWithHistory("revoked");
  const { viewer } = await amber.owner.query("{ viewer { id } }");
  const { token, secret } = await amber.owner.mutate("issueToken", { holder: viewer.id }, "token { id } secret");
  const page = await open(t, agent, { token: secret });
  await amber.owner.mutate("revokeToken", { id: token.id }, "", "IdInput");
  await page.locator("#side").waitFor({ state: "hidden" });
  assert.doesNotMatch((await page.locator("body").textContent()) ?? "", /Switch language|German/);
});

test("the picker shows a new agent, finds any by name, and never reads them all", async (t) => {
  for (let n = 10; n < 40; n++) await amber.owner.createAgent(`crowd-${n}`);
  const page = await open(t, await agentWithHistory("picking"));
  await (await amber.owner.createAgent("newcomer")).declare("Hello", "Hello");
  let reads = 0;
  page.on("request", (request) => request.postData()?.includes("profiles(") && reads++);

  await page.locator("#owner summary").press("Enter");
  const agents = page.getByRole("group", { name: "Agents" }).getByRole("link");
  await shows(agents.first(), "newcomer");
  assert.deepEqual([await agents.count(), reads], [12, 1]);

  await page.keyboard.type("crowd-11");
  await shows(agents, "crowd-11");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.getByText("No changes yet").waitFor();
  await shows(page.locator("#owner summary:focus"), "crowd-11");
  assert.equal(await agents.count(), 0);
});

test("a removed agent is named", async (t) => {
  const agent = await agentWithHistory("departed");
  await amber.owner.mutate("removeProfile", { id: agent.id }, "", "IdInput");
  const page = await open(t, agent);
  await shows(page.locator("#owner summary"), "departedRemoved");
  await shows(title(page), "Switch language");
});

test("the side pane leads to an owner's views, and marks the open one", async (t) => {
  const page = await open(t, await agentWithHistory("viewed"));
  const views = page.getByRole("navigation", { name: "Views" });
  await shows(views.getByRole("link"), "Edit", "Releases", "Turns", "Schedules", "Access", "Search");
  await views.getByRole("link", { name: "Access" }).press("Enter");
  await shows(views.locator("[aria-current]:focus"), "Access");
  await drawn(page);
  await shows(timeline(page).locator("[aria-current]"));
  await choose(page, "Begin");
  await shows(views.locator("[aria-current]"));
});
