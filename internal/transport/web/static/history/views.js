// The views of an owner that stand beside its timeline.

import { accessView } from "./access.js";
import { approvalsView } from "./approvals.js";
import { editorView } from "./editor.js";
import { labelsView } from "./labels.js";
import { schedulesView } from "./schedules.js";
import { searchView } from "./search.js";
import { turnsView } from "./turns.js";

/** @import { Route } from "./route.js" */
/** @typedef {{id: string, sequence: number}} ChangeRef */

/**
 * @typedef {object} ShownOwner
 * @property {string} id
 * @property {"AGENT" | "HUMAN" | "WORKSPACE"} kind
 * @property {string} name
 * @property {string} [handle]
 * @property {string | null} [removedAt]
 * @property {number | null} sequence Null if its history is not the viewer's to read.
 * @property {ChangeRef | null} lastChange
 * @property {boolean} viewerCanWrite
 * @property {string[]} viewerPermissions
 */

/** @typedef {{id: string, kind: "AGENT" | "HUMAN", name: string, handle: string}} Viewer */

/**
 * What a view is given beside its route. It is drawn once for each address, and keeps itself up to date.
 * @typedef {object} Context
 * @property {Viewer} viewer
 * @property {ShownOwner} owner
 * @property {AbortSignal} signal Aborts when the view is left.
 * @property {(listener: (change: ChangeRef) => void) => void} onChange Calls back after each change of the
 *   owner until then, those included that were made while the view was loading.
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
  // It belongs to no one owner, and has a link of its own.
  { view: "approvals", title: "Approvals", render: approvalsView, offered: () => false },
];
