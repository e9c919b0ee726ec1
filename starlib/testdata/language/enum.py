from enum import Enum, IntEnum, StrEnum, auto, unique
import copy, json

class Mode(Enum):
    FULL = "full"
    INCREMENTAL = "inc"
    ALL = "full"
    @property
    def wipes(self): return self is Mode.FULL
    @classmethod
    def _missing_(cls, value): return cls.__members__.get(str(value).upper())
    def describe(self): return f"{self.name}={self.value}"
Mode.FULL, str(Mode.ALL), f"{Mode.FULL}|{Mode.FULL:>10}|{Mode.FULL!r}", "%s" % Mode.FULL, Mode, list(Mode), len(Mode), list(reversed(Mode))
#> (<Mode.FULL: 'full'>, 'Mode.FULL', "Mode.FULL| Mode.FULL|<Mode.FULL: 'full'>", 'Mode.FULL', <enum 'Mode'>, [<Mode.FULL: 'full'>, <Mode.INCREMENTAL: 'inc'>], 2, [<Mode.INCREMENTAL: 'inc'>, <Mode.FULL: 'full'>])
Mode("inc"), Mode["ALL"], Mode("incremental"), Mode(Mode.FULL), Mode.FULL.wipes, Mode.INCREMENTAL.describe(), list(Mode.__members__)
#> (<Mode.INCREMENTAL: 'inc'>, <Mode.FULL: 'full'>, <Mode.INCREMENTAL: 'inc'>, <Mode.FULL: 'full'>, True, 'INCREMENTAL=inc', ['FULL', 'INCREMENTAL', 'ALL'])
Mode.FULL == "full", "full" in Mode, Mode.FULL in Mode, "x" in Mode, isinstance(Mode.FULL, Enum), {Mode.FULL: 1}[Mode.ALL], bool(Mode.FULL)
#> (False, True, True, False, True, 1, True)
copy.deepcopy([Mode.FULL])[0] is Mode.FULL, type(Mode.FULL).__name__, Mode._value2member_map_, hasattr(Mode, "FULL"), hasattr(Mode, "NO")
#> (True, 'Mode', {'full': <Mode.FULL: 'full'>, 'inc': <Mode.INCREMENTAL: 'inc'>}, True, False)
Mode("x")
#> ValueError: 'x' is not a valid Mode
Mode["x"]
#> KeyError: 'x'
Mode.NO
#> AttributeError: type object 'Mode' has no attribute 'NO'
Mode.FULL < Mode.INCREMENTAL
#> TypeError: '<' not supported between instances of 'Mode' and 'Mode'
Mode.FULL = 1
#> AttributeError: cannot reassign member 'FULL'
unique(Mode)
#> ValueError: duplicate values found in <enum 'Mode'>: ALL -> FULL
class More(Mode):
    X = 1
#> TypeError: <enum 'More'> cannot extend <enum 'Mode'>

class Day(IntEnum):
    MON = 0
    TUE = auto()
    WED = auto()
Day.TUE, str(Day.TUE), f"{Day.TUE} {Day.WED:02d}", Day.TUE + 1, Day.WED > Day.TUE, "abc"[Day.WED], Day(2), bool(Day.MON), sorted([Day.WED, Day.MON]), {2: "x"}[Day.WED]
#> (<Day.TUE: 1>, '1', '1 02', 2, True, 'c', <Day.WED: 2>, False, [<Day.MON: 0>, <Day.WED: 2>], 'x')
class Engine(str, Enum):
    PG = "postgres"
    MY = "mysql"
Engine.PG == "postgres", str(Engine.PG), f"{Engine.PG}", "{}".format(Engine.MY), Engine.PG.upper(), "x" + Engine.MY, ",".join(Engine), json.dumps({"e": Engine.PG, "d": Day.TUE})
#> (True, 'Engine.PG', 'Engine.PG', 'Engine.MY', 'POSTGRES', 'xmysql', 'postgres,mysql', '{"e": "postgres", "d": 1}')
class Level(StrEnum):
    LOW = auto()
    HIGH = "H"
Level.LOW, str(Level.LOW), f"{Level.HIGH:>3}", Level("H"), "low" in Level
#> (<Level.LOW: 'low'>, 'low', '  H', <Level.HIGH: 'H'>, True)
class Table(Enum):
    ORDERS = ("orders", "id")
    ITEMS = ("items", "order_id")
    def __init__(self, table, key): self.table, self.key = table, key
    def __str__(self): return self.table
[(f"{t}", t.key, t.value) for t in Table]
#> [('orders', 'id', ('orders', 'id')), ('items', 'order_id', ('items', 'order_id'))]
list(Enum("Color", "RED GREEN")), list(Enum("Size", {"S": 10})), list(IntEnum("N", ["A", "B"], start=5))
#> ([<Color.RED: 1>, <Color.GREEN: 2>], [<Size.S: 10>], [<N.A: 5>, <N.B: 6>])
match Mode("inc"):
    case Mode.FULL: print("full")
    case Mode.INCREMENTAL: print("incremental")
#| incremental
from enum import Flag
#! enum.Flag is not supported
import enum
class Twice(enum.Enum):
    A = 1
    A = 2
#> TypeError: 'A' already defined as 1
class Shadowed(enum.IntEnum):
    A = 1
    def A(self): pass
#> TypeError: 'A' already defined as 1
enum.Enum("Twice", "a b a")
#~ TypeError
enum.Enum("Twice", [("a", 1), ("a", 2)])
#> TypeError: 'a' already defined as 1
class Settable(enum.Enum):
    A = 1
    def label(self): return 1
    def label(self): return 2
Settable.A.label()
#> 2
