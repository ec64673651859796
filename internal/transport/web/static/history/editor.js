// Edits a prompt beside its preview. A save never replaces a version that its author has not been shown.

import { inDoubt, isStale } from "./client.js";
import { action, h } from "./dom.js";
import { openDraft } from "./draft.js";
import { meanwhile, preview, warningList } from "./preview.js";
import { href } from "./route.js";
import { empty, fill, problem } from "./states.js";
import { moveCaret } from "./textarea.js";
import { label, time } from "./words.js";
import { field, unanswered } from "./writing.js";

/** @import { Draft } from "./draft.js" */
/** @import { Context, View } from "./views.js" */

const slotsOf = { AGENT: ["SYSTEM_PROMPT", "SUMMARIZER"], WORKSPACE: ["CHARACTER"], HUMAN: ["PERSONA"] };
const typingPause = 250;

/** @type {View} */
export async function editorView(route, context) {
  const { viewer, owner } = context;
  if (!owner.viewerCanWrite) return empty("Not yours to edit", "You may read these prompts, but not write them.");
  const slots = slotsOf[owner.kind];
  const slot = route.slot ? slots.find((each) => each === route.slot) : slots[0];
  /** @param {string} each */
  const tab = (each) => h("a", { href: href({ owner: owner.id, view: "edit", slot: each }), ariaCurrent: each === slot ? "true" : null }, label(each));
  return h("article", "",
    h("header", "heading", h("div", "", h("p", "eyebrow", h("bdi", "", owner.name)), h("h2", "", "Edit"))),
    h("nav", { className: "tabs", ariaLabel: "Prompts" }, slots.map(tab)),
    slot ? editor(await openDraft(viewer, owner.id, slot), context) : empty("No such prompt", "Choose one above."),
  );
}

/**
 * @param {Draft} draft
 * @param {Context} context
 */
function editor(draft, { onChange, signal }) {
  const roles = draft.slot === "SUMMARIZER" ? ["SYSTEM"] : ["SYSTEM", "DEVELOPER", "USER"];
  const text = h("textarea", { ariaLabel: label(draft.slot), dir: "auto", spellcheck: false, oninput: edit });
  const role = h("select", { ariaLabel: "Role", oninput: edit }, roles.map((value) => h("option", { value }, label(value))));
  const message = h("input", { dir: "auto", placeholder: "Why, for the history", oninput: edit });
  const saveButton = h("button", "primary", "Save");
  const discardButton = action("Discard my edit", () => resolve(() => draft.discard()));
  const standing = h("p", "by");
  const outcome = h("div", { className: "outcome", role: "status" });
  const conflict = h("section", { className: "conflict", ariaLabel: "Written meanwhile" });
  const previewPane = h("section", { ariaLabel: "Preview" });
  const form = h("form", { className: "stack", onsubmit: save, onkeydown: saveOnCtrlEnter },
    h("div", "standing", standing, discardButton),
    text,
    h("div", "controls", field("Role", role), field("Message", message), saveButton),
    outcome,
  );

  let saving = false;
  let timer = 0;
  /** What each part was last drawn for, so that it is left alone while that holds. */
  const drawn = { preview: "", conflict: "", saved: draft.saved };

  function show() {
    // Setting a value, even the same, would cost the caret and the undo history.
    if (text.value !== draft.text) text.value = draft.text;
    if (message.value !== draft.message) message.value = draft.message;
    role.value = draft.role;
    const { base, edited, overtaken, saved } = draft;
    standing.replaceChildren(h("span", "",
      base ? [`v${base.version} by `, h("b", "", base.change.author.handle), " · ", time(base.change.committedAt)] : "Nothing is written here yet",
      edited && h("span", "badge changed", "Unsaved"),
      overtaken && h("span", "badge failed", "Changed meanwhile"),
    ));
    discardButton.hidden = !edited || overtaken;
    saveButton.ariaDisabled = saving || overtaken || !edited ? "true" : null;
    if (saved && saved !== drawn.saved) {
      outcome.replaceChildren(h("p", "done", h("a", { href: href({ owner: draft.owner, change: saved.change.id }) }, `Saved as v${saved.version}`)));
    }
    drawn.saved = saved;
    showConflict();
  }

  function showConflict() {
    const { base, current, edited, overtaken } = draft;
    const key = overtaken ? `${base?.version} ${current?.version} ${edited}` : "";
    conflict.hidden = !overtaken;
    if (key === drawn.conflict) return;
    drawn.conflict = key;
    if (!overtaken) return conflict.replaceChildren();
    const now = current ? `v${current.version}` : "nothing";
    void fill(conflict, async () => h("div", "stack",
      h("h3", { role: "alert" }, `This prompt was ${current ? "changed" : "deleted"} meanwhile`),
      await meanwhile(draft),
      edited && h("p", "by", "Your text does not have this. Copy over what should stay, since a save replaces the whole text."),
      h("div", "controls",
        edited && action(`Keep my edit, and go on from ${now}`, () => resolve(() => draft.current?.version === current?.version && draft.rebase())),
        action(edited ? "Discard my edit" : `Go on from ${now}`, () => resolve(() => draft.discard())),
      ),
    ));
  }

  function showPreview() {
    const { content } = draft;
    const key = `${draft.current?.version} ${draft.role} ${content}`;
    if (key === drawn.preview || signal.aborted) return;
    drawn.preview = key;
    void fill(previewPane, () => preview(draft, (place) => moveCaret(text, content, place)));
  }

  function edit() {
    Object.assign(draft, { text: text.value, role: role.value, message: message.value });
    show();
    clearTimeout(timer);
    timer = setTimeout(showPreview, typingPause);
  }

  /** @param {() => void} choice */
  function resolve(choice) {
    choice();
    outcome.replaceChildren();
    show();
    showPreview();
    text.focus();
  }

  /** Returns whether the server answered. If it did not, nothing is at risk: a save checks for itself. */
  async function check() {
    const answered = await draft.check().then(() => true, () => false);
    drawn.preview = ""; // its warnings depend on the labels, and its macros on the template
    show();
    showPreview();
    return answered;
  }

  /** @param {KeyboardEvent} event */
  function saveOnCtrlEnter(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) void save(event);
  }

  /** @param {Event} event */
  async function save(event) {
    event.preventDefault();
    if (saveButton.ariaDisabled) return;
    saving = true;
    outcome.replaceChildren(h("p", "by", "Saving…"));
    const answer = draft.save();
    show();
    try {
      const warnings = await answer;
      show();
      outcome.append(...warningList(warnings));
    } catch (error) {
      const checked = await check();
      const stale = isStale(error) && "Not saved: this prompt was written meanwhile. Your edit is kept.";
      if (!draft.saved) outcome.replaceChildren(problem(stale || (inDoubt(error) ? unanswered(checked) : error)));
    }
    saving = false;
    show();
    showPreview();
  }

  onChange(check);
  show();
  showPreview();
  return h("div", "editor", form, h("div", "beside", conflict, previewPane));
}
