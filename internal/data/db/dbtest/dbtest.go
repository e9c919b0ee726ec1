// Package dbtest is the suite that every destination passes, with the tools that it is written in.
package dbtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/drivers"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// Null is how rows spell NULL.
const Null = "∅"

// Run runs the suite. Fresh returns the URL of an empty database.
func Run(t *testing.T, fresh func(testing.TB) string) { RunVariant(t, fresh, Variant{}) }

// Variant fits the suite to an engine whose SQL or types differ much from the others'.
type Variant struct {
	// Respell rewrites the suite's own SQL, with its types in braces, and the rows that it wants.
	Respell func(sql string) string
	// FoldsNames means that the engine chooses the letter case of new names.
	FoldsNames bool
	// Skip gives, by a case's name, why it cannot hold.
	Skip map[string]string
}

// RunVariant is [Run] with a Variant.
func RunVariant(t *testing.T, fresh func(testing.TB) string, variant Variant) {
	for _, c := range slices.Concat(modeCases(), historyCases(), referenceCases(), schemaCases(), valueCases(), cursorCases(), transactionCases(), modelCases()) {
		t.Run(c.name, func(t *testing.T) {
			if reason := variant.Skip[c.name]; reason != "" {
				t.Skip(reason)
			}
			t.Parallel()
			d := Open(t, fresh(t))
			d.variant = variant
			c.run(d)
		})
	}
}

type testCase struct {
	name string
	run  func(d *DB)
}

// DB is a database under test. Each of its methods uses a connection of its own,
// and the test fails if any Arrow memory is left at its end.
type DB struct {
	testing.TB
	Config  connstr.Config
	Session db.Session
	variant Variant
}

// Open takes a URL.
func Open(t testing.TB, url string) *DB {
	config, _, err := connstr.Parse(url, "")
	if err != nil {
		t.Fatal(err)
	}
	mem := memory.NewCheckedAllocator(memory.DefaultAllocator)
	t.Cleanup(func() { mem.AssertSize(t, 0) })
	return &DB{TB: t, Config: config, Session: db.Session{Zone: time.UTC, Memory: mem}}
}

// In sets the flow's time zone.
func (d *DB) In(zone string) *DB {
	var err error
	d.Session.Zone, err = time.LoadLocation(zone)
	d.Must(err)
	return d
}

// Is reports whether the database is of an engine.
func (d *DB) Is(engine sqltext.Engine) bool { return d.Config.Engine == engine }

// Before reports whether the database is PostgreSQL or MySQL, as given, of a version before a major one.
func (d *DB) Before(engine sqltext.Engine, major int) bool {
	if !d.Is(engine) {
		return false
	}
	lines, _, _, err := d.Read(db.Query{SQL: "SELECT version() AS v"})
	d.Must(err)
	var found int
	_, err = fmt.Sscanf(strings.TrimPrefix(lines[0], "PostgreSQL "), "%d", &found)
	d.Must(err)
	return found < major
}

// Must ends the test on an error.
func (d *DB) Must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

// Fails checks that there is an error, and that it has each of the parts.
func (d *DB) Fails(err error, parts ...string) {
	d.Helper()
	if err == nil {
		d.Fatalf("no error; want one with %q", parts)
	}
	for _, part := range parts {
		if !strings.Contains(d.folded(err.Error()), d.folded(part)) {
			d.Errorf("the error lacks %q: %v", part, err)
		}
	}
}

// Connect opens a connection that is closed at the test's end, if not before.
func (d *DB) Connect() db.Conn {
	d.Helper()
	conn, err := drivers.Connect(context.Background(), d.Config, d.Session)
	d.Must(err)
	d.Cleanup(func() { conn.Close() })
	return conn
}

// spell writes, for this engine, the types that a statement gives in braces.
func (d *DB) spell(sql string) string {
	if d.variant.Respell != nil {
		return d.variant.Respell(sql)
	}
	spellings := map[sqltext.Engine][]string{
		sqltext.Postgres: {"{timestamp}", "timestamp", "{instant}", "timestamptz", "{bool}", "boolean",
			"{loose text}", "text", "{identity}", "int GENERATED ALWAYS AS IDENTITY"},
		sqltext.MySQL: {"{timestamp}", "datetime(6)", "{instant}", "timestamp(6) NULL", "{bool}", "bit(1)",
			"{loose text}", "varchar(9) COLLATE utf8mb4_general_ci", "{identity}", "int AUTO_INCREMENT"},
		sqltext.SQLite: {"{timestamp}", "timestamp", "{instant}", "timestamptz", "{bool}", "boolean",
			"{loose text}", "text COLLATE NOCASE", "{identity}", "integer"},
		sqltext.SQLServer: {"{timestamp}", "datetime2(6)", "{instant}", "datetimeoffset(6)", "{bool}", "bit",
			"{loose text}", "nvarchar(9)", "{identity}", "int IDENTITY", "{computed}", "AS (id * 2)"},
	}
	return strings.NewReplacer(append(spellings[d.Config.Engine], "{computed}", "int GENERATED ALWAYS AS (id * 2) STORED")...).Replace(sql)
}

// folded hides the letter case of names, where the engine chooses that.
func (d *DB) folded(text string) string {
	if d.variant.FoldsNames {
		return strings.ToLower(text)
	}
	return text
}

// Exec runs scripts.
func (d *DB) Exec(scripts ...string) {
	d.Helper()
	conn := d.Connect()
	defer conn.Close()
	for _, sql := range scripts {
		_, err := conn.Exec(context.Background(), d.spell(sql))
		d.Must(err)
	}
}

// Read returns a result's rows, as [DB.Rows] takes them but with booleans as 1 and 0.
func (d *DB) Read(query db.Query) (lines []string, schema *arrow.Schema, notices []db.Notice, err error) {
	conn := d.Connect()
	defer conn.Close()
	query.SQL = d.spell(query.SQL)
	rows, err := conn.Query(context.Background(), query)
	if err != nil {
		return nil, nil, nil, err
	}
	defer rows.Release()
	for rows.Next() {
		lines = append(lines, Lines(rows.Record())...)
	}
	return lines, rows.Schema(), rows.Notices(), rows.Err()
}

// Lines writes a record's rows.
func Lines(record arrow.Record) []string {
	lines := make([]string, record.NumRows())
	for i, column := range record.Columns() {
		text := records.TextOf(record.Schema().Field(i), column)
		for row := range lines {
			cell := Null
			if column.DataType().ID() != arrow.NULL && column.IsValid(row) {
				cell = string(text(nil, row))
			}
			if column.DataType().ID() == arrow.BOOL {
				cell = strings.NewReplacer("true", "1", "false", "0").Replace(cell)
			}
			if i > 0 {
				cell = "|" + cell
			}
			lines[row] += cell
		}
	}
	return lines
}

// Want checks a query's rows, in any order.
func (d *DB) Want(sql string, want ...string) {
	d.Helper()
	got, _, _, err := d.Read(db.Query{SQL: sql})
	d.Must(err)
	slices.Sort(got)
	want = slices.Sorted(slices.Values(want))
	for i := range want {
		want[i] = d.spell(want[i])
	}
	if !slices.Equal(got, want) {
		d.Errorf("%s\n got %q\nwant %q", sql, got, want)
	}
}

// Types returns a query's columns as [Schema] takes them.
func (d *DB) Types(sql string) string {
	d.Helper()
	conn := d.Connect()
	defer conn.Close()
	schema, err := conn.Describe(context.Background(), db.Query{SQL: sql})
	d.Must(err)
	var columns []string
	for _, field := range schema.Fields() {
		columns = append(columns, field.Name+" "+records.TypeName(field))
	}
	return strings.Join(columns, ", ")
}

// Equal checks that two values print alike.
func (d *DB) Equal(got, want any) {
	d.Helper()
	if d.folded(fmt.Sprintf("%+v", got)) != d.folded(fmt.Sprintf("%+v", want)) {
		d.Errorf("got %+v\nwant %+v", got, want)
	}
}

// Schema reads columns such as "id int64, price decimal(9,2)", with types as records.TypeName gives them.
func Schema(columns string) *arrow.Schema {
	var fields []arrow.Field
	for column := range strings.SplitSeq(columns, ", ") {
		name, kind, _ := strings.Cut(column, " ")
		field := fieldNamed(kind)
		field.Name, field.Nullable = name, true
		fields = append(fields, field)
	}
	return arrow.NewSchema(fields, nil)
}

func fieldNamed(name string) arrow.Field {
	if item, ok := strings.CutPrefix(name, "list of "); ok {
		return records.ListOf(fieldNamed(item))
	}
	var size, scale int
	_, arguments, _ := strings.Cut(name, "(")
	_, _ = fmt.Sscanf(arguments, "%d,%d", &size, &scale) // either may be absent
	text, numbers, fixed := arrow.Field{Type: arrow.BinaryTypes.String}, arrow.PrimitiveTypes, arrow.FixedWidthTypes
	fields := []arrow.Field{records.DecimalField("", size, scale), records.WithLength(text, size), records.WithLogical(text, records.UUID), records.WithLogical(text, records.JSON)}
	for _, kind := range []arrow.DataType{arrow.Null, fixed.Boolean, numbers.Int8, numbers.Int16, numbers.Int32, numbers.Int64,
		numbers.Uint8, numbers.Uint16, numbers.Uint32, numbers.Uint64, numbers.Float32, numbers.Float64, arrow.BinaryTypes.Binary, numbers.Date32,
		records.Zoneless, records.Instant, &arrow.TimestampType{Unit: arrow.Nanosecond}, fixed.Time64us, fixed.MonthDayNanoInterval} {
		fields = append(fields, arrow.Field{Type: kind}, records.WithDigits(arrow.Field{Type: kind}, size))
	}
	for _, field := range fields {
		if records.TypeName(field) == strings.Replace(name, "instant", "timestamp with time zone", 1) {
			return field
		}
	}
	panic("no type " + name)
}

// Rows makes a record of rows such as "1|9.50". It is released at the test's end.
func (d *DB) Rows(columns string, rows ...string) arrow.Record {
	d.Helper()
	schema := Schema(columns)
	arrays := make([]arrow.Array, schema.NumFields())
	for i, field := range schema.Fields() {
		column := records.NewAppender(field)
		for _, row := range rows {
			if cell := strings.Split(row, "|")[i]; cell == Null {
				column.Null()
			} else if err := column.Parse([]byte(cell)); err != nil {
				d.Fatalf("%q %v", cell, err)
			}
		}
		arrays[i] = column.Take(d.Session.Memory)
		defer arrays[i].Release()
	}
	record := array.NewRecord(schema, arrays, int64(len(rows)))
	d.Cleanup(record.Release)
	return record
}

// Load runs one load of records in a transaction of its own. The table defaults to t.
func (d *DB) Load(load db.Load, read db.Coverage, rows ...arrow.Record) (db.Result, error) {
	reader, err := array.NewRecordReader(rows[0].Schema(), rows)
	if err != nil {
		return db.Result{}, err
	}
	defer reader.Release()
	return d.Stream(load, read, reader)
}

// Stream is [DB.Load] for a stream.
func (d *DB) Stream(load db.Load, read db.Coverage, rows array.RecordReader) (result db.Result, err error) {
	ctx := context.Background()
	conn, err := drivers.Connect(ctx, d.Config, d.Session)
	if err != nil {
		return result, err
	}
	defer conn.Close()
	tx, err := conn.Begin(ctx)
	if err != nil {
		return result, err
	}
	defer tx.Abort()
	load.Table = cmp.Or(load.Table, "t")
	writer, err := tx.Load(ctx, load, rows.Schema())
	for err == nil && rows.Next() {
		err = writer.Write(ctx, rows.Record())
	}
	if err = cmp.Or(err, rows.Err()); err != nil {
		return result, err
	}
	if err := writer.Finish(ctx, read); err != nil {
		return result, err
	}
	if err := tx.Prepare(ctx); err != nil {
		return result, err
	}
	return writer.Result(), tx.Commit(ctx)
}

// Try is [DB.Load] for its error.
func (d *DB) Try(load db.Load, rows ...arrow.Record) error {
	_, err := d.Load(load, db.Coverage{}, rows...)
	return err
}

// Put is [DB.Load] for a load that must succeed.
func (d *DB) Put(load db.Load, rows ...arrow.Record) db.Result {
	d.Helper()
	result, err := d.Load(load, db.Coverage{}, rows...)
	d.Must(err)
	return result
}

// Copy loads the rows of a query on another database.
func (d *DB) Copy(load db.Load, source *DB, sql string) (db.Result, error) {
	conn := source.Connect()
	defer conn.Close()
	rows, err := conn.Query(context.Background(), db.Query{SQL: source.spell(sql)})
	if err != nil {
		return db.Result{}, err
	}
	defer rows.Release()
	return d.Stream(load, db.Coverage{}, rows)
}

// Counts checks a result's inserted, updated, unchanged and deleted rows.
func (d *DB) Counts(result db.Result, inserted, updated, unchanged, deleted int64) {
	d.Helper()
	d.Equal([]int64{result.Inserted, result.Updated, result.Unchanged, result.Deleted}, []int64{inserted, updated, unchanged, deleted})
}

// Missing checks that a table does not exist.
func (d *DB) Missing(table string) {
	d.Helper()
	if _, err := d.Connect().Resolve(context.Background(), table); !errors.Is(err, db.ErrNoTable) {
		d.Errorf("table %s: got %v, want it missing", table, err)
	}
}

// eitherWay runs a check on staged loads, then on loads that may go straight into their table.
func eitherWay(d *DB, check func(only bool)) {
	for _, only := range []bool{false, true} {
		d.Exec("DROP VIEW IF EXISTS v", "DROP TABLE IF EXISTS t")
		check(only)
	}
}

func instant(text string) time.Time {
	t, _, ok := records.ParseCalendar([]byte(text))
	if !ok {
		panic("no time " + text)
	}
	return t
}
