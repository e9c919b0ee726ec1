package plan_test

import (
	"cmp"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/plan"
)

const (
	incremental = "incremental: {column: at, initial: 2026-01-01, target: save}\n"
	fromCursor  = `- {id: new, type: extract, connection: "sqlite:a.db", query: "SELECT * FROM t WHERE at > '{LastDataPoint}'"}` + "\n"
	whole       = `- {id: all, type: extract, connection: "sqlite:a.db", query: SELECT * FROM u}` + "\n"
)

func save(fields string) string {
	return `- {id: save, type: load, connection: "sqlite:dw.db", table: t, ` + fields + "}\n"
}

func execute(sql string) string {
	return `- {id: tidy, type: execute, connection: "sqlite:dw.db", sql: "` + sql + "\"}\n"
}

func planOf(t *testing.T, text string) *plan.Plan {
	t.Helper()
	library := &bind.Library{Types: flows.Types(), Read: func(string) (string, error) { return text, nil }}
	flow, err := library.Load(filepath.Join(t.TempDir(), "flow.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	env := &bind.Env{Flow: flow, Now: time.Now(), Masker: &secrets.Masker{}}
	err = env.Resolve()
	if err != nil {
		t.Fatal(err)
	}
	p, err := plan.New(plan.Request{Env: env, List: flow.File.Nodes}, env.Base)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		incremental + "nodes:\n" + fromCursor + save("inputs: [new]"):                                                                "",
		"nodes:\n" + whole + save("inputs: [all], mode: overwrite"):                                                                  "",
		incremental + "nodes:\n" + fromCursor + save("inputs: [new], mode: overwrite"):                                               "gives only the newest",
		incremental + "nodes:\n" + fromCursor + save("inputs: [new], mode: upsert, keys: id, delete_missing: true"):                  "gives only the newest",
		"nodes:\n" + whole + save("inputs: [all], mode: replace_window, window_column: at"):                                          "needs a window",
		"nodes:\n" + fromCursor + save("inputs: [new]"):                                                                              "LastDataPoint",
		"nodes:\n- id: each\n  type: foreach\n  items: [1, 2]\n  nodes:\n  " + whole + "  " + save("inputs: [all], mode: overwrite"): "each would remove the rows of the others",
	} {
		err := planOf(t, text).Faults().OrNil()
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v, want %q", text, err, want)
		}
	}
}

func TestReaders(t *testing.T) {
	second := strings.Replace(fromCursor, "id: new", "id: more", 1)
	for nodes, want := range map[string]string{
		fromCursor + save("inputs: [new]"): "new",
		fromCursor + second + "- {id: both, type: union, inputs: [new, more]}\n" + save("inputs: [both]"):          "new more",
		fromCursor + whole + "- {id: both, type: join, inputs: [new, all], on: [id]}\n" + save("inputs: [both]"):   "new",
		fromCursor + second + "- {id: both, type: join, inputs: [new, more], on: [id]}\n" + save("inputs: [both]"): "",
	} {
		p := planOf(t, incremental+"nodes:\n"+nodes)
		var ids []string
		for _, reader := range p.Readers(p.Target(), p.DraftOf) {
			ids = append(ids, reader.ID)
		}
		if got := strings.Join(ids, " "); got != want {
			t.Errorf("%s\ngot %q, want %q", nodes, got, want)
		}
	}
}

func TestCleared(t *testing.T) {
	for sql, want := range map[string]bool{
		"DELETE FROM t":                         true,
		"TRUNCATE TABLE other, dw.T":            true,
		"DROP TABLE IF EXISTS t":                true,
		"DELETE FROM t WHERE at < '2020-01-01'": false,
		"DELETE FROM totals":                    false,
	} {
		p := planOf(t, incremental+"nodes:\n"+execute(sql)+fromCursor+save("inputs: [new], after: [tidy]"))
		if got := p.Cleared(p.Outlook, p.DraftOf(p.Target())); got != want {
			t.Errorf("%s: got %v", sql, got)
		}
	}
}

func TestAgenda(t *testing.T) {
	script := func(id, text string) string {
		return "- {id: " + id + ", type: configurator, script: \"variables = " + text + "\"}\n"
	}
	p := planOf(t, incremental+"nodes:\n"+script("last", "{'B': A}")+script("cutoff", "{'A': LastDataPoint}")+script("name", "{'Table': 't'}")+
		fromCursor+strings.Replace(save("inputs: [new]"), "table: t", "table: '{Table}'", 1))
	var steps []string
	for agenda := p.Agenda(); !agenda.Empty(); {
		step, err := agenda.Next(p.Base)
		if err != nil {
			t.Fatal(err)
		}
		steps = append(steps, cmp.Or(idOf(step), "cursor"))
	}
	if got := strings.Join(steps, " "); got != "name cursor cutoff last" {
		t.Error(got)
	}
}

func idOf(d *bind.Draft) string {
	if d == nil {
		return ""
	}
	return d.ID
}
