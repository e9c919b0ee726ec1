package core

import (
	"net"
	"time"
)

// throttled reads no more than rate bytes a second. TCP then holds the server back.
type throttled struct {
	net.Conn
	rate int64
	// due is when the bytes read so far are paid for.
	due time.Time
}

func throttle(conn net.Conn, rate int64) net.Conn {
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetReadBuffer(int(min(max(rate/2, 32<<10), 4<<20))) // with a larger one, the first burst is only longer
	}
	return &throttled{Conn: conn, rate: rate}
}

func (t *throttled) Read(p []byte) (int, error) {
	const step = time.Second / 10
	time.Sleep(time.Until(t.due))
	n, err := t.Conn.Read(p[:min(int64(len(p)), t.rate/int64(time.Second/step)+1)])
	if earliest := time.Now().Add(-step); t.due.Before(earliest) { // a pause earns no burst
		t.due = earliest
	}
	t.due = t.due.Add(time.Duration(n) * time.Second / time.Duration(t.rate))
	return n, err
}
