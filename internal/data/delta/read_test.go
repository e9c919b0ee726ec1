package delta

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/values"
)

// publicTables unpacks other people's tables, and returns their folders.
func publicTables(t *testing.T) []string {
	archive := filepath.Join("..", "..", "..", "..", "shared", "public", "delta-tables.tar.gz")
	if _, err := os.Stat(archive); err != nil {
		t.Skip("../shared/public is absent")
	}
	folder := t.TempDir()
	if output, err := exec.Command("tar", "xzf", archive, "-C", folder).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	tables := must(filepath.Glob(filepath.Join(folder, "*", "*", "table")))
	if len(tables) != 12 {
		t.Fatalf("%d tables", len(tables))
	}
	return tables
}

// fromJSON is an expression that gives a type to a value of an expected.json.
func fromJSON(value string, t dataType, depth int) string {
	item := fmt.Sprint("x", depth)
	items := func(each string) string {
		return fmt.Sprintf("list_transform(CAST(%s AS JSON[]), lambda %s: %s)", value, item, each)
	}
	member := func(of, name string) string { return fmt.Sprintf("json_extract(%s, %s)", of, engine.Text("/"+name)) }
	switch t.kind {
	case structKind:
		return fmt.Sprintf("CASE WHEN json_type(%s) = 'OBJECT' THEN {%s} END", value, join(t.children, ", ", func(f field) string {
			return engine.Text(f.Name) + ": " + fromJSON(member(value, f.Name), f.Type, depth+1)
		}))
	case arrayKind:
		return items(fromJSON(item, t.children[0].Type, depth+1))
	case mapKind:
		return "map_from_entries(" + items(fmt.Sprintf("(%s, %s)",
			fromJSON(member(item, "0"), t.children[0].Type, depth+1), fromJSON(member(item, "1"), t.children[1].Type, depth+1))) + ")"
	case binaryKind:
		return fmt.Sprintf("from_base64(json_extract_string(%s, '$'))", value)
	}
	return fmt.Sprintf("CAST(json_extract_string(%s, '$') AS %s)", value, t.sql())
}

func TestPublicTables(t *testing.T) {
	f := newFixture(t)
	for _, f.folder = range publicTables(t) {
		var want struct {
			Version int64
			Columns []string
			Rows    []json.RawMessage
		}
		if err := json.Unmarshal(must(os.ReadFile(filepath.Join(f.folder, "..", "expected.json"))), &want); err != nil {
			t.Fatal(err)
		}
		s := f.snapshot()
		rows := f.show(fmt.Sprintf("SELECT unnest(%s) FROM unnest([%s]) t(line)", fromJSON("line", dataType{kind: structKind, children: s.columns}, 0),
			join(want.Rows, ", ", func(row json.RawMessage) string { return engine.Text(string(row)) })))
		f.expect(f.folder, fmt.Sprint(s.Version, engine.Names(s.Schema())), fmt.Sprint(want.Version, want.Columns))
		if f.expect(f.folder, f.rows(), rows); strings.HasPrefix(rows, "error") {
			t.Fatal(rows)
		}

		// What is written back, and a checkpoint of it, must change nothing.
		f.write(appending, must(s.SQL(t.Context(), Scan{})))
		done := must(f.table().Compact(t.Context()))
		s.metadata.Configuration = map[string]string{"delta.checkpointInterval": "1"}
		if err := f.table().checkpointIfDue(t.Context(), &s.definition, done.Version); err != nil {
			t.Fatal(err)
		}
		must(f.table().Vacuum(t.Context(), VacuumOptions{Retain: new(time.Duration(0)), Force: true}))
		f.expect(f.folder+" twice", f.query("SELECT * EXCLUDE (nth) FROM (SELECT *, row_number() OVER (PARTITION BY t) AS nth FROM t) WHERE nth % 2 = 0"), rows)
		f.expect(f.folder+" files", f.onDisk(), fmt.Sprint(len(f.snapshot().Files)))
	}
}

func TestCheckpoints(t *testing.T) {
	f := newFixture(t)
	f.write(appending.by("p"), "SELECT 0 AS n, NULL::INT AS p")
	f.configure(`"delta.checkpointInterval":"2"`)
	f.edit(0, `{"protocol"`, `{"txn":{"appId":"stream","version":7}}`+"\n"+`{"protocol"`)
	f.write(appending, "SELECT 1 AS n, 1 AS p")
	f.write(merging("n"), "SELECT 1 AS n, 2 AS p")
	f.write(appending, "SELECT 3 AS n, 3 AS p")
	log := func(name string) string { return filepath.Join(f.folder, logFolder, name) }
	f.expect("hint", string(must(os.ReadFile(log("_last_checkpoint")))), `{"version":2,"size":6}`)

	// Half of a checkpoint in parts is no checkpoint.
	_ = os.WriteFile(log("00000000000000000003.checkpoint.0000000001.0000000002.parquet"), []byte("half"), 0o600)
	actions := must(must(f.table().At(t.Context(), 2)).state())
	_ = os.Remove(log("00000000000000000000.json"))
	f.expect("rows", f.rows(), "0|NULL; 1|2; 3|3")
	f.expect("the rest", fmt.Sprint(f.snapshot().apps["stream"].Version, len(f.snapshot().tombstones)), "7 1")
	f.expect("before it", f.over(f.table().At(t.Context(), 1))("FROM t"), "error: has lost version 0")

	// One named by a UUID, in JSON, with the other as its sidecar.
	_ = os.Mkdir(log("_sidecars"), 0o700)
	_ = os.Rename(log("00000000000000000002.checkpoint.parquet"), log("_sidecars/a b.parquet"))
	var text strings.Builder
	_ = encodeActions(&text, append(actions[:2:2], action{Sidecar: &sidecar{"a%20b.parquet"}}))
	_ = os.WriteFile(log("00000000000000000002.checkpoint."+newUUID()+".json"), []byte(text.String()), 0o600)
	f.expect("with a sidecar", f.rows(), "0|NULL; 1|2; 3|3")
}

func TestTimeTravel(t *testing.T) {
	f := newFixture(t)
	day := func(n int) time.Time { return time.Date(2026, 3, n, 0, 0, 0, 0, time.UTC) }
	for n := 2; n <= 6; n += 2 {
		f.env.Clock = func() time.Time { return day(n) }
		f.write(overwriting, fmt.Sprint("SELECT ", n, " AS n"))
	}
	for n, want := range map[int]string{1: "error: its oldest, 0, is of 2026-03-02", 2: "2", 3: "2", 4: "4", 9: "6"} {
		f.expect(fmt.Sprint("day ", n), f.over(f.table().AsOf(t.Context(), day(n)))("FROM t"), want)
	}
	f.expect("version", f.over(f.table().At(t.Context(), 3))("FROM t"), "error: its newest is 2")
}

// Each query must give its rows while the files that it has no use for are gone.
func TestFileSkipping(t *testing.T) {
	f := newFixture(t)
	long := strings.Repeat("x", 40)
	f.write(appending.by("store"), `SELECT 'north' AS store, 1 AS id, '`+long+`b' AS name, TIMESTAMP '2026-03-01 08:00:00.0009' AS changed, 1.5 AS amount, 'nan'::DOUBLE AS ratio`)
	f.write(appending, `SELECT NULL AS store, range + 10 AS id, 'a' AS name, TIMESTAMP '2026-02-01' AS changed, NULL AS amount, 1 AS ratio FROM range(2)`)
	// As Spark would have it.
	f.edit(0, `08:00:00.000900\"`, `08:00:00.000\"`)
	f.edit(0, `08:00:00.000900\"`, `08:00:00.000\"`)
	files := f.snapshot().Files
	for condition, want := range map[string]string{
		"store = 'north'": "1", "t.store IS NULL": "10; 11", "store IS NOT NULL AND random() < 2": "1", "id IN (0, 1, 5)": "1", "10 < id": "11",
		"id BETWEEN 2 AND 5 + 5": "10", "name = '" + long + "b'": "1", "name < 'b'": "10; 11", "amount >= 1.5": "1", "amount IS NULL": "10; 11",
		"changed > '2026-03-01 08:00:00.0005'": "1", "changed < DATE '2026-03-01' - INTERVAL 1 DAY": "10; 11",
	} {
		unused := filepath.Join(f.folder, files[0].Path)
		if want == "1" {
			unused = filepath.Join(f.folder, files[1].Path)
		}
		_ = os.Rename(unused, unused+".aside")
		f.expect(condition, f.query("SELECT id FROM t WHERE "+condition), want)
		f.expect("all rows", f.rows(), "error: which is gone")
		_ = os.Rename(unused+".aside", unused)
	}
	for sql, want := range map[string]string{
		"SELECT id FROM t WHERE id = 1 OR id = 11":                               "1; 11",
		"SELECT id FROM t WHERE NOT id = 1":                                      "10; 11",
		"SELECT id FROM t WHERE ratio > 5":                                       "1",
		"SELECT id FROM t WHERE name COLLATE nocase = 'A'":                       "10; 11",
		"SELECT id FROM t WHERE name = 'A' COLLATE nocase":                       "10; 11",
		"SELECT id FROM t WHERE id = 1 UNION ALL SELECT id FROM t WHERE id = 11": "1; 11",
		"SELECT store FROM t x(id, store) WHERE id = 'north'":                    "1",
		"SELECT id FROM (SELECT id + 9 AS id FROM t) WHERE id = 10":              "10",
		"SELECT id FROM t WHERE id > amount * 0":                                 "1",
	} {
		f.expect(sql, f.query(sql), want)
	}
}

func TestStatistics(t *testing.T) {
	f := newFixture(t)
	f.write(appending, `SELECT {a: 1, b: 2} AS nested, unnest([-0.5, 0.25, NULL])::DECIMAL(2,2) AS share, 'inf'::DOUBLE AS ratio, repeat('é', 33) AS name,
		TIMESTAMPTZ '2026-03-01 08:00:00.0009-03' AS instant, DATE '2026-03-01' AS day`)
	prefix := strings.Repeat("é", 32)
	f.expect("statistics", f.snapshot().Files[0].Stats, `{"numRecords":3,`+
		`"minValues":{"day":"2026-03-01","instant":"2026-03-01T11:00:00.000900Z","name":"`+prefix+`","share":-0.50},`+
		`"maxValues":{"day":"2026-03-01","instant":"2026-03-01T11:00:00.000900Z","name":"`+prefix+"\U0010FFFF"+`","share":0.25},`+
		`"nullCount":{"day":0,"instant":0,"name":0,"ratio":0,"share":1}}`)
}

// cursors gives "group=value", with the counts of future and NULL values where there are any.
func (f fixture) cursors(query db.CursorQuery) string {
	cursors, err := f.snapshot().Cursors(f.t.Context(), query)
	if err != nil {
		return "error: " + err.Error()
	}
	return f.show("SELECT unnest([" + join(cursors, ", ", func(c db.Cursor) string {
		return engine.Text(strings.TrimSuffix(fmt.Sprintf("%v=%s %d", c.Group, values.Text(c.Value), c.Nulls), " 0"))
	}) + "])")
}

func TestCursors(t *testing.T) {
	f := newFixture(t)
	for _, row := range []string{"'north', '2026-03-01 07:00:00'", "'north', '2026-03-01 08:00:00.0009'", "'north', '2026-03-01 08:00:00.0002'",
		"'south', '2026-02-01'", "'south', '2099-01-01'", "'east', NULL"} {
		f.write(appending, "SELECT store, changed::TIMESTAMP AS changed, changed::VARCHAR AS text, [1] AS list FROM (VALUES ("+row+")) t(store, changed)")
	}
	query := db.CursorQuery{Column: "text", By: "STORE", Ceiling: time.Date(2026, 4, 1, 0, 0, 0, 0, time.UTC)}
	f.expect("text", f.cursors(query), "east= 1; north=2026-03-01 08:00:00.0009; south=2026-02-01")
	_ = os.Remove(filepath.Join(f.folder, f.snapshot().Files[0].Path)) // which statistics show to be of no use
	query.Column = "changed"
	f.expect("by source", f.cursors(query), "east= 1; north=2026-03-01 08:00:00.0009; south=2026-02-01 00:00:00")
	query.By = ""
	f.expect("overall", f.cursors(query), "<nil>=2026-03-01 08:00:00.0009 1")
	query.Scope = []db.Match{{Column: "store", Values: []string{"south"}}}
	f.expect("in a scope", f.cursors(query), "<nil>=2026-02-01 00:00:00")
	f.expect("misspelt", f.cursors(db.CursorQuery{Column: "change"}), `error: did you mean "changed"`)
	f.expect("a list", f.cursors(db.CursorQuery{Column: "list"}), "error: a cursor must be")
}

func TestFeaturesAreRefusedByName(t *testing.T) {
	f := newFixture(t)
	const protocol, properties, marks = `"minReaderVersion":1,"minWriterVersion":2`, `"configuration":{}`, `\"metadata\":{}`
	features := func(reader, writer string) string {
		return fmt.Sprintf(`"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":[%s],"writerFeatures":[%s]`, reader, writer)
	}
	const reading, adding, changing, none = 0, 1, 2, 3
	for _, c := range []struct {
		old, replacement string
		refused          int
		want             string
	}{
		{protocol, features(`"catalogManaged"`, `"catalogManaged"`), reading, "the table feature catalogManaged is not supported"},
		{protocol, `"minReaderVersion":4,"minWriterVersion":7`, reading, "version 4 (minReaderVersion)"},
		{`\"integer\"`, `\"variant\"`, reading, "the type variant is not supported"},
		{`"provider":"parquet"`, `"provider":"orc"`, reading, `the file format "orc"`},
		{`{"add":`, `{"add"`, reading, "00000000000000000000.json is damaged"},
		{protocol, features(``, `"rowTracking","clustering"`), adding, "rowTracking, clustering are not supported"},
		{protocol, `"minReaderVersion":1,"minWriterVersion":8`, adding, "version 8 (minWriterVersion)"},
		{properties, `"configuration":{"delta.constraints.positive":"id > 0"}`, adding, "checkConstraints"},
		{properties, `"configuration":{"delta.enableInCommitTimestamps":"true"}`, adding, "inCommitTimestamp"},
		{marks, `\"metadata\":{\"delta.invariants\":\"x\"}`, adding, "invariants"},
		{marks, `\"metadata\":{\"delta.generationExpression\":\"1\"}`, adding, "generatedColumns"},
		{marks, `\"metadata\":{\"delta.identity.start\":1}`, adding, "identityColumns"},
		{properties, `"configuration":{"delta.appendOnly":"true"}`, changing, "appendOnly"},
		{properties, `"configuration":{"delta.enableChangeDataFeed":"true"}`, changing, "changeDataFeed"},
		{protocol, features(`"deletionVectors"`, `"deletionVectors","checkConstraints","changeDataFeed"`), none, ""},
	} {
		f := f.fresh()
		f.write(appending, "SELECT 1 AS id")
		f.edit(0, c.old, c.replacement)
		for step, got := range []string{f.rows(), f.try(appending, "SELECT 2 AS id"), f.try(overwriting, "SELECT 3 AS id")} {
			if step >= c.refused {
				f.expect(c.replacement, got, "error: "+c.want)
			} else if strings.HasPrefix(got, "error") {
				t.Errorf("%s: %s", c.replacement, got)
			}
		}
	}
	f.write(appending, "SELECT 1 AS id")
	f.edit(0, `"path":"`, `"path":"../`)
	f.expect("a file elsewhere", f.rows(), "error: outside a table's folder")
}

func TestColumnMapping(t *testing.T) {
	f := newFixture(t)
	for _, mode := range []string{"name", "id"} {
		f := f.fresh()
		f.write(appending, "SELECT 1 AS gone WHERE false")
		f.edit(0, `"minReaderVersion":1,"minWriterVersion":2`, `"minReaderVersion":2,"minWriterVersion":5`)
		f.configure(`"delta.columnMapping.mode":"` + mode + `"`)
		f.write(overwriting.by("flag"), strings.Replace(everyType, "7 AS id", "7 AS id, 1 AS renamed", 1))
		f.edit(1, `\"name\":\"renamed\"`, `\"name\":\"new name\"`)
		f.write(merging("id"), `SELECT 8 AS id, {d: 5} AS record`)
		f.expect(mode, f.query(`SELECT id, "new name", flag, record.a.b[1].c, record.d, map['k'].v FROM t WHERE id > 0`), "7|1|true|x|NULL|1.5; 8|NULL|NULL|NULL|5|NULL")
		f.expect("protocol", f.snapshot().protocol.ReaderFeatures, "[columnMapping timestampNtz]")
	}
}
