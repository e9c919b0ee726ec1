package core

import (
	"net"
	"sync/atomic"
	"time"
)

const (
	// An answer is long once this much has arrived since the last request.
	longAnswer = 256 << 10
	// A read of less than a trickle has caught up with the server.
	trickle = 32 << 10
	// gather is how long a reader that has caught up lets the next rows collect.
	gather = time.Millisecond
)

// socket reads long answers in large pieces. Servers send a few kilobytes at a
// time, and waking for each costs both sides more than decoding it does.
type socket struct {
	net.Conn
	// answered counts the bytes read since the last write, which may come from another goroutine.
	answered       atomic.Int64
	buffer, unread []byte
	caughtUp       bool
}

func (s *socket) Write(p []byte) (int, error) {
	s.answered.Store(0)
	return s.Conn.Write(p)
}

func (s *socket) Read(p []byte) (n int, err error) {
	switch {
	case len(s.unread) > 0:
	case s.answered.Load() < longAnswer:
		n, err = s.Conn.Read(p)
		s.answered.Add(int64(n))
		return n, err
	default:
		if s.buffer == nil {
			s.buffer = make([]byte, longAnswer)
		}
		if s.caughtUp {
			time.Sleep(gather)
		}
		if n, err = s.Conn.Read(s.buffer); n == 0 {
			return 0, err
		}
		s.unread, s.caughtUp = s.buffer[:n], n < trickle
	}
	n = copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}
