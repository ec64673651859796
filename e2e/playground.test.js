import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import { inRepository, model, startAmber } from "./support/amber.js";
import { eventually, launchChromium, shows, visit, watch } from "./support/browser.js";
import { chooseTab, editor, everything, note, press, ready, run, textOf, type, useToken } from "./support/playground.js";
import { startNetwork } from "./support/network.js";

/** @import { Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

const [amber, browser] = await Promise.all([startAmber(), launchChromium()]);
after(() => Promise.all([browser.close(), amber.stop()]));

const refused = "Refused: this token is unknown, expired or revoked. “amber token HANDLE” prints another.";

/** @param {Page} page */
const status = (page) => page.locator("#token-status");

/**
 * @param {TestContext} t
 * @param {string} token
 * @param {{url?: string, before?: (page: Page) => Promise<unknown>}} [options]
 */
async function openPlayground(t, token, { url = amber.url, before } = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  watch(t, page, [url]);
  await before?.(page);
  await page.goto(url);
  await useToken(page, token);
  return page;
}

/**
 * Another token for an agent, and a way to end it.
 * @param {{id: string}} agent
 * @param {object} [terms]
 */
async function spareToken(agent, terms) {
  const { secret, token } = await amber.owner.mutate("issueToken", { holder: agent.id, ...terms }, "secret token { id }");
  return { secret, revoke: () => amber.owner.mutate("revokeToken", { id: token.id }, "", "IdInput") };
}

/**
 * Runs a query that has a private word in each editor.
 * @param {Page} page
 */
async function workInPrivate(page) {
  await type(page, "query", "query Hush($text: String!) { hush: searchDocuments(text: $text) { totalCount } }");
  await type(page, "variables", '{"text": "hush"}');
  await type(page, "headers", '{"X-Note": "hush"}');
  assert.match(await run(page), /hush/);
  await press(page, "Show History");
  await shows(page.locator(".graphiql-history-item-label"), "Hush");
}

/**
 * Subscribes to an agent's changes from its first.
 * @param {Page} page
 * @param {{id: string}} agent
 */
async function listenTo(page, agent) {
  await type(page, "query", `subscription { changed(owner: "${agent.id}", afterSequence: 0) { message } }`);
  await press(page, "Execute query");
  await note(page).getByText("Listening.").waitFor();
}

test("a declaration that is PUT over REST shows in the first tab, exactly", async (t) => {
  const wren = await amber.owner.createAgent("wren");
  const parameters = `{"zeta":9007199254740993,"404":1.0}`;
  await wren.send("PUT", "/agent_api/v1/profile/configuration", `{
    "configuration": {
      "tool_definitions": [{"type": "function", "function": {"name": "bash", "parameters": ${parameters}}}],
      "approval_mode": "rules",
      "approval_rules": [{"tool": "bash", "path": "command", "match": "sudo *", "verdict": "deny"}],
      "default_model": "${model}"
    },
    "prompt_documents": {"system_prompt": {"content": "You are {{agent}}, a careful assistant."}}
  }`);

  const text = await run(await openPlayground(t, wren.token));
  const { viewer } = JSON.parse(text).data;
  assert.deepEqual(viewer.configuration.configuration.approvalRules, [{ tool: "bash", match: "sudo *", verdict: "DENY" }]);
  assert.equal(viewer.promptDocuments[0].current.content, "You are {{agent}}, a careful assistant.");
  assert.ok(text.replace(/\s/g, "").includes(parameters), text);
});

for (const who of /** @type {const} */ (["owner", "lark"])) {
  test(`every example gives ${who} data and no error`, async (t) => {
    const page = await openPlayground(t, amber[who].token);
    const examples = readdirSync(inRepository("internal/transport/web/examples"));
    assert.equal(await page.getByRole("tab").count(), examples.length);

    for (const [i, name] of examples.entries()) {
      await chooseTab(page, i);
      const write = () => amber.lark.mutate("putPromptDocument", { slot: "SUMMARIZER", content: "Be brief." });
      const text = await run(page, name.includes("subscribe") ? write : undefined);
      const result = JSON.parse(text);
      const { data, errors } = result.events?.[0] ?? result;
      assert.equal(errors, undefined, `${name}: ${text}`);
      assert.ok(Object.values(data).every((value) => value && !value.userErrors?.length && value.nodes?.length !== 0), `${name}: ${text}`);
    }
  });
}

test("an input that is queued says so", async (t) => {
  const page = await openPlayground(t, amber.lark.token);
  /** @param {string} selection */
  const submit = (selection) => `mutation { submitInput(input: {conversation: "Y29udmVyc2F0aW9uOjE6MA", text: "Is main green?"}) { input { ${selection} } } }`;
  await type(page, "query", submit("execution { status }"));
  assert.match(await run(page), /"status"/);
  await shows(note(page), "");
  await run(page);
  await note(page).getByText("it is queued behind a turn").waitFor();
  await type(page, "query", submit("state"));
  await run(page);
  await note(page).getByText("The input is queued.").waitFor();
});

test("a member's work survives a reload, and goes when another member comes or the token is removed", async (t) => {
  for (const next of [amber.owner.token, ""]) {
    const page = await openPlayground(t, amber.lark.token);
    await chooseTab(page, 2);
    await workInPrivate(page);
    await page.reload();
    await ready(page);
    assert.equal(await textOf(page, "variables"), '{"text": "hush"}');
    assert.equal(await page.getByRole("tab").count(), 5);
    assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /hush/i);

    await workInPrivate(page);
    await useToken(page, next);
    assert.equal(await page.locator(".graphiql-plugin").isVisible(), false);
    assert.doesNotMatch(await everything(page), /hush/i);
    await useToken(page, amber.lark.token);
    await page.reload();
    await ready(page);
    assert.doesNotMatch(await everything(page), /hush/i);
  }
});

test("a token in the Headers pane is not left in the history for the next member", async (t) => {
  const page = await openPlayground(t, amber.lark.token);
  await type(page, "headers", JSON.stringify({ Authorization: `Bearer ${amber.lark.token}` }));
  await run(page);
  await page.getByRole("link", { name: "History" }).click();
  await shows(status(page), "Signed in as lark");
  await page.getByLabel("Token").fill(amber.owner.token);
  await shows(status(page), "Signed in as owner");
  await page.getByRole("link", { name: "Playground" }).click();
  await ready(page);
  await press(page, "Show History");
  assert.ok(!(await everything(page)).includes(amber.lark.token));
  assert.equal(JSON.parse(await run(page)).data.viewer.handle, "owner");
});

test("a page that Back brings to life takes up the token that is now kept", async (t) => {
  const page = await openPlayground(t, amber.lark.token);
  await workInPrivate(page);
  // A browser under test has no back-forward cache.
  await page.evaluate((token) => {
    sessionStorage.setItem("amber:token", token);
    dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
  }, amber.owner.token);
  await shows(status(page), "Signed in as owner");
  await ready(page);
  assert.doesNotMatch(await everything(page), /hush/i);
});

test("what earlier releases left in localStorage is erased by either page", async (t) => {
  for (const path of ["/", "/history"]) {
    const page = await visit(t, browser, amber.url + path, "");
    await page.evaluate(() => Object.assign(localStorage, { "amber:graphiql:variables": "hush", "graphiql:queries": "hush", other: "stays" }));
    await page.reload();
    await eventually(() => page.evaluate(() => Object.keys(localStorage)), ["other"]);
  }
});

test("a change of token clears the results and ends the subscription", async (t) => {
  const finch = await amber.owner.createAgent("finch");
  await finch.declare("hush", "Be brief.");
  const page = await openPlayground(t, finch.token);
  await listenTo(page, finch);
  await note(page).getByText("1 event.").waitFor();
  const ended = page.waitForEvent("requestfailed", (request) => /^{"query":"subscription/.test(request.postData() ?? ""));
  await useToken(page, amber.lark.token);
  await ended;
  assert.doesNotMatch(await everything(page), /hush/);
});

test("what is typed before there is a token stays when one is pasted", async (t) => {
  const page = await visit(t, browser, amber.url, "");
  await ready(page);
  await type(page, "query", "query Early { viewer { handle } }");
  await page.getByRole("tab", { name: "Early" }).waitFor();
  await useToken(page, amber.lark.token);
  assert.match(await textOf(page, "query"), /Early/);
});

test("two windows of one member both keep their edits", async (t) => {
  const context = await browser.newContext();
  const windows = { First: await context.newPage(), Second: await context.newPage() };
  for (const page of Object.values(windows)) {
    watch(t, page, [amber.url]);
    await page.goto(amber.url);
    await useToken(page, amber.lark.token);
  }
  t.after(() => context.close());
  for (const [name, page] of Object.entries(windows)) await type(page, "query", `query ${name} { __typename }`);
  for (const [name, page] of Object.entries(windows)) {
    await page.reload();
    await ready(page);
    assert.equal(await textOf(page, "query"), `query ${name} { __typename }`);
  }
});

test("Prettify changes only white space, by its button and by its keys", async (t) => {
  const page = await openPlayground(t, (await amber.owner.createAgent("swift")).token);
  const parameters = String.raw`{"z":9007199254740993,"404":1.0,"e":[],"s":"a, {b}: \"c\""}`;
  const variables = `{"tool":{"type":"function","name":"bash","parameters":${parameters}}}`;
  const query = `# Why
mutation($tool:JSON!){declareConfiguration(input:{message:"\\u00e9",configuration:{approvalMode:ASK,toolDefinitions:[$tool]}}){ # beside
# above
warnings,userErrors{message}}}

# Then
query{viewer{id}}`;
  const pretty = `# Why
mutation ($tool: JSON!) {
  declareConfiguration(
    input: {message: "\\u00e9", configuration: {approvalMode: ASK, toolDefinitions: [$tool]}}
  ) { # beside
    # above
    warnings,
    userErrors {
      message
    }
  }
}

# Then
query {
  viewer {
    id
  }
}`;
  for (const prettify of [() => press(page, "Prettify query"), () => editor(page, "variables").locator("textarea").press("Control+Shift+P")]) {
    await type(page, "query", query);
    await type(page, "variables", variables);
    await prettify();
    await eventually(() => textOf(page, "query"), pretty);
    assert.match(await textOf(page, "variables"), /^ {6}"404": 1\.0,$/m);
    assert.equal((await textOf(page, "variables")).replace(/\n *|(?<=":) /g, ""), variables);
  }

  await chooseTab(page, 1);
  const tidy = await textOf(page, "query");
  await type(page, "query", tidy.replace(/^ +/gm, ""));
  await press(page, "Prettify query");
  assert.equal(await textOf(page, "query"), tidy.trim().replace('{ type: "string" }', '{type: "string"}'));

  await chooseTab(page, 0);
  await type(page, "query", pretty.slice(0, pretty.indexOf("# Then")));
  assert.match(await run(page), /"userErrors": \[\]/);
  await type(page, "query", "{ viewer { configuration { configuration { toolDefinitions } } } }");
  const stored = await run(page);
  assert.ok(stored.replace(/\n *|(?<=":) /g, "").includes(parameters), stored);
});

test("a browser that cannot keep a number exact refuses to send it, on either page", async (t) => {
  const page = await openPlayground(t, amber.lark.token, { before: (page) => page.addInitScript("delete JSON.rawJSON") });
  page.on("request", (request) => assert.doesNotMatch(request.postData() ?? "", /900719925474099/));
  const refusal = /Nothing was sent: this browser cannot keep the number 9007199254740993 exact/;
  await type(page, "query", 'query($a: JSON) { evaluateApproval(name: "bash", arguments: $a) { __typename } }');
  await type(page, "variables", '{"a": {"n": 9007199254740993}}');
  assert.match(await run(page), refusal);
  await type(page, "variables", '{"a": {"n": 1.5, "s": "1.0"}}');
  assert.match(await run(page), /ApprovalDecision/);

  await page.goto(`${amber.url}/history`);
  const sendBack = `Promise.all([import("/assets/exact.js"), import("/assets/api.js")]).then(([{ parseExact }, { post }]) =>
    post("", JSON.stringify({ variables: parseExact('{"n": 9007199254740993}') })).then((response) => response.text()))`;
  assert.match(String(await page.evaluate(sendBack)), refusal);
});

test("a number that is kept exact still counts, and needs no source text from JSON.parse", async (t) => {
  const page = await visit(t, browser, `${amber.url}/history`, "");
  const text = '{"b":1e-07,"404":[9007199254740993,1.0,-0],"number":"1.0"}';
  const seen = await page.evaluate(`import("/assets/exact.js").then(({ parseExact }) => {
    const { parse } = JSON;
    JSON.parse = (text, revive) => parse(text, revive && ((key, value) => revive(key, value)));
    const value = parseExact('${text}');
    return [JSON.stringify(value), value.b * 2];
  })`);
  assert.deepEqual(seen, [text, 2e-7]);
});

test("a wrong token is named as the trouble", async (t) => {
  await shows(status(await visit(t, browser, amber.url, "amber_wrong")), refused);
});

test("a revoked token is noticed at the next request, and the member's next token finds their tabs", async (t) => {
  const heron = await amber.owner.createAgent("heron");
  const spare = await spareToken(heron);
  const page = await openPlayground(t, spare.secret);
  await workInPrivate(page);
  await spare.revoke();
  await press(page, "Execute query");
  await shows(status(page), refused);
  await ready(page);
  assert.doesNotMatch(await everything(page, { stored: false }), /hush/i);
  await useToken(page, heron.token);
  assert.match(await textOf(page, "query"), /Hush/);
});

test("a token that ends under an idle page is noticed, and until then nothing is redrawn", async (t) => {
  const stork = await amber.owner.createAgent("stork");
  for (const path of ["/", "/history"]) {
    const spare = await spareToken(stork);
    const page = await browser.newPage();
    watch(t, page, [amber.url]);
    await page.clock.install();
    await page.goto(amber.url + path);
    await page.getByLabel("Token").fill(spare.secret);
    await shows(status(page), "Signed in as stork");
    await spare.revoke();
    await eventually(() => page.clock.fastForward(15_000).then(() => status(page).textContent()), refused);
  }

  const page = await openPlayground(t, stork.token, { before: (page) => page.clock.install() });
  const result = await run(page);
  for (const _ of ["a check", "the next, which follows its end"]) {
    const checked = page.waitForResponse((response) => /publicId/.test(response.request().postData() ?? ""));
    let answered = false;
    void checked.then(() => (answered = true));
    await eventually(() => page.clock.fastForward(5_000).then(() => answered), true);
  }
  assert.equal(await textOf(page, "result"), result);
});

test("an executor's token works, and is not given up for asking what only a member may", async (t) => {
  const { secret } = await amber.owner.mutate("registerExecutor", { kind: "RUNNER", displayName: "Builder" }, "secret");
  const page = await openPlayground(t, secret);
  assert.match(await run(page), /unauthorized/);
  await type(page, "query", "{ claimedToolCalls { totalCount } }");
  assert.deepEqual(JSON.parse(await run(page)), { data: { claimedToolCalls: { totalCount: 0 } } });
  await shows(status(page), "Signed in as an executor");
});

test("a slow answer stays with its tab", async (t) => {
  const page = await openPlayground(t, amber.lark.token);
  for (const leave of [() => chooseTab(page, 2), () => press(page, "New tab")]) {
    await chooseTab(page, 0);
    /** @type {Promise<import("playwright-core").Route>} */
    const held = new Promise((hold) => page.route("**/graphql", (route) => (/WhoAmI/.test(route.request().postData() ?? "") ? hold(route) : route.continue())));
    await press(page, "Execute query");
    const route = await held;
    await leave();
    await type(page, "query", "{ __typename }");
    const other = await run(page);
    await route.continue();
    await (await route.request().response())?.finished();
    await page.unroute("**/graphql");
    assert.equal(await textOf(page, "result"), other);
    await chooseTab(page, 0);
    await eventually(async () => /"handle": "lark"/.test(await textOf(page, "result")), true);
    await chooseTab(page, 1);
    assert.equal(await textOf(page, "result"), "");
  }
});

test("a subscription shows every event, and says when it is stopped or the server goes", async (t) => {
  const robin = await amber.owner.createAgent("robin");
  const network = await startNetwork(t, amber.url);
  const page = await openPlayground(t, robin.token, { url: network.url });
  await listenTo(page, robin);
  const messages = ["one", "two", "three"];
  for (const message of messages) await robin.declare(message, message);
  await shows(note(page), "Listening. 3 events.");
  await press(page, "Stop query");
  await shows(note(page), "Stopped. 3 events.");

  await press(page, "Execute query");
  await shows(note(page), "Listening. 3 events.");
  network.cut();
  await shows(note(page), "The connection to the server was lost. Run it again to listen from then on. 3 events.");
  assert.deepEqual(JSON.parse(await textOf(page, "result")).events, messages.map((message) => ({ data: { changed: { message } } })));

  await chooseTab(page, 1);
  await press(page, "Execute query");
  await shows(note(page), "The server did not answer. The mutation may have been made: look before you run it again.");
  assert.equal(await textOf(page, "result"), "");
});

test("on a phone the query and its result each have the width", async (t) => {
  const page = await openPlayground(t, amber.lark.token, { before: (page) => page.setViewportSize({ width: 390, height: 800 }) });
  await run(page);
  for (const name of /** @type {const} */ (["query", "result"])) {
    const box = await editor(page, name).boundingBox();
    assert.ok(box && box.width > 280 && box.height > 120 && box.y + box.height <= 800, `${name}: ${JSON.stringify(box)}`);
  }
});

test("Tab leaves an editor, and Ctrl-Enter in the token field runs the open tab", async (t) => {
  const page = await visit(t, browser, amber.url, amber.lark.token);
  await page.getByLabel("Token").press("Control+Enter");
  await eventually(async () => /"handle": "lark"/.test(await textOf(page, "result")), true);

  const query = await textOf(page, "query");
  for (const name of /** @type {const} */ (["query", "result"])) {
    for (const key of ["Tab", "Shift+Tab"]) {
      const input = editor(page, name).locator("textarea");
      await input.press(key);
      assert.equal(await input.evaluate((element) => element.matches(":focus") && element.ownerDocument.hasFocus()), false, `${key} in ${name}`);
    }
  }
  assert.equal(await textOf(page, "query"), query);
});
