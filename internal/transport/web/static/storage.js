// What the pages keep between loads. It lives in sessionStorage, so it goes when the browser tab does.

export const keptToken = () => sessionStorage.getItem("amber:token") ?? "";

/** @param {string} token */
export const keepToken = (token) => sessionStorage.setItem("amber:token", token);

/**
 * A place for one value.
 * @template T
 */
export class Slot {
  #key;

  /** @param {string} name */
  constructor(name) {
    this.#key = `amber:${name}`;
  }

  /** @returns {T | null} */
  get() {
    return JSON.parse(sessionStorage.getItem(this.#key) ?? "null");
  }

  /** @param {T} value */
  set(value) {
    sessionStorage.setItem(this.#key, JSON.stringify(value));
  }

  /** Returns the value, and forgets it. */
  take() {
    const value = this.get();
    sessionStorage.removeItem(this.#key);
    return value;
  }
}

/**
 * @param {Storage} storage
 * @param {string} prefix
 */
export function removeAll(storage, prefix) {
  for (const key of Object.keys(storage)) if (key.startsWith(prefix)) storage.removeItem(key);
}

/** Earlier releases kept the Playground's tabs, headers and history where they outlived their member. */
export function removeLeftovers() {
  for (const prefix of ["amber:graphiql:", "graphiql:"]) removeAll(localStorage, prefix);
}

const privatePrefix = "amber:private:";

/** @type {Slot<{token: string, member: string}>} */
const holder = new Slot("holder");

export const removePrivate = () => removeAll(sessionStorage, privatePrefix);

/**
 * Records whose the token is, and erases what was kept for anybody else.
 * @param {string} token
 * @param {string} member Empty for nobody.
 */
export function keepHolder(token, member) {
  if (holder.get()?.member !== member) removePrivate();
  holder.set({ token, member });
}

/**
 * What belongs to a token's member. It is empty, and takes nothing, unless that token is the last one accepted.
 * @param {string} token
 */
export function privateStorage(token) {
  const open = () => token !== "" && holder.get()?.token === token;
  return {
    /** @param {string} key */
    getItem: (key) => (open() ? sessionStorage.getItem(privatePrefix + key) : null),
    /**
     * @param {string} key
     * @param {string} value
     */
    setItem: (key, value) => void (open() && sessionStorage.setItem(privatePrefix + key, value)),
    /** @param {string} key */
    removeItem: (key) => void (open() && sessionStorage.removeItem(privatePrefix + key)),
  };
}
