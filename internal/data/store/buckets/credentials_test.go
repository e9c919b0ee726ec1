package buckets

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/starflow-etl/starflow/internal/data/store/buckettest"
)

// The clients read the process's environment themselves, too.
func TestTheRealEnvironmentIsEnough(t *testing.T) {
	for name, start := range buckettest.Kinds() {
		t.Run(name, func(t *testing.T) {
			server := start(t, nil)
			for _, setting := range server.Environ {
				name, value, _ := strings.Cut(setting, "=")
				t.Setenv(name, value)
			}
			s := open(t, server.URL, server.Environ)
			must(t, s.Put(t.Context(), "a", strings.NewReader("text")))
			expect(t, "content", text(t, s, "a"), "text")
		})
	}
}

// putWith writes a file under a project's settings.
func putWith(t *testing.T, server buckettest.Server, settings map[string]string) error {
	opener := &Opener{Settings: func(string) (map[string]string, error) { return settings, nil }}
	defer opener.Close()
	s, err := opener.Open(t.Context(), server.URL)
	must(t, err)
	return s.Put(t.Context(), "a", strings.NewReader("text"))
}

func TestAGoogleKeyIsTradedForAToken(t *testing.T) {
	var sent atomic.Value
	server := buckettest.GCS(t, func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path != "/token" {
			sent.Store(r.Header.Get("Authorization"))
			return false
		}
		fmt.Fprint(w, `{"access_token": "granted", "token_type": "Bearer", "expires_in": 3600}`)
		return true
	})
	private, err := rsa.GenerateKey(rand.Reader, 1024)
	must(t, err)
	key, err := json.Marshal(map[string]string{
		"type": "service_account", "client_email": "loader@project.example", "token_uri": server.Endpoint + "/token",
		"private_key": string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(private)})),
	})
	must(t, err)
	must(t, putWith(t, server, map[string]string{"endpoint": server.Endpoint, "credentials": string(key)}))
	expect(t, "token", sent.Load(), "Bearer granted")
}

func TestAzureTakesAKeyOrASignature(t *testing.T) {
	var sent atomic.Value
	server := buckettest.Azure(t, func(_ http.ResponseWriter, r *http.Request) bool {
		scheme, _, _ := strings.Cut(r.Header.Get("Authorization"), ":")
		sent.Store(scheme + r.URL.Query().Get("sig"))
		return false
	})
	must(t, putWith(t, server, map[string]string{"endpoint": server.Endpoint, "account": "devaccount", "account_key": "a2V5"}))
	expect(t, "key", sent.Load(), "SharedKey devaccount")
	must(t, putWith(t, server, map[string]string{"endpoint": server.Endpoint, "sas_token": "?sv=2025&sig=a%2Bb"}))
	expect(t, "signature", sent.Load(), "a+b")
}
