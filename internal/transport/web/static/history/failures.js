// The API's words for why something did not run, or did not finish.

import { h } from "./dom.js";
import { label } from "./words.js";

/** @type {Record<string, string>} */
const explanations = {
  blocked: "The provider blocked the content",
  canceled: "Someone canceled it",
  capture_redacted: "A text that it used was redacted",
  estimated_input_exceeds_model_limit: "The prompt is too long for the model",
  execution_abandoned: "The runtime was silent for an hour",
  execution_in_progress: "It was skipped, since the run before it had not finished",
  hook_failed: "A hook failed, was denied, or is not served",
  hook_result_invalid: "A hook gave a result that Amber cannot use",
  hook_timed_out: "A hook gave no result in time",
  model_selection_missing: "Neither the input nor the agent names a model",
  no_selectable_fallback: "The model failed, and no fallback was left",
  not_authorized: "Its creator may no longer post it",
  profile_removed: "Its creator has been removed",
  request_error: "The provider found fault with the request",
  stop_hook_limit: "The stop hook sent back too many answers",
  tool_not_declared: "It names a tool that the agent does not declare",
};

/** @param {string} code */
export const explained = (code) => [`${explanations[code] ?? label(code)}. `, h("code", "", code)];
