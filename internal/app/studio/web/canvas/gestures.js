// What the pointer and the keyboard do on the canvas.

import { heightOf, neighbour, nodeWidth, outputAt, sideways } from "./geometry.js";

/** @import { Canvas } from "./canvas.js" */

const grid = 8;
/** A pointer that moves less than this is clicking. */
const slack = 4;

/**
 * Follows a pointer until it is released. Escape, or losing the pointer, ends with no event.
 * @param {PointerEvent} start @param {(event: PointerEvent) => void} move @param {(event: PointerEvent | undefined, moved: boolean) => void} end
 */
export function drag(start, move, end) {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let moved = false;
  const finish = (/** @type {PointerEvent | undefined} */ event) => {
    listening.abort();
    end(event, moved);
  };
  const follow = (/** @type {PointerEvent} */ event) => {
    moved ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > slack;
    if (moved) move(event);
  };
  addEventListener("pointermove", follow, options);
  addEventListener("pointerup", finish, options);
  addEventListener("pointercancel", () => finish(undefined), options);
  addEventListener("keydown", (event) => event.key === "Escape" && finish(undefined), options);
}

/** @param {Element | EventTarget | null} target */
const nodeOf = (target) => (target instanceof Element ? target.closest(".node")?.getAttribute("data-id") : undefined) ?? undefined;

/** @param {Canvas} canvas @param {string} id @param {PointerEvent} start */
function dragNode(canvas, id, start) {
  const { workspace, viewport } = canvas;
  const { x, y } = canvas.boxes.get(id) ?? { x: 0, y: 0 };
  const snap = (/** @type {number} */ distance) => Math.round(distance / viewport.zoom / grid) * grid;
  /** @type {Point} */
  let point = { x, y };
  const move = (/** @type {PointerEvent} */ event) => {
    viewport.isFitted = false;
    point = { x: x + snap(event.clientX - start.clientX), y: y + snap(event.clientY - start.clientY) };
    Object.assign(canvas.boxes.get(id) ?? {}, point);
    canvas.place(id);
  };
  drag(start, move, (event, moved) => {
    if (!event) canvas.draw();
    else if (moved) workspace.place({ ...canvas.positions, [id]: point });
    else workspace.select(id); // not sooner: a wider inspector would shift the canvas under the pointer
  });
}

/** @param {Canvas} canvas @param {string} id @param {string | undefined} output @param {PointerEvent} start */
function dragLink(canvas, id, output, start) {
  const box = canvas.boxes.get(id);
  if (!box) return;
  const isBelow = output === undefined && box.node.outputs.length > 0;
  const from = isBelow ? { x: box.x + nodeWidth / 2, y: box.y + heightOf(box.node) } : outputAt(box, output ?? "");
  /** @type {string | undefined} */
  let target;
  const aim = (/** @type {string | undefined} */ other) => {
    canvas.boxes.get(target ?? "")?.element.classList.remove("target");
    target = other === id ? undefined : other;
    canvas.boxes.get(target ?? "")?.element.classList.add("target");
  };
  const move = (/** @type {PointerEvent} */ event) => {
    canvas.thread.setAttribute("d", sideways(from, canvas.viewport.toWorld(event)).d);
    aim(nodeOf(document.elementFromPoint(event.clientX, event.clientY)));
  };
  drag(start, move, (event) => {
    if (event && target !== undefined) canvas.workspace.connect(id, output, target);
    canvas.thread.removeAttribute("d");
    aim(undefined);
  });
}

/** @param {Canvas} canvas @param {PointerEvent} start */
function press(canvas, start) {
  const { workspace, viewport } = canvas;
  const target = /** @type {Element} */ (start.target);
  const [id, port, link] = [
    nodeOf(target),
    target.closest(".port.out, .port.order"),
    target.closest("[data-link]")?.getAttribute("data-link"),
  ];
  if (start.button > 1) return;
  if (start.button === 0 && id !== undefined) {
    if (port) dragLink(canvas, id, port.getAttribute("data-output") ?? undefined, start);
    else dragNode(canvas, id, start);
    return;
  }
  let last = start;
  const pan = (/** @type {PointerEvent} */ event) => {
    viewport.panBy(event.clientX - last.clientX, event.clientY - last.clientY);
    last = event;
  };
  drag(start, pan, (event, moved) => event && !moved && workspace.select("", link ? JSON.parse(link) : undefined));
}

/** @type {Record<string, Point>} */
const directions = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };

/** @param {Canvas} canvas @param {Point} direction @param {boolean} moves */
function arrow(canvas, direction, moves) {
  const { workspace } = canvas;
  const [box, boxes] = [canvas.boxes.get(workspace.selected), [...canvas.boxes.values()]];
  if (box && moves) {
    canvas.viewport.isFitted = false;
    Object.assign(box, { x: box.x + 2 * grid * direction.x, y: box.y + 2 * grid * direction.y });
    workspace.place(canvas.positions);
  } else {
    workspace.select((box ? (neighbour(box, boxes, direction) ?? box) : boxes[0])?.node.id ?? "");
  }
  canvas.reveal();
  canvas.focus();
}

/** @param {Canvas} canvas @param {Record<string, () => unknown>} commands by the key that gives them */
export function listen(canvas, commands) {
  canvas.element.onpointerdown = (event) => press(canvas, event);
  canvas.element.ondblclick = (event) => nodeOf(event.target) !== undefined && void (commands.o() || commands.Enter());
  canvas.element.onkeydown = (event) => {
    const [direction, command] = [directions[event.key], commands[event.key]];
    if (event.ctrlKey || event.metaKey || event.altKey || !(direction || command)) return;
    event.preventDefault();
    if (direction) arrow(canvas, direction, event.shiftKey);
    else command();
  };
}
