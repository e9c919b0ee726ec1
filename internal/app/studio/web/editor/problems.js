// Shows what `check` finds.

import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { button, notice } from "../ui/parts.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Workspace } from "./workspace.js" */

/** A problem, with the button that mends it if one can. @param {Workspace} workspace @param {Problem} problem @param {...Child} extra */
export function problemNotice(workspace, problem, ...extra) {
  const label = problem.undeclared ? `Declare ${problem.undeclared}` : problem.unused && `Remove ${problem.unused}`;
  return notice(problem, label && button(label, () => workspace.fix(problem), { class: "small" }), ...extra);
}

/** @param {Workspace} workspace @param {Problem[]} problems @param {(file: string, line: number) => void} showSource */
export function problemList(workspace, problems, showSource) {
  const drawn = problems.map((problem) => {
    const { node, file = "", line = 1 } = problem;
    const toNode = node && workspace.draft.node(node) && button(node, () => workspace.select(node), { class: "link" });
    const place = `${file.replace(/^.*\//, "")}${line ? `:${line}` : ""}`;
    const isOpen = workspace.draft.text(file) !== undefined;
    const toLine = isOpen ? button(place, () => showSource(file, line), { class: "link" }) : file && h("span", { class: "muted" }, place);
    return problemNotice(workspace, problem, toNode, toLine);
  });
  return h("div", { class: "stack" }, drawn);
}

export const allClear = () => h("p", { class: "row muted" }, icon("check"), "Check finds nothing wrong.");
