import datetime as dt
from decimal import Decimal
import numpy as np
import pandas as pd
from pandas import DataFrame as F, Series as S, Timestamp as T

def show(x):
    if isinstance(x, F):
        return x.index.tolist(), [(c, str(s.dtype), s.tolist()) for c, s in x.items()]
    return getattr(x, "name", None), str(x.dtype), x.index.tolist() if isinstance(x, S) else None, x.tolist()

lojas = F({
    "ID": [3, 1, 7, 2, 5], "NOME": ["São Paulo", "Belém", " d'Oeste ", "Belém", None], "UF": ["SP", "PA", "SP", "PA", "MG"],
    "META": [10.5, None, 2.675, 8.0, 0.1], "ATIVA": [True, False, True, True, False],
    "ABERTA": pd.to_datetime(["2024-01-31 10:00", "2023-12-01 00:00", None, "2024-02-29 23:59", "2024-03-10 08:30"]),
    "DIA": [dt.date(2024, 3, d) for d in (1, 9, 4, 4, 30)], "TAXA": [Decimal(t) for t in ("1.50", "2.25", "0.10", "3", "1.50")],
})
df = lojas[["ID", "UF", "META"]]
def after(change, of=df):
    d = of.copy()
    change(d)
    return show(d)
def put(key, v, via=None, of=df):
    return after(lambda d: (getattr(d, via) if via else d).__setitem__(key, v), of)
put("N", 1), put("N", "x"), put("N", None), put("N", True), put("N", T("2024-01-01")), put("N", dt.date(2024, 1, 1)), put("N", np.nan)
#> (([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'int64', [1, 1, 1, 1, 1])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'str', ['x', 'x', 'x', 'x', 'x'])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'object', [None, None, None, None, None])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'bool', [True, True, True, True, True])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'datetime64[us]', [Timestamp('2024-01-01 00:00:00'), Timestamp('2024-01-01 00:00:00'), Timestamp('2024-01-01 00:00:00'), Timestamp('2024-01-01 00:00:00'), Timestamp('2024-01-01 00:00:00')])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'object', [datetime.date(2024, 1, 1), datetime.date(2024, 1, 1), datetime.date(2024, 1, 1), datetime.date(2024, 1, 1), datetime.date(2024, 1, 1)])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'float64', [nan, nan, nan, nan, nan])]))
put("N", [1, 2, 3, 4, 5.5]), put("N", range(5)), put("N", S([9, 8], index=[3, 0])), put("N", df.UF.values), put("N", df.index + 1)
#> (([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'float64', [1.0, 2.0, 3.0, 4.0, 5.5])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'int64', [0, 1, 2, 3, 4])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'float64', [8.0, nan, nan, 9.0, nan])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'str', ['SP', 'PA', 'SP', 'PA', 'MG'])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'int64', [1, 2, 3, 4, 5])]))
put("N", [1])
#> ValueError: Length of values (1) does not match length of index (5)
put(["A", "B"], df[["UF", "ID"]]), put(["A", "B"], 0), put(["ID", "META"], [1, 2])
#> (([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('A', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('B', 'int64', [3, 1, 7, 2, 5])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('A', 'int64', [0, 0, 0, 0, 0]), ('B', 'int64', [0, 0, 0, 0, 0])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [1, 1, 1, 1, 1]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'int64', [2, 2, 2, 2, 2])]))
put((df.ID > 2, "UF"), "X", "loc"), put((df.ID > 2, "N"), "X", "loc"), put((df.ID > 2, "N"), 1, "loc"), put((df.ID > 2, "N"), True, "loc")
#> (([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['X', 'PA', 'X', 'PA', 'X']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'str', ['X', nan, 'X', nan, 'X'])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'float64', [1.0, nan, 1.0, nan, 1.0])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'object', [True, nan, True, nan, True])]))
put((df.ID > 0, "N"), 1, "loc"), put((df.ID > 0, "N"), True, "loc"), put((df.ID > 9, "N"), "a", "loc"), put((slice(None), "N"), 1, "loc")
#> (([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'float64', [1.0, 1.0, 1.0, 1.0, 1.0])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'object', [True, True, True, True, True])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'str', [nan, nan, nan, nan, nan])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'int64', [1, 1, 1, 1, 1])]))
put((df.ID > 2, "META"), df.META * 2, "loc"), put((df.ID > 2, "N"), df.ID * 2, "loc"), put((df.ID > 2, ["ID", "META"]), 0, "loc")
#> (([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [21.0, nan, 5.35, 8.0, 0.2])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'float64', [6.0, nan, 14.0, nan, 10.0])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [0, 1, 0, 2, 0]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [0.0, nan, 0.0, 8.0, 0.0])]))
put((df.ID > 2, "ID"), None, "loc"), put((df.ID > 2, "UF"), None, "loc"), put((0, "META"), 1, "at"), put((0, 0), 9, "iat"), put((0, "ID"), 2.0, "loc")
#> (([0, 1, 2, 3, 4], [('ID', 'float64', [nan, 1.0, nan, 2.0, nan]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', [nan, 'PA', nan, 'PA', nan]), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [1.0, nan, 2.675, 8.0, 0.1])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [9, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [2, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]))
put((0, "ID"), 2.5, "loc")
#> TypeError: Invalid value '2.5' for dtype 'int64'
put((0, "ID"), "a", "loc")
#> TypeError: Invalid value 'a' for dtype 'int64'
put((0, "UF"), 1, "loc")
#~ TypeError
put((0, "META"), "a", "at")
#> TypeError: Invalid value 'a' for dtype 'float64'
put((0, "ATIVA"), None, "loc", lojas[["ATIVA"]])
#~ TypeError
put((0, "ABERTA"), "2020-01-01", "loc", lojas[["ABERTA"]]), put((0, "DIA"), "x", "loc", lojas[["DIA"]])
#> (([0, 1, 2, 3, 4], [('ABERTA', 'datetime64[us]', [Timestamp('2020-01-01 00:00:00'), Timestamp('2023-12-01 00:00:00'), NaT, Timestamp('2024-02-29 23:59:00'), Timestamp('2024-03-10 08:30:00')])]), ([0, 1, 2, 3, 4], [('DIA', 'object', ['x', datetime.date(2024, 3, 9), datetime.date(2024, 3, 4), datetime.date(2024, 3, 4), datetime.date(2024, 3, 30)])]))
put((1, "N"), "x", "at"), put((1, "N"), 5, "at"), put((1, "N"), T("2024-01-01"), "loc")
#> (([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'str', [nan, 'x', nan, nan, nan])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'float64', [nan, 5.0, nan, nan, nan])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'datetime64[us]', [NaT, Timestamp('2024-01-01 00:00:00'), NaT, NaT, NaT])]))
put(5, [9, "RJ", 1.0], "loc"), put(5, {"ID": 9, "UF": "RJ"}, "loc"), put(0, [9, "RJ", 1.0], "loc"), put((9, "UF"), "RJ", "loc")
#> (([0, 1, 2, 3, 4, 5], [('ID', 'int64', [3, 1, 7, 2, 5, 9]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG', 'RJ']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1, 1.0])]), ([0, 1, 2, 3, 4, 5], [('ID', 'int64', [3, 1, 7, 2, 5, 9]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG', 'RJ']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1, nan])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [9, 1, 7, 2, 5]), ('UF', 'str', ['RJ', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [1.0, nan, 2.675, 8.0, 0.1])]), ([0, 1, 2, 3, 4, 9], [('ID', 'float64', [3.0, 1.0, 7.0, 2.0, 5.0, nan]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG', 'RJ']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1, nan])]))
put(5, [1], "loc")
#> ValueError: cannot set a row with mismatched columns
put(0, [1, "a"], "loc", F(columns=["a", "b"])), put("a", [1, 2], None, F()), put("a", 1, None, F())
#> (([0], [('a', 'int64', [1]), ('b', 'str', ['a'])]), ([0, 1], [('a', 'int64', [1, 2])]), ([], [('a', 'int64', [])]))
put((slice(0, 2), 0), [8, 9], "iloc"), put((df.ID > 4, "ID"), [0, -1], "loc"), put((0, ["ID", "UF"]), [0, "z"], "loc")
#> (([0, 1, 2, 3, 4], [('ID', 'int64', [8, 9, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 0, 2, -1]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [0, 1, 7, 2, 5]), ('UF', 'str', ['z', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]))
after(lambda d: d.insert(0, "N", 1)), after(lambda d: d.pop("UF")), after(lambda d: d.__delitem__("ID"))
#> (([0, 1, 2, 3, 4], [('N', 'int64', [1, 1, 1, 1, 1]), ('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]), ([0, 1, 2, 3, 4], [('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]))
after(lambda d: d.rename(columns={"ID": "id"}, inplace=True)), after(lambda d: d.dropna(inplace=True)), after(lambda d: d.sort_values("ID", inplace=True))
#> (([0, 1, 2, 3, 4], [('id', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]), ([0, 2, 3, 4], [('ID', 'int64', [3, 7, 2, 5]), ('UF', 'str', ['SP', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, 2.675, 8.0, 0.1])]), ([1, 3, 0, 4, 2], [('ID', 'int64', [1, 2, 3, 5, 7]), ('UF', 'str', ['PA', 'PA', 'SP', 'MG', 'SP']), ('META', 'float64', [nan, 8.0, 10.5, 0.1, 2.675])]))
after(lambda d: d["META"].fillna(0, inplace=True)), after(lambda d: d.fillna({"META": 0}, inplace=True)), after(lambda d: d.set_index("ID", inplace=True))
#> (([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, 0.0, 2.675, 8.0, 0.1])]), ([3, 1, 7, 2, 5], [('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]))
d = df.copy(); d.columns = d.columns.str.lower(); d.index.name = "n"; d.id += 1; d["meta"] *= 2; d.uf = "x"; show(d.reset_index()), df.index.name
#> (([0, 1, 2, 3, 4], [('n', 'int64', [0, 1, 2, 3, 4]), ('id', 'int64', [4, 2, 8, 3, 6]), ('uf', 'str', ['x', 'x', 'x', 'x', 'x']), ('meta', 'float64', [21.0, nan, 5.35, 16.0, 0.2])]), None)
d.columns = ["a"]
#> ValueError: Length mismatch: Expected axis has 3 elements, new values have 1 elements
d = df.copy(); antes = d["ID"]; d["N"] = ""
for i, r in d.iterrows():
    d.at[i, "ID"] = r["ID"] * 10
    d.loc[i, "N"] = f"{r.UF}{r.ID}"
    r["UF"] = "?"
show(d), antes.tolist()
#> (([0, 1, 2, 3, 4], [('ID', 'int64', [30, 10, 70, 20, 50]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'str', ['SP3', 'PA1', 'SP7', 'PA2', 'MG5'])]), [3, 1, 7, 2, 5])
s = S({"a": 1, "b": 2}); s["c"] = 3; s[s > 2] = 0; s.iloc[0] = 7; del s["b"]; show(s)
#> (None, 'int64', ['a', 'c'], [7, 0])
s["d"] = "x"; show(s)
#> (None, 'object', ['a', 'c', 'd'], [7, 0, 'x'])
show(df.assign(A=1, B=lambda d: d.A + d.ID, UF=df.UF.str.lower()))
#> ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['sp', 'pa', 'sp', 'pa', 'mg']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('A', 'int64', [1, 1, 1, 1, 1]), ('B', 'int64', [4, 2, 8, 3, 6])])
show(df.rename(columns=str.lower, index={0: "a"})), show(df.ID.rename("x")), list(df.rename(str.title, axis="columns")), list(df.add_prefix("a_")), list(df.set_axis(list("abc"), axis=1))
#> ((['a', 1, 2, 3, 4], [('id', 'int64', [3, 1, 7, 2, 5]), ('uf', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('meta', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]), ('x', 'int64', [0, 1, 2, 3, 4], [3, 1, 7, 2, 5]), ['Id', 'Uf', 'Meta'], ['a_ID', 'a_UF', 'a_META'], ['a', 'b', 'c'])
show(df.rename_axis("n").reset_index()), show(df.ID.to_frame("x"))
#> (([0, 1, 2, 3, 4], [('n', 'int64', [0, 1, 2, 3, 4]), ('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]), ([0, 1, 2, 3, 4], [('x', 'int64', [3, 1, 7, 2, 5])]))
show(F([{"a": 1}, {"b": "x", "a": 2}])), show(F([(1, "a"), (2, None)], columns=["n", "t"])), show(F([1, 2], columns=["a"])), show(F([[1, 2], [3]]))
#> (([0, 1], [('a', 'int64', [1, 2]), ('b', 'str', [nan, 'x'])]), ([0, 1], [('n', 'int64', [1, 2]), ('t', 'str', ['a', nan])]), ([0, 1], [('a', 'int64', [1, 2])]), ([0, 1], [(0, 'int64', [1, 3]), (1, 'float64', [2.0, nan])]))
show(F()), show(F([])), show(F(columns=["a"])), show(F([], columns=["a"])), show(F({"a": []})), show(F({"a": [1, 2], "b": "x"})), show(F({"a": 1}, index=[0]))
#> (([], []), ([], []), ([], [('a', 'object', [])]), ([], [('a', 'object', [])]), ([], [('a', 'float64', [])]), ([0, 1], [('a', 'int64', [1, 2]), ('b', 'str', ['x', 'x'])]), ([0], [('a', 'int64', [1])]))
F({"a": 1})
#> ValueError: If using all scalar values, you must pass an index
F({"a": [1], "b": [1, 2]})
#> ValueError: All arrays must be of the same length
F([[1, 2]], columns=["a"])
#> ValueError: 1 columns passed, passed data had 2 columns
show(F({"a": {"y": 1, "x": 2}, "b": {"z": 3}})), show(F({"a": S({"y": 1, "x": 2}), "b": S({"z": 3})})), show(F(zip([1, 2], "ab"), columns=["n", "t"])), show(F({"a": 1}.items(), columns=["k", "v"]))
#> ((['y', 'x', 'z'], [('a', 'float64', [1.0, 2.0, nan]), ('b', 'float64', [nan, nan, 3.0])]), (['x', 'y', 'z'], [('a', 'float64', [2.0, 1.0, nan]), ('b', 'float64', [nan, nan, 3.0])]), ([0, 1], [('n', 'int64', [1, 2]), ('t', 'str', ['a', 'b'])]), ([0], [('k', 'str', ['a']), ('v', 'int64', [1])]))
show(F.from_dict({"x": {"a": 1}, "y": {"a": 2, "b": 3}}, orient="index")), show(F.from_dict({"x": 1}, orient="index", columns=["v"])), show(F.from_records([(1, 2)], columns=["a", "b"]))
#> ((['x', 'y'], [('a', 'int64', [1, 2]), ('b', 'float64', [nan, 3.0])]), (['x'], [('v', 'int64', [1])]), ([0], [('a', 'int64', [1]), ('b', 'int64', [2])]))
show(F([r for _, r in df.head(2).iterrows()])), show(F(list(df.head(1).itertuples(index=False)))), show(F(df.values, columns=df.columns)), show(F({"a": [1, None]}, dtype=str)), show(F(df.UF.unique(), columns=["u"]))
#> (([0, 1], [('ID', 'int64', [3, 1]), ('UF', 'str', ['SP', 'PA']), ('META', 'float64', [10.5, nan])]), ([0], [('ID', 'int64', [3]), ('UF', 'str', ['SP']), ('META', 'float64', [10.5])]), ([0, 1, 2, 3, 4], [('ID', 'object', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'object', [10.5, nan, 2.675, 8.0, 0.1])]), ([0, 1], [('a', 'str', ['1', nan])]), ([0, 1, 2], [('u', 'str', ['SP', 'PA', 'MG'])]))
[show(S(v)) for v in ([], [None], [1, None], [True, None], ["a", 1], [1, 2.5], [True, 1], [dt.datetime(2024, 1, 1), None], [dt.timedelta(1)], [[1], [2]], [2**70], "a", range(2))]
#> [(None, 'object', [], []), (None, 'object', [0], [None]), (None, 'float64', [0, 1], [1.0, nan]), (None, 'object', [0, 1], [True, None]), (None, 'object', [0, 1], ['a', 1]), (None, 'float64', [0, 1], [1.0, 2.5]), (None, 'object', [0, 1], [True, 1]), (None, 'datetime64[us]', [0, 1], [Timestamp('2024-01-01 00:00:00'), NaT]), (None, 'timedelta64[us]', [0], [Timedelta('1 days 00:00:00')]), (None, 'object', [0, 1], [[1], [2]]), (None, 'object', [0], [1180591620717411303424]), (None, 'str', [0], ['a']), (None, 'int64', [0, 1], [0, 1])]
show(S([1, None], dtype="Int64")), show(S([1, 2], dtype=str)), show(S(0, index=["a"])), show(S(df.ID.values, index=df.UF)), show(S(dtype="float64")), show(S(["2024-01-01"], dtype="datetime64[ns]"))
#> ((None, 'Int64', [0, 1], [1, <NA>]), (None, 'str', [0, 1], ['1', '2']), (None, 'int64', ['a'], [0]), (None, 'int64', ['SP', 'PA', 'SP', 'PA', 'MG'], [3, 1, 7, 2, 5]), (None, 'float64', [], []), (None, 'datetime64[ns]', [0], [Timestamp('2024-01-01 00:00:00')]))
[lojas[c].astype(str).tolist() for c in lojas]
#> [['3', '1', '7', '2', '5'], ['São Paulo', 'Belém', " d'Oeste ", 'Belém', nan], ['SP', 'PA', 'SP', 'PA', 'MG'], ['10.5', nan, '2.675', '8.0', '0.1'], ['True', 'False', 'True', 'True', 'False'], ['2024-01-31 10:00:00', '2023-12-01 00:00:00', nan, '2024-02-29 23:59:00', '2024-03-10 08:30:00'], ['2024-03-01', '2024-03-09', '2024-03-04', '2024-03-04', '2024-03-30'], ['1.50', '2.25', '0.10', '3', '1.50']]
show(S(["1", " 2"]).astype(int)), show(S([1.9, -1.9]).astype("int64")), show(S(["1.5", None]).astype(float)), show(lojas.ATIVA.astype(int)), show(lojas.TAXA.astype(int)), show(S([0, 2]).astype(bool)), show(S(["", "False"]).astype(bool))
#> ((None, 'int64', [0, 1], [1, 2]), (None, 'int64', [0, 1], [1, -1]), (None, 'float64', [0, 1], [1.5, nan]), ('ATIVA', 'int64', [0, 1, 2, 3, 4], [1, 0, 1, 1, 0]), ('TAXA', 'int64', [0, 1, 2, 3, 4], [1, 2, 0, 3, 1]), (None, 'bool', [0, 1], [False, True]), (None, 'bool', [0, 1], [False, True]))
df.META.astype(int)
#> IntCastingNaNError: Cannot convert non-finite values (NA or inf) to integer.Replace or remove non-finite values or cast to an integer typethat supports these values (e.g. 'Int64')
S(["1.5"]).astype(int)
#> ValueError: invalid literal for int() with base 10: '1.5'
S(["1,5"]).astype(float)
#> ValueError: could not convert string to float: '1,5'
df.META.astype("Int64")
#~ TypeError
show(df.META.round().astype("Int64")), show(df.META.round().astype("Int64").astype(str)), show(df.ID.astype("string")), show(df.astype({"ID": str, "META": object})), show(lojas.DIA.astype("datetime64[ns]"))
#> (('META', 'Int64', [0, 1, 2, 3, 4], [10, <NA>, 3, 8, 0]), ('META', 'str', [0, 1, 2, 3, 4], ['10', nan, '3', '8', '0']), ('ID', 'string', [0, 1, 2, 3, 4], ['3', '1', '7', '2', '5']), ([0, 1, 2, 3, 4], [('ID', 'str', ['3', '1', '7', '2', '5']), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'object', [10.5, nan, 2.675, 8.0, 0.1])]), ('DIA', 'datetime64[ns]', [0, 1, 2, 3, 4], [Timestamp('2024-03-01 00:00:00'), Timestamp('2024-03-09 00:00:00'), Timestamp('2024-03-04 00:00:00'), Timestamp('2024-03-04 00:00:00'), Timestamp('2024-03-30 00:00:00')]))
n = S([1, None, 3], dtype="Int64")
show(n + 1), show(n / 2), show(n > 1), n[n > 1].tolist(), n.sum(), n.mean(), list(n), n.to_dict(), show(n.fillna(0)), show(n.isna()), show((n > 1) | True), n[1] is pd.NA, n.dropna().astype(int).tolist()
#> ((None, 'Int64', [0, 1, 2], [2, <NA>, 4]), (None, 'Float64', [0, 1, 2], [0.5, <NA>, 1.5]), (None, 'boolean', [0, 1, 2], [False, <NA>, True]), [3], np.int64(4), np.float64(2.0), [np.int64(1), <NA>, np.int64(3)], {0: 1, 1: None, 2: 3}, (None, 'Int64', [0, 1, 2], [1, 0, 3]), (None, 'bool', [0, 1, 2], [False, True, False]), (None, 'boolean', [0, 1, 2], [True, True, True]), True, [1, 3])
bool(pd.NA)
#> TypeError: boolean value of NA is ambiguous
show(lojas.convert_dtypes()[["ID", "NOME", "META", "ATIVA"]])
#> ([0, 1, 2, 3, 4], [('ID', 'Int64', [3, 1, 7, 2, 5]), ('NOME', 'string', ['São Paulo', 'Belém', " d'Oeste ", 'Belém', <NA>]), ('META', 'Float64', [10.5, <NA>, 2.675, 8.0, 0.1]), ('ATIVA', 'boolean', [True, False, True, True, False])])
[pd.isna(v) for v in (None, np.nan, pd.NaT, pd.NA, "", 0, Decimal("NaN"), {}, (1,))], pd.notna([1, None]).tolist(), show(pd.isnull(df.META))
#> ([True, True, True, True, False, False, True, False, False], [True, False], ('META', 'bool', [0, 1, 2, 3, 4], [False, True, False, False, False]))
lojas.isna().sum().to_dict(), lojas.isna().any().any(), lojas.isnull().values.any(), lojas.notna().all(axis=1).tolist(), lojas.count().tolist(), lojas.NOME.hasnans
#> ({'ID': 0, 'NOME': 1, 'UF': 0, 'META': 1, 'ATIVA': 0, 'ABERTA': 1, 'DIA': 0, 'TAXA': 0}, np.True_, np.True_, [True, False, False, True, False], [5, 4, 5, 4, 5, 4, 5, 5], True)
lojas.dropna().index.tolist(), lojas.dropna(subset="NOME").index.tolist(), lojas.dropna(how="all").shape, lojas.dropna(thresh=8).index.tolist(), list(lojas.dropna(axis=1)), show(df.META.dropna())
#> ([0, 3], [0, 1, 2, 3], (5, 8), [0, 3], ['ID', 'UF', 'ATIVA', 'DIA', 'TAXA'], ('META', 'float64', [0, 2, 3, 4], [10.5, 2.675, 8.0, 0.1]))
lojas.dropna(subset=["X"])
#> KeyError: ['X']
show(lojas[["NOME", "META", "ABERTA"]].fillna("")), show(lojas[["NOME", "META", "ABERTA"]].fillna(0))
#> (([0, 1, 2, 3, 4], [('NOME', 'str', ['São Paulo', 'Belém', " d'Oeste ", 'Belém', '']), ('META', 'object', [10.5, '', 2.675, 8.0, 0.1]), ('ABERTA', 'datetime64[us]', [Timestamp('2024-01-31 10:00:00'), Timestamp('2023-12-01 00:00:00'), NaT, Timestamp('2024-02-29 23:59:00'), Timestamp('2024-03-10 08:30:00')])]), ([0, 1, 2, 3, 4], [('NOME', 'object', ['São Paulo', 'Belém', " d'Oeste ", 'Belém', 0]), ('META', 'float64', [10.5, 0.0, 2.675, 8.0, 0.1]), ('ABERTA', 'object', [Timestamp('2024-01-31 10:00:00'), Timestamp('2023-12-01 00:00:00'), 0, Timestamp('2024-02-29 23:59:00'), Timestamp('2024-03-10 08:30:00')])]))
show(lojas.ABERTA.fillna(T("1900-01-01"))), show(lojas.ABERTA.fillna("1900-01-01")), show(lojas.NOME.fillna(lojas.UF)), show(df.META.fillna(df.META.mean())), show(df.META.ffill()), show(df.META.bfill())
#> (('ABERTA', 'datetime64[us]', [0, 1, 2, 3, 4], [Timestamp('2024-01-31 10:00:00'), Timestamp('2023-12-01 00:00:00'), Timestamp('1900-01-01 00:00:00'), Timestamp('2024-02-29 23:59:00'), Timestamp('2024-03-10 08:30:00')]), ('ABERTA', 'datetime64[us]', [0, 1, 2, 3, 4], [Timestamp('2024-01-31 10:00:00'), Timestamp('2023-12-01 00:00:00'), Timestamp('1900-01-01 00:00:00'), Timestamp('2024-02-29 23:59:00'), Timestamp('2024-03-10 08:30:00')]), ('NOME', 'str', [0, 1, 2, 3, 4], ['São Paulo', 'Belém', " d'Oeste ", 'Belém', 'MG']), ('META', 'float64', [0, 1, 2, 3, 4], [10.5, 5.3187500000000005, 2.675, 8.0, 0.1]), ('META', 'float64', [0, 1, 2, 3, 4], [10.5, 10.5, 2.675, 8.0, 0.1]), ('META', 'float64', [0, 1, 2, 3, 4], [10.5, 2.675, 2.675, 8.0, 0.1]))
show(lojas.NOME.combine_first(lojas.UF)), show(S([1.0, None]).combine_first(S([5, 6, 7])))
#> (('NOME', 'str', [0, 1, 2, 3, 4], ['São Paulo', 'Belém', " d'Oeste ", 'Belém', 'MG']), (None, 'float64', [0, 1, 2], [1.0, 6.0, 7.0]))
lojas.where(pd.notna(lojas), None).iloc[4].tolist(), lojas.astype(object).where(lojas.notna(), None).to_dict("records")[2], lojas.replace({np.nan: None}).to_dict("records")[1:3]
#> ([np.int64(5), nan, 'MG', np.float64(0.1), np.False_, Timestamp('2024-03-10 08:30:00'), datetime.date(2024, 3, 30), Decimal('1.50')], {'ID': 7, 'NOME': " d'Oeste ", 'UF': 'SP', 'META': 2.675, 'ATIVA': True, 'ABERTA': None, 'DIA': datetime.date(2024, 3, 4), 'TAXA': Decimal('0.10')}, [{'ID': 1, 'NOME': 'Belém', 'UF': 'PA', 'META': None, 'ATIVA': False, 'ABERTA': Timestamp('2023-12-01 00:00:00'), 'DIA': datetime.date(2024, 3, 9), 'TAXA': Decimal('2.25')}, {'ID': 7, 'NOME': " d'Oeste ", 'UF': 'SP', 'META': 2.675, 'ATIVA': True, 'ABERTA': None, 'DIA': datetime.date(2024, 3, 4), 'TAXA': Decimal('0.10')}])
show(df.ID.where(df.ID > 2)), show(df.ID.where(df.ID > 2, 0)), show(df.ID.mask(df.ID > 2, df.META)), show(df.UF.where(df.ID > 2, "-")), show(df.ID.where(df.ID > 2, "-")), show(df.ID.clip(2, 5)), show(df.META.clip(lower=1)), show(df.ID.clip(upper=2.5))
#> (('ID', 'float64', [0, 1, 2, 3, 4], [3.0, nan, 7.0, nan, 5.0]), ('ID', 'int64', [0, 1, 2, 3, 4], [3, 0, 7, 0, 5]), ('ID', 'float64', [0, 1, 2, 3, 4], [10.5, 1.0, 2.675, 2.0, 0.1]), ('UF', 'str', [0, 1, 2, 3, 4], ['SP', '-', 'SP', '-', 'MG']), ('ID', 'object', [0, 1, 2, 3, 4], [3, '-', 7, '-', 5]), ('ID', 'int64', [0, 1, 2, 3, 4], [3, 2, 5, 2, 5]), ('META', 'float64', [0, 1, 2, 3, 4], [10.5, nan, 2.675, 8.0, 1.0]), ('ID', 'float64', [0, 1, 2, 3, 4], [2.5, 1.0, 2.5, 2.0, 2.5]))
show(df.UF.replace("SP", "x")), show(df.UF.replace({"SP": "PA", "PA": "SP"})), show(df.UF.replace(["SP", "PA"], np.nan)), show(df.UF.replace({"SP": 1})), show(df.UF.replace("SP", None)), show(df.UF.replace({"SP": None})), show(df.UF.replace(["SP"], None))
#> (('UF', 'str', [0, 1, 2, 3, 4], ['x', 'PA', 'x', 'PA', 'MG']), ('UF', 'str', [0, 1, 2, 3, 4], ['PA', 'SP', 'PA', 'SP', 'MG']), ('UF', 'str', [0, 1, 2, 3, 4], [nan, nan, nan, nan, 'MG']), ('UF', 'object', [0, 1, 2, 3, 4], [1, 'PA', 1, 'PA', 'MG']), ('UF', 'str', [0, 1, 2, 3, 4], [nan, 'PA', nan, 'PA', 'MG']), ('UF', 'object', [0, 1, 2, 3, 4], [None, 'PA', None, 'PA', 'MG']), ('UF', 'object', [0, 1, 2, 3, 4], [None, 'PA', None, 'PA', 'MG']))
show(df.replace({"UF": {"SP": "x"}})), show(df.replace({"ID": 1}, 0)), show(df.replace(np.nan, "")), show(df.replace(r"^S", "s", regex=True)), show(df.ID.replace([1, 2], [2, 1])), show(df.ID.replace(1, np.nan)), show(lojas.ATIVA.replace({True: "S", False: "N"}))
#> (([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['x', 'PA', 'x', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 0, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'object', [10.5, '', 2.675, 8.0, 0.1])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['sP', 'PA', 'sP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]), ('ID', 'int64', [0, 1, 2, 3, 4], [3, 2, 7, 1, 5]), ('ID', 'float64', [0, 1, 2, 3, 4], [3.0, nan, 7.0, 2.0, 5.0]), ('ATIVA', 'object', [0, 1, 2, 3, 4], ['S', 'N', 'S', 'S', 'N']))
show(S(["a", " ", ""]).replace(r"^\s*$", np.nan, regex=True)), show(S(["1.000,5"]).replace({r"\.": "", ",": "."}, regex=True)), show(df.META.replace(np.nan, None)), show(df.META.replace(8, pd.NA)), show(lojas.NOME.replace(np.nan, None))
#> ((None, 'str', [0, 1, 2], ['a', nan, nan]), (None, 'str', [0], ['1000.5']), ('META', 'object', [0, 1, 2, 3, 4], [10.5, None, 2.675, 8.0, 0.1]), ('META', 'object', [0, 1, 2, 3, 4], [10.5, nan, 2.675, <NA>, 0.1]), ('NOME', 'str', [0, 1, 2, 3, 4], ['São Paulo', 'Belém', " d'Oeste ", 'Belém', nan]))
after(lambda d: d.update(F({"META": [1.0, None]}, index=[1, 0])))
#> ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, 1.0, 2.675, 8.0, 0.1])])
