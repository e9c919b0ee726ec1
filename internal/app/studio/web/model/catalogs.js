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

  /** @param {FlowNode} node */
  #connections(node) {
    return ["connection", "connections"].flatMap((field) => itemsOf(written(this.workspace.draft, node, field)));
  }

  /** A node's databases, if all are connections of the project. @param {FlowNode} node */
  namedSources(node) {
    const names = this.#connections(node).map(textOf);
    return names.length > 0 && names.every((name) => this.workspace.visit.project.connections.includes(name)) ? names : undefined;
  }

  /** Those of one of a node's databases: by default, the first. @param {FlowNode} node @param {string} [source] */
  of(node, source = "") {
    const { draft, inputs } = this.workspace;
    const [names, connections] = [this.namedSources(node), this.#connections(node)];
    const place = names
      ? source || names[0]
      : [connections, written(draft, node, "connection_variable"), written(draft, node, "driver"), source];
    const key = JSON.stringify([inputs.tenant, place]);
    const catalog = this.#known.get(key) ?? (names ? this.#ofNamed(source || names[0]) : this.#ofExtract(node, connections[0], source));
    this.#known.set(key, catalog);
    return catalog;
  }

  forget() {
    this.#known.clear();
  }

  /** @param {string} source @returns {Promise<Catalog>} */
  async #ofNamed(source) {
    /** @type {Catalog} */
    const catalog = await call("POST", "tables", { tenant: this.workspace.inputs.tenant, name: source });
    return { ...catalog, source };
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
