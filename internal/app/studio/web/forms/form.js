// Makes a form from declarations, and edits of a file from what is done to it.

import { codeOf, isNotebook } from "../model/notebook.js";
import { at, beside, isCollection, isMapping, isNumber, itemsOf, keysOf, mapping, textOf } from "../model/value.js";
import { CodeEditor } from "../ui/code.js";
import { h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { button, iconButton, notice, select } from "../ui/parts.js";
import { chips, labelled, nameBox, option, textBox, toggle, valueBox } from "./controls.js";
import { NotebookView } from "./notebook.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Draft } from "../model/draft.js" */

/**
 * @typedef {object} Context
 * @property {Draft} draft
 * @property {string} file
 * @property {Path} base where the form's mapping is in the file. All other paths start there.
 * @property {string} [name] starts the keys of its controls, and stays the same while the mapping moves
 * @property {Map<string, boolean>} choices what the user chose that the file does not show, kept between redraws
 * @property {() => void} redraw
 * @property {Map<string, Value>} [setAside] what a switch took out of the file, and puts back when it is turned again
 * @property {string[]} [connections]
 * @property {(path: Path) => (() => Promise<string[]>) | undefined} [namesFor] gives the tables or columns that a field could name
 * @property {(path: Path) => ((text: string) => unknown) | undefined} [renamerOf] is for a field whose value others refer to
 * @property {(field: string) => void} [openBody] shows a list of nodes
 */

/** How many of a mapping's first fields are shown before they have a value. */
const leadingFields = 4;

/** A form stands for its file as it was when it was made, so each drawing needs a new one. */
export class Form {
  /** @type {{editor: CodeEditor, field: string, file?: string}[]} the editors of the top fields, with the file that holds the text if it has its own */
  editors = [];
  /** @type {NotebookView | undefined} stands in for the editor of a script */
  notebook;

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    this.locate = context.draft.tracker(context.file);
  }

  /** @param {Path} path */
  value(path) {
    // With a last step, the path follows a lone mapping that has become an item of a list.
    const now = this.locate([...this.context.base, ...path, ...(path.length === 0 ? ["id"] : [])]);
    return now && this.context.draft.at(this.context.file, path.length === 0 ? now.slice(0, -1) : now);
  }

  /** @param {Edit["op"]} op @param {Path} path @param {Value} [value] @returns {Edit} */
  edit(op, path, value) {
    const { file, base } = this.context;
    // A flow's own settings read best above its nodes.
    const isNewSetting = base.length === 0 && this.value([path[0]]) === undefined && this.value(["nodes"]) !== undefined;
    const after = isNewSetting ? keysOf(this.value([])).slice(0, keysOf(this.value([])).indexOf("nodes")) : undefined;
    const now = this.locate([...base, ...path]);
    if (!now) throw new Error(`${path.join(" ")} was not changed: what it belongs to has been removed.`);
    return { file, op, path: now, value, after };
  }

  /** Sets a value or removes it, and with it a mapping that held nothing else. @param {Path} path @param {Value | undefined} value @returns {Edit} */
  #assignment(path, value) {
    if (value !== undefined) return this.edit("set", path, value);
    const parent = path.slice(0, -1);
    const isLast = parent.length > 0 && keysOf(this.value(parent)).join() === path.at(-1) && !isNumber(parent.at(-1) ?? "");
    return isLast ? this.#assignment(parent, undefined) : this.edit("delete", path);
  }

  /** @param {Path} path @param {Value | undefined} value */
  type(path, value) {
    this.context.draft.type(this.key(path), () => ({ edits: [this.#assignment(path, value)] }));
  }

  /** @param {Path} path @param {Value | undefined} value */
  set(path, value) {
    return this.context.draft.change(() => ({ edits: [this.#assignment(path, value)] }));
  }

  /** @param {() => Edit[]} build */
  change(build) {
    return this.context.draft.change(() => ({ edits: build() }));
  }

  /** @param {Path} path */
  key(path) {
    return [this.context.name ?? [], path].flat().join("/");
  }

  /** @param {Path} path */
  naming(path) {
    return { label: path.join(" "), key: this.key(path), suggest: this.context.namesFor?.(path) };
  }

  /** Remembers a value that a switch takes out of the file. @param {Path} path @param {Value | undefined} value */
  setAside(path, value) {
    if (value !== undefined) this.context.setAside?.set(this.key(path), value);
  }

  /** @param {Path} path */
  recall(path) {
    return this.context.setAside?.get(this.key(path));
  }

  /** A part that can be folded away. @param {string} title @param {string} key @param {boolean} open @param {Child} content */
  fold(title, key, open, content) {
    const { choices } = this.context;
    const summary = h("summary", { "data-key": `fold ${key}`, onclick: () => void choices.set(key, !element.open) }, title);
    /** @type {HTMLDetailsElement} */
    const element = h("details", { open: choices.get(key) ?? open }, summary, h("div", { class: "fields" }, content));
    return element;
  }

  /** The fields of a mapping: first those that matter or have a value, and the others folded. @param {Field[]} fields @param {Path} path */
  fields(fields, path = []) {
    const has = (/** @type {string} */ name) => this.value([...path, name]) !== undefined;
    const offered = fields.filter((field) => field.name !== "connection_variable" || (has("connection") && has(field.name)));
    const leading = offered
      .filter((field) => !["driver", "queries"].includes(field.name) && field.kind !== "object")
      .slice(0, leadingFields);
    // A doc such as "For scd2: …" says which choice its field belongs to.
    const chosen = fields.filter((field) => field.options).map((field) => textOf(this.value([...path, field.name])));
    const belongs = (/** @type {Field} */ field) => [...field.doc.matchAll(/\bfor (\w+)/gi)].some((match) => chosen.includes(match[1]));
    const isMain = (/** @type {Field} */ field) =>
      field.required || leading.includes(field) || has(field.name) || has(`${field.name}_file`) || belongs(field);
    const [main, more] = [offered.filter(isMain), offered.filter((field) => !isMain(field))];
    const draw = (/** @type {Field} */ field) => this.field(field, path, fields);
    return [
      ...main.map(draw),
      more.length > 0 && this.fold(`More options (${more.length})`, `${this.key(path)} more`, false, more.map(draw)),
    ];
  }

  /** Offers to remove the keys that no declaration has. @param {Field[]} fields @param {string[]} others */
  strays(fields, others) {
    const known = [...fields.flatMap((field) => (field.in_file ? [field.name, `${field.name}_file`] : [field.name])), ...others];
    const strays = keysOf(this.value([])).filter((key) => !known.includes(key));
    const remove = (/** @type {string} */ key) => button("Remove", () => this.set([key], undefined), { key: `remove ${key}` });
    return strays.map((key) => notice({ message: `${key} is no field of this type` }, remove(key)));
  }

  /** @param {Field} field @param {Path} parent @param {Field[]} [siblings] @returns {HTMLElement} */
  field(field, parent = [], siblings = []) {
    const path = [...parent, field.name];
    const value = this.value(path) ?? undefined;
    if (field.kind === "connection" && siblings.some((other) => other.name === "connection_variable"))
      return this.#connection(field, parent);
    if (field.in_file) return this.#inFile(field, parent);
    if (field.kind === "object" && (value === undefined || isMapping(value))) {
      const clear = value && button(`Remove ${field.name}`, () => this.set(path, undefined), { class: "ghost small", icon: "trash" });
      const content = [h("p", { class: "help" }, field.doc), ...this.fields(field.fields ?? [], path), clear];
      return this.fold(field.name, this.key(path), value !== undefined, content);
    }
    return labelled(field.name, this.control(field, path), field);
  }

  /** @param {Field} field @param {Path} parent */
  #connection(field, parent) {
    const { draft, choices, redraw, connections } = this.context;
    const [direct, indirect] = ["connection", "connection_variable"].map((name) => [...parent, name]);
    const byVariable =
      this.value(direct) === undefined && (this.value(indirect) !== undefined || (choices.get(this.key(indirect)) ?? false));
    const path = byVariable ? indirect : direct;
    const variables = draft.view.variables.filter((one) => one.origin !== "secret").map((one) => one.name);
    const suggest = async () => (byVariable ? variables : (connections ?? []));
    const aside = option({ label: "Use a connection variable", key: `${this.key(indirect)} switch` }, byVariable, async (on) => {
      choices.set(this.key(indirect), on);
      const [from, to] = on ? [direct, indirect] : [indirect, direct];
      await this.change(() => {
        this.setAside(from, this.value(from));
        if (!this.recall(to)) return [this.edit("delete", from)];
        return [this.edit("set", to, this.recall(to)), this.edit("delete", from)];
      });
      redraw();
    });
    const doc = byVariable ? "A variable that holds one connection, or many: a list, a dict, or a text with commas." : field.doc;
    const box = textBox({ ...this.naming(path), suggest }, textOf(this.value(path)), (text) => this.type(path, text || undefined));
    return labelled(field.name, box, { doc, aside });
  }

  /** Code that is written in the flow, or in a file of its own. @param {Field} field @param {Path} parent */
  #inFile(field, parent) {
    const { draft, file: flow } = this.context;
    const [inline, outside] = [field.name, `${field.name}_file`].map((name) => [...parent, name]);
    const name = textOf(this.value(outside));
    const file = name && beside(flow, name);
    const text = file ? draft.text(file) : undefined;
    const naming = { label: "Keep in a file", key: `${this.key(outside)} switch` };
    const aside = option(naming, name !== "", (on) =>
      draft.change(() => (on ? this.#moveOut(field, inline, outside) : this.#moveIn(file, inline, outside))),
    );
    if (!name) return labelled(field.name, this.control(field, inline), { ...field, aside });
    const create = () => button(`Create ${name}`, () => draft.change(() => ({ files: { [file]: "" } })), { icon: "add" });
    const change = (/** @type {string} */ typed) => draft.type(file, () => ({ files: { [file]: typed } }));
    const show = (/** @type {string} */ text) =>
      isNotebook(file) ? this.#notebook(text) : this.#editor(field, inline, text, change, file);
    const body = text === undefined ? !name.includes("{") && !isNotebook(file) && create() : show(text);
    const picker = nameBox(this.naming(outside), name, (other) => this.set(outside, other));
    return labelled(field.name, h("div", { class: "stack" }, picker, body), { ...field, aside });
  }

  /** @param {Field} field @param {Path} inline @param {Path} outside */
  #moveOut(field, inline, outside) {
    const { draft, file } = this.context;
    const stem = `${file.replace(/^.*\/|\.\w+$/g, "")}_${textOf(this.value(["id"])) || field.name}`;
    const name = `${stem}.${field.kind === "script" ? "py" : "sql"}`;
    const known = draft.text(beside(file, name)) !== undefined && draft.view.files.some((other) => other.path === beside(file, name));
    if (known) throw new Error(`The flow uses ${name} already.`);
    return {
      files: { [beside(file, name)]: textOf(this.value(inline)) },
      edits: [this.edit("set", outside, name), this.edit("delete", inline)],
    };
  }

  /** @param {string} file @param {Path} inline @param {Path} outside */
  #moveIn(file, inline, outside) {
    const text = this.context.draft.text(file) ?? "";
    return { edits: [this.edit("set", inline, isNotebook(file) ? codeOf(text) : text), this.edit("delete", outside)] };
  }

  /** @param {string} text */
  #notebook(text) {
    this.notebook = new NotebookView(text);
    return this.notebook.element;
  }

  /** @param {Field} field @param {Path} path @param {string} text @param {(text: string) => void} change @param {string} [file] */
  #editor(field, path, text, change, file) {
    const language = field.kind === "script" ? "python" : "sql";
    const editor = new CodeEditor({ ...this.naming(path), text, language, large: field.in_file, change });
    if (path.length === 1) this.editors.push({ editor, field: path[0], file });
    return editor.element;
  }

  /** @param {Field} field has no name where it is an item of a list or a map @param {Path} path @returns {Child} */
  control(field, path) {
    const value = this.value(path);
    const text = textOf(value);
    const naming = { ...this.naming(path), placeholder: field.default };
    const empty = field.name ? undefined : "";
    const anyValue = () => valueBox(naming, value, (typed) => this.type(path, typed === undefined ? empty : typed));
    if (field.kind === "nodes") {
      return button(`Open ${count(itemsOf(value).length, "node")}`, () => this.context.openBody?.(field.name), {
        icon: "open",
        key: naming.key,
      });
    }
    if (field.kind === "list" && field.item) return this.#list(field.item, path);
    if (field.kind === "map" && field.item && (!value || isMapping(value))) return this.#map(field.item, path);
    if (field.kind === "object" && isMapping(value)) return h("div", { class: "fields" }, this.fields(field.fields ?? [], path));
    if (isCollection(value) || ["value", "expression", "object", "map"].includes(field.kind)) return anyValue();
    if (field.kind === "sql" || field.kind === "script") return this.#editor(field, path, text, (typed) => this.type(path, typed || empty));
    if (field.options) {
      const current = value === null && field.options.includes("null") ? "null" : text;
      const choices = [...new Set([...field.options, current])].filter(Boolean);
      const unset = field.default ? `${field.default} (default)` : field.required ? "Choose…" : "(default)";
      return select(naming.label, [["", unset], ...choices], current, (choice) => this.set(path, choice || undefined));
    }
    if (field.kind === "bool" && /^(true|false|)$/.test(text)) {
      const fallback = field.default === "true";
      return toggle(naming, text ? text === "true" : fallback, (on) => this.set(path, on === fallback ? undefined : { plain: String(on) }));
    }
    const isNumeric = field.kind === "integer" || field.kind === "number";
    const rename = this.context.renamerOf?.(path);
    if (rename) return nameBox(naming, text, rename);
    const suggest = field.kind === "connection" ? async () => this.context.connections ?? [] : naming.suggest;
    return textBox({ ...naming, suggest }, text, (typed) =>
      this.type(path, isNumeric && isNumber(typed) ? { plain: typed } : typed || empty),
    );
  }

  /** @param {Field} item @param {Path} path */
  #list(item, path) {
    const value = this.value(path);
    const items = itemsOf(value);
    if (["text", "integer", "number"].includes(item.kind) && !items.some(isCollection)) {
      return chips(this.naming(path), items, (next) => {
        const isLoneVariable = next.length === 1 && /^\{\w+\}$/.test(textOf(next[0])); // it may hold the whole list
        this.type(path, isLoneVariable ? next[0] : next.length > 0 ? next : undefined);
      });
    }
    const rows = items.map((_, i) => {
      const inner = Array.isArray(value) ? [...path, String(i)] : path;
      const remove = iconButton("close", `Remove ${path.at(-1)} ${i + 1}`, () => this.set(items.length > 1 ? inner : path, undefined));
      return h(
        "div",
        { class: item.kind === "object" ? "item boxed" : "item" },
        h("div", { class: "grow" }, this.control(item, inner)),
        remove,
      );
    });
    const add = async () => {
      await this.change(() => {
        const append = this.edit("insert", path, item.kind === "object" ? mapping({}) : "");
        return [{ ...append, path: [...append.path, String(itemsOf(this.value(path)).length)] }];
      });
      this.focus([...path, String(itemsOf(this.value(path)).length - 1)]);
    };
    return h("div", { class: "stack" }, rows, button("Add", add, { icon: "add", class: "ghost small", key: `${this.key(path)} add` }));
  }

  /** @param {Field} item @param {Path} path */
  #map(item, path) {
    const rows = keysOf(this.value(path)).map((key) => {
      const inner = [...path, key];
      const rename = (/** @type {string} */ name) => this.change(() => [this.edit("rename", inner, name)]);
      const name = nameBox({ label: `Name of ${key}`, key: `name ${this.key(inner)}` }, key, rename);
      const remove = iconButton("close", `Remove ${key}`, () => this.set(inner, undefined));
      return h("div", { class: "item pair" }, name, h("div", { class: "grow" }, this.control(item, inner)), remove);
    });
    const add = async (/** @type {string} */ name) => {
      if (at(this.value(path), name) === undefined) await this.set([...path, name], "");
      this.focus([...path, name]);
    };
    return h(
      "div",
      { class: "stack" },
      rows,
      nameBox({ label: `Add to ${path.join(" ")}`, key: `${this.key(path)} add`, placeholder: "Add a name…" }, "", add),
    );
  }

  /** Puts the focus on the first control at or below a path. @param {Path} path */
  focus(path) {
    const key = CSS.escape(this.key(path));
    /** @type {HTMLElement | null} */ (document.querySelector(`[data-key="${key}"], [data-key^="${key}/"]`))?.focus();
  }
}
