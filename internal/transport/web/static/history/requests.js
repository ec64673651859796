// The bodies that went to a model, byte for byte. Each holds all the rounds before it, so none is fetched unasked.

import { ask } from "./client.js";
import { h } from "./dom.js";
import { onDemand } from "./parts.js";

/** @typedef {{model: string, status: number}} Exchange */

const requestQuery = `query Request($id: ID!, $step: Int) { node(id: $id) { ... on Execution { requestText(step: $step) } } }`;

const exchangeQuery = `query Exchange($id: ID!, $number: Int!) {
  node(id: $id) { ... on Execution { exchanges(number: $number) { request response } } }
}`;

/** A browser takes seconds to lay out more. */
const longestShown = 200_000;

/**
 * @param {string} name
 * @param {string} text
 */
function body(name, text) {
  const cut = text.length > longestShown;
  function save() {
    const url = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    h("a", { href: url, download: `${name.toLowerCase()}.txt` }).click();
    URL.revokeObjectURL(url);
  }
  return h("figure", { className: "listing", ariaLabel: name },
    h("figcaption", "by",
      cut ? `${name}: the first ${longestShown.toLocaleString("en")} of ${text.length.toLocaleString("en")} characters` : name,
      h("button", { onclick: save, ariaLabel: `Save the ${name.toLowerCase()}` }, "Save"),
    ),
    h("pre", "", text.slice(0, longestShown)),
  );
}

/**
 * @param {string} id The execution.
 * @param {number} [step] Without it, the last round.
 */
export const exactRequest = (id, step) =>
  onDemand([h("h4", "", "Exact request"), h("span", "aside")], async () => {
    const { node } = await ask(requestQuery, { id, step });
    if (node.requestText !== null) return body("Request", node.requestText);
    return h("p", "note", "There is none: a text in it has been redacted or erased, or the turn ended before it was due.");
  });

/**
 * @param {string} id A reported execution.
 * @param {Exchange[]} exchanges
 */
export const exchangeList = (id, exchanges) =>
  exchanges.map(({ model, status }, i) => {
    const badge = h("span", `badge ${status >= 200 && status < 300 ? "completed" : "failed"}`, status ? `HTTP ${status}` : "No answer");
    return onDemand([h("h4", "", `Exchange ${i + 1}`), h("span", "excerpt", model), badge], async () => {
      const [{ request, response }] = (await ask(exchangeQuery, { id, number: i + 1 })).node.exchanges;
      return h("div", "", body("Request", request), body("Response", response));
    });
  });
