// The views of an owner that stand beside its timeline.

import { accessView } from "./access.js";
import { editorView } from "./editor.js";
import { labelsView } from "./labels.js";
import { schedulesView } from "./schedules.js";
import { searchView } from "./search.js";
import { turnsView } from "./turns.js";

/** @import { Route } from "./route.js" */

/**
 * @typedef {object} ShownOwner
 * @property {string} id
 * @property {"AGENT" | "HUMAN" | "WORKSPACE"} kind
 * @property {string} name
 * @property {boolean} viewerCanWrite
 * @property {string[]} viewerPermissions
 */

/**
 * What a view is given beside its route. It is drawn once for each address, and keeps itself up to date.
 * @typedef {object} Context
 * @property {ShownOwner} owner
 * @property {AbortSignal} signal Aborts when the view is left.
 * @property {(listener: () => void) => void} onChange Calls back after each change of the owner, until then.
 * @property {(listener: (execution: string) => void) => void} onExecution The same, with the id of each execution that moves.
 */

/** @typedef {(route: Route, context: Context) => Promise<Node>} View */

/** @param {ShownOwner} owner */
const isAgent = (owner) => owner.kind === "AGENT";

/** @type {{view: string, title: string, render: View, offered: (owner: ShownOwner) => boolean}[]} */
export const views = [
  { view: "edit", title: "Edit", render: editorView, offered: (owner) => owner.viewerCanWrite },
  { view: "labels", title: "Releases", render: labelsView, offered: isAgent },
  { view: "turns", title: "Turns", render: turnsView, offered: isAgent },
  { view: "schedules", title: "Schedules", render: schedulesView, offered: isAgent },
  { view: "access", title: "Access", render: accessView, offered: isAgent },
  { view: "search", title: "Search", render: searchView, offered: () => true },
];
