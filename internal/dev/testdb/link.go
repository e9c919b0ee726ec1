package testdb

import (
	"io"
	"net"
	"net/url"
	"sync"
	"sync/atomic"
	"time"
)

// Link stands between a program and a server on this machine, and measures what passes. Its counts may be reset.
type Link struct {
	// URL is the server's, by way of the link.
	URL string
	// Bytes counts both ways. Connections break once it passes Limit, unless that is zero.
	Bytes, Limit atomic.Int64
	// RoundTrips counts the answers that follow a client's turn to speak.
	Connections, RoundTrips atomic.Int64
	// Delay is the time.Duration that each answer is held back.
	Delay atomic.Int64
	// Trouble, if set, chooses the lot of each new connection.
	Trouble atomic.Pointer[func() Trouble]
	// Cuts and Stalls count the troubles that have struck.
	Cuts, Stalls atomic.Int64

	listener net.Listener
}

// Trouble is what befalls one connection.
type Trouble struct {
	// Delay holds each answer back.
	Delay time.Duration
	// After is the number of bytes, both ways, past which it is cut, or 0 for never. With Stall it goes silent instead.
	After int64
	Stall bool
}

// NewLink listens on a free loopback port until Close.
func NewLink(address string) (*Link, error) {
	parts, err := url.Parse(address)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	link := &Link{listener: listener}
	go link.serve(parts.Host)
	parts.Host = listener.Addr().String()
	link.URL = parts.String()
	return link, nil
}

// Close takes no more connections.
func (l *Link) Close() { l.listener.Close() }

func (l *Link) serve(host string) {
	for {
		client, err := l.listener.Accept()
		if err != nil {
			return
		}
		server, err := net.Dial("tcp", host)
		if err != nil {
			client.Close()
			continue
		}
		l.Connections.Add(1)
		c := &crossing{link: l}
		if choose := l.Trouble.Load(); choose != nil {
			c.Trouble = (*choose)()
		}
		var asked atomic.Bool
		asked.Store(true) // a greeting answers the connection itself
		go c.carry(server, client, func() { asked.Store(true) })
		go c.carry(client, server, func() {
			if asked.Swap(false) {
				l.RoundTrips.Add(1)
				time.Sleep(time.Duration(l.Delay.Load()) + c.Delay)
			}
		})
	}
}

// crossing is one connection over a link.
type crossing struct {
	Trouble
	link   *Link
	bytes  atomic.Int64
	struck sync.Once
}

// carry calls arrived before it passes each piece on.
func (c *crossing) carry(to, from net.Conn, arrived func()) {
	defer to.Close()
	defer from.Close()
	buffer := make([]byte, 64<<10)
	for {
		n, err := from.Read(buffer)
		total, limit := c.link.Bytes.Add(int64(n)), c.link.Limit.Load()
		if err != nil || limit > 0 && total > limit {
			return
		}
		arrived()
		over := c.bytes.Add(int64(n)) - c.After
		if c.After > 0 && over > 0 {
			_, _ = to.Write(buffer[:max(int64(n)-over, 0)]) // the connection ends either way
			c.strike(from)
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}

// strike returns at once for a cut, and for a stall once an end has given up.
func (c *crossing) strike(from net.Conn) {
	if !c.Stall {
		c.struck.Do(func() { c.link.Cuts.Add(1) })
		return
	}
	c.struck.Do(func() { c.link.Stalls.Add(1) })
	_, _ = io.Copy(io.Discard, from)
}
