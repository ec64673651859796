// Signing in at the OpenID provider. The tab keeps all that the trip needs, so any replica can finish it.

import { post } from "./api.js";
import { keepToken, keptToken, Slot } from "./storage.js";

/** @type {Slot<{state: string, verifier: string, returnTo: string}>} */
const pending = new Slot("sign-in");
/** @type {Slot<{token: string, id: string}>} */
const session = new Slot("session");
/** @type {Slot<string>} */
const failure = new Slot("sign-in-failure");

/** Why the last sign-in failed, if it did. It is told once. */
export const takeSignInFailure = () => failure.take();

/** @param {string} token */
export const cameFromSignIn = (token) => session.get()?.token === token;

/**
 * Forgets the token of a sign-in once another has taken its place.
 * @param {string} token
 */
export function forgetOtherSignIn(token) {
  if (!cameFromSignIn(token)) session.take();
}

/** @returns {Promise<boolean>} */
export const signInOffered = () => answerTo(fetch("/auth/config")).then(({ enabled }) => enabled, () => false);

/** Leaves for the provider. */
export async function beginSignIn() {
  const { url, state, code_verifier } = await send("/auth/start", {});
  pending.set({ state, verifier: code_verifier, returnTo: location.href });
  location.assign(url);
}

/**
 * Takes the provider's answer, and returns the address of the page to go back to.
 * @param {Record<string, string | undefined>} answer
 */
export async function finishSignIn({ state, code, error }) {
  const begun = pending.take();
  try {
    if (!begun || begun.state !== state) throw new Error("that sign-in did not begin in this tab");
    if (error) throw new Error(`the provider answered ${error}`);
    const { token, token_id } = await send("/auth/code", { code, code_verifier: begun.verifier });
    session.set({ token, id: token_id });
    keepToken(token);
  } catch (cause) {
    failure.set(/** @type {Error} */ (cause).message);
  }
  return begun?.returnTo ?? "/";
}

/** Revokes the token that the sign-in gave. */
export async function signOut() {
  const current = session.get();
  if (!current) return;
  const query = "mutation($id: ID!) { revokeToken(input: {id: $id}) { userErrors { message } } }";
  const { data, errors } = await answerTo(post(current.token, JSON.stringify({ query, variables: { id: current.id } })));
  const [refusal] = errors ?? data.revokeToken.userErrors;
  if (refusal && refusal.extensions?.code !== "unauthorized") throw new Error(refusal.message); // that one has ended already
  session.take();
}

/**
 * A pasted token goes along, to show whose profile a first sign-in is for.
 * @param {string} path
 * @param {object} fields
 */
async function send(path, fields) {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${keptToken()}` };
  const answer = await answerTo(fetch(path, { method: "POST", headers, body: JSON.stringify({ ...fields, origin: location.origin }) }));
  if (answer.error) throw new Error(answer.error.message);
  return answer;
}

/**
 * @param {Promise<Response>} request
 * @returns {Promise<any>}
 */
const answerTo = (request) => request.then((response) => response.json()).catch(() => Promise.reject(new Error("the server did not answer")));
