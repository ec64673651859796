import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import { inRepository, model, startAmber } from "./support/amber.js";
import { eventually, launchChromium, shows, visit } from "./support/browser.js";

/** @import { Page } from "playwright-core" */

const [amber, browser] = await Promise.all([startAmber(), launchChromium()]);
after(() => Promise.all([browser.close(), amber.stop()]));

/**
 * @param {import("node:test").TestContext} t
 * @param {string} token
 */
async function openPlayground(t, token) {
  const page = await visit(t, browser, amber.url, token);
  await page.getByText("Signed in as").waitFor();
  return page;
}

/**
 * The editor draws only the lines in view, so the text is asked of the editor itself.
 * @param {Page} page
 * @returns {Promise<string>}
 */
const resultText = (page) => page.locator(".result-window .CodeMirror").evaluate((/** @type {any} */ editor) => editor.CodeMirror.getValue());

/**
 * Runs the open tab, and returns the result as it is shown.
 * @param {Page} page
 * @param {() => Promise<unknown>} [provoke] Repeated until there is a result.
 */
async function run(page, provoke) {
  await eventually(() => resultText(page), "");
  await page.getByRole("button", { name: /^Execute query/ }).click();
  await eventually(async () => (await provoke?.(), (await resultText(page)) !== ""), true);
  return resultText(page);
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

test("every example gives data and no error", async (t) => {
  const page = await openPlayground(t, amber.lark.token);
  const tabs = page.getByRole("tab");
  await eventually(() => tabs.count(), readdirSync(inRepository("internal/transport/web/examples")).length);

  const write = () => amber.lark.mutate("putPromptDocument", { slot: "SUMMARIZER", content: "Be brief." });
  for (const tab of await tabs.all()) {
    await tab.getByRole("button").first().click();
    const name = await tab.innerText();
    const text = await run(page, name.includes("Changes") ? write : undefined);
    const { data, errors } = JSON.parse(text);
    assert.equal(errors, undefined, `${name}: ${text}`);
    assert.ok(Object.values(data).every((value) => value && !value.userErrors?.length && value.nodes?.length !== 0), `${name}: ${text}`);
  }
});

test("a wrong token is named as the trouble", async (t) => {
  const page = await visit(t, browser, amber.url, "amber_wrong");
  await shows(page.locator("#token-status"), "Refused: this token is unknown, expired or revoked.");
});
