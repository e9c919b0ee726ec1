package flows_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A generated flow chooses its rows in one of these ways.
const (
	byCursor = "cursor"
	byWindow = "window"
	// inFull reads all rows on every run, and oneJob is run once and then only retried.
	inFull = "full"
	oneJob = "once"
)

// generated is a random flow over the tables t and u of the stores a, b and c.
type generated struct {
	*rand.Rand
	kind, text string
	// tables are those that it reads, and late means that it finds rows which commit behind the cursor.
	tables      []string
	late, loops bool
	sinks       []generatedSink
}

type generatedSink struct {
	id, mode string
	// place is a table, or the path of a Delta table or of CSV files. even keeps only the even ids.
	kind, place string
	even        bool
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func (g *generated) oneIn(n int) bool { return g.IntN(n) == 0 }

// generate names its tables with a prefix, and keeps its files in dir.
func generate(random *rand.Rand, prefix, dir string) *generated {
	g := &generated{Rand: random, kind: pick(random, byCursor, byCursor, byCursor, byWindow, byWindow, inFull, oneJob)}
	g.tables = pick(random, []string{"t"}, []string{"t"}, []string{"t", "u"})
	g.loops = g.kind != byCursor && g.oneIn(3)
	withStore := g.oneIn(2) || g.kind == byWindow || g.kind == inFull
	lookback := g.kind == byCursor && g.oneIn(4)
	lines := g.readers(withStore, lookback)
	for i := range 1 + g.IntN(3) {
		lines = append(lines, g.sink(fmt.Sprint("s", i), prefix, dir, withStore))
	}
	g.text = "nodes:\n- " + strings.Join(lines, "\n- ") + "\n"
	if g.loops {
		g.text = fmt.Sprintf("nodes:\n- id: each\n  type: foreach\n  items: \"@variables('STORES')\"\n  batch_count: %d\n  nodes:\n  - %s\n", pick(random, 1, 3), strings.Join(lines, "\n  - "))
	}
	switch g.kind {
	case byWindow:
		g.text = "window: {step: 1d}\n" + g.text
	case byCursor:
		target := pick(random, g.sinks...)
		if target.kind == "csv" {
			target = g.sinks[0]
		}
		g.text = fmt.Sprintf("incremental: {target: %s, column: at, initial: '2026-01-01 00:00:00'%s}\n", target.id, map[bool]string{true: ", lookback: 2h"}[lookback]) + g.text
	}
	return g
}

// readers ends with the nodes `all` and `even`.
func (g *generated) readers(withStore, lookback bool) (lines []string) {
	from := "connection_variable: STORES, on_source_error: " + pick(g.Rand, "continue", "continue", "fail")
	if g.loops {
		from = `connection: "@{item()}"`
	}
	if withStore {
		from += ", source_column: store"
	}
	g.late = g.kind != byWindow
	for _, table := range g.tables {
		what := "table: " + table
		switch {
		case g.kind == byWindow:
			what = fmt.Sprintf(`query: "SELECT * FROM %s WHERE at >= '{StartDate}' AND at < '{EndDate}'"`, table)
		case g.kind == byCursor && (len(g.tables) > 1 || g.oneIn(2)):
			what = fmt.Sprintf(`query: "SELECT * FROM %s WHERE at %s"`, table, pick(g.Rand, ">= '{LastDataPoint}'", "BETWEEN '{LastDataPoint}' AND '2030-01-01'"))
			g.late = lookback
		}
		lines = append(lines, fmt.Sprintf("{id: %s, type: extract, retry: 0, %s, %s}", table, from, what))
	}
	all := `{id: all, type: with_column, inputs: [t], column: v, expression: "v"}`
	if len(g.tables) > 1 {
		all = "{id: all, type: union, inputs: [t, u]}"
	}
	return append(lines, all, `{id: even, type: filter, inputs: [all], condition: "id % 2 = 0"}`)
}

func (g *generated) sink(id, prefix, dir string, withStore bool) string {
	s := generatedSink{id: id, kind: pick(g.Rand, "table", "table", "table", "delta"), even: g.oneIn(3), place: prefix + id}
	upsert := "upsert, keys: [id]"
	if withStore {
		upsert = "upsert, keys: [store, id]"
	}
	s.mode = map[string]string{
		byCursor: pick(g.Rand, "append", "append", upsert),
		byWindow: pick(g.Rand, "append", "append", upsert, "replace_window, window_column: at"),
		inFull:   pick(g.Rand, "overwrite", upsert+", delete_missing: true, max_delete_share: 1"),
		oneJob:   "append",
	}[g.kind]
	if g.loops && s.mode != "append" {
		s.mode = upsert + map[bool]string{true: ", delete_missing: true, max_delete_share: 1"}[g.kind == inFull]
	}
	if strings.Contains(s.mode, "delete_missing") || strings.Contains(s.mode, "window") {
		s.kind = "table"
	}
	if s.kind == "delta" {
		s.mode = strings.Replace(s.mode, "upsert", "merge", 1)
	}
	if len(g.sinks) > 0 && s.mode == "append" && !g.loops && g.oneIn(4) {
		s.kind = "csv"
	}
	// Two spellings of one database commit apart.
	target := fmt.Sprintf(`type: load, connection: "{%s}", table: %s`, pick(g.Rand, "ENV_DW", "ENV_SAME_DW"), s.place)
	if s.kind != "table" {
		s.place = dir + "/" + id
		target = fmt.Sprintf("type: write, format: %s, path: %s/", s.kind, s.place)
	}
	if len(g.sinks) > 0 && g.oneIn(2) {
		target += fmt.Sprintf(", after: [%s]", pick(g.Rand, g.sinks...).id)
	}
	g.sinks = append(g.sinks, s)
	return fmt.Sprintf("{id: %s, inputs: [%s], %s, mode: %s}", id, map[bool]string{true: "even", false: "all"}[s.even], target, s.mode)
}
