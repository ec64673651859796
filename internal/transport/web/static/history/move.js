// The form that creates, moves or deletes a label. It writes only over the history that its user has been shown.

import { share } from "./chart.js";
import { ask, inDoubt, isStale, write } from "./client.js";
import { action, h } from "./dom.js";
import { problem } from "./states.js";
import { headline } from "./words.js";
import { entry, entryFields, field, unanswered } from "./writing.js";

/** @import { Label, Releases, Target } from "./labels.js" */
/** @import { Entry } from "./writing.js" */

/**
 * @typedef {object} Move
 * @property {string} title
 * @property {Pick<Label, "name" | "targets" | "default">} label As it is to stand. A new one has no name yet.
 * @property {boolean} [deleting]
 */

const mostTargets = 8;

const setLabel = `mutation SetLabel($input: SetLabelInput!) { payload: setLabel(input: $input) { userErrors { code message } } }`;
const deleteLabel = `mutation DeleteLabel($input: DeleteLabelInput!) { payload: deleteLabel(input: $input) { userErrors { code message } } }`;

const sinceQuery = `query Since($agent: ID!) {
  viewer { id }
  node(id: $agent) { ... on Profile { changes(first: 25) { nodes { ${entryFields} differences { path } } } } }
}`;

const labelsAtQuery = `query LabelsAt($agent: ID!, $sequence: Int!) {
  node(id: $agent) { ... on Profile { labels(atSequence: $sequence) { name default targets { sequence weight } } } }
}`;

/**
 * @param {string} agent
 * @param {Move} move
 * @param {Releases} releases As they were shown when the move was chosen.
 * @param {(saved: boolean) => void} close
 */
export function moveForm(agent, { title, label, deleting }, releases, close) {
  let expectedSequence = releases.sequence;
  let taken = releases.labels.map(({ name }) => name);
  /** @type {{name: string, targets?: Target[], default?: boolean} | undefined} A write that may or may not have landed. */
  let unsure;

  const name = h("input", { value: label.name, required: true, autocomplete: "off", placeholder: "production" });
  const targets = targetFields(label.name ? label.targets : [{ sequence: releases.sequence, weight: 1 }], releases.changes.nodes);
  const isDefault = h("input", { type: "checkbox", checked: label.default });
  const message = h("input", { dir: "auto", placeholder: "Why, for the history" });
  const confirm = h("button", "primary", deleting ? "Delete label" : "Save label");
  const cancel = action("Cancel", () => close(false));
  const notice = h("div", "outcome");
  const element = h("form", { className: "card move", ariaLabel: title, onsubmit: submit },
    h("header", "", h("h3", "", title)),
    h("div", "stack",
      !label.name && field("Name", name),
      deleting
        ? h("p", "", "Inputs that name it will be refused, and those that already wait for it blocked.")
        : [targets.element, h("label", "", isDefault, " Default: inputs that name no label follow this one, and edits become drafts")],
      h("div", "controls", field("Message", message), h("div", "controls", cancel, confirm)),
      notice,
    ),
  );

  /** @param {SubmitEvent} event */
  async function submit(event) {
    event.preventDefault();
    if (confirm.ariaDisabled) return;
    if (!label.name && taken.includes(name.value)) return notice.replaceChildren(problem(`There is already a label ${name.value}. Move that, or choose another name.`));
    const sent = { name: name.value, ...(!deleting && { default: isDefault.checked, targets: targets.read() }) };
    confirm.ariaDisabled = "true";
    cancel.disabled = true; // it is too late for that
    notice.replaceChildren();
    try {
      await write(deleting ? deleteLabel : setLabel, { ...sent, profile: agent, message: message.value || null, expectedSequence });
      return close(true);
    } catch (error) {
      if (inDoubt(error)) unsure = sent;
      if (!inDoubt(error) && !isStale(error)) refuse(error);
      else await explain().catch(() => refuse(unsure ? unanswered(false) : error));
    }
    cancel.disabled = false;
  }

  /** @param {unknown} reason */
  function refuse(reason) {
    notice.replaceChildren(problem(reason));
    confirm.ariaDisabled = null;
  }

  /** Finds out what has been written since the expected change: nothing, this very move, or something else. */
  async function explain() {
    const { viewer, node } = await ask(sinceQuery, { agent });
    /** @type {(Entry & {differences: {path: string[]}[]})[]} */
    const since = node.changes.nodes.filter((/** @type {Entry} */ { sequence }) => sequence > expectedSequence);
    const [latest] = since;
    if (!latest) return refuse(unanswered(true));
    if (unsure && since.at(-1)?.author.id === viewer.id) {
      const after = (await labelsAt(expectedSequence + 1)).find((each) => each.name === unsure?.name);
      if (JSON.stringify(after ?? { name: unsure.name }) === JSON.stringify(unsure)) return close(true);
    }

    const labels = await labelsAt(latest.sequence);
    function goOn() {
      expectedSequence = latest?.sequence ?? expectedSequence;
      taken = labels.map((each) => each.name);
      unsure = undefined;
      confirm.ariaDisabled = null;
      notice.replaceChildren();
      confirm.focus();
    }
    confirm.ariaDisabled = "true";
    notice.replaceChildren(h("div", "conflict stack",
      h("h3", { role: "alert" }, "Not saved: this agent was changed meanwhile"),
      h("div", "", since.map((change) => entry(agent, change, `${deed(change)} in change ${change.sequence}`))),
      h("div", "controls", action(`Go on from change ${latest.sequence}`, goOn)),
    ));
  }

  /** @type {(sequence: number) => Promise<Label[]>} */
  const labelsAt = async (sequence) => (await ask(labelsAtQuery, { agent, sequence })).node.labels;

  /** A write whose answer was lost may land late. */
  const recheck = () => unsure && !cancel.disabled && explain().catch(() => {});

  return { element, recheck };
}

/** @param {{differences: {path: string[]}[]}} change */
function deed({ differences }) {
  const labels = differences.flatMap(({ path: [kind, name] }) => (kind === "labels" ? name : []));
  return labels.length ? `changed ${labels.join(" and ")}` : "wrote";
}

/**
 * @param {Target[]} initial
 * @param {Entry[]} recent The changes to suggest.
 */
function targetFields(initial, recent) {
  const suggestions = h("datalist", { id: "recent-changes" }, recent.map(({ sequence, message }) => h("option", { value: String(sequence) }, headline(message ?? ""))));
  const list = h("div", "targets stack");
  const split = action("Split with another change", () => add({ sequence: NaN, weight: 1 }).focus());

  const read = () => Array.from(list.children, (row) => {
    const [sequence = NaN, weight = NaN] = Array.from(row.querySelectorAll("input"), (input) => input.valueAsNumber);
    return { sequence, weight };
  });

  /** @param {Target} target */
  function add(target) {
    const number = { type: "number", required: true, min: "1", oninput: update };
    const sequence = h("input", { ...number, max: String(2 ** 31 - 1), valueAsNumber: target.sequence });
    sequence.setAttribute("list", suggestions.id);
    const weight = h("input", { ...number, max: "1000000", valueAsNumber: target.weight });
    /** @type {HTMLElement} */
    const row = h("div", "controls", field("Change", sequence), field("Weight", weight), action("Remove", () => remove(row)), h("bdi", "what"));
    list.append(row);
    update();
    return sequence;
  }

  /** @param {HTMLElement} row */
  function remove(row) {
    row.remove();
    // A lone target's weight is hidden, so it must not be left empty.
    const loneWeight = list.querySelectorAll(".controls:only-child input")[1];
    if (loneWeight instanceof HTMLInputElement) loneWeight.value = "1";
    update();
    split.focus();
  }

  function update() {
    const targets = read();
    targets.forEach(({ sequence, weight }, i) => {
      const message = recent.find((change) => change.sequence === sequence)?.message;
      const parts = [targets.length > 1 && targets.every((each) => each.weight > 0) && share(targets, weight), message && headline(message)];
      list.children[i]?.querySelector(".what")?.replaceChildren(h("span", "", parts.filter(Boolean).join(" · ")));
    });
    split.hidden = targets.length >= mostTargets;
  }

  initial.forEach(add);
  return { read, element: h("div", "stack", list, h("div", "", split), suggestions) };
}
