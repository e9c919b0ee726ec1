package formats

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// jsonFile gives the rows of a file, and places its errors.
type jsonFile struct {
	*JSONRows
	file     file
	encoding string
	text     io.Closer
}

func openJSON(f file, options ReadOptions) (*jsonFile, error) {
	text, err := openText(f.path, options.Encoding)
	if err != nil {
		return nil, err
	}
	return &jsonFile{NewJSONRows(text, options.Records), f, options.Encoding, text}, nil
}

func (r *jsonFile) close() { _ = r.text.Close() }

// next returns a valid object, which is valid until the next call, or io.EOF.
func (r *jsonFile) next() ([]byte, error) {
	row, err := r.Next()
	if err != nil && !errors.Is(err, io.EOF) {
		err = r.errorf("%w", err)
	}
	return row, err
}

// errorf places an error at the current row, reading the file again to find its line.
func (r *jsonFile) errorf(format string, args ...any) error {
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
