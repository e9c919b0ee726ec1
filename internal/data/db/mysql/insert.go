package mysql

import (
	"context"
	"encoding/hex"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// statementBytes is about the size of one INSERT.
const statementBytes = 512 << 10

// Insert implements core.Store. It does not use LOAD DATA LOCAL, which many
// servers turn off and which makes warnings of errors.
func (e *engine) Insert(ctx context.Context, table string, columns []core.Column, record arrow.Record, before int64) error {
	literals, texts := make([]records.CellText, len(columns)), make([]records.CellText, len(columns))
	for i, column := range columns {
		texts[i] = records.TextOf(column.Field, record.Column(i))
		literals[i] = e.literals(column.Field, record.Column(i), texts[i])
	}
	head := "INSERT INTO " + table + " (" + e.Names("", columns) + ") VALUES "
	sql, first := e.buffer[:0], 0
	sql = append(sql, head...)
	var scratch []byte
	for row := range int(record.NumRows()) {
		start := len(sql)
		sql = append(sql, '(')
		for i, cells := range record.Columns() {
			if cells.IsNull(row) {
				sql = append(sql, "NULL,"...)
				continue
			}
			if check := columns[i].Codec.(check); check != nil {
				scratch = texts[i](scratch[:0], row)
				if err := check(scratch); err != nil {
					return core.Misfit(columns[i], before+int64(row)+1, &records.CastError{Value: string(scratch), Err: err})
				}
			}
			sql = append(literals[i](sql, row), ',')
		}
		sql = append(sql[:len(sql)-1], "),"...)
		if size := len(head) + len(sql) - start; size >= e.maxPacket {
			return fmt.Errorf("row %d takes %d bytes, and the server's max_allowed_packet is %d: raise that", before+int64(row)+1, size, e.maxPacket)
		}
		if len(sql) >= min(statementBytes, e.maxPacket) && row > first {
			if err := e.send(ctx, sql[:start], before+int64(first)); err != nil {
				return err
			}
			sql, first = append(sql[:len(head)], sql[start:]...), row
		}
	}
	e.buffer = sql
	return e.send(ctx, sql, before+int64(first))
}

// send runs an INSERT that ends in a comma. In an error, it counts rows from the start of the load.
func (e *engine) send(ctx context.Context, sql []byte, before int64) error {
	_, err := e.Run(ctx, string(sql[:len(sql)-1]))
	if err == nil || ctx.Err() != nil || db.IsTransient(err) {
		return err
	}
	if parts := regexp.MustCompile(`(?s)^(.* at row )(\d+)(.*)`).FindStringSubmatch(err.Error()); parts != nil {
		return fmt.Errorf("%s%d%s", parts[1], before+int64(number(parts[2])), parts[3])
	}
	return err
}

// literals writes a column's cells as SQL.
func (e *engine) literals(field arrow.Field, cells arrow.Array, text records.CellText) records.CellText {
	switch cells := cells.(type) {
	case *array.Boolean:
		return text
	case *array.Float32: // the server reads it as a double first
		return func(dst []byte, row int) []byte {
			return strconv.AppendFloat(dst, float64(cells.Value(row)), 'e', -1, 64)
		}
	case *array.Float64:
		return func(dst []byte, row int) []byte { return strconv.AppendFloat(dst, cells.Value(row), 'e', -1, 64) }
	case *array.Binary:
		return func(dst []byte, row int) []byte {
			return append(hex.AppendEncode(append(dst, "x'"...), cells.Value(row)), '\'')
		}
	case *array.Timestamp:
		if records.IsInstant(field) {
			return func(dst []byte, row int) []byte {
				return time.UnixMicro(int64(cells.Value(row))).In(e.home).AppendFormat(dst, "'2006-01-02 15:04:05.999999'")
			}
		}
	}
	if records.IsNumber(field) && cells.DataType().ID() != arrow.STRING {
		return text
	}
	var scratch []byte
	return func(dst []byte, row int) []byte {
		dst, scratch = append(dst, '\''), text(scratch[:0], row)
		for _, c := range scratch {
			if c == '\'' || c == '\\' && !e.SQL.NoBackslashEscapes {
				dst = append(dst, c)
			}
			dst = append(dst, c)
		}
		return append(dst, '\'')
	}
}
