import { empty } from "./states.js";

/** @type {import("./views.js").View} */
export const turnsView = async () => empty("Unwritten");
