package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"sync/atomic"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/tunnel"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
)

const (
	defaultStallTimeout = time.Minute
	leastProbeTimeout   = 4 * time.Second
)

// Link is the way from one connection to its server. It tells a link that has
// gone silent from a slow query: after the stall timeout with no byte either
// way, it asks the server over another connection, and breaks this one unless
// its session is at work.
type Link struct {
	config  connstr.Config
	session db.Session
	server  Prober

	// expecting counts the requests under way.
	expecting atomic.Int32
	stalled   atomic.Bool
}

// Prober looks at a session from another connection. It is called from another goroutine.
type Prober interface {
	// Working reports false if the server cannot be reached, or says that the
	// session is gone or waits for its client. Where it cannot tell, it reports true.
	Working(ctx context.Context) bool
	// Abandon ends the session if it can, so that the server frees its locks.
	Abandon(ctx context.Context)
}

// NewLink returns a link. With no server to ask, it waits for ever.
func NewLink(config connstr.Config, session db.Session, server Prober) *Link {
	session.StallTimeout = cmp.Or(session.StallTimeout, defaultStallTimeout)
	return &Link{config: config, session: session, server: server}
}

// Dial connects to a server, through the connection's bastion if it has one.
func (l *Link) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	var conn net.Conn
	var err error
	if l.config.SSH.Host.Name != "" {
		conn, err = tunnel.Dial(ctx, l.config.SSH, network, address)
	} else {
		conn, err = new(net.Dialer).DialContext(ctx, network, address)
	}
	if err != nil {
		return nil, err
	}
	if network == "udp" {
		return conn, nil
	}
	if l.session.Bandwidth > 0 {
		conn = throttle(conn, l.session.Bandwidth)
	}
	if l.server != nil {
		watched := &watchedConn{Conn: conn}
		var open context.Context
		open, watched.stop = context.WithCancel(context.Background())
		go l.monitor(open, watched)
		conn = watched
	}
	return &socket{Conn: conn}, nil
}

// Watch brackets a request, during which the server owes an answer. Otherwise it is as [Watch].
func (l *Link) Watch(ctx context.Context, interrupt func()) (stop func()) {
	l.expecting.Add(1)
	stopWatch := Watch(ctx, interrupt)
	var stopped atomic.Bool
	return func() {
		if !stopped.Swap(true) {
			l.expecting.Add(-1)
		}
		stopWatch()
	}
}

// Err is the cause of a failed request where that is not the driver's to tell: ctx has ended, or the link stalled.
func (l *Link) Err(ctx context.Context) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if !l.stalled.Load() {
		return nil
	}
	return db.Transient(fmt.Errorf("the link to %s went silent: nothing crossed it for %s, and the server was not seen to be at work",
		l.config, l.session.StallTimeout))
}

// Reset forgets a stall, for a connection that is made again.
func (l *Link) Reset() { l.stalled.Store(false) }

// Unreachable reports whether a probe failed for want of an answer, and not by the server's refusal.
func Unreachable(ctx context.Context, err error) bool {
	_, byBastion := errors.AsType[*tunnel.Error](err)
	return ctx.Err() != nil || byBastion || IsNetworkError(err)
}

// monitor runs until open ends.
func (l *Link) monitor(open context.Context, conn *watchedConn) {
	const looks = 4
	interval := l.session.StallTimeout / looks
	quiet, moves := 0, conn.moves.Load()
	silent := func() bool {
		select {
		case <-open.Done():
			return false
		case <-time.After(interval):
		}
		before := moves
		moves = conn.moves.Load()
		return moves == before && conn.waiting.Load() > 0 && l.expecting.Load() > 0
	}
	for open.Err() == nil {
		quiet++
		if !silent() {
			quiet = 0
		}
		if quiet < looks {
			continue
		}
		quiet = 0
		probe, cancel := context.WithTimeout(open, l.probeTimeout())
		if !l.server.Working(probe) && silent() { // the answer may have been on its way
			l.stalled.Store(true)
			if probe.Err() == nil {
				l.server.Abandon(probe)
			}
			conn.Close()
		}
		cancel()
	}
}

// probeTimeout leaves time to ask the server, to look once more, and to end the session.
func (l *Link) probeTimeout() time.Duration { return max(l.session.StallTimeout, leastProbeTimeout) }

// watchedConn shows whether a socket is waited on, and whether bytes move.
type watchedConn struct {
	net.Conn
	waiting atomic.Int32
	moves   atomic.Int64
	stop    context.CancelFunc
}

func (c *watchedConn) Read(p []byte) (int, error) { return c.move(c.Conn.Read, p) }

// Write goes in pieces, so that a large one over a thin link shows progress.
func (c *watchedConn) Write(p []byte) (written int, err error) {
	const piece = 512 << 10
	for n := 0; written < len(p) && err == nil; written += n {
		n, err = c.move(c.Conn.Write, p[written:min(len(p), written+piece)])
	}
	return written, err
}

func (c *watchedConn) move(transfer func([]byte) (int, error), p []byte) (int, error) {
	c.waiting.Add(1)
	defer c.waiting.Add(-1)
	defer c.moves.Add(1)
	return transfer(p)
}

func (c *watchedConn) Close() error {
	c.stop()
	return c.Conn.Close()
}
