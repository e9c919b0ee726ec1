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
