import fnmatch, html, os.path, pprint, string, textwrap, unicodedata
string.ascii_letters, string.digits, string.punctuation, string.printable, string.hexdigits, string.whitespace
#> ('abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ', '0123456789', '!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~', '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~ \t\n\r\x0b\x0c', '0123456789abcdefABCDEF', ' \t\n\r\x0b\x0c')
string.capwords("  joão d'ávila  DA silva"), string.capwords("a-b--ç", "-")
#> ("João D'ávila Da Silva", 'A-B--Ç')
t = string.Template("$a ${b}c $$ $ação")
t.safe_substitute(a=1), t.substitute({"a": None, "b": 2}, b=3), t.get_identifiers(), t.is_valid(), t.template
#> ('1 ${b}c $ 1ção', 'None 3c $ Noneção', ['a', 'b'], True, '$a ${b}c $$ $ação')
t.substitute(a=1)
#> KeyError: 'b'
string.Template("ok\nR$ 10").substitute()
#> ValueError: Invalid placeholder in string: line 2, col 2
string.Template("R$ 10 ${x").safe_substitute(), string.Template("$1").is_valid()
#> ('R$ 10 ${x', False)
class Arroba(string.Template):
    delimiter = "@"
    idpattern = r"[a-z.]+"
Arroba("@a.b @@ $x @{c}").substitute({"a.b": 1, "c": 2})
#> '1 @ $x 2'
list(string.Formatter().parse("a{{ {x!r:>{w}} {0[a:b].c}}}{}"))
#> [('a{', None, None, None), (' ', 'x', '>{w}', 'r'), (' ', '0[a:b].c', '', None), ('}', None, None, None), ('', '', '', None)]
class Tolerante(string.Formatter):
    def get_value(self, key, args, kwargs):
        return kwargs.get(key, "{" + key + "}") if isinstance(key, str) else super().get_value(key, args, kwargs)
Tolerante().format("{a:>{w}} {falta} {!r} {d[k]} {n.real:.1f}", "x", a=1, w=3, d={"k": 2}, n=5)
#> "  1 {falta} 'x' 2 5.0"
string.Formatter().format("{} {0}", 1)
#> ValueError: cannot switch from manual field specification to automatic field numbering
list(string.Formatter().parse("{a"))
#> ValueError: expected '}' before end of string
textwrap.dedent("\n    a\n      b\n  \n    c\n    "), textwrap.dedent("\ta\n  b"), textwrap.dedent("  a\r\n  \r\n  b")
#> ('\na\n  b\n\nc\n', '\ta\n  b', 'a\r\n\r\nb')
textwrap.indent("a\n\n b\n", "> "), textwrap.indent("a\n\nb", "> ", lambda line: True)
#> ('> a\n\n>  b\n', '> a\n> \n> b')
textwrap.wrap("Carga diária de guarda-chuvas -- e mais--coisas, supercalifragilístico.", 12)
#> ['Carga diária', 'de guarda-', 'chuvas -- e', 'mais--', 'coisas, supe', 'rcalifragilí', 'stico.']
textwrap.fill("a b c d e f", width=6, initial_indent="* ", subsequent_indent="  "), textwrap.shorten("Olá   mundo  cruel", 15), textwrap.shorten("Olá mundo", 5, placeholder="…")
#> ('* a b\n  c d\n  e f', 'Olá mundo cruel', 'Olá…')
textwrap.wrap("12345678", 3), textwrap.wrap(""), textwrap.TextWrapper(width=5, break_long_words=False).wrap("abcdefg hi")
#> (['123', '456', '78'], [], ['abcdefg', 'hi'])
textwrap.wrap("a", 0)
#> ValueError: invalid width 0 (must be > 0)
[unicodedata.normalize(form, "ação ﬁ nº ½") for form in ("NFC", "NFD", "NFKC", "NFKD")], unicodedata.is_normalized("NFD", "é")
#> (['ação ﬁ nº ½', 'ação ﬁ nº ½', 'ação fi no 1⁄2', 'ação fi no 1⁄2'], False)
[unicodedata.category(c) for c in "aÇ1 _-(\u0301\n€ºª²\u0378\ue000\u200b中"], [unicodedata.combining(c) for c in "aé\u0301\u0327\u0344\u0f73한"]
#> (['Ll', 'Lu', 'Nd', 'Zs', 'Pc', 'Pd', 'Ps', 'Mn', 'Cc', 'Sc', 'Lo', 'Lo', 'No', 'Cn', 'Co', 'Cf', 'Lo'], [0, 0, 230, 202, 230, 0, 0])
unicodedata.name("ç"), unicodedata.name("中"), unicodedata.name("\n", None), unicodedata.lookup("latin small letter a with tilde")
#> ('LATIN SMALL LETTER C WITH CEDILLA', 'CJK UNIFIED IDEOGRAPH-4E2D', None, 'ã')
unicodedata.decimal("٣"), unicodedata.digit("7"), unicodedata.decimal("a", -1), unicodedata.east_asian_width("中"), unicodedata.unidata_version
#> (3, 7, -1, 'W', '15.0.0')
unicodedata.normalize("NFD", None)
#> TypeError: normalize() argument 2 must be str, not None
unicodedata.normalize("nfd", "a")
#> ValueError: invalid normalization form
unicodedata.category("ab")
#> TypeError: category() argument must be a unicode character, not str
unicodedata.name("\n")
#> ValueError: no such name
html.escape("<a href='x'>\"&"), html.escape("'<", quote=False), html.unescape("S&atilde;o &amp;lt; &#231;&#xE7 &#128;&#1;&#0; &copy2 &nada; a&b &#99999999999;")
#> ('&lt;a href=&#x27;x&#x27;&gt;&quot;&amp;', "'&lt;", 'São &lt; çç €� ©2 &nada; a&b �')
[fnmatch.fnmatch("a/Vendas_01.csv", p) for p in ("*.csv", "*.CSV", "a?V*[0-9][!2].*", "[", "*[]_]*", "*[9-0]*", "[!9-0]*")], fnmatch.filter(["a1", "b"], "a*")
#> ([True, False, True, False, True, False, True], ['a1'])
[(os.path.split(p), os.path.splitext(p), os.path.normpath(p)) for p in ("", "/", "//a//b/", "a/.env", "a.b/c.tar.gz", "../a/./..", "...x.")]
#> [(('', ''), ('', ''), '.'), (('/', ''), ('/', ''), '/'), (('//a//b', ''), ('//a//b/', ''), '//a/b'), (('a', '.env'), ('a/.env', ''), 'a/.env'), (('a.b', 'c.tar.gz'), ('a.b/c.tar', '.gz'), 'a.b/c.tar.gz'), (('../a/.', '..'), ('../a/./..', ''), '..'), (('', '...x.'), ('...x', '.'), '...x.')]
os.path.join("a", "b/", "c", ""), os.path.join("a", "/b"), os.path.join("", "a"), os.path.basename("C:\\x\\y.csv"), os.path.dirname("/a"), os.path.commonprefix(["ação", "açúcar"])
#> ('a/b/c/', '/b', 'a', 'C:\\x\\y.csv', '/', 'aç')
os.path.join("a", None)
#> TypeError: join() argument must be str, bytes, or os.PathLike object, not 'NoneType'
os.path.exists("x")
#! os.path.exists
data = {"lojas": [{"nome": "Centro", "id": i, "tags": ("a",)} for i in range(3)], "b": "x" * 90}
pprint.pprint(data)
#| {'b': 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx',
#|  'lojas': [{'id': 0, 'nome': 'Centro', 'tags': ('a',)},
#|            {'id': 1, 'nome': 'Centro', 'tags': ('a',)},
#|            {'id': 2, 'nome': 'Centro', 'tags': ('a',)}]}
pprint.pformat(data, indent=4, width=30, sort_dicts=False), pprint.pformat({"b": 1, "a": 2})
#> ("{   'lojas': [   {   'nome': 'Centro',\n                     'id': 0,\n                     'tags': (   'a',)},\n                 {   'nome': 'Centro',\n                     'id': 1,\n                     'tags': (   'a',)},\n                 {   'nome': 'Centro',\n                     'id': 2,\n                     'tags': (   'a',)}],\n    'b': 'xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx'}", "{'a': 2, 'b': 1}")
pprint.pformat("a b " * 30)
#! pformat
