// The connections of the project and of each tenant: adds, tests and browses them.

import { call, get } from "../api.js";
import { connectionForm } from "../forms/connection.js";
import { labelled } from "../forms/controls.js";
import { dialog } from "../ui/dialog.js";
import { fill, h, redraw } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { button, emptyState, iconButton, notice, pageHead, select, table } from "../ui/parts.js";

/** How many tables are listed at once. The search finds the others. */
const shownTables = 200;

/** Connects, and shows how that went. @param {HTMLElement} outcome @param {() => object} request @returns {Promise<Catalog | undefined>} */
async function test(outcome, request) {
  const waiting = h("span", { class: "status running" }, "connecting");
  fill(outcome, waiting);
  try {
    /** @type {Catalog} */
    const catalog = await call("POST", "tables", request());
    const found = `Connected: ${catalog.more ? "over " : ""}${count(catalog.tables.length, "table")}`;
    waiting.replaceWith(h("span", { class: "status succeeded" }, found));
    return catalog;
  } catch (error) {
    waiting.replaceWith(notice(/** @type {Error} */ (error)));
    return undefined;
  }
}

/** @param {Connection} connection @param {string} tenant whose secrets and variables it is opened with */
async function browse({ name }, tenant) {
  const [outcome, list] = [h("div", { role: "status" }), h("div", { class: "stack tables" })];
  dialog(`Tables of ${name}`, [outcome, list], {});
  const { tables = [] } = (await test(outcome, () => ({ tenant, name }))) ?? {};
  const found = h("div", { class: "stack" });
  const drawTable = (/** @type {Table} */ { name: title, columns }) => {
    const summary = h("summary", {}, title, h("span", { class: "faint" }, ` · ${count(columns.length, "column")}`));
    return h(
      "details",
      {},
      summary,
      table(
        ["Column", "Type"],
        columns.map((column) => [column.name, h("span", { class: "muted" }, column.type)]),
      ),
    );
  };
  const draw = () => {
    const matches = tables.filter((one) => one.name.toLowerCase().includes(search.value.toLowerCase()));
    const rest = matches.length - shownTables;
    fill(found, matches.slice(0, shownTables).map(drawTable), rest > 0 && h("p", { class: "muted" }, `and ${count(rest, "other")}`));
  };
  const search = h("input", { type: "search", placeholder: "Find a table", ariaLabel: "Find a table", oninput: draw });
  draw();
  fill(list, tables.length > 0 && [search, found]);
}

/** @param {Connection} connection has no name if it is new @param {string} tenant is the one that it is tested for */
function edit(connection, tenant) {
  const name = h("input", { type: "text", required: true, value: connection.name, ariaLabel: "Name", autocomplete: "off" });
  const { content, request } = connectionForm(connection, () => name.value.trim());
  const outcome = h("div", { role: "status", class: "grow" });
  const tester = h(
    "div",
    { class: "row" },
    button("Test", () => test(outcome, () => ({ ...request(), tenant }))),
    outcome,
  );
  const save = () =>
    call("PUT", "connections", { ...request(), tenant: connection.tenant, name: name.value.trim(), old: connection.string });
  const title = `${connection.name || "New connection"}${connection.tenant && ` of ${connection.tenant}`}`;
  return dialog(title, [!connection.name && labelled("Name", name), content, tester], { Save: save });
}

/** @param {Connection} connection */
function remove({ tenant, name }) {
  const why = h(
    "p",
    {},
    "A flow that names it will fail, unless the project has another of this name. Its password stays in the env file.",
  );
  return dialog(`Remove ${name}?`, why, { Remove: () => call("DELETE", `connections?${new URLSearchParams({ tenant, name })}`) });
}

/** @param {import("../main.js").Visit} visit */
export async function connectionsPage({ project }) {
  /** @type {Connection[]} */
  let connections = await get("connections");
  let tenant = "";
  const list = h("div", { tabIndex: -1 });
  const reload = async () => {
    connections = await get("connections");
    draw();
  };
  const drawRow = (/** @type {Connection} */ connection) => {
    const { name } = connection;
    const outcome = h("div", { role: "status" });
    const isOwn = connection.tenant === tenant;
    const actions = [
      button("Test", () => test(outcome, () => ({ tenant, name })), { key: `test ${name}` }),
      button("Tables", () => browse(connection, tenant), { key: `tables ${name}` }),
      isOwn && iconButton("pencil", `Edit ${name}`, () => edit(connection, tenant).then(reload)),
      isOwn && iconButton("trash", `Remove ${name}`, () => remove(connection).then(reload)),
    ];
    return [
      [h("span", { class: "name" }, name), !isOwn && h("p", { class: "small muted" }, "the project's")],
      h("div", { class: "stack" }, h("code", { class: "lines muted" }, connection.string), outcome),
      h("div", { class: "row end" }, actions),
    ];
  };
  const draw = () => {
    const own = connections.filter((one) => one.tenant === tenant);
    const inherited = connections.filter((one) => !one.tenant && !own.some((other) => other.name === one.name));
    const rows = [...own, ...inherited].map(drawRow);
    redraw(list, () =>
      rows.length > 0
        ? h("div", { class: "card flush" }, table(["Name", "Connects to", ""], rows))
        : emptyState("database", "No connections yet", "Add a database here, and name it in any flow."),
    );
  };
  const chooseTenant = (/** @type {string} */ name) => {
    tenant = name;
    draw();
  };
  const picker = project.tenants.length > 0 && select("Tenant", [["", "The project"], ...project.tenants], "", chooseTenant);
  const add = button("New connection", () => edit({ tenant, name: "", string: "", driver: "" }, tenant).then(reload), {
    icon: "add",
    class: "primary",
  });
  draw();
  return h(
    "div",
    { class: "page" },
    pageHead("Connections", "Saved in starflow.yaml, with their passwords in the env file", picker, add),
    list,
  );
}
