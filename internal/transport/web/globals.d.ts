// What the Playground's libraries put on the window.

declare const ReactDOM: typeof import("react-dom") & typeof import("react-dom/client");

declare const GraphiQL: typeof import("graphiql").GraphiQL & {
  GraphQL: typeof import("graphql");
  React: typeof import("@graphiql/react");
};

interface JSON {
  /** Wraps text that `stringify` writes as it is. Older browsers lack it. */
  rawJSON?(text: string): unknown;
}
