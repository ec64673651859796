// Subscriptions that outlast their connections.

import { subscribe } from "../api.js";
import { dataOf, Refusal, token } from "./client.js";

const firstRetry = 250;
const slowestRetry = 10_000;
/** The server speaks every 15 seconds, so a longer silence is a connection that died unnoticed. */
const longestSilence = 40_000;
const passingRefusals = ["unavailable", "rate_limited", "internal"];

/**
 * @typedef {object} Subscription
 * @property {string} query
 * @property {() => object} [variables] Asked at each attempt, so that it resumes where it stopped.
 * @property {(data: any) => void} onData
 * @property {(state: "live" | "reconnecting" | "stopped", why?: string) => void} onState
 */

/**
 * Follows a subscription until `signal` aborts or the server refuses it for good.
 * @param {Subscription} subscription
 * @param {AbortSignal} signal
 */
export async function follow(subscription, signal) {
  for (let wait = firstRetry; await whenVisible(signal); wait = Math.min(2 * wait, slowestRetry)) {
    const started = Date.now();
    try {
      await connect(subscription, signal);
    } catch (error) {
      if (!signal.aborted && error instanceof Refusal && !passingRefusals.includes(error.code)) {
        return subscription.onState("stopped", error.message);
      }
    }
    if (signal.aborted) return;
    subscription.onState("reconnecting");
    if (Date.now() - started > slowestRetry) wait = firstRetry;
    await new Promise((resume) => setTimeout(resume, wait));
  }
}

/**
 * Runs one connection to its end. A hidden tab gives its connection up, since over HTTP/1.1 a
 * browser allows only six to a server, in all tabs together.
 * @param {Subscription} subscription
 * @param {AbortSignal} signal
 */
async function connect({ query, variables, onData, onState }, signal) {
  const connection = new AbortController();
  const drop = () => connection.abort();
  document.addEventListener("visibilitychange", drop, { signal: connection.signal });

  let watchdog = setTimeout(drop, longestSilence);
  let live = false;
  function onAlive() {
    clearTimeout(watchdog);
    watchdog = setTimeout(drop, longestSilence);
    if (!live) onState("live");
    live = true;
  }

  const body = JSON.stringify({ query, variables: variables?.() });
  try {
    for await (const result of subscribe(token, body, { signal: AbortSignal.any([signal, connection.signal]), onAlive })) {
      onData(dataOf(result));
    }
  } finally {
    clearTimeout(watchdog);
    drop();
  }
}

/**
 * Waits for the tab to be in view, and reports whether the subscription is still wanted.
 * @param {AbortSignal} signal
 */
async function whenVisible(signal) {
  if (document.hidden) await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
  return !signal.aborted;
}
