// The canvas with its tools: the palette, zoom, the path to a list within a node, and the traced variable.

import { Canvas } from "../canvas/canvas.js";
import { freePlace, nodeWidth } from "../canvas/geometry.js";
import { listen } from "../canvas/gestures.js";
import { palette } from "../canvas/palette.js";
import { dialog } from "../ui/dialog.js";
import { fill, h, redraw } from "../ui/dom.js";
import { button, emptyState, iconButton, table } from "../ui/parts.js";

/** @import { Workspace } from "./workspace.js" */

const keys = [
  ["Arrows", "Choose a node"],
  ["Shift + arrows", "Move it"],
  ["Enter", "Edit it; Escape comes back"],
  ["A", "Add a node, fed by the chosen one"],
  ["O", "Open the nodes within it"],
  ["P", "Preview its rows"],
  ["Delete", "Remove the node or link"],
  ["+  −  0", "Zoom in, out, and to fit"],
  ["T", "Lay out automatically"],
  ["Ctrl + Z,  Ctrl + Y", "Undo, redo"],
  ["Ctrl + S,  Ctrl + Enter", "Save, run"],
  ["Escape, then Tab", "Leave a script's editor"],
];

function showKeys() {
  const rows = keys.map(([key, effect]) => [h("kbd", {}, key), effect]);
  return dialog("Keys", table(["Key", "Does"], rows), {});
}

/** @type {Record<string, string>} */
export const origins = {
  parameter: "a parameter",
  project: "the project",
  secret: "the environment",
  system: "the system",
  node: "the flow",
  unknown: "nothing that can be seen",
};

/** @param {Workspace} workspace */
function traceBar(workspace) {
  const { variable } = workspace;
  if (!variable) return undefined;
  const names = (/** @type {string[]} */ ids, /** @type {string} */ otherwise) =>
    ids.length > 0 ? ids.map((id) => button(id, () => workspace.select(id), { class: "link" })) : h("b", {}, otherwise);
  const setters = names(variable.set_by, origins[variable.origin]);
  const close = iconButton("close", "Stop showing the variable", () => workspace.trace(""));
  return h(
    "div",
    { class: "tools trace" },
    h("code", {}, `{${variable.name}}`),
    "set by",
    setters,
    "used by",
    names(variable.used_by, "no node"),
    close,
  );
}

/** @param {Workspace} workspace */
function trail(workspace) {
  const steps = [];
  for (let { parent, body } = workspace.plane; parent; { parent, body } = workspace.draft.node(parent) ?? { parent: "", body: "" }) {
    const plane = { parent, body };
    steps.unshift(
      "›",
      button(`${parent} · ${body}`, () => workspace.open(plane), { class: "link" }),
    );
  }
  const home = button(workspace.draft.view.name, () => workspace.open({ parent: "", body: "" }), { class: "link" });
  return steps.length > 0 && h("nav", { class: "tools trail", ariaLabel: "Lists of nodes" }, home, steps);
}

/** @param {Workspace} workspace @param {{edit: () => void, preview: () => void, showSource: () => void}} actions */
export function stage(workspace, actions) {
  const { draft } = workspace;
  const canvas = new Canvas(workspace);
  const { viewport } = canvas;

  const add = async (/** @type {NodeType} */ type, /** @type {PointerEvent | undefined} */ drop) => {
    const source = drop ? undefined : canvas.boxes.get(workspace.selected);
    const pointer = drop && viewport.toWorld(drop);
    viewport.isFitted &&= !drop;
    await workspace.add(type, source?.node, (id) => {
      if (pointer) return { ...canvas.positions, [id]: { x: Math.round(pointer.x - nodeWidth / 2), y: Math.round(pointer.y - 30) } };
      const wanted = source ? { x: source.x + nodeWidth + 76, y: source.y } : viewport.centre;
      return canvas.isManual ? { ...canvas.positions, [id]: freePlace(wanted, [...canvas.boxes.values()]) } : undefined;
    });
    canvas.reveal();
    canvas.focus();
  };
  const closePalette = () => {
    types.element.hidden = true;
    canvas.focus();
  };
  const types = palette(workspace.visit.language.types, add, closePalette);
  const tidy = () => {
    viewport.isFitted = true;
    return workspace.place(Object.fromEntries(Object.entries(draft.positions).filter(([id]) => !canvas.boxes.has(id))));
  };
  const openBody = () => {
    const body = workspace.typeOf(workspace.node)?.fields.find((field) => field.kind === "nodes");
    if (body) workspace.open({ parent: workspace.selected, body: body.name });
    return body !== undefined;
  };
  const back = () => {
    if (workspace.variable) workspace.trace("");
    else workspace.select(workspace.selected || workspace.link ? "" : workspace.plane.parent);
    canvas.focus();
  };
  const [zoomIn, zoomOut, fit, remove] = [
    () => viewport.zoomBy(1.25),
    () => viewport.zoomBy(0.8),
    () => canvas.fit(),
    () => workspace.remove(),
  ];
  listen(canvas, {
    ...{ Enter: actions.edit, Escape: back, Delete: remove, Backspace: remove, "?": showKeys },
    ...{ a: types.open, p: actions.preview, t: tidy, o: openBody, "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: fit },
  });

  const zoom = h("output", { ariaLabel: "Zoom", ariaLive: "off" });
  viewport.onzoom = () => fill(zoom, `${Math.round(viewport.zoom * 100)}%`);
  const banners = h("div", { class: "contents" });
  const blank = h("div", { class: "blank" });
  const drawBanners = () => {
    const removeLink = workspace.link && h("div", { class: "tools" }, button("Remove link", remove, { icon: "trash", class: "ghost" }));
    redraw(banners, () => [trail(workspace), traceBar(workspace), removeLink]);
    const isBroken = draft.view.files.some((file) => file.path === draft.view.path && file.value === null);
    const broken = () =>
      emptyState(
        "alert",
        "This file cannot be drawn",
        draft.view.problems[0]?.message ?? "",
        button("Open the source", actions.showSource),
      );
    const empty = () => emptyState("tidy", "No nodes yet", "Click a type in the palette, or drag it here.");
    fill(blank, canvas.boxes.size === 0 && (isBroken ? broken() : empty()));
  };
  const draw = () => {
    canvas.draw();
    drawBanners();
  };
  workspace.on(["change", "typed", "trace"], draw);
  workspace.on(["plane"], () => {
    viewport.isFitted = true;
    draw();
  });
  workspace.on(["select"], () => {
    canvas.showSelection();
    drawBanners();
    requestAnimationFrame(() => viewport.isFitted || canvas.reveal());
  });
  workspace.on(["run"], () => canvas.showRun());
  draw();
  types.element.hidden = draft.view.nodes.length > 0;

  const togglePalette = () => (types.element.hidden ? types.open() : closePalette());
  const addButton = button("Add node", togglePalette, { icon: "add", class: "ghost", title: "Add a node (A)" });
  const viewTools = [
    iconButton("minus", "Zoom out", zoomOut),
    zoom,
    iconButton("add", "Zoom in", zoomIn),
    iconButton("fit", "Zoom to fit", fit),
    iconButton("tidy", "Lay out automatically", tidy),
    iconButton("help", "Keys", showKeys),
  ];
  const overlay = [
    h("div", { class: "corner above" }, h("div", { class: "tools" }, addButton), banners),
    h("div", { class: "corner below" }, h("div", { class: "tools" }, viewTools)),
  ];
  return { canvas, element: h("div", { class: "stage" }, types.element, h("div", { class: "frame" }, canvas.element, blank, overlay)) };
}
