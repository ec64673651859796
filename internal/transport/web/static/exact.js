// JSON as it was written. JSON.parse alone would round 9007199254740993, shorten 1.0, and move keys such as "404" to the front.

const string = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const keysAndNumbers = new RegExp(String.raw`${string}(\s*:)?|(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)`, "g");
const layout = new RegExp(String.raw`${string}|\{\s*\}|\[\s*\]|[{}[\],:]|\s+`, "g");

/** @param {string} number */
const survives = (number) => String(Number(number)) === number;

/** A number that JavaScript would spell otherwise. It counts as its nearest value, and is written as it came. */
class ExactNumber extends Number {
  #source;

  /** @param {string} source */
  constructor(source) {
    super(source);
    this.#source = source;
  }

  toJSON() {
    return JSON.rawJSON ? JSON.rawJSON(this.#source) : `${this.#source} (exact number)`;
  }
}

/** What an older browser writes for an ExactNumber: the right digits to read, but a string. */
const standIn = /"(-?\d[\d.eE+-]*) \(exact number\)/;

/**
 * Parses JSON into a value that JSON.stringify writes back as it was.
 * @param {string} text
 * @returns {any}
 */
export function parseExact(text) {
  // With a prefix no key looks like an index, so each keeps its place, and one without it can mark a number.
  const marked = text.replace(keysAndNumbers, (token, colon, number) => {
    if (colon) return `"#${token.slice(1)}`;
    return number && !survives(number) ? `{"number":"${number}"}` : token;
  });
  return JSON.parse(marked, revive);
}

/**
 * @param {string} _key
 * @param {any} value
 */
function revive(_key, value) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  if ("number" in value) return new ExactNumber(value.number);

  const entries = Object.entries(value).map(([key, member]) => /** @type {const} */ ([key.slice(1), member]));
  return new Proxy(Object.fromEntries(entries), { ownKeys: () => entries.map(([key]) => key) });
}

/**
 * Why this browser must not send a JSON text, if it must not.
 * @param {string} text
 */
export function whyNotExact(text) {
  if (JSON.rawJSON) return undefined;
  const number = standIn.exec(text)?.[1] ?? Array.from(text.matchAll(keysAndNumbers), (match) => match[2]).find((each) => each && !survives(each));
  return number && `Nothing was sent: this browser cannot keep the number ${number} exact, since it has no JSON.rawJSON. Use a newer browser.`;
}

/**
 * Indents JSON, and changes nothing but white space. It throws if the text is not JSON.
 * @param {string} text
 * @param {number} [depth] How deep the text itself stands.
 */
export function prettifyJSON(text, depth = 0) {
  JSON.parse(text);
  const newLine = () => `\n${"  ".repeat(depth)}`;
  return text.replace(layout, (token) => {
    switch (token) {
      case "{":
      case "[":
        depth++;
        return token + newLine();
      case "}":
      case "]":
        depth--;
        return newLine() + token;
      case ",":
        return token + newLine();
      case ":":
        return ": ";
      default:
        return token.startsWith('"') ? token : token.replace(/\s/g, "");
    }
  });
}
