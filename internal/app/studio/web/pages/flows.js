// The project's flows.

import { ApiError, call, escapePath, get, href } from "../api.js";
import { labelled } from "../forms/controls.js";
import { poll } from "../model/poll.js";
import { dialog } from "../ui/dialog.js";
import { h, redraw } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { button, emptyState, iconButton, pageHead, status, table, when } from "../ui/parts.js";
import { bars } from "../ui/results.js";

/** What the Flows page and the Mirror page each list and make. */
const kinds = {
  flow: {
    title: "Flows",
    text: "nodes: []\n",
    address: href.flow,
    about: "A flow is a file in the project's flows folder.",
  },
  mirror: {
    title: "Mirror",
    text: "nodes:\n  - id: stores\n    type: mirror\n",
    address: href.mirror,
    about: "A mirror keeps every table of your stores equal in one database. Add their connections, and then choose New mirror.",
  },
};

/** @param {Project} project @param {FlowSummary[]} flows @param {keyof typeof kinds} kind */
function newFlow(project, flows, kind) {
  const name = h("input", { type: "text", required: true, pattern: "[\\p{L}\\p{N}_][\\p{L}\\p{N}_\\-\\/]*", autocomplete: "off" });
  const create = async () => {
    const namesake = flows.find((flow) => flow.name === name.value.split("/").at(-1));
    if (namesake) throw new Error(`${namesake.path} is called ${namesake.name} already.`);
    const path = `${project.flows_folder}${name.value}.yaml`;
    // Without a project file, the flow would take its own folder for the project.
    const marker = project.flows_folder && !project.has_file ? [{ path: "starflow.yaml", text: "" }] : [];
    await call("PUT", "files", { files: [...marker, { path, text: kinds[kind].text }] }).catch((error) => {
      throw error instanceof ApiError && error.status === 409 ? new Error(`${path} exists already.`) : error;
    });
    location.hash = kinds[kind].address(path);
  };
  return dialog(`New ${kind}`, labelled("Name", name, { doc: "Letters, digits, _ and -. It is saved as `flows/NAME.yaml`." }), {
    Create: create,
  });
}

const namingNotes = {
  Rename:
    "The file is renamed too. Its runs so far stay in the history under the old name, and can no longer be retried. A command or a cron job that names the file needs changing.",
  Duplicate: "The copy has no schedule. It writes to the same targets, and shares any included file, script or SQL file.",
};

/** @param {FlowSummary} flow @param {"Rename" | "Duplicate"} action */
function askForName(flow, action) {
  const box = h("input", { type: "text", required: true, value: action === "Rename" ? flow.name : `${flow.name}_copy`, ariaLabel: "Name" });
  const send = () => call("POST", action.toLowerCase(), { flow: flow.path, name: box.value.trim() });
  const outcome = dialog(`${action} ${flow.name}`, labelled("Name", box, { doc: namingNotes[action] }), { [action]: send });
  box.select();
  return outcome;
}

/** @param {FlowSummary} flow */
function askToDelete({ name, path, schedule }) {
  const what = [h("code", {}, path), " is moved to ", h("code", {}, ".starflow/deleted"), ". Its history, and what it has loaded, stay."];
  const content = h("p", {}, what, schedule && " Its schedule ends.");
  return dialog(`Delete ${name}?`, content, { Delete: () => call("DELETE", `flows/${escapePath(path)}`) });
}

/** @param {FlowSummary} flow @param {keyof typeof kinds} kind @param {() => void} reload */
function drawFlow(flow, kind, reload) {
  const { name, path, description, error, warning, schedule, runs } = flow;
  const actions = [
    iconButton("pencil", `Rename ${path}`, () => askForName(flow, "Rename").then(reload)),
    iconButton("copy", `Duplicate ${path}`, () => askForName(flow, "Duplicate").then(reload)),
    iconButton("trash", `Delete ${path}`, () => askToDelete(flow).then(reload)),
  ];
  const about = error ? h("p", { class: "small error" }, error.split("\n")[0]) : h("p", { class: "small muted" }, description || path);
  const last = runs[0] && h("a", { class: "plain row", href: href.run(runs[0].run_id) }, status(runs[0].status), when(runs[0].started));
  const next = schedule?.paused ? status("paused") : schedule?.next?.[0] && when(schedule.next[0]);
  const none = (/** @type {string} */ text) => h("span", { class: "faint" }, text);
  return [
    [
      h("a", { class: "name", href: kinds[kind].address(path) }, name || path),
      about,
      warning && h("p", { class: "small warning" }, warning.split("\n")[0]),
    ],
    last ?? none("Never run"),
    runs.length > 0 &&
      h(
        "div",
        { class: "spark" },
        bars(runs, (run) => run.seconds),
      ),
    next || (schedule ? status("broken") : none("Not scheduled")),
    h("div", { class: "row end tight" }, actions),
  ];
}

/** @param {import("../main.js").Visit} visit @param {keyof typeof kinds} [kind] */
export async function flowsPage({ project, signal }, kind = "flow") {
  /** @type {() => Promise<FlowSummary[]>} */
  const read = () => get("flows");
  let flows = await read();
  const [total, list] = [h("span"), h("div", { tabIndex: -1 })];
  const add = button(`New ${kind}`, () => newFlow(project, flows, kind), { icon: "add", class: "primary" });
  const show = (/** @type {FlowSummary[]} */ latest) => {
    flows = latest;
    const words = search.value.toLowerCase();
    const listed = flows.filter((flow) => kind === "flow" || flow.mirrors);
    const found = listed.filter((flow) => `${flow.name} ${flow.path} ${flow.description}`.toLowerCase().includes(words));
    const rows = found.map((flow) => drawFlow(flow, kind, async () => show(await read())));
    total.textContent = count(listed.length, kind);
    redraw(list, () =>
      listed.length > 0
        ? h("div", { class: "card flush" }, table(["Flow", "Last run", "Recent runs", "Next run", ""], rows))
        : emptyState("tidy", `No ${kind}s yet`, kinds[kind].about),
    );
  };
  const search = h("input", { type: "search", placeholder: "Find a flow", ariaLabel: "Find a flow", oninput: () => show(flows) });
  show(flows);
  poll(signal, flows, read, show);
  return h("div", { class: "page" }, pageHead(kinds[kind].title, total, search, add), list);
}
