// What calls to a model took. A figure that is null is unknown, and never shown as 0.

import { h } from "./dom.js";

const figures = /** @type {const} */ (["inputTokens", "cachedInputTokens", "outputTokens", "reasoningTokens", "latencyMs", "costUsd"]);

/** @typedef {Record<typeof figures[number], number | null>} Usage */

export const usageFields = `usage { ${figures.join(" ")} }`;

/** @param {number} n */
const tokens = (n) => n.toLocaleString("en");

/** @param {number} ms */
export const duration = (ms) => (ms < 1000 ? `${ms} ms` : `${(ms / 1000).toLocaleString("en", { maximumFractionDigits: 1 })} s`);

/** @param {number} usd */
export const dollars = (usd) => usd.toLocaleString("en", { style: "currency", currency: "USD", maximumSignificantDigits: usd < 1 ? 3 : undefined });

/** @param {Usage} usage */
export const usageLine = ({ inputTokens, cachedInputTokens, outputTokens, reasoningTokens, latencyMs, costUsd }) =>
  [
    inputTokens !== null && `${tokens(inputTokens)} in${cachedInputTokens ? ` (${tokens(cachedInputTokens)} cached)` : ""}`,
    outputTokens !== null && `${tokens(outputTokens)} out${reasoningTokens ? ` (${tokens(reasoningTokens)} reasoning)` : ""}`,
    latencyMs !== null && duration(latencyMs),
    costUsd !== null && dollars(costUsd),
  ].filter(Boolean).join(" · ");

/** @param {Usage} usage */
export function usageFigures({ inputTokens, outputTokens, latencyMs, costUsd }) {
  /** @type {(name: string, value: number | null, format: (value: number) => string) => HTMLElement} */
  const figure = (name, value, format) =>
    h("div", "", h("dt", "", name), value === null ? h("dd", "unknown", "Unknown") : h("dd", "", format(value)));
  return h("dl", { className: "usage", ariaLabel: "Usage in all" },
    figure("Input tokens", inputTokens, tokens),
    figure("Output tokens", outputTokens, tokens),
    figure("Model's time", latencyMs, duration),
    figure("Cost", costUsd, dollars),
  );
}

/**
 * Takes some rounds from a total.
 * @param {Usage} total
 * @param {Usage[]} rounds
 */
export function remainder(total, rounds) {
  const rest = { ...total };
  for (const name of figures) {
    const all = total[name];
    if (all !== null) rest[name] = Math.max(0, rounds.reduce((left, round) => left - (round[name] ?? 0), all));
  }
  return rest;
}
