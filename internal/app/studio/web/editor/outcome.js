// The latest answer to a question about the draft, which says when it is out of date.

import { fill, h } from "../ui/dom.js";
import { button, notice } from "../ui/parts.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Workspace } from "./workspace.js" */

export class Outcome {
  element = h("div", { class: "results stack", ariaLive: "polite" });
  #request = new AbortController();
  /** @type {number | undefined} that of the draft which the results are from */
  #revision;
  #outdated = notice(
    { warning: true, message: "This is out of date: the flow or its inputs have changed." },
    button("Refresh", () => this.start(), { class: "small" }),
  );

  /** @param {Workspace} workspace @param {string} hint @param {(signal: AbortSignal) => Promise<Child>} work */
  constructor(workspace, hint, work) {
    this.workspace = workspace;
    this.work = work;
    fill(this.element, h("p", { class: "muted" }, hint));
    workspace.on(["change", "typed"], () => this.#showAge());
  }

  /** Notes that the inputs have changed. */
  outdate() {
    if (this.#revision !== undefined) this.#setRevision(-1);
  }

  /** @param {number | undefined} revision */
  #setRevision(revision) {
    this.#revision = revision;
    this.#showAge();
  }

  #showAge() {
    const isOld = this.#revision !== undefined && this.#revision !== this.workspace.draft.revision;
    this.element.classList.toggle("outdated", isOld);
    if (!isOld) this.#outdated.remove();
    else if (!this.#outdated.parentNode) this.element.prepend(this.#outdated);
  }

  async start() {
    const { workspace } = this;
    this.#request.abort();
    const request = new AbortController();
    this.#request = request;
    const stop = button("Cancel", () => request.abort(), { class: "small" });
    fill(this.element, h("p", { class: "row" }, h("span", { class: "status running" }, "working"), stop));
    this.#setRevision(undefined);
    let { revision } = workspace.draft;
    const work = async () => {
      await workspace.draft.settle();
      revision = workspace.draft.revision;
      return this.work(AbortSignal.any([request.signal, workspace.visit.signal]));
    };
    const outcome = await work().catch((error) => (request.signal.aborted ? h("p", { class: "muted" }, "Cancelled.") : notice(error)));
    if (request !== this.#request) return;
    fill(this.element, outcome);
    this.#setRevision(revision);
  }
}
