"""The side of the comparison that runs in CPython. It reads a request as JSON, and prints the reply."""

import ast
import contextlib
import doctest
import inspect
import io
import json
import os
import re
import sys
import warnings

import numpy as np
import pandas as pd

UNREPEATABLE = re.compile(r"random|now\b|today|\bid\(|\bhash\(")
CHANGES = re.compile(r"(\w+)\.(insert\(|isetitem\(|update\(|pop\(|.*inplace=True)")


def docstrings():
    """Yield the name and the examples of each public class, function and method."""
    series = pd.Series([1])
    indexed = pd.Series([1], index=pd.to_datetime(["2024-01-01"]))
    unnamed = [series.groupby(series), series.to_frame().groupby(0), series.rolling(1), series.expanding(), indexed.resample("D")]
    owners = [pd, pd.api.types, pd.offsets, pd.Series.str, pd.Series.dt, pd.Series.cat, *map(type, unnamed)]
    owners += [v for module in (pd, pd.offsets) for v in vars(module).values() if inspect.isclass(v)]
    seen = set()
    for owner in owners:
        for name in dir(owner):
            text = None if name.startswith("_") else inspect.getdoc(getattr(owner, name, None))
            if text and text not in seen:
                seen.add(text)
                examples = doctest.DocTestParser().get_examples(text)
                yield f"{owner.__name__}.{name}", [e.source for e in examples if not e.options.get(doctest.SKIP)]


def statement(node):
    """Rewrite a statement so that it leaves in _ what it gave: its value, or the variables that it set."""
    source = ast.unparse(node)
    if isinstance(node, ast.Expr):
        changed = CHANGES.match(source)
        return {"Text": source, "Code": f"_ = {source}", "Sets": [changed[1]] if changed else []}
    targets = getattr(node, "targets", [node.target] if isinstance(node, ast.AugAssign) else [])
    names = []
    for target in targets:
        for item in getattr(target, "elts", [target]):
            while hasattr(item, "value"):
                item = item.value
            names += [item.id] if isinstance(item, ast.Name) else []
    return {"Text": source, "Code": f"{source}\n_ = [{', '.join(names)}]", "Sets": names}


def groups(files):
    found = [(path, [open(path, encoding="utf-8").read()]) for path in files] or docstrings()
    for name, sources in found:
        statements = []
        for source in sources:
            with contextlib.suppress(SyntaxError):
                statements += [statement(node) for node in ast.parse(source).body]
        yield {"Name": name, "Statements": [s for s in statements if not UNREPEATABLE.search(s["Text"])]}


def stay_inside(event, args):
    """Keep the examples from writing files, starting programs or reaching the network."""
    writes = event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR)
    if writes or event.startswith(("socket.", "subprocess.", "sqlite3.", "os.mkdir", "os.remove", "os.system")):
        raise PermissionError(event)


def outcomes(group, describe, exact):
    names = {"pd": pd, "np": np}
    for s in group["Statements"]:
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                exec(s["Code"], names)
            yield {"Value": describe(names["_"], exact)}
        except Exception as error:
            yield {"Raised": type(error).__name__}
    if any("option" in s["Text"] for s in group["Statements"]):
        pd.reset_option("^(display|mode|future|compute)")


def main():
    request = json.load(sys.stdin)
    warnings.simplefilter("ignore")
    sys.dont_write_bytecode = True
    sys.addaudithook(stay_inside)
    if not request["Groups"]:
        json.dump(list(groups(request["Files"] or [])), sys.stdout)
        return
    shared = {}
    exec(request["Describe"], shared)
    json.dump([list(outcomes(g, shared["describe"], request["Exact"])) for g in request["Groups"]], sys.stdout)


main()
