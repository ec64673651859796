import { empty } from "./states.js";

/** @type {import("./views.js").View} */
export const editorView = async () => empty("Unwritten");
