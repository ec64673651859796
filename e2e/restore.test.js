import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, shows } from "./support/browser.js";
import { choose, intercept, loseAnswer, pick, startHistory, title } from "./support/history.js";

/** @import { Page } from "playwright-core" */

const { amber, agentWithHistory, open, edit } = await startHistory();

/** @param {{id: string}} agent */
async function standing({ id }) {
  const { node } = await amber.owner.query(`query($id: ID!) { node(id: $id) { ... on Profile {
    sequence configuration { configuration { approvalMode } } promptDocument(slot: SYSTEM_PROMPT) { current { content } }
  } } }`, { id });
  return [node.sequence, node.promptDocument.current.content.match(/French|German|Dutch/)[0], node.configuration.configuration.approvalMode];
}

/**
 * Opens the dialog of a change, and waits for its preview.
 * @param {Page} page
 * @param {string} message
 * @param {string} [choice]
 */
async function beginRestore(page, message, choice) {
  await choose(page, message);
  await page.getByRole("button", { name: "Restore…" }).click();
  const dialog = page.getByRole("dialog");
  if (choice) await dialog.getByLabel(choice).check();
  await dialog.locator(".primary:enabled").waitFor();
  return { dialog, confirm: dialog.getByRole("button", { name: "Restore" }) };
}

/**
 * Holds the page's next restore on its way to the server, and returns what lets it go on.
 * @param {Page} page
 */
async function holdRestore(page) {
  let release = () => {};
  const released = new Promise((resolve) => (release = () => resolve(null)));
  await intercept(page, /mutation Restore/, (route) => released.then(() => route.continue()));
  return release;
}

for (const [i, choice] of ["Prompts and configuration", "Only the system prompt"].entries()) {
  test(`neither a stale preview nor a double click overwrites a newer write (${choice})`, async (t) => {
    const agent = await agentWithHistory(`stale-${i}`);
    const page = await open(t, agent);
    const { dialog, confirm } = await beginRestore(page, "Begin", choice);
    await edit(agent, "Meanwhile", "You are a guide.\nAnswer in Dutch.\nBe kind.\n");

    await confirm.dblclick({ delay: 100 });
    await shows(dialog.getByRole("alert").locator("p"), "Not restored. Someone made a change meanwhile.");
    await dialog.getByLabel("Message").press("Enter");
    assert.ok(await confirm.isDisabled());

    await dialog.getByRole("button", { name: "Show the differences again" }).click();
    await shows(dialog.locator(".line del"), "Dutch");
    assert.deepEqual(await standing(agent), [3, "Dutch", "ASK"]);
    await dialog.getByLabel("Message").press("Enter");
    await shows(title(page), "Restore change 1");
    assert.deepEqual((await standing(agent)).slice(0, 2), [4, "French"]);
  });
}

test("one prompt is restored alone, after a warning of the edit that is lost", async (t) => {
  const agent = await agentWithHistory("alone");
  const page = await open(t, agent);
  const { dialog, confirm } = await beginRestore(page, "Begin", "Only the system prompt");
  await shows(dialog.locator(".card h3"), "System prompt");
  assert.match(await dialog.locator(".warning").innerText(), /alone's edit .* change 2/);
  await confirm.click();
  await shows(title(page), "Restore change 1");
  assert.deepEqual(await standing(agent), [3, "French", "ASK"]);
});

test("the preview warns of the edits that would be lost, and of no others", async (t) => {
  const agent = await amber.owner.createAgent("warned");
  for (const [n, text] of ["A\n", "A\nB\n", "A\nB\nC\n", "A\nB\nC\nD\n", "A\nB\nC\nD\n"].entries()) await agent.declare(`Edit ${n + 1}`, text);
  const { dialog } = await beginRestore(await open(t, agent), "Edit 2");
  assert.deepEqual((await dialog.locator(".warning").innerText()).match(/\d+/g)?.sort(), ["3", "4"]);
});

test("a workspace is chosen from the menu, and its character restored", async (t) => {
  const { workspace } = await amber.owner.mutate("createWorkspace", { name: "Library" }, "workspace { id }");
  const page = await open(t, await agentWithHistory("librarian"));
  await pick(page, "Library");
  await page.getByText("No changes yet").waitFor();

  for (const content of ["Speak softly", "Speak loudly"]) {
    await amber.owner.mutate("putPromptDocument", { owner: workspace.id, slot: "CHARACTER", content, message: content });
    await shows(title(page), "Speak softly");
  }
  await (await beginRestore(page, "Speak softly")).confirm.click();
  await shows(title(page), "Restore change 1");
  await shows(page.locator(".line ins"), "softly");
});

test("a restore under way does not offer to cancel, and tells how it ended", async (t) => {
  const agent = await agentWithHistory("underway");
  const page = await open(t, agent);
  const { dialog, confirm } = await beginRestore(page, "Begin");
  const release = await holdRestore(page);
  await confirm.click();
  await shows(dialog.getByRole("status"), "Restoring. It has been sent, so closing this will not stop it.");
  await shows(dialog.getByRole("button"), "Close", "Restore");
  await page.keyboard.press("Escape");
  release();
  await eventually(async () => (await page.locator("#notices p").textContent())?.split("\n")[0], "The restore of underway went through as change 3.");
  await shows(title(page), "Begin");
});

test("Back closes the dialog, and restores nothing", async (t) => {
  const agent = await agentWithHistory("back");
  const page = await open(t, agent);
  const { dialog } = await beginRestore(page, "Begin");
  await page.goBack();
  await shows(title(page), "Switch language");
  await shows(dialog);
  assert.deepEqual(await standing(agent), [2, "German", "ASK"]);
});

test("a restore whose answer is lost is found in the history", async (t) => {
  const agent = await agentWithHistory("lost");
  const page = await open(t, agent);
  const { confirm } = await beginRestore(page, "Begin");
  await intercept(page, /mutation Restore/, loseAnswer);
  await confirm.click();
  await shows(title(page), "Restore change 1");
  assert.equal((await standing(agent))[0], 3);
});

test("a restore that arrives late is said to be in doubt, and is not done twice", async (t) => {
  const agent = await agentWithHistory("late");
  const page = await open(t, agent);
  const { dialog, confirm } = await beginRestore(page, "Begin");
  let delayed = "";
  await intercept(page, /mutation Restore/, (route) => {
    delayed = route.request().postData() ?? "";
    return route.abort();
  });
  await confirm.click();
  assert.match(await dialog.getByRole("alert").innerText(), /may or may not have been restored/);

  await amber.owner.send("POST", "/graphql", delayed);
  await confirm.click();
  await shows(title(page), "Restore change 1");
  assert.equal((await standing(agent))[0], 3);
});
