// Tries the draft without writing anything: a node's rows, or the configurators and the SQL that they lead to.

import { call } from "../api.js";
import { portName } from "../model/graph.js";
import { h, redraw } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { notice, select, table, tabs } from "../ui/parts.js";
import { finalSQL, rowsTable } from "../ui/results.js";
import { Outcome } from "./outcome.js";
import { problemList } from "./problems.js";
import { profileView } from "./profile.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Workspace } from "./workspace.js" */
/** @typedef {(file: string, line: number) => void} ShowSource */

/** How many rows of a configurator's input are shown. */
const inputRows = 20;

/** A pane with the inputs on one side, and on the other what the latest request gave. */
class Pane {
  #form = h("form", { class: "given" });
  #outcome;

  /** @param {Workspace} workspace @param {string} hint @param {() => Child} head @param {(signal: AbortSignal) => Promise<Child>} work */
  constructor(workspace, hint, head, work) {
    this.workspace = workspace;
    this.head = head;
    this.#outcome = new Outcome(workspace, hint, work);
    this.element = h("div", { class: "trial" }, this.#form, this.#outcome.element);
    this.#form.oninput = () => this.#outcome.outdate();
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.start();
    };
  }

  drawForm() {
    redraw(this.#form, () => [h("div", { class: "row" }, this.head()), this.workspace.inputs.form("trial")]);
  }

  start() {
    return this.#outcome.start();
  }
}

/** @param {Workspace} workspace @param {"plan" | "preview"} kind @param {object} more @param {AbortSignal} signal @returns {Promise<Trial>} */
const ask = (workspace, kind, more, signal) => call("POST", kind, { ...workspace.inputs.request("trial"), ...more }, signal);

/**
 * Puts a trial's errors above its findings and on their nodes, and its warnings below.
 * @param {Workspace} workspace @param {Trial} trial @param {ShowSource} showSource @param {...Child} findings
 */
function withRemarks(workspace, { problems, log, printed: byNode }, showSource, ...findings) {
  const [errors, warnings] = [false, true].map((warning) => (problems ?? []).filter((problem) => problem.warning === warning));
  workspace.trialProblems = errors;
  workspace.trialPrinted = byNode;
  workspace.emit("trial");
  const list = (/** @type {Problem[]} */ some) => some.length > 0 && problemList(workspace, some, showSource);
  const printed = log && [h("h3", {}, "Printed"), h("pre", { class: "log" }, log.join("\n"))];
  return h("div", { class: "stack findings" }, list(errors), printed, ...(errors.length > 0 ? [] : findings), list(warnings));
}

/** The variables that the flow sets, and then those that it only uses. @param {Workspace} workspace @param {Trial} trial */
function variablesTable(workspace, trial) {
  const rank = (/** @type {string} */ name) => {
    const variable = workspace.draft.view.variables.find((one) => one.name === name);
    return variable ? Number(variable.set_by.length === 0) : 2;
  };
  const sorted = (trial.variables ?? []).toSorted((a, b) => rank(a.name) - rank(b.name));
  const rows = sorted.map(({ name, kind, text }) => [
    h("code", {}, name),
    h("span", { class: "muted" }, kind),
    h("pre", { class: "value" }, text),
  ]);
  return rows.length > 0 && table(["Variable", "Type", "Value"], rows);
}

/** @param {string} title @param {number} rows @param {boolean} more @param {HTMLElement} [modes] */
function heading(title, rows, more, modes) {
  const extent = h("span", { class: "muted small grow" }, more && "the first ", count(rows, "row"));
  return h("div", { class: "row" }, h("h3", {}, title), extent, modes);
}

/** @param {string} title @param {Trial} trial @param {HTMLElement} [modes] */
function sample(title, trial, modes) {
  const head = heading(title, trial.rows?.length ?? 0, trial.more, modes);
  return trial.columns
    ? [head, rowsTable(trial)]
    : [head, h("p", { class: "muted" }, "No rows reached this node: it was skipped, or its branch stopped.")];
}

/** Says which item a preview within a loop is of. @param {Workspace} workspace @param {string} port */
function loopNote({ draft }, port) {
  const loops = [];
  for (let node = draft.node(port.split(".")[0]); node?.parent; node = draft.node(node.parent)) {
    if (draft.node(node.parent)?.type === "foreach") loops.push(node.parent);
  }
  return loops.length > 0 && h("p", { class: "muted small" }, `For the first item of ${loops.join(", and of ")}.`);
}

/** @param {Workspace} workspace @param {ShowSource} showSource */
export function previewPane(workspace, showSource) {
  let chosen = "";
  let mode = "rows";
  const portsOf = (/** @type {FlowNode} */ node) => {
    if (node.outputs.length > 0) return node.outputs.map((output) => portName(node.id, output));
    return node.inputs.length > 0 && workspace.typeOf(node)?.role === "sink" ? [node.id] : [];
  };
  const head = () => {
    const ports = workspace.draft.view.nodes.flatMap(portsOf);
    if (!ports.includes(chosen)) chosen = ports[0] ?? "";
    const choose = (/** @type {string} */ port) => {
      chosen = port;
      pane.start();
    };
    return [select("Node to preview", ports, chosen, choose), h("button", { class: "primary", "data-key": "preview" }, "Preview")];
  };
  /** @type {Pane} */
  const pane = new Pane(workspace, "Shows a node's first rows. Nothing is written.", head, async (signal) => {
    const node = chosen;
    const trial = await ask(workspace, "preview", { node, profile: mode === "profile" }, signal);
    const showMode = (/** @type {string} */ other) => {
      mode = other;
      pane.start();
    };
    const follow = (/** @type {string} */ id) => {
      chosen = id;
      pane.drawForm();
      pane.start();
    };
    const modes = tabs(
      [
        ["rows", "Rows"],
        ["profile", "Profile"],
      ],
      mode,
      showMode,
    );
    const scope = loopNote(workspace, node);
    if (!trial.profile) return withRemarks(workspace, trial, showSource, scope, sample(node, trial, modes));
    return withRemarks(
      workspace,
      trial,
      showSource,
      scope,
      heading(node, trial.profile.rows, trial.profile.more, modes),
      profileView(workspace, node, trial, follow),
    );
  });
  const aim = () => {
    chosen = (workspace.node && portsOf(workspace.node)[0]) ?? chosen;
  };
  return Object.assign(pane, { aim });
}

/** @param {Workspace} workspace @param {ShowSource} showSource */
export function planPane(workspace, showSource) {
  const head = () => h("button", { class: "primary grow", "data-key": "plan" }, "Try the configurators");
  return new Pane(
    workspace,
    "Runs the configurators, and shows their inputs, their variables and the final SQL. Nothing is written.",
    head,
    async (signal) => {
      const configurators = workspace.draft.view.nodes.filter((node) => workspace.typeOf(node)?.role === "configurator");
      const trial = await ask(workspace, "plan", {}, signal);
      const inputs = [];
      for (const node of configurators) {
        for (const [i, { name }] of node.inputs.entries()) {
          const rows = await ask(workspace, "preview", { node: name, rows: inputRows }, signal);
          if (rows.columns) inputs.push(...sample(`input_${i} of ${node.id}, from ${name}`, rows));
        }
      }
      const stop =
        trial.stopped_at &&
        notice({ warning: true, message: `What follows ${trial.stopped_at} is not known until that node has written.` });
      const findings = [variablesTable(workspace, trial), ...finalSQL(trial.nodes ?? []), ...inputs].filter(Boolean);
      return withRemarks(
        workspace,
        trial,
        showSource,
        stop,
        findings.length > 0 ? findings : h("p", { class: "muted" }, "This flow has no variables and no SQL."),
      );
    },
  );
}
