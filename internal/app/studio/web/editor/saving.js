// What every page that edits a file has: undo, redo, save, and a watch for changes on disk.

import { h, isTextBox } from "../ui/dom.js";
import { button, iconButton, notice } from "../ui/parts.js";

/** @import { Draft } from "../model/draft.js" */
/** @import { Visit } from "../main.js" */

/** @param {Draft} draft @param {Visit} visit */
export function saving(draft, { guard, signal }) {
  const undo = iconButton("undo", "Undo", () => draft.undo());
  const redo = iconButton("redo", "Redo", () => draft.redo());
  const save = button("Save", () => draft.save(), { title: "Save (Ctrl+S)" });
  const state = h("span", { class: "save-state", role: "status" });
  const reload = button("Load it, and drop my changes", () => draft.revert(), { class: "small" });
  const warning = notice({ warning: true, message: "A file has changed on disk while you were editing it." }, reload);

  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
    if (key === "s") draft.save();
    else if ((key === "z" || key === "y") && !isTextBox(event.target)) key === "y" || event.shiftKey ? draft.redo() : draft.undo();
    else return;
    event.preventDefault();
  };
  const update = () => {
    undo.ariaDisabled = String(!draft.canUndo);
    redo.ariaDisabled = String(!draft.canRedo);
    state.textContent = draft.isDirty ? "Unsaved" : "Saved";
    state.classList.toggle("dirty", draft.isDirty);
    warning.hidden = draft.stale.length === 0;
  };
  addEventListener("keydown", onkeydown, { signal });
  addEventListener("input", update, { signal });
  addEventListener("focus", () => draft.refresh(), { signal });
  guard(() => draft.isDirty);
  update();
  return { controls: [state, undo, redo, save], warning, update };
}
