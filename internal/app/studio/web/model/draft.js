// A flow, or the project file, while it is being edited. The files' texts are the
// truth: the server applies each edit to them, and describes the result.

import { ApiError, call, escapePath, get } from "../api.js";
import { ask, report } from "../ui/dialog.js";
import { at } from "./value.js";

/** @typedef {{edits?: Edit[], files?: Record<string, string>, positions?: Positions}} Change */
/** @typedef {() => Change} Build called when the change's turn comes, so that it sees all before it */
/** @typedef {{texts: Map<string, string>, positions: Positions}} Snapshot */

const typingPause = 300;
const undoDepth = 200;

export class Draft {
  /** @type {Map<string, string>} */
  #texts = new Map();
  /** @type {Map<string, {text?: string, version: string}>} the files as they were read or last saved */
  #saved = new Map();
  /** @type {Snapshot[]} */
  #past = [];
  /** @type {Snapshot[]} */
  #future = [];
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** How much work is waiting or under way, and how much of that makes changes. */
  #queued = 0;
  #changing = 0;
  /** @type {{key: string, build: Build, timer: number} | undefined} */
  #typing;
  /** Typing in one control is one step to undo. */
  #lastKey = "";
  /** @type {(typed: boolean) => void} called after each change; a control that was typed in shows it already */
  onchange = () => {};

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.positions = view.positions;
    this.#absorb(view, {});
  }

  /** @param {string} path */
  static async open(path) {
    return new Draft(await get(`flows/${escapePath(path)}`));
  }

  /** @param {string} file @param {Path} path */
  at(file, path) {
    return at(this.view.files.find((one) => one.path === file)?.value, ...path);
  }

  /** @param {string} id */
  node(id) {
    return this.view.nodes.find((node) => node.id === id);
  }

  /** @param {string} file */
  text(file) {
    return this.#texts.get(file);
  }

  /** The texts that differ from those on disk. */
  get unsaved() {
    return Object.fromEntries([...this.#texts].filter(([path, text]) => this.#saved.get(path)?.text !== text));
  }

  get isDirty() {
    return this.#typing !== undefined || this.#changing > 0 || Object.keys(this.unsaved).length > 0;
  }

  #showBusy() {
    document.body.classList.toggle("busy", this.#typing !== undefined || this.#queued > 0);
  }

  /** The files that someone else has changed since they were read. */
  get stale() {
    return this.view.files.filter((file) => file.version !== (this.#saved.get(file.path)?.version ?? "")).map((file) => file.path);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Makes a change, and reports whether that went well. @param {Build} build */
  change(build) {
    return this.#change(build, "");
  }

  /** @param {Build} build @param {string} key is that of the control, if the change was typed */
  #change(build, key) {
    this.#changing++;
    return this.#enqueue(() => this.#apply(build, key).finally(() => this.#changing--), key !== "");
  }

  /** Makes a change once typing pauses. @param {string} key names the control @param {Build} build */
  type(key, build) {
    if (this.#typing?.key !== key) this.#flush();
    clearTimeout(this.#typing?.timer);
    this.#typing = { key, build, timer: setTimeout(() => this.#flush(), typingPause) };
    this.#showBusy();
  }

  /** Waits for all that was asked so far. */
  settle() {
    this.#flush();
    return this.#queue;
  }

  #flush() {
    const typing = this.#typing;
    this.#typing = undefined;
    if (!typing) return;
    clearTimeout(typing.timer);
    this.#change(typing.build, typing.key);
  }

  /** @param {() => Promise<unknown>} work gives false if there is nothing to redraw */
  #enqueue(work, typed = false) {
    this.#flush();
    this.#queued++;
    this.#showBusy();
    const outcome = this.#queue.then(async () => {
      let [succeeded, redraws] = [true, true];
      try {
        redraws = (await work()) !== false;
      } catch (error) {
        succeeded = false;
        report(/** @type {Error} */ (error));
      }
      this.#queued--;
      this.#showBusy();
      this.onchange(typed || !redraws);
      return succeeded;
    });
    this.#queue = outcome.catch(report);
    return outcome;
  }

  /** @param {Build} build @param {string} key */
  async #apply(build, key) {
    const { edits = [], files, positions } = build();
    const before = this.#snapshot();
    if (edits.length > 0 || files) await this.#describe({ ...Object.fromEntries(this.#texts), ...files }, edits);
    else if (!positions) return;
    if (positions) this.#place(positions);
    if (!key || key !== this.#lastKey) this.#past = [...this.#past.slice(1 - undoDepth), before];
    [this.#future, this.#lastKey] = [[], key];
  }

  /** @param {Record<string, string>} files @param {Edit[]} edits */
  async #describe(files, edits = []) {
    this.#absorb(await call("POST", "draft", { flow: this.view.path, files, edits }), files);
  }

  /** @param {View} view @param {Record<string, string>} sent */
  #absorb(view, sent) {
    this.view = view;
    this.#texts = new Map(Object.entries(sent));
    for (const { path, text, version } of view.files) {
      if (!this.#texts.has(path)) this.#saved.set(path, { text, version });
      this.#texts.set(path, text);
    }
  }

  /** @param {Positions} positions */
  #place(positions) {
    if (positions === this.positions) return;
    this.positions = positions;
    call("PUT", "positions", { flow: this.view.path, positions }).catch(report);
  }

  #snapshot() {
    return { texts: new Map(this.#texts), positions: this.positions };
  }

  undo() {
    return this.#enqueue(() => this.#travel(this.#past, this.#future));
  }

  redo() {
    return this.#enqueue(() => this.#travel(this.#future, this.#past));
  }

  /** @param {Snapshot[]} from @param {Snapshot[]} to */
  async #travel(from, to) {
    const [target, now] = [from.at(-1), this.#snapshot()];
    if (!target) return;
    const differs = target.texts.size !== now.texts.size || [...target.texts].some(([path, text]) => now.texts.get(path) !== text);
    if (differs) await this.#describe(Object.fromEntries(target.texts));
    this.#place(target.positions);
    from.pop();
    to.push(now);
    this.#lastKey = "";
  }

  /** Reads again what has no unsaved changes. */
  refresh() {
    return this.#enqueue(() => this.#reread(this.unsaved));
  }

  /** Drops all unsaved changes. */
  revert() {
    return this.#enqueue(() => this.#reread({}));
  }

  /** @param {Record<string, string>} kept */
  async #reread(kept) {
    const before = this.#texts;
    await this.#describe(kept);
    const differs = [...this.#texts].some(([path, text]) => before.get(path) !== text);
    if (differs) [this.#past, this.#future] = [[], []]; // undoing would quietly take back someone else's work
    return differs;
  }

  /** Saves, asking first where a file has changed on disk. It reports whether the files now hold the draft. */
  async save() {
    let conflict = "";
    const write = (/** @type {boolean} */ overwrite) =>
      this.#enqueue(async () => {
        await this.#write(overwrite).catch((error) => {
          if (!(error instanceof ApiError) || error.status !== 409) throw error;
          conflict = error.message;
        });
        return false;
      });
    const succeeded = await write(false);
    if (!conflict) return succeeded;
    const choice = await ask("Changed on disk", `${conflict}. Which version should stay?`, ["Load theirs", "Overwrite with mine"]);
    if (choice === "Load theirs") await this.revert();
    return choice === "Overwrite with mine" && write(true);
  }

  /** @param {boolean} overwrite */
  async #write(overwrite) {
    const files = Object.entries(this.unsaved).map(([path, text]) => ({ path, text, version: this.#saved.get(path)?.version ?? "" }));
    /** @type {Record<string, string>} */
    const versions = await call("PUT", "files", { files, overwrite });
    for (const { path, text } of files) this.#saved.set(path, { text, version: versions[path] });
    for (const file of this.view.files) file.version = versions[file.path] ?? file.version;
  }
}
