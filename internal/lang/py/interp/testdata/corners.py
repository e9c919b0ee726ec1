# Order of evaluation
trace = []
def see(v):
    trace.append(v)
    return v
{see("k"): see("v"), see("k2"): see("v2")}, {see(n): see(-n) for n in [1]}, see(max)(see(1), *see([2]), key=see(None)), see(1) if see(0) else see(2), [t for t in trace if not callable(t)]
#> ({'k': 'v', 'k2': 'v2'}, {1: -1}, 2, 2, ['k', 'v', 'k2', 'v2', 1, -1, 1, [2], None, 0, 2])
trace.clear(); d = {}; see(d)[see("k")] = see("v"); see(d)[see("k")] += see("w"); trace[1:3], trace[4:]
#> ([{'k': 'vw'}, 'k'], ['k', 'w'])
def deep(n):
    try:
        return n + (deep(n - 1) if n else 1 // 0)
    except ZeroDivisionError:
        return 100
deep(3)
#> 106
def interleaved(a):
    yield a + (yield)
one, two = interleaved(1), interleaved(10); next(one), next(two), one.send(2), two.send(20)
#> (None, None, 3, 30)
def rebinding():
    x = 1
    def bump():
        nonlocal x
        x += 1
        return x
    return x + bump() + x
rebinding()
#> 5

# Scopes
x = "global"
def outer():
    x = "outer"
    class Inner:
        x = "class"
        seen = [x for _ in [0]]
        first = [v for v in [x]]
        def get(self): return x
    return Inner.x, Inner.seen, Inner.first, Inner().get()
outer()
#> ('class', ['outer'], ['class'], 'outer')
def late():
    def read(): return value
    try:
        value = 1
    finally:
        before = read()
    value = 2
    return before, read()
late()
#> (1, 2)
def loops():
    out = []
    for i in range(3):
        for j in range(3):
            try:
                try:
                    if j == 1: continue
                    if i == 1: break
                finally:
                    out.append((i, j))
            except KeyError:
                pass
        else:
            out.append("else")
    return out, i, j
loops()
#> ([(0, 0), (0, 1), (0, 2), 'else', (1, 0), (2, 0), (2, 1), (2, 2), 'else'], 2, 2)
def shadows(len, load=1, _=2):
    list = [len]
    return list, load, _
shadows(0)
#> ([0], 1, 2)
def unbound():
    try:
        return missing
    except UnboundLocalError as e:
        missing = str(e)
    return missing
unbound()
#> "cannot access local variable 'missing' where it is not associated with a value"
factor = 2; lazy = (n * factor for n in [1, 2]); factor = 10; list(lazy), list(lazy)
#> ([10, 20], [])
def walrus(rows): return [last := r for r in rows], last, any((hit := r) > 1 for r in rows), hit
walrus([1, 2, 3])
#> ([1, 2, 3], 3, True, 2)
def generator_in_handler():
    try:
        raise KeyError("a")
    except KeyError:
        yield 1
        raise
g = generator_in_handler(); next(g); next(g)
#> KeyError: 'a'
class Base:
    def __init__(self): self.__id = 1
    def ids(self): return [self.__id + n for n in range(2)], (lambda: __class__.__name__)()
class Child(Base):
    def __init__(self):
        try:
            super().__init__()
        finally:
            self.__id = 5
Child().ids(), vars(Child())
#> (([1, 2], 'Base'), {'_Base__id': 1, '_Child__id': 5})

# Keys and identity
{1: "a", 1.0: "b", True: "c", (1, 2): "d", (1.0, 2): "e", 2 ** 70: "f", 2.0 ** 70: "g", None: "h"}
#> {1: 'c', (1, 2): 'e', 1180591620717411303424: 'g', None: 'h'}
[] is [], () is (), None is not False, 1 is True, 0 == False, [1] == [1.0], (1,) == [1], {1} == {1.0}, "a" == b"a"
#> (False, True, True, False, True, True, False, True, False)
a = [1]; b = a; a = a + [2]; b += [3]; t = (a,); t[0].append(4); a, b, t
#> ([1, 2, 4], [1, 3], ([1, 2, 4],))
sorted({"b": 1, "a": 1}.items(), key=lambda kv: kv[1], reverse=True), max("ab", "b", key=lambda s: 0), sorted([True, 0.5, -1])
#> ([('b', 1), ('a', 1)], 'ab', [-1, 0.5, True])
"%5s|%-5s|%s|%r|%c|%5.1f|%+d|%05d" % (None, True, 1.0, "é", "x", 2.25, 3, -42), "%s %(a)s" % {"a": 1}, "no fields" % (), "%s" % {"a": 1}, "%d" % 3.9
#> (" None|True |1.0|'é'|x|  2.2|+3|-0042", "{'a': 1} 1", 'no fields', "{'a': 1}", '3')
f"{True:>5}|{True}|{None!s:^6}|{1e3:g}|{12345.678:n}|{-1234:08,d}|{'é':*^4}|{10 ** 20:,}|{0.5:.0f}|{1.5:.0f}"
#> '    1|True| None |1000|12345.7|-001,234|*é**|100,000,000,000,000,000,000|0|2'
"a,b".split(",", 0), "".split(), "".split(","), " a  b ".split(None, 1), "aaa".rsplit("aa"), "a\x1cb".splitlines(), "abc".count(""), "abc".replace("", "-")
#> (['a,b'], [], [''], ['a', 'b '], ['a', ''], ['a', 'b'], 4, '-a-b-c-')
hasattr(1.5, "is_integer"), hasattr("a", "decode"), hasattr({}, "items"), hasattr(None, "year"), getattr(5, "real"), hasattr([], "__getitem__"), hasattr(len, "__call__"), hasattr(None, "__len__"), hasattr(5, "__dict__")
#> (True, False, True, False, 5, True, True, False, False)
type(x) is str, type(x) == str, type([]) in (list, tuple), str(type(1)), type({}.keys()).__name__, type(lambda: 0).__name__, type(n for n in ()).__name__, type(type), isinstance(int, type)
#> (True, True, True, "<class 'int'>", 'dict_keys', 'function', 'generator', <class 'type'>, True)
