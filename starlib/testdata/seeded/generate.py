"""Write random expressions on dates and numbers, with what CPython 3.12 gives for each.

Usage: generate.py FOLDER [COUNT [SEED]]    (needs python-dateutil, pytz and time-machine)
"""

import datetime
import os
import random
import sys
import time
import warnings
from pathlib import Path
from zoneinfo import ZoneInfo

import dateutil.parser
import time_machine

R = random.Random()
pick, between = R.choice, R.randint


def one(words):
    return pick(words.split())


def some(options, most):
    return R.sample(options, between(0, most))


def moment():
    year = pick([between(1990, 2040)] * 6 + [between(2, 9998)])
    start = datetime.datetime(year, pick([1, 2, 12, between(1, 12)]), 1)
    return start + datetime.timedelta(between(0, 30), pick([0, between(0, 86399)]), pick([0, 0, between(0, 999999)]))


def source(value):
    return repr(value).removeprefix("datetime.")


def when():
    return source(moment())


def day():
    return source(moment().date())


def amount():
    return pick([between(-40, 40), between(-100000, 100000), round(R.uniform(-50, 50), between(1, 7)), 0])


def delta():
    units = some("days seconds microseconds milliseconds minutes hours weeks".split(), 3)
    return "timedelta(" + ", ".join(f"{unit}={amount()}" for unit in units) + ")"


def damaged(text):
    if R.random() < 0.85 or not text:
        return text
    at = between(0, len(text) - 1)
    return text[:at] + pick(["", "", *"0123459 -:/.TZx"]) + text[at + between(0, 1) :]


def offset():
    return pick(["", "", "", "Z", "-03:00", "+0530", "-03", "+00:00", " -0300", "+01:02:03"])


def iso():
    date = one("%Y-%m-%d %Y-%m-%d %Y-%m-%d %Y-%m-%d %Y%m%d %G-W%V-%u %GW%V%u %G-W%V %Y-%j %Y-%m")
    clock = one("%H:%M:%S %H:%M:%S %H:%M:%S.%f %H:%M %H %H%M%S %H%M %H:%M:%S,5 %H:%M:%S.%f789 24:00")
    return damaged(moment().strftime(date + pick(["", pick("T ") + clock + offset()])))


def dates():
    flagged = "%" + pick(["", "", "", *"-_0^#"]) + pick(["", "", "", "", "5"]) + pick("aAbBcCdDeFgGhHIjklmMpPrRSTuUVwWxXyY")
    fields = [one(group) for group in ["%Y %y", "%m %b %B", "%d %j", "%H %I", "%M", "%S", "%f", "%p", "%a %A %w %u", "%U %W", "%z"]]
    layout = pick([pick(["/", "-", " ", ""]).join(some(fields, 5)), "%d/%m/%Y", "%Y-%m-%d %H:%M:%S", "%G-%V-%u", "%c", "%Y %W %w"])
    text = damaged(moment().replace(tzinfo=datetime.timezone(datetime.timedelta(hours=between(-3, 1)))).strftime(layout))
    return pick([
        f"{when()}.strftime('{flagged} %f %z%Z %%')",
        f"{when()}.strftime('{flagged}')",
        f"datetime.strptime({text!r}, {layout!r})",
        f"datetime.strptime({text!r}, {layout!r})",
        f"tuple(clock.strptime({text!r}, {layout!r}))",
        f"{one('date datetime datetime')}.fromisoformat({iso()!r})",
        f"time.fromisoformat({iso()[11:]!r})",
        f"{pick([when, day])()} {one('+ -')} {delta()}",
        f"str({when()} - {when()}), ({day()} - {day()}).days",
        f"{delta()} {one('+ - / // % <')} {delta()}",
        f"{delta()} {one('* / //')} {amount()}",
        f"{delta()}.total_seconds()",
        f"{when()}.{one('isocalendar timetuple toordinal timestamp ctime isoformat weekday')}()",
        f"datetime.fromtimestamp({round(R.uniform(-1e9, 4e9), between(0, 7))}, {one('None UTC')})",
        f"date.fromisocalendar({between(2015, 2030)}, {pick([1, 52, 53, 54])}, {between(0, 7)})",
        f"calendar.Calendar({between(0, 6)}).monthdayscalendar({between(1, 9999)}, {between(1, 13)})",
    ])


def zones():
    name = one("""America/Sao_Paulo America/Sao_Paulo America/Manaus America/Cuiaba America/Rio_Branco America/New_York Europe/Lisbon
        Europe/London Europe/Dublin Australia/Lord_Howe Asia/Kolkata America/Santiago Pacific/Apia Europe/Moscow UTC Etc/GMT+3""")
    at = datetime.datetime(pick([between(1985, 2024)] * 9 + [between(1890, 2060)]), between(1, 12), 1)
    before = at.replace(tzinfo=ZoneInfo(name)).utcoffset()
    for _ in range(370):  # on to the day after the next change of offset, if there is one
        at += datetime.timedelta(1)
        if at.replace(tzinfo=ZoneInfo(name)).utcoffset() != before:
            break
    at += datetime.timedelta(days=pick([-1, 0]), minutes=30 * between(-3, 7))
    at, zone = source(at.replace(fold=between(0, 1))), f"{one('ZoneInfo pytz.timezone tz.gettz')}({name!r})"
    value = pick([
        f"{at}.replace(tzinfo={zone})",
        f"{at}.replace(tzinfo=UTC).astimezone({zone})",
        f"{at}.replace(tzinfo={zone}).astimezone(UTC)",
        f"pytz.timezone({name!r}).localize({at}, {one('True False False None')})",
        f"pytz.timezone({name!r}).normalize({at}.replace(tzinfo=pytz.timezone({name!r})))",
    ])
    return f"[(d.isoformat(), d.fold, d.{one('tzname tzname dst timestamp')}()) for d in [{value}]]"


def spellings():
    date = pick("""%d/%m/%Y|%d/%m/%Y|%m/%d/%Y|%d/%m/%y|%Y-%m-%d|%Y-%m-%d|%Y/%m/%d|%d-%m-%Y|%d.%m.%Y|%Y%m%d|%y%m%d|%d %b %Y|%B %d, %Y|%d-%b-%y
        |%a, %d %b %Y|%b %Y|%m/%Y|%Y-%m|%d/%m|%Y|%B|%-d of %B %Y|%b %-dth, %Y|%d%b%Y|%y-%m-%d|%A|%-d/%-m/%Y|%b %d||%b/%y|%Y %m %d""".split("|")).strip()
    clock = pick(["%H:%M", "%H:%M:%S", "%H:%M:%S", "%H:%M:%S.%f", "%I:%M %p", "%-I%P", "%I %p", "%Hh%M", "%H:%M:%S,123", "%I:%M:%S%p"])
    zone = pick([offset()[:6]] * 8 + [" UTC", " GMT", " BRT", " GMT-3", " -0300 (BRT)", " UTC+02:00"])
    text = damaged(moment().strftime(date + pick(["", pick([" ", " ", " ", "T", " at ", ", "]) + clock + zone])))
    options = "".join(f", {name}=True" for name in some(["dayfirst", "yearfirst", "ignoretz"], 2))
    return pick([f"parse({text!r}{options})"] * 5 + [f"parse({'carga de ' + text + ' ok'!r}, fuzzy=True)", f"isoparse({iso()!r})"])


def weekday():
    return one("MO TU WE TH FR SA SU") + one("() () () (1) (2) (-1) (-2) (5)").replace("()", "")


def relative():
    amounts = [f"{unit}={between(-30, 30)}" for unit in "years months weeks leapdays".split()]
    amounts += [f"{unit}={amount()}" for unit in "days hours minutes seconds microseconds".split()]
    fields = [f"day={between(1, 31)}", f"month={between(1, 12)}", f"hour={between(0, 23)}", f"weekday={weekday()}", f"yearday={between(1, 366)}"]
    return "relativedelta(" + ", ".join(some(amounts + fields, 4)) + ")"


def recurrences():
    frequency = one("YEARLY MONTHLY MONTHLY WEEKLY DAILY HOURLY MINUTELY")
    parts = [
        f"interval={between(1, 5)}", f"bymonth={R.sample(range(1, 13), 3)}", f"bymonthday={R.sample([1, 5, 15, 28, 31, -1, -2], 2)}",
        f"byweekday=({weekday()}, {weekday()})", f"bysetpos={one('1 -1 (1,-1)')}", f"byhour={R.sample(range(24), 3)}", f"wkst={one('MO SU 3')}",
        f"byminute={R.sample(range(60), 2)}", pick([f"byweekno={between(1, 51)}", f"byyearday={one('1 60 -1 366')}", f"byeaster={between(-60, 60)}"]),
    ]
    start = moment().replace(year=between(9985, 9990), day=between(1, 28))  # near the last year, where a rule with no dates ends
    rule = ", ".join([frequency, source(start), *some(parts, 3), f"until=datetime({start.year + 3}, 6, 1)"])
    return pick([
        f"[str(d) for d in rrule({rule})[:4]]",
        f"[str(d) for d in rrule({rule})[:4]]",
        f"{pick([when, day])()} {one('+ -')} {relative()}",
        f"{pick([when, day])()} {one('+ -')} {relative()}",
        f"relativedelta({pick([when, day])()}, {pick([when, day])()})",
        f"{relative()} {pick(['+ ' + relative(), '- ' + relative(), '+ ' + delta(), '* 1.5', '/ 3', '.normalized()'])}",
        f"easter({between(1583, 4099)}, {between(1, 3)})",
    ])


def decimal():
    digits = str(pick([between(0, 20), between(0, 10**5), between(0, 10**5), 5 * between(0, 999), between(0, 10**30), 10 ** between(0, 5) - between(0, 1)]))
    point = between(0, len(digits))
    plain = pick([digits, f"{digits[:point]}.{digits[point:]}", f"{digits[:point]}.{digits[point:]}", f"{digits}E{between(-12, 8)}"])
    return f"D('{pick(['', '', '-'])}{pick([plain] * 40 + ['NaN', 'Inf', '0.00', '0E+2'])}')"


def decimals():
    mode = "'ROUND_" + one("UP DOWN CEILING FLOOR HALF_UP HALF_DOWN HALF_EVEN 05UP") + "'"
    context = f"Context({pick([1, 3, 6, 28])}, {mode})"
    spec = "".join(pick(["", "", part]) for part in [one("> *< ^ 0> ="), one("+ -"), "z", one("12 012"), ",", f".{between(0, 6)}"]) + pick(["", *"fffeEgG%"])
    return pick([
        f"{decimal()} {one('+ - * / / // % < ==')} {pick([decimal(), decimal(), between(-9, 99)])}",
        f"{decimal()} {one('+ - * / / // % < ==')} {decimal()}",
        f"{context}.{one('add subtract multiply divide divide divmod max min compare quantize')}({decimal()}, {decimal()})",
        f"{context}.{one('sqrt normalize plus minus abs ln log10 to_integral_value')}({decimal()})",
        f"{decimal()}.quantize(D('{one('0.01 0.01 1 0.0001 1E+2')}'), {mode})",
        f"format({decimal()}, {spec!r})",
        f"format({decimal()}, {spec!r})",
        f"{one('int float round str hash bool math.floor math.ceil abs Fraction')}({decimal().replace('NaN', '1')})",
        f"round({decimal()}, {between(-2, 4)})",
        f"{decimal()}.{one('as_tuple to_eng_string adjusted as_integer_ratio sqrt normalize')}()",
        f"D('1.{between(0, 9999):04}') ** {pick([between(-60, 360), between(0, 12), 'D(1) / 12', '(D(1) / 252)'])}",
        f"D({round(R.uniform(-9, 9), 2)}).exp(), {decimal()} ** {between(-3, 5)}",
    ])


def real():
    return pick([between(1, 10**6), round(R.uniform(0, 1000), 2), round(R.uniform(-1, 1), 4), between(-9, 30)])


def numbers():
    size = between(0, 7)
    data = pick([[real() for _ in range(size)], [between(0, 9) for _ in range(size)], f"[D(n) / 100 for n in {R.sample(range(9999), size)}]"])
    fraction = f"Fraction({between(-99, 999)}, {between(1, 99)})"
    return pick([
        f"math.{one('sqrt floor ceil trunc degrees radians modf frexp ulp log log2 log10 exp sin cos tan asin acos atan')}({real()})",
        f"abs({real()}) ** {pick([real(), round(R.uniform(-3, 3), 3)])}",
        # The last digits of these differ between releases of the C library.
        f"'%.12g' % math.{one('sinh cosh tanh asinh acosh atanh cbrt erf erfc expm1 log1p exp2')}({real()})",
        f"math.{one('pow fmod remainder copysign hypot log atan2 isclose gcd lcm')}({real()}, {real()})",
        f"math.{one('comb perm')}({between(-1, 40)}, {between(0, 40)})",
        f"math.{one('fsum prod')}({data})",
        f"statistics.{one('mean fmean median median_low mode multimode variance pvariance stdev pstdev quantiles harmonic_mean')}({data})",
        f"statistics.quantiles({data}, n={between(1, 5)}, method='inclusive')",
        f"statistics.{one('covariance correlation linear_regression')}({[real() for _ in range(size)]}, {[real() for _ in range(size)]})",
        f"{fraction} {one('+ - * / // % < ==')} {pick([real(), fraction.replace(', ', ', 1')])}",
        f"[(round(f), round(f, 2), f.limit_denominator({between(1, 50)}), f'{{f:8.3f}}', f ** -2) for f in [Fraction('{real()}') or {fraction}]]",
    ])


DATES = "from datetime import *; import calendar, time as clock"
TABLES = {
    dates: DATES,
    zones: DATES + "; import pytz; from dateutil import tz; from zoneinfo import ZoneInfo",
    spellings: "from dateutil.parser import parse, isoparse",
    recurrences: DATES + "; from dateutil.relativedelta import *; from dateutil.rrule import *; from dateutil.easter import easter",
    decimals: "import math; from decimal import Context, Decimal as D; from fractions import Fraction",
    numbers: "import math, statistics; from decimal import Decimal as D; from fractions import Fraction",
}


def result(expression, names):
    try:
        return repr(eval(expression, names))
    except Exception as error:
        worded_otherwise = any(part in expression for part in ["isoparse", "rrule"])
        return f"{type(error).__name__}: {'…' if worded_otherwise else error}".removesuffix(": ")


def main(folder, count=500, seed=1):
    for make, imports in TABLES.items():
        R.seed(f"{make.__name__} {seed}")
        names = {}
        exec(imports, names)
        expressions = dict.fromkeys(make() for _ in range(int(count)))
        lines = [imports, *(f"{expression}\t{result(expression, names)}" for expression in expressions)]
        Path(folder, make.__name__ + ".txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    os.environ["TZ"] = "UTC"
    time.tzset()
    warnings.simplefilter("ignore")
    with time_machine.travel(datetime.datetime(2024, 3, 15, 14, 30, tzinfo=datetime.UTC), tick=False):
        dateutil.parser.DEFAULTPARSER.info.__init__()  # it read the real year on import
        main(*sys.argv[1:])
