// The dialog that shows what a restore would do, and does only that: if anyone writes between the
// preview and the confirmation, the server refuses, and the reader must ask for a new preview.

import { inDoubt, isStale, token } from "./client.js";
import { differenceList } from "./diff.js";
import { action, h } from "./dom.js";
import { findCommit, planPrompt, planWhole } from "./plans.js";
import { promptsAfter } from "./prompts.js";
import { href } from "./route.js";
import { empty, fill, notify, problem } from "./states.js";
import { capitalized, label } from "./words.js";

/** @import { Change } from "./change.js" */
/** @import { Plan, Prompt } from "./plans.js" */
/** @import { ChangeRef, Context } from "./views.js" */

export class RestoreDialog {
  #change;
  #context;
  #token = token;
  /** The plan that is on show. @type {Plan | undefined} */
  #plan;
  /** A commit that was sent and never answered. @type {{plan: Plan, message: string | null} | undefined} */
  #unanswered;

  #choices = h("fieldset", { className: "choices", ariaLabel: "What to restore" });
  #notice = h("div", "");
  #preview = h("div", { className: "preview", tabIndex: -1 });
  #message = h("input", { dir: "auto" });
  #cancel = action("Cancel", () => this.#dialog.close(), { autofocus: true });
  #confirm = action("Restore", () => this.#commit(), { type: "submit", className: "primary", disabled: true });
  /** @type {HTMLDialogElement} */
  #dialog = h("dialog", { onclose: () => this.#dialog.remove() });

  /**
   * @param {Change} change
   * @param {Context} context The dialog closes when this view is left.
   */
  constructor(change, context) {
    this.#change = change;
    this.#context = context;
    this.#message.value = this.#dialog.ariaLabel = `Restore change ${change.sequence}`;
    this.#dialog.append(
      h("header", "",
        h("h2", "", `Restore change ${change.sequence}?`),
        h("p", "by", "These differences become a new change. The history keeps everything before it."),
        this.#choices,
        this.#notice,
      ),
      this.#preview,
      h("form", "", h("label", "", "Message", this.#message), this.#cancel, this.#confirm),
    );
  }

  open() {
    this.#context.signal.addEventListener("abort", () => this.#dialog.close());
    document.body.append(this.#dialog);
    this.#dialog.showModal();
    void fill(this.#preview, () => this.#offerChoices(), () => this.#choices.querySelector("input")?.click());
  }

  async #offerChoices() {
    const { owner } = this.#context;
    /** @type {Prompt[]} */
    const prompts = await promptsAfter(this.#change, "role content");
    /** @type {(title: string, makePlan: () => Promise<Plan>) => HTMLElement} */
    const choice = (title, makePlan) => h("label", "", h("input", { type: "radio", name: "scope", onchange: () => this.#show(makePlan) }), title);
    const choices = prompts.map((prompt) => choice(`Only the ${label(prompt.document?.slot ?? "").toLowerCase()}`, () => planPrompt(owner.id, prompt)));
    if (owner.kind === "AGENT") choices.unshift(choice("Prompts and configuration", () => planWhole(owner.id, this.#change.sequence)));
    this.#choices.replaceChildren(...choices);
    this.#choices.hidden = choices.length < 2;
    return choices.length ? h("div", "") : empty("Nothing to restore", "There was no prompt after this change.");
  }

  /** @param {() => Promise<Plan>} makePlan */
  #show(makePlan) {
    /** @type {Plan | undefined} */
    let plan;
    this.#arm(undefined);
    this.#notice.replaceChildren();
    void fill(this.#preview, async () => {
      plan = await makePlan();
      if (!plan.differences.length) return empty("Nothing to restore", "This is what stands now.");
      return h("div", "", plan.warnings.length > 0 && h("p", "warning", sentences(plan.warnings)), differenceList(plan.differences));
    }, () => this.#arm(plan));
  }

  /** @param {Plan | undefined} plan */
  #arm(plan) {
    this.#plan = plan;
    this.#confirm.disabled = !plan?.differences.length;
  }

  async #commit() {
    const plan = this.#plan;
    if (!plan) return;
    const message = this.#message.value.trim() || null;
    this.#cancel.focus();
    this.#arm(undefined);
    this.#choices.disabled = true;
    this.#cancel.textContent = "Close";
    this.#notice.replaceChildren(h("p", { className: "warning", role: "status" }, "Restoring. It has been sent, so closing this will not stop it."));
    try {
      const { change, warnings } = await plan.commit(message);
      this.#succeed(change, warnings.filter((warning) => !plan.warnings.includes(warning)));
    } catch (error) {
      if (inDoubt(error)) this.#unanswered ??= { plan, message };
      // A second attempt is refused as stale if the first went through, so a refusal settles nothing either.
      const change = this.#unanswered && (await findCommit(this.#context, this.#unanswered).catch(() => undefined));
      if (change) this.#succeed(change, []);
      else this.#fail(error, plan);
    }
  }

  /**
   * @param {ChangeRef} change
   * @param {string[]} warnings Those that the preview did not give.
   */
  #succeed(change, warnings) {
    const link = href({ owner: this.#context.owner.id, change: change.id });
    if (!this.#dialog.open || warnings.length) {
      this.#notify("went through as ", h("a", { href: link }, `change ${change.sequence}`), ".\n", sentences(warnings));
    }
    if (!this.#dialog.open) return;
    this.#dialog.close();
    location.hash = link;
  }

  /**
   * @param {unknown} error
   * @param {Plan} plan
   */
  #fail(error, plan) {
    const stale = isStale(error);
    const why = stale ? "Someone made a change meanwhile." : /** @type {Error} */ (error).message;
    if (!this.#dialog.open) return this.#notify(inDoubt(error) ? "got no answer. The timeline will show it if it went through." : `was refused. ${why}`);

    this.#choices.disabled = false;
    if (!this.#unanswered) this.#cancel.textContent = "Cancel";
    if (!stale) this.#arm(plan);
    const review = () => {
      this.#cancel.focus();
      this.#choices.querySelector(":checked")?.dispatchEvent(new Event("change"));
    };
    this.#notice.replaceChildren(inDoubt(error)
      ? problem("No answer came, so it may or may not have been restored. It is safe to press Restore again: it cannot be done twice.")
      : problem(`Not restored. ${why}`, stale && action("Show the differences again", review)));
  }

  /** @param {import("./dom.js").Child[]} outcome */
  #notify(...outcome) {
    if (token === this.#token) notify("The restore of ", h("bdi", "", this.#context.owner.name), " ", ...outcome);
  }
}

/** @param {string[]} warnings */
const sentences = (warnings) => warnings.map(capitalized).join("\n");
