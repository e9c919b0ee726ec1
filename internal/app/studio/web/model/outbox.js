// Does a draft's work one piece at a time, and loses none of it: a call that fails for a passing
// reason is made again, and a text that the server refuses stays unsaved until it is mended or dropped.

import { ApiError, isPassing } from "../api.js";
import { report } from "../ui/dialog.js";

const typingPause = 300;
const retryPause = 1000;

/**
 * @typedef {object} Work
 * @property {() => Promise<unknown>} run gives false if there is nothing to redraw
 * @property {boolean} [changes] means that it alters the draft
 * @property {string} [key] names the control, if it was typed
 */

export class Outbox {
  /** @type {Work[]} waiting or under way */
  #work = [];
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** @type {{work: Work, timer: number} | undefined} */
  #typing;
  /** @type {Map<string | undefined, Error>} by control */
  #refused = new Map();
  /** @type {{error: Error, resume: (again: boolean) => void} | undefined} the call that all else waits for */
  #stalled;
  #owesRedraw = false;

  /** @param {(redraws: boolean) => void} notify is called after each piece of work @param {AbortSignal} signal ends the retries */
  constructor(notify, signal) {
    this.notify = notify;
    this.signal = signal;
  }

  /** Whether some change has yet to reach the draft. */
  get hasChanges() {
    return this.#hasTyping || this.#refused.size > 0 || this.#work.some((work) => work.changes);
  }

  get #hasTyping() {
    return this.#typing !== undefined || this.#work.some((work) => work.key);
  }

  /** Why changes do not reach the draft, if they do not. */
  get trouble() {
    const error = this.#stalled?.error ?? [...this.#refused.values()][0];
    return error && { error, isStalled: this.#stalled !== undefined };
  }

  /** Notes that a form is being drawn, which lacks any typing that is still on its way. */
  noteDrawing() {
    this.#owesRedraw ||= this.#hasTyping;
  }

  /** Queues some work once typing pauses. @param {Work} work */
  type(work) {
    if (this.#typing?.work.key !== work.key) this.#flush();
    clearTimeout(this.#typing?.timer);
    this.#typing = { work, timer: setTimeout(() => this.#flush(), typingPause) };
    this.#showBusy();
  }

  /** Queues some work, and reports whether it went well. @param {Work} work */
  add(work) {
    this.#flush();
    this.#work.push(work);
    this.#showBusy();
    const outcome = this.#last.then(() => this.#run(work));
    this.#last = outcome.catch(report);
    return outcome;
  }

  /** Waits for all that was asked so far. */
  settle() {
    this.#flush();
    return this.#last;
  }

  /** Makes a call until the server takes or refuses it. @template T @param {() => Promise<T>} send @returns {Promise<T>} */
  async persist(send) {
    for (;;) {
      try {
        return await send();
      } catch (error) {
        if (!(error instanceof ApiError) || !(isPassing(error) || error.status === 401)) throw error;
        const again = await new Promise((resume) => {
          this.#stalled = { error, resume };
          if (isPassing(error)) setTimeout(resume, retryPause, true);
          this.#showBusy();
          this.notify(false);
        });
        if (!again || this.signal.aborted) throw new DOMException("The change was dropped.", "AbortError");
      }
    }
  }

  tryAgain() {
    this.#stalled?.resume(true);
  }

  /** Gives up what causes the trouble. */
  drop() {
    if (this.#stalled) return this.#stalled.resume(false);
    this.#refused.clear();
    this.notify(true);
  }

  #flush() {
    const typing = this.#typing;
    this.#typing = undefined;
    if (!typing) return;
    clearTimeout(typing.timer);
    this.add(typing.work);
  }

  /** @param {Work} work */
  async #run(work) {
    let succeeded = true;
    this.#refused.delete(work.key);
    try {
      const redraws = (await work.run()) !== false && !work.key;
      this.#owesRedraw ||= redraws;
    } catch (thrown) {
      const error = /** @type {Error} */ (thrown);
      succeeded = false;
      if (work.key && error.name !== "AbortError") {
        this.#refused.set(work.key, error);
      } else {
        this.#owesRedraw = true;
        report(error);
      }
    }
    this.#work.shift();
    this.#stalled = undefined;
    this.#showBusy();
    // A form that was drawn now would lose what was typed in it since.
    const redraws = this.#owesRedraw && !this.#hasTyping;
    if (redraws) this.#owesRedraw = false;
    this.notify(redraws);
    return succeeded;
  }

  #showBusy() {
    document.body.classList.toggle("busy", !this.#stalled && (this.#typing !== undefined || this.#work.length > 0));
  }
}
