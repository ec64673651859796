// The real server, as `make build` leaves it, with the demo in a database of its own.
// That is SQLite, or PostgreSQL if AMBER_TEST_ENGINE is "postgres".

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

/** @param {string} path From the repository's root. */
export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The developer's own AMBER_ variables must not reach what is tested. */
export const environment = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("AMBER_")));

/** @param {Record<string, string>} [settings] More variables for the server. */
export async function startAmber(settings) {
  const program = inRepository("bin/amber");
  const directory = mkdtempSync(join(tmpdir(), "amber-e2e-"));
  const database = ["--database", await newDatabase(directory)];
  /** @param {string[]} flags */
  const serve = (...flags) => spawn(program, ["serve", ...flags, ...database], { env: { ...environment, ...settings } });
  let server = serve("--demo", "--listen", "127.0.0.1:0");
  process.once("exit", () => {
    server.kill("SIGKILL");
    rmSync(directory, { recursive: true, force: true });
  });

  const printed = transcript(server);
  const [url] = await printed.until(/http:\/\/127\.0\.0\.1:\d+/);
  /** @param {string} handle */
  const member = (handle) => new Member(url, execFileSync(program, ["token", handle, ...database], { env: environment }).toString().trim());
  return {
    url,
    directory,
    log: printed.text,
    owner: member("owner"),
    lark: member("lark"),
    async kill() {
      server.kill("SIGKILL");
      await once(server, "exit");
    },
    async restart() {
      server = serve("--listen", new URL(url).host);
      await transcript(server).until(/127\.0\.0\.1:\d+/);
    },
    async stop() {
      server.kill();
      await once(server, "exit");
    },
  };
}

/**
 * Makes a database that lasts as long as this process, and returns its path or URL.
 * @param {string} directory
 */
async function newDatabase(directory) {
  const engine = process.env.AMBER_TEST_ENGINE || "sqlite";
  if (engine === "sqlite") return join(directory, "amber.db");
  assert.equal(engine, "postgres", 'AMBER_TEST_ENGINE must be "sqlite" or "postgres"');

  const keeper = spawn("go", ["run", "./internal/testing/pgtest/tempdb"], { cwd: inRepository(""), stdio: ["pipe", "pipe", "inherit"] });
  for await (const url of createInterface(keeper.stdout)) {
    keeper.stdout.destroy();
    keeper.unref();
    return url;
  }
  return assert.fail("There is no PostgreSQL to test on.");
}

/**
 * Collects all that a process prints.
 * @param {import("node:child_process").ChildProcessWithoutNullStreams} child
 */
export function transcript(child) {
  let text = "";
  let ended = false;
  let wake = () => {};
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (chunk) => {
      text += chunk;
      wake();
    });
  }
  child.on("close", () => {
    ended = true;
    wake();
  });
  return {
    text: () => text,
    /** @param {RegExp} pattern */
    async until(pattern) {
      const giveUp = setTimeout(() => child.kill(), 30_000);
      while (!pattern.test(text) && !ended) await new Promise((resolve) => (wake = () => resolve(null)));
      clearTimeout(giveUp);
      return text.match(pattern) ?? assert.fail(`the process ended without printing ${pattern}:\n${text}`);
    },
  };
}

/** Someone who calls the server, and expects to succeed. */
class Member {
  /**
   * @param {string} url
   * @param {string} token
   */
  constructor(url, token) {
    this.url = url;
    this.token = token;
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {string} body
   * @returns {Promise<any>}
   */
  async send(method, path, body) {
    const headers = { Authorization: `Bearer ${this.token}`, "Content-Type": "application/json" };
    const response = await fetch(this.url + path, { method, headers, body });
    const text = await response.text();
    assert.equal(response.status, 200, text);
    return JSON.parse(text);
  }

  /**
   * @param {string} query
   * @param {object} [variables]
   */
  async query(query, variables) {
    const { data, errors } = await this.send("POST", "/graphql", JSON.stringify({ query, variables }));
    assert.deepEqual(errors, undefined);
    return data;
  }

  /**
   * Runs a mutation whose input type is named after it, and returns its payload.
   * @param {string} name
   * @param {object} input
   */
  async mutate(name, input, selection = "", inputType = `${name[0].toUpperCase()}${name.slice(1)}Input`) {
    const data = await this.query(`mutation($input: ${inputType}!) { ${name}(input: $input) { ${selection} userErrors { message } } }`, { input });
    assert.deepEqual(data[name].userErrors, []);
    return data[name];
  }

  /** @param {string} token */
  as(token) {
    return new Member(this.url, token);
  }

  /** @param {string} handle */
  async createAgent(handle) {
    const { profile, secret } = await this.mutate("createAgent", { handle }, "profile { id } secret");
    return new Agent(this.url, secret, profile.id);
  }
}

export const model = "openrouter/z-ai/glm-5.3";

class Agent extends Member {
  /**
   * @param {string} url
   * @param {string} token
   * @param {string} id
   */
  constructor(url, token, id) {
    super(url, token);
    this.id = id;
  }

  /**
   * @param {string} message
   * @param {string} content The system prompt.
   * @param {object} [configuration]
   */
  declare(message, content, configuration) {
    return this.mutate("declareConfiguration", {
      message,
      configuration: { defaultModel: model, ...configuration },
      promptDocuments: { systemPrompt: { content } },
    });
  }

  /**
   * Starts a turn in a new conversation, and returns the id of its execution.
   * @param {string} text
   * @param {object} [terms] More fields of the input.
   * @returns {Promise<string>}
   */
  async startTurn(text, terms) {
    const { workspace } = await this.mutate("createWorkspace", { name: "Scratch" }, "workspace { id }");
    const { conversation } = await this.mutate("createConversation", { workspace: workspace.id }, "conversation { id }");
    const { input } = await this.mutate("submitInput", { conversation: conversation.id, text, ...terms }, "input { execution { id } }");
    return input.execution.id;
  }
}
