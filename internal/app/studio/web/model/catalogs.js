// The tables of the project's connections, read once each is wanted.

import { call } from "../api.js";

export class Catalogs {
  /** @type {Map<string, Promise<Table[]>>} */
  #known = new Map();

  /** A database that cannot be reached has none: Preview, and the Connections page, say why. @param {string} tenant @param {string} name */
  tables(tenant, name) {
    const key = JSON.stringify([tenant, name]);
    const read = () => /** @type {Promise<Catalog>} */ (call("POST", "tables", { tenant, name }));
    const tables =
      this.#known.get(key) ??
      read().then(
        (catalog) => catalog.tables,
        () => [],
      );
    this.#known.set(key, tables);
    return tables;
  }
}
