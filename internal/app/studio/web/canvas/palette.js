// The node types, to be clicked or dragged onto the canvas.

import { fill, h } from "../ui/dom.js";
import { families, familyOf, typeIcon } from "../ui/icons.js";
import { drag } from "./gestures.js";

/** @param {NodeType} type */
const firstSentence = (type) => type.doc.replaceAll("`", "").split(/(?<=\.) /)[0];

/**
 * @param {NodeType[]} types
 * @param {(type: NodeType, drop?: PointerEvent) => void} add @param {() => void} close
 */
export function palette(types, add, close) {
  const list = h("div", { class: "types" });
  const search = h("input", { type: "search", placeholder: "Find a node type", ariaLabel: "Find a node type", oninput: () => draw() });

  const drawType = (/** @type {NodeType} */ type) => {
    const onpointerdown = (/** @type {PointerEvent} */ start) => {
      if (start.button !== 0) return;
      const ghost = h("div", { class: "dragged-type" }, typeIcon(type), type.name);
      const move = (/** @type {PointerEvent} */ event) => {
        document.body.append(ghost);
        ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
      };
      drag(start, move, (event, moved) => {
        ghost.remove();
        if (event && moved && document.elementFromPoint(event.clientX, event.clientY)?.closest(".canvas")) add(type, event);
      });
    };
    const properties = { type: "button", title: firstSentence(type), "data-type": type.name, onclick: () => add(type), onpointerdown };
    return h("button", properties, typeIcon(type), type.name);
  };

  const draw = () => {
    const words = search.value.trim().toLowerCase();
    const named = types.filter((type) => type.name.includes(words.replaceAll(" ", "_")));
    const found = named.length > 0 ? named : types.filter((type) => type.doc.toLowerCase().includes(words));
    const groups = Object.entries(families).map(([family, title]) => {
      const members = found.filter((type) => familyOf(type) === family);
      return members.length > 0 && [h("h3", {}, title), ...members.map(drawType)];
    });
    fill(list, groups, found.length === 0 && h("p", { class: "muted" }, "No type matches."));
  };

  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const stops = [search, ...list.querySelectorAll("button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + step]?.focus();
    else if (event.key === "Escape") close();
    else if (event.key === "Enter" && event.target === search)
      (stops.find((stop) => stop.dataset.type === search.value) ?? stops[1])?.click();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  const element = h("aside", { class: "palette", ariaLabel: "Node types", hidden: true, onkeydown }, search, list);
  draw();
  return {
    element,
    open() {
      element.hidden = false;
      search.value = "";
      draw();
      search.focus();
    },
  };
}
