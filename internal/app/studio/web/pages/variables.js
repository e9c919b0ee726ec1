// The variables of the project and of each tenant, which are written in starflow.yaml.

import { saving } from "../editor/saving.js";
import { nameBox, valueBox } from "../forms/controls.js";
import { Form } from "../forms/form.js";
import { Draft } from "../model/draft.js";
import { keysOf, writeValue } from "../model/value.js";
import { h, redraw } from "../ui/dom.js";
import { button, card, iconButton, notice, pageHead, select } from "../ui/parts.js";

/** @param {string} name */
function vetted(name) {
  if (!/^[\p{L}_][\p{L}\p{N}_]*$/u.test(name)) throw new Error("A variable's name is made of letters, digits and _.");
  if (/^(ENV_.*|LastDataPoints?|StartDate|EndDate|RunId|Tenant)$/.test(name)) {
    throw new Error(`${name} belongs to the system.\nChoose another name. Secrets are set in .env, which Studio never shows.`);
  }
  return name;
}

/** @param {Form} form @param {Path} path of a mapping of variables @param {string} owner @param {string[]} inherited */
function variableList(form, path, owner, inherited) {
  const names = keysOf(form.value(path));
  const rows = names.map((name) => {
    const inner = [...path, name];
    const rename = (/** @type {string} */ other) => form.change(() => [form.edit("rename", inner, vetted(other))]);
    const value = valueBox({ label: `${name} of ${owner}`, key: form.key(inner) }, form.value(inner), (typed) =>
      form.type(inner, typed === undefined ? "" : typed),
    );
    const remove = iconButton("close", `Remove ${name} of ${owner}`, () => form.change(() => [form.edit("delete", inner)]));
    return h(
      "div",
      { class: "item pair" },
      nameBox({ label: `Name of ${name}`, key: `name ${form.key(inner)}` }, name, rename),
      h("div", { class: "grow" }, value),
      remove,
    );
  });
  const add = async (/** @type {string} */ name, /** @type {Value} */ value = "") => {
    await form.change(() => (form.value([...path, name]) === undefined ? [form.edit("set", [...path, vetted(name)], value)] : []));
    form.focus([...path, name]);
  };
  const shared = inherited
    .filter((name) => !names.includes(name))
    .map((name) => {
      const value = form.value(["variables", name]) ?? null;
      const override = button("Override", () => add(name, value), { class: "ghost small", key: `override ${name}` });
      return h(
        "div",
        { class: "item pair inherited" },
        h("span", {}, name),
        h("span", { class: "grow clip" }, writeValue(value)),
        override,
      );
    });
  const adder = nameBox({ label: `Add a variable to ${owner}`, key: `${form.key(path)} add`, placeholder: "Add a variable…" }, "", add);
  return h("div", { class: "stack variables" }, rows, shared, h("div", { class: "item pair" }, adder));
}

/** @param {import("../main.js").Visit} visit */
export async function variablesPage(visit) {
  const draft = await Draft.open("starflow.yaml", visit.signal);
  const { controls, warning, update } = saving(draft, visit);
  const body = h("div", { class: "stack loose", tabIndex: -1 });
  let tenant = visit.project.tenants[0];

  const drawTenant = (/** @type {Form} */ form) => {
    const picker = select("Tenant", keysOf(form.value(["tenants"])), tenant, (name) => {
      tenant = name;
      draw();
    });
    const about = h(
      "div",
      { class: "row" },
      picker,
      h("p", { class: "muted" }, "has its own values for these, and the project's for the rest."),
    );
    return card("Tenant", about, variableList(form, ["tenants", tenant, "variables"], tenant, keysOf(form.value(["variables"]))));
  };
  /** @type {() => void} */
  const draw = () =>
    redraw(body, () => {
      const form = new Form({ draft, file: draft.view.path, base: [], choices: new Map(), redraw: draw });
      if (draft.view.files[0].value === null && /^\s*[^#\s]/m.test(draft.view.files[0].text)) {
        return notice({ message: "starflow.yaml is not valid YAML.\n`starflow check` says where." });
      }
      const about = h("p", { class: "muted" }, "Every flow sees these as {Name}, and every script by their bare names.");
      return [card("Project", about, variableList(form, ["variables"], "the project", [])), tenant !== undefined && drawTenant(form)];
    });
  draft.onchange = (typed) => {
    if (!typed) draw();
    update();
  };
  draw();
  const subtitle = "Saved in starflow.yaml. A password that is written there shows as dots, and stays as it is.";
  return h("div", { class: "page narrow" }, pageHead("Variables", subtitle, controls), h("div", { class: "stack loose" }, warning, body));
}
