package proof

import (
	"cmp"
	"context"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/multiset"
)

// pairing is the second reading of the table.
type pairing struct {
	*Comparison
	// byKey has the named rows that are still taken for missing.
	byKey map[int64][]*namedRow
	extra []Row
	// inReach is for the rows of record.
	record  arrow.Record
	inReach func(row int) bool
}

// Finish pairs the rows that were left over on each side by their keys.
func (c *Comparison) Finish(ctx context.Context) (Result, error) {
	p := &pairing{Comparison: c, byKey: map[int64][]*namedRow{}}
	for _, row := range c.named {
		p.byKey[row.key] = append(p.byKey[row.key], row)
	}
	unmatched := 0
	for _, t := range c.tallies {
		unmatched += len(t.wrongKeys)
		t.Newer = int64(len(t.newerKeys))
		t.wrong, t.newer = multiset.Of(t.wrongKeys), multiset.Of(t.newerKeys)
	}
	if c.held.Left() > 0 || c.spec.Superseded && unmatched > 0 {
		c.held.Invert() // so that the rows which matched can be taken again
		if err := c.readTable(ctx, p.visit); err != nil {
			return Result{}, err
		}
	}
	result := Result{BySource: map[string]Counts{}}
	for _, t := range c.tallies {
		p.countMissing(t)
		result.Add(t.Counts)
		result.BySource[t.name] = t.Counts
	}
	for _, row := range c.named {
		if row.Kind != "" {
			result.Rows = append(result.Rows, row.Row)
		}
	}
	result.Rows = append(result.Rows, p.extra[:min(len(p.extra), MaxNamed-len(result.Rows))]...)
	slices.SortStableFunc(result.Rows, func(a, b Row) int { return cmp.Or(cmp.Compare(a.Source, b.Source), compareKeys(a.Key, b.Key)) })
	return result, nil
}

func (p *pairing) visit(record arrow.Record, row int) {
	key, t := p.keyDigest(), p.tallyOf(record, row)
	matched := p.held.Take(p.rowDigest())
	switch {
	case matched && !p.isOutOfDate(key), !matched && t.newer.Take(key):
		p.supersede(t, key)
		return
	case t.wrong.Take(key):
		t.Changed++
		if matched {
			t.SourceRows--
		}
		p.markChanged(key)
		p.supersede(t, key)
	case matched:
		return
	case !p.reaches(record, row):
		t.TargetRows--
		return
	default:
		t.Extra++
		if len(p.extra) < MaxNamed && !p.spec.CountsOnly {
			p.extra = append(p.extra, p.describe(Extra, record, row))
		}
	}
	if p.spec.OnWrong != nil {
		p.spec.OnWrong(record, row)
	}
}

// isOutOfDate reports whether the source has a later row with the key of the current one.
func (p *pairing) isOutOfDate(key int64) bool {
	return p.newest >= 0 && isLater([]byte(p.latest[key]), p.version)
}

func (p *pairing) reaches(record arrow.Record, row int) bool {
	if p.spec.Reach == nil {
		return true
	}
	if p.record != record {
		p.record, p.inReach = record, p.spec.Reach(record)
	}
	return p.inReach(row)
}

// supersede excuses the source's other rows with a key.
func (p *pairing) supersede(t *tally, key int64) {
	for p.spec.Superseded && t.wrong.Take(key) {
		t.SourceRows--
		excuse(p.byKey[key])
		delete(p.byKey, key)
	}
}

func excuse(rows []*namedRow) {
	for _, row := range rows {
		row.Kind = ""
	}
}

// markChanged names the columns in which the source's last row with a key differs from the current one.
func (p *pairing) markChanged(key int64) {
	rows := p.byKey[key]
	if len(rows) == 0 {
		return
	}
	row := rows[len(rows)-1]
	p.byKey[key], row.Kind = rows[:len(rows)-1], Changed
	for i, cell := range row.cells {
		if cell != p.cells[i] {
			row.Columns = append(row.Columns, p.columns[i].from.Name)
		}
	}
}

func (p *pairing) countMissing(t *tally) {
	t.Missing = int64(t.wrong.Left())
	if !p.spec.Superseded {
		return
	}
	for key, count := range t.wrong.Rest() {
		t.Missing -= int64(count.Left - 1)
		t.SourceRows -= int64(count.Left - 1)
		if rows := p.byKey[key]; len(rows) > 1 {
			excuse(rows[1:])
		}
	}
}
