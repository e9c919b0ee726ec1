from dataclasses import KW_ONLY, MISSING, FrozenInstanceError, InitVar, asdict, astuple, dataclass, field, fields, is_dataclass, replace
from typing import ClassVar, List, Optional

@dataclass
class Store:
    code: int
    name: str = "?"
    tags: List[str] = field(default_factory=list, repr=False)
    region: Optional[str] = field(default=None, compare=False, metadata={"column": "UF"})
    count: ClassVar[int] = 0
    def __post_init__(self):
        Store.count += 1
s = Store(1, tags=["a"]); s, s.tags, Store(2).tags is Store(3).tags, Store.count
#> (Store(code=1, name='?', region=None), ['a'], False, 3)
Store(1, "x") == Store(1, "x", region="SP"), Store(1) != Store(2), Store(1) == (1, "?", []), Store.name, hasattr(Store, "tags")
#> (True, True, False, '?', False)
Store()
#> TypeError: Store.__init__() missing 1 required positional argument: 'code'
Store(1, 2, 3, 4, 5)
#> TypeError: Store.__init__() takes from 2 to 5 positional arguments but 6 were given
Store(1, nmae="x")
#> TypeError: Store.__init__() got an unexpected keyword argument 'nmae'
Store(1) < Store(2)
#> TypeError: '<' not supported between instances of 'Store' and 'Store'
hash(s)
#> TypeError: unhashable type: 'Store'
[(f.name, f.default is MISSING, f.type is int, dict(f.metadata)) for f in fields(s)], Store.__match_args__, list(Store.__dataclass_fields__)
#> ([('code', True, True, {}), ('name', False, False, {}), ('tags', True, False, {}), ('region', False, False, {'column': 'UF'})], ('code', 'name', 'tags', 'region'), ['code', 'name', 'tags', 'region', 'count'])
vars(s), asdict(s), astuple(s), asdict(s)["tags"] is s.tags, is_dataclass(s), is_dataclass(Store), is_dataclass(1)
#> ({'code': 1, 'name': '?', 'tags': ['a'], 'region': None}, {'code': 1, 'name': '?', 'tags': ['a'], 'region': None}, (1, '?', ['a'], None), False, True, True, False)
replace(s, name="Centro"), s
#> (Store(code=1, name='Centro', region=None), Store(code=1, name='?', region=None))

@dataclass(frozen=True, order=True)
class Window:
    start: int
    end: int = 9
w = Window(1); sorted([Window(2), Window(1, 5), w]), len({w, Window(1)}), max(w, Window(0)), hash(w) == hash((1, 9))
#> ([Window(start=1, end=5), Window(start=1, end=9), Window(start=2, end=9)], 1, Window(start=1, end=9), True)
w.start = 2
#> FrozenInstanceError: cannot assign to field 'start'
w.other = 2
#> FrozenInstanceError: cannot assign to field 'other'
del w.end
#> FrozenInstanceError: cannot delete field 'end'

@dataclass
class Chain:
    stores: list[Store]
    by_window: dict[str, Window] = field(default_factory=dict)
    scale: InitVar[int] = 1
    total: int = field(init=False)
    _: KW_ONLY
    label: str
    def __post_init__(self, scale):
        self.total = len(self.stores) * scale
c = Chain([s], {"w": w}, 3, label="x"); c, asdict(c), astuple(c)
#> (Chain(stores=[Store(code=1, name='?', region=None)], by_window={'w': Window(start=1, end=9)}, total=3, label='x'), {'stores': [{'code': 1, 'name': '?', 'tags': ['a'], 'region': None}], 'by_window': {'w': {'start': 1, 'end': 9}}, 'total': 3, 'label': 'x'}, ([(1, '?', ['a'], None)], {'w': (1, 9)}, 3, 'x'))
Chain([])
#> TypeError: Chain.__init__() missing 1 required keyword-only argument: 'label'
replace(c, total=1)
#> ValueError: field total is declared with init=False, it cannot be specified with replace()
asdict(s, dict_factory=lambda pairs: {k.upper(): v for k, v in pairs if v is not None})
#> {'CODE': 1, 'NAME': '?', 'TAGS': ['a']}

@dataclass
class Outlet(Store):
    name: str = "outlet"
    discount: float = 0.5
Outlet(7), Outlet(7) == Store(7), isinstance(Outlet(7), Store)
#> (Outlet(code=7, name='outlet', region=None, discount=0.5), False, True)

@dataclass(slots=True, kw_only=True)
class Tight:
    a: int = 1
    b: int
t = Tight(b=2); t
#> Tight(a=1, b=2)
t.c = 1
#> AttributeError: 'Tight' object has no attribute 'c'

@dataclass
class Shared:
    items: list = []
#> ValueError: mutable default <class 'list'> for field items is not allowed: use default_factory
@dataclass
class Disordered:
    a: int = 1
    b: int
#> TypeError: non-default argument 'b' follows default argument
match Window(3, 4):
    case Window(start, end=4): print(start)
#| 3
