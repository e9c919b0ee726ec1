package mysql

import (
	"bufio"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"reflect"
	"slices"
)

// A packet is three bytes of length, one that numbers it within its exchange,
// and its body. One of the greatest length is continued by the next.
const (
	packetHeader = 4
	maxBody      = 1<<24 - 1
)

// tap sits between the driver and its connection, above any TLS, and takes the
// rows of a result before the driver would allocate each of their values. All
// other packets go to the driver, numbered as if the rows had not been there.
type tap struct {
	net.Conn
	in *bufio.Reader
	// owed is the rest of the packet that the driver is reading. It never gets more than one at a time.
	owed int
	// taken counts the packets that the driver has not seen since it last wrote.
	taken byte
	long  []byte
	err   error
}

// installTap needs the driver's own field, since nothing else reaches the inside of its TLS.
func installTap(conn driver.Conn) (*tap, error) {
	field := reflect.ValueOf(conn).Elem().FieldByName("netConn")
	if !field.IsValid() || field.Type() != reflect.TypeFor[net.Conn]() {
		return nil, errors.New("this program was built with a version of github.com/go-sql-driver/mysql that Starflow does not support")
	}
	slot := (*net.Conn)(field.Addr().UnsafePointer())
	t := newTap(*slot)
	*slot = t
	return t, nil
}

func newTap(conn net.Conn) *tap { return &tap{Conn: conn, in: bufio.NewReaderSize(conn, 16<<10)} }

func bodyLength(header []byte) int { return int(header[0]) | int(header[1])<<8 | int(header[2])<<16 }

func (t *tap) Write(p []byte) (int, error) {
	t.taken = 0
	return t.Conn.Write(p)
}

func (t *tap) Read(p []byte) (int, error) {
	if t.owed == 0 {
		header := t.peek(packetHeader)
		if header == nil {
			return 0, t.err
		}
		header[3] -= t.taken
		t.owed = packetHeader + bodyLength(header)
	}
	n, err := t.in.Read(p[:min(len(p), t.owed)])
	t.owed -= n
	return n, err
}

// peek returns nil once the connection has failed.
func (t *tap) peek(n int) (data []byte) {
	if t.err == nil {
		data, t.err = t.in.Peek(n)
	}
	if t.err != nil {
		return nil
	}
	return data
}

// row returns the next row of a prepared statement, valid until the next call.
// It returns nil for anything else, which the driver must then be asked for.
func (t *tap) row() []byte {
	start := t.peek(packetHeader + 1)
	if start == nil || start[packetHeader] != 0 {
		return nil
	}
	size := packetHeader + bodyLength(start)
	if size > t.in.Size() {
		return t.longRow()
	}
	packet := t.peek(size)
	if packet == nil {
		return nil
	}
	_, _ = t.in.Discard(size) // they are in the buffer
	t.taken++
	return packet[packetHeader:]
}

func (t *tap) longRow() []byte {
	t.long = t.long[:0]
	for length := maxBody; length == maxBody; t.taken++ {
		header := t.peek(packetHeader)
		if header == nil {
			return nil
		}
		length = bodyLength(header)
		_, _ = t.in.Discard(packetHeader) // they are in the buffer
		start := len(t.long)
		t.long = slices.Grow(t.long, length)[:start+length]
		if _, t.err = io.ReadFull(t.in, t.long[start:]); t.err != nil {
			return nil
		}
	}
	return t.long
}
