package mysql_test

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/dbtest"
	"github.com/starflow-etl/starflow/internal/data/db/drivers"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
)

func TestAThinLinkIsCompressed(t *testing.T) {
	for _, address := range []string{testdb.MySQL(t), testdb.OldMySQL(t)} {
		link, err := testdb.NewLink(address)
		if err != nil {
			t.Fatal(err)
		}
		defer link.Close()
		d := dbtest.Open(t, link.URL)
		d.Session.Bandwidth = 1 << 30
		rows := make([]string, 3000)
		for i := range rows {
			rows[i] = fmt.Sprint(i, "|", strings.Repeat("much the same ", 70))
		}
		d.Put(db.Load{Mode: db.Append}, d.Rows("id int64, note text", rows...))
		d.Want("SELECT * FROM t", rows...)
		if bytes := link.Bytes.Load(); bytes > 600_000 {
			t.Errorf("3 MB each way took %d bytes", bytes)
		}
	}
}

// The server here has the TLS of MySQL 5.7, and refuses every login once that is set up.
func TestKeyExchangeByRSAMustBeAllowed(t *testing.T) {
	private, _ := rsa.GenerateKey(rand.Reader, 2048)
	der, _ := x509.CreateCertificate(rand.Reader, &x509.Certificate{}, &x509.Certificate{}, &private.PublicKey, private)
	config := &tls.Config{
		Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: private}},
		MinVersion:   tls.VersionTLS11, MaxVersion: tls.VersionTLS11, CipherSuites: []uint16{tls.TLS_RSA_WITH_AES_256_CBC_SHA},
	}
	packet := func(number byte, body string) []byte { return append([]byte{byte(len(body)), 0, 0, number}, body...) }
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	go func() { // the client reports any failure
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_, _ = conn.Write(packet(0, "\x0a5.7.20\x00\x01\x00\x00\x0012345678\x00\xff\xff\x21\x02\x00\xff\x81\x15"+
				strings.Repeat("\x00", 10)+"123456789012\x00mysql_native_password\x00"))
			_, _ = io.ReadFull(conn, make([]byte, 36))
			secure := tls.Server(conn, config)
			_, _ = secure.Read(make([]byte, 1))
			_, _ = secure.Write(packet(3, "\xff\x15\x04#28000encrypted, and refused"))
			_, _ = io.Copy(io.Discard, conn)
			conn.Close()
		}
	}()
	for keys, want := range map[string]string{"": "legacy_tls=true", "?legacy_tls=true": "encrypted, and refused"} {
		d := dbtest.Open(t, "mysql://u:p@"+listener.Addr().String()+"/d"+keys)
		_, err := drivers.Connect(t.Context(), d.Config, d.Session)
		d.Fails(err, want)
	}
}
