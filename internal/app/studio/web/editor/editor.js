// The page on which a flow is edited and run.

import { href } from "../api.js";
import { Draft } from "../model/draft.js";
import { dialog } from "../ui/dialog.js";
import { commitHeldText, fill, h, redraw } from "../ui/dom.js";
import { button, tabs } from "../ui/parts.js";
import { drawer } from "./drawer.js";
import { inspector } from "./inspector.js";
import { saving } from "./saving.js";
import { source } from "./source.js";
import { stage } from "./stage.js";
import { Workspace } from "./workspace.js";

/** Asks for a run's inputs, and starts it. @param {Workspace} workspace @returns {Promise<string>} its id, or "" */
async function askToRun(workspace) {
  const { draft, inputs } = workspace;
  await draft.settle();
  const form = inputs.form("run");
  let id = "";
  const start = async () => {
    id = await workspace.start();
  };
  const content = form.childElementCount > 0 ? form : h("p", { class: "muted" }, "This flow takes no parameters.");
  await dialog(`Run ${draft.view.name}`, content, { [draft.isDirty ? "Save and run" : "Run"]: start });
  return id;
}

/** @param {import("../main.js").Visit} visit */
export async function editorPage(visit) {
  const draft = await Draft.open(visit.rest, visit.signal);
  const workspace = new Workspace(draft, visit);
  const [title, modes] = [h("h1"), h("div", { class: "modes" })];

  const showMode = (/** @type {string} */ mode) => {
    graph.element.hidden = mode !== "canvas";
    text.element.hidden = mode !== "source";
    /** @type {[string, string][]} */
    const items = [
      ["canvas", "Canvas"],
      ["source", "Source"],
    ];
    redraw(modes, () => tabs(items, mode, (chosen) => (chosen === "source" ? showSource() : showMode(chosen))));
  };
  /** @type {(file?: string, line?: number) => Promise<void>} */
  const showSource = async (file, line) => {
    commitHeldText();
    await draft.outbox.settle();
    showMode("source");
    text.open(file, line);
  };
  const edit = () => /** @type {HTMLElement | null} */ (panel.querySelector("input, select, textarea"))?.focus();
  const results = drawer(workspace, showSource);
  const graph = stage(workspace, { edit, preview: results.preview, showSource });
  const text = source(workspace);
  const panel = inspector(workspace, results);
  const { controls, warning, update } = saving(draft, visit);

  const run = async () => {
    const id = await askToRun(workspace);
    if (!id) return;
    results.show("run");
    await workspace.watch(id);
  };
  const drawTitle = () => {
    fill(title, draft.view.name || draft.view.path);
    update();
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
    else if (event.key === "Escape" && panel.contains(/** @type {Node} */ (event.target))) graph.canvas.focus();
  };
  workspace.on(["change", "typed"], drawTitle);
  drawTitle();
  showMode("canvas");
  const shownRun = visit.query.get("run");
  if (shownRun) {
    results.show("run");
    workspace.watch(shownRun);
  }

  const toolbar = h(
    "div",
    { class: "toolbar" },
    h("div", { class: "row grow" }, title, h("span", { class: "muted path" }, draft.view.path)),
    modes,
    h(
      "div",
      { class: "row grow end" },
      controls,
      h("a", { class: "button", href: href.page("runs", { flow: draft.view.path }) }, "History"),
      button("Run", run, { icon: "play", class: "primary", title: "Run (Ctrl+Enter)" }),
    ),
  );
  const centre = h("div", { class: "centre" }, warning, graph.element, text.element, results.element);
  return h("div", { class: "editor-page", onkeydown }, toolbar, centre, panel);
}
