// The page on which a mirror is set up, tried and run. It edits the flow's file, as the editor does.

import { href } from "../api.js";
import { saving } from "../editor/saving.js";
import { Workspace } from "../editor/workspace.js";
import { Form } from "../forms/form.js";
import { Draft } from "../model/draft.js";
import { fill, h, redraw } from "../ui/dom.js";
import { button, card, notice, pageHead, select } from "../ui/parts.js";
import { dryRunCard } from "./dryrun.js";
import { storesCard, targetCard } from "./stores.js";
import { tableList } from "./tables.js";

/** @param {Workspace} workspace */
const mirrorOf = ({ draft }) => draft.view.nodes.find((node) => node.type === "mirror" && !node.parent);

/** @param {Workspace} workspace @param {FlowNode} node @param {() => void} draw */
function formOf({ draft, choices, setAside }, node, draw) {
  return new Form({ draft, choices, setAside, file: node.file, base: node.path, redraw: draw });
}

/** The tables of one store, which stands for the others. @param {Workspace} workspace */
function tablesCard(workspace) {
  const [picker, list] = [h("span"), h("div", { class: "stack", tabIndex: -1 })];
  let source = "";
  /** @type {Promise<Catalog> | undefined} */
  let asked;
  /** @type {Catalog | Error | undefined} */
  let answer;
  /** @type {string[]} */
  let sources = [];
  const choose = (/** @type {string} */ name) => {
    source = name;
    draw();
  };
  const again = () => {
    workspace.catalogs.forget();
    draw();
  };
  /** @param {FlowNode} node */
  const content = (node) => {
    if (!answer) return h("span", { class: "status running" }, "reading the tables");
    if (answer instanceof Error) return notice(answer, button("Try again", again, { class: "small" }));
    return answer.source
      ? tableList(formOf(workspace, node, draw), answer.tables, search.value)
      : h("p", { class: "muted" }, "Choose a store first.");
  };
  /** @param {Promise<Catalog>} catalog */
  const read = async (catalog) => {
    [asked, answer] = [catalog, undefined];
    const outcome = await catalog.catch((/** @type {Error} */ error) => error);
    if (asked !== catalog) return;
    answer = outcome;
    if (!(outcome instanceof Error)) sources = outcome.sources ?? [];
    draw();
  };
  /** @type {() => void} */
  const draw = () => {
    const node = mirrorOf(workspace);
    if (!node) return;
    sources = workspace.catalogs.namedSources(node) ?? sources;
    if (!sources.includes(source)) source = "";
    const catalog = workspace.catalogs.of(node, source);
    if (catalog !== asked) read(catalog);
    /** @type {[string, string][]} */
    const choices = sources.map((name) => [name, `As at ${name}`]);
    redraw(picker, () => sources.length > 1 && select("Store whose tables are listed", choices, source || sources[0], choose));
    redraw(list, () => content(node));
  };
  const search = h("input", { type: "search", placeholder: "Find a table", ariaLabel: "Find a table", oninput: () => draw() });
  return { element: card("Tables", h("div", { class: "row" }, search, picker), list), draw };
}

/** @param {import("../main.js").Visit} visit */
export async function mirrorPage(visit) {
  const draft = await Draft.open(visit.rest, visit.signal);
  const workspace = new Workspace(draft, visit);
  if (!mirrorOf(workspace)) throw new Error(`${draft.view.path} has no mirror node.`);
  const { controls, warning, update } = saving(draft, visit);
  const [ends, problems] = [h("div", { class: "columns", tabIndex: -1 }), h("div", { class: "stack news" })];
  const tables = tablesCard(workspace);
  const drawNews = () => {
    fill(
      problems,
      draft.view.problems.map((problem) => notice(problem)),
    );
    update();
  };
  const draw = () => {
    const node = mirrorOf(workspace);
    if (!node) return;
    const form = formOf(workspace, node, draw);
    const variables = [...visit.project.variables, ...draft.view.variables.filter((one) => one.origin === "node").map((one) => one.name)];
    redraw(ends, () => [storesCard(form, visit.project, variables), targetCard(form, visit.project, workspace.typeOf(node)?.fields ?? [])]);
    tables.draw();
    drawNews();
  };
  const run = async () => {
    location.hash = href.run(await workspace.start());
  };
  const inputs = workspace.inputs.form("run");
  const dryRun = dryRunCard(workspace);
  inputs.addEventListener("change", tables.draw);
  inputs.addEventListener("input", () => dryRun.outcome.outdate());
  workspace.on(["change"], draw);
  workspace.on(["typed"], drawNews);
  draw();
  const head = pageHead(
    draft.view.name,
    ["Keeps the stores' tables equal in the target. Saved in ", h("a", { href: href.flow(draft.view.path) }, draft.view.path)],
    controls,
    button("Run", run, { icon: "play", class: "primary" }),
  );
  const given = inputs.childElementCount > 0 && card("Run it for", inputs);
  return h(
    "div",
    { class: "page narrow" },
    head,
    h("div", { class: "stack loose" }, warning, given, ends, tables.element, problems, dryRun.element),
  );
}
