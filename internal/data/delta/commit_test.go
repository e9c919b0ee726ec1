package delta

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/data/store"
)

// Each pair of loads begins from one version, and the first commits first.
func TestOverlappingLoads(t *testing.T) {
	f := newFixture(t)
	type load struct {
		spec Spec
		rows string
	}
	row := func(spec Spec, id int, value string) load {
		return load{spec, fmt.Sprintf("SELECT %d AS id, '%s' AS value", id, value)}
	}
	for name, c := range map[string]struct {
		absent        bool
		first, second load
		want          string
	}{
		"two creations":            {true, row(appending, 2, "a"), row(appending, 3, "b"), "2|a; 3|b"},
		"two creations by merge":   {true, row(merging("id"), 2, "a"), row(merging("id"), 2, "b"), "2|b"},
		"two appends":              {false, row(appending, 2, "a"), row(appending, 3, "b"), "1|old; 2|a; 3|b"},
		"two merges of a new key":  {false, row(merging("id"), 2, "a"), row(merging("id"), 2, "b"), "1|old; 2|b"},
		"two merges of one file":   {false, row(merging("id"), 1, "a"), row(merging("id"), 1, "b"), "1|b"},
		"an append and a merge":    {false, row(appending, 2, "a"), row(merging("id"), 2, "b"), "1|old; 2|b"},
		"two overwrites":           {false, row(overwriting, 2, "a"), row(overwriting, 3, "b"), "3|b"},
		"an append and overwrite":  {false, row(appending, 2, "a"), row(overwriting, 3, "b"), "2|a; 3|b"},
		"an overwrite and a merge": {false, row(overwriting, 2, "a"), row(merging("id"), 1, "b"), "1|b; 2|a"},
		"two new columns":          {false, load{appending, "SELECT 2 AS x"}, load{appending, "SELECT 3 AS y"}, "1|old|NULL|NULL; NULL|NULL|2|NULL; NULL|NULL|NULL|3"},
		"other partitions":         {false, row(overwriting.by("value"), 2, "a"), row(appending, 3, "b"), "2|a; 3|b"},
		"an append and a widening": {false, row(appending, 2, "a"), row(appending, 1<<40, "b"), "1099511627776|b; 1|old; 2|a"},
	} {
		f := f.fresh()
		if !c.absent {
			f.write(appending, "SELECT 1 AS id, 'old' AS value")
		}
		second := must(f.start(c.second.spec, c.second.rows))
		f.write(c.first.spec, c.first.rows)
		f.finish(second, nil)
		f.expect(name, f.rows(), c.want)
		s := f.snapshot()
		f.expect(name+" leaves no stray file", f.onDisk(), fmt.Sprint(len(s.Files)+len(s.tombstones)))
	}
}

func TestConcurrentWriters(t *testing.T) {
	f := newFixture(t)
	var writers sync.WaitGroup
	for writer := range 4 {
		writers.Go(func() {
			for round := range 2 {
				spec := merging("writer", "round")
				if writer == 0 {
					spec = appending
				}
				if got := f.try(spec, fmt.Sprintf("SELECT %d AS writer, %d AS round", writer, round)); strings.HasPrefix(got, "error") {
					t.Error(got)
				}
				if _, err := f.table().Compact(t.Context()); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	f.expect("rows", f.query("SELECT count(*), count(DISTINCT t) FROM t"), "8|8")
}

func TestAppendsDoNotConflict(t *testing.T) {
	f := newFixture(t)
	f.write(appending, "SELECT 1 AS id")
	slow := must(f.start(appending, "SELECT 2 AS id"))
	defer slow.Abort()
	f.write(appending, "SELECT 3 AS id")
	if _, err := slow.tx.Commit(t.Context(), "WRITE"); err != nil {
		t.Error(err)
	}
	f.expect("rows", f.query("SELECT sum(id) FROM t"), "6")
}

func TestTransactionConflicts(t *testing.T) {
	f := newFixture(t)
	f.write(appending, "SELECT 1 AS id")
	deleting, blind := must(f.table().Begin(t.Context())), must(f.table().Begin(t.Context()))
	_ = deleting.Remove(0)
	_ = blind.addQuery(t.Context(), "SELECT 3 AS id")
	f.write(appending, "SELECT 2 AS id")
	if _, err := deleting.Commit(t.Context(), "DELETE"); !errors.Is(err, ErrConflict) {
		t.Errorf("a delete beside an append: %v", err)
	}
	if err := f.table().Drop(t.Context()); err != nil {
		t.Fatal(err)
	}
	if _, err := blind.Commit(t.Context(), "WRITE"); err == nil {
		t.Error("an append to a table that was dropped succeeded")
	}
	if _, err := os.Stat(f.folder); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the folder: %v", err)
	}
}

// overtaken is a store in which another writer takes a version just before its first commit does.
type overtaken struct {
	store.Store
	other func()
}

func (s overtaken) PutIfAbsent(ctx context.Context, key string, content io.Reader) error {
	s.other()
	return s.Store.PutIfAbsent(ctx, key, content)
}

func TestVersionTakenAtTheLastMoment(t *testing.T) {
	f := newFixture(t)
	for want, spec := range map[string]Spec{"1|a; 1|b": appending, "1|b": merging("id")} {
		f := f.fresh()
		f.write(appending, "SELECT 1 AS id, '' AS value WHERE false")
		other := sync.OnceFunc(func() { f.write(appending, "SELECT 1 AS id, 'a' AS value") })
		rows := must(f.env.query(t.Context(), "SELECT 1 AS id, 'b' AS value"))
		f.finish(Open(f.env, overtaken{store.Folder(f.folder), other}).Load(t.Context(), spec, rows))
		rows.Release()
		f.expect("rows", fmt.Sprint(f.snapshot().Version, " ", f.rows()), "2 "+want)
	}
}

// failing is a store that makes only some changes, as a process does that is then killed.
type failing struct {
	store.Store
	left *atomic.Int64
	// losesReply means that the change at which it fails is still made.
	losesReply bool
}

func (s failing) change(do func() error) error {
	left := s.left.Add(-1)
	if left >= 0 {
		return do()
	} else if left == -1 && s.losesReply {
		_ = do()
	}
	return errors.New("killed")
}

func (s failing) Put(ctx context.Context, key string, content io.Reader) error {
	return s.change(func() error { return s.Store.Put(ctx, key, content) })
}

func (s failing) PutIfAbsent(ctx context.Context, key string, content io.Reader) error {
	return s.change(func() error { return s.Store.PutIfAbsent(ctx, key, content) })
}

func (s failing) Move(ctx context.Context, key, path string) error {
	return s.change(func() error { return s.Store.Move(ctx, key, path) })
}

func (s failing) Delete(ctx context.Context, key string) error {
	return s.change(func() error { return s.Store.Delete(ctx, key) })
}

func TestWorkCutShortAtEachStep(t *testing.T) {
	f := newFixture(t)
	merge := func(table *Table) error {
		rows := must(f.env.query(t.Context(), "SELECT range AS p, 'new' AS value FROM range(2)"))
		defer rows.Release()
		l, err := table.Load(t.Context(), merging("p"), rows)
		if err == nil {
			defer l.Abort()
			_, err = l.Commit(t.Context())
		}
		return err
	}
	for _, c := range []struct {
		work       func(*Table) error
		losesReply bool
		after      string
	}{
		{merge, false, "0|new; 1|new"}, {merge, true, "0|new; 1|new"},
		{func(table *Table) error { return table.Drop(t.Context()) }, false, "error: there is no Delta table"},
	} {
		for steps, done := int64(0), false; !done; steps++ {
			f := f.fresh()
			f.write(appending.by("p"), "SELECT 0 AS p, 'old' AS value")
			left := &atomic.Int64{}
			left.Store(steps)
			done = c.work(Open(f.env, failing{store.Folder(f.folder), left, c.losesReply})) == nil
			if got := f.rows(); done || got != "0|old" {
				f.expect(fmt.Sprint("after ", steps), got, c.after)
			}
			f.write(overwriting, "SELECT 5 AS p, 'next' AS value")
			f.expect("the next write", f.rows(), "5|next")
		}
	}
}

func TestCompactAndVacuum(t *testing.T) {
	f := newFixture(t)
	ctx, now := t.Context(), time.Now()
	f.env.Clock = func() time.Time { return now }
	f.write(appending.by("p"), "SELECT range AS p, 0 AS n FROM range(2)")
	f.configure(`"delta.checkpointInterval":"2"`)
	f.write(appending, "SELECT 1 AS p, 1 AS n")
	f.expect("compact", must(f.table().Compact(ctx)), "{2 2 1}")
	f.expect("again", must(f.table().Compact(ctx)), "{2 0 0}")
	inner := f
	inner.folder = filepath.Join(f.folder, "inner")
	inner.write(appending, "SELECT 1 AS n")
	_ = os.WriteFile(filepath.Join(f.folder, "notes.txt"), nil, 0o600)
	working := must(f.start(appending, "SELECT 7 AS p, 7 AS n"))

	vacuum := func(options VacuumOptions) string {
		files, err := f.table().Vacuum(ctx, options)
		if err != nil {
			return "error: " + err.Error()
		}
		return fmt.Sprint(len(files), " of ", f.onDisk())
	}
	f.expect("too soon", vacuum(VacuumOptions{}), "0 of 5")
	f.expect("too short", vacuum(VacuumOptions{Retain: new(time.Hour)}), "error: --force")
	now = now.Add(8 * 24 * time.Hour)
	f.expect("longer", vacuum(VacuumOptions{Retain: new(10 * 24 * time.Hour)}), "0 of 5")
	f.expect("dry", vacuum(VacuumOptions{DryRun: true}), "3 of 5")
	f.expect("due", vacuum(VacuumOptions{}), "3 of 2")
	f.expect("a writer whose file was taken", f.finish(working, nil), "error: has gone before its commit")
	f.expect("an old version", f.over(f.table().At(ctx, 1))("FROM t"), "error: vacuum removes")
	now = now.Add(30 * 24 * time.Hour)
	f.expect("the log", vacuum(VacuumOptions{}), "2 of 2")
	f.expect("history", len(must(f.table().History(ctx, 0))), "1")
	f.expect("rows", f.rows(), "0|0; 1|0; 1|1")

	lake := Lake{f.env, store.Folder(filepath.Dir(f.folder))}
	f.expect("tables", must(lake.Tables(ctx)), "[table table.inner]")
	f.expect("drop", f.table().Drop(ctx), "<nil>")
	f.expect("spares what is not its own", fmt.Sprint(must(lake.Tables(ctx)), inner.rows(), len(must(os.ReadDir(f.folder)))), "[table.inner]12")

	_ = os.WriteFile(filepath.Join(f.folder, "mine.parquet"), nil, 0o600)
	f.expect("a folder of other files", f.try(appending, "SELECT 1 AS n"), "error: holds other data, such as mine.parquet")
}
