// How each version of an agent has done: a table with a bar under each number. Every bar starts at zero.

import { h } from "./dom.js";
import { href } from "./route.js";
import { dollars, duration } from "./usage.js";
import { count, headline } from "./words.js";

/** @import { Declaration } from "./declarations.js" */
/** @import { Label, Target } from "./labels.js" */

/**
 * @typedef {object} Statistics
 * @property {string | null} key
 * @property {number} executions
 * @property {number} failed
 * @property {number} priced
 * @property {{costUsd: number | null}} usage
 * @property {number | null} latencyP50Ms
 * @property {number | null} latencyP95Ms
 * @property {{name: string, mean: number, count: number}[]} scores
 */

/** @typedef {{declaration?: Declaration, statistics?: Statistics, marks: HTMLElement[]}} Row */
/** @typedef {{value: number, text: string, note?: string}} Figure */
/** @typedef {{title: string, scale?: string, read: (statistics: Statistics) => Figure | null, none?: Figure}} Measure */

export const statisticsFields = "key executions failed priced usage { costUsd } latencyP50Ms latencyP95Ms scores { name mean count }";

/** @type {(value: number, options?: Intl.NumberFormatOptions) => string} */
const rounded = (value, options) => value.toLocaleString("en", { maximumSignificantDigits: 3, maximumFractionDigits: 0, roundingPriority: "morePrecision", ...options });

/** @param {number} fraction */
const percent = (fraction) => rounded(fraction, { style: "percent" });

/** @type {(targets: Target[], weight: number) => string} */
export const share = (targets, weight) => percent(weight / targets.reduce((sum, target) => sum + target.weight, 0));

/** @type {(value: number | null, text: (value: number) => string) => Figure | null} */
const figure = (value, text) => (value === null ? null : { value, text: text(value) });

/** @type {Measure[]} */
const standardMeasures = [
  { title: "Executions", read: ({ executions }) => figure(executions, rounded), none: { value: 0, text: "0" } },
  {
    title: "Failed",
    read: ({ failed, executions }) => ({ value: failed / executions, text: percent(failed / executions), note: `${rounded(failed)} of ${rounded(executions)}` }),
  },
  {
    title: "Cost a turn",
    read: ({ usage: { costUsd }, priced, executions }) =>
      costUsd === null ? null : { value: costUsd / priced, text: dollars(costUsd / priced), note: priced < executions ? `${rounded(priced)} of ${rounded(executions)}` : undefined },
  },
  { title: "Latency p50", scale: "latency", read: ({ latencyP50Ms }) => figure(latencyP50Ms, duration) },
  { title: "Latency p95", scale: "latency", read: ({ latencyP95Ms }) => figure(latencyP95Ms, duration) },
];

/** @type {(name: string) => Measure} */
const scoreMeasure = (name) => ({
  title: name,
  scale: `score ${name}`,
  read({ scores }) {
    const score = scores.find((each) => each.name === name);
    return score ? { value: score.mean, text: rounded(score.mean), note: count(score.count, "score") } : null;
  },
});

/** @param {Declaration} [declaration] */
const keyOf = (declaration) => declaration?.firstSequence ?? declaration?.sequence;

/**
 * One row for each version that has run or has a label. Those with labels come first, and then the newest.
 * @param {Statistics[]} groups
 * @param {Label[]} labels
 * @param {Map<number, Declaration>} declarations
 */
function rowsOf(groups, labels, declarations) {
  /** @type {Row[]} */
  const rows = groups.map((statistics) => ({ declaration: declarations.get(Number(statistics.key)), statistics, marks: [] }));
  for (const label of labels) {
    for (const { sequence, weight } of label.targets) {
      // Statistics know a version by the first change that had its content, which need not be the label's.
      const declaration = declarations.get(sequence);
      const row = rows.find((each) => keyOf(each.declaration) === keyOf(declaration)) ?? { declaration, marks: [] };
      if (!rows.includes(row)) rows.push(row);
      row.marks.push(h("span", label.default ? "badge changed" : "badge",
        label.name,
        label.targets.length > 1 && ` ${share(label.targets, weight)}`,
        sequence !== row.declaration?.sequence && ` as change ${sequence}`,
      ));
    }
  }
  return rows.sort((a, b) => Math.sign(b.marks.length) - Math.sign(a.marks.length) || (b.declaration?.sequence ?? 0) - (a.declaration?.sequence ?? 0));
}

/**
 * @param {string} agent
 * @param {Statistics[]} groups
 * @param {Label[]} labels
 * @param {Map<number, Declaration>} declarations
 */
export function chart(agent, groups, labels, declarations) {
  const rows = rowsOf(groups, labels, declarations);
  const scoreNames = new Set(groups.flatMap(({ scores }) => scores.map(({ name }) => name)).sort());
  const columns = [...standardMeasures, ...Array.from(scoreNames, scoreMeasure)].map(({ title, scale = title, read, none }) => (
    { title, scale, figures: rows.map(({ statistics }) => (statistics ? read(statistics) : none)) }
  ));
  const cells = columns.map(({ scale, figures }) => {
    const values = columns.flatMap((other) => (other.scale === scale ? other.figures.map((each) => each?.value ?? 0) : []));
    const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
    return figures.map((each) => (each ? cell(each, least, most) : h("td", "unknown", "Unknown")));
  });
  return h("table", "",
    h("thead", "", h("tr", "", ["Version", ...columns.map(({ title }) => title)].map((title) => h("th", { scope: "col", dir: "auto" }, title)))),
    h("tbody", "", rows.map((row, i) => h("tr", "", rowHeader(agent, row), cells.map((column) => column[i])))),
  );
}

/**
 * @param {string} owner
 * @param {Row} row
 */
const rowHeader = (owner, { declaration, marks }) =>
  h("th", { scope: "row" },
    declaration ? changeLink(owner, declaration) : [h("b", "", "No version"), h("small", "", " Inline, a preset, or not reported")],
    marks.length > 0 && h("p", "marks", marks),
  );

/**
 * @param {string} owner
 * @param {Declaration} declaration
 */
export const changeLink = (owner, { id, sequence, message }) =>
  h("a", { className: "excerpt", href: href({ owner, change: id }) }, h("b", "", `Change ${sequence}`), message && [" ", h("bdi", "what", headline(message))]);

/**
 * @param {Figure} figure
 * @param {number} least The ends of the scale, which includes zero.
 * @param {number} most
 */
function cell({ value, text, note }, least, most) {
  const bar = h("div", { className: "gauge", ariaHidden: "true" }, h("i", ""));
  const range = most - least || 1;
  for (const [name, length] of Object.entries({ zero: -least, start: Math.min(0, value) - least, length: Math.abs(value) })) {
    bar.style.setProperty(`--${name}`, `${(100 * length) / range}%`);
  }
  return h("td", "", h("span", "", text), bar, note && h("small", "", note));
}
