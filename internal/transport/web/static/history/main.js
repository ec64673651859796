// The history page: keeps the panes in step with the token, the URL and the server.

import { watchToken } from "../token.js";
import { Approvals } from "./approvals.js";
import { captureView } from "./capture.js";
import { changeView } from "./change.js";
import { ask, useToken } from "./client.js";
import { byId, h } from "./dom.js";
import { loadOwners } from "./owners.js";
import { currentRoute, href } from "./route.js";
import { empty, fill } from "./states.js";
import { follow } from "./live.js";
import { Timeline } from "./timeline.js";
import { views } from "./views.js";

const side = byId("side");
const detail = byId("detail");
const ownerMenu = /** @type {HTMLSelectElement} */ (byId("owner"));
const approvalsLink = /** @type {HTMLAnchorElement} */ (byId("approvals"));

/** What the page holds for one token. */
class Session {
  #ended = new AbortController();
  #leftView = new AbortController();
  #changes = new EventTarget();
  #leftOwner = new AbortController();
  /** @type {Promise<{preferred: string, approvals: Approvals}> | undefined} */
  #account;
  /** @type {{owner: string, timeline: Promise<Timeline>} | undefined} */
  #open;

  end() {
    this.#ended.abort();
    this.#leftOwner.abort();
  }

  /** Shows what the URL selects. */
  show() {
    return fill(detail, async () => {
      const { preferred, approvals } = await this.#signIn();
      const route = { owner: preferred, ...currentRoute() };
      history.replaceState(null, "", href(route));
      ownerMenu.value = route.owner;
      approvalsLink.href = href({ owner: route.owner, view: "approvals" });
      approvalsLink.ariaCurrent = route.view === "approvals" ? "true" : null;

      const timeline = await this.#timelineOf(route.owner);
      const change = approvalsLink.ariaCurrent ? undefined : (route.change ?? timeline.latest?.id);
      timeline.select(change);
      const { node } = await ask(`query($id: ID!) { node(id: $id) { id ... on Owner { viewerCanWrite }
        ... on Profile { kind name: displayName viewerPermissions } ... on Workspace { name } } }`, { id: route.owner });
      const owner = { kind: "WORKSPACE", viewerPermissions: [], ...node };
      byId("views").replaceChildren(...views.filter(({ offered }) => offered(owner)).map(({ view, title }) => h("a", { href: href({ owner: owner.id, view }) }, title)));
      this.#leftView.abort();
      const { signal } = (this.#leftView = new AbortController());
      /** @type {import("./views.js").Context} */
      const context = {
        owner,
        signal,
        onChange: (listener) => this.#changes.addEventListener("change", listener, { signal }),
        onExecution: (listener) => void follow({ query: "subscription { executionChanged { id } }", onData: (data) => listener(data.executionChanged.id), onState() {} }, signal),
      };
      const chosen = views.find(({ view }) => view === route.view);
      if (chosen) return chosen.render(route, context);
      if (route.view === "approvals") return approvals.view();
      if (route.capture) return captureView(route, context);
      if (change) return changeView({ ...route, change });
      return empty("No changes yet", "The first one will appear here as soon as it is written.");
    });
  }

  #signIn() {
    const { signal } = this.#ended;
    return (this.#account ??= loadOwners().then(
      ({ human, preferred, menu }) => {
        signal.throwIfAborted();
        ownerMenu.replaceChildren(...menu);
        side.hidden = false;
        return { preferred: preferred.id, approvals: new Approvals(human, showWaiting, signal) };
      },
      (error) => {
        this.#account = undefined; // so that trying again does
        throw error;
      },
    ));
  }

  /** @param {string} owner */
  #timelineOf(owner) {
    if (this.#open?.owner !== owner) this.#open = { owner, timeline: this.#openTimeline(owner) };
    return this.#open.timeline;
  }

  /** @param {string} owner */
  async #openTimeline(owner) {
    this.#leftOwner.abort();
    const { signal } = (this.#leftOwner = new AbortController());
    clearTimeline();
    const timeline = new Timeline(owner);
    await timeline.load().catch((error) => {
      if (!signal.aborted) this.#open = undefined;
      throw error;
    });
    signal.throwIfAborted();
    byId("timeline").append(timeline.element);
    timeline.follow((added, previous) => {
      // An older change is left alone under its reader's eyes, unless its text may have been erased.
      const { change, view, capture } = currentRoute();
      this.#changes.dispatchEvent(new Event("change"));
      if (view !== "approvals" && !capture && !views.some((each) => each.view === view) && (!change || change === previous?.id || capture || added.redacted.length)) void this.show();
    }, signal);
    return timeline;
  }
}

function clearTimeline() {
  byId("timeline").replaceChildren();
  byId("live").replaceChildren();
}

/** @param {number} total */
function showWaiting(total) {
  approvalsLink.hidden = false;
  approvalsLink.replaceChildren("Approvals", h("span", total ? "badge waiting" : "badge", total ? `${total} waiting` : "None waiting"));
}

/** @type {Session | undefined} */
let session;

watchToken((token) => {
  session?.end();
  useToken(token);
  side.hidden = approvalsLink.hidden = true;
  clearTimeline();
  detail.replaceChildren();
  session = token ? new Session() : undefined;
  void (session?.show() ?? fill(detail, () =>
    empty("See what changed, and which turns ran with it", "Paste a token above to read the history of your agents and workspaces."),
  ));
});

addEventListener("hashchange", async () => {
  await session?.show();
  detail.scrollTo(0, 0);
});

ownerMenu.addEventListener("change", () => {
  location.hash = href({ owner: ownerMenu.value });
});
