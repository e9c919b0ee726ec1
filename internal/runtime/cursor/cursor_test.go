package cursor

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

func TestLastDataPoint(t *testing.T) {
	zone, noon := time.FixedZone("", -3*3600), time.Date(2026, 3, 10, 12, 0, 0, 500, time.UTC)
	for _, c := range []struct {
		settings Settings
		stored   any
		// loaded is the point of the source that has rows, and fresh that of a new one.
		loaded, fresh string
	}{
		{Settings{Initial: "2020-01-01", Lookback: "3d"}, values.DateTimeOf(noon), "values.DateTime 2026-03-07 12:00:00.0000005", "values.DateTime 2020-01-01 00:00:00"},
		{Settings{Initial: "2020-01-01"}, noon, "time.Time 2026-03-10 09:00:00.0000005-03:00", "time.Time 2020-01-01 00:00:00-03:00"},
		{Settings{Initial: "2020-01-01 10:00", Lookback: "36h"}, values.DateOf(noon), "values.Date 2026-03-08", "values.Date 2020-01-01"},
		{Settings{Initial: "0", Lookback: "1"}, int64(math.MinInt64), "*big.Int -9223372036854775809", "int64 0"},
		{Settings{Initial: int64(0), Lookback: "0.5"}, values.Decimal("10.00"), "values.Decimal 9.50", "values.Decimal 0"},
		{Settings{Initial: "20200101"}, "20260310", "string 20260310", "string 20200101"},
		{Settings{Initial: "007"}, nil, "string 007", "string 007"},
		{Settings{Initial: int64(7), Type: "text"}, nil, "string 7", "string 7"},
		{Settings{Type: "timestamp", Lookback: "1h"}, "2026-03-10T12:00:00", "values.DateTime 2026-03-10 11:00:00", "<nil> "},
	} {
		set, err := NewSet(&c.settings, zone, []nodes.Cursor{{Group: "loaded", Value: c.stored}})
		if err != nil || c.settings.Validate() != nil {
			t.Fatalf("%+v: %v, %v", c.settings, err, c.settings.Validate())
		}
		for name, want := range map[string]string{"loaded": c.loaded, "fresh": c.fresh} {
			if point, err := set.Of(name); err != nil || fmt.Sprintf("%T %s", point, values.Text(point)) != want {
				t.Errorf("%+v, %s: got %T %[3]v, %v; want %s", c.settings, name, point, err, want)
			}
		}
	}
}
