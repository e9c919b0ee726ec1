package column

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// Locator finds the rows that hold a value. All missing values count as one.
type Locator struct {
	// Codes numbers each row's value, in order of first appearance.
	Codes []int
	// Firsts gives the first row of each code.
	Firsts []int

	texts  map[py.Str]int
	others py.Dict
	rows   [][]int
}

// Locator indexes the column's values.
func (c *Column) Locator(t *py.Thread) *Locator {
	l := &Locator{Codes: make([]int, c.n), texts: map[py.Str]int{}}
	for i := range l.Codes {
		v := c.At(i)
		code := l.Code(t, v)
		if code < 0 {
			code, l.Firsts = len(l.Firsts), append(l.Firsts, i)
			if text, ok := py.As[py.Str](v); ok {
				l.texts[text] = code
			} else {
				l.others.Set(t, hashable(v), py.Int(code))
			}
		}
		l.Codes[i] = code
	}
	return l
}

// hashable makes every missing value, even one inside a tuple, None.
func hashable(v py.Value) py.Value {
	if tuple, ok := v.(py.Tuple); ok {
		return py.Tuple(Collect(len(tuple), func(i int) py.Value { return hashable(tuple[i]) }))
	}
	if IsNA(v) {
		return py.None
	}
	return v
}

// Code returns the number of a value, or -1.
func (l *Locator) Code(t *py.Thread, v py.Value) int {
	if text, ok := py.As[py.Str](v); ok {
		if code, ok := l.texts[text]; ok {
			return code
		}
	} else if code, ok := l.others.Get(t, hashable(v)).(py.Int); ok {
		return int(code)
	}
	return -1
}

// Groups returns the rows of each code. The caller must not change them.
func (l *Locator) Groups() [][]int {
	if l.rows == nil {
		starts, rows := groupRows(l.Codes, len(l.Firsts))
		l.rows = Collect(len(l.Firsts), func(code int) []int { return slices.Clip(rows[starts[code]:starts[code+1]]) })
	}
	return l.rows
}

// Find returns the rows that hold v.
func (l *Locator) Find(t *py.Thread, v py.Value) []int {
	if code := l.Code(t, v); code >= 0 {
		return l.Groups()[code]
	}
	return nil
}

// IsUnique reports whether no value repeats.
func (l *Locator) IsUnique() bool { return len(l.Firsts) == len(l.Codes) }

// Zip returns one column as it is, and several as a column of tuples.
func Zip(columns []*Column) *Column {
	if len(columns) == 1 {
		return columns[0]
	}
	return Lazy(Objects, columns[0].n, func(i int) py.Value {
		return py.Tuple(Collect(len(columns), func(j int) py.Value { return columns[j].At(i) }))
	})
}

// Distinct is Locator, except that in an object column None, NaN and NaT differ, as they do for
// unique, duplicated and value_counts.
func (c *Column) Distinct(t *py.Thread) *Locator {
	if c.Type.Kind != Object {
		return c.Locator(t)
	}
	return c.Map(Objects, markGap).Locator(t)
}

func markGap(v py.Value) py.Value {
	if IsNA(v) {
		return py.Tuple{py.NotImplemented, py.Bool(py.IsInstance(v, py.FloatType)), py.Bool(py.IsNone(v)), py.Bool(v == scalar.NA)}
	}
	return v
}

// Unique returns each value once, in order of first appearance.
func (c *Column) Unique(t *py.Thread) *Column { return c.Take(c.Distinct(t).Firsts) }

// IsIn tests each cell for being among some values.
func (c *Column) IsIn(t *py.Thread, among []py.Value) *Column {
	wanted := New(Objects, among).Map(Objects, func(v py.Value) py.Value {
		if version.Unstated(t) { // before pandas 3, a text or a date stood for a time
			v = c.Type.ReadText(t, v)
			if c.Type.Kind == DateTime && py.TypeOf(v) == pytime.DateType {
				v = pdtime.ToTimestamp(t, v)
			}
		}
		if IsNA(v) && c.Type.Kind != Str && c.Type.Kind != Category {
			return markGap(v)
		}
		return v
	}).Locator(t)
	return Build(Bools.WithMask(c.Type.Masked && c.Type.Kind != Str), c.n, func(i int) py.Value {
		v := c.At(i)
		return py.Bool(wanted.Code(t, v) >= 0 || IsNA(v) && wanted.Code(t, markGap(v)) >= 0)
	})
}
