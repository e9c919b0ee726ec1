// The two ways to ask for the token. Each reports whether one was given.

import { signIn, token } from "./session.js";
import { dialog } from "./ui/dialog.js";
import { h } from "./ui/dom.js";

const tokenBox = () => h("input", { type: "password", required: true, autocomplete: "off", pattern: "[ -~]+", ariaLabel: "Token" });

/** Asks in place of a page that cannot load. @param {(page: HTMLElement) => void} present @returns {Promise<boolean>} */
export function signInPage(present) {
  return new Promise((resolve) => {
    const box = tokenBox();
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      signIn(box.value.trim());
      resolve(true);
    };
    const hint = token() ? "That token is not this server's. " : "";
    const form = h(
      "form",
      { class: "sign-in card", onsubmit },
      h("h1", {}, "Sign in"),
      h("p", { class: "muted" }, `${hint}Open the link that starflow serve printed, or paste its token here.`),
      box,
      h("button", { class: "primary" }, "Open Studio"),
    );
    present(form);
  });
}

/** Asks over the page, so that nothing on it is lost. */
export async function signInAgain() {
  const box = tokenBox();
  const why = h(
    "p",
    { class: "muted" },
    "The server has a new token, as it does after a restart. Paste the one that starflow serve printed. Your work stays.",
  );
  const choice = await dialog("Sign in again", [why, box], { "Sign in": () => signIn(box.value.trim()) });
  return choice !== "";
}
