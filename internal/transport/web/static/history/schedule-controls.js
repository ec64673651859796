// The buttons of a schedule, and what came of pressing one.

import { inDoubt, write } from "./client.js";
import { action, h } from "./dom.js";
import { problem } from "./states.js";

const outcomes = {
  pauseSchedule: { done: "Paused.", failed: "Not paused", unsure: "it was paused" },
  resumeSchedule: { done: "Resumed.", failed: "Not resumed", unsure: "it was resumed" },
  runSchedule: { done: "A run was opened.", failed: "Not run", unsure: "a run was opened" },
  cancelSchedule: { done: "Canceled.", failed: "Not canceled", unsure: "it was canceled" },
};

/**
 * @param {string} id
 * @param {() => Promise<void>} refresh Reads the schedule again, and shows it.
 * @returns {import("./parts.js").Part<{status: string}>}
 */
export function scheduleControls(id, refresh) {
  let status = "";
  let confirming = false;
  const buttons = h("fieldset", "");
  const outcome = h("div", { role: "status" });
  const element = h("footer", { tabIndex: -1 }, buttons, outcome);

  function draw() {
    buttons.hidden = status !== "ACTIVE" && status !== "PAUSED";
    buttons.replaceChildren(...(confirming
      ? [action("Keep it", () => confirm(false)), action("Cancel for good", () => act("cancelSchedule")), h("p", "by", "It cannot be resumed. A run under way goes on.")]
      : [
          status === "PAUSED" ? action("Resume", () => act("resumeSchedule")) : action("Pause", () => act("pauseSchedule")),
          action("Run now", () => act("runSchedule")),
          action("Cancel…", () => confirm(true)),
        ]));
  }

  /** @param {boolean} asking */
  function confirm(asking) {
    confirming = asking;
    outcome.replaceChildren();
    draw();
    buttons.querySelector("button")?.focus();
  }

  /** @param {keyof typeof outcomes} control */
  async function act(control) {
    element.focus({ preventScroll: true });
    buttons.disabled = true;
    outcome.replaceChildren();
    const mutation = `mutation Control($input: IdInput!) { payload: ${control}(input: $input) { userErrors { code message } } }`;
    const error = await write(mutation, { id }).then(() => undefined, (error) => error);
    const current = await refresh().then(() => true, () => false);
    outcome.replaceChildren(told(outcomes[control], error, current));
    confirming = buttons.disabled = false;
    draw();
  }

  return {
    element,
    show(schedule) {
      if (schedule.status === status) return;
      status = schedule.status;
      draw();
    },
  };
}

/**
 * @param {{done: string, failed: string, unsure: string}} words
 * @param {Error | undefined} error
 * @param {boolean} current Whether the schedule could be read afterwards.
 */
function told({ done, failed, unsure }, error, current) {
  const caveat = current ? "" : " The schedule could not be read again, so what is shown may be out of date.";
  if (!error) return h("p", "by", done + caveat);
  if (!inDoubt(error)) return problem(`${failed}. ${error.message}`);
  return problem(`No answer came to say whether ${unsure}.${caveat || " This is how the schedule stands now."}`);
}
