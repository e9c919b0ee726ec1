// The panel beside the canvas: the form of the chosen node, or else the flow's settings.

import { labelled, nameBox } from "../forms/controls.js";
import { Form } from "../forms/form.js";
import { downstream, nodesIn, ownInputs, portName, setAfter, setInputs, unlink } from "../model/graph.js";
import { h, redraw } from "../ui/dom.js";
import { typeIcon } from "../ui/icons.js";
import { button, iconButton, prose, select } from "../ui/parts.js";
import { databaseNames, labelRenamer } from "./fields.js";
import { problemNotice } from "./problems.js";
import { flowSettings, variableChip } from "./settings.js";

/** @import { Workspace } from "./workspace.js" */

/** @param {Workspace} workspace @param {FlowNode} node @param {FlowNode[]} others that it could depend on */
function inputsField(workspace, node, others) {
  const { draft } = workspace;
  const names = ownInputs(draft, node).map((input) => input.name);
  const rows = node.inputs.map((input, i) => {
    const raise = () => workspace.changeNode(node.id, (now) => setInputs(draft, now, names.toSpliced(i - 1, 2, names[i], names[i - 1])));
    return h(
      "div",
      { class: "item reference" },
      h("code", {}, `input_${i}`),
      h(
        "span",
        { class: "grow" },
        button(input.name, () => workspace.select(input.from), { class: "link" }),
      ),
      i > 0 && i < names.length && iconButton("up", `Move ${input.name} up`, raise),
      i < names.length &&
        iconButton("close", `Remove input ${input.name}`, () => workspace.changeNode(node.id, (now) => unlink(draft, now, i))),
    );
  });
  const ports = others
    .flatMap((other) => other.outputs.map((output) => portName(other.id, output)))
    .filter((name) => !names.includes(name));
  const connect = (/** @type {string} */ name) => workspace.connect(name.split(".")[0], name.split(".").slice(1).join("."), node.id);
  const hasRoom = node.inputs.length !== workspace.typeOf(node)?.max_inputs;
  const picker = hasRoom && select("Add an input", [["", "Add an input…"], ...ports], "", connect);
  return labelled("inputs", h("div", { class: "stack" }, rows, picker));
}

/** @param {Workspace} workspace @param {FlowNode} node @param {FlowNode[]} others */
function afterField(workspace, node, others) {
  const links = node.after.filter((link) => !link.implied);
  const set = (/** @type {string} */ id, /** @type {string[]} */ entries) =>
    workspace.changeNode(node.id, (now) => setAfter(workspace.draft, now, id, entries));
  const rows = links.map(({ name, on = [] }) => {
    const outcomes = [...new Set(["succeeded", "failed", "skipped", "completed", on.join(" or ")])].filter(Boolean);
    const choose = (/** @type {string} */ choice) =>
      set(name, choice ? choice.split(" or ").map((outcome) => `${name}.${outcome}`) : [name]);
    const outcome = select(`Outcome of ${name}`, [["", "ended well"], ...outcomes], on.join(" or "), choose);
    const remove = iconButton("close", `Stop waiting for ${name}`, () => set(name, []));
    return h("div", { class: "item reference" }, h("span", { class: "grow" }, name), outcome, remove);
  });
  const free = others.map((other) => other.id).filter((id) => !links.some((link) => link.from === id));
  const picker = select("Wait for a node", [["", "Wait for a node…"], ...free], "", (id) => set(id, [id]));
  return labelled("after", h("div", { class: "stack" }, rows, picker), { doc: "Nodes that must end first." });
}

/** @param {Workspace} workspace @param {FlowNode} node @param {Form} form @param {HTMLElement} news @param {Actions} actions */
function nodeSettings(workspace, node, form, news, actions) {
  const { draft, visit } = workspace;
  const type = workspace.typeOf(node);
  const below = downstream(draft, node.id);
  const others = nodesIn(draft, workspace.plane).filter((other) => !below.has(other.id));
  const common = visit.language.common.filter((field) => !["id", "type", "inputs", "after"].includes(field.name));
  const names = visit.language.types.map((one) => one.name);
  const general = [
    afterField(workspace, node, others),
    ...common.map((field) => form.field(field)),
    labelled(
      "type",
      select("type", names, node.type, (name) => form.set(["type"], name)),
    ),
  ];
  const hasGeneral = !type || node.after.some((link) => !link.implied) || common.some((field) => form.value([field.name]) !== undefined);
  const id = nameBox({ label: "id", key: `id ${node.serial}` }, node.id, (name) => workspace.rename(node, name));
  const givesRows = node.outputs.length > 0 || (type?.role === "sink" && node.inputs.length > 0);
  const trial = givesRows
    ? button("Preview", actions.preview, { icon: "eye" })
    : button("Try", actions.plan, { icon: "play", key: "try node" });
  return [
    h(
      "header",
      {},
      typeIcon(type),
      id,
      trial,
      iconButton("trash", "Remove this node", () => workspace.remove()),
    ),
    h(
      "div",
      { class: "fields" },
      type && h("p", { class: "help about" }, h("b", {}, type.name), " ", prose(type.doc.split(/(?<=\.) /)[0])),
      node.file !== draft.view.path &&
        h("p", { class: "help" }, "It is written in ", h("code", {}, node.file), ", which other flows may include too."),
      news,
      type && form.strays([...type.fields, ...visit.language.common], ["with", "with_transformations"]),
      (type?.max_inputs !== 0 || node.inputs.length > 0) && inputsField(workspace, node, others),
      type && form.fields(type.fields),
      form.fold("Order, conditions and retries", `${node.serial} general`, hasGeneral, general),
    ),
  ];
}

/** @param {Workspace} workspace @param {FlowNode} node @param {Problem[]} problems those that no editor shows */
function nodeNews(workspace, node, problems) {
  const { variables } = workspace.draft.view;
  const chips = (/** @type {string} */ label, /** @type {Variable[]} */ list) => {
    const drawn = list.map((variable) => variableChip(workspace, variable));
    return list.length > 0 && h("div", { class: "row wrap" }, h("span", { class: "muted small" }, label), drawn);
  };
  const [sets, uses] = [variables.filter((one) => one.set_by.includes(node.id)), variables.filter((one) => one.used_by.includes(node.id))];
  return [...problems.map((problem) => problemNotice(workspace, problem)), chips("Sets", sets), chips("Uses", uses)];
}

/** @typedef {{preview: () => void, plan: () => void}} Actions */

/** @param {Workspace} workspace @param {Actions} actions */
export function inspector(workspace, actions) {
  const { draft, visit, choices, setAside } = workspace;
  const element = h("aside", { class: "inspector", ariaLabel: "Settings", tabIndex: -1 });
  /** The part that changes while the form is typed in. */
  const news = h("div", { class: "stack news" });
  /** @type {Form} */
  let form;
  let drawFlowNews = () => {};
  /** @type {number | undefined} */
  let shown;

  const drawCells = () => {
    const problems = workspace.problems.filter((problem) => problem.node === workspace.selected);
    return form.notebook?.show(workspace.printedBy(workspace.selected), problems);
  };

  const drawNews = () => {
    const { node } = workspace;
    if (!node) return drawFlowNews();
    const marked = new Set(drawCells());
    const problems = workspace.problems.filter((problem) => problem.node === node.id);
    for (const { editor, field, file } of form.editors) {
      const first = file ? 1 : node.lines[field];
      const last = first + editor.box.value.split("\n").length - 1;
      // On a line that the whole node shares, a problem may be about any field.
      const isOwnLine = file || Object.values(node.lines).filter((line) => line === first).length === 1;
      const own = problems.filter(
        (one) => isOwnLine && one.file === (file ?? node.file) && (one.line ?? 0) >= first && (one.line ?? 0) <= last,
      );
      editor.mark(own, first);
      for (const problem of own.filter((one) => !one.undeclared && editor.element.matches(".large"))) marked.add(problem);
    }
    const unmarked = problems.filter((problem) => !marked.has(problem));
    redraw(news, () => nodeNews(workspace, node, unmarked));
  };

  const draw = () => {
    const { node } = workspace;
    const openBody = (/** @type {string} */ body) => workspace.open({ parent: workspace.selected, body });
    const context = { draft, choices, setAside, redraw: draw, connections: visit.project.connections, openBody };
    const own = node && {
      name: `node ${node.serial}`,
      renamerOf: (/** @type {Path} */ path) => labelRenamer(workspace, node, made, path),
      namesFor: (/** @type {Path} */ path) => databaseNames(workspace, node, made, path),
    };
    /** @type {Form} */
    const made = new Form({ ...context, ...own, file: node?.file ?? draft.view.path, base: node?.path ?? [] });
    form = made;
    redraw(element, () => {
      if (node) return nodeSettings(workspace, node, form, news, actions);
      const settings = flowSettings(workspace, form);
      drawFlowNews = settings.drawNews;
      return settings.content;
    });
    element.classList.toggle("wide", workspace.typeOf(node)?.fields.some((field) => field.kind === "script") ?? false);
    if (shown !== node?.serial) element.scrollTop = 0;
    shown = node?.serial;
    drawNews();
  };

  workspace.on(["change", "select"], draw);
  // A change that was typed in the source may have moved the node that the form is about.
  workspace.on(["typed"], () => (document.activeElement?.closest(".centre > .source") ? draw() : drawNews()));
  workspace.on(["trial", "trace"], drawNews);
  workspace.on(["run"], drawCells);
  draw();
  return element;
}
