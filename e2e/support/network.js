import { once } from "node:events";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";

/**
 * Stands on loopback between a client and the server, as a network that can fail.
 * @param {import("node:test").TestContext} t
 * @param {string} target
 */
export async function startNetwork(t, target) {
  /** @type {Set<import("node:net").Socket>} */
  const sockets = new Set();
  let up = true;
  const server = createServer((socket) => {
    if (!up) return void socket.destroy();
    sockets.add(socket);
    pipeline(socket, connect(Number(new URL(target).port), "127.0.0.1"), socket, () => sockets.delete(socket));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");

  function cut() {
    up = false;
    for (const socket of sockets) socket.destroy();
  }
  t.after(() => {
    cut();
    server.close();
  });
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}`, cut, mend: () => void (up = true) };
}
