package firebird

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// Rows go in blocks of INSERT statements with parameters. The bytes of a block's
// parameters, as declared and as sent, must stay under 64 kB.
const (
	blockBytes      = 30_000
	blockRows       = 100
	blockParameters = 500
	// inlineBytes is the most that the driver sends of a value without making a blob of it.
	inlineBytes = 32_767
)

// Insert implements core.Store.
func (e *engine) Insert(ctx context.Context, table string, columns []core.Column, record arrow.Record, before int64) error {
	encoders, declared := make([]encoder, len(columns)), 0
	for i, column := range columns {
		encoders[i] = e.encoderFor(column, record.Column(i))
		declared += 16 + 4*column.Codec.(sqlType).length
	}
	most := max(1, min(blockRows, blockParameters/len(columns), blockBytes/declared))
	return e.transact(ctx, func() error {
		var arguments []driver.Value
		size, rows := 0, int(record.NumRows())
		for row := range rows {
			for i, encode := range encoders {
				var value driver.Value
				if cells := record.Column(i); cells.IsValid(row) {
					var err error
					value, err = encode(row)
					if err != nil {
						text := records.TextOf(columns[i].Field, cells)(nil, row)
						return core.Misfit(columns[i], before+int64(row)+1, &records.CastError{Value: string(text), Err: err})
					}
				}
				arguments = append(arguments, value)
				size += sizeOf(value)
			}
			if len(arguments) < most*len(columns) && size < blockBytes && row < rows-1 {
				continue
			}
			if err := e.send(ctx, table, columns, arguments); err != nil {
				return err
			}
			arguments, size = arguments[:0], 0
		}
		return nil
	})
}

func sizeOf(value driver.Value) int {
	switch value := value.(type) {
	case string:
		return min(len(value), inlineBytes)
	case []byte:
		return min(len(value), inlineBytes)
	}
	return 8
}

func (e *engine) send(ctx context.Context, table string, columns []core.Column, arguments []driver.Value) error {
	rows := len(arguments) / len(columns)
	return e.request(ctx, func() error {
		if e.inserts[rows] == nil {
			statement, err := e.conn.Prepare(e.block(table, columns, rows))
			if err != nil {
				return err
			}
			e.inserts[rows] = statement
		}
		_, err := e.inserts[rows].Exec(arguments) //nolint:staticcheck // request stands in for a context
		return err
	})
}

// block writes the statement that inserts some rows.
func (e *engine) block(table string, columns []core.Column, rows int) string {
	var parameters []string
	var body strings.Builder
	for range rows {
		var names []string
		for _, column := range columns {
			name := "p" + strconv.Itoa(len(parameters))
			kind := "TYPE OF COLUMN " + table + "." + e.SQL.QuoteName(column.Name)
			if t := column.Codec.(sqlType); t.is("BLOB") && !t.bytes { // the driver's blobs do not say what they are in
				kind = t.String() + " CHARACTER SET " + e.charset.name
			}
			parameters, names = append(parameters, name+" "+kind+" = ?"), append(names, ":"+name)
		}
		fmt.Fprintf(&body, "INSERT INTO %s (%s) VALUES (%s);\n", table, e.Names("", columns), strings.Join(names, ", "))
	}
	return "EXECUTE BLOCK (" + strings.Join(parameters, ", ") + ") AS BEGIN\n" + body.String() + "END"
}

// Flush implements core.Store.
func (e *engine) Flush(context.Context) error {
	e.closeInserts()
	return nil
}

// closeInserts frees the statements that would keep a table from being altered or dropped.
func (e *engine) closeInserts() {
	for rows, statement := range e.inserts {
		_ = statement.Close() // the next request meets a broken connection too
		delete(e.inserts, rows)
	}
}

// encoder gives a cell that is not NULL as a parameter. Its error completes "the value …".
type encoder func(row int) (driver.Value, error)

func (e *engine) encoderFor(column core.Column, cells arrow.Array) encoder {
	kind, text := column.Codec.(sqlType), records.TextOf(column.Field, cells)
	switch cells := cells.(type) {
	case *array.Binary:
		return func(row int) (driver.Value, error) {
			if kind.is("CHAR") && cells.ValueLen(row) < kind.length {
				return nil, errors.New("is shorter, and would be padded with zeros")
			}
			return append([]byte{}, cells.Value(row)...), nil
		}
	case *array.String:
		check := e.charset.writeCheck(kind.charset)
		return func(row int) (driver.Value, error) { return cells.Value(row), check([]byte(cells.Value(row))) }
	case *array.Timestamp:
		return func(row int) (driver.Value, error) { return cells.Value(row).ToTime(arrow.Microsecond), nil }
	case *array.Float32:
		return func(row int) (driver.Value, error) { return float64(cells.Value(row)), nil }
	case *array.Boolean, *array.Int16, *array.Int32, *array.Int64, *array.Float64:
		return func(row int) (driver.Value, error) { return records.Cell(column.Field, cells, row), nil }
	}
	if kind.is("DOUBLE PRECISION") { // the server's own reading of text is not exact
		return func(row int) (driver.Value, error) { return records.ExactFloat(text(nil, row), 64) }
	}
	return func(row int) (driver.Value, error) { return string(text(nil, row)), nil }
}
