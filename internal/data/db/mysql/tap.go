package mysql

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"net"
	"slices"

	"github.com/starflow-etl/starflow/internal/data/db/core"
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
	// next is the number that the driver expects.
	next byte
	// columns has the definitions of the columns that the server sent since the driver last wrote.
	columns []definition
	// quiet means that the driver's last packet ended a statement that gave no warning.
	quiet bool
	long  []byte
	err   error
}

func newTap(conn net.Conn) *tap { return &tap{Conn: conn, in: bufio.NewReaderSize(conn, 16<<10)} }

func bodyLength(header []byte) int { return int(header[0]) | int(header[1])<<8 | int(header[2])<<16 }

func (t *tap) Write(p []byte) (int, error) {
	t.next, t.columns = p[3]+1, nil // it writes one whole packet at a time
	return t.Conn.Write(p)
}

func (t *tap) Read(p []byte) (int, error) {
	if t.owed == 0 {
		header := t.peek(packetHeader)
		if header == nil {
			return 0, t.err
		}
		header[3] = t.next
		t.next++
		t.owed = packetHeader + bodyLength(header)
		var packet []byte
		if t.owed <= t.in.Size() {
			packet = t.peek(t.owed)
		}
		t.noteColumn(packet)
		t.quiet = endsQuietly(packet)
	}
	n, err := t.in.Read(p[:min(len(p), t.owed)])
	t.owed -= n
	return n, err
}

// definition is what the driver keeps to itself of a column of a result.
type definition struct {
	collation int
	// length is in bytes.
	length int
}

// noteColumn takes a packet that defines a column: "def" and its names, and then twelve bytes, after their count.
func (t *tap) noteColumn(packet []byte) {
	const fixed = 12
	if len(packet) < packetHeader+fixed+1 || !bytes.HasPrefix(packet[packetHeader:], []byte("\x03def")) {
		return
	}
	tail := packet[len(packet)-fixed:]
	t.columns = append(t.columns, definition{collation: int(binary.LittleEndian.Uint16(tail)), length: int(binary.LittleEndian.Uint32(tail[2:]))})
}

// The first bytes of the packets that end a statement.
const (
	okPacket  = 0x00
	endPacket = 0xfe
)

// endsQuietly reports whether a packet ends a statement, and counts no warning.
func endsQuietly(packet []byte) bool {
	const oldEndSize = packetHeader + 5
	f := &core.Fields{Rest: packet}
	f.Bytes(packetHeader)
	switch first := f.Byte(); {
	case first == endPacket && len(packet) == oldEndSize:
	case first == endPacket, first == okPacket:
		packedInteger(f) // the rows changed
		packedInteger(f) // the last id
		f.Bytes(2)       // the status
	default:
		return false
	}
	return f.Little(2) == 0 && !f.Short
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

// row returns the next row of a result, valid until the next call. It returns nil for anything
// else, which the driver must then be asked for. No row may start with a text of 16 MB.
func (t *tap) row() []byte {
	start := t.peek(packetHeader + 1)
	if start == nil || start[packetHeader] >= endPacket {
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
	return packet[packetHeader:]
}

func (t *tap) longRow() []byte {
	t.long = t.long[:0]
	for length := maxBody; length == maxBody; {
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
