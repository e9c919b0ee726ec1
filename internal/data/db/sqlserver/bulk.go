package sqlserver

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/decimal128"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// Insert implements core.Store, with one bulk copy. It checks first what the
// driver or the server would change without a word.
func (e *engine) Insert(ctx context.Context, table string, columns []core.Column, record arrow.Record, before int64) error {
	names, encoders := make([]string, len(columns)), make([]encoder, len(columns))
	for i, column := range columns {
		cells := record.Column(i)
		check, err := e.checkFor(ctx, column, cells)
		if err != nil {
			return err
		}
		for row := 0; check != nil && row < cells.Len(); row++ {
			if cells.IsNull(row) {
				continue
			}
			if err := check(row); err != nil {
				text := records.TextOf(column.Field, cells)(nil, row)
				return core.Misfit(column, before+int64(row)+1, &records.CastError{Value: string(text), Err: err})
			}
		}
		names[i], encoders[i] = column.Name, encoderFor(column, cells)
	}
	if e.driver == nil {
		return errWriteLost
	}
	defer e.watch(ctx)()
	bulk := e.driver.CreateBulkContext(ctx, table, names)
	bulk.Options.KeepNulls, bulk.Options.Tablock = true, true
	cells := make([]any, len(columns))
	for row := range int(record.NumRows()) {
		for i, encode := range encoders {
			if cells[i] = nil; !record.Column(i).IsNull(row) {
				cells[i] = encode(row)
			}
		}
		if err := bulk.AddRow(cells); err != nil {
			return e.failed(ctx, err, false)
		}
	}
	copied, err := bulk.Done()
	if err == nil && copied != record.NumRows() {
		return fmt.Errorf("SQL Server took %d of the %d rows of a bulk copy", copied, record.NumRows())
	}
	return e.failed(ctx, err, false)
}

// Flush implements core.Store. Insert leaves nothing under way.
func (e *engine) Flush(context.Context) error { return nil }

// encoder gives a cell that is not NULL as the driver's bulk copy takes it.
type encoder func(row int) any

func encoderFor(column core.Column, cells arrow.Array) encoder {
	switch cells := cells.(type) {
	case *array.String:
		if records.LogicalOf(column.Field) == records.UUID {
			return func(row int) any {
				id, _ := hex.DecodeString(strings.ReplaceAll(cells.Value(row), "-", "")) // the cast has checked it
				return id
			}
		}
		return func(row int) any { return cells.Value(row) }
	case *array.Binary:
		return func(row int) any { return append([]byte{}, cells.Value(row)...) } // nil would be NULL
	case *array.Decimal128:
		text := records.TextOf(column.Field, cells)
		return func(row int) any { return string(text(nil, row)) }
	case *array.Date32, *array.Timestamp, *array.Time64:
		return func(row int) any { return timeAt(cells, row) }
	}
	return func(row int) any { return records.Cell(column.Field, cells, row) }
}

func timeAt(cells arrow.Array, row int) time.Time {
	switch cells := cells.(type) {
	case *array.Date32:
		return cells.Value(row).ToTime()
	case *array.Time64:
		return time.UnixMicro(int64(cells.Value(row))).UTC()
	}
	return time.UnixMicro(int64(cells.(*array.Timestamp).Value(row))).UTC()
}

// check says why the column cannot hold a cell that is not NULL. Its error completes "the value …".
type check func(row int) error

// checkFor returns nil where the column holds every value of its Field.
func (e *engine) checkFor(ctx context.Context, column core.Column, cells arrow.Array) (check, error) {
	kind := column.Codec.(columnType)
	switch cells := cells.(type) {
	case *array.Date32, *array.Timestamp, *array.Time64:
		return checkTime(kind, cells), nil
	case *array.Decimal128:
		if kind.is("money", "smallmoney") {
			return func(row int) error { return checkMoney(kind, cells.Value(row)) }, nil
		}
	case *array.Binary:
		if kind.is("binary") {
			return func(row int) error {
				if cells.ValueLen(row) < kind.length {
					return errors.New("is shorter, and would be padded with zeros")
				}
				return nil
			}, nil
		}
	case *array.String:
		if kind.hasCodePage() {
			return e.checkCodePage(ctx, column, cells)
		}
	}
	return nil, nil
}

func checkTime(kind columnType, cells arrow.Array) check {
	day := func(year int, month time.Month, day int) time.Time {
		return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	}
	first, end := day(1, 1, 1), day(10000, 1, 1)
	switch kind.name {
	case "datetime":
		first = day(1753, 1, 1)
	case "smalldatetime":
		first, end = day(1900, 1, 1), day(2079, 6, 7)
	case "time":
		first, end = day(1970, 1, 1), day(1970, 1, 2)
	}
	return func(row int) error {
		if at := timeAt(cells, row); at.Before(first) || !at.Before(end) {
			return errOutOfRange
		}
		return nil
	}
}

var errOutOfRange = errors.New("is out of range")

func checkMoney(kind columnType, unscaled decimal128.Num) error {
	n := int64(unscaled.LowBits())
	if decimal128.FromI64(n) != unscaled || kind.is("smallmoney") && int64(int32(n)) != n {
		return errOutOfRange
	}
	return nil
}

func (e *engine) checkCodePage(ctx context.Context, column core.Column, cells *array.String) (check, error) {
	lacking, err := e.firstUnstorable(ctx, column.Options, cells)
	if err != nil || lacking < 0 {
		return nil, err
	}
	return func(row int) error {
		if strings.ContainsRune(cells.Value(row), lacking) {
			return fmt.Errorf("has the character %q, which the column's code page lacks: make the column nvarchar", lacking)
		}
		return nil
	}, nil
}

// firstUnstorable finds a character that a collation's code page would turn into
// ? or a look-alike, or returns -1. It asks the server, once for each character.
func (e *engine) firstUnstorable(ctx context.Context, collate string, cells *array.String) (rune, error) {
	if e.storable[collate] == nil {
		e.storable[collate] = map[rune]bool{}
	}
	known, seen := e.storable[collate], map[rune]bool{}
	var fresh []rune
	for row := range cells.Len() {
		for _, r := range cells.Value(row) {
			if r >= utf8.RuneSelf && !known[r] && !seen[r] && cells.IsValid(row) {
				fresh, seen[r] = append(fresh, r), true
			}
		}
	}
	for batch := range slices.Chunk(fresh, 1000) {
		back, err := e.value(ctx, "SELECT CAST(CAST(c.v AS varchar(max)) AS nvarchar(max)) AS kept FROM (SELECT "+e.unicode(string(batch))+" "+collate+" AS v) AS c")
		if err != nil {
			return 0, err
		}
		kept := []rune(textOf(back))
		for i, r := range batch {
			if i >= len(kept) || kept[i] != r {
				return r, nil
			}
			known[r] = true
		}
	}
	return -1, nil
}
