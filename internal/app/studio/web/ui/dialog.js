// Dialogs, and passing messages.

import { commitHeldText, h, newID } from "./dom.js";
import { button, iconButton, notice } from "./parts.js";

/** @import { Child } from "./dom.js" */

/**
 * Shows a form until it is cancelled or one of its actions succeeds. An action's error is shown in the form.
 * @param {string} title @param {Child} content @param {Record<string, () => unknown>} actions the first is the default
 * @returns {Promise<string>} the label of the action taken, or ""
 */
export function dialog(title, content, actions) {
  const failure = h("div", { role: "alert" });
  const buttons = Object.keys(actions).map((label, i) => h("button", { class: i ? "" : "primary", value: label }, label));
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const chosen = buttons.find((one) => one === event.submitter) ?? buttons[0];
    chosen.disabled = true;
    try {
      commitHeldText();
      await actions[chosen.value]();
      element.close(chosen.value);
    } catch (error) {
      failure.replaceChildren(notice(/** @type {Error} */ (error)));
      chosen.disabled = false;
      chosen.focus();
    }
  };
  const id = newID();
  const cancel = button(buttons.length > 0 ? "Cancel" : "Close", () => element.close(""));
  const form = h(
    "form",
    { onsubmit },
    h("h2", { id }, title),
    h("div", { class: "content" }, content),
    failure,
    h("footer", {}, buttons, cancel),
  );
  const element = h("dialog", { "aria-labelledby": id }, form);
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) => {
    element.onclose = () => {
      element.remove();
      resolve(element.returnValue);
    };
  });
}

/**
 * Asks for one of some choices, and gives "" for none. Each may lose work, so the focus starts on Cancel.
 * @param {string} title @param {Child} text @param {string[]} choices
 */
export function ask(title, text, choices) {
  const question = h("div", { class: "stack" }, text);
  const answer = dialog(title, question, Object.fromEntries(choices.map((choice) => [choice, () => {}])));
  [...(question.closest("form")?.querySelectorAll("button") ?? [])].at(-1)?.focus();
  return answer;
}

const toasts = h("div", { class: "toasts", role: "alert" });
document.body.append(toasts);

/** Shows an error for a while. @param {Error} error */
export function report(error) {
  if (error.name === "AbortError") return;
  /** @type {HTMLElement} */
  const toast = notice(
    error,
    iconButton("close", "Dismiss", () => toast.remove()),
  );
  toasts.replaceChildren(toast);
  setTimeout(() => toast.remove(), 12_000);
}
