// What every page that edits a file has: undo, redo, save, and a watch for changes on disk.

import { fill, h, isTextBox } from "../ui/dom.js";
import { button, iconButton, notice } from "../ui/parts.js";

/** @import { Draft } from "../model/draft.js" */
/** @import { Visit } from "../main.js" */

/** Says why changes do not reach the draft, if they do not. @param {Draft} draft */
export function troubleNotice({ outbox }) {
  const { trouble } = outbox;
  if (!trouble) return undefined;
  const outlook = trouble.isStalled
    ? "Your changes are kept in this tab, and sent once it takes them."
    : "What you typed is not in the file.";
  return notice(
    { message: `${trouble.error.message}\n${outlook}` },
    trouble.isStalled && button("Try again", () => outbox.tryAgain(), { class: "small" }),
    button("Drop this change", () => outbox.drop(), { class: "small" }),
  );
}

/** @param {Draft} draft */
function staleNotice(draft) {
  const message = `${draft.stale.join(", ")} changed on disk while you were editing.`;
  return (
    draft.stale.length > 0 &&
    notice(
      { warning: true, message },
      button("Review", () => draft.reconcile(), { class: "small" }),
    )
  );
}

/** @param {Draft} draft @param {Visit} visit */
export function saving(draft, { guard, signal }) {
  const undo = iconButton("undo", "Undo", () => draft.undo());
  const redo = iconButton("redo", "Redo", () => draft.redo());
  const save = button("Save", () => draft.save(), { title: "Save (Ctrl+S)" });
  const state = h("span", { class: "save-state", role: "status" });
  const warning = h("div", { class: "stack news alerts", role: "alert" });
  let warned = "";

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
    const news = JSON.stringify([draft.outbox.trouble?.error.message, draft.stale]);
    if (news !== warned) fill(warning, troubleNotice(draft), staleNotice(draft));
    warned = news;
  };
  addEventListener("keydown", onkeydown, { signal });
  for (const event of ["input", "keyup", "focusout"]) addEventListener(event, update, { signal });
  addEventListener("focus", () => draft.refresh(), { signal });
  guard(() => draft.isDirty);
  update();
  return { controls: [state, undo, redo, save], warning, update };
}
