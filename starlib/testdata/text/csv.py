import csv, decimal, io
list(csv.reader(['a,"b ""x"", c",', "", '"um', 'dois",3', ' "a" ,"b"c']))
#> [['a', 'b "x", c', ''], [], ['umdois', '3'], [' "a" ', 'bc']]
list(csv.reader(io.StringIO('a;"x\r\ny"\r\n\r\n1; 2\r\n'), delimiter=";", skipinitialspace=True))
#> [['a', 'x\r\ny'], [], ['1', '2']]
list(csv.reader(["a\\,b,'c,d'"], escapechar="\\", quotechar="'")), list(csv.reader(['1,"2",,3.5'], quoting=csv.QUOTE_NONNUMERIC)), list(csv.reader(['"a",b'], quoting=csv.QUOTE_NONE))
#> ([['a,b', 'c,d']], [[1.0, '2', '', 3.5]], [['"a"', 'b']])
list(csv.reader("a,b")), list(csv.reader(["a\tb"], "excel-tab")), list(csv.reader(["a\tb"], dialect=csv.excel_tab))
#> ([['a'], ['', ''], ['b']], [['a', 'b']], [['a', 'b']])
list(csv.reader(['"a"b'], strict=True))
#> Error: ',' expected after '"'
list(csv.reader(["a\nb"]))
#> Error: new-line character seen in unquoted field - do you need to open the file with newline=''?
list(csv.reader([b"a"]))
#> Error: iterator should return strings, not bytes (the file should be opened in text mode)
csv.reader([], delimiter=";;")
#> TypeError: "delimiter" must be a 1-character string
csv.reader([], sep=";")
#> TypeError: 'sep' is an invalid keyword argument for this function
csv.reader([], "nenhum")
#> Error: unknown dialect
rows = csv.DictReader(io.StringIO("a,b\n1\n\n1,2,3,4\n"), restval="-")
rows.fieldnames, list(rows), rows.line_num, csv.DictReader([]).fieldnames
#> (['a', 'b'], [{'a': '1', 'b': '-'}, {'a': '1', 'b': '2', None: ['3', '4']}], 4, None)
rows = csv.DictReader([" A , B ", "1,2"]); rows.fieldnames = [name.strip().lower() for name in rows.fieldnames]; next(rows)
#> {'a': '1', 'b': '2'}
list(csv.DictReader(["1,2,3"], fieldnames=("x", "y"), restkey="resto"))
#> [{'x': '1', 'y': '2', 'resto': ['3']}]
def written(rows, **options):
    out = io.StringIO()
    csv.writer(out, **options).writerows(rows)
    return out.getvalue()
row = ["a,b", 'diz "oi"', None, "", 1, 2.5, True, decimal.Decimal("1.0"), "x\ny", " ç"]
for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC, csv.QUOTE_STRINGS, csv.QUOTE_NOTNULL):
    print(repr(written([row], quoting=quoting)))
#| '"a,b","diz ""oi""",,,1,2.5,True,1.0,"x\ny", ç\r\n'
#| '"a,b","diz ""oi""","","","1","2.5","True","1.0","x\ny"," ç"\r\n'
#| '"a,b","diz ""oi""","","",1,2.5,True,1.0,"x\ny"," ç"\r\n'
#| '"a,b","diz ""oi""",,"",1,2.5,True,1.0,"x\ny"," ç"\r\n'
#| '"a,b","diz ""oi""",,"","1","2.5","True","1.0","x\ny"," ç"\r\n'
written([row], quoting=csv.QUOTE_NONE, escapechar="\\"), written([[""], [None], [], "ab"]), written([row], dialect="unix")
#> ('a\\,b,diz \\"oi\\",,,1,2.5,True,1.0,x\\\ny, ç\r\n', '""\r\n""\r\n\r\na,b\r\n', '"a,b","diz ""oi""","","","1","2.5","True","1.0","x\ny"," ç"\n')
written([row], quoting=csv.QUOTE_NONE)
#> Error: need to escape, but no escapechar set
written([1])
#> Error: iterable expected, not int
class Ponto(csv.excel):
    delimiter = ";"
csv.register_dialect("br", Ponto, lineterminator="\n"); written([[1, "a;b"]], dialect="br"), csv.list_dialects(), csv.get_dialect("br").delimiter
#> ('1;"a;b"\n', ['excel', 'excel-tab', 'unix', 'br'], ';')
out = io.StringIO(); w = csv.DictWriter(out, fieldnames={"a": 0, "b": 0}.keys(), restval="?"); w.writeheader(), w.writerow({"b": 1}), out.getvalue()
#> (5, 5, 'a,b\r\n?,1\r\n')
w.writerow({"c": 1})
#> ValueError: dict contains fields not in fieldnames: 'c'
csv.DictWriter(out, ["a"], extrasaction="ignore").writerow({"a": 1, "c": 1})
#> 3
s = io.StringIO("ação\nb\r\nc\rd"); s.read(2), s.tell(), s.readline(), s.readlines(), s.read(), s.seek(0), next(s)
#> ('aç', 2, 'ão\n', ['b\r\n', 'c\rd'], '', 0, 'ação\n')
[list(io.StringIO("a\nb\r\nc\rd", newline=n)) for n in (None, "", "\n", "\r", "\r\n")]
#> [['a\n', 'b\n', 'c\n', 'd'], ['a\n', 'b\r\n', 'c\r', 'd'], ['a\n', 'b\r\n', 'c\rd'], ['a\r', 'b\r', '\r', 'c\r', 'd'], ['a\r\n', 'b\r\r\n', 'c\rd']]
s = io.StringIO("abc"); s.write("X"), s.getvalue(), s.seek(0, io.SEEK_END), s.write("ç"), s.seek(6), s.write("!"), s.getvalue(), s.truncate(2), s.getvalue()
#> (1, 'Xbc', 3, 1, 6, 1, 'Xbcç\x00\x00!', 2, 'Xb')
with io.StringIO() as s:
    print("a", 1, sep=";", file=s)
    s.writelines(["x", "y"])
    print(repr(s.getvalue()))
#| 'a;1\nxy'
s.closed
#> True
s.getvalue()
#> ValueError: I/O operation on closed file
io.StringIO(b"a")
#> TypeError: initial_value must be str or None, not bytes
io.StringIO().write(1)
#> TypeError: string argument expected, got 'int'
b = io.BytesIO(b"a\nb"); b.readline(), b.seek(-1, 2), b.write(b"\xff!"), b.getvalue(), list(io.BytesIO(b"1\r2\n3"))
#> (b'a\n', 2, 2, b'a\n\xff!', [b'1\r2\n', b'3'])
io.BytesIO("a")
#> TypeError: a bytes-like object is required, not 'str'
io.open("x")
#! io.open
list(csv.reader(io.TextIOWrapper(io.BytesIO("ç,b\r\n1,2".encode("latin-1")), encoding="latin-1", newline="")))
#> [['ç', 'b'], ['1', '2']]
with io.TextIOWrapper(io.BytesIO("\ufeffç\r\nb".encode()), "utf-8-sig") as f:
    print([f.readline(), f.read()])
#| ['ç\n', 'b']
sample = "loja;meta\n1;2,5\n"; list(csv.DictReader(io.StringIO(sample), dialect=csv.Sniffer().sniff(sample, delimiters=";,")))
#> [{'loja': '1', 'meta': '2,5'}]
csv.Sniffer().sniff("loja\n1\n", ";,")
#> Error: Could not determine delimiter
csv.Sniffer().sniff("a;b\n1;2;3")
#! sniffing
