package studio

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/app/server"
)

const testToken = "test-token"

// patience is how long a test waits for what must happen, on however busy a machine.
const patience = 3 * time.Minute

type files map[string]string

type object = map[string]any

// site is a project, with Studio serving it.
type site struct {
	testing.TB
	dir, url string
	server   *server.Server
	link     *link
}

// link stands between the browser and the server, and can be slow, down, or lead to a new server.
type link struct {
	handler atomic.Pointer[http.Handler]
	down    atomic.Bool
	// gate is locked while the answers are held up.
	gate sync.RWMutex
}

func (l *link) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	l.gate.RLock()
	handler := *l.handler.Load()
	l.gate.RUnlock()
	if l.down.Load() {
		panic(http.ErrAbortHandler)
	}
	handler.ServeHTTP(w, r)
}

// restart puts a new Studio, which remembers nothing, behind the link.
func (s *site) restart(token string) {
	s.server = server.New(server.Config{Dir: s.dir, Options: flows.Options{Environ: []string{}}})
	s.link.handler.Store(new(New(s.server, Options{Token: token, Hosts: []string{"etl.example"}, Now: time.Now})))
}

func newSite(t testing.TB, project files) *site {
	t.Helper()
	s := &site{TB: t, dir: filepath.Join(t.TempDir(), "shop")}
	s.write(projectFile, "")
	for name, text := range project {
		s.write(name, text)
	}
	return s.serve()
}

func (s *site) serve() *site {
	s.link = &link{}
	s.restart(testToken)
	web := httptest.NewServer(s.link)
	s.Cleanup(func() {
		web.CloseClientConnections()
		web.Close()
	})
	s.url = web.URL
	return s
}

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) write(name, text string) {
	s.Helper()
	path := filepath.Join(s.dir, name)
	s.must(os.MkdirAll(filepath.Dir(path), 0o755))
	s.must(os.WriteFile(path, []byte(text), 0o644))
}

func (s *site) read(name string) string {
	s.Helper()
	text, err := os.ReadFile(filepath.Join(s.dir, name))
	s.must(err)
	return string(text)
}

func (s *site) holds(name, want string) {
	s.Helper()
	if got := s.read(name); got != want {
		s.Fatalf("%s holds\n%s\nwant\n%s", name, got, want)
	}
}

// send makes a request such as "GET /api/flows", with the token unless headers say otherwise.
func (s *site) send(request string, body any, headers ...string) (status int, answer string, header http.Header) {
	s.Helper()
	data, err := json.Marshal(body)
	s.must(err)
	method, path, _ := strings.Cut(request, " ")
	r, err := http.NewRequestWithContext(s.Context(), method, s.url+path, bytes.NewReader(data))
	s.must(err)
	r.Header.Set("Authorization", "Bearer "+testToken)
	for i := 0; i < len(headers); i += 2 {
		if r.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	response, err := http.DefaultClient.Do(r)
	s.must(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	s.must(err)
	return response.StatusCode, string(text), response.Header
}

// call makes a request that must succeed, and decodes its answer unless into is nil.
func (s *site) call(request string, body, into any) string {
	s.Helper()
	status, answer, _ := s.send(request, body)
	if status != http.StatusOK {
		s.Fatalf("%s: %d %s", request, status, answer)
	}
	if into != nil {
		s.must(json.Unmarshal([]byte(answer), into))
	}
	return answer
}

func (s *site) refuses(request string, body any, status int, reason string) {
	s.Helper()
	if got, answer, _ := s.send(request, body); got != status || !strings.Contains(answer, reason) {
		s.Errorf("%s %.200v: got %d %s, want %d and %q", request, body, got, answer, status, reason)
	}
}

// run starts a run, and returns its id and its events once it has ended.
func (s *site) run(body object) (id, events string) {
	s.Helper()
	var run started
	s.call("POST /api/runs", body, &run)
	return run.RunID, s.call("GET /api/runs/"+run.RunID+"/events", nil, nil)
}

func (s *site) contains(text string, wanted ...string) {
	s.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			s.Errorf("%q is not in\n%s", want, text)
		}
	}
}
