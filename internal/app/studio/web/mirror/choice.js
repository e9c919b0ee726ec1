// Reads a mirror's `tables` and `settings` as a run does, and works out how to change them.

import { at, itemsOf, keysOf, textOf } from "../model/value.js";

/** @param {string} name */
const isPattern = (name) => /[*?]/.test(name);

export class Choice {
  /** @param {Value | undefined} node the mirror as it is written */
  constructor(node) {
    this.settings = at(node, "settings");
    this.patterns = itemsOf(at(node, "tables")).map(textOf);
    this.isSnakeCase = textOf(at(node, "naming")) === "snake_case";
  }

  /** With snake_case, a name may be written as the store or as the target has it. @param {string} name */
  #fold(name) {
    return (this.isSnakeCase ? name.replace(/[ _-]/g, "") : name).toLowerCase();
  }

  /** @param {string} pattern @param {Table} table */
  #means(pattern, { name }) {
    const source = this.#fold(pattern).replace(
      /[^\p{L}\p{N}]/gu,
      (mark) => ({ "*": ".*", "?": "." })[mark] ?? `\\u{${mark.codePointAt(0)?.toString(16)}}`,
    );
    return [name, name.replace(/^.*\./, "")].some((one) => new RegExp(`^${source}$`, "su").test(this.#fold(one)));
  }

  /** A view must be named, and a table of another schema needs that schema. @param {string} pattern @param {Table} table */
  #includes(pattern, table) {
    return this.#means(pattern, table) && !(table.view && isPattern(pattern)) && (!table.name.includes(".") || pattern.includes("."));
  }

  /** @param {Table} table @param {string[]} patterns */
  has(table, patterns = this.patterns) {
    const wanted = patterns.filter((pattern) => !pattern.startsWith("!"));
    if (patterns.some((pattern) => pattern.startsWith("!") && this.#means(pattern.slice(1), table))) return false;
    return (wanted.length > 0 ? wanted : ["*"]).some((pattern) => this.#includes(pattern, table));
  }

  /** Whether a table that a store gets later is mirrored too. */
  get takesNewTables() {
    return this.patterns.includes("*") || this.patterns.every((pattern) => pattern.startsWith("!"));
  }

  /** The patterns with which a table is mirrored, or is not. @param {Table} table @param {boolean} wanted */
  with(table, wanted) {
    const all = this.takesNewTables && !this.patterns.includes("*") ? ["*", ...this.patterns] : this.patterns;
    const rest = all.filter((pattern) => this.#fold(pattern.replace(/^!/, "")) !== this.#fold(table.name));
    const isNarrowed = rest.some((pattern) => !pattern.startsWith("!"));
    if (!wanted && !isNarrowed) throw new Error("A mirror needs at least one table.\nTick another first.");
    if (isNarrowed && this.has(table, rest) === wanted) return rest;
    const patterns = [...rest, wanted ? table.name : `!${table.name}`];
    if (this.has(table, patterns) !== wanted)
      throw new Error(`A pattern in tables leaves out ${table.name}.\nChange it in the flow's editor.`);
    return patterns;
  }

  /** The patterns that mirror the same of some tables as now, with later ones or without. @param {Table[]} tables @param {boolean} takesNew */
  widened(tables, takesNew) {
    const chosen = tables.filter((table) => this.has(table));
    if (!takesNew) return chosen.map((table) => table.name);
    const left = tables.filter((table) => !this.has(table) && this.#includes("*", table));
    return [
      "*",
      ...chosen.filter((table) => !this.#includes("*", table)).map((table) => table.name),
      ...left.map((table) => `!${table.name}`),
    ];
  }

  /** What is done to a column, and where under `settings` that is written. @param {Table} table @param {string} column @returns {{entry: string, name: string, rule: Value | "drop"} | undefined} */
  treatment(table, column) {
    const isColumn = (/** @type {string} */ name) => this.#fold(name) === this.#fold(column);
    const entries = keysOf(this.settings).filter((entry) => this.#means(entry, table));
    for (const entry of entries) {
      const name = itemsOf(at(this.settings, entry, "drop"))
        .map(textOf)
        .find(isColumn);
      if (name) return { entry, name, rule: "drop" };
    }
    for (const entry of entries.toReversed()) {
      const name = keysOf(at(this.settings, entry, "mask")).find(isColumn);
      if (name) return { entry, name, rule: at(this.settings, entry, "mask", name) ?? null };
    }
    return undefined;
  }

  /** Whether an entry of `settings` may be about other tables too. @param {string} entry */
  static isShared(entry) {
    return isPattern(entry);
  }
}
