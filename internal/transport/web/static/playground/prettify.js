// Prettify, changing only white space. GraphiQL's own rounds numbers, reorders keys and drops comments.

import { prettifyJSON } from "../exact.js";

/** @import { EditorContextType } from "@graphiql/react" */

/** @param {EditorContextType} editors */
export function prettify({ queryEditor, variableEditor, headerEditor }) {
  rewrite(queryEditor, prettifyQuery);
  rewrite(variableEditor, prettifyJSON);
  rewrite(headerEditor, prettifyJSON);
}

/**
 * @param {EditorContextType["variableEditor"]} editor
 * @param {(text: string) => string} format
 */
function rewrite(editor, format) {
  try {
    editor?.setValue(format(editor.getValue()));
  } catch {
    // It does not parse, and the editor already marks where.
  }
}

const spacedToken = /(\s*)("""(?:\\"""|[^])*?"""|"(?:\\.|[^"\\])*"|#.*|\.\.\.|-?\d[\d.eE+-]*|\w+|\S)/g;

/**
 * Spaces the query's own tokens as the standard printer spaces its copies of them. The line breaks
 * that were typed stay too, since the printer puts a whole input object on one line.
 * @param {string} query
 */
function prettifyQuery(query) {
  const { parse, print } = GraphiQL.GraphQL;
  const printed = Array.from(print(parse(query)).matchAll(spacedToken), ([, space = "", token]) => ({ space, token }))
    .filter(({ token }) => token !== ",")
    .reverse();
  /** @type {number[]} For each open bracket, the depth of its line. */
  const brackets = [];
  let depth = 0;
  let afterComment = false;

  return query.replace(spacedToken, (_, typed, token) => {
    const next = printed.at(-1) ?? { space: "", token: "" };
    let space = next.space;
    if (token === ",") space = "";
    else if (token.startsWith("#")) space = typed.includes("\n") ? space : " ";
    else if (token === next.token || token.startsWith('"')) printed.pop();
    else next.space = " "; // the printer leaves out a bare "query"

    const closed = "}])".includes(token) ? brackets.pop() : undefined;
    if (space.includes("\n") || typed.includes("\n")) {
      depth = closed ?? (brackets.at(-1) ?? -1) + 1;
      const blankLine = /\n\s*\n/.test(typed) || (space.includes("\n\n") && !afterComment);
      space = (blankLine ? "\n\n" : "\n") + "  ".repeat(depth);
    }
    if ("{[(".includes(token)) brackets.push(depth);
    afterComment = token.startsWith("#");
    return space + token;
  }).trim();
}
