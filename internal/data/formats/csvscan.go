package formats

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"
)

// maxRowBytes bounds the memory that an unclosed quote can take.
const maxRowBytes = 64 << 20

// csvScanner splits text into rows. Unlike encoding/csv it tells "" from
// nothing, keeps a CRLF within quotes, and takes a lone CR as a line end.
type csvScanner struct {
	in               io.Reader
	delimiter, quote byte // a quote of 0 means none
	escape           byte // likewise
	guarded          bool

	cells []cell // the current row, valid until the next
	line  int    // where it starts

	buffer, rest []byte
	ended        bool
	lines        int // those before rest
}

// next moves to the next row, and returns io.EOF after the last.
func (s *csvScanner) next() error {
	s.line = s.lines + 1
	for {
		if len(s.rest) == 0 && s.ended {
			return io.EOF
		}
		size, lines, err := s.split(s.rest)
		switch {
		case err != nil:
			return err
		case size == 0:
			if err := s.fill(); err != nil {
				return err
			}
		case !utf8.Valid(s.rest[:size]):
			return errors.New(notUTF8)
		default:
			s.rest, s.lines = s.rest[size:], s.lines+lines
			return nil
		}
	}
}

func (s *csvScanner) fill() error {
	if len(s.rest) >= maxRowBytes {
		return fmt.Errorf("a row is longer than %d MiB; is a quote never closed?", maxRowBytes>>20)
	}
	if 2*len(s.rest) >= len(s.buffer) {
		s.buffer = make([]byte, max(64<<10, 2*len(s.rest)))
	}
	n := copy(s.buffer, s.rest)
	for n < len(s.buffer) && !s.ended {
		read, err := s.in.Read(s.buffer[n:])
		if n, s.ended = n+read, err == io.EOF; err != nil && !s.ended {
			return err
		}
	}
	s.rest = s.buffer[:n]
	if s.ended { // some programs pad a file, or mark its end with Ctrl-Z
		s.rest = bytes.TrimRight(s.rest, "\x00\x1a")
	}
	return nil
}

// split sets the cells from the first row of text, and measures it. The size is
// 0 if the row may go on beyond the text.
func (s *csvScanner) split(text []byte) (size, lines int, err error) {
	s.cells = s.cells[:0]
	for at := 0; ; at++ {
		start := at
		at = s.skipSpaces(text, at)
		if at < len(text) && text[at] == s.quote && s.quote != 0 {
			body, end := s.unquote(text, at+1)
			if end < 0 && s.ended {
				return 0, 0, errors.New("a quote is never closed\nif quotes mean nothing in this file, set the option quote: none" + escapeHint(text))
			} else if end < 0 {
				return 0, 0, nil
			}
			lines += max(bytes.Count(body, []byte{'\n'}), bytes.Count(body, []byte{'\r'}))
			s.cells, at = append(s.cells, cell{text: body, quoted: true}), s.skipSpaces(text, end)
		} else {
			body := s.bare(text[start:])
			at = start + len(body)
			if s.escape != 0 {
				lines += bytes.Count(body, []byte{'\n'})
				body = s.unescape(body, false)
			}
			s.cells = append(s.cells, cell{text: body})
		}
		if last := &s.cells[len(s.cells)-1]; s.guarded {
			last.text = unguarded(last.text)
		}
		switch {
		case at+1 >= len(text) && !s.ended:
			return 0, 0, nil
		case at == len(text):
			return at, lines + 1, nil
		case text[at] == s.delimiter:
		case bytes.HasPrefix(text[at:], []byte("\r\n")):
			return at + 2, lines + 1, nil
		case text[at] == '\n' || text[at] == '\r':
			return at + 1, lines + 1, nil
		default:
			return 0, 0, fmt.Errorf("field %d goes on after its closing quote\ndouble a quote that is part of the text, or set the option quote: none%s", len(s.cells), escapeHint(text[start:at]))
		}
	}
}

func escapeHint(text []byte) string {
	if !bytes.Contains(text, []byte(`\"`)) {
		return ""
	}
	return "\n" + `if \" stands for a quote, set the option escape: '\'`
}

// bare returns the unquoted field at the start of a text.
func (s *csvScanner) bare(text []byte) []byte {
	for at := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c == s.delimiter || c == '\n' || c == '\r':
			return text[:at]
		case c == s.escape && s.escape != 0:
			at++
		}
	}
	return text
}

// unescape drops the escape before a character that has a meaning in CSV. Any
// other pair, such as the \N of MySQL's NULL, stays.
func (s *csvScanner) unescape(text []byte, quoted bool) []byte {
	if bytes.IndexByte(text, s.escape) < 0 && bytes.IndexByte(text, s.quote) < 0 {
		return text
	}
	special := []byte{s.escape, s.quote, s.delimiter, '\n', '\r'}
	plain := make([]byte, 0, len(text))
	for at := 0; at < len(text); at++ {
		if at+1 < len(text) && (text[at] == s.escape && bytes.IndexByte(special, text[at+1]) >= 0 || quoted && text[at] == s.quote) {
			at++
		}
		plain = append(plain, text[at])
	}
	return plain
}

func (s *csvScanner) skipSpaces(text []byte, at int) int {
	for at < len(text) && text[at] == ' ' && s.delimiter != ' ' {
		at++
	}
	return at
}

// unquote reads from just after an opening quote. The end is just after the
// closing one, or -1.
func (s *csvScanner) unquote(text []byte, start int) (body []byte, end int) {
	if s.escape != 0 {
		return s.unquoteEscaped(text, start)
	}
	for end = start; ; end++ {
		next := bytes.IndexByte(text[end:], s.quote)
		if next < 0 {
			return nil, -1
		}
		if end += next + 1; end == len(text) || text[end] != s.quote {
			break
		}
	}
	if body = text[start : end-1]; bytes.IndexByte(body, s.quote) >= 0 {
		body = bytes.ReplaceAll(body, []byte{s.quote, s.quote}, []byte{s.quote})
	}
	return body, end
}

func (s *csvScanner) unquoteEscaped(text []byte, start int) (body []byte, end int) {
	for end = start; end < len(text); end++ {
		switch c := text[end]; {
		case c == s.escape, c == s.quote && end+1 < len(text) && text[end+1] == s.quote:
			end++
		case c == s.quote:
			return s.unescape(text[start:end], true), end + 1
		}
	}
	return nil, -1
}

// csvFiles is the tableFormat of CSV.
type csvFiles struct{ options ReadOptions }

func (c csvFiles) layout(f file) (layout, error) {
	text, err := openText(f.path, c.options.Encoding)
	if err != nil {
		return layout{}, err
	}
	defer text.Close()
	return findLayout(text, c.options)
}

func (c csvFiles) scan(f file, l layout) (rowScanner, error) {
	text, err := openText(f.path, c.options.Encoding)
	if err != nil {
		return nil, err
	}
	scanner, err := l.scanner(text)
	if err != nil {
		return nil, errors.Join(err, text.Close())
	}
	return struct {
		*csvScanner
		io.Closer
	}{scanner, text}, nil
}

func (s *csvScanner) nextRow() (row, error) {
	err := s.next()
	return row{cells: s.cells, line: s.line}, err
}
