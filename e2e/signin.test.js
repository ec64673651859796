import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { startAmber } from "./support/amber.js";
import { eventually, launchChromium, launchChromiumIn, shows, watch } from "./support/browser.js";
import { everything, press, ready, run, textOf, type } from "./support/playground.js";
import { client, startProvider } from "./support/provider.js";
import { startNetwork } from "./support/network.js";

/** @import { Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

const browser = await launchChromium();
after(() => browser.close());

/**
 * Amber, started while its provider is down, and a page that reaches it at another origin, as through a proxy.
 * @param {TestContext} t
 * @param {{newPage(): Promise<Page>}} [opener]
 */
async function startSite(t, opener = browser) {
  const provider = await startProvider();
  t.after(provider.stop);
  const amber = await startAmber({
    AMBER_OIDC_ISSUER: provider.issuer,
    AMBER_OIDC_CLIENT_ID: client.id,
    AMBER_OIDC_CLIENT_SECRET: client.secret,
    AMBER_LOG_LEVEL: "debug",
  });
  const { url } = await startNetwork(t, amber.url);
  t.after(amber.stop);
  const page = await opener.newPage();
  watch(t, page, [url, provider.issuer]);
  /** @param {string} handle */
  const invite = (handle) => amber.owner.mutate("createHuman", { handle, email: `${handle}@example.com` });
  return { provider, amber, url, page, invite, status: page.locator("#token-status") };
}

/**
 * @param {Page} page
 * @param {string} name
 */
const button = (page, name) => page.getByRole("button", { name, exact: true });

/**
 * @param {Page} page
 * @param {string} name
 */
async function signIn(page, name) {
  await button(page, "Sign in").click();
  await page.locator("[name=login]").fill(name);
  await page.locator("[name=password]").fill("any");
  await button(page, "Sign-in").click();
  await button(page, "Continue").click();
  await page.locator("#token-status:not(:empty)").waitFor();
}

test("a person signs in on the Playground, is known on the history page, and signs out", async (t) => {
  const { provider, amber, url, page, invite, status } = await startSite(t);
  provider.open([url]);
  await invite("ada");
  await page.goto(url);
  await shows(status, "Sign in, or paste a token.");
  await signIn(page, "ada");
  await shows(status, "Signed in as ada");
  assert.equal(page.url(), `${url}/`);

  await page.getByRole("link", { name: "History" }).click();
  await page.waitForURL(/history/);
  await shows(status, "Signed in as ada");
  const ada = amber.owner.as(await page.getByLabel("Token").inputValue());
  await ada.query("{ viewer { id } }");
  await button(page, "Sign out").click();
  await shows(status, "Sign in, or paste a token.");
  await assert.rejects(ada.query("{ viewer { id } }"), /unauthorized/);
});

test("a sign-in that has ended is noticed, and the next finds the same tabs", async (t) => {
  const { provider, amber, url, page, invite, status } = await startSite(t);
  provider.open([url]);
  await invite("ada");
  await page.goto(url);
  await signIn(page, "ada");
  await ready(page);
  await type(page, "query", "query Mine { viewer { tokens { id } } }");
  const ada = amber.owner.as(await page.getByLabel("Token").inputValue());
  for (const { id } of JSON.parse(await run(page)).data.viewer.tokens) {
    await amber.owner.mutate("revokeToken", { id }, "", "IdInput");
  }
  await assert.rejects(ada.query("{ viewer { id } }"), /unauthorized/);
  await press(page, "Execute query");
  await shows(status, "Refused: this token is unknown, expired or revoked. Sign in, or paste another.");

  await page.context().clearCookies();
  await signIn(page, "ada");
  await shows(status, "Signed in as ada");
  await ready(page);
  assert.match(await textOf(page, "query"), /Mine/);
  await button(page, "Sign out").click();
  await shows(status, "Sign in, or paste a token.");
  await ready(page);
  assert.doesNotMatch(await everything(page), /Mine|amber_\w/);
});

test("no code or token is left in a URL, a Referer, the browser's history or the log", async (t) => {
  const directory = mkdtempSync(join(tmpdir(), "amber-e2e-"));
  const context = await launchChromiumIn(directory);
  t.after(() => context.close().then(() => rmSync(directory, { recursive: true, force: true })));
  const { provider, amber, url, page, invite, status } = await startSite(t, context);
  provider.open([url]);
  await invite("ada");
  /** @type {string[]} */
  const sent = [];
  page.on("request", (request) => sent.push(request.url(), request.headers().referer ?? ""));

  await page.goto(`${url}/history#view=approvals`);
  await signIn(page, "ada");
  await shows(status, "Signed in as ada");
  assert.match(page.url(), /\/history#.*view=approvals/);
  const secrets = [...provider.codes, await page.getByLabel("Token").inputValue(), client.secret];
  assert.equal(secrets.length, 3);

  await context.close();
  const profile = join(directory, "Default");
  const visited = readdirSync(profile).filter((name) => name.startsWith("History")).map((name) => readFileSync(join(profile, name), "latin1")).join();
  assert.ok(visited.includes(`${url}/history`), "Chromium kept no history");
  for (const [place, text] of Object.entries({ sent: sent.join(), visited, log: amber.log() })) {
    assert.deepEqual(secrets.filter((secret) => text.includes(secret)), [], place);
  }
});

test("a code that comes in the query works, and leaves the tab's history", async (t) => {
  const { provider, url, page, invite, status } = await startSite(t);
  provider.open([url], { formPost: false });
  await invite("ada");
  await page.goto(`${url}/history`);
  const returned = page.waitForRequest(/\/auth\/callback\?code=/);
  await signIn(page, "ada");
  await returned;
  await shows(status, "Signed in as ada");
  const { entries } = await (await page.context().newCDPSession(page)).send("Page.getNavigationHistory");
  assert.deepEqual(entries.filter((entry) => entry.url.includes("/auth/callback")), []);
});

test("an unknown person, an unverified address and a change of mind are each explained", async (t) => {
  const { provider, url, page, invite, status } = await startSite(t);
  provider.open([url]);
  await invite("unverified");
  await page.goto(`${url}/history`);
  await signIn(page, "stranger");
  await shows(status, 'Sign-in failed: no member has the address "stranger@example.com": ask an admin to add you');
  await page.context().clearCookies();
  await signIn(page, "unverified");
  await shows(status, 'Sign-in failed: the provider has not verified the address "unverified@example.com"');
  await page.context().clearCookies();
  await button(page, "Sign in").click();
  await page.getByRole("link", { name: "Cancel" }).click();
  await page.waitForURL(`${url}/history`);
  await shows(status, "Sign-in failed: the provider answered access_denied");
});

test("an answer with another state is not traded", async (t) => {
  const { provider, url, page, status } = await startSite(t);
  provider.open([url]);
  page.on("request", (request) => assert.doesNotMatch(request.url(), /\/auth\/code/));
  await page.goto(`${url}/history`);
  await button(page, "Sign in").click();
  await page.locator("[name=login]").waitFor();
  for (const destination of [`${url}/history`, `${url}/`]) { // the second time, no sign-in is under way
    await page.goto(`${url}/auth/callback?code=a&state=another`, { waitUntil: "commit" });
    await page.waitForURL(destination);
    await shows(status, "Sign-in failed: that sign-in did not begin in this tab");
  }
});

test("with the provider down a pasted token works, and later ties its holder to their sign-in", async (t) => {
  const { provider, amber, url, page, status } = await startSite(t);
  await page.goto(`${url}/history`);
  await page.getByLabel("Token").fill(amber.owner.token);
  await shows(status, "Signed in as owner");
  assert.equal(await button(page, "Sign out").isVisible(), false);
  await button(page, "Sign in").click();
  await eventually(async () => /provider is unreachable/.test(await status.innerText()), true);

  provider.open([url]);
  await amber.owner.mutate("setEmail", { email: "grace@example.com" });
  await signIn(page, "grace");
  await shows(status, "Signed in as owner");
  await button(page, "Sign out").click();
  await shows(status, "Sign in, or paste a token.");
  await amber.owner.query("{ viewer { id } }");
});
