// The token field, and the buttons that fill and empty it by signing in and out.

import { onTokenRefused, send } from "./api.js";
import { beginSignIn, cameFromSignIn, forgetOtherSignIn, signInOffered, signOut, takeSignInFailure } from "./signin.js";
import { keepHolder, keepToken, keptToken, removeLeftovers } from "./storage.js";

const typingPause = 200;
const checkInterval = 15_000;

/**
 * @typedef {object} Verdict
 * @property {"missing" | "accepted" | "refused" | "unchecked"} state
 * @property {string} message
 * @property {string} [member] Whose the token is, if that is known. Empty for nobody's.
 */

/**
 * Checks the token now, after each edit and for as long as the page is open. It calls back with the
 * token, or with "" if there is none that works, whenever that answer is new.
 * @param {(token: string) => void} onToken
 * @returns {() => Promise<void>} Takes up an edit at once, without waiting for the typing to pause.
 */
export function watchToken(onToken) {
  const field = /** @type {HTMLInputElement} */ (document.getElementById("token"));
  const status = /** @type {HTMLElement} */ (document.getElementById("token-status"));
  const signInButton = /** @type {HTMLButtonElement} */ (document.getElementById("sign-in"));
  const signOutButton = /** @type {HTMLButtonElement} */ (document.getElementById("sign-out"));
  const offered = signInOffered();
  const read = () => field.value.trim().replace(/^Bearer\s+/i, "");

  /** @type {string | undefined} */
  let inUse;
  let lastMessage = "";
  let checks = 0;
  let timer = 0;

  /** @param {Verdict} verdict */
  function show({ state, message }) {
    status.textContent = message;
    status.dataset.state = state;
  }

  /** @param {string} message */
  const showFailure = (message) => show({ state: "refused", message });

  /** @param {string} token */
  function use(token) {
    if (token !== inUse) onToken((inUse = token));
  }

  async function update() {
    clearTimeout(timer);
    const token = read();
    const turn = ++checks;
    keepToken(token);
    const verdict = await check(token, offered);
    const canSignIn = await offered;
    if (turn !== checks || token !== read()) return; // a later check has its own answer coming

    const refused = verdict.state === "refused";
    const failure = takeSignInFailure();
    if (failure) showFailure(`Sign-in failed: ${failure}`);
    else if (verdict.message !== lastMessage) show(verdict); // a routine check leaves a failure to be read
    lastMessage = verdict.message;
    field.ariaInvalid = String(refused);
    // A pasted token may be in use elsewhere, so only one from a sign-in is ever revoked.
    signOutButton.hidden = refused || !cameFromSignIn(token);
    signInButton.hidden = !canSignIn || !signOutButton.hidden;
    if (verdict.member !== undefined) {
      keepHolder(token, verdict.member);
      forgetOtherSignIn(token);
    }
    if (token && !refused) timer = setTimeout(update, checkInterval);
    use(refused ? "" : token);
  }

  signInButton.addEventListener("click", () => {
    keepToken(isToken(read()) ? read() : "");
    beginSignIn().catch((error) => showFailure(`Sign-in failed: ${error.message}`));
  });
  signOutButton.addEventListener("click", () => {
    signOut().then(
      () => {
        field.value = "";
        return update();
      },
      (error) => showFailure(`Sign-out failed: ${error.message}`),
    );
  });
  field.addEventListener("input", () => {
    lastMessage = "";
    clearTimeout(timer);
    timer = setTimeout(update, typingPause);
  });

  // One check answers for all the requests that are refused while it is under way.
  /** @type {Promise<void> | undefined} */
  let recheck;
  onTokenRefused((token) => {
    if (token && token === inUse) recheck ??= update().finally(() => (recheck = undefined));
  });

  // Back brings a page to life as it was left, although the token may since have changed on the other.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    field.value = keptToken();
    if (read() !== inUse) use("");
    void update();
  });

  removeLeftovers();
  field.value = keptToken();
  if (!field.value) field.focus();
  void update();
  return update;
}

/**
 * Whether a text can be sent in a header at all.
 * @param {string} text
 */
const isToken = (text) => !/[^!-~]/.test(text);

/**
 * @param {string} token
 * @param {Promise<boolean>} canSignIn
 * @returns {Promise<Verdict>}
 */
async function check(token, canSignIn) {
  if (!token) {
    const message = (await canSignIn) ? "Sign in, or paste a token." : "Paste a token to begin. “amber token HANDLE” prints one.";
    return { state: "missing", message, member: "" };
  }
  if (!isToken(token)) return { state: "refused", message: "That is not a token. Paste only the word that starts with amber_." };
  const verdict =
    (await identify(token, "{ viewer { publicId handle } }", ({ viewer }) => [viewer.publicId, viewer.handle])) ??
    // An executor has no viewer, and no other way to ask who it is.
    (await identify(token, "{ __typename }", () => [token, "an executor"]));
  if (verdict) return verdict;
  const advice = (await canSignIn) ? "Sign in, or paste another." : "“amber token HANDLE” prints another.";
  return { state: "refused", message: `Refused: this token is unknown, expired or revoked. ${advice}` };
}

/**
 * Asks the server whose a token is.
 * @param {string} token
 * @param {string} query
 * @param {(data: any) => [id: string, name: string]} holderIn
 * @returns {Promise<Verdict | undefined>} Nothing if the token may not ask that.
 */
async function identify(token, query, holderIn) {
  try {
    const response = await send(token, JSON.stringify({ query }), { signal: AbortSignal.timeout(checkInterval) });
    const { data, errors } = await response.json().catch(() => ({}));
    if (errors?.[0]?.extensions?.code === "unauthorized") return undefined;
    if (!data) return { state: "unchecked", message: errors?.[0]?.message ?? `The server answered ${response.status}.` };
    const [member, name] = holderIn(data);
    return { state: "accepted", message: `Signed in as ${name}`, member };
  } catch {
    return { state: "unchecked", message: "The server did not answer." };
  }
}
