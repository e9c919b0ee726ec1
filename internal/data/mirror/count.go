package mirror

import (
	"context"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
)

// countHeld counts the store's rows in some tables of the target.
func (s *store) countHeld(ctx context.Context, tables []*table) error {
	tables = slices.DeleteFunc(slices.Clone(tables), func(t *table) bool { return t.into == nil })
	counting := func(t *table) selection {
		return selection{t.into, "COUNT(*) AS n, COUNT(CASE WHEN " + t.live + " THEN 1 END) AS h", t.mine}
	}
	return s.target.union(ctx, mapEach(tables, counting), func(i int, record arrow.Record) error {
		counts := textsOf(record)[0]
		tables[i].stored, tables[i].held = number(counts[0]), number(counts[1])
		return nil
	})
}

// recount mends the reports that a load's own counts cannot give: it takes
// for an update a row that comes back, after it was marked or kept.
func (s *store) recount(ctx context.Context) error {
	unsure := slices.DeleteFunc(slices.Clone(s.tables), func(t *table) bool {
		return t.report.Compared || t.report.Updated == 0 || !t.retires() && t.stored == t.held
	})
	if err := s.each(unsure, func(t *table) error { return t.findTarget(ctx) }); err != nil {
		return err
	}
	if err := s.countHeld(ctx, unsure); err != nil {
		return err
	}
	for _, t := range unsure {
		t.report.Rows = t.held
	}
	return nil
}
