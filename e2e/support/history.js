// What the tests of the history page share.

import { after } from "node:test";
import { startAmber } from "./amber.js";
import { launchChromium, shows, visit } from "./browser.js";

/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */

export const bash = { type: "function", name: "bash", description: "Run a command." };
export const phone = { width: 390, height: 800 };

/** Starts a server and a browser for the tests of one file. */
export async function startHistory() {
  const [amber, browser] = await Promise.all([startAmber(), launchChromium()]);
  after(() => Promise.all([browser.close(), amber.stop()]));
  return {
    amber,
    browser,

    /**
     * Makes an agent with two changes, and a turn that ran between them.
     * @param {string} handle
     */
    async agentWithHistory(handle) {
      const agent = await amber.owner.createAgent(handle);
      await agent.declare("Begin", "You are a guide.\nAnswer in French.\nBe kind.\n");
      await agent.startTurn("Where is the station?");
      await agent.declare("Switch language", "You are a guide.\nAnswer in German.\nBe kind.\n", { toolDefinitions: [bash], approvalMode: "ASK" });
      return agent;
    },

    /**
     * Opens an owner's history as the account's owner, and waits until it is shown and live.
     * @param {TestContext} t
     * @param {{id: string}} owner
     * @param {{at?: Record<string, string>, url?: string, token?: string, viewport?: {width: number, height: number}}} [options]
     *   `at` is the rest of the address.
     */
    async open(t, { id }, { at, url = amber.url, token = amber.owner.token, ...options } = {}) {
      const page = await visit(t, browser, `${url}/history#${new URLSearchParams({ owner: id, ...at })}`, token, options);
      await shows(page.locator("#live"), "Live");
      await drawn(page);
      return page;
    },

    /**
     * Writes an agent's system prompt as the account's owner, and returns the payload.
     * @param {{id: string}} agent
     * @param {string} message
     * @param {string} content
     */
    edit: ({ id }, message, content) =>
      amber.owner.mutate("putPromptDocument", { owner: id, slot: "SYSTEM_PROMPT", content, message }, "change { id } version { id }"),

    /** @param {{id: string}} version */
    redact: ({ id }) => amber.owner.mutate("redactDocumentVersion", { version: id }, "", "DocumentVersionRefInput"),
  };
}

/** @param {Page} page */
export const drawn = (page) => page.locator("#detail:not([aria-busy])").waitFor();
/** @param {Page} page */
export const timeline = (page) => page.getByRole("navigation", { name: "Timeline" });
/** @param {Page} page */
export const title = (page) => page.getByRole("main").getByRole("heading", { level: 2 });
/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
export const follow = (page, name) => page.getByRole("main").getByRole("link", { name }).first().click();
/** @param {Page} page */
export const address = (page) => page.evaluate(() => Object.fromEntries(new URLSearchParams(location.hash.slice(1))));

/**
 * @param {Page} page
 * @param {string} message
 */
export async function choose(page, message) {
  await timeline(page).getByText(message, { exact: true }).click();
  await shows(title(page), message);
}

/**
 * Chooses an agent or a workspace in the picker.
 * @param {Page} page
 * @param {string} name
 */
export async function pick(page, name) {
  await page.locator("#owner summary").click();
  await page.getByLabel("Find an agent or workspace").fill(name);
  await page.keyboard.press("Enter");
  await shows(page.locator("#owner summary bdi"), name);
}

/**
 * Whether an element can be seen where it is, with no scrolling.
 * @param {import("playwright-core").Locator} locator
 */
export const inSight = (locator) =>
  locator.evaluate((element) => {
    const { left, top, width, height } = element.getClientRects()[0];
    return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
  });

/**
 * Stands between the page and the server for the next write that `pattern` finds in a request.
 * @param {Page} page
 * @param {RegExp} pattern
 * @param {(route: import("playwright-core").Route) => Promise<unknown>} handle
 */
export function intercept(page, pattern, handle) {
  let done = false;
  return page.route("**/graphql", (route) => {
    const body = route.request().postData() ?? "";
    if (done || !pattern.test(body) || body.includes('"dryRun":true')) return route.fallback();
    done = true;
    return handle(route);
  });
}

/**
 * Lets the server act on a request, and keeps its answer from the page.
 * @param {import("playwright-core").Route} route
 */
export const loseAnswer = (route) => route.fetch().then(() => route.abort());
