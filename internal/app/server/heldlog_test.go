package server

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

func TestMetricsShowTheLogThatIsHeldBack(t *testing.T) {
	store := testdb.NewLogging(t, "postgres").Database(t)
	testdb.Exec(t, store, "CREATE TABLE orders (id int PRIMARY KEY)")
	s := newSite(t, "2026-05-01 12:00", "flows/a.yaml", "nodes: [{id: stores, type: mirror, connection: '"+store+"?name=north', to: 'sqlite:out.db', changes: log}]")
	_, err := s.run().Wait()
	s.must(err)
	response := httptest.NewRecorder()
	s.Metrics(response, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	if !regexp.MustCompile(`starflow_source_log_held_bytes\{flow="a",tenant="",node="stores",source="north"\} [1-9]`).Match(response.Body.Bytes()) {
		t.Error(response.Body)
	}
}

func TestASlotIsDroppedWhileTheTargetIsDown(t *testing.T) {
	store := testdb.NewLogging(t, "postgres").Database(t)
	testdb.Exec(t, store, "CREATE TABLE orders (id int PRIMARY KEY)")
	target := filepath.Join(t.TempDir(), "out.db")
	s := newSite(t, "2026-05-01 12:00", "flows/a.yaml", "nodes: [{id: stores, type: mirror, connection: '"+store+"', to: 'sqlite:"+target+"', changes: log, max_log: 1MB}]")
	_, err := s.run().Wait()
	s.must(err)
	testdb.Exec(t, store, "INSERT INTO orders SELECT generate_series(1, 30000)")
	s.must(os.WriteFile(target, bytes.Repeat([]byte("no database"), 100), 0o600))
	_, err = s.run().Wait()
	if slots := testdb.Rows(t, store, "SELECT slot_name FROM pg_replication_slots"); err == nil || len(slots) > 0 {
		t.Errorf("the run ended with %v, and left the slots %q", err, slots)
	}
}
