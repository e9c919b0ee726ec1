package httpcall

import (
	"net/http"
	"net/url"
	"testing"
)

func parse(t *testing.T, text string) *url.URL {
	u, err := url.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func TestCovers(t *testing.T) {
	for _, c := range []struct {
		entry, url string
		want       bool
	}{
		{"localhost", "https://LOCALHOST.:8443/a", true},
		{"localhost", "https://api.localhost", false},
		{"localhost:443", "https://localhost", true},
		{"localhost:443", "http://localhost", false},
		{"*.localhost", "https://a.b.localhost", true},
		{"*.localhost", "https://localhost", false},
		{"*.a.localhost", "https://ba.localhost", false},
		{"[::1]:81", "http://[::1]:81", true},
		{"*", "http://localhost", false},
		{"", "http:///a", false},
	} {
		if got := covers(c.entry, parse(t, c.url)); got != c.want {
			t.Errorf("covers(%q, %s) = %v", c.entry, c.url, got)
		}
	}
}

func TestSameServer(t *testing.T) {
	for to, want := range map[string]bool{
		"http://localhost:80/b": true, "https://localhost": true, "https://localhost:80": false, "http://a.localhost": false,
	} {
		if got := sameServer(parse(t, "http://localhost/a"), parse(t, to)); got != want {
			t.Errorf("to %s: %v", to, got)
		}
	}
	if sameServer(parse(t, "https://localhost"), parse(t, "http://localhost")) {
		t.Error("credentials follow a redirect from https to http")
	}
}

// Go never uses a proxy for loopback, so no call to a test server could show this.
func TestClientHasNoProxy(t *testing.T) {
	if newClient(Request{}).Transport.(*http.Transport).Proxy != nil {
		t.Error("the client consults a proxy")
	}
}
