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
import io, re
s = S(["São Paulo", " a-b-c ", "", None, "007", "x_1.csv"])
[getattr(s.str, f)().tolist() for f in "upper lower title capitalize swapcase strip lstrip rstrip len isdigit isalpha isnumeric isupper isspace".split()]
#> [['SÃO PAULO', ' A-B-C ', '', nan, '007', 'X_1.CSV'], ['são paulo', ' a-b-c ', '', nan, '007', 'x_1.csv'], ['São Paulo', ' A-B-C ', '', nan, '007', 'X_1.Csv'], ['São paulo', ' a-b-c ', '', nan, '007', 'X_1.csv'], ['sÃO pAULO', ' A-B-C ', '', nan, '007', 'X_1.CSV'], ['São Paulo', 'a-b-c', '', nan, '007', 'x_1.csv'], ['São Paulo', 'a-b-c ', '', nan, '007', 'x_1.csv'], ['São Paulo', ' a-b-c', '', nan, '007', 'x_1.csv'], [9.0, 7.0, 0.0, nan, 3.0, 7.0], [False, False, False, False, True, False], [False, False, False, False, False, False], [False, False, False, False, True, False], [False, False, False, False, False, False], [False, False, False, False, False, False]]
[show(v) for v in (s.str.zfill(5), s.str.pad(5, fillchar="0"), s.str.ljust(4, "."), s.str.strip("0 "), s.str[:2], s.str[-1], s.str.slice(1, 3), s.str.get(0), s.str.find("a"), s.str.removeprefix("x_"), s.str.removesuffix(".csv"), s.str.repeat(2), s.dropna().str.len())]
#> [(None, 'str', [0, 1, 2, 3, 4, 5], ['São Paulo', ' a-b-c ', '00000', nan, '00007', 'x_1.csv']), (None, 'str', [0, 1, 2, 3, 4, 5], ['São Paulo', ' a-b-c ', '00000', nan, '00007', 'x_1.csv']), (None, 'str', [0, 1, 2, 3, 4, 5], ['São Paulo', ' a-b-c ', '....', nan, '007.', 'x_1.csv']), (None, 'str', [0, 1, 2, 3, 4, 5], ['São Paulo', 'a-b-c', '', nan, '7', 'x_1.csv']), (None, 'str', [0, 1, 2, 3, 4, 5], ['Sã', ' a', '', nan, '00', 'x_']), (None, 'str', [0, 1, 2, 3, 4, 5], ['o', ' ', nan, nan, '7', 'v']), (None, 'str', [0, 1, 2, 3, 4, 5], ['ão', 'a-', '', nan, '07', '_1']), (None, 'str', [0, 1, 2, 3, 4, 5], ['S', ' ', nan, nan, '0', 'x']), (None, 'float64', [0, 1, 2, 3, 4, 5], [5.0, 1.0, -1.0, nan, -1.0, -1.0]), (None, 'str', [0, 1, 2, 3, 4, 5], ['São Paulo', ' a-b-c ', '', nan, '007', '1.csv']), (None, 'str', [0, 1, 2, 3, 4, 5], ['São Paulo', ' a-b-c ', '', nan, '007', 'x_1']), (None, 'str', [0, 1, 2, 3, 4, 5], ['São PauloSão Paulo', ' a-b-c  a-b-c ', '', nan, '007007', 'x_1.csvx_1.csv']), (None, 'int64', [0, 1, 2, 4, 5], [9, 7, 0, 3, 7])]
[show(v) for v in (s.str.contains("a"), s.str.contains("PAULO", case=False, na=False), s.str.contains(".", regex=False), s.str.contains("a|7", na=True), s.str.startswith(("S", "x")), s.str.endswith("7"), s.str.match(r"\d+"), s.str.fullmatch(r"[a-z_0-9.]+"), s.str.count("[a0]"), s.str.contains("s", flags=re.I))]
#> [(None, 'bool', [0, 1, 2, 3, 4, 5], [True, True, False, False, False, False]), (None, 'bool', [0, 1, 2, 3, 4, 5], [True, False, False, False, False, False]), (None, 'bool', [0, 1, 2, 3, 4, 5], [False, False, False, False, False, True]), (None, 'bool', [0, 1, 2, 3, 4, 5], [True, True, False, True, True, False]), (None, 'bool', [0, 1, 2, 3, 4, 5], [True, False, False, False, False, True]), (None, 'bool', [0, 1, 2, 3, 4, 5], [False, False, False, False, True, False]), (None, 'bool', [0, 1, 2, 3, 4, 5], [False, False, False, False, True, False]), (None, 'bool', [0, 1, 2, 3, 4, 5], [False, False, False, False, True, True]), (None, 'float64', [0, 1, 2, 3, 4, 5], [1.0, 1.0, 0.0, nan, 2.0, 0.0]), (None, 'bool', [0, 1, 2, 3, 4, 5], [True, False, False, False, False, True])]
[v.tolist() for v in (s.str.replace(".", ""), s.str.replace(r"\D", "", regex=True), s.str.replace("-", "", n=1), s.str.replace("A", "*", case=False), s.str.replace(r"(\d)", r"<\1>", regex=True), s.str.replace("[a-c]", lambda m: m[0].upper(), regex=True), s.str.replace({"a": "b", "b": "c"}), s.str.findall(r"\d"))]
#> [['São Paulo', ' a-b-c ', '', nan, '007', 'x_1csv'], ['', '', '', nan, '007', '1'], ['São Paulo', ' ab-c ', '', nan, '007', 'x_1.csv'], ['São P*ulo', ' *-b-c ', '', nan, '007', 'x_1.csv'], ['São Paulo', ' a-b-c ', '', nan, '<0><0><7>', 'x_<1>.csv'], ['São PAulo', ' A-B-C ', '', nan, '007', 'x_1.Csv'], ['São Pculo', ' c-c-c ', '', nan, '007', 'x_1.csv'], [[], [], [], nan, ['0', '0', '7'], ['1']]]
[show(v) for v in (s.str.split("-"), s.str.split(), s.str.split("-", n=1, expand=True), s.str.rsplit("-", n=1).str[-1], s.str.split(r"[_.]"), s.str.split("-").str.len(), s.str.split("-").str.join("+"), s.str.partition("-"), s.str.split("-").str[0].str.strip(), s.str.split("-").explode(), s.str.split("-").str[1].str.contains("b"))]
#> [(None, 'object', [0, 1, 2, 3, 4, 5], [['São Paulo'], [' a', 'b', 'c '], [''], nan, ['007'], ['x_1.csv']]), (None, 'object', [0, 1, 2, 3, 4, 5], [['São', 'Paulo'], ['a-b-c'], [], nan, ['007'], ['x_1.csv']]), ([0, 1, 2, 3, 4, 5], [(0, 'str', ['São Paulo', ' a', '', nan, '007', 'x_1.csv']), (1, 'str', [nan, 'b-c ', nan, nan, nan, nan])]), (None, 'object', [0, 1, 2, 3, 4, 5], ['São Paulo', 'c ', '', nan, '007', 'x_1.csv']), (None, 'object', [0, 1, 2, 3, 4, 5], [['São Paulo'], [' a-b-c '], [''], nan, ['007'], ['x', '1', 'csv']]), (None, 'float64', [0, 1, 2, 3, 4, 5], [1.0, 3.0, 1.0, nan, 1.0, 1.0]), (None, 'object', [0, 1, 2, 3, 4, 5], ['São Paulo', ' a+b+c ', '', nan, '007', 'x_1.csv']), ([0, 1, 2, 3, 4, 5], [(0, 'str', ['São Paulo', ' a', '', nan, '007', 'x_1.csv']), (1, 'str', ['', '-', '', nan, '', '']), (2, 'str', ['', 'b-c ', '', nan, '', ''])]), (None, 'object', [0, 1, 2, 3, 4, 5], ['São Paulo', 'a', '', nan, '007', 'x_1.csv']), (None, 'str', [0, 1, 1, 1, 2, 3, 4, 5], ['São Paulo', ' a', 'b', 'c ', '', nan, '007', 'x_1.csv']), (None, 'object', [0, 1, 2, 3, 4, 5], [nan, True, nan, nan, nan, nan])]
show(s.str.extract(r"(\d+)")), show(s.str.extract(r"(\d+)", expand=False)), show(s.str.extract(r"(?P<l>[a-z])_?(?P<n>\d)?")), s.str.extract(r"(\d+)")[0].dropna().astype(int).tolist()
#> (([0, 1, 2, 3, 4, 5], [(0, 'str', [nan, nan, nan, nan, '007', '1'])]), (None, 'str', [0, 1, 2, 3, 4, 5], [nan, nan, nan, nan, '007', '1']), ([0, 1, 2, 3, 4, 5], [('l', 'str', ['o', 'a', nan, nan, nan, 'x']), ('n', 'str', [nan, nan, nan, nan, nan, '1'])]), [7, 1])
s.str.cat(sep=","), s.str.cat(sep=",", na_rep="?"), show(df.UF.str.cat(lojas.NOME, sep="/")), show(df.UF.str.cat([df.UF, lojas.NOME], sep="/", na_rep=""))
#> ('São Paulo, a-b-c ,,007,x_1.csv', 'São Paulo, a-b-c ,,?,007,x_1.csv', ('UF', 'str', [0, 1, 2, 3, 4], ['SP/São Paulo', 'PA/Belém', "SP/ d'Oeste ", 'PA/Belém', nan]), ('UF', 'str', [0, 1, 2, 3, 4], ['SP/SP/São Paulo', 'PA/PA/Belém', "SP/SP/ d'Oeste ", 'PA/PA/Belém', 'MG/MG/']))
show(s.str.normalize("NFKD").str.encode("ascii", errors="ignore").str.decode("utf-8")), s.str.translate(str.maketrans("ã", "a")).tolist()
#> ((None, 'str', [0, 1, 2, 3, 4, 5], ['Sao Paulo', ' a-b-c ', '', nan, '007', 'x_1.csv']), ['Sao Paulo', ' a-b-c ', '', nan, '007', 'x_1.csv'])
o = s.astype(object); show(o.str.upper()), show(o.str.contains("a")), show(S(["a", 1]).str.upper()), show(s.astype("string").str.contains("a")), show(s.astype("string").str.len())
#> ((None, 'object', [0, 1, 2, 3, 4, 5], ['SÃO PAULO', ' A-B-C ', '', nan, '007', 'X_1.CSV']), (None, 'object', [0, 1, 2, 3, 4, 5], [True, True, False, nan, False, False]), (None, 'object', [0, 1], ['A', nan]), (None, 'boolean', [0, 1, 2, 3, 4, 5], [True, True, False, <NA>, False, False]), (None, 'Int64', [0, 1, 2, 3, 4, 5], [9, 7, 0, <NA>, 3, 7]))
df.ID.str.len()
#> AttributeError: Can only use .str accessor with string values, not integer
lojas.DIA.str.len()
#~ AttributeError
",".join(s)
#> TypeError: sequence item 3: expected str instance, float found
show(s[:0].str.split("-", expand=True)), show(s[:0].str.upper()), show(s[:0].str.contains("a"))
#> (([], []), (None, 'str', [], []), (None, 'bool', [], []))
[lojas[1:3].to_json(orient=o) for o in ("records", "columns", "index", "split", "values")]
#> ['[{"ID":1,"NOME":"Bel\\u00e9m","UF":"PA","META":null,"ATIVA":false,"ABERTA":1701388800000,"DIA":1709942400000,"TAXA":"2.25"},{"ID":7,"NOME":" d\'Oeste ","UF":"SP","META":2.675,"ATIVA":true,"ABERTA":null,"DIA":1709510400000,"TAXA":"0.10"}]', '{"ID":{"1":1,"2":7},"NOME":{"1":"Bel\\u00e9m","2":" d\'Oeste "},"UF":{"1":"PA","2":"SP"},"META":{"1":null,"2":2.675},"ATIVA":{"1":false,"2":true},"ABERTA":{"1":1701388800000,"2":null},"DIA":{"1":1709942400000,"2":1709510400000},"TAXA":{"1":"2.25","2":"0.10"}}', '{"1":{"ID":1,"NOME":"Bel\\u00e9m","UF":"PA","META":null,"ATIVA":false,"ABERTA":1701388800000,"DIA":1709942400000,"TAXA":"2.25"},"2":{"ID":7,"NOME":" d\'Oeste ","UF":"SP","META":2.675,"ATIVA":true,"ABERTA":null,"DIA":1709510400000,"TAXA":"0.10"}}', '{"columns":["ID","NOME","UF","META","ATIVA","ABERTA","DIA","TAXA"],"index":[1,2],"data":[[1,"Bel\\u00e9m","PA",null,false,1701388800000,1709942400000,"2.25"],[7," d\'Oeste ","SP",2.675,true,null,1709510400000,"0.10"]]}', '[[1,"Bel\\u00e9m","PA",null,false,1701388800000,1709942400000,"2.25"],[7," d\'Oeste ","SP",2.675,true,null,1709510400000,"0.10"]]']
lojas[:1].to_json(orient="records", date_format="iso", force_ascii=False), df[:2].to_json(orient="records", lines=True), df[:1].to_json(orient="records", indent=2), df.UF.to_json(), df.ID.to_json(orient="values"), df.iloc[0].to_json(), df[:0].to_json(orient="records")
#> ('[{"ID":3,"NOME":"São Paulo","UF":"SP","META":10.5,"ATIVA":true,"ABERTA":"2024-01-31T10:00:00.000","DIA":"2024-03-01T00:00:00.000","TAXA":"1.50"}]', '{"ID":3,"UF":"SP","META":10.5}\n{"ID":1,"UF":"PA","META":null}\n', '[\n  {\n    "ID":3,\n    "UF":"SP",\n    "META":10.5\n  }\n]', '{"0":"SP","1":"PA","2":"SP","3":"PA","4":"MG"}', '[3,1,7,2,5]', '{"ID":3,"UF":"SP","META":10.5}', '[]')
S([1 / 3, 1e20, 1e-12, 100.0, 123456789.123456789, -0.5, -1e-11, 0.99999999999, np.inf, 1e-20]).to_json(orient="values"), S([2 / 3]).to_json(double_precision=2), S(['a/b\\/"\n', {"k": [1, None]}]).to_json(), S([T("2024-01-01", tz="America/Sao_Paulo")]).to_json(date_format="iso", date_unit="s")
#> ('[0.3333333333,1e+20,0.0,100.0,123456789.123456791,-0.5,-0.0,1.0,null,1e-20]', '{"0":0.67}', '{"0":"a\\/b\\\\\\/\\"\\n","1":{"k":[1,null]}}', '{"0":"2024-01-01T03:00:00"}')
lojas.to_csv()
#> ",ID,NOME,UF,META,ATIVA,ABERTA,DIA,TAXA\n0,3,São Paulo,SP,10.5,True,2024-01-31 10:00:00,2024-03-01,1.50\n1,1,Belém,PA,,False,2023-12-01 00:00:00,2024-03-09,2.25\n2,7, d'Oeste ,SP,2.675,True,,2024-03-04,0.10\n3,2,Belém,PA,8.0,True,2024-02-29 23:59:00,2024-03-04,3\n4,5,,MG,0.1,False,2024-03-10 08:30:00,2024-03-30,1.50\n"
df.to_csv(index=False, sep=";", decimal=",", na_rep="NULL", float_format="%.2f"), df.to_csv(header=False, columns=["UF"], index=False), df[:2].to_csv(quoting=1, index_label="n"), df[:2].to_csv(quoting=2, header=list("abc")), lojas[["ABERTA", "DIA"]].to_csv(date_format="%d/%m/%Y", index=False), df.UF.to_csv(), F({"a": ['x,"y"', None]}).to_csv(index=False)
#> ('ID;UF;META\n3;SP;10,50\n1;PA;NULL\n7;SP;2,67\n2;PA;8,00\n5;MG;0,10\n', 'SP\nPA\nSP\nPA\nMG\n', '"n","ID","UF","META"\n"0","3","SP","10.5"\n"1","1","PA",""\n', '"","a","b","c"\n0,3,"SP",10.5\n1,1,"PA",""\n', 'ABERTA,DIA\n31/01/2024,2024-03-01\n01/12/2023,2024-03-09\n,2024-03-04\n29/02/2024,2024-03-04\n10/03/2024,2024-03-30\n', ',UF\n0,SP\n1,PA\n2,SP\n3,PA\n4,MG\n', 'a\n"x,""y"""\n""\n')
b = io.StringIO(); df[:1].to_csv(b, index=False); b.getvalue()
#> 'ID,UF,META\n3,SP,10.5\n'
df.to_csv("lojas.csv")
#! a file
def ler(text, **options):
    return show(pd.read_csv(io.StringIO(text), **options))
ler('id,nome,v,ok,n\n01,"a,b",1.5,True,\n\n2,NA,,false,\n')
#> ([0, 1], [('id', 'int64', [1, 2]), ('nome', 'str', ['a,b', nan]), ('v', 'float64', [1.5, nan]), ('ok', 'bool', [True, False]), ('n', 'float64', [nan, nan])])
ler("a;b;c\r\n1.000,5;01;x\r\n2;02\r\n", sep=";", decimal=",", thousands=".", dtype={"b": str}), ler("a,b\n01,\n", dtype=str), ler("a,b\n01,\n", dtype=str, keep_default_na=False), ler("1,2\n", header=None), ler("1,2\n", names=["a", "b"]), ler("a,a,\n1,2,3\n")
#> (([0, 1], [('a', 'float64', [1000.5, 2.0]), ('b', 'str', ['01', '02']), ('c', 'str', ['x', nan])]), ([0], [('a', 'str', ['01']), ('b', 'str', [nan])]), ([0], [('a', 'str', ['01']), ('b', 'str', [''])]), ([0], [(0, 'int64', [1]), (1, 'int64', [2])]), ([0], [('a', 'int64', [1]), ('b', 'int64', [2])]), ([0], [('a', 'int64', [1]), ('a.1', 'int64', [2]), ('Unnamed: 2', 'int64', [3])]))
ler("t\na,b,c\n1, x,3\n4,-,6\n", skiprows=1, usecols=["b", "a"], na_values=["-"], skipinitialspace=True), ler("a,b\n1,2\n3,4", index_col="a", nrows=1), ler("d\n13/03/2024\n01/02/2024", parse_dates=["d"], dayfirst=True), ler("a\n1\n\n", dtype="Int64"), ler("a b\n1   2\n", sep=r"\s+"), ler("a,b\n"), ler("\n  a,b\n  1,2\n  "), ler("# c\na\n1 # d\n", comment="#"), ler("a\n01", converters={"a": str}), ler("\ufeffa|b\n1|x", sep="|")
#> (([0, 1], [('a', 'int64', [1, 4]), ('b', 'str', ['x', nan])]), ([1], [('b', 'int64', [2])]), ([0, 1], [('d', 'datetime64[us]', [Timestamp('2024-03-13 00:00:00'), Timestamp('2024-02-01 00:00:00')])]), ([0], [('a', 'Int64', [1])]), ([0], [('a', 'int64', [1]), ('b', 'int64', [2])]), ([], [('a', 'object', []), ('b', 'object', [])]), ([0], [('  a', 'int64', [1]), ('b', 'int64', [2])]), ([0], [('a', 'int64', [1])]), ([0], [('a', 'str', ['01'])]), ([0], [('a', 'int64', [1]), ('b', 'str', ['x'])]))
ler("")
#> EmptyDataError: No columns to parse from file
ler("a,b\n1,2\n1,2,3")
#> ParserError: Error tokenizing data. C error: Expected 2 fields in line 3, saw 3
#>
show(pd.json_normalize([{"a": {"b": 1, "c": {"d": 2}, "e": 0}, "f": 3}, {"f": 4}]))
#> ([0, 1], [('f', 'int64', [3, 4]), ('a.b', 'float64', [1.0, nan]), ('a.c.d', 'float64', [2.0, nan]), ('a.e', 'float64', [0.0, nan])])
