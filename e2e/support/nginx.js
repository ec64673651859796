// nginx on loopback, in front of the server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inRepository, transcript } from "./amber.js";
import { findProgram } from "./programs.js";

/**
 * The very lines that the manual gives an operator.
 * @param {string} target
 */
function location(target) {
  const [, lines] = readFileSync(inRepository("docs/operations.md"), "utf8").match(/^```nginx\n(.*?)^```/ms) ?? assert.fail("docs/operations.md has no nginx block");
  return lines.replace("http://127.0.0.1:8080", target);
}

/**
 * @param {import("node:test").TestContext} t
 * @param {string} target
 * @returns {Promise<string>} The proxy's URL.
 */
export async function startNginx(t, target) {
  const directory = mkdtempSync(join(tmpdir(), "amber-nginx-"));
  const address = `127.0.0.1:${await freePort()}`;
  writeFileSync(
    join(directory, "nginx.conf"),
    `daemon off;
    master_process off;
    pid nginx.pid;
    error_log stderr notice;
    events {}
    http {
      access_log off;
      ${["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${use};`).join(" ")}
      server { listen ${address}; ${location(target)} }
    }`,
  );
  const nginx = spawn(findProgram("NGINX", "nginx"), ["-p", directory, "-c", "nginx.conf", "-e", "stderr"]);
  const closed = once(nginx, "close");
  t.after(async () => {
    nginx.kill();
    await closed;
    rmSync(directory, { recursive: true });
  });
  await transcript(nginx).until(/\[notice\].* nginx\/\d/); // it gives its version once it listens
  return `http://${address}`;
}

/** nginx cannot be told to pick a port itself. */
async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}
