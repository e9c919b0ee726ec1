package host_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/host"
)

// TestTokenIsFetchedThroughTheParent also shows that a reply near the size limit fits the sandbox.
func TestTokenIsFetchedThroughTheParent(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `{"access_token": "token-of-%s", "padding": "%s"}`, r.PostFormValue("client"), strings.Repeat("x", 15<<20))
	}))
	defer server.Close()
	script := host.Script{Path: "login.py", Source: `import requests
token = requests.post(URL, data={"client": "etl"}).json()["access_token"]
print(token)
variables = {"Token": token}`}
	request := host.Request{Variables: map[string]any{"URL": server.URL}}

	var events []string
	_, err := host.Run(t.Context(), script, host.Options{
		AllowHosts: []string{server.Listener.Addr().String()},
		Secret:     func(value string) { events = append(events, "secret "+value) },
		Print:      func(line string) { events = append(events, "print "+line) },
	}, request)
	if want := []string{"secret token-of-etl", "print token-of-etl"}; err != nil || !slices.Equal(events, want) {
		t.Errorf("got %q, %v", events, err)
	}

	_, err = host.Run(t.Context(), script, host.Options{}, request)
	if err == nil || !strings.Contains(err.Error(), "login.py:2") || !strings.Contains(err.Error(), "allow_hosts") {
		t.Errorf("with no hosts listed: %v", err)
	}
}
