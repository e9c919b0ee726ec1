// A flow, or the project file, while it is being edited. The files' texts are the
// truth: the server applies each edit to them, and describes the result.

import { ApiError, call, escapePath, get } from "../api.js";
import { askAboutConflict } from "../ui/conflict.js";
import { ask, report } from "../ui/dialog.js";
import { commitHeldText, hasHeldText } from "../ui/dom.js";
import { follow, moveOf, movesBetween } from "./moves.js";
import { Outbox } from "./outbox.js";
import { at } from "./value.js";

/** @import { Move } from "./moves.js" */

/**
 * @typedef {object} Change
 * @property {Edit[]} [edits]
 * @property {Record<string, string>} [files]
 * @property {Positions} [positions]
 * @property {boolean} [reshapes] means that it adds, removes or renames something, which is asked about where other flows share the file
 */
/** @typedef {() => Change} Build called when the change's turn comes, so that it sees all before it */
/** @typedef {{texts: Map<string, string>, positions: Positions}} Snapshot */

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
  /** @type {Move[]} */
  #moves = [];
  #lastSerial = 0;
  /** Typing in one control is one step to undo. */
  #lastKey = "";
  /** Grows whenever a text changes. */
  revision = 0;
  /** @type {(typed: boolean) => void} called after each change; a control that was typed in shows it already */
  onchange = () => {};

  /** @param {View} view @param {AbortSignal} signal */
  constructor(view, signal) {
    this.outbox = new Outbox((redraws) => this.onchange(!redraws), signal);
    this.view = view;
    this.positions = view.positions;
    this.#number(view.nodes, [], []);
    this.#absorb(view, {});
  }

  /** @param {string} path @param {AbortSignal} signal aborted once the draft is given up */
  static async open(path, signal) {
    return new Draft(await get(`flows/${escapePath(path)}`), signal);
  }

  /** @param {string} file @param {Path} path */
  at(file, path) {
    return at(this.view.files.find((one) => one.path === file)?.value, ...path);
  }

  /** @param {string} id */
  node(id) {
    return this.view.nodes.find((node) => node.id === id);
  }

  /** A node as it is now, wherever it has moved and whatever it is called. @param {FlowNode | undefined} node */
  current(node) {
    return node && this.view.nodes.find((other) => other.serial === node.serial);
  }

  /** Returns a function that takes a path of a file as it is now, and says where it leads when it is called. @param {string} file */
  tracker(file) {
    const since = this.#moves.length;
    this.outbox.noteDrawing();
    return (/** @type {Path} */ path) => follow(this.#moves.slice(since), file, path);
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
    return this.outbox.hasChanges || hasHeldText() || Object.keys(this.unsaved).length > 0;
  }

  /** The versions on disk that the files on show were read from, or saved as. */
  get versions() {
    return Object.fromEntries(this.view.files.map(({ path }) => [path, this.#saved.get(path)?.version ?? ""]));
  }

  /** The files that someone else has changed since they were read. */
  get stale() {
    const { versions } = this;
    return this.view.files.filter((file) => file.version !== versions[file.path]).map((file) => file.path);
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Makes a change, and reports whether that went well. @param {Build} build */
  change(build) {
    return this.outbox.add({ run: () => this.#apply(build, ""), changes: true });
  }

  /** Makes a change once typing pauses. @param {string} key names the control @param {Build} build */
  type(key, build) {
    this.outbox.type({ run: () => this.#apply(build, key), key });
  }

  /** Waits until all that was typed or asked so far is in the draft, and throws if some of it cannot be. */
  async settle() {
    commitHeldText();
    await this.outbox.settle();
    this.#checkWhole();
  }

  #checkWhole() {
    const { trouble } = this.outbox;
    if (trouble) throw new ApiError(422, `What you typed is not in the file yet: ${trouble.error.message}`);
  }

  /** The texts that a change would give. The draft stays as it is. @param {Change} change */
  async textsAfter({ edits = [], files }) {
    /** @type {View} */
    const view = await call("POST", "draft", { flow: this.view.path, files: { ...this.unsaved, ...files }, edits });
    return Object.fromEntries(view.files.map(({ path, text }) => [path, text]));
  }

  /** @param {Build} build @param {string} key */
  async #apply(build, key) {
    const { edits = [], files, positions, reshapes } = build();
    const before = this.#snapshot();
    if (reshapes) await this.#confirmShared([...edits.map((edit) => edit.file), ...Object.keys(files ?? {})]);
    if (edits.length > 0 || files) await this.#describe({ ...Object.fromEntries(this.#texts), ...files }, edits);
    else if (!positions) return;
    if (positions) this.#place(positions);
    if (!key || key !== this.#lastKey) this.#past = [...this.#past.slice(1 - undoDepth), before];
    [this.#future, this.#lastKey] = [[], key];
  }

  /** @param {string[]} touched */
  async #confirmShared(touched) {
    const files = [...new Set(touched)].filter((file) => file !== this.view.path);
    if (files.length === 0) return;
    /** @type {string[]} */
    const users = await this.outbox.persist(() =>
      get(
        "users",
        files.map((file) => ["file", file]),
      ),
    );
    const others = users.filter((flow) => flow !== this.view.path && !files.includes(flow));
    if (others.length === 0) return;
    const why = `This changes ${files.join(", ")}, and so it also changes, and may break: ${others.join(", ")}.`;
    if (!(await ask("Change a shared file?", why, ["Change it for all"]))) throw new DOMException("Declined.", "AbortError");
  }

  /** @param {Record<string, string>} files @param {Edit[]} edits */
  async #describe(files, edits = []) {
    this.#advance(await this.outbox.persist(() => call("POST", "draft", { flow: this.view.path, files, edits })), files, edits);
  }

  /** @param {View} view @param {Record<string, string>} sent @param {Edit[]} edits */
  #advance(view, sent, edits) {
    const moves =
      edits.length > 0 ? edits.map((edit) => moveOf(edit, (path) => this.at(edit.file, path))) : movesBetween(this.view.nodes, view.nodes);
    this.#number(view.nodes, this.view.nodes, moves);
    this.#moves.push(...moves);
    if (view.files.some((file) => file.text !== this.#texts.get(file.path))) this.revision++;
    this.#absorb(view, sent);
  }

  /** Gives each node the serial number that it had before some moves, or a new one. @param {FlowNode[]} nodes @param {FlowNode[]} old @param {Move[]} moves */
  #number(nodes, old, moves) {
    const serials = new Map(old.map(({ file, path, serial }) => [`${file} ${follow(moves, file, [...path, "id"])}`, serial]));
    for (const node of nodes) {
      const place = `${node.file} ${[...node.path, "id"]}`;
      node.serial = serials.get(place) ?? ++this.#lastSerial;
      serials.delete(place);
    }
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
    return this.outbox.add({ run: () => this.#travel(this.#past, this.#future), changes: true });
  }

  redo() {
    return this.outbox.add({ run: () => this.#travel(this.#future, this.#past), changes: true });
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

  /** Reads again the files that have no unsaved changes, if the server answers. */
  refresh() {
    const run = async () => {
      const [files, { revision }] = [this.unsaved, this];
      /** @type {View | undefined} */
      const view = await call("POST", "draft", { flow: this.view.path, files }).catch(() => undefined);
      if (view) this.#advance(view, files, []);
      if (revision !== this.revision) [this.#past, this.#future] = [[], []]; // undoing would quietly take back someone else's work
      return revision !== this.revision;
    };
    return this.outbox.add({ run });
  }

  /** Asks, for each file that has changed both here and on disk, which version stays. It reports whether all of the user's own do. */
  async reconcile() {
    await this.refresh();
    let keptAll = true;
    for (const [path, mine] of Object.entries(this.unsaved)) {
      /** @type {FileView} */
      const theirs = await get(`files/${escapePath(path)}`);
      if (theirs.version === (this.#saved.get(path)?.version ?? "")) continue;
      const choice = await askAboutConflict(path, theirs.text, mine);
      if (!choice) return false;
      this.#saved.set(path, theirs);
      if (choice === "theirs") await this.change(() => ({ files: { [path]: theirs.text } }));
      keptAll &&= choice === "mine";
    }
    await this.refresh();
    return keptAll;
  }

  /** Saves, asking first where a file has changed on disk. It reports whether the files now hold what the user typed. @returns {Promise<boolean>} */
  async save() {
    commitHeldText();
    let conflicts = false;
    const run = async () => {
      this.#checkWhole();
      await this.#write().catch((error) => {
        conflicts = error instanceof ApiError && error.status === 409;
        if (!conflicts) throw error;
      });
      return false;
    };
    const succeeded = await this.outbox.add({ run });
    return conflicts ? (await this.reconcile()) && this.save() : succeeded;
  }

  async #write() {
    const files = Object.entries(this.unsaved).map(([path, text]) => ({ path, text, version: this.#saved.get(path)?.version ?? "" }));
    /** @type {Record<string, string>} */
    const versions = await call("PUT", "files", { files });
    for (const { path, text } of files) this.#saved.set(path, { text, version: versions[path] });
    for (const file of this.view.files) file.version = versions[file.path] ?? file.version;
  }
}
