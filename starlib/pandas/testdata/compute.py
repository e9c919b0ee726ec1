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
[show(v) for v in (df.ID + 1, 1 - df.ID, df.ID * 0.5, df.ID / 2, df.ID // 2, -df.ID % 3, df.ID ** 2, df.ID / 0, df.ID // 0, df.ID % 0, df.META // 2, df.ID + df.META, abs(-df.ID), lojas.ATIVA * 2, lojas.ATIVA + lojas.ATIVA)]
#> [('ID', 'int64', [0, 1, 2, 3, 4], [4, 2, 8, 3, 6]), ('ID', 'int64', [0, 1, 2, 3, 4], [-2, 0, -6, -1, -4]), ('ID', 'float64', [0, 1, 2, 3, 4], [1.5, 0.5, 3.5, 1.0, 2.5]), ('ID', 'float64', [0, 1, 2, 3, 4], [1.5, 0.5, 3.5, 1.0, 2.5]), ('ID', 'int64', [0, 1, 2, 3, 4], [1, 0, 3, 1, 2]), ('ID', 'int64', [0, 1, 2, 3, 4], [0, 2, 2, 1, 1]), ('ID', 'int64', [0, 1, 2, 3, 4], [9, 1, 49, 4, 25]), ('ID', 'float64', [0, 1, 2, 3, 4], [inf, inf, inf, inf, inf]), ('ID', 'float64', [0, 1, 2, 3, 4], [inf, inf, inf, inf, inf]), ('ID', 'float64', [0, 1, 2, 3, 4], [nan, nan, nan, nan, nan]), ('META', 'float64', [0, 1, 2, 3, 4], [5.0, nan, 1.0, 4.0, 0.0]), (None, 'float64', [0, 1, 2, 3, 4], [13.5, nan, 9.675, 10.0, 5.1]), ('ID', 'int64', [0, 1, 2, 3, 4], [3, 1, 7, 2, 5]), ('ATIVA', 'int64', [0, 1, 2, 3, 4], [2, 0, 2, 2, 0]), ('ATIVA', 'bool', [0, 1, 2, 3, 4], [True, False, True, True, False])]
show(df.UF + "-" + df.ID.astype(str)), show("x" + lojas.NOME), show(df.UF * 2), show(lojas.TAXA * 2), show(lojas.TAXA * df.ID), show(lojas.TAXA + Decimal("0.005"))
#> ((None, 'str', [0, 1, 2, 3, 4], ['SP-3', 'PA-1', 'SP-7', 'PA-2', 'MG-5']), ('NOME', 'str', [0, 1, 2, 3, 4], ['xSão Paulo', 'xBelém', "x d'Oeste ", 'xBelém', nan]), ('UF', 'str', [0, 1, 2, 3, 4], ['SPSP', 'PAPA', 'SPSP', 'PAPA', 'MGMG']), ('TAXA', 'object', [0, 1, 2, 3, 4], [Decimal('3.00'), Decimal('4.50'), Decimal('0.20'), Decimal('6'), Decimal('3.00')]), (None, 'object', [0, 1, 2, 3, 4], [Decimal('4.50'), Decimal('2.25'), Decimal('0.70'), Decimal('6'), Decimal('7.50')]), ('TAXA', 'object', [0, 1, 2, 3, 4], [Decimal('1.505'), Decimal('2.255'), Decimal('0.105'), Decimal('3.005'), Decimal('1.505')]))
df.UF + df.ID
#> TypeError: operation 'add' not supported for dtype 'str' with dtype 'int64'
try: "a" + df.ID
except TypeError: print("refused")
#| refused
lojas.TAXA * 1.5
#> TypeError: unsupported operand type(s) for *: 'decimal.Decimal' and 'float'
df.ID * 2**62
#! overflows
show(df.ID[:2] + df.ID[1:3]), show(df.ID[:2].add(df.ID[1:3], fill_value=0)), show(df.ID + [1, 2, 3, 4, 5]), show(df[["ID", "META"]] * 2), show(df[["ID", "META"]].div(df.ID, axis=0)), show(df[["ID", "META"]] - df[["ID", "META"]].min())
#> (('ID', 'float64', [0, 1, 2], [nan, 2.0, nan]), ('ID', 'float64', [0, 1, 2], [3.0, 2.0, 7.0]), ('ID', 'int64', [0, 1, 2, 3, 4], [4, 3, 10, 6, 10]), ([0, 1, 2, 3, 4], [('ID', 'int64', [6, 2, 14, 4, 10]), ('META', 'float64', [21.0, nan, 5.35, 16.0, 0.2])]), ([0, 1, 2, 3, 4], [('ID', 'float64', [1.0, 1.0, 1.0, 1.0, 1.0]), ('META', 'float64', [3.5, nan, 0.3821428571428571, 4.0, 0.02])]), ([0, 1, 2, 3, 4], [('ID', 'float64', [2.0, 0.0, 6.0, 1.0, 4.0]), ('META', 'float64', [10.4, nan, 2.5749999999999997, 7.9, 0.0])]))
df.ID[:2] == df.ID[1:3]
#> ValueError: Can only compare identically-labeled Series objects
[v.tolist() for v in (df.META > 2, df.META != 8, df.META == None, df.UF == 1, df.ID == "1", lojas.NOME != "Belém", lojas.NOME < "C", lojas.ATIVA == 1, lojas.TAXA > 1.5, lojas.DIA > dt.date(2024, 3, 4), lojas.DIA == "2024-03-04", df.ID.ge(3), df.ID > df.META)]
#> [[True, False, True, True, False], [True, True, True, False, True], [False, False, False, False, False], [False, False, False, False, False], [False, False, False, False, False], [True, False, True, False, True], [False, True, True, True, False], [True, False, True, True, False], [False, True, False, True, False], [False, True, False, False, True], [False, False, False, False, False], [True, False, True, False, True], [False, False, True, False, True]]
df.ID > "1"
#> TypeError: Invalid comparison between dtype=int64 and str
df.UF > 1
#> TypeError: Invalid comparison between dtype=str and int
lojas.DIA > "2024-03-04"
#> TypeError: '>' not supported between instances of 'datetime.date' and 'str'
lojas.DIA > T("2024-03-04")
#> TypeError: Cannot compare Timestamp with datetime.date. Use ts == pd.Timestamp(date) or ts.date() == date instead.
lojas.ABERTA > dt.date(2024, 1, 1)
#> TypeError: Invalid comparison between dtype=datetime64[us] and date
(lojas.ABERTA == dt.date(2023, 12, 1)).tolist(), (lojas.ABERTA > dt.datetime(2024, 1, 1)).tolist(), lojas.ABERTA.between("2024-01-01", "2024-03-01").tolist(), (lojas.ABERTA != "2023-12-01").tolist()
#> ([False, False, False, False, False], [True, False, False, True, True], [True, False, False, True, False], [True, False, True, True, True])
lojas.ABERTA > T("2024-01-01", tz="UTC")
#> TypeError: Invalid comparison between dtype=datetime64[us] and Timestamp
m = S([True, None, False], dtype=object); (m == True).tolist(), (m & True).tolist(), m.fillna(False).astype(bool).tolist(), (~m.fillna(False)).tolist(), m.sum(), m.any(), m.all()
#> ([True, False, False], [True, False, False], [True, False, False], [-2, -1, -1], 1, np.True_, np.False_)
S([1, 2, 3])[m]
#> ValueError: Cannot mask with non-boolean array containing NA / NaN values
[getattr(df.ID, f)() for f in "sum prod mean median min max std var count nunique any all idxmax idxmin argmax".split()]
#> [np.int64(18), np.int64(210), np.float64(3.6), np.float64(3.0), np.int64(1), np.int64(7), np.float64(2.4083189157584592), np.float64(5.800000000000001), np.int64(5), 5, np.True_, np.True_, 2, 1, np.int64(2)]
[getattr(df.META, f)() for f in "sum prod mean median min max std var count nunique any all idxmax idxmin".split()]
#> [np.float64(21.275000000000002), np.float64(22.47), np.float64(5.3187500000000005), np.float64(5.3375), np.float64(0.1), np.float64(10.5), np.float64(4.770018125402321), np.float64(22.75307291666667), np.int64(4), 4, np.True_, np.True_, 0, 4]
[getattr(df.ID[:0], f)() for f in "sum mean median min max std count nunique any all".split()], df.META.sum(skipna=False), df.META[1:2].sum(min_count=1), df.META.nunique(dropna=False), df.META[1:2].max()
#> ([np.int64(0), nan, nan, nan, nan, nan, np.int64(0), 0, np.False_, np.True_], np.float64(nan), np.float64(nan), 5, np.float64(nan))
df.ID[:0].idxmax()
#> ValueError: attempt to get argmax of an empty sequence
lojas.NOME.min(), df.UF.max(), df.UF.sum(), lojas.ATIVA.sum(), lojas.ATIVA.mean(), lojas.ATIVA.max(), lojas.ABERTA.min(), lojas.ABERTA.mean(), lojas.ABERTA.median(), lojas.DIA.max(), lojas.TAXA.sum(), lojas.TAXA.min(), lojas.TAXA.mean(), lojas.ABERTA.idxmax(), lojas.TAXA[:0].sum(), lojas.DIA[:0].max()
#> (" d'Oeste ", 'SP', 'SPPASPPAMG', np.int64(3), np.float64(0.6), np.True_, Timestamp('2023-12-01 00:00:00'), Timestamp('2024-02-02 04:37:15'), Timestamp('2024-02-15 04:59:30'), datetime.date(2024, 3, 30), Decimal('8.35'), Decimal('0.10'), np.float64(1.67), 4, 0, nan)
df.UF.mean()
#> TypeError: Cannot perform reduction 'mean' with string dtype
lojas.ABERTA.sum()
#~ TypeError
S([dt.date(2024, 1, 1), None]).max()
#~ TypeError
S([Decimal("1.5"), None]).sum(), S([Decimal("1.5"), None]).max(), S(["a", "b"], dtype=object).max()
#> (Decimal('1.5'), Decimal('1.5'), 'b')
r = S([(i * 7919 % 1009) / 7.3 - 40 for i in range(1000)])
[(r[:n].sum(), r[:n].mean(), r[:n].std(), r[:n].cumsum().iloc[-1]) for n in (7, 8, 9, 127, 129, 300, 1000)]
#> [(np.float64(109.17808219178086), np.float64(15.596868884540124), np.float64(43.38491393689452), np.float64(109.17808219178086)), (np.float64(198.90410958904113), np.float64(24.86301369863014), np.float64(47.960914396068326), np.float64(198.90410958904113)), (np.float64(267.67123287671234), np.float64(29.74124809741248), np.float64(47.18996380205001), np.float64(267.67123287671234)), (np.float64(3733.6986301369866), np.float64(29.399201812102255), np.float64(40.406849648793596), np.float64(3733.698630136987)), (np.float64(3837.9452054794524), np.float64(29.75151322077095), np.float64(40.21021858752827), np.float64(3837.945205479453)), (np.float64(8754.657534246575), np.float64(29.182191780821917), np.float64(40.0738746440461), np.float64(8754.657534246579)), (np.float64(29133.972602739726), np.float64(29.133972602739725), np.float64(39.93217260174813), np.float64(29133.97260273972))]
[list(getattr(r.groupby(r.index % 3), f)()) for f in ("sum", "mean", "std", "var", "median")], r.groupby(r.index % 3).cumsum().iloc[-1], r.groupby(r.index % 3).quantile(0.77).tolist()
#> ([[10030.95890410959, 9378.356164383562, 9724.657534246577], [30.03281109014847, 28.163231724875562, 29.203175778518247], [40.00996239983133, 39.98826749653319, 39.896127672401946], [1600.7970912359167, 1599.0615373742928, 1591.7010032525964], [31.164383561643838, 27.260273972602747, 29.178082191780817]], np.float64(10030.95890410959), [68.03287671232879, 64.5095890410959, 66.52602739726028])
[r.quantile(q) for q in (0, 0.1, 0.333, 0.9, 0.95, 1)], [df.ID.quantile(0.6, interpolation=i) for i in ("lower", "higher", "nearest", "midpoint")], show(df.META.quantile([0.25, 0.5])), lojas.ABERTA.quantile(0.5)
#> ([np.float64(-40.0), np.float64(-26.17808219178082), np.float64(6.118767123287677), np.float64(84.26027397260275), np.float64(91.23972602739725), np.float64(98.08219178082192)], [np.int64(3), np.int64(5), np.int64(3), np.float64(4.0)], ('META', 'float64', [0.25, 0.5], [2.03125, 5.3375]), Timestamp('2024-02-15 04:59:30'))
show(df.sum(numeric_only=True)), show(df.max()), show(df[["ID", "META"]].sum(axis=1)), show(df[["ID", "META"]].idxmax()), show(df.nunique()), show(df.describe()), show(df[["ID", "META"]].max(axis=1))
#> ((None, 'float64', ['ID', 'META'], [18.0, 21.275000000000002]), (None, 'object', ['ID', 'UF', 'META'], [np.int64(7), 'SP', np.float64(10.5)]), (None, 'float64', [0, 1, 2, 3, 4], [13.5, 1.0, 9.675, 10.0, 5.1]), (None, 'int64', ['ID', 'META'], [2, 0]), (None, 'int64', ['ID', 'UF', 'META'], [5, 3, 4]), (['count', 'mean', 'std', 'min', '25%', '50%', '75%', 'max'], [('ID', 'float64', [5.0, 3.6, 2.4083189157584592, 1.0, 2.0, 3.0, 5.0, 7.0]), ('META', 'float64', [4.0, 5.3187500000000005, 4.770018125402321, 0.1, 2.03125, 5.3375, 8.625, 10.5])]), (None, 'float64', [0, 1, 2, 3, 4], [10.5, 1.0, 7.0, 8.0, 5.0]))
show(df.ID.agg(["min", "max"])), df.ID.agg("sum"), show(df.agg({"ID": "max", "META": "min"})), show(df[["ID", "META"]].agg(["min", "mean"])), show(df.UF.mode()), df.UF.mode()[0]
#> (('ID', 'int64', ['min', 'max'], [1, 7]), np.int64(18), (None, 'float64', ['ID', 'META'], [7.0, 0.1]), (['min', 'mean'], [('ID', 'float64', [1.0, 3.6]), ('META', 'float64', [0.1, 5.3187500000000005])]), ('UF', 'str', [0, 1], ['PA', 'SP']), 'PA')
x, y = df.ID.max(), df.META[2]
x + 1, x / 2, x // 2, x * 0.5, 10 - x, -x, x % 0, x / 0, x ** 2, divmod(x, 2), x > 1, 1 < x, x == 7.0, x.item(), int(x), float(x), round(x), x * Decimal("1.5"), "ab" * x, list(range(x))[x - 1], {7: "a"}[x], "%d %s %.1f" % (x, x, x)
#> (np.int64(8), np.float64(3.5), np.int64(3), np.float64(3.5), np.int64(3), np.int64(-7), np.int64(0), np.float64(inf), np.int64(49), (np.int64(3), np.int64(1)), np.True_, np.True_, np.True_, 7, 7, 7.0, 7, Decimal('10.5'), 'ababababababab', 6, 'a', '7 7 7.0')
y, round(y, 2), round(float(y), 2), round(y), y.round(1), 2 * y, 2.0 * y, y / 0, 1 / (y - y), y > 1, 1 < y, str(y), int(y), y.is_integer(), max(x, y), abs(-y), sum([y, y]), sum([x, x])
#> (np.float64(2.675), np.float64(2.68), 2.67, 3, np.float64(2.7), np.float64(5.35), np.float64(5.35), np.float64(inf), np.float64(inf), np.True_, np.True_, '2.675', 2, False, np.int64(7), np.float64(2.675), np.float64(5.35), np.int64(14))
isinstance(x, int), isinstance(y, float), isinstance(x, np.integer), isinstance(x, (int, np.int64)), type(x).__name__, type(y).__name__, (x > 1) is True, bool(x > 1), ~(x > 1), (x > 1) & True, (x > 1) + 1, isinstance(x > 1, bool), f"{x > 1}"
#> (False, True, True, True, 'int64', 'float64', False, True, np.False_, np.True_, np.int64(2), False, 'True')
import json, math
json.dumps(y), math.ceil(x / 2), math.ceil(y), math.floor(x), math.isnan(y), math.sqrt(x), Decimal(str(x)), Decimal(y) > 0, dt.timedelta(days=y), dt.date(2024, x, 1), pd.Timedelta(days=x), json.dumps(x, default=int)
#> ('2.675', 4, 3, 7, False, 2.6457513110645907, Decimal('7'), True, datetime.timedelta(days=2, seconds=58320), datetime.date(2024, 7, 1), Timedelta('7 days 00:00:00'), '7')
json.dumps(x)
#> TypeError: Object of type int64 is not JSON serializable
dt.timedelta(days=x)
#> TypeError: unsupported type for timedelta days component: numpy.int64
Decimal(x)
#> TypeError: conversion from numpy.int64 to Decimal is not supported
show(df.META.round(2)), show(round(df.META)), show(df.round({"META": 1})), show((df.ID * 15).round(-1)), show(S([0.5, 1.5, 2.5]).round())
#> (('META', 'float64', [0, 1, 2, 3, 4], [10.5, nan, 2.68, 8.0, 0.1]), ('META', 'float64', [0, 1, 2, 3, 4], [10.0, nan, 3.0, 8.0, 0.0]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.7, 8.0, 0.1])]), ('ID', 'int64', [0, 1, 2, 3, 4], [40, 20, 100, 30, 80]), (None, 'float64', [0, 1, 2], [0.0, 2.0, 2.0]))
lojas.TAXA.round(1).tolist()
#> [Decimal('1.5'), Decimal('2.2'), Decimal('0.1'), Decimal('3.0'), Decimal('1.5')]
[show(v) for v in (df.ID.cumsum(), df.META.cumsum(), df.ID.cummax(), df.META.cummin(), df.ID.cumprod(), lojas.ATIVA.cumsum(), lojas.TAXA.cumsum(), df.ID.diff(), df.ID.pct_change(), lojas.ABERTA.diff(), lojas.DIA.diff())]
#> [('ID', 'int64', [0, 1, 2, 3, 4], [3, 4, 11, 13, 18]), ('META', 'float64', [0, 1, 2, 3, 4], [10.5, nan, 13.175, 21.175, 21.275000000000002]), ('ID', 'int64', [0, 1, 2, 3, 4], [3, 3, 7, 7, 7]), ('META', 'float64', [0, 1, 2, 3, 4], [10.5, nan, 2.675, 2.675, 0.1]), ('ID', 'int64', [0, 1, 2, 3, 4], [3, 3, 21, 42, 210]), ('ATIVA', 'int64', [0, 1, 2, 3, 4], [1, 1, 2, 3, 3]), ('TAXA', 'object', [0, 1, 2, 3, 4], [Decimal('1.50'), Decimal('3.75'), Decimal('3.85'), Decimal('6.85'), Decimal('8.35')]), ('ID', 'float64', [0, 1, 2, 3, 4], [nan, -2.0, 6.0, -5.0, 3.0]), ('ID', 'float64', [0, 1, 2, 3, 4], [nan, -0.6666666666666667, 6.0, -0.7142857142857143, 1.5]), ('ABERTA', 'timedelta64[us]', [0, 1, 2, 3, 4], [NaT, Timedelta('-62 days +14:00:00'), NaT, NaT, Timedelta('9 days 08:31:00')]), ('DIA', 'timedelta64[us]', [0, 1, 2, 3, 4], [NaT, Timedelta('8 days 00:00:00'), Timedelta('-5 days +00:00:00'), Timedelta('0 days 00:00:00'), Timedelta('26 days 00:00:00')])]
[show(v) for v in (df.ID.shift(), df.ID.shift(-1, fill_value=0), df.UF.shift(), lojas.ATIVA.shift(), lojas.ABERTA.shift(2), lojas.DIA.shift(), (df.UF != df.UF.shift()).cumsum())]
#> [('ID', 'float64', [0, 1, 2, 3, 4], [nan, 3.0, 1.0, 7.0, 2.0]), ('ID', 'int64', [0, 1, 2, 3, 4], [1, 7, 2, 5, 0]), ('UF', 'str', [0, 1, 2, 3, 4], [nan, 'SP', 'PA', 'SP', 'PA']), ('ATIVA', 'object', [0, 1, 2, 3, 4], [nan, True, False, True, True]), ('ABERTA', 'datetime64[us]', [0, 1, 2, 3, 4], [NaT, NaT, Timestamp('2024-01-31 10:00:00'), Timestamp('2023-12-01 00:00:00'), NaT]), ('DIA', 'object', [0, 1, 2, 3, 4], [None, datetime.date(2024, 3, 1), datetime.date(2024, 3, 9), datetime.date(2024, 3, 4), datetime.date(2024, 3, 4)]), ('UF', 'int64', [0, 1, 2, 3, 4], [1, 2, 3, 4, 5])]
[S([2, 1, 2, None, 5]).rank(method=m).tolist() for m in ("average", "min", "max", "first", "dense")], df.ID.rank(ascending=False, pct=True).tolist()
#> ([[2.5, 1.0, 2.5, nan, 4.0], [2.0, 1.0, 2.0, nan, 4.0], [3.0, 1.0, 3.0, nan, 4.0], [2.0, 1.0, 3.0, nan, 4.0], [2.0, 1.0, 2.0, nan, 3.0]], [0.6, 1.0, 0.2, 0.8, 0.4])
[lojas.sort_values(c).ID.tolist() for c in ("ID", "NOME", "META", "ATIVA", "ABERTA", "DIA", "TAXA")], [lojas.sort_values(c, ascending=False).ID.tolist() for c in ("NOME", "META", "ATIVA", "ABERTA", "DIA", "TAXA")]
#> ([[1, 2, 3, 5, 7], [7, 1, 2, 3, 5], [5, 7, 2, 3, 1], [1, 5, 3, 7, 2], [1, 3, 2, 5, 7], [3, 7, 2, 1, 5], [7, 3, 5, 1, 2]], [[3, 1, 2, 7, 5], [3, 2, 7, 5, 1], [3, 7, 2, 1, 5], [5, 2, 3, 1, 7], [5, 1, 7, 2, 3], [2, 1, 3, 5, 7]])
df.sort_values(["UF", "ID"], ascending=[False, True]).ID.tolist(), df.sort_values(by="META", na_position="first", ignore_index=True).index.tolist(), lojas.sort_values("NOME", key=lambda s: s.str.strip().str.lower()).ID.tolist(), show(df.ID.sort_values(ascending=False)), show(df.ID.sort_values().sort_index()), list(df.sort_index(axis=1))
#> ([3, 7, 1, 2, 5], [0, 1, 2, 3, 4], [1, 2, 7, 3, 5], ('ID', 'int64', [2, 4, 0, 3, 1], [7, 5, 3, 2, 1]), ('ID', 'int64', [0, 1, 2, 3, 4], [3, 1, 7, 2, 5]), ['ID', 'META', 'UF'])
df.sort_values("X")
#> KeyError: 'X'
S(["a", 1]).sort_values()
#> TypeError: '<' not supported between instances of 'int' and 'str'
df.nlargest(2, "META").ID.tolist(), df.nsmallest(2, ["ID"]).ID.tolist(), show(df.META.nlargest(9)), [S([1, 3, 3, 2, 3]).nlargest(2, keep=k).index.tolist() for k in ("first", "last", "all")]
#> ([3, 2], [1, 2], ('META', 'float64', [0, 3, 2, 4, 1], [10.5, 8.0, 2.675, 0.1, nan]), [[1, 2], [4, 2], [1, 2, 4]])
lojas.nlargest(1, "TAXA")
#~ TypeError
[df.duplicated("UF", keep=k).tolist() for k in ("first", "last", False)], df.UF.duplicated().any(), df.drop_duplicates(subset=["UF"], keep="last").ID.tolist(), show(df.UF.drop_duplicates()), df.drop_duplicates().shape, df.ID.is_unique, df.ID.is_monotonic_increasing
#> ([[False, False, True, True, False], [True, True, False, False, False], [True, True, True, True, False]], np.True_, [7, 2, 5], ('UF', 'str', [0, 1, 4], ['SP', 'PA', 'MG']), (5, 3), True, False)
show(df.UF.value_counts()), show(lojas.NOME.value_counts(dropna=False)), show(df.UF.value_counts(normalize=True).sort_index()), show(lojas.ATIVA.value_counts().reset_index()), df.UF.value_counts().idxmax(), lojas.value_counts(["UF", "ATIVA"]).to_dict(), lojas.ATIVA.value_counts()[True], lojas.ATIVA.value_counts().get(False, 0)
#> (('count', 'int64', ['SP', 'PA', 'MG'], [2, 2, 1]), ('count', 'int64', ['Belém', 'São Paulo', " d'Oeste ", nan], [2, 1, 1, 1]), ('proportion', 'float64', ['MG', 'PA', 'SP'], [0.2, 0.4, 0.4]), ([0, 1], [('ATIVA', 'bool', [True, False]), ('count', 'int64', [3, 2])]), 'SP', {('SP', True): 2, ('PA', False): 1, ('PA', True): 1, ('MG', False): 1}, np.int64(3), np.int64(2))
show(df.UF.map({"SP": 1})), show(df.ID.map("{:03d}".format)), show(df.ID.map(df.UF)), show(lojas.ATIVA.map({True: "S", False: "N"})), show(lojas.NOME.map(len, na_action="ignore")), show(df.ID.map({1: "a"})), show(df.UF.map({})), show(lojas.ATIVA.map({1: "S", 0: "N"})), show(df.ID.map({True: "S"}))
#> (('UF', 'float64', [0, 1, 2, 3, 4], [1.0, nan, 1.0, nan, nan]), ('ID', 'str', [0, 1, 2, 3, 4], ['003', '001', '007', '002', '005']), ('ID', 'str', [0, 1, 2, 3, 4], ['PA', 'PA', nan, 'SP', nan]), ('ATIVA', 'str', [0, 1, 2, 3, 4], ['S', 'N', 'S', 'S', 'N']), ('NOME', 'float64', [0, 1, 2, 3, 4], [9.0, 5.0, 9.0, 5.0, nan]), ('ID', 'str', [0, 1, 2, 3, 4], [nan, 'a', nan, nan, nan]), ('UF', 'float64', [0, 1, 2, 3, 4], [nan, nan, nan, nan, nan]), ('ATIVA', 'str', [0, 1, 2, 3, 4], [nan, nan, nan, nan, nan]), ('ID', 'str', [0, 1, 2, 3, 4], [nan, nan, nan, nan, nan]))
show(df.ID.apply(str)), show(df.ID.apply(lambda v, k: v * k, args=(2,))), show(df.ID.apply(lambda v: [v])), show(df.ID.apply(lambda v: None)), show(lojas.TAXA.apply(float)), show(lojas.ABERTA.apply(lambda v: v.year)), show(df.ID.apply(lambda v: S({"a": v, "b": str(v)})))
#> (('ID', 'str', [0, 1, 2, 3, 4], ['3', '1', '7', '2', '5']), ('ID', 'int64', [0, 1, 2, 3, 4], [6, 2, 14, 4, 10]), ('ID', 'object', [0, 1, 2, 3, 4], [[3], [1], [7], [2], [5]]), ('ID', 'object', [0, 1, 2, 3, 4], [None, None, None, None, None]), ('TAXA', 'float64', [0, 1, 2, 3, 4], [1.5, 2.25, 0.1, 3.0, 1.5]), ('ABERTA', 'float64', [0, 1, 2, 3, 4], [2024.0, 2023.0, nan, 2024.0, 2024.0]), ([0, 1, 2, 3, 4], [('a', 'int64', [3, 1, 7, 2, 5]), ('b', 'str', ['3', '1', '7', '2', '5'])]))
lojas.NOME.apply(len)
#> TypeError: object of type 'float' has no len()
show(df.apply(lambda r: f"{r.ID}{r['UF']}", axis=1)), show(df[["ID", "META"]].apply(lambda r: f"{r.ID}", axis=1)), show(df.apply(lambda r: (r.ID, r.name), axis=1)), show(df.apply(lambda r: [r.ID, r.UF], axis=1, result_type="expand")), show(df.apply(lambda r: S({"a": r.ID, "b": r.UF}), axis=1)), show(df.apply(lambda r: r.to_dict(), axis=1))
#> ((None, 'str', [0, 1, 2, 3, 4], ['3SP', '1PA', '7SP', '2PA', '5MG']), (None, 'str', [0, 1, 2, 3, 4], ['3.0', '1.0', '7.0', '2.0', '5.0']), (None, 'object', [0, 1, 2, 3, 4], [(3, 0), (1, 1), (7, 2), (2, 3), (5, 4)]), ([0, 1, 2, 3, 4], [(0, 'int64', [3, 1, 7, 2, 5]), (1, 'str', ['SP', 'PA', 'SP', 'PA', 'MG'])]), ([0, 1, 2, 3, 4], [('a', 'int64', [3, 1, 7, 2, 5]), ('b', 'str', ['SP', 'PA', 'SP', 'PA', 'MG'])]), (None, 'object', [0, 1, 2, 3, 4], [{'ID': 3, 'UF': 'SP', 'META': 10.5}, {'ID': 1, 'UF': 'PA', 'META': nan}, {'ID': 7, 'UF': 'SP', 'META': 2.675}, {'ID': 2, 'UF': 'PA', 'META': 8.0}, {'ID': 5, 'UF': 'MG', 'META': 0.1}]))
show(df.apply(lambda c: c.max())), show(df.apply(lambda c: c.astype(str))), show(df.astype(str).fillna("").apply("|".join, axis=1)), show(df[["UF", "UF"]].agg("-".join, axis=1)), show(df.apply(tuple, axis=1)), show(df.map(repr)), show(df[["ID"]].apply(pd.to_numeric, errors="coerce"))
#> ((None, 'object', ['ID', 'UF', 'META'], [np.int64(7), 'SP', np.float64(10.5)]), ([0, 1, 2, 3, 4], [('ID', 'str', ['3', '1', '7', '2', '5']), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'str', ['10.5', nan, '2.675', '8.0', '0.1'])]), (None, 'str', [0, 1, 2, 3, 4], ['3|SP|10.5', '1|PA|', '7|SP|2.675', '2|PA|8.0', '5|MG|0.1']), (None, 'str', [0, 1, 2, 3, 4], ['SP-SP', 'PA-PA', 'SP-SP', 'PA-PA', 'MG-MG']), (None, 'object', [0, 1, 2, 3, 4], [(3, 'SP', 10.5), (1, 'PA', nan), (7, 'SP', 2.675), (2, 'PA', 8.0), (5, 'MG', 0.1)]), ([0, 1, 2, 3, 4], [('ID', 'str', ['3', '1', '7', '2', '5']), ('UF', 'str', ["'SP'", "'PA'", "'SP'", "'PA'", "'MG'"]), ('META', 'str', ['10.5', 'nan', '2.675', '8.0', '0.1'])]), ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5])]))
show(df[:0].apply(lambda r: f"{r.ID}", axis=1)), show(df[:0].apply(lambda r: r.UF.upper(), axis=1)), show(df.UF[:0].apply(len)), df.pipe(len)
#> ((None, 'float64', [], []), ([], [('ID', 'int64', []), ('UF', 'str', []), ('META', 'float64', [])]), ('UF', 'str', [], []), 5)
show(pd.to_numeric(S(["1", "2"]))), show(pd.to_numeric(S(["1.5", "", None, "x", "1e3", "0.1234567890123456789"]), errors="coerce")), show(pd.to_numeric(lojas.TAXA)), pd.to_numeric("7"), pd.to_numeric(["1", 2.0]).tolist(), show(pd.to_numeric(S([1.0, 200.0]), downcast="integer")), pd.to_numeric("x", errors="coerce")
#> ((None, 'int64', [0, 1], [1, 2]), (None, 'float64', [0, 1, 2, 3, 4, 5], [1.5, nan, nan, nan, 1000.0, 0.1234567890123456]), ('TAXA', 'float64', [0, 1, 2, 3, 4], [1.5, 2.25, 0.1, 3.0, 1.5]), np.int64(7), [1.0, 2.0], (None, 'int16', [0, 1], [1, 200]), np.float64(nan))
pd.to_numeric(S(["1", "1,5"]))
#> ValueError: Unable to parse string "1,5" at position 1
pd.to_numeric(S([f"{i * 7919 % 1009 / 7.3:.{i % 19}f}" for i in range(60)])).tolist()
#> [0.0, 117.3, 96.3, 75.342, 54.3836, 33.42466, 12.465753, 129.7260274, 108.76712329, 87.808219178, 66.8493150685, 45.8904109589, 24.931506849315, 3.972602739726, 121.23287671232876, 100.27397260273972, 79.31506849315069, 58.35616438356165, 37.397260273972606, 16.0, 133.7, 112.74, 91.781, 70.8219, 49.86301, 28.90411, 7.9452055, 125.20547945, 104.246575342, 83.2876712329, 62.32876712329, 41.369863013699, 20.4109589041096, 137.67123287671234, 116.71232876712328, 95.75342465753424, 74.79452054794521, 53.83561643835617, 33.0, 11.9, 129.18, 108.219, 87.2603, 66.30137, 45.342466, 24.3835616, 3.42465753, 120.684931507, 99.7260273973, 78.76712328767, 57.808219178082, 36.8493150684932, 15.89041095890411, 133.15068493150685, 112.1917808219178, 91.23287671232877, 70.27397260273973, 49.0, 28.4, 7.4]
show(df.assign(a=np.where(df.ID > 2, "G", "P"), b=np.where(df.ID > 2, df.ID, np.nan), c=np.where(df.ID > 2, df.UF, None), d=np.where(df.META.isna(), 0, 1), e=np.select([df.ID > 4, df.ID > 2], ["G", "M"], default="P")))
#> ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('a', 'str', ['G', 'P', 'G', 'P', 'G']), ('b', 'float64', [3.0, nan, 7.0, nan, 5.0]), ('c', 'str', ['SP', nan, 'SP', nan, 'MG']), ('d', 'int64', [1, 0, 1, 1, 1]), ('e', 'str', ['M', 'P', 'G', 'P', 'G'])])
np.isnan(df.META).tolist(), np.isnan(np.nan), np.ceil(7 / 2), np.floor(df.META).tolist(), np.round(2.675, 2), np.sum(df.META), np.mean([1, 2]), np.sort(df.ID.unique()).tolist(), np.unique(df.UF).tolist(), np.where(df.ID > 2)[0].tolist(), np.arange(1, 7, 2).tolist(), [p.tolist() for p in np.array_split(df.ID.unique(), 3)], list(np.array(["a"])), np.int64("3"), np.nan is np.nan
#> ([False, True, False, False, False], np.True_, np.float64(4.0), [10.0, nan, 2.0, 8.0, 0.0], np.float64(2.68), np.float64(21.275000000000002), np.float64(1.5), [1, 2, 3, 5, 7], ['MG', 'PA', 'SP'], [0, 2, 4], [1, 3, 5], [[3, 1], [7, 2], [5]], [np.str_('a')], np.int64(3), True)
np.isnan("a")
#~ TypeError
faixa = pd.cut(df.ID, bins=[0, 2, 5, np.inf], labels=["P", "M", "G"])
show(faixa), faixa.value_counts().to_dict(), (faixa > "P").tolist(), faixa.sort_values().tolist(), faixa.astype(str).tolist(), df.groupby(faixa).size().to_dict(), pd.cut(df.ID, [1, 3, 7], right=False, labels=False).tolist()
#> (('ID', 'category', [0, 1, 2, 3, 4], ['M', 'P', 'G', 'P', 'M']), {'P': 2, 'M': 2, 'G': 1}, [True, False, True, False, True], ['P', 'P', 'M', 'M', 'G'], ['M', 'P', 'G', 'P', 'M'], {'P': 2, 'M': 2, 'G': 1}, [1.0, 0.0, nan, 0.0, 1.0])
c = df.UF.astype("category"); c.cat.categories.tolist(), c.cat.codes.tolist(), df.assign(UF=pd.Categorical(df.UF, ["SP", "MG", "PA"], ordered=True)).sort_values("UF").ID.tolist()
#> (['MG', 'PA', 'SP'], [2, 1, 2, 1, 0], [3, 7, 5, 1, 2])
[(pd.api.types.is_numeric_dtype(s), pd.api.types.is_string_dtype(s), pd.api.types.is_datetime64_any_dtype(s)) for _, s in lojas.items()]
#> [(True, False, False), (False, True, False), (False, True, False), (True, False, False), (True, False, False), (False, False, True), (False, False, False), (False, False, False)]
