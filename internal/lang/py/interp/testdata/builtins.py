# Numbers
7 // 2, -7 // 2, 7 % -3, -7 % 3, divmod(-7, 2), 7 / 2, 2 ** 10, 2 ** 64, -2 ** 63 // -1, 1 << 70, -(1 << 70) >> 3, True + True, True & False, True | 2, -True
#> (3, -4, -2, 2, (-4, 1), 3.5, 1024, 18446744073709551616, 9223372036854775808, 1180591620717411303424, -147573952589676412928, 2, False, 3, -1)
9223372036854775807 + 1, -9223372036854775807 - 2, 3037000500 * 3037000500, -(-2 ** 63), abs(-2 ** 63), 10 ** 30 / 3, (2 ** 53 + 1) / 1, 0 / -5, -2 ** 63 * -1, -2 ** 63 * 1
#> (9223372036854775808, -9223372036854775809, 9223372037000250000, 9223372036854775808, 9223372036854775808, 3.333333333333333e+29, 9007199254740992.0, -0.0, 9223372036854775808, -9223372036854775808)
7.5 // 2, -7.5 % 2, divmod(7.5, -2), 1e308 * 10, 2 ** 0.5, 1.1 ** 12, 10 ** -3, 1.05 ** (1 / 12), (-8) ** 3.0, 0.1 + 0.2, 5 % -0.5, 0.0 * -1
#> (3.0, 0.5, (-4.0, -0.5), inf, 1.4142135623730951, 3.138428376721003, 0.001, 1.0040741237836484, -512.0, 0.30000000000000004, -0.0, -0.0)
1 / 0
#> ZeroDivisionError: division by zero
1 // 0
#> ZeroDivisionError: integer division or modulo by zero
1 % 0
#> ZeroDivisionError: integer modulo by zero
1.0 / 0
#> ZeroDivisionError: float division by zero
1.0 // 0
#> ZeroDivisionError: float floor division by zero
1.0 % 0
#> ZeroDivisionError: float modulo
divmod(1.0, 0)
#> ZeroDivisionError: float divmod()
0 ** -1
#> ZeroDivisionError: 0.0 cannot be raised to a negative power
10.0 ** 400
#> OverflowError: (34, 'Numerical result out of range')
float(10 ** 400)
#> OverflowError: int too large to convert to float
1 << -1
#> ValueError: negative shift count
(-8) ** 0.5
#! a complex number
2 ** 53 + 1 == 2.0 ** 53, 10 ** 400 < float("inf"), 1 == 1.0 == True, float("nan") == float("nan"), float("nan") < 1, 10 ** 20 > 1e19
#> (False, True, True, False, False, True)
[round(x) for x in (0.5, 1.5, 2.5, -0.5, 1e20)], round(2.675, 2), round(1250, -2), round(1350, -2), round(-15.0, -1), round(5, 2), round(-0.04, 1), round(True), round(1e300, 400)
#> ([0, 2, 2, 0, 100000000000000000000], 2.67, 1200, 1400, -20.0, 5, -0.0, 1, 1e+300)
round(float("nan"))
#> ValueError: cannot convert float NaN to integer
int(" -1_0 "), int("ff", 16), int("0b11", 0), int("0x1f", 16), int(-3.9), int(True), int("١٢"), int(b"12"), int("007"), int(1e20), int()
#> (-10, 255, 3, 31, -3, 1, 12, 12, 7, 100000000000000000000, 0)
int("1.5")
#> ValueError: invalid literal for int() with base 10: '1.5'
int("")
#> ValueError: invalid literal for int() with base 10: ''
int("1__0")
#> ValueError: invalid literal for int() with base 10: '1__0'
int(None)
#> TypeError: int() argument must be a string, a bytes-like object or a real number, not 'NoneType'
int([1])
#> TypeError: int() argument must be a string, a bytes-like object or a real number, not 'list'
int(float("inf"))
#> OverflowError: cannot convert float infinity to integer
float(" 1e3 "), float("-inf"), float("Infinity"), float("1_0.5"), float(".5"), float("5."), float("1e999"), float(True), float("-nan")
#> (1000.0, -inf, inf, 10.5, 0.5, 5.0, inf, 1.0, nan)
float("1,5")
#> ValueError: could not convert string to float: '1,5'
float("0x10")
#> ValueError: could not convert string to float: '0x10'
float(None)
#> TypeError: float() argument must be a string or a real number, not 'NoneType'
1e16, 1e15, 1e-5, 0.0001, 123456789.123456789, -0.0, 1e22, 5e-324, 1234567.0
#> (1e+16, 1000000000000000.0, 1e-05, 0.0001, 123456789.12345679, -0.0, 1e+22, 5e-324, 1234567.0)
bin(-5), oct(8), hex(255), pow(2, 10, 7), pow(3, -1, 7), pow(2, 3, -5), (255).bit_length(), (7).bit_count(), (2.0).is_integer(), (0.75).as_integer_ratio()
#> ('-0b101', '0o10', '0xff', 2, 5, -2, 8, 3, True, (3, 4))
(258).to_bytes(2, "little"), (-2).to_bytes(2, "big", signed=True), int.from_bytes(b"\xff\xfe", "big", signed=True), int.from_bytes([1, 0])
#> (b'\x02\x01', b'\xff\xfe', -2, 256)
(256).to_bytes(1, "big")
#> OverflowError: int too big to convert
sum([0.1] * 10), sum([1, 2.5, True]), sum([1e100, 1.0, -1e100]), sum([[1], [2]], []), sum([], 0.0), sum(range(5), start=10), sum([2 ** 63, 0.1, 0.2])
#> (1.0, 4.5, 1.0, [1, 2], 0.0, 20, 9.223372036854776e+18)
sum(["a"])
#> TypeError: unsupported operand type(s) for +: 'int' and 'str'
sum(["a"], "")
#> TypeError: sum() can't sum strings [use ''.join(seq) instead]
hash(-1), hash(2 ** 61), hash(1.5), hash(10 ** 30), hash((1, 2.0, None)), hash(frozenset([1, 2])), hash(()), hash(True)
#> (-2, 1, 1152921504606846977, 465258685558744706, 691707236985453663, -1826646154956904602, 5740354900026072187, 1)
str(10 ** 5000)
#> ValueError: Exceeds the limit (4300 digits) for integer string conversion; use sys.set_int_max_str_digits() to increase the limit

# Operand errors
"a" + 1
#> TypeError: can only concatenate str (not "int") to str
1 + "a"
#> TypeError: unsupported operand type(s) for +: 'int' and 'str'
[1] + (2,)
#> TypeError: can only concatenate list (not "tuple") to list
b"a" + "b"
#> TypeError: can't concat str to bytes
"a" * 1.5
#> TypeError: can't multiply sequence by non-int of type 'float'
None - 1
#> TypeError: unsupported operand type(s) for -: 'NoneType' and 'int'
None < 1
#> TypeError: '<' not supported between instances of 'NoneType' and 'int'
-"a"
#> TypeError: bad operand type for unary -: 'str'
2 ** "a"
#> TypeError: unsupported operand type(s) for ** or pow(): 'int' and 'str'
(1, "a") < (1, 2)
#> TypeError: '<' not supported between instances of 'str' and 'int'
len(5)
#> TypeError: object of type 'int' has no len()
5[0]
#> TypeError: 'int' object is not subscriptable
None[0]
#> TypeError: 'NoneType' object is not subscriptable
5()
#> TypeError: 'int' object is not callable
1 in 5
#> TypeError: argument of type 'int' is not iterable
1 in "a"
#> TypeError: 'in <string>' requires string as left operand, not int
"a"["b"]
#> TypeError: string indices must be integers, not 'str'
[1]["b"]
#> TypeError: list indices must be integers or slices, not str
"a"[1]
#> IndexError: string index out of range
()[0]
#> IndexError: tuple index out of range
[][0] = 1
#> IndexError: list assignment index out of range
(1,)[0] = 1
#> TypeError: 'tuple' object does not support item assignment
"a"[0] = "b"
#> TypeError: 'str' object does not support item assignment
del (1,)[0]
#> TypeError: 'tuple' object doesn't support item deletion
[1][::0]
#> ValueError: slice step cannot be zero
[1][1.5:]
#> TypeError: slice indices must be integers or None or have an __index__ method
None.upper()
#> AttributeError: 'NoneType' object has no attribute 'upper'
"a".uper()
#> AttributeError: 'str' object has no attribute 'uper'
"a".x = 1
#> AttributeError: 'str' object has no attribute 'x'
{[]: 1}
#> TypeError: unhashable type: 'list'
range(1.5)
#> TypeError: 'float' object cannot be interpreted as an integer

# Iteration
list(zip("ab", range(5), [7, 8, 9])), list(zip()), list(map(pow, [2, 3], [2, 2])), list(filter(None, [0, 1, "", "a"])), list(enumerate("ab", 1)), list(reversed("aé")), list(reversed(range(1, 10, 3)))
#> ([('a', 0, 7), ('b', 1, 8)], [], [4, 9], [1, 'a'], [(1, 'a'), (2, 'b')], ['é', 'a'], [7, 4, 1])
list(zip("ab", "a", strict=True))
#> ValueError: zip() argument 2 is shorter than argument 1
list(zip("a", "a", "ab", strict=True))
#> ValueError: zip() argument 3 is longer than arguments 1-2
list(iter([1, 2, 0, 3].pop, 0)), any([]), all([]), any(x > 1 for x in [1, 2]), all("a")
#> ([3], False, True, True, True)
min("b", "a"), max([1, 3, 2], key=lambda n: -n), max([], default=None), min([(1, "b"), (1, "a")]), max(1, 1.0), min({"b": 1, "a": 2})
#> ('a', 1, None, (1, 'a'), 1, 'a')
max([])
#> ValueError: max() iterable argument is empty
max(1)
#> TypeError: 'int' object is not iterable
max([1, "a"])
#> TypeError: '>' not supported between instances of 'str' and 'int'
sorted(["b", "A", "é", "a"]), sorted(["b", "A", "a"], key=str.lower, reverse=True), sorted({2: 0, 1: 0}), sorted([3, float("nan"), 1, 2])
#> (['A', 'a', 'b', 'é'], ['b', 'A', 'a'], [1, 2], [3, nan, 1, 2])
sorted([1, None])
#> TypeError: '<' not supported between instances of 'NoneType' and 'int'
sorted([(n * 7919 % 101, n) for n in range(200)], key=lambda p: p[0] // 10, reverse=True)[::37]
#> [(100, 32), (87, 145), (69, 115), (41, 102), (23, 72), (5, 42)]
r = range(2, 20, 3); r, len(r), r[-1], r[1:4], r[::-2], 8 in r, 9 in r, 20 in r, -1 in r, 8.0 in r, r.index(11), r == range(2, 18, 3), bool(range(0)), list(range(5, 0, -2))
#> (range(2, 20, 3), 6, 17, range(5, 14, 3), range(17, -1, -6), True, False, False, False, True, 3, True, False, [5, 3, 1])
next([1])
#> TypeError: 'list' object is not an iterator
reversed({1})
#> TypeError: 'set' object is not reversible

# Lists and tuples
x = list(range(8)); x[1:3] = "abc"; del x[::3]; x.insert(-1, "i"); x.insert(99, "z"); x[::-2] = [0, 0, 0, 0]; x, x.pop(), x.pop(0), x.count(0), x.index(0, 1), x[-99:2], x[5:1]
#> ([0, 3, 0, 6, 0, 7], 0, 'a', 3, 2, [0, 3], [])
x = [3, 1, 2]; y = x; x += (4,); x *= 2; x.sort(reverse=True); x.remove(4); x.reverse(); y, x is y, [0] * -1, [[1]] * 2, (1,) * 2 + (), [1, 2] < [1, 2, 0]
#> ([1, 1, 2, 2, 3, 3, 4], True, [], [[1], [1]], (1, 1), True)
x.extend(x); len(x), x.copy() == x, x.clear(), x
#> (14, True, None, [])
x.pop()
#> IndexError: pop from empty list
[1].pop(3)
#> IndexError: pop index out of range
[1].remove(2)
#> ValueError: list.remove(x): x not in list
[1].index("a")
#> ValueError: 'a' is not in list
(1,).index(2)
#> ValueError: tuple.index(x): x not in tuple
[1, 2, 3][::2] = [1]
#> ValueError: attempt to assign sequence of size 1 to extended slice of size 2
x = [1, 2, 3, 4]
for n in x:
    x.remove(n)
x.append(x); x
#> [2, 4, [...]]

# Dicts
d = dict([("a", 1)], b=2); d.update({"c": 3}, a=0); d.update([("d", 4)]); d |= {"e": 5}; d.pop("b"), d.pop("z", None), d.setdefault("f", []), d.popitem(), d.get("z", 1), d | {"a": 9}, list(reversed(d))
#> (2, None, [], ('f', []), 1, {'a': 9, 'c': 3, 'd': 4, 'e': 5}, ['e', 'd', 'c', 'a'])
d.keys(), d.values(), d.items(), "a" in d.keys(), ("a", 0) in d.items(), 5 in d.values(), d.keys() == set(d), sorted(d.keys() - ["a"]), d.keys() & {"a", "z"}, dict.fromkeys([2, 1, 2])
#> (dict_keys(['a', 'c', 'd', 'e']), dict_values([0, 3, 4, 5]), dict_items([('a', 0), ('c', 3), ('d', 4), ('e', 5)]), True, True, True, True, ['c', 'd', 'e'], {'a'}, {2: None, 1: None})
d["z"]
#> KeyError: 'z'
d[(1, 2)]
#> KeyError: (1, 2)
{}.popitem()
#> KeyError: 'popitem(): dictionary is empty'
dict(["abc"])
#> ValueError: dictionary update sequence element #0 has length 3; 2 is required
dict([1])
#> TypeError: cannot convert dictionary update sequence element #0 to a sequence
for key in d:
    d[key + "x"] = 1
#> RuntimeError: dictionary changed size during iteration
for key in d:
    d[key] = 0
big = {n: n for n in range(1000)}
for n in range(0, 1000, 3):
    del big[n]
big[0] = 0; len(big), list(big)[:3], list(big)[-2:], big == dict(reversed(big.items()))
#> (667, [1, 2, 4], [998, 0], True)

# Sets
{3, 1, 2}, set([100, 8, 16, 1]), {100, 8, 16, 1}, [n for n in {100, 8, 16, 1, 24}], frozenset([1]), set(), {1.0, 1, True}, {(1, 2), (2, 1), (0, 0)}, {-1, -2, 0.5}
#> ({1, 2, 3}, {8, 16, 100, 1}, {8, 16, 100, 1}, [1, 100, 8, 16, 24], frozenset({1}), set(), {1.0}, {(1, 2), (2, 1), (0, 0)}, {0.5, -1, -2})
s = {1, 2, 3}; s | {4}, s & {2, 9}, s - {1}, s ^ {3, 4}, s <= s, s < s, s.issuperset([1]), s.isdisjoint([7]), s.union([5], (6,)), {1} in {frozenset([1])}, s == frozenset(s)
#> ({1, 2, 3, 4}, {2}, {2, 3}, {1, 2, 4}, True, False, True, True, {1, 2, 3, 5, 6}, True, True)
s.remove(9)
#> KeyError: 9
set().pop()
#> KeyError: 'pop from an empty set'
s | [1]
#> TypeError: unsupported operand type(s) for |: 'set' and 'list'
{{1}}
#> TypeError: unhashable type: 'set'
for n in s:
    s.add(n + 10)
#> RuntimeError: Set changed size during iteration

# Bytes
b = "ação".encode(); b, len(b), b[1], b[1:3], list(b[:2]), b.decode(), b.hex(), bytes.fromhex("61 62"), b.upper(), b"a,b".split(b","), b" a\n".strip(), b"-".join([b"a", b"b"]), b.startswith(b"a"), 97 in b, b.find(111), b"%s=%d" % (b"a", 1), b"a".ljust(3), bytes(2), bytes([1]), str(b"a'"), str(b, "utf-8")
#> (b'a\xc3\xa7\xc3\xa3o', 6, 195, b'\xc3\xa7', [97, 195], 'ação', '61c3a7c3a36f', b'ab', b'A\xc3\xa7\xc3\xa3O', [b'a', b'b'], b'a', b'a-b', True, True, 5, b'a=1', b'a  ', b'\x00\x00', b'\x01', 'b"a\'"', 'ação')
"ação€".encode("latin-1", "replace"), "ação€".encode("cp1252"), "ação".encode("ascii", "ignore"), "é".encode("utf-16"), "é".encode("utf-16-be"), "é".encode("ascii", "xmlcharrefreplace"), b"\xef\xbb\xbfa".decode("utf-8-sig"), b"a\xffb\xe2\x82".decode(errors="replace"), b"\xff\xfea\x00".decode("utf-16"), b"\x80\xe9".decode("cp1252")
#> (b'a\xe7\xe3o?', b'a\xe7\xe3o\x80', b'ao', b'\xff\xfe\xe9\x00', b'\x00\xe9', b'&#233;', 'a', 'a�b�', 'a', '€é')
"ação".encode("ascii")
#> UnicodeEncodeError: 'ascii' codec can't encode characters in position 1-2: ordinal not in range(128)
"€".encode("latin1")
#> UnicodeEncodeError: 'latin-1' codec can't encode character '\u20ac' in position 0: ordinal not in range(256)
b"\xe7a".decode()
#> UnicodeDecodeError: 'utf-8' codec can't decode byte 0xe7 in position 0: invalid continuation byte
b"\xff".decode()
#> UnicodeDecodeError: 'utf-8' codec can't decode byte 0xff in position 0: invalid start byte
b"\xe2\x82".decode()
#> UnicodeDecodeError: 'utf-8' codec can't decode bytes in position 0-1: unexpected end of data
b"\xe7".decode("ascii")
#> UnicodeDecodeError: 'ascii' codec can't decode byte 0xe7 in position 0: ordinal not in range(128)
b"\x81".decode("cp1252")
#> UnicodeDecodeError: 'charmap' codec can't decode byte 0x81 in position 0: character maps to <undefined>
b"a".replace("a", "b")
#> TypeError: a bytes-like object is required, not 'str'
bytes("a")
#> TypeError: string argument without an encoding
",".join([1])
#> TypeError: sequence item 0: expected str instance, int found
a = bytearray(b"ab"); a.append(99); a[0] ^= 1; a += b"d"; a, bytes(a), a.decode(), a == b"`bcd", a[1:], a.hex()
#> (bytearray(b'`bcd'), b'`bcd', '`bcd', True, bytearray(b'bcd'), '60626364')

# Text
s = "ação 😀"; len(s), s[1], s[-1], s[::-1], s[1:3], s.find("o"), s.upper(), s.center(9, "*"), ord(s[-1]), chr(231), ascii(s), repr("a'b"), repr("a'\"\n\x00\u200b")
#> (6, 'ç', '😀', '😀 oãça', 'çã', 3, 'AÇÃO 😀', '**ação 😀*', 128512, 'ç', "'a\\xe7\\xe3o \\U0001f600'", '"a\'b"', '\'a\\\'"\\n\\x00\\u200b\'')
long = "aç" * 100; len(long), long[151], long[63:66], long.find("a", 77), long.rfind("ç", 0, 100), long[-1:]
#> (200, 'ç', 'çaç', 78, 99, 'ç')
grown = "x" * 600; first = grown + "a"; second = first + "b"; third = first + "c"; fourth = second + "d"; first[-2:], second[-2:], third[-2:], fourth[-3:]
#> ('xa', 'ab', 'ac', 'abd')
def grow(text):
    seen = []
    while len(text) < 700:
        text += "abc" if len(text) < 600 else "çé"
        seen.append(text[-1] + text[len(text) // 2] + text[:590][-1:])
    return len(text), "".join(seen[-60::7])
grow(""), grow("é")
#> ((700, 'cbccabécbéabébbécbéabébbécb'), (701, 'cbcccaébaécaéaaébaécaéaaéba'))
"they're ÉLAN_vital 3rd".title(), "ǆß".capitalize(), "ß".upper(), "ΟΔΟΣ Σ".lower(), "Straße".casefold(), "aB".swapcase(), "İ".lower()
#> ("They'Re Élan_Vital 3Rd", 'ǅß', 'SS', 'οδος σ', 'strasse', 'Ab', 'i̇')
"a".translate(str.maketrans("ab", "xy", "c")), "abc".translate(str.maketrans({"a": "AA", "b": None})), "-5".zfill(4), "a\tb".expandtabs(4)
#> ('x', 'AAc', '-005', 'a   b')
"{0[a]} {0[1]} {x.real} {0[a]!r:>{w}}".format({"a": "s", 1: "i"}, x=2, w=5), "{{{}}}".format(1), "%(a)s %%" % {"a": 1}, "%s" % [1], "%s" % (1,), "%*d|%-4s|%.2s" % (3, 1, "a", "xyz")
#> ("s i 2   's'", '{1}', '1 %', '[1]', '1', '  1|a   |xy')
"{} {}".format(1)
#> IndexError: Replacement index 1 out of range for positional args tuple
"{a}".format()
#> KeyError: 'a'
"{} {0}".format(1)
#> ValueError: cannot switch from automatic field numbering to manual field specification
"{".format()
#> ValueError: Single '{' encountered in format string
"%s %s" % (1,)
#> TypeError: not enough arguments for format string
"%s" % (1, 2)
#> TypeError: not all arguments converted during string formatting
"%d" % "1"
#> TypeError: %d format: a real number is required, not str
"LIKE 'a%' AND %s" % 1
#> ValueError: unsupported format character ''' (0x27) at index 8
f"{None:>5}"
#> TypeError: unsupported format string passed to NoneType.__format__
f"{'a':d}"
#> ValueError: Unknown format code 'd' for object of type 'str'
f"{1.5:d}"
#> ValueError: Unknown format code 'd' for object of type 'float'
f"{[1]:5}"
#> TypeError: unsupported format string passed to list.__format__
"a".split("")
#> ValueError: empty separator
"a".index("b")
#> ValueError: substring not found
"a".startswith(["a"])
#> TypeError: startswith first arg must be str or a tuple of str, not list
"a".replace(None, "")
#> TypeError: replace() argument 1 must be str, not None
isinstance(True, int), isinstance(1, (str, float)), type(None), type(1.0).__name__, callable(len), hasattr("a", "__len__"), hasattr(1, "__iter__"), hasattr([], "__iter__"), hasattr("a", "strftime")
#> (True, False, <class 'NoneType'>, 'float', True, True, False, True, False)
sorted("ba", key={"a": 2, "b": 1}.__getitem__), list(map(str.strip, [" a "])), list(filter({1}.__contains__, [1, 2])), list(map("{:02}".format, [1]))
#> (['b', 'a'], ['a'], [1], ['01'])
"a".split(",", limit=1)
#! unexpected keyword argument 'limit'
