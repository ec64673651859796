// The Playground: a GraphiQL of its own for each token, so that nothing passes from one member to the next.

import { loadLibraries } from "./playground/libraries.js";
import { firstTabs, keptTabs, storageFor } from "./playground/tabs.js";
import { Workbench } from "./playground/workbench.js";
import { watchToken } from "./token.js";

/** @import { Tabs } from "./playground/tabs.js" */

const main = /** @type {HTMLElement} */ (document.getElementById("playground"));
const root = loadLibraries().then(() => ReactDOM.createRoot(main));

let token = "";
let left = new AbortController();
/** @type {Tabs | undefined} What was typed with no token. It is nobody's, so it stays for whoever pastes one. */
let unclaimed;
/** @type {Promise<() => void> | undefined} Runs the open tab. */
let runner;

// GraphiQL keeps the first storage that it is given, so this one follows the token.
const storage = storageFor(() => token, startAfresh);

function startAfresh() {
  unclaimed = undefined;
  show(token);
}

/** @param {string} next */
function show(next) {
  const typed = token ? undefined : unclaimed;
  token = next;
  unclaimed = undefined;
  left.abort();
  const { signal } = (left = new AbortController());

  runner = new Promise(async (resolve) => {
    const page = await root;
    if (signal.aborted) return;
    main.ariaBusy = "true";
    ReactDOM.flushSync(() => page.render(null));
    const kept = keptTabs(next);
    const tabs = kept.get() ?? (await firstTabs(next, typed));
    if (signal.aborted) return;
    /** @param {Tabs} edited */
    const onEdit = (edited) => (next ? kept.set(edited) : (unclaimed = edited));
    /** @param {() => void} run */
    const onReady = (run) => {
      main.ariaBusy = "false";
      resolve(run);
    };
    page.render(React.createElement(Workbench, { token: next, storage, tabs, onEdit, onReady, signal }));
  });
}

const takeUpToken = watchToken(show);

document.getElementById("token")?.addEventListener("keydown", async ({ key, ctrlKey, metaKey }) => {
  if (key !== "Enter") return;
  await takeUpToken();
  if (token && (ctrlKey || metaKey)) (await runner)?.();
});
