// Controls that hold one value. Each tells of a change through a function, and needs no redraw to show it.

import { isJSON, isNumber, itemsOf, parseValue, textOf, writeValue } from "../model/value.js";
import { CodeEditor } from "../ui/code.js";
import { fill, h, holdText, newID } from "../ui/dom.js";
import { iconButton, prose } from "../ui/parts.js";

/** @import { Child } from "../ui/dom.js" */
/** @typedef {{label: string, key: string, placeholder?: string, suggest?: () => Promise<string[]>}} Naming key tells a control from all others on the page */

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

/** @param {Naming & {type?: string}} options @param {string} text @param {(text: string) => void} change */
export function textBox({ label, key, placeholder, type, suggest }, text, change) {
  const shared = {
    ariaLabel: label,
    "data-key": key,
    placeholder,
    spellcheck: false,
    autocomplete: "off",
    oninput: () => change(box.value),
  };
  /** @type {HTMLInputElement | HTMLTextAreaElement} */
  const box =
    text.includes("\n") || type === "long"
      ? h("textarea", { ...shared, rows: 2, value: text })
      : h("input", { ...shared, type: type ?? "text", step: type === "number" ? "any" : "1", value: text });
  return [box, suggest && offer(box, suggest)];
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
  holdText(box, () => {
    const name = box.value.trim();
    if (!name || !text) box.value = sent;
    if (name && name !== sent) commit(name);
    if (name && text) sent = name;
  });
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

/** A list of short texts. Enter adds one, just as it was typed. @param {Naming} naming @param {Value[]} given @param {(items: Value[]) => void} change */
export function chips({ label, key, suggest }, given, change) {
  let items = given;
  const list = h("span", { class: "contents" });
  const box = h("input", {
    type: "text",
    ariaLabel: label,
    "data-key": key,
    placeholder: "Type, then Enter",
    spellcheck: false,
    autocomplete: "off",
  });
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
  holdText(box, () => {
    const text = box.value.trim();
    box.value = "";
    if (text) update([...items, text]);
  });
  box.onkeydown = (event) => {
    if (event.key === "Backspace" && !box.value && items.length > 0) update(items.slice(0, -1));
  };
  draw();
  return h("div", { class: "chips" }, list, box, suggest && offer(box, suggest));
}

/** Offers choices in a box. They are asked for once it has the focus. @param {HTMLElement} box @param {() => Promise<string[]>} suggest */
function offer(box, suggest) {
  const list = h("datalist", { id: newID() });
  box.setAttribute("list", list.id);
  box.addEventListener("focus", async () =>
    fill(
      list,
      (await suggest()).map((choice) => new Option(choice)),
    ),
  );
  return list;
}

/** A box for any value. Empty gives undefined. @param {Naming} naming @param {Value | undefined} value @param {(value: Value | undefined) => void} change */
export function valueBox(naming, value, change) {
  const text = writeValue(value);
  // Text stays text, even if what is left of it looks like a number.
  const isBareText = value === text && text !== "";
  const complaint = h("p", { class: "help error", role: "status" });
  /** @type {ReturnType<typeof textBox>} */
  const box = textBox({ ...naming, type: text.length > 40 ? "long" : undefined }, text, (typed) => {
    try {
      const parsed = typed === "" ? undefined : parseValue(typed);
      change(isBareText && parsed !== undefined && !isJSON(typed) ? typed : parsed);
      complaint.textContent = "";
    } catch {
      complaint.textContent = 'This is not complete JSON, such as ["a", "b"], so the last complete value stands.';
    }
    /** @type {HTMLInputElement} */ (box[0]).setCustomValidity(complaint.textContent);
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
