import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";

const require = createRequire(import.meta.url);

/** @param {string} path */
const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

/**
 * Runs relay-compiler on Timeline.js, in a project that lasts as long as this process.
 * @returns {(name: string) => any} What it made of a fragment or an operation, by the name after "Timeline".
 */
export function compile() {
  const project = mkdtempSync(join(tmpdir(), "amber-relay-"));
  process.once("exit", () => rmSync(project, { recursive: true }));
  const files = {
    "Timeline.js": read("Timeline.js"),
    "schema.graphql": read("../../schema.graphql") + read("defer.graphql"),
    // Its ES modules would need a bundler, since their imports have no extension.
    "relay.config.json": JSON.stringify({ ...JSON.parse(read("relay.config.json")), eagerEsModules: false }),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(project, name), text);
  execFileSync(require("relay-compiler"), ["--noWatchman", "--output", "quiet-with-errors"], { cwd: project, stdio: "inherit" });
  return (name) => require(join(project, "__generated__", `Timeline${name}.graphql.js`));
}
