package mysql

import (
	"bytes"
	"compress/zlib"
	"io"
	"net"
	"slices"
)

const (
	// A frame has a packet's header, and three bytes for the length before compression, or zero for none.
	frameHeader = packetHeader + 3
	// Less than worthCompressing is sent as it is, and no frame holds more than frameBytes.
	worthCompressing = 200
	frameBytes       = 1 << 20
)

// compressed carries the stream of packets in frames of zlib.
type compressed struct {
	net.Conn
	// number is that of the next frame of the exchange.
	number  byte
	unread  bytes.Reader
	in, out bytes.Buffer
	plain   []byte
	reader  io.ReadCloser
	writer  *zlib.Writer
}

func (c *compressed) Read(p []byte) (int, error) {
	for c.unread.Len() == 0 {
		if err := c.readFrame(); err != nil {
			return 0, err
		}
	}
	return c.unread.Read(p)
}

func (c *compressed) readFrame() (err error) {
	var header [frameHeader]byte
	if _, err := io.ReadFull(c.Conn, header[:]); err != nil {
		return err
	}
	c.number = header[3] + 1
	c.in.Reset()
	if _, err := io.CopyN(&c.in, c.Conn, int64(bodyLength(header[:]))); err != nil {
		return err
	}
	size := bodyLength(header[packetHeader:])
	if size == 0 {
		c.unread.Reset(c.in.Bytes())
		return nil
	}
	if c.reader == nil {
		c.reader, err = zlib.NewReader(&c.in)
	} else {
		err = c.reader.(zlib.Resetter).Reset(&c.in, nil)
	}
	if err != nil {
		return err
	}
	c.plain = slices.Grow(c.plain[:0], size)[:size]
	if _, err := io.ReadFull(c.reader, c.plain); err != nil {
		return err
	}
	c.unread.Reset(c.plain)
	return nil
}

// Write takes one whole packet.
func (c *compressed) Write(packet []byte) (int, error) {
	if packet[3] == 0 {
		c.number = 0
	}
	for piece := range slices.Chunk(packet, frameBytes) {
		body, size := piece, 0
		if len(piece) >= worthCompressing {
			body, size = c.deflate(piece), len(piece)
		}
		frame := slices.Insert(framed(c.number, body), packetHeader, byte(size), byte(size>>8), byte(size>>16))
		c.number++
		if _, err := c.Conn.Write(frame); err != nil {
			return 0, err
		}
	}
	return len(packet), nil
}

// deflate cannot fail, since it writes to memory.
func (c *compressed) deflate(data []byte) []byte {
	c.out.Reset()
	if c.writer == nil {
		c.writer, _ = zlib.NewWriterLevel(&c.out, zlib.BestSpeed)
	}
	c.writer.Reset(&c.out)
	_, _ = c.writer.Write(data)
	c.writer.Close()
	return c.out.Bytes()
}
