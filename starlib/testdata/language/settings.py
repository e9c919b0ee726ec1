import os, typing, uuid
from datetime import datetime
from dateutil import parser, tz
class Portuguese(parser.parserinfo):
    MONTHS = [("jan", "janeiro"), ("fev", "fevereiro"), ("mar", "março"), ("abr", "abril"), "maio", "junho", "julho", "agosto", "setembro", "outubro", "novembro", "dezembro"]
    JUMP = parser.parserinfo.JUMP + ["de", "às"]
[parser.parse(text, Portuguese(dayfirst=True)) for text in ("5 de Março de 2024 às 10:30", "01/fev/24", "05/04/2024")], parser.parse("5 Sept 2024", parser.parserinfo()), parser.parse("05/04/2024", Portuguese(dayfirst=True), dayfirst=False)
#> ([datetime.datetime(2024, 3, 5, 10, 30), datetime.datetime(2024, 2, 1, 0, 0), datetime.datetime(2024, 4, 5, 0, 0)], datetime.datetime(2024, 9, 5, 0, 0), datetime.datetime(2024, 5, 4, 0, 0))
[(d := datetime.now(tz.gettz(name))).isoformat() + d.tzname() for name in ("UTC-3", "GMT+5:30", "UTC-03:00")]
#> ['2024-03-15T11:30:00-03:00UTC', '2024-03-15T20:00:00+05:30GMT', '2024-03-15T11:30:00-03:00UTC']
os.path.expandvars("$ENV_PASSWORD/${ENV_PASSWORD}x/$ENV_NONE/$"), uuid.NAMESPACE_DNS.fields, uuid.NAMESPACE_DNS.node
#> ('hunter2-secret/hunter2-secretx/$ENV_NONE/$', (1806153744, 40365, 4561, 128, 180, 825973027016), 825973027016)
class Base:
    days: int
class Config(Base):
    mode: str = "full"
typing.get_args(typing.Literal["full", "delta"]), typing.get_type_hints(Config)
#> (('full', 'delta'), {'days': <class 'int'>, 'mode': <class 'str'>})
typing.assert_never("x")
#> AssertionError: Expected code to be unreachable, but got: 'x'
