# Given the frame df, check sorts, merges and windows against plain loops.
import pandas as pd


def cells(column):
    return [None if pd.isna(v) else v for v in column.tolist()]


def check_sort(frame, keys, ascending, gaps):
    order = list(range(len(frame)))
    for key, up in reversed(list(zip(keys, ascending))):
        values = cells(frame[key])
        present = sorted((i for i in order if values[i] is not None), key=values.__getitem__, reverse=not up)
        missing = [i for i in order if values[i] is None]
        order = missing + present if gaps == "first" else present + missing
    result = frame.sort_values(keys, ascending=ascending, na_position=gaps)
    for name in frame:
        values = cells(frame[name])
        assert cells(result[name]) == [values[i] for i in order], f"sort by {keys}, {ascending}, {gaps}: {name}"


def check_merge(left, right, keys, how):
    def pairs(frame):
        return zip(zip(*[cells(frame[key]) for key in keys]), frame["id"])

    partners = {}
    for key, row in pairs(right):
        partners.setdefault(key, []).append(row)
    want = [(row, partner) for key, row in pairs(left) for partner in partners.get(key, [None] if how == "left" else [])]
    result = left.merge(right, on=keys, how=how)
    assert list(zip(result["id_x"], cells(result["id_y"]))) == want, f"{how} merge on {keys}"
    return result


def median(values):
    values = sorted(values)
    return (values[len(values) // 2] + values[(len(values) - 1) // 2]) / 2


def check_windows(column, width):
    values = cells(column)
    spans = [[v for v in values[max(0, i + 1 - width) : i + 1] if v is not None] for i in range(len(values))]
    window = column.expanding() if width == len(values) else column.rolling(width, min_periods=1)
    for name, reduce in [("max", max), ("min", min), ("sum", sum), ("median", median)]:
        assert cells(getattr(window, name)()) == [reduce(span) if span else None for span in spans], f"{name} of {width} rows"


computed = df.apply(lambda column: column.where(column.notna()))  # its cells are no longer Arrow's
for frame in (df, computed, df[::-1], computed[::-1]):
    for key in df.columns[1:]:
        check_sort(frame, [key], [False], "first")
        check_merge(frame, computed[::37], [key], "inner")
    check_sort(frame, ["few", "code"], [True, False], "last")
    merged = check_merge(frame, df[::3], ["few", "wide"], "left")
    check_sort(merged, ["amount_y", "at_x", "code_y"], [True, True, True], "last")
for width in (1, 7, len(df[:200])):
    check_windows(df["amount"][:200], width)
