import { empty } from "./states.js";

/** @type {import("./views.js").View} */
export const schedulesView = async () => empty("Unwritten");
