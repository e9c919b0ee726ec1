package testdb

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// Needs skips a test if STARFLOW_TEST_WITHOUT names the program. scripts/test lists
// there what only root could install, but never in CI, where a missing program fails the test.
func Needs(t testing.TB, program string) {
	t.Helper()
	if slices.Contains(strings.Fields(os.Getenv("STARFLOW_TEST_WITHOUT")), program) {
		t.Skip(program, "is not installed")
	}
}
