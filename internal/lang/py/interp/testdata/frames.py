# Variables, closures and the order of evaluation.
def keywords(**given): return given
keywords(a=1, **{"a": 2})
#~ TypeError
dict(**{"a": 1}, **{"b": 2, "a": 3})
#~ TypeError
"{a}".format(**{"a": 1}, a=2)
#~ TypeError
keywords(b=1, **{"a": 2}, **{"c": 3})
#> {'b': 1, 'a': 2, 'c': 3}
def counter():
    n, unused = 0, [1, 2]
    def step(by):
        nonlocal n
        n += by
        return [n + k for k in range(by)]
    return step
step = counter()
step(1), step(2), counter()(1)
#> ([1], [3, 4], [1])
def late(limit):
    factor = 3
    return (n * factor for n in range(limit) if n != limit - 2)
list(late(4))
#> [0, 3, 9]
def local_class(start):
    class Box:
        size = start
        def grown(self): return start + 1, __class__.__name__
    return Box
local_class(4).size, local_class(4)().grown()
#> (4, (5, 'Box'))
[f() for f in [lambda: i for i in range(3)]]
#> [2, 2, 2]
def lambdas_in_comprehension(base):
    return [lambda: base + i for i in range(2)]
[f() for f in lambdas_in_comprehension(10)]
#> [11, 11]
def unbound():
    try:
        return missing
    except NameError as e:
        return type(e).__name__
    missing = 1
unbound()
#> 'UnboundLocalError'
def many(a, b, c, d, e, f=6):
    g = h = a + f
    return sorted(locals().items())
many(1, 2, 3, 4, 5)
#> [('a', 1), ('b', 2), ('c', 3), ('d', 4), ('e', 5), ('f', 6), ('g', 7), ('h', 7)]
def said(v):
    print(v)
    return v
said([]).missing(said(1))
#| []
#~ AttributeError
said(1) < said(0) < said(2)
#| 1
#| 0
#> False
def shadowing():
    results = []
    for i in range(3):
        if i == 1:
            globals()["len"] = lambda v: -1
        if i == 2:
            del globals()["len"]
        results.append(len("ab"))
    return results
shadowing()
#> [2, -1, 2]
class Upper(str):
    def strip(self): return "own"
[v.strip() for v in (" a", Upper(" b"), b" c", " d")]
#> ['a', 'own', b'c', 'd']
def search(rows):
    for row in rows:
        for cell in row:
            try:
                if cell is None:
                    break
                if cell < 0:
                    continue
            finally:
                print(cell)
        else:
            return row
search([[1, None], [-1, 2]])
#| 1
#| None
#| -1
#| 2
#> [-1, 2]
# Ints take a quicker way inside an expression, and a constant format inside an f-string. Each must agree with the general one.
edges = [0, 1, -1, 2, -7, 62, 63, 64, 2**31, 2**53 + 1, 2**63 - 1, -2**63, 2**63, True, 0.5]
def outcome(f, *args):
    try:
        return f(*args)
    except (ArithmeticError, TypeError, ValueError) as e:
        return type(e).__name__
def stepped(a, b):
    a += b * 2
    a -= b
    return a
def digest(f):
    total = 0
    for c in repr([outcome(f, a, b) for a in edges for b in edges]):
        total = (total * 31 + ord(c)) % 1000000007
    return total
[digest(f) for f in (lambda a, b: a + b - 1, lambda a, b: a - b + 1, lambda a, b: a * b * 2, lambda a, b: a // b + a % b, lambda a, b: (a + 0) / b, stepped)]
#> [45085589, 960343972, 266473295, 647827810, 670592443, 640776192]
[digest(f) for f in (lambda a, b: a << b % 70 >> 1, lambda a, b: (a & b | 4) ^ b, lambda a, b: 1 if a + 1 <= b else 0, lambda a, b: 1 if a != b * 1 else 0)]
#> [318741072, 922267688, 290143053, 377381531]
for v in [0, 7, -7, 12345, 2**63 - 1, 2**70, True, 2.675, -0.0, -0.001, 1e22, float("nan"), float("-inf"), "x", None]:
    print([outcome(f) for f in (lambda: f"{v:03d}", lambda: f"{v:4}", lambda: f"{v:025d}", lambda: f"{v:.2f}", lambda: f"{v:.0f}", lambda: f"{v:07.1f}", lambda: f"{v:<3d}", lambda: f"{v:,d}", lambda: f"{v:z.1f}", lambda: f"{v:.1d}", lambda: f"{v:}")])
#| ['000', '   0', '0000000000000000000000000', '0.00', '0', '00000.0', '0  ', '0', '0.0', 'ValueError', '0']
#| ['007', '   7', '0000000000000000000000007', '7.00', '7', '00007.0', '7  ', '7', '7.0', 'ValueError', '7']
#| ['-07', '  -7', '-000000000000000000000007', '-7.00', '-7', '-0007.0', '-7 ', '-7', '-7.0', 'ValueError', '-7']
#| ['12345', '12345', '0000000000000000000012345', '12345.00', '12345', '12345.0', '12345', '12,345', '12345.0', 'ValueError', '12345']
#| ['9223372036854775807', '9223372036854775807', '0000009223372036854775807', '9223372036854775808.00', '9223372036854775808', '9223372036854775808.0', '9223372036854775807', '9,223,372,036,854,775,807', '9223372036854775808.0', 'ValueError', '9223372036854775807']
#| ['1180591620717411303424', '1180591620717411303424', '0001180591620717411303424', '1180591620717411303424.00', '1180591620717411303424', '1180591620717411303424.0', '1180591620717411303424', '1,180,591,620,717,411,303,424', '1180591620717411303424.0', 'ValueError', '1180591620717411303424']
#| ['001', '   1', '0000000000000000000000001', '1.00', '1', '00001.0', '1  ', '1', '1.0', 'ValueError', 'True']
#| ['ValueError', '2.675', 'ValueError', '2.67', '3', '00002.7', 'ValueError', 'ValueError', '2.7', 'ValueError', '2.675']
#| ['ValueError', '-0.0', 'ValueError', '-0.00', '-0', '-0000.0', 'ValueError', 'ValueError', '0.0', 'ValueError', '-0.0']
#| ['ValueError', '-0.001', 'ValueError', '-0.00', '-0', '-0000.0', 'ValueError', 'ValueError', '0.0', 'ValueError', '-0.001']
#| ['ValueError', '1e+22', 'ValueError', '10000000000000000000000.00', '10000000000000000000000', '10000000000000000000000.0', 'ValueError', 'ValueError', '10000000000000000000000.0', 'ValueError', '1e+22']
#| ['ValueError', ' nan', 'ValueError', 'nan', 'nan', '0000nan', 'ValueError', 'ValueError', 'nan', 'ValueError', 'nan']
#| ['ValueError', '-inf', 'ValueError', '-inf', '-inf', '-000inf', 'ValueError', 'ValueError', '-inf', 'ValueError', '-inf']
#| ['ValueError', 'x   ', 'ValueError', 'ValueError', 'ValueError', 'ValueError', 'ValueError', 'ValueError', 'ValueError', 'ValueError', 'x']
#| ['TypeError', 'TypeError', 'TypeError', 'TypeError', 'TypeError', 'TypeError', 'TypeError', 'TypeError', 'TypeError', 'TypeError', 'None']
class Lenient(dict):
    def get(self, key, default=None): return "own"
class Doubling(list):
    def append(self, item): self.extend([item, item])
[(d.get("a"), d.get("b"), d.get("b", 0)) for d in ({"a": 1}, Lenient(a=1))], [(items.append(1), items) for items in ([], Doubling())]
#> ([(1, None, 0), ('own', 'own', 'own')], [(None, [1]), (None, [1, 1])])
{}.get([])
#> TypeError: unhashable type: 'list'
{1: said("a"), 1.0: said("b"), None: 3}
#| a
#| b
#> {1: 'b', None: 3}
