// Asks which version of a file stays, showing how they differ.

import { ask } from "./dialog.js";
import { h } from "./dom.js";

/** @typedef {[side: "same" | "theirs" | "mine", text: string]} Line */

/** How many unchanged lines are shown round a change, and how far ahead the next common line is sought. */
const [context, reach] = [2, 200];

/** The fewest lines to skip in each text for them to agree again. @param {string[]} a @param {number} i @param {string[]} b @param {number} j */
function nextMatch(a, i, b, j) {
  for (let skipped = 0; skipped < reach; skipped++) {
    for (let x = 0; x <= skipped; x++) {
      if (i + x < a.length && a[i + x] === b[j + skipped - x]) return [x, skipped - x];
    }
  }
  return [a.length - i, b.length - j];
}

/** @param {string[]} a @param {string[]} b */
function compare(a, b) {
  /** @type {Line[]} */
  const lines = [];
  for (let [i, j] = [0, 0]; i < a.length || j < b.length; i++, j++) {
    const [x, y] = nextMatch(a, i, b, j);
    for (const text of a.slice(i, i + x)) lines.push(["theirs", text]);
    for (const text of b.slice(j, j + y)) lines.push(["mine", text]);
    [i, j] = [i + x, j + y];
    if (i < a.length) lines.push(["same", a[i]]);
  }
  return lines;
}

/** @param {string} path @param {string} theirs @param {string} mine @returns {Promise<"theirs" | "mine" | undefined>} */
export async function askAboutConflict(path, theirs, mine) {
  const lines = compare(theirs.split("\n"), mine.split("\n"));
  const isShown = (/** @type {number} */ i) => lines.slice(Math.max(0, i - context), i + context + 1).some(([side]) => side !== "same");
  const drawn = lines.map(([side, text], i) =>
    isShown(i) ? h("div", { class: side }, text) : i > 0 && isShown(i - 1) && h("div", {}, "…"),
  );
  const question = [
    h("p", {}, h("code", {}, path), " has changed on disk too. Which version of this file should stay?"),
    h("div", { class: "diff key" }, h("div", { class: "theirs" }, "only on disk"), h("div", { class: "mine" }, "only in yours")),
    h("div", { class: "diff", tabIndex: 0 }, drawn),
    h("p", { class: "help" }, "After loading theirs, Undo brings yours back."),
  ];
  const choice = await ask("Changed on disk", question, ["Load theirs", "Overwrite with mine"]);
  if (!choice) return undefined;
  return choice === "Load theirs" ? "theirs" : "mine";
}
