// The history of runs.

import { get, href } from "../api.js";
import { poll } from "../model/poll.js";
import { h, redraw } from "../ui/dom.js";
import { compact, dateTime, duration, number } from "../ui/format.js";
import { button, card, emptyState, pageHead, select, status, table } from "../ui/parts.js";
import { chart } from "../ui/results.js";

const pageSize = 50;

/** @param {RunRecord[]} runs */
export function runsTable(runs) {
  const rows = runs.map((run) => [
    h("a", { class: "nowrap", href: href.run(run.run_id), "data-key": run.run_id }, dateTime(run.started)),
    status(run.status),
    [h("span", { class: "name" }, run.flow), run.error && h("p", { class: "small error clip" }, run.error.split("\n")[0])],
    run.tenants?.length ? "all" : run.tenant,
    h("span", { class: "muted" }, run.trigger),
    number(run.rows),
    run.status !== "running" && duration(run.seconds),
  ]);
  return table(["Started", "Status", "Flow", "Tenant", "Trigger", "#Rows", "#Time"], rows);
}

/** @param {import("../main.js").Visit} visit */
export async function runsPage({ query, project, signal }) {
  const filter = Object.fromEntries(["flow", "tenant", "status"].map((name) => [name, query.get(name) ?? ""]));
  /** @type {(before?: string) => Promise<RunRecord[]>} */
  const read = (before = "") => get("runs", { ...filter, limit: String(pageSize), before });
  let [runs, flows] = await Promise.all([read(), /** @type {Promise<FlowSummary[]>} */ (get("flows"))]);
  let hasMore = runs.length === pageSize;

  const body = h("div", { class: "stack loose" });
  const more = async () => {
    const older = await read(runs.at(-1)?.run_id);
    [runs, hasMore] = [[...runs, ...older], older.length === pageSize];
    draw();
  };
  const draw = () =>
    redraw(body, () => {
      if (runs.length === 0)
        return emptyState("clock", "No runs", "Runs from here, from schedules and from the command line all show on this page.");
      const ended = runs.filter((run) => run.status !== "running").slice(0, pageSize);
      const charts = ended.length > 1 && [
        card(
          "Time",
          chart(ended, (run) => run.seconds, duration),
        ),
        card(
          "Rows",
          chart(ended, (run) => run.rows, compact),
        ),
      ];
      return [
        charts && h("div", { class: "columns" }, charts),
        h("div", { class: "card flush" }, runsTable(runs)),
        hasMore && button("Show older runs", more),
      ];
    });
  poll(signal, runs, read, (latest) => {
    // Older pages stay, unless so many runs are new that there would be a gap.
    const joint = runs.findIndex((run) => run.run_id === latest.at(-1)?.run_id);
    if (joint < 0) hasMore = latest.length === pageSize;
    runs = [...latest, ...(joint < 0 ? [] : runs.slice(joint + 1))];
    draw();
  });
  draw();

  /** @param {string} name @param {string} all @param {(string | [string, string])[]} choices */
  const picker = (name, all, choices) =>
    select(`Filter by ${name}`, [["", all], ...choices], filter[name], (value) => {
      location.hash = href.page("runs", { ...filter, [name]: value });
    });
  const pickers = [
    picker(
      "flow",
      "All flows",
      flows.map((flow) => [flow.path, flow.name || flow.path]),
    ),
    project.tenants.length > 0 && picker("tenant", "All tenants", project.tenants),
    picker("status", "Any status", ["succeeded", "partial", "failed", "stopped", "cancelled", "running", "died", "missed", "skipped"]),
  ];
  return h("div", { class: "page" }, pageHead("Runs", "Newest first, in this browser's time zone", pickers), body);
}
