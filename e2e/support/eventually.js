import assert from "node:assert/strict";

export const patience = 30_000;

/**
 * Waits until `read` gives what is expected, and fails with the difference if it never does.
 * @param {() => Promise<unknown>} read
 * @param {unknown} expected
 */
export async function eventually(read, expected) {
  for (const deadline = Date.now() + patience; ; await new Promise((resume) => setTimeout(resume, 25))) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
