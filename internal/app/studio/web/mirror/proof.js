// What a reconcile found, and the repair of it.

import { call, get, href } from "../api.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { count, dateTime, number, show } from "../ui/format.js";
import { button, card, status, table } from "../ui/parts.js";

const shownRows = 1000;

/** @param {Comparison} comparison */
const wrong = ({ missing, extra, changed }) => missing + extra + changed;

/** @param {Comparison} comparison */
function verdict(comparison) {
  if (comparison.repaired) return "repaired";
  if (wrong(comparison) > 0) return "differs";
  return comparison.unread?.length ? "incomplete" : "agrees";
}

/** Starts a run or a reconcile, and opens its page. @param {"runs" | "reconcile"} kind @param {object} request */
export async function launch(kind, request) {
  location.hash = href.run(/** @type {{run_id: string}} */ (await call("POST", kind, request)).run_id);
}

/** The request that gives another run the inputs of one. @param {RunRecord} record @param {string[]} [sources] */
export function inputsOf({ path, tenant, params = {}, start, end, sources: own }, sources = own) {
  const hidden = Object.keys(params).find((name) => show(params[name]).includes("***"));
  if (hidden) throw new Error(`The parameter ${hidden} held a secret, which the history does not keep.\nUse the command line, with -p.`);
  return { flow: path, tenant, params, start, end, sources };
}

const repairNote =
  "A repair compares again. It then writes the rows that are missing or changed, and deletes the extra ones from the target.";

/** @param {Comparison[]} comparisons @param {string} [source] whose rows alone are listed */
function rowsTable(comparisons, source) {
  const rows = comparisons.flatMap((comparison) =>
    (comparison.different_rows ?? [])
      .filter((row) => !source || !row.source || row.source === source)
      .map((row) => [
        comparison.table,
        row.source,
        h(
          "code",
          { class: "lines" },
          Object.entries(row.key)
            .map(([name, value]) => `${name}=${show(value)}`)
            .join(", "),
        ),
        row.kind,
        row.columns?.join(", "),
      ]),
  );
  const isCut = rows.length > shownRows || comparisons.some((one) => wrong(one) > (one.different_rows?.length ?? 0));
  return [
    h(
      "div",
      { class: "tall differences", tabIndex: 0 },
      table(["Table", "Store", "Row", "In the target", "Columns"], rows.slice(0, shownRows)),
    ),
    isCut && h("p", { class: "help" }, "These are the first. ", h("code", {}, "starflow reconcile --report"), " writes more to a file."),
  ];
}

/** Shows one store's wrong rows, and offers to repair them. @param {Proof} proof @param {string} source @param {string} [only] a table */
export async function showDifferences({ run_id: id }, source, only) {
  /** @type {RunRecord} */
  const record = await get(`runs/${encodeURIComponent(id)}`);
  const comparisons = (record.result?.comparisons ?? []).filter((one) => !one.repaired && (!only || one.table === only));
  const about = h("p", { class: "muted" }, `As of ${dateTime(record.started)}. ${repairNote} It covers all the tables of ${source}.`);
  await dialog(`Wrong rows of ${source}`, [rowsTable(comparisons, source), about], {
    [`Repair ${source}`]: () => launch("reconcile", { ...inputsOf(record, [source]), repair: true }),
  });
}

/** @param {RunRecord} record of a reconcile */
export function proofCards(record) {
  const comparisons = record.result?.comparisons ?? [];
  const differing = comparisons.filter((one) => wrong(one) > 0);
  const rows = [...differing, ...comparisons.filter((one) => wrong(one) === 0)].map((one) => [
    h("span", { class: "name" }, one.table),
    status(verdict(one)),
    ...[one.source_rows, one.target_rows, one.missing, one.extra, one.changed, one.newer].map((n) =>
      h("span", { class: n ? "" : "faint" }, number(n)),
    ),
  ]);
  const left = differing.filter((one) => !one.repaired).reduce((sum, one) => sum + wrong(one), 0);
  const repair = () =>
    dialog(`Repair ${count(left, "row")}?`, h("p", {}, repairNote), {
      Repair: () => launch("reconcile", { ...inputsOf(record), repair: true }),
    });
  const headings = ["Table", "Verdict", "#In the stores", "#In the target", "#Missing", "#Extra", "#Changed", "#Newer"];
  return [
    rows.length > 0 && card("Proof", table(headings, rows)),
    differing.length > 0 &&
      card(
        left > 0 ? "Wrong rows" : "Rows that were repaired",
        rowsTable(differing),
        left > 0 && h("div", {}, button("Repair", repair, { class: "primary" })),
      ),
  ];
}
