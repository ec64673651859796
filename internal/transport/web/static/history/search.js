import { empty } from "./states.js";

/** @type {import("./views.js").View} */
export const searchView = async () => empty("Unwritten");
