// What the Playground keeps. Tabs and history belong to one member in one window; only the look is the browser's.

import { post } from "../api.js";
import { privateStorage, removeAll, removePrivate } from "../storage.js";

/** @typedef {{all: {query: string | null, variables?: string | null}[], open: number}} Tabs */

/** @type {Promise<Tabs["all"]>} */
const examples = fetch("/assets/examples.json").then((response) => response.json()).catch(() => [{ query: "" }]);

/**
 * GraphiQL would write its tabs half a second late, when the storage may be another member's, so they are kept here.
 * @param {string} token
 */
export function keptTabs(token) {
  const storage = privateStorage(token);
  return {
    /** @returns {Tabs | null} */
    get: () => JSON.parse(storage.getItem("tabs") ?? "null"),
    /** @param {Tabs} tabs */
    set(tabs) {
      try {
        storage.setItem("tabs", JSON.stringify(tabs));
      } catch {
        // They are too large to keep, which is no reason to stop the editing.
      }
    },
  };
}

/**
 * The tabs of a member who has none yet.
 * @param {string} token
 * @param {Tabs} [typed] Those to start from, if not the examples.
 * @returns {Promise<Tabs>}
 */
export async function firstTabs(token, typed) {
  const [all, agent] = await Promise.all([examples, token && demoAgent(token)]);
  const tabs = typed ?? { all, open: 0 };
  const wantingAgent = all.map(({ query }) => query).filter((query) => agent && query?.includes("$agent"));
  const variables = JSON.stringify({ agent }, null, 2);
  return { ...tabs, all: tabs.all.map((tab) => (wantingAgent.includes(tab.query) && !tab.variables ? { ...tab, variables } : tab)) };
}

/**
 * The id of the demo's agent, for a person. No other is chosen for them, since an example may be made to write.
 * @param {string} token
 * @returns {Promise<string | undefined>}
 */
async function demoAgent(token) {
  const body = JSON.stringify({ query: '{ viewer { kind } profile(handle: "lark") { id } }' });
  const { data } = await post(token, body, { signal: AbortSignal.timeout(15_000) }).then((response) => response.json()).catch(() => ({}));
  return data?.viewer.kind === "HUMAN" ? data.profile?.id : undefined;
}

/**
 * GraphiQL's storage. A key that is not named here is not kept.
 * @param {() => string} token
 * @param {() => void} onCleared
 * @returns {import("@graphiql/toolkit").Storage}
 */
export function storageFor(token, onCleared) {
  /** @param {string} key */
  function placeOf(key) {
    if (/:(queries|favorites)$/.test(key)) return privateStorage(token());
    return /:(theme|\w+Flex)$/.test(key) ? localStorage : undefined;
  }
  const prefix = "amber:playground:";
  return {
    getItem: (key) => placeOf(key)?.getItem(prefix + key) ?? null,
    setItem: (key, value) => placeOf(key)?.setItem(prefix + key, value),
    removeItem: (key) => placeOf(key)?.removeItem(prefix + key),
    clear() {
      removeAll(localStorage, prefix);
      removePrivate();
      onCleared();
    },
    get length() {
      return sessionStorage.length;
    },
  };
}
