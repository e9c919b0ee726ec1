from __future__ import annotations
import abc, ast, contextlib, copy, logging, numbers, sys, traceback, types, typing, warnings
from typing import Any, Callable, Dict, Generic, Literal, NamedTuple, Optional, Protocol, TypedDict, TypeVar, Union

# typing
Rows = Dict[str, Optional[Union[int, Callable[[int], Any]]]] | None
T = TypeVar("T")
class Box(Generic[T]):
    def __init__(self, item: T): self.item = item
Box[int](1).item, typing.cast(int, "x"), typing.TYPE_CHECKING, isinstance([], typing.List), isinstance(1, Optional[int]), isinstance(None, int | None), isinstance({}, typing.Mapping)
#> (1, 'x', False, True, True, True, True)
class Source(NamedTuple):
    host: str
    port: int = 5432
    def address(self): return f"{self.host}:{self.port}"
Source("a"), Source("a", 1).address(), Source("a")._asdict(), Source._fields, NamedTuple("P", [("x", int)])(3)
#> (Source(host='a', port=5432), 'a:1', {'host': 'a', 'port': 5432}, ('host', 'port'), P(x=3))
class Config(TypedDict, total=False):
    host: str
class Wider(Config):
    port: int
Wider(host="h", port=1), type(Config()), list(Wider.__annotations__)
#> ({'host': 'h', 'port': 1}, <class 'dict'>, ['host', 'port'])
class Reads(Protocol):
    def read(self) -> str: ...
class Reader(Reads):
    def read(self): return "r"
Reader().read()
#> 'r'

# abc
class Dialect(abc.ABC):
    @abc.abstractmethod
    def quote(self, name): ...
    @property
    @abc.abstractmethod
    def name(self): ...
    def table(self, name): return self.quote(name)
Dialect()
#> TypeError: Can't instantiate abstract class Dialect without an implementation for abstract methods 'name', 'quote'
class Half(Dialect):
    def quote(self, name): return f"[{name}]"
Half()
#> TypeError: Can't instantiate abstract class Half without an implementation for abstract method 'name'
class Whole(Half):
    name = "mssql"
Whole().table("t"), isinstance(Whole(), Dialect)
#> ('[t]', True)
class Old(metaclass=abc.ABCMeta):
    @abc.abstractmethod
    def f(self): pass
Old()
#> TypeError: Can't instantiate abstract class Old without an implementation for abstract method 'f'

# contextlib
@contextlib.contextmanager
def step(name, swallow=()):
    print("start", name)
    try:
        yield name.upper()
    except swallow as e:
        print("swallowed", repr(e))
    finally:
        print("end", name)
with step("a") as label, step("b", KeyError):
    print(label)
    {}["k"]
#| start a
#| start b
#| A
#| swallowed KeyError('k')
#| end b
#| end a
with step("c"):
    1 / 0
#| start c
#| end c
#> ZeroDivisionError: division by zero
@step("decorated")
def work(n): return n + 1
work(1), work.__name__
#| start decorated
#| end decorated
#> (2, 'work')
with contextlib.suppress(KeyError, ValueError), contextlib.nullcontext(3) as three:
    int("x")
with contextlib.ExitStack() as stack:
    names = [stack.enter_context(step(n)) for n in "xy"]
    stack.callback(print, "callback", names)
#| start x
#| start y
#| callback ['X', 'Y']
#| end y
#| end x

# copy
nested = {"a": [1, {"b": {2}}], "t": ([],)}; nested["again"] = nested["a"]
deep, shallow = copy.deepcopy(nested), copy.copy(nested); nested["a"][1]["b"].add(3); nested["t"][0].append(1)
deep, shallow, deep["a"] is deep["again"]
#> ({'a': [1, {'b': {2}}], 't': ([],), 'again': [1, {'b': {2}}]}, {'a': [1, {'b': {2, 3}}], 't': ([1],), 'again': [1, {'b': {2, 3}}]}, True)
loop = []; loop.append(loop); twin = copy.deepcopy(loop); twin[0] is twin, twin
#> (True, [[...]])
box = Box([1]); copy.copy(box).item is box.item, copy.deepcopy(box).item is box.item, copy.deepcopy(Source("a"))
#> (True, False, Source(host='a', port=5432))

# sys, traceback, warnings
sys.version_info >= (3, 10), sys.version_info[:2], sys.version_info.major, sys.maxsize, sys.float_info.epsilon, sys.float_info.min
#> (True, (3, 12), 3, 9223372036854775807, 2.220446049250313e-16, 2.2250738585072014e-308)
print("a", 1, sep="-", end="!\n", file=sys.stdout); sys.stdout.write("é\n")
#| a-1!
#| é
#> 2
try:
    sys.exit("stop")
except SystemExit as e:
    print(e.code, sys.exc_info()[0], traceback.format_exc().splitlines()[-1], traceback.format_exception_only(e))
#| stop <class 'SystemExit'> SystemExit: stop ['SystemExit: stop\n']
sys.setrecursionlimit(5000); depth = lambda n: n and 1 + depth(n - 1); depth(3000)
#> 3000
with warnings.catch_warnings():
    warnings.simplefilter("ignore")
warnings.filterwarnings("error")
#! turning warnings into errors
sys.argv
#! sys.argv is not supported

# logging
logging.basicConfig(level="INFO", stream=sys.stdout, force=True); log = logging.getLogger("etl.setup"); log.debug("hidden"); log.info("%d of %s", 2, "stores"); logging.warning(f"{1 + 1} left")
#| INFO:etl.setup:2 of stores
#| WARNING:root:2 left
log.getEffectiveLevel(), log.isEnabledFor(logging.DEBUG), logging.getLevelName(40), logging.getLevelName("INFO"), log is logging.getLogger("etl").getChild("setup")
#> (20, False, 'ERROR', 20, True)
log.setLevel("loud")
#> ValueError: Unknown level: 'loud'

# types, numbers, ast
n = types.SimpleNamespace(a=1); n.b = [2]; n, n == types.SimpleNamespace(b=[2], a=1), vars(n)
#> (namespace(a=1, b=[2]), True, {'a': 1, 'b': [2]})
[isinstance(v, c) for v in (True, 1.5, "1") for c in (numbers.Integral, numbers.Number)]
#> [True, True, False, True, False, False]
ast.literal_eval(" [1, -2.5, +3, 'a' 'b', (None, True), {'k': {1}}, b'x', set()]")
#> [1, -2.5, 3, 'ab', (None, True), {'k': {1}}, b'x', set()]
ast.literal_eval("a + 1")
#~ ValueError
ast.literal_eval("[1,")
#~ SyntaxError
