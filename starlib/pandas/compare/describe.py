# Both sides run this file, to write a value in a form that can be compared.
import numpy as np
import pandas as pd


def describe(x, exact):
    """Unless exact, leave out what differs between versions and is harmless: dtypes, and the kind of a gap."""

    def each(items):
        return "[" + ", ".join(describe(item, exact) for item in items) + "]"

    def cells(v):
        return (str(v.dtype) if exact else "") + each(v.tolist())

    if isinstance(x, (pd.DataFrame, pd.Series, pd.Index)) and len(x) > 1000:
        return f"{len(x)} rows"
    if isinstance(x, pd.DataFrame):
        columns = [cells(x.iloc[:, j]) for j in range(x.shape[1])]
        return f"DataFrame({describe(x.index, exact)}, {describe(x.columns, exact)}, {', '.join(columns)})"
    if isinstance(x, pd.Series):
        return f"Series({describe(x.name, exact)}, {describe(x.index, exact)}, {cells(x)})"
    if isinstance(x, pd.Index):
        return f"Index({each(x.names)}, {each(x.tolist())})"
    if isinstance(x, dict):
        return "dict" + each(x.items())
    if isinstance(x, (list, tuple)):
        return ("list" if isinstance(x, list) else "tuple") + each(x)
    if isinstance(x, np.ndarray) or type(x).__name__.endswith(("Array", "Categorical")):
        return "array" + each(x.tolist())
    if not exact and pd.isna(x) is True:
        return "missing"
    if not exact and isinstance(x, (pd.Timestamp, np.timedelta64)):
        return str(x)
    if not exact and isinstance(x, (np.number, np.bool_)):
        return repr(x.item())
    text = repr(x)
    return "object" if " at 0x" in text else text
