package engine

import (
	"fmt"
	"testing"

	"github.com/apache/arrow/go/v17/arrow/array"
)

func withColumns(node string, columns ...string) Step {
	step := Step{Node: node, SQL: "SELECT *", KeepsRows: true}
	for i := 0; i < len(columns); i += 2 {
		step.SQL += fmt.Sprintf(", %s AS %s", columns[i+1], columns[i])
		step.Parts = append(step.Parts, Part{columns[i], "SELECT " + columns[i+1] + " FROM t"})
	}
	step.SQL += " FROM t"
	return step
}

func TestFusedStepsKeepOrderAndCounts(t *testing.T) {
	f := newFixture(t, Options{})
	added := f.step(withColumns("add", "s", "CASE WHEN i % 2 = 0 THEN 'n/a' ELSE i::VARCHAR END"), f.stream("SELECT i FROM range(100000) r(i)"))
	odd := f.query("FROM t WHERE s <> 'n/a'", added)
	cast := f.step(withColumns("cast", "n", "s::INT"), odd)
	high := f.query("FROM t WHERE n > 90000", cast)
	sorted := f.step(Step{SQL: "FROM t ORDER BY n DESC", KeepsRows: true}, high)
	numbered := f.query("SELECT n FROM (SELECT n, row_number() OVER () AS r FROM t) WHERE r <= 2", sorted)
	expect(t, "rows", show(numbered), "99999; 99997")
	expect(t, "counts", fmt.Sprint(numbered.Fused(), added.Rows(), odd.Rows(), cast.Rows(), high.Rows(), sorted.Rows(), numbered.Rows()),
		"6 100000 50000 50000 5000 5000 2")

	left, right := f.query("FROM t WHERE i < 9000", f.stream("SELECT i FROM range(100000) r(i)")), f.query("SELECT i FROM range(10) r(i) WHERE i > 2")
	joined := f.query("FROM t JOIN u USING (i)", left, right)
	expect(t, "join", show(f.query("SELECT count(*) FROM t", joined))+fmt.Sprint(" ", left.Rows(), right.Rows(), joined.Rows()), "7 9000 7 7")
}

func TestALaterConditionDoesNotChangeACount(t *testing.T) {
	f := newFixture(t, Options{})
	for _, sql := range []string{
		"SELECT count(*) FROM t WHERE i < 10", "SELECT count(*) FROM t WHERE s.j < 10", "SELECT i AS k FROM t WHERE k < 10",
		"SELECT i, count(*) FROM t GROUP BY i HAVING i < 10", "FROM (SELECT i AS k FROM t) WHERE k < 10", "FROM t WHERE COLUMNS('i') < 10",
		"FROM t NATURAL JOIN range(10) r(i)", "FROM t AS x(k) WHERE k < 10", "FROM t WHERE #1 < 10",
		"SELECT i, count(*) FROM t GROUP BY 1 HAVING i < 10", "SELECT i + 1 AS k FROM t GROUP BY 1 HAVING k < 10",
		"SELECT i FROM t GROUP BY 1 ORDER BY 1 LIMIT 1", "SELECT s.j, max(i) FROM t GROUP BY 1",
	} {
		even := f.query("SELECT i, {j: i} AS s FROM range(10000) r(i) WHERE i % 2 = 0")
		show(f.query(sql, even))
		expect(t, sql, fmt.Sprint(even.Rows()), "5000")
	}
}

func TestALongChainIsCutIntoQueries(t *testing.T) {
	f := newFixture(t, Options{})
	rows := f.stream("SELECT i FROM range(100) r(i)")
	for range 2 * maxFused {
		rows = f.query("SELECT i + 1 AS i FROM t WHERE i <> 99", rows)
	}
	expect(t, "chain", f.evaluate("SELECT count(*), min(i) FROM t", rows), fmt.Sprint(100-2*maxFused, "|", 2*maxFused))
}

func TestAFailureNamesItsNodeAndColumn(t *testing.T) {
	const late = "CASE WHEN i = 70001 THEN %s ELSE 1 END"
	harmless := func(node string) Step { return withColumns(node, node+"1", "i + 1", node+"2", "abs(i)") }
	sorted := Step{Node: "sort", SQL: "FROM t ORDER BY -i"}
	for _, bad := range []string{"i * 9223372036854775807", "('x' || i)::INT", "year(strptime(i::VARCHAR, '%d/%m'))", "1 // (i - 70001)"} {
		failing := withColumns("bad", "fine", "i * 2", "culprit", fmt.Sprintf(late, bad), "last", "i - 1")
		for name, steps := range map[string][]Step{
			"row by row":   {harmless("a"), failing, harmless("b"), sorted},
			"after a sort": {harmless("a"), sorted, failing, harmless("b")},
			"alone":        {harmless("a"), sorted, withColumns("bad", "culprit", fmt.Sprintf(late, bad)), {Node: "z", SQL: "FROM t"}},
		} {
			t.Run(name, func(t *testing.T) {
				f := newFixture(t, Options{})
				rows := f.stream("SELECT i FROM range(120000) r(i)")
				for _, step := range steps {
					rows = f.step(step, rows)
				}
				for rows.Next() {
					continue
				}
				expect(t, bad, blamed(rows.Err()), "bad.culprit")
			})
		}
	}
}

func TestAFaultInBindingNamesItsColumn(t *testing.T) {
	f := newFixture(t, Options{})
	for expression, want := range map[string]string{
		"amuont":        `column "b": unknown column "amuont"; did you mean "amount"?`,
		`"paid"`:        "column \"b\": unknown column \"paid\"; the columns are amount\ntext goes in single quotes",
		"amount +* 1 1": `column "b": syntax error`,
		"nope(amount)":  `column "b": Scalar Function with name nope does not exist`,
	} {
		var input array.RecordReader = f.query("SELECT 1 AS amount")
		_, err := f.try(withColumns("node", "a", "amount", "b", expression), input)
		expect(t, expression, fmt.Sprint("error: ", err), "error: "+want)
	}
}
