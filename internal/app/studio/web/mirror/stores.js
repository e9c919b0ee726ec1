// Where a mirror reads, and where it writes.

import { labelled } from "../forms/controls.js";
import { itemsOf, textOf } from "../model/value.js";
import { h } from "../ui/dom.js";
import { button, card, select } from "../ui/parts.js";

/** @import { Form } from "../forms/form.js" */

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} change */
export function tick(label, checked, change) {
  const box = h("input", { type: "checkbox", checked, ariaLabel: label, "data-key": `tick ${label}` });
  box.onchange = () => change(box.checked);
  return box;
}

/** @param {Form} form */
const storesOf = (form) => [...itemsOf(form.value(["connection"])), ...itemsOf(form.value(["connections"]))];

/** @param {Form} form @param {string[]} names of the project's connections */
function storeTicks(form, names) {
  /** @param {(stores: Value[]) => Value[]} update */
  const change = (update) =>
    form.change(() => {
      const stores = update(storesOf(form));
      return [
        stores.length > 0 ? form.edit("set", ["connections"], stores) : form.edit("delete", ["connections"]),
        form.edit("delete", ["connection"]),
      ];
    });
  const chosen = storesOf(form).map(textOf);
  const offered = [...new Set([...names.filter((name) => name !== textOf(form.value(["to"]))), ...chosen])];
  const ticks = offered.map((name) => {
    const choose = (/** @type {boolean} */ on) =>
      change((stores) => [...stores.filter((one) => textOf(one) !== name), ...(on ? [name] : [])]);
    return h("label", { class: "tick" }, tick(name, chosen.includes(name), choose), name);
  });
  const chooseAll = () => change((stores) => [...stores, ...offered.filter((name) => !stores.map(textOf).includes(name))]);
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "ticks", "data-scroll": "stores" }, ticks),
    h(
      "div",
      { class: "row" },
      offered.length > 1 && button("Tick all", chooseAll, { class: "small" }),
      h("a", { href: "#/connections" }, "Add a connection"),
    ),
  );
}

/** @param {Form} form @param {Project} project @param {string[]} variables that could hold stores */
export function storesCard(form, project, variables) {
  const variable = textOf(form.value(["connection_variable"]));
  const choose = (/** @type {string} */ name) =>
    form.change(() => {
      const [old, now] = name
        ? [["connection", "connections"], ["connection_variable"]]
        : [["connection_variable"], ["connection", "connections"]];
      for (const field of old) form.setAside([field], form.value([field]));
      const restored = now.flatMap((field) =>
        name || form.recall([field]) ? [form.edit("set", [field], name || form.recall([field]))] : [],
      );
      return [...restored, ...old.map((field) => form.edit("delete", [field]))];
    });
  /** @type {[string, string][]} */
  const choices = [...new Set([...variables, variable])].filter(Boolean).map((name) => [name, `Those in the variable ${name}`]);
  return card(
    "Stores",
    choices.length > 0 && select("Stores", [["", "The connections ticked below"], ...choices], variable, choose),
    !variable && storeTicks(form, project.connections),
  );
}

/** @param {Form} form @param {Project} project @param {Field[]} fields of the node's type */
export function targetCard(form, project, fields) {
  const to = textOf(form.value(["to"]));
  const stores = storesOf(form).map(textOf);
  const choices = [...new Set([...project.connections.filter((name) => !stores.includes(name)), "lake", to])].filter(Boolean);
  const picker = select("Target", [["", "Choose…"], ...choices], to, (name) => form.set(["to"], name || undefined));
  const others = fields.filter((field) => ["schema", "deletes"].includes(field.name)).map((field) => form.field(field));
  return card("Target", h("div", { class: "fields" }, labelled("to", picker, { required: true }), others));
}
