// The flow's own settings: its name, parameters and variables, cursor, window and schedule.

import { labelled, nameBox, option, textBox, typedControl } from "../forms/controls.js";
import { paramsOf } from "../forms/inputs.js";
import { renameParam } from "../model/rename.js";
import { isMapping, kindOf, mapping, textOf } from "../model/value.js";
import { h, redraw } from "../ui/dom.js";
import { iconButton, select } from "../ui/parts.js";
import { problemNotice } from "./problems.js";
import { origins } from "./stage.js";

/** @import { Form } from "../forms/form.js" */
/** @import { Param } from "../forms/inputs.js" */
/** @import { Workspace } from "./workspace.js" */

/** The top-level fields that the canvas, or a part of its own, stands for. */
const drawnElsewhere = ["$schema", "params", "nodes", "input", "transformations", "output", "outputs"];

/** @param {Workspace} workspace @param {Variable} variable */
export function variableChip(workspace, { name, origin, set_by: setters }) {
  const properties = {
    type: "button",
    class: `chip from-${origin}`,
    title: `Set by ${setters.join(", ") || origins[origin]}`,
    ariaPressed: String(workspace.variable?.name === name),
    "data-key": `variable ${name}`,
    onclick: () => workspace.trace(name),
  };
  return h("button", properties, name);
}

/** The default that a type has when there is nothing in its control. @type {Record<string, Value>} */
const blanks = { text: "", sql: "", bool: { plain: "false" }, list: [], object: mapping({}) };

/** A default as a value of another type, if it can be one. @param {Value | undefined} value @param {string} type @returns {Value | undefined} */
function converted(value, type) {
  const text = textOf(value);
  if (!text || kindOf(value) === "list" || kindOf(value) === "object") return undefined;
  if (type === "text" || type === "sql") return text;
  return kindOf({ plain: text }) === type ? { plain: text } : undefined;
}

/** @param {Workspace} workspace @param {Form} form @param {Param} param */
function paramCard(workspace, form, { name, type, fallback, description }) {
  const path = ["params", name];
  const naming = (/** @type {string} */ part) => ({ label: `${part} of ${name}`, key: form.key([...path, part]) });
  /** Sets some of the parameter's fields, which `name: default` first has to be spelt out for. @param {Record<string, Value | undefined>} fields */
  const edits = (fields) => {
    const all = "default" in fields ? { type, ...fields } : fields; // another default might imply another type
    if (!isMapping(form.value(path))) return [form.edit("set", path, mapping({ type: undefined, default: fallback, ...all }))];
    return Object.entries(all).map(([key, value]) => form.edit(value === undefined ? "delete" : "set", [...path, key], value));
  };
  /** Changes the type, or whether there is a default. One that no longer fits comes back when it does. @param {string} wanted @param {boolean} required */
  const switchTo = (wanted, required) =>
    form.change(() => {
      const now = isMapping(form.value(path)) ? form.value([...path, "default"]) : form.value(path);
      form.setAside([...path, type], now ?? undefined);
      const kept = converted(now, wanted) ?? form.recall([...path, wanted]) ?? blanks[wanted] ?? null;
      return edits({ type: wanted, default: required ? undefined : kept });
    });
  const typed = (/** @type {string} */ key, /** @type {Value | undefined} */ value) =>
    workspace.draft.type(naming(key).key, () => ({ edits: edits({ [key]: value }) }));
  const types = workspace.visit.language.param.find((field) => field.name === "type")?.options ?? [];
  const isRequired = fallback === undefined;
  const head = [
    nameBox(naming("Name"), name, (other) => workspace.draft.change(() => renameParam(workspace.draft, form.edit("rename", path, other)))),
    select(`Type of ${name}`, types, type, (other) => switchTo(other, isRequired)),
    iconButton("close", `Remove parameter ${name}`, () => workspace.fix({ message: "", unused: name })),
  ];
  const required = option({ label: "Required", key: naming("required").key }, isRequired, (on) => switchTo(type, on));
  const value = !isRequired && typedControl(type, naming("default"), fallback, (given) => typed("default", given ?? blanks[type] ?? null));
  return h(
    "div",
    { class: "boxed stack param" },
    h("div", { class: "item" }, head),
    labelled(isRequired ? "no default" : "default", value, { aside: required }),
    textBox({ ...naming("description"), placeholder: "Description" }, description, (text) => typed("description", text || undefined)),
  );
}

/** @param {Workspace} workspace @param {Form} form */
export function flowSettings(workspace, form) {
  const { draft, visit } = workspace;
  const [flags, variables] = [h("div", { class: "stack news" }), h("div", { class: "row wrap" })];
  const drawNews = () => {
    const fixable = draft.view.problems.filter((problem) => problem.undeclared || problem.unused);
    redraw(flags, () => fixable.map((problem) => problemNotice(workspace, { ...problem, message: problem.message.split(/, so|\n/)[0] })));
    const chips = draft.view.variables.map((variable) => variableChip(workspace, variable));
    redraw(variables, () => (chips.length > 0 ? chips : h("p", { class: "help" }, "This flow uses none.")));
  };
  const fields = visit.language.flow.filter((field) => !drawnElsewhere.includes(field.name));
  const isHeading = (/** @type {Field} */ field) => field.name === "name" || field.name === "description";
  const settings = fields.filter((field) => !isHeading(field)).sort((a, b) => Number(b.kind === "object") - Number(a.kind === "object"));
  const declare = (/** @type {string} */ name) =>
    form.value(["params", name]) === undefined && workspace.fix({ message: "", undeclared: name });
  const content = [
    h("header", {}, h("h2", {}, "Flow")),
    h(
      "div",
      { class: "fields" },
      fields
        .filter(isHeading)
        .map((field) => form.field({ ...field, doc: "", default: field.name === "name" ? draft.view.name : undefined })),
      h("h3", {}, "Variables"),
      variables,
      h("h3", {}, "Parameters"),
      flags,
      paramsOf(draft).map((param) => paramCard(workspace, form, param)),
      nameBox({ label: "Add a parameter", key: "add parameter", placeholder: "Add a parameter…" }, "", declare),
      h("h3", {}, "Settings"),
      settings.map((field) => form.field(field)),
    ),
  ];
  return { content, drawNews };
}
