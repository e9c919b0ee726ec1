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
import collections, copy, io, itertools, json, math, statistics
from pandas.tseries.offsets import BDay, MonthEnd
cfg = F({"CHAVE": ["dias", "modo", "teto"], "VALOR": ["3", "full", None], "ATIVO": ["S", "N", "S"], "ORDEM": [2, 1, 3]})
vazio = lojas[lojas.ID > 99]
cfg.loc[cfg.CHAVE == "dias", "VALOR"].squeeze(), cfg.loc[cfg.CHAVE == "dias", "VALOR"].to_list(), next(iter(cfg.loc[cfg.CHAVE == "x", "VALOR"]), "0"), cfg.set_index("CHAVE").VALOR.get("x", 1), cfg.set_index("CHAVE").loc["modo"].to_dict(), cfg.set_index("CHAVE").squeeze(axis=1).shape
#> ('3', ['3'], '0', 1, {'VALOR': 'full', 'ATIVO': 'N', 'ORDEM': 1}, (3, 3))
cfg.set_index("CHAVE").to_dict()["VALOR"], S(cfg.VALOR.values, index=cfg.CHAVE).to_dict(), cfg.set_index("CHAVE").T.iloc[0].dias, cfg.set_index("CHAVE").T.to_dict("list")
#> ({'dias': '3', 'modo': 'full', 'teto': nan}, {'dias': '3', 'modo': 'full', 'teto': nan}, '3', {'dias': ['3', 'S', 2], 'modo': ['full', 'N', 1], 'teto': [nan, 'S', 3]})
[r.VALOR or "-" for r in cfg.itertuples()], [r["VALOR"] is None for _, r in cfg.iterrows()], [str(v) for v in cfg.VALOR], [isinstance(v, str) for v in cfg.VALOR], [v == v for v in cfg.VALOR], [v is np.nan for v in cfg.VALOR]
#> (['3', 'full', nan], [False, False, False], ['3', 'full', 'nan'], [True, True, False], [True, True, False], [False, False, True])
json.dumps(cfg.to_dict("records")), json.dumps(lojas.head(1).to_dict("records"), default=str), json.loads(df.to_json(orient="records"))[1], json.dumps(df.ID.tolist())
#> ('[{"CHAVE": "dias", "VALOR": "3", "ATIVO": "S", "ORDEM": 2}, {"CHAVE": "modo", "VALOR": "full", "ATIVO": "N", "ORDEM": 1}, {"CHAVE": "teto", "VALOR": NaN, "ATIVO": "S", "ORDEM": 3}]', '[{"ID": 3, "NOME": "S\\u00e3o Paulo", "UF": "SP", "META": 10.5, "ATIVA": true, "ABERTA": "2024-01-31 10:00:00", "DIA": "2024-03-01", "TAXA": "1.50"}]', {'ID': 1, 'UF': 'PA', 'META': None}, '[3, 1, 7, 2, 5]')
json.dumps(lojas.ABERTA.tolist())
#> TypeError: Object of type Timestamp is not JSON serializable
json.dumps(list(df.ID.unique()))
#> TypeError: Object of type int64 is not JSON serializable
json.dumps({df.ID.max(): 1})
#~ TypeError
"IN (%s)" % ", ".join("'%s'" % u for u in df.UF.unique()), "', '".join(df.UF.drop_duplicates().sort_values()), str(tuple(df.UF.unique())), str(df.ID.tolist())[1:-1], ", ".join(map(repr, df.ID.unique())), ", ".join(f"{i}" for i in df.ID.values), "{}-{}".format(*df.iloc[0])
#> ("IN ('SP', 'PA', 'MG')", "MG', 'PA', 'SP", "('SP', 'PA', 'MG')", '3, 1, 7, 2, 5', 'np.int64(3), np.int64(1), np.int64(7), np.int64(2), np.int64(5)', '3, 1, 7, 2, 5', '3-SP')
"%s" % df.ID.max(), "%05d|%x|%r|%.3f|%g" % ((df.ID.max(),) * 5), "{:>4}|{:,}|{:.1%}".format(df.ID.max(), df.ID.sum() * 1000, df.META.min()), str(df.ID.max()).zfill(3), f"{df.META.sum():,.2f}", f"{df.ID.sum():.2f}", f"{lojas.ATIVA.any():>6}", "%d" % lojas.ATIVA.any(), "%d" % df.META.max()
#> ('7', '00007|7|np.int64(7)|7.000|7', '   7|18,000|10.0%', '007', '21.28', '18.00', '     1', '1', '10')
sorted(set(df.ID.unique()) - {1}), max(df.ID), sum(df.META.dropna()), len(set(df.UF)), any(lojas.ATIVA), list(enumerate(df.UF, 1)), sorted(df.ID.values, reverse=True), collections.Counter(df.UF).most_common(1), statistics.mean(df.ID), list(itertools.product(df.UF.unique()[:1], df.ID[:2])), min(lojas.ABERTA.dropna())
#> ([np.int64(2), np.int64(3), np.int64(5), np.int64(7)], 7, 21.275, 3, True, [(1, 'SP'), (2, 'PA'), (3, 'SP'), (4, 'PA'), (5, 'MG')], [np.int64(7), np.int64(5), np.int64(3), np.int64(2), np.int64(1)], [('SP', 2)], 3.6, [('SP', 3), ('SP', 1)], Timestamp('2023-12-01 00:00:00'))
list(range(df.ID.min(), df.ID.max() + 1, 2)), [df.ID[i:i + 2].tolist() for i in range(0, len(df), 2)], [df.iloc[i]["UF"] for i in range(df.shape[0])], [df.UF[i] for i in df.index], [df.at[i, "ID"] for i in df.index], "abcdefgh"[:df.ID.min()], [0] * df.ID.min()
#> ([1, 3, 5, 7], [[3, 1], [7, 2], [5]], ['SP', 'PA', 'SP', 'PA', 'MG'], ['SP', 'PA', 'SP', 'PA', 'MG'], [np.int64(3), np.int64(1), np.int64(7), np.int64(2), np.int64(5)], 'a', [0])
math.ceil(df.ID.sum() / 4), -(-df.ID.sum() // 4), round(df.META.mean(), 1), round(100 * df.META.sum() / 3, 2), round(1.1 * df.ID.max(), 1), 100 * lojas.ATIVA.mean(), 2 ** df.ID.max(), 0.5 + df.ID.max(), 1.5 < df.ID.max(), 10 // df.ID.max(), 10 % df.META.max(), pow(df.ID.max(), 2), True + df.ID.max(), Decimal("2") / df.ID.max(), hash(df.ID.max()), df.ID.max() in [7], df.ID.max() in range(9)
#> (5, np.int64(5), np.float64(5.3), np.float64(709.17), np.float64(7.7), np.float64(60.0), np.int64(128), np.float64(7.5), np.True_, np.int64(1), np.float64(10.0), np.int64(49), np.int64(8), Decimal('0.2857142857142857142857142857'), 7, True, True)
1 / vazio.ID.sum(), 1.0 / vazio.ID.sum(), 1 / vazio.META.sum(), vazio.ID.sum() / 0
#> (np.float64(inf), np.float64(inf), np.float64(inf), np.float64(nan))
vazio.empty, vazio.ID.max(), vazio.ABERTA.max(), vazio.UF.max(), vazio.UF.unique().tolist(), ",".join(vazio.UF), vazio.to_dict("records"), vazio.to_dict("list")["ID"], list(vazio.iterrows()), vazio.ID.astype(str).tolist(), vazio.sort_values("ID").shape, vazio.UF.value_counts().to_dict(), vazio.to_csv(), vazio.drop_duplicates().shape, vazio.ID.mode().tolist(), vazio.values.tolist(), vazio.nlargest(1, "ID").shape, vazio.ID.quantile(0.5), vazio.ATIVA.all(), vazio.dropna().shape, vazio.groupby(["UF", "ID"]).size().to_dict()
#> (True, nan, NaT, nan, [], '', [], [], [], [], (0, 8), {}, ',ID,NOME,UF,META,ATIVA,ABERTA,DIA,TAXA\n', (0, 8), [], [], (0, 8), np.float64(nan), np.True_, (0, 8), {})
int(vazio.ID.max())
#> ValueError: cannot convert float NaN to integer
vazio.iloc[0]
#> IndexError: single positional indexer is out-of-bounds
show(vazio.assign(X=vazio.UF + "a", Y=1, Z=vazio.ABERTA.dt.date, W=vazio.ID.map(str), V=pd.to_datetime(vazio.DIA), U=vazio.UF.isin(["a"]))[list("XYZWVU")]), vazio[vazio.UF.apply(lambda u: u == "a")].shape, vazio[vazio.UF.str.contains("a")].shape, vazio.query("ID > 1").shape
#> (([], [('X', 'str', []), ('Y', 'int64', []), ('Z', 'object', []), ('W', 'int64', []), ('V', 'datetime64[s]', []), ('U', 'bool', [])]), (0, 0), (0, 8), (0, 8))
d = vazio.copy(); d["X"] = d.apply(lambda r: f"{r.ID}", axis=1); d.shape
#> (0, 9)
d = copy.deepcopy(df); d["UF"] = "x"; df.UF[0], copy.copy(df.ID).tolist()
#> ('SP', [3, 1, 7, 2, 5])
d = cfg.copy(); d[["A", "B"]] = d.CHAVE.str.split("o", n=1, expand=True); d["N"] = range(1, len(d) + 1); d["P"] = d.index % 2; d["L"] = [[1]] * 3; d["C"] = d.ATIVO.eq("S").astype(int); show(d)
#> ([0, 1, 2], [('CHAVE', 'str', ['dias', 'modo', 'teto']), ('VALOR', 'str', ['3', 'full', nan]), ('ATIVO', 'str', ['S', 'N', 'S']), ('ORDEM', 'int64', [2, 1, 3]), ('A', 'str', ['dias', 'm', 'tet']), ('B', 'str', [nan, 'do', '']), ('N', 'int64', [1, 2, 3]), ('P', 'int64', [0, 1, 0]), ('L', 'object', [[1], [1], [1]]), ('C', 'int64', [1, 0, 1])])
d = cfg.copy()
for c in d.select_dtypes(include=["object", "string"]).columns:
    d[c] = d[c].str.strip().str.upper()
show(d), show(cfg.apply(lambda c: c.str.strip() if c.dtype == "str" else c)), show(cfg.map(lambda v: v.upper() if isinstance(v, str) else v))
#> (([0, 1, 2], [('CHAVE', 'str', ['DIAS', 'MODO', 'TETO']), ('VALOR', 'str', ['3', 'FULL', nan]), ('ATIVO', 'str', ['S', 'N', 'S']), ('ORDEM', 'int64', [2, 1, 3])]), ([0, 1, 2], [('CHAVE', 'str', ['dias', 'modo', 'teto']), ('VALOR', 'str', ['3', 'full', nan]), ('ATIVO', 'str', ['S', 'N', 'S']), ('ORDEM', 'int64', [2, 1, 3])]), ([0, 1, 2], [('CHAVE', 'str', ['DIAS', 'MODO', 'TETO']), ('VALOR', 'str', ['3', 'FULL', nan]), ('ATIVO', 'str', ['S', 'N', 'S']), ('ORDEM', 'int64', [2, 1, 3])]))
d = F(columns=["a", "b"])
for n in range(2):
    d.loc[len(d)] = [n, n / 2]
show(d)
#> ([0, 1], [('a', 'float64', [0.0, 1.0]), ('b', 'float64', [0.0, 0.5])])
d = F()
for n in range(2):
    d = pd.concat([d, F([{"a": n, "b": str(n)}])], ignore_index=True)
show(d)
#> ([0, 1], [('a', 'int64', [0, 1]), ('b', 'str', ['0', '1'])])
d = df.copy(); d["UF"][0] = "x"; d[d.ID > 2]["ID"] = 0; d.iloc[0]["ID"] = 0; show(d)
#> ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['SP', 'PA', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1])])
d = df.copy(); d.loc[d.META.isna(), "META"] = d.ID; d.loc[d.ID == 1, "UF"] += "!"; d.loc[:, "ID"] = d.ID + 1; d.loc[0, "ID"] += 1; show(d)
#> ([0, 1, 2, 3, 4], [('ID', 'int64', [5, 2, 8, 3, 6]), ('UF', 'str', ['SP', 'PA!', 'SP', 'PA', 'MG']), ('META', 'float64', [10.5, 1.0, 2.675, 8.0, 0.1])])
d = df.copy(); d.loc[:, "ID"] = d.ID.astype(str)
#~ TypeError
d = df.copy(); d.index = d.index + 1; d.index += 1; d.columns = ["a", "b", "c"]; d = d[sorted(d.columns, reverse=True)]; show(d.head(1))
#> ([2], [('c', 'float64', [10.5]), ('b', 'str', ['SP']), ('a', 'int64', [3])])
d = df.copy(); d.loc[d.ID > 99, "ID"] = "x"; show(d.ID)
#~ TypeError
d = df.copy(); d["N"] = None; d.loc[0, "N"] = 5; d.at[1, "N"] = "a"; d.at[2, "N"] = [1]; d["M"] = np.nan; d.loc[0, "M"] = 5; d["D"] = pd.NaT; d.loc[0, "D"] = T("2024-01-01 10:00"); d["D"] = d.D.dt.as_unit("us"); d["E"] = pd.NA; show(d[["N", "M", "D", "E"]])
#> ([0, 1, 2, 3, 4], [('N', 'object', [5, 'a', [1], None, None]), ('M', 'float64', [5.0, nan, nan, nan, nan]), ('D', 'datetime64[us]', [Timestamp('2024-01-01 10:00:00'), NaT, NaT, NaT, NaT]), ('E', 'object', [<NA>, <NA>, <NA>, <NA>, <NA>])])
def ajusta(r):
    r["UF"] = r["UF"].lower()
    r["N"] = r["ID"] * 2
    return r
show(df.apply(ajusta, axis=1))
#> ([0, 1, 2, 3, 4], [('ID', 'int64', [3, 1, 7, 2, 5]), ('UF', 'str', ['sp', 'pa', 'sp', 'pa', 'mg']), ('META', 'float64', [10.5, nan, 2.675, 8.0, 0.1]), ('N', 'int64', [6, 2, 14, 4, 10])])
r = lojas.iloc[0]
r[["ID", "UF"]].tolist(), r.drop("ID").index[0], r.dropna().size, r.isna().any(), r.name, list(r.keys())[:2], len(r), r.values[0], r.ID + 1, r.to_frame().T.shape, r.DIA.isoformat(), r.ABERTA.strftime("%d"), r.TAXA.quantize(Decimal("0.1")), r.ATIVA is True, r.ATIVA == True, r.copy().get("UF"), tuple(r)[:2], r.astype(str).tolist(), {**r}["ID"]
#> ([np.int64(3), 'SP'], 'NOME', 8, np.False_, 0, ['ID', 'NOME'], 8, np.int64(3), np.int64(4), (1, 8), '2024-03-01', '31', Decimal('1.5'), False, np.True_, 'SP', (np.int64(3), 'São Paulo'), ['3', 'São Paulo', 'SP', '10.5', 'True', '2024-01-31 10:00:00', '2024-03-01', '1.50'], np.int64(3))
[(r.ATIVA is True, type(r.ID).__name__, type(r.META).__name__, isinstance(r.ABERTA, T)) for _, r in lojas.iterrows()][1:3], [(r.ATIVA is True, type(r.ID).__name__) for r in lojas.itertuples()][:1]
#> ([(False, 'int', 'float', True), (True, 'int', 'float', False)], [(True, 'int')])
[(r.a, r.b) for _, r in F({"a": ["x"], "b": [None]}).iterrows()], [(r.a, r.b) for _, r in F({"a": ["x", "y"], "b": [None, dt.date(2024, 1, 1)]}).iterrows()], [r.tolist() for _, r in F({"a": ["x", None], "b": [T("2024-01-01"), None]}).iterrows()], [r.tolist() for _, r in F({"a": [None, "x"], "b": [T("2024-01-01"), None]}).iterrows()]
#> ([('x', nan)], [('x', nan), ('y', datetime.date(2024, 1, 1))], [['x', Timestamp('2024-01-01 00:00:00')], [NaT, NaT]], [[NaT, Timestamp('2024-01-01 00:00:00')], ['x', NaT]])
F({"a": ["x", "y"], "b": [None, True]}).apply(lambda r: repr(r.b), axis=1).tolist(), repr(F({"a": ["x", "y"], "b": [None, True]}).iloc[0].b)
#> (['None', 'True'], 'None')
[r.name for _, r in F({"name": ["x"], "size": [5]}).iterrows()], [r.size for _, r in F({"name": ["x"], "size": [5]}).iterrows()], [r.name for r in F({"name": ["x"], "count": [5]}).itertuples()]
#> ([0], [2], ['x'])
lojas.sort_values(["UF", "ABERTA"]).groupby("UF").last().ID.to_dict(), lojas.sort_values("DIA").drop_duplicates("UF", keep="last").ID.tolist(), lojas.groupby("UF").ABERTA.max().dt.strftime("%d/%m").to_dict(), lojas.groupby("UF").DIA.min().astype(str).to_dict(), lojas.groupby("UF").TAXA.sum().map(str).to_dict(), lojas.groupby("UF").ID.agg(["min", "max"]).to_dict("index")
#> ({'MG': 5, 'PA': 2, 'SP': 7}, [7, 1, 5], {'MG': '10/03', 'PA': '29/02', 'SP': '31/01'}, {'MG': '2024-03-30', 'PA': '2024-03-04', 'SP': '2024-03-01'}, {'MG': '1.50', 'PA': '5.25', 'SP': '1.60'}, {'MG': {'min': 5, 'max': 5}, 'PA': {'min': 1, 'max': 2}, 'SP': {'min': 3, 'max': 7}})
[(uf, r["min"], r["max"]) for uf, r in lojas.groupby("UF").ID.agg(["min", "max"]).iterrows()], [tuple(r) for r in lojas.groupby(["UF", "ATIVA"]).ID.agg(["size"]).itertuples()], lojas.groupby("UF").size().sort_values(ascending=False).index[0], lojas.groupby("UF").size().loc[lambda n: n > 1].index.tolist(), dict(lojas.groupby("UF").size()), {k: len(v) for k, v in dict(tuple(lojas.groupby("UF"))).items()}, {k: list(v) for k, v in lojas.groupby("UF").groups.items()}
#> ([('MG', np.int64(5), np.int64(5)), ('PA', np.int64(1), np.int64(2)), ('SP', np.int64(3), np.int64(7))], [(('MG', False), 1), (('PA', False), 1), (('PA', True), 1), (('SP', True), 2)], 'PA', ['PA', 'SP'], {'MG': np.int64(1), 'PA': np.int64(2), 'SP': np.int64(2)}, {'MG': 1, 'PA': 2, 'SP': 2}, {'MG': [4], 'PA': [1, 3], 'SP': [0, 2]})
ids = S([1, 2, 3, 7, 8, 10]); [(g.min(), g.max()) for _, g in ids.groupby((ids.diff() != 1).cumsum())], ids.groupby(ids - ids.index).agg(["first", "last"]).values.tolist(), (ids.cumsum() // 10).tolist(), ids.groupby(np.arange(6) // 4).apply(list).tolist()
#> ([(np.int64(1), np.int64(3)), (np.int64(7), np.int64(8)), (np.int64(10), np.int64(10))], [[1, 3], [7, 8], [10, 10]], [0, 0, 0, 1, 2, 3], [[1, 2, 3, 7], [8, 10]])
lojas.groupby("UF").agg(n=("NOME", "nunique"), t=("NOME", lambda s: "|".join(sorted(set(s.dropna())))), u=("ID", "unique"), m=("META", "median")).n.to_dict(), lojas.groupby("UF").ID.agg(lambda s: s.iloc[0]).to_dict(), lojas.groupby("UF").ID.agg(np.sum).to_dict(), lojas.groupby("UF").ID.agg(S.nunique).to_dict(), lojas.groupby("UF").ID.agg(lambda s: s.mode()[0]).to_dict(), lojas.groupby("UF").META.agg(lambda s: round(s.sum())).to_dict(), lojas.groupby("UF").ID.agg(lambda s: s.max() / 1).to_dict(), lojas.groupby("UF").META.agg(len).to_dict(), lojas.groupby("UF").ATIVA.agg(lambda s: s.sum()).to_dict()
#> ({'MG': 0, 'PA': 1, 'SP': 2}, {'MG': 5, 'PA': 1, 'SP': 3}, {'MG': 5, 'PA': 3, 'SP': 10}, {'MG': 1, 'PA': 2, 'SP': 2}, {'MG': 5, 'PA': 1, 'SP': 3}, {'MG': 0, 'PA': 8, 'SP': 13}, {'MG': 5.0, 'PA': 2.0, 'SP': 7.0}, {'MG': 1, 'PA': 2, 'SP': 2}, {'MG': 0, 'PA': 1, 'SP': 2})
lojas.groupby("UF").ID.transform(lambda s: ",".join(map(str, s))).tolist(), lojas.groupby("UF").META.transform(lambda s: s.fillna(s.mean())).tolist(), (df.META / df.groupby("UF").META.transform("sum")).round(3).tolist(), lojas.groupby("UF").NOME.transform("first").tolist(), lojas.groupby("UF").META.transform(len).tolist()
#> (['3,7', '1,2', '3,7', '1,2', '5'], [10.5, 8.0, 2.675, 8.0, 0.1], [0.797, nan, 0.203, 1.0, 1.0], ['São Paulo', 'Belém', 'São Paulo', 'Belém', nan], [2, 2, 2, 2, 1])
lojas.groupby(pd.Grouper(key="ABERTA", freq="MS")).ID.sum().to_dict()
#> {Timestamp('2023-12-01 00:00:00'): 1, Timestamp('2024-01-01 00:00:00'): 3, Timestamp('2024-02-01 00:00:00'): 2, Timestamp('2024-03-01 00:00:00'): 5}
lojas.groupby(["UF", "ATIVA"]).size().unstack(fill_value=0).to_dict("index"), lojas.groupby(["UF", "ATIVA"], as_index=False).ID.agg(list).to_dict("records"), lojas.groupby(["UF", "NOME"], dropna=False).size().index.tolist(), lojas.groupby("ATIVA").size()[True], lojas.groupby("TAXA").size().to_dict()
#> ({'MG': {False: 1, True: 0}, 'PA': {False: 1, True: 1}, 'SP': {False: 0, True: 2}}, [{'UF': 'MG', 'ATIVA': False, 'ID': [5]}, {'UF': 'PA', 'ATIVA': False, 'ID': [1]}, {'UF': 'PA', 'ATIVA': True, 'ID': [2]}, {'UF': 'SP', 'ATIVA': True, 'ID': [3, 7]}], [('MG', nan), ('PA', 'Belém'), ('SP', " d'Oeste "), ('SP', 'São Paulo')], np.int64(3), {Decimal('0.10'): 1, Decimal('1.50'): 2, Decimal('2.25'): 1, Decimal('3'): 1})
lojas.loc[lojas.META.idxmax(), "NOME"], lojas.loc[lojas.ABERTA.idxmin()].ID, lojas.set_index("NOME").META.idxmax(), lojas.set_index("ID").META.idxmin(), lojas.iloc[lojas.ID.argmax()].UF, lojas.ID.iloc[[0, -1]].tolist(), lojas.loc[lojas.ATIVA, "ID"].tolist(), lojas.loc[lojas.ATIVA.values].shape, lojas[lojas[["ID", "META"]].gt(2).all(axis=1)].ID.tolist(), lojas.ID[lojas.ID.duplicated(keep=False)].empty
#> ('São Paulo', np.int64(1), 'São Paulo', np.int64(5), 'SP', [3, 5], [3, 7, 2], (3, 8), [3, 7], True)
list(df[["UF", "ID"]].itertuples(index=False, name=None)), list(map(tuple, df[["UF", "ID"]].to_numpy())), df.set_index(["UF", "ID"]).index.isin([("SP", 3)]).tolist(), df[["UF", "ID"]].apply(tuple, axis=1).isin({("SP", 3)}).tolist(), df.set_index(["UF", "ID"]).to_dict("index"), df.set_index(["UF", "ID"]).META.get(("XX", 1), 0), df.set_index(["UF", "ID"]).at[("SP", 7), "META"], list(zip(*df[["UF", "ID"]].values))[1]
#> ([('SP', 3), ('PA', 1), ('SP', 7), ('PA', 2), ('MG', 5)], [('SP', 3), ('PA', 1), ('SP', 7), ('PA', 2), ('MG', 5)], [True, False, False, False, False], [True, False, False, False, False], {('SP', 3): {'META': 10.5}, ('PA', 1): {'META': nan}, ('SP', 7): {'META': 2.675}, ('PA', 2): {'META': 8.0}, ('MG', 5): {'META': 0.1}}, 0, np.float64(2.675), (3, 1, 7, 2, 5))
df[["UF", "ID"]].to_records(index=False).tolist()
#> [('SP', 3), ('PA', 1), ('SP', 7), ('PA', 2), ('MG', 5)]
pd.MultiIndex.from_product([[1, 2], ["a"]], names=["x", "y"]).to_frame(index=False).values.tolist(), pd.MultiIndex.from_frame(df[["UF", "ID"]]).isin([("SP", 3)]).tolist(), pd.MultiIndex.from_tuples([(1, "a")]).tolist(), pd.Index([3, 1]).sort_values().tolist(), pd.RangeIndex(1, 3).tolist()
#> ([[1, 'a'], [2, 'a']], [True, False, False, False, False], [(1, 'a')], [1, 3], [1, 2])
df.ID.rolling(2).sum().tolist()
#> [nan, 4.0, 8.0, 9.0, 7.0]
df.UF.factorize()[0].tolist(), pd.factorize(lojas.NOME)[1].tolist(), pd.factorize(lojas.NOME)[0].tolist(), df.take([1]).ID.tolist(), df.set_index(["UF", "ID"]).xs(7, level="ID").index.tolist(), df.set_index(["UF", "ID"]).xs("SP").index.tolist()
#> ([0, 1, 0, 1, 2], ['São Paulo', 'Belém', " d'Oeste "], [0, 1, 2, 1, -1], [1], ['SP'], [3, 7])
lojas.ABERTA.max().to_pydatetime(), lojas.ABERTA.max().date().isoformat(), (T.now() - lojas.ABERTA.max()).days, (dt.datetime.now() - lojas.ABERTA.max()).total_seconds(), (dt.date.today() - lojas.DIA.min()).days, lojas.ABERTA.min() - pd.DateOffset(days=df.ID.max()), lojas.ABERTA.min() + df.ID.max() * BDay(), dt.datetime.combine(lojas.DIA.max(), dt.time.min), dt.datetime.strftime(lojas.ABERTA.max(), "%Y"), df.ID.max() * dt.timedelta(1), pd.to_datetime(lojas.DIA).max(), dt.datetime.now(dt.timezone.utc) - T("2024-03-01", tz="America/Sao_Paulo")
#> (datetime.datetime(2024, 3, 10, 8, 30), '2024-03-10', 5, 453600.0, 14, Timestamp('2023-11-24 00:00:00'), Timestamp('2023-12-12 00:00:00'), datetime.datetime(2024, 3, 30, 0, 0), '2024', datetime.timedelta(days=7), Timestamp('2024-03-30 00:00:00'), Timedelta('14 days 11:30:00'))
hasattr(df.ID.max(), "strftime"), hasattr(df.ID.max(), "item"), hasattr(lojas.ABERTA[0], "item"), hasattr("a", "tolist"), hasattr(df.UF.unique(), "tolist"), hasattr(df, "columns"), hasattr(df.ID, "columns"), hasattr(lojas.ABERTA[0], "strftime"), isinstance(df.ID.values, np.ndarray)
#> (False, True, False, False, True, True, False, True, True)
import numbers
isinstance(df.ID.max(), numbers.Integral), isinstance(df.ID.max(), numbers.Number), isinstance(df.META.max(), numbers.Real), isinstance(lojas.ATIVA.any(), numbers.Number)
#> (True, True, True, False)
lojas.DIA.apply(lambda d: d.strftime("%Y%m")).tolist(), lojas.DIA.map(dt.date.isoformat).tolist(), (pd.to_datetime(lojas.DIA) <= T.today()).tolist(), lojas.DIA.between(dt.date(2024, 3, 2), dt.date.today()).tolist(), (lojas.ABERTA.dt.date >= dt.date(2024, 2, 1)).tolist(), (lojas.ABERTA.dt.date == dt.date(2024, 1, 31)).tolist(), lojas.ABERTA.dropna().dt.date.max(), lojas.ABERTA.dt.date.astype(str).tolist(), lojas.ABERTA.apply(str).tolist(), lojas.ABERTA.dt.to_period("M").max(), lojas.ABERTA.dt.to_period("M").dt.strftime("%m").tolist(), lojas.ABERTA.dt.year.unique().tolist(), lojas.ABERTA.clip(lower=T("2024-01-01")).tolist(), lojas[["ABERTA", "ABERTA"]].max(axis=1).tolist(), lojas.ABERTA.dt.to_period("M").value_counts().sort_index().index.astype(str).tolist()
#> (['202403', '202403', '202403', '202403', '202403'], ['2024-03-01', '2024-03-09', '2024-03-04', '2024-03-04', '2024-03-30'], [True, True, True, True, False], [False, True, True, True, False], [False, False, False, True, True], [True, False, False, False, False], datetime.date(2024, 3, 10), ['2024-01-31', '2023-12-01', nan, '2024-02-29', '2024-03-10'], ['2024-01-31 10:00:00', '2023-12-01 00:00:00', 'NaT', '2024-02-29 23:59:00', '2024-03-10 08:30:00'], Period('2024-03', 'M'), ['01', '12', nan, '02', '03'], [2024.0, 2023.0, nan], [Timestamp('2024-01-31 10:00:00'), Timestamp('2024-01-01 00:00:00'), NaT, Timestamp('2024-02-29 23:59:00'), Timestamp('2024-03-10 08:30:00')], [Timestamp('2024-01-31 10:00:00'), Timestamp('2023-12-01 00:00:00'), NaT, Timestamp('2024-02-29 23:59:00'), Timestamp('2024-03-10 08:30:00')], ['2023-12', '2024-01', '2024-02', '2024-03'])
lojas.ABERTA.dt.date.max()
#~ TypeError
fim = S([dt.date(2024, 3, 1), None]); fim.isna().tolist(), (fim >= dt.date(2024, 1, 1)).tolist(), fim.fillna(dt.date.max).tolist(), pd.to_datetime(fim).tolist(), fim.sort_values(ascending=False).tolist(), fim.astype(str).tolist(), fim.dropna().max(), fim.to_json(), fim.to_dict(), fim.unique().tolist(), fim.value_counts(dropna=False).to_dict()
#> ([False, True], [True, False], [datetime.date(2024, 3, 1), datetime.date(9999, 12, 31)], [Timestamp('2024-03-01 00:00:00'), NaT], [datetime.date(2024, 3, 1), None], ['2024-03-01', nan], datetime.date(2024, 3, 1), '{"0":1709251200000,"1":null}', {0: datetime.date(2024, 3, 1), 1: None}, [datetime.date(2024, 3, 1), None], {datetime.date(2024, 3, 1): 1, None: 1})
(lojas.TAXA * 100).astype(int).tolist(), lojas.TAXA.apply(lambda t: t.quantize(Decimal("0.1"))).astype(str).tolist(), (lojas.TAXA / lojas.TAXA.sum()).iloc[0], lojas.TAXA.abs().tolist(), lojas.TAXA.median(), lojas.TAXA.idxmax(), lojas.TAXA.between(1, 2).tolist(), lojas.TAXA.nunique(), lojas.TAXA.astype(float).sum(), S([Decimal(1), None]).fillna(0).sum(), (S([Decimal(1), None]) * 2).tolist(), S([Decimal(1), None]).astype(float).tolist(), lojas.TAXA.isin([1.5]).tolist()
#> ([150, 225, 10, 300, 150], ['1.5', '2.2', '0.1', '3.0', '1.5'], Decimal('0.1796407185628742514970059880'), [Decimal('1.50'), Decimal('2.25'), Decimal('0.10'), Decimal('3'), Decimal('1.50')], np.float64(1.5), 3, [True, False, False, False, True], 4, np.float64(8.35), Decimal('1'), [Decimal('2'), nan], [1.0, nan], [True, False, False, False, True])
T("2024-03-15").to_period("M").start_time.date(), (T.today().normalize() - MonthEnd(1)).strftime("%F"), T.today().replace(day=1) - pd.Timedelta(days=1), T.now().tz_localize("UTC").tz_convert("America/Manaus").hour, T.utcnow().floor("D"), T.now().value // 10**6, int(T.now().timestamp()), T("2024-03-15").isocalendar().week, T(T.now().date()), len(pd.bdate_range("2024-03-01", T.today())), pd.date_range(end=T.today(), periods=2, freq="ME", normalize=True).strftime("%Y%m%d").tolist(), T.now().isoformat(timespec="seconds"), T("2024-03-15").daysinmonth, T("2024-03-15") in pd.date_range("2024-03-01", periods=30), pd.Timedelta("1 days 02:00:00").components.hours
#> (datetime.date(2024, 3, 1), '2024-02-29', Timestamp('2024-02-29 14:30:00'), 10, Timestamp('2024-03-15 00:00:00+0000', tz='UTC'), 1710513000000, 1710513000, 11, Timestamp('2024-03-15 00:00:00'), 11, ['20240131', '20240229'], '2024-03-15T14:30:00', 31, True, 2)
T.max.year, T.min.year
#! Timestamp.max
np.timedelta64(1, "D")
#> np.timedelta64(1,'D')
import holidays
feriados = holidays.Brazil(years=2024); T("2024-03-28") + pd.offsets.CustomBusinessDay(holidays=list(feriados)), T("2024-01-01") in feriados, [d.day for d in pd.bdate_range("2024-03-28", "2024-04-01") if d not in feriados], len(pd.bdate_range("2024-01-01", "2024-12-31", freq="C", holidays=feriados.keys()))
#> (Timestamp('2024-04-01 00:00:00'), True, [28, 1], 256)
np.busday_count("2024-03-01", "2024-03-15")
#> np.int64(10)
np.maximum(df.ID, 3).tolist(), np.minimum(df.META, 3).tolist(), np.maximum(1, 2), np.percentile(df.ID, 90), np.nansum(df.META), np.isin(df.ID, [1]).tolist(), np.setdiff1d(df.ID, [1]).tolist(), np.concatenate([df.ID.values, [9]]).tolist(), np.count_nonzero(lojas.ATIVA)
#> ([3, 3, 7, 3, 5], [3.0, nan, 2.675, 3.0, 0.1], np.int64(2), np.float64(6.2), np.float64(21.275000000000002), [False, True, False, False, False], [2, 3, 5, 7], [3, 1, 7, 2, 5, 9], np.int64(3))
df.ID.values.max(), df.ID.values[::-1].tolist(), (df.ID.values * 2).tolist(), df.ID.values[df.ID.values > 2].tolist(), df.UF.values.tolist(), df.UF.to_numpy().tolist(), (df.UF.values == "SP").any(), len(df.values), list(df.UF.unique()) == ["SP", "PA", "MG"], df.ID.unique().size > 0, df.index.values.tolist(), df.UF.unique().astype(str).tolist(), df.ID.values.sum()
#> (np.int64(7), [5, 2, 7, 1, 3], [6, 2, 14, 4, 10], [3, 7, 5], ['SP', 'PA', 'SP', 'PA', 'MG'], ['SP', 'PA', 'SP', 'PA', 'MG'], np.True_, 5, True, True, [0, 1, 2, 3, 4], ['SP', 'PA', 'MG'], np.int64(18))
if df.ID.unique(): pass
#> ValueError: The truth value of an array with more than one element is ambiguous. Use a.any() or a.all()
bool(df.UF.unique())
#> True
bool(df.UF[:1].values), bool(df.ID[:1].values)
#> (True, True)
int(df.ID[:1])
#~ TypeError
float(df.META[:1])
#~ TypeError
df.UF.str.get_dummies().shape
#> (5, 3)
df.UF.str.slice_replace(0, 1, "x").tolist(), df.ID.astype(str).str.rjust(3, "0").radd("L").tolist(), ("'" + df.UF + "'").str.cat(sep=", "), df.UF.add("_").add(df.ID.astype(str)).tolist(), lojas.NOME.str.replace("'", "''").tolist(), lojas.NOME.fillna("").str.strip().ne("").tolist(), lojas.NOME.str.split().str[0].tolist(), S(["1;2", "3"]).str.split(";").explode().astype(int).tolist(), S(['{"a": 1}']).apply(json.loads).str["a"].tolist(), S(["a", "b"]).str.upper().isin(["A"]).tolist(), S(["a,b"]).str.split(",").apply(len).tolist(), S(["12.345.678/0001-90"]).str.replace(r"[./-]", "", regex=True).str[:8].tolist(), S(["a, b"]).str.split(", ").tolist()
#> (['xP', 'xA', 'xP', 'xA', 'xG'], ['L003', 'L001', 'L007', 'L002', 'L005'], "'SP', 'PA', 'SP', 'PA', 'MG'", ['SP_3', 'PA_1', 'SP_7', 'PA_2', 'MG_5'], ['São Paulo', 'Belém', " d''Oeste ", 'Belém', nan], [True, True, True, True, False], ['São', 'Belém', "d'Oeste", 'Belém', nan], [1, 2, 3], [1], [True, False], [2], ['12345678'], [['a', 'b']])
df.sort_values("ID").reset_index(drop=True).assign(ate=lambda d: d.ID.shift(-1).fillna(99).astype(int) - 1).ate.tolist(), df.ID.shift(-1).astype("Int64").astype(str).tolist(), df.merge(df.head(1), on="ID", how="left").META_y.fillna(0).tolist(), df.ID.astype("Int64").map(str).tolist(), df.ID.astype("int32").sum(), df.ID.astype(np.int64).dtype == np.int64, df.META.dtype == float, df.ID.dtype.kind, df.dtypes.astype(str).to_dict(), df.UF.dtype.name, df.dtypes["ID"] == "int64", (df.dtypes == "int64").tolist(), np.issubdtype(df.ID.dtype, np.number)
#> ([1, 2, 4, 6, 98], ['1', '7', '2', '5', nan], [10.5, 0.0, 0.0, 0.0, 0.0], ['3', '1', '7', '2', '5'], np.int64(18), True, True, 'i', {'ID': 'int64', 'UF': 'str', 'META': 'float64'}, 'str', True, [True, False, False], True)
pd.set_option("display.max_columns", None); pd.options.mode.chained_assignment = None; pd.options.display.max_rows = 5
[pd.qcut(S(range(22)), n, labels=False).tolist() for n in (3, 7, 10)], pd.qcut(df.ID, 2, labels=["a", "b"]).tolist()
#> ([[0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2], [0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6], [0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 9]], ['a', 'a', 'b', 'a', 'b'])
df.ID.case_when([(df.ID > 4, 0)]).tolist(), df.UF.value_counts().head(1).index[0], df.UF.value_counts().rename_axis("uf").reset_index(name="n").to_dict("list"), df.set_index("UF").index.value_counts().to_dict(), df.columns.tolist().index("UF"), df.ID.tolist()[::-1], df[::-1].ID.tolist()
#> ([3, 1, 0, 2, 0], 'SP', {'uf': ['SP', 'PA', 'MG'], 'n': [2, 2, 1]}, {'SP': 2, 'PA': 2, 'MG': 1}, 1, [5, 2, 7, 1, 3], [5, 2, 7, 1, 3])
x = F({"t": [T("2024-01-02"), None, T("2024-01-01 10:00")], "d": [dt.date(2024, 1, 2), dt.date(2024, 1, 5), None], "n": S([2, None, 1], dtype="Int64"), "k": "a"})
(x.t == x.d).tolist(), (x.d <= x.t).tolist(), show(x.t.fillna(x.d)), show(x.t.combine_first(x.d)), show(x.t.where(x.t.notna(), x.d)), x.t.isin([None]).tolist(), x.t.isin([pd.NaT]).tolist(), x[["t"]].merge(x[["t"]], how="outer").t.tolist()
#> ([True, False, False], [True, False, False], ('t', 'datetime64[us]', [0, 1, 2], [Timestamp('2024-01-02 00:00:00'), Timestamp('2024-01-05 00:00:00'), Timestamp('2024-01-01 10:00:00')]), ('t', 'datetime64[us]', [0, 1, 2], [Timestamp('2024-01-02 00:00:00'), Timestamp('2024-01-05 00:00:00'), Timestamp('2024-01-01 10:00:00')]), ('t', 'datetime64[us]', [0, 1, 2], [Timestamp('2024-01-02 00:00:00'), Timestamp('2024-01-05 00:00:00'), Timestamp('2024-01-01 10:00:00')]), [False, False, False], [False, True, False], [NaT, Timestamp('2024-01-01 10:00:00'), Timestamp('2024-01-02 00:00:00')])
show(x.n.value_counts(dropna=False)), show(x.n.rank()), x.n.to_json(), x[["n"]].to_json(), x.n.isin([pd.NA]).tolist(), [k for k, _ in x.groupby("n")], show(x.groupby("k").n.count()), show(x.groupby("k").n.agg(lambda s: s.iloc[0])), show(x.groupby("k").d.shift())
#> (('count', 'Int64', [2, 1, <NA>], [1, 1, 1]), ('n', 'Float64', [0, 1, 2], [2.0, <NA>, 1.0]), '{"0":2.0,"1":null,"2":1.0}', '{"n":{"0":2,"1":null,"2":1}}', [False, True, False], [np.int64(1), np.int64(2)], ('n', 'Int64', ['a'], [2]), ('n', 'Int64', ['a'], [2]), ('d', 'object', [0, 1, 2], [nan, datetime.date(2024, 1, 2), datetime.date(2024, 1, 5)]))
x.groupby("k").d.max()
#~ TypeError
lojas.groupby("UF").TAXA.cumsum()
#~ TypeError
[show(x.t.fillna(T("2000-01-01")) - pd.to_datetime(x.d)), show(x.d.fillna(x.t)), show(x.t.dt.date.fillna(x.d)), show(x.n.astype(str) + "a"), show(x.n.astype("float").fillna(0)), show(x.n.astype(object))]
#> [(None, 'timedelta64[us]', [0, 1, 2], [Timedelta('0 days 00:00:00'), Timedelta('-8770 days +00:00:00'), NaT]), ('d', 'object', [0, 1, 2], [datetime.date(2024, 1, 2), datetime.date(2024, 1, 5), Timestamp('2024-01-01 10:00:00')]), ('t', 'object', [0, 1, 2], [datetime.date(2024, 1, 2), datetime.date(2024, 1, 5), datetime.date(2024, 1, 1)]), ('n', 'str', [0, 1, 2], ['2a', nan, '1a']), ('n', 'float64', [0, 1, 2], [2.0, 0.0, 1.0]), ('n', 'object', [0, 1, 2], [2, <NA>, 1])]
x.t - x.d
#~ TypeError
x.assign(t=x.t.fillna("2000-01-01"), d=pd.to_datetime(x.d)).to_json(orient="records", date_format="iso"), x.to_csv(), x.to_dict("records"), [r.tolist() for _, r in x.iterrows()], list(x.itertuples(index=False, name=None)), x.values.tolist()
#> ('[{"t":"2024-01-02T00:00:00.000","d":"2024-01-02T00:00:00.000","n":2,"k":"a"},{"t":"2000-01-01T00:00:00.000","d":"2024-01-05T00:00:00.000","n":null,"k":"a"},{"t":"2024-01-01T10:00:00.000","d":null,"n":1,"k":"a"}]', ',t,d,n,k\n0,2024-01-02 00:00:00,2024-01-02,2,a\n1,,2024-01-05,,a\n2,2024-01-01 10:00:00,,1,a\n', [{'t': Timestamp('2024-01-02 00:00:00'), 'd': datetime.date(2024, 1, 2), 'n': 2, 'k': 'a'}, {'t': NaT, 'd': datetime.date(2024, 1, 5), 'n': None, 'k': 'a'}, {'t': Timestamp('2024-01-01 10:00:00'), 'd': None, 'n': 1, 'k': 'a'}], [[Timestamp('2024-01-02 00:00:00'), datetime.date(2024, 1, 2), 2, 'a'], [NaT, datetime.date(2024, 1, 5), <NA>, 'a'], [Timestamp('2024-01-01 10:00:00'), None, 1, 'a']], [(Timestamp('2024-01-02 00:00:00'), datetime.date(2024, 1, 2), np.int64(2), 'a'), (NaT, datetime.date(2024, 1, 5), <NA>, 'a'), (Timestamp('2024-01-01 10:00:00'), None, np.int64(1), 'a')], [[Timestamp('2024-01-02 00:00:00'), datetime.date(2024, 1, 2), 2, 'a'], [NaT, datetime.date(2024, 1, 5), <NA>, 'a'], [Timestamp('2024-01-01 10:00:00'), None, 1, 'a']])
