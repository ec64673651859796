// The buttons of a schedule, and what came of pressing one.

import { inDoubt, write } from "./client.js";
import { h, singleClick } from "./dom.js";
import { problem } from "./states.js";

const actions = {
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

  /** @type {(name: string, press: () => void) => HTMLElement} */
  const button = (name, press) => h("button", { onclick: singleClick(press) }, name);

  function draw() {
    buttons.hidden = status !== "ACTIVE" && status !== "PAUSED";
    buttons.replaceChildren(...(confirming
      ? [button("Keep it", () => confirm(false)), button("Cancel for good", () => act("cancelSchedule")), h("p", "by", "It cannot be resumed. A run under way goes on.")]
      : [
          status === "PAUSED" ? button("Resume", () => act("resumeSchedule")) : button("Pause", () => act("pauseSchedule")),
          button("Run now", () => act("runSchedule")),
          button("Cancel…", () => confirm(true)),
        ]));
  }

  /** @param {boolean} asking */
  function confirm(asking) {
    confirming = asking;
    outcome.replaceChildren();
    draw();
    buttons.querySelector("button")?.focus();
  }

  /** @param {keyof typeof actions} action */
  async function act(action) {
    element.focus({ preventScroll: true });
    buttons.disabled = true;
    outcome.replaceChildren();
    const mutation = `mutation Control($input: IdInput!) { payload: ${action}(input: $input) { userErrors { code message } } }`;
    const error = await write(mutation, { id }).then(() => undefined, (error) => error);
    const current = await refresh().then(() => true, () => false);
    outcome.replaceChildren(told(actions[action], error, current));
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
