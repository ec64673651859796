// What a team would run in Amber's place to keep an agent's rounds: a LangGraph loop of a model and a tool, with
// every step committed to PostgreSQL before the next. A POST of a Script runs one turn. No model is called.

import cluster from "node:cluster";
import { createServer } from "node:http";
import { availableParallelism } from "node:os";
import { json } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { AIMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { END, MessagesDeltaValue, MessagesValue, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";

/**
 * @typedef {object} Script
 * @property {string} thread
 * @property {string} input
 * @property {string} tool
 * @property {{says: string, result: string}[]} rounds
 * @property {string} answer
 * @property {boolean} readBack Whether to reply with what the database holds, rather than what the run returned.
 */

const { values: flags } = parseArgs({ options: { port: { type: "string" }, delta: { type: "boolean" } } });
const checkpointer = PostgresSaver.fromConnString(process.env.DATABASE_URL ?? "");

/** The turns under way, by thread. They stay out of the graph's state, so that it stores only the messages. */
const scripts = /** @type {Map<string, Script>} */ (new Map());

/** @type {(messages: unknown[], config: import("@langchain/langgraph").LangGraphRunnableConfig) => [Script, number]} */
const placeOf = (messages, config) => [/** @type {Script} */ (scripts.get(config.configurable?.thread_id)), (messages.length - 1) >> 1];

const graph = new StateGraph(new StateSchema({ messages: flags.delta ? MessagesDeltaValue : MessagesValue }))
  .addNode("model", ({ messages }, config) => {
    const [{ rounds, tool, answer }, done] = placeOf(messages, config);
    if (done === rounds.length) return { messages: [new AIMessage(answer)] };
    const call = { id: `call_${done + 1}`, name: tool, args: { page: done + 1 } };
    return { messages: [new AIMessage({ content: rounds[done].says, tool_calls: [call] })] };
  })
  .addNode("tool", ({ messages }, config) => {
    const [{ rounds }, done] = placeOf(messages, config);
    return { messages: [new ToolMessage({ content: rounds[done].result, tool_call_id: `call_${done + 1}` })] };
  })
  .addEdge(START, "model")
  .addConditionalEdges("model", ({ messages }) => (/** @type {AIMessage} */ (messages.at(-1)).tool_calls?.length ? "tool" : END))
  .addEdge("tool", "model")
  .compile({ checkpointer });

/**
 * Returns the length of each message that the turn ends with.
 * @param {Script} script
 */
async function runTurn(script) {
  const thread = { configurable: { thread_id: script.thread } };
  scripts.set(script.thread, script);
  try {
    let state = await graph.invoke({ messages: [new HumanMessage(script.input)] }, { ...thread, durability: "sync", recursionLimit: 10_000 });
    if (script.readBack) state = (await graph.getState(thread)).values;
    return state.messages.map(({ text }) => Buffer.byteLength(text));
  } finally {
    scripts.delete(script.thread);
  }
}

if (cluster.isPrimary) {
  await checkpointer.setup();
  await checkpointer.end();
  for (let i = 0; i < availableParallelism(); i++) cluster.fork();
} else {
  createServer(async (request, response) => {
    if (request.method === "GET") return void response.end();
    try {
      response.end(JSON.stringify(await runTurn(/** @type {Script} */ (await json(request)))));
    } catch (error) {
      response.writeHead(500).end(String(error));
    }
  }).listen(Number(flags.port), "127.0.0.1");
}
