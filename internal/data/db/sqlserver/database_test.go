package sqlserver

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"testing"

	"github.com/starflow-etl/starflow/internal/data/db/sqlserver/tdstest"
)

// testDatabase returns the URL of an empty database: on the server that
// STARFLOW_TEST_SQLSERVER names by an administrator's URL, or else an emulated one.
func testDatabase(t testing.TB) string {
	t.Helper()
	server := os.Getenv("STARFLOW_TEST_SQLSERVER")
	if server == "" {
		return tdstest.Emulated(t).URL()
	}
	address, err := url.Parse(server)
	if err != nil {
		t.Fatal("STARFLOW_TEST_SQLSERVER is not a URL")
	}
	admin, name := connect(t, server), "sf_"+rand.Text()[:12]
	if _, err := admin.Exec(t.Context(), "CREATE DATABASE "+name); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _, err := admin.Exec(context.Background(), "ALTER DATABASE "+name+" SET SINGLE_USER WITH ROLLBACK IMMEDIATE; DROP DATABASE "+name); err != nil {
			t.Error(err)
		}
	})
	query := address.Query()
	query.Set("database", name)
	if !address.Query().Has("database") {
		address.Path = "" // it named a database, not an instance
	}
	address.RawQuery = query.Encode()
	return address.String()
}
