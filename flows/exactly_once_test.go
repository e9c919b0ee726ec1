package flows_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/dev/testdb"
	"github.com/starflow-etl/starflow/values"
)

var storyCount = flag.Int("stories", 30, "how many seeds TestEveryRowArrivesOnce tries")

var stories, brokenCommits atomic.Int64

// Each seed gives a flow and a story of changes, runs, retries, broken commits and kills.
// After one clean run each sink must hold the stores' rows, each once.
func TestEveryRowArrivesOnce(t *testing.T) {
	warehouse := testdb.Postgres(t)
	t.Cleanup(func() {
		t.Log(brokenCommits.Load(), "commits were broken")
		if stories.Load() >= 20 && brokenCommits.Load() == 0 {
			t.Error("no commit was broken: the link no longer recognizes one")
		}
	})
	for seed := range *storyCount {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			stories.Add(1)
			s := newStory(t, seed, warehouse)
			for range 4 + s.IntN(5) {
				s.changeStores()
				s.attempt()
			}
			s.finish()
			for _, sink := range s.sinks {
				s.equal(sink.id+": "+strings.Join(s.rowsIn(sink), " "), sink.id+": "+strings.Join(s.rowsFor(sink), " "))
			}
		})
	}
}

type story struct {
	*project
	*generated
	warehouse string
	link      *commitLink
	stores    []string
	// copies are the folders of the project.
	copies []string
	now    time.Time
	lastID int
	runs   int
}

func newStory(t *testing.T, seed int, warehouse string) *story {
	s := &story{project: newProject(t, ""), warehouse: warehouse, link: newCommitLink(t, warehouse), now: time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)}
	s.generated = generate(rand.New(rand.NewPCG(uint64(seed), 1)), fmt.Sprintf("seed%d_", seed), s.dir)
	s.Environ = []string{"ENV_DW=" + s.link.url, "ENV_SAME_DW=" + strings.Replace(s.link.url, "127.0.0.1", "localhost", 1)}
	for _, name := range []string{"a", "b", "c"} {
		s.stores = append(s.stores, s.sqlite(name, "CREATE TABLE t (id INTEGER, at TIMESTAMP, v INTEGER); CREATE TABLE u (id INTEGER, at TIMESTAMP, v INTEGER)"))
	}
	// What was appended to plain files is known only to the project that did it.
	copies := []string{"one", "two"}
	if s.kind == oneJob || slices.ContainsFunc(s.sinks, func(sink generatedSink) bool { return sink.kind == "csv" }) {
		copies = copies[:1]
	}
	for _, name := range copies {
		s.write(name+"/flow.yaml", s.text)
		s.write(name+"/starflow.yaml", "variables: {STORES: "+asJSON(s.stores)+"}")
		s.copies = append(s.copies, filepath.Join(s.dir, name))
	}
	s.Log("\n" + s.text)
	for _, store := range s.stores {
		s.insert(store, s.now.Add(-24*time.Hour), 2)
	}
	return s
}

func (s *story) change(store, statement string) {
	s.Log(filepath.Base(store), statement)
	s.exec(store, statement)
}

func (s *story) insert(store string, at time.Time, rows int) {
	text := at.Format("'2006-01-02 15:04:05'")
	if at.IsZero() {
		text = "NULL"
	}
	for range rows {
		s.lastID++
		s.change(store, fmt.Sprintf("INSERT INTO %s VALUES (%d, %s, 0)", pick(s.Rand, s.tables...), s.lastID, text))
	}
}

// changeStores lets time pass, and makes only changes that the flow promises to follow.
func (s *story) changeStores() {
	if s.kind == oneJob {
		return
	}
	appends := slices.ContainsFunc(s.sinks, func(sink generatedSink) bool { return sink.mode == "append" })
	s.now = s.now.Add(pick(s.Rand, 0, time.Minute, 40*time.Minute, 5*time.Hour, 20*time.Hour))
	for range s.IntN(5) {
		store := pick(s.Rand, s.stores...)
		switch choice := s.IntN(7); {
		case choice == 0 && s.late:
			s.insert(store, s.now.Add(-30*time.Minute), 1)
		case choice == 1 && s.kind != byWindow:
			s.insert(store, time.Time{}, 1)
		case choice == 2 && !appends && s.kind != byWindow:
			s.change(store, fmt.Sprintf("UPDATE t SET v = v + 1, at = '%s' WHERE id = (SELECT min(id) FROM t)", s.now.Format(time.DateTime)))
		case choice == 3 && s.kind == inFull:
			s.change(store, "DELETE FROM t WHERE id = (SELECT max(id) FROM t) AND (SELECT count(*) FROM t) > 2 AND id > 6")
		default:
			s.insert(store, s.now, 1+s.IntN(2))
		}
	}
}

// order is one run, or the retry of one.
type order struct {
	Dir, Retry, Start, End string
	Now                    time.Time
	Environ, Sources       []string
}

func (o order) do(ctx context.Context) (*flows.Result, error) {
	flow, err := flows.Load(filepath.Join(o.Dir, "flow.yaml"))
	if err != nil {
		return nil, err
	}
	if o.Retry != "" {
		return flows.Retry(ctx, flow, o.Retry, flows.Options{Environ: o.Environ})
	}
	return flows.Run(ctx, flow, flows.Options{Environ: o.Environ, Now: o.Now, Start: o.Start, End: o.End, Sources: o.Sources, Trigger: flows.FromCommand})
}

const childOrder = "STARFLOW_TEST_ORDER"

func runAsChild(text string) {
	var o order
	_ = json.Unmarshal([]byte(text), &o)
	_, err := o.do(context.Background())
	fmt.Print(err)
	os.Exit(0)
}

func (s *story) newOrder() order {
	o := order{Dir: pick(s.Rand, s.copies...), Now: s.now, Environ: s.Environ}
	if s.kind == byWindow {
		o.Start, o.End = "2026-03-01", s.now.Format(time.DateOnly)
	}
	return o
}

// unfinished lists the runs of a copy that have left work, the newest first.
func (s *story) unfinished(dir string) (ids []string) {
	runs, err := flows.OpenHistory(dir).Runs(flows.RunFilter{})
	s.must(err)
	for _, run := range runs {
		if run.Status != flows.Succeeded {
			ids = append(ids, run.RunID)
		}
	}
	return ids
}

// attempt may fail, or be refused: only the end counts.
func (s *story) attempt() {
	o := s.newOrder()
	ids := s.unfinished(o.Dir)
	s.runs++
	switch {
	case len(ids) > 0 && (s.kind == oneJob || s.oneIn(3)):
		o.Retry = pick(s.Rand, ids...)
	case s.kind == oneJob && s.runs > 1:
		return
	case s.kind != oneJob && s.oneIn(6):
		o.Sources = []string{pick(s.Rand, "a", "b", "c")}
	}
	if s.oneIn(3) {
		store := pick(s.Rand, s.stores...)
		s.Log("offline:", filepath.Base(store))
		defer s.offline(store)()
	}
	broken := &trip{skip: pick(s.Rand, 0, 0, 0, 1, 1, 2, 3), arrives: s.oneIn(2), then: func() {}}
	how := pick(s.Rand, "whole", "cut", "killed", "beside the other copy")
	s.Logf("at %s in %s: retry %q, sources %v, %s after %d commits, arriving: %v", o.Now, filepath.Base(o.Dir), o.Retry, o.Sources, how, broken.skip, broken.arrives)
	defer s.link.arm(nil)
	switch {
	case how == "killed":
		s.runUntilKilled(o, broken)
		return
	case how == "cut":
		s.link.arm(broken)
	case how != "whole" && len(s.copies) > 1:
		other, ended := s.newOrder(), make(chan struct{})
		other.Dir = s.copies[1-slices.Index(s.copies, o.Dir)]
		go func() {
			defer close(ended)
			s.report(other.do(s.Context()))
		}()
		defer func() { <-ended }()
	}
	s.report(o.do(s.Context()))
}

func (s *story) report(result *flows.Result, err error) {
	if result != nil {
		s.Log("  ", result.RunID, result.Status, err)
	}
	if err != nil && strings.Contains(err.Error(), "internal error") {
		s.Error(err)
	}
}

func (s *story) runUntilKilled(o order, broken *trip) {
	ctx, kill := context.WithCancel(s.Context())
	defer kill()
	child, ended := exec.CommandContext(ctx, os.Args[0]), make(chan struct{})
	child.Env = append(os.Environ(), childOrder+"="+asJSON(o), "TMPDIR="+s.dir)
	broken.then = func() {
		kill()
		<-ended
	}
	s.link.arm(broken)
	said, err := child.CombinedOutput()
	close(ended)
	s.Log("  ", string(said), err)
	if ctx.Err() == nil {
		s.must(err)
	}
}

func (s *story) finish() {
	if s.kind == byWindow {
		s.now = s.now.Add(24 * time.Hour)
	}
	o := s.newOrder()
	if s.kind == oneJob {
		o.Retry = append(s.unfinished(o.Dir), "")[0]
		if o.Retry == "" {
			return
		}
	}
	result, err := o.do(s.Context())
	if errors.Is(err, flows.ErrNothingToRetry) {
		return
	}
	s.must(err)
	s.equal(result.Status, flows.Succeeded)
}

func (s *story) rowsFor(sink generatedSink) (rows []string) {
	for _, store := range s.stores {
		rows = append(rows, testdb.Rows(s.T, store, "SELECT id, v FROM (SELECT * FROM t UNION ALL SELECT * FROM u) WHERE "+map[bool]string{true: "id % 2 = 0", false: "true"}[sink.even])...)
	}
	return inOrder(rows)
}

func (s *story) rowsIn(sink generatedSink) (rows []string) {
	if sink.kind == "table" {
		return inOrder(testdb.Rows(s.T, s.warehouse, "SELECT id, v FROM "+sink.place))
	}
	s.write("flow.yaml", fmt.Sprintf("nodes: [{id: rows, type: read, format: %s, path: %s}]", sink.kind, sink.place))
	s.Until, s.Preview = "rows", 1000
	for _, row := range s.run().Preview.Rows {
		id, _ := row.Get("id")
		v, _ := row.Get("v")
		rows = append(rows, values.Text(id)+"|"+values.Text(v))
	}
	return inOrder(rows)
}

func inOrder(rows []string) []string {
	slices.SortFunc(rows, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	return rows
}
