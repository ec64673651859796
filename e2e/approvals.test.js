import assert from "node:assert/strict";
import { test } from "node:test";
import { shows } from "./support/browser.js";
import { intercept, loseAnswer, startHistory } from "./support/history.js";
import { startNetwork } from "./support/network.js";

/** @import { Page } from "playwright-core" */

const { amber, agentWithHistory, open } = await startHistory();
const at = { view: "approvals" };

/**
 * Makes an agent whose executor serves bash, and a turn in which it can ask to run commands.
 * @param {string} handle
 */
async function asker(handle) {
  const agent = await agentWithHistory(handle);
  const { executor, secret } = await agent.mutate("registerExecutor", { kind: "APPLICATION", displayName: "Shell", agent: agent.id }, "executor { id } secret");
  await agent.as(secret).mutate("announceTools", { tools: [{ name: "bash" }] });
  const execution = await agent.startTurn("Tidy up");
  /** @param {string[]} commands */
  const askToRun = (...commands) =>
    agent.mutate("recordStep", { execution, number: 1, toolCalls: commands.map((command, i) => ({ callId: `call${i}`, name: "bash", arguments: { command } })) });
  return { agent, executor, execution, askToRun };
}

/** @type {(page: Page, command: string) => import("playwright-core").Locator} */
const call = (page, command) => page.getByRole("region", { name: "Call of bash" }).filter({ hasText: command });
/** @type {(page: Page, command: string) => import("playwright-core").Locator} */
const verdict = (page, command) => call(page, command).locator("footer .badge");
/** @type {(page: Page, command: string) => Promise<void>} */
const approve = (page, command) => call(page, command).getByRole("button", { name: "Approve" }).click();

test("a person approves one call and denies another, which the agent itself cannot", async (t) => {
  const { agent, execution, askToRun } = await asker("asker");
  const page = await open(t, agent);
  await page.getByRole("link", { name: "Approvals" }).click();
  await askToRun("make clean", "make publish");
  await shows(page.locator("#waiting"), "2 waiting");

  const agentsPage = await open(t, agent, { token: agent.token, at });
  await call(agentsPage, "make clean").getByText("Only a person may decide").waitFor();

  await call(page, "make publish").getByLabel("Reason").fill("Not on a Friday");
  await call(page, "make clean").getByRole("button", { name: "Approve" }).dblclick();
  await shows(call(page, "make clean").locator("footer > *"), "Approved by owner", "It has not run yet: it waits for its executor.");
  await call(page, "make publish").getByRole("button", { name: "Deny" }).click();
  await shows(verdict(page, "make publish"), "Denied by owner");
  await shows(verdict(agentsPage, "make"), "Approved by owner", "Denied by owner");
  await shows(page.locator("#waiting"), "None waiting");

  const { node } = await agent.query("query($execution: ID!) { node(id: $execution) { ... on Execution { steps { toolCalls { status } } } } }", { execution });
  assert.deepEqual(node.steps[0].toolCalls, [{ status: "QUEUED" }, { status: "DENIED" }]);
});

test("a command of several lines is shown line by line", async (t) => {
  const { agent, askToRun } = await asker("scripted");
  const script = 'cd "my project"\nmake test\n';
  await askToRun(script);
  const page = await open(t, agent, { at });
  await shows(call(page, "my project").locator("dt, dd"), "command", script);
});

test("an approval whose answer is lost is shown as made", async (t) => {
  const { agent, askToRun } = await asker("unheard");
  await askToRun("make lost");
  const page = await open(t, agent, { at });
  await intercept(page, /mutation Decide/, loseAnswer);
  await approve(page, "make lost");
  await shows(verdict(page, "make lost"), "Approved by owner");
  await shows(page.getByRole("alert"));
});

test("an approval that never arrived is said to be in doubt, and can be made again", async (t) => {
  const { agent, askToRun } = await asker("unsent");
  await askToRun("make again");
  const page = await open(t, agent, { at });
  await intercept(page, /mutation Decide/, (route) => route.abort());
  await approve(page, "make again");
  assert.match(await page.getByRole("alert").innerText(), /may or may not have been made/);
  await approve(page, "make again");
  await shows(verdict(page, "make again"), "Approved by owner");
});

test("an approved call that nobody serves is shown to have failed", async (t) => {
  const { agent, executor, askToRun } = await asker("unserved");
  await askToRun("make nothing");
  const page = await open(t, agent, { at });
  await amber.owner.mutate("removeExecutor", { id: executor.id }, "", "IdInput");
  await approve(page, "make nothing");
  await shows(verdict(page, "make nothing"), "Approved by owner, but failed");
  assert.match(await call(page, "make nothing").locator("footer").innerText(), /tool_not_served/);
});

test("a call whose turn was canceled while the connection was down says so", async (t) => {
  const { agent, execution, askToRun } = await asker("canceled");
  await askToRun("make haste");
  const network = await startNetwork(t, amber.url);
  const page = await open(t, agent, { at, url: network.url });
  network.cut();
  await shows(page.locator("#live"), "Reconnecting");
  await agent.mutate("cancelExecution", { id: execution }, "", "IdInput");
  network.mend();
  await shows(verdict(page, "make haste"), "Canceled");
});
