package mirror

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
)

// dying is a target at which a run dies as it commits: just before, or just after. The store is not told.
type dying struct {
	Target
	after bool
	die   context.CancelFunc
}

type dyingSession struct {
	session
	*dying
}

type dyingTx struct {
	transaction
	*dying
}

func (d *dying) open(ctx context.Context, schema string) (session, error) {
	opened, err := d.Target.open(ctx, schema)
	return dyingSession{opened, d}, err
}

func (d dyingSession) begin(ctx context.Context) (transaction, error) {
	tx, err := d.session.begin(ctx)
	return dyingTx{tx, d.dying}, err
}

func (d dyingTx) Commit(ctx context.Context) error {
	defer d.die()
	if d.after {
		return errors.Join(d.transaction.Commit(ctx), context.Canceled)
	}
	return context.Canceled
}

// kill starts a run, and ends it at its first commit. Random changes may touch no row, and leave it nothing to commit.
func (w *world) kill(source Source) {
	alive, die := context.WithCancel(w.t.Context())
	defer die()
	m, err := Open(alive, w.Spec, &dying{w.to.target(), w.random.IntN(2) == 0, die}, w.sources)
	must(w.t, err)
	defer m.Close()
	report, err := m.Sync(alive, Source{Name: source.Name, Connect: func(context.Context) (db.Conn, error) { return source.Connect(alive) }})
	hadNoWork := err == nil && alive.Err() == nil && len(describe(report)) == 0
	if !hadNoWork && !errors.Is(err, context.Canceled) {
		w.t.Fatalf("the run ended with %v", err)
	}
}

// testAnyLoggedChange is TestAnyChangeEndsEqual with kills, lost logs and changes of definition.
func testAnyLoggedChange(t *testing.T, s logServer) {
	seed, _ := strconv.ParseUint(os.Getenv("RAPID_SEED"), 10, 64)
	if seed == 0 {
		seed = rand.Uint64()
	}
	t.Log("RAPID_SEED", seed)
	w := &world{random: rand.New(rand.NewPCG(seed, uint64(len(s.kind)+int(s.kind[1]))))}
	f, p := s.fleet(t, pick(w, targets[:3]), 1)
	w.fleet = f
	w.Deletes, w.MaxDeleteShare = pick(w, []Deletes{Remove, Mark}), 1
	if s.Engine == "postgres" {
		p.exec("CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false)")
	}
	for round := range 16 {
		if round < 3 || round == 8 {
			w.models = append(w.models, &model{name: fmt.Sprint("t", round)})
			w.create(w.models[len(w.models)-1])
		}
		p.exec(w.change(p))
		switch m := pick(w, w.models); w.random.IntN(10) {
		case 0:
			added := pick(w, kinds)
			p.exec("ALTER TABLE %s ADD c%d %s", m.name, len(m.kinds), added.declared[slices.Index(engines, p.kind)])
			m.kinds = append(m.kinds, added)
		case 1:
			p.exec("TRUNCATE %s; %s", m.name, w.insert(p, m, 10))
		case 2:
			map[string]func(){"postgres": p.dropSlots, "mysql": p.purge}[p.kind]()
		case 3:
			p.exec("UPDATE %s SET n = n + %d WHERE n %% 5 = 0", m.name, 1<<(14+round))
		case 4, 5, 6:
			w.kill(w.sources[0])
		}
		p.exec(w.change(p))
		w.round(0)
	}
	w.follow()
	w.agrees()
}

// testBusyStore has tills move amounts between two tables all the while, from before the first load. The sum must never change.
func testBusyStore(t *testing.T, s logServer) {
	f, a := s.fleet(t, "sqlite", 1)
	a.exec("CREATE TABLE safe (id integer PRIMARY KEY, amount integer); INSERT INTO safe SELECT n, 0 FROM %s; CREATE TABLE sales (id integer PRIMARY KEY, amount integer)", a.series(50))
	const tills = 4
	open, closeUp := context.WithCancel(t.Context())
	var selling sync.WaitGroup
	defer selling.Wait()
	defer closeUp()
	for till := range tills {
		conn, err := a.connect(t.Context(), false)
		must(t, err)
		selling.Go(func() {
			defer conn.Close()
			for id := till; open.Err() == nil; id += tills {
				_, err := conn.Exec(t.Context(), fmt.Sprintf("BEGIN; INSERT INTO sales VALUES (%d, 5); UPDATE safe SET amount = amount - 5 WHERE id = %d; COMMIT", id, id%50+1))
				if err != nil {
					t.Error(err)
					return
				}
				time.Sleep(time.Millisecond)
			}
		})
	}
	for followed := 0; followed < 10 && !t.Failed(); {
		if !strings.Contains(f.follow(), "compared") {
			followed++
		}
		f.to.holds("SUM(amount) + (SELECT COALESCE(SUM(amount), 0) FROM sales)", "safe", "0")
	}
	closeUp()
	selling.Wait()
	f.follow()
	f.agrees()
}
