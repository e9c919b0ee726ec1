// The project's flows.

import { ApiError, call, get, href } from "../api.js";
import { labelled } from "../forms/controls.js";
import { dialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { button, emptyState, pageHead, status, table, when } from "../ui/parts.js";
import { bars } from "../ui/results.js";

/** @param {Project} project */
function newFlow(project) {
  const name = h("input", { type: "text", required: true, pattern: "[\\p{L}\\p{N}_][\\p{L}\\p{N}_\\-\\/]*", autocomplete: "off" });
  const create = async () => {
    const path = `${project.flows_folder}${name.value}.yaml`;
    // Without a project file, the flow would take its own folder for the project.
    const marker = project.flows_folder && !project.has_file ? [{ path: "starflow.yaml", text: "" }] : [];
    await call("PUT", "files", { files: [...marker, { path, text: "nodes: []\n" }] }).catch((error) => {
      throw error instanceof ApiError && error.status === 409 ? new Error(`${path} exists already.`) : error;
    });
    location.hash = href.flow(path);
  };
  return dialog("New flow", labelled("Name", name, { doc: "Letters, digits, _ and -. It is saved as `flows/NAME.yaml`." }), {
    Create: create,
  });
}

/** @param {FlowSummary} flow */
function drawFlow({ name, path, description, error, schedule, runs }) {
  const about = error ? h("p", { class: "small error" }, error.split("\n")[0]) : h("p", { class: "small muted" }, description || path);
  const last = runs[0] && h("a", { class: "plain row", href: href.run(runs[0].run_id) }, status(runs[0].status), when(runs[0].started));
  const next = schedule?.paused ? status("paused") : schedule?.next?.[0] && when(schedule.next[0]);
  const none = (/** @type {string} */ text) => h("span", { class: "faint" }, text);
  return [
    [h("a", { class: "name", href: href.flow(path) }, name || path), about],
    last ?? none("Never run"),
    runs.length > 0 &&
      h(
        "div",
        { class: "spark" },
        bars(runs, (run) => run.seconds),
      ),
    next || none("Not scheduled"),
  ];
}

/** @param {import("../main.js").Visit} visit */
export async function flowsPage({ project }) {
  /** @type {FlowSummary[]} */
  const flows = await get("flows");
  const add = () => button("New flow", () => newFlow(project), { icon: "add", class: "primary" });
  if (flows.length === 0) {
    return h(
      "div",
      { class: "page" },
      pageHead("Flows", ""),
      emptyState("tidy", "No flows yet", "A flow is a file in the project's flows folder.", add()),
    );
  }
  const list = h("div", { class: "card flush" });
  const draw = () => {
    const words = search.value.toLowerCase();
    const found = flows.filter((flow) => `${flow.name} ${flow.path} ${flow.description}`.toLowerCase().includes(words));
    fill(list, table(["Flow", "Last run", "Recent runs", "Next run"], found.map(drawFlow)));
  };
  const search = h("input", { type: "search", placeholder: "Find a flow", ariaLabel: "Find a flow", oninput: draw });
  draw();
  return h("div", { class: "page" }, pageHead("Flows", count(flows.length, "flow"), search, add()), list);
}
