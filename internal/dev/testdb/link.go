package testdb

import (
	"net"
	"net/url"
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

	listener net.Listener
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
		var asked atomic.Bool
		asked.Store(true) // a greeting answers the connection itself
		go l.carry(server, client, func() { asked.Store(true) })
		go l.carry(client, server, func() {
			if asked.Swap(false) {
				l.RoundTrips.Add(1)
				time.Sleep(time.Duration(l.Delay.Load()))
			}
		})
	}
}

// carry calls arrived before it passes each piece on.
func (l *Link) carry(to, from net.Conn, arrived func()) {
	defer to.Close()
	defer from.Close()
	buffer := make([]byte, 64<<10)
	for {
		n, err := from.Read(buffer)
		total, limit := l.Bytes.Add(int64(n)), l.Limit.Load()
		if err != nil || limit > 0 && total > limit {
			return
		}
		arrived()
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}
