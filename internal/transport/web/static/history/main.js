// The history page: one session for each token, which shows whatever the address names.

import { watchToken } from "../token.js";
import { useToken } from "./client.js";
import { byId } from "./dom.js";
import { Session } from "./session.js";
import { empty, fill } from "./states.js";

const welcome = () =>
  empty("See what changed, and which turns ran with it", "Paste a token above to read the history of your agents and workspaces.");

/** @type {Session | undefined} */
let session;

watchToken((token) => {
  session?.end();
  useToken(token);
  session = token ? new Session() : undefined;
  if (session) session.show();
  else void fill(byId("detail"), welcome);
});

addEventListener("hashchange", () => session?.show());
