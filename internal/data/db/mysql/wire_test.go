package mysql

import (
	"bytes"
	"encoding/binary"
	"io"
	"net"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/starflow-etl/starflow/internal/data/records"
)

func TestReadingsAgreeWithTheirText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var r reading
		binary.LittleEndian.PutUint16(r[:], rapid.OneOf(rapid.Uint16Range(1, 9999), rapid.SampledFrom([]uint16{1900, 1969, 2000, 2024})).Draw(t, "year"))
		r[4], r[5], r[6] = rapid.ByteMax(23).Draw(t, "hour"), rapid.ByteMax(59).Draw(t, "minute"), rapid.ByteMax(59).Draw(t, "second")
		binary.LittleEndian.PutUint32(r[7:], rapid.Uint32Max(999_999).Draw(t, "microsecond"))
		for i := range 13 * 32 {
			r[2], r[3] = byte(i/32), byte(i%32)
			text := r.text(wire{form: asDateTime, digits: 6})
			want, _, valid := records.ParseCalendar(text)
			if days, ok := r.days(); ok != valid || ok && r.microseconds(days) != want.UnixMicro() {
				t.Fatalf("%s gave %d, %t", text, r.microseconds(days), ok)
			}
		}
	})
}

func TestAnyBytesSplitOrAreRefused(t *testing.T) {
	wires := []wire{{}, {form: asSigned, width: 2}, {}}
	rapid.Check(t, func(t *rapid.T) {
		row := rapid.SliceOfN(rapid.OneOf(rapid.ByteMax(3), rapid.ByteMin(0xfa)), 0, 14).Draw(t, "row")
		cells := make([][]byte, len(wires))
		if splitRow(row, wires, cells) == nil && (cells[1] != nil && len(cells[1]) != 2 || len(bytes.Join(cells, nil)) > len(row)-2) {
			t.Fatalf("it gave %q", cells)
		}
	})
}

func TestAnyBytesSplitIntoNumbersOrAreRefused(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		row := rapid.SliceOfN(rapid.OneOf(rapid.ByteMax(3), rapid.Just[byte](0xfb)), 0, 8).Draw(t, "row")
		cells := make([][]byte, 2)
		if splitNumbers(row, nil, cells) == nil && len(cells[0])+len(cells[1]) != len(row)-2 {
			t.Fatalf("it gave %q", cells)
		}
	})
}

func TestOnlyAnEndThatCountsNoWarningIsQuiet(t *testing.T) {
	for body, want := range map[string]bool{
		"\x00\x01\x00\x02\x00\x00\x00":                 true,
		"\x00\xfc\x00\x00\x00\x02\x00\x00\x00Records":  true,
		"\x00\xfc\x00\x00\x00\x00\x00\x01\x00Warnings": false,
		"\xfe\x00\x00\x02\x00":                         true,
		"\xfe\x01\x00\x00\x00":                         false,
		"\xfe\x00\x00\x02\x00\x00\x01":                 false,
		"\xff\x00\x00\x00\x00\x00\x00":                 false,
		"\x00\x00":                                     false,
	} {
		if got := endsQuietly([]byte("head" + body)); got != want {
			t.Errorf("%q gave %t", body, got)
		}
	}
}

type recording struct {
	net.Conn
	from io.Reader
}

func (r recording) Read(p []byte) (int, error) { return r.from.Read(p) }

func TestTheDriverSeesAResultWithoutItsRows(t *testing.T) {
	var stream []byte
	number := byte(1)
	send := func(body []byte) {
		for length := maxBody; length == maxBody; number, body = number+1, body[length:] {
			length = min(len(body), maxBody)
			stream = append(append(stream, byte(length), byte(length>>8), byte(length>>16), number), body[:length]...)
		}
	}
	sizes := append([]int{16<<10 - packetHeader, 16 << 10, maxBody, maxBody + 1}, make([]int, 300)...)
	send([]byte("head"))
	for _, size := range sizes {
		send(make([]byte, max(2, size)))
	}
	send([]byte("\xfeend"))

	for _, lost := range []int{0, 9, 301*6 + 8} {
		tap, buffer := newTap(recording{from: iotest.HalfReader(bytes.NewReader(stream[:len(stream)-lost]))}), make([]byte, 100)
		tap.next = 1
		if n, _ := tap.Read(buffer); string(buffer[:n]) != "\x04\x00\x00\x01head" {
			t.Fatalf("the driver first read %q", buffer[:n])
		}
		rows := 0
		for row := tap.row(); row != nil; row = tap.row() {
			if len(row) != max(2, sizes[rows]) {
				t.Fatalf("row %d has %d bytes", rows, len(row))
			}
			rows++
		}
		n, err := tap.Read(buffer)
		if whole := rows == len(sizes) && string(buffer[:n]) == "\x04\x00\x00\x02\xfeend"; whole != (lost == 0) || whole != (err == nil) {
			t.Errorf("with %d bytes lost there were %d rows, and the driver then read %q, %v", lost, rows, buffer[:n], err)
		}
	}
}
