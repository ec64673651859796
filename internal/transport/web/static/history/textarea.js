// Between a text as it is stored and as a textarea holds it, where every line ends in a line feed.

/** @param {string} stored */
export const shown = (stored) => stored.replace(/\r\n?/g, "\n");

/**
 * Gives each line of an edited text the end that it had in the original, and a new line the commonest.
 * @param {string} edited
 * @param {string} original
 */
export function stored(edited, original) {
  if (!original.includes("\r")) return edited;
  const lines = Array.from(original.matchAll(/([^\r\n]*)(\r\n?|\n)/gy), ([, text, end]) => ({ text, end }));
  const [commonest] = [...Map.groupBy(lines, ({ end }) => end)].reduce((a, b) => (b[1].length > a[1].length ? b : a));
  const unused = Map.groupBy(lines, ({ text }) => text);
  let end = "";
  return edited.replace(/([^\n]*)\n/gy, (_, text) => {
    const own = unused.get(text)?.shift()?.end ?? commonest ?? "\n";
    // After a lone CR, an empty line's LF would be read as the rest of that line's end.
    end = end === "\r" && !text && own === "\n" ? "\r" : own;
    return text + end;
  });
}

/**
 * Puts the caret at a place in the stored text, and brings it into view.
 * @param {HTMLTextAreaElement} textarea
 * @param {string} text
 * @param {{line: number, column: number}} place From 1, and in code points.
 */
export function moveCaret(textarea, text, { line, column }) {
  const lines = text.split("\n", line);
  const start = [...(lines.pop() ?? "")].slice(0, column - 1).join("");
  const offset = shown([...lines, start].join("\n")).length;
  textarea.setSelectionRange(offset, offset);
  textarea.blur(); // it scrolls to its caret only as it takes the focus
  textarea.focus();
}
