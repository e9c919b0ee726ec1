// Shows what a run or a trial found: SQL, rows, logs and charts.

import { href } from "../api.js";
import { codeBlock } from "./code.js";
import { fill, h } from "./dom.js";
import { count, dateTime, duration } from "./format.js";
import { notice, select } from "./parts.js";

/** The final SQL of each node, with a choice of source where it has several. @param {PlannedNode[]} nodes */
export function finalSQL(nodes) {
  return nodes.map((node) => {
    const databases = (node.databases ?? []).filter((database) => database.sql || database.error);
    const body = h(
      "div",
      { class: "stack" },
      (node.sql ?? []).map((sql) => codeBlock(sql, "sql")),
    );
    const showSource = (/** @type {string} */ index) => {
      const { address, last_data_point: cursor, sql, error } = databases[Number(index)];
      const about = h("p", { class: "muted small" }, address, cursor && ` · LastDataPoint ${cursor}`);
      fill(body, error ? notice({ message: error }) : codeBlock(sql ?? "", "sql"), about);
    };
    if (databases.length > 0) showSource("0");
    const picker =
      databases.length > 1 &&
      select(
        `Source of ${node.id}`,
        databases.map((database, i) => [String(i), database.name]),
        "0",
        showSource,
      );
    const head = h(
      "div",
      { class: "row" },
      h("h3", {}, node.id),
      picker,
      picker && h("span", { class: "muted small" }, count(databases.length, "source")),
    );
    return body.childElementCount > 0 && h("div", { class: "stack sql-of" }, head, body);
  });
}

/** @param {Trial} trial */
export function rowsTable({ columns, rows }) {
  const classes = (columns ?? []).map((column) => (/int|decimal|float|double|real/i.test(column.type) ? "number" : ""));
  const head = (columns ?? []).map((column, i) => h("th", { scope: "col", class: classes[i] }, column.name, h("small", {}, column.type)));
  const drawCell = (/** @type {string | null} */ cell, /** @type {number} */ i) =>
    cell === null
      ? h("td", { class: `null ${classes[i]}` }, "NULL")
      : h("td", { class: classes[i], title: cell.length > 40 ? cell : undefined }, cell);
  const body = (rows ?? []).map((cells) => h("tr", {}, cells.map(drawCell)));
  return h("div", { class: "table data", tabIndex: 0 }, h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)));
}

/** @param {RunRecord} run */
export const describeRun = (run) =>
  `${run.flow}, ${dateTime(run.started)}: ${run.status}, ${count(run.rows, "row")} in ${duration(run.seconds)}`;

/** A bar for each run, oldest first. @param {RunRecord[]} runs newest first @param {(run: RunRecord) => number} measure */
export function bars(runs, measure) {
  const most = Math.max(...runs.map(measure)) || 1;
  const drawn = runs.toReversed().map((run) => {
    const style = { "--share": measure(run) / most };
    return h("a", { class: run.status, href: href.run(run.run_id), title: describeRun(run), tabIndex: -1, style });
  });
  return h("div", { class: "bars", ariaHidden: "true" }, drawn);
}

/** Bars with a scale. @param {RunRecord[]} runs @param {(run: RunRecord) => number} measure @param {(amount: number) => string} write */
export function chart(runs, measure, write) {
  const most = Math.max(...runs.map(measure));
  const scale = h(
    "div",
    { class: "scale" },
    [most, most / 2, 0].map((amount) => h("span", {}, amount ? write(amount) : "0")),
  );
  const span = [runs[runs.length - 1], runs[0]].map((run) => h("span", {}, dateTime(run.started).slice(0, 16)));
  return h("div", { class: "chart" }, scale, bars(runs, measure), h("div", { class: "span" }, span));
}
