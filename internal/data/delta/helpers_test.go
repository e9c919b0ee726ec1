package delta

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/store"
	"github.com/starflow-etl/starflow/values"
)

// fixture is one table, which need not exist. Its rows are written as SQL.
type fixture struct {
	t      testing.TB
	env    Env
	folder string
}

// failOnWarning makes a missing checkpoint, or a file that cannot be skipped, fail the test.
type failOnWarning struct{ testing.TB }

func (t failOnWarning) Write(line []byte) (int, error) {
	t.Errorf("logged: %s", line)
	return len(line), nil
}

func newFixture(t testing.TB) fixture {
	checked := memory.NewCheckedAllocator(memory.NewGoAllocator())
	env := Env{
		Memory: checked, TempDir: t.TempDir(), Zone: time.UTC, Clock: time.Now,
		Logger: slog.New(slog.NewTextHandler(failOnWarning{t}, &slog.HandlerOptions{Level: slog.LevelDebug})),
	}
	env.Engine = engine.New(engine.Options{Memory: 256 << 20, TempDir: env.TempDir, Now: time.Now().UTC(), Allocator: checked})
	t.Cleanup(func() {
		_ = env.Engine.Close()
		checked.AssertSize(t, 0)
	})
	return fixture{t: t, env: env}.fresh()
}

// fresh returns a fixture for another table, with the same engine.
func (f fixture) fresh() fixture {
	f.folder = filepath.Join(f.t.TempDir(), "table")
	return f
}

func (f fixture) table() *Table { return Open(f.env, store.Folder(f.folder)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (f fixture) snapshot() *Snapshot { return must(f.table().Snapshot(f.t.Context())) }

// start writes a load's rows, and leaves it to be committed.
func (f fixture) start(spec Spec, sql string) (*Load, error) {
	rows, err := f.env.query(f.t.Context(), sql)
	if err != nil {
		return nil, err
	}
	defer rows.Release()
	return f.table().Load(f.t.Context(), spec, rows)
}

// finish commits a load, and describes it as "v1 +inserted ~updated =unchanged -deleted".
func (f fixture) finish(l *Load, err error) string {
	var version int64
	if err == nil {
		defer l.Abort()
		if err = l.Prepare(f.t.Context()); err == nil {
			version, err = l.Commit(f.t.Context())
		}
	}
	if err != nil {
		return "error: " + err.Error()
	}
	return fmt.Sprintf("v%d +%d ~%d =%d -%d", version, l.Result.Inserted, l.Result.Updated, l.Result.Unchanged, l.Result.Deleted)
}

func (f fixture) try(spec Spec, sql string) string { return f.finish(f.start(spec, sql)) }

func (f fixture) write(spec Spec, sql string) {
	f.t.Helper()
	if got := f.try(spec, sql); strings.HasPrefix(got, "error") {
		f.t.Fatalf("%s: %s", sql, got)
	}
}

var (
	appending   = Spec{Mode: Append}
	overwriting = Spec{Mode: Overwrite}
)

func merging(keys ...string) Spec { return Spec{Mode: Merge, Keys: keys} }

func (s Spec) by(columns ...string) Spec { s.PartitionBy = columns; return s }

// show gives a query's rows, sorted, as "a|b; c|d".
func (f fixture) show(sql string, inputs ...engine.Input) string {
	var lines []string
	err := f.env.each(f.t.Context(), sql, func(row []any) error {
		lines = append(lines, join(row, "|", func(cell any) string {
			if cell == nil {
				return "NULL"
			}
			return values.Text(cell)
		}))
		return nil
	}, inputs...)
	if err != nil {
		return "error: " + err.Error()
	}
	slices.Sort(lines)
	return strings.Join(lines, "; ")
}

// over runs a query over a snapshot, which it calls t.
func (f fixture) over(s *Snapshot, err error) func(sql string) string {
	return func(sql string) string {
		if err != nil {
			return "error: " + err.Error()
		}
		rows := must(s.Read(f.t.Context(), Scan{}))
		defer rows.Release()
		return f.show(sql, engine.Input{Names: []string{"t"}, Rows: rows})
	}
}

func (f fixture) query(sql string) string { return f.over(f.table().Snapshot(f.t.Context()))(sql) }

func (f fixture) rows() string { return f.query("FROM t") }

func (f fixture) columns() string {
	return join(f.snapshot().columns, ", ", func(c field) string { return c.Name + " " + c.Type.String() })
}

// onDisk counts the data files in the table's folder.
func (f fixture) onDisk() int { return len(must(f.table().dataFiles(f.t.Context()))) }

// edit replaces a text in one of the log's commits.
func (f fixture) edit(version int64, old, replacement string) {
	f.t.Helper()
	path := filepath.Join(f.folder, logKey(version, "json"))
	text := string(must(os.ReadFile(path)))
	if !strings.Contains(text, old) {
		f.t.Fatalf("no %s in %s", old, text)
	}
	if err := os.WriteFile(path, []byte(strings.Replace(text, old, replacement, 1)), 0o600); err != nil {
		f.t.Fatal(err)
	}
}

// configure gives the table properties, as JSON members, from its first version on.
func (f fixture) configure(members string) {
	f.edit(0, `"configuration":{}`, `"configuration":{`+members+`}`)
}

// expect compares got with want, which for an error need only be a part of it.
func (f fixture) expect(what string, got any, want string) {
	f.t.Helper()
	text := fmt.Sprint(got)
	if err, ok := got.(error); ok {
		text = "error: " + err.Error()
	}
	if part, isError := strings.CutPrefix(want, "error: "); text != want && (!isError || !strings.HasPrefix(text, "error: ") || !strings.Contains(text, part)) {
		f.t.Errorf("%s\n got %.900s\nwant %.900s", what, text, want)
	}
}

// everyType has a column of each type, with a row of extremes and a row of NULLs.
const everyType = `SELECT true AS flag, (-128)::TINYINT AS tiny, 32767::SMALLINT AS small, 7 AS id, 9223372036854775807 AS big,
	0.1::FLOAT AS single, 1e300::DOUBLE AS wide, '1234567890123456.12345678901234'::DECIMAL(30,14) AS exact, 0.25::DECIMAL(2,2) AS share,
	'ação' AS "C/n / msn: (a, b)", '\x00\xFF'::BLOB AS bytes, DATE '0001-01-01' AS day,
	TIMESTAMP '2026-03-01 08:00:00.0009' AS zoneless, TIMESTAMPTZ '2026-03-01 08:00:00.0009-03' AS instant,
	[1, NULL] AS list, {a: {b: [{c: 'x'}]}} AS record, MAP {'k': {v: 1.5}} AS map
	UNION ALL BY NAME SELECT 8 AS id`
