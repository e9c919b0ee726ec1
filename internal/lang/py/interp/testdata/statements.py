# Assignment
a, (b, *c), d = 1, [2, 3, 4], 5; a, b, c, d
#> (1, 2, [3, 4], 5)
a = b = []; a is b
#> True
a, b = 1, 2, 3
#> ValueError: too many values to unpack (expected 2)
a, b, c = "xy"
#> ValueError: not enough values to unpack (expected 3, got 2)
a, *b, c = [1]
#> ValueError: not enough values to unpack (expected at least 2, got 1)
a, b = None
#> TypeError: cannot unpack non-iterable NoneType object
[] = []
x = [0, 1]; i = 0; i, x[i] = 1, 2; x
#> [0, 2]
x = {"a": [1]}; x["a"] += [2]; x["a"][0] **= 3; x
#> {'a': [1, 2]}
n: int = 3; m: str; n
#> 3
m
#> NameError: name 'm' is not defined
del n; n
#> NameError: name 'n' is not defined
(y := 5) + y
#> 10
[z for v in range(4) if (z := v * v) > 1], z
#> ([4, 9], 9)

# Control flow
def find(items, want):
    for i, item in enumerate(items):
        if item == want:
            break
    else:
        return "none"
    return i
find("abc", "b"), find("abc", "z")
#> (1, 'none')
def countdown(n):
    out = []
    while n:
        n -= 1
        if n == 3:
            continue
        out.append(n)
    else:
        out.append("end")
    return out
countdown(5)
#> [4, 2, 1, 0, 'end']
1 < 2 < 3, 1 < 2 > 5, 3 > 2 == 2 != 1, 1 in [1] in [[1]]
#> (True, False, True, True)
0 or "", [] and 1, "a" and "b" or "c", None or 0 or [], not [], not "a"
#> ('', [], 'b', [], True, False)
def noisy(v):
    print(v)
    return v
noisy(1) < noisy(0) < noisy(5)
#| 1
#| 0
#> False
"yes" if [] else "no" if 0.0 else "neither"
#> 'neither'
assert 1 == 2, "one is not two"
#> AssertionError: one is not two
assert []
#> AssertionError

# Functions
def f(a, b=2, /, c=3, *args, d, e=5, **rest):
    "Takes everything."
    return a, b, c, args, d, e, rest
f(1, d=4), f(1, 2, 3, 4, 5, d=6, a=7), f(*[1, 2], **{"c": 0, "d": 1}), f.__name__, f.__doc__
#> ((1, 2, 3, (), 4, 5, {}), (1, 2, 3, (4, 5), 6, 5, {'a': 7}), (1, 2, 0, (), 1, 5, {}), 'f', 'Takes everything.')
f()
#> TypeError: f() missing 1 required positional argument: 'a'
f(1)
#> TypeError: f() missing 1 required keyword-only argument: 'd'
f(1, 2, 3, c=1, d=2)
#> TypeError: f() got multiple values for argument 'c'
def g(a, b, c=1): return a
g()
#> TypeError: g() missing 2 required positional arguments: 'a' and 'b'
g(1, 2, 3, 4)
#> TypeError: g() takes from 2 to 3 positional arguments but 4 were given
g(1, 2, z=1)
#> TypeError: g() got an unexpected keyword argument 'z'
(lambda: 1)(2)
#> TypeError: <lambda>() takes 0 positional arguments but 1 was given
def shared(x, seen=[]):
    seen.append(x)
    return seen
shared(1), shared(2)
#> ([1, 2], [1, 2])
[f() for f in [lambda: i for i in range(3)]], [f() for f in [lambda i=i: i for i in range(3)]]
#> ([2, 2, 2], [0, 1, 2])
[f() for f in list(lambda: i for i in range(3))]
#> [2, 2, 2]
def counter():
    count = 0
    def step(by=1):
        nonlocal count
        count += by
        return count
    return step
c = counter(); c(), c(5), counter()(), c.__qualname__
#> (1, 6, 1, 'counter.<locals>.step')
total = 0
def add(n):
    global total
    total += n
add(2); add(3); total
#> 5
def early():
    print(total)
    total = 1
early()
#> UnboundLocalError: cannot access local variable 'total' where it is not associated with a value
def deleted():
    v = 1
    del v
    return v
deleted()
#> UnboundLocalError: cannot access local variable 'v' where it is not associated with a value
def forever(n): return forever(n + 1)
forever(0)
#~ RecursionError
def factorial(n): return 1 if n < 2 else n * factorial(n - 1)
factorial(25), len(str(factorial(900)))
#> (15511210043330985984000000, 2270)
def twice(function):
    def wrapper(*args, **kwargs):
        return function(function(*args, **kwargs))
    return wrapper
@twice
@twice
def inc(n): return n + 1
inc(0)
#> 4
def template(table, limit=5):
    unused: int
    return "{table} {limit}".format(**locals())
template("t"), "total" in globals(), "nothing" in dir(), globals().get("ENV_PASSWORD")
#> ('t 5', True, False, 'hunter2-secret')
def generic[T](x: T) -> T: return x
type Pair = tuple[int, int]
generic(1)
#> 1

# Exceptions
def attempt(action):
    log = []
    for i in range(3):
        try:
            log.append("try")
            if action == "break": break
            if action == "continue": continue
            if action == "return": return log
            if action == "raise": raise KeyError(i)
        except (ValueError, KeyError) as e:
            log.append(repr(e))
        else:
            log.append("else")
        finally:
            log.append("finally")
        log.append("end")
    else:
        log.append("unbroken")
    return log
[attempt(a) for a in ["break", "continue", "return", "raise", ""]]
#> [['try', 'finally'], ['try', 'finally', 'try', 'finally', 'try', 'finally', 'unbroken'], ['try', 'finally'], ['try', 'KeyError(0)', 'finally', 'end', 'try', 'KeyError(1)', 'finally', 'end', 'try', 'KeyError(2)', 'finally', 'end', 'unbroken'], ['try', 'else', 'finally', 'end', 'try', 'else', 'finally', 'end', 'try', 'else', 'finally', 'end', 'unbroken']]
def override():
    try:
        raise ValueError("lost")
    finally:
        return "finally wins"
override()
#> 'finally wins'
try:
    try:
        1 / 0
    except ZeroDivisionError as inner:
        raise ValueError("outer") from inner
except Exception as e:
    print(e, repr(e.__cause__), e.__context__ is e.__cause__, type(e).__name__)
#| outer ZeroDivisionError('division by zero') True ValueError
e
#> NameError: name 'e' is not defined
try:
    try:
        {}["k"]
    except KeyError:
        print("again")
        raise
except LookupError as e:
    print(e.args, str(e))
#| again
#| ('k',) 'k'
raise
#> RuntimeError: No active exception to reraise
raise 5
#> TypeError: exceptions must derive from BaseException
raise ValueError
#> ValueError
raise ValueError("a", 2)
#> ValueError: ('a', 2)
try:
    undefined_name
except NameError as e:
    print(e)
#| name 'undefined_name' is not defined
try:
    open("/etc/passwd")
except BaseException:
    pass
#! open is not supported
try:
    import numpy
except ImportError:
    pass
#! the module numpy is not supported
try:
    (1.5).hex()
except AttributeError:
    pass
#! float.hex is not supported
class Manager:
    def __init__(self, name, swallow=False): self.name, self.swallow = name, swallow
    def __enter__(self):
        print("enter", self.name)
        return self.name
    def __exit__(self, kind, error, trace):
        print("exit", self.name, kind, error)
        return self.swallow
with Manager("a", True) as a, Manager("b") as b:
    raise ValueError(a + b)
#| enter a
#| enter b
#| exit b <class 'ValueError'> ab
#| exit a <class 'ValueError'> ab
def leave():
    with (Manager("a") as a, Manager("b"),):
        return a
leave()
#| enter a
#| enter b
#| exit b None None
#| exit a None None
#> 'a'
with 5: pass
#> TypeError: 'int' object does not support the context manager protocol

# Comprehensions and generators
[(i, j) for i in range(3) if i for j in range(i)], {k: v for k, v in zip("ab", (1, 2))}, {n % 3 for n in range(9)}
#> ([(1, 0), (2, 0), (2, 1)], {'a': 1, 'b': 2}, {0, 1, 2})
list((i, j) for i in range(3) if i for j in range(i)), sum(n for n in range(5) if n % 2)
#> ([(1, 0), (2, 0), (2, 1)], 4)
i = "kept"; [i for i in range(2)], i
#> ([0, 1], 'kept')
lazy = (1 / n for n in [1, 0]); next(lazy)
#> 1.0
next(lazy)
#> ZeroDivisionError: division by zero
next(lazy, "done")
#> 'done'
(x for x in 5)
#> TypeError: 'int' object is not iterable
def chunks(items, size):
    for start in range(0, len(items), size):
        yield items[start:start + size]
list(chunks("abcdefg", 3))
#> ['abc', 'def', 'g']
def echo():
    try:
        got = yield "first"
        while True:
            try:
                got = yield got * 2
            except ValueError as e:
                got = yield f"caught {e}"
    finally:
        print("closed")
e = echo(); next(e), e.send(4), e.throw(ValueError("x")), e.send(1), e.close()
#| closed
#> ('first', 8, 'caught x', 2, None)
def walk(tree):
    count = 0
    for node in tree:
        if isinstance(node, list):
            count += yield from walk(node)
        else:
            count += 1
            yield node
    return count
list(walk([1, [2, [3, 4]], 5]))
#> [1, 2, 3, 4, 5]
w = walk([]); next(w)
#> StopIteration: 0
def leaks(): yield next(iter([]))
list(leaks())
#> RuntimeError: generator raised StopIteration
[*"ab", *range(2)], (*[1], 2), {**{"a": 1}, "b": 2, **{"a": 3}}, {1: "a", 1.0: "b", True: "c"}
#> (['a', 'b', 0, 1], (1, 2), {'a': 3, 'b': 2}, {1: 'c'})

# Match
class Point:
    __match_args__ = ("x", "y")
    def __init__(self, x, y): self.x, self.y = x, y
def describe(v):
    match v:
        case None | True: return "singleton"
        case 0 | -1 | "zero": return "literal"
        case int(n) if n > 9: return f"big {n}"
        case str() | float(): return "scalar"
        case []: return "empty"
        case [first, *rest] if rest: return f"{first} and {rest}"
        case (only,): return f"only {only}"
        case {"kind": "a" | "b" as kind, **others}: return f"{kind} {others}"
        case Point(0, y=y) | Point(y, 0): return f"axis {y}"
        case _: return "other"
[describe(v) for v in [None, 1, 0, -1, 10, "s", [], (1, 2, 3), [7], {"kind": "b", "n": 1}, {}, Point(0, 3), Point(4, 0), Point(1, 1)]]
#> ['singleton', 'other', 'literal', 'literal', 'big 10', 'scalar', 'empty', '1 and [2, 3]', 'only 7', "b {'n': 1}", 'other', 'axis 3', 'axis 4', 'other']
match = {"case": 1}; match["case"]
#> 1
match 1, 2:
    case a, b: print(a + b)
#| 3

# Strings in source
name, width = "ação", 8
f"{name!r:>{width}}|{name=}|{ 1 + 1 = }|{{x}}|{3.14159:.{2}f}|{'a' "b"}|{f"{name}"}|{name!a}"
#> "  'ação'|name='ação'| 1 + 1 = 2|{x}|3.14|ab|ação|'a\\xe7\\xe3o'"
f"""{
    ", ".join([
        "a",  # a comment
        "b"])
} {1 != 2} {(lambda: 1)()} {width:#x} {"\n".join("ab")}"""
#> 'a, b True 1 0x8 a\nb'
"a" 'b' f"{1}" r"\n" "\x41\101\u00e7\N{BULLET}\d", b"\x00\xff" rb"\n", rf"\{1}", 'it\'s', r'\''
#> ('ab1\\nAAç•\\d', b'\x00\xff\\n', '\\1', "it's", "\\'")
0x_ff, 0o17, 0b11, 1_000, 1e3, .5, 5., 00, 1if 1else 2, -2**2, (-2)**2, 2**-1, ~5, - - 1
#> (255, 15, 3, 1000, 1000.0, 0.5, 5.0, 0, 1, -4, 4, 0.5, -6, 1)
