package server

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/flows"
)

func TestOneRunADayAcrossClockChanges(t *testing.T) {
	for start, want := range map[string][]string{
		"2026-03-27": {"03-28 01:30 succeeded", "03-29 01:00 succeeded", "03-30 00:30 succeeded"},
		"2026-10-23": {"10-24 00:30 succeeded", "10-25 00:30 succeeded", "10-26 01:30 succeeded"},
	} {
		s := newSite(t, start+" 12:00", "flows/a.yaml", "timezone: Europe/Berlin\nschedule: {cron: 30 2 * * *, catch_up: none}"+daily)
		first := s.clock
		for at := first; at.Sub(first) < 72*time.Hour; at = at.Add(30 * time.Minute) {
			s.at(at.Format(time.DateTime))
		}
		s.want(want...)
		s.wantDays(start, first.AddDate(0, 0, 1).Format(time.DateOnly), first.AddDate(0, 0, 2).Format(time.DateOnly))
	}
}

func TestCatchUp(t *testing.T) {
	for policy, statuses := range map[string][3]string{
		"all": {"succeeded", "succeeded", "succeeded"}, "latest": {"missed", "missed", "succeeded"}, "false": {"missed", "missed", "missed"},
	} {
		s := newSite(t, "2026-05-01 12:00", "flows/a.yaml", "schedule: {cron: 0 3 * * *, catch_up: "+policy+"}"+daily)
		s.at("2026-05-02 03:00")
		s.start("2026-05-02 03:00") // a restart within the same minute
		s.start("2026-05-05 12:00")
		s.start("2026-05-05 12:01")
		s.want("05-02 03:00 succeeded", "05-03 03:00 "+statuses[0], "05-04 03:00 "+statuses[1], "05-05 03:00 "+statuses[2])

		// What was missed can be run for its own period, once.
		for range 2 {
			for _, record := range s.runs()[:4] {
				if run, err := s.Runner.Retry(record.RunID, nil); err == nil {
					_, err = run.Wait()
					s.must(err)
				} else if !errors.Is(err, flows.ErrNothingToRetry) {
					t.Fatal(err)
				}
			}
		}
		s.wantDays("2026-05-01", "2026-05-02", "2026-05-03", "2026-05-04")
	}
}

func TestARestartInTheMiddleOfCatchingUp(t *testing.T) {
	s := newSite(t, "2026-05-01 12:00", "flows/a.yaml", "schedule: {cron: 0 3 * * *, catch_up: all}"+daily)
	s.tick("2026-05-04 12:00")
	s.Runner.running.Wait()
	s.start("2026-05-04 12:05")
	s.wantDays("2026-05-01", "2026-05-02", "2026-05-03")
}

func TestALongStopIsBounded(t *testing.T) {
	s := newSite(t, "2026-05-01 12:00", "flows/a.yaml", "schedule: {cron: '@every 1s'}"+daily)
	s.start("2036-05-01 12:00")
	runs := s.runs()
	if len(runs) != maxOwed+1 || !strings.Contains(runs[0].Error, "all before it from 2026-05-01T12:00:01Z") || runs[maxOwed].Status != flows.Succeeded {
		t.Errorf("%d runs, from %+v", len(runs), runs[0])
	}
}

func TestOverlap(t *testing.T) {
	for policy, second := range map[string]string{"skip": "skipped", "queue": "succeeded"} {
		gate := newGate(t)
		s := newSite(t, "2026-05-01 12:00", "flows/a.yaml", "schedule: {cron: '* * * * *', overlap: "+policy+"}"+gate.flow())
		s.tick("2026-05-01 12:01")
		s.await(gate)
		s.tick("2026-05-01 12:02")
		if s.Runner.count() != 1 {
			t.Errorf("%s: %d runs at once", policy, s.Runner.count())
		}
		close(gate.pass)
		s.at("2026-05-01 12:02:30")
		s.at("2026-05-01 12:03")
		s.want("05-01 12:01 succeeded", "05-01 12:02 "+second, "05-01 12:03 succeeded")
	}
}

func TestASecondServerStandsBy(t *testing.T) {
	s := newSite(t, "2026-05-01 12:00", "flows/a.yaml", "schedule: {cron: 0 3 * * *}"+daily)
	other := &site{T: t, Server: &Server{Dir: s.Dir}}
	other.start("2026-05-01 12:00")
	other.at("2026-05-02 03:00")
	s.want()
	s.at("2026-05-02 03:00")
	s.scheduler.resign()
	other.at("2026-05-02 03:00:01")
	other.at("2026-05-03 03:00")
	s.wantDays("2026-05-01", "2026-05-02")
}

func TestFilesArePickedUp(t *testing.T) {
	s := newSite(t, "2026-05-01 12:00", "flows/part.yaml", "- {type: filter, condition: 'true'}")
	s.write("flows/a.yaml", "schedule: {cron: 0 3 * * *}"+daily)
	s.at("2026-05-01 13:00")
	s.at("2026-05-02 03:00")
	s.write("flows/a.yaml", "schedule: {cron: 0 2 * * *}"+daily) // today's 02:00 is not owed
	s.at("2026-05-02 04:00")
	s.at("2026-05-03 02:00")
	s.at("2026-05-03 03:00")

	s.write("flows/a.yaml", "schedule: [")
	s.at("2026-05-04 02:00")
	s.start("2026-05-04 12:00") // the schedule outlives a restart
	s.at("2026-05-05 02:00")
	if list, err := s.Flows(); err != nil || len(list) != 1 || !strings.Contains(list[0].Error, "a.yaml:") {
		t.Errorf("%+v, %v", list, err)
	}

	s.must(os.Remove(filepath.Join(s.Dir, "flows/a.yaml"))) // as an editor may, for a moment
	s.at("2026-05-06 02:00")
	s.write("flows/a.yaml", "schedule: {cron: 0 2 * * *}"+daily)
	s.at("2026-05-06 02:00:01")

	s.must(os.Remove(filepath.Join(s.Dir, "flows/a.yaml")))
	s.at("2026-05-07 02:00")
	s.at("2026-05-08 02:00")
	s.write("flows/a.yaml", "schedule: {cron: 0 2 * * *}"+daily)
	s.start("2026-05-09 12:00")
	s.want("05-02 03:00 succeeded", "05-03 02:00 succeeded", "05-04 02:00 failed", "05-05 02:00 failed", "05-06 02:00 succeeded")
}

func TestAnOldFileThatChangesIsPickedUp(t *testing.T) {
	s := newSite(t, "2026-05-01 12:00")
	for day, cron := range []string{"0 3 * * *", "0 4 * * *"} {
		s.write("flows/deep/a.yaml", "schedule: {cron: "+cron+"}"+daily)
		for _, name := range []string{"flows/deep/a.yaml", "starflow.yaml"} {
			s.must(os.Chtimes(filepath.Join(s.Dir, name), time.Time{}, time.Date(2020, 1, 1+day, 0, 0, 0, 0, time.UTC)))
		}
		for range 2 {
			if list, err := s.Flows(); err != nil || len(list) != 1 || list[0].Schedule.Cron != cron {
				t.Fatalf("%+v, %v", list, err)
			}
		}
	}
}

func TestPause(t *testing.T) {
	s := newSite(t, "2026-05-01 12:00", "flows/a.yaml", "schedule: {cron: 0 3 * * *, catch_up: all}"+daily)
	s.must(s.Pause("flows/a.yaml", true))
	s.at("2026-05-02 03:00")
	s.start("2026-05-03 12:00")
	if list, _ := s.Flows(); !list[0].Paused || list[0].Next != nil {
		t.Errorf("%+v", list)
	}
	s.must(s.Pause("flows/a.yaml", false))
	s.start("2026-05-03 12:01")
	if list, _ := s.Flows(); list[0].Paused || list[0].Next[0].Format(time.DateTime) != "2026-05-04 03:00:00" {
		t.Errorf("%+v", list)
	}
	s.at("2026-05-04 03:00")
	s.want("05-04 03:00 succeeded")
	if s.Pause("flows/b.yaml", true) == nil {
		t.Error("paused a flow that is not there")
	}
}

func TestTenantsAndParameters(t *testing.T) {
	s := newSite(t, "2026-05-01 12:00", "starflow.yaml", "tenants: {a: {variables: {From: main}}, b: {variables: {From: nowhere}}, c: {variables: {From: main}}}",
		"flows/a.yaml", `
params: {code: {type: text}}
schedule: {cron: "@daily", tenants: all, params: {code: 007}}
input: {connection: "sqlite:../in.db", query: "SELECT '{Tenant}{code}' AS day, count(*) AS n FROM {From}.sqlite_master"}
output: {connection: "sqlite:../out.db", table: days, tenant_column: tenant}`)
	s.at("2026-05-02 00:00")
	s.want("05-02 00:00 partial", "05-02 00:00 succeeded a", "05-02 00:00 failed b", "05-02 00:00 succeeded c")
	s.wantDays("a007", "c007")
}

func TestSchedulesGoOnWithNoHistory(t *testing.T) {
	s := newSite(t, "2026-05-01 12:00", "flows/a.yaml", "schedule: {cron: 0 3 * * *}"+daily)
	s.write(".starflow/history.db", strings.Repeat("not a database ", 100))
	for range 2 {
		if err := s.scheduler.tick(time.Date(2026, 5, 2, 3, 0, 0, 0, time.UTC)); err == nil {
			t.Error("no error")
		}
		s.Runner.running.Wait()
	}
	s.wantDays("2026-05-01")
}
