// Shows what a run of the draft would change.

import { call } from "../api.js";
import { Outcome } from "../editor/outcome.js";
import { h } from "../ui/dom.js";
import { button, card, notice } from "../ui/parts.js";
import { changesTable } from "./changes.js";

/** @param {import("../editor/workspace.js").Workspace} workspace */
export function dryRunCard(workspace) {
  const outcome = new Outcome(workspace, "Reads the stores, and counts what a run would change. Nothing is written.", async (signal) => {
    /** @type {Trial} */
    const { problems, tables } = await call("POST", "dry-run", workspace.inputs.request("trial"), signal);
    return h(
      "div",
      { class: "stack findings" },
      (problems ?? []).map((problem) => notice(problem)),
      tables && changesTable(tables),
    );
  });
  const start = h(
    "div",
    {},
    button("Dry run", () => outcome.start(), { icon: "eye" }),
  );
  return { element: card("What a run would do", outcome.element, start), outcome };
}
