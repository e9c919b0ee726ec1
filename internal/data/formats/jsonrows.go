package formats

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/values"
)

// JSONPath is a way into a JSON value, such as data.items or pages.0. A key may
// itself have dots.
type JSONPath string

// ParseJSONPath also takes the spellings $.data[0].items[*] and data.items[].
func ParseJSONPath(text string) JSONPath {
	if text == "$" || strings.HasPrefix(text, "$.") || strings.HasPrefix(text, "$[") {
		text = text[1:]
	}
	return JSONPath(strings.Trim(strings.NewReplacer("[*]", "", "[]", "", "[", ".", "]", "").Replace(text), "."))
}

// Enter returns the rest of the path, if it leads through a key.
func (p JSONPath) Enter(key string) (rest JSONPath, ok bool) {
	after, ok := strings.CutPrefix(string(p)+".", key+".")
	return JSONPath(strings.TrimSuffix(after, ".")), ok && p != ""
}

// Index returns the position that the path starts with, if it does.
func (p JSONPath) Index() (index int, rest JSONPath, ok bool) {
	first, after, _ := strings.Cut(string(p), ".")
	index, err := strconv.Atoi(first)
	return index, JSONPath(after), err == nil
}

// JSONRows gives the objects at a path in each of a text's values, holding only
// one at a time. The path leads through every item of an array on its way.
type JSONRows struct {
	path    JSONPath
	text    *limitedText
	decoder *json.Decoder
	open    []container
	row     json.RawMessage
	start   int64 // the offset of the row, or of the space before it

	found bool // the path's end was reached
	// listed means that a list or an object stood there, and null is the rest of the path after a null.
	listed bool
	null   *JSONPath
	keys   []string // some that were passed over, at the deepest place
	left   JSONPath // what was left of the path there
}

// container is an array or an object that is being read.
type container struct {
	isArray bool
	rest    JSONPath
	items   int
}

// NewJSONRows reads UTF-8 text. With no path, its values or their items are the rows.
func NewJSONRows(text io.Reader, path JSONPath) *JSONRows {
	limited := &limitedText{Reader: bufio.NewReaderSize(text, 64<<10)}
	r := &JSONRows{path: path, left: path, text: limited, decoder: json.NewDecoder(limited)}
	r.decoder.UseNumber()
	return r
}

// limitedText fails once one value has taken too much of it.
type limitedText struct {
	io.Reader
	taken int
}

var errLongRow = errors.New("a row is too long")

func (t *limitedText) Read(into []byte) (int, error) {
	if t.taken > maxRowBytes {
		return 0, errLongRow
	}
	n, err := t.Reader.Read(into[:min(len(into), 64<<10)])
	t.taken += n
	return n, err
}

// Next returns a valid object, which is valid until the next call, or io.EOF.
func (r *JSONRows) Next() ([]byte, error) {
	err := r.advance()
	_, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF) && len(r.open) == 0:
		if !r.found && len(r.keys) > 0 {
			return nil, fmt.Errorf("records: there is no %q where the keys are %s", r.left, units.Names(r.keys))
		}
		return nil, err
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("the text ends in the middle of its JSON")
	case errors.Is(err, errLongRow):
		return nil, fmt.Errorf("a row is longer than %d MiB\nif the rows are within it, set records to their path", maxRowBytes>>20)
	case isSyntax && (strings.Contains(err.Error(), "character 'N'") || strings.Contains(err.Error(), "character 'I'")):
		return nil, fmt.Errorf("the row that starts here is not valid JSON: %w\nJSON has no NaN, Infinity or None; have them written as null, or as text", err)
	case isSyntax:
		return nil, fmt.Errorf("the row that starts here is not valid JSON: %w", err)
	case err != nil:
		return nil, err
	case !utf8.Valid(r.row):
		return nil, errors.New(notUTF8)
	case r.row[0] != '{':
		return nil, fmt.Errorf("a row must be an object, not %.40s", r.row)
	}
	return r.row, nil
}

// NullInPlaceOfRows tells, after the last row, whether the path led to null and
// never to a list, and what was left of the path there.
func (r *JSONRows) NullInPlaceOfRows() (rest JSONPath, isNull bool) {
	if r.null == nil || r.listed {
		return "", false
	}
	return *r.null, true
}

// advance decodes the next value that stands where a row should.
func (r *JSONRows) advance() error {
	for {
		r.text.taken = 0
		more := r.decoder.More()
		r.start = r.decoder.InputOffset()
		if len(r.open) > 0 && !more {
			if _, err := r.decoder.Token(); err != nil {
				return err
			}
			r.open = r.open[:len(r.open)-1]
			continue
		}
		rest, isOnPath, isRow, err := r.step()
		switch {
		case err != nil:
		case !isOnPath:
			err = r.skip()
		case isRow:
			return r.decoder.Decode(&r.row)
		default:
			isRow, err = r.enter(rest)
		}
		if err != nil || isRow {
			return err
		}
	}
}

// step moves to the next value, and returns the path from there on.
func (r *JSONRows) step() (rest JSONPath, isOnPath, isRow bool, err error) {
	if len(r.open) == 0 {
		var first [1]byte
		_, _ = r.decoder.Buffered().Read(first[:]) // stays 0 at the end
		return r.path, true, r.path == "" && first[0] != '[', nil
	}
	within := &r.open[len(r.open)-1]
	if within.isArray {
		within.items++
		if index, rest, ok := within.rest.Index(); ok {
			r.pass(within.rest, strconv.Itoa(within.items-1))
			return rest, index == within.items-1, false, nil
		}
		return within.rest, true, within.rest == "", nil
	}
	token, err := r.decoder.Token()
	key, _ := token.(string)
	r.pass(within.rest, key)
	rest, isOnPath = within.rest.Enter(key)
	return rest, isOnPath, false, err
}

// pass notes a key, for the error of a path that leads nowhere.
func (r *JSONRows) pass(left JSONPath, key string) {
	if len(left) < len(r.left) {
		r.left, r.keys = left, nil
	}
	if left == r.left && len(r.keys) < 20 && !slices.Contains(r.keys, key) {
		r.keys = append(r.keys, key)
	}
}

// enter opens a value on the path. At its end, an object is itself a row.
func (r *JSONRows) enter(rest JSONPath) (isRow bool, err error) {
	token, err := r.decoder.Token()
	r.found = r.found || rest == "" || token == nil && err == nil || token == json.Delim('[') && !r.decoder.More()
	r.listed = r.listed || rest == "" && token != nil
	switch {
	case err != nil:
	case token == nil:
		r.null = &rest
	case token == json.Delim('{') && rest == "":
		return true, r.finishObject()
	case token == json.Delim('{') || token == json.Delim('['):
		if r.open = append(r.open, container{isArray: token == json.Delim('['), rest: rest}); len(r.open) > maxDepth {
			err = fmt.Errorf("the rows are more than %d levels deep", maxDepth)
		}
	default:
		err = fmt.Errorf("records: %s leads to %.40q, and not to objects", r.path, fmt.Sprint(token))
	}
	return false, err
}

// finishObject makes the row of an object whose brace has been read.
func (r *JSONRows) finishObject() error {
	r.row = append(r.row[:0], '{')
	for comma := ""; r.decoder.More(); comma = "," {
		var value json.RawMessage
		key, err := r.decoder.Token()
		if err == nil {
			err = r.decoder.Decode(&value)
		}
		if err != nil {
			return err
		}
		r.row = fmt.Appendf(r.row, "%s%s:%s", comma, values.JSON(key), value)
	}
	r.row = append(r.row, '}')
	if _, err := r.decoder.Token(); !errors.Is(err, io.EOF) {
		return err
	}
	return io.ErrUnexpectedEOF
}

// skip passes over a value of any size.
func (r *JSONRows) skip() error {
	for depth := 0; ; r.text.taken = 0 {
		switch token, err := r.decoder.Token(); {
		case err != nil:
			return err
		case token == json.Delim('[') || token == json.Delim('{'):
			depth++
		case token == json.Delim(']') || token == json.Delim('}'):
			depth--
		}
		if depth == 0 {
			return nil
		}
	}
}
