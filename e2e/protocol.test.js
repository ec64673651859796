import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { buildClientSchema, buildSchema, getIntrospectionQuery, GraphQLSchema, lexicographicSortSchema, printSchema } from "graphql";
import { auditServer } from "graphql-http";
import { inRepository, startAmber } from "./support/amber.js";

const amber = await startAmber();
after(amber.stop);

const schemaFile = inRepository("schema.graphql");

test("the server passes every audit of GraphQL over HTTP, the optional ones too", async (t) => {
  /** @type {typeof fetch} */
  const fetchFn = (url, init) => {
    const headers = new Headers(init?.headers);
    headers.set("Authorization", `Bearer ${amber.lark.token}`);
    return fetch(url, { ...init, headers });
  };
  const results = await auditServer({ url: `${amber.url}/graphql`, fetchFn });
  assert.notEqual(results.length, 0);
  assert.deepEqual(results.flatMap((result) => (result.status === "ok" ? [] : `${result.name}: ${result.reason}`)), []);
  t.diagnostic(`${results.length} audits`);
});

test("schema.graphql is the schema that the server serves", async () => {
  /**
   * Leaves out directives, since the built-in ones differ between libraries.
   * @param {GraphQLSchema} schema
   */
  const types = (schema) => printSchema(lexicographicSortSchema(new GraphQLSchema({ ...schema.toConfig(), directives: [] })));
  const served = buildClientSchema(await amber.lark.query(getIntrospectionQuery()));
  assert.equal(types(served), types(buildSchema(readFileSync(schemaFile, "utf8"))));
});

test("the schema is described throughout, named by convention, and paged as Relay specifies", () => {
  const rules = [
    "types-have-descriptions",
    "fields-have-descriptions",
    "arguments-have-descriptions",
    "input-object-values-have-descriptions",
    "enum-values-have-descriptions",
    "deprecations-have-a-reason",
    "types-are-capitalized",
    "fields-are-camel-cased",
    "input-object-values-are-camel-cased",
    "enum-values-all-caps",
    "defined-types-are-used",
    "relay-connection-types-spec",
    "relay-connection-arguments-spec",
    "relay-page-info-spec",
  ];
  const linter = inRepository("e2e/node_modules/graphql-schema-linter/lib/cli.js");
  const { status, stdout, stderr } = spawnSync(process.execPath, [linter, "--rules", rules.join(","), schemaFile], { encoding: "utf8" });
  assert.equal(stderr, ""); // a rule that it does not know is only a warning
  assert.equal(status, 0, stdout);
});
