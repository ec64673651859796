// The selection, kept in the URL's fragment so that it can be linked to, reloaded and gone back from.

/**
 * @typedef {object} Route
 * @property {string} [owner] The id of a profile or workspace.
 * @property {string} [change] The id of one of its changes.
 * @property {string} [view] One of `views`, or "blame" or "captures". Without it, a change's differences.
 * @property {string} [slot] The prompt that is edited or blamed.
 * @property {string} [line] The line to show, from 1.
 * @property {string} [of] The id of the version or revision whose captures are listed, or of the conversation whose turns are.
 * @property {string} [capture] The id of a capture to show in place of that list.
 * @property {string} [execution] The id of the execution that is read.
 * @property {string} [step] The number of its step to show.
 * @property {string} [text] What is searched for.
 * @property {string} [filter] What narrows a view's list or chart.
 */

/** @returns {Route} */
export const currentRoute = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {Route} route */
export const href = (route) => `#${new URLSearchParams(Object.entries(route).filter(([, value]) => value))}`;

/**
 * Makes the address say more exactly what is shown, with no redraw and no step for Back.
 * @param {Route} parts
 */
export const amendRoute = (parts) => history.replaceState(history.state, "", href({ ...currentRoute(), ...parts }));
