// The browser of the benchmark's job "pages". It reads {url, token, links} as JSON, opens each link with
// nothing cached, and prints how many milliseconds each took to show its place.

import { json } from "node:stream/consumers";
import { launchChromium } from "./support/browser.js";

/**
 * @typedef {object} Link
 * @property {string} name
 * @property {string} fragment
 * @property {string} shows A text that the view has.
 * @property {boolean} targeted Whether that text is in the element that the link points at.
 */

const { url, token, links } = /** @type {{url: string, token: string, links: Link[]}} */ (await json(process.stdin));
const browser = await launchChromium();
try {
  const times = [];
  for (const link of links) times.push(await time(link));
  console.log(JSON.stringify(times));
} finally {
  await browser.close();
}

/** @param {Link} link */
async function time(link) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  await page.addInitScript((token) => sessionStorage.setItem("amber:token", token), token);
  await page.addInitScript(watchForPlace, link);
  await page.goto(`${url}/history#${link.fragment}`);
  const took = await page.evaluate("placeShown").catch((error) => Promise.reject(new Error(`${link.name}: ${error.message}`)));
  await page.close();
  return took;
}

/**
 * Runs in the page, before its own scripts. `placeShown` gives the time from navigation until
 * the first frame that has the place was drawn.
 * @param {Link} link
 */
function watchForPlace({ shows, targeted }) {
  const patience = 30_000;

  function isShown() {
    const detail = document.querySelector("#detail:not([aria-busy=true])");
    const target = detail?.querySelector(".target");
    const place = targeted ? target : detail;
    if (!place || (target && !isInView(target))) return false;
    return [place.textContent, place.querySelector("textarea")?.value].some((text) => text?.includes(shows));
  }

  /** @param {Element} element */
  function isInView(element) {
    const { top, bottom } = element.getBoundingClientRect();
    return top < bottom && bottom > 0 && top < innerHeight;
  }

  async function wait() {
    while (performance.now() < patience) {
      await new Promise(requestAnimationFrame);
      if (isShown()) return new Promise((drawn) => setTimeout(() => drawn(performance.now())));
    }
    throw new Error(`“${shows}” never came into view. The page has: ${document.querySelector("#detail")?.textContent?.slice(0, 500)}`);
  }

  Object.assign(window, { placeShown: wait() });
}
