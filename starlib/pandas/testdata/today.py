# Windows of time, upsampling, read_json, and corners in which pandas 3 is easy to get wrong.
import datetime as dt
import io
from decimal import Decimal
import json
import numpy as np
import pandas as pd
from pandas import DataFrame as F, Series as S, Timestamp as T

def stores():
    return F({"id": [1, 2, 7], "name": ["Centro", "Norte", "d'Ávila"], "region": ["South", None, "South"], "port": [3306, None, 3307]})

def rows(x):
    return json.dumps(x.reset_index().values.tolist(), default=str, ensure_ascii=False)

df = stores()
sold = S(pd.to_datetime(["2024-01-31 10:20:30", "2024-03-15 00:00:00"]))

def show(x):
    return [str(label) for label in x.index], x.values.tolist()

s = S([4, None, 1.5, 8, 2], index=pd.to_datetime(["2024-03-01", "2024-03-02", "2024-03-08", "2024-03-08", "2024-03-20"]))
[getattr(s.rolling("7D"), name)().tolist() for name in ("sum", "mean", "min", "max", "median")]
#> [[4.0, 4.0, 1.5, 9.5, 2.0], [4.0, 4.0, 1.5, 4.75, 2.0], [4.0, 4.0, 1.5, 1.5, 2.0], [4.0, 4.0, 1.5, 8.0, 2.0], [4.0, 4.0, 1.5, 4.75, 2.0]]
[s.rolling("7D", closed=ends).sum().tolist() for ends in ("left", "both", "neither")], s.rolling("36h", min_periods=2).max().tolist()
#> ([[nan, 4.0, 4.0, 4.0, nan], [4.0, 4.0, 5.5, 13.5, 2.0], [nan, 4.0, nan, nan, nan]], [nan, nan, nan, 8.0, nan])
s.rename("v").rename_axis("at").reset_index().rolling("7D", on="at")["v"].sum().tolist()
#> [4.0, 4.0, 1.5, 9.5, 2.0]
s.expanding().max().tolist(), s.expanding().median().tolist(), s.rolling(2, min_periods=1).min().tolist(), s.rolling(2, closed="left").sum().tolist()
#> ([4.0, 4.0, 4.0, 8.0, 8.0], [4.0, 4.0, 2.75, 4.0, 3.0], [4.0, 4.0, 1.5, 1.5, 2.0], [nan, nan, nan, nan, 9.5])
s.iloc[[1, 0, 2]].rolling("7D").sum()
#~ ValueError
s.rolling("1MS").sum()
#~ ValueError
rates = S([5, 6], index=pd.to_datetime(["2024-03-01", "2024-03-05"]))
show(rates.resample("D").ffill()), show(rates.resample("D").bfill(limit=1)), show(rates.resample("2D").asfreq()), show(rates.resample("W").ffill())
#> ((['2024-03-01 00:00:00', '2024-03-02 00:00:00', '2024-03-03 00:00:00', '2024-03-04 00:00:00', '2024-03-05 00:00:00'], [5, 5, 5, 5, 6]), (['2024-03-01 00:00:00', '2024-03-02 00:00:00', '2024-03-03 00:00:00', '2024-03-04 00:00:00', '2024-03-05 00:00:00'], [5.0, nan, nan, 6.0, 6.0]), (['2024-03-01 00:00:00', '2024-03-03 00:00:00', '2024-03-05 00:00:00'], [5.0, nan, 6.0]), (['2024-03-03 00:00:00', '2024-03-10 00:00:00'], [5, 6]))
show(rates.asfreq("D")), show(rates.to_frame().asfreq("B", method="ffill")), show(rates.asfreq("D", fill_value=0))
#> ((['2024-03-01 00:00:00', '2024-03-02 00:00:00', '2024-03-03 00:00:00', '2024-03-04 00:00:00', '2024-03-05 00:00:00'], [5.0, nan, nan, nan, 6.0]), (['2024-03-01 00:00:00', '2024-03-04 00:00:00', '2024-03-05 00:00:00'], [[5], [5], [6]]), (['2024-03-01 00:00:00', '2024-03-02 00:00:00', '2024-03-03 00:00:00', '2024-03-04 00:00:00', '2024-03-05 00:00:00'], [5, 0, 0, 0, 6]))
s.resample("D").ffill()
#~ ValueError

def read(text, **options):
    frame = pd.read_json(io.StringIO(text), **options)
    return frame.index.tolist(), [(c, str(v.dtype), v.tolist()) for c, v in frame.items()]

read('[{"id": "007", "n": 2.0, "price": 19.99, "sold_at": "2024-03-01T10:00:00Z", "tags": [1]}, {"id": "8", "n": 3, "price": null}]')
#> ([0, 1], [('id', 'int64', [7, 8]), ('n', 'int64', [2, 3]), ('price', 'float64', [19.99, nan]), ('sold_at', 'datetime64[us, UTC]', [Timestamp('2024-03-01 10:00:00+0000', tz='UTC'), NaT]), ('tags', 'object', [[1], nan])])
read('{"id": "007", "date": 1710000000000}\n\n{"id": "8", "date": null}', lines=True, dtype={"id": str})
#> ([0, 1], [('id', 'str', ['007', '8']), ('date', 'datetime64[ms]', [Timestamp('2024-03-09 16:00:00'), NaT])])
read('{"a": {"0": 0.3, "1": 1e-7}}'), read('{"a": {"0": 0.3}}', precise_float=True), read('{"x": {"a": "1"}}', orient="index", dtype=False)
#> (([0, 1], [('a', 'float64', [0.30000000000000004, 1e-07])]), ([0], [('a', 'float64', [0.3])]), (['x'], [('a', 'str', ['1'])]))
read('{"columns": ["a"], "index": ["2024-01-01"], "data": [[true]]}', orient="split"), read("[]")
#> (([Timestamp('2024-01-01 00:00:00')], [('a', 'bool', [True])]), ([], []))
pd.read_json(io.StringIO('{"a": 1, "b": 2}'), typ="series").to_dict()
#> {'a': 1, 'b': 2}
try: read("[1,")
except ValueError: print("not JSON")
#| not JSON
pd.read_json("stores.json")
#! a file
days = pd.bdate_range("2024-03-28", "2024-04-01")
days.is_month_end.tolist(), days.is_quarter_end.tolist(), days.to_series().dt.is_month_end.tolist(), pd.date_range("2024-02-01", periods=2, freq="QS-FEB").is_year_start.tolist()
#> ([False, True, False], [False, True, False], [False, False, False], [True, False])
days[days.day > 1].is_month_end
#! frequency
n = S([1, None], dtype="Int64")
n[n != None].tolist(), (n == np.nan).tolist(), pd.Categorical([1, 2, np.nan]).tolist(), str(pd.unique(sold)[0])
#> ([1], [False, <NA>], [1, 2, nan], '2024-01-31T10:20:30.000000')
df.fillna(0).groupby("name")[["id", "port"]].transform(lambda v: v.max()).values.tolist()
#> [[1.0, 3306.0], [2.0, 0.0], [7.0, 3307.0]]
df.groupby("region").id.transform(lambda v: v.sort_values(ascending=False)).tolist()
#> [1.0, nan, 7.0]
F({"k": [True, None, False], "v": [1, 2, 3]}).groupby("k", dropna=False).v.sum().tolist()
#> [1, 2, 3]
S([Decimal(1), Decimal(2)]).std()
#~ TypeError
pd.to_datetime(["2024-01-01T10:00:00.1234560Z"], errors="coerce").tolist()
#> [Timestamp('2024-01-01 10:00:00.123456+0000', tz='UTC')]
pd.to_datetime(["2024-01-01T10:00:00.1234567Z"], errors="coerce")
#! finer than a microsecond
[part.tolist() for part in pd.factorize(df.name.values)], pd.array([1, None]).tolist(), df.groupby(pd.Grouper(key="region")).id.sum().tolist()
#> ([[0, 1, 2], ['Centro', 'Norte', "d'Ávila"]], [1, <NA>], [8])
# What pandas takes and we do not is never caught.
try: df.id.shift([0, 1])
except Exception: pass
#! not supported
try: df.id.dot(df[["port"]])
except Exception: pass
#! not supported
try: pd.crosstab(df.id.values, df.name.values)
except Exception: pass
#! not supported
# A script that says pandas: 3 gets none of the older meanings.
df["port"].fillna(0, inplace=True); df["id"][0] = 9; df.port.tolist(), df.id.tolist(), df.region[1] is None, df.name.dtype == object
#> ([3306.0, nan, 3307.0], [1, 2, 7], False, False)
df.region.astype(str).tolist(), sold.astype("int64").tolist(), [k for k, _ in df.groupby(["region"])], S(["1-2"]).str.replace(r"\D", "").tolist()
#> (['South', nan, 'South'], [1706696430000000, 1710460800000000], [('South',)], ['1-2'])
df.iloc[0][0]
#~ KeyError
# A column comes before a method that pandas has removed.
people = F({"first": ["Ana"], "last": ["Lima"], "view": [1]}); people.last = "Reis"; people.first.tolist(), people.iloc[0].last, people.view.sum()
#> (['Ana'], 'Reis', np.int64(1))
rows(sold[1:].dt.to_pydatetime()), np.issubdtype(sold.dtype, np.datetime64), pd.concat([sold, sold], names=["a"]).index.name
#> ('[[0, "2024-03-15 00:00:00"]]', True, None)
sold.values.astype(float).tolist(), df.id.sort_index(level="any").tolist()
#> ([1706696430000000.0, 1710460800000000.0], [1, 2, 7])
try: df.loc(axis=1)["id"]
except Exception: pass
#! not supported

df.iloc[::-1].groupby(pd.Grouper(key="name")).id.sum().tolist(), df.iloc[::-1].groupby([pd.Grouper(key="name")]).id.sum().tolist()
#> ([7, 2, 1], [1, 2, 7])
pd.to_datetime(S(["2024-01-01 10:00:00.1234560"])).astype("int64").tolist(), pd.Timedelta("00:00:01.1234560").unit
#> ([1704103200123456000], 'ns')
S(pd.Categorical([1, 2, np.nan])).astype(str).tolist(), s.to_frame("v").rolling("7D").v.sum().tolist()
#> (['1.0', '2.0', nan], [4.0, 4.0, 1.5, 9.5, 2.0])
show(S([1, 2], index=[dt.date(2024, 1, 1), dt.date(2024, 1, 3)]).asfreq("D", method="ffill"))
#> (['2024-01-01 00:00:00', '2024-01-02 00:00:00', '2024-01-03 00:00:00'], [1, 1, 2])
read('[{"id": 12345678901234567890}]')
#! past 64 bits

kinds = df.name.astype("category")
isinstance(kinds.values, pd.Categorical), isinstance(kinds.dtype, pd.CategoricalDtype), isinstance(df.id.dtype, pd.Int64Dtype), isinstance(n.dtype, pd.Int64Dtype)
#> (True, True, False, True)
try: pd.Categorical.from_codes([0], ["a"])
except Exception: pass
#! not supported
S(np.array([1]), copy=False)
#! shares its cells
