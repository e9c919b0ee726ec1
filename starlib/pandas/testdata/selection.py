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
show(lojas)
#> ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('NOME', 'str', ['São Paulo', 'Belém', " d'Oeste ", 'Belém', nan]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('ATIVA', 'bool', [True, False, True, True, False]), ('ABERTA', 'datetime64[us]', [Timestamp('2024-01-31 10:00:00'), Timestamp('2023-12-01 00:00:00'), NaT, Timestamp('2024-02-29 23:59:00'), Timestamp('2024-03-10 08:30:00')]), ('DIA', 'object', [datetime.date(2024, 3, 1), datetime.date(2024, 3, 9), datetime.date(2024, 3, 4), datetime.date(2024, 3, 4), datetime.date(2024, 3, 30)]), ('TAXA', 'object', [Decimal('1.50'), Decimal('2.25'), Decimal('0.10'), Decimal('3'), Decimal('1.50')])])
lojas.shape, lojas.size, lojas.empty, len(lojas), list(lojas), "UF" in lojas, "X" in lojas.columns
#> ((5, 8), 40, False, 5, ['ID', 'NOME', 'UF', 'META', 'ATIVA', 'ABERTA', 'DIA', 'TAXA'], True, False)
{c: str(t) for c, t in lojas.dtypes.items()}
#> {'ID': 'int64', 'NOME': 'str', 'UF': 'str', 'META': 'float64', 'ATIVA': 'bool', 'ABERTA': 'datetime64[us]', 'DIA': 'object', 'TAXA': 'object'}
[c for c in lojas if lojas[c].dtype == "int64"], [c for c in lojas if lojas[c].dtype == object], [c for c in lojas if lojas[c].dtype in ("str", "float64")]
#> (['ID'], ['DIA', 'TAXA'], ['NOME', 'UF', 'META'])
lojas["X"]
#> KeyError: 'X'
lojas[["UF", "X"]]
#> KeyError: "['X'] not in index"
lojas[["Y", "X"]]
#> KeyError: "None of [Index(['Y', 'X'], dtype='str')] are in the [columns]"
lojas.X
#> AttributeError: 'DataFrame' object has no attribute 'X'
df.columns, lojas.columns[0], lojas.columns[-2:].tolist(), lojas.columns.get_loc("UF")
#> (Index(['ID', 'UF', 'META'], dtype='str'), 'ID', ['DIA', 'TAXA'], 2)
lojas.ID[0], lojas["META"][0], lojas.ATIVA[1], lojas.NOME[4], lojas.ABERTA[2], lojas.DIA[0], lojas.TAXA[0]
#> (np.int64(3), np.float64(10.5), np.False_, nan, NaT, datetime.date(2024, 3, 1), Decimal('1.50'))
lojas.ID[9]
#> KeyError: 9
lojas.ID[-1]
#> KeyError: -1
lojas[lojas.UF == "PA"]["ID"][0]
#> KeyError: 0
lojas[lojas.UF == "XX"]["ID"].iloc[0]
#> IndexError: single positional indexer is out-of-bounds
lojas[lojas.UF == "XX"]["ID"].values[0]
#> IndexError: index 0 is out of bounds for axis 0 with size 0
lojas[lojas.UF == "PA"]["ID"].item()
#> ValueError: can only convert an array of size 1 to a Python scalar
show(lojas.iloc[0])
#> (0, 'object', ['ID', 'NOME', 'UF', 'META', 'ATIVA', 'ABERTA', 'DIA', 'TAXA'], [np.int64(3), 'São Paulo', 'SP', np.float64(10.5), np.True_, Timestamp('2024-01-31 10:00:00'), datetime.date(2024, 3, 1), Decimal('1.50')])
show(df[["ID", "META"]].iloc[0])
#> (0, 'float64', ['ID', 'META'], [3.0, 10.5])
show(df[["ID"]].iloc[-1])
#> (4, 'int64', ['ID'], [5])
show(df.iloc[1:3]), show(df.iloc[[2, 0], [1]]), show(df.iloc[:, 0]), show(df.iloc[::-2, :2])
#> (([1, 2], [('ID', 'int64', [1, 7]), ('UF', 'str', ['PA', 'SP']), ('META', 'float64', [nan, 2.675])]), ([2, 0], [('UF', 'str', ['SP', 'SP'])]), ('ID', 'int64', [0, 1, 2, 3, 4], [3, 1, 7, 2, 5]), ([4, 2, 0], [('ID', 'int64', [5, 7, 3]), ('UF', 'str', ['MG', 'SP', 'SP'])]))
df.iloc[0, 0], df.iat[1, 1], df.at[2, "META"], df.loc[3, "ID"], df.iloc[0]["UF"], df.iloc[-1].UF
#> (np.int64(3), 'PA', np.float64(2.675), np.int64(2), 'SP', 'MG')
df.iloc[5]
#> IndexError: single positional indexer is out-of-bounds
df.loc[5]
#> KeyError: 5
df.loc[0, "X"]
#> KeyError: 'X'
show(df.loc[1:3, "ID":"UF"]), show(df.loc[[4, 0], ["META"]]), show(df.loc[:, "UF"])
#> (([1, 2, 3], [('ID', 'int64', [1, 7, 2]), ('UF', 'str', ['PA', 'SP', 'PA'])]), ([4, 0], [('META', 'float64', [0.1, 10.5])]), ('UF', 'str', [0, 1, 2, 3, 4], ['SP', 'PA', 'SP', 'PA', 'MG']))
show(df[1:3]), show(df[:2]), show(df.ID[1:3]), show(df.ID[[1, 2]])
#> (([1, 2], [('ID', 'int64', [1, 7]), ('UF', 'str', ['PA', 'SP']), ('META', 'float64', [nan, 2.675])]), ([0, 1], [('ID', 'int64', [3, 1]), ('UF', 'str', ['SP', 'PA']), ('META', 'float64', [10.5, nan])]), ('ID', 'int64', [1, 2], [1, 7]), ('ID', 'int64', [1, 2], [1, 7]))
show(df[(df.ID > 2) & (df.UF != "MG") | (df.META.isna())])
#> ([0, 1, 2], [('ID', 'int64', [3, 1, 7]), ('UF', 'str', ['SP', 'PA', 'SP']), ('META', 'float64', [10.5, nan, 2.675])])
show(df[~df.UF.isin(["SP"])]), show(df[df.ID.isin({1, 2})]), show(df[df.ID.isin(["1"])])
#> (([1, 3, 4], [('ID', 'int64', [1, 2, 5]), ('UF', 'str', ['PA', 'PA', 'MG']), ('META', 'float64', [nan, 8.0, 0.1])]), ([1, 3], [('ID', 'int64', [1, 2]), ('UF', 'str', ['PA', 'PA']), ('META', 'float64', [nan, 8.0])]), ([], [('ID', 'int64', []), ('UF', 'str', []), ('META', 'float64', [])]))
show(df[df.ID.between(2, 5)]), show(df.ID.between(2, 5, inclusive="neither"))
#> (([0, 3, 4], [('ID', 'int64', [3, 2, 5]), ('UF', 'str', ['SP', 'PA', 'MG']), ('META', 'float64', [10.5, 8.0, 0.1])]), ('ID', 'bool', [0, 1, 2, 3, 4], [True, False, False, False, False]))
show(df[[True, False, False, False, True]]), show(df.loc[lambda d: d.ID > 4])
#> (([0, 4], [('ID', 'int64', [3, 5]), ('UF', 'str', ['SP', 'MG']), ('META', 'float64', [10.5, 0.1])]), ([2, 4], [('ID', 'int64', [7, 5]), ('UF', 'str', ['SP', 'MG']), ('META', 'float64', [2.675, 0.1])]))
df[[True, False]]
#> ValueError: Item wrong length 2 instead of 5.
df[df.ID > 2 and df.ID < 5]
#> ValueError: The truth value of a Series is ambiguous. Use a.empty, a.bool(), a.item(), a.any() or a.all().
bool(df)
#> ValueError: The truth value of a DataFrame is ambiguous. Use a.empty, a.bool(), a.item(), a.any() or a.all().
df.UF.isin("SP")
#> TypeError: only list-like objects are allowed to be passed to isin(), you passed a `str`
show(df[df.ID > 2][df.UF == "SP"])
#> ([0, 2], [('ID', 'int64', [3, 7]), ('UF', 'str', ['SP', 'SP']), ('META', 'float64', [10.5, 2.675])])
show(df.head(2)), show(df.tail(2)), show(df.head(-4)), show(df.tail(0)), show(df.ID.head(1))
#> (([0, 1], [('ID', 'int64', [3, 1]), ('UF', 'str', ['SP', 'PA']), ('META', 'float64', [10.5, nan])]), ([3, 4], [('ID', 'int64', [2, 5]), ('UF', 'str', ['PA', 'MG']), ('META', 'float64', [8.0, 0.1])]), ([0], [('ID', 'int64', [3]), ('UF', 'str', ['SP']), ('META', 'float64', [10.5])]), ([], [('ID', 'int64', []), ('UF', 'str', []), ('META', 'float64', [])]), ('ID', 'int64', [0], [3]))
df.get("X"), df.get("X", 1), df.iloc[0].get("UF"), df.iloc[0].get("X", "-"), hasattr(df, "X"), getattr(df.iloc[0], "X", 0)
#> (None, 1, 'SP', '-', False, 0)
"UF" in df.iloc[0], 3 in df.ID, 7 in df.ID, 7 in df.ID.values, "SP" in df.UF, "SP" in df.UF.values, "SP" in df.UF.unique()
#> (True, True, False, True, False, True, True)
por = lojas.set_index("UF")
show(por.loc["SP", "ID"]), por.loc["MG", "ID"], por.loc["MG"].name, por.index.name, por.index.is_unique
#> (('ID', 'int64', ['SP', 'SP'], [3, 7]), np.int64(5), 'MG', 'UF', False)
por.loc["RJ"]
#> KeyError: 'RJ'
show(lojas.set_index("ID").loc[[7, 1], "UF"]), lojas.set_index("ID").UF[7], lojas.set_index("ID").index[0], lojas.set_index("ID").UF.get(9)
#> (('UF', 'str', [7, 1], ['SP', 'PA']), 'SP', np.int64(3), None)
dupla = df.set_index(["UF", "ID"])
dupla.loc[("SP", 7), "META"], show(dupla.loc["PA"]), show(dupla.loc[("PA", 2)]), dupla.META["SP", 3], dupla.META["SP"][7], ("MG", 5) in dupla.index
#> (np.float64(2.675), ([1, 2], [('META', 'float64', [nan, 8.0])]), (('PA', np.int64(2)), 'float64', ['META'], [8.0]), np.float64(10.5), np.float64(2.675), True)
dupla.index.get_level_values("UF").tolist(), list(dupla.index.names), dupla.META.to_dict()
#> (['SP', 'PA', 'SP', 'PA', 'MG'], ['UF', 'ID'], {('SP', 3): 10.5, ('PA', 1): nan, ('SP', 7): 2.675, ('PA', 2): 8.0, ('MG', 5): 0.1})
show(dupla.reset_index()), show(dupla.reset_index(level="ID")), show(dupla.sort_index()), show(dupla.droplevel(0))
#> (([0, 1, 2, 3, 4], [('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('ID', 'int64', [3, 1, 7, 2, 5]), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]), (['SP', 'PA', 'SP', 'PA', 'MG'], [('ID', 'int64', [3, 1, 7, 2, 5]), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]), ([('MG', 5), ('PA', 1), ('PA', 2), ('SP', 3), ('SP', 7)], [('META', 'float64', [0.1, nan, 8.0, 10.5, 2.675])]), ([3, 1, 7, 2, 5], [('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]))
show(df[df.ID > 2].reset_index()), show(df[df.ID > 2].reset_index(drop=True)), show(df.ID.reset_index(name="n"))
#> (([0, 1, 2], [('index', 'int64', [0, 2, 4]), ('ID', 'int64', [3, 7, 5]), ('UF', 'str', ['SP', 'SP', 'MG']), ('META', 'float64', [10.5, 2.675, 0.1])]), ([0, 1, 2], [('ID', 'int64', [3, 7, 5]), ('UF', 'str', ['SP', 'SP', 'MG']), ('META', 'float64', [10.5, 2.675, 0.1])]), ([0, 1, 2, 3, 4], [('index', 'int64', [0, 1, 2, 3, 4]), ('n', 'int64', [3, 1, 7, 2, 5])]))
df[df.ID > 2].index[0], df.index[0], df[df.ID > 2].index.tolist(), df.index[df.ID > 4].tolist(), df.index.max(), list(reversed(df.columns))
#> (0, 0, [0, 2, 4], [2, 4], 4, ['META', 'UF', 'ID'])
df.values.tolist(), df[["ID", "META"]].values.tolist(), df[["ID"]].values.tolist(), df.to_numpy().shape
#> ([[3, 'SP', 10.5], [1, 'PA', nan], [7, 'SP', 2.675], [2, 'PA', 8.0], [5, 'MG', 0.1]], [[3.0, 10.5], [1.0, nan], [7.0, 2.675], [2.0, 8.0], [5.0, 0.1]], [[3], [1], [7], [2], [5]], (5, 3))
[tuple(r) for r in df[["ID", "UF"]].values], [tuple(r) for r in df[["ID", "ID"]].values], df.values[0][1], df.values[1, 0], df.values[:, 1].tolist()
#> ([(3, 'SP'), (1, 'PA'), (7, 'SP'), (2, 'PA'), (5, 'MG')], [(np.int64(3), np.int64(3)), (np.int64(1), np.int64(1)), (np.int64(7), np.int64(7)), (np.int64(2), np.int64(2)), (np.int64(5), np.int64(5))], 'SP', 1, ['SP', 'PA', 'SP', 'PA', 'MG'])
dict(df[["UF", "ID"]].values), df[["UF", "ID"]].values.flatten().tolist()
#> ({'SP': 7, 'PA': 2, 'MG': 5}, ['SP', 3, 'PA', 1, 'SP', 7, 'PA', 2, 'MG', 5])
lojas.values.tolist()[2]
#> [7, " d'Oeste ", 'SP', 2.675, True, NaT, datetime.date(2024, 3, 4), Decimal('0.10')]
tuple(df.ID), tuple(df.ID.unique()), list(df.ID.values), df.ID.unique().tolist(), list(df.UF.unique()), sorted(df.ID.unique())
#> ((3, 1, 7, 2, 5), (np.int64(3), np.int64(1), np.int64(7), np.int64(2), np.int64(5)), [np.int64(3), np.int64(1), np.int64(7), np.int64(2), np.int64(5)], [3, 1, 7, 2, 5], ['SP', 'PA', 'MG'], [np.int64(1), np.int64(2), np.int64(3), np.int64(5), np.int64(7)])
f"{tuple(df.ID.tolist())} {df.ID.max()} {[df.ID.max()]} {df.META.max():.2f} {df.ID.max():03d}"
#> '(3, 1, 7, 2, 5) 7 [np.int64(7)] 10.50 007'
list(lojas.ABERTA.unique()), list(lojas.DIA.unique()), list(lojas.NOME.unique()), lojas.ABERTA.values.tolist()
#> ([Timestamp('2024-01-31 10:00:00'), Timestamp('2023-12-01 00:00:00'), NaT, Timestamp('2024-02-29 23:59:00'), Timestamp('2024-03-10 08:30:00')], [datetime.date(2024, 3, 1), datetime.date(2024, 3, 9), datetime.date(2024, 3, 4), datetime.date(2024, 3, 30)], ['São Paulo', 'Belém', " d'Oeste ", nan], [datetime.datetime(2024, 1, 31, 10, 0), datetime.datetime(2023, 12, 1, 0, 0), None, datetime.datetime(2024, 2, 29, 23, 59), datetime.datetime(2024, 3, 10, 8, 30)])
lojas.ABERTA.values[0]
#> np.datetime64('2024-01-31T10:00:00.000000')
len(df.UF.unique()), int(df.UF.unique().size), df.UF.unique()[-1], df.UF.unique()[:2].tolist(), df.ID.unique().astype(str).tolist(), ",".join(df.ID.unique().astype(str))
#> (3, 3, 'MG', ['SP', 'PA'], ['3', '1', '7', '2', '5'], '3,1,7,2,5')
[(i, r.name, r["ID"], r.UF, r["META"]) for i, r in df.iterrows()]
#> [(0, 0, 3, 'SP', 10.5), (1, 1, 1, 'PA', nan), (2, 2, 7, 'SP', 2.675), (3, 3, 2, 'PA', 8.0), (4, 4, 5, 'MG', 0.1)]
[r.to_dict() for _, r in lojas.head(1).iterrows()], [dict(r) for _, r in df.head(1).iterrows()], [list(r) for _, r in df.head(1).iterrows()]
#> ([{'ID': 3, 'NOME': 'São Paulo', 'UF': 'SP', 'META': 10.5, 'ATIVA': True, 'ABERTA': Timestamp('2024-01-31 10:00:00'), 'DIA': datetime.date(2024, 3, 1), 'TAXA': Decimal('1.50')}], [{'ID': 3, 'UF': 'SP', 'META': 10.5}], [[3, 'SP', 10.5]])
[r["ID"] for _, r in df[["ID"]].iterrows()], [r.iloc[1] for _, r in df.iterrows()], ["{ID}-{UF}".format(**r) for _, r in df.iterrows()]
#> ([np.int64(3), np.int64(1), np.int64(7), np.int64(2), np.int64(5)], ['SP', 'PA', 'SP', 'PA', 'MG'], ['3-SP', '1-PA', '7-SP', '2-PA', '5-MG'])
[r[0] for _, r in df.iterrows()]
#> KeyError: 0
[(a, b) for _, (a, b) in df[["ID", "UF"]].iterrows()], [list(r.items()) for _, r in df.head(1).iterrows()], [r.index.tolist() for _, r in df.head(1).iterrows()]
#> ([(3, 'SP'), (1, 'PA'), (7, 'SP'), (2, 'PA'), (5, 'MG')], [[('ID', 3), ('UF', 'SP'), ('META', 10.5)]], [['ID', 'UF', 'META']])
list(df.head(2).itertuples()), list(df.head(1).itertuples(index=False, name="Loja")), list(df.head(1).itertuples(name=None))
#> ([Pandas(Index=0, ID=3, UF='SP', META=10.5), Pandas(Index=1, ID=1, UF='PA', META=nan)], [Loja(ID=3, UF='SP', META=10.5)], [(0, 3, 'SP', 10.5)])
list(F({"a b": [1], "class": [2], "ok": [3]}).itertuples()), next(df.itertuples())._asdict()
#> ([Pandas(Index=0, _1=1, _2=2, ok=3)], {'Index': 0, 'ID': 3, 'UF': 'SP', 'META': 10.5})
[df.head(2).to_dict(o) for o in ("dict", "list", "records", "index", "split")]
#> [{'ID': {0: 3, 1: 1}, 'UF': {0: 'SP', 1: 'PA'}, 'META': {0: 10.5, 1: nan}}, {'ID': [3, 1], 'UF': ['SP', 'PA'], 'META': [10.5, nan]}, [{'ID': 3, 'UF': 'SP', 'META': 10.5}, {'ID': 1, 'UF': 'PA', 'META': nan}], {0: {'ID': 3, 'UF': 'SP', 'META': 10.5}, 1: {'ID': 1, 'UF': 'PA', 'META': nan}}, {'index': [0, 1], 'columns': ['ID', 'UF', 'META'], 'data': [[3, 'SP', 10.5], [1, 'PA', nan]]}]
lojas.iloc[2:3].to_dict(orient="records"), dict(zip(df.ID, df.UF)), dict(df.ID)
#> ([{'ID': 7, 'NOME': " d'Oeste ", 'UF': 'SP', 'META': 2.675, 'ATIVA': True, 'ABERTA': NaT, 'DIA': datetime.date(2024, 3, 4), 'TAXA': Decimal('0.10')}], {3: 'SP', 1: 'PA', 7: 'SP', 2: 'PA', 5: 'MG'}, {0: np.int64(3), 1: np.int64(1), 2: np.int64(7), 3: np.int64(2), 4: np.int64(5)})
df.to_dict("x")
#> ValueError: orient 'x' not understood
por.to_dict("index")
#> ValueError: DataFrame index must be unique for orient='index'.
df.set_index("ID").T.to_dict(), df.head(1).squeeze().tolist(), df[["ID"]].head(1).squeeze()
#> ({3: {'UF': 'SP', 'META': 10.5}, 1: {'UF': 'PA', 'META': nan}, 7: {'UF': 'SP', 'META': 2.675}, 2: {'UF': 'PA', 'META': 8.0}, 5: {'UF': 'MG', 'META': 0.1}}, [np.int64(3), 'SP', np.float64(10.5)], np.int64(3))
show(df.filter(["META", "X", "ID"])), list(lojas.filter(like="TA")), list(lojas.filter(regex="^A"))
#> (([0, 1, 2, 3, 4], [('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('ID', 'int64', [3, 1, 7, 2, 5])]), ['META', 'ABERTA', 'TAXA'], ['ATIVA', 'ABERTA'])
list(lojas.select_dtypes("number")), list(lojas.select_dtypes(include="object")), list(lojas.select_dtypes(exclude=["bool", "datetime"]))
#> (['ID', 'META'], ['NOME', 'UF', 'DIA', 'TAXA'], ['ID', 'NOME', 'UF', 'META', 'DIA', 'TAXA'])
lojas.columns.difference(["UF", "ID"]).tolist(), lojas.columns.intersection(["UF", "ID", "X"]).tolist(), df.columns.union(["A"]).tolist(), df.columns.drop("UF").tolist()
#> (['ABERTA', 'ATIVA', 'DIA', 'META', 'NOME', 'TAXA'], ['ID', 'UF'], ['A', 'ID', 'META', 'UF'], ['ID', 'META'])
df.columns.str.lower().tolist(), df.columns.isin(["ID"]).tolist(), df.columns[df.columns.str.startswith("U")].tolist(), df.columns.map(len).tolist(), df.columns.values.tolist(), {"ID"}.issubset(df.columns)
#> (['id', 'uf', 'meta'], [True, False, False], ['UF'], [2, 2, 4], ['ID', 'UF', 'META'], True)
show(df.loc[:, df.columns != "UF"]), (df.columns == ["ID", "UF", "X"]).all(), list(df.columns + "_x")
#> (([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])]), np.False_, ['ID_x', 'UF_x', 'META_x'])
corte, ufs = 2, ["SP", "MG"]
[df.query(q).ID.tolist() for q in ("ID > @corte and UF in @ufs", "UF not in ['SP'] | ID == 7", "1 < ID <= 5", "META != META", "not (ID % 2 == 1)", "UF == @ufs", "index > 2", "UF.str.startswith('S')", "META.notna() & ~(ID == 3)", "ID in (1, 2)", 'UF == "PA"', "ID * 2 > META")]
#> [[3, 7, 5], [1, 7, 2, 5], [3, 2, 5], [1], [2], [3, 7, 5], [2, 5], [3, 7], [7, 2, 5], [1, 2], [1, 2], [7, 5]]
lojas.query("ATIVA").ID.tolist(), lojas.query("ATIVA == True and ABERTA >= '2024-02-01'").ID.tolist(), F({"a b": [1, 2]}).query("`a b` > 1").index.tolist()
#> ([3, 7, 2], [2], [1])
def acima(minimo):
    return df.query("ID >= @minimo and ID > @corte").ID.tolist()
acima(5), [df.query("UF == @u").ID.tolist() for u in ufs], df.eval("ID + 1").tolist()
#> ([7, 5], [[3, 7], [5]], [4, 2, 8, 3, 6])
df.query("X > 1")
#> UndefinedVariableError: name 'X' is not defined
show(df.reindex([4, 9])), show(df.reindex(columns=["UF", "X"])), show(df.ID.reindex([0, 9], fill_value=0))
#> (([4, 9], [('ID', 'float64', [5.0, nan]), ('UF', 'str', ['MG', nan]), ('META', 'float64', [0.1, nan])]), ([0, 1, 2, 3, 4], [('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('X', 'float64', [nan, nan, nan, nan, nan])]), ('ID', 'int64', [0, 9], [3, 0]))
show(df.drop(columns="UF").drop([0, 1])), show(df.drop("UF", axis=1).drop(df[df.ID > 2].index)), list(df.drop(columns=["X"], errors="ignore"))
#> (([2, 3, 4], [('ID', 'int64', [7, 2, 5]), ('META', 'float64', [2.675, 8.0, 0.1])]), ([1, 3], [('ID', 'int64', [1, 2]), ('META', 'float64', [nan, 8.0])]), ['ID', 'UF', 'META'])
df.drop(columns=["X"])
#> KeyError: "['X'] not found in axis"
df.equals(df.copy()), df.ID.equals(df.META), isinstance(df, pd.DataFrame), isinstance(df.ID, S), type(df).__name__
#> (True, False, True, True, 'DataFrame')
str(df)
#! text of a DataFrame
f"{df.ID}"
#! text of a Series
df.sort_values("ID", axis=1)
#! axis
