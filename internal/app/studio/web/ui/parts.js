// Small pieces that several pages use.

import { h } from "./dom.js";
import { dateTime, fromNow } from "./format.js";
import { icon } from "./icons.js";

/** @import { Child } from "./dom.js" */

/** @param {string} label @param {() => unknown} onclick @param {{icon?: string, class?: string, title?: string, key?: string}} [options] */
export function button(label, onclick, options = {}) {
  const properties = {
    type: "button",
    class: options.class,
    title: options.title,
    "data-key": options.key ?? label,
    onclick: () => void onclick(),
  };
  return h("button", properties, options.icon && icon(options.icon), label);
}

/** @param {string} name @param {string} label @param {() => unknown} onclick */
export function iconButton(name, label, onclick) {
  return h(
    "button",
    { type: "button", class: "ghost square", title: label, ariaLabel: label, "data-key": label, onclick: () => void onclick() },
    icon(name),
  );
}

/** @param {string} state */
export const status = (state) => h("span", { class: `status ${state.replaceAll(" ", "-")}` }, state);

/** @param {string | undefined} instant */
export const when = (instant) => (instant ? h("time", { dateTime: instant, title: dateTime(instant) }, fromNow(instant)) : "never");

/** @param {string} name of an icon @param {string} title @param {string} text @param {...Child} actions */
export function emptyState(name, title, text, ...actions) {
  return h("div", { class: "empty" }, icon(name), h("h2", {}, title), h("p", {}, text), ...actions);
}

/** @param {string} title @param {Child} subtitle @param {...Child} actions */
export function pageHead(title, subtitle, ...actions) {
  return h(
    "div",
    { class: "page-head" },
    h("div", {}, h("h1", {}, title), h("p", { class: "muted" }, subtitle)),
    h("div", { class: "row" }, ...actions),
  );
}

/** @param {string} title @param {...Child} content */
export const card = (title, ...content) => h("section", { class: "card" }, h("h2", {}, title), ...content);

/** @param {string} label @param {Child} value @param {string} [tone] */
export const figure = (label, value, tone = "") => h("div", { class: `figure card ${tone}` }, h("span", {}, label), h("strong", {}, value));

/**
 * A table. A heading that starts with # is that of numbers.
 * @param {string[]} headings @param {Child[][]} rows
 */
export function table(headings, rows) {
  const classes = headings.map((heading) => (heading.startsWith("#") ? "number" : undefined));
  const head = headings.map((heading, i) => h("th", { class: classes[i], scope: "col" }, heading.replace(/^#/, "")));
  const body = rows.map((cells) =>
    h(
      "tr",
      {},
      cells.map((cell, i) => h("td", { class: classes[i] }, cell)),
    ),
  );
  return h("div", { class: "table" }, h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)));
}

/**
 * @param {string} label @param {(string | [value: string, text: string])[]} choices @param {string} value
 * @param {(value: string) => void} choose
 */
export function select(label, choices, value, choose) {
  const options = choices.map((choice) => (typeof choice === "string" ? new Option(choice, choice) : new Option(choice[1], choice[0])));
  /** @type {HTMLSelectElement} */
  const element = h("select", { ariaLabel: label, "data-key": label, value, onchange: () => choose(element.value) }, options);
  return element;
}

/** A message whose first line says what is wrong, and whose others say how to fix it. @param {Problem} problem @param {...Child} extra */
export function notice(problem, ...extra) {
  const [what, ...how] = problem.message.split("\n");
  const text = h("div", { class: "grow" }, h("p", {}, what), how.length > 0 && h("p", { class: "hint" }, how.join("\n")));
  return h("div", { class: `notice ${problem.warning ? "warning" : "error"}` }, icon("alert"), text, ...extra);
}

/** A row of tabs, which the arrow keys move along. @param {[name: string, label: Child][]} items @param {string} chosen @param {(name: string) => void} choose */
export function tabs(items, chosen, choose) {
  const buttons = items.map(([name, label], i) => {
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const next = buttons[i + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? Number.NaN)];
      next?.focus();
      next?.click();
    };
    const isChosen = name === chosen;
    const tabIndex = isChosen || (i === 0 && !chosen) ? 0 : -1;
    return h(
      "button",
      {
        type: "button",
        role: "tab",
        ariaSelected: String(isChosen),
        tabIndex,
        "data-key": `tab ${name}`,
        onclick: () => choose(name),
        onkeydown,
      },
      label,
    );
  });
  return h("div", { class: "tabs", role: "tablist" }, buttons);
}

/** Writes `code` in a declaration's doc as code. @param {string} text */
export const prose = (text) => text.split("`").map((part, i) => (i % 2 ? h("code", {}, part) : part));
