// Which tables a mirror takes, and what it does to their columns.

import { call } from "../api.js";
import { option } from "../forms/controls.js";
import { at, itemsOf, keysOf, mapping, textOf, toJSON } from "../model/value.js";
import { h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { select, table } from "../ui/parts.js";
import { Choice } from "./choice.js";
import { tick } from "./stores.js";

/** @import { Form } from "../forms/form.js" */

/** How many tables are listed at once. The search finds the others. */
const shownTables = 200;

/** @type {Record<string, Value | undefined>} */
const rules = {
  "As it is": undefined,
  Hash: "hash",
  "Keep the last 4": mapping({ keep_last: { plain: "4" } }),
  "Keep the first 1": mapping({ keep_first: { plain: "1" } }),
  "Keep the year": "year",
  NULL: null,
  "Leave out": "drop",
};

/** @param {Value | undefined} rule */
function labelOf(rule) {
  const written = (/** @type {Value | undefined} */ one) => (one === undefined ? "" : toJSON(one));
  return Object.keys(rules).find((label) => written(rules[label]) === written(rule)) ?? textOf(rule);
}

/** A mapping with one entry set, or removed. It is undefined once it is empty. @param {Value | undefined} old @param {string} key @param {Value | undefined} value */
function withEntry(old, key, value) {
  const entries = new Map(keysOf(old).map((name) => [name, at(old, name) ?? null]));
  if (value === undefined) entries.delete(key);
  else entries.set(key, value);
  return entries.size > 0 ? { keys: [...entries.keys()], items: [...entries.values()] } : undefined;
}

/** @param {Form} form @param {Table} source @param {string} column @param {Value | undefined} rule */
async function treat(form, source, column, rule) {
  const masks = rule !== undefined && rule !== "drop";
  /** @type {{name: string} | undefined} */
  const key = masks && form.value(["mask_key"]) === undefined ? await call("POST", "mask-key") : undefined;
  await form.change(() => {
    const { entry, name } = new Choice(form.value([])).treatment(source, column) ?? { entry: source.name, name: column };
    const old = form.value(["settings", entry]);
    const dropped = [...itemsOf(at(old, "drop")).filter((one) => textOf(one) !== name), ...(rule === "drop" ? [name] : [])];
    const masked = withEntry(old, "mask", withEntry(at(old, "mask"), name, masks ? rule : undefined));
    const settings = withEntry(form.value(["settings"]), entry, withEntry(masked, "drop", dropped.length > 0 ? dropped : undefined));
    const edit = settings ? form.edit("set", ["settings"], settings) : form.edit("delete", ["settings"]);
    return key ? [form.edit("set", ["mask_key"], `{${key.name}}`), edit] : [edit];
  });
}

/** @param {Form} form @param {Choice} choice @param {Table} source */
function columnsTable(form, choice, source) {
  const rows = source.columns.map(({ name, type }) => {
    const now = choice.treatment(source, name);
    const label = labelOf(now?.rule);
    const choose = (/** @type {string} */ other) => treat(form, source, name, rules[other]);
    const control =
      now && Choice.isShared(now.entry)
        ? `${label}, as for all of ${now.entry}`
        : select(`Mask of ${source.name}.${name}`, [...new Set([...Object.keys(rules), label])], label, choose);
    return [name, h("span", { class: "muted" }, type), control];
  });
  return table(["Column", "Type", "In the target"], rows);
}

/** @param {Form} form @param {(choice: Choice) => string[]} patterns */
const setTables = (form, patterns) =>
  form.change(() => {
    const list = patterns(new Choice(form.value([])));
    return [list.join() === "*" ? form.edit("delete", ["tables"]) : form.edit("set", ["tables"], list)];
  });

/** @param {Form} form @param {Choice} choice @param {Table} source */
function tableRow(form, choice, source) {
  const { choices, redraw } = form.context;
  const key = `columns of ${source.name}`;
  const treated = source.columns.filter((column) => choice.treatment(source, column.name)).length;
  const about = [source.view && "view", count(source.columns.length, "column"), treated > 0 && `${treated} masked or left out`];
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    choices.set(key, !choices.get(key));
    redraw();
  };
  const summary = h(
    "summary",
    { "data-key": key, onclick },
    h("span", { class: "name" }, source.name),
    ` · ${about.filter(Boolean).join(" · ")}`,
  );
  return h(
    "div",
    { class: "mirrored" },
    tick(`Mirror ${source.name}`, choice.has(source), (on) => setTables(form, (now) => now.with(source, on))),
    h("details", { class: "grow", open: choices.get(key) }, summary, choices.get(key) && columnsTable(form, choice, source)),
  );
}

/** @param {Form} form @param {Table[]} all of a store @param {string} words that a name must have */
export function tableList(form, all, words) {
  const choice = new Choice(form.value([]));
  const tables = all.filter((one) => !/(^|\.)starflow_/i.test(one.name));
  const found = tables.filter((one) => one.name.toLowerCase().includes(words.toLowerCase()));
  const widen = (/** @type {boolean} */ on) => setTables(form, (now) => now.widened(tables, on));
  return [
    h(
      "div",
      { class: "row" },
      h(
        "span",
        { class: "muted grow" },
        `${tables.filter((one) => choice.has(one)).length} of ${count(tables.length, "table")}. Open one to mask its columns.`,
      ),
      option({ label: "Any other table too", key: "new tables" }, choice.takesNewTables, widen),
    ),
    found.slice(0, shownTables).map((one) => tableRow(form, choice, one)),
    found.length > shownTables && h("p", { class: "muted" }, `and ${count(found.length - shownTables, "other")}`),
  ];
}
