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
d = df.copy(); d.loc[d.uf == "SP", "fee"] = Decimal("9"); d.loc[d.goal.isna(), "goal"] = d.goal.mean(); d.loc[len(d)] = d.iloc[0]; d.at[0, "new"] = "x"; show(d)
#> ([0, 1, 2, 3, 4, 5, 6], [('id', 'int64', [3, 1, 7, 2, 5, 9, 3]), ('name', 'str', ['São Paulo', 'Belém', " d'Oeste ", 'Belém', nan, 'Rio-2', 'São Paulo']), ('uf', 'str', ['SP', 'PA', 'SP', 'PA', 'MG', 'RJ', 'SP']), ('goal', 'float64', [10.5, 5.855, 2.675, 8.0, 0.1, 8.0, 10.5]), ('on', 'bool', [True, False, True, True, False, True, True]), ('ts', 'datetime64[us]', [Timestamp('2024-01-31 10:00:00'), Timestamp('2023-12-01 00:00:00'), NaT, Timestamp('2024-02-29 23:59:00'), Timestamp('2024-03-10 08:30:00'), Timestamp('2024-03-14 12:07:00'), Timestamp('2024-01-31 10:00:00')]), ('day', 'object', [datetime.date(2024, 3, 1), datetime.date(2024, 3, 9), datetime.date(2024, 3, 4), datetime.date(2024, 3, 4), datetime.date(2024, 3, 30), datetime.date(2024, 3, 15), datetime.date(2024, 3, 1)]), ('fee', 'object', [Decimal('9'), Decimal('2.25'), Decimal('9'), Decimal('3'), Decimal('1.50'), Decimal('7.125'), Decimal('9')]), ('tags', 'str', ['a,b', 'c', '', nan, 'a, c', 'b', 'a,b']), ('qty', 'int64', [10, 20, 30, 40, 50, 20, 10]), ('new', 'str', ['x', nan, nan, nan, nan, nan, nan])])
d = df[["id", "uf"]].copy(); d["k"] = None; d.loc[d.id > 2, "k"] = "a"; d["z"] = 0; d.loc[1, "z"] += 2; d.iloc[0, 0] = 100; d["w"] = ""; d["l"] = [[] for _ in range(len(d))]; d.at[0, "l"].append(1); show(d)
#> ([0, 1, 2, 3, 4, 5], [('id', 'int64', [100, 1, 7, 2, 5, 9]), ('uf', 'str', ['SP', 'PA', 'SP', 'PA', 'MG', 'RJ']), ('k', 'object', ['a', None, 'a', None, 'a', 'a']), ('z', 'int64', [0, 2, 0, 0, 0, 0]), ('w', 'str', ['', '', '', '', '', '']), ('l', 'object', [[1], [], [], [], [], []])])
d = F(columns=["a", "b"]); d.loc[len(d)] = [1, "x"]; d.loc[len(d)] = {"a": 2, "b": "y"}; d = pd.concat([d, F([{"a": 3, "b": None}])], ignore_index=True); show(d)
#> ([0, 1, 2], [('a', 'int64', [1, 2, 3]), ('b', 'object', ['x', 'y', None])])
show(pd.concat([F(), df[["id", "ts"]]])), show(pd.concat([none[["id", "uf"]], reg]))
#> (([0, 1, 2, 3, 4, 5], [('id', 'int64', [3, 1, 7, 2, 5, 9]), ('ts', 'datetime64[us]', [Timestamp('2024-01-31 10:00:00'), Timestamp('2023-12-01 00:00:00'), NaT, Timestamp('2024-02-29 23:59:00'), Timestamp('2024-03-10 08:30:00'), Timestamp('2024-03-14 12:07:00')])]), ([0, 1, 2], [('id', 'int64', [1, 2, 3]), ('uf', 'str', ['SP', 'PA', 'BA']), ('region', 'str', ['SE', 'N', 'NE'])]))
d = df.copy(); d[["a", "b"]] = d.tags.str.split(",", n=1, expand=True); d["x"], d["y"] = zip(*d.id.map(lambda v: (v, v * 2))); show(d[["a", "b", "x", "y"]])
#> ([0, 1, 2, 3, 4, 5], [('a', 'str', ['a', 'c', '', nan, 'a', 'b']), ('b', 'str', ['b', nan, nan, nan, ' c', nan]), ('x', 'int64', [3, 1, 7, 2, 5, 9]), ('y', 'int64', [6, 2, 14, 4, 10, 18])])
d = df.copy(); d.columns = d.columns.str.strip().str.upper(); d.index += 1; d.index.name = "n"; d.rename(columns={"ID": "K"}, inplace=True); d.drop(d[d.K > 5].index, inplace=True); d.reset_index().iloc[:, :2].to_dict("records")
#> [{'n': 1, 'K': 3}, {'n': 2, 'K': 1}, {'n': 4, 'K': 2}, {'n': 5, 'K': 5}]
df.map(lambda v: v.strip() if isinstance(v, str) else v).to_dict("records")[2]
#> {'id': 7, 'name': "d'Oeste", 'uf': 'SP', 'goal': 2.675, 'on': True, 'ts': NaT, 'day': datetime.date(2024, 3, 4), 'fee': Decimal('0.10'), 'tags': '', 'qty': 30}
df.select_dtypes("str").apply(lambda c: c.str.upper()).iloc[0].tolist(), df.count().to_dict(), df.nunique().to_dict(), df.max(numeric_only=True).to_dict(), df[["ts", "id"]].min().tolist()
#> (['SÃO PAULO', 'SP', 'A,B'], {'id': 6, 'name': 5, 'uf': 6, 'goal': 5, 'on': 6, 'ts': 5, 'day': 6, 'fee': 6, 'tags': 5, 'qty': 6}, {'id': 6, 'name': 4, 'uf': 4, 'goal': 4, 'on': 2, 'ts': 5, 'day': 5, 'fee': 5, 'tags': 5, 'qty': 5}, {'id': 9, 'goal': 10.5, 'on': True, 'qty': 50}, [Timestamp('2023-12-01 00:00:00'), np.int64(1)])
df.uf.describe().to_dict()
#> {'count': 6, 'unique': 4, 'top': 'SP', 'freq': 2}
[f"{r.id:04d}|{r.goal:.2f}|{r.fee:.1f}|{r.day:%d/%m}|{r.on}|{r.name}" for r in df.itertuples()], [f"{r['id']:03d} {r['ts']} {r.name}" for i, r in df.iterrows()]
#> (['0003|10.50|1.5|01/03|True|São Paulo', '0001|nan|2.2|09/03|False|Belém', "0007|2.67|0.1|04/03|True| d'Oeste ", '0002|8.00|3.0|04/03|True|Belém', '0005|0.10|1.5|30/03|False|nan', '0009|8.00|7.1|15/03|True|Rio-2'], ['003 2024-01-31 10:00:00 0', '001 2023-12-01 00:00:00 1', '007 NaT 2', '002 2024-02-29 23:59:00 3', '005 2024-03-10 08:30:00 4', '009 2024-03-14 12:07:00 5'])
f"{df.qty.sum():,} {df.goal.mean():.3f} {df.on.mean():.0%} {df.qty.max():>5} {df.ts.max():%Y%m%d} {df.qty.sum() / len(df)} {df.qty.sum() // 7} {round(df.goal.sum(), 1)} {round(df.qty.mean())}", "%d %s %.1f" % (df.id.max(), df.id.min(), df.goal.max())
#> ('170 5.855 67%    50 20240314 28.333333333333332 24 29.3 28', '9 1 10.5')
list(range(df.id.min(), df.id.max(), 3)), date.today() - timedelta(days=int(df.id.max())), "ab" * df.id.min(), [1, 2, 3][df.id.min()], math.ceil(df.qty.sum() / 7), Decimal(int(df.id.max())), Decimal(str(df.goal.max())), date(2024, df.id[0], 1)
#> ([1, 4, 7], datetime.date(2024, 3, 6), 'ab', 2, 25, Decimal('9'), Decimal('10.5'), datetime.date(2024, 3, 1))
timedelta(days=df.id.max())
#> TypeError: unsupported type for timedelta days component: numpy.int64
Decimal(df.id.max())
#> TypeError: conversion from numpy.int64 to Decimal is not supported
df.fee.sum() / df.qty.sum(), df.fee[0] * df.qty[0], df.qty[0] * df.fee[0], df.fee.sum() / len(df)
#> (Decimal('0.09102941176470588235294117647'), Decimal('15.00'), Decimal('15.00'), Decimal('2.579166666666666666666666667'))
isinstance(df.id[0], int), isinstance(df.goal[0], float), isinstance(df.ts[0], datetime), df.on[0] is True, df.on[0] == True, type(df.id[0]).__name__, isinstance(df.id[0], (int, np.integer)), hasattr(df.ts[0], "strftime"), hasattr(df.id[0], "item"), hasattr(df.uf[0], "item")
#> (False, True, True, False, np.True_, 'int64', True, True, True, False)
from dateutil.relativedelta import relativedelta
df.ts.max() + relativedelta(months=1), df.day.max() - relativedelta(years=1), df.day.apply(lambda d: d + relativedelta(day=31)).tolist(), df.ts.max().to_pydatetime().date(), df.ts.max().date() > df.day.min(), max(df.ts.max(), datetime(2024, 1, 1)), df.ts.max().isoformat(timespec="milliseconds"), df.ts.max().isocalendar()[1]
#> (Timestamp('2024-04-14 12:07:00'), datetime.date(2023, 3, 30), [datetime.date(2024, 3, 31), datetime.date(2024, 3, 31), datetime.date(2024, 3, 31), datetime.date(2024, 3, 31), datetime.date(2024, 3, 31), datetime.date(2024, 3, 31)], datetime.date(2024, 3, 14), True, Timestamp('2024-03-14 12:07:00'), '2024-03-14T12:07:00.000', 11)
relativedelta(T.now(), df.ts.min()), relativedelta(months=df.id[0]) + date.today()
#> (relativedelta(months=+3, days=+14, hours=+14, minutes=+30), datetime.date(2024, 6, 15))
df.sort_values("ts").groupby("uf").ts.diff().dt.days.tolist(), df.groupby("uf").day.max().to_dict(), df.groupby("uf").fee.sum().map(str).to_dict(), df.groupby("uf").on.all().to_dict(), df.groupby("uf").on.sum().to_dict(), df.groupby("on").id.nunique().to_dict()
#> ([nan, nan, 90.0, nan, nan, nan], {'MG': datetime.date(2024, 3, 30), 'PA': datetime.date(2024, 3, 9), 'RJ': datetime.date(2024, 3, 15), 'SP': datetime.date(2024, 3, 4)}, {'MG': '1.50', 'PA': '5.25', 'RJ': '7.125', 'SP': '1.60'}, {'MG': False, 'PA': False, 'RJ': True, 'SP': True}, {'MG': 0, 'PA': 1, 'RJ': 1, 'SP': 2}, {False: 2, True: 4})
df.groupby("uf").name.unique().apply(list).to_dict(), df.groupby("uf").uf.agg(", ".join).to_dict(), df.groupby("uf").id.agg(lambda s: sorted(s)).to_dict(), df.groupby("uf").id.agg(tuple).to_dict(), df.groupby("uf").id.agg("unique").map(len).to_dict()
#> ({'MG': [nan], 'PA': ['Belém'], 'RJ': ['Rio-2'], 'SP': ['São Paulo', " d'Oeste "]}, {'MG': 'MG', 'PA': 'PA, PA', 'RJ': 'RJ', 'SP': 'SP, SP'}, {'MG': [5], 'PA': [1, 2], 'RJ': [9], 'SP': [3, 7]}, {'MG': (5,), 'PA': (1, 2), 'RJ': (9,), 'SP': (3, 7)}, {'MG': 1, 'PA': 2, 'RJ': 1, 'SP': 2})
df.groupby("uf").agg(list).loc["SP", "id"], df.groupby("uf").first().loc["PA"].tolist(), df.groupby("uf").last().reset_index().shape, df.groupby("uf").count().goal.to_dict(), df.groupby("uf").agg({"id": list, "qty": sum, "goal": max}).to_dict("index")
#> ([3, 7], [np.int64(1), 'Belém', np.float64(8.0), np.False_, Timestamp('2023-12-01 00:00:00'), datetime.date(2024, 3, 9), Decimal('2.25'), 'c', np.int64(20)], (4, 10), {'MG': 1, 'PA': 1, 'RJ': 1, 'SP': 2}, {'MG': {'id': [5], 'qty': 50, 'goal': 0.1}, 'PA': {'id': [1, 2], 'qty': 60, 'goal': nan}, 'RJ': {'id': [9], 'qty': 20, 'goal': 8.0}, 'SP': {'id': [3, 7], 'qty': 40, 'goal': 10.5}})
df.groupby("uf").apply(lambda g: (g.goal * g.qty).sum() / g.qty.sum()).round(3).to_dict(), df.groupby("uf")[["id", "qty"]].apply(lambda g: g.to_dict("records")).to_dict(), df.groupby("uf")[["id"]].apply(lambda g: g.values.tolist()).to_dict(), df.groupby("uf").apply(len).to_dict()
#> ({'MG': 0.1, 'PA': 5.333, 'RJ': 8.0, 'SP': 4.631}, {'MG': [{'id': 5, 'qty': 50}], 'PA': [{'id': 1, 'qty': 20}, {'id': 2, 'qty': 40}], 'RJ': [{'id': 9, 'qty': 20}], 'SP': [{'id': 3, 'qty': 10}, {'id': 7, 'qty': 30}]}, {'MG': [[5]], 'PA': [[1], [2]], 'RJ': [[9]], 'SP': [[3], [7]]}, {'MG': 1, 'PA': 2, 'RJ': 1, 'SP': 2})
df.groupby("uf").apply(lambda g: g.set_index("id").qty.to_dict()).to_json(), df.groupby(["uf", "on"]).qty.sum().to_json(), df.groupby("uf").qty.sum().sort_values(ascending=False, kind="stable").head(2).index.tolist()
#> ('{"MG":{"5":50},"PA":{"1":20,"2":40},"RJ":{"9":20},"SP":{"3":10,"7":30}}', '{"(\'MG\', False)":50,"(\'PA\', False)":20,"(\'PA\', True)":40,"(\'RJ\', True)":20,"(\'SP\', True)":40}', ['PA', 'MG'])
df.groupby("uf").qty.agg(total="sum", n="count").query("n > 1").reset_index().to_dict("records"), df.groupby("uf").qty.agg([("lo", "min")]).columns.tolist(), dict(tuple(df.groupby("uf")))["SP"].id.tolist(), sorted(df.groupby("uf").groups)
#> ([{'uf': 'PA', 'total': 60, 'n': 2}, {'uf': 'SP', 'total': 40, 'n': 2}], ['lo'], [3, 7], ['MG', 'PA', 'RJ', 'SP'])
df.groupby(pd.Categorical(df.uf, ["SP", "PA", "MG", "RJ", "BA"]), observed=False).qty.sum().to_dict()
#> {'SP': 40, 'PA': 60, 'MG': 50, 'RJ': 20, 'BA': 0}
df.pivot_table(index="uf", values="qty", aggfunc=["sum", "max"]).values.tolist()
#> [[50, 50], [60, 40], [20, 20], [40, 30]]
pd.crosstab(df.uf, df.on, values=df.qty, aggfunc="sum").fillna(0).to_dict()
#> {False: {'MG': 50.0, 'PA': 20.0, 'RJ': 0.0, 'SP': 0.0}, True: {'MG': 0.0, 'PA': 40.0, 'RJ': 20.0, 'SP': 40.0}}
df[df.day.isin([date(2024, 3, 4)])].id.tolist(), df[df.id.isin({1, 2})].id.tolist(), df[df.id.isin(range(4))].id.tolist(), df[df.id.isin(["1"])].id.tolist(), df[df.uf.isin({"SP": 1}.keys())].id.tolist(), df[df.ts.dt.normalize().isin(pd.to_datetime(["2024-03-10"]))].id.tolist(), df[df.fee.isin([1.5])].id.tolist(), df.id.isin(x for x in [1]).sum()
#> ([7, 2], [1, 2], [3, 1, 2], [], [3, 7], [5], [3, 5], np.int64(1))
df[df.ts.dt.date == date(2024, 3, 10)].id.tolist(), df[df.ts.dt.date >= date(2024, 3, 1)].id.tolist(), df[df.ts.dt.time < dt.time(9)].id.tolist(), df.ts.dt.date.dropna().max(), df[df.ts.isna() | (df.ts < datetime.now() - timedelta(days=10))].id.tolist()
#> ([5], [5, 9], [1, 5], datetime.date(2024, 3, 14), [3, 1, 7, 2])
df[df.name.str.len() > 5].id.tolist(), df[~df.name.str.startswith("B")].id.tolist(), df[df.tags.notna() & df.tags.ne("")].id.tolist(), df[df.name.str.strip().astype(bool)].id.tolist(), df[df.tags.fillna("").str.split(",").apply(lambda x: "a" in x)].id.tolist(), df[df.name == None].id.tolist(), df[df.uf.str.lower().isin(["sp"]) ^ df.on].id.tolist()
#> ([3, 7], [3, 7, 5, 9], [3, 1, 5, 9], [3, 1, 7, 2, 5, 9], [3, 5], [], [2, 9])
(df.uf + "_" + df.id.astype(str).str.zfill(2)).tolist(), ("'" + df.name.str.replace("'", "''") + "'").dropna().str.cat(sep=","), df.uf.add_prefix("x").index[0], df.uf.radd("a").tolist(), df.id.map("T{}".format).tolist(), df.uf.sum(), (df.uf > "PA").tolist()
#> (['SP_03', 'PA_01', 'SP_07', 'PA_02', 'MG_05', 'RJ_09'], "'São Paulo','Belém',' d''Oeste ','Belém','Rio-2'", 'x0', ['aSP', 'aPA', 'aSP', 'aPA', 'aMG', 'aRJ'], ['T3', 'T1', 'T7', 'T2', 'T5', 'T9'], 'SPPASPPAMGRJ', [True, False, True, False, False, True])
df.fee.astype(str).tolist(), df.day.astype(str).tolist(), df.fee.apply(float).sum(), df.fee.astype(int).tolist(), df.goal.apply(lambda v: Decimal(str(v))).tolist(), df.goal.fillna(0).astype(int).tolist(), df.goal.round().astype("Int64").astype(str).tolist(), df.on.map({True: "S", False: "N"}).tolist(), df.on.replace({True: 1, False: 0}).tolist(), df.on.astype(str).tolist()
#> (['1.50', '2.25', '0.10', '3', '1.50', '7.125'], ['2024-03-01', '2024-03-09', '2024-03-04', '2024-03-04', '2024-03-30', '2024-03-15'], np.float64(15.475), [1, 2, 0, 3, 1, 7], [Decimal('10.5'), Decimal('NaN'), Decimal('2.675'), Decimal('8.0'), Decimal('0.1'), Decimal('8.0')], [10, 0, 2, 8, 0, 8], ['10', nan, '3', '8', '0', '8'], ['S', 'N', 'S', 'S', 'N', 'S'], [1, 0, 1, 1, 0, 1], ['True', 'False', 'True', 'True', 'False', 'True'])
df.loc[df.goal.idxmax()].to_dict(), df.loc[df.id == 3].iloc[0].to_json(), df.loc[df.id == 3, "fee"].item(), df.loc[df.id == 3, "uf"].values[0], df.set_index("id").at[3, "day"], df.set_index("uf").loc["SP", "id"].tolist(), df.iloc[0].dropna().index.size, df.iloc[0, 1:3].tolist(), df.iloc[0][["id", "qty"]].sum()
#> ({'id': 3, 'name': 'São Paulo', 'uf': 'SP', 'goal': 10.5, 'on': True, 'ts': Timestamp('2024-01-31 10:00:00'), 'day': datetime.date(2024, 3, 1), 'fee': Decimal('1.50'), 'tags': 'a,b', 'qty': 10}, '{"id":3,"name":"S\\u00e3o Paulo","uf":"SP","goal":10.5,"on":true,"ts":1706695200000,"day":1709251200000,"fee":"1.50","tags":"a,b","qty":10}', Decimal('1.50'), 'SP', datetime.date(2024, 3, 1), [3, 7], 10, ['São Paulo', 'SP'], np.int64(13))
df.set_index("id").loc[99]
#> KeyError: 99
df["nope"]
#> KeyError: 'nope'
df.nope
#> AttributeError: 'DataFrame' object has no attribute 'nope'
none.iloc[0]
#> IndexError: single positional indexer is out-of-bounds
df[["id", "nope"]]
#> KeyError: "['nope'] not in index"
df.loc[df.id > 1, "uf"].item()
#> ValueError: can only convert an array of size 1 to a Python scalar
pd.to_datetime("31/02/2024", format="%d/%m/%Y")
#~ ValueError
S(["a"]).astype(int)
#> ValueError: invalid literal for int() with base 10: 'a'
df.sort_values("nope")
#> KeyError: 'nope'
df.drop(columns="nope")
#> KeyError: "['nope'] not found in axis"
json.dumps(df.id.max())
#> TypeError: Object of type int64 is not JSON serializable
df.id.clip(2, 5).tolist(), df[["id", "qty"]].max(axis=1).tolist(), df[["ts"]].assign(b=T("2024-02-01")).max(axis=1).tolist(), df.ts.clip(lower=T("2024-02-01")).tolist(), df.ts.fillna(datetime(2000, 1, 1)).tolist(), df.day.where(df.on, date.min).tolist(), df[["name", "uf"]].bfill(axis=1).iloc[:, 0].tolist()
#> ([3, 2, 5, 2, 5, 5], [10, 20, 30, 40, 50, 20], [Timestamp('2024-02-01 00:00:00'), Timestamp('2024-02-01 00:00:00'), Timestamp('2024-02-01 00:00:00'), Timestamp('2024-02-29 23:59:00'), Timestamp('2024-03-10 08:30:00'), Timestamp('2024-03-14 12:07:00')], [Timestamp('2024-02-01 00:00:00'), Timestamp('2024-02-01 00:00:00'), NaT, Timestamp('2024-02-29 23:59:00'), Timestamp('2024-03-10 08:30:00'), Timestamp('2024-03-14 12:07:00')], [Timestamp('2024-01-31 10:00:00'), Timestamp('2023-12-01 00:00:00'), Timestamp('2000-01-01 00:00:00'), Timestamp('2024-02-29 23:59:00'), Timestamp('2024-03-10 08:30:00'), Timestamp('2024-03-14 12:07:00')], [datetime.date(2024, 3, 1), datetime.date(1, 1, 1), datetime.date(2024, 3, 4), datetime.date(2024, 3, 4), datetime.date(1, 1, 1), datetime.date(2024, 3, 15)], ['São Paulo', 'Belém', " d'Oeste ", 'Belém', 'MG', 'Rio-2'])
df.assign(d=lambda x: [pd.date_range(a, periods=2).strftime("%d").tolist() for a in x.day]).explode("d").d.tolist(), df.apply(lambda r: pd.date_range(r.day, periods=2), axis=1).explode().dt.day.tolist()
#> (['01', '02', '09', '10', '04', '05', '04', '05', '30', '31', '15', '16'], [1, 2, 9, 10, 4, 5, 4, 5, 30, 31, 15, 16])
df.loc[df.index.repeat(df.id % 3)].id.tolist(), df.T.iloc[0].tolist(), df.melt("id", ["qty", "goal"]).dropna().shape, df.iloc[::2].index.tolist(), df.tail(-4).id.tolist(), df.reindex(columns=["id", "x"]).x.isna().all()
#> ([1, 7, 2, 2, 5, 5], [3, 1, 7, 2, 5, 9], (11, 3), [0, 2, 4], [5, 9], np.True_)
df.day.map(lambda d: d.strftime("%Y%m")).unique().tolist(), pd.to_datetime(df.day).dt.to_period("M").dt.to_timestamp("M").tolist()[0], pd.to_datetime(df.day).dt.day_name().str[:3].tolist(), (pd.to_datetime(df.day) - df.ts).dt.total_seconds().tolist(), pd.to_datetime(df.day.astype(str) + " 10:00").max(), df.day.sort_values().diff().tolist()
#> (['202403'], Timestamp('2024-03-31 00:00:00'), ['Fri', 'Sat', 'Mon', 'Mon', 'Sat', 'Fri'], [2556000.0, 8553600.0, nan, 259260.0, 1697400.0, 42780.0], Timestamp('2024-03-30 10:00:00'), [NaT, Timedelta('3 days 00:00:00'), Timedelta('0 days 00:00:00'), Timedelta('5 days 00:00:00'), Timedelta('6 days 00:00:00'), Timedelta('15 days 00:00:00')])
pd.to_datetime(S([20240301, 20240231]), format="%Y%m%d", errors="coerce").tolist(), pd.to_datetime(S(["2024-03-01 10:00", "2024-03-02"]), format="ISO8601").tolist(), pd.to_datetime(S(["2024-03-01", "x", None]), errors="coerce").dt.strftime("%F").fillna("").tolist(), pd.to_datetime("9999-12-31"), pd.to_datetime("202403", format="%Y%m") + MonthEnd(1), pd.to_datetime(S(["15/03/2024 10:00"]), dayfirst=True).tolist(), pd.to_datetime("2024-W11-1", format="%G-W%V-%u")
#> ([Timestamp('2024-03-01 00:00:00'), NaT], [Timestamp('2024-03-01 10:00:00'), Timestamp('2024-03-02 00:00:00')], ['2024-03-01', '', ''], Timestamp('9999-12-31 00:00:00'), Timestamp('2024-03-31 00:00:00'), [Timestamp('2024-03-15 10:00:00')], Timestamp('2024-03-11 00:00:00'))
pd.to_datetime(S(["1710000000"]).astype(int), unit="s").dt.date.tolist(), T(1710000000.5, unit="s"), T("now").year, T("2024-03-15T10:00Z").tz_convert("America/Manaus").strftime("%Z %z"), int(T.now().timestamp() * 1000), T.now().value // 10**6
#> ([datetime.date(2024, 3, 9)], Timestamp('2024-03-09 16:00:00.500000'), 2024, '-04 -0400', 1710513000000, 1710513000000)
df.qty.pct_change().round(2).tolist(), df.qty.cumsum().div(df.qty.sum()).le(.5).tolist(), (df.qty.cumsum() // 60).tolist(), np.ceil(df.qty / 15).astype(int).tolist(), df.qty.floordiv(7).tolist(), (-df.qty).abs().pow(2).tolist()
#> ([nan, 1.0, 0.5, 0.33, 0.25, -0.6], [True, True, True, False, False, False], [0, 0, 1, 1, 2, 2], [1, 2, 2, 3, 4, 2], [1, 2, 4, 5, 7, 2], [100, 400, 900, 1600, 2500, 400])
df.qty.sum(skipna=False), df.on.any(axis=0), df.goal.cumsum(skipna=True).tolist(), df[["id", "qty"]].cumsum(axis=1).values.tolist()
#> (np.int64(170), np.True_, [10.5, nan, 13.175, 21.175, 21.275000000000002, 29.275000000000002], [[3, 13], [1, 21], [7, 37], [2, 42], [5, 55], [9, 29]])
df.uf.unique().sort()
#~ AttributeError
list(df.uf.values + "x"), df.uf.values.tolist(), df.uf.to_numpy().tolist(), np.unique(df.uf, return_counts=True)[1].tolist()
#> (['SPx', 'PAx', 'SPx', 'PAx', 'MGx', 'RJx'], ['SP', 'PA', 'SP', 'PA', 'MG', 'RJ'], ['SP', 'PA', 'SP', 'PA', 'MG', 'RJ'], [1, 2, 1, 2])
[a.tolist() for a in np.array_split(df.uf.unique(), 2)], [list(a) for a in np.array_split(df.id.tolist(), 2)], [a.tolist() for a in np.array_split(df.id, 2)]
#> ([['SP', 'PA'], ['MG', 'RJ']], [[np.int64(3), np.int64(1), np.int64(7)], [np.int64(2), np.int64(5), np.int64(9)]], [[3, 1, 7], [2, 5, 9]])
pd.json_normalize({"a": 1, "r": [{"x": 1}, {"x": 2}]}, record_path="r", meta=["a"]).to_dict("records")
#> [{'x': 1, 'a': 1}, {'x': 2, 'a': 1}]
pd.concat([g.assign(n=range(len(g))) for _, g in df.groupby("uf")]).sort_index().n.tolist(), pd.concat([df.id, reg.id]).drop_duplicates(keep=False).tolist(), pd.concat(x for x in [reg]).shape, pd.concat([reg, reg], verify_integrity=False).shape
#> ([0, 0, 1, 1, 0, 0], [7, 5, 9], (3, 3), (6, 3))
df.merge(df.groupby("uf").qty.sum().rename("t"), on="uf").t.tolist(), df.merge(df.groupby("uf").qty.sum().rename("t"), left_on="uf", right_index=True).t.tolist(), df.set_index("uf").merge(reg.set_index("uf"), on="uf").index.tolist()
#> ([40, 60, 40, 60, 50, 20], [40, 60, 40, 60, 50, 20], ['SP', 'PA', 'SP', 'PA'])
df.query("uf.isin(@reg.uf) and name.notnull()").id.tolist(), df.query("qty > qty.mean()").id.tolist(), df.query("abs(id - 4) < 2").id.tolist()
#> ([3, 1, 7, 2], [7, 2, 5], [3, 5])
df.query("""
    id > 1 and \
    on
""").id.tolist()
#> [3, 7, 2, 9]
df.query("ts > 20240201").id.tolist()
#> [2, 5, 9]
df.query("ts.between('2024-01-01', '2024-03-01')").id.tolist(), df.query("~on").id.tolist(), df.query("id in (1,)").id.tolist(), df.query("tags != ''").id.tolist(), df.query(r"name.str.match('\\w+-')", engine="python").id.tolist()
#> ([3, 2], [1, 5], [1], [3, 1, 2, 5, 9], [9])
df.replace(r"^\s*$", None, regex=True).tags.tolist(), df.tags.replace("", pd.NA).dropna().size, df.uf.replace({"SP": 1}).tolist(), df.fillna({"ts": T.now()}).ts[2], df.tags.mask(df.tags == "").ffill().tolist(), df.name.combine_first(df.uf).tolist(), df.replace({pd.NaT: None}).ts[2], df.notna().all(axis=1).tolist()
#> (['a,b', 'c', nan, nan, 'a, c', 'b'], 4, [1, 'PA', 1, 'PA', 'MG', 'RJ'], Timestamp('2024-03-15 14:30:00'), ['a,b', 'c', 'c', 'c', 'a, c', 'b'], ['São Paulo', 'Belém', " d'Oeste ", 'Belém', 'MG', 'Rio-2'], None, [True, False, False, False, False, True])
df.drop_duplicates(subset={"uf"}).id.tolist(), df.sort_values(by=["day", "id"]).id.tolist(), df.sort_index(axis=1).columns[0], df.sort_values("id", key=abs).id.tolist(), df.sort_index(key=lambda i: -i).id.tolist()
#> ([3, 1, 5, 9], [3, 2, 7, 1, 9, 5], 'day', [1, 2, 3, 5, 7, 9], [9, 5, 2, 7, 1, 3])
df.uf.astype(pd.CategoricalDtype(["RJ", "SP", "PA", "MG"], ordered=True)).sort_values().tolist(), df.uf.astype("category").cat.set_categories(["SP"]).tolist()
#> (['RJ', 'SP', 'SP', 'PA', 'PA', 'MG'], ['SP', nan, 'SP', nan, nan, nan])
