// The frame around the pages, and the choice of a page by the address.

import { ApiError, get, onTokenRefused } from "./api.js";
import { editorPage } from "./editor/editor.js";
import { mirrorPage } from "./mirror/page.js";
import { connectionsPage } from "./pages/connections.js";
import { fleetPage } from "./pages/fleet.js";
import { flowsPage } from "./pages/flows.js";
import { runPage } from "./pages/run.js";
import { runsPage } from "./pages/runs.js";
import { schedulesPage } from "./pages/schedules.js";
import { variablesPage } from "./pages/variables.js";
import { borrowToken, signIn } from "./session.js";
import { signInAgain, signInPage } from "./signin.js";
import { ask, report } from "./ui/dialog.js";
import { fill, h } from "./ui/dom.js";
import { emptyState, iconButton } from "./ui/parts.js";
import { guardStandIns } from "./ui/standins.js";

/**
 * @typedef {object} Visit What a page is given.
 * @property {string} rest the address after the page's name
 * @property {URLSearchParams} query
 * @property {Project} project
 * @property {Language} language
 * @property {AbortSignal} signal aborted once the page is left
 * @property {(isDirty: () => boolean) => void} guard asks before unsaved work is left
 */

/** @type {Record<string, (visit: Visit) => Promise<HTMLElement>>} */
const pages = {
  flows: (visit) => (visit.rest ? editorPage : flowsPage)(visit),
  mirror: (visit) => (visit.rest ? mirrorPage(visit) : flowsPage(visit, "mirror")),
  runs: (visit) => (visit.rest ? runPage : runsPage)(visit),
  fleet: fleetPage,
  schedules: schedulesPage,
  connections: connectionsPage,
  variables: variablesPage,
};

const main = h("main", { tabIndex: -1 });
const projectName = h("span", { class: "project-name" });
const tabs = Object.keys(pages).map((name) => h("a", { href: `#/${name}` }, name[0].toUpperCase() + name.slice(1)));
let leave = new AbortController();
let isDirty = () => false;
let shown = location.hash;
let isLoading = true;

async function show() {
  if (isDirty()) {
    const wanted = location.hash;
    history.replaceState(null, "", shown);
    if (!(await ask("Leave without saving?", "Your changes will be lost.", ["Leave"]))) return;
    history.replaceState(null, "", wanted);
  }
  leave.abort();
  leave = new AbortController();
  isDirty = () => false;
  shown = location.hash;
  const { signal } = leave;
  const [, given, rest = "", query] = /^#?\/?([^/?]*)\/?([^?]*)\??(.*)$/.exec(shown) ?? [];
  const name = Object.hasOwn(pages, given) ? given : "flows";
  for (const tab of tabs) tab.ariaCurrent = tab.hash === `#/${name}` ? "page" : null;
  isLoading = true;
  const page = await visit(name, rest, query, signal).catch(failure);
  if (signal.aborted) return;
  isLoading = false;
  present(page);
}

/** @param {HTMLElement} page */
function present(page) {
  fill(main, page);
  document.title = `${page.querySelector("h1")?.textContent ?? "Studio"} · Starflow`;
  /** @type {HTMLElement} */ (page.querySelector(".canvas, .sign-in input") ?? main).focus();
}

/** @param {string} name @param {string} rest @param {string} query @param {AbortSignal} signal */
async function visit(name, rest, query, signal) {
  /** @type {[Project, Language]} */
  const [project, language] = await Promise.all([get("project"), get("language")]);
  projectName.textContent = project.name;
  /** @type {Visit["guard"]} */
  const guard = (check) => {
    if (!signal.aborted) isDirty = check;
  };
  return pages[name]({ rest: decodeURIComponent(rest), query: new URLSearchParams(query), project, language, signal, guard });
}

/** @param {Error} error */
const failure = (error) => h("div", { class: "page" }, emptyState("alert", "This page cannot be shown", error.message));

function toggleTheme() {
  const isDark = (document.documentElement.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "")) === "dark";
  document.documentElement.dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem("theme", document.documentElement.dataset.theme);
}

const theme = localStorage.getItem("theme");
if (theme) document.documentElement.dataset.theme = theme;
const linked = new URLSearchParams(location.search).get("token");
if (linked) {
  signIn(linked);
  history.replaceState(null, "", location.pathname + location.hash);
}

document.body.append(
  h(
    "header",
    { class: "top" },
    h("a", { class: "brand", href: "#/flows" }, h("img", { src: "icon.svg", alt: "" }), "Starflow"),
    h("nav", { ariaLabel: "Pages" }, tabs),
    projectName,
    iconButton("theme", "Switch between light and dark", toggleTheme),
  ),
  main,
);
addEventListener("hashchange", show);
addEventListener("beforeunload", (event) => isDirty() && event.preventDefault());
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof ApiError || event.reason?.name === "AbortError") event.preventDefault();
  report(event.reason);
});
onTokenRefused(() => (isLoading ? signInPage(present) : signInAgain()));
guardStandIns();
borrowToken().then(show);
