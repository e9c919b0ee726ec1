package connstr

import (
	"strings"
	"testing"
)

func TestAnUnknownKeyThatSaysWhereIsAnError(t *testing.T) {
	for _, text := range []string{"postgres://h/d?defaultSchema=north", "Host=h;Serch Path=north", "Host=h;Databse=north", "Driver=mysql;Sever=h"} {
		if _, _, err := Parse(text, ""); err == nil || !strings.Contains(err.Error(), "cannot be ignored") {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestODBCDriver18EncryptsByDefault(t *testing.T) {
	for keys, want := range map[string]string{"": "verify-full", "TrustServerCertificate=yes": "require", "Encrypt=no": "allow"} {
		config, _, err := Parse("Driver={ODBC Driver 18 for SQL Server};Server=h;"+keys, "")
		if err != nil || config.TLS.Mode != want {
			t.Errorf("%s: %q, %v", keys, config.TLS.Mode, err)
		}
	}
}
