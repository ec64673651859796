// The pages' main path, in the settings that the other tests leave out: another browser, and a reverse proxy.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startAmber } from "./support/amber.js";
import { eventually, launchChromium, launchFirefox, visit } from "./support/browser.js";
import { startNginx } from "./support/nginx.js";
import { ready, run, textOf, type } from "./support/playground.js";

/** @import { TestContext } from "node:test" */
/** @import { Browser, Page } from "playwright-core" */
/** @typedef {Awaited<ReturnType<typeof amber.owner.createAgent>>} Agent */

const amber = await startAmber({ AMBER_TRUSTED_PROXY: "127.0.0.1" });
after(amber.stop);

test("the main path in Firefox", (t) => walk(t, launchFirefox, amber.url, "fox"));

test("the main path behind nginx", async (t) => walk(t, launchChromium, await startNginx(t, amber.url), "proxied"));

/**
 * @param {TestContext} t
 * @param {() => Promise<Browser>} launch
 * @param {string} url
 * @param {string} handle Of a new agent.
 */
async function walk(t, launch, url, handle) {
  const agent = await amber.owner.createAgent(handle);
  const browser = await launch();
  try {
    const page = await visit(t, browser, url, agent.token);
    await page.getByText(`Signed in as ${handle}`).waitFor();
    await usePlayground(page, agent);
    await useHistory(page, agent);
  } finally {
    await browser.close();
  }
}

/**
 * @param {Page} page
 * @param {Agent} agent
 */
async function usePlayground(page, agent) {
  const exact = '{"seed":9007199254740993,"404":1.0}';
  await ready(page);
  await type(page, "query", `mutation($configuration: ConfigurationInput!) {
    declareConfiguration(input: { configuration: $configuration }) {
      change { configurationRevision { configuration { toolDefinitions } } }
      userErrors { message }
    }
  }`);
  await type(page, "variables", `{"configuration": {"approvalMode": "ASK", "toolDefinitions": [{"type": "function", "name": "roll", "parameters": ${exact}}]}}`);
  const result = await run(page);
  assert.ok(result.replace(/\s/g, "").includes(exact), result);

  // The stream stays open, so a proxy that buffered it would hold the event back.
  await type(page, "variables", "");
  await type(page, "query", `subscription { changed(owner: "${agent.id}", afterSequence: 1) { message } }`);
  await page.getByRole("button", { name: /^Execute query/ }).click();
  await agent.declare("Begin", "You are a guide.\nAnswer in French.\n");
  await eventually(async () => (await textOf(page, "result")).includes("Begin"), true);
}

/**
 * @param {Page} page
 * @param {Agent} agent
 */
async function useHistory(page, agent) {
  const main = page.getByRole("main");
  const timeline = page.getByRole("navigation", { name: "Timeline" });
  /** @param {string} name */
  const openView = (name) => page.getByRole("navigation", { name: "Views" }).getByRole("link", { name }).click();

  const execution = await agent.startTurn("Where is the station?");
  await agent.mutate("completeExecution", { execution, answer: "Tout droit." });
  await agent.declare("Switch language", "You are a guide.\nAnswer in German.\n");
  await page.getByRole("link", { name: "History" }).click();
  await main.getByRole("heading", { name: "Switch language" }).waitFor();
  await main.getByRole("insertion").getByText("German").waitFor();

  await page.getByRole("status").getByText("Live", { exact: true }).waitFor();
  await agent.declare("Add manners", "You are a guide.\nAnswer in German.\nBe kind.\n");
  await timeline.getByRole("link", { name: "Add manners" }).click();
  await main.getByRole("heading", { name: "Add manners" }).waitFor();

  await main.getByRole("link", { name: "Blame" }).click();
  for (const name of ["Begin", "Switch language", "Add manners"]) await main.getByRole("link", { name }).waitFor();

  await openView("Edit");
  await main.getByRole("textbox", { name: "System prompt" }).fill("You are a brief guide.\n");
  await main.getByLabel("Message").fill("Cut it short");
  await main.getByRole("button", { name: "Save", exact: true }).click();
  await timeline.getByRole("link", { name: "Cut it short" }).waitFor();
  const { viewer } = await agent.query("{ viewer { promptDocument(slot: SYSTEM_PROMPT) { current { content } } } }");
  assert.equal(viewer.promptDocument.current.content, "You are a brief guide.\n");

  await openView("Turns");
  await main.getByRole("link", { name: "Where is the station?" }).click();
  await main.getByText("Tout droit.").waitFor();
}
