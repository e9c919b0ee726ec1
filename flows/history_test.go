package flows_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
	"github.com/starflow-etl/starflow/internal/runtime/history"
	"github.com/starflow-etl/starflow/values"
)

// storesFlow writes a project with a database for north and none for south, and loads this flow in it.
func storesFlow(t testing.TB, text string) (flow *flows.Flow, dir string) {
	dir = t.TempDir()
	for name, text := range map[string]string{
		"starflow.yaml":     `variables: {Stores: {north: "sqlite:north.db", south: "sqlite:south.db"}}`,
		"flows/orders.yaml": text, "north.db": "", ".starflow/history.db": "",
	} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	flow, err := flows.Load(filepath.Join(dir, "flows/orders.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	return flow, dir
}

func TestHistoryInFormat1(t *testing.T) {
	flow, dir := storesFlow(t, `
params: {since: {type: date}, note: {type: text}}
input: {connection_variable: Stores, source_column: store, on_source_error: continue, query: "SELECT '{since}' AS since, length('{note}') AS note"}
output: {connection: "sqlite:../out.db", table: orders}`)
	dump, err := os.ReadFile("testdata/history-1.sql")
	if err != nil {
		t.Fatal(err)
	}
	testdb.Exec(t, "sqlite:"+filepath.Join(dir, ".starflow/history.db"), string(dump))
	kept := flows.OpenHistory(dir)
	runs, err := kept.Runs(flows.RunFilter{Flow: "orders", Status: flows.Partial})
	if err != nil || len(runs) != 1 {
		t.Fatal(runs, err)
	}
	run, err := kept.Run(runs[0].RunID)
	if err != nil || string(values.JSON(run.Params)) != `{"note":"xxx","since":"2026-01-02"}` || run.Result.Nodes["input"].Sources["south"].Status != flows.Failed ||
		string(values.JSON(run.Result.Nodes["output"].Details)) != `{"inserted":1}` || !strings.Contains(run.SQL[0].Databases[0].SQL, "'2026-01-02'") || len(run.Log) != 2 {
		t.Errorf("%+v, %v", run, err)
	}
	if sources, err := kept.Freshness(run.Now.Add(25 * time.Hour)); err != nil || len(sources) != 2 || !sources[0].Loaded.Equal(run.Now) || !sources[0].Stale {
		t.Errorf("%+v, %v", sources, err)
	}
	if err := history.Read(dir, func(store *history.Store) error {
		schedules, err := store.Schedules()
		if got := schedules[run.Path]; got.Cron != "0 8 * * *" || !got.Paused || !got.Settled.Equal(run.Now) {
			t.Errorf("%+v", got)
		}
		return err
	}); err != nil {
		t.Error(err)
	}

	testdb.Exec(t, "sqlite:"+filepath.Join(dir, "south.db"), "CREATE TABLE t (n int)")
	if _, err := flows.Retry(t.Context(), flow, run.RunID, flows.Options{}); err != nil {
		t.Fatal(err)
	}
	if rows := testdb.Rows(t, "sqlite:"+filepath.Join(dir, "out.db"), "SELECT * FROM orders"); !slices.Equal(rows, []string{"2026-01-02|3|south"}) {
		t.Errorf("the retry loaded %q", rows)
	}
}

func TestRetriesAtOnceLoadOnce(t *testing.T) {
	flow, dir := storesFlow(t, `
input: {connection_variable: Stores, source_column: store, on_source_error: continue, query: "SELECT 1 AS n"}
output: {connection: "sqlite:../out.db", table: orders}`)
	first, _ := flows.Run(t.Context(), flow, flows.Options{Trigger: flows.FromCommand})
	testdb.Exec(t, "sqlite:"+filepath.Join(dir, "south.db"), "CREATE TABLE t (n int)")
	outcomes := make(chan error)
	for range 6 {
		go func() {
			_, err := flows.Retry(t.Context(), flow, first.RunID, flows.Options{Wait: time.Minute})
			outcomes <- err
		}()
	}
	for range 6 {
		if err := <-outcomes; err != nil && !errors.Is(err, flows.ErrNothingToRetry) {
			t.Error(err)
		}
	}
	if rows := testdb.Rows(t, "sqlite:"+filepath.Join(dir, "out.db"), "SELECT store FROM orders ORDER BY 1"); !slices.Equal(rows, []string{"north", "south"}) {
		t.Errorf("got %q", rows)
	}
}

func BenchmarkRecording(b *testing.B) {
	flow, _ := storesFlow(b, `
input: {connection: "sqlite:../north.db", query: "SELECT 1 AS n"}
output: {connection: "sqlite:../out.db", table: orders, mode: "{mode}"}`)
	for _, mode := range []string{"overwrite", "append"} {
		for _, trigger := range []flows.Trigger{"", flows.FromCommand} {
			b.Run(mode+"/trigger="+string(trigger), func(b *testing.B) {
				for b.Loop() {
					if _, err := flows.Run(b.Context(), flow, flows.Options{Trigger: trigger, Params: map[string]any{"mode": mode}}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
