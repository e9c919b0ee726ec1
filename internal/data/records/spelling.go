package records

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
)

// Spelling is how a file wrote the values of a column whose type was inferred.
// A [Caster] follows it to give a text column the file's own text. With no field
// set, that text is not known, and such a cast is refused.
type Spelling struct {
	// Texts maps what [TextOf] gives to what the file has.
	Texts map[string]string `json:",omitempty"`
	// Mark and Group are the separators of a number, which has zeros at its end
	// only to reach Places digits after the mark.
	Mark, Group string `json:",omitempty"`
	Places      int    `json:",omitempty"`
	// Layout is that of package time, for a clock that is Offset seconds ahead of UTC.
	Layout string `json:",omitempty"`
	Offset int    `json:",omitempty"`
}

const spellingKey = "starflow.spelling"

// WithSpelling notes how a column was written.
func WithSpelling(field arrow.Field, s Spelling) arrow.Field {
	text, _ := json.Marshal(s) // of texts and numbers, so it cannot fail
	return WithMetadata(field, spellingKey, string(text))
}

// WithoutSpelling is for a column that is stored in its type.
func WithoutSpelling(field arrow.Field) arrow.Field {
	if HasSpelling(field) {
		metadata := field.Metadata.ToMap()
		delete(metadata, spellingKey)
		field.Metadata = arrow.MetadataFrom(metadata)
	}
	return field
}

// HasSpelling tells whether a column's file wrote it otherwise than [TextOf] does.
func HasSpelling(field arrow.Field) bool { return field.Metadata.FindKey(spellingKey) >= 0 }

// spellingOf is nil for a column that is written as [TextOf] gives it.
func spellingOf(field arrow.Field) *Spelling {
	text, ok := field.Metadata.GetValue(spellingKey)
	if !ok {
		return nil
	}
	s := &Spelling{}
	_ = json.Unmarshal([]byte(text), s) // what cannot be read is not known
	return s
}

var errSpellingLost = errors.New("may be written otherwise in its file, and goes to a text column\n" +
	"in the read node's option types, declare the column as string to keep the file's text, or as its type to get this spelling")

// Append appends the file's text for a value, given what [TextOf] gives.
func (s *Spelling) Append(dst, standard []byte) ([]byte, error) {
	if text, ok := s.Texts[string(standard)]; ok {
		return append(dst, text...), nil
	}
	if s.Mark != "" {
		return s.appendNumber(dst, standard), nil
	}
	if moment, _, ok := ParseCalendar(standard); ok && s.Layout != "" {
		return moment.In(time.FixedZone("", s.Offset)).AppendFormat(dst, s.Layout), nil
	}
	return dst, errSpellingLost
}

func (s *Spelling) appendNumber(dst, standard []byte) []byte {
	size, negative := bytes.CutPrefix(standard, []byte("-"))
	if negative {
		dst = append(dst, '-')
	}
	whole, fraction, _ := bytes.Cut(size, []byte("."))
	for i, digit := range whole {
		if i > 0 && (len(whole)-i)%3 == 0 {
			dst = append(dst, s.Group...)
		}
		dst = append(dst, digit)
	}
	fraction = bytes.TrimRight(fraction, "0")
	if len(fraction) == 0 && s.Places == 0 {
		return dst
	}
	dst = append(append(dst, s.Mark...), fraction...)
	return append(dst, strings.Repeat("0", max(0, s.Places-len(fraction)))...)
}

// sharedSpelling gives wide, which stacks a and b, the spelling that holds for both.
func sharedSpelling(wide, a, b arrow.Field) arrow.Field {
	first, _ := a.Metadata.GetValue(spellingKey)
	second, _ := b.Metadata.GetValue(spellingKey)
	switch {
	case kindOf(a) == nullKind, kindOf(b) == nullKind, first == "" && second == "":
		return wide
	case first == second && arrow.TypeEqual(a.Type, b.Type), first == second && spellingOf(a).Texts == nil:
		return WithMetadata(wide, spellingKey, first)
	}
	return WithSpelling(wide, Spelling{})
}
