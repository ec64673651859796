import { setTimeout as sleep } from "node:timers/promises";
import type { Client, CombinedError } from "@urql/core";
import { toAsyncIterable } from "wonka";
import { dataOf } from "./client.js";
import { graphql } from "./generated/index.js";
import type { EntryFragment, TimelineQuery } from "./generated/graphql.js";

graphql(`
  fragment Entry on Change {
    sequence
    message
    author {
      handle
    }
    differences {
      path
    }
  }
`);

const Timeline = graphql(`
  query Timeline($handle: String!, $after: String) {
    profile(handle: $handle) {
      changes(first: 10, after: $after) {
        nodes {
          ...Entry
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`);

const Agent = graphql(`
  query Agent($handle: String!) {
    profile(handle: $handle) {
      id
      sequence
      promptDocument(slot: SYSTEM_PROMPT) {
        versions(first: 1, changedOnly: true) {
          nodes {
            diff {
              unified
            }
          }
        }
      }
    }
  }
`);

const Changed = graphql(`
  subscription Changed($owner: ID!, $afterSequence: Int!) {
    changed(owner: $owner, afterSequence: $afterSequence) {
      ...Entry
    }
  }
`);

/** Reads an agent's id, and the last edit of its system prompt as a patch. */
export async function agent(client: Client, handle: string): Promise<{ id: string; lastEdit: string }> {
  const { profile } = dataOf(await client.query(Agent, { handle }));
  if (typeof profile?.sequence !== "number") throw new Error(`this token cannot read the history of ${handle}`);
  return { id: profile.id, lastEdit: profile.promptDocument?.versions.nodes[0]?.diff?.unified ?? "" };
}

/** Yields every change, newest first, reading a page at a time. */
export async function* timeline(client: Client, handle: string): AsyncGenerator<EntryFragment> {
  let after: string | null | undefined;
  do {
    const { profile }: TimelineQuery = dataOf(await client.query(Timeline, { handle, after }));
    if (!profile) return;
    const { nodes, pageInfo } = profile.changes;
    yield* nodes;
    after = pageInfo.hasNextPage ? pageInfo.endCursor : null;
  } while (after);
}

const passingCodes: unknown[] = ["unavailable", "rate_limited"];
const forbidden = 4403;

/** Yields each change after a sequence, once and in order, however often the connection drops. */
export async function* follow(client: Client, owner: string, afterSequence: number): AsyncGenerator<EntryFragment> {
  for (;;) {
    for await (const { data, error } of toAsyncIterable(client.subscription(Changed, { owner, afterSequence }))) {
      if (error && isFinal(error)) throw error;
      if (error || !data) break;
      afterSequence = data.changed.sequence;
      yield data.changed;
    }
    await sleep(1000);
  }
}

/** Tells a refusal from a failure that may pass. A socket's close event comes as the network error. */
function isFinal({ graphQLErrors, networkError }: CombinedError): boolean {
  if (networkError) return "code" in networkError && networkError.code === forbidden;
  return graphQLErrors.some(({ extensions }) => !passingCodes.includes(extensions.code));
}
