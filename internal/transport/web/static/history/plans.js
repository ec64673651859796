// What a restore would do. A plan commits only over the state from which it was made.

import { ask, write } from "./client.js";
import { differenceFields, textDiffFields } from "./diff.js";

/** @import { ChangeRef } from "./views.js" */

/**
 * @typedef {object} Plan
 * @property {number} sequence The owner's latest change when it was made.
 * @property {import("./diff.js").Difference[]} differences
 * @property {string[]} warnings
 * @property {(message: string | null) => Promise<{change: ChangeRef, warnings: string[]}>} commit
 */

/** @typedef {import("./words.js").Version & {role: string, content: string | null}} Prompt */

const outcomeFields = "change { id sequence } warnings userErrors { code message }";

const sequenceQuery = `query Sequence($owner: ID!) { node(id: $owner) { ... on Owner { sequence } } }`;

const restoreProfile = `mutation RestoreProfile($input: RestoreProfileInput!) {
  payload: restoreProfile(input: $input) { differences { ${differenceFields} } ${outcomeFields} }
}`;

const currentQuery = `query Current($owner: ID!, $slot: PromptSlot!) {
  node(id: $owner) { ... on Owner { sequence promptDocument(slot: $slot) { current { version role content } } } }
}`;

const previewQuery = `query Preview($input: PreviewPromptDocumentInput!) {
  payload: previewPromptDocument(input: $input) { diff { ${textDiffFields} } userErrors { code message } }
}`;

/** @param {boolean} dryRun */
const restoreVersion = (dryRun) => `mutation RestoreVersion($input: DocumentVersionRefInput!) {
  payload: restoreDocumentVersion(input: $input, dryRun: ${dryRun}) { ${outcomeFields} }
}`;

const ownChangesQuery = `query OwnChanges($owner: ID!, $author: ID!) {
  node(id: $owner) { ... on Owner { changes(author: $author) { nodes { id sequence message } } } }
}`;

/**
 * Gives an agent back its whole declaration.
 * @param {string} owner
 * @param {number} sequence
 * @returns {Promise<Plan>}
 */
export async function planWhole(owner, sequence) {
  const { node } = await ask(sequenceQuery, { owner });
  const input = { profile: owner, sequence, expectedSequence: node.sequence };
  const { differences, warnings } = await write(restoreProfile, { ...input, dryRun: true });
  return { sequence: node.sequence, differences, warnings, commit: (message) => write(restoreProfile, { ...input, message }) };
}

/**
 * Gives back one prompt, and leaves all else as it is.
 * @param {string} owner
 * @param {Prompt} prompt
 * @returns {Promise<Plan>}
 */
export async function planPrompt(owner, prompt) {
  const { id, role, content, document } = prompt;
  if (content === null) throw new Error("That version has been redacted, so it cannot be restored.");
  const slot = document?.slot ?? "";
  // In this order, so that a write in between is refused rather than overwritten unseen.
  const { node } = await ask(currentQuery, { owner, slot });
  const [{ diff }, { warnings }] = await Promise.all([write(previewQuery, { owner, slot, role, content }), write(restoreVersion(true), { version: id })]);

  const before = node.promptDocument.current;
  const same = before?.content === content && before.role === role;
  return {
    sequence: node.sequence,
    differences: same ? [] : [{ path: ["prompt_documents", slot], kind: before ? "CHANGED" : "ADDED", before, after: prompt, textDiff: diff }],
    warnings,
    commit: (message) => write(restoreVersion(false), { version: id, expectedVersion: before?.version ?? 0, message }),
  };
}

/**
 * Looks in the history for a commit whose answer was lost.
 * @param {import("./views.js").Context} context
 * @param {{plan: Plan, message: string | null}} attempt
 * @returns {Promise<ChangeRef | undefined>}
 */
export async function findCommit({ owner, viewer }, { plan, message }) {
  /** @type {(ChangeRef & {message: string | null})[]} */
  const changes = (await ask(ownChangesQuery, { owner: owner.id, author: viewer.id })).node.changes.nodes;
  return changes.findLast((change) => change.sequence > plan.sequence && change.message === message);
}
