// The form of a connection: by its parts where it is a plain URL, and otherwise as a string.

import { h } from "../ui/dom.js";
import { select } from "../ui/parts.js";
import { bastionForm } from "./bastion.js";
import { encodePart, plainBox, secretBox } from "./boxes.js";
import { labelled } from "./controls.js";

/** @type {Record<string, [name: string, port?: string]>} */
const engines = {
  postgres: ["PostgreSQL", "5432"],
  mysql: ["MySQL or MariaDB", "3306"],
  sqlserver: ["SQL Server", "1433"],
  firebird: ["Firebird", "3050"],
  sqlite: ["SQLite"],
};

const urlForm =
  /^(?<engine>\w+):\/\/(?:(?<user>[^:@/]*)(?::(?<password>[^@/]*))?@)?(?<host>[^:/?,@[]+)(?::(?<port>[^/?,]+))?(?:\/(?<database>[^?]*))?(?:\?(?<query>.*))?$/;

/** The parts of a connection, or undefined where the form could not write it again as it is. @param {Connection} connection @returns {Record<string, string | undefined> | undefined} */
function partsOf({ string, driver }) {
  if (driver) return undefined;
  if (!string) return { engine: "postgres" };
  if (/^sqlite:[^?]*$/.test(string)) return { engine: "sqlite", file: string.slice("sqlite:".length) };
  const parts = urlForm.exec(string)?.groups;
  if (!parts || !engines[parts.engine]?.[1] || /%(?![0-7][0-9a-f])/i.test(`${parts.user}${parts.database}`)) return undefined;
  return { ...parts, user: decodeURIComponent(parts.user ?? ""), database: decodeURIComponent(parts.database ?? "") };
}

/** @param {Connection} connection is empty for a new one @param {() => string} newName gives the name that is typed for a new one */
export function connectionForm(connection, newName) {
  const parts = partsOf(connection);
  const bastion = bastionForm(parts?.query ?? "");
  const [host, port] = [plainBox("Host", parts?.host, { required: true }), plainBox("Port", parts?.port)];
  const [database, user] = [plainBox("Database", parts?.database), plainBox("User", parts?.user)];
  const options = plainBox("Options", bastion.otherSettings, { placeholder: "sslmode=verify-full" });
  const [file, string] = [plainBox("File", parts?.file, { required: true }), plainBox("String", connection.string, { required: true })];
  const password = secretBox("Password", parts?.password);
  const driver = select(
    "Driver",
    [...new Set(["", ...Object.keys(engines), connection.driver])].map((name) => [name, name || "As the string says"]),
    connection.driver,
    () => {},
  );
  const fields = h("div", { class: "fields" });
  const pair = (/** @type {HTMLElement[]} */ ...both) => h("div", { class: "pair-of-fields" }, both);
  const secrecy = "It goes to the env file under an `ENV_` name, and is never shown again.";

  const draw = (/** @type {string} */ kind) => {
    port.placeholder = engines[kind]?.[1] ?? "";
    if (kind === "sqlite") fields.replaceChildren(labelled("File", file, { doc: "A path from the project's folder." }));
    else if (kind === "string") {
      const doc =
        "A URL, or a key=value string. A password in it is moved to the env file. Or write `{PASSWORD}` there, and type it below.";
      fields.replaceChildren(labelled("String", string, { doc }), labelled("Password", password), labelled("Driver", driver));
    } else {
      fields.replaceChildren(
        pair(labelled("Host", host), labelled("Port", port)),
        pair(labelled("Database", database), labelled("User", user)),
        labelled("Password", password, { doc: secrecy }),
        labelled("Options", options, { doc: "Further settings, joined by `&`." }),
        bastion.element,
      );
    }
  };
  /** @type {[string, string][]} */
  const kinds = [
    ...Object.entries(engines).map(([kind, [name]]) => /** @type {[string, string]} */ ([kind, name])),
    ["string", "A connection string"],
  ];
  const kind = select("Kind", kinds, parts?.engine ?? "string", draw);
  draw(kind.value);

  const written = () => {
    if (kind.value === "string") return string.value;
    if (kind.value === "sqlite") return `sqlite:${file.value.trim()}`;
    const secret = password.value ? "{PASSWORD}" : parts?.password;
    const login = user.value || secret ? `${encodePart(user.value.trim())}${secret ? `:${secret}` : ""}@` : "";
    const address = [host.value.trim(), port.value.trim()].filter(Boolean).join(":");
    // Stores often share their database's name, which is what a source is otherwise called by.
    const isUnnamed = !connection.string && !/(^|&)name=/i.test(options.value) && newName() && newName() !== database.value.trim();
    const query = [isUnnamed && `name=${encodePart(newName())}`, options.value.trim(), ...bastion.read().settings]
      .filter(Boolean)
      .join("&");
    return `${kind.value}://${login}${address}/${encodePart(database.value.trim())}${query && `?${query}`}`;
  };
  const request = () => {
    if (kind.value === "string" && password.value && !string.value.includes("{PASSWORD}")) {
      throw new Error("Write {PASSWORD} in the string, where the password belongs.");
    }
    const secrets = { ...bastion.read().secrets, ...(password.value && { PASSWORD: password.value }) };
    return { string: written(), driver: kind.value === "string" ? driver.value : "", secrets };
  };
  return { content: [labelled("Kind", kind), fields], request };
}
