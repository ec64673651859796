// Works the Playground. An editor draws only the lines in view, so its text is asked of the editor itself.

import { eventually } from "./browser.js";

/** @import { Page } from "playwright-core" */

const editors = {
  query: ".graphiql-query-editor",
  variables: ".graphiql-editor-tool > :first-child",
  headers: ".graphiql-editor-tool > :last-child",
  result: ".result-window",
};

/** @typedef {keyof typeof editors} Editor */

/**
 * @param {Page} page
 * @param {Editor} name
 */
export const editor = (page, name) => page.locator(`${editors[name]} .CodeMirror`);

/** @param {Page} page */
export const note = (page) => page.locator("#result-note");

/** @param {Page} page */
export const ready = (page) => page.locator("#playground[aria-busy=false]").waitFor();

/**
 * @param {Page} page
 * @param {Editor} name
 * @returns {Promise<string>}
 */
export const textOf = (page, name) => editor(page, name).evaluate((/** @type {any} */ element) => element.CodeMirror.getValue());

/**
 * Replaces an editor's text. GraphiQL takes an edit up after a pause, which a timer set later outlasts.
 * @param {Page} page
 * @param {Exclude<Editor, "result">} name
 * @param {string} text
 */
export async function type(page, name, text) {
  if (name !== "query") await page.locator(`.graphiql-editor-tools [data-name=${name}]`).click();
  await editor(page, name).evaluate((/** @type {any} */ element, text) => {
    element.CodeMirror.setValue(text);
    return new Promise((resume) => setTimeout(resume, 100));
  }, text);
}

/**
 * @param {Page} page
 * @param {string} name How the button's name begins.
 */
export const press = (page, name) => page.getByRole("button", { name: new RegExp(`^${name}`) }).click();

/**
 * @param {Page} page
 * @param {number} index
 */
export async function chooseTab(page, index) {
  await page.locator(`#graphiql-session-tab-${index}`).click();
  await page.locator(`[aria-selected=true] > #graphiql-session-tab-${index}`).waitFor();
}

/**
 * Pastes a token, and waits for the GraphiQL that is made for it.
 * @param {Page} page
 * @param {string} token
 */
export async function useToken(page, token) {
  await ready(page);
  const previous = await note(page).elementHandle();
  await page.getByLabel("Token").fill(token);
  await eventually(async () => previous?.evaluate((element) => element.isConnected), false);
  await ready(page);
}

/**
 * Runs the open tab, and returns the result as it is shown.
 * @param {Page} page
 * @param {() => Promise<unknown>} [provoke] Repeated until there is a result.
 */
export async function run(page, provoke) {
  await press(page, "Execute query"); // which empties the result
  await eventually(async () => (await provoke?.(), (await textOf(page, "result")) !== ""), true);
  return textOf(page, "result");
}

/**
 * All the text that the page has: in sight, in its editors and, unless told otherwise, in storage.
 * @param {Page} page
 * @returns {Promise<string>}
 */
export const everything = (page, { stored = true } = {}) =>
  page.evaluate(`JSON.stringify([
    document.body.textContent,
    Array.from(document.querySelectorAll(".CodeMirror"), (element) => element.CodeMirror.getValue()),
    ${stored} && [localStorage, sessionStorage],
  ])`);
