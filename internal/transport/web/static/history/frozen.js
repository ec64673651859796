// What a turn ran with: where its tokens went, what it was made from, its tools, and what has been edited since.

import { ask } from "./client.js";
import { differenceFields, differenceList } from "./diff.js";
import { disclosure, h } from "./dom.js";
import { fileNote } from "./files.js";
import { onDemand, section } from "./parts.js";
import { href } from "./route.js";
import { fill } from "./states.js";
import { count, headline, indented, label, versionFields, versionName } from "./words.js";

/** @import { Context } from "./views.js" */
/** @typedef {{id: string, sequence: number, owner: {id: string}}} Change */
/** @typedef {{name: string, tokens: number, empty: boolean}} Block */
/** @typedef {{role: string, parts: {type: string, text?: string, files?: {media_type: string, name?: string, bytes: number}[]}[]}} Entry */
/** @typedef {{type?: string, name?: string, description?: string, function?: {name: string, description?: string}}} Tool */
/** @typedef {{tool: string, verdict: string, path: string | null, match: string | null}} Rule */

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {keyof typeof declarations} source
 * @property {string | null} label
 * @property {number | null} sequence
 * @property {{name: string, revision: number} | null} preset
 * @property {boolean} redacted
 */

/**
 * @typedef {object} Contents
 * @property {string} digest
 * @property {Change | null} change
 * @property {number} historySkipped
 * @property {Block[]} blocks
 * @property {{revision: number, change: Change | null} | null} configurationRevision
 * @property {(import("./words.js").Version & {change: Change | null})[]} documents
 * @property {{offered: Tool[], definitions: Tool[]}} tools
 * @property {{approvalMode: string, approvalRules: Rule[]}[]} senderRules
 * @property {string | null} instructions
 * @property {Entry[]} entries
 */

const contentsQuery = `query Capture($id: ID!) {
  node(id: $id) { ... on Capture {
    digest historySkipped instructions entries
    change { ...origin }
    blocks { name tokens empty }
    configurationRevision { revision change { ...origin } }
    documents { ${versionFields} change { ...origin } }
    tools { offered definitions }
    senderRules { approvalMode approvalRules { tool verdict path match } }
  } }
}
fragment origin on Change { id sequence owner { id } }`;

const driftQuery = `query Drift($id: ID!) { node(id: $id) { ... on Capture { drift { ${differenceFields} } } } }`;

const declarations = {
  STANDING: "The standing declaration",
  LABEL: "A released declaration",
  INLINE: "A declaration that the input brought",
  PRESET: "A preset",
  INHERITED: "The declaration of the turn that delegated it",
  ROLE: "A role of the turn that spawned it",
  UNKNOWN: "A declaration that the report did not name",
};

/** @param {Summary} capture */
const declarationOf = ({ source, label, sequence, preset }) =>
  [preset ? `The preset ${preset.name} r${preset.revision}` : declarations[source], label && `label ${label}`, sequence && `as of change ${sequence}`]
    .filter(Boolean).join(" · ");

/**
 * @param {Summary} capture
 * @param {{open: boolean, reported: boolean}} options
 * @param {Context} context
 */
export async function ranWith(capture, { open, reported }, context) {
  async function load() {
    /** @type {[{node: Contents}, HTMLElement]} */
    const [{ node }, driftSection] = await Promise.all([ask(contentsQuery, { id: capture.id }), drift(capture, context)]);
    return h("div", "frozen",
      h("div", "columns", !reported && blocks(node), sources(capture, node)),
      reported ? section("Tools", "", h("p", "card note", "The requests among its exchanges have the tools and the prompt that were sent.")) : tools(node),
      senderRules(node),
      driftSection,
      !reported && prompt(node),
    );
  }
  const summary = [h("h3", "", "Ran with"), h("span", "excerpt", declarationOf(capture))];
  const body = open && (await load());
  return body ? disclosure(true, summary, () => body) : onDemand(summary, load);
}

/** @param {Contents} capture */
function blocks({ blocks, historySkipped }) {
  /** @param {Block} block */
  const nameOf = ({ name }) => name.replace(/^slot:/, "").replace(/[:_]/g, " ");
  const max = Math.max(1, ...blocks.map((block) => block.tokens));
  const unused = blocks.filter((block) => block.empty).map(nameOf);
  return section("Blocks", count(blocks.reduce((sum, block) => sum + block.tokens, 0), "token"), h("div", "card",
    h("table", "", h("tbody", "", blocks.filter((block) => !block.empty).map((block) => h("tr", "",
      h("th", { scope: "row" }, label(nameOf(block))),
      h("td", "share", h("progress", { max, value: block.tokens, ariaHidden: "true" })),
      h("td", "", block.tokens.toLocaleString("en")),
    )))),
    unused.length > 0 && h("p", "note", `Empty: ${unused.join(", ")}`),
    historySkipped > 0 && h("p", "note", `${count(historySkipped, "earlier turn")} did not fit.`),
  ));
}

/**
 * @param {Summary} capture
 * @param {Contents} contents
 */
function sources(capture, { configurationRevision: revision, documents, digest, change }) {
  /** @type {(name: string, written: Change | null) => HTMLElement} */
  const row = (name, written) => h("tr", "", h("th", { scope: "row" }, name), h("td", "", written && changeLink(written)));
  return section("Sources", h("code", { title: digest }, digest.slice(0, 19)), h("div", "card",
    h("table", "", h("tbody", "",
      revision && row(`Configuration r${revision.revision}`, revision.change),
      documents.map((version) => row(versionName(version), version.change)),
    )),
    h("p", "note", declarationOf({ ...capture, sequence: null }), change && [" · as of ", changeLink(change)]),
  ));
}

/** @param {Change} change */
const changeLink = ({ id, sequence, owner }) => h("a", { href: href({ owner: owner.id, change: id }) }, `Change ${sequence}`);

/** @param {Contents} capture */
function tools({ tools: { offered, definitions } }) {
  /** @param {Tool} tool */
  const nameOf = (tool) => (tool.function ?? tool).name ?? tool.type ?? "";
  const sent = new Set(offered.map(nameOf));
  const others = definitions.map(nameOf).filter((name) => !sent.has(name));
  return section("Tools", "as the model was shown them", h("div", "stack",
    offered.map((tool) => disclosure(false,
      [h("h4", "", h("code", "", nameOf(tool))), h("span", { className: "excerpt", dir: "auto" }, headline((tool.function ?? tool).description ?? ""))],
      () => h("pre", "", indented(tool)),
    )),
    others.length > 0 && h("p", "card note", `Deferred until searched for, or run by a provider: ${others.join(", ")}. A round's request shows which were sent.`),
    definitions.length === 0 && h("p", "card note", "None."),
  ));
}

/** @param {Contents} capture */
const senderRules = ({ senderRules }) =>
  senderRules.length > 0 && section("Senders' rules", "they hold beside its own, and the stricter verdict wins", h("div", "stack",
    senderRules.map(({ approvalMode, approvalRules }) => h("div", "card",
      h("header", "", h("h4", "", `Approval mode: ${approvalMode.toLowerCase()}`)),
      approvalRules.map(({ tool, verdict, path, match }) => h("p", "note",
        `${label(verdict)} `, h("code", "", tool), path && [" where ", h("code", "", path), " matches ", h("code", "", match ?? "*")],
      )),
    )),
  ));

/**
 * @param {Summary} capture
 * @param {Context} context
 */
async function drift({ id, source }, context) {
  async function compare() {
    again.hidden = true;
    const { node } = await ask(driftQuery, { id });
    if (node.drift.length) return differenceList(node.drift);
    return h("p", "card note", source === "STANDING" ? "None. What it was made from still stands." : "None in its documents and memory.");
  }
  // A later change is offered, and not drawn, since these differences may be what is being read.
  const pane = h("div", { tabIndex: -1 });
  const again = h("button", {
    onclick() {
      pane.focus({ preventScroll: true });
      void fill(pane, compare);
    },
  }, "Compare again");
  context.onChange(() => (again.hidden = false));
  await fill(pane, compare);
  return section("Drift", ["what has been edited since", again], pane);
}

/** @param {Contents} capture */
const prompt = ({ instructions, entries }) =>
  section("Prompt", "as it was frozen", h("div", "stack",
    instructions && entry({ role: "instructions", parts: [{ type: "text", text: instructions }] }),
    entries.map(entry),
  ));

/** @param {Entry} entry */
function entry({ role, parts }) {
  const texts = parts.map((part) => part.text ?? (part.type === "text" ? "" : indented(part))).filter(Boolean);
  const files = parts.flatMap((part) => part.files ?? []).map(({ media_type, name, bytes }) => ({ mediaType: media_type, name, bytesize: bytes }));
  return disclosure(false, [h("h3", "", label(role)), h("span", { className: "excerpt", dir: "auto" }, headline(texts[0] ?? ""))], () =>
    h("div", "", texts.map((text) => h("pre", { dir: "auto" }, text)), files.map(fileNote)),
  );
}
