// Package mask replaces the values of columns with ones that do not give them away.
package mask

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

// Kind is a way to mask.
type Kind string

// The kinds.
const (
	// Hash is the lower-case hexadecimal HMAC-SHA256 of the value's text.
	Hash Kind = "hash"
	Null Kind = "null"
	// KeepFirst and KeepLast put * for all but some characters, and for all of a value that has no more.
	KeepFirst Kind = "keep_first"
	KeepLast  Kind = "keep_last"
	// Year moves a date to the first of January.
	Year Kind = "year"
)

// Rule is how one column is masked.
type Rule struct {
	Kind Kind
	// Keep counts characters.
	Keep int
}

func (r Rule) String() string {
	if r.Keep > 0 {
		return fmt.Sprintf("%s %d", r.Kind, r.Keep)
	}
	return string(r.Kind)
}

// Parse reads a rule as a flow has it (see package values).
func Parse(value any) (Rule, error) {
	switch value := value.(type) {
	case nil:
		return Rule{Kind: Null}, nil
	case string:
		if kind := Kind(value); kind == Hash || kind == Null || kind == Year {
			return Rule{Kind: kind}, nil
		}
	case *values.Dict:
		for _, kind := range []Kind{KeepFirst, KeepLast} {
			given, _ := value.Get(string(kind))
			if keep, _ := given.(int64); keep > 0 && len(value.Keys()) == 1 {
				return Rule{Kind: kind, Keep: int(keep)}, nil
			}
		}
	}
	return Rule{}, fmt.Errorf("%s is not a mask\nwrite hash, null, year, {keep_first: N} or {keep_last: N}, where N is at least 1", values.JSON(value))
}

// Field describes a column once it is masked.
func (r Rule) Field(from arrow.Field) (arrow.Field, error) {
	text := arrow.Field{Name: from.Name, Type: arrow.BinaryTypes.String, Nullable: true}
	from.Nullable = true
	switch r.Kind {
	case Hash:
		return records.WithLength(text, 2*sha256.Size), nil
	case KeepFirst, KeepLast:
		if from.Type.ID() == arrow.BINARY {
			return from, fmt.Errorf("column %q holds bytes, and %s keeps characters\nmask it with hash or null", from.Name, r.Kind)
		}
		return text, nil
	case Year:
		if !records.IsCalendar(from) && !records.IsPlainText(from) && from.Type.ID() != arrow.NULL {
			return from, fmt.Errorf("column %q is %s, and the mask year needs a date or a timestamp", from.Name, records.TypeName(from))
		}
	}
	return from, nil
}

// Key is what masks need besides their rule.
type Key struct {
	Secret string
	// Zone is where the year of an instant is taken.
	Zone *time.Location
}

// Apply masks a column. NULL stays NULL. The caller releases the result, and no error quotes a value.
func (r Rule) Apply(mem memory.Allocator, key Key, from arrow.Field, column arrow.Array) (arrow.Array, error) {
	to, err := r.Field(from)
	if err != nil {
		return nil, err
	}
	if r.Kind == Null || column.DataType().ID() == arrow.NULL {
		return records.Nulls(mem, to.Type, column.Len()), nil
	}
	out, textOf, mac := records.NewAppender(to), records.TextOf(from, column), hmac.New(sha256.New, []byte(key.Secret))
	out.Zone = key.Zone
	var text, sum []byte
	for row := range column.Len() {
		if column.IsNull(row) {
			out.Null()
			continue
		}
		text = textOf(text[:0], row)
		switch r.Kind {
		case Hash:
			mac.Reset()
			mac.Write(text)
			sum = mac.Sum(sum[:0])
			out.Bytes(hex.AppendEncode(text[:0], sum))
		case Year:
			if appendYear(out, text, key.Zone) != nil {
				return nil, fmt.Errorf("column %q has a value that is no date, so the mask year cannot apply\nmask it with hash or null", from.Name)
			}
		default:
			out.Bytes([]byte(r.keep(string(text))))
		}
	}
	return out.Take(mem), nil
}

func appendYear(out *records.Appender, text []byte, zone *time.Location) error {
	at, zoned, ok := records.ParseCalendar(text)
	switch {
	case records.IsNonFinite(text):
		return out.Parse(text)
	case !ok:
		return errors.New("no date")
	case zoned:
		at = at.In(zone)
	}
	return out.Parse(fmt.Appendf(nil, "%04d-01-01", at.Year()))
}

func (r Rule) keep(text string) string {
	characters := []rune(text)
	hidden := len(characters) - r.Keep
	switch {
	case hidden <= 0:
		return strings.Repeat("*", len(characters))
	case r.Kind == KeepFirst:
		return string(characters[:r.Keep]) + strings.Repeat("*", hidden)
	}
	return strings.Repeat("*", hidden) + string(characters[hidden:])
}

// Hide takes the value out of an error that is about one of some columns.
func Hide(err error, columns []string) error {
	misfit, ok := errors.AsType[*records.CastError](err)
	if !ok || !slices.ContainsFunc(columns, func(name string) bool { return strings.Contains(err.Error(), fmt.Sprintf("%q", name)) }) {
		return err
	}
	return errors.New(strings.ReplaceAll(err.Error(), misfit.Error(), "a value, which is to be masked, "+misfit.Err.Error()))
}
