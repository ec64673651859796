// The selection, kept in the URL's fragment so that it can be linked to, reloaded and gone back from.

/**
 * @typedef {object} Route
 * @property {string} [owner] The id of a profile or workspace.
 * @property {string} [change] The id of one of its changes. Without it the page follows the latest.
 * @property {string} [view] "blame", "captures" or "approvals". Without it, the differences.
 * @property {string} [of] The id of the version or revision whose captures are listed.
 * @property {string} [capture] The id of a capture to show in place of that list.
 */

/** @returns {Route} */
export const currentRoute = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Route} route */
export const href = (route) => `#${new URLSearchParams(Object.entries(route).filter(([, value]) => value))}`;
