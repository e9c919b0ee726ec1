"""Write the seeded tables of the text modules, for record.py to fill in.

Usage: seed_text.py FOLDER [SEED [STATEMENTS]]
"""

import json
import random
import sys
from pathlib import Path

folder, seed, count = Path(sys.argv[1]), *map(int, sys.argv[2:] + ["1", "300"][len(sys.argv) - 2 :])
rng = random.Random(seed)
pick = rng.choice


def text(pieces, most):
    return "".join(pick(pieces) for _ in range(rng.randint(0, most)))


def options(**choices):
    return "".join(f", {name}={pick(values)!r}" for name, values in choices.items() if rng.random() < 0.35)


def pattern(depth=2):
    def item():
        if rng.random() < 0.12:
            return pick(["^", "$", r"\b", r"\B", r"\A", r"\Z", "(?<=a)", r"(?<!\d)", "(?<![ab]b)"])
        if depth and rng.random() < 0.35:
            atom = pick(["(", "(", "(", "(?:", "(?:", f"(?P<g{rng.randrange(99)}>", "(?=", "(?!", "(?i:", "(?>"]) + pattern(depth - 1) + ")"
        else:
            atom = pick([*"aaabbçÇ1 .-", r"\w", r"\W", r"\d", r"\D", r"\s", r"\S", "[ab]", "[^a]", r"[\W\d]", r"[^\W_]", "[A-Zà-ü]", r"\n", "ab", "aab", "ba"] * 3 + [r"\1"])
        return atom + pick([""] * 12 + ["*", "+", "?"] * 2 + ["*?", "+?", "??", "{2}", "{1,2}", "{,2}?", "++"])

    return "|".join("".join(item() for _ in range(rng.randint(rng.random() < 0.9, 3))) for _ in range(pick([1, 1, 1, 2])))


def regex():
    source = pattern() if rng.random() < 0.9 else text([*"()[]{}|*+?^\\-a1,<>=!:#Pix"], 7)
    return f"probe({source!r}, {text([*'aaabbAçÇ1 _-', chr(10), 'ab'], pick([6, 16]))!r}, {pick([0, 0, 0, 2, 8, 16, 256, 26])})"


def value(depth=2):
    if depth and rng.random() < 0.6:
        items = [value(depth - 1) for _ in range(rng.randint(0, 3))]
        return pick([items, {text("abç", 2): item for item in items}])
    return pick([None, True, rng.randint(-(10**20), 10**20), rng.random() * 10 ** rng.randint(-9, 22), text('aç😀"\\/\n\x00\x7f', 4)])


def document():
    if rng.random() < 0.4:
        return f"json.dumps({value()!r}{options(indent=[0, 2, ' '], sort_keys=[True], ensure_ascii=[False], separators=[(',', ':')])})"
    source = json.dumps(value(), ensure_ascii=False, indent=pick([None, 1]))
    at = rng.randint(0, len(source))
    return f"json.loads({source[:at] + text('[]{},:\" \\-.e0u', 1) + source[at + pick([0, 0, 1]):]!r})"


def table():
    dialect = options(delimiter=[";", " "], quotechar=["'"], escapechar=["\\"], doublequote=[False], skipinitialspace=[True], strict=[True], quoting=range(6))
    pieces = [*"aç1,,;\"\"' \\", "\n", "\r\n"]
    if rng.random() < 0.1:
        separator, width = pick([*",;|\t:", ", "]), rng.randint(2, 4)
        rows = [separator.join(text("aaç1.", 3) for _ in range(width)) for _ in range(rng.randint(2, 14))]
        return f"sniffed({pick([chr(10), chr(13) + chr(10)]).join(rows)!r}, {pick([None if separator != '|' else '|', separator[0] + ';,'])!r})"
    if rng.random() < 0.6:
        return f"list(csv.reader(io.StringIO({text(pieces, 14)!r}, newline=''){dialect}))"
    return f"written({[pick([None, 1.5, *[text(pieces, 3)] * 4]) for _ in range(rng.randint(0, 3))]!r}{dialect})"


def paragraph():
    source = text(["ação", "de", "a", "x1", "comprimento", " ", " ", " ", "  ", "-", "-", "--", ".", "\n", "\t", "\xa0"], 16)
    if rng.random() < 0.15:
        return f"textwrap.dedent({text(['a', ' ', '  ', chr(9), chr(10), chr(10) + '  '], 12)!r})"
    chosen = options(
        initial_indent=["* "], subsequent_indent=["  "], break_long_words=[False], break_on_hyphens=[False], drop_whitespace=[False],
        replace_whitespace=[False], expand_tabs=[False], fix_sentence_endings=[True], max_lines=[1, 2], placeholder=["…", " ..."],
    )
    return f"textwrap.wrap({source!r}, {rng.randint(3, 16)}{chosen})"


def url():
    def one():
        return pick(["", "", "http://h", "HTTP://u:p@H:80", "s3://b", "file:", "//"]) + text(["/", "/", "a", "b.c", ".", "..", "?", "#", ";", ":", "@", "%41", " "], 6)

    return f"probe({one()!r}, {one()!r})"


TABLES = {
    "re": (regex, """import re
def probe(pattern, text, flags):
    p = re.compile(pattern, flags)
    spans = lambda m: m and [m.span(i) for i in range(p.groups + 1)]
    return [spans(m) for m in p.finditer(text)], spans(p.match(text, 1)), spans(p.fullmatch(text)), p.sub("<>", text)"""),
    "json": (document, "import json"),
    "csv": (table, """import csv, io
def sniffed(sample, delimiters):
    d = csv.Sniffer().sniff(sample, delimiters)
    return d.delimiter, d.quotechar, d.doublequote, d.skipinitialspace, d.lineterminator, d.quoting, d.escapechar
def written(row, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerow(row)
    return out.getvalue()"""),
    "textwrap": (paragraph, "import textwrap"),
    "urls": (url, """from urllib.parse import urljoin, urlparse, urlsplit
def probe(base, url):
    p = urlparse(url)
    return tuple(p), p.hostname, p.password, p.geturl(), urlsplit(url).geturl(), urljoin(base, url)"""),
}

for name, (statement, prelude) in TABLES.items():
    lines = [f"# Written by seed_text.py with seed {seed}.", prelude, *(statement() for _ in range(count))]
    (folder / f"seeded_{name}.py").write_text("\n".join(lines) + "\n", encoding="utf-8")
