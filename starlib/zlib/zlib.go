// Package zlib is the checksums and the decompression of Python's zlib module.
// It cannot compress: Go's compressor writes other bytes than zlib's.
package zlib

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"encoding"
	"encoding/binary"
	"errors"
	"hash/adler32"
	"hash/crc32"
	"io"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/derived"
)

var errorType = py.NewException("zlib.error", py.ExceptionType)

// Module builds zlib.
func Module(m *py.Module) {
	m.Add(errorType)
	m.Set("MAX_WBITS", py.Int(15))
	m.Func("crc32(data, value=0, /)", func(t *py.Thread, a py.Args) py.Value {
		return py.Int(crc32.Update(running(t, a[1]), crc32.IEEETable, t.ToBytes(a[0])))
	})
	m.Func("adler32(data, value=1, /)", func(t *py.Thread, a py.Args) py.Value {
		sum := adler32.New()
		if err := sum.(encoding.BinaryUnmarshaler).UnmarshalBinary(binary.BigEndian.AppendUint32([]byte("adl\x01"), running(t, a[1]))); err != nil {
			panic(py.Unsupported("continuing an Adler-32 checksum"))
		}
		sum.Write(t.ToBytes(a[0]))
		return py.Int(sum.Sum32())
	})
	m.Func("decompress(data, /, wbits=15, bufsize=16384)", func(t *py.Thread, a py.Args) py.Value {
		data := t.ToBytes(a[0])
		out, err := decompress(data, t.ToInt(a[1]))
		if err != nil {
			panic(describe(err))
		}
		return derived.Bytes(t, data, out)
	})
}

func running(t *py.Thread, value py.Value) uint32 {
	return uint32(t.ToInt(t.Binary(py.And, t.ToIndex(value), py.Int(0xFFFFFFFF))))
}

func decompress(data []byte, windowBits int) ([]byte, error) {
	const raw, plain, gzipped, either = -15, 15, 31, 47
	source := bytes.NewReader(data)
	switch {
	case windowBits == raw:
		return io.ReadAll(flate.NewReader(source))
	case windowBits == gzipped, (windowBits == either || windowBits == 32) && bytes.HasPrefix(data, []byte{0x1f, 0x8b}):
		reader, err := gzip.NewReader(source)
		if err != nil {
			return nil, err
		}
		reader.Multistream(false)
		return io.ReadAll(reader)
	case windowBits == plain, windowBits == 0, windowBits == either, windowBits == 32:
		reader, err := zlib.NewReader(source)
		if err != nil {
			return nil, err
		}
		return io.ReadAll(reader)
	}
	panic(py.Unsupported("wbits=%d", windowBits))
}

func describe(err error) *py.Exception {
	code, reason := -3, "invalid compressed data"
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		code, reason = -5, "incomplete or truncated stream"
	case errors.Is(err, zlib.ErrHeader), errors.Is(err, gzip.ErrHeader):
		reason = "incorrect header check"
	case errors.Is(err, zlib.ErrChecksum), errors.Is(err, gzip.ErrChecksum):
		reason = "incorrect data check"
	}
	return errorType.Errorf("Error %d while decompressing data: %s", code, reason)
}
