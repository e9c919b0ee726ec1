// A flow's sources by its runs, with their freshness, their drift and advice on the lookback.

import { get, href } from "../api.js";
import { option, textBox } from "../forms/controls.js";
import { gridLegend, tableCells, tableNames } from "../mirror/grid.js";
import { launch, showDifferences } from "../mirror/proof.js";
import { poll } from "../model/poll.js";
import { h, redraw } from "../ui/dom.js";
import { count, dateTime, number } from "../ui/format.js";
import { button, card, emptyState, figure, notice, pageHead, select, status, table, tabs, when } from "../ui/parts.js";
import { describeRun } from "../ui/results.js";

/** @param {Lookback} lookback */
export function lookbackAdvice({ needed, source, in_use: inUse, recent }) {
  const bold = (/** @type {string} */ text) => h("b", {}, text);
  return h(
    "div",
    { class: "stack" },
    h(
      "p",
      {},
      "Rows",
      source && [" of ", bold(source)],
      " arrived up to ",
      bold(needed),
      " behind the cursor.",
      inUse && [" The flow looks back ", bold(inUse), "."],
    ),
    h(
      "p",
      { class: "muted" },
      recent !== needed && ["Earlier runs needed up to ", bold(recent), ". "],
      "Keep the lookback well above that: a row that comes later is never read.",
    ),
  );
}

/** @param {FleetSource} source */
const isTroubled = (source) => source.state !== "fresh";

/** @param {FleetSource} source */
const failures = (source) => source.cells.filter((cell) => cell?.status === "failed").length;

/** A cell for each run, darker where it read more rows. @param {FleetSource} source @param {RunRecord[]} runs */
function strip(source, runs) {
  const { cells } = source;
  const most = Math.max(1, ...cells.map((cell) => cell?.rows ?? 0));
  const drawn = cells.map((cell) => {
    const shade = cell?.status === "succeeded" ? `shade-${Math.ceil((3 * cell.rows) / most)}` : (cell?.status ?? "");
    return h("i", { class: shade });
  });
  const element = h("div", { class: "cells", role: "img", ariaLabel: `${failures(source)} of ${count(runs.length, "run")} failed` }, drawn);
  // Thousands of cells share these two listeners.
  const indexOf = (/** @type {Event} */ event) => drawn.indexOf(/** @type {HTMLElement} */ (event.target));
  element.onpointerover = (event) => {
    const [cell, run] = [cells[indexOf(event)], runs[indexOf(event)]];
    const outcome = cell ? `${cell.status}, ${count(cell.rows, "row")}\n${cell.error ?? ""}` : "not read";
    element.title = run ? `${dateTime(run.started)}: ${outcome}` : "";
  };
  element.onclick = (event) => {
    if (indexOf(event) >= 0) location.hash = href.run(runs[indexOf(event)].run_id);
  };
  return element;
}

const runLegend = [
  ["shade-0", "no rows"],
  ["shade-1", "few"],
  ["shade-3", "many"],
  ["failed", "failed"],
  ["cancelled", "not loaded"],
  ["", "not read"],
];

/** @param {FleetSource} source */
function lastProof({ name, proof }) {
  if (!proof) return h("span", { class: "faint" }, "never");
  const wrong = Object.values(proof.wrong ?? {}).reduce((sum, rows) => sum + rows, 0);
  const verdict = wrong
    ? button(count(wrong, "wrong row"), () => showDifferences(proof, name), { class: "link error", key: `wrong ${name}` })
    : h("a", { class: "plain", href: href.run(proof.run_id) }, status(proof.verdict));
  return h("div", { class: "row nowrap" }, verdict, when(proof.started));
}

/** @typedef {{words: string, onlyTroubled: boolean, byTable: boolean}} Filter which sources are shown, and how */

/** @param {FleetView} fleet @param {Filter} filter @param {() => void} draw */
function sourcesCard({ sources, runs, tables }, filter, draw) {
  const byTable = filter.byTable ? tables : null;
  const hasSeveralNodes = sources.some((source) => source.node !== sources[0].node);
  const sorted = sources.toSorted(
    (a, b) =>
      Number(isTroubled(b)) - Number(isTroubled(a)) ||
      Number(!a.proof?.wrong) - Number(!b.proof?.wrong) ||
      failures(b) - failures(a) ||
      a.name.localeCompare(b.name, "en", { numeric: true }),
  );
  const grid = table(
    ["Source", "State", byTable ? "" : "Runs", "Last loaded", "Last new rows", "Last proof"],
    sorted.map((source) => [
      [h("span", { class: "name" }, source.name), hasSeveralNodes && h("span", { class: "muted small" }, ` ${source.node}`)],
      [status(source.state), source.error && h("p", { class: "small error lines reason" }, source.error)],
      byTable ? tableCells(source, byTable) : strip(source, runs),
      when(source.loaded),
      when(source.last_rows),
      lastProof(source),
    ]),
  );
  grid.dataset.scroll = "sources";
  const links = runs.map((run) =>
    h("a", { class: run.status, href: href.run(run.run_id), title: describeRun(run), ariaLabel: describeRun(run) }),
  );
  grid.querySelectorAll("th")[2].append(...(byTable ? [tableNames(byTable)] : [", oldest first", h("div", { class: "cells" }, links)]));
  const rows = [...grid.querySelectorAll("tbody tr")];
  const narrow = (/** @type {Partial<Filter>} */ change) => {
    const { words, onlyTroubled } = Object.assign(filter, change);
    for (const [i, source] of sorted.entries()) {
      rows[i].toggleAttribute("hidden", !source.name.toLowerCase().includes(words.toLowerCase()) || (onlyTroubled && !isTroubled(source)));
    }
  };
  const search = textBox({ label: "Find a source", placeholder: "Find a source", key: "search", type: "search" }, filter.words, (words) =>
    narrow({ words }),
  );
  const troubled = option({ label: "Only those not fresh", key: "troubled" }, filter.onlyTroubled, (on) => narrow({ onlyTroubled: on }));
  narrow({});
  const key = (byTable ? gridLegend : runLegend).map(([shade, text]) => h("span", { class: "cells" }, h("i", { class: shade }), text));
  const switchTo = (/** @type {string} */ mode) => {
    filter.byTable = mode === "tables";
    draw();
  };
  const modes =
    tables &&
    tabs(
      [
        ["tables", "Tables"],
        ["runs", "Runs"],
      ],
      byTable ? "tables" : "runs",
      switchTo,
    );
  return h(
    "section",
    { class: "card flush fleet" },
    h("div", { class: "row bar" }, modes, search, troubled, h("span", { class: "legend" }, key)),
    grid,
  );
}

/** @param {FleetView} fleet @param {Filter} filter @param {() => void} draw */
function fleetContent(fleet, filter, draw) {
  const { fleets, chosen, sources, drift, compared, lookback, runs } = fleet;
  if (!chosen) {
    return [
      pageHead("Fleet", ""),
      emptyState("database", "No sources yet", "Run a flow that extracts from databases, and each of them shows here."),
    ];
  }
  const addressOf = (/** @type {Fleet} */ { path, tenant }) => href.page("fleet", { flow: path, tenant });
  const picker = select(
    "Flow and tenant",
    fleets.map((one) => [addressOf(one), [one.flow, one.tenant, count(one.sources, "source")].filter(Boolean).join(" · ")]),
    addressOf(chosen),
    (address) => location.assign(address),
  );
  const [failed, stale] = [sources.filter((source) => source.status === "failed").length, sources.filter((source) => source.stale).length];
  const unloaded = sources.filter((source) => source.state === "not loaded").length;
  const figures = [
    figure("Sources", number(sources.length)),
    figure("Fresh", number(sources.filter((source) => !isTroubled(source)).length)),
    figure("Failed last time", number(failed), failed ? "error" : ""),
    unloaded > 0 && figure("Not loaded last time", number(unloaded), "warning"),
    figure("Stale", number(stale), stale ? "warning" : ""),
  ];
  const quiet = (/** @type {string} */ text) => h("p", { class: "muted" }, text);
  const evidence = runs.find((run) => run.run_id === compared);
  const ofTables = (fleet.tables ?? []).flatMap((one) =>
    (one.drift ?? []).map((note) => (note.includes(one.name) ? note : `${one.name}: ${note}`)),
  );
  const sameness = fleet.tables
    ? "No table has gained, lost or widened a column in the runs on show."
    : "The sources that answered had the same columns.";
  const notes = [...drift, ...ofTables].map((message) => notice({ message, warning: true }));
  const advice = [
    card(
      "Schema drift",
      notes.length > 0 ? h("div", { class: "stack" }, notes) : quiet(evidence ? sameness : "No run has compared the sources' columns yet."),
      evidence &&
        h(
          "p",
          { class: "small muted" },
          "As of ",
          h("a", { href: href.run(compared) }, dateTime(evidence.started)),
          evidence !== runs.at(-1) && ". The runs since then did not compare them all.",
        ),
    ),
    !fleet.tables && card("Lookback", lookback ? lookbackAdvice(lookback) : quiet("No rows have been seen to arrive behind the cursor.")),
  ];
  const content = [h("div", { class: "figures" }, figures), h("div", { class: "columns" }, advice), sourcesCard(fleet, filter, draw)];
  const prove = button("Prove", () => launch("reconcile", { flow: chosen.path, tenant: chosen.tenant }), {
    icon: "shield",
    title: "Compares every value of the target with the sources. It changes nothing.",
  });
  return [pageHead("Fleet", `The sources of ${chosen.flow}`, picker, prove), h("div", { class: "stack loose" }, content)];
}

/** @param {import("../main.js").Visit} visit */
export async function fleetPage({ query, signal }) {
  /** @type {() => Promise<FleetView>} */
  const read = () => get("fleet", { flow: query.get("flow") ?? "", tenant: query.get("tenant") ?? "" });
  const page = h("div", { class: "page", tabIndex: -1 });
  const filter = { words: "", onlyTroubled: false, byTable: true };
  /** @type {(fleet: FleetView) => void} */
  const show = (fleet) => redraw(page, () => fleetContent(fleet, filter, () => show(fleet)));
  const first = await read();
  show(first);
  poll(signal, first, read, show, 5000);
  return page;
}
