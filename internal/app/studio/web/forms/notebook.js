// Shows a notebook's cells, each with what it printed and what went wrong in it.

import { cellsOf } from "../model/notebook.js";
import { codeBlock } from "../ui/code.js";
import { fill, h } from "../ui/dom.js";
import { notice } from "../ui/parts.js";

export class NotebookView {
  /** @type {Map<number, HTMLElement>} what is below each code cell, by its number */
  #results = new Map();

  /** @param {string} text of the file */
  constructor(text) {
    const cells = cellsOf(text).map(({ number, isCode, text }) => {
      const results = h("div", { class: "stack" });
      if (isCode) this.#results.set(number, results);
      const content = isCode ? [codeBlock(text, "python"), results] : h("p", { class: "text" }, text);
      return h("section", { class: "stack", ariaLabel: `Cell ${number}` }, h("span", { class: "muted small" }, `Cell ${number}`), content);
    });
    const help = h("p", { class: "help" }, "Edit the cells in a notebook editor. Try, Preview or Run shows what each prints.");
    this.element = h("div", { class: "stack notebook" }, cells, help);
  }

  /** @param {string[]} printed the node's lines of the log @param {Problem[]} problems @returns {Problem[]} those that it has placed */
  show(printed, problems) {
    const placed = [];
    for (const [number, results] of this.#results) {
      const label = `[cell ${number}] `;
      const lines = printed.filter((line) => line.startsWith(label)).map((line) => line.slice(label.length));
      const own = problems.filter((problem) => problem.message.includes(`: cell ${number}, line `));
      const output = lines.length > 0 && h("pre", { class: "log" }, lines.join("\n"));
      fill(results, [output, ...own.map((problem) => notice(problem))]);
      placed.push(...own);
    }
    return placed;
  }
}
