// Browsers as they are installed, with nothing within their reach but loopback.

import assert from "node:assert/strict";
import { chromium, firefox } from "playwright-core";
import { eventually, patience } from "./eventually.js";
import { findProgram } from "./programs.js";

/** @import { Browser, BrowserContextOptions, Locator, Page } from "playwright-core" */

export { eventually };

export const launchChromium = () => chromium.launch(launchOptions());

/**
 * Chromium with a profile on disk, where it keeps its history.
 * @param {string} directory
 */
export const launchChromiumIn = (directory) => chromium.launchPersistentContext(directory, launchOptions());

function launchOptions() {
  return {
    executablePath: findProgram("CHROMIUM", "chromium", "chromium-browser", "google-chrome"),
    args: ["--disable-gpu", "--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  };
}

/**
 * A stock Firefox, over WebDriver BiDi. Playwright's own preferences turn off its updates, telemetry and block lists.
 * From 1.65, Playwright opens no page without emulation.setMediaFeaturesOverride, which Firefox 153 ESR lacks.
 */
export const launchFirefox = () =>
  firefox.launch({
    channel: "moz-firefox",
    executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
    // Firefox then ends itself rather than connect to another machine.
    env: { ...process.env, MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1" },
    firefoxUserPrefs: {
      "network.dns.disabled": true,
      "network.trr.mode": 5, // nor DNS over HTTPS
      "network.proxy.type": 0,
      "network.captive-portal-service.enabled": false,
      "browser.region.network.url": "",
      "dom.push.connection.enabled": false,
      "extensions.systemAddon.update.enabled": false,
      "services.settings.server": "data:,#remote-settings-dummy/v1",
    },
  });

/**
 * Opens a page, watches it, and pastes a token.
 * @param {import("node:test").TestContext} t
 * @param {Browser} browser
 * @param {string} url
 * @param {string} token
 * @param {BrowserContextOptions} [options]
 */
export async function visit(t, browser, url, token, options) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  watch(t, page, [url]);
  await page.goto(url);
  await page.getByLabel("Token").fill(token);
  return page;
}

/**
 * Fails the test if the page throws, breaks its content security policy, opens an alert or asks
 * anything of an origin that is not among those of the URLs. It closes the page at the end.
 * @param {import("node:test").TestContext} t
 * @param {Page} page
 * @param {string[]} urls
 */
export function watch(t, page, urls) {
  page.setDefaultTimeout(patience);
  const origins = urls.map((url) => new URL(url).origin);

  /** @type {string[]} */
  const offences = [];
  page.on("pageerror", (error) => offences.push(String(error.stack)));
  page.on("dialog", (dialog) => offences.push(`alert: ${dialog.message()}`));
  page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && offences.push(message.text()));
  page.on("request", (request) => origins.includes(new URL(request.url()).origin) || offences.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(offences, []);
  });
}

/**
 * Waits until the elements that a locator finds hold exactly these texts.
 * @param {Locator} locator
 * @param {string[]} texts
 */
export const shows = (locator, ...texts) => eventually(() => locator.allTextContents(), texts);
