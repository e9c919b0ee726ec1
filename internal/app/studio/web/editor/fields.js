// What some of a node's fields know of the rest of the flow, and of its databases.

import { portName } from "../model/graph.js";
import { redirectOutput } from "../model/rename.js";
import { at, itemsOf, textOf } from "../model/value.js";

/** @import { Form } from "../forms/form.js" */
/** @import { Workspace } from "./workspace.js" */

/** Changes a segment's label, or the value that stands for one, together with the links that name it. @param {Workspace} workspace @param {FlowNode} node @param {Form} form @param {Path} path */
export function labelRenamer({ draft }, node, form, path) {
  const [list, index, key] = path;
  const labelOf = (/** @type {string} */ i) => textOf(form.value([list, i, "label"]) ?? form.value([list, i, "value"]));
  const isLabel = node.type === "split" && (key === "label" || (key === "value" && form.value([list, index, "label"]) === undefined));
  const isRead = (/** @type {Link} */ link) => link.from === node.id && link.output === labelOf(index);
  if (!isLabel || !draft.view.nodes.some((other) => other.inputs.some(isRead))) return undefined;
  return (/** @type {string} */ label) =>
    draft.change(() => {
      const [now, old, edit] = [draft.current(node), labelOf(index), form.edit("set", path, label)];
      const labels = itemsOf(form.value([list])).map((segment) => textOf(at(segment, "label") ?? at(segment, "value")));
      if (!now || labels.filter((other) => other === old).length > 1) return { edits: [edit] }; // the output stays, for its other values
      const { edits, files } = redirectOutput(draft, now, old, portName(now.id, label));
      return { edits: [edit, ...edits], files, reshapes: true };
    });
}

/** The names, from the node's own database, that a field could hold. @param {Workspace} workspace @param {FlowNode} node @param {Form} form @param {Path} path */
export function databaseNames({ catalogs, draft }, node, form, [field]) {
  // A database that cannot be reached has none: Preview, and the Connections page, say why.
  const read = async () => {
    const catalog = await catalogs.of(draft.current(node) ?? node).catch(() => undefined);
    return catalog?.tables ?? [];
  };
  const columnsOf = (/** @type {Table[]} */ tables) => tables.flatMap((table) => table.columns.map((column) => column.name));
  if (form.value(["type"]) === "sql") return undefined;
  if (field === "table" || field === "tables") return async () => (await read()).map((table) => table.name);
  if (["keys", "newest_by", "window_column"].includes(field)) {
    return async () => columnsOf((await read()).filter((table) => table.name === textOf(form.value(["table"]))));
  }
  if (!["query", "queries", "sql"].includes(field)) return undefined;
  return async () => {
    const tables = await read();
    const sql = textOf(form.value([field])).toLowerCase();
    return [...columnsOf(tables.filter((table) => sql.includes(table.name.toLowerCase()))), ...tables.map((table) => table.name)];
  };
}
