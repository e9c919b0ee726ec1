package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

// prepareConditions works out how the mode marks rows as live or not.
func (m *merger) prepareConditions() error {
	var failures []error
	checked := func(text string, err error) string {
		failures = append(failures, err)
		return text
	}
	now := func(column *Column) assignment {
		return assignment{*column, checked(m.timeLiteral(*column, m.load.Now))}
	}
	flag := func(column *Column, digit string) assignment {
		return assignment{*column, checked(m.literal(*column, digit, false))}
	}
	unset := func(column *Column) string { return m.ref("t", *column) + " IS NULL" }
	equals := func(a assignment) string { return m.ref("t", a.column) + " = " + a.value }

	switch s := m.stamps; {
	case m.load.Mode == db.SCD2:
		m.open, m.retire, m.live = []assignment{now(s.validFrom)}, []assignment{now(s.validTo)}, unset(s.validTo)
		if s.current != nil {
			m.open, m.retire = append(m.open, flag(s.current, "1")), append(m.retire, flag(s.current, "0"))
			m.live = anyOf(m.live, equals(m.open[1])) // valid_to may default to the end of time
		}
	case s.deleted == nil:
	case s.deleted.Field.Type.ID() == arrow.BOOL || records.IsNumber(s.deleted.Field):
		m.open, m.retire = []assignment{flag(s.deleted, "0")}, []assignment{flag(s.deleted, "1")}
		m.live = anyOf(unset(s.deleted), equals(m.open[0]))
	default:
		m.open, m.retire, m.live = []assignment{{*s.deleted, "NULL"}}, []assignment{now(s.deleted)}, unset(s.deleted)
	}
	m.sameKey = allOf(m.keysEqual(), checked(m.scoped("t", m.load.Scope, m.column)))
	if m.load.Mode == db.SCD2 {
		m.sameKey = allOf(m.sameKey, m.live)
	}
	return errors.Join(failures...)
}

// removeMissing deletes, marks or closes the rows that the load lacks.
func (m *merger) removeMissing(ctx context.Context) error {
	if m.load.Missing == nil {
		return nil
	}
	reach, err := m.inReach("t", true)
	if err != nil {
		return err
	}
	reach = allOf(reach, m.live)
	missing := allOf(reach, fmt.Sprintf("NOT EXISTS (SELECT 1 FROM %s AS s WHERE %s)", m.stage, m.keysEqual()))
	if m.load.Missing.MaxShare < 1 {
		if some, err := m.checkShare(ctx, reach, missing); err != nil || !some {
			return err
		}
	}
	if len(m.retire) > 0 {
		m.result.Deleted, err = m.update(ctx, "", m.keepStamps(m.retire), missing)
		return err
	}
	remove := func(ctx context.Context) (err error) {
		m.result.Deleted, err = m.Run(ctx, m.Delete(m.table.quoted, missing))
		return err
	}
	if m.childLoaded {
		m.late = remove
		return nil
	}
	return remove(ctx)
}

// checkShare refuses to remove too much of any source, and reports whether anything is missing.
func (m *merger) checkShare(ctx context.Context, reach, missing string) (some bool, err error) {
	var by *Column
	if m.load.SourceColumn != "" {
		found, _ := m.column(m.load.SourceColumn) // plan has found it
		by = &found
	}
	group, grouping, field := m.groupBy("t", by)
	count := func(where string) ([][]any, error) {
		return m.fetch(ctx, fmt.Sprintf("SELECT %s, COUNT(*) AS n FROM %s AS t WHERE %s%s", group, m.table.quoted, where, grouping), field)
	}
	rows, err := count(missing)
	gone := map[string]int64{}
	for _, row := range rows {
		if countOf(row[1]) > 0 {
			gone[values.Text(row[0])] = countOf(row[1])
		}
	}
	if err != nil || len(gone) == 0 {
		return false, err
	}
	rows, err = count(reach)
	for _, row := range rows {
		source, total := values.Text(row[0]), countOf(row[1])
		if share := float64(gone[source]) / float64(total); share > m.load.Missing.MaxShare {
			return false, fmt.Errorf("%d of the %d rows of %s are missing from the load (%.3g%%), and at most %.3g%% may be removed\nif they should go, run once with --allow-deletes, or raise max_delete_share",
				gone[source], total, cmp.Or(source, "the table"), 100*share, 100*m.load.Missing.MaxShare)
		}
	}
	return true, err
}
