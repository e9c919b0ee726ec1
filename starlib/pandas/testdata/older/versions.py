# What versions of pandas disagree on. Each result is what the author plainly meant, recorded from pandas 1.5.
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

# A chained change reaches the frame.
df = stores(); df["port"].fillna(1, inplace=True); df.name.replace("'", "''", regex=True, inplace=True); df.port.tolist(), df.name.tolist()
#> ([3306.0, 1.0, 3307.0], ['Centro', 'Norte', "d''Ávila"])
df = stores(); df["id"][0] = 10; df["id"].iloc[1] += 5; df.port[df.id == 7] = 0; df.id.tolist(), df.port.tolist()
#> ([10, 7, 7], [3306.0, 0.0, 0.0])
df = stores(); df.loc[:, "port"].clip(upper=1, inplace=True); df["name"].update(S({1: "x"})); df.port.tolist(), df.name.tolist()
#> ([1.0, nan, 1.0], ['Centro', 'x', "d'Ávila"])
df = stores(); df[df.id > 1]["id"] = 0; df.loc[0]["id"] = 0; df[["port"]].fillna(0, inplace=True); df.id.tolist(), df.port.tolist()
#> ([1, 2, 7], [3306.0, nan, 3307.0])
df = stores()[["name", "region"]].copy(); df.loc[0]["name"] = "x"; df.iloc[1:, 0].replace("Norte", "y", inplace=True); df.name.tolist()
#> ['x', 'y', "d'Ávila"]
df = stores(); kept = df.copy(); df["port"].fillna(0, inplace=True); df["id"] += 1; df.loc[:, "id"] *= 2; kept.port.tolist(), df.id.tolist()
#> ([3306.0, nan, 3307.0], [4, 6, 16])
# One through a name stops the script only if it then reads the frame's cell.
df = stores(); port = df["port"]; port.fillna(0, inplace=True); port.tolist(), df[df.id > 1].name.tolist(), df.port[0]
#> ([3306.0, 0.0, 3307.0], ['Norte', "d'Ávila"], 3306.0)
df.port.tolist()
#! changes the frame
df["port"] = port; df.port.tolist()
#> [3306.0, 0.0, 3307.0]
df = stores()[["name", "region"]].copy()
for i, row in df.iterrows():
    row["name"] = row["name"].upper()
df.region[0]
#> 'South'
df.name[0]
#! changes the frame
for i, row in stores().iterrows():
    row["name"] = ""
# Texts are objects, and a missing one is None.
df = stores()
[c for c in df if df[c].dtype == object], (df.dtypes == "object").tolist(), pd.api.types.is_object_dtype(df.name), sold.dtype == "datetime64[ns]"
#> (['name', 'region'], [False, True, True, False], True, True)
{np.dtype("O"): "TEXT"}[df.name.dtype], str(df.id.dtype)
#> ('TEXT', 'int64')
str(df.name.dtype)
#! the name of the dtype
sold.dtype.name
#! the name of the dtype
null = df.region[1]
null is None, null == None, null != "", bool(null), null or "-", null in (None, ""), isinstance(null, str), pd.isna(null), {None: 1}[null]
#> (True, True, True, False, '-', True, False, True, 1)
[r.region is None for r in df.itertuples()], [r["region"] is None for r in df.sort_values("name").to_dict("records")], json.dumps(df.region.tolist())
#> ([False, True, False], [False, True, False], '["South", null, "South"]')
df.region.apply(lambda v: v.lower() if v else "").tolist(), [v is None for v in df.region.str.strip()], (df.region == df.region).tolist()
#> (['south', '', 'south'], [False, True, False], [True, False, True])
[v is None for v in df.where(df.notna(), None).region], [v is None for v in df.region.map({"North": "N"}).where(df.id == 0, None)]
#> ([False, True, False], [True, True, True])
[v is None for v in df[["id"]].merge(df.head(1), how="left").name]
#> [False, False, False]
f"{null}"
#! missing text
"%s" % null
#! missing text
repr([null])
#! missing text
float(null)
#! missing text
null != null
#! missing text
df.region.astype(str)
#! astype(str)
df.port.astype(str)
#! astype(str)
df.region.fillna("").astype(str).tolist(), df.port.astype("string").fillna("").tolist()
#> (['South', '', 'South'], ['3306.0', '', '3307.0'])
# Times.
sold.astype("int64")
#! unit
sold.values.astype(np.int64)
#! unit
sold.values[0].astype(int)
#! unit
pd.to_numeric(sold)
#! unit
((sold - T("1970-01-01")) // pd.Timedelta(seconds=1)).tolist(), sold.values.astype("datetime64[s]").astype("int64").tolist()
#> ([1706696430, 1710460800], [1706696430, 1710460800])
sold.astype("datetime64[ns]").astype("int64").tolist(), sold.isin(["2024-03-15"]).tolist(), (sold == dt.date(2024, 3, 15)).tolist()
#> ([1706696430000000000, 1710460800000000000], [False, True], [False, False])
(sold - sold[0]).astype("timedelta64[s]")
#! gives numbers
sold[1] == dt.date(2024, 3, 15)
#! with a date
T("2024-03-09 12:00", tz="America/New_York") + pd.offsets.Day()
#! clocks change
pd.to_datetime(S(["2024-01-02", "2024-01-03 10:00"]), errors="coerce")
#! guessed
pd.to_datetime(S(["2024-03-04"]), dayfirst=True)
#! guessed
pd.to_datetime(S(["9999-12-31"]), errors="coerce")
#! makes NaT
pd.to_datetime(S(["2024-01-02", "none at all", None]), errors="coerce").isna().tolist()
#> [False, True, True]
# Patterns.
S(["1.0", "10"]).str.replace(".0", "")
#! regular expression
S(["1-2"]).str.replace(r"\D", "")
#! regular expression
S(["1.2"]).str.replace(".", "", regex=True)
#! regular expression
S(["1.2"]).str.replace(".", "").tolist(), S(["a.com"]).str.replace(".com", "").tolist(), S(["a1"]).str.replace(r"\d", lambda m: "#").tolist()
#> (['12'], ['a'], ['a#'])
# Groups.
[f"t_{key}" for key, _ in df.groupby(["name"])]
#! list of one key
{key: 1 for key, _ in df.groupby(["name"])}
#! list of one key
[len(g) for _, g in df.groupby(["region"])], df.groupby(["region"]).get_group("South").id.tolist()
#> ([2], [1, 7])
df.groupby("region").apply(lambda g: g["region"].iloc[0] + str(g.id.sum())).tolist()
#> ['South8']
df.groupby("region").apply(lambda g: g.nlargest(1, "id"))
#! key columns
df.groupby("region").apply(lambda g: g.to_dict("records"))
#! key columns
df.groupby("region").apply(lambda g: g[["region", "id"]].to_dict("records")).tolist()
#> [[{'region': 'South', 'id': 1}, {'region': 'South', 'id': 7}]]
df.groupby("region").id.apply(lambda s: s * 2)
#! adds the keys
df.groupby(df.id > 0).port.agg(sum).tolist(), df.groupby(df.id > 0).port.transform(np.median).tolist()
#> ([6613.0], [3306.5, 3306.5, 3306.5])
df.groupby("region").id.agg(np.std)
#! n - 1
df.groupby(pd.cut(df.id, [0, 3, 5, 9], labels=list("abc"))).size()
#! categories with no rows
df.groupby(pd.cut(df.id, [0, 3, 9], labels=list("ab"))).size().tolist(), df.groupby("region").sum().id.tolist()
#> ([2, 1], [8])
df.groupby("region").sum().values.tolist()
#! joins texts
df.groupby("region").mean()
#! cannot be reduced
df.groupby("region").nth(0)
#! nth()
# The rest.
(~S([True, None]).fillna(False)).tolist(), (~S(["Y", "N"]).replace({"Y": True, "N": False})).tolist()
#> ([False, True], [False, True])
pd.concat([F(columns=["at"]), F({"at": sold})])["at"].dt.day.tolist(), f"IN {tuple(df.id.unique())}"
#> ([31, 15], 'IN (1, 2, 7)')
df = stores(); df.loc[:, "id"] = df.id.astype(str); df.id.tolist()
#> ['1', '2', '7']
df = stores().dropna(); df.loc[:, "port"] = df.port.astype(int)
#! df.loc[:, column]
stores().port.pct_change()
#! pct_change
stores().stack()
#! stack()
pd.get_dummies(df.name)
#! get_dummies
df.name.value_counts().reset_index().rename(columns={"index": "name", "name": "n"})
#! value_counts
df.name.value_counts().reset_index(name="n")["index"]
#! value_counts
df[["name", "id"]].value_counts().reset_index().rename(columns={0: "n"})
#! value_counts
df = stores()
df.region.str.contains("S") == False
#! str.contains
df.region.str.startswith("S").fillna(True)
#! str.contains
(df.region.str.contains("S") == True).tolist(), df.region.str.contains("S").fillna(False).tolist(), (df.name.str.contains("N") == False).tolist()
#> ([True, False, True], [True, False, True], [True, False, True])
df.name.str.replace("or", "\\\\")
#! regular expression
[v is None for v in df.region.shift()], [v is None for v in df.groupby("id").region.first()], isinstance(df.region[1], type(None))
#> ([True, False, True], [False, True, False], True)
[df[df.name == key] for key, _ in df.groupby(["name"])]
#! list of one key
df.groupby("region").apply(lambda g: g.iloc[0, 2])
#! key columns
df.port.astype("Int64").apply(lambda v: "" if pd.isna(v) else str(v)).tolist(), np.issubdtype(df.name.dtype, np.number)
#> (['3306', '', '3307'], False)
names = df.name[::-1].unique(); names.sort(); list(names), pd.concat([S([], dtype=float), df.id]).tolist()
#> (['Centro', 'Norte', "d'Ávila"], [1, 2, 7])
df.name.values.sort()
#! in place
df["tags"] = ""; df.at[0, "tags"] = [1, 2]; df.tags.tolist()
#> [[1, 2], '', '']
df = F({"at": sold}); df.loc[:, "at"] = df["at"].dt.strftime("%Y-%m-%d"); df["at"].tolist()
#> ['2024-01-31', '2024-03-15']
df = stores()
for _, cells in df.items():
    cells.fillna(0, inplace=True)
df.port.tolist()
#! changes the frame
df = stores()[["name", "region"]].copy(); df.apply(lambda row: row.update({"name": ""}), axis=1); df.name.tolist()
#! changes the frame
int(sold.values[0])
#! unit
sold[0].to_datetime64().astype("int64")
#! unit
sold[1:].dt.to_pydatetime()[0]
#> datetime.datetime(2024, 3, 15, 0, 0)
pd.to_datetime(S(["2024-01-02 10:00:00"]), format="%Y-%m-%d", errors="coerce")
#! fits the format
pd.to_datetime(S(["2024-01-02", "2024-13-02", "soon"]), format="%Y-%m-%d", errors="coerce").isna().tolist()
#> [False, True, True]
S([1, 2], index=[1.0, 2.0])[1:2]
#! positions
pd.read_csv(io.StringIO("a\nNone"))
#! the word None
from decimal import Decimal
S([Decimal("1.10")]).to_json()
#! Decimal

sold.values.tolist()
#! nanoseconds
sold.values[0].item()
#! nanoseconds
