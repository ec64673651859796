// One WebSocket for all of a window's subscriptions, which outlast its connections. Over HTTP/1.1 a
// browser allows six requests at a time in all windows together, and a WebSocket is not one of them.

import { tokenRefused } from "../api.js";
import { capitalized } from "./words.js";

const firstRetry = 250;
const slowestRetry = 10_000;
/** A script cannot see the server's pings, so it sends its own to notice a connection that died in silence. */
const pingInterval = 15_000;
const closeForbidden = 4403;
const passingRefusals = ["unavailable", "rate_limited", "internal"];

/**
 * @typedef {object} Subscription
 * @property {string} query
 * @property {() => object} [variables] Asked at each connection, so that it resumes where it stopped.
 * @property {(data: any) => void} onData
 * @property {() => void} [onResume] Called on a connection that follows a lost one.
 */

/** @typedef {(state: "connecting" | "live" | "reconnecting" | "stopped", why?: string) => void} OnState */

export class Stream {
  /** @type {Map<string, Subscription & {refusal?: string}>} */
  #subscriptions = new Map();
  #lastId = 0;
  /** The socket, while the server has accepted it. @type {WebSocket | undefined} */
  #socket;
  #interrupted = false;
  #onState;

  /**
   * @param {string} token
   * @param {OnState} onState
   * @param {AbortSignal} signal Ends the stream.
   */
  constructor(token, onState, signal) {
    this.#onState = onState;
    void this.#run(token, signal);
  }

  /**
   * @param {Subscription} subscription
   * @param {AbortSignal} signal Ends the subscription.
   */
  subscribe(subscription, signal) {
    const id = String(++this.#lastId);
    this.#subscriptions.set(id, subscription);
    this.#start(id, subscription);
    signal.addEventListener("abort", () => {
      this.#subscriptions.delete(id);
      this.#send({ type: "complete", id });
      if (this.#socket) this.#report();
    });
  }

  /**
   * @param {string} token
   * @param {AbortSignal} signal
   */
  async #run(token, signal) {
    for (let wait = firstRetry; !signal.aborted; wait = Math.min(2 * wait, slowestRetry)) {
      this.#report();
      const started = Date.now();
      const code = await this.#connect(token, signal);
      if (signal.aborted) return;
      if (code === closeForbidden) {
        this.#onState("stopped", "The token was refused.");
        return tokenRefused(token);
      }
      this.#interrupted = true;
      this.#report();
      if (Date.now() - started > slowestRetry) wait = firstRetry;
      await new Promise((resume) => setTimeout(resume, wait));
    }
  }

  /**
   * Runs one connection to its end.
   * @param {string} token
   * @param {AbortSignal} signal
   * @returns {Promise<number | undefined>} The code with which the server closed it, if it did.
   */
  #connect(token, signal) {
    return new Promise((resolve) => {
      const socket = new WebSocket(`${location.origin.replace("http", "ws")}/graphql`, "graphql-transport-ws");
      const ended = new AbortController();
      const untilEnded = { signal: ended.signal };

      let heard = true;
      const heartbeat = setInterval(() => {
        if (!heard) return end();
        heard = false;
        this.#send({ type: "ping" });
      }, pingInterval);

      /** @param {number} [code] */
      const end = (code) => {
        clearInterval(heartbeat);
        ended.abort();
        socket.close();
        this.#socket = undefined;
        resolve(code);
      };

      signal.addEventListener("abort", () => end(), untilEnded);
      socket.addEventListener("close", ({ code }) => end(code), untilEnded);
      socket.addEventListener("open", () => {
        socket.send(JSON.stringify({ type: "connection_init", payload: { Authorization: `Bearer ${token}` } }));
      }, untilEnded);
      socket.addEventListener("message", ({ data }) => {
        heard = true;
        const message = JSON.parse(data);
        if (message.type === "connection_ack") this.#begin(socket);
        else if (!this.#receive(message)) end();
      }, untilEnded);
    });
  }

  /** @param {WebSocket} socket */
  #begin(socket) {
    this.#socket = socket;
    for (const [id, subscription] of this.#subscriptions) {
      delete subscription.refusal;
      this.#start(id, subscription);
      if (this.#interrupted) subscription.onResume?.();
    }
    this.#report();
  }

  /**
   * Acts on a message, and reports whether the connection is still of use.
   * @param {{type: string, id?: string, payload?: any}} message
   */
  #receive({ type, id = "", payload }) {
    const subscription = this.#subscriptions.get(id);
    if (!subscription || subscription.refusal) return true;
    if (type === "complete") return false;
    if (payload.data) {
      subscription.onData(payload.data);
      return true;
    }
    const [{ message, extensions }] = type === "error" ? payload : payload.errors;
    if (passingRefusals.includes(extensions?.code)) return false;
    subscription.refusal = capitalized(message);
    this.#report();
    return true;
  }

  #report() {
    if (!this.#socket) return this.#onState(this.#interrupted ? "reconnecting" : "connecting");
    const why = [...this.#subscriptions.values()].find(({ refusal }) => refusal)?.refusal;
    this.#onState(why ? "stopped" : "live", why);
  }

  /**
   * @param {string} id
   * @param {Subscription} subscription
   */
  #start(id, { query, variables }) {
    this.#send({ type: "subscribe", id, payload: { query, variables: variables?.() } });
  }

  /** @param {object} message */
  #send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }
}
