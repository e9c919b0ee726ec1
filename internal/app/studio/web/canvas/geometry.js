// Where nodes, ports and links are. Package layout, on the server, counts on the same sizes.

export const nodeWidth = 196;
const headHeight = 60;
const portHeight = 22;

/** Whether each input has a row with its number. @param {FlowNode} node */
export const numbersInputs = (node) =>
  node.inputs.length > 1 || (node.inputs.length === 1 && ["configurator", "script"].includes(node.type));

/** @param {FlowNode} node */
export const namesOutputs = (node) => node.outputs.length > 1;

/** @param {FlowNode} node */
export const heightOf = (node) =>
  headHeight + portHeight * Math.max(numbersInputs(node) ? node.inputs.length : 0, namesOutputs(node) ? node.outputs.length : 0);

/** How far below a node's top a port is. @param {boolean} hasRow @param {number} index */
export const portOffset = (hasRow, index) => (hasRow ? headHeight - 6 + portHeight * (Math.max(index, 0) + 0.5) : headHeight / 2);

/** @typedef {{x: number, y: number, node: FlowNode}} Box */
/** @typedef {{d: string, middle: Point}} Route */

/** @param {Box} box @param {string} output */
export const outputAt = ({ x, y, node }, output) => ({
  x: x + nodeWidth,
  y: y + portOffset(namesOutputs(node), node.outputs.indexOf(output)),
});

/** @param {Box} box @param {number} index */
export const inputAt = ({ x, y, node }, index) => ({ x, y: y + portOffset(numbersInputs(node), index) });

/** A line that leaves to the right and arrives from the left. @param {Point} a @param {Point} b @param {number} [lane] the height at which it runs back @returns {Route} */
export function sideways(a, b, lane) {
  if (b.x - a.x > -40 || lane === undefined) {
    const pull = Math.max(36, Math.abs(b.x - a.x) / 2);
    return {
      d: `M${a.x} ${a.y}C${a.x + pull} ${a.y} ${b.x - pull} ${b.y} ${b.x} ${b.y}`,
      middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 },
    };
  }
  const [right, left, r] = [a.x + 28, b.x - 28, 12];
  const [first, second] = [Math.sign(lane - a.y) * r, Math.sign(b.y - lane) * r];
  const out = `M${a.x} ${a.y}H${right - r}q${r} 0 ${r} ${first}V${lane - first}q0 ${first} ${-r} ${first}`;
  return {
    d: `${out}H${left + r}q${-r} 0 ${-r} ${second}V${b.y - second}q0 ${second} ${r} ${second}H${b.x}`,
    middle: { x: (a.x + b.x) / 2, y: lane },
  };
}

/**
 * A line that dips below the boxes in its way, so that it does not seem to feed them.
 * @param {Point} a @param {Point} b @param {number} lane as for sideways @param {Iterable<Box>} boxes @returns {Route}
 */
function around(a, b, lane, boxes) {
  const between = [...boxes].filter((box) => box.x > a.x + 24 && box.x + nodeWidth < b.x - 24).sort((p, q) => p.y - q.y);
  const heightAt = (/** @type {number} */ x) => a.y + ((b.y - a.y) * (x - a.x)) / (b.x - a.x);
  const covers = (/** @type {Box} */ box, /** @type {number[]} */ ...ys) =>
    Math.max(...ys) > box.y - 8 && Math.min(...ys) < box.y + heightOf(box.node) + 8;
  const first = between.find((box) => covers(box, heightAt(box.x), heightAt(box.x + nodeWidth)));
  if (!first) return sideways(a, b, lane);
  let y = first.y;
  for (const box of between) if (covers(box, y)) y = box.y + heightOf(box.node) + 16;
  const [start, end] = [Math.min(...between.map((box) => box.x)), Math.max(...between.map((box) => box.x + nodeWidth))];
  return { d: `${sideways(a, { x: start, y }).d}L${sideways({ x: end, y }, b).d.slice(1)}`, middle: { x: (start + end) / 2, y } };
}

/** The route of rows. @param {Box} from @param {string} output @param {Box} to @param {number} index @param {Iterable<Box>} boxes */
export function rowsRoute(from, output, to, index, boxes) {
  const bottom = from.y + heightOf(from.node);
  return around(
    outputAt(from, output),
    inputAt(to, index),
    to.y > bottom ? to.y - 30 : Math.max(to.y + heightOf(to.node), bottom) + 30,
    boxes,
  );
}

/** The route of a link that carries no rows. @param {Box} from @param {Box} to @param {Iterable<Box>} boxes @returns {Route} */
export function orderRoute(from, to, boxes) {
  const bottom = from.y + heightOf(from.node);
  if (to.y < bottom + 20 || to.x > from.x + nodeWidth) {
    const [a, b] = [
      { x: from.x + nodeWidth, y: from.y + (from.node.outputs.length > 0 ? 46 : 30) },
      { x: to.x, y: to.y + (to.node.inputs.length > 0 ? 14 : 30) },
    ];
    return around(a, b, Math.max(to.y + heightOf(to.node), bottom) + 30, boxes);
  }
  const [ax, bx, y] = [from.x + nodeWidth / 2, to.x + nodeWidth / 2, (bottom + to.y) / 2];
  return { d: `M${ax} ${bottom}C${ax} ${y} ${bx} ${y} ${bx} ${to.y}`, middle: { x: (ax + bx) / 2, y } };
}

/** @param {Box[]} boxes */
export function boundsOf(boxes) {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const [right, bottom] = [Math.max(...boxes.map((box) => box.x + nodeWidth)), Math.max(...boxes.map((box) => box.y + heightOf(box.node)))];
  return { x, y, width: right - x, height: bottom - y };
}

/** The box that an arrow key leads to. @param {Box} from @param {Box[]} boxes @param {Point} direction */
export function neighbour(from, boxes, direction) {
  const cost = (/** @type {Box} */ box) => {
    const [dx, dy] = [box.x - from.x, box.y - from.y];
    const along = dx * direction.x + dy * direction.y;
    return along > 0 ? along + 2 * Math.abs(dx * direction.y + dy * direction.x) : Number.POSITIVE_INFINITY;
  };
  return boxes.filter((box) => Number.isFinite(cost(box))).sort((a, b) => cost(a) - cost(b))[0];
}

/** The first place, from a point downward, where a new node covers none. @param {Point} point @param {Box[]} boxes */
export function freePlace(point, boxes) {
  const covers = (/** @type {Box} */ box, /** @type {number} */ y) =>
    Math.abs(box.x - point.x) < nodeWidth + 16 && y + headHeight + 16 > box.y && y < box.y + heightOf(box.node) + 16;
  let { y } = point;
  while (boxes.some((box) => covers(box, y))) y += 24;
  return { x: point.x, y };
}
