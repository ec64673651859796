// An edit of a prompt that is not saved yet, and how it stands to what others write meanwhile.

import { ask, token, write } from "./client.js";
import { shown, stored } from "./textarea.js";
import { coalesced, entryFields } from "./writing.js";

/** @typedef {{version: number, role: string, content: string | null, change: import("./writing.js").Entry}} Version */

const versionFields = `version role content change { ${entryFields} }`;

const currentQuery = `query Prompt($owner: ID!, $slot: PromptSlot!, $unsure: Boolean!) {
  viewer { id }
  node(id: $owner) { ... on Owner { sequence promptDocument(slot: $slot) {
    current { ${versionFields} }
    versions(first: 10) @include(if: $unsure) { nodes { ${versionFields} } }
  } } }
}`;

const put = `mutation PutPrompt($input: PutPromptDocumentInput!) {
  payload: putPromptDocument(input: $input) { version { ${versionFields} } warnings userErrors { code message } }
}`;

/** Drafts are private, so they are kept in memory alone, and only for as long as their token is in use. */
let kept = { token, drafts: /** @type {Map<string, Draft>} */ (new Map()) };

function drafts() {
  if (kept.token !== token) kept = { token, drafts: new Map() };
  return kept.drafts;
}

addEventListener("beforeunload", (event) => {
  if ([...drafts().values()].some((draft) => draft.edited)) event.preventDefault();
});

/**
 * The draft that was left in a slot, or else a new one.
 * @param {string} owner
 * @param {string} slot
 */
export async function openDraft(owner, slot) {
  const [all, key] = [drafts(), `${owner} ${slot}`];
  const draft = all.get(key) ?? new Draft(owner, slot);
  await draft.check();
  if (!draft.edited) draft.discard();
  all.set(key, draft);
  return draft;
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

  /**
   * @param {string} owner
   * @param {string} slot
   */
  constructor(owner, slot) {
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
    const { viewer, node } = await ask(currentQuery, { owner, slot, unsure: Boolean(sent) });
    if (this.base !== base || this.#sent !== sent) return this.#read(); // a save may have overtaken this answer

    /** @type {Version[]} */
    const recent = node?.promptDocument?.versions?.nodes ?? [];
    const own = recent.findLast((each) => each.change.sequence > this.seen && each.change.author.id === viewer.id && same(each, sent));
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
