package frame

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
)

// requireLog refuses a text that only resembles pandas' own, unless it goes to the log.
func requireLog(t *py.Thread, v py.Value) {
	if !t.Logging() {
		e := py.Unsupported("the text of a %s, other than in print(),", py.TypeName(v))
		e.Hint = "take the values out with tolist() or iloc[0]"
		panic(e)
	}
}

// render lays a frame out in right-aligned columns. Past limit rows it shows the first and last five.
func (f *Frame) render(t *py.Thread, header, withIndex bool, limit int) string {
	const edge = 5
	rows := upTo(f.index.len())
	cut := len(rows) > limit
	if cut {
		rows = slices.Delete(rows, edge, len(rows)-edge)
	}
	cols, titles := f.cols, f.columns.flat.Cells()
	if withIndex {
		cols, titles = slices.Concat(f.index.levels, cols), slices.Concat(f.index.names, titles)
	}
	var lines []string
	for j, c := range cols {
		cells := each(c.Take(rows).Texts(t), func(v py.Value) string {
			if py.IsInstance(v, py.FloatType) {
				return "NaN"
			}
			return t.Str(v)
		})
		if cut {
			cells = slices.Insert(cells, edge, "...")
		}
		if header {
			cells = slices.Insert(cells, 0, t.Str(nameOr(titles[j], py.Str(""))))
		}
		width := slices.Max(append(each(cells, utf8.RuneCountInString), 0))
		if j == 0 {
			lines = make([]string, len(cells))
		} else {
			width += 2
		}
		if j == 0 && withIndex {
			width = -width
		}
		for i, cell := range cells {
			lines[i] += fmt.Sprintf("%*s", width, cell)
		}
	}
	return strings.Join(lines, "\n")
}

const shownRows = 60

func (f *Frame) Repr(t *py.Thread) string {
	requireLog(t, f)
	switch {
	case f.index.len() == 0 || len(f.cols) == 0:
		return "Empty DataFrame\nColumns: [" + strings.Join(each(f.columns.flat.Cells(), t.Str), ", ") + "]"
	case f.index.len() > shownRows:
		return fmt.Sprintf("%s\n\n[%d rows x %d columns]", f.render(t, true, true, shownRows), f.index.len(), len(f.cols))
	}
	return f.render(t, true, true, shownRows)
}

func (s *Series) Repr(t *py.Thread) string {
	requireLog(t, s)
	footer := "dtype: " + s.col.Type.Name(t)
	if !py.IsNone(s.name) {
		footer = "Name: " + t.Str(s.name) + ", " + footer
	}
	return s.frame().render(t, false, true, shownRows) + "\n" + footer
}

// Repr is exact for a short index of texts or integers, such as the columns in a message.
func (ix *Index) Repr(t *py.Thread) string {
	const lineWidth = 60
	items := t.Repr(toList(ix.flat))
	if len(items) > lineWidth || ix.ranged || !py.IsNone(ix.name()) || ix.flat.Type != column.Strs && ix.flat.Type != column.Ints {
		requireLog(t, ix)
	}
	return "Index(" + items + ", dtype='" + ix.flat.Type.Name(t) + "')"
}

func (a *Array) Repr(t *py.Thread) string {
	requireLog(t, a)
	return t.Repr(toList(a.col))
}

// Str is exact for integers that fit one line.
func (a *Array) Str(t *py.Thread) string {
	const lineWidth = 75
	if !a.extension && a.col.Type.Kind == column.Int && !a.col.HasNA() {
		if text := "[" + strings.Join(padded(each(a.col.Cells(), t.Str)), " ") + "]"; len(text) < lineWidth {
			return text
		}
	}
	return a.Repr(t)
}

// padded aligns texts to the right.
func padded(cells []string) []string {
	width := slices.Max(append(each(cells, utf8.RuneCountInString), 0))
	return each(cells, func(cell string) string { return fmt.Sprintf("%*s", width, cell) })
}

// plainLines is the exact to_string(index=False) of a Series of integers or of short, plain texts.
func plainLines(t *py.Thread, v table) (text string, ok bool) {
	const shortened = 50
	s, ok := v.(*Series)
	if !ok || s.col.Len() == 0 || s.col.HasNA() || s.col.Type != column.Ints && s.col.Type != column.Strs {
		return "", false
	}
	cells := each(s.col.Cells(), t.Str)
	ok = !slices.ContainsFunc(cells, func(cell string) bool {
		return len(cell) >= shortened || cell == "" || cell != strings.TrimSpace(cell) || strings.ContainsAny(cell, "\t\r\n")
	})
	return strings.Join(padded(cells), "\n"), ok
}

func (m *Matrix) Repr(t *py.Thread) string {
	requireLog(t, m)
	return m.frame.render(t, false, false, shownRows)
}

// shown is the result of to_string, which can be printed and nothing else.
type shown struct {
	py.Base
	text string
}

var shownType = py.NewType("pandas.to_string", nil)

func (shown) Class() *py.Type { return shownType }

func (s shown) refuse() *py.Exception {
	return py.Unsupported("using the text of to_string(), other than in print(),")
}

func (s shown) Repr(t *py.Thread) string {
	if !t.Logging() {
		panic(s.refuse())
	}
	return s.text
}

func (s shown) Plain(*py.Thread) any                              { panic(s.refuse()) }
func (s shown) Iter(*py.Thread) py.Iterator                       { panic(s.refuse()) }
func (s shown) Len(*py.Thread) int                                { panic(s.refuse()) }
func (s shown) Compare(*py.Thread, py.Op, py.Value) py.Value      { panic(s.refuse()) }
func (s shown) Binary(*py.Thread, py.Op, py.Value, bool) py.Value { panic(s.refuse()) }

func defineDisplay(d py.Table[table]) {
	d.Method("to_string(*, index=True, header=True)", func(t *py.Thread, v table, a py.Args) py.Value {
		if text, ok := plainLines(t, v); ok && !t.Truth(a[0]) {
			return py.Str(text)
		}
		f := v.frame()
		return shown{text: f.render(t, t.Truth(a[1]) && py.TypeOf(v) == frameType, t.Truth(a[0]), f.index.len())}
	})
	d.Method("info(verbose=None, *, show_counts=None, memory_usage=None)", func(t *py.Thread, v table, _ py.Args) py.Value {
		f := v.frame()
		t.Write(fmt.Sprintf("%d rows\n", f.index.len()))
		for j, c := range f.cols {
			t.Write(fmt.Sprintf("%s: %d non-null, %s\n", t.Str(f.columns.label(j)), len(c.Present()), c.Type.Name(t)))
		}
		return py.None
	})
}
