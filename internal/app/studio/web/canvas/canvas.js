// Draws a plane of a flow: its nodes, its links, and what a run or a chosen variable adds to them.

import { nodesIn } from "../model/graph.js";
import { fill, h, svg } from "../ui/dom.js";
import { compact } from "../ui/format.js";
import { boundsOf, orderRoute, rowsRoute } from "./geometry.js";
import { drawNode, showState } from "./node.js";
import { Viewport } from "./viewport.js";

/** @import { Workspace, LinkName } from "../editor/workspace.js" */
/** @import { Box, Route } from "./geometry.js" */
/** @typedef {{from: string, to: string, route: () => Route, group: SVGGElement, label: HTMLElement, name?: LinkName, output?: string}} Line */

export class Canvas {
  /** @type {Map<string, Box & {element: HTMLElement, look: string}>} */
  boxes = new Map();
  /** @type {Line[]} */
  #lines = [];
  #phase = h("div", { class: "phase" }, h("span", {}, "Configuration · runs first"));
  #links = svg("g");
  #labels = h("div");
  #nodes = h("div");
  /** The link that is being dragged. */
  thread = svg("path", { class: "thread" });
  #world = h(
    "div",
    { class: "world" },
    this.#phase,
    svg("svg", { "aria-hidden": "true" }, this.#links, this.thread),
    this.#nodes,
    this.#labels,
  );
  element = h(
    "div",
    { class: "canvas", tabIndex: 0, role: "application", ariaLabel: "The flow's graph. Press ? for its keys." },
    this.#world,
  );
  viewport = new Viewport(this.element, this.#world);

  /** @param {Workspace} workspace */
  constructor(workspace) {
    this.workspace = workspace;
    new ResizeObserver(() => this.viewport.isFitted && this.fit()).observe(this.element);
  }

  /** Whether the nodes are where someone put them. One that has no place yet makes the layout automatic again. */
  get isManual() {
    const { draft, plane } = this.workspace;
    const nodes = nodesIn(draft, plane);
    return nodes.length > 0 && nodes.every((node) => Object.hasOwn(draft.positions, node.id));
  }

  /** All positions, with this plane's as they are drawn. @returns {Positions} */
  get positions() {
    return { ...this.workspace.draft.positions, ...Object.fromEntries([...this.boxes].map(([id, { x, y }]) => [id, { x, y }])) };
  }

  draw() {
    const { draft, plane } = this.workspace;
    const hadFocus = this.element.contains(document.activeElement);
    const places = this.isManual ? draft.positions : draft.view.layout;
    const old = this.boxes;
    this.boxes = new Map();
    for (const node of nodesIn(draft, plane)) {
      // Laying elements out costs far more than making them, so those that look the same stay.
      const [drawn, before] = [drawNode(draft, node, this.workspace.typeOf(node)), old.get(node.id)];
      const look = drawn.outerHTML;
      this.boxes.set(node.id, { ...places[node.id], node, look, element: before?.look === look ? before.element : drawn });
    }
    for (const [id, { element }] of old) if (this.boxes.get(id)?.element !== element) element.remove();
    const boxes = [...this.boxes.values()];
    this.#nodes.append(...boxes.map((box) => box.element).filter((element) => !element.parentNode));
    this.#lines = [...boxes.flatMap((box) => this.#linksTo(box)), ...this.#variableLines()];
    fill(
      this.#links,
      this.#lines.map((line) => line.group),
    );
    fill(
      this.#labels,
      this.#lines.map((line) => line.label),
    );
    this.place();
    this.showSelection();
    this.showRun();
    if (this.viewport.isFitted) this.fit();
    if (hadFocus) this.focus();
  }

  /** @param {Box} to */
  #linksTo(to) {
    const { id, inputs, after } = to.node;
    const rows = inputs.flatMap((link, index) => {
      const from = this.boxes.get(link.from);
      if (!from) return [];
      return {
        ...this.#line(from, to, "rows", "", () => rowsRoute(from, link.output, to, index, this.boxes.values()), { to: id, index }),
        output: link.output,
      };
    });
    const order = after.flatMap((link) => {
      const from = this.boxes.get(link.from);
      const label = link.implied ? "result" : link.on ? `on ${link.on.join(" or ")}` : "after";
      const name = link.implied ? undefined : { to: id, after: link.from };
      return from
        ? this.#line(
            from,
            to,
            `order ${link.on?.length === 1 ? link.on[0] : ""}`,
            label,
            () => orderRoute(from, to, this.boxes.values()),
            name,
          )
        : [];
    });
    return [...rows, ...order];
  }

  #variableLines() {
    const { name = "", set_by: setters = [], used_by: users = [] } = this.workspace.variable ?? {};
    return setters.flatMap((setter) =>
      users.flatMap((user) => {
        const [from, to] = [this.boxes.get(setter), this.boxes.get(user)];
        return from && to && from !== to
          ? this.#line(from, to, "variable", `{${name}}`, () => orderRoute(from, to, this.boxes.values()))
          : [];
      }),
    );
  }

  /** @param {Box} from @param {Box} to @param {string} kind @param {string} text @param {() => Route} route @param {LinkName} [name] @returns {Line} */
  #line(from, to, kind, text, route, name) {
    const group = svg("g", { class: `link ${kind}` }, svg("path", { class: "reach" }), svg("path"));
    const label = h("span", { class: `link-label ${kind}` }, text);
    if (name) group.dataset.link = label.dataset.link = JSON.stringify(name);
    return { from: from.node.id, to: to.node.id, route, group, label, name };
  }

  /** Moves the drawing of one node, or of all, to where its box is. @param {string} [id] */
  place(id) {
    for (const [name, { x, y, element }] of this.boxes) {
      if (!id || id === name) element.style.transform = `translate(${x}px, ${y}px)`;
    }
    for (const line of this.#lines.filter(({ from, to }) => !id || id === from || id === to)) {
      const { d, middle } = line.route();
      for (const path of line.group.children) path.setAttribute("d", d);
      line.label.style.translate = `calc(${middle.x}px - 50%) calc(${middle.y}px - 50%)`;
    }
    const early = [...this.boxes.values()].filter((box) => box.node.early);
    this.#phase.hidden = early.length === 0;
    if (early.length === 0) return;
    const { x, y, width, height } = boundsOf(early);
    Object.assign(this.#phase.style, { left: `${x - 20}px`, top: `${y - 38}px`, width: `${width + 40}px`, height: `${height + 60}px` });
  }

  showSelection() {
    const { selected, link, variable } = this.workspace;
    this.element.classList.toggle("tracing", variable !== undefined);
    for (const [id, { element }] of this.boxes) {
      element.ariaPressed = String(id === selected);
      element.classList.toggle("sets", variable?.set_by.includes(id) ?? false);
      element.classList.toggle("uses", variable?.used_by.includes(id) ?? false);
    }
    for (const { group, name, from, to } of this.#lines) {
      group.classList.toggle("selected", link !== undefined && JSON.stringify(name) === JSON.stringify(link));
      group.classList.toggle("near", from === selected || to === selected);
    }
  }

  showRun() {
    const { run } = this.workspace;
    for (const [id, { element }] of this.boxes) showState(element, run?.nodes.get(id), run?.sourceCounts.get(id));
    for (const { from, to, output, group, label } of this.#lines) {
      if (output === undefined) continue;
      const [source, reader] = [run?.nodes.get(from), run?.nodes.get(to)];
      // A router counts its outputs only at its end. Until then, a sink knows what it took.
      const isSink = this.boxes.get(to)?.node.outputs.length === 0;
      const rows = output ? (source?.details?.outputs?.[output] ?? (isSink ? reader?.rows : 0)) : source?.rows;
      const text = rows ? compact(rows) : "";
      if (label.textContent !== text) label.textContent = text;
      group.classList.toggle("flowing", (run?.isRunning ?? false) && source?.status === "running");
      group.classList.toggle("carried", Boolean(rows));
    }
  }

  fit() {
    const area = this.boxes.size > 0 ? boundsOf([...this.boxes.values()]) : { x: 0, y: 0, width: 400, height: 100 };
    const caption = this.#phase.hidden ? 0 : 28;
    if (this.element.clientWidth > 0) this.viewport.fit({ ...area, y: area.y - caption, height: area.height + caption });
  }

  /** Brings the selected node into view. */
  reveal() {
    const box = this.boxes.get(this.workspace.selected);
    if (box) this.viewport.reveal(boundsOf([box]));
  }

  focus() {
    (this.boxes.get(this.workspace.selected)?.element ?? this.element).focus({ preventScroll: true });
  }
}
