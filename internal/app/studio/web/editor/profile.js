// A preview's columns in figures, and the steps that they suggest.

import { call } from "../api.js";
import { freeID } from "../model/graph.js";
import { interpose } from "../model/rename.js";
import { mapping } from "../model/value.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { count, number } from "../ui/format.js";
import { button, table } from "../ui/parts.js";

/** @import { Workspace } from "./workspace.js" */

/** How many values a step's effect is shown on. */
const examples = 6;

/** @param {ColumnProfile} column */
function histogram({ histogram: counts }) {
  const most = Math.max(1, ...counts.map((bin) => bin.count));
  const labels = counts.map((bin) => (bin.count > 0 ? `${bin.label}: ${number(bin.count)}` : ""));
  const bars = counts.map((bin, i) => h("i", { title: labels[i], style: { "--share": bin.count / most } }));
  return h("div", { class: "histogram", role: "img", ariaLabel: labels.filter(Boolean).join(", ") }, bars);
}

/** A value with its spaces in plain sight. @param {string | null} text */
const cell = (text) => (text === null ? h("i", { class: "faint" }, "NULL") : h("code", { class: "exact", title: text }, text));

/** @param {ColumnProfile} column @param {number} rows */
function columnRow(column, rows) {
  const share = Math.round((100 * column.nulls) / rows);
  return [
    [h("span", { class: "name" }, column.name), h("p", { class: "muted small" }, column.type)],
    column.nulls > 0 ? `${number(column.nulls)} (${share || "<1"}%)` : h("span", { class: "faint" }, "0"),
    number(column.distinct),
    column.distinct > 0 && h("div", { class: "row" }, cell(column.min), "to", cell(column.max)),
    histogram(column),
    h(
      "div",
      { class: "row wrap" },
      column.patterns.map(({ label, count: times }) =>
        h("span", { class: "nowrap" }, cell(label), h("span", { class: "muted small" }, ` ×${number(times)}`)),
      ),
    ),
  ];
}

/** The change that puts a step after the port on show or, for a sink, before it. @param {Workspace} workspace @param {string} port @param {Step} step @param {string} id */
function changeFor({ draft, visit }, port, { type, column, value = "" }, id) {
  const [name, own = ""] = port.split(/\.(.*)/);
  const shown = draft.node(name);
  const [source, output] = shown?.outputs.length === 0 ? [draft.node(shown.inputs[0].from), shown.inputs[0].output] : [shown, own];
  const kind = visit.language.types.find((one) => one.name === type);
  if (!source || !kind) throw new Error(`There is no node ${name} any more.`);
  return interpose(draft, source, output, kind, id, column ? { columns: mapping({ [column]: value }) } : {});
}

/** @param {Step} step @param {Trial} before @param {Trial} after */
function effect(step, before, after) {
  const at = before.columns?.findIndex((column) => column.name === step.column) ?? -1;
  const figures = (/** @type {Trial} */ { profile }) => {
    const column = profile?.columns[at];
    return column ? [column.type, number(column.nulls), number(column.distinct)] : [number(profile?.rows ?? 0)];
  };
  const [old, now] = [figures(before), figures(after)];
  const rows = (at < 0 ? ["Rows"] : ["Type", "NULLs", "Distinct"]).map((label, i) => [
    h("span", { class: "muted" }, label),
    old[i],
    now[i],
  ]);
  // Rows can be paired only where both previews gave them in one order.
  const rest = (/** @type {(string | null)[] | undefined} */ row) => JSON.stringify(row?.toSpliced(at, 1));
  const pairs = (before.rows ?? []).flatMap((row, i) =>
    at >= 0 && rest(row) === rest(after.rows?.[i]) ? [[row[at], after.rows?.[i][at] ?? null]] : [],
  );
  const distinct = [...new Map(pairs.map((pair) => [pair[0], pair])).values()];
  const changedFirst = distinct.toSorted(([a, b], [c, d]) => Number(a === b) - Number(c === d));
  return table(["", "Before", "After"], [...rows, ...changedFirst.slice(0, examples).map((pair) => ["", ...pair.map(cell)])]);
}

/** Shows what a step would do, and adds it if that is wanted. @param {Workspace} workspace @param {string} port @param {Step} step @param {Trial} before @returns {Promise<string>} its id, or "" */
async function offer(workspace, port, step, before) {
  const { draft, inputs } = workspace;
  await draft.settle();
  const id = freeID(draft, step.type);
  const files = await draft.textsAfter(changeFor(workspace, port, step, id));
  /** @type {Trial} */
  const after = await call("POST", "preview", { ...inputs.request("trial"), files, node: id, profile: true });
  const fault = after.problems?.find((problem) => !problem.warning);
  if (fault) throw new Error(`This step would fail: ${fault.message}`);
  const content = [
    h("p", { class: "muted" }, `${step.reason}. It becomes a ${step.type} node, through which these rows then pass.`),
    step.value && h("code", { class: "lines" }, `${step.column}: ${step.value}`),
    effect(step, before, after),
    after.profile?.more && h("p", { class: "help" }, `These figures are of the first ${count(after.profile.rows, "row")}.`),
  ];
  const isWanted = await dialog(step.title, content, { "Add this step": () => {} });
  return isWanted && (await draft.change(() => changeFor(workspace, port, step, id))) ? id : "";
}

/** @param {Workspace} workspace @param {string} port @param {Trial} trial @param {(id: string) => void} follow is told of a step that was added */
export function profileView(workspace, port, trial, follow) {
  const { rows = 0, columns = [], steps = [] } = trial.profile ?? {};
  const choose = async (/** @type {Step} */ step) => {
    const id = await offer(workspace, port, step, trial);
    if (!id) return;
    workspace.select(id);
    follow(id);
  };
  const offers = steps.map((step) => button(step.title, () => choose(step), { icon: "add", class: "small", title: step.reason }));
  return h(
    "div",
    { class: "stack profile" },
    offers.length > 0 && h("div", { class: "row wrap" }, h("span", { class: "muted small" }, "Suggested"), offers),
    table(
      ["Column", "#NULLs", "#Distinct", "Range", "Values", "Patterns"],
      columns.map((column) => columnRow(column, rows)),
    ),
  );
}
