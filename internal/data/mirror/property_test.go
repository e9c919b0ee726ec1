package mirror

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// kind is a type as each of the engines declares it, with values that lie close together.
type kind struct {
	declared [3]string
	literals []string
	isKey    bool
}

var (
	texts = []string{"''", "'a'", "'A'", "'á'", "'a '", "'a,'", "',a'", "'NULL'", `'"a"'`, "'a''b'", "'😀'", "'😁'"}
	large = "'" + strings.Repeat("x", 70_000)
	kinds = []kind{
		{[3]string{"integer", "int", "INTEGER"}, []string{"0", "1", "-1", "11", "2147483647"}, true},
		{[3]string{"bigint", "bigint", "BIGINT"}, []string{"9007199254740992", "9007199254740993", "-9223372036854775807"}, true},
		{[3]string{"varchar(20)", "varchar(20) COLLATE utf8mb4_general_ci", "VARCHAR(20) COLLATE NOCASE"}, texts, true},
		{[3]string{"text COLLATE loose", "text COLLATE utf8mb4_unicode_ci", "TEXT COLLATE RTRIM"}, texts, false},
		{[3]string{`text COLLATE "C"`, "varchar(9) CHARACTER SET latin1", "TEXT"}, texts[:10], false},
		{[3]string{"text", "longtext", "TEXT"}, []string{"''", large + "a'", large + "b'"}, false},
		{[3]string{"double precision", "double", "REAL"}, []string{"0.1e0", "0.10000000000000002e0", "1e300", "-1.5e0"}, false},
		{[3]string{"real", "float", "REAL"}, []string{"1.00000011920928955078125e0", "1.0000002384185791015625e0", "0.5e0"}, false},
		{[3]string{"numeric(12,3)", "decimal(12,3)", "DECIMAL(12,3)"}, []string{"0", "0.001", "-0.001", "123456789.12"}, true},
		{[3]string{"boolean", "boolean", "BOOLEAN"}, []string{"true", "false"}, false},
		{[3]string{"date", "date", "DATE"}, []string{"'2024-02-29'", "'2024-03-01'", "'1900-01-01'"}, true},
		{[3]string{"timestamp", "datetime(6)", "DATETIME"}, []string{"'2024-03-01 00:00:00'", "'2024-03-01 00:00:00.000001'"}, true},
		{[3]string{"timestamptz", "timestamp(6) NULL", "TIMESTAMPTZ"}, []string{"'2024-03-01 00:00:00'", "'2024-03-01 00:00:00.000001'"}, false},
		{[3]string{"bytea", "blob", "BLOB"}, []string{"x''", "x'00'", "x'0000'", "x'ff'", "x'27'"}, false},
	}
)

// model is one random table, which the stores share the shape of.
type model struct {
	name string
	// kinds are those of c0, c1…. Every table also has n, which is part of its key if it has one.
	kinds []kind
	// keys counts the key's columns.
	keys int
}

func (m *model) columns() string {
	names := []string{"n"}
	for i := range m.kinds {
		names = append(names, fmt.Sprint("c", i))
	}
	return strings.Join(names, ", ")
}

// world changes the stores of a fleet at random.
type world struct {
	*fleet
	random *rand.Rand
	models []*model
	next   int
}

func pick[T any](w *world, items []T) T { return items[w.random.IntN(len(items))] }

func (w *world) value(p *place, k kind, nullable bool) string {
	literal := pick(w, k.literals)
	if nullable && w.random.IntN(4) == 0 {
		return "NULL"
	}
	if digits, ok := strings.CutPrefix(literal, "x'"); ok && p.kind == "postgres" {
		return `'\x` + digits
	}
	if k.declared[0] == "timestamptz" && p.kind == "sqlite" {
		return strings.TrimSuffix(literal, "'") + "+00:00'"
	}
	return literal
}

func (w *world) create(m *model) {
	m.keys = w.random.IntN(3)
	for len(m.kinds) < 3+w.random.IntN(4) {
		if k := pick(w, kinds); k.isKey || len(m.kinds) > 0 {
			m.kinds = append(m.kinds, k, k) // twins, between which values move
		}
	}
	for _, p := range w.stores {
		body := "n integer NOT NULL"
		for i, k := range m.kinds {
			body += fmt.Sprintf(", c%d %s", i, k.declared[slices.Index(engines, p.kind)])
		}
		body += []string{"", ", PRIMARY KEY (n)", ", PRIMARY KEY (c0, n)"}[m.keys]
		p.exec("CREATE TABLE %s (%s)", m.name, body)
		p.exec(w.insert(p, m, pick(w, []int{1, 10, 400})))
	}
}

func (w *world) insert(p *place, m *model, count int) string {
	var rows []string
	for range count {
		w.next++
		row := strconv.Itoa(w.next)
		for i, k := range m.kinds {
			if count > 10 && k.literals[1] == large+"a'" {
				k.literals = texts
			}
			row += ", " + w.value(p, k, i > 0)
		}
		rows = append(rows, "("+row+")")
		for m.keys == 0 && w.random.IntN(3) == 0 {
			rows = append(rows, "("+row+")")
		}
	}
	return fmt.Sprintf("INSERT INTO %s (%s) VALUES %s", m.name, m.columns(), strings.Join(rows, ", "))
}

// change writes a few statements that change a store's rows.
func (w *world) change(p *place) string {
	var statements []string
	for range 1 + w.random.IntN(4) {
		m := pick(w, w.models)
		modulus := pick(w, []int{7, 50, 300})
		some, i := fmt.Sprintf("n %% %d = %d", modulus, w.random.IntN(modulus)), w.random.IntN(len(m.kinds))
		sql := fmt.Sprintf("UPDATE %s SET c%d = %s WHERE %s", m.name, i, w.value(p, m.kinds[i], i > 0), some)
		switch w.random.IntN(7) {
		case 0:
			sql = w.insert(p, m, 3)
		case 1:
			sql = fmt.Sprintf("DELETE FROM %s WHERE %s", m.name, some)
		case 2:
			sql = fmt.Sprintf("UPDATE %s SET c3 = c2, c2 = NULL WHERE %s", m.name, some)
		case 3: // one copy of a row, which may have several
			sql = map[string]string{
				"postgres": "DELETE FROM %s WHERE ctid = (SELECT ctid FROM %[1]s WHERE %s LIMIT 1)",
				"mysql":    "DELETE FROM %s WHERE %s LIMIT 1",
				"sqlite":   "DELETE FROM %s WHERE rowid = (SELECT rowid FROM %[1]s WHERE %s LIMIT 1)",
			}[p.kind]
			sql = fmt.Sprintf(sql, m.name, some)
		}
		statements = append(statements, sql)
	}
	return strings.Join(statements, ";\n")
}

// round mirrors one store while it is written to. The target must end as the store was when the run began.
func (w *world) round(i int) {
	p, source := w.stores[i], w.sources[i]
	want := mapEach(w.models, func(m *model) []string { return p.rows(m.columns(), m.name, "") })
	w.Progress = func(string, string, int64) { p.exec(w.change(p)) }
	report, err := w.open().Sync(w.t.Context(), source)
	w.Progress = nil
	must(w.t, err)
	rest := "WHERE store = '" + source.Name + "'"
	if w.Deletes == Mark {
		rest += " AND deleted_at IS NULL"
	}
	for n, m := range w.models {
		got := w.to.rows(m.columns(), m.name, rest)
		for row := range max(len(got), len(want[n])) {
			if row >= len(got) || row >= len(want[n]) || got[row] != want[n][row] {
				w.t.Fatalf("%s of %s differs:\n got %.100q\nwant %.100q", m.name, p.kind, got[min(row, len(got)):min(row+1, len(got))], want[n][min(row, len(want[n])):min(row+1, len(want[n]))])
			}
		}
		if report.Tables[n].Rows != int64(len(got)) {
			w.t.Fatalf("%s has %d rows, and the report says %d", m.name, len(got), report.Tables[n].Rows)
		}
	}
}

// TestAnyChangeEndsEqual mirrors a store of each engine into each database, and one into the lake. RAPID_SEED picks the tables and the changes.
func TestAnyChangeEndsEqual(t *testing.T) {
	seed, _ := strconv.ParseUint(os.Getenv("RAPID_SEED"), 10, 64)
	if seed == 0 {
		seed = rand.Uint64()
	}
	for n, target := range targets {
		t.Run(target, func(t *testing.T) {
			t.Parallel()
			t.Log("RAPID_SEED", seed)
			stores := engines
			if target == "lake" { // each of its queries takes long to plan
				stores = engines[:1]
			}
			w := &world{fleet: newFleet(t, target, stores...), random: rand.New(rand.NewPCG(seed, uint64(n)))}
			w.Deletes, w.MaxDeleteShare = pick(w, []Deletes{Remove, Mark}), 1
			w.stores[0].exec("CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false)")
			for round := range 6 {
				if round < 4 {
					w.models = append(w.models, &model{name: fmt.Sprint("t", round)})
					w.create(w.models[round])
				}
				m, added := pick(w, w.models), pick(w, kinds)
				for i, p := range w.stores {
					p.exec(w.change(p))
					if round == 4 {
						p.exec("ALTER TABLE %s ADD c%d %s", m.name, len(m.kinds), added.declared[i])
					}
				}
				if round == 4 {
					m.kinds = append(m.kinds, added)
				}
				for i := range w.stores {
					w.round(i)
				}
			}
			w.run()
			w.runs("")
			w.agrees()
		})
	}
}
