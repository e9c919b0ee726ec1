package flows_test

import (
	"strings"
	"testing"
)

const (
	readShop  = `{id: rows, type: extract, connection: "sqlite:shop.db", query: "SELECT * FROM t"}`
	saveRows  = `{id: save, type: load, inputs: [rows], connection: "sqlite:dw.db", table: t}`
	shopTable = "CREATE TABLE t (id INTEGER, at TIMESTAMP); INSERT INTO t VALUES (1, '2026-03-01 10:00:00')"
)

func script(id, code string) string {
	return "- id: " + id + "\n  type: configurator\n  script: |\n    " + strings.ReplaceAll(code, "\n", "\n    ") + "\n"
}

func query(sql string) string {
	return "- " + strings.Replace(readShop, "SELECT * FROM t", sql, 1) + "\n"
}

// Each of these is found by check, and refused by run before anything happens.
func TestInvalidFlows(t *testing.T) {
	for name, c := range map[string]struct{ flow, want string }{
		"unknown field":   {"nodes:\n- id: a\n  type: extract\n  connection: x\n  qurey: SELECT 1\n", `flow.yaml:5: node "a": unknown field "qurey"` + "\n  did you mean \"query\"?"},
		"unknown type":    {"nodes: [{id: a, type: extrat}]", `did you mean "extract"?`},
		"unknown top":     {"incremnetal: {}\nnodes: [" + readShop + "]", `did you mean "incremental"?`},
		"unknown input":   {"nodes: [" + readShop + ", " + strings.Replace(saveRows, "[rows]", "[row]", 1) + "]", `did you mean "rows"?`},
		"unknown output":  {"nodes: [" + readShop + ", " + strings.Replace(saveRows, "[rows]", "[rows.valid]", 1) + "]", `has one output`},
		"unknown option":  {"nodes: [" + readShop + ", " + strings.Replace(saveRows, "table:", "mode: upset, table:", 1) + "]", `did you mean "upsert"?`},
		"no keys":         {"nodes: [" + readShop + ", " + strings.Replace(saveRows, "table:", "mode: upsert, table:", 1) + "]", "needs keys"},
		"no input":        {"nodes: [{id: a, type: load, connection: x, table: t}]", "load needs 1 input"},
		"same id":         {"nodes: [" + readShop + ", " + readShop + "]", "has this id too"},
		"same key":        {"name: a\nname: b\n", `"name" is given twice, here and on line 1`},
		"circle":          {"nodes: [{id: a, type: execute, connection: x, sql: y, after: b}, {id: b, type: execute, connection: x, sql: y, after: a}]", "a → b → a"},
		"empty":           {"", "a flow is a mapping"},
		"tabs":            {"nodes:\n\t- id: a\n", "indent with spaces"},
		"unquoted brace":  {"nodes:\n- id: a\n  type: extract\n  query: {Prefix}_orders\n", "quote a value that starts with {Name}"},
		"alias bomb":      {"a: &a [1,1,1,1,1,1,1,1,1,1,1]\nb: &b [*a,*a,*a,*a,*a,*a,*a,*a,*a,*a,*a]\nc: &c [*b,*b,*b,*b,*b,*b,*b,*b,*b,*b,*b]\nd: &d [*c,*c,*c,*c,*c,*c,*c,*c,*c,*c]\ne: &e [*d,*d,*d,*d,*d,*d,*d,*d,*d,*d]\nf: [*e,*e,*e,*e,*e,*e,*e,*e,*e,*e]", "more than 1000000 values"},
		"missing file":    {"nodes: [{id: a, type: configurator, script_file: setup.py}]", "there is no file setup.py"},
		"syntax":          {"nodes:\n" + script("a", "x = 1\nif x\n  pass"), "flow.yaml:6: SyntaxError"},
		"zone":            {"timezone: Brasilia\nnodes: [" + readShop + "]", `unknown time zone "Brasilia"`},
		"lookback unit":   {"incremental: {column: at, initial: 2026-01-01, lookback: 3}\nnodes: [" + readShop + ", " + saveRows + "]", "give a unit, as in 3d"},
		"connection name": {"nodes: [{id: a, type: extract, connection: warehose, table: t}]\n-- starflow.yaml --\nconnections: {warehouse: 'sqlite:dw.db'}", `did you mean "warehouse"?`},
		"misspelt variable": {"nodes:\n" + script("setup", `variables = {"Cutoff": 1}`) + "- id: rows\n  type: extract\n  connection: sqlite:shop.db\n  query: |\n    SELECT * FROM t\n    WHERE id > {Cutof}\n",
			"flow.yaml:11: node \"rows\": unknown variable {Cutof}\n  did you mean {Cutoff}, set by configurator \"setup\"?"},
		"braced variable": {"nodes: [{id: a, type: extract, connection_variable: '{S}', table: t}]\n-- starflow.yaml --\nvariables: {S: 'sqlite:a.db'}", "with no braces"},
		"no cursor":       {"nodes:\n" + query("SELECT {LastDataPoint}"), "only in a flow with `incremental"},
		"set twice":       {"nodes:\n" + script("a", `variables = {"X": 1}`) + script("b", `variables = {"X": 2}`), `sets X, and so does configurator "a"`},
		"sets parameter":  {"params: {X: 1}\nnodes:\n" + script("a", `variables = {"X": 2}`), "is a parameter"},
		"sets system":     {"nodes:\n" + script("a", `variables = {"RunId": 2}`), "belongs to the system"},
		"mutual":          {"nodes:\n" + script("a", `variables = {"A": B}`) + script("b", `variables = {"B": A}`), "wait for each other's variables"},
		"nested include":  {"nodes: [{$include: a.yaml}]\n-- a.yaml --\n- $include: b.yaml", "a.yaml:1: $include does not nest"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, c.flow)
			p.contains(p.check(), c.want)
			p.refused(c.want)
		})
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	for name, c := range map[string]struct {
		flow string
		want []string
	}{
		"no variables":    {script("a", "variable = {'X': 1}"), []string{`node "a"`, "variables"}},
		"empty variables": {script("a", "variables = {}"), []string{"empty"}},
		"traceback": {script("a", "def half(n):\n    return 1 / n\nvariables = {'X': half(0)}"),
			[]string{"flow.yaml:6: ZeroDivisionError", "line 7, in <module>", "return 1 / n"}},
		"unset in a script": {script("a", "variables = {'X': ENV_DB_PASS}"), []string{"ENV_DB_PASS", "not set"}},
		"unset in a field":  {"- {id: a, type: extract, connection: 'postgres://u:{ENV_DB_PASS}@127.0.0.1/d', table: t}\n", []string{"ENV_DB_PASS is not set", ".env"}},
		"tenant's variable": {script("a", "variables = {'X': DB_LIST}") + "-- starflow.yaml --\ntenants: {acme: {variables: {DB_LIST: a}}}", []string{"--tenant"}},
		"computed name":     {script("a", "variables = {n: 1 for n in ['Cutoff']}") + query("SELECT {Cutof}"), []string{"did you mean {Cutoff}"}},
		"empty list": {script("a", "variables = {'S': []}") + "- {id: b, type: extract, connection_variable: S, table: t}\n",
			[]string{"connection variable S", "empty"}},
		"one name twice": {script("a", "variables = {'S': ['sqlite:a/x.db', 'sqlite:b/x.db']}") + "- {id: b, type: extract, connection_variable: S, table: t, source_column: s}\n",
			[]string{`two sources are named "x"`, "Name="}},
		"no source_column": {"- " + readShop + "\n- {id: save, type: load, inputs: [rows], connection: 'sqlite:dw.db', table: t, mode: upsert, keys: [store, id]}\n",
			[]string{"set source_column: store"}},
		"a mask's key with no braces": {"- " + readShop + "\n- {id: hide, type: mask, inputs: [rows], key: ENV_KEY, columns: {id: hash}}\n",
			[]string{"put the name in braces"}},
		"a mirror's key with a dollar": {"- {id: m, type: mirror, connection: 'sqlite:shop.db', to: 'sqlite:dw.db', mask_key: $ENV_KEY}\n",
			[]string{"put the name in braces"}},
		"bad SQL":       {query("SELECT nothing_here FROM t"), []string{`node "rows"`, "nothing_here"}},
		"cursor column": {"- " + readShop + "\n- " + saveRows + "\nincremental: {column: att, initial: 2026-01-01}\n", []string{`did you mean "at"?`}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, "nodes:\n"+c.flow)
			p.sqlite("shop", shopTable)
			p.fails(c.want...)
		})
	}
}

func TestUnknownNameReachesNoDatabase(t *testing.T) {
	p := newProject(t, "nodes:\n"+script("a", "variables = {n: 1 for n in ['Cutoff']}")+`
- {id: first, type: execute, connection: "sqlite:shop.db", sql: DELETE FROM t}
- {id: second, type: execute, after: first, connection: "sqlite:shop.db", sql: "SELECT {Cutof}"}`)
	shop := p.sqlite("shop", shopTable)
	p.fails("unknown variable {Cutof}")
	p.holds(shop, "SELECT count(*) FROM t", "1")
}

func TestWarnings(t *testing.T) {
	const incremental = "incremental: {column: at, initial: 2026-01-01, target: save}\n"
	upsert := "- " + strings.Replace(saveRows, "table:", "mode: upsert, keys: id, table:", 1) + "\n"
	for name, c := range map[string]struct {
		flow, want string
		run        bool
	}{
		"clock lookback into append": {"nodes:\n" + script("a", "from datetime import *\nvariables = {'C': date.today() - timedelta(3)}") +
			query("SELECT * FROM t WHERE at >= '{C}'") + "- " + saveRows, "append will duplicate rows", true},
		"unused cursor":        {incremental + "nodes:\n" + query("SELECT * FROM t") + upsert, "every run reads every row", true},
		"password in a flow":   {"nodes: [{id: a, type: extract, connection: 'postgres://u:hunter22@127.0.0.1/d', table: t}]", "a password is written here", false},
		"password in a script": {"nodes:\n" + script("a", "x = 1\nvariables = {'C': 'Host=h;Password=hunter22'}"), "flow.yaml:6: warning: node \"a\": a password is written", false},
		"password in a name":   {"nodes:\n" + script("a", "senha = 'hunter22'\nvariables = {'C': f'Host=h;Password={senha}'}"), "a password is written", false},
		"undeclared":           {"nodes:\n" + query("SELECT '{region}'"), "{region} is used but not declared", false},
		"unused":               {"params: {region: a}\nnodes:\n" + query("SELECT 1"), "region is declared but not used", false},
		"secret parameter":     {"params: {api_token: {}}\nnodes:\n" + query("SELECT '{api_token}'"), "looks like a secret", false},
		"unset secret":         {"nodes:\n" + query("SELECT '{ENV_KEY}'"), "ENV_KEY is not set", false},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, c.flow)
			found := p.check()
			p.contains(found, "warning: ", c.want)
			p.lacks(found, "hunter22")
			if p.sqlite("shop", shopTable); c.run {
				p.contains(textOf(p.run().Warnings), c.want)
			}
		})
	}
}

func TestQuotedListWarns(t *testing.T) {
	p := newProject(t, "nodes:\n"+script("a", `variables = {"L": "'a','b'"}`)+query("SELECT 'a' IN ('{L}') AS found"))
	p.sqlite("shop", shopTable)
	p.contains(textOf(p.run().Warnings), "list")
}
