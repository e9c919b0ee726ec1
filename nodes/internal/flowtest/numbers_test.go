package flowtest

import (
	"fmt"
	"testing"

	"github.com/starflow-etl/starflow/internal/data/db/sqlserver/tdstest"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

func TestADatabasesNumbersReachParquetExactly(t *testing.T) {
	const exact, third = "1234567890123456.12345678901234", "0.33333333333333333333333333"
	erp := tdstest.Start(t, tdstest.Options{Open: tdstest.Always(tdstest.Result{
		Columns: []tdstest.Column{{Name: "n", Type: "decimal(30,14)"}}, Rows: [][]any{{exact}},
	})})
	for _, c := range [][3]string{
		{erp.URL(), "SELECT n FROM payments", "[decimal(30,14)] [" + exact + "]"},
		{testdb.Postgres(t), "SELECT 1.5::numeric AS n UNION ALL SELECT " + third, "[decimal] [1.5 " + third + "]"},
	} {
		p := newProject(t)
		written := p.run(fmt.Sprintf("input: {connection: %q, query: %q}\noutput: {path: out.parquet}", c[0], c[1]))
		read := p.run("nodes: [{id: it, type: read, path: out.parquet}]", "it").tables["it"]
		expect(t, c[1], fmt.Sprint(written.err, read.types, read.rows), "<nil> "+c[2])
	}
}
