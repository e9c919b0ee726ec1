// A password that is written in a file shows as dots round a code, which mean nothing unless they are whole.

import { isTextBox } from "./dom.js";

const standIn = /•••[0-9a-f]{10}•••/g;

/** Makes an edit to any part of a stand-in replace all of it. */
export function guardStandIns() {
  addEventListener("beforeinput", ({ target: box, inputType }) => {
    if (!isTextBox(box) || inputType.startsWith("history")) return;
    let [start, end] = [box.selectionStart ?? 0, box.selectionEnd ?? 0];
    const deletes = start === end && inputType.startsWith("delete");
    const [from, to] = [
      deletes && inputType.endsWith("Backward") ? start - 1 : start,
      deletes && inputType.endsWith("Forward") ? end + 1 : end,
    ];
    for (const { index, 0: dots } of box.value.matchAll(standIn)) {
      if (from < index + dots.length && to > index) [start, end] = [Math.min(start, index), Math.max(end, index + dots.length)];
    }
    if (start !== box.selectionStart || end !== box.selectionEnd) box.setSelectionRange(start, end);
  });
}
