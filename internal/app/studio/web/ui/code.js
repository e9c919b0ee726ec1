// Shows and edits code. The editor is a plain text area, laid over its own coloured copy.

import { completions } from "./complete.js";
import { fill, h } from "./dom.js";
import { highlight } from "./highlight.js";

/** @param {import("./highlight.js").Token[]} tokens */
function drawLine(tokens) {
  const parts = tokens.map(([kind, text]) => (kind ? h("span", { class: kind }, text) : text));
  return h("div", { class: "line" }, parts);
}

/** @param {string} text @param {string} language */
export const codeBlock = (text, language) => h("pre", { class: "code block" }, highlight(text.trimEnd(), language).map(drawLine));

export class CodeEditor {
  /** @type {string[]} what each line shows */
  #drawn = [];
  #picture = h("pre", { ariaHidden: "true" });
  #messages = h("div", { class: "messages" });
  /** After Escape, Tab leaves the editor. */
  #tabLeaves = false;

  /**
   * @param {object} options
   * @param {string} options.text @param {string} options.language @param {string} options.label @param {string} [options.key]
   * @param {boolean} [options.large] numbers the lines
   * @param {() => Promise<string[]>} [options.suggest] gives the names to complete
   * @param {(text: string) => void} options.change
   */
  constructor({ text, language, label, key, large, suggest, change }) {
    this.language = language;
    this.box = h("textarea", { value: text, spellcheck: false, autocapitalize: "off", rows: 1, ariaLabel: label, "data-key": key });
    this.box.oninput = () => {
      this.#draw();
      change(this.box.value);
    };
    this.box.onkeydown = (event) => this.#indent(event);
    this.element = h(
      "div",
      { class: `code editor ${language}${large ? " large" : ""}` },
      h("div", { class: "sheet" }, this.#picture, this.box),
      suggest && completions(this.box, suggest),
      this.#messages,
    );
    this.#draw();
  }

  /** Redraws the lines that changed. */
  #draw() {
    const lines = highlight(this.box.value, this.language);
    const shown = lines.map((tokens) => tokens.join("\n"));
    let [start, oldEnd, end] = [0, this.#drawn.length, shown.length];
    while (start < oldEnd && start < end && shown[start] === this.#drawn[start]) start++;
    while (start < oldEnd && start < end && shown[end - 1] === this.#drawn[oldEnd - 1]) [oldEnd, end] = [oldEnd - 1, end - 1];
    const old = [...this.#picture.children];
    for (const line of old.slice(start, oldEnd)) line.remove();
    for (const tokens of lines.slice(start, end)) this.#picture.insertBefore(drawLine(tokens), old[oldEnd] ?? null);
    this.#drawn = shown;
  }

  /** @param {KeyboardEvent} event */
  #indent(event) {
    const { value, selectionStart, selectionEnd } = this.box;
    const line = value.slice(value.slice(0, selectionStart).lastIndexOf("\n") + 1, selectionStart);
    const step = this.language === "python" ? "    " : "  ";
    let text = "";
    if (event.key === "Enter" && !event.ctrlKey && !event.metaKey && !event.isComposing) {
      text = `\n${/^[ \t]*/.exec(line)?.[0]}${this.language !== "sql" && line.endsWith(":") ? step : ""}`;
    } else if (event.key === "Tab" && !event.shiftKey && this.language !== "sql" && !this.#tabLeaves && selectionStart === selectionEnd) {
      text = step;
    } else if (event.key === "Escape" && !this.#tabLeaves && this.language !== "sql") {
      event.stopPropagation();
    }
    this.#tabLeaves = event.key === "Escape";
    // Unlike setRangeText, this keeps the browser's undo.
    if (text && document.execCommand("insertText", false, text)) event.preventDefault();
  }

  /** Marks the lines that problems are on. @param {Problem[]} problems @param {number} firstLine of the text in its file */
  mark(problems, firstLine) {
    const lines = [...this.#picture.children];
    for (const line of this.#picture.querySelectorAll(".error, .warning")) line.className = "line";
    const messages = problems.map((problem) => {
      const index = (problem.line ?? 0) - firstLine;
      const tone = problem.warning ? "warning" : "error";
      lines[index]?.classList.add(tone);
      const onclick = () => this.goTo(index + 1);
      return lines[index] && h("button", { type: "button", class: tone, onclick }, h("b", {}, `Line ${index + 1}`), problem.message);
    });
    fill(this.#messages, this.element.matches(".large") && messages);
  }

  /** @param {number} line counted from 1 */
  goTo(line) {
    const before = this.box.value.split("\n").slice(0, line - 1);
    const at = before.join("\n").length + Math.min(before.length, 1);
    this.box.focus({ preventScroll: true });
    this.box.setSelectionRange(at, at);
    this.#picture.children[line - 1]?.scrollIntoView({ block: "center" });
  }
}
