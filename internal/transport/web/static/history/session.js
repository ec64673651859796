// All that the page holds for one token. It keeps the panes in step with the address and the server.

import { showWaiting } from "./approvals.js";
import { captureView } from "./capture.js";
import { changeView } from "./change.js";
import { ask, token } from "./client.js";
import { byId, h } from "./dom.js";
import { Channel, followChanges, followExecutions, followRedactions } from "./events.js";
import { Stream } from "./live.js";
import { defaultOwner, OwnerPicker, readOwner } from "./owners.js";
import { leavePlace, takePlace } from "./place.js";
import { amendRoute, currentRoute, href } from "./route.js";
import { empty, fill, keepingFocus } from "./states.js";
import { Timeline } from "./timeline.js";
import { views } from "./views.js";
import { label } from "./words.js";

/** @import { Route } from "./route.js" */
/** @import { ChangeRef, Context, ShownOwner, Viewer } from "./views.js" */

const detail = byId("detail");
const pageTitle = document.title;

/** The views that may show the texts of owners other than their own. */
const quotingViews = ["captures", "turns", "search"];

const startQuery = `query Start { viewer { id kind handle name: displayName } changes(first: 1) { nodes { cursor } } }`;

export class Session {
  #ended = new AbortController();
  #leftOwner = new AbortController();
  #leftView = new AbortController();
  #stream = new Stream(token, showLiveness, this.#ended.signal);
  /** @type {Channel<ChangeRef>} */
  #changes = new Channel();
  /** @type {Channel<string>} */
  #executions = new Channel();
  /** @type {Promise<{viewer: Viewer, picker: OwnerPicker}> | undefined} */
  #started;
  /** @type {Timeline | undefined} */
  #timeline;

  /** Takes all that was this member's off the page. */
  end() {
    for (const scope of [this.#leftView, this.#leftOwner, this.#ended]) scope.abort();
    leavePlace();
    byId("side").hidden = byId("waiting").hidden = true;
    for (const id of ["owner", "views", "waiting", "live", "timeline", "detail", "notices"]) byId(id).replaceChildren();
    document.title = pageTitle;
  }

  /** Shows what the address names. */
  show() {
    const { change, view } = currentRoute();
    void fill(detail, () => this.#draw(), () => takePlace(Boolean(change || view)));
  }

  async #draw() {
    leavePlace();
    this.#leftView.abort();
    const { signal } = (this.#leftView = new AbortController());
    const onChange = this.#changes.listenFromNow(signal);
    const onExecution = this.#executions.listenFromNow(signal);

    const asked = currentRoute();
    const starting = this.#start();
    const [{ viewer, picker }, owner] = await Promise.all([
      starting,
      asked.owner ? readOwner(asked.owner) : starting.then(({ viewer }) => defaultOwner(viewer)),
    ]);
    signal.throwIfAborted();

    // An address that leaves the change open is given the latest, so that it means the same tomorrow.
    const chosen = views.find(({ view }) => view === asked.view);
    amendRoute({ owner: owner?.id ?? asked.owner, change: asked.change || (chosen ? undefined : owner?.lastChange?.id) });
    const route = currentRoute();
    const readable = typeof owner?.sequence === "number" ? owner : undefined;
    picker.show(owner);
    showLinks(route, viewer, readable);
    document.title = owner ? `${owner.name} · ${pageTitle}` : pageTitle;
    this.#follow(readable);
    this.#timeline?.show(route);
    if (!readable) throw new Error("This token cannot read that history. Choose another agent or workspace.");

    /** @type {Context} */
    const context = { viewer, owner: readable, signal, onChange, onExecution };
    if (chosen) return chosen.render(route, context);
    if (route.capture) return captureView(route, context);
    if (route.change) return changeView(route, context);
    onChange(() => this.show());
    return empty("No changes yet", "The first one will appear here as soon as it is written.");
  }

  /** Sets up what does not depend on the address, once it has succeeded. */
  #start() {
    const { signal } = this.#ended;
    return (this.#started ??= ask(startQuery).then(
      ({ viewer, changes }) => {
        signal.throwIfAborted();
        const picker = new OwnerPicker(viewer);
        byId("owner").append(picker.element);
        byId("side").hidden = false;
        showWaiting(this.#executions.listenFromNow(signal), signal);
        followExecutions(this.#stream, (id) => this.#executions.send(id), signal);
        followRedactions(this.#stream, changes.nodes[0]?.cursor, (owner) => {
          if (owner !== this.#timeline?.owner && quotingViews.includes(currentRoute().view ?? "")) this.#erase();
        }, signal);
        return { viewer, picker };
      },
      (error) => {
        this.#started = undefined;
        throw error;
      },
    ));
  }

  /**
   * Turns the timeline and the stream to an owner.
   * @param {ShownOwner} [owner]
   */
  #follow(owner) {
    if (owner?.id === this.#timeline?.owner) return;
    this.#leftOwner.abort();
    const { signal } = (this.#leftOwner = new AbortController());
    this.#timeline = owner && new Timeline(owner.id);
    byId("timeline").replaceChildren(this.#timeline?.element ?? "");
    if (!owner) return;
    followChanges(this.#stream, owner, (change) => {
      this.#timeline?.add(change);
      if (change.redacted.length) this.#erase();
      else this.#changes.send(change);
    }, signal);
  }

  /** The one reason to redraw a view under its reader: it may show a text that has been redacted. */
  #erase() {
    leavePlace({ remember: true });
    keepingFocus(detail, () => detail.replaceChildren());
    this.show();
  }
}

/**
 * @param {Route} route
 * @param {Viewer} viewer
 * @param {ShownOwner} [owner]
 */
function showLinks(route, viewer, owner) {
  /** @param {string} view */
  const linkTo = (view) => ({ href: href({ owner: (owner ?? viewer).id, view }), ariaCurrent: view === route.view ? "true" : null });
  const links = views.filter(({ offered }) => owner && offered(owner)).map(({ view, title }) => h("a", linkTo(view), title));
  keepingFocus(byId("views"), () => byId("views").replaceChildren(...links));
  Object.assign(byId("approvals"), linkTo("approvals"));
}

/** @type {import("./live.js").OnState} */
function showLiveness(state, why) {
  const status = byId("live");
  status.dataset.state = state;
  status.textContent = why ? `Stopped. ${why}` : label(state);
}
