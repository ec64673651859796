// Where the reader is in a view. It is kept with the browser's history entry, for Back and reload.

import { byId } from "./dom.js";

/**
 * It names elements by position, so that it holds none of their text, and it names one rather than
 * a scroll offset, since the height of what has not been in sight is only a guess.
 * @typedef {object} Place
 * @property {boolean[]} open The state of each disclosure.
 * @property {number[]} path The way from the pane to the first element in sight, child by child.
 * @property {number} top Where that element began on the screen.
 */

const detail = byId("detail");
const narrow = matchMedia("(width < 760px)");
const scrollPause = 150;

/** Whether the pane shows what the address names. */
let settled = false;
let timer = 0;

/** On a narrow screen the whole page scrolls. */
const scroller = () => (narrow.matches ? document.documentElement : detail);

/** Yields the disclosures that can be seen, even those that appear as earlier ones are opened. */
function* disclosures() {
  for (const details of detail.getElementsByTagName("details")) {
    if (!details.parentElement?.closest("details:not([open])")) yield details;
  }
}

function save() {
  if (!settled) return;
  const edge = narrow.matches ? 0 : detail.getBoundingClientRect().top;
  /** @param {Element} element */
  const inSight = (element) =>
    element.getBoundingClientRect().bottom > edge && element.checkVisibility() && getComputedStyle(element).position !== "sticky";
  const path = [];
  /** @type {Element} */
  let anchor = detail;
  for (let i; (i = [...anchor.children].findIndex(inSight)) >= 0; anchor = anchor.children[i] ?? anchor) path.push(i);
  /** @type {Place} */
  const place = { open: Array.from(disclosures(), ({ open }) => open), path, top: anchor.getBoundingClientRect().top };
  history.replaceState({ place }, "");
}

/**
 * Notes that the pane's content is about to go.
 * @param {{remember?: boolean}} [options] To remember the place, if the address is staying.
 */
export function leavePlace({ remember = false } = {}) {
  if (remember) save();
  settled = false;
}

/**
 * Scrolls a new view to where its reader left it, or else to its target, or else to its top.
 * @param {boolean} pastMenu Whether a narrow screen should skip the side pane, which it has above the view.
 */
export function takePlace(pastMenu) {
  const target = detail.querySelector(".target");
  scroller().scrollTo(0, 0);
  if (history.state?.place) restore(history.state.place);
  else if (target) target.scrollIntoView({ block: target.clientHeight < innerHeight / 2 ? "center" : "start" });
  else if (pastMenu) detail.scrollIntoView();
  // A failure is no place to come back to.
  settled = !detail.firstElementChild?.matches(".problem");
}

/** @param {Place} place */
function restore({ open, path, top }) {
  let i = 0;
  for (const details of disclosures()) {
    details.open = open[i++] ?? details.open;
    if (details.open) details.dispatchEvent(new Event("toggle")); // so that its content is built now
  }
  const anchor = path.reduce((/** @type {Element} */ parent, child) => parent.children[child] ?? parent, detail);
  anchor.scrollIntoView(); // which gives the passages around it their true heights
  scroller().scrollBy(0, anchor.getBoundingClientRect().top - top);
}

function saveSoon() {
  clearTimeout(timer);
  timer = setTimeout(save, scrollPause);
}

history.scrollRestoration = "manual";
// Nothing comes before the Back button, so the place is kept as it changes; but not at every frame,
// since browsers limit how often an entry may be replaced.
for (const type of ["scroll", "toggle"]) addEventListener(type, saveSoon, { capture: true });
for (const type of ["click", "beforeunload"]) addEventListener(type, save, { capture: true });
addEventListener("popstate", () => clearTimeout(timer));
