// An edit of a prompt that is not saved yet, and how it stands to what others write meanwhile.

import { ask, token, write } from "./client.js";
import { coalesced } from "./pacing.js";
import { shown, stored } from "./textarea.js";
import { entryFields } from "./writing.js";

/** @import { Viewer } from "./views.js" */
/** @typedef {{version: number, role: string, content: string | null, change: import("./writing.js").Entry}} Version */

const versionFields = `version role content change { ${entryFields} }`;

const currentQuery = `query Prompt($owner: ID!, $slot: PromptSlot!, $unsure: Boolean!) {
  node(id: $owner) { ... on Owner { sequence promptDocument(slot: $slot) {
    current { ${versionFields} }
    versions(first: 10) @include(if: $unsure) { nodes { ${versionFields} } }
  } } }
}`;

const put = `mutation PutPrompt($input: PutPromptDocumentInput!) {
  payload: putPromptDocument(input: $input) { version { ${versionFields} } warnings userErrors { code message } }
}`;

/**
 * Drafts are private, so they are in memory alone. Each use of a token has a viewer of its own, and they go with that.
 * @type {WeakMap<Viewer, Map<string, Draft>>}
 */
const drafts = new WeakMap();

/**
 * The draft that was left in a slot, or else a new one.
 * @param {Viewer} viewer
 * @param {string} owner
 * @param {string} slot
 */
export async function openDraft(viewer, owner, slot) {
  const own = drafts.get(viewer) ?? new Map();
  const key = `${owner} ${slot}`;
  /** @type {Draft} */
  const draft = own.get(key) ?? new Draft(viewer.id, owner, slot);
  drafts.set(viewer, own.set(key, draft));
  warnBeforeUnload(token, new WeakRef(own));
  await draft.check();
  if (!draft.edited) draft.discard();
  return draft;
}

/**
 * @param {string} holder
 * @param {WeakRef<Map<string, Draft>>} own
 */
function warnBeforeUnload(holder, own) {
  onbeforeunload = (event) => {
    if (holder === token && [...(own.deref()?.values() ?? [])].some((draft) => draft.edited)) event.preventDefault();
  };
}

export class Draft {
  /** As the textarea holds it. */
  text = "";
  role = "SYSTEM";
  message = "";
  /** @type {Version | null} What the edit began from, and a save expects to replace. */
  base = null;
  /** @type {Version | null} What stood when the server was last asked. */
  current = null;
  /** The owner's last change that the edit takes account of. */
  seen = 0;
  #sequence = 0;
  /** @type {Version | undefined} What the last save wrote. */
  saved;
  /** @type {{content: string, role: string, message: string} | undefined} A save that is not known to have landed. */
  #sent;
  #author;

  /**
   * @param {string} author
   * @param {string} owner
   * @param {string} slot
   */
  constructor(author, owner, slot) {
    this.#author = author;
    this.owner = owner;
    this.slot = slot;
  }

  get content() {
    return stored(this.text, this.base?.content ?? "");
  }

  get edited() {
    return this.text !== shown(this.base?.content ?? "") || this.role !== (this.base?.role ?? "SYSTEM") || this.message !== "";
  }

  get overtaken() {
    return this.base?.version !== this.current?.version;
  }

  /** From now on a save replaces the current version. */
  rebase() {
    this.base = this.current;
    this.seen = this.#sequence;
    this.saved = this.#sent = undefined;
  }

  discard() {
    this.rebase();
    this.text = shown(this.base?.content ?? "");
    this.role = this.base?.role ?? "SYSTEM";
    this.message = "";
  }

  /** @returns {Promise<string[]>} The warnings. */
  async save() {
    const { owner, slot, content, role, message } = this;
    const sent = (this.#sent = { content, role, message });
    this.saved = undefined;
    const input = { owner, slot, content, role, message: message || null, expectedVersion: this.base?.version ?? 0 };
    const { version, warnings } = await write(put, input);
    if (this.#sent === sent) this.#landed((this.current = version));
    return warnings;
  }

  /** @param {Version} version */
  #landed(version) {
    if (this.message === this.#sent?.message) this.message = "";
    this.base = this.saved = version;
    this.seen = version.change.sequence;
    this.#sent = undefined;
  }

  /** Reads what stands now. That also tells what became of a save whose answer was lost. */
  check = coalesced(() => this.#read());

  /** @returns {Promise<void>} */
  async #read() {
    const { owner, slot, base } = this;
    const sent = this.#sent;
    const { node } = await ask(currentQuery, { owner, slot, unsure: Boolean(sent) });
    if (this.base !== base || this.#sent !== sent) return this.#read(); // a save may have overtaken this answer

    /** @type {Version[]} */
    const recent = node?.promptDocument?.versions?.nodes ?? [];
    const own = recent.findLast((each) => each.change.sequence > this.seen && each.change.author.id === this.#author && same(each, sent));
    if (own) this.#landed(own);
    this.current = node?.promptDocument?.current ?? null;
    this.#sequence = node?.sequence ?? 0;
    // Applications declare the same text at every start, and nothing is lost by writing over that.
    if (this.overtaken && same(this.current, this.base)) this.base = this.current;
  }
}

/** @typedef {{content: string | null, role: string} | null | undefined} Wording */

/** @type {(a: Wording, b: Wording) => boolean} */
const same = (a, b) => a?.content === b?.content && a?.role === b?.role;
