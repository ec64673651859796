import { Client, fetchExchange, subscriptionExchange, type OperationResult } from "@urql/core";
import { createClient } from "graphql-ws";
import WebSocket from "ws"; // browsers, and Node from version 22, have one built in

/** Sends queries and mutations over HTTP, and subscriptions over a WebSocket. */
export function connect(baseUrl: string, token: string): Client {
  const url = new URL("/graphql", baseUrl).href;
  const headers = { Authorization: `Bearer ${token}` };
  const socket = createClient({
    url: url.replace(/^http/, "ws"),
    webSocketImpl: WebSocket,
    connectionParams: headers,
    // Its own retry would send the first afterSequence again, and so repeat changes.
    retryAttempts: 0,
  });
  return new Client({
    url,
    fetchOptions: { headers },
    exchanges: [
      fetchExchange,
      subscriptionExchange({
        forwardSubscription: (request) => ({
          subscribe: (sink) => ({ unsubscribe: socket.subscribe({ ...request, query: request.query ?? "" }, sink) }),
        }),
      }),
    ],
  });
}

/** Returns a result's data, or throws its error. */
export function dataOf<Data>({ data, error }: OperationResult<Data>): Data {
  if (error || !data) throw error ?? new Error("the response has no data");
  return data;
}
