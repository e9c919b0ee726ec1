package sqlite

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// Traits implements core.Syntax.
func (e *engine) Traits() core.Traits { return core.Traits{NestedLoops: true} }

// Literal implements core.Syntax.
func (e *engine) Literal(column core.Column, text string) string {
	switch d, _ := column.Codec.(declaration); {
	case column.Field.Type.ID() == arrow.BINARY:
		return fmt.Sprintf("x'%x'", text)
	case d.affinity == textAffinity:
		return e.SQL.QuoteText(text)
	case d.affinity == realAffinity:
		text = strings.Replace(text, "Infinity", "9e999", 1)
	}
	return e.Standard.Literal(column, text)
}

// InsertFrom implements core.Syntax. OR ABORT overrules a table that would ignore or replace rows on a conflict.
func (e *engine) InsertFrom(table string, columns []core.Column, query string) string {
	return strings.Replace(e.Standard.InsertFrom(table, columns, query), "INSERT", "INSERT OR ABORT", 1)
}

// Update implements core.Syntax.
func (e *engine) Update(table, source string, set [][2]string, where string) string {
	return strings.Replace(e.Standard.Update(table, source, set, where), "UPDATE", "UPDATE OR ABORT", 1)
}

// Begin implements core.Store. Rows are staged in the connection's own
// temporary file, with no lock on the database, so a flow can read it meanwhile.
func (e *engine) Begin(context.Context) error { return nil }

// Lock implements core.Store. It locks the whole file at once, so that no reader can fail the commit.
func (e *engine) Lock(ctx context.Context, _ []string) (err error) {
	if e.lite.AutoCommit() {
		_, err = e.Run(ctx, "BEGIN EXCLUSIVE")
	}
	return err
}

// Temporary implements core.Store.
func (e *engine) Temporary(ctx context.Context, columns, index []core.Column) (string, error) {
	name := fmt.Sprint("starflow_stage_", len(e.temporaries))
	e.temporaries = append(e.temporaries, "temp."+name)
	columns = slices.Clone(columns)
	for i, column := range columns {
		if d := column.Codec.(declaration); d.affinity == noAffinity {
			columns[i].Type = "" // outside a strict table, ANY has numeric affinity
		} else if len(d.fields) == 0 {
			columns[i].Type = string(d.affinity)
		}
	}
	_, err := e.Run(ctx, "CREATE TABLE temp."+name+" ("+e.Definitions(columns)+")")
	if err == nil && len(index) > 0 {
		_, err = e.Run(ctx, fmt.Sprintf("CREATE INDEX temp.%s_keys ON %[1]s (%s)", name, e.Names("", index)))
	}
	return "temp." + name, err
}

// Commit implements core.Store.
func (e *engine) Commit(ctx context.Context) error {
	// An interrupt could report failure for a commit that went through.
	_, err := e.Run(context.WithoutCancel(ctx), "COMMIT")
	if err == nil {
		e.Rollback(nil)
	}
	return err
}

// Rollback implements core.Store. Whatever it fails to undo goes when the connection closes.
func (e *engine) Rollback([]core.TableName) {
	if !e.lite.AutoCommit() {
		_, _ = e.lite.Exec("ROLLBACK", nil)
	}
	for _, table := range e.temporaries {
		_, _ = e.lite.Exec("DROP TABLE IF EXISTS "+table, nil)
	}
}

// Flush implements core.Store.
func (e *engine) Flush(context.Context) error { return nil }

// statementCells is about how many values one INSERT takes.
const statementCells = 1000

// Insert implements core.Store.
func (e *engine) Insert(ctx context.Context, table string, columns []core.Column, record arrow.Record, before int64) error {
	if _, err := e.Run(ctx, "SAVEPOINT batch"); err != nil {
		return err
	}
	binders := make([]binder, len(columns))
	for i, column := range columns {
		binders[i] = newBinder(column, record.Column(i))
	}
	rows, each := int(record.NumRows()), max(1, statementCells/len(columns))
	whole := rows - rows%each
	for _, part := range [][3]int{{0, whole, each}, {whole, rows, rows - whole}} {
		first, end, step := part[0], part[1], part[2]
		if first == end {
			continue
		}
		tuple := ",(" + strings.Repeat(",?", len(columns))[1:] + ")"
		err := e.repeat(ctx, "INSERT INTO "+table+" VALUES "+strings.Repeat(tuple, step)[1:], (end-first)/step, func(n, cell int) (driver.Value, error) {
			row, i := first+n*step+cell/len(columns), cell%len(columns)
			if record.Column(i).IsNull(row) {
				return nil, nil
			}
			value, err := binders[i](row)
			if err != nil {
				text := records.TextOf(columns[i].Field, record.Column(i))(nil, row)
				return nil, core.Misfit(columns[i], before+int64(row)+1, &records.CastError{Value: string(text), Err: err})
			}
			return value, nil
		})
		if err != nil {
			return err
		}
	}
	_, err := e.Run(ctx, "RELEASE batch")
	return err
}

// repeat runs one statement several times, with the arguments that value gives.
func (e *engine) repeat(ctx context.Context, sql string, times int, value func(n, cell int) (driver.Value, error)) error {
	return e.patiently(ctx, func() error { // only preparing can meet a lock
		statement, err := e.lite.Prepare(sql)
		if err != nil {
			return err
		}
		defer statement.Close()
		arguments := make([]driver.NamedValue, statement.NumInput())
		for n := range times {
			for i := range arguments {
				arguments[i].Ordinal = i + 1
				if arguments[i].Value, err = value(n, i); err != nil {
					return err
				}
			}
			if _, err := statement.(driver.StmtExecContext).ExecContext(context.Background(), arguments); err != nil {
				return err
			}
		}
		return nil
	})
}

// binder returns a cell in the class that the column stores without changing it.
type binder func(row int) (driver.Value, error)

func newBinder(column core.Column, cells arrow.Array) binder {
	d := column.Codec.(declaration)
	switch cells := cells.(type) {
	case *array.Int64:
		return func(row int) (driver.Value, error) { return cells.Value(row), nil }
	case *array.Float64:
		return func(row int) (driver.Value, error) { return cells.Value(row), nil }
	case *array.Boolean:
		return func(row int) (driver.Value, error) { return cells.Value(row), nil }
	case *array.Binary:
		return func(row int) (driver.Value, error) { return append([]byte{}, cells.Value(row)...), nil }
	}
	cellText, isDecimal := records.TextOf(column.Field, cells), records.IsNumber(column.Field)
	var buffer []byte
	return func(row int) (driver.Value, error) {
		buffer = cellText(buffer[:0], row)
		switch text := string(buffer); {
		case isDecimal && d.affinity == textAffinity:
			return trimZeros(text, d.scale), nil
		case isDecimal && d.affinity == noAffinity:
			if number, err := asNumber(text); err == nil {
				return number, nil
			}
			return text, nil
		case isDecimal:
			return asNumber(text)
		case d.affinity != textAffinity && d.affinity != noAffinity && isNumber(strings.TrimSpace(text)):
			if number, err := asNumber(text); err != nil || fmt.Sprint(number) != text {
				return nil, errors.New("would be stored as a number and read back differently: declare the column TEXT")
			}
			return text, nil
		default:
			return text, nil
		}
	}
}

// trimZeros drops the zeros that end a fraction, beyond a scale, so that one number has one text.
func trimZeros(text string, scale int) string {
	point := strings.IndexByte(text, '.')
	if point < 0 || scale < 0 {
		return text
	}
	return strings.TrimSuffix(text[:max(min(len(text), point+1+scale), len(strings.TrimRight(text, "0")))], ".")
}

// asNumber returns the INTEGER or REAL that reads back as a decimal.
func asNumber(text string) (driver.Value, error) {
	if n, err := strconv.ParseInt(trimZeros(text, 0), 10, 64); err == nil {
		return n, nil
	}
	f, _ := strconv.ParseFloat(text, 64) // the comparison fails if this does
	if order, ok := records.CompareNumbers([]byte(text), records.AppendFloat(nil, f, 64)); !ok || order != 0 {
		return nil, errors.New("has more digits than SQLite keeps in a number: declare the column DECIMAL_TEXT")
	}
	return f, nil
}
