// What an agent had declared after some of its changes. Labels and statistics name these by number alone.

import { ask } from "./client.js";
import { pageInfo } from "./paged.js";
import { entryFields } from "./writing.js";

/** @import { Entry } from "./writing.js" */

/** @typedef {Entry & {content: string}} Declaration `content` is equal for two with the same configuration and prompts. */

const changesQuery = `query Changes($agent: ID!, $after: String) {
  node(id: $agent) { ... on Profile { changes(first: 100, after: $after) { nodes { ${entryFields} } ${pageInfo} } } }
}`;

const contentsInOneQuery = 20;

/** @param {Entry} change */
const contentField = ({ sequence, committedAt }) => `at${sequence}: node(id: $agent) { ... on Profile {
  configuration(atSequence: ${sequence}) { configuration { digest } }
  promptDocument(slot: SYSTEM_PROMPT) { version(asOf: "${committedAt}") { digest role } }
  summarizer: promptDocument(slot: SUMMARIZER) { version(asOf: "${committedAt}") { digest role } }
} }`;

export class Declarations {
  /** @type {Map<number, Entry>} */
  #changes = new Map();
  /** @type {Map<number, Declaration>} */
  #known = new Map();
  #agent;

  /** @param {string} agent */
  constructor(agent) {
    this.#agent = agent;
  }

  /**
   * @param {number[]} sequences
   * @returns {Promise<Map<number, Declaration>>} Those, and all that were asked for before.
   */
  async read(sequences) {
    const wanted = [...new Set(sequences)].filter((sequence) => !this.#known.has(sequence));
    await this.#findChanges(wanted);
    const changes = wanted.flatMap((sequence) => this.#changes.get(sequence) ?? []);
    while (changes.length) await this.#readContents(changes.splice(0, contentsInOneQuery));
    return this.#known;
  }

  /** @param {number[]} sequences */
  async #findChanges(sequences) {
    let page = { hasNextPage: true, endCursor: null };
    while (page.hasNextPage && sequences.some((sequence) => !this.#changes.has(sequence))) {
      const { changes } = (await ask(changesQuery, { agent: this.#agent, after: page.endCursor })).node;
      for (const change of changes.nodes) this.#changes.set(change.sequence, change);
      page = changes.pageInfo;
    }
  }

  /** @param {Entry[]} changes */
  async #readContents(changes) {
    const contents = await ask(`query Contents($agent: ID!) { ${changes.map(contentField).join("\n")} }`, { agent: this.#agent });
    for (const change of changes) {
      const { configuration, promptDocument, summarizer } = contents[`at${change.sequence}`];
      const content = JSON.stringify([configuration, promptDocument?.version, summarizer?.version]);
      this.#known.set(change.sequence, { ...change, content });
    }
  }
}
