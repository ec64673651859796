// The dialog that shows what a restore would do, and does only that: if anyone writes between the
// preview and the confirmation, the server refuses and the preview is made again.

import { ask, Refusal, write } from "./client.js";
import { differenceFields, differenceList, textDiffFields } from "./diff.js";
import { h } from "./dom.js";
import { href } from "./route.js";
import { empty, fill, problem } from "./states.js";
import { capitalized } from "./words.js";

/** @import { Change } from "./change.js" */

/**
 * @typedef {object} Plan
 * @property {import("./diff.js").Difference[]} differences
 * @property {string[]} warnings
 * @property {(message: string | null) => Promise<unknown>} commit
 */

const sequenceQuery = `query Sequence($id: ID!) { node(id: $id) { ... on Owner { sequence } } }`;

const restoreProfile = `mutation RestoreProfile($input: RestoreProfileInput!) {
  payload: restoreProfile(input: $input) { differences { ${differenceFields} } warnings userErrors { code message } }
}`;

const currentQuery = `query Current($id: ID!) {
  node(id: $id) { ... on DocumentVersion { document { current { version role content } } } }
}`;

const versionQuery = `query Version($id: ID!, $from: Int!) {
  node(id: $id) { ... on DocumentVersion { role content diff(from: $from) { ${textDiffFields} } } }
}`;

const restoreVersion = `mutation RestoreVersion($input: DocumentVersionRefInput!) {
  payload: restoreDocumentVersion(input: $input) { userErrors { code message } }
}`;

/**
 * An agent gets back its whole declaration.
 * @param {Change} change
 * @returns {Promise<Plan>}
 */
async function planForAgent({ owner, sequence }) {
  const { node } = await ask(sequenceQuery, { id: owner.id });
  const input = { profile: owner.id, sequence, expectedSequence: node.sequence };
  const { differences, warnings } = await write(restoreProfile, { ...input, dryRun: true });
  return { differences, warnings, commit: (message) => write(restoreProfile, { ...input, message }) };
}

/**
 * A workspace or a person has one document, and gets back the version that the change wrote.
 * @param {Change} change
 * @returns {Promise<Plan>}
 */
async function planForDocument({ written: [version] }) {
  const id = version?.id;
  const before = (await ask(currentQuery, { id })).node.document.current;
  const expectedVersion = before?.version ?? 0;
  const { node: after } = await ask(versionQuery, { id, from: expectedVersion });
  if (after.content === null) throw new Error("That version has been redacted, so it cannot be restored.");
  const same = before?.content === after.content && before.role === after.role;
  const path = ["prompt_documents", version?.document?.slot ?? ""];
  return {
    differences: same ? [] : [{ path, kind: before ? "CHANGED" : "ADDED", before, after, textDiff: after.diff }],
    warnings: [],
    commit: (message) => write(restoreVersion, { version: id, expectedVersion, message }),
  };
}

/** @param {Change} change */
export function confirmRestore(change) {
  /** @type {Plan | undefined} */
  let plan;
  const notice = h("div", "");
  const preview = h("div", { className: "preview", tabIndex: -1 });
  const message = h("input", { value: `Restore change ${change.sequence}` });
  const cancel = h("button", { type: /** @type {const} */ ("button"), autofocus: true, onclick: () => dialog.close() }, "Cancel");
  const confirm = h("button", { className: "primary", disabled: true }, "Restore");
  const dialog = h("dialog", { ariaLabel: `Restore change ${change.sequence}`, onclose: () => dialog.remove() },
    h("header", "",
      h("h2", "", `Restore change ${change.sequence}?`),
      h("p", "by", "These differences become a new change. The history keeps everything before it."),
      notice,
    ),
    preview,
    h("form", { onsubmit: commit }, h("label", "", "Message", message), cancel, confirm),
  );

  async function prepare() {
    plan = await (change.owner.kind === "AGENT" ? planForAgent : planForDocument)(change);
    if (!plan.differences.length) return empty("Nothing to restore", "This is what stands now.");
    confirm.disabled = false;
    const warnings = plan.warnings.map(capitalized).join("\n");
    return h("div", "", warnings && h("p", "warning", warnings), differenceList(plan.differences));
  }

  /** @param {SubmitEvent} event */
  async function commit(event) {
    event.preventDefault();
    cancel.focus();
    confirm.disabled = true;
    try {
      await plan?.commit(message.value || null);
      dialog.close();
      location.hash = href({ owner: change.owner.id });
    } catch (error) {
      const stale = error instanceof Refusal && error.code === "stale_object";
      notice.replaceChildren(problem(stale ? "Not restored: someone made a change meanwhile. Check the differences again." : error));
      await fill(preview, prepare);
    }
  }

  document.body.append(dialog);
  dialog.showModal();
  void fill(preview, prepare);
}
