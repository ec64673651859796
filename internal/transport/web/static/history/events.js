// What the page follows on its stream, and how each of those resumes after a lost connection.

import { ask } from "./client.js";
import { entryFields } from "./timeline.js";

/** @import { Stream } from "./live.js" */

/**
 * Follows an owner from the change at which it was read.
 * @param {Stream} stream
 * @param {import("./views.js").ShownOwner} owner
 * @param {(change: import("./timeline.js").Entry) => void} onChange
 * @param {AbortSignal} signal
 */
export function followChanges(stream, { id, sequence }, onChange, signal) {
  stream.subscribe({
    query: `subscription Changed($id: ID!, $sequence: Int!) { changed(owner: $id, afterSequence: $sequence) { ${entryFields} } }`,
    variables: () => ({ id, sequence }),
    onData({ changed }) {
      sequence = changed.sequence;
      onChange(changed);
    },
  }, signal);
}

/**
 * Watches the whole feed for redactions.
 * @param {Stream} stream
 * @param {string | undefined} cursor Where the feed stood before any text was read.
 * @param {(owner: string) => void} onRedaction
 * @param {AbortSignal} signal
 */
export function followRedactions(stream, cursor, onRedaction, signal) {
  stream.subscribe({
    query: `subscription Feed($cursor: String) { changed(after: $cursor) { cursor owner { id } redacted { id } } }`,
    variables: () => ({ cursor }),
    onData({ changed }) {
      cursor = changed.cursor;
      if (changed.redacted.length) onRedaction(changed.owner.id);
    },
  }, signal);
}

/**
 * Follows executions as they move. The server begins each connection with those that are open, and
 * says nothing of any that ended meanwhile, so those that may have are told again.
 * @param {Stream} stream
 * @param {(id: string) => void} onMove
 * @param {AbortSignal} signal
 */
export function followExecutions(stream, onMove, signal) {
  /** @type {Set<string>} */
  const open = new Set();
  stream.subscribe({
    query: "subscription Executions { executionChanged { id status } }",
    onData({ executionChanged: { id, status } }) {
      if (status === "WAITING" || status === "RUNNING") open.add(id);
      else open.delete(id);
      onMove(id);
    },
    async onResume() {
      const missed = new Set(open);
      open.clear();
      const newest = await ask("query Newest { executions { nodes { id } } }").catch(() => undefined);
      for (const { id } of newest?.executions.nodes ?? []) missed.add(id);
      missed.forEach((id) => onMove(id));
    },
  }, signal);
}

/** Far more than come while a view loads. It bounds what a window that stays open for days holds. */
const longestPast = 1000;

/**
 * Carries events to views. A view reads first and listens afterwards, so it is also told what it missed in between.
 * @template Event
 */
export class Channel {
  /** @type {Set<(event: Event) => void>} */
  #listeners = new Set();

  /** @param {Event} event */
  send(event) {
    for (const listener of [...this.#listeners]) listener(event);
  }

  /**
   * Returns the function with which to listen to all that is sent from now until `signal` aborts.
   * @param {AbortSignal} signal
   */
  listenFromNow(signal) {
    /** @type {Set<Event>} */
    const past = new Set();
    this.#add((event) => past.size < longestPast && past.add(event), signal);
    return (/** @type {(event: Event) => void} */ listener) => {
      // Not at once, since the view is still being built.
      queueMicrotask(() => {
        this.#add(listener, signal);
        for (const event of [...past]) if (!signal.aborted) listener(event);
      });
    };
  }

  /**
   * @param {(event: Event) => void} listener
   * @param {AbortSignal} signal
   */
  #add(listener, signal) {
    if (signal.aborted) return;
    this.#listeners.add(listener);
    signal.addEventListener("abort", () => this.#listeners.delete(listener));
  }
}
