const jsonString = /"([^"\\]*(?:\\.[^"\\]*)*)"(\s*:)?/g;

/**
 * Parses JSON into a value that JSON.stringify writes back as it was. JSON.parse alone would round
 * 9007199254740993, shorten 1.0, and move keys such as "404" to the front.
 * @param {string} text
 * @returns {any}
 */
export function parseExact(text) {
  // With a prefix no key looks like an index, so each keeps its place.
  const prefixed = text.replace(jsonString, (string, key, colon) => (colon ? `"#${key}":` : string));
  return JSON.parse(prefixed, revive);
}

/**
 * @param {string} _key
 * @param {unknown} value
 * @param {{source?: string}} [context]
 */
function revive(_key, value, { source } = {}) {
  if (typeof value === "number" && source && source !== String(value)) return JSON.rawJSON?.(source) ?? value;
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;

  const entries = Object.entries(value).map(([key, member]) => /** @type {const} */ ([key.slice(1), member]));
  return new Proxy(Object.fromEntries(entries), { ownKeys: () => entries.map(([key]) => key) });
}
