// Renames a node, an output or a parameter together with its uses: in links, in SQL, in expressions and in scripts.

import { addNode, ownInputs, portName, relabelNode, setInputs, written } from "./graph.js";
import { isNotebook, rewriteCells } from "./notebook.js";
import { beside, isMapping, textOf } from "./value.js";

/** @import { Change, Draft } from "./draft.js" */

const word = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
const isWord = new RegExp(`^${word}$`, "u");
const sqlToken = new RegExp(String.raw`--.*|/\*[^]*?\*/|'[^']*'|"(?:[^"]|"")*"|\{[^{}]*\}|${word}|\S`, "gu");
const pythonToken = new RegExp(String.raw`#.*|"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|${word}|\S`, "gu");
const clauses = /^(select|from|where|group|having|order|limit|qualify|window|union|except|intersect|set|values)$/;
const reserved =
  /^(all|and|any|as|asc|case|cast|check|column|default|desc|distinct|do|else|end|for|full|in|inner|into|is|join|left|not|null|offset|on|or|pivot|right|table|then|to|unique|unpivot|using|when|with)$/;

/** @param {string} text */
const literally = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** Renames a table where a query reads it or qualifies a column by it. A column of that name stays. @param {string} sql @param {string} old @param {string} name */
function renameTable(sql, old, name) {
  const isBare = isWord.test(name) && !reserved.test(name.toLowerCase()) && !clauses.test(name.toLowerCase());
  /** The clause at each depth of brackets. */
  const within = [""];
  let previous = "";
  return sql.replace(sqlToken, (token, offset) => {
    if (/^(--|\/\*)/.test(token)) return token;
    const lower = token.toLowerCase();
    const isRead = previous === "join" || (within.at(-1) === "from" && (previous === "from" || previous === ","));
    const qualifies = previous !== "." && sql[offset + token.length] === ".";
    if (token === "(") within.push("");
    else if (token === ")" && within.length > 1) within.pop();
    else if (clauses.test(lower) && !(lower === "from" && previous === "distinct")) within[within.length - 1] = lower;
    previous = lower;
    if (lower.replace(/^"|"$/g, "") !== old.toLowerCase() || !(isRead || qualifies)) return token;
    return isBare ? name : `"${name}"`;
  });
}

/** Renames a script's own uses of a name: not an attribute, a keyword argument or the text of a string. @param {string} script @param {string} old @param {string} name @returns {string} */
function renameInScript(script, old, name) {
  let [previous, depth] = ["", 0];
  return script.replace(pythonToken, (token, offset) => {
    const isKeyword = depth > 0 && /^ *=[^=]/.test(script.slice(offset + token.length, offset + token.length + 20));
    const isUse = token === old && previous !== "." && !isKeyword;
    const isFormatted = /^r?fr?$/i.test(previous) && /^["']/.test(token);
    depth += Number(token === "(") - Number(token === ")");
    previous = token;
    if (isFormatted) return token.replace(/\{([^{}]*)\}/g, (_, code) => `{${renameInScript(code, old, name)}}`);
    return isUse ? name : token;
  });
}

/** Rewrites every text of the flow and of its files. @param {Draft} draft @param {(text: string, isScript: boolean) => string} rewrite */
function rewriteAll(draft, rewrite) {
  /** @type {Edit[]} */
  const edits = [];
  /** @type {Record<string, string>} */
  const files = {};
  /** @param {string} file @param {Value} value @param {Path} path */
  const visit = (file, value, path) => {
    const text = typeof value === "string" ? rewrite(value, path.at(-1) === "script") : value;
    if (text !== value) edits.push({ file, op: "set", path, value: text });
    if (Array.isArray(value)) for (const [i, item] of value.entries()) visit(file, item, [...path, String(i)]);
    if (isMapping(value)) for (const [i, key] of value.keys.entries()) visit(file, value.items[i], [...path, key]);
  };
  // The flows that this one calls are among its files too, and have names of their own.
  const own = new Set([draft.view.path, ...draft.view.nodes.map((node) => node.file)]);
  for (const { path, value } of draft.view.files) if (own.has(path)) visit(path, value, []);
  for (const node of draft.view.nodes) {
    for (const key of Object.keys(node.lines).filter((key) => key.endsWith("_file"))) {
      const file = beside(node.file, textOf(written(draft, node, key)));
      const text = draft.text(file);
      if (text === undefined) continue;
      const changed = isNotebook(file) ? rewriteCells(text, (code) => rewrite(code, true)) : rewrite(text, key === "script_file");
      if (changed !== text) files[file] = changed;
    }
  }
  return { edits, files };
}

/** Follows, in the `sql` nodes that read some ports, the change of those ports' names. @param {Draft} draft @param {(link: Link) => string | undefined} renamed @param {Required<Pick<Change, "edits" | "files">>} change is added to */
function renameInQueries(draft, renamed, { edits, files }) {
  for (const node of draft.view.nodes.filter((one) => one.type === "sql")) {
    const file = written(draft, node, "query_file") && beside(node.file, textOf(written(draft, node, "query_file")));
    const path = [...node.path, "query"];
    const earlier = edits.find((edit) => edit.file === node.file && String(edit.path) === String(path));
    const old = file ? (files[file] ?? draft.text(file) ?? "") : textOf(earlier?.value ?? written(draft, node, "query"));
    let sql = old;
    for (const link of node.inputs) {
      const name = renamed(link);
      if (name) sql = renameTable(sql, link.name.replace(".", "_"), name.replace(".", "_"));
    }
    if (sql === old) continue;
    if (file) files[file] = sql;
    else edits.push({ file: node.file, op: "set", path, value: sql });
  }
}

/** @param {Draft} draft @param {FlowNode} node @param {string} id @returns {Change} */
export function renameNode(draft, node, id) {
  const mention = new RegExp(String.raw`\b((?:activity|items)\(\s*')${literally(node.id)}(?='\s*\))`, "gi");
  const change = rewriteAll(draft, (text, isScript) => (isScript ? text : text.replace(mention, (_, call) => call + id)));
  renameInQueries(draft, (link) => (link.from === node.id ? id + link.name.slice(node.id.length) : undefined), change);
  return { ...change, edits: [...change.edits, ...relabelNode(draft, node, id)], reshapes: true };
}

/** Makes the readers of a node's output read another port. @param {Draft} draft @param {FlowNode} node @param {string} output @param {string} port */
export function redirectOutput(draft, node, output, port) {
  const renamed = (/** @type {Link} */ link) => (link.from === node.id && link.output === output ? port : undefined);
  /** @type {{edits: Edit[], files: Record<string, string>}} */
  const change = { edits: [], files: {} };
  renameInQueries(draft, renamed, change);
  for (const reader of draft.view.nodes) {
    const links = ownInputs(draft, reader);
    // In a straight pipeline, the next step follows by its place.
    const isNamed = written(draft, reader, "inputs") !== undefined || node.outputs.length > 1;
    if (isNamed && links.some(renamed))
      change.edits.push(
        ...setInputs(
          draft,
          reader,
          links.map((link) => renamed(link) ?? link.name),
        ),
      );
  }
  return change;
}

/**
 * Puts a new node between an output and all that read it.
 * @param {Draft} draft @param {FlowNode} source @param {string} output @param {NodeType} type @param {string} id @param {Record<string, Value>} fields @returns {Change}
 */
export function interpose(draft, source, output, type, id, fields) {
  const { edits, files } = redirectOutput(draft, source, output, portName(id, ""));
  return { edits: [...edits, ...addNode(draft, type, id, source, source, { output, fields })], files, reshapes: true };
}

/** @param {Draft} draft @param {Edit} rename of the parameter's key @returns {Change} */
export function renameParam(draft, rename) {
  const [old, name] = [rename.path[1], textOf(rename.value)];
  if (!isWord.test(name)) throw new Error("A parameter's name is made of letters, digits and _.");
  const braced = new RegExp(String.raw`(?<=\{)${literally(old)}(?=\})`, "gu");
  const computed = new RegExp(String.raw`(?<=\bparameters(?:\??\.|\??\[')|\bvariables\(')${literally(old)}(?![\p{L}\p{N}_])`, "giu");
  const { edits, files } = rewriteAll(draft, (text, isScript) =>
    (isScript ? renameInScript(text, old, name) : text.replace(computed, name)).replace(braced, name),
  );
  for (const node of draft.view.nodes.filter((one) => written(draft, one, "connection_variable") === old)) {
    edits.push({ file: node.file, op: "set", path: [...node.path, "connection_variable"], value: name });
  }
  const scheduled = ["schedule", "params", old];
  if (draft.at(rename.file, scheduled) !== undefined) edits.push({ ...rename, path: scheduled });
  return { edits: [...edits, rename], files, reshapes: true };
}
