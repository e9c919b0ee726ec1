package mirror

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/proof"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// maxCarried bounds the rows whose dropped values are held in memory.
const maxCarried = 2_000_000

// carrier keeps the values of the columns that the store has dropped from a table
// with no key. Its rows are replaced, not updated, so each new row takes those
// values from an old one that is otherwise equal.
type carrier struct {
	*table
	gone   []string
	next   sink
	fields []arrow.Field
	// comparison is nil until rows are replaced. kept has, by its digests, the texts of each old row.
	comparison *proof.Comparison
	kept       map[int64][][][]byte
}

// carrying returns a sink that adds those columns, if there are any.
func (t *table) carrying(next sink) sink {
	gone := slices.DeleteFunc(slices.Clone(t.now.Gone), func(name string) bool { return t.into == nil || !lists.ContainsFold(t.into.columns(), name) })
	if len(t.key) > 0 || len(gone) == 0 {
		return next
	}
	return (&carrier{table: t, gone: gone, next: next, kept: map[int64][][][]byte{}}).write
}

func (c *carrier) write(ctx context.Context, record arrow.Record) error {
	if c.fields == nil {
		rows, err := c.into.query(ctx, strings.Join(mapEach(c.gone, c.into.column), ", "), c.mine)
		if err != nil {
			return err
		}
		c.fields = rows.Schema().Fields()
		rows.Release()
	}
	if c.comparison == nil && (c.renewed || len(c.shrunk) > 0) {
		if err := c.readOld(ctx, record.Schema()); err != nil {
			return err
		}
	}
	digests := make([]int64, record.NumRows())
	if c.comparison != nil {
		digests = c.comparison.Digests(record)
	}
	added := mapEach(c.fields, records.NewAppender)
	for _, digest := range digests {
		texts := make([][]byte, len(added))
		if equal := c.kept[digest]; len(equal) > 0 {
			texts, c.kept[digest] = equal[0], equal[1:]
		}
		for i, text := range texts {
			if text == nil {
				added[i].Null()
			} else if err := added[i].Parse(text); err != nil {
				return fmt.Errorf("a value of the dropped column %q %w", c.gone[i], err)
			}
		}
	}
	columns := slices.Clone(record.Columns())
	for _, column := range added {
		taken := column.Take(c.spec.Memory)
		defer taken.Release()
		columns = append(columns, taken)
	}
	whole := array.NewRecord(arrow.NewSchema(append(record.Schema().Fields(), c.fields...), nil), columns, record.NumRows())
	defer whole.Release()
	return c.next(ctx, whole)
}

// readOld reads the rows that are being replaced.
func (c *carrier) readOld(ctx context.Context, schema *arrow.Schema) (err error) {
	where := c.live
	if !c.renewed {
		where = anyOf(c.into.among(c.storedHash(), slices.Collect(maps.Keys(c.shrunk))))
	} else if c.held > maxCarried {
		return fmt.Errorf("it has no key and over %s, so the values of the dropped column %q cannot be kept\n"+
			"name its keys under settings, or give those values up with drop", units.Count(maxCarried, "row"), c.gone[0])
	}
	shared := slices.DeleteFunc(schema.Fields(), func(field arrow.Field) bool {
		return !lists.ContainsFold(c.old.Columns, field.Name) || c.newlyHidden(field.Name)
	})
	spec := c.proofSpec(shared, where, c.gone...)
	spec.OnRow = func(record arrow.Record, row int, digest int64) {
		texts := make([][]byte, len(c.gone))
		for i := range texts {
			place := int(record.NumCols()) - len(texts) + i
			if column := record.Column(place); column.DataType().ID() != arrow.NULL && column.IsValid(row) {
				texts[i] = records.TextOf(record.Schema().Field(place), column)([]byte{}, row)
			}
		}
		c.kept[digest] = append(c.kept[digest], texts)
	}
	c.comparison, err = proof.Begin(ctx, spec)
	return err
}
