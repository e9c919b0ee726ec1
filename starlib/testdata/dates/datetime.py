import copy, json, datetime as module
from datetime import date, datetime, time, timedelta, timezone, tzinfo, UTC
date.today(), datetime.now(), datetime.today(), datetime.utcnow(), datetime.now(UTC), datetime.now().astimezone()
#> (datetime.date(2024, 3, 15), datetime.datetime(2024, 3, 15, 14, 30), datetime.datetime(2024, 3, 15, 14, 30), datetime.datetime(2024, 3, 15, 14, 30), datetime.datetime(2024, 3, 15, 14, 30, tzinfo=datetime.timezone.utc), datetime.datetime(2024, 3, 15, 14, 30, tzinfo=datetime.timezone(datetime.timedelta(0), 'UTC')))
BRT = timezone(timedelta(hours=-3), "BRT")
d, dt = date(2024, 2, 29), datetime(2024, 2, 29, 23, 5, 9, 120000)
str(BRT), BRT, timezone(timedelta(hours=5, minutes=30)).tzname(None), timezone(timedelta(0)) is UTC, BRT == timezone(timedelta(hours=-3))
#> ('BRT', datetime.timezone(datetime.timedelta(days=-1, seconds=75600), 'BRT'), 'UTC+05:30', True, True)
f"{d} {dt} {d:%d/%m/%Y} {dt:%-d.%-m. %Hh%M} {dt!r} {dt.time()} {dt.time():%H:%M} {d:>12}"
#> '2024-02-29 2024-02-29 23:05:09.120000 29/02/2024 29.2. 23h05 datetime.datetime(2024, 2, 29, 23, 5, 9, 120000) 23:05:09.120000 23:05 >12'
"{:%Y%m}".format(d), "%s" % dt, format(timedelta(days=-1, hours=3))
#> ('202402', '2024-02-29 23:05:09.120000', '-1 day, 3:00:00')
f"{timedelta(1):>10}"
#> TypeError: unsupported format string passed to datetime.timedelta.__format__
dt.isoformat(" ", "milliseconds"), dt.isoformat(timespec="minutes"), dt.replace(tzinfo=BRT).isoformat(sep="_", timespec="seconds")
#> ('2024-02-29 23:05:09.120', '2024-02-29T23:05', '2024-02-29_23:05:09-03:00')
dt.isoformat(timespec="days")
#> ValueError: Unknown timespec value
dt.replace(tzinfo=BRT).strftime("%z %:z %Z %s %f %Q % ação 100%")
#> '-0300 -03:00 BRT 1709247909 120000 %Q % ação 100%'
datetime.min.strftime("%Y-%m-%d|%F|%C|%y|%G|%c"), date.max.isoformat(), datetime.max, time.max, timedelta.min, timedelta.max
#> ('1-01-01|1-01-01|0|01|1|Mon Jan  1 00:00:00 1', '9999-12-31', datetime.datetime(9999, 12, 31, 23, 59, 59, 999999), datetime.time(23, 59, 59, 999999), datetime.timedelta(days=-999999999), datetime.timedelta(days=999999999, seconds=86399, microseconds=999999))
d.replace(year=2023)
#> ValueError: day is out of range for month
d.replace(hour=0)
#> TypeError: 'hour' is an invalid keyword argument for replace()
dt.replace(hours=0)
#> TypeError: 'hours' is an invalid keyword argument for replace()
d.replace(month=13)
#> ValueError: month must be in 1..12
date(2024, 1)
#> TypeError: function missing required argument 'day' (pos 3)
date("2024", 1, 1)
#> TypeError: 'str' object cannot be interpreted as an integer
date(2024.0, 1, 1)
#> TypeError: 'float' object cannot be interpreted as an integer
date(0, 1, 1)
#> ValueError: year 0 is out of range
datetime(2024, 1, 1, 24)
#> ValueError: hour must be in 0..23
datetime(2024, 1, 1, tzinfo="UTC")
#> TypeError: tzinfo argument must be None or of a tzinfo subclass, not type 'str'
timedelta(months=1)
#> TypeError: 'months' is an invalid keyword argument for __new__()
timedelta(days="1")
#> TypeError: unsupported type for timedelta days component: str
timedelta(days=None)
#> TypeError: unsupported type for timedelta days component: NoneType
timedelta(days=10**10)
#> OverflowError: Python int too large to convert to C int
timedelta(days=True, hours=0.5), timedelta(microseconds=0.5), timedelta(microseconds=1.5), divmod(timedelta(hours=25), timedelta(hours=2))
#> (datetime.timedelta(days=1, seconds=1800), datetime.timedelta(0), datetime.timedelta(microseconds=2), (12, datetime.timedelta(seconds=3600)))
timedelta(1) / 0
#> ZeroDivisionError: integer division or modulo by zero
timedelta(1) // timedelta(0)
#> ZeroDivisionError: integer division or modulo by zero
timedelta(1) + 1
#> TypeError: unsupported operand type(s) for +: 'datetime.timedelta' and 'int'
d + 1
#> TypeError: unsupported operand type(s) for +: 'datetime.date' and 'int'
d - dt
#> TypeError: unsupported operand type(s) for -: 'datetime.date' and 'datetime.datetime'
dt - d
#> TypeError: unsupported operand type(s) for -: 'datetime.datetime' and 'datetime.date'
d < dt
#> TypeError: can't compare datetime.datetime to datetime.date
dt < d
#> TypeError: can't compare datetime.datetime to datetime.date
d == datetime(2024, 2, 29), d != datetime(2024, 2, 29), d == "2024-02-29", isinstance(dt, date), isinstance(d, datetime), type(d) is date
#> (False, True, False, True, False, True)
d < "2024-03-01"
#> TypeError: '<' not supported between instances of 'datetime.date' and 'str'
dt > None
#> TypeError: '>' not supported between instances of 'datetime.datetime' and 'NoneType'
dt < dt.replace(tzinfo=UTC)
#> TypeError: can't compare offset-naive and offset-aware datetimes
dt - dt.replace(tzinfo=UTC)
#> TypeError: can't subtract offset-naive and offset-aware datetimes
dt == dt.replace(tzinfo=UTC), dt.replace(tzinfo=BRT) == dt.replace(tzinfo=BRT).astimezone(UTC)
#> (False, True)
len({dt.replace(tzinfo=BRT), dt.replace(tzinfo=BRT).astimezone(UTC), dt, d, date(2024, 2, 29)})
#> 3
d + timedelta(hours=23), d - timedelta(hours=1), d + timedelta(hours=-1), timedelta(1) + d
#> (datetime.date(2024, 2, 29), datetime.date(2024, 2, 29), datetime.date(2024, 2, 28), datetime.date(2024, 3, 1))
date.max + timedelta(1)
#> OverflowError: date value out of range
sum([timedelta(minutes=50)] * 3, timedelta()), bool(timedelta()), abs(timedelta(-1, 5)), -timedelta(seconds=1), 2 * timedelta(1)
#> (datetime.timedelta(seconds=9000), False, datetime.timedelta(seconds=86395), datetime.timedelta(days=-1, seconds=86399), datetime.timedelta(days=2))
year, week, weekday = date(2021, 1, 3).isocalendar()
year, week, weekday, d.isocalendar(), d.isocalendar().week, d.isocalendar()[:2], d.isocalendar() == (2024, 9, 4), "%d-W%02d-%d" % d.isocalendar()
#> (2020, 53, 7, datetime.IsoCalendarDate(year=2024, week=9, weekday=4), 9, (2024, 9), True, '2024-W09-4')
d.timetuple().tm_yday, dt.timetuple()[:6], dt.replace(tzinfo=BRT).utctimetuple()
#> (60, (2024, 2, 29, 23, 5, 9), time.struct_time(tm_year=2024, tm_mon=3, tm_mday=1, tm_hour=2, tm_min=5, tm_sec=9, tm_wday=4, tm_yday=61, tm_isdst=0))
datetime.combine(d, time.min), datetime.combine(dt, time(6, tzinfo=BRT)), datetime.combine(d, datetime.max.time(), tzinfo=UTC)
#> (datetime.datetime(2024, 2, 29, 0, 0), datetime.datetime(2024, 2, 29, 6, 0, tzinfo=datetime.timezone(datetime.timedelta(days=-1, seconds=75600), 'BRT')), datetime.datetime(2024, 2, 29, 23, 59, 59, 999999, tzinfo=datetime.timezone.utc))
datetime.combine(d, "10:00")
#> TypeError: combine() argument 2 must be datetime.time, not str
datetime.strptime(None, "%Y")
#> TypeError: strptime() argument 1 must be str, not None
datetime.strptime(d, "%Y")
#> TypeError: strptime() argument 1 must be str, not datetime.date
datetime.strptime("31/02/2024", "%d/%m/%Y")
#> ValueError: day is out of range for month
datetime.strptime("29/02", "%d/%m")
#> ValueError: day is out of range for month
datetime.strptime("1/2/2024", "%-d/%-m/%Y")
#> ValueError: '-' is a bad directive in format '%-d/%-m/%Y'
datetime.strptime("2024-02-01", "%F")
#> ValueError: 'F' is a bad directive in format '%F'
datetime.strptime("2024-03-15t10:00:00z", "%Y-%m-%dT%H:%M:%SZ"), datetime.strptime("15  MAR 24 GMT", "%d %b %y %Z")
#> (datetime.datetime(2024, 3, 15, 10, 0), datetime.datetime(2024, 3, 15, 0, 0))
datetime.strptime("2024-03-15 10:00 +0000 UTC", "%Y-%m-%d %H:%M %z %Z")
#> datetime.datetime(2024, 3, 15, 10, 0, tzinfo=datetime.timezone(datetime.timedelta(0), 'UTC'))
datetime.fromisoformat(d)
#> TypeError: fromisoformat: argument must be str
date.fromisoformat("2024-03-15 10:00:00")
#> ValueError: Invalid isoformat string: '2024-03-15 10:00:00'
date.fromisoformat("15/03/2024")
#> ValueError: Invalid isoformat string: '15/03/2024'
date.fromisoformat("")
#> ValueError: Invalid isoformat string: ''
datetime.fromisoformat("2024-03-15T10:00:00.1234567Z"), datetime.fromisoformat("2024-03-15 10:00:00 -03:00"), time.fromisoformat("08:30")
#> (datetime.datetime(2024, 3, 15, 10, 0, 0, 123456, tzinfo=datetime.timezone.utc), datetime.datetime(2024, 3, 15, 10, 0, tzinfo=datetime.timezone(datetime.timedelta(days=-1, seconds=75600))), datetime.time(8, 30))
datetime.fromtimestamp(1710513000123)
#> ValueError: year 56173 is out of range
datetime.fromtimestamp("1710513000")
#> TypeError: 'str' object cannot be interpreted as an integer
datetime.fromtimestamp(1710513000.5, tz=BRT), datetime.utcfromtimestamp(0), date.fromtimestamp(86399.9), date.fromordinal(738000)
#> (datetime.datetime(2024, 3, 15, 11, 30, 0, 500000, tzinfo=datetime.timezone(datetime.timedelta(days=-1, seconds=75600), 'BRT')), datetime.datetime(1970, 1, 1, 0, 0), datetime.date(1970, 1, 1), datetime.date(2021, 7, 29))
datetime.min.timestamp()
#~ ValueError
time(8) <= dt.time() < time(18), time(1, 2, 3, tzinfo=BRT).isoformat(), time(1, fold=1), bool(time(0))
#> (False, '01:02:03-03:00', datetime.time(1, 0, fold=1), True)
time(8) + timedelta(hours=1)
#> TypeError: unsupported operand type(s) for +: 'datetime.time' and 'datetime.timedelta'
hasattr(d, "hour"), hasattr(d, "date"), hasattr(dt, "date"), hasattr(d, "strftime"), hasattr(dt, "tz"), hasattr(dt, "to_pydatetime")
#> (False, False, True, True, False, False)
d.date()
#> AttributeError: 'datetime.date' object has no attribute 'date'
d.year = 2000
#> AttributeError: attribute 'year' of 'datetime.date' objects is not writable
module.now()
#> AttributeError: module 'datetime' has no attribute 'now'
datetime.datetime
#> AttributeError: type object 'datetime.datetime' has no attribute 'datetime'
date.strptime("2024", "%Y")
#> AttributeError: type object 'datetime.date' has no attribute 'strptime'
json.dumps(d)
#> TypeError: Object of type date is not JSON serializable
json.dumps({"d": d, "dt": dt, "gap": timedelta(hours=1)}, default=str), copy.deepcopy([dt, BRT]), max(d, date.min), date.isoformat(dt)
#> ('{"d": "2024-02-29", "dt": "2024-02-29 23:05:09.120000", "gap": "1:00:00"}', [datetime.datetime(2024, 2, 29, 23, 5, 9, 120000), datetime.timezone(datetime.timedelta(days=-1, seconds=75600), 'BRT')], datetime.date(2024, 2, 29), '2024-02-29')
sorted([dt, datetime.min], key=datetime.date), list(map(date.fromisoformat, ["2024-01-01"])), type(dt).__name__, type(dt)
#> ([datetime.datetime(1, 1, 1, 0, 0), datetime.datetime(2024, 2, 29, 23, 5, 9, 120000)], [datetime.date(2024, 1, 1)], 'datetime', <class 'datetime.datetime'>)
timezone(-3)
#> TypeError: timezone() argument 1 must be datetime.timedelta, not int
timezone(timedelta(hours=24))
#> ValueError: offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24), not datetime.timedelta(days=1).
class Shifted(tzinfo):
    def utcoffset(self, dt):
        return timedelta(hours=-3) + self.dst(dt)
    def dst(self, dt):
        return timedelta(hours=1 if dt.month == 1 else 0)
    def tzname(self, dt):
        return "X"
zone = Shifted()
[(str(v), v.tzname(), v.tzinfo is zone) for v in [datetime(2024, m, 5, tzinfo=UTC).astimezone(zone) for m in (1, 6)]]
#> [('2024-01-04 22:00:00-02:00', 'X', True), ('2024-06-04 21:00:00-03:00', 'X', True)]
class Day(date):
    pass
#! a subclass of datetime.date
d.strftime("%Ey")
#! %E
import locale
try:
    locale.setlocale(locale.LC_TIME, "pt_BR.UTF-8")
except locale.Error:
    pass
#! locale.setlocale
