// Keeps a page up to date.

import { isPassing } from "../api.js";

/**
 * Reads something again and again while its page is in sight, and shows it when it has changed.
 * @template T @param {AbortSignal} signal @param {T} first @param {() => Promise<T>} read @param {(latest: T) => void} show
 */
export async function poll(signal, first, read, show, interval = 2000) {
  // Times such as "5 minutes ago" grow old by themselves.
  const stateOf = (/** @type {T} */ value) => JSON.stringify([value, new Date().getMinutes()]);
  for (let shown = stateOf(first); ; ) {
    await new Promise((resolve) => setTimeout(resolve, interval));
    if (signal.aborted) return;
    if (document.hidden || document.querySelector(":is(dialog[open], select:open)")) continue;
    try {
      const latest = await read();
      if (stateOf(latest) !== shown) show(latest);
      shown = stateOf(latest);
    } catch (error) {
      if (!isPassing(error)) throw error;
    }
  }
}
