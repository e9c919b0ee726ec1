package mirror

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/drivers"
	"github.com/starflow-etl/starflow/internal/data/db/sqlserver/tdstest"
	"github.com/starflow-etl/starflow/internal/data/delta"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
	folders "github.com/starflow-etl/starflow/internal/data/store"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/values"
)

func TestMain(m *testing.M) { testdb.Main(m) }

var (
	engines = []string{"postgres", "mysql", "sqlite"}
	targets = []string{"postgres", "mysql", "sqlite", "lake"}
	// pairs have each engine once as a store, and each target once.
	pairs = [][2]string{{"postgres", "mysql"}, {"mysql", "postgres"}, {"sqlite", "lake"}, {"postgres", "sqlite"}}
)

// place is an empty database, or a lake.
type place struct {
	t             testing.TB
	kind, address string
	lake          delta.Lake
	targets       []Target
}

func newPlace(t testing.TB, kind string) *place {
	p := &place{t: t, kind: kind}
	switch kind {
	case "postgres":
		p.address = testdb.Postgres(t)
	case "mysql":
		p.address = testdb.MySQL(t)
	case "sqlserver":
		p.address = tdstest.Emulated(t).URL()
	case "firebird":
		p.address = testdb.StartFirebird(t).Database(t, "UTF8", 3, "")
	case "sqlite":
		p.address = testdb.SQLite(t)
		p.exec("PRAGMA journal_mode = WAL")
	case "lake":
		env := delta.Env{Memory: memory.DefaultAllocator, TempDir: t.TempDir(), Zone: time.UTC, Clock: time.Now, Logger: slog.New(slog.DiscardHandler)}
		env.Engine = engine.New(engine.Options{Memory: 256 << 20, TempDir: env.TempDir, Now: time.Now().UTC(), Allocator: env.Memory})
		t.Cleanup(func() { _ = env.Engine.Close() })
		p.lake = delta.Lake{Env: env, Store: folders.Folder(t.TempDir())}
	}
	return p
}

func (p *place) connect(ctx context.Context, create bool) (db.Conn, error) {
	config, _, err := connstr.Parse(p.address, "")
	if err != nil {
		return nil, err
	}
	return drivers.Connect(ctx, config, db.Session{Create: create})
}

func (p *place) target() Target {
	for _, earlier := range p.targets {
		earlier.Close()
	}
	if p.kind == "lake" {
		return Lake(p.lake)
	}
	target := Database(p.connect)
	p.t.Cleanup(target.Close)
	p.targets = append(p.targets, target)
	return target
}

func (p *place) source(name string) Source {
	return Source{Name: name, Connect: func(ctx context.Context) (db.Conn, error) { return p.connect(ctx, false) }}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (p *place) exec(sql string, args ...any) {
	p.t.Helper()
	conn, err := p.connect(p.t.Context(), true)
	must(p.t, err)
	defer conn.Close()
	if len(args) > 0 {
		sql = fmt.Sprintf(sql, args...)
	}
	_, err = conn.Exec(p.t.Context(), sql)
	must(p.t, err)
}

// change edits a table by hand: it sets a column or, with none, deletes.
func (p *place) change(table, column, value, where string) {
	p.t.Helper()
	edit, sql := delta.Edit{Where: where}, "DELETE FROM "+table
	if column != "" {
		edit.Set, sql = [][2]string{{column, value}}, "UPDATE "+table+" SET "+column+" = "+value
	}
	if p.kind != "lake" {
		p.exec(sql + " WHERE " + where)
		return
	}
	found, err := p.lake.Table(table)
	must(p.t, err)
	tx, err := found.Begin(p.t.Context())
	must(p.t, err)
	_, err = tx.Edit(p.t.Context(), edit)
	must(p.t, err)
	_, err = tx.Commit(p.t.Context(), "UPDATE")
	must(p.t, err)
}

// rows reads "SELECT items FROM table rest", as sorted lines such as 1|a|NULL that are the same from every engine.
func (p *place) rows(items, table, rest string) []string {
	p.t.Helper()
	ctx := p.t.Context()
	var rows array.RecordReader
	if p.kind == "lake" {
		found, err := p.lake.Table(strings.ToLower(table))
		must(p.t, err)
		snapshot, err := found.Snapshot(ctx)
		must(p.t, err)
		all, err := snapshot.Read(ctx, delta.Scan{})
		must(p.t, err)
		defer all.Release()
		rows, err = p.lake.Env.Engine.Select(ctx, engine.Step{Trusted: true, SQL: "SELECT " + items + " FROM input " + rest}, engine.Input{Names: []string{"input"}, Rows: all})
		must(p.t, err)
	} else {
		conn, err := p.connect(ctx, false)
		must(p.t, err)
		defer conn.Close()
		table, err = conn.Resolve(ctx, table)
		must(p.t, err)
		rows, err = conn.Query(ctx, db.Query{SQL: "SELECT " + items + " FROM " + table + " " + rest})
		must(p.t, err)
	}
	var lines []string
	must(p.t, eachRecord(rows, func(record arrow.Record) error {
		for row := range int(record.NumRows()) {
			var cells []string
			for i, column := range record.Columns() {
				cells = append(cells, plain(records.Cell(record.Schema().Field(i), column, row)))
			}
			lines = append(lines, strings.Join(cells, "|"))
		}
		return nil
	}))
	slices.Sort(lines)
	return lines
}

func plain(cell any) string {
	switch cell := cell.(type) {
	case nil:
		return "NULL"
	case bool:
		return map[bool]string{false: "0", true: "1"}[cell]
	case time.Time:
		return values.Text(cell.UTC())
	}
	return values.Text(cell)
}

func (p *place) holds(items, table, want string) {
	p.t.Helper()
	table, rest, _ := strings.Cut(table, " ")
	if got := strings.Join(p.rows(items, table, rest), " "); got != want {
		p.t.Fatalf("%s of %s:\n got %s\nwant %s", items, table, got, want)
	}
}

// series is an item after FROM with the column n, from 1 to count.
func (p *place) series(count int) string {
	switch p.kind {
	case "postgres":
		return fmt.Sprintf("generate_series(1, %d) AS n", count)
	case "mysql":
		digit := "(SELECT 0 AS d UNION SELECT 1 UNION SELECT 2 UNION SELECT 3 UNION SELECT 4 UNION SELECT 5 UNION SELECT 6 UNION SELECT 7 UNION SELECT 8 UNION SELECT 9)"
		return fmt.Sprintf("(SELECT * FROM (SELECT 1 + a.d + 10 * b.d + 100 * c.d + 1000 * e.d + 10000 * f.d AS n FROM %s a, %[1]s b, %[1]s c, %[1]s e, %[1]s f) x WHERE n <= %d) s", digit, count)
	}
	return fmt.Sprintf("(WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < %d) SELECT n FROM s)", count)
}

// fleet is stores named a, b…, and their target.
type fleet struct {
	t testing.TB
	Spec
	stores  []*place
	sources []Source
	to      *place
}

func newFleet(t testing.TB, target string, stores ...string) *fleet {
	checked := memory.NewCheckedAllocator(memory.NewGoAllocator())
	t.Cleanup(func() { checked.AssertSize(t, 0) })
	f := &fleet{t: t, to: newPlace(t, target), Spec: Spec{
		SourceColumn: "store", Deletes: Remove, DeletedColumn: "deleted_at", MaxDeleteShare: 0.5,
		Now: time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC), Memory: checked,
	}}
	for i, kind := range stores {
		f.stores = append(f.stores, newPlace(t, kind))
		f.sources = append(f.sources, f.stores[i].source(string(rune('a'+i))))
	}
	return f
}

// eachPair runs a test with one store, for each of the pairs.
func eachPair(t *testing.T, test func(t *testing.T, f *fleet, a *place)) {
	for _, pair := range pairs {
		t.Run(pair[0]+" to "+pair[1], func(t *testing.T) {
			t.Parallel()
			f := newFleet(t, pair[1], pair[0])
			test(t, f, f.stores[0])
		})
	}
}

func (f *fleet) open() *Mirror {
	f.t.Helper()
	m, err := Open(f.t.Context(), f.Spec, f.to.target(), f.sources)
	must(f.t, err)
	return m
}

// describe writes the tables that changed as "orders +inserted ~updated -deleted", and then the warnings.
func describe(report *Report) (parts []string) {
	for _, table := range report.Tables {
		if table.Inserted != 0 || table.Updated != 0 || table.Deleted != 0 {
			parts = append(parts, fmt.Sprintf("%s +%d ~%d -%d", table.Name, table.Inserted, table.Updated, table.Deleted))
		}
	}
	return append(parts, report.Warnings...)
}

// run mirrors each store, and checks that a dry run said the same.
func (f *fleet) run() string {
	f.t.Helper()
	var parts []string
	m := f.open()
	for _, source := range f.sources {
		preview, err := m.Preview(f.t.Context(), source)
		must(f.t, err)
		report, err := m.Sync(f.t.Context(), source)
		must(f.t, err)
		if !slices.Equal(describe(preview), describe(report)) {
			f.t.Fatalf("the dry run said %q, and the run %q", describe(preview), describe(report))
		}
		parts = append(parts, describe(report)...)
	}
	return strings.Join(parts, "; ")
}

func (f *fleet) runs(want string) {
	f.t.Helper()
	if got := f.run(); got != want {
		f.t.Fatalf("the run:\n got %s\nwant %s", got, want)
	}
}

func (f *fleet) fails(parts ...string) {
	f.t.Helper()
	_ = f.failure(parts...) // it has been checked
}

// failure returns the error of a run, which must have some texts in it.
func (f *fleet) failure(parts ...string) error {
	f.t.Helper()
	m, err := Open(f.t.Context(), f.Spec, f.to.target(), f.sources)
	for _, source := range f.sources {
		if err == nil {
			_, err = m.Sync(f.t.Context(), source)
		}
	}
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			f.t.Fatalf("the error is %v, and should say %q", err, part)
		}
	}
	return err
}

// finds checks the rows that a proof or a repair names.
func (f *fleet) finds(method func(*Mirror, context.Context, Source) ([]Proof, error), want string) {
	f.t.Helper()
	var found []string
	for _, source := range f.sources {
		proofs, err := method(f.open(), f.t.Context(), source)
		must(f.t, err)
		for _, p := range proofs {
			for _, row := range p.Rows {
				found = append(found, strings.TrimSpace(fmt.Sprintf("%s %s %s %s %s", row.Source, p.Table, values.JSON(row.Key), row.Kind, strings.Join(row.Columns, ","))))
			}
			if p.Newer > 0 {
				found = append(found, fmt.Sprint(p.Newer, " newer"))
			}
			if p.Wrong() != int64(len(p.Rows)) {
				f.t.Fatalf("%d rows are counted, and %d named", p.Wrong(), len(p.Rows))
			}
		}
	}
	if got := strings.Join(found, "; "); got != want {
		f.t.Fatalf("the proof:\n got %.2000s\nwant %s", got, want)
	}
}

func (f *fleet) agrees() {
	f.t.Helper()
	f.finds((*Mirror).Prove, "")
}
