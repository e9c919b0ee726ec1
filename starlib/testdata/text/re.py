import re
re.findall(r"\w+", "ação, coração_1 ² ½ e\u0301 ٣")
#> ['ação', 'coração_1', '²', '½', 'e', '٣']
re.findall(r"\d", "1٣²"), re.findall(r"\d", "1٣²", re.A), re.split(r"\s", "a\x1cb\xa0c\u200bd")
#> (['1', '٣'], ['1'], ['a', 'b', 'c\u200bd'])
re.search(r"ç(ã)o", "a ação").span(1), re.search("o", "😀ação").start()
#> ((4, 5), 4)
re.match(r"(?P<a>x)(y)(?P<b>z)?", "xy").groups(), re.match(r"(?P<a>x)(y)(?P<b>z)?", "xy").groupdict("-")
#> (('x', 'y', None), {'a': 'x', 'b': '-'})
m = re.compile(r"(?P<dia>\d\d)/(\d\d)(/\d+)?").search("em 05/03 ou", 1, 9)
m, m[0], m["dia"], m.group(1, 2, "dia"), m.span(3), m.pos, m.endpos, m.lastindex, m.lastgroup, m.string, m.re
#> (<re.Match object; span=(3, 8), match='05/03'>, '05/03', '05', ('05', '03', '05'), (-1, -1), 1, 9, 2, None, 'em 05/03 ou', re.compile('(?P<dia>\\d\\d)/(\\d\\d)(/\\d+)?'))
m.expand(r"\2-\g<dia>\3\n\g<0>"), m.start(), m.end("dia"), bool(m), m.re.groupindex["dia"], m.re.groups
#> ('03-05\n05/03', 3, 5, True, 1, 3)
m.group(4)
#> IndexError: no such group
m.group("mes")
#> IndexError: no such group
re.sub(r"x*", "-", "abxd"), re.split(r"\b", "um dois"), re.split(r"(,)|;", "a,b;c"), re.findall(r"|a", "aa")
#> ('-a-b--d-', ['', 'um', ' ', 'dois', ''], ['a', ',', 'b', None, 'c'], ['', 'a', '', 'a', ''])
re.sub(r"(?<!^)(?=[A-Z])", "_", "DataDeEmissão"), re.sub(r"(?<=\d)(?=(\d{3})+$)", ".", "1234567")
#> ('Data_De_Emissão', '1.234.567')
re.sub(r"[\W_]+", "-", "São_Paulo / SP"), re.sub(r"[^\W\d_]", "*", "nº 12_aé"), re.sub(r"[^\S\n]+", " ", "a \t b\n c")
#> ('São-Paulo-SP', '** 12_**', 'a b\n c')
re.sub("a", r"\\\.\t\0\101", "a"), re.subn("a", "b", "aaa", count=2), re.sub("a", "b", "aaa", 1), re.sub("a", "b", "aaa", -1)
#> ('\\\\.\t\x00A', ('bba', 2), 'baa', 'aaa')
re.sub("a", lambda m: None, "bab"), re.sub(r"\d+", lambda m: str(int(m[0]) * 2), "3 e 40")
#> ('bb', '6 e 80')
re.sub("a", lambda m: 1, "a")
#> TypeError: sequence item 0: expected str instance, int found
re.sub("a", 1, "a")
#> TypeError: decoding to str: need a bytes-like object, int found
re.sub("a", r"\1", "a")
#> error: invalid group reference 1 at position 1
re.sub("a", r"\d", "b")
#> error: bad escape \d at position 0
re.sub("a", "C:\\", "a")
#> error: bad escape (end of pattern) at position 2
re.sub("a", r"\g<x>", "a")
#> IndexError: unknown group name 'x'
re.sub("a", "", None)
#> TypeError: expected string or bytes-like object, got 'NoneType'
re.match("a", 12)
#> TypeError: expected string or bytes-like object, got 'int'
re.match(b"a", "a")
#> TypeError: cannot use a bytes pattern on a string-like object
re.match("a", b"a")
#> TypeError: cannot use a string pattern on a bytes-like object
re.compile(None)
#> TypeError: first argument must be string or compiled pattern
re.compile(re.compile("a"), re.I)
#> ValueError: cannot process flags argument with a compiled pattern
re.findall(rb"\w+", "ação".encode()), re.sub(b"\xe7", rb"\\", b"a\xe7"), re.compile(b"a").flags
#> ([b'a', b'o'], b'a\\', 0)
re.escape("a.b*c ç_1-#&~/:!\n"), re.escape(b"a.b")
#> ('a\\.b\\*c\\ ç_1\\-\\#\\&\\~/:!\\\n', b'a\\.b')
re.fullmatch(r"a|ab", "ab"), re.match(r"a$", "a\n"), re.match(r"a\Z", "a\n"), re.search(r"\B", ""), re.findall(r"(?m)^\w|\w$", "ab\ncd\n")
#> (<re.Match object; span=(0, 2), match='ab'>, <re.Match object; span=(0, 1), match='a'>, None, None, ['a', 'b', 'c', 'd'])
re.findall("[ç-é]|ß|k|i", "ÇÉẞKİıI", re.I), re.findall("k|ç", "KKÇ", re.I | re.A), re.match(r"(?i)(ã)\1", "ãÃ")
#> (['Ç', 'É', 'ẞ', 'K', 'İ', 'ı', 'I'], ['K', 'K'], <re.Match object; span=(0, 2), match='ãÃ'>)
re.findall(r"""(\d+)  # número
    [ ]\# (?-x: a)""", "12 # a", re.X)
#> ['12']
re.findall(r"a{,2}|x{|y{a}|z{}", "aaax{y{a}z{}"), re.findall(r"[]a-]|[^]\w]|[[:x]", "]a-!["), re.findall(r"[a-z-[aeiou]]", "a]-]")
#> (['aa', 'a', '', 'x{', '', 'y{a}', '', 'z{}', ''], [']', 'a', '-', '!', '['], ['a]', '-]'])
re.match(r"(<)?\w+(?(1)>|$)", "<a>"), re.match(r"(?>a*)a", "aa"), re.match(r"a*+a", "aa"), re.match(r"(?P<q>['\"]).*?(?P=q)", "'a\"b'c")
#> (<re.Match object; span=(0, 3), match='<a>'>, None, None, <re.Match object; span=(0, 5), match='\'a"b\''>)
re.findall(r"\x41\u00e7\U0001F600\0\07\177[\b\1]", "Aç😀\0\7\177\b"), re.sub("[\U00010000-\U0010ffff]", "", "a😀"), re.findall(r"[\ud800-\udfff]", "a")
#> (['Aç😀\x00\x07\x7f\x08'], 'a', [])
[(t.lastgroup, t[0]) for t in re.finditer(r"(?P<n>\d+(\.\d+)?)|(?P<op>[-+])|(?P<id>\w+)", "1.5+x")]
#> [('n', '1.5'), ('op', '+'), ('id', 'x')]
re.I, re.I | re.M, re.I | re.A | re.S, str(re.S), f"{re.X}", int(re.M), re.I == 2, re.NOFLAG, 0 | re.I, isinstance(re.I, int), re.RegexFlag.DOTALL
#> (re.IGNORECASE, re.IGNORECASE|re.MULTILINE, re.ASCII|re.IGNORECASE|re.DOTALL, 're.DOTALL', 're.VERBOSE', 8, True, re.NOFLAG, re.IGNORECASE, True, re.DOTALL)
re.compile("a", re.I | re.M), re.compile("(?s)a").flags, re.compile("a") == re.compile("a"), isinstance(m, re.Match), isinstance(m.re, re.Pattern)
#> (re.compile('a', re.IGNORECASE|re.MULTILINE), 48, True, True, True)
re.compile("a").match("ba", 1), re.compile("^a").search("ba", 1), re.compile("(?<=b)a").search("ba", 1), re.compile("a$").search("ab", 0, 1)
#> (<re.Match object; span=(1, 2), match='a'>, None, <re.Match object; span=(1, 2), match='a'>, <re.Match object; span=(0, 1), match='a'>)
re.compile("a").findall("aaa", pos=-5, endpos=2), re.split(",", "a,b,c", maxsplit=1), re.findall("(a)(b)?", "aab")
#> (['a', 'a'], ['a', 'b,c'], [('a', ''), ('a', 'b')])
len(re.match(r"(?:a|b)*", "ab" * 100000)[0])
#> 200000
def fault(pattern):
    try:
        re.compile(pattern)
    except re.error as e:
        return str(e), e.msg, e.pos
for pattern in ["(", ")", "[a", "*", "a**", "a{2,1}", "\\", r"\p{L}", "(?<n>a)", "(?<=a+)", "[z-a]", r"[\w-.]", r"\1", r"(a\1)", "a(?i)", "(?P<1>a)",
                "(?P<a>)(?P<a>)", "(?P=x)", "(?z)", "(?", "(?#", r"\x1", r"\z", "a\n(", "(?(2)a)", "(a)(?(1)a|b|c)", "(?i", "(?-:a)", r"\400", "(?P<a"]:
    print(fault(pattern))
#| ('missing ), unterminated subpattern at position 0', 'missing ), unterminated subpattern', 0)
#| ('unbalanced parenthesis at position 0', 'unbalanced parenthesis', 0)
#| ('unterminated character set at position 0', 'unterminated character set', 0)
#| ('nothing to repeat at position 0', 'nothing to repeat', 0)
#| ('multiple repeat at position 2', 'multiple repeat', 2)
#| ('min repeat greater than max repeat at position 2', 'min repeat greater than max repeat', 2)
#| ('bad escape (end of pattern) at position 0', 'bad escape (end of pattern)', 0)
#| ('bad escape \\p at position 0', 'bad escape \\p', 0)
#| ('unknown extension ?<n at position 1', 'unknown extension ?<n', 1)
#| ('look-behind requires fixed-width pattern', 'look-behind requires fixed-width pattern', None)
#| ('bad character range z-a at position 1', 'bad character range z-a', 1)
#| ('bad character range \\w-. at position 1', 'bad character range \\w-.', 1)
#| ('invalid group reference 1 at position 1', 'invalid group reference 1', 1)
#| ('cannot refer to an open group at position 2', 'cannot refer to an open group', 2)
#| ('global flags not at the start of the expression at position 1', 'global flags not at the start of the expression', 1)
#| ("bad character in group name '1' at position 4", "bad character in group name '1'", 4)
#| ("redefinition of group name 'a' as group 2; was group 1 at position 11", "redefinition of group name 'a' as group 2; was group 1", 11)
#| ("unknown group name 'x' at position 4", "unknown group name 'x'", 4)
#| ('unknown extension ?z at position 1', 'unknown extension ?z', 1)
#| ('unexpected end of pattern at position 2', 'unexpected end of pattern', 2)
#| ('missing ), unterminated comment at position 0', 'missing ), unterminated comment', 0)
#| ('incomplete escape \\x1 at position 0', 'incomplete escape \\x1', 0)
#| ('bad escape \\z at position 0', 'bad escape \\z', 0)
#| ('missing ), unterminated subpattern at position 2 (line 2, column 1)', 'missing ), unterminated subpattern', 2)
#| ('invalid group reference 2 at position 3', 'invalid group reference 2', 3)
#| ('conditional backref with more than two branches at position 11', 'conditional backref with more than two branches', 11)
#| ('missing -, : or ) at position 3', 'missing -, : or )', 3)
#| ('missing flag at position 3', 'missing flag', 3)
#| ('octal escape value \\400 outside of range 0-0o377 at position 0', 'octal escape value \\400 outside of range 0-0o377', 0)
#| ('missing >, unterminated name at position 4', 'missing >, unterminated name', 4)
re.compile("a", re.L)
#> ValueError: cannot use LOCALE flag with a str pattern
re.compile(r"\N{EM DASH}")
#! \N
re.Scanner
#! re.Scanner
