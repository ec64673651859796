// What stands beside a draft: what saving it would do, and what others have written since it began.

import { ask } from "./client.js";
import { differenceList, textDiffFields } from "./diff.js";
import { action, h } from "./dom.js";
import { problem } from "./states.js";
import { capitalized, count } from "./words.js";
import { entry, entryFields } from "./writing.js";

/** @import { Draft, Version } from "./draft.js" */
/** @import { Entry } from "./writing.js" */
/** @typedef {{line: number, column: number}} Place */

const previewQuery = `query Preview($input: PreviewPromptDocumentInput!) {
  preview: previewPromptDocument(input: $input) { rendered tokens diff { ${textDiffFields} } warnings userErrors { message line column } }
}`;

const meanwhileQuery = `query Meanwhile($owner: ID!, $slot: PromptSlot!, $base: Int!, $current: Int!, $deleted: Boolean!) {
  node(id: $owner) { ... on Owner {
    promptDocument(slot: $slot) {
      versions(first: 10, changedOnly: true) { nodes { version change { ${entryFields} } } }
      version(number: $current) @skip(if: $deleted) { diff(from: $base) { ${textDiffFields} } }
    }
    changes(first: 100) @include(if: $deleted) { nodes { ${entryFields} deleted { ... on PromptDocument { slot } } } }
  } }
}`;

/** @param {string[]} warnings */
export const warningList = (warnings) => warnings.map((warning) => h("p", "warning", capitalized(warning)));

/**
 * @param {string} slot
 * @param {Version | null} before
 * @param {{content: string | null, role: string}} after
 * @param {import("./diff.js").TextDiff | null} textDiff
 */
const difference = (slot, before, after, textDiff) =>
  differenceList([{ path: ["prompt_documents", slot], kind: before ? "CHANGED" : "ADDED", before, after, textDiff }]);

/**
 * @param {Draft} draft
 * @param {(place: Place) => void} goTo
 */
export async function preview({ owner, slot, content, role, current }, goTo) {
  const { rendered, tokens, diff, warnings, userErrors } = (await ask(previewQuery, { input: { owner, slot, content, role } })).preview;
  /** @param {{message: string} & Place} fault */
  const refusal = (fault) => problem(capitalized(fault.message), fault.line ? action(`Go to line ${fault.line}`, () => goTo(fault)) : null);
  const differs = content !== (current?.content ?? "") || role !== (current?.role ?? role);
  return h("div", "stack",
    userErrors.map(refusal),
    warningList(warnings),
    differs && diff && difference(slot, current, { content, role }, diff),
    rendered !== null && h("div", "card rendered",
      h("header", "", h("h3", "", "As the model reads it"), h("span", "aside", `About ${count(tokens, "token")}`)),
      rendered ? h("pre", { dir: "auto" }, rendered) : h("p", "note", "Nothing yet."),
    ),
  );
}

/**
 * Who wrote what, between a draft's base and the current version.
 * @param {Draft} draft
 */
export async function meanwhile({ owner, slot, base, current, seen }) {
  const { node } = await ask(meanwhileQuery, { owner, slot, base: base?.version ?? 0, current: current?.version ?? 0, deleted: !current });
  /** @type {{version: number, change: Entry}[]} */
  const versions = node.promptDocument.versions.nodes;
  /** @type {(Entry & {deleted: {slot?: string}[]})[]} */
  const changes = node.changes?.nodes ?? [];
  const deletion = changes.find(({ deleted }) => deleted.some((document) => document.slot === slot));
  return h("div", "stack",
    h("div", "",
      deletion && entry(owner, deletion, "deleted it"),
      versions.filter(({ change }) => change.sequence > seen).map(({ version, change }) => entry(owner, change, `wrote v${version}`)),
    ),
    current && difference(slot, base, current, node.promptDocument.version.diff),
  );
}
