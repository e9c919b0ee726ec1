from datetime import date, datetime, timedelta, timezone
import dateutil.parser
from dateutil import parser, rrule, tz
from dateutil.easter import easter
from dateutil.relativedelta import relativedelta, FR, MO
today = date(2024, 3, 31)
today - relativedelta(months=1), today + relativedelta(day=31, months=-1), today + relativedelta(day=1, weekday=MO(+2)), today + relativedelta(hours=1)
#> (datetime.date(2024, 2, 29), datetime.date(2024, 2, 29), datetime.date(2024, 3, 11), datetime.datetime(2024, 3, 31, 1, 0))
today + relativedelta(day=31, weekday=FR(-1)), today + relativedelta(weekday=0), relativedelta(months=1) + today, today + 3 * relativedelta(months=5)
#> (datetime.date(2024, 3, 29), datetime.date(2024, 4, 1), datetime.date(2024, 4, 30), datetime.date(2025, 6, 30))
age = relativedelta(today, date(1990, 5, 17))
age, age.years, age.months, age.days, age.weeks, -age, bool(relativedelta()), relativedelta(weeks=1) == relativedelta(days=7), FR(-1), MO.weekday
#> (relativedelta(years=+33, months=+10, days=+14), 33, 10, 14, 2, relativedelta(years=-33, months=-10, days=-14), False, True, FR(-1), 0)
relativedelta(months=1.5)
#> ValueError: Non-integer years and months are ambiguous and not currently supported.
relativedelta(months="1")
#> ValueError: Non-integer years and months are ambiguous and not currently supported.
relativedelta(days="1")
#~ TypeError
relativedelta(months=1) < relativedelta(months=2)
#~ TypeError
date(9999, 12, 1) + relativedelta(months=1)
#> ValueError: year 10000 is out of range
easter(2024), easter(2025) - timedelta(47)
#> (datetime.date(2024, 3, 31), datetime.date(2025, 3, 4))
parser.parse("05/03/2024"), parser.parse("05/03/2024", dayfirst=True), parser.parse("2024-03-05", dayfirst=True), dateutil.parser.parse("13/03/24 8h30")
#> (datetime.datetime(2024, 5, 3, 0, 0), datetime.datetime(2024, 3, 5, 0, 0), datetime.datetime(2024, 5, 3, 0, 0), datetime.datetime(2024, 3, 13, 8, 30))
parser.parse("Fri, 15 Mar 2024 10:20:30 GMT"), parser.parse("Fri Mar 15 10:20:30 -0300 2024"), parser.parse("2024-03-15T10:20:30.5Z"), parser.parse("20240315102030")
#> (datetime.datetime(2024, 3, 15, 10, 20, 30, tzinfo=tzutc()), datetime.datetime(2024, 3, 15, 10, 20, 30, tzinfo=tzoffset(None, -10800)), datetime.datetime(2024, 3, 15, 10, 20, 30, 500000, tzinfo=tzlocal()), datetime.datetime(2024, 3, 15, 10, 20, 30))
parser.parse("10:00"), parser.parse("Feb", default=datetime(2023, 1, 31)), parser.parse(" 15 March 2024 "), parser.parse("20240315T1020")
#> (datetime.datetime(2024, 3, 15, 10, 0), datetime.datetime(2023, 2, 28, 0, 0), datetime.datetime(2024, 3, 15, 0, 0), datetime.datetime(2024, 3, 15, 10, 20))
parser.parse("2024-03-15 10:00 BRT", tzinfos={"BRT": -10800}), parser.parse("2024-03-15 10:00 BRT", tzinfos={"BRT": tz.gettz("America/Sao_Paulo")}).isoformat()
#> (datetime.datetime(2024, 3, 15, 10, 0, tzinfo=tzoffset('BRT', -10800)), '2024-03-15T10:00:00-03:00')
parser.parse("fechamento de 15/03/2024 concluído", fuzzy=True, dayfirst=True)
#> datetime.datetime(2024, 3, 15, 0, 0)
def attempt(text):
    try:
        return parser.parse(text, dayfirst=True)
    except (ValueError, OverflowError) as error:
        return str(error)
for text in ["", "  ", "N/A", "ontem", "null", "-", "0000-00-00", "00/00/0000", "31/02/2024", "99/99/9999", "2024-13-45", "15 de março de 2024", "12345", "2024-03-15 25:00", "15/fev/2024", "não informado"]:
    print(repr(attempt(text)))
#| 'String does not contain a date: '
#| 'String does not contain a date:   '
#| 'Unknown string format: N/A'
#| 'Unknown string format: ontem'
#| 'Unknown string format: null'
#| 'String does not contain a date: -'
#| 'year 0 is out of range: 0000-00-00'
#| 'year 0 is out of range: 00/00/0000'
#| 'day is out of range for month: 31/02/2024'
#| 'month must be in 1..12: 99/99/9999'
#| 'month must be in 1..12: 2024-13-45'
#| 'Unknown string format: 15 de março de 2024'
#| 'year 12345 is out of range: 12345'
#| 'hour must be in 0..23: 2024-03-15 25:00'
#| 'Unknown string format: 15/fev/2024'
#| 'Unknown string format: não informado'
parser.parse(None)
#> TypeError: Parser must be a string or character stream, not NoneType
parser.parse(today)
#> TypeError: Parser must be a string or character stream, not date
parser.parse("3 days and 5 hours")
#> ParserError: Unknown string format: 3 days and 5 hours
parser.parse("1.5 h 2024")
#! reading a date spelled as
parser.isoparse("2024-03-15T10:20:30-03:00"), parser.isoparse("2024-03"), parser.isoparse("2024-W11-5"), parser.isoparse("2024-03-15T24:00Z")
#> (datetime.datetime(2024, 3, 15, 10, 20, 30, tzinfo=tzoffset(None, -10800)), datetime.datetime(2024, 3, 1, 0, 0), datetime.datetime(2024, 3, 15, 0, 0), datetime.datetime(2024, 3, 16, 0, 0, tzinfo=tzutc()))
parser.isoparse("15/03/2024")
#~ ValueError
parser.isoparse("ontem")
#~ ValueError
workdays = (rrule.MO, rrule.TU, rrule.WE, rrule.TH, rrule.FR)
months = rrule.rrule(rrule.MONTHLY, dtstart=date(2024, 1, 31), until=date(2024, 6, 1))
list(months), months.count(), months[-1], months[1:], datetime(2024, 3, 31) in months
#> ([datetime.datetime(2024, 1, 31, 0, 0), datetime.datetime(2024, 3, 31, 0, 0), datetime.datetime(2024, 5, 31, 0, 0)], 3, datetime.datetime(2024, 5, 31, 0, 0), [datetime.datetime(2024, 3, 31, 0, 0), datetime.datetime(2024, 5, 31, 0, 0)], True)
len(months)
#~ TypeError
[d.date() for d in rrule.rrule(rrule.MONTHLY, count=3, byweekday=workdays, bysetpos=-1, dtstart=datetime(2024, 1, 1))]
#> [datetime.date(2024, 1, 31), datetime.date(2024, 2, 29), datetime.date(2024, 3, 29)]
daily = rrule.rrule(rrule.DAILY, byweekday=range(5))
daily[0], daily.after(datetime(2024, 3, 15, 15)), daily.before(datetime(2024, 3, 18)), daily.between(datetime(2024, 3, 18), datetime(2024, 3, 20))
#> (datetime.datetime(2024, 3, 15, 14, 30), datetime.datetime(2024, 3, 18, 14, 30), datetime.datetime(2024, 3, 15, 14, 30), [datetime.datetime(2024, 3, 18, 14, 30), datetime.datetime(2024, 3, 19, 14, 30)])
list(daily.xafter(datetime(2025, 1, 1), count=2))
#> [datetime.datetime(2025, 1, 1, 14, 30), datetime.datetime(2025, 1, 2, 14, 30)]
daily.after(date(2024, 4, 1))
#> TypeError: can't compare datetime.datetime to datetime.date
rrule.rrule(rrule.DAILY, dtstart=datetime(2024, 1, 1, tzinfo=timezone.utc), until=datetime(2024, 2, 1))
#> ValueError: RRULE UNTIL values must be specified in UTC when DTSTART is timezone-aware
days = rrule.rruleset()
days.rrule(rrule.rrule(rrule.DAILY, dtstart=datetime(2024, 3, 27), count=6)); days.rdate(datetime(2024, 3, 1)); days.rdate(datetime(2024, 3, 27))
days.exdate(datetime(2024, 3, 29)); days.exrule(rrule.rrule(rrule.WEEKLY, dtstart=datetime(2024, 3, 1), byweekday=(5, 6)))
[f"{d:%d/%m}" for d in days], days.count()
#> (['01/03', '27/03', '28/03', '01/04'], 4)
list(rrule.rrulestr("FREQ=MONTHLY;BYDAY=-1FR;COUNT=2", dtstart=datetime(2024, 1, 1))), list(rrule.rrulestr("DTSTART:20240101T090000\nRRULE:FREQ=WEEKLY;INTERVAL=2;BYDAY=MO,WE;UNTIL=20240116T000000"))
#> ([datetime.datetime(2024, 1, 26, 0, 0), datetime.datetime(2024, 2, 23, 0, 0)], [datetime.datetime(2024, 1, 1, 9, 0), datetime.datetime(2024, 1, 3, 9, 0), datetime.datetime(2024, 1, 15, 9, 0)])
