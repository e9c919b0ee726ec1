package firebird

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// Describe implements core.Source.
func (e *engine) Describe(ctx context.Context, query db.Query) (*arrow.Schema, error) {
	rows, err := e.Query(ctx, query)
	if err != nil {
		return nil, err
	}
	defer rows.Release()
	return rows.Schema(), nil
}

// Query implements core.Source.
func (e *engine) Query(ctx context.Context, query db.Query) (db.Rows, error) {
	settings, sql, err := core.SplitQuery(e.SQL, query.SQL)
	if err != nil {
		return nil, err
	}
	if !core.StartsWith(e.SQL, sql, "SELECT", "WITH", "EXECUTE") {
		return nil, core.ErrNoRows
	}
	for _, setting := range settings {
		if _, err := e.exec(ctx, setting); err != nil {
			return nil, err
		}
	}
	return e.Select(ctx, sql)
}

// Select implements core.Store.
func (e *engine) Select(ctx context.Context, sql string) (db.Rows, error) {
	source := &rowSource{engine: e, ctx: ctx, ownTransaction: e.transaction == nil}
	if source.ownTransaction {
		if err := e.beginSnapshot(ctx); err != nil {
			return nil, err
		}
	}
	schema, err := source.start(sql)
	if err != nil {
		source.Close()
		return nil, err
	}
	return core.NewRows(e.session.Memory, schema, source), nil
}

type rowSource struct {
	*engine
	ctx            context.Context
	ownTransaction bool
	cursor         *cursor
	fields         []arrow.Field
	// rounded counts, for each column, the numbers that were stored with more digits than it declares.
	rounded []int64
	scratch []byte
}

func (s *rowSource) start(sql string) (schema *arrow.Schema, err error) {
	s.cursor, err = s.open(s.ctx, sql)
	if err != nil {
		return nil, err
	}
	types := make([]sqlType, len(s.cursor.cells))
	for i := range types {
		types[i] = resultType(s.cursor.Rows, i)
	}
	if err := s.examineTexts(sql, types); err != nil {
		return nil, err
	}
	for i, name := range s.cursor.Columns() {
		name = s.charset.Show(name)
		if name == "" {
			name = "column" + strconv.Itoa(i+1)
		}
		if types[i].name == "ARRAY" {
			return nil, fmt.Errorf("column %q is an array: select its items, as in %s[1]", name, name)
		}
		s.fields = append(s.fields, types[i].field(name))
	}
	s.rounded = make([]int64, len(types))
	return core.NewSchema(s.fields)
}

// examineTexts finds which columns hold bytes, and how many characters the
// others do. The driver shows that only in a value, so the server is asked for an empty one of each.
func (s *rowSource) examineTexts(sql string, types []sqlType) error {
	var aliases, items []string
	var texts []*sqlType
	for i := range types {
		aliases = append(aliases, fmt.Sprint("c", i))
		if types[i].is("CHAR", "VARCHAR", "BLOB") {
			items, texts = append(items, fmt.Sprintf("COALESCE(q.c%d, '')", i)), append(texts, &types[i])
		}
	}
	if len(texts) == 0 {
		return nil
	}
	probe, err := s.open(s.ctx, fmt.Sprintf("SELECT %s FROM rdb$database LEFT JOIN (SELECT FIRST 0 * FROM (%s\n) AS r (%s)) AS q ON 1 = 1",
		strings.Join(items, ", "), sql, strings.Join(aliases, ", ")))
	if _, refused := errors.AsType[serverError](err); refused && !db.IsTransient(err) { // it cannot stand in another query: all is text
		for _, t := range texts {
			t.length = 0
		}
		return nil
	}
	if err != nil {
		return err
	}
	defer probe.close()
	if err := probe.next(s.ctx); err != nil {
		return err
	}
	for i, t := range texts {
		_, t.bytes = probe.cells[i].([]byte)
		if !t.bytes {
			t.length = resultType(probe.Rows, i).length / s.charset.width
		}
	}
	return nil
}

// Scan implements core.RowSource.
func (s *rowSource) Scan(columns []*records.Appender) (size int, err error) {
	if err := s.cursor.next(s.ctx); err != nil {
		return 0, err
	}
	for i, cell := range s.cursor.cells {
		before := columns[i].Size()
		if err := s.append(i, columns[i], cell); err != nil {
			return 0, &core.CellError{Column: i, Err: err}
		}
		size += columns[i].Size() - before
	}
	return size, nil
}

func (s *rowSource) append(i int, out *records.Appender, cell driver.Value) error {
	kind := s.fields[i].Type.ID()
	switch value := cell.(type) {
	case nil:
		out.Null()
	case int64:
		out.Integer(uint64(value))
	case bool:
		return out.Parse(strconv.AppendBool(s.scratch[:0], value))
	case float64:
		return s.appendFloat(i, out, value)
	case time.Time:
		appendTime(kind, out, value)
	case []byte:
		if kind != arrow.BINARY {
			return errors.New("it holds bytes, which only a SELECT can show: read it with one")
		}
		out.Bytes(value)
	case string:
		if err := s.charset.checkRead(value); err != nil {
			return &records.CastError{Value: value, Err: err}
		}
		s.scratch = append(s.scratch[:0], value...)
		if !records.IsPlainText(s.fields[i]) {
			return out.Parse(s.scratch)
		}
		out.Bytes(s.scratch)
	default:
		return fmt.Errorf("the driver gave a Go %T", value)
	}
	return nil
}

// appendFloat also takes the NUMERIC of dialect 1, a double that Firebird shows rounded to its scale.
func (s *rowSource) appendFloat(i int, out *records.Appender, value float64) error {
	switch kind := s.fields[i].Type.(type) {
	case *arrow.Float32Type:
		out.Bits32(math.Float32bits(float32(value)))
	case *arrow.Decimal128Type:
		s.scratch = strconv.AppendFloat(s.scratch[:0], value, 'f', int(kind.Scale), 64)
		shown, _ := strconv.ParseFloat(string(s.scratch), 64) // it was just written
		if math.Abs(shown-value) > 1e-12*max(1, math.Abs(value)) {
			s.rounded[i]++
		}
		if err := out.Parse(s.scratch); err != nil {
			return &records.CastError{Value: string(s.scratch), Err: err}
		}
	default:
		out.Bits64(math.Float64bits(value))
	}
	return nil
}

func appendTime(kind arrow.Type, out *records.Appender, value time.Time) {
	switch kind {
	case arrow.DATE32:
		out.Bits32(uint32(arrow.Date32FromTime(value)))
	case arrow.TIME64:
		midnight := time.Date(value.Year(), value.Month(), value.Day(), 0, 0, 0, 0, value.Location())
		out.Bits64(uint64(value.Sub(midnight).Microseconds()))
	case arrow.STRING:
		out.Bytes(value.AppendFormat(nil, "15:04:05.9999-07:00"))
	default:
		out.Bits64(uint64(value.UnixMicro()))
	}
}

// Notices implements core.RowSource.
func (s *rowSource) Notices() (notices []db.Notice) {
	for i, count := range s.rounded {
		if count > 0 {
			notices = append(notices, db.Notice{Column: s.fields[i].Name, What: "were stored with more digits than their NUMERIC declares, and were rounded to it", Count: count})
		}
	}
	return notices
}

// Close implements core.RowSource.
func (s *rowSource) Close() {
	if s.cursor != nil {
		s.cursor.close()
	}
	if s.ownTransaction {
		s.undo(s.transaction)
		s.transaction = nil
	}
}
