import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, shows, visit } from "./support/browser.js";
import { address, bash, choose, follow, inSight, startHistory, timeline, title } from "./support/history.js";
import { startNetwork } from "./support/network.js";

const { amber, browser, agentWithHistory, open, edit, redact } = await startHistory();

test("the demo opens on its agent's latest change", async (t) => {
  const page = await visit(t, browser, `${amber.url}/history`, amber.lark.token);
  const { viewer } = await amber.lark.query("{ viewer { id sequence } }");
  await shows(page.locator(".eyebrow"), `Change ${viewer.sequence}Latest`);
  assert.equal((await address(page)).owner, viewer.id);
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

test("changes arrive live, each once, across a dropped connection", async (t) => {
  const agent = await agentWithHistory("live");
  const network = await startNetwork(t, amber.url);
  const page = await open(t, agent, { url: network.url });
  await agent.declare("Third", "3");
  await shows(timeline(page).locator("strong").first(), "Third");

  network.cut();
  await shows(page.locator("#live"), "Reconnecting");
  await agent.declare("Fourth", "4");
  await agent.declare("Fifth", "5");
  await timeline(page).getByText("Begin").click();
  await shows(page.getByRole("alert").locator("p"), "The server did not answer.");

  network.mend();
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

  await shows(timeline(page).locator("[aria-current] strong"), "Edit 27");
  await page.getByRole("link", { name: "Approvals" }).focus();
  await press("Tab", "ArrowDown", "ArrowDown", "ArrowUp");
  await shows(title(page), "Edit 26");
  await press("Tab", "Enter");
  await shows(focused.locator("strong"), "Edit 2");
  await press("End");
  await shows(title(page), "Edit 1");
  assert.equal(await timeline(page).getByRole("link").count(), 27);

  await press("Tab", "Tab", "Enter");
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

test("a line keeps its author when it only gains a line feed, and the diff says why it differs", async (t) => {
  const agent = await amber.owner.createAgent("unended");
  await agent.declare("Begin", "One\nTwo");
  await edit(agent, "Append", "One\nTwo\nThree");
  const page = await open(t, agent);
  await shows(page.locator(".diff .note"), "The old last line differs only in that it now ends with a line feed.");
  await follow(page, "Blame");
  await shows(page.locator(".range i"), "unended", "owner");
  await shows(page.locator(".range").last().locator(".line"), "Three");
});

test("lines that may have come in a redacted version are blamed on nobody", async (t) => {
  const agent = await amber.owner.createAgent("uncertain");
  await edit(agent, "Begin", "One\n");
  const { version } = await edit(agent, "Leak", "One\nTwo\nA secret\n");
  await edit(agent, "Remove the secret", "One\nTwo\n");
  await redact(version);
  const page = await open(t, agent, { at: { view: "blame" } });
  const origin = page.locator(".range", { hasText: "Two" }).getByRole("link");
  await shows(origin, "v2–v3Uncertain, after a redaction");
});

test("a blame gives time and message, for each prompt as it stood after whichever change is open", async (t) => {
  const agent = await amber.owner.createAgent("slots");
  await edit(agent, "Begin", "Early\n");
  const { change } = await amber.owner.mutate("putPromptDocument", { owner: agent.id, slot: "SUMMARIZER", content: "Be brief.\n", message: "Summarize" }, "change { id }");
  await edit(agent, "Rewrite", "Late\n");
  await amber.owner.mutate("deletePromptDocument", { owner: agent.id, slot: "SUMMARIZER", message: "Tidy" });

  const page = await open(t, agent, { at: { change: change.id, view: "blame" } });
  await shows(page.locator(".range .line"), "Be brief.");
  await follow(page, "System prompt");
  await shows(page.locator(".range .line"), "Early");
  assert.match(await page.locator(".range a").innerText(), /^v1\sBegin\sowner\s\w+ \d+, \d\d:\d\d$/);
  await choose(page, "Tidy");
  await shows(page.locator(".range .line"), "Late");
});

test("an Arabic prompt runs from right to left", async (t) => {
  const agent = await amber.owner.createAgent("arabic");
  await edit(agent, "البداية", "أنت مساعد Amber، فأجب بإيجاز!\nBe kind.\n");
  const page = await open(t, agent);
  const directions = () => page.locator("#detail :is(h2, .line)").evaluateAll((all) => all.map((each) => getComputedStyle(each).direction));
  await eventually(directions, ["rtl", "rtl", "ltr"]);
  await follow(page, "Blame");
  await page.locator(".blame").waitFor();
  await eventually(directions, ["rtl", "rtl", "ltr"]);
});

test("a button finds each changed word in a very long line", async (t) => {
  const agent = await amber.owner.createAgent("longline");
  const words = Array.from({ length: 10_000 }, (_, i) => `w${i}`);
  await edit(agent, "Begin", words.join(" "));
  await edit(agent, "Two words", words.with(4000, "needle").with(9000, "thread").join(" "));
  const page = await open(t, agent);
  for (const word of ["needle", "thread", "needle"]) {
    assert.equal(await inSight(page.locator("ins", { hasText: word })), false);
    await page.getByRole("button", { name: "Next changed word" }).click();
    assert.equal(await inSight(page.locator("ins", { hasText: word })), true);
  }
});

test("a long diff keeps each line beside its counterpart, and lays out only what is in sight", async (t) => {
  const agent = await amber.owner.createAgent("longdiff");
  /** @param {string} word */
  const text = (word) => Array.from({ length: 1000 }, (_, i) => `Rule ${i + 1} is ${word}\n`).join("");
  await edit(agent, "Begin", text("old"));
  await edit(agent, "Rewrite", text("new"));
  const page = await open(t, agent);
  const pair = page.locator('.line[data-number="777"]');
  await shows(pair, "Rule 777 is old", "Rule 777 is new");
  assert.equal(await pair.first().evaluate((line) => line.checkVisibility({ contentVisibilityAuto: true })), false);
  const [left, right] = await pair.evaluateAll((lines) => lines.map((line) => line.getBoundingClientRect().top));
  assert.equal(left, right);
});

test("a text that another owner has redacted leaves a view that quotes it, even across a dropped connection", async (t) => {
  const agent = await amber.owner.createAgent("quoter");
  await agent.declare("Begin", "You are a guide.\n");
  const { workspace } = await agent.mutate("createWorkspace", { name: "Vault" }, "workspace { id }");
  /** @param {string} content */
  const describe = (content) => amber.owner.mutate("putPromptDocument", { owner: workspace.id, slot: "CHARACTER", content }, "version { id }");
  const { version } = await describe("The combination is 1234.");
  const { conversation } = await agent.mutate("createConversation", { workspace: workspace.id }, "conversation { id }");
  const { input } = await agent.mutate("submitInput", { conversation: conversation.id, text: "Hello" }, "input { execution { capture { id } } }");
  await describe("There is no combination.");

  const network = await startNetwork(t, amber.url);
  const page = await open(t, agent, { url: network.url, at: { view: "captures", capture: input.execution.capture.id } });
  const quotes = async () => (await page.getByRole("main").textContent())?.includes("1234");
  await eventually(quotes, true);
  network.cut();
  await shows(page.locator("#live"), "Reconnecting");
  await redact(version);
  network.mend();
  await eventually(quotes, false);
});
