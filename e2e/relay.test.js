import assert from "node:assert/strict";
import { after, test } from "node:test";
import Relay from "relay-runtime";
import { compile } from "./relay/compile.js";
import { createEnvironment } from "./relay/environment.js";
import { startAmber } from "./support/amber.js";
import { watchWarnings, write } from "./support/clients.js";
import { eventually } from "./support/eventually.js";
import { startNetwork } from "./support/network.js";

/** @import { TestContext } from "node:test" */

const compiled = compile();
const [changeFragment, ownerFragment] = [compiled("_change"), compiled("_owner")];

const amber = await startAmber();
after(amber.stop);

/**
 * A console with a store of its own. It reads from that store as Relay's hooks do.
 * @param {TestContext} t
 * @param {string} token
 */
function openConsole(t, token, url = amber.url) {
  const environment = createEnvironment(`${url}/graphql`, token);
  /** @type {(selector: any) => any} */
  function lookup(selector) {
    const { data, isMissingData } = environment.lookup(selector);
    assert.equal(isMissingData, false, `the store lacks data of ${selector.node.name}`);
    return data;
  }
  /** @type {(fragment: any, reference: unknown) => any} */
  const read = (fragment, reference) => lookup(Relay.getSelector(fragment, reference));
  /** @type {(connection: {edges: {node: unknown}[]}) => string[]} */
  const messages = ({ edges }) => edges.map(({ node }) => read(changeFragment, node).message);

  return {
    environment,
    warnings: watchWarnings(t),
    read,
    messages,
    /** @param {unknown} owner */
    timeline: (owner) => messages(read(ownerFragment, owner).changes),
    /**
     * Runs a query, and returns a function that reads it from the store.
     * @param {string} name
     */
    async load(name, variables = {}) {
      const operation = Relay.createOperationDescriptor(compiled(name), variables);
      environment.retain(operation);
      await environment.execute({ operation }).toPromise();
      return () => lookup(operation.fragment);
    },
    /** @type {(name: string, variables: Relay.Variables) => Promise<any>} */
    mutate: (name, variables) =>
      new Promise((onCompleted, onError) => Relay.commitMutation(environment, { mutation: compiled(name), variables, onCompleted, onError })),
  };
}

test("Relay pages a timeline, while others write to it", async (t) => {
  const agent = await amber.owner.createAgent("pager");
  await write(agent, "one", "two", "three", "four", "five");
  const app = openConsole(t, agent.token);
  const { viewer } = (await app.load("Query"))();
  assert.deepEqual(app.timeline(viewer), ["five", "four"]);

  await write(agent, "six");
  const pageInfo = () => app.read(ownerFragment, viewer).changes.pageInfo;
  while (pageInfo().hasNextPage) await app.load("OlderQuery", { id: agent.id, after: pageInfo().endCursor });
  assert.deepEqual(app.timeline(viewer), ["five", "four", "three", "two", "one"]);
});

test("a payload mends Relay's store, with no other request", async (t) => {
  const agent = await amber.owner.createAgent("writer");
  await write(agent, "one");
  const app = openConsole(t, agent.token);
  const stored = await app.load("Query");

  const requests = t.mock.method(globalThis, "fetch").mock;
  await app.mutate("WriteMutation", {
    input: { slot: "SYSTEM_PROMPT", content: "Be brief.", message: "two" },
    timelines: [Relay.ConnectionHandler.getConnectionID(agent.id, "Timeline_changes")],
  });
  const { viewer } = stored();
  assert.deepEqual(app.timeline(viewer), ["two", "one"]);
  assert.deepEqual([viewer.sequence, viewer.promptDocument.current.content], [2, "Be brief."]);
  assert.equal(requests.callCount(), 1);
});

test("Relay resumes the feed after a dropped connection, with nothing missed or repeated", async (t) => {
  const [ash, elm] = [await amber.owner.createAgent("ash"), await amber.owner.createAgent("elm")];
  await write(ash, "loaded");
  const network = await startNetwork(t, amber.url);
  const app = openConsole(t, amber.owner.token, network.url);
  const stored = await app.load("FeedQuery");
  const subscription = compiled("ChangedSubscription");

  // The store would hide a repeat, so the events are counted too.
  /** @type {string[]} */
  const events = [];
  const variables = { after: stored().changes.edges[0].cursor, feeds: [Relay.ConnectionHandler.getConnectionID(Relay.ROOT_ID, "TimelineFeed_changes")] };
  const followUntilDropped = () =>
    new Promise((onError) => {
      /** @param {any} data */
      function onNext({ changed }) {
        variables.after = changed.cursor;
        events.push(app.read(changeFragment, changed).message);
      }
      Relay.requestSubscription(app.environment, { subscription, variables: { ...variables }, onNext, onError });
    });

  await write(elm, "before");
  const dropped = followUntilDropped();
  await write(ash, "live");
  await eventually(async () => events, ["before", "live"]);

  network.cut();
  await dropped;
  await write(elm, "missed");
  await write(ash, "missed too");
  network.mend();
  void followUntilDropped();
  await write(elm, "live again");
  await eventually(async () => events, ["before", "live", "missed", "missed too", "live again"]);
  assert.deepEqual(app.messages(stored().changes), [...events.toReversed(), "loaded"]);
});

test("Relay reads a deferred fragment from the one response", async (t) => {
  const agent = await amber.owner.createAgent("deferrer");
  await write(agent, "one");
  const app = openConsole(t, agent.token);
  const { viewer } = (await app.load("DeferredQuery", { defer: true }))();
  assert.deepEqual(app.timeline(viewer), ["one"]);
  // A development build says this of every server that sends is_final with the data.
  assert.match(app.warnings.shift() ?? "", /executed in non-streaming mode/);
});

test("Relay has no warning for a fragment whose deferral is turned off", async (t) => {
  const agent = await amber.owner.createAgent("eager");
  await write(agent, "one");
  const app = openConsole(t, agent.token);
  assert.deepEqual(app.timeline((await app.load("DeferredQuery", { defer: false }))().viewer), ["one"]);
});

test("Relay does not take a CurrentText for the document whose id it has", async (t) => {
  const app = openConsole(t, amber.owner.token);
  const agent = await amber.owner.createAgent("leaker");
  await write(agent, "a made-up secret");
  const { node } = await amber.owner.query("query($id: ID!) { node(id: $id) { ... on Profile { promptDocument(slot: SYSTEM_PROMPT) { id } } } }", { id: agent.id });
  const { redactText } = await app.mutate("FindMutation", { text: "a made-up secret" });
  assert.equal(redactText.current[0].id, node.promptDocument.id);
  assert.equal(app.environment.getStore().getSource().has(node.promptDocument.id), false);
});
