import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { model } from "./support/amber.js";
import { eventually, shows } from "./support/browser.js";
import { address, follow, inSight, intercept, loseAnswer, phone, startHistory, title } from "./support/history.js";

/** @import { TestContext } from "node:test" */
/** @import { Locator, Page } from "playwright-core" */
/** @typedef {Awaited<ReturnType<typeof amber.owner.createAgent>>} Agent */

const { amber, open } = await startHistory();

const prices = [{ input: 2, output: 10 }];
await amber.owner.mutate("putModelProvider", {
  name: "priced",
  credential: "KEY",
  models: [{ name: "first", prices }, { name: "hidden", hidden: true }, { name: "second", prices }, { name: "small", contextWindow: 4000, maxOutputTokens: 200 }],
});

const png = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";

/** @param {string} name */
const tool = (name) => ({ type: "function", name, description: `Use ${name}.` });

/**
 * Makes an agent whose application serves its two tools and a hook.
 * @param {string} handle
 * @param {object} [configuration]
 */
async function agentWithTools(handle, configuration) {
  const agent = await amber.owner.createAgent(handle);
  const { secret } = await agent.mutate("registerExecutor", { kind: "APPLICATION", displayName: "Shell", agent: agent.id }, "secret");
  const application = agent.as(secret);
  await application.mutate("announceTools", { tools: ["bash", "look", "review"].map((name) => ({ name })) });
  await agent.declare("Begin", "You are a guide.\n", { toolDefinitions: [tool("bash"), tool("look")], approvalMode: "BYPASS", ...configuration });

  /** @param {object} outcome Of the next call in the application's inbox. */
  async function serve(outcome) {
    const { toolCalls } = await application.mutate("claimToolCalls", { waitSeconds: 30 }, "toolCalls { id }");
    await application.mutate("finishToolCall", { toolCall: toolCalls[0].id, ...outcome });
  }
  /** @type {(execution: string, number: number, more?: object) => Promise<unknown>} */
  const call = (execution, number, more) =>
    agent.mutate("recordStep", { execution, number, toolCalls: [{ callId: `call-${number}`, name: "bash", arguments: { command: `step ${number}` } }], ...more });
  return { agent, serve, call };
}

/** @type {(agent: Agent, execution: string, answer: string, usage?: object) => Promise<unknown>} */
const complete = (agent, execution, answer, usage) => agent.mutate("completeExecution", { execution, answer, usage });

/** @type {(agent: Agent, id: string, selection: string) => Promise<any>} */
const read = async (agent, id, selection) => (await agent.query(`query($id: ID!) { node(id: $id) { ... on Execution { ${selection} } } }`, { id })).node;

/** @type {(agent: Agent, execution: string) => Promise<string>} */
const conversationOf = async (agent, execution) => (await read(agent, execution, "turn { conversation { id } }")).turn.conversation.id;

/** @param {string} handle */
async function colleague(handle) {
  const { profile, secret } = await amber.owner.mutate("createHuman", { handle }, "profile { id } secret");
  return Object.assign(amber.owner.as(secret), { id: profile.id });
}

/** @type {(t: TestContext, agent: {id: string}, execution: string, token?: string) => Promise<Page>} */
const openTurn = (t, agent, execution, token) => open(t, agent, { at: { view: "turns", execution }, token });

/** @type {(within: Page | Locator, name: string) => Locator} */
const region = (within, name) => within.getByRole("region", { name, exact: true });
/** @type {(within: Page | Locator, name: string) => Locator} */
const group = (within, name) => within.getByRole("group", { name, exact: true });
/** @type {(within: Page | Locator, name: string) => Locator} */
const listing = (within, name) => within.getByRole("figure", { name, exact: true }).locator("pre");
/** @type {(within: Page | Locator, name: string) => Promise<void>} */
const unfold = (within, name) => within.getByRole("heading", { name, exact: true }).click();
/** @param {Page} page */
const rows = (page) => page.getByRole("list", { name: "Turns" });

/** @type {(locator: Locator, pattern: RegExp) => Promise<void>} */
const says = (locator, pattern) => locator.filter({ hasText: pattern }).waitFor();

/**
 * Collects the names of the operations that a page sends from now on.
 * @param {Page} page
 */
function operations(page) {
  /** @type {string[]} */
  const names = [];
  page.on("request", (request) => names.push(request.postData()?.match(/(?:query|mutation) (\w+)/)?.[1] ?? ""));
  return names;
}

test("turns are listed newest first, paged, filtered by the address, and kept up to date", async (t) => {
  const { agent } = await agentWithTools("lister");
  const executions = [];
  for (let n = 1; n <= 27; n++) executions.push(await agent.startTurn(`Question ${n}`));
  await complete(agent, executions[0], "Done");
  const page = await open(t, agent, { at: { view: "turns" } });
  const titles = rows(page).locator("strong");
  await page.getByRole("button", { name: "Show older" }).click();
  await shows(titles, ...executions.map((_, i) => `Question ${27 - i}`));

  await (await agentWithTools("bystander")).agent.startTurn("Another agent's");
  await complete(agent, await agent.startTurn("Question 28"), "Done");
  await shows(titles.first(), "Question 28");
  await shows(rows(page).locator(".badge").first(), "Completed");
  assert.equal(await titles.count(), 28);

  await page.getByRole("navigation", { name: "Status" }).getByRole("link", { name: "Failed" }).click();
  await page.getByText("None is in this state.").waitFor();
  await page.getByRole("navigation", { name: "Status" }).getByRole("link", { name: "Completed" }).click();
  await page.reload();
  await shows(titles, "Question 28", "Question 1");
  await complete(agent, executions[4], "Done");
  await shows(titles, "Question 28", "Question 5", "Question 1");
  await follow(page, "Question 5");
  await shows(region(page, "Answer").locator(".prose"), "Done");
});

test("a turn is read round by round, with its calls, verdicts, results, images, usage and scores", async (t) => {
  const { agent, serve } = await agentWithTools("reader", {
    defaultModel: "priced/first",
    approvalMode: "RULES",
    approvalRules: [
      { tool: "bash", verdict: "DENY", path: "command", match: "rm *", reason: "Nothing is deleted" },
      { tool: "look", verdict: "ASK" },
      { tool: "bash", verdict: "ALLOW" },
    ],
  });
  const execution = await agent.startTurn("Why is the build red?");
  const exact = `{"command":"cd app\\nmake test","seed":9007199254740993,"404":1.0}`;
  const toolCalls = [{ callId: "a", name: "bash", arguments: exact }, { callId: "b", name: "bash", arguments: { command: "rm -r app" } }];
  await agent.mutate("recordStep", { execution, number: 1, text: "Let me run the tests.", toolCalls, usage: { inputTokens: 1000, outputTokens: 100, latencyMs: 1500 } });
  await serve({ result: "1 failed\n2 passed" });
  const { step } = await agent.mutate("recordStep", {
    execution, number: 2, toolCalls: [{ callId: "c", name: "look", arguments: {} }], usage: { inputTokens: 1, outputTokens: 0, latencyMs: 20 },
  }, "step { toolCalls { id } }");
  await amber.owner.mutate("decideToolCall", { toolCall: step.toolCalls[0].id, approve: true });
  const blob = Buffer.from("\0\x01\x02\xff").toString("base64");
  await serve({ content: [{ type: "image", mimeType: "image/png", data: png }, { type: "resource", resource: { uri: "file:///core.bin", mimeType: "application/octet-stream", blob } }] });
  await complete(agent, execution, "A test fails.", { inputTokens: 2000, outputTokens: 50, latencyMs: 480 });
  await amber.owner.mutate("scoreExecution", { execution, name: "helpful", value: 0.5, comment: "Terse" });

  const page = await openTurn(t, agent, execution);
  const sent = operations(page);
  await shows(region(page, "Input").locator(".prose"), "Why is the build red?");
  await shows(page.locator(".usage dd"), "3,001", "150", "2 s", "$0.0075");

  const [first, second] = [group(page, "Round 1"), group(page, "Round 2")];
  await shows(first.locator(".prose"), "Let me run the tests.");
  await says(first, /priced\/first · 1,000 in · 100 out · 1\.5 s · \$0\.003/);
  await says(second, /1 in · 0 out · 20 ms · \$0\.000002/);
  await shows(listing(first, "Arguments").first(), `{\n  "command": "cd app\\nmake test",\n  "seed": 9007199254740993,\n  "404": 1.0\n}`);
  await shows(listing(first, "command"), "cd app\nmake test");
  await shows(listing(first, "Result"), "1 failed\n2 passed");
  await says(group(first, "Call bash").last(), /Denied by rule 1: Nothing is deleted/);
  await says(second, /Held for approval by rule 2.*Approved by owner/);

  await says(second.locator(".file"), /application\/octet-stream · 5 bytes/);
  assert.ok(!sent.includes("Files") && !sent.includes("Request"));
  await unfold(second, "1 image");
  assert.equal(await second.locator("img").getAttribute("src"), `data:image/png;base64,${png}`);
  await eventually(() => second.locator("img").evaluate((/** @type {HTMLImageElement} */ image) => image.naturalWidth), 1);

  const requests = await read(agent, execution, "second: requestText(step: 2) last: requestText");
  await unfold(second, "Exact request");
  await shows(listing(second, "Request"), requests.second);
  await unfold(region(page, "Answer"), "Exact request");
  await shows(listing(region(page, "Answer"), "Request"), requests.last);

  await says(region(page, "Answer"), /2,000 in · 50 out · 480 ms · \$0\.0045.*A test fails\./);
  await shows(region(page, "Scores").getByRole("row"), "helpfulowner: Terse0.5");
  await page.setViewportSize(phone);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.width);
});

test("hooks, steers, failed attempts and switches of model stand where they happened", async (t) => {
  const hook = { tool: "review", timeoutMs: 300_000 };
  const { agent, serve, call } = await agentWithTools("eventful", {
    defaultModel: "priced/first",
    fallbackModels: ["priced/hidden", "priced/second"],
    lifecycleHooks: { turnStart: hook, stop: { ...hook, maxContinuations: 1 } },
  });
  const execution = await agent.startTurn("Plan the trip");
  await serve({ result: { continue: false } });
  await call(execution, 1);
  const attachments = [{ mediaType: "image/png", data: png, name: "map.png" }];
  await agent.mutate("submitInput", { conversation: await conversationOf(agent, execution), text: "Go by train", steer: true, attachments });
  await serve({ failure: "No such route" });
  const { round } = await read(agent, execution, "round");
  await agent.mutate("recordResponse", { execution, round, status: 402, body: `{"error":{"message":"Out of credit"}}` });
  await call(execution, 2);
  await serve({ result: { trains: 3 } });
  await complete(agent, execution, "Take the 9:15.");
  await serve({ result: { continue: true, feedback: "Name the platform" } });

  const page = await openTurn(t, agent, execution);
  await shows(page.locator(".course > * > :is(summary, header) > :is(h3, h4), .course > .event"),
    "Hook review", "Round 1", "Steer", "priced/first failed: unavailable · Out of credit", "priced/hidden was passed over: model hidden",
    "Switched to priced/second", "Round 2", "Hook review");
  await shows(listing(page, "Failure"), "No such route");
  await unfold(region(page, "Steer"), "1 image");
  await page.getByRole("img", { name: "map.png" }).waitFor();
  await group(page, "Hook review").last().getByRole("heading").click();
  await says(listing(group(page, "Hook review").last(), "Arguments"), /Take the 9:15/);
  await says(region(page, "Answer"), /The stop hook asks for another answer: Name the platform/);
  await shows(page.locator(".usage dd"), "Unknown", "Unknown", "Unknown", "Unknown");

  await agent.mutate("reportModelFailure", { execution, attempt: 2, kind: "BLOCKED" });
  await says(region(page, "Answer"), /It failed\. The provider blocked the content/);
});

test("a running turn grows, and what is open, in sight and selected stays so", async (t) => {
  const { agent, serve, call } = await agentWithTools("grower");
  const execution = await agent.startTurn("Keep going");
  for (let n = 1; n <= 30; n++) {
    await call(execution, n);
    if (n < 30) await serve({ result: `result ${n}` });
  }
  const page = await openTurn(t, agent, execution);
  await unfold(page, "Round 30");
  await says(group(page, "Round 30"), /It waits to be claimed/);
  const selected = listing(group(page, "Round 30"), "Arguments");
  await selected.selectText();
  const place = async () => [(await selected.boundingBox())?.y, await page.evaluate(() => String(getSelection()))];
  const before = await place();
  assert.match(String(before[1]), /step 30/);

  await serve({ result: "result 30" });
  await shows(listing(page, "Result"), "result 30");
  await call(execution, 31);
  await serve({ result: "result 31" });
  await complete(agent, execution, "Finished");
  await shows(region(page, "Answer").locator(".prose"), "Finished");
  await shows(group(page, "Round 31").locator(".badge"), "Succeeded");
  assert.deepEqual(await place(), before);
  assert.equal((await address(page)).step, "30");
});

test("a turn of 1,000 steps, too large for any response, opens at a step and fetches only that", async (t) => {
  const { agent } = await agentWithTools("marathon");
  const execution = await agent.startTurn("Go a long way");
  for (let number = 1; number <= 1000; number++) {
    const { step } = await agent.mutate("recordStep", {
      execution, number, claim: true, text: `Thought ${number}`, toolCalls: [{ callId: `call-${number}`, name: "bash", arguments: {} }],
    }, "step { toolCalls { id } }");
    await agent.mutate("finishToolCall", { toolCall: step.toolCalls[0].id, result: `Result ${number}\n${"0123456789 ".repeat(3200)}` });
  }

  const page = await open(t, agent, { at: { view: "turns", execution, step: "700" } });
  await says(listing(group(page, "Round 700"), "Result"), /^Result 700/);
  assert.ok(await inSight(page.getByRole("heading", { name: "Round 700" })));
  assert.equal(await page.locator(".course > details").count(), 1000);
  assert.equal(await listing(page, "Result").count(), 1);

  const round = page.locator(`[aria-label="Round 20"]`);
  await round.locator("summary").press("Enter");
  await unfold(round, "Exact request");
  await says(round.locator("figcaption"), /the first 200,000 of/);
  const [download] = await Promise.all([page.waitForEvent("download"), round.getByRole("button", { name: "Save" }).click()]);
  assert.equal(await readFile(await download.path(), "utf8"), (await read(agent, execution, "requestText(step: 20)")).requestText);
});

test("a turn whose model wrote more than a response holds still opens, and says what it left out", async (t) => {
  const { agent, serve, call } = await agentWithTools("verbose");
  const execution = await agent.startTurn("Think aloud");
  for (let n = 1; n <= 68; n++) {
    await call(execution, n, { text: "word ".repeat(200_000) });
    await serve({ result: `result ${n}` });
  }
  const page = await open(t, agent, { at: { view: "turns", execution, step: "68" } });
  await says(group(page, "Round 68"), /wrote too much.*result 68/s);
});

test("a capture shows the tools that were sent, under toolNames or an inline declaration, with its steps and results", async (t) => {
  const { agent, serve, call } = await agentWithTools("narrowed");
  const narrowed = await agent.startTurn("Only the shell", { toolNames: ["bash"], attachments: [{ mediaType: "image/png", data: png, name: "map.png" }] });
  await call(narrowed, 1);
  await serve({ result: "It ran" });
  const declaration = { configuration: { defaultModel: model, approvalMode: "BYPASS", toolDefinitions: [tool("translate")] } };
  const inline = await agent.startTurn("Bring your own", { executionDeclaration: declaration });

  const { viewer } = await agent.query("{ viewer { changes { nodes { id } } } }");
  const page = await open(t, agent, { at: { change: viewer.changes.nodes[0].id, view: "captures" } });
  await follow(page, "Only the shell");
  await shows(region(page, "Tools").getByRole("heading", { level: 4 }), "bash");
  await shows(listing(page, "Result"), "It ran");
  await region(page, "Prompt").getByText("Only the shell").click();
  await shows(region(page, "Prompt").locator(".file"), "map.png · image/png · 70 bytes");
  await unfold(region(page, "Input"), "1 image");
  await page.getByRole("img", { name: "map.png" }).waitFor();
  await follow(page, "← Captures");
  await shows(rows(page).locator("strong"), "Only the shell");

  const other = await open(t, agent, { at: { capture: (await read(agent, inline, "capture { id }")).capture.id } });
  await shows(region(other, "Tools").getByRole("heading", { level: 4 }), "translate");
  await says(region(other, "Sources"), /A declaration that the input brought/);
});

test("blame leads to the turns that ran with the same text under a later number", async (t) => {
  const agent = await amber.owner.createAgent("repeater");
  await agent.declare("First", "You are a guide.\n");
  await agent.declare("Again", "You are a guide.\n");
  await agent.startTurn("Where is the station?");
  const page = await open(t, agent);
  await follow(page, "Blame");
  await follow(page, /^v1/);
  await shows(title(page), "First");
  await follow(page, "Captures");
  await follow(page, /^System prompt v1/);
  await shows(rows(page).locator("strong"), "Where is the station?");
});

test("a capture stays as it is while the agent writes, and offers the new drift", async (t) => {
  const agent = await amber.owner.createAgent("writer");
  const prompt = Array.from({ length: 20 }, (_, i) => `Rule ${i}.\n`).join("");
  await agent.declare("Begin", prompt);
  const execution = await agent.startTurn("Hello");
  const page = await open(t, agent, { at: { capture: (await read(agent, execution, "capture { id }")).capture.id } });
  await unfold(region(page, "Prompt"), "System");
  const text = region(page, "Prompt").locator("pre").first();
  await text.selectText();
  const place = async () => [(await text.boundingBox())?.y, await page.evaluate(() => String(getSelection()))];
  const before = await place();

  await agent.declare("Meanwhile", `${prompt}Be brief.\n`);
  await page.getByRole("button", { name: "Compare again" }).waitFor();
  assert.deepEqual(await place(), before);
  await page.getByRole("button", { name: "Compare again" }).click();
  await says(region(page, "Drift").locator(".line.added"), /Be brief/);
});

test("a turn names its label and change or its preset, and leads to its other candidates", async (t) => {
  const { agent } = await agentWithTools("released");
  await amber.owner.mutate("setLabel", { profile: agent.id, name: "production", targets: [{ sequence: 1 }] });
  await agent.declare("Draft", "You are a poet.\n");
  const first = await agent.startTurn("Hello", { label: "production" });
  await complete(agent, first, "Good day");
  await agent.mutate("putPreset", { name: "terse", declaration: { configuration: { defaultModel: model } } });
  await says((await openTurn(t, agent, await agent.startTurn("Hi", { preset: "terse" }))).locator("summary"), /The preset terse r1/);

  const page = await openTurn(t, agent, first);
  await says(page.locator("summary"), /label production · as of change 1/);
  const { execution } = await agent.mutate("regenerateTurn", { turn: (await read(agent, first, "turn { id }")).turn.id }, "execution { id }");
  await complete(agent, execution.id, "Greetings");
  await page.reload();
  await follow(page, /Candidate 2.*in use/);
  await shows(region(page, "Answer").locator(".prose"), "Greetings");
  await unfold(page, "Ran with");
  await region(page, "Sources").locator(".note").getByRole("link", { name: "Change 1" }).click();
  await shows(title(page), "Begin");
});

test("a child's turn shows its role and its sender's rules, and leads to its parent and to what steered it", async (t) => {
  const { agent } = await agentWithTools("delegator", {
    kernelTools: ["nexus.conversation.spawn", "nexus.conversation.send"],
    approvalRules: [{ tool: "bash", verdict: "DENY", path: "command", match: "rm *" }],
    delegationCatalog: [{ name: "reviewer", description: "Reviews.", declaration: { system_prompt: "You review.", approval_mode: "bypass", kernel_tools: ["nexus.memory.read"] } }],
  });
  const parent = await agent.startTurn("Get a review");
  /** @type {(execution: string, number: number, name: string, values: object) => Promise<unknown>} */
  const call = (execution, number, name, values) => agent.mutate("recordStep", { execution, number, toolCalls: [{ callId: `call-${number}`, name, arguments: values }] });
  await call(parent, 1, "session_spawn", { prompt: "Review this", declaration: "reviewer", label: "review" });
  const child = (await agent.query("{ executions(first: 1) { nodes { id } } }")).executions.nodes[0].id;
  await call(parent, 2, "session_send", { to: "review", message: "The tests too", steer: true });
  await call(child, 1, "memory_read", { path: "notes.md" });

  const page = await openTurn(t, agent, child);
  await says(page.locator("summary"), /A role of the turn that spawned it/);
  await unfold(page, "Ran with");
  await says(region(page, "Senders' rules"), /Deny bash where command matches rm \*/);
  await region(page, "Steer").getByRole("link").click();
  await shows(title(page), "Get a review");
  await page.goBack();
  await region(page, "Input").getByRole("link").click();
  await shows(title(page), "Get a review");
  await page.goBack();
  await follow(page, "Parent conversation");
  await shows(rows(page).locator("strong"), "Get a review");
});

test("a reported turn shows its calls as reported, and its exchanges byte for byte", async (t) => {
  const { agent } = await agentWithTools("reporter");
  const request = `{"model": "priced/first",  "messages": [{"role": "user", "content": "Is it raining?"}]}`;
  /** @type {(message: object, finish_reason: string) => string} */
  const reply = (message, finish_reason) => JSON.stringify({ choices: [{ message: { role: "assistant", ...message }, finish_reason }] });
  const calling = reply({ tool_calls: [{ id: "a", type: "function", function: { name: "weather", arguments: "{}" } }] }, "tool_calls");
  const exchanges = [[200, calling], [503, "Busy"], [200, reply({ content: "No." }, "stop")]].map(([status, response]) => ({ format: "OPENAI_CHAT", request, status, response }));
  const { execution } = await agent.mutate("recordTurn", { idempotencyKey: "one", exchanges }, "execution { id }");

  const page = await openTurn(t, agent, execution.id);
  await says(page.locator(".warning"), /It ran elsewhere/);
  await says(group(page, "Call weather"), /Its result is in the next request/);
  await shows(region(page, "Answer").locator(".prose"), "No.");
  await shows(region(page, "Exchanges").locator(".badge"), "HTTP 200", "HTTP 503", "HTTP 200");
  await unfold(page, "Exchange 2");
  await shows(region(page, "Exchanges").locator("pre"), request, "Busy");
  await unfold(page, "Ran with");
  await says(region(page, "Sources"), /A declaration that the report did not name/);
  assert.equal(await region(page, "Tools").getByRole("group").count(), 0);
});

test("a compaction shows its instructions and its summary", async (t) => {
  const agent = await amber.owner.createAgent("compactor");
  await agent.declare("Begin", "You are a guide.\n", { defaultModel: "priced/small" });
  let execution = await agent.startTurn("Begin");
  const conversation = await conversationOf(agent, execution);
  while ((await read(agent, execution, "turn { kind }")).turn.kind !== "COMPACTION") {
    await complete(agent, execution, "word ".repeat(500));
    await agent.mutate("submitInput", { conversation, text: "Go on" });
    execution = (await agent.query("{ executions(first: 1) { nodes { id } } }")).executions.nodes[0].id;
  }
  await complete(agent, execution, "Many words were said.");

  const page = await openTurn(t, agent, execution);
  await shows(title(page), "Compaction");
  await shows(region(page, "Summary").locator(".prose"), "Many words were said.");
  assert.equal(await region(page, "Input").count(), 0);
  await unfold(page, "Ran with");
  await region(page, "Prompt").getByRole("heading", { name: "Instructions" }).waitFor();
});

test("a turn that is redacted or erased while it runs loses its texts, and says why", async (t) => {
  const { agent, serve, call } = await agentWithTools("leaker");
  const [redacted, erased] = [await agent.startTurn("Find the key"), await agent.startTurn("Forget me")];
  for (const [execution, result] of [[redacted, "sk-test-0123456789"], [erased, "A private matter"]]) {
    await call(execution, 1);
    await serve({ result });
  }

  const page = await openTurn(t, agent, redacted);
  await shows(listing(page, "Result"), "sk-test-0123456789");
  await amber.owner.mutate("redactText", { text: "sk-test-0123456789", expectedCount: 1 });
  await says(page.locator(".warning"), /has been redacted since/);
  await shows(listing(page, "Result"), "[redacted]");
  await unfold(group(page, "Round 1"), "Exact request");
  await says(group(page, "Round 1"), /There is none/);

  const other = await openTurn(t, agent, erased);
  await shows(listing(other, "Result"), "A private matter");
  await amber.owner.mutate("eraseConversation", { id: await conversationOf(agent, erased) }, "", "IdInput");
  await shows(title(other), "An erased turn");
  await says(other.locator(".warning"), /has been erased/);
  await shows(listing(other, "Result"), "[redacted]");
});

test("without the permission to read turns, only one's own show, and without their rounds", async (t) => {
  const { agent, serve, call } = await agentWithTools("public");
  const guest = await colleague("guest");
  await amber.owner.mutate("updateProfile", { id: agent.id, accessMode: "ACCOUNT_WIDE" });
  await amber.owner.mutate("setAccess", { agent: agent.id, member: guest.id, permissions: ["READ"] });
  const hidden = await agent.startTurn("Not the guest's");
  const { workspace } = await guest.mutate("createWorkspace", { name: "Guests", accessMode: "ACCOUNT_WIDE" }, "workspace { id }");
  const { conversation } = await guest.mutate("createConversation", { workspace: workspace.id, answerer: agent.id }, "conversation { id }");
  const { input } = await guest.mutate("submitInput", { conversation: conversation.id, text: "May I ask?" }, "input { execution { id } }");
  await call(input.execution.id, 1);
  await serve({ result: "Internal" });
  await complete(agent, input.execution.id, "You may.");

  const page = await open(t, agent, { at: { view: "turns" }, token: guest.token });
  await page.getByText("Only those of your own conversations").waitFor();
  await shows(rows(page).locator("strong"), "May I ask?");
  await follow(page, "May I ask?");
  await shows(region(page, "Answer").locator(".prose"), "You may.");
  await says(page.locator(".warning"), /take the permission to read turns/);
  assert.equal(await page.getByRole("main").getByRole("group").count(), 0);
  await (await openTurn(t, agent, hidden, guest.token)).getByText("No such turn").waitFor();
});

test("access shows who may do what, follows grants, and shows tokens only to those who may see them", async (t) => {
  const agent = await amber.owner.createAgent("shared");
  const approver = await colleague("approver");
  const { secret } = await amber.owner.mutate("issueToken", { holder: agent.id, label: "production", scope: "RUN", expiresAt: "2099-06-15T12:00:00Z" }, "secret");
  const { token } = await amber.owner.mutate("issueToken", { holder: agent.id, label: "old", scope: "READ" }, "token { id }");
  await amber.owner.mutate("revokeToken", { id: token.id }, "", "IdInput");

  const page = await open(t, agent, { at: { view: "access" } });
  await says(region(page, "Whom it answers"), /Only its steward, owner/);
  await says(region(page, "People").getByRole("listitem"), /owner · steward · you/);
  await says(region(page, "Tokens").getByRole("listitem"), /^production.*RunExpires Jun 1\d, 2099/);
  await says(region(page, "Tokens").getByRole("listitem"), /^old.*ReadRevoked/);
  assert.ok(!(await page.getByRole("main").innerText()).includes(secret));
  await amber.owner.mutate("setAccess", { agent: agent.id, member: approver.id, permissions: ["APPROVE"] });
  await shows(region(page, "People").getByRole("listitem").filter({ hasText: "approver" }).locator(".badge"), "Read", "Read turns", "Approve");

  await amber.owner.mutate("updateProfile", { id: agent.id, accessMode: "ACCOUNT_WIDE" });
  const theirs = await open(t, agent, { at: { view: "access" }, token: approver.token });
  await says(region(theirs, "Whom it answers"), /Every member/);
  await shows(region(theirs, "Permissions").getByRole("listitem").filter({ hasText: "Yours" }).locator("strong"), "Read", "Read turns", "Approve");
  await says(region(theirs, "Tokens"), /Only the agent, its steward and admins/);
});

/**
 * Makes an agent, and gives the means to schedule it.
 * @param {string} handle
 */
async function scheduler(handle) {
  const { agent } = await agentWithTools(handle);
  const conversation = await conversationOf(agent, await agent.startTurn("Begin"));
  /** @type {(name: string, rule: object) => Promise<string>} */
  const schedule = async (name, rule) => (await agent.mutate("createSchedule", { conversation, name, prompt: "Summarize the night.", rule }, "schedule { id }")).schedule.id;
  return { agent, schedule };
}

/** @type {(card: Locator, name: string) => Locator} */
const fact = (card, name) => card.locator(`dt:text-is("${name}") + dd`);
/** @type {(card: Locator, name: string) => Locator} */
const button = (card, name) => card.getByRole("button", { name, exact: true });

/** No test lasts until it fires. */
const distant = { everySeconds: 86_400 };

test("a schedule's rule is put into words, with its next times", async (t) => {
  const { agent, schedule } = await scheduler("punctual");
  const crons = {
    "0 8 * * MON-FRI": "At 08:00, on Monday to Friday",
    "*/15 9-17 * * *": "At minutes 0, 15, 30 and 45 of hours 9 to 17, every day",
    "30 6,18 1,15 jan,7 0": "At 06:30 and 18:30, on days 1 and 15 of the month and on Sunday, in January and July",
    "* 3 1-31 * 6": "Every minute of hour 3, every day",
    "5/30 * */10 * ?": "At minutes 5 and 35 of every hour, on days 1, 11, 21 and 31 of the month",
    "@monthly": "At 00:00, on day 1 of the month",
  };
  for (const cron of Object.keys(crons)) await schedule(cron, { cron, timeZone: "Europe/Berlin" });
  await schedule("Daily", distant);
  await schedule("Often", { everySeconds: 5400 });
  await schedule("Once", { at: new Date(Date.now() + 86_400_000) });

  const page = await open(t, agent, { at: { view: "schedules" } });
  for (const [cron, words] of Object.entries(crons)) await shows(fact(region(page, cron), "Fires"), `${words} (Europe/Berlin) ${cron}`);
  await shows(fact(region(page, "Daily"), "Fires"), "Every day");
  await shows(fact(region(page, "Often"), "Fires"), "Every 90 minutes");
  await says(fact(region(page, "Once"), "Fires"), /^Once, on \w+ \d/);
  assert.equal(await fact(region(page, "Daily"), "Next").locator("time").count(), 3);
  await says(region(page, "Daily"), /Summarize the night\..*punctual/);
});

test("a schedule is paused, resumed, run and canceled, each once for a double click", async (t) => {
  const { agent, schedule } = await scheduler("controlled");
  await schedule("Digest", distant);
  const page = await open(t, agent, { at: { view: "schedules" } });
  const sent = operations(page);
  const card = region(page, "Digest");
  const status = card.locator("header .badge");

  // The second click comes once the first has been answered, and another button is in its place.
  await button(card, "Pause").click();
  await shows(card.getByRole("status"), "Paused.");
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await shows(status, "Paused");
  await button(card, "Resume").press("Enter");
  await shows(status, "Active");

  await button(card, "Run now").dblclick();
  await shows(card.getByRole("status"), "A run was opened.");
  await button(card, "Run now").click();
  await says(card.getByRole("alert"), /^Not run\. The schedule's last run has not finished/);
  const run = (await agent.query("{ executions(first: 1) { nodes { id } } }")).executions.nodes[0].id;
  await agent.mutate("reportModelFailure", { execution: run, attempt: 1, kind: "REQUEST_ERROR" });
  await shows(fact(card, "Runs").locator(".badge"), "Failed");
  await says(fact(card, "Last error"), /The provider found fault with the request/);

  await button(card, "Cancel…").dblclick();
  await button(card, "Keep it").press("Enter");
  await button(card, "Cancel…").click();
  await button(card, "Cancel for good").dblclick();
  await shows(status, "Canceled");
  await shows(card.getByRole("button"));
  assert.equal(sent.filter((name) => name === "Control").length, 5);

  await fact(card, "Runs").getByRole("link").click();
  await shows(title(page), "Summarize the night.");
});

test("a schedule's refusal and its lost answer are told as what they are", async (t) => {
  const { agent, schedule } = await scheduler("unlucky");
  await schedule("Digest", distant);
  const { secret } = await amber.owner.mutate("issueToken", { holder: agent.id, scope: "READ" }, "secret");
  const refused = region(await open(t, agent, { at: { view: "schedules" }, token: secret }), "Digest");
  await button(refused, "Pause").click();
  await says(refused.getByRole("alert"), /^Not paused\./);
  await shows(refused.locator("header .badge"), "Active");

  const page = await open(t, agent, { at: { view: "schedules" } });
  await intercept(page, /pauseSchedule/, loseAnswer);
  const card = region(page, "Digest");
  await button(card, "Pause").click();
  await shows(card.getByRole("alert"), "No answer came to say whether it was paused. This is how the schedule stands now.");
  await shows(card.locator("header .badge"), "Paused");
});
