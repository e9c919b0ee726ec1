// Controls that hold one value. Each tells of a change through a function, and needs no redraw to show it.

import { isNumber, itemsOf, parseValue, textOf, writeValue } from "../model/value.js";
import { CodeEditor } from "../ui/code.js";
import { fill, h, newID } from "../ui/dom.js";
import { iconButton, prose } from "../ui/parts.js";

/** @import { Child } from "../ui/dom.js" */
/** @typedef {{label: string, key: string, placeholder?: string}} Naming key tells a control from all others on the page */

/** A control under its name. @param {string} name @param {Child} control @param {{doc?: string, required?: boolean, aside?: Child}} [options] */
export function labelled(name, control, { doc, required, aside } = {}) {
  const label = h("label", { class: required ? "required" : undefined, title: doc }, name);
  const help = doc && h("p", { class: "help", id: newID() }, prose(doc));
  const body = h("div", { class: "control" }, control);
  const target = body.querySelector("input, select, textarea");
  if (target) {
    target.id ||= newID();
    label.htmlFor = target.id;
    if (help) target.setAttribute("aria-describedby", help.id);
  }
  return h("div", { class: "field" }, h("div", { class: "field-head" }, label, aside), body, help);
}

/** @param {Naming & {type?: string, suggestions?: string[]}} options @param {string} text @param {(text: string) => void} change */
export function textBox({ label, key, placeholder, type, suggestions = [] }, text, change) {
  const shared = {
    ariaLabel: label,
    "data-key": key,
    placeholder,
    spellcheck: false,
    autocomplete: "off",
    oninput: () => change(box.value),
  };
  const list = suggestions.length > 0 ? newID() : undefined;
  /** @type {HTMLInputElement | HTMLTextAreaElement} */
  const box =
    text.includes("\n") || type === "long"
      ? h("textarea", { ...shared, rows: 2, value: text })
      : h("input", { ...shared, type: type ?? "text", step: type === "number" ? "any" : "1", list, value: text });
  const options = suggestions.map((suggestion) => new Option(suggestion));
  return [box, list && h("datalist", { id: list }, options)];
}

/** A box whose text counts only once it is left, or on Enter. @param {Naming} naming @param {string} text @param {(text: string) => unknown} commit */
export function nameBox({ label, key, placeholder }, text, commit) {
  const box = h("input", {
    type: "text",
    value: text,
    ariaLabel: label,
    "data-key": key,
    placeholder,
    spellcheck: false,
    autocomplete: "off",
  });
  let sent = text;
  const leave = () => {
    const name = box.value.trim();
    box.removeAttribute("data-typing");
    if (!name || !text) box.value = text;
    if (name && name !== sent) commit(name);
    if (text) sent = name;
  };
  box.onblur = leave;
  box.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // it would submit a dialog
    leave();
  };
  return box;
}

/** @param {Naming} naming @param {boolean} on @param {(on: boolean) => void} change */
export function toggle({ label, key }, on, change) {
  const box = h("input", { type: "checkbox", role: "switch", checked: on, ariaLabel: label, "data-key": key });
  box.onchange = () => change(box.checked);
  return box;
}

/** A switch with its own text. @param {Naming} naming @param {boolean} on @param {(on: boolean) => void} change */
export const option = (naming, on, change) => h("label", { class: "option" }, toggle(naming, on, change), naming.label);

/** A list of short texts. Enter or a comma adds one. @param {Naming} naming @param {Value[]} given @param {(items: Value[]) => void} change */
export function chips({ label, key }, given, change) {
  let items = given;
  const list = h("span", { class: "contents" });
  const box = h("input", { type: "text", ariaLabel: label, "data-key": key, placeholder: "Add…", spellcheck: false, autocomplete: "off" });
  const draw = () => {
    const drawChip = (/** @type {Value} */ item, /** @type {number} */ i) => {
      const remove = iconButton("close", `Remove ${textOf(item)}`, () => update(items.toSpliced(i, 1), true));
      return h("span", { class: "chip" }, textOf(item), remove);
    };
    fill(list, items.map(drawChip));
  };
  const update = (/** @type {Value[]} */ next, refocus = false) => {
    items = next;
    draw();
    change(items);
    if (refocus) box.focus();
  };
  const add = () => {
    const texts = box.value.split(",").flatMap((text) => text.trim() || []);
    box.value = "";
    if (texts.length > 0) update([...items, ...texts]);
  };
  box.oninput = () => box.value.includes(",") && add();
  box.onblur = add;
  box.onkeydown = (event) => {
    if (event.key === "Enter" && box.value) {
      event.preventDefault();
      add();
    } else if (event.key === "Backspace" && !box.value && items.length > 0) {
      update(items.slice(0, -1));
    }
  };
  draw();
  return h("div", { class: "chips" }, list, box);
}

/** A box for any value. Empty gives undefined. @param {Naming} naming @param {Value | undefined} value @param {(value: Value | undefined) => void} change */
export function valueBox(naming, value, change) {
  const text = writeValue(value);
  const complaint = h("p", { class: "help error", role: "status" });
  const box = textBox({ ...naming, type: text.length > 40 ? "long" : undefined }, text, (typed) => {
    try {
      change(typed === "" ? undefined : parseValue(typed));
      complaint.textContent = "";
    } catch {
      complaint.textContent = 'This is not complete JSON, such as ["a", "b"], so the last complete value stands.';
    }
  });
  return h("div", { class: "mono" }, box, complaint);
}

/**
 * The control for a parameter of some type. Empty gives undefined.
 * @param {string} type @param {Naming} naming @param {Value | undefined} value @param {(value: Value | undefined) => void} change
 * @returns {Child}
 */
export function typedControl(type, naming, value, change) {
  const text = textOf(value);
  const changePlain = (/** @type {string} */ typed) => change(typed ? { plain: typed } : undefined);
  switch (type) {
    case "bool":
      return toggle(naming, text.toLowerCase() === "true", (on) => changePlain(String(on)));
    case "number":
      return textBox({ ...naming, type }, text, (typed) => changePlain(!typed || isNumber(typed) ? typed : String(Number(typed))));
    case "date":
      return textBox({ ...naming, type }, text, changePlain);
    case "timestamp":
      if (!/^(\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:\d\d)?)?$/.test(text)) break; // the browser's picker has no offsets
      return textBox({ ...naming, type: "datetime-local" }, text.replace(" ", "T"), (typed) => changePlain(withSeconds(typed)));
    case "list":
      return chips(naming, itemsOf(value), (items) => {
        // As on the command line, a list is of numbers if all its items look so. Texts that it had stay texts.
        const areNumbers = items.every((item) => isNumber(textOf(item))) && !itemsOf(value).some((item) => typeof item === "string");
        change(areNumbers ? items.map((item) => ({ plain: textOf(item) })) : items);
      });
    case "object":
      return valueBox(naming, value, change);
    case "sql":
      return new CodeEditor({ ...naming, text, language: "sql", change: (typed) => change(typed || undefined) }).element;
  }
  return textBox(naming, text, (typed) => change(typed || undefined));
}

/** @param {string} picked as a datetime-local input gives it */
export const withSeconds = (picked) => picked && `${picked.replace("T", " ")}${picked.length === 16 ? ":00" : ""}`;
