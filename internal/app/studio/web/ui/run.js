// What every view of a run has: its buttons, and its log.

import { href } from "../api.js";
import { labelled } from "../forms/controls.js";
import { ask, dialog } from "./dialog.js";
import { h } from "./dom.js";
import { dateTime } from "./format.js";
import { button, notice } from "./parts.js";

/** @import { LiveRun } from "../model/live.js" */

/** @param {LiveRun} run */
async function cancel(run) {
  const why =
    "This tenant's run is part of one for several tenants. Those that have not run yet would be stopped too. Those that have ended stay as they are.";
  if (!run.record.parent || (await ask("Cancel for the other tenants too?", why, ["Stop them all"]))) await run.cancel();
}

/** Starts a retry, asking for the parameters that the history does not keep. @param {LiveRun} run @returns {Promise<string>} its id, or "" */
export async function retry(run) {
  try {
    return (await run.retry()).run_id;
  } catch (error) {
    const names = [.../** @type {Error} */ (error).message.matchAll(/parameter (\S+) held a secret/g)].map((match) => match[1]);
    if (names.length === 0) throw error;
    const boxes = names.map((name) => h("input", { type: "password", required: true, autocomplete: "off", ariaLabel: name }));
    let id = "";
    const start = async () => {
      id = (await run.retry(Object.fromEntries(names.map((name, i) => [name, boxes[i].value])))).run_id;
    };
    const why = h("p", { class: "muted" }, "The history keeps no secret, so these are needed again.");
    await dialog("Retry what failed", [why, names.map((name, i) => labelled(name, boxes[i]))], { Retry: start });
    return id;
  }
}

/** @param {LiveRun} run @param {() => unknown} onretry */
export function runButtons(run, onretry) {
  const mender = run.record.mended_by;
  return [
    run.isRunning && button("Cancel", () => cancel(run), { icon: "stop" }),
    run.canRetry && button("Retry what failed", onretry, { icon: "retry", class: "primary" }),
    mender && h("a", { class: "status succeeded", href: href.run(mender) }, "Mended by a retry"),
  ];
}

/** Says what a running run's figures do not. @param {LiveRun} run */
export function liveNotice(run) {
  if (run.isCutOff) return notice({ warning: true, message: "The server does not answer, so this may be out of date." });
  const message = "Cancelling.\nA commit that has begun is seen through. All else is rolled back.";
  return run.isRunning && run.isCancelling && notice({ warning: true, message });
}

/** @param {LogLine} line */
const drawLine = (line) =>
  h(
    "div",
    { class: line.level.toLowerCase() },
    h("time", {}, dateTime(line.time).slice(11)),
    line.node && h("b", {}, line.node),
    h("span", {}, line.node ? line.message.replace(/^\S+:\d+: warning: node "[^"]*": /, "") : line.message),
  );

/** How many lines a log shows while it is followed. */
const logTail = 2000;

/** A log that stays where the reader has scrolled to or, from its end, follows the run. */
export class LogView {
  #box = h("div", { class: "log", role: "log", tabIndex: 0 });
  #empty = h("p", { class: "muted" }, "Nothing has been logged.");
  element = h("div", {}, this.#empty, this.#box);
  /** @type {LogLine[]} the list whose first #count lines are drawn */
  #lines = [];
  #count = 0;

  /** @param {LogLine[]} lines the same list as before, grown, or another */
  show(lines) {
    const box = this.#box;
    const { scrollTop } = box;
    const follows = box.scrollHeight - scrollTop - box.clientHeight < 4;
    if (lines !== this.#lines) {
      box.replaceChildren();
      [this.#lines, this.#count] = [lines, 0];
    }
    box.append(...lines.slice(Math.max(this.#count, lines.length - logTail)).map(drawLine));
    this.#count = lines.length;
    [box.hidden, this.#empty.hidden] = [lines.length === 0, lines.length > 0];
    while (follows && box.childElementCount > logTail) box.firstElementChild?.remove();
    box.scrollTop = follows ? box.scrollHeight : scrollTop;
  }
}
