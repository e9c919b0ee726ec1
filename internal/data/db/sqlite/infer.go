package sqlite

import (
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// class is how SQLite stores one value.
type class byte

const (
	nullClass class = iota
	integerClass
	realClass
	textClass
	blobClass
)

// survey finds the type that holds every value of one column of a result.
// Any column can hold any class, so the declared type is only a first guess.
type survey struct {
	declaration
	declared string
	// trials try the declared fields. One that has failed is nil.
	trials []*records.Appender
	counts [blobClass + 1]int64
	// hugeInteger is set by one that a float would not keep, and tooLong by text beyond its declared length.
	hugeInteger, tooLong bool
	length               int
}

func newSurvey(declared string) *survey {
	s := &survey{declaration: parseDeclaration(declared), declared: declared}
	s.length = records.LengthOf(s.plain)
	for _, field := range s.fields {
		s.trials = append(s.trials, records.NewAppender(field))
	}
	return s
}

// see notes a value, and returns its class and its text appended to buffer.
func (s *survey) see(value any, buffer []byte) (class, []byte) {
	kind := nullClass
	switch value := value.(type) {
	case int64:
		kind, buffer = integerClass, strconv.AppendInt(buffer, value, 10)
		s.hugeInteger = s.hugeInteger || math.Abs(float64(value)) >= 1<<53
	case float64:
		kind, buffer = realClass, records.AppendFloat(buffer, value, 64)
	case string:
		if kind, buffer = textClass, append(buffer, value...); !utf8.Valid(buffer) {
			kind = blobClass
		}
	case []byte:
		kind, buffer = blobClass, append(buffer, value...)
	}
	s.counts[kind]++
	s.tooLong = s.tooLong || s.length > 0 && len(buffer) > s.length && utf8.RuneCount(buffer) > s.length
	for i, trial := range s.trials {
		if trial != nil && kind != nullClass {
			if trial.Reset(); kind == blobClass || trial.Parse(buffer) != nil {
				s.trials[i] = nil
			}
		}
	}
	return kind, buffer
}

func (s *survey) field() arrow.Field {
	for i, trial := range s.trials {
		if trial != nil {
			return s.fields[i]
		}
	}
	switch {
	case s.counts[blobClass] > 0:
		return fieldOf(arrow.BinaryTypes.Binary)
	case s.counts[textClass] > 0 && s.affinity == textAffinity && !s.tooLong && len(s.fields) == 0:
		return s.plain
	case s.counts[textClass] > 0:
		return fieldOf(arrow.BinaryTypes.String)
	case s.counts[realClass] > 0 && s.hugeInteger:
		return records.DecimalField("", 0, 0)
	case s.counts[realClass] > 0:
		return fieldOf(arrow.PrimitiveTypes.Float64)
	case s.counts[integerClass] > 0:
		return fieldOf(arrow.PrimitiveTypes.Int64)
	case s.plain.Type != nil:
		return s.plain
	}
	return fieldOf(arrow.Null)
}

// notice counts the values that are read as text or bytes though they are, or were declared, something else.
func (s *survey) notice(field arrow.Field) db.Notice {
	notice := db.Notice{Column: field.Name}
	isBinary := field.Type.ID() == arrow.BINARY
	switch {
	case !isBinary && !records.IsPlainText(field):
	case len(s.fields) > 0 && !isBinary:
		notice.Count = s.counts[integerClass] + s.counts[realClass] + s.counts[textClass]
		notice.What = "were read as text, because not all suit the declared type " + s.declared
	default:
		notice.Count = s.counts[integerClass] + s.counts[realClass]
		if isBinary {
			notice.Count += s.counts[textClass]
		}
		notice.What = "were read as " + records.TypeName(field) + ", because others in the column are"
	}
	return notice
}
