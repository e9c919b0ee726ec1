package starlib_test

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py/pytest"
	"github.com/starflow-etl/starflow/starlib"
	"github.com/starflow-etl/starflow/values"
)

// The results are CPython's, with TZ=America/Sao_Paulo.
func TestNaiveTimesAreInTheZoneOfTheRun(t *testing.T) {
	zone, err := time.LoadLocation("America/Sao_Paulo")
	if err != nil {
		t.Fatal(err)
	}
	s := pytest.NewSession(t, starlib.Library())
	s.Thread.Now = time.Date(2024, 3, 15, 1, 30, 0, 0, time.UTC).In(zone)
	s.Eval("from datetime import *; import time; from dateutil import tz")
	for source, want := range map[string]string{
		"date.today()":      "2024-03-14",
		"datetime.now()":    "2024-03-14 22:30:00",
		"datetime.utcnow()": "2024-03-15 01:30:00",
		"datetime.now().astimezone().strftime('%H %z %Z')":  "22 -0300 -03",
		"datetime.now(tz.tzlocal())":                        "2024-03-14 22:30:00-03:00",
		"datetime(2018, 1, 1).astimezone(UTC)":              "2018-01-01 02:00:00+00:00",
		"datetime(2018, 11, 4, 0, 30).timestamp()":          "1541302200.0",
		"datetime(2019, 2, 16, 23, 30, fold=1).timestamp()": "1550370600.0",
		"datetime.fromtimestamp(1550370600).fold":           "1",
		"time.strftime('%H %z'), time.timezone":             "('22 -0300', 10800)",
		"time.mktime((2024, 1, 1, 0, 0, 0, 0, 0, -1))":      "1704078000.0",
	} {
		if got := strings.Trim(s.Eval("str(("+source+"))"), `'"`); got != want {
			t.Errorf("%s = %s, want %s", source, got, want)
		}
	}
}

func TestDatesAndDecimalsEnterAndLeaveUnchanged(t *testing.T) {
	at := time.Date(2024, 3, 15, 8, 5, 9, 123456000, time.FixedZone("", -3*3600))
	thread := pytest.NewSession(t, starlib.Library()).Thread
	for want, plain := range map[string]any{
		"2024-03-15":                       values.DateOf(at),
		"2024-03-15 08:05:09.123456":       values.DateTimeOf(at),
		"2024-03-15 08:05:09.123456-03:00": at,
		"2024-03-15 11:05:09.123456+00:00": at.UTC(),
		"-12.50":                           values.Decimal("-12.50"),
		"1E-8":                             values.Decimal("0.00000001"),
	} {
		object := thread.FromPlain(plain)
		if got := thread.Str(object); got != want {
			t.Errorf("a script sees %v as %s, want %s", plain, got, want)
		}
		if back := thread.ToPlain(object, "v"); !reflect.DeepEqual(back, plain) {
			t.Errorf("%#v came back as %#v", plain, back)
		}
	}
}
