// Finds again in a text what the server's search found in it.

/**
 * Drops the differences that the search ignores: of letter case, as in ß and SS, and of how an accent is encoded.
 * @param {string} text
 */
const fold = (text) => text.toLowerCase().toUpperCase().normalize();

/**
 * The longest start of a line that folds to no more than a length. Folding changes lengths, so this bisects.
 * @param {string} line
 * @param {number} foldedLength
 */
function offsetAt(line, foldedLength) {
  let [low, high] = [0, line.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fold(line.slice(0, middle)).length <= foldedLength) low = middle;
    else high = middle - 1;
  }
  return low;
}

/**
 * The numbers of the lines that hold a text, from 1.
 * @param {string[]} lines
 * @param {string} text
 */
export function matchingLines(lines, text) {
  const sought = fold(text);
  return lines.flatMap((line, i) => (fold(line).includes(sought) ? i + 1 : []));
}

/**
 * Cuts a line that holds a text into what comes before it, the match, and the rest.
 * @param {string} line
 * @param {string} text
 * @returns {[string, string, string]}
 */
export function cutAtMatch(line, text) {
  const sought = fold(text);
  const at = fold(line).indexOf(sought);
  const [start, end] = [offsetAt(line, at), offsetAt(line, at + sought.length)];
  return [line.slice(0, start), line.slice(start, end), line.slice(end)];
}
