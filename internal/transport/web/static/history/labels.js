import { empty } from "./states.js";

/** @type {import("./views.js").View} */
export const labelsView = async () => empty("Unwritten");
