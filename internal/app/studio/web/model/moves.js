// Follows a place in a file through later changes. A form is drawn from the file as it was, and
// on a slow link its edits are made once others have moved what they are about.

/**
 * @typedef {(path: Path) => Path | undefined} Shift gives where a path leads afterwards, or undefined if that is gone
 * @typedef {{file: string, shift: Shift}} Move
 */

/** @param {Path} path @param {Path} start */
const startsWith = (path, start) => start.every((step, i) => path[i] === step);

/** What an edit does to the other paths of its file. @param {Edit} edit @param {(path: Path) => Value | undefined} read the file before it @returns {Move} */
export function moveOf({ file, op, path: edited, value }, read) {
  const [parent, depth] = [edited.slice(0, -1), edited.length - 1];
  const place = Number(edited[depth]);
  const [isItem, isList] = [Array.isArray(read(parent)), Array.isArray(read(edited))];
  /** @type {Shift} */
  const shift = (path) => {
    if (path.length <= depth || !startsWith(path, parent)) return path;
    const [index, isSame] = [Number(path[depth]), path[depth] === edited[depth]];
    if (op === "rename") return isSame ? path.with(depth, String(value)) : path;
    if (op === "insert" && Number.isNaN(index)) return path.toSpliced(depth, 0, place === 0 ? "1" : "0"); // a lone value became a list
    if (op === "insert") return index >= place ? path.with(depth, String(index + 1)) : path;
    if (op !== "delete") return path;
    if (isSame && (isItem || (isList && path.length > edited.length))) return undefined;
    return isItem && index > place ? path.with(depth, String(index - 1)) : path;
  };
  return { file, shift };
}

/** What a change of whole texts did, as far as the nodes' ids tell. @param {FlowNode[]} before @param {FlowNode[]} after @returns {Move[]} */
export function movesBetween(before, after) {
  const now = new Map(after.map((node) => [node.id, node]));
  const places = before.map(({ id, file, path }) => ({ file, from: path, to: now.get(id)?.file === file ? now.get(id)?.path : undefined }));
  const files = new Set(places.filter(({ from, to }) => String(from) !== String(to)).map(({ file }) => file));
  return [...files].map((file) => {
    const innerFirst = places.filter((place) => place.file === file).sort((a, b) => b.from.length - a.from.length);
    /** @type {Shift} */
    const shift = (path) => {
      const node = innerFirst.find(({ from }) => startsWith(path, from));
      return node ? node.to && [...node.to, ...path.slice(node.from.length)] : path;
    };
    return { file, shift };
  });
}

/** @param {Move[]} moves @param {string} file @param {Path} path */
export function follow(moves, file, path) {
  /** @type {Path | undefined} */
  let found = path;
  for (const move of moves) {
    if (found && move.file === file) found = move.shift(found);
  }
  return found;
}
