// Reads that are asked for more often than there is any use in making them.

/**
 * Makes a task run one at a time. Calls that come during a run share the next, so none gets an older reading.
 * @param {() => Promise<void>} task
 */
export function coalesced(task) {
  let last = Promise.resolve();
  let waiting = false;
  function run() {
    waiting = false;
    return task();
  }
  return () => {
    if (!waiting) last = last.then(run, run);
    waiting = true;
    return last;
  };
}

/**
 * Makes a read safe to ask for at every event of a busy agent: it is coalesced, and rests between runs.
 * @param {() => Promise<unknown>} read It deals with its own failures.
 * @param {AbortSignal} signal
 * @returns {() => void}
 */
export const throttled = (read, signal, rest = 500) =>
  coalesced(async () => {
    if (signal.aborted) return;
    await read();
    await new Promise((resume) => setTimeout(resume, rest));
  });
