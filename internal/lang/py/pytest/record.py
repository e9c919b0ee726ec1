"""Record what CPython 3.12 gives for each statement of a table. See pytest.go for the format.

Usage: record.py FILE...    (needs time-machine, and whatever the tables import)
"""

import ast
import contextlib
import datetime
import io
import os
import re
import sys
import time
import warnings
from pathlib import Path

import time_machine

NOW = datetime.datetime(2024, 3, 15, 14, 30, tzinfo=datetime.UTC)
ENV = {"ENV_PASSWORD": "hunter2-secret"}
EXPECTATION = re.compile(r"#[|>~!]( |$)")


def marked(mark: str, text: str) -> list[str]:
    return [f"{mark} {line}".rstrip(" ") for line in text.split("\n")]


def observe(source: str, names: dict, class_only: bool) -> list[str]:
    """Run the statements that start on one line, and return the comments that record them."""
    body = ast.parse(source).body
    last = body.pop() if isinstance(body[-1], ast.Expr) else None
    printed, result = io.StringIO(), []
    try:
        with contextlib.redirect_stdout(printed):
            exec(compile(ast.Module(body, []), "table", "exec"), names)
            value = last and eval(compile(ast.Expression(last.value), "table", "eval"), names)
        if value is not None:
            result = marked("#>", repr(value))
    except BaseException as error:
        name = type(error).__name__
        result = [f"#~ {name}"] if class_only else marked("#>", f"{name}: {error}".removesuffix(": "))
    lines = printed.getvalue()
    return (marked("#|", lines.removesuffix("\n")) if lines else []) + result


def record(path: Path) -> None:
    text = path.read_text(encoding="utf-8")
    lines = text.split("\n")
    spans: list[list[int]] = []  # the first and last line of each piece
    for node in ast.parse(text).body:
        start = min(n.lineno for n in [node, *getattr(node, "decorator_list", [])])
        if spans and start == spans[-1][1]:
            spans[-1][1] = node.end_lineno
        else:
            spans.append([start, node.end_lineno])
    out = lines[: spans[0][0] - 1]
    names = {"__name__": "__main__", **ENV}
    for (start, end), (following, _) in zip(spans, [*spans[1:], (len(lines) + 1, 0)]):
        code, after = lines[start - 1 : end], lines[end : following - 1]
        old = [line for line in after if EXPECTATION.match(line)]
        if not any(line.startswith("#!") for line in old):
            old = observe("\n".join(code), names, any(line.startswith("#~") for line in old))
        out += code + old + [line for line in after if not EXPECTATION.match(line)]
    path.write_text("\n".join(out), encoding="utf-8")


if __name__ == "__main__":
    os.environ.update(ENV, TZ="UTC")
    time.tzset()
    warnings.simplefilter("ignore")
    for argument in sys.argv[1:]:
        with time_machine.travel(NOW, tick=False):
            record(Path(argument))
