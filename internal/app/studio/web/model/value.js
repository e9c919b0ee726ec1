// Reads and builds the values of a file, in the form that keeps their digits and their order.

/** @param {Value | undefined} value @returns {value is Mapping} */
export const isMapping = (value) => typeof value === "object" && value !== null && "keys" in value && !Array.isArray(value);

/** @param {Value | undefined} value */
export const isCollection = (value) => Array.isArray(value) || isMapping(value);

/** @param {Value | undefined} value @param {...string} path @returns {Value | undefined} */
export function at(value, ...path) {
  let found = value;
  for (const step of path) {
    if (isMapping(found)) found = found.items[found.keys.indexOf(step)];
    else found = Array.isArray(found) ? found[Number(step)] : undefined;
  }
  return found;
}

/** @param {Value | undefined} value */
export const keysOf = (value) => (isMapping(value) ? value.keys : []);

/** As in a flow, a lone value is a list of one. @param {Value | undefined} value @returns {Value[]} */
export function itemsOf(value) {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

/** Builds a mapping, leaving out what is undefined. @param {Record<string, Value | undefined>} entries @returns {Mapping} */
export function mapping(entries) {
  const keys = Object.keys(entries).filter((key) => entries[key] !== undefined);
  return { keys, items: keys.map((key) => entries[key] ?? null) };
}

/** A scalar as it is, and a collection as JSON. @param {Value | undefined} value @returns {string} */
export function textOf(value) {
  if (value === undefined || value === null) return "";
  if (typeof value === "string") return value;
  return "plain" in value ? value.plain : toJSON(value);
}

const numberForm = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;
const timeForm = /^\d{4}-\d\d-\d\d([ T]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)?)?$/;

/** @param {string} text */
export const isNumber = (text) => numberForm.test(text);

/** @param {Value} value @returns {string} */
export function toJSON(value) {
  if (Array.isArray(value)) return `[${value.map(toJSON).join(", ")}]`;
  if (isMapping(value)) return `{${value.keys.map((key, i) => `${JSON.stringify(key)}: ${toJSON(value.items[i])}`).join(", ")}}`;
  if (value === null || typeof value === "string") return JSON.stringify(value);
  return timeForm.test(value.plain) ? JSON.stringify(value.plain) : value.plain;
}

/** @param {string} _ @param {unknown} parsed @param {{source?: string}} [context] */
function revive(_, parsed, context) {
  if (typeof parsed === "number" || typeof parsed === "boolean") return { plain: context?.source ?? String(parsed) };
  return parsed && typeof parsed === "object" && !Array.isArray(parsed) ? mapping(/** @type {Mapping} */ (parsed)) : parsed;
}

/** Whether a typed text starts as a list, an object or a quoted text does. @param {string} text */
export const isJSON = (text) => /^\s*(\[|\{\s*["}]|".*"\s*$)/s.test(text);

/**
 * Reads what was typed where any value will do: JSON if it starts as that, and otherwise by its form.
 * @param {string} text @returns {Value} @throws {SyntaxError}
 */
export function parseValue(text) {
  if (isJSON(text)) return JSON.parse(text, revive);
  if (text === "null") return null;
  return isNumber(text) || timeForm.test(text) || /^(true|false)$/.test(text) ? { plain: text } : text;
}

/** The inverse of parseValue. @param {Value | undefined} value */
export function writeValue(value) {
  if (value === null) return "null";
  const isMistakable = typeof value === "string" && (/^\s*(\[|"|\{\s*["}])/.test(value) || parseValue(value) !== value);
  return isMistakable ? JSON.stringify(value) : textOf(value);
}

/** The type that a parameter takes from its default. @param {Value | undefined} value */
export function kindOf(value) {
  if (isCollection(value)) return Array.isArray(value) ? "list" : "object";
  const text = typeof value === "string" ? "" : textOf(value);
  if (timeForm.test(text)) return text.length > 10 ? "timestamp" : "date";
  if (/^(true|false)$/i.test(text)) return "bool";
  return isNumber(text) ? "number" : "text";
}

/** The file that a path names, when it is written in another. @param {string} file @param {string} path */
export function beside(file, path) {
  const steps = file.split("/").slice(0, -1);
  for (const step of path.split("/")) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else if (step !== ".") steps.push(step);
  }
  return steps.join("/");
}
