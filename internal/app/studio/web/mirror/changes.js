// What a run did to each table, or would do.

import { h } from "../ui/dom.js";
import { count, number } from "../ui/format.js";
import { table } from "../ui/parts.js";

/** @param {RowChanges} changes */
const counts = ({ inserted, updated, deleted }) =>
  [inserted, updated, deleted].map((rows, i) => h("span", { class: rows === 0 ? "faint" : i === 2 ? "warning" : "" }, number(rows)));

/** @param {Record<string, RowChanges>} sources */
function bySource(sources) {
  const entries = Object.entries(sources);
  const element = h("details", {}, h("summary", {}, `in ${count(entries.length, "store")}`));
  const draw = () =>
    element.append(
      table(
        ["Store", "#Inserts", "#Updates", "#Deletes"],
        entries.map(([name, changes]) => [name, ...counts(changes)]),
      ),
    );
  element.addEventListener("toggle", draw, { once: true });
  return entries.length > 0 && element;
}

/** @param {TableResult[]} tables */
export function changesTable(tables) {
  const rows = tables.map((one) => [
    h("span", { class: "name" }, one.table),
    [(one.ddl ?? []).map((change) => h("p", { class: "small muted" }, change)), bySource(one.sources ?? {})],
    number(one.rows),
    ...counts(one),
  ]);
  return h("div", { class: "changes" }, table(["Table", "Changes", "#Rows", "#Inserts", "#Updates", "#Deletes"], rows));
}
