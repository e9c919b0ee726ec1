package sqlite

import (
	"bufio"
	"bytes"
	"context"
	"database/sql/driver"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/mattn/go-sqlite3"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// scan runs a query. It gives start the columns' names and declared types, and then each row to visit.
func (e *engine) scan(ctx context.Context, sql string, start func(names, declared []string), visit func([]driver.Value) error) error {
	return e.patiently(ctx, func() error { // a lock is met before the first row or never
		statement, err := e.lite.PrepareContext(ctx, sql)
		if err != nil {
			return err
		}
		defer statement.Close()
		if !statement.(*sqlite3.SQLiteStmt).Readonly() {
			return errors.New("a query may not change the database: use an execute node")
		}
		rows, err := statement.(*sqlite3.SQLiteStmt).QueryContext(ctx, nil)
		if err != nil {
			return err
		}
		defer rows.Close()
		// The driver converts values by these very strings, and makes the year 1 of a
		// date that it cannot read. Blanking them leaves the values as they are stored.
		declared := rows.(*sqlite3.SQLiteRows).DeclTypes()
		start(rows.Columns(), slices.Clone(declared))
		clear(declared)
		for row := make([]driver.Value, len(declared)); err == nil; {
			if err = rows.Next(row); errors.Is(err, io.EOF) {
				return nil
			} else if err == nil {
				err = visit(row)
			}
		}
		return err
	})
}

// catalog returns a small result as text.
func (e *engine) catalog(ctx context.Context, sql string) (rows [][]string, err error) {
	err = e.scan(ctx, sql, func(_, _ []string) {}, func(row []driver.Value) error {
		texts := make([]string, len(row))
		for i, value := range row {
			texts[i] = fmt.Sprint(value)
		}
		rows = append(rows, texts)
		return nil
	})
	return rows, err
}

// read goes through a whole result to learn its types, and writes its cells to out.
func (e *engine) read(ctx context.Context, sql string, out io.Writer) (*arrow.Schema, []db.Notice, error) {
	var names []string
	var surveys []*survey
	var text, encoded []byte
	err := e.scan(ctx, sql, func(columns, declared []string) {
		names, surveys = columns, nil
		for _, name := range declared {
			surveys = append(surveys, newSurvey(name))
		}
	}, func(row []driver.Value) error {
		encoded = encoded[:0]
		for i, value := range row {
			var kind class
			if kind, text = surveys[i].see(value, text[:0]); kind == nullClass {
				encoded = append(encoded, 0)
			} else {
				encoded = append(binary.AppendUvarint(encoded, uint64(len(text)+1)), text...)
			}
		}
		_, err := out.Write(encoded)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	fields := make([]arrow.Field, len(names))
	var notices []db.Notice
	for i, s := range surveys {
		fields[i] = s.field()
		fields[i].Name = names[i]
		if notice := s.notice(fields[i]); notice.Count > 0 {
			notices = append(notices, notice)
		}
	}
	schema, err := core.NewSchema(fields)
	return schema, notices, err
}

func (e *engine) single(query db.Query) (string, error) {
	settings, sql, err := core.SplitQuery(e.SQL, query.SQL)
	if len(settings) > 0 {
		return "", errors.New("SQLite has no SET statement")
	}
	return sql, err
}

// Describe implements core.Source. It has to read every row.
func (e *engine) Describe(ctx context.Context, query db.Query) (*arrow.Schema, error) {
	sql, err := e.single(query)
	if err != nil {
		return nil, err
	}
	schema, _, err := e.read(ctx, sql, io.Discard)
	return schema, err
}

// Query implements core.Source.
func (e *engine) Query(ctx context.Context, query db.Query) (db.Rows, error) {
	sql, err := e.single(query)
	if err != nil {
		return nil, err
	}
	return e.Select(ctx, sql)
}

// Select implements core.Store. The result is spooled, so the file is free
// for writers before the first row is delivered.
func (e *engine) Select(ctx context.Context, sql string) (db.Rows, error) {
	s := &spool{ctx: ctx}
	schema, notices, err := e.read(ctx, sql, s)
	if err != nil {
		s.Close()
		return nil, err
	}
	s.notices, s.reader = notices, bufio.NewReader(&s.recent)
	if s.file != nil {
		s.reader = bufio.NewReaderSize(io.MultiReader(io.NewSectionReader(s.file, 0, s.spilled), &s.recent), 64<<10)
	}
	return core.NewRows(e.session.Memory, schema, s), nil
}

// spoolMemory is how much of a result is kept before it goes to a file.
const spoolMemory = 4 << 20

// spool holds cells as text: each after its length plus one, or a zero for NULL.
type spool struct {
	ctx     context.Context
	recent  bytes.Buffer
	file    *os.File
	spilled int64
	reader  *bufio.Reader
	text    []byte
	notices []db.Notice
}

func (s *spool) Write(row []byte) (n int, err error) {
	if s.recent.Len() >= spoolMemory {
		if s.file == nil {
			if s.file, err = os.CreateTemp("", "starflow-rows-"); err != nil {
				return 0, err
			}
			_ = os.Remove(s.file.Name()) // where an open file cannot be removed, Close does it
		}
		written, err := s.recent.WriteTo(s.file)
		if s.spilled += written; err != nil {
			return 0, err
		}
	}
	return s.recent.Write(row)
}

func (s *spool) Scan(columns []*records.Appender) (total int, err error) {
	select {
	case <-s.ctx.Done():
		return 0, context.Cause(s.ctx)
	default:
	}
	for i, column := range columns {
		size, err := binary.ReadUvarint(s.reader)
		switch total += int(size) + 8; {
		case i == 0 && errors.Is(err, io.EOF):
			return 0, core.ErrEnd
		case err != nil:
			return 0, err
		case size == 0:
			column.Null()
			continue
		}
		s.text = slices.Grow(s.text[:0], int(size))[:size-1]
		if _, err := io.ReadFull(s.reader, s.text); err != nil {
			return 0, err
		}
		if err := column.Parse(s.text); err != nil {
			return 0, &core.CellError{Column: i, Err: &records.CastError{Value: string(s.text), Err: err}}
		}
	}
	return total, nil
}

func (s *spool) Notices() []db.Notice { return s.notices }

func (s *spool) Close() {
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
}
