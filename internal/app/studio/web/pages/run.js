// One run: what each node and source did, its SQL and its log.

import { get, href } from "../api.js";
import { changesTable } from "../mirror/changes.js";
import { inputsOf, launch, proofCards } from "../mirror/proof.js";
import { LiveRun } from "../model/live.js";
import { dialog } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { count, dateTime, duration, number, show } from "../ui/format.js";
import { button, card, figure, notice, pageHead, status, table } from "../ui/parts.js";
import { finalSQL } from "../ui/results.js";
import { LogView, liveNotice, retry, runButtons } from "../ui/run.js";
import { lookbackAdvice } from "./fleet.js";
import { runsTable } from "./runs.js";

/** @param {NodeResult} node */
function details({ details = {}, message }) {
  const counts = Object.entries({ ...details, ...details.outputs }).filter(([, value]) => typeof value === "number");
  return [message, ...counts.map(([name, value]) => `${number(Number(value))} ${name.replaceAll("_", " ")}`)].filter(Boolean).join(" · ");
}

/** @param {[string, NodeResult][]} nodes */
function nodesCard(nodes) {
  const longest = Math.max(...nodes.map(([, node]) => node.seconds ?? 0)) || 1;
  const rows = nodes.map(([id, node]) => [
    [h("span", { class: "name" }, id), " ", h("span", { class: "muted small" }, node.type)],
    status(node.status),
    h("span", { class: "muted" }, details(node)),
    number(node.rows),
    node.seconds ? duration(node.seconds) : "",
    h("div", { class: "meter", style: { "--share": (node.seconds ?? 0) / longest } }),
  ]);
  return rows.length > 0 && card("Nodes", table(["Node", "Status", "Details", "#Rows", "#Time", ""], rows));
}

/** Runs again for a store that the guard on deletes has stopped. @param {RunRecord} record @param {string} store */
function allowDeletes(record, store) {
  const why = h(
    "p",
    {},
    `The rows that ${store} no longer has are deleted from the target, however many they are. Check first that its database is whole.`,
  );
  const [kind, repair] =
    record.trigger === "reconcile" ? /** @type {const} */ (["reconcile", true]) : /** @type {const} */ (["runs", undefined]);
  return dialog(`Delete the rows of ${store}?`, why, {
    "Delete them": () => launch(kind, { ...inputsOf(record, [store]), repair, allow_deletes: true }),
  });
}

/** @param {[string, NodeResult][]} nodes @param {RunRecord} record */
function sourcesCard(nodes, record) {
  const sources = nodes.flatMap(([id, node]) => Object.entries(node.sources ?? {}).map(([name, source]) => ({ id, name, ...source })));
  const failed = sources.filter((source) => source.status === "failed");
  const rows = [...failed, ...sources.filter((source) => source.status !== "failed")].map((source) => [
    h("span", { class: "name" }, source.name),
    h("span", { class: "muted" }, source.id),
    status(source.status),
    [
      h("p", { class: "small error lines" }, source.error),
      source.error?.includes("--allow-deletes") &&
        button("Allow these deletes", () => allowDeletes(record, source.name), { class: "small" }),
    ],
    number(source.rows),
    source.seconds ? duration(source.seconds) : "",
  ]);
  const title = `${count(sources.length, "source")}${failed.length > 0 ? `, ${failed.length} failed` : ""}`;
  return (
    (sources.length > 1 || failed.length > 0) &&
    card(
      title,
      h("div", { class: "tall", tabIndex: 0, "data-scroll": "sources" }, table(["Source", "Node", "Status", "", "#Rows", "#Time"], rows)),
    )
  );
}

/** @param {[string, NodeResult][]} nodes */
function gatesCard(nodes) {
  const rows = nodes.flatMap(([id, node]) =>
    Object.entries(node.details?.rules ?? {}).map(([name, rule]) => [
      h("span", { class: "name" }, name),
      h("span", { class: "muted" }, id),
      status(rule.passed ? "passed" : "failed"),
      number(rule.checked),
      rule.failed !== undefined && number(rule.failed),
    ]),
  );
  return rows.length > 0 && card("Quality gates", table(["Rule", "Node", "Result", "#Checked", "#Failed"], rows));
}

/** @param {string} title @param {[string, unknown][]} values */
function valuesCard(title, values) {
  const rows = values.map(([name, value]) => [h("code", {}, name), h("pre", { class: "value" }, show(value))]);
  return rows.length > 0 && card(title, table(["Name", "Value"], rows));
}

/** @param {LiveRun} run */
function head(run) {
  const { run_id: id, flow, path, tenant, trigger, retry_of: retried, parent } = run.record;
  const onretry = async () => {
    const next = await retry(run);
    if (next) location.hash = href.run(next);
  };
  const about = [
    [id, tenant && `tenant ${tenant}`, trigger].filter(Boolean).join(" · "),
    retried && [" of ", h("a", { href: href.run(retried) }, retried)],
    parent && [" · within ", h("a", { href: href.run(parent) }, parent)],
  ];
  return pageHead(
    flow,
    about,
    h("a", { class: "button", href: href.flow(path, { run: id }) }, "Show on the canvas"),
    runButtons(run, onretry),
  );
}

/** @param {LiveRun} run @param {RunRecord[]} children */
function body(run, children) {
  const { record } = run;
  const nodes = [...run.nodes].sort(([a], [b]) => (record.order?.indexOf(a) ?? 0) - (record.order?.indexOf(b) ?? 0));
  const tables = nodes.flatMap(([, node]) => node.tables ?? []);
  const sql = finalSQL(record.sql ?? []).filter(Boolean);
  const params = Object.entries(record.params ?? {});
  const variables = Object.entries(record.result?.variables ?? {}).filter(([name]) => !Object.hasOwn(record.params ?? {}, name));
  const figures = [
    figure("Status", status(record.status)),
    figure("Started", dateTime(record.started)),
    figure("Time", run.isRunning ? "…" : duration(record.seconds)),
    record.trigger !== "reconcile" && figure("Rows written", run.isRunning ? "…" : number(record.rows)),
    record.start && figure("Window", h("span", { class: "small" }, `${record.start} to ${record.end || "now"}`)),
  ];
  return [
    liveNotice(run),
    h("div", { class: "figures" }, figures),
    record.error && notice({ message: record.error }),
    children.length > 0 && card("Runs within this one", runsTable(children)),
    ...proofCards(record),
    nodesCard(nodes),
    sourcesCard(nodes, record),
    tables.length > 0 && card("Tables", changesTable(tables)),
    gatesCard(nodes),
    record.result?.lookback && card("Lookback", lookbackAdvice(record.result.lookback)),
    h("div", { class: "columns" }, valuesCard("Parameters", params), valuesCard("Variables", variables)),
    sql.length > 0 && card("SQL", h("div", { class: "stack loose" }, sql)),
  ];
}

/** @param {import("../main.js").Visit} visit */
export async function runPage({ rest: id, signal }) {
  /** @type {() => Promise<RunRecord[]>} */
  const readChildren = () => get("runs", { parent: id, limit: "500" });
  let [run, children] = await Promise.all([LiveRun.open(id), readChildren()]);
  const [top, rest] = [h("div"), h("div", { class: "stack loose" })];
  const drawHead = () => redraw(top, () => head(run));
  const log = new LogView();
  const drawBody = () => {
    redraw(rest, () => body(run, children));
    log.show(run.log);
  };
  const follow = async () => {
    await run.follow(drawBody, signal);
    children = await readChildren();
    drawHead();
    drawBody();
  };
  drawHead();
  drawBody();
  if (run.isRunning) follow();
  return h("div", { class: "page" }, top, h("div", { class: "stack loose" }, rest, card("Log", log.element)));
}
