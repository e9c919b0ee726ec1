// Package tunnel reaches servers through an SSH bastion. The connections of a
// process that go through one bastion share a few SSH connections.
package tunnel

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
)

const (
	// A further SSH connection is made once each has channelsEach, up to maxClients.
	channelsEach = 16
	maxClients   = 4
	// linger is how long an SSH connection with no channel waits for the next store.
	linger = 30 * time.Second
	// A bastion is asked for a sign of life every pulse, and given two more to answer.
	pulse = 30 * time.Second
)

// bastions maps a connstr.SSH, credentials and all, to its *bastion.
var bastions sync.Map

type bastion struct {
	settings connstr.SSH
	// turn lets one caller at a time log in, since sshd drops logins that come in a crowd.
	turn chan struct{}

	mutex   sync.Mutex
	clients []*client
}

type client struct {
	*ssh.Client
	// alive ends with the connection.
	alive context.Context
	// channels and idle are guarded by the bastion's mutex.
	channels int
	idle     *time.Timer
}

// Dial connects to an address as the bastion sees it, by "tcp" or "unix".
func Dial(ctx context.Context, settings connstr.SSH, network, address string) (net.Conn, error) {
	if network != "tcp" && network != "unix" {
		return nil, fmt.Errorf("an SSH tunnel cannot carry %s: give the server's port", network)
	}
	stored, _ := bastions.LoadOrStore(settings, &bastion{settings: settings, turn: make(chan struct{}, 1)})
	conn, err := stored.(*bastion).dial(ctx, network, address)
	if err != nil {
		return nil, &Error{Bastion: settings.String(), Err: err}
	}
	return conn, nil
}

// Error is a failure to get through a bastion.
type Error struct {
	Bastion string
	Err     error
}

func (e *Error) Error() string { return fmt.Sprintf("bastion %s: %v", e.Bastion, e.Err) }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

func (b *bastion) dial(ctx context.Context, network, address string) (net.Conn, error) {
	for tries := 0; ; tries++ {
		c, err := b.acquire(ctx)
		if err != nil {
			return nil, err
		}
		channel, err := c.open(ctx, network, address)
		if err == nil {
			return withDeadlines(channel, func() { b.release(c) }), nil
		}
		b.release(c)
		refusal, refused := errors.AsType[*ssh.OpenChannelError](err)
		switch {
		case refused && refusal.Reason == ssh.Prohibited:
			return nil, fmt.Errorf("it does not allow forwarding to %s: see AllowTcpForwarding and PermitOpen in its sshd_config", address)
		case refused:
			return nil, db.Transient(fmt.Errorf("it cannot reach %s: %s", address, refusal.Message))
		case ctx.Err() != nil:
			return nil, context.Cause(ctx)
		}
		b.drop(c)
		if tries == maxClients {
			return nil, db.Transient(errors.New("the connection keeps dropping"))
		}
	}
}

// open does not wait for a connection that has ended: the library would, for a channel asked for at that moment.
func (c *client) open(ctx context.Context, network, address string) (net.Conn, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.alive, cancel)()
	return c.DialContext(ctx, network, address)
}

// acquire returns the SSH connection with the fewest channels, or a new one, and counts a channel on it.
func (b *bastion) acquire(ctx context.Context) (*client, error) {
	if c := b.roomiest(); c != nil {
		return c, nil
	}
	select {
	case b.turn <- struct{}{}:
		defer func() { <-b.turn }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if c := b.roomiest(); c != nil {
		return c, nil
	}
	connection, err := logIn(ctx, b.settings)
	if err != nil {
		return nil, err
	}
	alive, ended := context.WithCancel(context.Background())
	go func() {
		_ = connection.Wait() // each channel reports the loss
		ended()
	}()
	c := &client{Client: connection, alive: alive, channels: 1}
	b.mutex.Lock()
	b.clients = append(b.clients, c)
	b.mutex.Unlock()
	go b.keepAlive(c)
	return c, nil
}

// roomiest returns nil where another SSH connection should be made.
func (b *bastion) roomiest() *client {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if len(b.clients) == 0 {
		return nil
	}
	c := slices.MinFunc(b.clients, func(x, y *client) int { return x.channels - y.channels })
	if c.channels >= channelsEach && len(b.clients) < maxClients {
		return nil
	}
	c.channels++
	return c
}

func (b *bastion) release(c *client) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	c.channels--
	if c.idle != nil {
		c.idle.Stop()
	}
	c.idle = time.AfterFunc(linger, func() {
		b.mutex.Lock()
		defer b.mutex.Unlock()
		if c.channels == 0 {
			b.remove(c)
		}
	})
}

func (b *bastion) drop(c *client) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.remove(c)
}

func (b *bastion) remove(c *client) {
	b.clients = slices.DeleteFunc(b.clients, func(other *client) bool { return other == c })
	c.Close()
}

// keepAlive holds a NAT's entry open, and drops an SSH connection that has died.
func (b *bastion) keepAlive(c *client) {
	defer b.drop(c)
	for {
		select {
		case <-c.alive.Done():
			return
		case <-time.After(pulse):
		}
		overdue := time.AfterFunc(2*pulse, func() { c.Close() })
		_, _, _ = c.SendRequest("keepalive@openssh.com", true, nil) // a refusal is a sign of life too
		overdue.Stop()
	}
}

// withDeadlines puts a pipe before a channel, which has no deadlines and whose
// Close does not end a Read on a dead link. Drivers need both. It calls done at the end.
func withDeadlines(channel net.Conn, done func()) net.Conn {
	near, far := net.Pipe()
	go func() {
		_, _ = io.Copy(far, channel) // the driver meets the end
		far.Close()
	}()
	go func() {
		defer done()
		_, _ = io.Copy(channel, far) // likewise
		channel.Close()
	}()
	return pipe{near}
}

// pipe fails as a socket does, which is how drivers know a lost connection.
type pipe struct{ net.Conn }

func (p pipe) Read(data []byte) (int, error) {
	n, err := p.Conn.Read(data)
	return n, asSocketError("read", err)
}

func (p pipe) Write(data []byte) (int, error) {
	n, err := p.Conn.Write(data)
	return n, asSocketError("write", err)
}

func asSocketError(operation string, err error) error {
	if errors.Is(err, io.ErrClosedPipe) {
		return &net.OpError{Op: operation, Net: "tcp", Err: net.ErrClosed}
	}
	return err
}
