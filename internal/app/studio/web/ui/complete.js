// Completes names in a box of SQL.

import { fill, h } from "./dom.js";

const most = 8;

/** Returns a strip of the names that start as the word at the cursor does. Tab takes the first. @param {HTMLTextAreaElement} box @param {() => Promise<string[]>} suggest */
export function completions(box, suggest) {
  const strip = h("div", { class: "completions news", ariaLabel: "Completions" });
  const typed = () =>
    /[\p{L}_][\p{L}\p{N}_]*$/u.exec(box.value.slice(Math.max(0, box.selectionStart - 200), box.selectionStart))?.[0] ?? "";
  const accept = (/** @type {Event} */ event, /** @type {string} */ name) => {
    event.preventDefault();
    box.setSelectionRange(box.selectionStart - typed().length, box.selectionStart);
    document.execCommand("insertText", false, name);
  };
  box.addEventListener("input", async () => {
    const names = typed() ? await suggest() : [];
    const start = typed().toLowerCase();
    const found = [...new Set(names)].filter((name) => start && name.toLowerCase().startsWith(start) && name !== typed());
    const draw = (/** @type {string} */ name) => h("code", { onmousedown: (/** @type {Event} */ event) => accept(event, name) }, name);
    fill(strip, document.activeElement === box && found.slice(0, most).map(draw));
  });
  box.addEventListener("keydown", (event) => {
    const first = strip.firstElementChild?.textContent;
    if (first && event.key === "Tab" && !event.shiftKey) accept(event, first);
    else if (event.key.length > 1) fill(strip);
  });
  for (const event of ["blur", "pointerdown"]) box.addEventListener(event, () => fill(strip));
  return strip;
}
