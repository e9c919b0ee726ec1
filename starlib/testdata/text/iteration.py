import bisect, functools, heapq, operator as op
from itertools import *
list(chain("ab", [1])), list(chain.from_iterable([[1], [], [2]])), list(islice(count(10, 2.5), 3)), list(islice(cycle("ab"), 5)), list(repeat(0, 2)), list(cycle([]))
#> (['a', 'b', 1], [1, 2], [10, 12.5, 15.0], ['a', 'b', 'a', 'b', 'a'], [0, 0], [])
list(accumulate([1, 2, 3])), list(accumulate([2, 3], op.mul, initial=10)), list(accumulate([])), list(batched(range(5), 2)), list(pairwise("abc")), list(pairwise("a"))
#> ([1, 3, 6], [10, 20, 60], [], [(0, 1), (2, 3), (4,)], [('a', 'b'), ('b', 'c')], [])
list(compress("abc", [1, 0])), list(dropwhile(bool, [1, 0, 1])), list(takewhile(bool, [1, 0, 1])), list(filterfalse(None, [0, 1])), list(starmap(pow, [(2, 3)]))
#> (['a'], [0, 1], [1], [0], [8])
list(zip_longest("ab", [1], fillvalue="-")), list(zip_longest()), [list(x) for x in tee(iter("ab"), 3)]
#> ([('a', 1), ('b', '-')], [], [['a', 'b'], ['a', 'b'], ['a', 'b']])
[(k, list(g)) for k, g in groupby("aabca")], [(k, list(g)) for k, g in list(groupby([1, 3, 2], lambda n: n % 2))], [k for k, _ in groupby("aab")]
#> ([('a', ['a', 'a']), ('b', ['b']), ('c', ['c']), ('a', ['a'])], [(1, []), (0, [])], ['a', 'b'])
it = iter(range(20)); list(islice(it, 2, 9, 3)), next(it), list(islice(it, 3, 1)), next(it), list(islice(it, 0)), list(islice(it, None))
#> ([2, 5, 8], 9, [], 13, [], [14, 15, 16, 17, 18, 19])
list(product("ab", [1, 2])), list(product([0, 1], repeat=2)), list(product()), list(product("a", ""))
#> ([('a', 1), ('a', 2), ('b', 1), ('b', 2)], [(0, 0), (0, 1), (1, 0), (1, 1)], [()], [])
for r in range(5):
    print([" ".join(map("".join, f("abc", r))) for f in (permutations, combinations, combinations_with_replacement)])
#| ['', '', '']
#| ['a b c', 'a b c', 'a b c']
#| ['ab ac ba bc ca cb', 'ab ac bc', 'aa ab ac bb bc cc']
#| ['abc acb bac bca cab cba', 'abc', 'aaa aab aac abb abc acc bbb bbc bcc ccc']
#| ['', '', 'aaaa aaab aaac aabb aabc aacc abbb abbc abcc accc bbbb bbbc bbcc bccc cccc']
list(permutations(range(4)))[7:10], list(combinations_with_replacement("", 1))
#> ([(1, 0, 3, 2), (1, 2, 0, 3), (1, 2, 3, 0)], [])
islice("a", -1)
#> ValueError: Stop argument for islice() must be None or an integer: 0 <= x <= sys.maxsize.
batched("a", 0)
#> ValueError: n must be at least one
list(chain(1))
#> TypeError: 'int' object is not iterable
functools.reduce(op.add, [1, 2, 3]), functools.reduce(op.or_, [{"a": 1}, {"b": 2}], {}), functools.reduce(op.getitem, "ab", {"a": {"b": 7}})
#> (6, {'a': 1, 'b': 2}, 7)
functools.reduce(op.add, [])
#> TypeError: reduce() of empty iterable with no initial value
p = functools.partial(functools.partial(int, base=2), base=16); p("ff"), p.func, p.keywords, functools.partial(max, 5)(3)
#> (255, <class 'int'>, {'base': 16}, 5)
@functools.lru_cache(maxsize=2)
def dobro(n):
    "Dobra."
    return n * 2
[dobro(n) for n in (1, 1, 1.0, 2, 1)], dobro.cache_info(), dobro.__name__, dobro.__doc__, dobro.__wrapped__(4), dobro.cache_clear(), dobro.cache_info().currsize
#> ([2, 2, 2.0, 4, 2], CacheInfo(hits=1, misses=4, maxsize=2, currsize=2), 'dobro', 'Dobra.', 8, None, 0)
dobro([])
#> TypeError: unhashable type: 'list'
@functools.cache
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
fib(90), fib.cache_info()
#> (2880067194370816120, CacheInfo(hits=88, misses=91, maxsize=None, currsize=91))
def registra(f):
    @functools.wraps(f)
    def interna(*args, **kwargs):
        return f.__name__, f(*args, **kwargs)
    return interna
@functools.total_ordering
class Versao:
    def __init__(self, n):
        self.n = n
    def __eq__(self, other):
        return self.n == other.n
    def __lt__(self, other):
        return self.n < other.n
    @functools.cached_property
    def texto(self):
        print("uma vez")
        return f"v{self.n}"
    @registra
    def mais(self, k):
        return self.n + k
v = Versao(1); v.texto, v.texto, v.mais(2), v.mais.__name__, [(v <= w, v > w, v >= w) for w in map(Versao, range(3))]
#| uma vez
#> ('v1', 'v1', ('mais', 3), 'mais', [(False, True, True), (True, False, True), (True, False, False)])
sorted(["b", "aa", "c"], key=functools.cmp_to_key(lambda a, b: len(b) - len(a)))
#> ['aa', 'b', 'c']
@functools.singledispatch
def literal(v):
    return str(v)
@literal.register(str)
def _(v):
    return f"'{v}'"
@literal.register(list | tuple)
def _(v):
    return ", ".join(map(literal, v))
literal([1, "a", (True,)])
#> "1, 'a', True"
op.itemgetter(1)("ab"), op.itemgetter("a", "b")({"a": 1, "b": 2}), op.attrgetter("real", "imag.real")(3), op.methodcaller("split", "-", maxsplit=1)("a-b-c")
#> ('b', (1, 2), (3, 0), ['a', 'b-c'])
op.truediv(1, 2), op.ge(1, 2), op.neg(1), op.not_([]), op.contains("ab", "a"), op.concat([1], [2]), op.iadd([1], "a"), op.is_(None, None), op.countOf("aba", "a"), op.indexOf("ab", "b"), op.and_(6, 3), op.abs(-1)
#> (0.5, False, -1, True, True, [1, 2], [1, 'a'], True, 2, 1, 2, 1)
xs = [1, 2, 2, 4]; bisect.bisect(xs, 2), bisect.bisect_left(xs, 2), bisect.bisect_left(xs, 9, 1, 3), bisect.bisect(xs, -3, key=op.neg), bisect.insort(xs, 3), xs, bisect.bisect(xs, 1, 4, 2)
#> (3, 1, 3, 0, None, [1, 2, 2, 3, 4], 4)
h = [5, 1.0, 8, 1, 9, True, 2, 7]; heapq.heapify(h); list(h), heapq.heappush(h, 0), heapq.heappop(h), heapq.heapreplace(h, 6), heapq.heappushpop(h, 3), h
#> ([True, 1, 2, 1.0, 9, 8, 5, 7], None, 0, True, 1, [1.0, 3, 2, 6, 9, 8, 5, 7])
heapq.nlargest(2, ["a", "bb", "cc"], key=len), heapq.nsmallest(5, {3, 1}), list(heapq.merge([1, 4], [1.0, 2], [])), list(heapq.merge("ca", "b", reverse=True))
#> (['bb', 'cc'], [1, 3], [1, 1.0, 2, 4], ['c', 'b', 'a'])
heapq.heappop([])
#> IndexError: index out of range
heapq.heappush((), 1)
#> TypeError: heappush() argument 1 must be list, not tuple
