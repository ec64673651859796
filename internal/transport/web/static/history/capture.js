// A capture's address shows the last turn that ran on it, with what it ran with opened.

import { ask } from "./client.js";
import { empty } from "./states.js";
import { turnView } from "./turn.js";

const query = `query CaptureTurns($id: ID!) { node(id: $id) { ... on Capture { executions { id } } } }`;

/** @type {import("./views.js").View} */
export async function captureView(route, context) {
  const { node } = await ask(query, { id: route.capture });
  const execution = node?.executions?.at(-1);
  return execution ? turnView(execution.id, route, context) : empty("No such capture", "It does not exist, or this token cannot read it.");
}
