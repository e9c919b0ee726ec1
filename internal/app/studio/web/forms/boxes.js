// The boxes of a form that is read when it is sent, such as a connection's.

import { h } from "../ui/dom.js";

/** @param {string} label @param {string | undefined} value @param {Record<string, unknown>} [more] */
export const plainBox = (label, value, more) =>
  h("input", { type: "text", value: value ?? "", ariaLabel: label, autocomplete: "off", spellcheck: false, ...more });

/** It starts empty, since a secret is never sent back. @param {string} label @param {string | undefined} old what stands for the saved one */
export const secretBox = (label, old) =>
  plainBox(label, "", { type: "password", autocomplete: "new-password", placeholder: old ? "Unchanged" : "" });

/** Encodes a part of a URL, but not the {Name} of a variable. @param {string} text */
export const encodePart = (text) => encodeURIComponent(text).replace(/%7B(\w+)%7D/g, "{$1}");
