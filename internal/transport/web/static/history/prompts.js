// An owner's prompts as they stood after one of its changes, whichever change wrote them.

import { ask } from "./client.js";
import { versionFields } from "./words.js";

const slots = ["SYSTEM_PROMPT", "SUMMARIZER", "PERSONA", "CHARACTER"];

/**
 * @param {import("./change.js").Change} change
 * @param {string} [fields] More fields of each version.
 * @returns {Promise<any[]>} A version for each slot that was filled.
 */
export async function promptsAfter({ owner, committedAt }, fields = "") {
  const { node } = await ask(`query PromptsAfter($id: ID!, $committedAt: Time!) {
    node(id: $id) { ... on Owner {
      ${slots.map((slot) => `${slot}: promptDocument(slot: ${slot}) { version(asOf: $committedAt) { ...prompt } }`).join("\n")}
    } }
  }
  fragment prompt on DocumentVersion { ${versionFields} ${fields} }`, { id: owner.id, committedAt });
  return slots.flatMap((slot) => node[slot]?.version ?? []);
}
