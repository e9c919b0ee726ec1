package delta

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// deltaRS runs Python with delta-rs on the table, and returns what it prints.
func (f fixture) deltaRS(script string) string {
	f.t.Helper()
	python := os.Getenv("STARFLOW_TEST_DELTA_PYTHON")
	if python == "" {
		f.t.Fatal("run the tests with scripts/test, or set STARFLOW_TEST_DELTA_PYTHON to a Python that has deltalake")
	}
	command := exec.CommandContext(f.t.Context(), python, "-c", `
import os, sys
from deltalake import DeltaTable, QueryBuilder, write_deltalake
path = sys.argv[1]
def select(sql):
    return QueryBuilder().register("t", DeltaTable(path)).execute(sql).read_all()
def show(sql):
    table = select(sql)
    rows = zip(*(table.column(i).to_pylist() for i in range(table.num_columns)))
    print("; ".join(sorted("|".join(map(str, row)) for row in rows)))
`+script+`
sys.stdout.flush()
os._exit(0)  # its threads may abort an orderly exit
`, f.folder)
	command.Env = append(os.Environ(), "RUST_BACKTRACE=0")
	output, err := command.CombinedOutput()
	if err != nil {
		f.t.Fatalf("%v\n%s", err, output)
	}
	return strings.TrimSpace(string(output))
}

func TestDeltaRSReadsAndAppends(t *testing.T) {
	f := newFixture(t)
	for _, spec := range []Spec{appending, appending.by("flag", "share", "C/n / msn: (a, b)", "day", "zoneless", "instant")} {
		f := f.fresh()
		f.write(spec, everyType)
		f.configure(`"delta.checkpointInterval":"2"`)
		f.write(appending, "SELECT 9 AS id")
		f.write(merging("id"), "SELECT 9 AS id, 'added' AS note")
		for version := range int64(2) { // so that only the checkpoint can serve
			_ = os.Remove(f.table().store.Location(logKey(version, "json")))
		}
		f.expect("what delta-rs reads", f.deltaRS(`
show("SELECT id, note FROM t")
show("""SELECT flag, tiny, small, big, wide, exact, share, "C/n / msn: (a, b)", bytes, day, zoneless, CAST(instant AS VARCHAR), list, record, map['k']['v']
        FROM t WHERE zoneless > '2026-03-01 08:00:00.0005' AND instant = '2026-03-01T11:00:00.0009Z' AND exact > 1234567890123456.1""")
write_deltalake(path, select("SELECT * REPLACE (CAST(id + 10 AS INT) AS id) FROM t"), mode="append")
DeltaTable(path).create_checkpoint()
DeltaTable(path).delete("id = 19")
`), "7|None; 8|None; 9|added\n"+`True|-128|32767|9223372036854775807|1e+300|1234567890123456.12345678901234|0.25|ação|b'\x00\xff'|0001-01-01|`+
			`2026-03-01 08:00:00.000900|2026-03-01T11:00:00.000900Z|[1, None]|{'a': {'b': [{'c': 'x'}]}}|1.5`)
		f.expect("what it wrote", f.query("SELECT * EXCLUDE (note) REPLACE (id - 10 AS id) FROM t WHERE id > 10"), f.show(everyType))
		f.expect("a merge into that", f.try(merging("id"), "SELECT 18 AS id, 'again' AS note"), "v5 +0 ~1 =0 -0")
	}
}

func TestDeltaRSReadsOddPartitionsAndMaintenance(t *testing.T) {
	f := newFixture(t)
	const rows = `SELECT unnest(['a/b', 'a b', '100%', '%2F', 'a=b', 'ação', '?#+', NULL]) AS "_p", 1 AS n`
	f.write(appending.by("_p"), rows)
	f.write(appending, strings.Replace(rows, "1 AS n", "5000000000 AS n", 1))
	f.write(appending, rows)
	must(f.table().Compact(t.Context()))
	const sum = "|5000000002"
	want := strings.Join([]string{"%2F", "100%", "?#+", "None", "a b", "a/b", "a=b", "ação"}, sum+"; ") + sum
	f.expect("sums", f.deltaRS(`
DeltaTable(path).vacuum(retention_hours=0, enforce_retention_duration=False, dry_run=False, full=True)
show("SELECT _p, sum(n) FROM t GROUP BY _p")
print([commit["operation"] for commit in DeltaTable(path).history() if "VACUUM" not in commit["operation"]])
write_deltalake(path, select("SELECT * FROM t"), mode="append")
`), want+"\n['OPTIMIZE', 'WRITE', 'WRITE', 'WRITE']")
	f.expect("read back", f.query("SELECT coalesce(_p, 'None'), sum(n) // 2 FROM t GROUP BY _p"), want)
}
