class Source:
    "Where rows come from."
    kind = "db"
    made = 0
    sizes = [n * 2 for n in range(3)]
    def __init__(self, name, port=5432):
        self.name, self._port, self.__secret = name, port, "s"
        type(self).made += 1
    def __repr__(self): return f"{type(self).__name__}({self.name!r})"
    @property
    def port(self): return self._port
    @port.setter
    def port(self, value):
        if value < 1: raise ValueError("bad port")
        self._port = value
    @property
    def url(self): return f"{self.kind}://{self.name}:{self.port}/{self.__secret}"
    @classmethod
    def parse(cls, text): return cls(*text.split(":"))
    @staticmethod
    def valid(name): return name.isalnum()
s = Source("a"); s.port = 1; s, s.url, Source.parse("b:2").port, s.valid("x y"), Source.made, Source.__doc__, Source.sizes, vars(s)
#> (Source('a'), 'db://a:1/s', '2', False, 2, 'Where rows come from.', [0, 2, 4], {'name': 'a', '_port': 1, '_Source__secret': 's'})
s.port = 0
#> ValueError: bad port
s.url = "x"
#> AttributeError: property 'url' of 'Source' object has no setter
s.nope
#> AttributeError: 'Source' object has no attribute 'nope'
Source.nope
#> AttributeError: type object 'Source' has no attribute 'nope'
Source()
#> TypeError: Source.__init__() missing 1 required positional argument: 'name'
del s.name; hasattr(s, "name"), getattr(s, "name", "gone"), s.__class__.__name__, Source, Source.parse.__name__
#> (False, 'gone', 'Source', <class '__main__.Source'>, 'parse')
class Replica(Source):
    kind = "replica"
    def __init__(self, name, lag=0):
        super().__init__(name, port=5433)
        self.lag = lag
    @property
    def url(self): return super().url + f"?lag={self.lag}"
    @classmethod
    def parse(cls, text): return super().parse(text.upper())
r = Replica.parse("r:3"); r, r.url, isinstance(r, Source), issubclass(Replica, (int, Source)), Replica.__mro__, Replica.__bases__
#> (Replica('R'), 'replica://R:5433/s?lag=3', True, True, (<class '__main__.Replica'>, <class '__main__.Source'>, <class 'object'>), (<class '__main__.Source'>,))
class A:
    def who(self): return "A"
class B(A):
    def who(self): return "B" + super().who()
class C(A):
    def who(self): return "C" + super(C, self).who()
class D(B, C):
    def who(self): return "D" + super().who()
D().who(), B.who(D()), A() == A(), len({A(), A()})
#> ('DBCA', 'BCA', False, 2)
A(1)
#> TypeError: A() takes no arguments
class Bad(A, B): pass
#~ TypeError
str(A())
#! the text of a A object is not supported
class Meta(type): pass
#! a metaclass is not supported

# Special methods
class Money:
    def __init__(self, cents): self.cents = cents
    def __repr__(self): return f"Money({self.cents})"
    def __str__(self): return f"${self.cents / 100:.2f}"
    def __format__(self, spec): return format(self.cents / 100, spec)
    def __add__(self, other): return Money(self.cents + other.cents) if isinstance(other, Money) else NotImplemented
    def __radd__(self, other): return self if other == 0 else NotImplemented
    def __mul__(self, n): return Money(self.cents * n)
    __rmul__ = __mul__
    def __neg__(self): return Money(-self.cents)
    def __abs__(self): return Money(abs(self.cents))
    def __eq__(self, other): return isinstance(other, Money) and self.cents == other.cents
    def __lt__(self, other): return self.cents < other.cents
    def __hash__(self): return hash(self.cents)
    def __bool__(self): return self.cents != 0
    def __int__(self): return self.cents // 100
    def __float__(self): return self.cents / 100
    def __round__(self, n=0): return Money(round(self.cents, n - 2))
m = Money(250); m += Money(1); sum([m, m]), 2 * m, abs(-m), str(m), f"{m:.1f} {m!s} {m!r}", "%s %r %d" % (m, m, m), m > Money(1), m != Money(251), round(m), float(m)
#> (Money(502), Money(502), Money(251), '$2.51', '2.5 $2.51 Money(251)', '$2.51 Money(251) 2', True, False, Money(300), 2.51)
sorted([m, Money(0)]), list({m, Money(251), Money(3)}), not Money(0), [m].index(Money(251))
#> ([Money(0), Money(251)], [Money(3), Money(251)], True, 0)
m + 1
#> TypeError: unsupported operand type(s) for +: 'Money' and 'int'
m <= m
#> TypeError: '<=' not supported between instances of 'Money' and 'Money'
m - m
#> TypeError: unsupported operand type(s) for -: 'Money' and 'Money'
m -= 1
#> TypeError: unsupported operand type(s) for -=: 'Money' and 'int'
class Grid:
    def __init__(self): self.cells = {}
    def __getitem__(self, key):
        if isinstance(key, int) and key > 2: raise IndexError(key)
        return key
    def __setitem__(self, key, value): self.cells[key] = value
    def __delitem__(self, key): del self.cells[key]
    def __len__(self): return 3
    def __call__(self, *args, **kwargs): return args, kwargs
    def __getattr__(self, name):
        if name.startswith("x"): return name * 2
        raise AttributeError(name)
g = Grid(); g[1, 2] = 3; g[1:2, ::3], g[...], list(g), 2 in g, list(reversed(g)), g(1, a=2), g.xy, hasattr(g, "y"), g.cells, callable(g)
#> ((slice(1, 2, None), slice(None, None, 3)), Ellipsis, [0, 1, 2], True, [2, 1, 0], ((1,), {'a': 2}), 'xyxy', False, {(1, 2): 3}, True)
class Countdown:
    def __init__(self, n): self.n = n
    def __iter__(self): return self
    def __next__(self):
        if not self.n: raise StopIteration
        self.n -= 1
        return self.n
c = Countdown(4); next(c), iter(c) is c, list(c), next(c, "end"), [*Countdown(2)], dict(zip("ab", Countdown(9)))
#> (3, True, [2, 1, 0], 'end', [1, 0], {'a': 8, 'b': 7})
class Same:
    def __eq__(self, other): return True
{Same()}
#> TypeError: unhashable type: 'Same'
class Slim:
    __slots__ = ("a",)
slim = Slim(); slim.a = 1; slim.b = 2
#> AttributeError: 'Slim' object has no attribute 'b'
class Plugin:
    known = {}
    def __init_subclass__(cls, key=None, **rest):
        super().__init_subclass__(**rest)
        Plugin.known[key] = cls.__name__
class Csv(Plugin, key="csv"): pass
Plugin.known, type("Made", (Plugin,), {"x": 1})().x
#> ({'csv': 'Csv', None: 'Made'}, 1)
class Single:
    one = None
    def __new__(cls, *args):
        if cls.one is None: cls.one = super().__new__(cls)
        return cls.one
Single(1) is Single(2)
#> True
class Positive:
    def __set_name__(self, owner, name): self.name = "_" + name
    def __get__(self, obj, owner=None): return getattr(obj, self.name)
    def __set__(self, obj, value): setattr(obj, self.name, abs(value))
class Order:
    amount = Positive()
o = Order(); o.amount = -3; o.amount, o.__dict__
#> (3, {'_amount': 3})

# Subclasses of built-in types
class Keep(dict):
    def __missing__(self, key): return "{" + key + "}"
"{a} {b}".format_map(Keep(a=1)), Keep(a=1), Keep().get("x"), "%(z)s" % Keep(), Keep.fromkeys("a"), {**Keep(a=1)}, Keep(a=1) == {"a": 1}
#> ('1 {b}', {'a': 1}, None, '{z}', {'a': None}, {'a': 1}, True)
class Folded(dict):
    def __init__(self, source):
        super().__init__()
        for key, value in source.items(): self[key] = value
    def __setitem__(self, key, value): super().__setitem__(key.lower(), value)
    def __getitem__(self, key): return dict.__getitem__(self, key.lower())
    def __contains__(self, key): return super().__contains__(key.lower())
    __getattr__ = dict.get
f = Folded({"Host": "h"}); f["HOST"], "hOst" in f, f.host, f.port, list(f.items()), len(f), isinstance(f, dict)
#> ('h', True, 'h', None, [('host', 'h')], 1, True)
class Columns(list):
    def sql(self): return ", ".join(self)
cols = Columns("ab"); cols += ["c"]; cols.append("d"); cols.sql(), cols[1:], type(cols[1:]), type(cols), cols + ["e"], ["z"] + cols, sorted(cols, reverse=True)
#> ('a, b, c, d', ['b', 'c', 'd'], <class 'list'>, <class '__main__.Columns'>, ['a', 'b', 'c', 'd', 'e'], ['z', 'a', 'b', 'c', 'd'], ['d', 'c', 'b', 'a'])
class Name(str):
    def __new__(cls, text): return super().__new__(cls, text.strip())
    def quoted(self): return f'"{self}"'
n = Name(" t "); n, n.quoted(), n + "x", n == "t", {"t": 1}[n], type(n.upper()), n * 2, n in "t", f"{n:>3}"
#> ('t', '"t"', 'tx', True, 1, <class 'str'>, 'tt', True, '  t')
class Count(int): pass
Count(3) + 1, Count("7"), "ab" * Count(2), f"{Count(3):02}", -Count(2), Count(2) < 2.5, Count(4) / 2
#> (4, 7, 'abab', '03', -2, True, 2.0)

# Exceptions
class ConfigError(ValueError):
    def __init__(self, key, reason):
        super().__init__(f"{key}: {reason}")
        self.key = key
e = ConfigError("k", "missing"); e, str(e), e.args, e.key, isinstance(e, ValueError), vars(e)
#> (ConfigError('k: missing'), 'k: missing', ('k: missing',), 'k', True, {'key': 'k'})
class Quiet(Exception):
    def __init__(self, code): self.code = code
Quiet(3), str(Quiet(3))
#> (Quiet(3), '3')
class Loud(Exception):
    def __str__(self): return "LOUD " + super().__str__()
raise Loud("a", "b")
#> Loud: LOUD ('a', 'b')
KeyError("a"), str(KeyError("a")), str(ValueError()), str(OSError(2, "gone")), StopIteration(1).value, hasattr(ValueError(), "message")
#> (KeyError('a'), "'a'", '', '[Errno 2] gone', 1, False)
ValueError(x=1)
#> TypeError: ValueError() takes no keyword arguments
