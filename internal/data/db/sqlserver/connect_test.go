package sqlserver

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"encoding/binary"
	"encoding/pem"
	"fmt"
	"math/big"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/sqlserver/tdstest"
)

func login(server string) string {
	return fmt.Sprintf(`Server=%s;Database=%s;Uid=%s;Pwd="%s";`, strings.Replace(server, ":", ",", 1), tdstest.Database, tdstest.User, tdstest.Password)
}

func certificate(t *testing.T) (*tls.Config, string) {
	public, private, _ := ed25519.GenerateKey(rand.Reader)
	template := &x509.Certificate{DNSNames: []string{"erp.test"}, NotAfter: time.Now().Add(time.Hour), IsCA: true, BasicConstraintsValid: true}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		t.Fatal(err)
	}
	return serving(t, der, private)
}

func serving(t *testing.T, der []byte, private any) (*tls.Config, string) {
	path := filepath.Join(t.TempDir(), "authority.pem")
	if err := os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), 0o600); err != nil {
		t.Fatal(err)
	}
	return &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: private}}}, path
}

func TestLogin(t *testing.T) {
	secure, authority := certificate(t)
	_, stranger := certificate(t)
	verified := "Server Certificate=" + authority + ";Host Name In Certificate=erp.test"
	refusing := func() (tdstest.Session, *tdstest.Error) {
		return nil, &tdstest.Error{Number: 40613, Message: "not available"}
	}
	for _, test := range []struct {
		options    tdstest.Options
		keys, want string
		transient  bool
	}{
		{keys: ""},
		{keys: "Pwd=wrong", want: "Login failed for user 'etl'"},
		{keys: "Database=other", want: "Cannot open database"},
		{keys: "Encrypt=true;TrustServerCertificate=true", want: "does not support encryption"},
		{keys: "Packet Size=big", want: "Packet Size"},
		{options: tdstest.Options{Open: refusing}, want: "not available", transient: true},
		{options: tdstest.Options{TLS: secure}},
		{options: tdstest.Options{TLS: secure}, keys: "Encrypt=disable"},
		{options: tdstest.Options{TLS: secure}, keys: "TrustServerCertificate=true"},
		{options: tdstest.Options{TLS: secure}, keys: "Encrypt=true", want: "TrustServerCertificate=true"},
		{options: tdstest.Options{TLS: secure}, keys: "Encrypt=true;Server Certificate=" + stranger, want: "x509"},
		{options: tdstest.Options{TLS: secure}, keys: "Encrypt=true;" + verified},
		{options: tdstest.Options{TLS: secure, Strict: true}, keys: "Encrypt=strict;" + verified},
	} {
		if test.options.Open == nil {
			test.options.Open = tdstest.Always(oneColumn("int", "1"))
		}
		server := tdstest.Start(t, test.options)
		conn, err := Connect(t.Context(), configOf(t, login(server.Address())+test.keys), db.Session{})
		if err == nil {
			_, _, err = read(t.Context(), conn, "SELECT 1")
			conn.Close()
		}
		message := fmt.Sprint(err)
		if (err == nil) != (test.want == "") || !strings.Contains(message, test.want) || db.IsTransient(err) != test.transient || strings.Contains(message, "td5") {
			t.Errorf("%s: got %v, want %q", test.keys, err, test.want)
		}
		if err == nil && !strings.HasPrefix(server.Batches()[0], "SET DATEFORMAT ymd") {
			t.Errorf("the first batch was %s", server.Batches()[0])
		}
	}
}

func TestTheCertificateThatAServerMakesForItself(t *testing.T) {
	private, _ := rsa.GenerateKey(rand.Reader, 2048)
	template := &x509.Certificate{SerialNumber: big.NewInt(0x7a7b7c7d), SignatureAlgorithm: x509.SHA1WithRSA, NotAfter: time.Now().Add(time.Hour)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, &private.PublicKey, private)
	if err != nil {
		t.Fatal(err)
	}
	secure, path := serving(t, bytes.Replace(der, []byte("\x7a\x7b\x7c\x7d"), []byte("\xfa\x7b\x7c\x7d"), 1), private) // a negative serial number
	server := tdstest.Start(t, tdstest.Options{TLS: secure, Open: tdstest.Always(oneColumn("int", "1"))})
	for i, keys := range []string{"", "TrustServerCertificate=true", "Encrypt=true;Server Certificate=" + path} {
		connect(t, login(server.Address())+keys)
		if server.Encrypted.Load() != int64(i+1) {
			t.Errorf("with %q the rows would cross in clear", keys)
		}
	}
}

func TestAServerThatDoesNotAnswerIsTransient(t *testing.T) {
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	config := configOf(t, login(silent.Addr().String()))
	config.ConnectTimeout = 50 * time.Millisecond
	if _, err := Connect(t.Context(), config, db.Session{}); !db.IsTransient(err) || !strings.Contains(err.Error(), "no answer") {
		t.Errorf("silent: %v", err)
	}
	silent.Close()
	if _, err := Connect(t.Context(), config, db.Session{}); !db.IsTransient(err) {
		t.Errorf("closed: %v", err)
	}
}

func TestNamedInstanceIsFoundThroughTheBrowser(t *testing.T) {
	server := answering(t)
	_, port, _ := net.SplitHostPort(server.Address())
	// The Browser's port is fixed, so it is played over a pipe, with a reply as in MC-SQLR 2.2.5.
	dial := func(ctx context.Context, network, address string) (net.Conn, error) {
		if network == "tcp" && address == server.Address() {
			return (&net.Dialer{}).DialContext(ctx, network, address)
		}
		if network != "udp" || address != "127.0.0.1:1434" {
			return nil, fmt.Errorf("dialled %s %s", network, address)
		}
		client, browser := net.Pipe()
		go func() {
			defer browser.Close()
			list := "ServerName;H;InstanceName;OTHER;tcp;1;;ServerName;H;InstanceName;SQLEXPRESS;IsClustered;No;tcp;" + port + ";;"
			_, _ = browser.Read(make([]byte, 1))
			_, _ = browser.Write(append(binary.LittleEndian.AppendUint16([]byte{5}, uint16(len(list))), list...))
		}()
		return client, nil
	}
	conn, err := open(t.Context(), configOf(t, login(`127.0.0.1\sqlexpress`)), db.Session{}, dial)
	if err != nil {
		t.Fatal(err)
	}
	conn.Close()
	if _, err := open(t.Context(), configOf(t, login(`127.0.0.1\absent`)), db.Session{}, dial); err == nil || !strings.Contains(err.Error(), "SQL Server Browser") {
		t.Error(err)
	}
}
