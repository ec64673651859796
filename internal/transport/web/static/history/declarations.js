// The changes that labels and statistics name by number alone.

import { ask } from "./client.js";
import { entryFields } from "./writing.js";

/** @typedef {import("./writing.js").Entry & {firstSequence?: number}} Declaration */

const changesInOneQuery = 50;

export class Declarations {
  /** @type {Map<number, Declaration>} */
  #known = new Map();
  #agent;

  /** @param {string} agent */
  constructor(agent) {
    this.#agent = agent;
  }

  /**
   * @param {number[]} targets Those of labels. Each is read with the key that statistics know it by.
   * @param {number[]} keys Those of statistics.
   * @returns {Promise<Map<number, Declaration>>} These, and all that were asked for before.
   */
  async read(targets, keys) {
    const unread = (/** @type {number[]} */ sequences) => [...new Set(sequences)].filter((sequence) => !this.#known.has(sequence));
    // Finding a key takes all the agent's edits, so a query may ask for only a few.
    await Promise.all(unread(targets).map((sequence) => this.#read([sequence], "firstSequence")));
    for (const rest = unread(keys); rest.length; ) await this.#read(rest.splice(0, changesInOneQuery));
    return this.#known;
  }

  /** @param {number[]} sequences */
  async #read(sequences, moreFields = "") {
    const fields = sequences.map((sequence) => `at${sequence}: change(sequence: ${sequence}) { ${entryFields} ${moreFields} }`);
    const { node } = await ask(`query Changes($agent: ID!) { node(id: $agent) { ... on Profile { ${fields.join("\n")} } } }`, { agent: this.#agent });
    for (const change of Object.values(node)) this.#known.set(change.sequence, change);
  }
}
