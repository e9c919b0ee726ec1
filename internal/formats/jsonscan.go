package formats

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// jsonRows gives the objects of a file that has them in arrays, or one after another.
type jsonRows struct {
	file     file
	encoding string
	text     io.Closer
	decoder  *json.Decoder
	inArray  bool
	row      json.RawMessage
	start    int64 // the offset of the row, or of the space before it
}

func openJSON(f file, encoding string) (*jsonRows, error) {
	text, err := openText(f.path, encoding)
	if err != nil {
		return nil, err
	}
	return &jsonRows{file: f, encoding: encoding, text: text, decoder: json.NewDecoder(bufio.NewReaderSize(text, 64<<10))}, nil
}

func (r *jsonRows) close() { _ = r.text.Close() }

// next returns a valid object, which is valid until the next call, or io.EOF.
func (r *jsonRows) next() ([]byte, error) {
	err := r.advance()
	if err == nil {
		err = r.decoder.Decode(&r.row)
	}
	switch {
	case errors.Is(err, io.EOF) && !r.inArray:
		return nil, err
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return nil, r.errorf("the file ends in the middle of its JSON")
	case err != nil:
		return nil, r.errorf("the row that starts here is not valid JSON: %w", err)
	case !utf8.Valid(r.row):
		return nil, r.errorf(notUTF8)
	case r.row[0] != '{':
		return nil, r.errorf("a row must be an object, not %.40s", r.row)
	}
	return r.row, nil
}

// advance passes over the brackets of an outermost array.
func (r *jsonRows) advance() error {
	for {
		more := r.decoder.More()
		r.start = r.decoder.InputOffset()
		if r.inArray && more || !r.inArray && r.peek() != '[' {
			return nil
		}
		if _, err := r.decoder.Token(); err != nil {
			return err
		}
		r.inArray = !r.inArray
	}
}

func (r *jsonRows) peek() byte {
	var first [1]byte
	_, _ = r.decoder.Buffered().Read(first[:]) // stays 0 at the end
	return first[0]
}

// errorf places an error at the current row, reading the file again to find its line.
func (r *jsonRows) errorf(format string, args ...any) error {
	at := place{file: r.file.name(), line: 1}
	if text, err := openText(r.file.path, r.encoding); err == nil {
		defer text.Close()
		for in, offset := bufio.NewReader(text), int64(0); ; offset++ {
			c, err := in.ReadByte()
			if err != nil || offset >= r.start && !isFiller(c) {
				break
			}
			if c == '\n' {
				at.line++
			}
		}
	}
	return at.errorf(format, args...)
}

// isFiller tells whether a character stands between JSON values.
func isFiller(c byte) bool { return c <= ' ' || c == ',' || c == ':' }

// cutValue takes the first value or key from within a valid array or object.
// It is empty at the closing bracket.
func cutValue(text []byte) (value, rest []byte) {
	for isFiller(text[0]) {
		text = text[1:]
	}
	end := 0
	for depth := 0; ; end++ {
		switch c := text[end]; {
		case c == '"':
			for end++; text[end] != '"'; end++ {
				if text[end] == '\\' {
					end++
				}
			}
		case c == '{' || c == '[':
			depth++
		case depth == 0 && (isFiller(c) || c == '}' || c == ']'):
			return text[:end], text[end:]
		case c == '}' || c == ']':
			depth--
		}
	}
}

// eachItem visits the items of a valid array.
func eachItem(array []byte, visit func(item []byte) error) error {
	for item, rest := cutValue(array[1:]); len(item) > 0; item, rest = cutValue(rest) {
		if err := visit(item); err != nil {
			return err
		}
	}
	return nil
}

// eachMember visits the members of a valid object.
func eachMember(object []byte, visit func(key, value []byte) error) error {
	for key, rest := cutValue(object[1:]); len(key) > 0; key, rest = cutValue(rest) {
		var value []byte
		value, rest = cutValue(rest)
		name, err := unquoteJSON(key)
		if err == nil {
			err = visit(name, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func unquoteJSON(quoted []byte) ([]byte, error) {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1], nil
	}
	var text string
	err := json.Unmarshal(quoted, &text)
	if strings.Contains(text, "\ufffd") && !bytes.Contains(quoted, []byte("\ufffd")) && !bytes.Contains(bytes.ToLower(quoted), []byte(`\ufffd`)) {
		return nil, fmt.Errorf("the text %.60s has half of a surrogate pair, which is no character", quoted)
	}
	return []byte(text), err
}
