import copy
from collections import ChainMap, Counter, OrderedDict, abc, defaultdict, deque, namedtuple
c = Counter("abracadabra"); c, c["z"], "z" in c, c.most_common(2), c.total(), sorted(c.elements())[:3], len(c), dict(c), str(Counter())
#> (Counter({'a': 5, 'b': 2, 'r': 2, 'c': 1, 'd': 1}), 0, False, [('a', 5), ('b', 2)], 11, ['a', 'a', 'a'], 5, {'a': 5, 'b': 2, 'r': 2, 'c': 1, 'd': 1}, 'Counter()')
c.update({"z": 2}, a=1); c.subtract("rrr"); del c["nada"]; c, +c, -c
#> (Counter({'a': 6, 'b': 2, 'z': 2, 'c': 1, 'd': 1, 'r': -1}), Counter({'a': 6, 'b': 2, 'z': 2, 'c': 1, 'd': 1}), Counter({'r': 1}))
a, b = Counter(a=3, b=1), Counter(c=1, a=1, b=2); a + b, a - b, a | b, a & b, a == Counter(a=3, b=1, z=0), a <= a + b, a < a, a == {"a": 3, "b": 1}, a | {"z": 1}
#> (Counter({'a': 4, 'b': 3, 'c': 1}), Counter({'a': 2}), Counter({'a': 3, 'b': 2, 'c': 1}), Counter({'a': 1, 'b': 1}), True, True, False, True, {'a': 3, 'b': 1, 'z': 1})
a += b; a -= Counter(b=9); a |= Counter(q=1); a &= Counter(a=2, q=5); a, a.copy(), sum([a, b], Counter())
#> (Counter({'a': 2, 'q': 1}), Counter({'a': 2, 'q': 1}), Counter({'a': 3, 'b': 2, 'q': 1, 'c': 1}))
a + {}
#~ TypeError
Counter([[]])
#> TypeError: unhashable type: 'list'
d = defaultdict(list, {"a": [0]}, b=[]); d["x"].append(1); d, d.get("y"), d.default_factory, d.copy(), d | {"k": 1}, {"k": 1} | d, d == dict(d), isinstance(d, dict)
#> (defaultdict(<class 'list'>, {'a': [0], 'b': [], 'x': [1]}), None, <class 'list'>, defaultdict(<class 'list'>, {'a': [0], 'b': [], 'x': [1]}), defaultdict(<class 'list'>, {'a': [0], 'b': [], 'x': [1], 'k': 1}), defaultdict(<class 'list'>, {'k': 1, 'a': [0], 'b': [], 'x': [1]}), True, True)
tree = defaultdict(lambda: defaultdict(int)); tree["SP"]["a"] += 2; {k: dict(v) for k, v in tree.items()}, "{x}{y}".format_map(defaultdict(str, x=1))
#> ({'SP': {'a': 2}}, '1')
d.default_factory = None; d["nada"]
#> KeyError: 'nada'
defaultdict({})
#> TypeError: first argument must be callable or None
e = copy.deepcopy(d); e["a"].append(1); d["a"], type(e).__name__, copy.copy(a)
#> ([0], 'defaultdict', Counter({'a': 2, 'q': 1}))
o = OrderedDict.fromkeys("abc", 0); o.move_to_end("a"); o.move_to_end("c", last=False); o, list(reversed(o)), o == OrderedDict(a=0, b=0, c=0), o == dict(a=0, b=0, c=0)
#> (OrderedDict({'c': 0, 'b': 0, 'a': 0}), ['a', 'b', 'c'], False, True)
o.popitem(last=False), o.popitem(), o.pop("x", default=1), o.setdefault("k", []), o.copy(), OrderedDict(), o | {"z": 1}
#> (('c', 0), ('a', 0), 1, [], OrderedDict({'b': 0, 'k': []}), OrderedDict(), OrderedDict({'b': 0, 'k': [], 'z': 1}))
OrderedDict().popitem()
#> KeyError: 'dictionary is empty'
o.keys(), o.items(), o.values(), o.keys() == o.keys(), {"b": 1}.keys() & o.keys(), {"b"} < o.keys(), {"b": 1, "k": 1}.keys() == o.keys(), len(o.items())
#> (odict_keys(['b', 'k']), odict_items([('b', 0), ('k', [])]), odict_values([0, []]), True, {'b'}, True, True, 2)
class Registro(OrderedDict):
    def __missing__(self, key):
        return key * 2
Registro(a=1), Registro()["ab"]
#> (Registro({'a': 1}), 'abab')
class Votos(Counter):
    pass
Votos("aab"), Votos("a")["z"], Votos("a") + Votos("b")
#> (Votos({'a': 2, 'b': 1}), 0, Counter({'a': 1, 'b': 1}))
q = deque("abc", maxlen=4); q.append("d"); q.append("e"); q.appendleft("z"); q, q[0], q[-1], len(q), "b" in q, list(reversed(q)), q.maxlen
#> (deque(['z', 'b', 'c', 'd'], maxlen=4), 'z', 'd', 4, True, ['d', 'c', 'b', 'z'], 4)
q = deque(range(5)); q.rotate(2); q.extendleft([7, 8]); q.remove(0); q.insert(1, 9); del q[0]; q[0] = 6; q.rotate(-8); q, q.popleft(), q.pop(), q.index(1), q.count(1), q + q, q * 2, q == deque(q)
#> (deque([4, 1, 2, 6]), 3, 7, 1, 1, deque([4, 1, 2, 6, 4, 1, 2, 6]), deque([4, 1, 2, 6, 4, 1, 2, 6]), True)
deque().popleft()
#> IndexError: pop from an empty deque
q[9]
#> IndexError: deque index out of range
q[1:]
#> TypeError: sequence index must be integer, not 'slice'
q.remove(99)
#> ValueError: 99 is not in deque
for item in q:
    q.append(item)
#> RuntimeError: deque mutated during iteration
m = ChainMap({"a": 1}, {"b": 2, "a": 0}); m["c"] = 3; m, dict(m), list(m.items()), m.get("x", 5), len(m), m.new_child({"a": 9})["a"], m.parents, {**m}, m == {"a": 1, "b": 2, "c": 3}, m.pop("c")
#> (ChainMap({'a': 1}, {'b': 2, 'a': 0}), {'b': 2, 'a': 1, 'c': 3}, [('b', 2), ('a', 1), ('c', 3)], 5, 3, 9, ChainMap({'b': 2, 'a': 0}), {'b': 2, 'a': 1, 'c': 3}, True, 3)
del m["b"]
#> KeyError: "Key not found in the first mapping: 'b'"
Loja = namedtuple("Loja", "id, nome uf", defaults=["SP"]); loja = Loja(1, nome="Sé")
loja, loja.uf, loja[0], loja._asdict(), loja._replace(id=2), Loja._make("abc"), Loja._fields, Loja._field_defaults, loja == (1, "Sé", "SP"), tuple(loja), loja + (1,), hash(Loja(1, 2, 3)) == hash((1, 2, 3))
#> (Loja(id=1, nome='Sé', uf='SP'), 'SP', 1, {'id': 1, 'nome': 'Sé', 'uf': 'SP'}, Loja(id=2, nome='Sé', uf='SP'), Loja(id='a', nome='b', uf='c'), ('id', 'nome', 'uf'), {'uf': 'SP'}, True, (1, 'Sé', 'SP'), (1, 'Sé', 'SP', 1), True)
Loja()
#> TypeError: Loja.__new__() missing 2 required positional arguments: 'id' and 'nome'
Loja(1, 2, 3, 4)
#> TypeError: Loja.__new__() takes from 3 to 4 positional arguments but 5 were given
Loja(1, 2, x=1)
#> TypeError: Loja.__new__() got an unexpected keyword argument 'x'
loja.id = 3
#> AttributeError: can't set attribute
loja.outro = 3
#> AttributeError: 'Loja' object has no attribute 'outro'
loja._replace(x=1)
#> ValueError: Got unexpected field names: ['x']
namedtuple("T", ["a", "class", "a", "1x", "_b", "preço"], rename=True)._fields, namedtuple("T", "count index")(1, 2).count
#> (('a', '_1', '_2', '_3', '_4', 'preço'), 1)
namedtuple("T", "a a")
#> ValueError: Encountered duplicate field name: 'a'
namedtuple("T", ["a b"])
#> ValueError: Type names and field names must be valid identifiers: 'a b'
class Faixa(namedtuple("Faixa", "de ate")):
    @property
    def tamanho(self):
        return self.ate - self.de
Faixa(1, 4), Faixa(1, 4)._replace(de=2).tamanho, "%s-%s" % Faixa(1, 4)
#> (Faixa(de=1, ate=4), 2, '1-4')
samples = [1, "a", b"", [], (), {}, set(), frozenset(), range(1), iter([]), (x for x in ""), {}.keys(), len, q, m, c, loja, None, int]
for name in "Iterable Iterator Sized Collection Sequence MutableSequence Mapping MutableMapping Set Hashable Callable Generator".split():
    print(name, "".join("01"[isinstance(v, getattr(abc, name))] for v in samples))
#| Iterable 0111111111110111100
#| Iterator 0000000001100000000
#| Sized 0111111110010111100
#| Collection 0111111110010111100
#| Sequence 0111100010000100100
#| MutableSequence 0001000000000100000
#| Mapping 0000010000000011000
#| MutableMapping 0000010000000011000
#| Set 0000001100010000000
#| Hashable 1110100111101000111
#| Callable 0000000000001000001
#| Generator 0000000000100000000
issubclass(list, abc.Sequence)
#! issubclass
