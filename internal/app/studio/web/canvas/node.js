// Draws one node.

import { written } from "../model/graph.js";
import { itemsOf, keysOf, textOf } from "../model/value.js";
import { fill, h } from "../ui/dom.js";
import { compact, count } from "../ui/format.js";
import { familyOf, icon, typeIcon } from "../ui/icons.js";
import { heightOf, namesOutputs, nodeWidth, numbersInputs, portOffset } from "./geometry.js";

/** @import { Draft } from "../model/draft.js" */

/** The fields that best say what a node does, the most telling first. */
const telling = `description table path url flow connection_variable connection script_file sql_file query_file
  condition split_field field column by on items name message columns mappings query sql`.split(/\s+/);

/** @param {Draft} draft @param {FlowNode} node */
function summary(draft, node) {
  const key = telling.find((name) => written(draft, node, name)) ?? "";
  const value = written(draft, node, key);
  const text = (keysOf(value).length > 0 ? keysOf(value) : itemsOf(value).map(textOf)).join(", ");
  return key === "path" ? text.replace(/^.*\/(?=.)/, "") : text;
}

/** @param {Draft} draft @param {FlowNode} node @param {NodeType | undefined} type */
export function drawNode(draft, node, type) {
  const problems = draft.view.problems.filter((problem) => problem.node === node.id);
  const inner = new Set(draft.view.nodes.filter((other) => other.parent === node.id).map((other) => other.id));
  problems.push(...draft.view.problems.filter((problem) => inner.has(problem.node ?? "")));
  const tone = problems.length === 0 ? "" : problems.every((problem) => problem.warning) ? "warning" : "error";
  const about = [node.type || "unknown type", inner.size > 0 ? count(inner.size, "node") : summary(draft, node)]
    .filter(Boolean)
    .join(" · ");

  const top = (/** @type {boolean} */ hasRow, /** @type {number} */ i) => ({ top: `${portOffset(hasRow, i)}px` });
  const inputs = numbersInputs(node)
    ? node.inputs.map((_, i) => h("span", { class: "port in", style: top(true, i) }, h("small", {}, `input_${i}`)))
    : type?.max_inputs !== 0 && h("span", { class: "port in", style: top(false, 0) });
  const outputs = node.outputs.map((name, i) =>
    h(
      "span",
      { class: "port out", "data-output": name, title: "Drag to a node to feed it", style: top(namesOutputs(node), i) },
      name && h("small", {}, name),
    ),
  );
  const marks = [
    written(draft, node, "skip_if_false") &&
      h("span", { class: "mark", title: `Runs if ${textOf(written(draft, node, "skip_if_false"))}` }, "if"),
    node.file !== draft.view.path && h("span", { class: "mark", title: `Included from ${node.file}` }, "included"),
    tone &&
      h("span", { class: `mark ${tone}`, title: problems.map((problem) => problem.message).join("\n\n") }, icon("alert"), problems.length),
  ];
  return h(
    "div",
    {
      class: `node ${familyOf(type)} ${tone}`,
      role: "button",
      tabIndex: -1,
      ariaLabel: `${node.id}, ${about}${tone && `, ${count(problems.length, "problem")}`}`,
      "data-id": node.id,
      style: { width: `${nodeWidth}px`, height: `${heightOf(node)}px` },
    },
    h(
      "div",
      { class: "head" },
      typeIcon(type),
      h("div", { title: `${node.id}\n${about}` }, h("strong", {}, node.id), h("span", {}, about)),
    ),
    inputs,
    outputs,
    h("span", { class: `port order ${node.outputs.length > 0 ? "below" : "out"}`, title: "Drag to a node that must wait for this one" }),
    h("span", { class: "marks" }, marks),
    h("span", { class: "state" }),
  );
}

/** Shows how far a node is in a run. @param {HTMLElement} element @param {NodeResult | undefined} result @param {number | undefined} sourceCount */
export function showState(element, result, sourceCount) {
  const sources = Object.values(result?.sources ?? {});
  const total = sourceCount ?? sources.length;
  const parts = [
    result && (result.status === "succeeded" || result.status === "running" ? "" : result.status),
    result && result.rows > 0 && `${compact(result.rows)} ${result.rows === 1 ? "row" : "rows"}`,
    total > 1 && `${sources.filter((source) => source.status === "succeeded").length}/${total} sources`,
  ];
  const text = parts.filter(Boolean).join(" · ") || (result?.status ?? "");
  const state = /** @type {HTMLElement} */ (element.lastElementChild);
  if (state.textContent === text && element.dataset.status === (result?.status ?? "")) return;
  element.dataset.status = result?.status ?? "";
  fill(state, result && h("span", { class: `status ${result.status}` }, text));
}
