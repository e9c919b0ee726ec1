// What a run, a preview or a trial is given: a tenant, parameters, a window and a clock.

import { at, isMapping, keysOf, kindOf, textOf } from "../model/value.js";
import { h } from "../ui/dom.js";
import { select } from "../ui/parts.js";
import { labelled, textBox, typedControl, withSeconds } from "./controls.js";

/** @import { Draft } from "../model/draft.js" */
/** @typedef {{name: string, type: string, fallback: Value | undefined, description: string}} Param */

/** A flow's parameters, whether written in full or as `name: default`. @param {Draft} draft @returns {Param[]} */
export function paramsOf(draft) {
  const params = draft.at(draft.view.path, ["params"]);
  return keysOf(params).map((name) => {
    const given = at(params, name);
    const fallback = isMapping(given) ? at(given, "default") : (given ?? undefined);
    return { name, type: textOf(at(given, "type")) || kindOf(fallback), fallback, description: textOf(at(given, "description")) };
  });
}

/** Stands for all tenants in their list, and can be no tenant's name. */
const everyTenant = "\n";

export class RunInputs {
  /** @type {Map<string, Value | undefined>} the parameters that were changed */
  #values = new Map();
  #tenant = "";
  #times = { start: "", end: "", now: "" };
  #lastDataPoint = "";

  /** @param {Draft} draft @param {Project} project */
  constructor(draft, project) {
    this.draft = draft;
    this.project = project;
  }

  get tenant() {
    return this.#tenant === everyTenant ? "" : this.#tenant;
  }

  /** @returns {Param[]} */
  #params() {
    const undeclared = new Set(this.draft.view.problems.flatMap((problem) => problem.undeclared ?? []));
    const description = "This one is used but not declared.";
    return [...paramsOf(this.draft), ...[...undeclared].map((name) => ({ name, type: "text", fallback: undefined, description }))];
  }

  /** @param {"run" | "trial"} purpose */
  form(purpose) {
    const { draft, project } = this;
    /** @type {[string, string][]} */
    const all = purpose === "run" ? [[everyTenant, "All tenants"]] : [];
    const chosen = this.#tenant === everyTenant && purpose !== "run" ? "" : this.#tenant;
    const tenant = select("Tenant", [["", "No tenant"], ...all, ...project.tenants], chosen, (name) => {
      this.#tenant = name;
    });
    const params = this.#params().map(({ name, type, fallback, description }) => {
      const value = this.#values.has(name) ? this.#values.get(name) : fallback;
      const control = typedControl(type, { label: name, key: `${purpose} ${name}` }, value, (typed) => this.#values.set(name, typed));
      return labelled(name, control, { doc: description, required: fallback === undefined });
    });
    const time = (/** @type {"start" | "end" | "now"} */ name, /** @type {string} */ label, /** @type {string} */ doc) => {
      const box = textBox({ label, key: `${purpose} time ${name}`, type: "datetime-local" }, this.#times[name], (text) => {
        this.#times[name] = text;
      });
      return labelled(label, box, { doc });
    };
    const cursor = textBox({ label: "LastDataPoint", key: "cursor", placeholder: "As the target has it" }, this.#lastDataPoint, (text) => {
      this.#lastDataPoint = text;
    });
    const hasWindow = draft.view.variables.some(({ name }) => name === "StartDate" || name === "EndDate");
    const fields = [
      project.tenants.length > 0 && labelled("Tenant", tenant),
      ...params,
      hasWindow && time("start", "Start", "Of the window, in the flow's time zone."),
      hasWindow && time("end", "End", "The window stops just before it."),
      purpose === "trial" && time("now", "Clock", "In UTC. Empty means now."),
      purpose === "trial" && draft.at(draft.view.path, ["incremental"]) !== undefined && labelled("LastDataPoint", cursor),
    ];
    return h("div", { class: "fields" }, fields);
  }

  /** The part of a request that the form stands for. @param {"run" | "trial"} purpose */
  request(purpose) {
    const params = this.#params().flatMap(({ name, type, fallback }) => {
      // What a control shows when it is empty is a value too, where it can be.
      const blank = {
        bool: "false",
        list: "[]",
        text: this.#values.has(name) && fallback !== undefined && fallback !== null ? "" : undefined,
      }[type];
      const value = this.#values.get(name);
      const text = value === undefined ? blank : textOf(value);
      if (text === undefined && this.#values.has(name) && (fallback ?? null) !== null) {
        throw new Error(`${name} is empty.\nGive it a value. Its default is ${textOf(fallback)}.`);
      }
      return text !== undefined && (this.#values.has(name) || fallback === undefined) ? [[name, text]] : [];
    });
    const { start, end, now } = this.#times;
    const isAll = this.#tenant === everyTenant;
    const shared = {
      tenant: isAll ? "" : this.#tenant,
      params: Object.fromEntries(params),
      start: withSeconds(start),
      end: withSeconds(end),
    };
    const flow = this.draft.view.path;
    if (purpose === "run") return { ...shared, flow, all_tenants: isAll, versions: this.draft.versions };
    return { ...shared, flow, files: this.draft.unsaved, now: withSeconds(now), last_data_point: this.#lastDataPoint };
  }
}
