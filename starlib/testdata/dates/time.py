import calendar, json, time
from datetime import date, datetime
time.time(), time.time_ns(), time.gmtime(), time.localtime(0), time.gmtime(0).tm_zone, time.localtime().tm_gmtoff
#> (1710513000.0, 1710513000000000000, time.struct_time(tm_year=2024, tm_mon=3, tm_mday=15, tm_hour=14, tm_min=30, tm_sec=0, tm_wday=4, tm_yday=75, tm_isdst=0), time.struct_time(tm_year=1970, tm_mon=1, tm_mday=1, tm_hour=0, tm_min=0, tm_sec=0, tm_wday=3, tm_yday=1, tm_isdst=0), 'GMT', 0)
time.strftime("%Y-%m-%d %H:%M:%S %z %Z %j"), time.strftime("%d/%m/%Y", time.gmtime(1e9)), time.strftime("%a %f", date(2024, 3, 1).timetuple())
#> ('2024-03-15 14:30:00 +0000 UTC 075', '09/09/2001', 'Fri %f')
time.ctime(0), time.asctime(time.gmtime(86400 * 40)), time.timezone, time.altzone, time.daylight, time.tzname
#> ('Thu Jan  1 00:00:00 1970', 'Tue Feb 10 00:00:00 1970', 0, 0, 0, ('UTC', 'UTC'))
time.mktime(datetime(2024, 3, 1, 12).timetuple()), time.mktime((2024, 14, 0, 0, 0, 0, 0, 0, -1)), time.strptime("2024-03-15", "%Y-%m-%d")
#> (1709294400.0, 1738281600.0, time.struct_time(tm_year=2024, tm_mon=3, tm_mday=15, tm_hour=0, tm_min=0, tm_sec=0, tm_wday=4, tm_yday=75, tm_isdst=-1))
time.strftime("%Y%m%d", (2024, 3, 1, 0, 0, 0, 0, 0, 0))
#> '20240301'
time.strftime("%A", (2024, 3, 1, 0, 0, 0, 0, 0, 0))
#! time tuple
time.mktime([1])
#> TypeError: Tuple or struct_time argument required
start = time.monotonic(); time.sleep(0.001); time.monotonic() > start
#> True
time.sleep(-1)
#> ValueError: sleep length must be non-negative
calendar.timegm(time.gmtime(12345)), calendar.timegm((2024, 1, 32, 0, 0, 1.5))
#> (12345, 1706745601.5)
calendar.monthrange(2024, 2), calendar.weekday(2024, 3, 15), calendar.isleap(1900), calendar.leapdays(1900, 2025), calendar.mdays[2]
#> ((calendar.THURSDAY, 29), calendar.FRIDAY, False, 31, 28)
first, length = calendar.monthrange(2024, 9)
first + 1, first == calendar.SUNDAY, str(first), f"{first} {first:02d} {first!r}", first.name, first.value, json.dumps([first]), "abcdefg"[first], -first
#> (7, True, '6', '6 06 calendar.SUNDAY', 'SUNDAY', 6, '[6]', 'g', -6)
{6: "dom"}[first], isinstance(first, int), int(first), float(first), (calendar.FRIDAY - first) % 7, list(range(first)), "%d %s" % (first, first)
#> ('dom', True, 6, 6.0, 5, [0, 1, 2, 3, 4, 5], '6 6')
calendar.Month(3), calendar.Day(0).name, calendar.MARCH, date(2024, calendar.MARCH, 1)
#> (calendar.MARCH, 'MONDAY', calendar.MARCH, datetime.date(2024, 3, 1))
calendar.Month(13)
#> ValueError: 13 is not a valid Month
[day.name for day in calendar.Day], len(calendar.Month), calendar.Month["MAY"]
#> (['MONDAY', 'TUESDAY', 'WEDNESDAY', 'THURSDAY', 'FRIDAY', 'SATURDAY', 'SUNDAY'], 12, calendar.MAY)
calendar.monthrange(2024, 13)
#> IllegalMonthError: bad month number 13; must be 1-12
calendar.monthrange(2024, 0)
#> IllegalMonthError: bad month number 0; must be 1-12
calendar.monthrange(2024, "3")
#~ TypeError
calendar.month_name[3], calendar.month_abbr[1:4], list(calendar.day_abbr), calendar.day_name[first], len(calendar.month_name)
#> ('March', ['Jan', 'Feb', 'Mar'], ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'], 'Sunday', 13)
{name: i for i, name in enumerate(calendar.month_abbr) if name}["Dec"], "May" in calendar.month_name, calendar.month_name[-1]
#> (12, True, 'December')
calendar.month_name[13]
#> IndexError: list index out of range
calendar.monthcalendar(2024, 2)
#> [[0, 0, 0, 1, 2, 3, 4], [5, 6, 7, 8, 9, 10, 11], [12, 13, 14, 15, 16, 17, 18], [19, 20, 21, 22, 23, 24, 25], [26, 27, 28, 29, 0, 0, 0]]
calendar.setfirstweekday(calendar.SUNDAY)
calendar.monthcalendar(2024, 2)[0], calendar.firstweekday() + 0
#> ([0, 0, 0, 0, 1, 2, 3], 6)
sunday = calendar.Calendar(firstweekday=6)
list(sunday.iterweekdays()), list(sunday.itermonthdates(2024, 2))[:2], list(sunday.itermonthdays2(2024, 2))[3:6], list(sunday.itermonthdays4(2024, 12))[-1]
#> ([6, 0, 1, 2, 3, 4, 5], [datetime.date(2024, 1, 28), datetime.date(2024, 1, 29)], [(0, 2), (1, 3), (2, 4)], (2025, 1, 4, 5))
sunday.monthdatescalendar(2024, 2)[-1][-1], sunday.yeardayscalendar(2024, 6)[1][0]
#> (datetime.date(2024, 3, 2), [[0, 1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12, 13], [14, 15, 16, 17, 18, 19, 20], [21, 22, 23, 24, 25, 26, 27], [28, 29, 30, 31, 0, 0, 0]])
calendar.month(2024, 2)
#> '   February 2024\nSu Mo Tu We Th Fr Sa\n             1  2  3\n 4  5  6  7  8  9 10\n11 12 13 14 15 16 17\n18 19 20 21 22 23 24\n25 26 27 28 29\n'
calendar.month(2021, 2, 5, 2), calendar.month(2024, 9, w=10), [calendar.weekheader(n) for n in (0, 1, 4, 9)]
#> ('              February 2021\n\n Sun   Mon   Tue   Wed   Thu   Fri   Sat\n\n         1     2     3     4     5     6\n\n   7     8     9    10    11    12    13\n\n  14    15    16    17    18    19    20\n\n  21    22    23    24    25    26    27\n\n  28\n\n', '                               September 2024\n  Sunday     Monday    Tuesday   Wednesday   Thursday    Friday    Saturday\n     1          2          3          4          5          6          7\n     8          9         10         11         12         13         14\n    15         16         17         18         19         20         21\n    22         23         24         25         26         27         28\n    29         30\n', ['      ', 'S M T W T F S', 'Sun  Mon  Tue  Wed  Thu  Fri  Sat ', '  Sunday    Monday   Tuesday  Wednesday  Thursday   Friday   Saturday'])
calendar.calendar(2024)
#! calendar.calendar
