// The tabs below the canvas: problems, a preview, a trial, and the run on show.

import { href } from "../api.js";
import { h, redraw } from "../ui/dom.js";
import { count, duration } from "../ui/format.js";
import { button, iconButton, notice, status, tabs } from "../ui/parts.js";
import { LogView, liveNotice, retry, runButtons } from "../ui/run.js";
import { allClear, problemList } from "./problems.js";
import { planPane, previewPane } from "./trials.js";

/** @import { Workspace } from "./workspace.js" */

/** @param {Workspace} workspace */
function runPane(workspace) {
  const { run } = workspace;
  if (!run) return h("p", { class: "muted" }, "Run the flow to watch its rows move.");
  const { record } = run;
  const failures = [...run.nodes.values()].flatMap((node) => Object.entries(node.sources ?? {})).filter(([, source]) => source.error);
  const head = h(
    "div",
    { class: "row" },
    status(record.status),
    h(
      "span",
      { class: "muted grow" },
      [record.tenant, !run.isRunning && `${count(record.rows, "row")} in ${duration(record.seconds)}`].filter(Boolean).join(" · "),
    ),
    runButtons(run, async () => {
      const id = (await workspace.save()) && (await retry(run));
      if (id) await workspace.watch(id);
    }),
    h("a", { class: "button", href: href.run(record.run_id), "data-key": "details" }, "Details"),
    !run.isRunning && button("Clear", () => workspace.watch(), { class: "ghost" }),
  );
  return h(
    "div",
    { class: "stack" },
    head,
    liveNotice(run),
    record.error && notice({ message: record.error }),
    !record.error && failures.slice(0, 3).map(([name, source]) => notice({ message: `${name}: ${source.error}` })),
  );
}

/** @param {Workspace} workspace @param {(file: string, line: number) => void} showSource */
export function drawer(workspace, showSource) {
  const [strip, body] = [h("div", { class: "strip" }), h("div", { class: "body", role: "tabpanel", tabIndex: -1 })];
  const trials = { preview: previewPane(workspace, showSource), plan: planPane(workspace, showSource) };
  const element = h("section", { class: "drawer", ariaLabel: "Results" }, strip, body);
  const [outcome, log] = [h("div"), new LogView()];
  const panes = {
    preview: trials.preview.element,
    plan: trials.plan.element,
    run: h("div", { class: "stack run-pane" }, outcome, log.element),
  };
  let open = "";

  const drawStrip = () => {
    const { problems } = workspace.draft.view;
    const tone = problems.every((problem) => problem.warning) ? "warning" : "error";
    const badge = problems.length > 0 && h("span", { class: `count ${tone}` }, problems.length);
    const state = workspace.run && h("span", { class: `status ${workspace.run.record.status}` });
    /** @type {[string, import("../ui/dom.js").Child][]} */
    const items = [
      ["problems", ["Problems", badge]],
      ["preview", "Preview"],
      ["plan", "Try"],
      ["run", ["Run", state]],
    ];
    redraw(strip, () => [
      tabs(items, open, (name) => show(name === open ? "" : name)),
      open && iconButton("down", "Hide the results", () => show("")),
    ]);
  };
  const drawLog = () => {
    log.element.hidden = !workspace.run;
    log.show(workspace.run?.log ?? []);
  };
  const drawBody = () => {
    const { problems } = workspace.draft.view;
    if (open === "problems") redraw(body, () => (problems.length > 0 ? problemList(workspace, problems, showSource) : allClear()));
    if (open === "run") redraw(outcome, () => runPane(workspace));
    if (open === "run") drawLog();
    if (open === "preview" || open === "plan") trials[open].drawForm();
  };
  const show = (/** @type {string} */ name) => {
    open = name;
    body.hidden = !name;
    element.dataset.open = name;
    if (name === "preview" || name === "plan" || name === "run") body.replaceChildren(panes[name]);
    drawStrip();
    drawBody();
  };

  workspace.on(["change", "typed"], () => {
    drawStrip();
    if (open !== "run") drawBody();
  });
  // A button that is replaced between its press and its release would not be clicked.
  let shownRun = "";
  workspace.on(["run"], () => {
    const { record, isCutOff, isCancelling } = workspace.run ?? {};
    const state = `${record?.run_id} ${record?.status} ${isCutOff} ${isCancelling}`;
    if (state !== shownRun) drawStrip();
    if (open === "run") (state === shownRun ? drawLog : drawBody)();
    shownRun = state;
  });
  show("");
  return {
    element,
    show,
    preview() {
      trials.preview.aim();
      show("preview");
      trials.preview.start();
    },
    plan() {
      show("plan");
      trials.plan.start();
    },
  };
}
