// A mirror's stores by its tables.

import { h } from "../ui/dom.js";
import { count, fromNow } from "../ui/format.js";
import { showDifferences } from "./proof.js";

/** @template T @param {Record<string, T> | undefined} record @param {string} key */
const own = (record, key) => (record && Object.hasOwn(record, key) ? record[key] : undefined);

export const gridLegend = [
  ["shade-0", "no change"],
  ["shade-3", "changed"],
  ["partly", "newest rows only"],
  ["failed", "wrong rows"],
  ["cancelled", "behind"],
];

/** @param {FleetSource} source @param {GridTable} table @returns {[shade: string, text: string]} */
function describe({ name, state, loaded, proof }, table) {
  const [wrong, changed, compared] = [own(proof?.wrong, table.name), own(table.changed, name), own(table.uncompared, name)];
  if (wrong) return ["failed", `${count(wrong, "wrong row")} at the last proof`];
  if (state !== "fresh") return ["cancelled", loaded ? `last loaded ${fromNow(loaded)}` : "never loaded"];
  const news = `${changed ? `${count(changed, "row")} changed` : "no change"} ${fromNow(loaded ?? "")}`;
  if (compared === undefined) return [changed ? "shade-3" : "shade-0", news];
  return ["partly", `${news}; all rows were last compared ${compared ? fromNow(compared) : "before the runs on show"}`];
}

/** @param {FleetSource} source @param {GridTable[]} tables */
export function tableCells(source, tables) {
  const drawn = tables.map((table) => h("i", { class: table.node === source.node ? describe(source, table)[0] : "" }));
  const element = h("div", { class: "cells", role: "img", ariaLabel: `Tables of ${source.name}` }, drawn);
  // Thousands of cells share these two listeners.
  const tableOf = (/** @type {Event} */ event) => tables[drawn.indexOf(/** @type {HTMLElement} */ (event.target))];
  element.onpointerover = (event) => {
    const table = tableOf(event);
    element.title = table?.node === source.node ? `${table.name}: ${describe(source, table)[1]}` : "";
  };
  element.onclick = (event) => {
    const name = tableOf(event)?.name;
    if (source.proof && own(source.proof.wrong, name)) showDifferences(source.proof, source.name, name);
  };
  return element;
}

/** @param {GridTable[]} tables */
export const tableNames = (tables) =>
  h(
    "div",
    { class: "cells names" },
    tables.map(({ name, drift }) =>
      h("span", { class: drift ? "warning" : "", title: [name, ...(drift ?? [])].join("\n") }, drift && "⚠ ", name),
    ),
  );
