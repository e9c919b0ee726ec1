package database

import (
	"context"
	"io"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
)

const (
	// perStore is how many connections a fleet's reads share at one store, as long as they are short.
	perStore = 2
	// shortWhile is how long such a read may take, and how long a connection is kept unused.
	shortWhile = 2 * time.Second
)

// gate bounds the source connections of a whole run, in all and for each server.
// It keeps one that a read has finished with for the next read of that database.
type gate struct {
	maxAll, maxPerHost int

	mu sync.Mutex
	// seats are the connections that are open, or may be.
	seats []*seat
	// freed is closed, and replaced, whenever a seat is left.
	freed chan struct{}
}

// seat is the room for one connection.
type seat struct {
	gate *gate
	host string
	use  seatUse
	// conn is nil until its holder has connected. Since is when it was last taken or left.
	conn  db.Conn
	idle  bool
	since time.Time
}

// seatUse is the same for reads that can share a connection, and zero for work that shares none.
type seatUse struct {
	config  *connstr.Config
	session db.Session
}

func gateOf(task builtin.Task) *gate {
	type key struct{}
	shared, _ := task.Shared(key{}, func() (io.Closer, error) {
		limits := task.Limits()
		return &gate{maxAll: limits.Connections, maxPerHost: limits.ConnectionsPerHost, freed: make(chan struct{})}, nil
	})
	return shared.(*gate)
}

// enter waits for room for one connection, which the caller makes and closes.
func (g *gate) enter(ctx context.Context, config connstr.Config) (leave func(), err error) {
	s, err := g.take(ctx, config, seatUse{}, false)
	return func() { s.leave(false) }, err
}

// take waits for a seat, which may come with a connection. A thrifty caller prefers a short wait to a new one.
func (g *gate) take(ctx context.Context, config connstr.Config, use seatUse, thrifty bool) (*seat, error) {
	host := config.Database // a file is its own server
	if len(config.Hosts) > 0 {
		host = strings.ToLower(config.Hosts[0].String())
	}
	for {
		g.mu.Lock()
		s, evicted := g.find(host, use, thrifty)
		freed := g.freed
		g.mu.Unlock()
		if evicted != nil {
			_ = evicted.Close()
		}
		if s != nil {
			return s, nil
		}
		select {
		case <-freed:
		case <-time.After(shortWhile / 4):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// find returns nil where the caller must wait. The connection, if any, has given up its seat and must be closed.
func (g *gate) find(host string, use seatUse, thrifty bool) (found *seat, evicted db.Conn) {
	onHost, short := 0, 0
	for _, s := range g.seats {
		same := s.host == host && s.use.session == use.session && reflect.DeepEqual(s.use.config, use.config) // any option may change what a query sees
		if same && s.idle {
			s.idle, s.since = false, time.Now()
			return s, nil
		}
		if s.host == host {
			onHost++
		}
		if thrifty && same && time.Since(s.since) < shortWhile {
			short++
		}
	}
	full := onHost >= g.maxPerHost || len(g.seats) >= g.maxAll
	if short >= perStore || full && short > 0 {
		return nil, nil
	}
	if full {
		at := slices.IndexFunc(g.seats, func(s *seat) bool { return s.idle && (s.host == host || onHost < g.maxPerHost) })
		if at < 0 {
			return nil, nil
		}
		evicted = g.seats[at].conn
		g.seats = slices.Delete(g.seats, at, at+1)
	}
	found = &seat{gate: g, host: host, use: use, since: time.Now()}
	g.seats = append(g.seats, found)
	return found, evicted
}

// leave closes the connection, unless it is to be kept.
func (s *seat) leave(keep bool) {
	g := s.gate
	if !keep && s.conn != nil {
		_ = s.conn.Close()
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	s.idle, s.since = keep, time.Now()
	if keep {
		time.AfterFunc(shortWhile, func() { g.closeIdle(shortWhile) })
	} else {
		g.seats = slices.DeleteFunc(g.seats, func(other *seat) bool { return other == s })
	}
	close(g.freed)
	g.freed = make(chan struct{})
}

// closeIdle closes the connections that have been unused for some time.
func (g *gate) closeIdle(atLeast time.Duration) {
	var closing sync.WaitGroup
	g.mu.Lock()
	for _, s := range g.seats {
		if s.idle && time.Since(s.since) >= atLeast {
			s.idle = false
			closing.Go(func() { s.leave(false) })
		}
	}
	g.mu.Unlock()
	closing.Wait()
}

func (g *gate) Close() error {
	g.closeIdle(0)
	return nil
}
