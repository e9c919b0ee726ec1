// Package io is the part of Python's io module that needs no files: StringIO, BytesIO and reading text from one.
package io

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

var (
	stringIOType = py.NewType("_io.StringIO", (*stream[rune])(nil))
	bytesIOType  = py.NewType("_io.BytesIO", (*stream[byte])(nil))
)

// Module builds io.
func Module(m *py.Module) {
	m.Add(stringIOType, bytesIOType, textReaderType)
	for whence, name := range []string{"SEEK_SET", "SEEK_CUR", "SEEK_END"} {
		m.Set(name, py.Int(whence))
	}
}

// stream is a StringIO, of runes, or a BytesIO.
type stream[T rune | byte] struct {
	py.Base
	data    []T
	pos     int
	closed  bool
	newline py.Value // as given to StringIO
}

func (s *stream[T]) isText() bool {
	_, text := any(s).(*stream[rune])
	return text
}

func (s *stream[T]) value(data []T) py.Value {
	if runes, ok := any(data).([]rune); ok {
		return py.Str(runes)
	}
	return py.Bytes(any(data).([]byte))
}

func (s *stream[T]) open() *stream[T] {
	switch {
	case s.closed && s.isText():
		panic(py.ValueError.Errorf("I/O operation on closed file"))
	case s.closed:
		panic(py.ValueError.Errorf("I/O operation on closed file."))
	}
	return s
}

// units converts what is to be written, translating its line ends.
func (s *stream[T]) units(t *py.Thread, v py.Value) []T {
	if !s.isText() {
		return any(t.ToBytes(v)).([]T)
	}
	if !py.IsInstance(v, py.StrType) {
		panic(py.TypeError.Errorf("string argument expected, got '%s'", py.TypeName(v)))
	}
	text := t.ToStr(v)
	if py.IsNone(s.newline) {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	} else if newline := t.ToStr(s.newline); strings.HasPrefix(newline, "\r") {
		text = strings.ReplaceAll(text, "\n", newline)
	}
	return any([]rune(text)).([]T)
}

func (s *stream[T]) write(t *py.Thread, v py.Value) py.Value {
	units := s.units(t, v)
	if s.open(); len(units) > 0 {
		py.CheckSize(s.pos, 4)
		s.data = append(s.data, make([]T, max(s.pos+len(units)-len(s.data), 0))...)
		s.pos += copy(s.data[s.pos:], units)
	}
	return py.Int(t.Len(v))
}

// ahead returns the data after the position, up to a size that may be None or negative.
func (s *stream[T]) ahead(t *py.Thread, size py.Value) []T {
	rest := s.open().data[min(s.pos, len(s.data)):]
	if py.IsNone(size) || t.ToInt(size) < 0 {
		return rest
	}
	return rest[:min(t.ToInt(size), len(rest))]
}

func (s *stream[T]) take(data []T) py.Value {
	s.pos += len(data)
	return s.value(data)
}

func (s *stream[T]) readLine(t *py.Thread, size py.Value) py.Value {
	rest, endings := s.ahead(t, size), [][]T{{'\n'}}
	switch s.newline {
	case py.Str(""):
		endings = [][]T{{'\r', '\n'}, {'\r'}, {'\n'}}
	case py.Str("\r"):
		endings = [][]T{{'\r'}}
	case py.Str("\r\n"):
		endings = [][]T{{'\r', '\n'}}
	}
	for i := range rest {
		for _, ending := range endings {
			if stop := i + len(ending); stop <= len(rest) && slices.Equal(rest[i:stop], ending) {
				return s.take(rest[:stop])
			}
		}
	}
	return s.take(rest)
}

func (s *stream[T]) seek(offset, whence int) py.Value {
	switch s.open(); {
	case whence < 0 || whence > 2:
		panic(py.ValueError.Errorf("%s whence (%d, should be 0, 1 or 2)", s.pick("Invalid", "invalid"), whence))
	case whence == 0 && offset < 0:
		panic(py.ValueError.Errorf("%s %d", s.pick("Negative seek position", "negative seek value"), offset))
	case whence != 0 && offset != 0 && s.isText():
		panic(py.OSError.Errorf("Can't do nonzero cur-relative seeks"))
	}
	s.pos = max([]int{0, s.pos, len(s.data)}[whence]+offset, 0)
	return py.Int(s.pos)
}

func (s *stream[T]) pick(forText, forBytes string) string {
	if s.isText() {
		return forText
	}
	return forBytes
}

func (s *stream[T]) Class() *py.Type {
	if s.isText() {
		return stringIOType
	}
	return bytesIOType
}

func (s *stream[T]) Enter(*py.Thread) py.Value { return s.open() }

func (s *stream[T]) Exit(*py.Thread, *py.Exception) bool {
	s.closed = true
	return false
}

func (s *stream[T]) Next(t *py.Thread) (py.Value, bool) {
	line := s.readLine(t, py.None)
	return line, t.Truth(line)
}

func (s *stream[T]) start(t *py.Thread, a py.Args) {
	*s = stream[T]{newline: py.Str("\n")}
	if s.isText() {
		if s.newline = a[1]; !t.Contains(py.Tuple{py.None, py.Str(""), py.Str("\n"), py.Str("\r"), py.Str("\r\n")}, a[1]) {
			panic(py.ValueError.Errorf("illegal newline value: %s", t.Repr(a[1])))
		}
		if !py.IsNone(a[0]) && !py.IsInstance(a[0], py.StrType) {
			panic(py.TypeError.Errorf("initial_value must be str or None, not %s", py.TypeName(a[0])))
		}
	}
	if !py.IsNone(a[0]) {
		s.data = s.units(t, a[0])
	}
}

func (s *stream[T]) Define(c *py.Type) {
	d := py.Members[*stream[T]](c)
	d.Init(func() *stream[T] { return &stream[T]{} }, s.pick(`(initial_value='', newline='\n')`, "(initial_bytes=b'')"),
		func(t *py.Thread, s *stream[T], a py.Args) { s.start(t, a) })
	d.Method("getvalue()", func(_ *py.Thread, s *stream[T], _ py.Args) py.Value { return s.value(s.open().data) })
	d.Method("read(size=-1, /)", func(t *py.Thread, s *stream[T], a py.Args) py.Value { return s.take(s.ahead(t, a[0])) })
	d.Method("readline(size=-1, /)", func(t *py.Thread, s *stream[T], a py.Args) py.Value { return s.readLine(t, a[0]) })
	d.Method("readlines(!hint=-1, /)", func(t *py.Thread, s *stream[T], _ py.Args) py.Value { return py.NewList(t.Items(s)...) })
	d.Method("write(s, /)", func(t *py.Thread, s *stream[T], a py.Args) py.Value { return s.write(t, a[0]) })
	d.Method("writelines(lines, /)", func(t *py.Thread, s *stream[T], a py.Args) py.Value {
		for line := range t.Each(a[0]) {
			s.write(t, line)
		}
		return py.None
	})
	d.Method("tell()", func(_ *py.Thread, s *stream[T], _ py.Args) py.Value { return py.Int(s.open().pos) })
	d.Method("seek(pos, whence=0, /)", func(t *py.Thread, s *stream[T], a py.Args) py.Value { return s.seek(t.ToInt(a[0]), t.ToInt(a[1])) })
	d.Method("truncate(pos=None, /)", func(t *py.Thread, s *stream[T], a py.Args) py.Value {
		size := s.open().pos
		if !py.IsNone(a[0]) {
			if size = t.ToInt(a[0]); size < 0 {
				panic(py.ValueError.Errorf("%s size value %d", s.pick("Negative", "negative"), size))
			}
		}
		s.data = s.data[:min(size, len(s.data))]
		return py.Int(size)
	})
	d.Method("close()", func(_ *py.Thread, s *stream[T], _ py.Args) py.Value {
		s.closed = true
		return py.None
	})
	d.Property("closed", func(_ *py.Thread, s *stream[T]) py.Value { return py.Bool(s.closed) })
	for name, answer := range map[string]py.Value{"flush": py.None, "isatty": py.False, "readable": py.True, "writable": py.True, "seekable": py.True} {
		d.Method(name+"()", func(_ *py.Thread, s *stream[T], _ py.Args) py.Value {
			s.open()
			return answer
		})
	}
	d.Lacks("detach fileno " + s.pick("encoding errors line_buffering newlines", "getbuffer read1 readinto readinto1"))
}
