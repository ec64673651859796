// Who may do what with an agent, whom it answers, and the tokens that act as it.

import { ask } from "./client.js";
import { h } from "./dom.js";
import { throttled } from "./pacing.js";
import { part, section } from "./parts.js";
import { empty, problem } from "./states.js";
import { label, time } from "./words.js";

/** @typedef {{id: string, handle: string, displayName: string}} Member */
/** @typedef {{label: string | null, scope: keyof typeof scopes, createdAt: string, expiresAt: string | null, revokedAt: string | null}} Token */

/**
 * @typedef {object} Agent
 * @property {string} id
 * @property {"PRIVATE" | "ACCOUNT_WIDE"} accessMode
 * @property {string | null} removedAt
 * @property {Member} steward
 * @property {{member: Member, permissions: string[]}[]} access
 * @property {string[]} viewerPermissions
 * @property {Token[]} tokens
 */

/** @typedef {{viewer: {id: string, role: string}, node: Agent}} Access */

const query = `query Access($id: ID!) {
  viewer { id role }
  node(id: $id) { ... on Profile {
    id accessMode removedAt viewerPermissions
    steward { ...member }
    access { member { ...member } permissions }
    tokens { label scope createdAt expiresAt revokedAt }
  } }
}
fragment member on Profile { id handle displayName }`;

const meanings = {
  READ: "Read its configuration, documents, memory and history. Any other permission includes this.",
  WRITE: "Declare it, write its documents and memory, and restore them.",
  RELEASE: "Move its labels.",
  READ_TURNS: "Read its conversations, captures, requests and calls, and its end users' memory.",
  APPROVE: "Decide its calls, and cancel its turns. This includes reading turns.",
};

const scopes = {
  FULL: "May do all that the agent may",
  RUN: "May read, post and drive turns, but not reconfigure the agent",
  READ: "May only read",
};

/** @type {import("./views.js").View} */
export async function accessView(_route, { owner, onChange, signal }) {
  const body = part(h("div", ""), (/** @type {Access} */ access) => access, sections);
  const notice = h("div", "");
  const read = async () => body.show(await ask(query, { id: owner.id }));

  await read();
  // Grants and transfers are changes.
  onChange(throttled(() => read().then(() => notice.replaceChildren(), (error) => notice.replaceChildren(problem(error))), signal));
  return h("article", "access",
    h("header", "heading", h("div", "", h("h2", "", "Access"), h("p", "by", "Only the steward may grant permissions."))),
    notice,
    body.element,
  );
}

/** @param {Access} access */
function sections({ viewer, node: agent }) {
  if (!agent?.steward) return empty("Not an agent", "Only an agent has a steward and grants.");
  const seesTokens = [agent.id, agent.steward.id].includes(viewer.id) || viewer.role !== "MEMBER";
  return [
    section("Whom it answers", "", h("p", "card prose", audience(agent))),
    section("People", "", h("div", "card",
      h("ol", "", agent.access.map((grant) => person(grant, agent.steward.id, viewer.id))),
      h("p", "note", "Beside these, the agent itself may write and read turns, and the account's admins may read."),
    )),
    section("Permissions", "and which are yours, with this token", h("ol", "card", Object.entries(meanings).map(([name, meaning]) =>
      row(label(name), meaning, agent.viewerPermissions.includes(name) && h("span", "badge completed", "Yours")),
    ))),
    section("Tokens", "that act as the agent", seesTokens && agent.tokens.length
      ? h("ol", "card", agent.tokens.map(token))
      : h("p", "card note", seesTokens ? "It has none." : "Only the agent, its steward and admins may see them."),
    ),
  ];
}

/** @param {Agent} agent */
function audience({ removedAt, accessMode, steward }) {
  if (removedAt) return "Nobody: it has been removed.";
  return accessMode === "ACCOUNT_WIDE" ? "Every member of the account." : `Only its steward, ${steward.handle}, and their agents. No grant changes that.`;
}

/** @type {(name: string, detail: import("./dom.js").Child, badges: import("./dom.js").Child) => HTMLElement} */
const row = (name, detail, badges) => h("li", "", h("div", "", h("strong", "", h("bdi", "", name)), h("p", "by", detail)), h("span", "badges", badges));

/**
 * @param {Agent["access"][number]} grant
 * @param {string} steward
 * @param {string} viewer
 */
const person = ({ member, permissions }, steward, viewer) =>
  row(
    member.displayName,
    [member.handle, member.id === steward && " · steward", member.id === viewer && " · you"],
    permissions.map((permission) => h("span", "badge", label(permission))),
  );

/** @param {Token} token */
const token = (token) => row(token.label ?? "No label", [`${scopes[token.scope]} · issued `, time(token.createdAt)], [h("span", "badge", label(token.scope)), lifetime(token)]);

/** @param {Token} token */
function lifetime({ revokedAt, expiresAt }) {
  if (revokedAt) return h("span", "badge failed", "Revoked ", time(revokedAt));
  if (!expiresAt) return h("span", "badge completed", "Never expires");
  return new Date(expiresAt) < new Date() ? h("span", "badge failed", "Expired ", time(expiresAt)) : h("span", "badge completed", "Expires ", time(expiresAt));
}
