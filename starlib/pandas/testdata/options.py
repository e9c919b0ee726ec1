import datetime as dt, json, re, math, io, collections
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from zoneinfo import ZoneInfo
import numpy as np
import pandas as pd
from pandas import DataFrame as F, Series as S, Timestamp as T
from pandas.tseries.offsets import BDay, MonthEnd, MonthBegin, DateOffset, CustomBusinessDay, QuarterEnd, YearBegin, Week, BMonthEnd
from pandas.tseries import offsets

def show(x):
    if isinstance(x, F):
        return x.index.tolist(), [(c, str(s.dtype), s.tolist()) for c, s in x.items()]
    return getattr(x, "name", None), str(x.dtype), x.index.tolist() if isinstance(x, S) else None, x.tolist()

df = F({
    "id": [3, 1, 7, 2, 5, 9], "name": ["São Paulo", "Belém", " d'Oeste ", "Belém", None, "Rio-2"], "uf": ["SP", "PA", "SP", "PA", "MG", "RJ"],
    "goal": [10.5, None, 2.675, 8.0, 0.1, 8.0], "on": [True, False, True, True, False, True],
    "ts": pd.to_datetime(["2024-01-31 10:00", "2023-12-01 00:00", None, "2024-02-29 23:59", "2024-03-10 08:30", "2024-03-14 12:07"]),
    "day": [date(2024, 3, d) for d in (1, 9, 4, 4, 30, 15)], "fee": [Decimal(t) for t in ("1.50", "2.25", "0.10", "3", "1.50", "7.125")],
    "tags": ["a,b", "c", "", None, "a, c", "b"], "qty": [10, 20, 30, 40, 50, 20],
})
reg = F({"uf": ["SP", "PA", "BA"], "region": ["SE", "N", "NE"], "id": [1, 2, 3]})
none = df[df.id > 99]
n = df[["id", "qty"]]
n.cumsum(axis=1).values.tolist(), n.rank(axis=1).id.tolist(), df.rank(numeric_only=True).columns.tolist(), df.goal.cummax(skipna=True).tolist(), df.set_index("ts").qty.shift(2, freq="D").index[0]
#> ([[3, 13], [1, 21], [7, 37], [2, 42], [5, 55], [9, 29]], [1.0, 1.0, 1.0, 1.0, 1.0, 1.0], ['id', 'goal', 'on', 'qty'], [10.5, nan, 10.5, 10.5, 10.5, 10.5], Timestamp('2024-02-02 10:00:00'))
df.uf.describe().to_dict(), df.qty.describe(percentiles=[.9, .1]).to_dict(), df.day.describe().tolist()
#> ({'count': 6, 'unique': 4, 'top': 'SP', 'freq': 2}, {'count': 6.0, 'mean': 28.333333333333332, 'std': 14.719601443879744, 'min': 10.0, '10%': 15.0, '90%': 45.0, 'max': 50.0}, [np.int64(6), 5, datetime.date(2024, 3, 4), np.int64(2)])
df.set_index("name").sort_index(key=lambda i: i.str.strip().str.lower()).id.tolist(), df.columns.sort_values(key=lambda i: i.str[::-1]).tolist(), df.index.stop, show(df.uf.factorize(sort=True)[0])
#> ([1, 2, 7, 9, 3, 5], ['id', 'fee', 'name', 'uf', 'goal', 'on', 'tags', 'ts', 'day', 'qty'], 6, (None, 'int64', None, [3, 1, 3, 1, 0, 2]))
reg.to_dict("records", into=collections.OrderedDict)[0], reg[["id"]].to_dict(into=collections.OrderedDict), reg.id.to_dict(into=collections.defaultdict(int)), reg[["id"]].to_dict("index", into=collections.OrderedDict)
#> (OrderedDict({'uf': 'SP', 'region': 'SE', 'id': 1}), OrderedDict({'id': OrderedDict({0: 1, 1: 2, 2: 3})}), defaultdict(<class 'int'>, {0: 1, 1: 2, 2: 3}), OrderedDict({0: {'id': 1}, 1: {'id': 2}, 2: {'id': 3}}))
s = df.set_index("id").sort_index().goal
s.asof(4), s.asof(1), s.asof(100), show(pd.array([1, None], dtype="Int64")), df.dropna().set_index("ts").between_time("9:00", dt.time(12, 7), inclusive="left").id.tolist()
#> (np.float64(10.5), np.float64(nan), np.float64(8.0), (None, 'Int64', None, [1, <NA>]), [3])
pd.concat([reg, reg], verify_integrity=True)
#~ ValueError
show(pd.json_normalize([{"a": 1, "o": {"k": "x"}, "r": [{"x": 1, "y": {"z": 2}}, {"x": 2}]}, {"a": 2, "o": {"k": "y"}, "r": []}], "r", ["a", ["o", "k"]]))
#> ([0, 1], [('x', 'int64', [1, 2]), ('y.z', 'float64', [2.0, nan]), ('a', 'object', [1, 1]), ('o.k', 'str', ['x', 'x'])])
show(df.pivot_table(index="uf", values="qty", aggfunc=["sum", "max"])), show(df.pivot_table(index="uf", columns="on", values="qty", aggfunc=["sum"], fill_value=0)), show(df.pivot_table(index="uf", aggfunc={"qty": "sum", "id": "min"})), show(pd.crosstab(df.uf, df.on, values=df.qty, aggfunc="sum"))
#> ((['MG', 'PA', 'RJ', 'SP'], [(('sum', 'qty'), 'int64', [50, 60, 20, 40]), (('max', 'qty'), 'int64', [50, 40, 20, 30])]), (['MG', 'PA', 'RJ', 'SP'], [(('sum', False), 'int64', [50, 20, 0, 0]), (('sum', True), 'int64', [0, 40, 20, 40])]), (['MG', 'PA', 'RJ', 'SP'], [('id', 'int64', [5, 1, 9, 3]), ('qty', 'int64', [50, 60, 20, 40])]), (['MG', 'PA', 'RJ', 'SP'], [(False, 'float64', [50.0, 20.0, nan, nan]), (True, 'float64', [nan, 40.0, 20.0, 40.0])]))
kinds = df.uf.astype("category").cat.set_categories(["SP", "BA", "PA"], ordered=True)
show(df.groupby(kinds, observed=False).qty.agg(["sum", "size", "max", "mean"])), [k for k, _ in df.groupby(kinds, observed=False)], kinds.cat.add_categories("x").fillna("x").tolist(), kinds.cat.reorder_categories(["PA", "BA", "SP"]).min()
#> ((['SP', 'BA', 'PA'], [('sum', 'int64', [40, 0, 60]), ('size', 'int64', [2, 0, 2]), ('max', 'float64', [30.0, nan, 40.0]), ('mean', 'float64', [20.0, nan, 30.0])]), ['SP', 'BA', 'PA'], ['SP', 'PA', 'SP', 'PA', 'x', 'x'], 'PA')
left = df.set_index("uf")[["qty"]]
show(left.merge(reg.set_index("uf"), on="uf")), show(left.merge(reg, on="uf", how="left")), show(df.groupby("uf").qty.sum().to_frame().merge(reg.set_index("uf"), on="uf", how="outer"))
#> ((['SP', 'PA', 'SP', 'PA'], [('qty', 'int64', [10, 20, 30, 40]), ('region', 'str', ['SE', 'N', 'SE', 'N']), ('id', 'int64', [1, 2, 1, 2])]), ([0, 1, 2, 3, 4, 5], [('uf', 'str', ['SP', 'PA', 'SP', 'PA', 'MG', 'RJ']), ('qty', 'int64', [10, 20, 30, 40, 50, 20]), ('region', 'str', ['SE', 'N', 'SE', 'N', nan, nan]), ('id', 'float64', [1.0, 2.0, 1.0, 2.0, nan, nan])]), (['BA', 'MG', 'PA', 'RJ', 'SP'], [('qty', 'float64', [nan, 50.0, 60.0, 20.0, 40.0]), ('region', 'str', ['NE', nan, 'N', nan, 'SE']), ('id', 'float64', [3.0, nan, 2.0, nan, 1.0])]))
df.query("abs(id - 4) < 2").id.tolist(), df.query("ts > 20240201").id.tolist(), df.query(r"name.str.match('\\w+-')", engine="python").id.tolist(), [a.tolist() for a in np.unique(df.uf, return_counts=True)]
#> ([3, 5], [2, 5, 9], [9], [['MG', 'PA', 'RJ', 'SP'], [1, 2, 1, 2]])
