import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/**
 * Returns the path of an installed program. It also looks in /usr/sbin, which Debian leaves off a user's PATH.
 * @param {string} variable The environment variable that may hold the path.
 * @param {string[]} names
 */
export function findProgram(variable, ...names) {
  const directories = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"];
  const found = names.flatMap((name) => directories.map((directory) => join(directory, name))).find((path) => existsSync(path));
  return process.env[variable] || found || assert.fail(`Install ${names[0]}, or set ${variable} to the path of its program.`);
}
