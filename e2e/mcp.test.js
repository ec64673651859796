// A real MCP server's tools go through Amber just as tools/list gives them.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startAmber } from "./support/amber.js";
import { startMCP } from "./support/mcp.js";

/** @typedef {Awaited<ReturnType<typeof amber.owner.createAgent>>} Agent */

const amber = await startAmber();
after(amber.stop);
const mcp = await startMCP();
after(() => mcp.close());

const { tools } = await mcp.listTools();
const byName = tools.toSorted((a, b) => (a.name < b.name ? -1 : 1));

/** What each provider is to be sent of a tool. */
const formats = {
  OPENAI_CHAT: byName.map(({ name, description, inputSchema }) => ({ type: "function", function: { name, description, parameters: inputSchema, strict: false } })),
  OPENAI_RESPONSES: byName.map(({ name, description, inputSchema }) => ({ type: "function", name, description, parameters: inputSchema, strict: false })),
  ANTHROPIC_MESSAGES: byName.map(({ name, description, inputSchema }) => ({ name, description, input_schema: inputSchema })),
};

/**
 * Unlike deepEqual, it minds the order of keys.
 * @param {unknown} actual
 * @param {unknown} expected
 */
const assertSameJSON = (actual, expected) => assert.equal(JSON.stringify(actual, null, 1), JSON.stringify(expected, null, 1));

/**
 * Registers an executor, which announces the server's tools.
 * @param {typeof amber.owner} manager
 * @param {string} kind
 */
async function announce(manager, kind) {
  const { executor, secret } = await manager.mutate("registerExecutor", { kind, displayName: "MCP" }, "executor { id publicId } secret");
  const client = manager.as(secret);
  assertSameJSON((await client.mutate("announceTools", { tools }, "executor { tools }")).executor.tools, tools);
  return { ...executor, client };
}

/**
 * Checks what the model is offered, then has it call a tool, which the executor passes to the server.
 * @param {Agent} agent
 * @param {typeof amber.owner} executor
 * @param {string} execution
 */
async function runTurn(agent, executor, execution) {
  /** @param {string} format */
  const request = async (format) =>
    (await agent.query(`query($execution: ID!) { node(id: $execution) { ... on Execution { request(format: ${format}) } } }`, { execution })).node.request;
  for (const [format, offered] of Object.entries(formats)) assertSameJSON((await request(format)).tools, offered);

  await agent.mutate("recordStep", { execution, number: 1, toolCalls: [{ callId: "c1", name: "get-sum", arguments: { a: 19, b: 23 } }] });
  const { toolCalls } = await executor.mutate("claimToolCalls", {}, "toolCalls { id resolvedName arguments }");
  assert.equal(toolCalls.length, 1);
  const [call] = toolCalls;
  const result = await mcp.callTool({ name: call.resolvedName, arguments: call.arguments });
  await executor.mutate("finishToolCall", { toolCall: call.id, result });

  const answer = (await request("OPENAI_CHAT")).messages.at(-1);
  assert.equal(answer.tool_call_id, "c1");
  assert.match(answer.content, /The sum of 19 and 23 is 42/);
  const completed = await agent.mutate("completeExecution", { execution, answer: "42." }, "execution { status }");
  assert.equal(completed.execution.status, "COMPLETED");
}

test("the server lists more of a tool than a provider takes", () => {
  const keys = new Set(tools.flatMap(Object.keys));
  for (const key of ["inputSchema", "title", "annotations", "outputSchema", "execution"]) assert.ok(keys.has(key), key);
});

test("an agent declares the tools, and its application serves them", async () => {
  const agent = await amber.owner.createAgent("declarer");
  await agent.declare("Use MCP", "You add.", { approvalMode: "BYPASS", toolDefinitions: tools });
  const { viewer } = await agent.query("{ viewer { configuration { configuration { toolDefinitions } } } }");
  assertSameJSON(viewer.configuration.configuration.toolDefinitions, byName);

  const application = await announce(agent, "APPLICATION");
  await runTurn(agent, application.client, await agent.startTurn("What is 19 and 23?"));
});

test("a runner announces the tools, and a turn imports them", async () => {
  const agent = await amber.owner.createAgent("importer");
  const runner = await announce(amber.owner, "RUNNER");
  await agent.declare("Use MCP", "You add.", { approvalMode: "BYPASS", runnerExecutorPublicIds: [runner.publicId] });
  await runTurn(agent, runner.client, await agent.startTurn("What is 19 and 23?", { runner: runner.id }));
});
