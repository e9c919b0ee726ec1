package flows_test

import (
	"io"
	"net"
	"net/url"
	"regexp"
	"sync"
	"testing"
)

// commitLink stands before a PostgreSQL server, and breaks a connection at one COMMIT.
type commitLink struct {
	url string

	mu   sync.Mutex
	trip *trip
}

type trip struct {
	// skip counts the commits that pass first. One that arrives is committed, and only its answer is lost.
	skip    int
	arrives bool
	then    func()
}

func newCommitLink(t *testing.T, address string) *commitLink {
	parts, _ := url.Parse(address)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	link, server := &commitLink{}, parts.Host
	parts.Host, parts.RawQuery = listener.Addr().String(), "sslmode=disable"
	link.url = parts.String()
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go link.carry(client, server)
		}
	}()
	return link
}

func (l *commitLink) arm(next *trip) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.trip = next
}

var commitStatement = regexp.MustCompile(`(?i)\bcommit(;|\x00)`)

func (l *commitLink) tripAt(sent []byte) *trip {
	l.mu.Lock()
	defer l.mu.Unlock()
	armed := l.trip
	if armed == nil || !commitStatement.Match(sent) {
		return nil
	}
	armed.skip--
	if armed.skip >= 0 {
		return nil
	}
	l.trip = nil
	return armed
}

func (l *commitLink) carry(client net.Conn, address string) {
	defer client.Close()
	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	defer server.Close()
	answers := &valve{to: client, stopped: make(chan struct{})}
	go func() {
		_, _ = io.Copy(answers, server)
		close(answers.stopped)
	}()
	buffer := make([]byte, 64<<10)
	for {
		n, err := client.Read(buffer)
		if err != nil {
			return
		}
		tripped := l.tripAt(buffer[:n])
		if tripped == nil {
			_, _ = server.Write(buffer[:n])
			continue
		}
		if tripped.arrives {
			answers.shut()
			_, _ = server.Write(buffer[:n])
			<-answers.stopped
		}
		brokenCommits.Add(1)
		tripped.then()
		return
	}
}

// valve fails the first write after it is shut.
type valve struct {
	to      io.Writer
	stopped chan struct{}
	mu      sync.Mutex
	closed  bool
}

func (v *valve) shut() {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.closed = true
}

func (v *valve) Write(data []byte) (int, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.closed {
		return 0, io.ErrClosedPipe
	}
	return v.to.Write(data)
}
