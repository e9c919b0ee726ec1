package lake_test

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/data/store/buckettest"
)

// TestTranscripts plays the sections of each file in testdata:
//
//	file NAME             saves a file
//	run NAME              runs a flow
//	duckdb, bigquery      run a script; with "fails", its last line is a comment that holds a part of the error
//	again                 runs the last script again
//	table NAME, history NAME   compare a table's rows, or its commits
func TestTranscripts(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txtar")
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			transcript, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			p := newProject(t)
			for _, section := range transcript.Files {
				p.play(section.Name, string(section.Data))
			}
		})
	}
}

func (p *project) play(title, text string) {
	var err error
	switch action, argument, _ := strings.Cut(title, " "); action {
	case "file":
		p.save(argument, text)
	case "run":
		err = p.run(argument, nil)
	case "again":
		err = p.run("script.yaml", nil)
	case "table", "history":
		if got := map[string]func(string) string{"table": p.table, "history": p.history}[action](argument); got != text {
			p.t.Errorf("%s:\n%swant:\n%s", title, got, text)
		}
	default:
		if err = p.run(p.prepare("script", action, text), nil); argument == "fails" {
			if want := strings.TrimSpace(text[strings.LastIndex(text, "-- ")+3:]); err == nil || !strings.Contains(err.Error(), want) {
				p.t.Errorf("%sgave: %v", text, err)
			}
			return
		}
	}
	if err != nil {
		p.t.Errorf("%s\n%sgave: %v", title, text, err)
	}
}

func TestConcurrentWritersLoseNothing(t *testing.T) {
	p := newProject(t)
	p.must("duckdb", "CREATE TABLE a.counter AS SELECT 0 AS n; CREATE TABLE a.copy AS SELECT 0 AS n")
	const writers = 4
	var running sync.WaitGroup
	for i := range writers {
		flow := p.prepare(fmt.Sprint("writer", i), []string{"duckdb", "bigquery"}[i%2], fmt.Sprintf(`
			UPDATE a.counter SET n = n + 1 WHERE true;
			CREATE OR REPLACE TABLE a.copy AS SELECT n + 1 AS n FROM a.copy;
			CREATE TABLE IF NOT EXISTS a.seen (k BIGINT);
			MERGE INTO a.seen t USING (SELECT %d AS k UNION ALL SELECT 9) s ON t.k = s.k WHEN NOT MATCHED THEN INSERT ROW;
			INSERT INTO a.seen SELECT 8 FROM (SELECT 1) WHERE NOT EXISTS (SELECT 1 FROM a.seen WHERE k = 8)`, i))
		running.Go(func() {
			if err := p.run(flow, nil); err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
	for table, want := range map[string]string{"a.counter": "4\n", "a.copy": "4\n", "a.seen": "0\n1\n2\n3\n8\n9\n"} {
		if _, got, _ := strings.Cut(p.table(table), "\n"); got != want {
			t.Errorf("%s holds %q, want %q", table, got, want)
		}
	}
}

func TestChangesAgreeWithAModel(t *testing.T) {
	for seed, dialect := range []string{"duckdb", "bigquery"} {
		p, random, model := newProject(t), rand.New(rand.NewPCG(1, uint64(seed))), map[int]int{}
		script := "CREATE TABLE a.t (k BIGINT NOT NULL, v BIGINT);\n"
		for range 15 {
			low, n := random.IntN(30), random.IntN(4)
			switch random.IntN(5) {
			case 0:
				script += fmt.Sprintf("DELETE FROM a.t WHERE k > %d AND v = %d;\n", low, n)
				maps.DeleteFunc(model, func(k, v int) bool { return k > low && v == n })
			case 1:
				script += fmt.Sprintf("UPDATE a.t SET v = %d WHERE k < %d;\n", n, low/3)
				for k := range model {
					if k < low/3 {
						model[k] = n
					}
				}
			default:
				var rows []string
				delete(model, low-1)
				for k := low; k < low+5; k++ {
					rows = append(rows, fmt.Sprintf("SELECT %d AS k, %d AS v", k, n))
					if old, matched := model[k]; matched && old > n {
						delete(model, k)
					} else if matched || k != low+n {
						model[k] = n
					}
				}
				script += fmt.Sprintf(`MERGE INTO a.t USING (%s) s ON t.k = s.k
					WHEN MATCHED AND t.v > s.v THEN DELETE
					WHEN NOT MATCHED BY SOURCE AND k = %d THEN DELETE
					WHEN MATCHED THEN UPDATE SET v = s.v
					WHEN NOT MATCHED AND k != %d THEN INSERT (v, k) VALUES (v, k);`, strings.Join(rows, " UNION ALL "), low-1, low+n)
			}
		}
		p.must(dialect, script)
		var want []string
		for k, v := range model {
			want = append(want, fmt.Sprintf("%d|%d", k, v))
		}
		slices.Sort(want)
		if got := strings.Split(strings.TrimSpace(p.table("a.t")), "\n")[1:]; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", dialect, got, want)
		}
	}
}

func TestTenantsDoNotChangeEachOthersTables(t *testing.T) {
	p := newProject(t)
	p.save("starflow.yaml", "lake: lake\nmounts: {'gs://landing': bucket}\ntenants: {acme: {}, zenith: {}}\n")
	p.save("bucket/a.csv", "n\n1\n")
	p.save("bucket/b.csv", "n\n2\n")
	p.save("write.yaml", "nodes: [{id: one, type: read, path: bucket/a.csv}, {id: save, type: write, inputs: [one], format: delta, path: '{Tenant}.written'}]")
	const own = "CREATE TEMP TABLE t AS SELECT '{Tenant}' AS who; CREATE OR REPLACE TABLE {Tenant}.names AS FROM t; " +
		"CREATE TABLE IF NOT EXISTS gold.names AS FROM t; CREATE OR REPLACE EXTERNAL TABLE raw.files OPTIONS (format = 'csv', uris = ['gs://landing/a.csv']);"
	for _, p.Tenant = range []string{"acme", "zenith", "acme"} {
		p.must("duckdb", own)
		if err := p.run("write.yaml", nil); err != nil {
			t.Fatal(err)
		}
	}

	p.Tenant = "zenith"
	for _, script := range []string{
		"CREATE OR REPLACE TABLE gold.names AS SELECT 'z' AS who", "INSERT INTO GOLD.Names VALUES ('z')", "UPDATE gold.names SET who = 'z'",
		"TRUNCATE gold.names", "DROP TABLE gold.names", "DROP SCHEMA gold CASCADE", "DELETE FROM acme.written",
		"CREATE OR REPLACE EXTERNAL TABLE raw.files OPTIONS (format = 'csv', uris = ['gs://landing/b.csv'])",
	} {
		if err := p.run(p.prepare("script", "duckdb", script), nil); err == nil || !strings.Contains(err.Error(), `tenants "acme" and "zenith" write to the same target`) {
			t.Errorf("%s: %v", script, err)
		}
	}
	p.save("shared.yaml", `nodes: [{id: add, type: lake_sql, shared: true, sql: "INSERT INTO gold.names VALUES ('{Tenant}')"}]`)
	if err := p.run("shared.yaml", nil); err != nil {
		t.Fatal(err)
	}
	if got := p.table("gold.names"); !strings.HasSuffix(got, "\nacme\nzenith\n") {
		t.Errorf("the table holds\n%s", got)
	}
}

func TestCheck(t *testing.T) {
	p := newProject(t)
	for _, c := range []struct{ dialect, script, want string }{
		{"bigquery", "SELECT '{table}', r'\\p{L}' # {nothing}\nFROM `p.{table}.b`;\nSELECT\n ST_AREA(x) FROM {table}", "script.sql:4: node \"script\": the function ST_AREA is not supported"},
		{"bigquery", "SELECT 1 FROM a.b\n{filter} ORDER BY 1;\n{filter}", ""},
		{"bigquery", "CREATE EXTERNAL TABLE a.b OPTIONS (format = '{table}', uris = ['x'])", ""},
		{"bigquery", "SELECT '{tabel}'", "unknown variable {tabel}"},
		{"duckdb", "SELECT 1 FROM a.{table} x {filter}", ""},
		{"duckdb", "DROP TABLE {table};\nSELECT 1 +", "script.sql:2: node \"script\": syntax error"},
		{"duckdb", "SELECT 1;\n\nCOPY a TO 'b'", "script.sql:3: node \"script\": COPY is not supported"},
	} {
		p.save("script.sql", c.script)
		p.save("flow.yaml", fmt.Sprintf("params: {table: {type: text}, filter: {type: sql}}\nnodes: [{id: script, type: lake_sql, dialect: %s, sql_file: script.sql}]", c.dialect))
		flow, err := flows.Load(filepath.Join(p.dir, "flow.yaml"))
		if err == nil {
			for _, problem := range flows.Check(flow, p.Options) {
				if !problem.Warning {
					err = errors.New(problem.Message)
				}
			}
		}
		if (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s\ngave: %v\nwant: %s", c.script, err, c.want)
		}
	}
}

func TestLakeAndFilesInABucket(t *testing.T) {
	p, server := newProject(t), buckettest.GCS(t, nil)
	p.Environ = server.Environ
	p.save("starflow.yaml", "lake: "+server.URL+"/lake\n")
	p.save("flow.yaml", `nodes:
  - {id: rows, type: sql, query: "SELECT range AS k FROM range(3)"}
  - {id: raw, type: write, inputs: [rows], format: parquet, path: "`+server.URL+`/raw/2026"}`)
	if err := p.run("flow.yaml", nil); err != nil {
		t.Fatal(err)
	}
	p.must("bigquery", `
		CREATE EXTERNAL TABLE bronze.t OPTIONS (format = 'PARQUET', uris = ['`+server.URL+`/raw/*.parquet']);
		CREATE TABLE silver.t AS SELECT * FROM bronze.t;
		DELETE silver.t WHERE k = (SELECT COUNT(*) FROM bronze.INFORMATION_SCHEMA.TABLES);
		DROP EXTERNAL TABLE bronze.t`)
	if got := p.table("silver.t"); got != "k int64\n0\n2\n" {
		t.Errorf("got %q", got)
	}
}
