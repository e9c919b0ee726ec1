package mysql

import (
	"context"
	"errors"
	"time"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/values"
)

// The server sends and reads a TIMESTAMP as a wall-clock reading in the
// session's time_zone. Under a fixed offset each reading is one instant. Under a
// named zone, which the server knows only if its zone tables are filled, the
// user's literals are right in every season but one hour a year is ambiguous.

// fixedZone returns the offset that t has, named as the server takes it.
func fixedZone(t time.Time) *time.Location {
	_, offset := t.Zone()
	return time.FixedZone(t.Format("-07:00"), offset/60*60)
}

func (e *engine) setZone(ctx context.Context, zone *time.Location) error {
	if e.zone != nil && e.zone.String() == zone.String() {
		return nil
	}
	_, err := e.exec(ctx, "SET time_zone = "+e.SQL.QuoteText(zone.String()))
	if err == nil {
		e.zone = zone
	}
	return err
}

const errUnknownZone = 1298

// enterZone makes the server read a statement's literals in the flow's zone. If
// the server lacks that zone it takes the offset that the literals fall in, and
// reports false where they fall in several.
func (e *engine) enterZone(ctx context.Context, sql string) (exact bool, err error) {
	zone := e.session.Zone
	if start, end := time.Now().In(zone).ZoneBounds(); start.IsZero() && end.IsZero() {
		return true, nil
	}
	if !e.zoneUnknown {
		err := e.setZone(ctx, zone)
		if refusal, ok := errors.AsType[serverError](err); !ok || refusal.Number != errUnknownZone {
			return true, err
		}
		e.zoneUnknown = true
	}
	offset, exact := e.offsetOf(sql)
	return exact, e.setZone(ctx, offset)
}

// offsetOf returns the offset that the flow's zone has at a statement's latest
// date, or else now, and whether it has the same at all of its dates.
func (e *engine) offsetOf(sql string) (chosen *time.Location, exact bool) {
	var latest time.Time
	chosen, exact = e.home, true
	for _, token := range e.SQL.Tokens(sql) {
		if token.Kind != sqltext.String {
			continue
		}
		reading, zoned, ok := records.ParseCalendar([]byte(token.Body()))
		if !ok || zoned || reading.Year() <= 1970 || reading.Year() > 2106 { // beyond any TIMESTAMP
			continue
		}
		t := values.DateTimeOf(reading).In(e.session.Zone)
		if earlier := t.Add(-time.Hour); values.DateTimeOf(earlier) == values.DateTimeOf(t) {
			t = earlier // of an hour that came twice, so that a cursor skips nothing
		}
		exact = exact && (latest.IsZero() || fixedZone(t).String() == chosen.String())
		if t.After(latest) {
			latest, chosen = t, fixedZone(t)
		}
	}
	return chosen, exact
}
