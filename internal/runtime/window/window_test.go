package window

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/starflow-etl/starflow/internal/base/units"
)

func TestDefaultRange(t *testing.T) {
	now := time.Date(2026, 3, 20, 22, 45, 0, 0, time.FixedZone("", -3*3600))
	for settings, want := range map[Settings]string{
		{Last: 2 * units.Day}:                          "[2026-03-18 to 2026-03-20]",
		{Last: units.Day, IncludeCurrent: true}:        "[2026-03-20 to 2026-03-21]",
		{Last: 3 * units.Day, Step: 2 * units.Day}:     "[2026-03-17 to 2026-03-19 2026-03-19 to 2026-03-20]",
		{Last: 2 * time.Hour}:                          "[2026-03-20 20:00:00 to 2026-03-20 22:00:00]",
		{Last: 100 * units.Day, Step: 1 * time.Second}: "the window has more than 100,000 steps\nlengthen window.step",
	} {
		steps, err := settings.Steps("", "", now)
		got := fmt.Sprint(steps)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%+v: got %s", settings, got)
		}
	}
}

func TestStepsAdjoinInEveryZone(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"UTC", "America/Sao_Paulo", "Europe/Berlin", "Australia/Lord_Howe"} {
		zone, _ := time.LoadLocation(name)
		for range 20 {
			settings := Settings{Step: time.Duration(2+random.IntN(48)) * time.Hour}
			steps, err := settings.Steps("2018-01-01", "2019-01-01", time.Now().In(zone))
			if err != nil {
				t.Fatal(err)
			}
			reached := time.Date(2018, 1, 1, 0, 0, 0, 0, zone)
			for _, step := range steps {
				start, end := step.In(zone)
				if !start.Equal(reached) || end.Before(start) {
					t.Fatalf("%s: %v does not follow %v", name, step, reached)
				}
				reached = end
			}
			if !reached.Equal(time.Date(2019, 1, 1, 0, 0, 0, 0, zone)) {
				t.Fatalf("%s: the steps end at %v", name, reached)
			}
		}
	}
}
