package tdstest

import (
	"strings"
	"testing"
)

// PostgreSQL would run these, so only the parser keeps such SQL from passing a test.
func TestWhatIsNotTSQLIsRefused(t *testing.T) {
	for _, sql := range []string{
		"SELECT a FROM t WHERE a IS NULL LIMIT 1",
		"UPDATE t AS x SET a = 1",
		"DELETE FROM t AS x WHERE a = 1",
		"SELECT a FROM t WHERE b",
		"SELECT a IS NULL FROM t",
	} {
		if results := new(emulator).Batch(t.Context(), sql); results[0].Err == nil || !strings.Contains(results[0].Err.Message, "Incorrect syntax") {
			t.Errorf("%s: %+v", sql, results)
		}
	}
}
