package column

import (
	"math"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
)

// numbering stands for the cells of a column by numbers that are equal where they are, and in their order.
// Sorting and joining those is many times quicker than comparing Python values.
type numbering struct {
	values []int64 // 0 in a gap
	gaps   []bool  // nil if there are none
}

func (k numbering) hasGaps() bool    { return slices.Contains(k.gaps, true) }
func (k numbering) isGap(i int) bool { return k.gaps != nil && k.gaps[i] }

func (k *numbering) setGap(i int) {
	if k.gaps == nil {
		k.gaps = make([]bool, len(k.values))
	}
	k.gaps[i] = true
}

func (k numbering) take(rows []int) numbering {
	taken := numbering{values: make([]int64, len(rows))}
	for i, row := range rows {
		if row < 0 || k.isGap(row) {
			taken.setGap(i)
		} else {
			taken.values[i] = k.values[row]
		}
	}
	return taken
}

// isNumbered reports whether [Column.numbered] takes a column of this type.
func (d DType) isNumbered() bool { return d.Kind != Object && d.Kind < Period }

// numbered numbers the cells. Integers and times stand for themselves.
// The caller must not change the result.
func (c *Column) numbered() numbering {
	switch {
	case c.base != nil && c.base.Type.Kind == c.Type.Kind && c.base.n <= 2*c.n:
		return c.base.numbered().take(c.rows)
	case c.source != nil && c.source.dtype.Kind == c.Type.Kind && c.source.whole().Len() <= 2*c.n && c.source.number():
		if c.rows == nil {
			return *c.source.keys
		}
		return c.source.keys.take(c.rows)
	case c.Type.Kind == Str:
		return rankTexts(c.n, c.text)
	}
	keys := numbering{values: make([]int64, c.n)}
	for i := range c.n {
		switch v := scalar.Native(c.At(i)); {
		case IsNA(v):
			keys.setGap(i)
		case c.Type.Kind == Float:
			x, _ := scalar.AsFloat(v)
			keys.values[i] = floatKey(x)
		case c.Type.IsTemporal():
			keys.values[i] = pdtime.MicrosOf(v)
		default:
			keys.values[i], _ = scalar.AsInt(v)
		}
	}
	return keys
}

// text reads a cell of a column of texts, without boxing that of an input.
func (c *Column) text(i int) (text string, present bool) {
	if c.source != nil && c.cells == nil {
		if data, ok := c.source.whole().(*array.String); ok {
			if c.rows != nil {
				i = c.rows[i]
			}
			if i < 0 || data.IsNull(i) {
				return "", false
			}
			return data.Value(i), true
		}
	}
	v, present := py.As[py.Str](c.At(i))
	return string(v), present
}

// number fills in s.keys, if they can be read straight from the array.
func (s *source) number() bool {
	if s.keys != nil {
		return true
	}
	var keys numbering
	switch data := s.whole().(type) {
	case *array.Int64:
		keys = numberArray(data, data.Value)
	case *array.Int32:
		keys = numberArray(data, func(row int) int64 { return int64(data.Value(row)) })
	case *array.Float64:
		keys = numberArray(data, func(row int) int64 { return floatKey(data.Value(row)) })
		for row, x := range data.Float64Values() {
			if math.IsNaN(x) {
				keys.values[row] = 0
				keys.setGap(row)
			}
		}
	case *array.Timestamp:
		if s.dtype.Unit != pdtime.Micro {
			return false
		}
		keys = numberArray(data, func(row int) int64 { return int64(data.Value(row)) })
	case *array.String:
		keys = rankTexts(data.Len(), s.view(s.dtype, nil).text)
	default:
		return false
	}
	s.keys = &keys
	return true
}

func numberArray(data arrow.Array, value func(row int) int64) numbering {
	keys, hasNulls := numbering{values: make([]int64, data.Len())}, data.NullN() > 0
	for row := range keys.values {
		if hasNulls && data.IsNull(row) {
			keys.setGap(row)
		} else {
			keys.values[row] = value(row)
		}
	}
	return keys
}

// floatKey gives integers in the order of the floats, and one for both zeros.
func floatKey(x float64) int64 {
	size := int64(math.Float64bits(math.Abs(x)))
	if x < 0 {
		return -size
	}
	return size
}

// codeTexts numbers texts from 0 in order of first appearance, and returns each of them once.
func codeTexts(n int, text func(i int) (string, bool)) (keys numbering, distinct []string) {
	keys.values = make([]int64, n)
	codes := map[string]int64{}
	for i := range n {
		s, present := text(i)
		if !present {
			keys.setGap(i)
			continue
		}
		code, seen := codes[s]
		if !seen {
			code = int64(len(distinct))
			codes[s], distinct = code, append(distinct, s)
		}
		keys.values[i] = code
	}
	return keys, distinct
}

// rankTexts numbers texts by their place among the distinct ones.
func rankTexts(n int, text func(i int) (string, bool)) numbering {
	keys, distinct := codeTexts(n, text)
	type entry struct {
		text string
		code int
	}
	sorted := Collect(len(distinct), func(code int) entry { return entry{distinct[code], code} })
	slices.SortFunc(sorted, func(a, b entry) int { return strings.Compare(a.text, b.text) })
	ranks := make([]int64, len(sorted))
	for rank, e := range sorted {
		ranks[e.code] = int64(rank)
	}
	for i, code := range keys.values {
		if !keys.isGap(i) {
			keys.values[i] = ranks[code]
		}
	}
	return keys
}
