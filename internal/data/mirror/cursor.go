package mirror

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

// overlap is read again before a cursor of dates or times: a change of the clocks, and a late commit.
const overlap = time.Hour + time.Minute

// cursor is a column that rises when a row changes.
type cursor struct {
	*core.Relation
	column string
	// last is where it stood in the last run, or empty.
	last string
}

// findCursor is nil for a table that has none. A store that lacks the column is compared in every run.
func (t *table) findCursor(ctx context.Context) (*cursor, error) {
	column, found := t.findColumn(t.settings.Cursor)
	if t.settings.Cursor == "" || !found {
		return nil, nil
	}
	if column.mask != nil {
		return nil, errors.New("its cursor is masked, and the cursor's value would be stored as it is\nchoose another cursor")
	}
	relation, err := core.FindRelation(ctx, t.conn, t.from.Quoted(t.engine.Dialect()))
	c := &cursor{Relation: relation, column: column.Name}
	if t.old != nil && t.old.Cursor == c.column {
		c.last = t.old.Position
	}
	return c, err
}

// advance notes where the cursor stands. It returns the condition for the rows
// that have changed by it, or the empty text if it is time to compare.
func (t *table) advance(ctx context.Context) (recent string, err error) {
	if t.now.Log.Mark != "" {
		return t.advanceByLog(), nil
	}
	c, err := t.findCursor(ctx)
	if c == nil || err != nil {
		return "", err
	}
	t.now.Cursor, t.now.ComparedAt = c.column, t.spec.Now.UTC()
	t.now.Position, err = t.position(ctx, c)
	if err != nil || c.last == "" || len(t.key) == 0 || t.rehashed() || t.old.Where != t.now.Where || t.held < t.old.Rows {
		return "", err
	}
	since := t.spec.Now.Sub(t.old.ComparedAt)
	if t.thorough || since < 0 || since >= cmp.Or(t.settings.CompareEvery, units.Day) {
		return "", nil
	}
	t.now.ComparedAt = t.old.ComparedAt
	return c.Since(c.column, c.last, -overlap)
}

// position is the cursor's greatest value, but no later than now.
func (t *table) position(ctx context.Context, c *cursor) (string, error) {
	greatest, err := c.Greatest(c.column)
	if err != nil {
		return "", err
	}
	sql := "SELECT " + greatest + " AS v FROM " + t.from.From + " AS t WHERE " + t.where
	rows, err := textRows(t.engine.ReadSnapshot(ctx, db.Query{SQL: sql, ZeroDates: db.Null}))
	if err != nil || rows[0][0] == "" || records.IsNonFinite([]byte(rows[0][0])) {
		return "", err
	}
	position := rows[0][0]
	if _, err := c.Since(c.column, position, 0); err != nil {
		return "", fmt.Errorf("cursor: %w", err)
	}
	at, zoned, isTime := records.ParseCalendar([]byte(position))
	if !zoned {
		at = values.DateTimeOf(at).In(t.spec.Now.Location())
	}
	if isTime && at.After(t.spec.Now) {
		return values.Text(t.spec.Now), nil
	}
	return position, nil
}

// fetchRecent sends the rows that have changed by the cursor, and those of the overlap.
func (t *table) fetchRecent(ctx context.Context, send sink) error {
	t.report.Rows = t.held
	return t.fetch(ctx, t.recent, func(hash int64) (int64, bool) { return hash, true }, send)
}
