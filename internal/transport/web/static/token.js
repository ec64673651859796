// The token field. The token lives in sessionStorage, so it goes when the browser tab does.

import { post } from "./api.js";

const storageKey = "amber:token";
const typingPause = 200;

/** @typedef {{state: "missing" | "accepted" | "refused" | "unchecked", message: string}} Verdict */

/**
 * Checks the token now and after each edit, and calls back with it, or with "" if it is refused.
 * @param {(token: string) => void} onToken
 */
export function watchToken(onToken) {
  const field = /** @type {HTMLInputElement} */ (document.getElementById("token"));
  const status = /** @type {HTMLElement} */ (document.getElementById("token-status"));
  const read = () => field.value.trim().replace(/^Bearer\s+/i, "");

  async function update() {
    const token = read();
    sessionStorage.setItem(storageKey, token);
    const { state, message } = await check(token);
    if (token !== read()) return; // a later edit has its own answer coming
    status.textContent = message;
    status.dataset.state = state;
    field.ariaInvalid = String(state === "refused");
    onToken(state === "refused" ? "" : token);
  }

  let timer = 0;
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(update, typingPause);
  });
  field.value = sessionStorage.getItem(storageKey) ?? "";
  if (!field.value) field.focus();
  void update();
}

/**
 * @param {string} token
 * @returns {Promise<Verdict>}
 */
async function check(token) {
  if (!token) return { state: "missing", message: "Paste a token to begin. “amber token HANDLE” prints one." };
  if (/[^!-~]/.test(token)) return { state: "refused", message: "That is not a token. Paste only the word that starts with amber_." };
  try {
    const response = await post(token, JSON.stringify({ query: "{ viewer { handle } }" }));
    if (response.status === 401) return { state: "refused", message: "Refused: this token is unknown, expired or revoked." };
    const { data, errors } = await response.json();
    if (data) return { state: "accepted", message: `Signed in as ${data.viewer.handle}` };
    return { state: "unchecked", message: errors?.[0]?.message ?? `The server answered ${response.status}.` };
  } catch {
    return { state: "unchecked", message: "The server did not answer." };
  }
}
