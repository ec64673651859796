import { post, subscribe } from "./api.js";
import { parseExact } from "./exact.js";
import { watchToken } from "./token.js";

/** @import { Fetcher, FetcherParams, Observable } from "@graphiql/toolkit" */

/** GraphiQL hands a fetcher its variables already parsed, and so already rounded. */
let variablesAsTyped = () => "";

/** Draws nothing: it is a place inside GraphiQL from which to reach the editor. */
function VariablesTap() {
  const { variableEditor } = GraphiQL.React.useEditorContext({ nonNull: true });
  React.useEffect(() => {
    variablesAsTyped = () => variableEditor?.getValue() ?? "";
  }, [variableEditor]);
  return null;
}

/** @param {FetcherParams} params */
function requestBody({ query, operationName, variables }) {
  const rest = JSON.stringify({ query, operationName });
  return variables ? `{"variables":${variablesAsTyped()},${rest.slice(1)}` : rest;
}

/**
 * GraphiQL's own reading lags behind the editor: just after a change of tab it names the last tab's operation.
 * @param {FetcherParams} params
 */
function operationOf({ query, operationName }) {
  const { parse, getOperationAST } = GraphiQL.GraphQL;
  try {
    const parsed = parse(query);
    return getOperationAST(parsed) ?? getOperationAST(parsed, operationName);
  } catch {
    return null; // the server will name the syntax error
  }
}

/**
 * @param {string} token
 * @returns {Fetcher}
 */
function fetcherFor(token) {
  return async (params, { headers } = {}) => {
    const operation = operationOf(params);
    const body = requestBody({ ...params, operationName: operation?.name?.value });
    if (operation?.operation === "subscription") {
      return observe((signal) => subscribe(token, body, { headers, signal }));
    }
    const response = await post(token, body, { headers });
    return parseExact(await response.text());
  };
}

/**
 * @param {(signal: AbortSignal) => AsyncIterable<string>} open
 * @returns {Observable<any>}
 */
function observe(open) {
  return {
    /** @param {any} observer GraphiQL always passes `{next, error, complete}`. */
    subscribe(observer) {
      const stop = new AbortController();
      const relay = async () => {
        for await (const result of open(stop.signal)) observer.next(parseExact(result));
      };
      relay().then(observer.complete, (error) => stop.signal.aborted || observer.error(error));
      return { unsubscribe: () => stop.abort() };
    },
  };
}

// Another GraphiQL that once ran on this port must not replace the examples with its own tabs.
const prefix = "amber:";
const storedKeys = () => Object.keys(localStorage).filter((key) => key.startsWith(prefix));

/** @type {import("@graphiql/toolkit").Storage} */
const storage = {
  getItem: (key) => localStorage.getItem(prefix + key),
  setItem: (key, value) => localStorage.setItem(prefix + key, value),
  removeItem: (key) => localStorage.removeItem(prefix + key),
  clear: () => storedKeys().forEach((key) => localStorage.removeItem(key)),
  get length() {
    return storedKeys().length;
  },
};

const defaultTabs = await (await fetch("/assets/examples.json")).json();
const root = ReactDOM.createRoot(/** @type {HTMLElement} */ (document.getElementById("playground")));

watchToken((token) => {
  root.render(
    React.createElement(
      GraphiQL,
      // The schema takes a token to read; null stops GraphiQL from asking without one.
      { fetcher: fetcherFor(token), schema: token ? undefined : null, defaultTabs, storage, showPersistHeadersSettings: false },
      React.createElement(GraphiQL.Logo, null, React.createElement(VariablesTap)),
    ),
  );
});
