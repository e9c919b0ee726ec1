package core

import (
	"crypto/tls"
	"encoding/pem"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/starflow-etl/starflow/internal/lang/connstr"
)

func TestTLSModes(t *testing.T) {
	server := httptest.NewUnstartedServer(nil)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	root := filepath.Join(t.TempDir(), "root.pem")
	if err := os.WriteFile(root, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		mode, root, name string
		accepted         bool
	}{
		{"require", "", "other.test", true},
		{"verify-ca", "", "127.0.0.1", false},
		{"verify-ca", root, "other.test", true},
		{"verify-full", "", "127.0.0.1", false},
		{"verify-full", root, "other.test", false},
		{"verify-full", root, "127.0.0.1", true},
	} {
		config, err := TLSConfig(connstr.TLS{Mode: c.mode, RootCert: c.root}, c.name)
		if err != nil {
			t.Fatal(err)
		}
		conn, err := tls.Dial("tcp", server.Listener.Addr().String(), config)
		if err == nil {
			conn.Close()
		}
		if (err == nil) != c.accepted {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
