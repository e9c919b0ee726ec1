package testdb

import (
	"bytes"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// Relay passes connections on to a server, and can break them.
type Relay struct {
	// Address is host:port.
	Address string
	// Connections counts those accepted.
	Connections atomic.Int64

	mutex   sync.Mutex
	sockets []net.Conn
	// trigger, once a client sends it, silences that connection. all silences every one.
	trigger []byte
	all     bool
}

// NewRelay serves a loopback port until the test ends.
func NewRelay(t testing.TB, server string) *Relay {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	r := &Relay{Address: listener.Addr().String()}
	t.Cleanup(func() {
		listener.Close()
		r.Cut()
	})
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			r.Connections.Add(1)
			far, err := net.Dial("tcp", server)
			if err != nil {
				client.Close()
				continue
			}
			r.mutex.Lock()
			r.sockets = append(r.sockets, client, far)
			r.mutex.Unlock()
			silent := new(atomic.Bool)
			go r.pass(far, client, silent, true)
			go r.pass(client, far, silent, false)
		}
	}()
	return r
}

// pass leaves both sockets open once the connection is silent.
func (r *Relay) pass(to, from net.Conn, silent *atomic.Bool, fromClient bool) {
	buffer := make([]byte, 64<<10)
	for {
		n, err := from.Read(buffer)
		r.mutex.Lock()
		dead := r.all || silent.Load()
		if fromClient && r.trigger != nil && bytes.Contains(buffer[:n], r.trigger) {
			r.trigger = nil
			silent.Store(true)
		}
		r.mutex.Unlock()
		if dead {
			return
		}
		if _, writeErr := to.Write(buffer[:n]); err != nil || writeErr != nil {
			to.Close()
			return
		}
	}
}

// StallAfter lets nothing more cross the next connection on which a client has sent a text.
func (r *Relay) StallAfter(text string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.trigger = []byte(text)
}

// Stall lets nothing more cross any connection, old or new.
func (r *Relay) Stall() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.all = true
}

// Cut closes the connections that are open.
func (r *Relay) Cut() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, socket := range r.sockets {
		socket.Close()
	}
	r.sockets = nil
}
