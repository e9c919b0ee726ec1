package tdstest

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"slices"
	"unicode/utf16"
)

// Packet types (MS-TDS 2.2.3.1.1).
const (
	batchPacket       = 0x01
	replyPacket       = 0x04
	attentionPacket   = 0x06
	bulkPacket        = 0x07
	transactionPacket = 0x0e
	loginPacket       = 0x10
	preloginPacket    = 0x12
)

const (
	headerSize = 8
	packetSize = 4096
	lastPacket = 1
)

var little = binary.LittleEndian

// message is the joined payload of the packets of one request.
type message struct {
	kind byte
	body []byte
}

func readPacket(stream io.Reader) (part message, last bool, err error) {
	var header [headerSize]byte
	if _, err := io.ReadFull(stream, header[:]); err != nil {
		return message{}, false, err
	}
	length := int(binary.BigEndian.Uint16(header[2:]))
	if length < headerSize {
		return message{}, false, errors.New("a packet is shorter than its header")
	}
	part = message{header[0], make([]byte, length-headerSize)}
	_, err = io.ReadFull(stream, part.body)
	return part, header[1]&lastPacket != 0, err
}

func readMessage(stream io.Reader) (message, error) {
	var whole message
	for {
		part, last, err := readPacket(stream)
		whole = message{part.kind, append(whole.body, part.body...)}
		if last || err != nil {
			return whole, err
		}
	}
}

// packets frames a message.
func packets(kind byte, body []byte) []byte {
	var out []byte
	for number := byte(1); len(body) > 0; number++ {
		part := body[:min(len(body), packetSize-headerSize)]
		status := byte(0)
		if body = body[len(part):]; len(body) == 0 {
			status = lastPacket
		}
		out = binary.BigEndian.AppendUint16(append(out, kind, status), uint16(len(part)+headerSize))
		out = append(append(out, 0, 0, number, 0), part...)
	}
	return out
}

// handshakeConn carries the TLS handshake inside prelogin packets, and what follows it bare.
type handshakeConn struct {
	net.Conn
	unread bytes.Buffer
	done   bool
}

func (c *handshakeConn) Read(p []byte) (int, error) {
	if c.done {
		return c.Conn.Read(p)
	}
	for c.unread.Len() == 0 {
		part, _, err := readPacket(c.Conn)
		if err != nil {
			return 0, err
		}
		c.unread.Write(part.body)
	}
	return c.unread.Read(p)
}

func (c *handshakeConn) Write(p []byte) (int, error) {
	if c.done {
		return c.Conn.Write(p)
	}
	_, err := c.Conn.Write(packets(preloginPacket, p))
	return len(p), err
}

func toUTF16(text string) []byte {
	out := []byte{}
	for _, unit := range utf16.Encode([]rune(text)) {
		out = little.AppendUint16(out, unit)
	}
	return out
}

func fromUTF16(data []byte) string {
	var units []uint16
	for pair := range slices.Chunk(data, 2) {
		units = append(units, little.Uint16(pair))
	}
	return string(utf16.Decode(units))
}

// appendText writes text after its count of UTF-16 units, which takes width bytes.
func appendText(out []byte, width int, text string) []byte {
	data := toUTF16(text)
	return append(appendNumber(out, width, uint64(len(data)/2)), data...)
}

// appendNumber writes the low bytes of n, least first.
func appendNumber(out []byte, width int, n uint64) []byte {
	return append(out, little.AppendUint64(nil, n)[:width]...)
}

func numberOf(data []byte) uint64 {
	var full [8]byte
	copy(full[:], data)
	return little.Uint64(full[:])
}

// reader takes a request apart. It panics on a short one, which fails the test.
type reader struct{ rest []byte }

func (r *reader) bytes(n int) []byte {
	head := r.rest[:n:n]
	r.rest = r.rest[n:]
	return head
}

func (r *reader) number(width int) uint64 { return numberOf(r.bytes(width)) }
