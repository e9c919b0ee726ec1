package server

import (
	"net/http"
	"net/http/httptest"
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
