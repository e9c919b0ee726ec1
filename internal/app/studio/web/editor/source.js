// The text of the flow and of the files that it names.

import { CodeEditor } from "../ui/code.js";
import { h, redraw } from "../ui/dom.js";
import { languageOf } from "../ui/highlight.js";
import { tabs } from "../ui/parts.js";

/** @import { Workspace } from "./workspace.js" */

/** @param {Workspace} workspace */
export function source(workspace) {
  const { draft } = workspace;
  const [strip, sheet] = [h("div", { class: "files" }), h("div", { class: "text" })];
  const element = h("div", { class: "source", hidden: true }, strip, sheet);
  let file = draft.view.path;
  /** @type {CodeEditor} */
  let editor;

  const drawNews = () => {
    const paths = new Set([draft.view.path, ...draft.view.files.map((one) => one.path), file]);
    /** @type {[string, string][]} */
    const items = [...paths].map((path) => [path, `${path}${path in draft.unsaved ? " •" : ""}`]);
    redraw(strip, () => tabs(items, file, show));
    const problems = workspace.problems.filter((problem) => problem.file === file);
    editor.mark(problems, 1);
  };
  const show = (path = file) => {
    file = draft.text(path) === undefined ? draft.view.path : path;
    const name = file;
    const change = (/** @type {string} */ text) => draft.type(name, () => ({ files: { [name]: text } }));
    editor = new CodeEditor({
      text: draft.text(file) ?? "",
      language: languageOf(file),
      label: file,
      key: `source ${file}`,
      large: true,
      change,
    });
    redraw(sheet, () => editor.element);
    drawNews();
  };

  workspace.on(["change"], () => element.hidden || show());
  workspace.on(["typed"], () => element.hidden || (element.contains(document.activeElement) ? drawNews() : show()));
  return {
    element,
    /** @param {string} [path] @param {number} [line] */
    open(path, line) {
      show(path);
      if (line) editor.goTo(line);
    },
  };
}
