from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import Enum


class Op(str, Enum):
    EQ = "="
    IN = "IN"
    GE = ">="


class Dialect(ABC):
    registry = {}

    def __init_subclass__(cls, name, **kwargs):
        super().__init_subclass__(**kwargs)
        Dialect.registry[name] = cls

    @abstractmethod
    def ident(self, name): ...

    def literal(self, value):
        match value:
            case None:
                return "NULL"
            case bool():
                return str(int(value))
            case int() | float():
                return repr(value)
            case [*items]:
                return "(%s)" % ", ".join(map(self.literal, items))
            case _:
                return "'{}'".format(str(value).replace("'", "''"))


class SqlServer(Dialect, name="mssql"):
    def ident(self, name):
        return ".".join(f"[{part}]" for part in name.split("."))

    def literal(self, value):
        return "N" * isinstance(value, str) + super().literal(value)


class Postgres(Dialect, name="pg"):
    def ident(self, name):
        return f'"{name}"'


@dataclass
class Query:
    table: str
    dialect: Dialect = field(repr=False)
    filters: list = field(default_factory=list)

    def where(self, column, op=Op.EQ, /, *, value):
        self.filters.append((column, op, value))
        return self

    def __str__(self):
        d = self.dialect
        conditions = [f"{d.ident(c)} {op.value} {d.literal(v)}" for c, op, v in self.filters]
        return f"SELECT * FROM {d.ident(self.table)}" + (" WHERE " + "\n  AND ".join(conditions) if conditions else "")


variables = {}
for name, cls in sorted(Dialect.registry.items()):
    query = (
        Query("dbo.vendas", cls())
        .where("cidade", Op("IN"), value=CIDADES)
        .where("total", Op.GE, value=1e6)
        .where("ativo", value=True)
    )
    variables[f"SQL_{name.upper()}"] = str(query)
variables["Debug"] = repr(query)
