// When the flows run by themselves.

import { call, get, href } from "../api.js";
import { troubleNotice } from "../editor/saving.js";
import { Form } from "../forms/form.js";
import { Draft } from "../model/draft.js";
import { poll } from "../model/poll.js";
import { dialog } from "../ui/dialog.js";
import { fill, h, redraw } from "../ui/dom.js";
import { dateTime, fromNow } from "../ui/format.js";
import { button, emptyState, notice, pageHead, select, status, table } from "../ui/parts.js";

/** Edits a flow's `schedule` in a dialog. @param {FlowSummary} flow @param {Language} language */
async function editSchedule({ name, path }, language) {
  const closed = new AbortController();
  const draft = await Draft.open(path, closed.signal);
  const fields = language.flow.find((field) => field.name === "schedule")?.fields ?? [];
  const [content, faults] = [h("div", { class: "fields" }), h("div", { class: "stack news" })];
  const known = draft.view.problems.map((problem) => problem.message);
  const newFaults = () => draft.view.problems.filter((problem) => !problem.warning && !known.includes(problem.message));
  const choices = new Map();
  const form = () => new Form({ draft, file: path, base: [], choices, redraw: draw });
  /** @type {() => void} */
  const draw = () => redraw(content, () => form().fields(fields, ["schedule"]));
  draft.onchange = (typed) => {
    if (!typed) draw();
    fill(
      faults,
      troubleNotice(draft),
      newFaults().map((problem) => notice(problem)),
    );
  };
  const save = async () => {
    await draft.settle();
    if (newFaults().length > 0 || !(await draft.save())) throw new Error("The schedule was not saved.");
  };
  const remove = async () => (await form().set(["schedule"], undefined)) && save();
  draw();
  await dialog(
    `Schedule of ${name}`,
    [content, faults],
    form().value(["schedule"]) ? { Save: save, "Remove the schedule": remove } : { Save: save },
  );
  closed.abort();
}

/** @param {import("../main.js").Visit} visit */
export async function schedulesPage({ language, signal }) {
  const page = h("div", { class: "page", tabIndex: -1 });
  const edit = async (/** @type {FlowSummary} */ flow) => {
    await editSchedule(flow, language);
    await draw();
  };
  const drawFlow = (/** @type {FlowSummary} */ flow) => {
    const { cron = "", timezone = "", tenants, paused = false, next } = flow.schedule ?? {};
    const pause = async () => {
      await call("PUT", "pause", { flow: flow.path, paused: !paused });
      await draw();
    };
    const times = (paused ? [] : (next ?? []))
      .slice(0, 3)
      .map((time, i) =>
        h(
          "p",
          { class: i ? "muted" : "" },
          dateTime(time, timezone || "UTC").slice(0, 16),
          i === 0 && h("span", { class: "muted" }, ` · ${fromNow(time)}`),
        ),
      );
    const actions = [
      button(paused ? "Resume" : "Pause", pause, { icon: paused ? "play" : "pause", key: `pause ${flow.path}` }),
      flow.error
        ? h("a", { class: "button", href: href.flow(flow.path) }, "Open")
        : button("Edit", () => edit(flow), { key: `edit ${flow.path}` }),
    ];
    return [
      [h("a", { class: "name", href: href.flow(flow.path) }, flow.name), h("p", { class: "small muted" }, tenants?.join(", "))],
      status(paused ? "paused" : flow.error ? "broken" : "active"),
      [h("code", {}, cron), h("p", { class: "small muted" }, timezone || "UTC")],
      flow.error ? h("p", { class: "small error lines" }, paused ? "" : "Each run fails: ", flow.error) : times,
      flow.runs[0] && h("a", { class: "plain", href: href.run(flow.runs[0].run_id) }, status(flow.runs[0].status)),
      h("div", { class: "row end" }, actions),
    ];
  };
  /** @type {() => Promise<FlowSummary[]>} */
  const read = () => get("flows");
  const draw = async () => show(await read());
  const show = (/** @type {FlowSummary[]} */ flows) => {
    const [scheduled, others] = [flows.filter((flow) => flow.schedule), flows.filter((flow) => !flow.schedule && !flow.error)];
    /** @type {[string, string][]} */
    const choices = others.map((flow, i) => [String(i), flow.name || flow.path]);
    const add = others.length > 0 && select("Schedule a flow", [["", "Schedule a flow…"], ...choices], "", (i) => edit(others[Number(i)]));
    const list = h("div", { class: "card flush" }, table(["Flow", "State", "When", "Next runs", "Last run", ""], scheduled.map(drawFlow)));
    const none = emptyState(
      "clock",
      "Nothing is scheduled",
      "A schedule is written in its flow's file, and runs while starflow serve does.",
    );
    redraw(page, () => [pageHead("Schedules", "Times are in each schedule's own zone", add), scheduled.length > 0 ? list : none]);
  };
  const first = await read();
  show(first);
  poll(signal, first, read, show);
  return page;
}
