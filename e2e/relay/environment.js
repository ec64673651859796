// Relay's settings, as docs/clients.md gives them.

import { createClient } from "graphql-ws";
import Relay from "relay-runtime";

const { Environment, Network, Observable } = Relay;

/** @type {(url: string, token: string) => Relay.Environment} */
export const createEnvironment = (url, token) => {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const socket = createClient({ url: url.replace(/^http/, "ws"), connectionParams: headers, retryAttempts: 0 });
  return new Environment({
    network: Network.create(
      async ({ text: query }, variables) => {
        const response = await fetch(url, { method: "POST", headers, body: JSON.stringify({ query, variables }) });
        return response.json();
      },
      ({ text }, variables) => Observable.create((sink) => socket.subscribe({ query: text ?? "", variables }, /** @type {any} */ (sink))),
    ),
    getDataID: (object, type) => (type === "CurrentText" ? undefined : object.id),
  });
};
