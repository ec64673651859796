import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startAmber } from "./support/amber.js";
import { eventually, launchChromium, shows, visit } from "./support/browser.js";
import { startRelay } from "./support/relay.js";

/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */

const [amber, browser] = await Promise.all([startAmber(), launchChromium()]);
after(() => Promise.all([browser.close(), amber.stop()]));

const bash = { type: "function", name: "bash", description: "Run a command." };

/**
 * Makes an agent with two changes, and a turn that ran between them.
 * @param {string} handle
 */
async function agentWithHistory(handle) {
  const agent = await amber.owner.createAgent(handle);
  await agent.declare("Begin", "You are a guide.\nAnswer in French.\nBe kind.\n");
  await agent.startTurn("Where is the station?");
  await agent.declare("Switch language", "You are a guide.\nAnswer in German.\nBe kind.\n", { toolDefinitions: [bash], approvalMode: "ASK" });
  return agent;
}

/**
 * Opens an owner's history as the account's owner, and waits until it is live.
 * @param {TestContext} t
 * @param {{id: string}} owner
 * @param {{url?: string, token?: string, viewport?: {width: number, height: number}}} [options]
 */
async function open(t, { id }, { url = amber.url, token = amber.owner.token, ...options } = {}) {
  const page = await visit(t, browser, `${url}/history#owner=${id}`, token, options);
  await shows(page.locator("#live"), "Live");
  return page;
}

/** @param {Page} page */
const timeline = (page) => page.getByRole("navigation", { name: "Timeline" });
/** @param {Page} page */
const title = (page) => page.getByRole("main").getByRole("heading", { level: 2 });
/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
const follow = (page, name) => page.getByRole("main").getByRole("link", { name }).first().click();

/**
 * @param {Page} page
 * @param {string} message
 */
async function choose(page, message) {
  await timeline(page).getByText(message, { exact: true }).click();
  await shows(title(page), message);
}

test("the demo opens on its agent's latest change", async (t) => {
  const page = await visit(t, browser, `${amber.url}/history`, amber.lark.token);
  const { viewer } = await amber.lark.query("{ viewer { id sequence } }");
  await shows(page.locator(".eyebrow"), `Change ${viewer.sequence}Latest`);
  assert.equal(await page.getByLabel("Agent or workspace").inputValue(), viewer.id);
});

test("a change shows its words side by side, and in one column on a narrow screen", async (t) => {
  const page = await open(t, await agentWithHistory("differ"));
  await shows(page.locator(".card h3"), "System prompt", "Tool bash", "Approval mode");
  await shows(page.locator(".line del"), "French");
  await shows(page.locator(".line ins"), "German");

  const places = () => Promise.all(["French", "German"].map((word) => page.locator(".line", { hasText: word }).boundingBox()));
  const [left, right] = await places();
  assert.ok(left && right && left.y === right.y && left.x < right.x);

  await page.setViewportSize({ width: 360, height: 700 });
  const [above, below] = await places();
  assert.ok(above && below && above.x === below.x && above.y < below.y);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("blame leads to the change that brought a line, and the URL keeps the place", async (t) => {
  const page = await open(t, await agentWithHistory("blamed"));
  await follow(page, "Blame");
  await shows(page.locator(".range b"), "v1", "v2", "v1");
  await page.reload();
  await shows(page.locator(".range .line"), "You are a guide.", "Answer in German.", "Be kind.");
  await follow(page, /^v1/);
  await shows(title(page), "Begin");
  await page.goBack();
  await shows(page.locator(".tabs [aria-current]"), "Blame");
});

test("a version leads to its captures, and a capture to its blocks, sources and drift", async (t) => {
  const page = await open(t, await agentWithHistory("frozen"));
  await follow(page, "Captures");
  await page.getByText("No captures").waitFor();
  await choose(page, "Begin");
  await follow(page, "Where is the station?");

  /** @param {string} name */
  const section = (name) => page.getByRole("region", { name });
  assert.match(await section("Blocks").getByRole("row", { name: "System prompt" }).innerText(), /\b[1-9]\d*$/);
  await shows(section("Sources").getByRole("rowheader"), "Configuration r1", "System prompt v1", "Persona v1");
  await shows(section("Drift").locator(".line ins"), "German");
  await section("Prompt").getByRole("heading", { name: "System" }).click();
  await shows(section("Prompt").locator("pre").first(), "You are a guide.\nAnswer in French.\nBe kind.\n");
});

test("a restore is previewed, and refused if someone has written since", async (t) => {
  const agent = await agentWithHistory("restored");
  const standing = async () => (await agent.query("{ viewer { promptDocuments { current { content } } } }")).viewer.promptDocuments[0].current.content;
  const page = await open(t, agent);
  await choose(page, "Begin");
  await page.getByRole("button", { name: "Restore…" }).click();
  const dialog = page.getByRole("dialog");
  await shows(dialog.locator(".line del"), "German");

  await agent.declare("Meanwhile", "You are a guide.\nAnswer in Dutch.\nBe kind.\n");
  await dialog.getByRole("button", { name: "Restore" }).click();
  await shows(dialog.locator(".line del"), "Dutch");
  assert.match(await dialog.getByRole("alert").innerText(), /^Not restored/);
  assert.match(await standing(), /Dutch/);

  await dialog.getByRole("button", { name: "Restore" }).click();
  await shows(title(page), "Restore change 1");
  assert.match(await standing(), /French/);
});

test("a workspace is chosen from the menu, and its character restored", async (t) => {
  const { workspace } = await amber.owner.mutate("createWorkspace", { name: "Library" }, "workspace { id }");
  const page = await visit(t, browser, `${amber.url}/history`, amber.owner.token);
  await page.getByLabel("Agent or workspace").selectOption({ label: "Library" });
  await page.getByText("No changes yet").waitFor();

  for (const content of ["Speak softly", "Speak loudly"]) {
    await amber.owner.mutate("putPromptDocument", { owner: workspace.id, slot: "CHARACTER", content, message: content });
  }
  await shows(title(page), "Speak loudly");
  await choose(page, "Speak softly");
  await page.getByRole("button", { name: "Restore…" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Restore" }).click();
  await shows(title(page), "Restore change 1");
  await shows(page.locator(".line ins"), "softly");
});

test("changes arrive live, each once, across a dropped connection", async (t) => {
  const agent = await agentWithHistory("live");
  const relay = await startRelay(t, amber.url);
  const page = await open(t, agent, { url: relay.url });
  await agent.declare("Third", "3");
  await shows(title(page), "Third");

  relay.cut();
  await shows(page.locator("#live"), "Reconnecting");
  await agent.declare("Fourth", "4");
  await agent.declare("Fifth", "5");
  await timeline(page).getByText("Begin").click();
  await shows(page.getByRole("alert").locator("p"), "The server did not answer.");

  relay.mend();
  await shows(timeline(page).locator("strong"), "Fifth", "Fourth", "Third", "Switch language", "Begin");
  await shows(page.locator("#live"), "Live");
  await page.getByRole("button", { name: "Try again" }).click();
  await shows(title(page), "Begin");
});

test("a redacted text leaves the page at once", async (t) => {
  const agent = await agentWithHistory("redacted");
  const page = await open(t, agent);
  await choose(page, "Begin");
  await page.getByText("Answer in French.").waitFor();
  const { viewer } = await agent.query("{ viewer { promptDocument(slot: SYSTEM_PROMPT) { version(number: 1) { id } } } }");
  await amber.owner.mutate("redactDocumentVersion", { version: viewer.promptDocument.version.id }, "", "DocumentVersionRefInput");
  await page.getByText("Answer in French.").waitFor({ state: "detached" });
  await follow(page, "Blame");
  await page.getByText("This version has been redacted.").waitFor();
});

test("a person approves one call and denies another, which the agent itself cannot", async (t) => {
  const agent = await agentWithHistory("asker");
  const { secret } = await agent.mutate("registerExecutor", { kind: "APPLICATION", displayName: "Shell", agent: agent.id }, "secret");
  await agent.as(secret).mutate("announceTools", { tools: [{ name: "bash" }] });
  const page = await open(t, agent);
  await page.getByRole("link", { name: "Approvals" }).click();

  const execution = await agent.startTurn("Tidy up");
  const toolCalls = ["make clean", "make publish"].map((command) => ({ callId: command.slice(5), name: "bash", arguments: { command } }));
  await agent.mutate("recordStep", { execution, number: 1, toolCalls });
  /** @type {(page: Page, command: string) => import("playwright-core").Locator} */
  const call = (page, command) => page.getByRole("region", { name: "Call of bash" }).filter({ hasText: command });

  const agentsPage = await open(t, agent, { token: agent.token });
  await agentsPage.getByRole("link", { name: "Approvals" }).click();
  await call(agentsPage, "make clean").getByText("Only a person may decide").waitFor();

  await call(page, "make publish").getByLabel("Reason").fill("Not on a Friday");
  await call(page, "make clean").getByRole("button", { name: "Approve" }).click();
  await shows(call(page, "make clean").locator("footer"), "Approved");
  await call(page, "make publish").getByRole("button", { name: "Deny" }).click();
  await shows(call(page, "make publish").locator("footer"), "Denied");
  await shows(agentsPage.locator(".call footer"), "No longer waiting", "No longer waiting");

  const { node } = await agent.query("query($execution: ID!) { node(id: $execution) { ... on Execution { steps { toolCalls { status } } } } }", { execution });
  assert.deepEqual(node.steps[0].toolCalls, [{ status: "QUEUED" }, { status: "DENIED" }]);
});

test("markup, terminal escapes and direction overrides show as text", async (t) => {
  const markup = `<script>alert(1)</script><img src="x" onerror="alert(2)">`;
  const hostile = `${markup}\x1b[31m\u202eevil`;
  const shown = `${markup}ESC[31mU+202Eevil`;
  const agent = await amber.owner.createAgent("hostile");
  await agent.declare(markup, hostile, { toolDefinitions: [{ ...bash, description: markup }], approvalMode: "ASK" });
  await agent.startTurn(hostile);

  const page = await open(t, agent);
  await shows(timeline(page).locator("strong"), markup);
  await shows(page.locator(".line").first(), shown);
  await follow(page, "Blame");
  await shows(page.locator(".range .line"), shown);
  await follow(page, "Captures");
  await follow(page, /evil/);
  await shows(title(page), shown);
  assert.equal(await page.locator(".panes :is(script, img)").count(), 0);
  await assert.rejects(page.evaluate(() => void (document.body.innerHTML = "<b>")), /TrustedHTML/);
});

test("the keyboard alone walks the timeline, pages it and opens a restore", async (t) => {
  const agent = await amber.owner.createAgent("keys");
  for (let n = 1; n <= 27; n++) await agent.declare(`Edit ${n}`, `Text ${n}`);
  const page = await open(t, agent);
  const focused = page.locator(":focus");
  /** @param {string[]} keys */
  async function press(...keys) {
    for (const key of keys) await page.keyboard.press(key);
  }

  await page.getByRole("link", { name: "Approvals" }).waitFor();
  await press("Tab", "Tab", "Tab", "ArrowDown", "ArrowDown", "ArrowUp");
  await shows(title(page), "Edit 26");
  await press("Tab", "Enter");
  await shows(focused.locator("strong"), "Edit 2");
  await press("End");
  await shows(title(page), "Edit 1");
  assert.equal(await timeline(page).getByRole("link").count(), 27);

  await press("Tab", "Enter");
  await shows(focused, "Cancel");
  await press("Escape");
  await shows(focused, "Restore…");
  await press("Tab", "Tab", "Enter");
  await shows(page.locator(".tabs [aria-current]:focus"), "Blame");
});

test("a history that the token cannot read is refused in words", async (t) => {
  const { secret } = await amber.owner.mutate("createHuman", { handle: "outsider" }, "secret");
  const { viewer } = await amber.lark.query("{ viewer { id } }");
  const page = await visit(t, browser, `${amber.url}/history#owner=${viewer.id}`, secret);
  await eventually(async () => /cannot read that history/.test(await page.getByRole("alert").innerText()), true);
  assert.equal(await timeline(page).getByRole("link").count(), 0);
});
