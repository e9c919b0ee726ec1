// What the parts of the editor share: the draft, what is chosen in it, and the run on show.

import { ApiError, call } from "../api.js";
import { RunInputs } from "../forms/inputs.js";
import { Catalogs } from "../model/catalogs.js";
import { addNode, freeID, link, removeNode, setAfter, unlink } from "../model/graph.js";
import { LiveRun } from "../model/live.js";
import { renameNode } from "../model/rename.js";
import { mapping } from "../model/value.js";

/** @import { Draft } from "../model/draft.js" */
/** @import { Plane } from "../model/graph.js" */
/** @import { Visit } from "../main.js" */
/** @typedef {{to: string, index?: number, after?: string}} LinkName an input by its number, or an entry of `after` */
/** @typedef {"change" | "typed" | "select" | "plane" | "trace" | "run" | "trial"} Happening */

export class Workspace {
  /** The id of the chosen node, or "". */
  selected = "";
  /** @type {LinkName | undefined} */
  link;
  /** @type {Plane} */
  plane = { parent: "", body: "" };
  /** @type {LiveRun | undefined} */
  run;
  /** @type {Problem[]} those of the last trial, until the draft changes */
  trialProblems = [];
  /** @type {Record<string, string[]> | undefined} what each node printed in the last trial, until a run is shown */
  trialPrinted;
  /** @type {Map<string, boolean>} */
  choices = new Map();
  /** @type {Map<string, Value>} */
  setAside = new Map();
  catalogs = new Catalogs(this);
  #traced = "";
  #events = new EventTarget();
  #following = new AbortController();

  /** @param {Draft} draft @param {Visit} visit */
  constructor(draft, visit) {
    this.draft = draft;
    this.visit = visit;
    this.inputs = new RunInputs(draft, visit.project);
    let { view, revision } = draft;
    draft.onchange = (typed) => {
      if (revision !== draft.revision) this.trialProblems = [];
      // An id changes when its node is renamed, or when a step before it comes or goes.
      const idNow = (/** @type {string} */ id) => draft.current(view.nodes.find((node) => node.id === id))?.id;
      this.selected = idNow(this.selected) ?? (draft.view.nodes.length > 0 && view.nodes.length > 0 ? "" : this.selected);
      this.plane = { ...this.plane, parent: idNow(this.plane.parent) ?? this.plane.parent };
      ({ view, revision } = draft);
      if (view.nodes.length > 0 && !draft.node(this.plane.parent)) this.plane = { parent: "", body: "" };
      this.emit(typed ? "typed" : "change");
    };
  }

  /** @param {Happening[]} happenings @param {() => void} listener */
  on(happenings, listener) {
    for (const happening of happenings) this.#events.addEventListener(happening, listener);
  }

  /** @param {Happening} happening */
  emit(happening) {
    this.#events.dispatchEvent(new Event(happening));
  }

  get node() {
    return this.selected ? this.draft.node(this.selected) : undefined;
  }

  get variable() {
    return this.draft.view.variables.find((variable) => variable.name === this.#traced);
  }

  get problems() {
    const { problems } = this.draft.view;
    return [...this.trialProblems.filter((one) => !problems.some((other) => other.message === one.message)), ...problems];
  }

  /** The lines that a node printed in the trial or the run that came last. @param {string} id */
  printedBy(id) {
    if (this.trialPrinted) return Object.hasOwn(this.trialPrinted, id) ? this.trialPrinted[id] : [];
    return (this.run?.log ?? []).filter((line) => line.node === id).map((line) => line.message);
  }

  /** @param {FlowNode | undefined} node */
  typeOf(node) {
    return this.visit.language.types.find((type) => type.name === node?.type);
  }

  /** @param {string} id @param {LinkName} [link] */
  select(id, link) {
    const node = id ? this.draft.node(id) : undefined;
    if (node && (node.parent !== this.plane.parent || node.body !== this.plane.body)) this.open({ parent: node.parent, body: node.body });
    [this.selected, this.link] = [id, link];
    this.emit("select");
  }

  /** @param {Plane} plane */
  open(plane) {
    this.plane = plane;
    this.emit("plane");
    this.select("");
  }

  /** Shows who sets and who uses a variable, or stops that. @param {string} name */
  trace(name) {
    this.#traced = name === this.#traced ? "" : name;
    this.emit("trace");
  }

  /** @param {Positions} positions */
  place(positions) {
    return this.draft.change(() => ({ positions }));
  }

  /** Changes a node, if it is still there when its turn comes. @param {string} id @param {(node: FlowNode) => Edit[]} edits */
  changeNode(id, edits) {
    const meant = this.draft.node(id);
    return this.draft.change(() => {
      const node = this.draft.current(meant);
      return { edits: node ? edits(node) : [], reshapes: true };
    });
  }

  /** @param {NodeType} type @param {FlowNode | undefined} source @param {(id: string) => Positions | undefined} positionsWith */
  async add(type, source, positionsWith) {
    let id = "";
    const added = await this.draft.change(() => {
      id = freeID(this.draft, type.name);
      return { edits: addNode(this.draft, type, id, this.plane, this.draft.current(source)), positions: positionsWith(id), reshapes: true };
    });
    if (added) this.select(id);
  }

  /** @param {string} from @param {string | undefined} output @param {string} to */
  connect(from, output, to) {
    const meant = this.draft.node(from);
    return this.changeNode(to, (node) => {
      const source = this.draft.current(meant);
      return source ? link(this.draft, source.id, output, node, this.typeOf(node)) : [];
    });
  }

  /** Removes the chosen node or link. */
  async remove() {
    const { draft, selected, link } = this;
    const removeLink = (/** @type {FlowNode} */ node) =>
      link?.after ? setAfter(draft, node, link.after, []) : unlink(draft, node, link?.index ?? 0);
    if (link) await this.changeNode(link.to, removeLink);
    else if (selected) await this.changeNode(selected, (node) => removeNode(draft, node));
    if (link && this.link === link) this.select("");
  }

  /** @param {FlowNode} meant @param {string} id */
  rename(meant, id) {
    return this.draft.change(() => {
      const [node, { positions }] = [this.draft.current(meant), this.draft];
      if (!node) return {};
      const moved = Object.hasOwn(positions, node.id) ? { ...positions, [id]: positions[node.id] } : undefined;
      return { ...renameNode(this.draft, node, id), positions: moved };
    });
  }

  /** Declares a parameter, or removes one, as a problem suggests. @param {Problem} problem */
  fix({ undeclared, unused = "" }) {
    const { draft } = this;
    const file = draft.view.path;
    return draft.change(() => {
      const params = /** @type {Mapping | undefined} */ (draft.at(file, ["params"]));
      if (!undeclared) return { edits: [{ file, op: "delete", path: params?.keys.length === 1 ? ["params"] : ["params", unused] }] };
      const after = params ? undefined : ["$schema", "name", "description"];
      return { edits: [{ file, op: "set", path: ["params", undeclared], value: mapping({ type: "text" }), after }] };
    });
  }

  /** Saves what is unsaved, since a run reads the files. It reports whether they hold the draft. */
  async save() {
    await this.draft.settle();
    return !this.draft.isDirty || this.draft.save();
  }

  /** Saves the draft, and runs it. @returns {Promise<string>} the run's id */
  async start() {
    if (!(await this.save())) throw new Error("The flow was not saved, so it was not run.");
    try {
      return /** @type {{run_id: string}} */ (await call("POST", "runs", this.inputs.request("run"))).run_id;
    } catch (error) {
      if (!(error instanceof ApiError) || error.status !== 409) throw error;
      await this.draft.refresh();
      throw new Error(`${error.message}\nThe editor now shows it as it is. Look it over, or run again to use it.`);
    }
  }

  /** Shows a run on the canvas, or none. @param {string} [id] */
  async watch(id) {
    this.#following.abort();
    this.#following = new AbortController();
    const signal = AbortSignal.any([this.#following.signal, this.visit.signal]);
    const run = id ? await LiveRun.open(id) : undefined;
    if (signal.aborted) return;
    this.run = run;
    this.trialPrinted = undefined;
    this.emit("run");
    await run?.follow(() => this.emit("run"), signal);
  }
}
