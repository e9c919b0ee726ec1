package formats

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

// fixture is a folder and an Env whose test fails if a record leaks.
type fixture struct {
	Env
	t      testing.TB
	folder string
	log    *bytes.Buffer
}

func newFixture(t testing.TB) fixture {
	checked, log := memory.NewCheckedAllocator(memory.NewGoAllocator()), &bytes.Buffer{}
	sql := engine.New(engine.Options{TempDir: t.TempDir(), Allocator: checked})
	t.Cleanup(func() {
		if err := sql.Close(); err != nil {
			t.Error(err)
		}
		checked.AssertSize(t, 0)
	})
	env := Env{Engine: sql, Memory: checked, Logger: slog.New(slog.NewTextHandler(log, nil)), Zone: time.UTC}
	return fixture{env, t, filepath.Join(t.TempDir(), "a [b]"), log}
}

func (f fixture) path(name string) string { return filepath.Join(f.folder, name) }

func (f fixture) save(name, text string) {
	f.t.Helper()
	if err := os.MkdirAll(filepath.Dir(f.path(name)), 0o777); err != nil {
		f.t.Fatal(err)
	}
	if err := os.WriteFile(f.path(name), []byte(text), 0o600); err != nil {
		f.t.Fatal(err)
	}
}

func (f fixture) text(name string) string {
	text, err := os.ReadFile(f.path(name))
	if err != nil {
		return "error: " + err.Error()
	}
	return string(text)
}

// read returns "name type, …: cell|cell; …", or the error.
func (f fixture) read(format Format, name string, options ReadOptions) string {
	rows, err := Read(f.t.Context(), f.Env, format, f.path(name), options)
	if err != nil {
		return "error: " + err.Error()
	}
	return show(rows)
}

func show(rows array.RecordReader) string {
	defer rows.Release()
	var header, lines []string
	for _, field := range rows.Schema().Fields() {
		header = append(header, field.Name+" "+records.TypeName(field))
	}
	for rows.Next() {
		for row := range int(rows.Record().NumRows()) {
			var cells []string
			for i, column := range rows.Record().Columns() {
				if cell := records.Cell(rows.Schema().Field(i), column, row); cell == nil {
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
	return strings.Join(header, ", ") + ": " + strings.Join(lines, "; ")
}

func (f fixture) query(sql string) array.RecordReader {
	f.t.Helper()
	rows, err := f.Engine.Select(f.t.Context(), engine.Step{SQL: sql})
	if err != nil {
		f.t.Fatal(err)
	}
	return rows
}

// prepare writes rows up to their commit, and releases them.
func (f fixture) prepare(target Target, rows array.RecordReader) (*Pending, error) {
	defer rows.Release()
	target.Path, target.Now = f.path(target.Path), time.Now()
	pending, err := Begin(f.t.Context(), f.Env, target)
	if err != nil {
		return nil, err
	}
	f.t.Cleanup(pending.Abort)
	if _, err := pending.Write(f.t.Context(), rows); err != nil {
		return nil, err
	}
	return pending, pending.Prepare(f.t.Context())
}

// write returns "ok", or the error.
func (f fixture) write(target Target, rows array.RecordReader) string {
	pending, err := f.prepare(target, rows)
	if err == nil {
		err = pending.Commit(f.t.Context())
		pending.Abort()
	}
	if err != nil {
		return "error: " + err.Error()
	}
	return "ok"
}

// expect compares got with want, which for an error need only be a part of it.
func expect(t testing.TB, what, got, want string) {
	t.Helper()
	if part, isError := strings.CutPrefix(want, "error: "); got != want && (!isError || !strings.HasPrefix(got, "error: ") || !strings.Contains(got, part)) {
		t.Errorf("%.200q\n got %.600s\nwant %.600s", what, got, want)
	}
}

// expectWarning checks that the log has a text, or is empty, and clears it.
func (f fixture) expectWarning(what, want string) {
	f.t.Helper()
	if got := f.log.String(); !strings.Contains(got, want) || want == "" && got != "" {
		f.t.Errorf("%.200q: the warnings are %q, want %q", what, got, want)
	}
	f.log.Reset()
}
