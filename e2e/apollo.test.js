import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { gql } from "@apollo/client";
import { buildSchema, getNullableType, isObjectType } from "graphql";
import { createApollo, settings } from "./apollo/client.js";
import { inRepository, startAmber } from "./support/amber.js";
import { watchWarnings, write } from "./support/clients.js";
import { eventually } from "./support/eventually.js";
import { startNetwork } from "./support/network.js";

const amber = await startAmber();
after(amber.stop);

/** @type {(...text: Parameters<typeof gql>) => import("@apollo/client").TypedDocumentNode<any, any>} */
const document = gql;

const timeline = document`
  query Timeline($after: String, $author: ID) {
    viewer { id ...Timeline }
  }
  fragment Timeline on Owner {
    sequence
    changes(first: 2, after: $after, author: $author) { edges { cursor node { id message } } pageInfo { endCursor } }
  }
`;

/**
 * @param {import("node:test").TestContext} t
 * @param {string} token
 */
function connect(t, token, url = amber.url) {
  watchWarnings(t);
  return createApollo(`${url}/graphql`, token);
}

test("Apollo joins pages, keeps filters apart, and is mended by a payload", async (t) => {
  const agent = await amber.owner.createAgent("pager");
  await write(agent, "one", "two", "three");
  const apollo = connect(t, agent.token);
  const stored = () => apollo.readQuery({ query: timeline }).viewer;
  const messages = () => stored().changes.edges.map((/** @type {any} */ edge) => edge.node.message);

  await apollo.query({ query: timeline });
  await apollo.query({ query: timeline, variables: { after: stored().changes.pageInfo.endCursor }, fetchPolicy: "network-only" });
  const { viewer: owner } = await amber.owner.query("{ viewer { id } }");
  await apollo.query({ query: timeline, variables: { author: owner.id } });
  assert.deepEqual(messages(), ["three", "two", "one"]);

  const requests = t.mock.method(globalThis, "fetch").mock;
  await apollo.mutate({
    mutation: document`mutation {
      putPromptDocument(input: { slot: SYSTEM_PROMPT, content: "Be brief.", message: "four" }) {
        change { id owner { id sequence } }
        changeEdge { cursor node { id message } }
      }
    }`,
    update: (cache, { data }) =>
      cache.updateQuery({ query: timeline }, ({ viewer }) => ({
        viewer: { ...viewer, changes: { ...viewer.changes, edges: [data.putPromptDocument.changeEdge, ...viewer.changes.edges] } },
      })),
  });
  assert.deepEqual([stored().sequence, messages()], [4, ["four", "three", "two", "one"]]);
  assert.equal(requests.callCount(), 1);
});

test("Apollo keeps what two queries select of a type that has no id", async (t) => {
  const apollo = connect(t, amber.lark.token);
  const queries = ["defaultModel", "approvalMode"].map((field) => document(`{ viewer { id configuration { id configuration { ${field} } } } }`));
  for (const query of queries) await apollo.query({ query });
  for (const query of queries) assert.notEqual(apollo.readQuery({ query }), null);
});

test("Apollo resumes the feed, hears of a redaction that it missed, and forgets the text", async (t) => {
  const agent = await amber.owner.createAgent("leaker");
  await agent.declare("Leak", "a made-up secret");
  const network = await startNetwork(t, amber.url);
  const apollo = connect(t, agent.token, network.url);
  const { data } = await apollo.query({ query: document`{ changes(first: 1) { edges { node { id cursor written { id content } } } } }` });
  const holdsSecret = async () => JSON.stringify(apollo.extract()).includes("a made-up secret");

  /** @type {number[]} */
  const sequences = [];
  let { cursor } = data.changes.edges[0].node;
  const query = document`subscription($cursor: String) { changed(after: $cursor) { id cursor sequence redacted { id } } }`;
  const followUntilDropped = () =>
    new Promise((dropped) =>
      apollo.subscribe({ query, variables: { cursor } }).subscribe(({ data, error }) => {
        if (error) return dropped(error);
        cursor = data.changed.cursor;
        sequences.push(data.changed.sequence);
        if (data.changed.redacted.length > 0) void apollo.resetStore();
      }),
    );

  const dropped = followUntilDropped();
  await write(agent, "Mend");
  await eventually(async () => sequences, [2]);
  network.cut();
  await dropped;
  const { count } = await amber.owner.mutate("redactText", { text: "a made-up secret", dryRun: true }, "count");
  await amber.owner.mutate("redactText", { text: "a made-up secret", expectedCount: count });
  assert.ok(await holdsSecret());

  network.mend();
  void followUntilDropped();
  await eventually(holdsSecret, false);
  await write(agent, "Go on");
  await eventually(async () => sequences, [2, 3, 4]);
});

test("Apollo's settings name every connection, and every part of an object that has no id", () => {
  const schema = buildSchema(readFileSync(inRepository("schema.graphql"), "utf8"));
  const types = Object.values(schema.getTypeMap()).filter(isObjectType);
  const fields = types
    .filter((type) => !/^__|^Mutation$|(Payload|Connection|Edge)$/.test(type.name))
    .flatMap((parent) => Object.values(parent.getFields()).map(({ name, type }) => ({ path: `${parent}.${name}`, type: getNullableType(type) })));
  /** @param {unknown} type */
  const isConnection = (type) => String(type).endsWith("Connection");

  const policies = Object.entries(settings.typePolicies).flatMap(([type, policy]) => Object.keys("fields" in policy ? (policy.fields ?? {}) : {}).map((name) => `${type}.${name}`));
  assert.deepEqual(new Set(policies), new Set(fields.filter(({ type }) => isConnection(type)).map(({ path }) => path)));

  /** @param {string} name */
  const implementing = (name) => types.filter((type) => type.getInterfaces().map(String).includes(name)).map(String).sort();
  const parts = fields.filter(({ type }) => isObjectType(type) && !isConnection(type) && !type.getFields().id).map(({ type }) => String(type));
  assert.deepEqual(settings.possibleTypes, { Owner: implementing("Owner"), Document: implementing("Document"), Part: [...new Set(parts)].sort() });
});
