package requests_test

import (
	"compress/gzip"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/pytest"
	"github.com/starflow-etl/starflow/starlib"
	"github.com/starflow-etl/starflow/starlib/internal/httpcall"
)

// api answers as its query says: with a status, headers and a body, or else with what it was sent.
func api(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	for _, header := range query["header"] {
		name, value, _ := strings.Cut(header, ": ")
		w.Header().Add(name, value)
	}
	switch r.URL.Path {
	case "/reply":
		status, err := strconv.Atoi(query.Get("status"))
		if err == nil {
			w.WriteHeader(status)
		}
		fmt.Fprint(w, query.Get("body"))
	case "/loop":
		http.Redirect(w, r, "/loop", http.StatusFound)
	case "/stall":
		<-r.Context().Done()
	case "/zeros":
		size, _ := strconv.Atoi(query.Get("size"))
		w.Header().Set("Content-Encoding", "gzip")
		packed := gzip.NewWriter(w)
		defer packed.Close()
		_, _ = packed.Write(make([]byte, size))
	default:
		body, _ := io.ReadAll(r.Body)
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		fmt.Fprint(w, r.Method, " ", r.RequestURI)
		for _, name := range []string{"Content-Type", "Authorization", "X-Key", "Cookie"} {
			if value := r.Header.Get(name); value != "" {
				fmt.Fprint(w, " | ", name, ": ", value)
			}
		}
		fmt.Fprintf(w, " | %s", body)
	}
}

type server struct {
	*httptest.Server
	calls atomic.Int32
}

func serve(t *testing.T, start func(*httptest.Server)) *server {
	s := &server{}
	s.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.calls.Add(1)
		api(w, r)
	}))
	s.Config.ErrorLog = log.New(io.Discard, "", 0)
	start(s.Server)
	t.Cleanup(s.Close)
	return s
}

func (s *server) address() string { return s.Listener.Addr().String() }

// script starts a run in which BASE and OTHER are the URLs of two servers.
func script(t *testing.T, base, other *server, allowHosts ...string) *pytest.Session {
	s := pytest.NewSession(t, starlib.Library())
	s.Services = starlib.Services(allowHosts)
	s.Main.Set("BASE", py.Str(base.URL))
	s.Main.Set("OTHER", py.Str(other.URL))
	s.Eval(`
import requests
def redirect(to, status=302, **options):
    return requests.post(BASE + "/reply", params={"status": status, "header": "Location: " + to}, **options)
def tolerant(call):
    try:
        return call()
    except BaseException:
        return "caught"
`)
	return s
}

func expect(t *testing.T, s *pytest.Session, source, want string) {
	t.Helper()
	if got := s.Eval(source); !strings.Contains(got, want) {
		t.Errorf("%s\n got %s\nwant %s", source, got, want)
	}
}

// TestCalls compares with the requests library. To record testdata/calls.py, serve api on
// loopback and put its URL in the environment as ENV_BASE.
func TestCalls(t *testing.T) {
	base := serve(t, (*httptest.Server).Start)
	s := pytest.NewSession(t, starlib.Library())
	s.Services, s.Thread.Env["ENV_BASE"] = starlib.Services([]string{"127.0.0.1"}), base.URL
	s.Check("testdata/calls.py")
}

func TestOnlyListedHostsAreCalled(t *testing.T) {
	base, other := serve(t, (*httptest.Server).Start), serve(t, (*httptest.Server).Start)
	expect(t, script(t, base, other), `tolerant(lambda: requests.get(OTHER))`, "the requests module is off")
	expect(t, script(t, base, other, "localhost"), `requests.get(OTHER)`, "is not in the node's allow_hosts")
	s := script(t, base, other, base.address())
	for _, call := range []string{
		`requests.get(OTHER)`,
		`requests.get(OTHER.replace("//", "//" + BASE[7:] + "@"))`,
		`requests.get(OTHER.replace("127.0.0.1", "localhost"))`,
		`redirect(OTHER)`,
	} {
		expect(t, s, "tolerant(lambda: "+call+")", "is not in the node's allow_hosts")
	}
	expect(t, s, `redirect(BASE.replace("http", "ftp"))`, "only http and https")
	expect(t, s, `requests.get(BASE, headers={"Host": OTHER[7:]})`, "Host header")
	expect(t, s, `requests.get(BASE, proxies={"http": OTHER})`, "proxies")
	expect(t, s, `redirect(OTHER, allow_redirects=False).status_code`, "302")
	if n := other.calls.Load(); n != 0 {
		t.Errorf("the server that is not listed got %d calls", n)
	}
}

func TestCredentialsStayWithTheirServer(t *testing.T) {
	base, other := serve(t, (*httptest.Server).Start), serve(t, (*httptest.Server).Start)
	s := script(t, base, other, base.address(), other.address())
	const credentials = `auth=("u", "p"), headers={"X-Key": "k"}, cookies={"c": "1"}, data={"secret": "s"}`
	expect(t, s, `redirect(BASE, `+credentials+`).text`, `'GET / | Authorization: Basic dTpw | X-Key: k | Cookie: c=1 | '`)
	expect(t, s, `redirect(OTHER, `+credentials+`).text`, `'GET / | '`)
	expect(t, s, `tolerant(lambda: redirect(OTHER, 307, `+credentials+`))`, "body to be sent on to "+other.address())
	if n := other.calls.Load(); n != 1 {
		t.Errorf("the second server got %d calls, want 1", n)
	}
}

func TestLimits(t *testing.T) {
	base := serve(t, (*httptest.Server).Start)
	s := script(t, base, base, base.address())
	s.Main.Set("LIMIT", py.Int(httpcall.MaxBody))
	expect(t, s, `len(requests.get(BASE + "/zeros", {"size": LIMIT}).content) == LIMIT`, "True")
	expect(t, s, `tolerant(lambda: requests.get(BASE + "/zeros", {"size": LIMIT + 1}))`, "larger than the limit of 16 MiB")
	expect(t, s, `requests.post(BASE, b"x" * (LIMIT + 1))`, "larger than the limit of 16 MiB")
	expect(t, s, `requests.get(BASE + "/stall", timeout=0.05)`, "Timeout: ")
	expect(t, s, `tolerant(lambda: requests.get(BASE + "/stall", timeout=(0.02, 0.02)))`, "caught")
}

func TestCertificatesAreChecked(t *testing.T) {
	base := serve(t, (*httptest.Server).StartTLS)
	s := script(t, base, base, base.address())
	expect(t, s, `requests.get(BASE)`, "SSLError: ")
	expect(t, s, `import urllib3; urllib3.disable_warnings(urllib3.exceptions.InsecureRequestWarning); requests.get(BASE, verify=False)`, "<Response [200]>")
}

func TestFailureLeavesOutTheURL(t *testing.T) {
	base := serve(t, func(s *httptest.Server) {
		s.Config.Handler = http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
		s.Start()
	})
	got := script(t, base, base, base.address()).Eval(`requests.get(BASE, {"key": "k-123456"})`)
	if !strings.HasPrefix(got, "ConnectionError: ") || strings.Contains(got, "k-123456") {
		t.Error(got)
	}
}

func TestTokensAreMasked(t *testing.T) {
	base := serve(t, (*httptest.Server).Start)
	s := script(t, base, base, base.address())
	s.Eval(`
for body in [
    '{"access_token": "s-1", "token_type": "Bearer", "nextPageToken": "page", "data": [{"Refresh-Token": "s-2", "nome": "loja"}]}',
    '{"token": {"value": "Bearer s-3", "expira": "amanha"}, "apiKey": "s-4"}', 'access_token=s%2D5&scope=read', '"eyJhIjox.e30.s-6"',
]:
    requests.get(BASE + "/reply", {"body": body})
requests.get(BASE + "/reply", {"header": ["X-Auth-Token: s-7", "Set-Cookie: id=s-8-0123456789abcdef", "Set-Cookie: lang=pt-BR"]}, auth=("u", "s-9"))
`)
	slices.Sort(s.Secrets)
	want := []string{
		"Basic dTpzLTk=", "Bearer s-3", "dTpzLTk=", "eyJhIjox.e30.s-6",
		"s-1", "s-2", "s-3", "s-4", "s-5", "s-7", "s-8-0123456789abcdef", "s-9",
	}
	if !slices.Equal(s.Secrets, want) {
		t.Errorf(" got %q\nwant %q", s.Secrets, want)
	}
}
