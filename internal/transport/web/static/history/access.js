import { empty } from "./states.js";

/** @type {import("./views.js").View} */
export const accessView = async () => empty("Unwritten");
