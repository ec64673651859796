import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";
import { eventually, shows } from "./support/browser.js";
import { drawn, loseAnswer, startHistory } from "./support/history.js";

/** @import { TestContext } from "node:test" */
/** @import { Locator, Page } from "playwright-core" */
/** @typedef {Awaited<ReturnType<typeof amber.owner.createAgent>>} Agent */

const { amber, open: openHistory } = await startHistory();
const { owner } = amber;
const hired = await owner.mutate("createHuman", { handle: "colleague" }, "profile { id } secret");
const colleague = owner.as(hired.secret);
await owner.mutate("putModelProvider", { name: "priced", models: [{ name: "small", prices: [{ input: 1, output: 1 }] }] });

/**
 * Makes an agent with one change for each prompt.
 * @param {string} handle
 * @param {string[]} prompts
 */
async function agentWith(handle, ...prompts) {
  const agent = await owner.createAgent(handle);
  for (const [i, prompt] of prompts.entries()) await agent.declare(`Take ${i + 1}`, prompt);
  return agent;
}

/** @type {(t: TestContext, of: {id: string}, at: Record<string, string>, token?: string) => Promise<Page>} */
const open = (t, of, at, token) => openHistory(t, of, { at, token });

/** @type {(page: Page, route: Record<string, string>) => Promise<unknown>} */
const go = (page, route) => page.evaluate((hash) => (location.hash = hash), String(new URLSearchParams(route)));
/** @type {(address: string | null) => Record<string, string>} */
const routeOf = (address) => Object.fromEntries(new URLSearchParams(address?.split("#")[1]));
/** @type {(within: Page | Locator, name: string) => Locator} */
const button = (within, name) => within.getByRole("button", { name, exact: true });
/** @type {(page: Page, text: string | RegExp) => Promise<void>} */
const says = (page, text) => page.getByRole("main").getByText(text).first().waitFor();

/** @type {(of: {id: string}, selection: string) => Promise<any>} */
const read = async ({ id }, selection) => (await owner.query(`query($id: ID!) { node(id: $id) { ${selection} } }`, { id })).node;
/** @type {(of: {id: string}, sequence: number) => Promise<string>} */
const changeId = async (of, sequence) => (await read(of, "... on Owner { changes { nodes { id } } }")).changes.nodes.at(-sequence).id;

/**
 * Lets a test decide what becomes of the page's requests that hold a word.
 * @param {Page} page
 * @param {string} word
 * @param {(route: import("playwright-core").Route) => unknown} handle
 */
const intercept = (page, word, handle) =>
  page.route("**/graphql", (route) => (route.request().postData()?.includes(word) ? handle(route) : route.fallback()));

/**
 * Opens a page that hears of no change, as when its stream lags.
 * @param {TestContext} t
 * @param {{id: string}} of
 * @param {Record<string, string>} route
 */
async function openDeaf(t, of, route) {
  const page = await open(t, of, route);
  await page.routeWebSocket("**/graphql", () => {});
  await page.reload();
  await page.getByRole("main").locator("article").waitFor();
  await drawn(page);
  return page;
}

// Edit

/** @param {Page} page */
const textarea = (page) => page.getByRole("main").locator("textarea");
/** @param {Page} page */
const preview = (page) => page.getByRole("region", { name: "Preview" });
/** @param {Page} page */
const conflict = (page) => page.getByRole("region", { name: "Written meanwhile" });
/** @type {(of: {id: string}, slot?: string, fields?: string) => Promise<any>} */
const current = async (of, slot = "SYSTEM_PROMPT", fields = "version content") =>
  (await read(of, `... on Owner { promptDocument(slot: ${slot}) { current { ${fields} } } }`)).promptDocument?.current;
/** @type {(agent: Agent, content: string, message?: string) => Promise<unknown>} */
const put = (agent, content, message) => agent.mutate("putPromptDocument", { slot: "SYSTEM_PROMPT", content, message });

test("a prompt is previewed as it is typed, and saved with its role and a message", async (t) => {
  const agent = await agentWith("previewed", "Answer in French.\n");
  const page = await open(t, agent, { view: "edit" });
  assert.ok(await button(page, "Save").isDisabled());

  await textarea(page).fill("Answer in German.\nYou are {{agent}}. {% if x %}<b>\n");
  await shows(preview(page).locator("pre"), "Answer in German.\nYou are previewed. {% if x %}<b>\n");
  await shows(preview(page).locator(".line del"), "French");
  await preview(page).getByText(/^About \d+ tokens$/).waitFor();
  await preview(page).locator(".warning", { hasText: "{% if x %}" }).waitFor();
  assert.equal((await current(agent)).version, 1);

  await page.getByLabel("Role").selectOption("DEVELOPER");
  await page.getByLabel("Message").fill("Switch language");
  await textarea(page).press("Control+Enter");
  await says(page, "Saved as v2");
  assert.deepEqual(await current(agent, "SYSTEM_PROMPT", "role content change { message }"), {
    role: "DEVELOPER", content: "Answer in German.\nYou are {{agent}}. {% if x %}<b>\n", change: { message: "Switch language" },
  });
  assert.ok(await conflict(page).isHidden());
});

test("a summarizer, a workspace's character and one's own persona can be written", async (t) => {
  const agent = await agentWith("slots", "Be brief.");
  const { workspace } = await owner.mutate("createWorkspace", { name: "Support" }, "workspace { id }");
  const { viewer } = await owner.query("{ viewer { id } }");
  const page = await open(t, agent, { view: "edit" });
  for (const [of, slot] of [[agent, "SUMMARIZER"], [workspace, "CHARACTER"], [viewer, "PERSONA"]]) {
    await go(page, { owner: of.id, view: "edit", slot });
    await page.getByRole("textbox", { name: slot }).fill(`The ${slot}.`);
    await shows(preview(page).locator("pre"), `The ${slot}.`);
    await button(page, "Save").click();
    await eventually(() => current(of, slot, "content"), { content: `The ${slot}.` });
  }
});

test("a reader is offered no editor", async (t) => {
  const agent = await agentWith("unwritable", "Be brief.");
  await owner.mutate("setAccess", { agent: agent.id, member: hired.profile.id, permissions: ["READ"] });
  const page = await open(t, agent, { view: "edit" }, colleague.token);
  await says(page, "Not yours to edit");
  assert.equal(await textarea(page).count(), 0);
});

test("a macro's error leads to its place, past emoji and CRLF", async (t) => {
  const filler = "A line.\r\n".repeat(200);
  const agent = await agentWith("misspelt", `${filler}End`);
  const page = await open(t, agent, { view: "edit" });
  await textarea(page).fill(`${filler}😀😀 {{agnet}}\n${filler}`.replaceAll("\r", ""));
  await preview(page).getByText("Line 201, column 4").waitFor();
  await button(page, "Go to line 201").click();
  const caret = await textarea(page).evaluate((/** @type {HTMLTextAreaElement} */ area) => {
    const y = (area.scrollHeight * 200.5) / 402 - area.scrollTop;
    return { before: area.value.slice(area.selectionStart).split("\n")[0], focused: area.matches(":focus"), inSight: y > 0 && y < area.clientHeight };
  });
  assert.deepEqual(caret, { before: "{{agnet}}", focused: true, inSight: true });

  await button(page, "Save").click();
  await page.locator(".outcome .problem", { hasText: "agnet" }).waitFor();
  assert.equal((await current(agent)).version, 1);
});

test("line ends stay as they were, whether or not the text is edited", async (t) => {
  const content = "One\r\nTwo\nThree\r\nFour\rFive\r\n";
  const agent = await agentWith("crlf", content);
  const page = await open(t, agent, { view: "edit" });
  await page.getByLabel("Message").fill("Only a note");
  await button(page, "Save").click();
  await says(page, "Saved as v2");
  assert.deepEqual(await current(agent), { version: 2, content });

  await textarea(page).fill("Zero\nOne\nTwo\nThree\nFour\nFive\nSix");
  await button(page, "Save").click();
  await eventually(() => current(agent), { version: 3, content: `Zero\r\n${content}Six` });
});

test("a colleague's write is shown as it happens, and is replaced only knowingly", async (t) => {
  const agent = await agentWith("contested", "Be kind.\n");
  const page = await open(t, agent, { view: "edit" });
  await textarea(page).fill("Be kind.\nBe brief.\n");
  await put(agent, "Be kind.\nNever promise a refund.\n", "Legal asked");

  await conflict(page).getByText("contested wrote v2: Legal asked").waitFor();
  await shows(conflict(page).locator(".line.added"), "Never promise a refund.");
  await shows(preview(page).locator(".line.removed"), "Never promise a refund.");
  assert.equal(await textarea(page).inputValue(), "Be kind.\nBe brief.\n");
  assert.ok(await button(page, "Save").isDisabled());

  await button(page, "Keep my edit, and go on from v2").click();
  await button(page, "Save").click();
  await eventually(() => current(agent), { version: 3, content: "Be kind.\nBe brief.\n" });
});

test("a write that is found only at the save survives a double click", async (t) => {
  const agent = await agentWith("unheard", "Be kind.\n");
  const page = await openDeaf(t, agent, { view: "edit" });
  await textarea(page).fill("Mine\n");
  await intercept(page, "putPromptDocument", (route) => put(agent, "Theirs\n").then(() => route.fallback()));
  await button(page, "Save").dblclick();
  await says(page, "Not saved");
  await conflict(page).getByText("unheard wrote v2").waitFor();
  assert.ok(await button(page, "Save").isDisabled());
  assert.equal(await textarea(page).inputValue(), "Mine\n");

  await button(page, "Discard my edit").click();
  assert.equal(await textarea(page).inputValue(), "Theirs\n");
  assert.deepEqual(await current(agent), { version: 2, content: "Theirs\n" });
});

test("the same text declared again is no conflict, and a deletion is one", async (t) => {
  const agent = await agentWith("restarted", "Be kind.\n");
  const page = await open(t, agent, { view: "edit" });
  await textarea(page).fill("Mine\n");
  await agent.declare("Start", "Be kind.\n");
  await says(page, "v2 by restarted");
  assert.ok(await conflict(page).isHidden());

  await agent.mutate("deletePromptDocument", { slot: "SYSTEM_PROMPT" });
  await conflict(page).getByText("restarted deleted it").waitFor();
  await button(page, "Keep my edit, and go on from nothing").click();
  await button(page, "Save").click();
  await eventually(() => current(agent), { version: 3, content: "Mine\n" });
});

test("a double click saves once", async (t) => {
  const agent = await agentWith("twice", "Be kind.\n");
  const page = await open(t, agent, { view: "edit" });
  let saves = 0;
  page.on("request", (request) => request.postData()?.includes("putPromptDocument") && saves++);
  await textarea(page).fill("Be brief.\n");
  await button(page, "Save").dblclick();
  await says(page, "Saved as v2");
  await button(page, "Save").click({ force: true });
  await shows(preview(page).locator(".line"));
  assert.equal(saves, 1);
});

test("a save with no answer tells what is known of it", async (t) => {
  const agent = await agentWith("unanswered", "Be kind.\n");
  const page = await openDeaf(t, agent, { view: "edit" });
  await textarea(page).fill("Never sent\n");
  await intercept(page, "putPromptDocument", (route) => route.abort());
  await button(page, "Save").click();
  await says(page, "so far nothing has been saved");

  await intercept(page, "putPromptDocument", loseAnswer);
  await button(page, "Save").click();
  await says(page, "Saved as v2");

  await textarea(page).fill("Sent in the dark\n");
  let dark = true;
  await intercept(page, "query Prompt", (route) => (dark ? route.abort() : route.fallback()));
  await button(page, "Save").click();
  await says(page, "may or may not have been saved");
  dark = false;
  await button(page, "Save").click();
  await says(page, "Saved as v3");
  assert.deepEqual(await current(agent), { version: 3, content: "Sent in the dark\n" });
});

test("a draft outlasts its view, but not its member", async (t) => {
  const agent = await agentWith("kept", "Be kind.\n");
  await owner.mutate("setAccess", { agent: agent.id, member: hired.profile.id, permissions: ["WRITE"] });
  const page = await open(t, agent, { view: "edit" });
  /** @param {string} view */
  async function turnTo(view) {
    await go(page, { owner: agent.id, view });
    await page.getByRole("main").getByRole("heading", { level: 2, name: view }).waitFor();
  }
  /** @type {(token: string, handle: string) => Promise<void>} */
  async function become(token, handle) {
    await page.getByLabel("Token").fill(token);
    await page.getByText(`Signed in as ${handle}`).waitFor();
  }

  await textarea(page).fill("A private thought");
  await turnTo("search");
  await put(agent, "Be brief.\n");
  await turnTo("edit");
  assert.equal(await textarea(page).inputValue(), "A private thought");
  await conflict(page).getByText("kept wrote v2").waitFor();
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage, history.state])), /private thought/);

  await become(colleague.token, "colleague");
  await turnTo("edit");
  await eventually(() => textarea(page).inputValue(), "Be brief.\n");

  await textarea(page).fill("Another private thought");
  await turnTo("search");
  await become(owner.token, "owner");
  await become(colleague.token, "colleague");
  await turnTo("edit");
  assert.equal(await textarea(page).inputValue(), "Be brief.\n");
});

test("a reload asks first if it would lose a draft", async (t) => {
  const page = await open(t, await agentWith("reloaded", "Be kind.\n"), { view: "edit" });
  const asks = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.equal(await asks(), false);
  await textarea(page).fill("Be brief.\n");
  assert.equal(await asks(), true);
  await button(page, "Discard my edit").click();
  assert.equal(await asks(), false);
  assert.equal(await textarea(page).inputValue(), "Be kind.\n");
});

test("a save behind a default label is called a draft", async (t) => {
  const agent = await agentWith("gated", "Be kind.\n");
  await release(agent, "production", [{ sequence: 1 }], { default: true });
  const page = await open(t, agent, { view: "edit" });
  await textarea(page).fill("Be brief.\n");
  await preview(page).getByText("This is a draft").waitFor();
  await button(page, "Save").click();
  await page.locator(".outcome").getByText("This is a draft: inputs follow the label production").waitFor();

  await release(agent, "production", [{ sequence: 1 }], { default: false });
  await shows(preview(page).locator(".warning"));
});

// Releases

/** @type {(agent: Agent, name: string, targets: object[], more?: object) => Promise<unknown>} */
const release = (agent, name, targets, more) => owner.mutate("setLabel", { profile: agent.id, name, targets, ...more });
/** @param {Agent} agent */
const labelsOf = async (agent) => (await read(agent, "... on Profile { labels { name default targets { sequence weight } } }")).labels;
/** @type {(page: Page, name: string) => Locator} */
const labelCard = (page, name) => page.getByRole("group", { name });
/** @param {Page} page */
const chart = (page) => page.getByRole("region", { name: "Versions compared" });
/** @param {Page} page */
const figures = (page) =>
  chart(page).locator("tr").evaluateAll((rows) => rows.map((row) => Array.from(row.children, (cell) => /** @type {HTMLElement} */ (cell).innerText.replace(/\s+/g, " ").trim())));

/**
 * Reports a turn that ran with a change, and scores it.
 * @param {Agent} agent
 * @param {number | null} sequence
 * @param {{status?: number, latencyMs?: number, tokens?: number, scores?: Record<string, number>}} [outcome]
 */
async function ran(agent, sequence, { status = 200, latencyMs, tokens, scores = {} } = {}) {
  const request = JSON.stringify({ messages: [{ role: "user", content: "Hello" }] });
  const usage = tokens && { prompt_tokens: tokens, completion_tokens: 0 };
  const response = JSON.stringify({ choices: [{ message: { role: "assistant", content: "Hi" }, finish_reason: "stop" }], usage });
  const exchanges = [{ format: "OPENAI_CHAT", model: "priced/small", request, status, response, latencyMs }];
  const { execution } = await agent.mutate("recordTurn", { sequence, idempotencyKey: randomUUID(), exchanges }, "execution { id }");
  for (const [name, value] of Object.entries(scores)) await owner.mutate("scoreExecution", { execution: execution.id, name, value });
}

test("a label is created, split, promoted, rolled back, made the default and deleted", async (t) => {
  const agent = await agentWith("released", "One", "Two");
  const page = await open(t, agent, { view: "labels" });
  const production = labelCard(page, "production");
  const targets = production.getByRole("listitem");
  await says(page, "every edit is live at once");

  await button(page, "New label…").click();
  await page.getByRole("textbox", { name: "Name" }).fill("production");
  await page.getByLabel("Change", { exact: true }).fill("1");
  await page.getByLabel("Message").fill("First release");
  await button(page, "Save label").dblclick();
  await shows(targets, "Change 1 Take 1100%");
  assert.deepEqual((await read(agent, "... on Owner { changes(first: 1) { nodes { sequence message } } }")).changes.nodes, [{ sequence: 3, message: "First release" }]);

  await button(production, "Move…").click();
  await button(page, "Split with another change").click();
  await page.keyboard.type("2");
  await page.getByLabel("Weight").first().fill("9");
  await shows(page.locator(".targets .what"), "90% · Take 1", "10% · Take 2");
  await button(page, "Save label").click();
  await shows(targets, "Change 1 Take 190% · weight 9", "Change 2 Take 210% · weight 1");

  await button(production, "Move…").click();
  await button(page, "Remove").first().click();
  await button(page, "Save label").click();
  await shows(targets, "Change 2 Take 2100%");

  await button(production, "Back to 1…").click();
  await button(page, "Save label").click();
  await shows(targets, "Change 1 Take 1100%");

  await button(production, "Make default…").click();
  await button(page, "Save label").click();
  await says(page, "Inputs follow production");
  assert.deepEqual(await labelsOf(agent), [{ name: "production", default: true, targets: [{ sequence: 1, weight: 1 }] }]);
  assert.equal(await button(production, "Delete…").count(), 0);

  await release(agent, "staging", [{ sequence: 2 }]);
  await button(labelCard(page, "staging"), "Delete…").click();
  await button(page, "Delete label").click();
  await shows(page.locator(".label h3"), "production");
});

test("a new label takes neither a name in use nor a change that does not exist", async (t) => {
  const agent = await agentWith("mislabelled", "One", "Two");
  await release(agent, "production", [{ sequence: 1 }]);
  const page = await open(t, agent, { view: "labels" });
  await button(page, "New label…").click();
  await page.getByRole("textbox", { name: "Name" }).fill("production");
  await button(page, "Save label").click();
  await says(page, "There is already a label production");

  await page.getByRole("textbox", { name: "Name" }).fill("staging");
  await page.getByLabel("Change", { exact: true }).fill("99");
  await button(page, "Save label").click();
  await page.getByRole("alert").getByText(/no such change/i).waitFor();
  assert.deepEqual(await labelsOf(agent), [{ name: "production", default: false, targets: [{ sequence: 1, weight: 1 }] }]);
});

test("a label that was moved meanwhile is moved again only knowingly", async (t) => {
  const agent = await agentWith("raced", "One", "Two", "Three");
  await release(agent, "production", [{ sequence: 1 }]);
  const page = await open(t, agent, { view: "labels" });
  await button(page, "Move…").click();
  await page.getByLabel("Change", { exact: true }).fill("3");
  await release(agent, "production", [{ sequence: 2 }], { message: "Hotfix" });
  await shows(labelCard(page, "production").getByRole("link"), "Change 2 Take 2");

  await button(page, "Save label").dblclick();
  await says(page, "owner changed production in change 5: Hotfix");
  assert.ok(await button(page, "Save label").isDisabled());
  assert.equal((await labelsOf(agent))[0].targets[0].sequence, 2);

  await button(page, "Go on from change 5").click();
  await button(page, "Save label").click();
  await shows(labelCard(page, "production").getByRole("link"), "Change 3 Take 3");
});

test("a move with no answer tells what is known of it", async (t) => {
  const agent = await agentWith("unconfirmed", "One", "Two");
  await release(agent, "production", [{ sequence: 1 }]);
  const page = await openDeaf(t, agent, { view: "labels" });
  await button(page, "Move…").click();
  await page.getByLabel("Change", { exact: true }).fill("2");
  await intercept(page, "setLabel", (route) => route.abort());
  await button(page, "Save label").click();
  await says(page, "so far nothing has been saved");

  await intercept(page, "setLabel", loseAnswer);
  await button(page, "Save label").click();
  await says(page, "Saved: Move production");
  await shows(labelCard(page, "production").getByRole("link"), "Change 2 Take 2");
});

test("a reader sees the labels, who may move them, and no figures", async (t) => {
  const agent = await agentWith("watched", "One");
  await release(agent, "production", [{ sequence: 1 }], { default: true });
  await owner.mutate("setAccess", { agent: agent.id, member: hired.profile.id, permissions: ["READ"] });
  const page = await open(t, agent, { view: "labels" }, colleague.token);
  await shows(labelCard(page, "production").locator(".badge"), "Default");
  await says(page, "RELEASE, which is held by owner.");
  await says(page, "READ_TURNS");
  assert.equal(await page.getByRole("main").getByRole("button").count(), 0);
});

test("the chart sets versions side by side, and finds a label's version under another number", async (t) => {
  const agent = await agentWith("compared", "One", "Two", "One", "Three");
  await release(agent, "production", [{ sequence: 3, weight: 3 }, { sequence: 2 }], { default: true });
  await release(agent, "staging", [{ sequence: 4 }]);
  await ran(agent, 1, { latencyMs: 400, tokens: 30, scores: { helpful: 1, tone: -1 } });
  await ran(agent, 3, { latencyMs: 2000, tokens: 10, scores: { helpful: 0 } });
  await ran(agent, 2, { status: 500, scores: { tone: 3 } });
  await ran(agent, null, { latencyMs: 1000 });

  const page = await open(t, agent, { view: "labels" });
  await eventually(() => figures(page), [
    ["Version", "Executions", "Failed", "Cost a turn", "Latency p50", "Latency p95", "helpful", "tone"],
    ["Change 4 Take 4 staging", "0", "Unknown", "Unknown", "Unknown", "Unknown", "Unknown", "Unknown"],
    ["Change 2 Take 2 production 25%", "1", "100% 1 of 1", "Unknown", "Unknown", "Unknown", "Unknown", "3 1 score"],
    ["Change 1 Take 1 production 75% as change 3", "2", "0% 0 of 2", "$0.00002", "400 ms", "2 s", "0.5 2 scores", "-1 1 score"],
    ["No version Inline, a preset, or not reported", "1", "0% 0 of 1", "Unknown", "1 s", "1 s", "Unknown", "Unknown"],
  ]);

  /** Where each bar of a column starts and ends, in twentieths of its scale. */
  const bars = (/** @type {number} */ column) => chart(page).locator(`td:nth-child(${column}) .gauge`).evaluateAll((gauges) => gauges.map((gauge) => {
    const [scale, bar] = [gauge, ...gauge.children].map((element) => element.getBoundingClientRect());
    return [bar.left, bar.right].map((x) => Math.round((20 * (x - scale.left)) / scale.width));
  }));
  assert.deepEqual(await bars(2), [[0, 0], [0, 10], [0, 20], [0, 10]]);
  assert.deepEqual(await bars(5), [[0, 4], [0, 10]], "p50 is on the scale of p95");
  assert.deepEqual(await bars(8), [[5, 20], [0, 5]], "a negative mean runs left from zero");
  assert.deepEqual(routeOf(await chart(page).getByRole("link", { name: "Change 2" }).getAttribute("href")), { owner: agent.id, change: await changeId(agent, 2) });
});

test("the chart covers the period that the address names, and follows new turns", async (t) => {
  const agent = await agentWith("periodic", "One");
  await ran(agent, 1, { tokens: 30 });
  const page = await open(t, agent, { view: "labels", filter: "7d" });
  const executions = chart(page).locator("td:nth-child(2)");
  await shows(executions, "1");
  await ran(agent, 1);
  await shows(executions, "2");
  assert.equal((await figures(page))[1]?.[3], "$0.00003 1 of 2", "a turn of unknown cost does not lower the mean");

  await page.clock.setFixedTime(Date.now() + 3 * 24 * 60 * 60 * 1000);
  await page.getByRole("link", { name: "24 hours" }).click();
  await says(page, "No turn has run in this period");
  assert.equal(routeOf(page.url()).filter, "1d");
  await page.goBack();
  await executions.waitFor();
});

test("many versions are charted, with a label's first, however far back it is", async (t) => {
  const agent = await agentWith("aged", "One");
  for (let i = 0; i < 110; i++) await put(agent, `Edit ${i}`);
  for (let sequence = 60; sequence < 105; sequence++) await ran(agent, sequence);
  await release(agent, "production", [{ sequence: 1 }]);
  const page = await open(t, agent, { view: "labels" });
  await shows(labelCard(page, "production").getByRole("link"), "Change 1 Take 1");
  await shows(chart(page).getByRole("link"), "Change 1 Take 1", ...Array.from({ length: 45 }, (_, i) => `Change ${104 - i}`));
});

// Search

/** @param {Page} page */
const results = (page) => page.getByRole("region", { name: "Results" });

test("a search marks each version's matching line, and links to it", async (t) => {
  const agent = await agentWith("sought", "Hello.\r\nNo quokka refunds (ever).\r\n", "Hello.\nBe kind.\nQuokka REFUNDS (ever) <b>\n");
  await agentWith("elsewhere", "quokka refunds (ever)");
  const page = await open(t, agent, { view: "search" });
  await page.getByLabel("Text to find").pressSequentially("refunds (ever");
  await shows(results(page).locator("mark"), "REFUNDS (ever", "refunds (ever");
  await shows(results(page).locator("h3"), "sought · System prompt v2", "sought · System prompt v1");
  await shows(results(page).locator(".badge"), "Current");
  assert.match(await results(page).locator(".aside").first().innerText(), /^sought · \w+ \d+/);
  assert.ok(await page.getByLabel("Text to find").evaluate((input) => input.matches(":focus")));
  assert.deepEqual(routeOf(await results(page).getByRole("link", { name: "Quokka REFUNDS (ever) <b>" }).getAttribute("href")), {
    owner: agent.id, change: await changeId(agent, 2), view: "blame", slot: "SYSTEM_PROMPT", line: "3",
  });

  await page.getByLabel("Where").selectOption("all");
  await shows(results(page).locator("h3"), "elsewhere · System prompt v1", "sought · System prompt v2", "sought · System prompt v1");
  assert.deepEqual(routeOf(page.url()), { owner: agent.id, view: "search", text: "refunds (ever", filter: "all" });
  await page.reload();
  await eventually(() => results(page).locator("h3").count(), 3);

  await results(page).getByRole("link", { name: "Quokka REFUNDS (ever) <b>" }).click();
  await page.locator(".target", { hasText: "Quokka REFUNDS" }).waitFor();
  await page.goBack();
  await page.getByLabel("Text to find").fill("wombat");
  await says(page, "Nothing found");
});

test("a match is marked where folding changes its length, and in a very long line", async (t) => {
  const agent = await agentWith("folded", `${"İß😀 ".repeat(5000)}Straße cafe\u0301 ${"x".repeat(5000)}`);
  const page = await open(t, agent, { view: "search", text: "STRASSE CAFÉ" });
  await shows(results(page).locator("mark"), "Straße cafe\u0301");
  assert.ok((await results(page).locator(".line").innerText()).length < 300);
});

test("a search is paged, and shows a memory document's version in place", async (t) => {
  const agent = await agentWith("remembering", ...Array.from({ length: 22 }, (_, i) => `Walrus ${i}`));
  for (const content of ["Likes tea.\nOwns a walrus.\n", "Likes coffee.\n"]) await agent.mutate("putMemory", { root: agent.id, path: "pets.md", content });
  const page = await open(t, agent, { view: "search", text: "walrus" });
  await eventually(() => results(page).locator("h3").count(), 20);
  await button(results(page), "Show older").click();
  await eventually(() => results(page).locator("h3").count(), 23);

  const memory = results(page).getByRole("listitem").filter({ hasText: "pets.md v1" });
  await memory.getByText("The whole version").click();
  await shows(memory.locator("details .line"), "Likes tea.", "Owns a walrus.");
  await shows(memory.locator("details mark"), "walrus");
});
