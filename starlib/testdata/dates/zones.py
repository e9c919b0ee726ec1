from datetime import datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones
import pytz
from dateutil import tz
SP = ZoneInfo("America/Sao_Paulo")
SP, str(SP), SP.key, SP is ZoneInfo("America/Sao_Paulo"), datetime.now(SP), "America/Manaus" in available_timezones()
#> (zoneinfo.ZoneInfo(key='America/Sao_Paulo'), 'America/Sao_Paulo', 'America/Sao_Paulo', True, datetime.datetime(2024, 3, 15, 11, 30, tzinfo=zoneinfo.ZoneInfo(key='America/Sao_Paulo')), True)
ZoneInfo("America/São_Paulo")
#> ZoneInfoNotFoundError: 'No time zone found with key America/São_Paulo'
ZoneInfo("america/sao_paulo")
#> ZoneInfoNotFoundError: 'No time zone found with key america/sao_paulo'
ZoneInfo(None)
#~ TypeError
ZoneInfo("../../etc/passwd")
#! time zone key
gap, repeated = datetime(2018, 11, 4, 0, 30, tzinfo=SP), datetime(2019, 2, 16, 23, 30, tzinfo=SP)
[v.isoformat() for v in (gap, gap.replace(fold=1), gap.astimezone(timezone.utc).astimezone(SP), repeated, repeated.replace(fold=1))]
#> ['2018-11-04T00:30:00-03:00', '2018-11-04T00:30:00-02:00', '2018-11-04T01:30:00-02:00', '2019-02-16T23:30:00-02:00', '2019-02-16T23:30:00-03:00']
repeated == repeated.astimezone(timezone.utc), repeated == repeated.replace(fold=1), repeated.replace(fold=1).astimezone(timezone.utc).astimezone(SP)
#> (False, True, datetime.datetime(2019, 2, 16, 23, 30, fold=1, tzinfo=zoneinfo.ZoneInfo(key='America/Sao_Paulo')))
datetime(2018, 11, 5, tzinfo=SP) - datetime(2018, 11, 3, tzinfo=SP), SP.utcoffset(datetime(2018, 1, 1)), time(8, tzinfo=SP).utcoffset()
#> (datetime.timedelta(days=2), datetime.timedelta(days=-1, seconds=79200), None)
datetime(1900, 1, 1, tzinfo=SP).isoformat(), datetime(9999, 12, 31, tzinfo=SP).isoformat(), datetime(2040, 12, 31, 12, tzinfo=ZoneInfo("Europe/Lisbon")).tzname()
#> ('1900-01-01T00:00:00-03:06:28', '9999-12-31T00:00:00-03:00', 'WET')
sp = pytz.timezone("America/Sao_Paulo")
sp, str(sp), sp.zone, pytz.utc, pytz.timezone("utc") is pytz.UTC, pytz.timezone("america/sao_paulo") is sp, pytz.timezone("Etc/GMT+3")
#> (<DstTzInfo 'America/Sao_Paulo' LMT-1 day, 20:54:00 STD>, 'America/Sao_Paulo', 'America/Sao_Paulo', <UTC>, True, True, <StaticTzInfo 'Etc/GMT+3'>)
datetime(2024, 3, 15, tzinfo=sp).isoformat(), sp.localize(datetime(2024, 3, 15)), datetime.now(sp), datetime.now(pytz.utc).astimezone(sp).strftime("%Z %z")
#> ('2024-03-15T00:00:00-03:06', datetime.datetime(2024, 3, 15, 0, 0, tzinfo=<DstTzInfo 'America/Sao_Paulo' -03-1 day, 21:00:00 STD>), datetime.datetime(2024, 3, 15, 11, 30, tzinfo=<DstTzInfo 'America/Sao_Paulo' -03-1 day, 21:00:00 STD>), '-03 -0300')
before = sp.localize(datetime(2018, 11, 3, 12))
(before + timedelta(1)).isoformat(), sp.normalize(before + timedelta(1)).isoformat(), sp.utcoffset(datetime(2018, 1, 1)), before.tzinfo.zone
#> ('2018-11-04T12:00:00-03:00', '2018-11-04T13:00:00-02:00', datetime.timedelta(days=-1, seconds=79200), 'America/Sao_Paulo')
sp.localize(before)
#> ValueError: Not naive datetime (tzinfo is already set)
sp.localize(datetime(2024, 1, 1).date())
#> AttributeError: 'datetime.date' object has no attribute 'tzinfo'
sp.localize(datetime(2018, 11, 4, 0, 30), is_dst=None)
#> NonExistentTimeError: 2018-11-04 00:30:00
sp.normalize(datetime(2024, 1, 1))
#> ValueError: Naive time - no tzinfo set
try:
    pytz.timezone("Brasil")
except pytz.exceptions.UnknownTimeZoneError as error:
    print(repr(error))
#| UnknownTimeZoneError('Brasil')
pytz.FixedOffset(-180), pytz.utc.localize(datetime(2024, 1, 1)).astimezone(pytz.FixedOffset(-180)).isoformat(), "Brazil/East" in pytz.all_timezones
#> (pytz.FixedOffset(-180), '2023-12-31T21:00:00-03:00', True)
tz.UTC, tz.tzutc() is tz.UTC, tz.tzlocal(), tz.tzoffset("BRT", -10800), tz.tzoffset(None, timedelta(hours=1)), tz.gettz("Nowhere/City"), tz.UTC == timezone.utc
#> (tzutc(), True, tzlocal(), tzoffset('BRT', -10800), tzoffset(None, 3600), None, False)
zone = tz.gettz("America/Sao_Paulo")
datetime.now(zone).isoformat(), datetime.now(tz.gettz("UTC")).isoformat(), datetime.now(tz.gettz()).tzname(), datetime.now(tz.tzlocal()).isoformat()
#> ('2024-03-15T11:30:00-03:00', '2024-03-15T14:30:00+00:00', 'UTC', '2024-03-15T14:30:00+00:00')
missing = gap.replace(tzinfo=zone)
tz.datetime_exists(missing), tz.resolve_imaginary(missing).isoformat(), tz.datetime_ambiguous(missing), tz.datetime_ambiguous(repeated, zone)
#> (False, '2018-11-04T01:30:00-02:00', False, True)
tz.datetime_ambiguous(gap), tz.datetime_exists(gap), tz.enfold(repeated).fold
#> (True, False, 1)
tz.gettz("BRT3BRST")
#! gettz
import pandas as pd
[v.isoformat() for v in (pd.Timestamp("2024-01-31 10:00").tz_localize(sp), pd.Timestamp("2018-01-31", tz=sp), sp.localize(pd.Timestamp("2018-01-31")), pd.Timestamp.now(sp).normalize())]
#> ['2024-01-31T10:00:00-03:00', '2018-01-31T00:00:00-02:00', '2018-01-31T00:00:00-02:00', '2024-03-15T00:00:00-03:00']
pd.Timestamp(sp.localize(datetime(2018, 11, 3, 12))).isoformat(), (pd.Timestamp("2018-11-03 12:00", tz=sp) + timedelta(1)).isoformat(), pd.Timestamp("2018-01-31", tz=zone).isoformat()
#> ('2018-11-03T12:00:00-03:00', '2018-11-04T13:00:00-02:00', '2018-01-31T00:00:00-02:00')
