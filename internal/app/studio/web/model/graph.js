// Turns changes of the graph into edits of its files, in whichever form the flow is written.

import { at, beside, isMapping, itemsOf, keysOf, mapping, textOf } from "./value.js";

/** @import { Draft } from "./draft.js" */
/** @typedef {{parent: string, body: string}} Plane the top of a flow, or a list of nodes within a node */

/** @param {Draft} draft @param {Plane} plane */
export const nodesIn = (draft, plane) => draft.view.nodes.filter((node) => node.parent === plane.parent && node.body === plane.body);

/** @param {Draft} draft @param {FlowNode} node @param {string} key */
export const written = (draft, node, key) => draft.at(node.file, [...node.path, key]);

/** @param {Draft} draft @param {...string} path */
const top = (draft, ...path) => draft.at(draft.view.path, path);

/** @param {Draft} draft */
const isStraight = (draft) => ["input", "transformations", "output", "outputs"].some((key) => top(draft, key) !== undefined);

/** @param {FlowNode} node @param {string} key @param {Value | undefined} value undefined removes the field @returns {Edit} */
function setField(node, key, value) {
  const order = ["id", "type", "description", "inputs", "after"];
  const edit = { file: node.file, path: [...node.path, key] };
  return value === undefined ? { ...edit, op: "delete" } : { ...edit, op: "set", value, after: order.slice(0, order.indexOf(key)) };
}

/** Writes out the id that a node's place gives it, so that others can name it. @param {Draft} draft @param {FlowNode | undefined} node */
const pin = (draft, node) => (node && written(draft, node, "id") === undefined ? [setField(node, "id", node.id)] : []);

/** Pins the ids that are named somewhere, since adding or removing a step renumbers the others. @param {Draft} draft */
function pinNamed(draft) {
  const named = new Set([textOf(top(draft, "incremental", "target"))]);
  for (const node of draft.view.nodes) {
    for (const link of [...node.after, ...(written(draft, node, "inputs") ? ownInputs(draft, node) : [])]) named.add(link.from);
  }
  return [...named].flatMap((id) => pin(draft, draft.node(id)));
}

/** A node's inputs, but for the one that `with` describes. @param {Draft} draft @param {FlowNode} node */
export const ownInputs = (draft, node) => (written(draft, node, "with") ? node.inputs.slice(0, -1) : node.inputs);

/** @param {Draft} draft @param {FlowNode} node @param {string[]} names @returns {Edit[]} */
export function setInputs(draft, node, names) {
  const followsPrevious = (isStraight(draft) && !node.parent) || node.path.includes("with_transformations");
  const pins = names.flatMap((name) => pin(draft, draft.node(name.split(".")[0])));
  return [...pins, setField(node, "inputs", names.length > 0 || followsPrevious ? names : undefined)];
}

/** @param {Value} entry of `after` */
const awaited = (entry) => (isMapping(entry) ? textOf(at(entry, "node")) || keysOf(entry)[0] : textOf(entry).split(".")[0]);

/**
 * Replaces what a node's `after` says of another, leaving its other entries as they are written.
 * @param {Draft} draft @param {FlowNode} node @param {string} id @param {string[]} entries
 */
export function setAfter(draft, node, id, entries) {
  const old = itemsOf(written(draft, node, "after")).flatMap((entry) =>
    isMapping(entry) && !at(entry, "node") ? entry.keys.map((key) => mapping({ [key]: at(entry, key) })) : [entry],
  );
  const list = old.filter((entry) => awaited(entry) !== id);
  const place = old.findIndex((entry) => awaited(entry) === id);
  list.splice(place < 0 ? list.length : place, 0, ...entries);
  return [
    ...(entries.length > 0 ? pin(draft, draft.node(awaited(entries[0]))) : []),
    setField(node, "after", list.length > 0 ? list : undefined),
  ];
}

/** The ids of a node and of all that wait for it. @param {Draft} draft @param {string} id */
export function downstream(draft, id) {
  const found = new Set([id]);
  for (const from of found) {
    for (const node of draft.view.nodes) {
      if (node.inputs.some((link) => link.from === from) || node.after.some((link) => link.from === from)) found.add(node.id);
    }
  }
  return found;
}

/** @param {string} id @param {string} output */
export const portName = (id, output) => (output ? `${id}.${output}` : id);

/**
 * Feeds a node from an output or, with none, makes it wait. A node that has all the inputs it takes gives up its last.
 * @param {Draft} draft @param {string} from @param {string | undefined} output @param {FlowNode} to @param {NodeType | undefined} type
 */
export function link(draft, from, output, to, type) {
  if (downstream(draft, to.id).has(from)) throw new Error(`That would make a circle: ${from} already waits for ${to.id}.`);
  if (output === undefined || type?.max_inputs === 0) return setAfter(draft, to, from, [from]);
  const names = ownInputs(draft, to).map((input) => input.name);
  if (names.includes(portName(from, output))) return [];
  if (to.inputs.length === type?.max_inputs) names.pop();
  return setInputs(draft, to, [...names, portName(from, output)]);
}

/** @param {Draft} draft @param {FlowNode} node @param {number} index */
export function unlink(draft, node, index) {
  const names = ownInputs(draft, node).map((input) => input.name);
  if (index >= names.length) throw new Error(`This input is written within ${node.id}.\nRemove the node that it comes from instead.`);
  return setInputs(draft, node, names.toSpliced(index, 1));
}

/** @param {Draft} draft @param {string} type */
export function freeID(draft, type) {
  let id = type;
  for (let n = 2; draft.node(id); n++) id = `${type}_${n}`;
  return id;
}

/**
 * Adds a node, fed by another if it takes rows from it: by a given output, or else by one that is free.
 * @param {Draft} draft @param {NodeType} type @param {string} id @param {Plane} plane @param {FlowNode} [source]
 * @param {{output?: string, fields?: Record<string, Value>}} [options] @returns {Edit[]}
 */
export function addNode(draft, type, id, plane, source, { output, fields } = {}) {
  const parent = draft.node(plane.parent);
  const feeds = source && source.outputs.length > 0 && type.max_inputs !== 0 && type.role !== "configurator";
  const inputs = feeds ? [portName(source.id, output ?? freeOutput(draft, source))] : undefined;
  if (!parent && isStraight(draft)) return addStep(draft, type, id, source, inputs, fields);
  const [file, list] = parent ? [parent.file, [...parent.path, plane.body]] : [draft.view.path, ["nodes"]];
  const path = [...list, String(itemsOf(draft.at(file, list)).length)];
  return [
    ...pin(draft, feeds ? source : undefined),
    { file, op: "insert", path, value: mapping({ id, type: type.name, inputs, ...fields }) },
  ];
}

/** The first output that nothing reads, or else the first. @param {Draft} draft @param {FlowNode} node */
function freeOutput(draft, node) {
  const read = draft.view.nodes.flatMap((other) => other.inputs.filter((input) => input.from === node.id).map((input) => input.output));
  return node.outputs.find((output) => !read.includes(output)) ?? node.outputs[0];
}

/** Where a step stands in the flow's own file: for an included one, that is its $include. @param {Draft} draft @param {FlowNode | undefined} node */
function placeInLine(draft, node) {
  if (!node || node.path.includes("with")) return undefined;
  if (node.file === draft.view.path) return node.path;
  const included = itemsOf(top(draft, "transformations")).map((step) => beside(draft.view.path, textOf(at(step, "$include"))));
  return included.includes(node.file) ? ["transformations", String(included.indexOf(node.file))] : undefined;
}

/** Whether its own list has a step after a node. @param {Draft} draft @param {FlowNode} node */
const hasNextStep = (draft, { file, path }) =>
  path.length > 0 && draft.at(file, path.with(-1, String(Number(path.at(-1)) + 1))) !== undefined;

/**
 * Adds to a straight pipeline, where a step takes its rows from the one before it.
 * @param {Draft} draft @param {NodeType} type @param {string} id @param {FlowNode | undefined} source @param {string[] | undefined} inputs
 * @param {Record<string, Value>} [fields] @returns {Edit[]}
 */
function addStep(draft, type, id, source, inputs, fields) {
  const file = draft.view.path;
  const edits = pinNamed(draft);
  const isSink = type.role === "sink" && type.max_inputs !== 0;
  const place = placeInLine(draft, source);
  const list = place?.[0];
  const follows = !isSink && (list === "input" || list === "transformations");
  const named = inputs && (!follows || source?.outputs.length !== 1) ? inputs : undefined;
  if (named) edits.push(...pin(draft, source));
  // The step that reads another of the source's outputs by its place would read the new one instead.
  for (const reader of draft.view.nodes.filter((node) => named && follows && !written(draft, node, "inputs"))) {
    const [link] = ownInputs(draft, reader);
    if (link && link.from === source?.id && portName(link.from, link.output) !== named?.[0])
      edits.push(...setInputs(draft, reader, [link.name]));
  }
  const value = mapping({ id, type: type.name, inputs: type.role === "configurator" ? [] : named, ...fields });
  if (top(draft, "input") === undefined) return [{ file, op: "set", path: ["input"], value }];
  if (isSink) {
    if (isMapping(top(draft, "output"))) edits.push({ file, op: "rename", path: ["output"], value: "outputs" });
    const key = Array.isArray(top(draft, "output")) ? "output" : "outputs";
    return [...edits, { file, op: "insert", path: [key, String(itemsOf(top(draft, "output") ?? top(draft, "outputs")).length)], value }];
  }
  let index = itemsOf(top(draft, "transformations")).length;
  if (type.max_inputs === 0 || (named && !follows)) {
    // The sinks would otherwise take their rows from the new last step.
    for (const sink of draft.view.nodes.filter((node) => node.file === file && /^outputs?$/.test(node.path[0]) && node.inputs.length > 0)) {
      edits.push(...setInputs(draft, sink, [sink.inputs[0].name]));
    }
  } else if (follows && source && source.file !== file && hasNextStep(draft, source)) {
    return [...edits, { file: source.file, op: "insert", path: source.path.with(-1, String(Number(source.path.at(-1)) + 1)), value }];
  } else if (follows) {
    index = list === "input" ? 0 : (Number(place?.[1]) || 0) + 1;
  }
  return [...edits, { file, op: "insert", path: ["transformations", String(index)], value, after: ["input"] }];
}

/**
 * Gives the nodes that name one another name for it, or none.
 * @param {Draft} draft @param {FlowNode} node @param {string} id @returns {Edit[]}
 */
function redirect(draft, node, id) {
  return draft.view.nodes.flatMap((other) => {
    const edits = [];
    const inputs = written(draft, other, "inputs") ? ownInputs(draft, other) : [];
    if (inputs.some((input) => input.from === node.id)) {
      const names = inputs.flatMap((input) => (input.from !== node.id ? [input.name] : id ? [id + input.name.slice(node.id.length)] : []));
      edits.push(...setInputs(draft, other, names));
    }
    const after = other.after.find((entry) => entry.from === node.id && !entry.implied);
    if (after) edits.push(...setAfter(draft, other, node.id, id ? (after.on?.map((outcome) => `${id}.${outcome}`) ?? [id]) : []));
    return edits;
  });
}

/** @param {Draft} draft @param {FlowNode} node @returns {Edit[]} */
export function removeNode(draft, node) {
  if (node.path.length === 0) throw new Error(`This node is all of ${node.file}.\nRemove its $include in the flow's source.`);
  if (node.path.join() === "input") throw new Error("A straight pipeline needs its input.\nChange its type instead.");
  const paths = node.path.at(-1) === "with" ? [node.path.with(-1, "with_transformations"), node.path] : [node.path];
  return [
    ...pinNamed(draft),
    ...redirect(draft, node, ""),
    ...paths.map((path) => /** @type {Edit} */ ({ file: node.file, op: "delete", path })),
  ];
}

/** Changes an id, and the links to it. @param {Draft} draft @param {FlowNode} node @param {string} id @returns {Edit[]} */
export function relabelNode(draft, node, id) {
  if (draft.node(id)) throw new Error(`Another node is called ${id}.`);
  if (!/^[\p{L}\p{N}_][\p{L}\p{N}_ -]*$/u.test(id)) throw new Error("An id is made of letters, digits, spaces, _ and -.");
  const edits = [setField(node, "id", id), ...redirect(draft, node, id)];
  if (top(draft, "incremental", "target") === node.id)
    edits.push({ file: draft.view.path, op: "set", path: ["incremental", "target"], value: id });
  return edits;
}
