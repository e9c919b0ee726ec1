package mirror

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/data/proof"
)

// Preview reports what Sync would do, and writes nothing. Where the guard on deletes would stop it, that is a warning.
func (m *Mirror) Preview(ctx context.Context, source Source) (report *Report, err error) {
	err = m.visit(ctx, source, func(s *store) error {
		if err := s.prepare(ctx); err != nil {
			return err
		}
		if err := s.each(s.tables, func(t *table) error { return t.preview(ctx) }); err != nil {
			return err
		}
		for _, e := range s.vanished() {
			s.warn(tableDropped, e.From)
		}
		report = s.report()
		return nil
	})
	return report, err
}

func (t *table) preview(ctx context.Context) (err error) {
	p := &previewer{table: t, byHash: t.recent != ""}
	if p.byHash {
		err = t.fetchRecent(ctx, p.write)
	} else {
		err = t.transfer(ctx, p.write)
		t.report.Rows = t.held - t.staleRows + t.fetched
	}
	if err != nil {
		return err
	}
	t.report.Inserted = t.fetched
	if p.comparison != nil {
		result, err := p.comparison.Finish(ctx)
		if err != nil {
			return err
		}
		t.report.Inserted, t.report.Updated = result.Missing, t.fetched-result.Missing
		if p.byHash {
			t.report.Updated = result.Changed
		}
	}
	if t.into == nil {
		t.report.Changes = []string{created}
	} else {
		t.report.Changes = mapEach(t.lacking(), func(name string) string { return fmt.Sprintf("added column %q", name) })
	}
	unfiltered, err := t.countUnfiltered(ctx)
	if err != nil {
		return err
	}
	err = t.settle(max(0, t.staleRows-t.report.Updated), unfiltered)
	if errors.Is(err, ErrTooManyDeletes) {
		t.warn("a run would fail: %v", err)
		return nil
	}
	return err
}

// previewer looks the keys of the fetched rows up in the target, to tell new rows from changed ones.
type previewer struct {
	*table
	// byHash means that some of the rows may be unchanged.
	byHash     bool
	comparison *proof.Comparison
}

func (p *previewer) write(ctx context.Context, record arrow.Record) error {
	if len(p.key) == 0 || p.held == 0 {
		return nil
	}
	if p.comparison == nil {
		fields := slices.DeleteFunc(record.Schema().Fields(), func(field arrow.Field) bool {
			return !lists.ContainsFold(p.now.Keys, field.Name) && (!p.byHash || field.Name != HashColumn)
		})
		spec := p.proofSpec(fields, p.live)
		spec.Reach = proof.NoRows
		comparison, err := proof.Begin(ctx, spec)
		if err != nil {
			return err
		}
		p.comparison = comparison
	}
	p.comparison.Add(record, nil)
	return nil
}
