package engine

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/engine/spark"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

// fixture is an engine whose test fails if a record leaks.
type fixture struct {
	*Engine
	t      *testing.T
	memory *memory.CheckedAllocator
}

func newFixture(t *testing.T, options Options) fixture {
	t.Helper()
	zone, err := time.LoadLocation("America/Sao_Paulo")
	if err != nil {
		t.Fatal(err)
	}
	checked := memory.NewCheckedAllocator(memory.NewGoAllocator())
	options.Allocator, options.TempDir, options.Now = checked, t.TempDir(), time.Date(2026, 3, 1, 23, 30, 0, 0, zone)
	f := fixture{New(options), t, checked}
	t.Cleanup(func() {
		if err := f.Close(); err != nil {
			t.Error(err)
		}
		checked.AssertSize(t, 0)
	})
	return f
}

// try binds a step whose inputs are named t and u.
func (f fixture) try(step Step, inputs ...array.RecordReader) (*Relation, error) {
	var named []Input
	for i, input := range inputs {
		named = append(named, Input{Names: []string{"tu"[i : i+1], fmt.Sprint("input_", i)}, Rows: input})
	}
	r, err := f.Select(f.t.Context(), step, named...)
	if err == nil {
		f.t.Cleanup(r.Release)
	}
	return r, err
}

func (f fixture) step(step Step, inputs ...array.RecordReader) *Relation {
	f.t.Helper()
	r, err := f.try(step, inputs...)
	if err != nil {
		f.t.Fatalf("%s: %v", step.SQL, err)
	}
	return r
}

func (f fixture) query(sql string, inputs ...array.RecordReader) *Relation {
	f.t.Helper()
	return f.step(Step{SQL: sql}, inputs...)
}

// opaque hides a relation, so that it is read as any other stream.
type opaque struct{ array.RecordReader }

func (f fixture) stream(sql string) array.RecordReader { return opaque{f.query(sql)} }

// evaluate returns the rows of a query in Spark's spelling, or its error's text.
func (f fixture) evaluate(sql string, inputs ...array.RecordReader) string {
	sql, err := spark.Rewrite(sql)
	if err != nil {
		return "error: " + err.Error()
	}
	r, err := f.try(Step{SQL: sql}, inputs...)
	if err != nil {
		return "error: " + err.Error()
	}
	return show(r)
}

// show writes rows as "1|a; 2|NULL".
func show(rows array.RecordReader) string {
	var lines []string
	for rows.Next() {
		record := rows.Record()
		for row := range int(record.NumRows()) {
			var cells []string
			for i, column := range record.Columns() {
				if cell := records.Cell(record.Schema().Field(i), column, row); cell == nil {
					cells = append(cells, "NULL")
				} else {
					cells = append(cells, values.Text(cell))
				}
			}
			lines = append(lines, strings.Join(cells, "|"))
		}
	}
	if err := rows.Err(); err != nil {
		return "error: " + err.Error()
	}
	return strings.Join(lines, "; ")
}

// expect compares got with want, which for an error need only be a part of it.
func expect(t *testing.T, what, got, want string) {
	t.Helper()
	if part, isError := strings.CutPrefix(want, "error: "); got != want && (!isError || !strings.HasPrefix(got, "error: ") || !strings.Contains(got, part)) {
		t.Errorf("%s\n got %.400s\nwant %.400s", what, got, want)
	}
}

// fromJSON returns a stream of one record.
func (f fixture) fromJSON(rows string, fields ...arrow.Field) array.RecordReader {
	f.t.Helper()
	record, _, err := array.RecordFromJSON(memory.DefaultAllocator, arrow.NewSchema(fields, nil), strings.NewReader(rows))
	if err != nil {
		f.t.Fatal(err)
	}
	reader, err := array.NewRecordReader(record.Schema(), []arrow.Record{record})
	if err != nil {
		f.t.Fatal(err)
	}
	return reader
}

// scripted is a stream that calls atEnd in place of ending.
type scripted struct {
	array.RecordReader
	atEnd func() error
	err   error
}

func (s *scripted) Next() bool {
	more := s.RecordReader.Next()
	if !more {
		s.err = s.atEnd()
	}
	return more
}

func (s *scripted) Err() error { return s.err }

func blamed(err error) string {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Node + "." + failure.Column
	}
	return fmt.Sprint("not a step's error: ", err)
}
