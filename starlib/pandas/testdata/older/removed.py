# Spellings that pandas has removed. Recorded from pandas 1.5.
import datetime as dt
import io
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

df[["id", "port"]].applymap(str).values.tolist()
#> [['1', '3306.0'], ['2', 'nan'], ['7', '3307.0']]
[(k, v) for k, v in df.name.iteritems()], [k for k, _ in df.iteritems()]
#> ([(0, 'Centro'), (1, 'Norte'), (2, "d'Ávila")], ['id', 'name', 'region', 'port'])
rows(df.append({"id": 9, "name": "Sul"}, ignore_index=True)[["id", "name", "port"]])
#> '[[0, 1, "Centro", 3306.0], [1, 2, "Norte", NaN], [2, 7, "d\'Ávila", 3307.0], [3, 9, "Sul", NaN]]'
rows(df.append([{"id": 8}, {"id": 9}])[["id"]]), rows(df.append([df, df.head(1)], ignore_index=True)[["id"]])
#> ('[[0, 1], [1, 2], [2, 7], [0, 8], [1, 9]]', '[[0, 1], [1, 2], [2, 7], [3, 1], [4, 2], [5, 7], [6, 1]]')
rows(df.append(df.iloc[0])[["id", "name"]]), rows(df.id.append(df.id, ignore_index=True))
#> ('[[0, 1, "Centro"], [1, 2, "Norte"], [2, 7, "d\'Ávila"], [0, 1, "Centro"]]', '[[0, 1], [1, 2], [2, 7], [3, 1], [4, 2], [5, 7]]')
rows(F(columns=["a", "b"]).append({"a": 1, "b": "x"}, ignore_index=True)), rows(F().append({"a": 1, "b": 2.5}, ignore_index=True))
#> ('[[0, 1, "x"]]', '[[0.0, 1.0, 2.5]]')
df.append({"id": 9})
#~ TypeError
df.port.fillna(method="ffill").tolist(), df.fillna(method="bfill").region.tolist(), df.port.pad().tolist(), df.port.backfill().tolist()
#> ([3306.0, 3306.0, 3307.0], ['South', 'South', 'South'], [3306.0, 3306.0, 3307.0], [3306.0, 3307.0, 3307.0])
S([1, None, None]).fillna(method="pad", limit=1).tolist(), df.groupby(df.id > 0).port.fillna(method="ffill").tolist()
#> ([1.0, 1.0, nan], [3306.0, 3306.0, 3307.0])
np.NaN, np.Inf, np.float_(2), np.int("3"), df.id.astype(np.float).tolist(), df.id.astype(np.str).tolist(), np.product([2, 3])
#> (nan, inf, 2.0, 3, [1.0, 2.0, 7.0], ['1', '2', '7'], 6)
[[str(d) for d in pd.date_range("2024-01-10", periods=2, freq=f)] for f in "M Q Y A-MAR AS BM 2H 15T 30S 1H30T SM 5L".split()]
#> [['2024-01-31 00:00:00', '2024-02-29 00:00:00'], ['2024-03-31 00:00:00', '2024-06-30 00:00:00'], ['2024-12-31 00:00:00', '2025-12-31 00:00:00'], ['2024-03-31 00:00:00', '2025-03-31 00:00:00'], ['2025-01-01 00:00:00', '2026-01-01 00:00:00'], ['2024-01-31 00:00:00', '2024-02-29 00:00:00'], ['2024-01-10 00:00:00', '2024-01-10 02:00:00'], ['2024-01-10 00:00:00', '2024-01-10 00:15:00'], ['2024-01-10 00:00:00', '2024-01-10 00:00:30'], ['2024-01-10 00:00:00', '2024-01-10 01:30:00'], ['2024-01-15 00:00:00', '2024-01-31 00:00:00'], ['2024-01-10 00:00:00', '2024-01-10 00:00:00.005000']]
str(sold[0].floor("H")), str(sold[0].ceil("15T")), str(pd.Timedelta("5T")), str(pd.to_timedelta(2, unit="H")), str(sold[0].to_period("A"))
#> ('2024-01-31 10:00:00', '2024-01-31 10:30:00', '0 days 00:05:00', '0 days 02:00:00', '2024')
rows(S([1, 2], index=sold).resample("M").sum()), rows(S([1, 2], index=sold).resample("M").pad())
#> ('[["2024-01-31 00:00:00", 1], ["2024-02-29 00:00:00", 0], ["2024-03-31 00:00:00", 2]]', '[["2024-01-31 00:00:00", NaN], ["2024-02-29 00:00:00", 1.0], ["2024-03-31 00:00:00", 2.0]]')
[str(d) for d in pd.date_range("2024-01-01", "2024-01-03", closed="left")], sold.dt.week.tolist(), df.id.is_monotonic
#> (['2024-01-01 00:00:00', '2024-01-02 00:00:00'], [5, 11], True)
[(row[0], row[-3]) for _, row in df.iterrows()], df.apply(lambda row: row[1].upper(), axis=1).tolist()
#> ([(1, 'Centro'), (2, 'Norte'), (7, "d'Ávila")], ['CENTRO', 'NORTE', "D'ÁVILA"])
df.name.value_counts()[0], df.set_index("name").id[[2, 0]].tolist(), df.dtypes[0] == "int64"
#> (1, [7, 1], True)
S([5, 6], index=["1", "0"])[0]
#! position
df.iloc[0].get(0)
#! position
int(df.id[df.name == "Norte"]), float(df.port[:1]), df.id[:1].eq(1).bool()
#> (2, 3306.0, True)
df.drop("port", 1).shape, df.name.str.split("r", 1, True).shape, pd.concat([df, df], 1).shape, df.pivot("id", "name", "port").shape
#> ((3, 3), (3, 2), (3, 8), (3, 3))
df.to_dict("r")[0], df[["id"]].to_dict("l"), df.id.between(1, 7, inclusive=False).tolist()
#> ({'id': 1, 'name': 'Centro', 'region': 'South', 'port': 3306.0}, {'id': [1, 2, 7]}, [False, True, False])
df.head(1).to_csv(index=False, line_terminator="|"), df.groupby("region")["id", "port"].max().values.tolist()
#> ('id,name,region,port|1,Centro,South,3306.0|', [[7.0, 3307.0]])
pd.to_numeric(df.name, errors="ignore").tolist(), pd.to_numeric(S(["1"]), errors="ignore").tolist(), pd.to_datetime("x y z", errors="ignore")
#> (['Centro', 'Norte', "d'Ávila"], [1], 'x y z')
str(pd.to_datetime(S(["2024-01-02"]), infer_datetime_format=True)[0]), pd.value_counts(["a", "a"]).tolist(), pd.unique([2, 2, 1]).tolist()
#> ('2024-01-02 00:00:00', [2], [2, 1])
(sold - sold[0]).astype("timedelta64[D]").tolist(), (sold[0] - sold).astype("timedelta64[h]").tolist(), sold.view("int64").tolist()
#> ([0.0, 43.0], [0.0, -1046.0], [1706696430000000000, 1710460800000000000])
S(["2024-01-02"]).astype("datetime64").dt.day.tolist()
#> [2]
(df.columns & ["id", "x"]).tolist(), (df.columns[:1] | df.columns[3:]).tolist(), df.lookup([0, 2], ["id", "id"]).tolist()
#> (['id'], ['id', 'port'], [1, 7])
from pandas.io.json import json_normalize
json_normalize([{"a": {"b": 1}}]).columns.tolist(), pd.read_json('[{"a": 1}]').a.tolist(), pd.datetime(2024, 1, 2).day
#> (['a.b'], [1], 2)
rows(pd.read_csv(io.StringIO("a  b\n1 2"), delim_whitespace=True)), [part.id.tolist() for part in np.array_split(df, 2)]
#> ('[[0, 1, 2]]', [[1, 2], [7]])
df["note"] = np.nan; df.loc[df.id == 1, "note"] = "first"; df.at[1, "id"] = 2.5; df.note.tolist(), df.id.tolist()
#> (['first', nan, nan], [1.0, 2.5, 7.0])
daily = S(range(5), index=pd.to_datetime(["2024-01-30 05:00", "2024-01-31 05:00", "2024-01-31 09:00", "2024-02-02 05:00", "2024-03-05 00:00"]))
[(daily.first(f).tolist(), daily[1:].first(f).tolist(), daily.last(f).tolist()) for f in ("1D", "3D", "1M", "2M", "1W")]
#> [([0], [1, 2], [4]), ([0, 1, 2], [1, 2, 3], [4]), ([0, 1], [1], [4]), ([0, 1, 2, 3], [1, 2, 3], [1, 2, 3, 4]), ([0, 1, 2, 3], [1, 2, 3], [4])]
daily.mad(), str(daily.tshift(1, "D").index[0]), S([1, None]).interpolate(method="pad").tolist(), S([1, 2, 1]).drop_duplicates("last").tolist()
#> (1.2, '2024-01-31 05:00:00', [1.0, 1.0], [2, 1])
rows(F({"k": list("bab"), "n": [1, 2, 3], "v": [4, 5, 6]}).set_index(["k", "n"]).sum(level="k")), stores().groupby("region", axis=0).id.sum().tolist()
#> ('[["b", 10], ["a", 5]]', [8])
[str(d) for d in pd.date_range("2024-01-10", periods=2, freq="m")], str(pd.to_datetime(S(["1700000000"]), unit="s")[0]), pd.Timedelta("1s").delta
#> (['2024-01-31 00:00:00', '2024-02-29 00:00:00'], '2023-11-14 22:13:20', 1000000000)
