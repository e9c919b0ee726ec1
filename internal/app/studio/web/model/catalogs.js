// The tables of a flow's databases, read once each is wanted.

import { call } from "../api.js";
import { addNode, freeID, written } from "./graph.js";
import { itemsOf, textOf } from "./value.js";

/** @import { Workspace } from "../editor/workspace.js" */

export class Catalogs {
  /** @type {Map<string, Promise<Catalog>>} failures too, or each key that is typed would try a wrong password again */
  #known = new Map();

  /** @param {Workspace} workspace */
  constructor(workspace) {
    this.workspace = workspace;
  }

  /** Those of one of a node's databases: by default, the first. @param {FlowNode} node @param {string} [source] */
  of(node, source = "") {
    const { draft, inputs, visit } = this.workspace;
    const field = (/** @type {string} */ name) => written(draft, node, name);
    const given = [...itemsOf(field("connection")), ...itemsOf(field("connections"))];
    const names = given.map(textOf);
    const key = JSON.stringify([inputs.tenant, names, field("connection_variable"), field("driver"), source]);
    const areNamed = names.length > 0 && names.every((name) => visit.project.connections.includes(name));
    const catalog = this.#known.get(key) ?? (areNamed ? this.#ofNamed(names, source) : this.#ofExtract(node, given[0], source));
    this.#known.set(key, catalog);
    return catalog;
  }

  /** @param {string[]} sources @param {string} wanted @returns {Promise<Catalog>} */
  async #ofNamed(sources, wanted) {
    const source = wanted || sources[0];
    return {
      .../** @type {Catalog} */ (await call("POST", "tables", { tenant: this.workspace.inputs.tenant, name: source })),
      sources,
      source,
    };
  }

  /**
   * Asks through an extract beside the node, in a copy of the draft, so that variables and configurators count as in a run.
   * @param {FlowNode} node @param {Value | undefined} connection @param {string} source @returns {Promise<Catalog>}
   */
  async #ofExtract(node, connection, source) {
    const { draft, inputs, visit } = this.workspace;
    const given = { connection, connection_variable: written(draft, node, "connection_variable"), driver: written(draft, node, "driver") };
    const type = visit.language.types.find((one) => one.name === "extract");
    if (!type || !(connection ?? given.connection_variable)) return { tables: [], more: false };
    const fields = /** @type {Record<string, Value>} */ ({ ...given, retry: { plain: "0" }, timeout: "1m" });
    const id = freeID(draft, "tables");
    const files = await draft.textsAfter({ edits: addNode(draft, type, id, node, undefined, { fields }) });
    return call("POST", "node-tables", { ...inputs.request("trial"), files, node: id, sources: source ? [source] : [] });
  }
}
