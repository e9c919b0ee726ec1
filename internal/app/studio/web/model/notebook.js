// Reads and rewrites the cells of a Jupyter notebook.

/** @typedef {{cell_type?: string, source?: string | string[]}} SavedCell */

/** @param {string} path */
export const isNotebook = (path) => /\.ipynb$/i.test(path);

/** @param {SavedCell} cell */
const textOf = (cell) => [cell.source ?? []].flat().join("");

/** Gives no cells for a text that is no notebook, which `check` reports. @param {string} text @returns {{cells: SavedCell[]}} */
function parse(text) {
  try {
    const book = JSON.parse(text);
    return book.cells.every(Boolean) ? book : { cells: [] };
  } catch {
    return { cells: [] };
  }
}

/** The cells, numbered as errors and the log number them. @param {string} text */
export const cellsOf = (text) =>
  parse(text).cells.map((cell, i) => ({ number: i + 1, isCode: cell.cell_type === "code", text: textOf(cell) }));

/** The code cells as one script. @param {string} text */
export const codeOf = (text) =>
  cellsOf(text)
    .flatMap((cell) => (cell.isCode ? `${cell.text.trimEnd()}\n` : []))
    .join("\n");

/** Changes the code cells. With no change, the text stays as it is. @param {string} text @param {(code: string) => string} rewrite */
export function rewriteCells(text, rewrite) {
  const book = parse(text);
  const changed = book.cells.filter((cell) => cell.cell_type === "code" && rewrite(textOf(cell)) !== textOf(cell));
  for (const cell of changed) cell.source = rewrite(textOf(cell)).split(/(?<=\n)/);
  return changed.length > 0 ? `${JSON.stringify(book, null, 1)}\n` : text;
}
