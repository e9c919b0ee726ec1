package mirror

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/mask"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// selection writes "items FROM the store's table WHERE rest", within the table's own condition.
func (t *table) selection(items, rest string) string {
	return items + " FROM " + t.from.From + " AS t WHERE " + and(t.where, rest)
}

// query reads a selection.
func (t *table) query(ctx context.Context, items, rest string) (db.Rows, error) {
	return t.engine.ReadSnapshot(ctx, db.Query{SQL: "SELECT " + t.selection(items, rest), ZeroDates: t.spec.ZeroDates})
}

func (t *table) ref(c column) string { return "t." + t.engine.Dialect().QuoteName(c.Name) }

func (t *table) selectList() string { return strings.Join(mapEach(t.columns, t.ref), ", ") }

func (t *table) hashSQL() string { return fmt.Sprintf("(%s * %d + %s)", t.content, slots, t.slot) }

// scan visits the store's rows that meet a condition, with their hashes.
func (t *table) scan(ctx context.Context, where string, visit func(record arrow.Record, hashes []int64) error) error {
	items := t.selectList()
	if t.content != "" {
		items += ", " + t.hashSQL() + " AS " + HashColumn
	}
	rows, err := t.query(ctx, items, where)
	if err != nil {
		return err
	}
	rows.Retain()
	defer rows.Release()
	err = eachRecord(rows, func(record arrow.Record) error {
		if t.content == "" {
			return visit(record, t.hashHere(record))
		}
		hashes, err := integers(record.Column(len(t.columns)))
		if err != nil {
			return err
		}
		return visit(record, hashes)
	})
	if err == nil {
		t.report.Notices = append(t.report.Notices, rows.Notices()...)
	}
	return err
}

// integers returns the values of a column of hashes.
func integers(column arrow.Array) ([]int64, error) {
	numbers, ok := column.(*array.Int64)
	if !ok || numbers.NullN() > 0 {
		return nil, errors.New("a row has a hash that is no 64-bit integer; on MySQL, the row may be larger than max_allowed_packet")
	}
	return numbers.Int64Values(), nil
}

// hashHere hashes the rows of an engine that cannot.
func (t *table) hashHere(record arrow.Record) []int64 {
	texts := make([]records.CellText, len(t.columns))
	for i := range texts {
		if column := record.Column(i); column.DataType().ID() != arrow.NULL {
			texts[i] = records.TextOf(record.Schema().Field(i), column)
		}
	}
	hashes, buffer := make([]int64, record.NumRows()), []byte(t.salt)
	for row := range hashes {
		buffer = buffer[:len(t.salt)]
		for i, text := range texts {
			start := len(buffer)
			buffer = append(buffer, 0, 0, 0, 0)
			if text != nil && record.Column(i).IsValid(row) {
				buffer = text(buffer, row)
				binary.LittleEndian.PutUint32(buffer[start:], uint32(len(buffer)-start))
			}
		}
		sum := sha256.Sum256(buffer)
		hashes[row] = int64(binary.LittleEndian.Uint64(sum[:]) >> 1)
	}
	return hashes
}

// targetSchema describes the rows of the store as the target gets them. The hash comes last.
func (t *table) targetSchema(read *arrow.Schema) (*arrow.Schema, error) {
	fields := read.Fields()[:len(t.columns)]
	for i, c := range t.columns {
		if c.mask != nil {
			masked, err := c.mask.Field(fields[i])
			if err != nil {
				return nil, err
			}
			fields[i] = masked
		}
		fields[i].Name = c.to
	}
	if t.spec.SourceColumn != "" {
		fields = append(fields, records.WithLength(arrow.Field{Name: t.spec.SourceColumn, Type: arrow.BinaryTypes.String, Nullable: true}, maxSourceName))
	}
	if t.spec.Deletes == Mark {
		fields = append(fields, arrow.Field{Name: t.spec.DeletedColumn, Type: records.Instant, Nullable: true})
	}
	return arrow.NewSchema(append(fields, arrow.Field{Name: HashColumn, Type: arrow.PrimitiveTypes.Int64, Nullable: true}), nil), nil
}

// shape makes rows of the target from rows of the store, so masks them. The caller releases the result.
func (t *table) shape(record arrow.Record, hashes []int64) (arrow.Record, error) {
	schema, err := t.targetSchema(record.Schema())
	if err != nil {
		return nil, err
	}
	var columns []arrow.Array
	defer func() {
		for _, column := range columns {
			column.Release()
		}
	}()
	for i, c := range t.columns {
		column := record.Column(i)
		if c.mask == nil {
			column.Retain()
		} else {
			column, err = c.mask.Apply(t.spec.Memory, mask.Key{Secret: t.spec.MaskKey, Zone: t.spec.Now.Location()}, record.Schema().Field(i), column)
		}
		if err != nil {
			return nil, err
		}
		columns = append(columns, column)
	}
	source := []byte(t.source)
	for _, field := range schema.Fields()[len(columns):] {
		added := records.NewAppender(field)
		for _, hash := range hashes {
			switch {
			case field.Name == HashColumn:
				added.Bits64(uint64(hash))
			case field.Name == t.spec.SourceColumn:
				added.Bytes(source)
			case hash == retired:
				added.Bits64(uint64(t.spec.Now.UnixMicro()))
			default:
				added.Null()
			}
		}
		columns = append(columns, added.Take(t.spec.Memory))
	}
	return array.NewRecord(schema, columns, record.NumRows()), nil
}

// describe returns the schema that the table's rows would have in the target.
func (t *table) describe(ctx context.Context) (*arrow.Schema, error) {
	rows, err := t.query(ctx, t.selectList(), noRow)
	if err != nil {
		return nil, err
	}
	read := rows.Schema()
	if err := eachRecord(rows, func(arrow.Record) error { return nil }); err != nil {
		return nil, err
	}
	return t.targetSchema(read)
}

// sink takes rows in the target's shape.
type sink func(ctx context.Context, record arrow.Record) error

// chooser accepts a row by its hash, and gives the hash that it is stored with.
type chooser func(hash int64) (stored int64, ok bool)

// fetch sends the rows that meet a condition, and that choose accepts.
func (t *table) fetch(ctx context.Context, where string, choose chooser, send sink) error {
	return t.scan(ctx, where, func(record arrow.Record, hashes []int64) error {
		return t.sendChosen(ctx, record, hashes, choose, send)
	})
}

func (t *table) sendChosen(ctx context.Context, record arrow.Record, hashes []int64, choose chooser, send sink) error {
	var rows []int32
	var chosen []int64
	for row, hash := range hashes {
		stored, ok := choose(hash)
		if ok {
			rows, chosen = append(rows, int32(row)), append(chosen, stored)
		}
	}
	return t.send(ctx, record, rows, chosen, send)
}

func (t *table) send(ctx context.Context, record arrow.Record, rows []int32, hashes []int64, send sink) error {
	if len(rows) == 0 {
		return nil
	}
	picked, err := records.Pick(t.spec.Memory, record, rows)
	if err != nil {
		return err
	}
	defer picked.Release()
	shaped, err := t.shape(picked, hashes)
	if err != nil {
		return err
	}
	defer shaped.Release()
	t.fetched += shaped.NumRows()
	if t.spec.Progress != nil {
		t.spec.Progress(t.source, t.name, shaped.NumRows())
	}
	return send(ctx, shaped)
}
