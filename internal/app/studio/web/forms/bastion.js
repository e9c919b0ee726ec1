// The part of a connection's form that reaches its server through SSH.

import { h } from "../ui/dom.js";
import { encodePart, plainBox, secretBox } from "./boxes.js";
import { labelled } from "./controls.js";

const keys = ["ssh", "ssh_key_file", "ssh_known_hosts", "ssh_passphrase", "ssh_password"];

/** @param {string} text */
function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @param {string} query the settings of a URL, of which it takes those of the bastion */
export function bastionForm(query) {
  const settings = query.split("&").filter(Boolean);
  const old = (/** @type {string} */ key) => settings.find((one) => one.startsWith(`${key}=`))?.slice(key.length + 1) ?? "";
  const texts = {
    ssh: plainBox("Bastion", decode(old("ssh")), { placeholder: "user@host:22" }),
    ssh_key_file: plainBox("Key file", decode(old("ssh_key_file")), { placeholder: "~/.ssh/id_ed25519" }),
    ssh_known_hosts: plainBox("Known hosts", decode(old("ssh_known_hosts")), { placeholder: "~/.ssh/known_hosts" }),
  };
  const hidden = {
    ssh_passphrase: secretBox("Passphrase", old("ssh_passphrase")),
    ssh_password: secretBox("SSH password", old("ssh_password")),
  };
  const fields = [
    labelled("Bastion", texts.ssh, { doc: "The host and port above are then as the bastion sees them." }),
    h("div", { class: "pair-of-fields" }, labelled("Key file", texts.ssh_key_file), labelled("Passphrase", hidden.ssh_passphrase)),
    h("div", { class: "pair-of-fields" }, labelled("Known hosts", texts.ssh_known_hosts), labelled("SSH password", hidden.ssh_password)),
  ];
  const element = h("details", { open: old("ssh") !== "" }, h("summary", {}, "Through SSH"), h("div", { class: "fields" }, fields));

  /** The URL's settings, and the secrets that were typed for their {NAME}s. */
  const read = () => {
    if (!texts.ssh.value.trim()) return { settings: [], secrets: {} };
    const values = [
      ...Object.entries(texts).map(([key, box]) => [key, encodePart(box.value.trim()).replace(/%(?:2F|3A|40)/g, (code) => decode(code))]),
      ...Object.entries(hidden).map(([key, box]) => [key, box.value ? `{${key.toUpperCase()}}` : old(key)]),
    ];
    const typed = Object.entries(hidden).filter(([, box]) => box.value);
    return {
      settings: values.filter(([, value]) => value).map((pair) => pair.join("=")),
      secrets: Object.fromEntries(typed.map(([key, box]) => [key.toUpperCase(), box.value])),
    };
  };
  return { element, read, otherSettings: settings.filter((one) => !keys.includes(one.split("=")[0])).join("&") };
}
