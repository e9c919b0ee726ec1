package flows_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow/memory"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
	"github.com/starflow-etl/starflow/nodes"
)

func TestMain(m *testing.M) {
	if order := os.Getenv(childOrder); order != "" {
		runAsChild(order)
	}
	testdb.Main(m)
}

// project is a folder with flow.yaml in it. Its runs have a fixed clock, and must leak no Arrow memory.
type project struct {
	*testing.T
	dir   string
	types []nodes.Type
	flows.Options
	log bytes.Buffer
}

// newProject writes flow.yaml and then, after `-- name --` lines, other files.
func newProject(t *testing.T, files string, replacements ...string) *project {
	p := &project{T: t, dir: t.TempDir()}
	p.Environ, p.Now = []string{}, time.Date(2026, 3, 20, 12, 0, 0, 0, time.UTC)
	p.Logger = slog.New(slog.NewTextHandler(&p.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	archive := txtar.Parse([]byte(strings.NewReplacer(replacements...).Replace(files)))
	p.write("flow.yaml", string(archive.Comment))
	for _, file := range archive.Files {
		p.write(file.Name, string(file.Data))
	}
	return p
}

func (p *project) write(name, text string) {
	path := filepath.Join(p.dir, name)
	p.must(os.MkdirAll(filepath.Dir(path), 0o755))
	p.must(os.WriteFile(path, []byte(text), 0o644))
}

// edit replaces a piece of flow.yaml.
func (p *project) edit(old, replacement string) {
	p.Helper()
	text, err := os.ReadFile(filepath.Join(p.dir, "flow.yaml"))
	if p.must(err); !bytes.Contains(text, []byte(old)) {
		p.Fatalf("flow.yaml has no %q", old)
	}
	p.write("flow.yaml", strings.Replace(string(text), old, replacement, 1))
}

func (p *project) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) load() *flows.Flow {
	p.Helper()
	flow, err := flows.Load(filepath.Join(p.dir, "flow.yaml"), p.types...)
	p.must(err)
	return flow
}

func (p *project) try() (*flows.Result, error) {
	p.Helper()
	return p.tryFile("flow.yaml")
}

func (p *project) tryFile(name string) (*flows.Result, error) {
	p.Helper()
	flow, err := flows.Load(filepath.Join(p.dir, name), p.types...)
	if err != nil {
		return nil, err
	}
	options, checked := p.Options, memory.NewCheckedAllocator(memory.DefaultAllocator)
	options.Allocator = checked
	defer checked.AssertSize(p.T, 0)
	return flows.Run(p.Context(), flow, options)
}

// run requires a status, by default Succeeded.
func (p *project) run(status ...flows.Status) *flows.Result {
	p.Helper()
	result, err := p.try()
	if p.must(err); result.Status != append(status, flows.Succeeded)[0] {
		p.Fatalf("the run ended as %s", asJSON(result))
	}
	return result
}

// fails requires an error that holds each piece.
func (p *project) fails(pieces ...string) (*flows.Result, flows.Error) {
	p.Helper()
	result, err := p.try()
	if err == nil {
		p.Fatalf("the run did not fail: %s", asJSON(result))
	}
	p.contains(err.Error(), pieces...)
	return result, *err.(*flows.Error) //nolint:errorlint // the package promises this very type
}

// refused requires that the flow is found invalid.
func (p *project) refused(pieces ...string) {
	p.Helper()
	if _, err := p.fails(pieces...); !err.Invalid {
		p.Errorf("the error does not mark the flow as invalid: %v", err)
	}
}

// check returns what `starflow check` would print.
func (p *project) check() string {
	p.Helper()
	flow, err := flows.Load(filepath.Join(p.dir, "flow.yaml"), p.types...)
	if err != nil {
		return err.Error()
	}
	return textOf(flows.Check(flow, p.Options))
}

func (p *project) contains(text string, pieces ...string) {
	p.Helper()
	text = strings.ReplaceAll(text, p.dir+string(filepath.Separator), "")
	for _, piece := range pieces {
		if !strings.Contains(text, piece) {
			p.Errorf("want %q in:\n%s", piece, text)
		}
	}
}

func (p *project) lacks(text string, pieces ...string) {
	p.Helper()
	for _, piece := range pieces {
		if strings.Contains(text, piece) {
			p.Errorf("want no %q in:\n%s", piece, text)
		}
	}
}

func (p *project) equal(got, want any) {
	p.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		p.Errorf("got  %v\nwant %v", got, want)
	}
}

// holds compares a query's rows, joined by spaces.
func (p *project) holds(address, query, want string) {
	p.Helper()
	p.equal(strings.Join(testdb.Rows(p.T, address, query), " "), want)
}

func (p *project) exec(address, statements string) {
	p.Helper()
	testdb.Exec(p.T, address, statements)
}

// sqlite returns the URL of a file in the project, after running any statements on it.
func (p *project) sqlite(name string, statements ...string) string {
	p.Helper()
	address := "sqlite:" + filepath.Join(p.dir, name+".db")
	for _, statement := range statements {
		p.exec(address, statement)
	}
	return address
}

func textOf(problems []flows.Problem) string { return (&flows.Error{Problems: problems}).Error() }

func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

// eachEngine runs a test with a fresh database of each kind.
func eachEngine(t *testing.T, test func(t *testing.T, address string)) {
	for name, fresh := range map[string]func(testing.TB) string{"postgres": testdb.Postgres, "mysql": testdb.MySQL, "sqlite": testdb.SQLite} {
		t.Run(name, func(t *testing.T) { test(t, fresh(t)) })
	}
}
