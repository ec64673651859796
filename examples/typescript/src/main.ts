// Prints an agent's timeline and the last edit of its prompt, and then each change as it comes.

import { connect } from "./client.js";
import type { EntryFragment } from "./generated/graphql.js";
import { agent, follow, timeline } from "./history.js";

/** Prints users' text with its control characters escaped, so that it cannot steer the terminal. */
function print(text: string): void {
  console.log(text.replace(/(?![\t\n])[\p{Cc}\p{Bidi_Control}]/gu, (control) => `\\u{${control.charCodeAt(0).toString(16)}}`));
}

function printChange({ sequence, author, message, differences }: EntryFragment): void {
  print(`#${sequence} ${author.handle}: ${message ?? differences.map(({ path }) => path.slice(1).join(".")).join(", ")}`);
}

async function main(): Promise<void> {
  const { AMBER_URL = "http://127.0.0.1:8080", AMBER_TOKEN } = process.env;
  const handle = process.argv[2];
  if (!AMBER_TOKEN || !handle) throw new Error("usage: AMBER_TOKEN=amber_… npm start HANDLE");

  const client = connect(AMBER_URL, AMBER_TOKEN);
  const { id, lastEdit } = await agent(client, handle);

  let latest = 0;
  for await (const change of timeline(client, handle)) {
    latest = Math.max(latest, change.sequence);
    printChange(change);
  }
  print(`\n${lastEdit}\nWaiting for changes. Ctrl-C stops.`);
  for await (const change of follow(client, id, latest)) printChange(change);
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
