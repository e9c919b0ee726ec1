// Colours code as it is typed, which a call to the server for each key would be too slow for.

/** @param {string} list @param {string} [flags] */
const words = (list, flags) => new RegExp(`\\b(?:${list.replaceAll(" ", "|")})\\b`, flags);

const variable = /@\{[^}\n]*\}|\{\{?[\p{L}_][\p{L}\p{N}_]*\}\}?/u;
const number = /\b\d[\d_]*(?:\.\d+)?\b/;

/** @type {Record<string, Record<string, RegExp>>} */
const grammars = {
  python: {
    comment: /#.*/,
    string: /(?:\b[rbfRBF]{1,2})?(?:"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?)/,
    keyword: words(
      "and as assert break class continue def del elif else except finally for from global if import in is lambda nonlocal not or pass " +
        "raise return try while with yield None True False",
    ),
    variable: words("variables output input_\\d+ LastDataPoints? StartDate EndDate RunId Tenant ENV_\\w+"),
    name: /\b[\p{L}_]\w*(?=\()/u,
    number,
  },
  sql: {
    comment: /--.*|\/\*[\s\S]*?(?:\*\/|$)/,
    string: /'(?:[^']|'')*'?/,
    variable,
    keyword: words(
      "all and as asc between by case create cross delete desc distinct drop else end except exists false from full group having if " +
        "in inner insert into is join left like limit matched merge not null on or order outer over partition qualify replace right " +
        "select set table then top true union update using values when where with",
    ),
    name: /\b[\p{L}_]\w*(?=\()/u,
    number,
  },
  yaml: {
    comment: /(?<!\S)(?:#|\/\/).*/,
    name: /(?<![\w$-])[$\p{L}_][\w-]*(?=:\s)|"[^"\n]*"(?=\s*:)/u,
    string: /"(?:[^"\\\n]|\\.)*"|(?<!\w)'[^'\n]*'/,
    variable,
    keyword: words("true false null"),
    number,
  },
};

/** @typedef {[kind: string, text: string]} Token */

/** @param {string} text @param {Record<string, RegExp>} grammar @param {string} flags @returns {Generator<Token>} */
function* scan(text, grammar, flags, plain = "") {
  const kinds = Object.keys(grammar);
  let done = 0;
  for (const match of text.matchAll(new RegExp(kinds.map((kind) => `(${grammar[kind].source})`).join("|"), flags))) {
    yield [plain, text.slice(done, match.index)];
    const kind = kinds[match.slice(1).findIndex((group) => group !== undefined)];
    if (kind === "string" && grammar.variable === variable) yield* scan(match[0], { variable }, flags, kind);
    else yield [kind, match[0]];
    done = match.index + match[0].length;
  }
  yield [plain, text.slice(done)];
}

/** Splits code into lines of tokens. @param {string} text @param {string} language */
export function highlight(text, language) {
  /** @type {Token[][]} */
  const lines = [[]];
  for (const [kind, token] of scan(text, grammars[language], language === "sql" ? "giu" : "gu")) {
    token.split("\n").forEach((part, i) => {
      if (i > 0) lines.push([]);
      if (part) lines[lines.length - 1].push([kind, part]);
    });
  }
  return lines;
}

/** @param {string} path */
export function languageOf(path) {
  if (/\.(py|star)$/i.test(path)) return "python";
  return /\.(ya?ml|json\w*|ipynb)$/i.test(path) ? "yaml" : "sql";
}
