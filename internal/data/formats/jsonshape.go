package formats

import (
	"bytes"
	"errors"
	"fmt"
	"math/bits"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// A value deeper than this, or an inner object with more keys, is kept as JSON text.
const maxDepth, maxKeys = 32, 1000

type jsonKind uint

const (
	jsonBool jsonKind = 1 << iota
	jsonNumber
	jsonText
	jsonArray
	jsonObject
)

// kindOf is 0 for null.
func kindOf(value []byte) jsonKind {
	switch value[0] {
	case 'n':
		return 0
	case 't', 'f':
		return jsonBool
	case '"':
		return jsonText
	case '[':
		return jsonArray
	case '{':
		return jsonObject
	}
	return jsonNumber
}

// shape finds the type that holds all the values at one place in the rows.
type shape struct {
	kinds   jsonKind
	numbers numberRange
	items   *shape
	keys    []string
	members map[string]*shape
	opaque  bool

	// count is that of the rows, in their own shape. In a column's it is the last row that had it.
	count int
	// spellings, if set, makes one column of the keys that differ only in letter
	// case. It holds the first spelling of each.
	spellings map[string]string
}

var errTwoSpellings = errors.New("one row has a key in two letter cases")

// envelope returns the path of the first list of objects within an object, or "".
func (s *shape) envelope() string {
	for _, key := range s.keys {
		if member := s.members[key]; member.items != nil && member.items.kinds == jsonObject {
			return key
		} else if within := member.envelope(); within != "" {
			return key + "." + within
		}
	}
	return ""
}

func (s *shape) add(value []byte, depth int) error {
	kind := kindOf(value)
	s.kinds |= kind
	s.opaque = s.opaque || depth > maxDepth || s.mixed() && (s.kinds >= jsonArray || depth > 1)
	switch {
	case s.opaque:
	case kind == jsonNumber:
		digits := bytes.TrimPrefix(value, []byte("-"))
		n := number{whole: leadingDigits(digits)}
		if n.whole < len(digits) {
			n.places, n.float = leadingDigits(digits[n.whole+1:]), bytes.ContainsAny(digits, "eE")
		}
		s.numbers.add(value, n)
	case kind == jsonArray:
		if s.items == nil {
			s.items = &shape{}
		}
		return eachItem(value, func(item []byte) error { return s.items.add(item, depth+1) })
	case kind == jsonObject:
		return eachMember(value, func(key, value []byte) error { return s.addMember(key, value, depth) })
	}
	return nil
}

func (s *shape) addMember(key, value []byte, depth int) error {
	member := s.members[string(key)]
	switch {
	case member != nil:
	case s.spellings != nil && s.spellings[engine.Fold(string(key))] != "":
		member = s.members[s.spellings[engine.Fold(string(key))]]
		s.members[string(key)] = member
	case depth == 0 && len(s.keys) == maxColumns:
		return fmt.Errorf("the rows have more than %d different keys", maxColumns)
	case depth > 0 && len(s.keys) == maxKeys:
		s.opaque = true
		return nil
	default:
		if member = (&shape{}); s.members == nil {
			s.members = map[string]*shape{}
		}
		s.keys, s.members[string(key)] = append(s.keys, string(key)), member
		if s.spellings != nil {
			s.spellings[engine.Fold(string(key))] = string(key)
		}
	}
	if s.spellings != nil {
		if member.count == s.count {
			return errTwoSpellings
		}
		member.count = s.count
	}
	return member.add(value, depth+1)
}

func (s *shape) mixed() bool { return bits.OnesCount(uint(s.kinds)) > 1 }

// field returns the column for the values. A column's own scalars of several
// kinds are text, and all else that no other type holds is JSON.
func (s *shape) field(name string) arrow.Field {
	field := textField(name)
	switch {
	case s.opaque, s.kinds == jsonObject && !suitsStruct(s.keys):
		return records.WithLogical(field, records.JSON)
	case s.kinds == 0:
		field.Type = arrow.Null
	case s.kinds == jsonBool:
		field.Type = arrow.FixedWidthTypes.Boolean
	case s.kinds == jsonNumber:
		return s.numbers.field(name)
	case s.kinds == jsonArray:
		return records.ListOf(s.items.field(name))
	case s.kinds == jsonObject:
		field.Type = arrow.StructOf(s.fields()...)
	}
	return field
}

func (s *shape) fields() (fields []arrow.Field) {
	for _, key := range s.keys {
		fields = append(fields, s.members[key].field(key))
	}
	return fields
}

// suitsStruct tells whether SQL can name each of the keys.
func suitsStruct(keys []string) bool {
	folded := map[string]bool{"": true}
	for _, key := range keys {
		folded[engine.Fold(key)] = true
	}
	return len(keys) > 0 && len(folded) == len(keys)+1
}
