package frame

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// textual is the str accessor. Its methods are Python's own, applied to each cell.
type textual struct {
	py.Base
	of  vector
	col *column.Column
}

var textualType = py.NewType("pandas.StringMethods", (*textual)(nil))

func newStrings(t *py.Thread, v vector) py.Value {
	c := v.values().Plain()
	present := c.Present()
	if c.Type.Kind != column.Str && (c.Type.Kind != column.Object ||
		len(present) > 0 && !slices.ContainsFunc(present, py.IsIterable)) {
		kind, known := map[column.Kind]string{column.Int: "integer", column.Float: "floating", column.Bool: "boolean", column.DateTime: "datetime64"}[c.Type.Kind]
		if !known {
			kind = c.Type.Name(t)
		}
		panic(py.AttributeError.Errorf("Can only use .str accessor with string values, not %s", kind))
	}
	return &textual{of: v, col: c}
}

func (*textual) Class() *py.Type { return textualType }

// cells applies f to each cell that is not missing. As in pandas, one that f cannot take gives a gap.
func (s *textual) cells(t *py.Thread, f func(v py.Value) py.Value) []py.Value {
	return each(s.col.Cells(), func(v py.Value) py.Value {
		if _, isText := v.(py.Str); isText {
			return f(v)
		} else if column.IsNA(v) {
			return v
		}
		result := scalar.NaN
		if e := t.Try(func() { result = f(v) }); e != nil && !e.Matches(py.Tuple{py.TypeError, py.AttributeError}) {
			panic(e)
		}
		return result
	})
}

// typed gives results the type that they have for this column: a kind, if the column is of strings.
func (s *textual) typed(t *py.Thread, kind column.DType, cells []py.Value) *column.Column {
	if s.col.Type.Kind == column.Str {
		return column.Conform(t, kind.WithMask(s.col.Type.Masked), cells).Settled()
	}
	if inferred := column.Infer(t, cells); inferred.Type.IsNumeric() && (kind.IsNumeric() || len(inferred.Present()) > 0) {
		return inferred
	}
	return column.New(column.Objects, cells)
}

func (s *textual) mapTo(t *py.Thread, kind column.DType, f func(v py.Value) py.Value) py.Value {
	return s.of.with(s.typed(t, kind, s.cells(t, f)))
}

// test gives a mask. A gap gives na or, if that is nil, what the column's type gives.
func (s *textual) test(t *py.Thread, na py.Value, f func(v py.Value) bool) py.Value {
	falseForGaps := column.IsNA(nameOr(na, py.None)) && s.col.Type == column.Strs
	if falseForGaps {
		na = py.False
	}
	mask := s.typed(t, column.Bools, each(s.cells(t, func(v py.Value) py.Value { return py.Bool(f(v)) }), func(v py.Value) py.Value {
		if na != nil && column.IsNA(v) {
			return na
		}
		return v
	}))
	mask.FalseForGaps = falseForGaps && version.Unstated(t) && s.col.HasNA()
	return s.of.with(mask)
}

// expanded turns a list from each cell into a row of a frame.
func (s *textual) expanded(t *py.Thread, lists []py.Value, width int) *Frame {
	series, ok := s.of.(*Series)
	if !ok {
		panic(py.Unsupported("expanding the texts of an Index"))
	}
	rows := each(lists, func(v py.Value) []py.Value { return itemsOf(t, v) })
	for _, row := range rows {
		width = max(width, len(row))
	}
	return &Frame{index: series.index, columns: rangeIndex(width), cols: column.Collect(width, func(j int) *column.Column {
		return column.Conform(t, s.col.Type, column.Collect(len(rows), func(i int) py.Value {
			if j < len(rows[i]) {
				return rows[i][j]
			} else if column.IsNA(lists[i]) {
				return lists[i]
			}
			return py.None
		}))
	})}
}

func (s *textual) GetItem(t *py.Thread, key py.Value) py.Value {
	return s.mapTo(t, column.Strs, func(v py.Value) py.Value {
		if dict, ok := py.As[*py.Dict](v); ok {
			return t.CallMethod(dict, "get", key)
		}
		item := scalar.NaN
		t.Catch(py.IndexError, func() { item = t.GetItem(v, key) })
		return item
	})
}

func (*textual) Define(c *py.Type) {
	d := py.Members[*textual](c)
	same := func(kind column.DType, signatures ...string) {
		for _, signature := range signatures {
			name, _, _ := strings.Cut(signature, "(")
			d.Method(signature, func(t *py.Thread, s *textual, a py.Args) py.Value {
				return s.mapTo(t, kind, func(v py.Value) py.Value { return t.CallMethod(v, name, a...) })
			})
		}
	}
	same(column.Strs, "upper()", "lower()", "title()", "capitalize()", "casefold()", "swapcase()", "translate(table)",
		"strip(to_strip=None)", "lstrip(to_strip=None)", "rstrip(to_strip=None)", "removeprefix(prefix)", "removesuffix(suffix)",
		"zfill(width)", "center(width, fillchar=' ')", "ljust(width, fillchar=' ')", "rjust(width, fillchar=' ')")
	same(column.Ints, "find(sub, start=0, end=None)", "rfind(sub, start=0, end=None)", "index(sub, start=0, end=None)", "rindex(sub, start=0, end=None)")
	same(column.Objects, "encode(encoding, errors='strict')")
	for name := range strings.FieldsSeq("isalnum isalpha isascii isdecimal isdigit islower isnumeric isspace istitle isupper") {
		d.Method(name+"()", func(t *py.Thread, s *textual, _ py.Args) py.Value {
			return s.test(t, nil, func(v py.Value) bool { return t.Truth(t.CallMethod(v, name)) })
		})
	}
	for _, name := range []string{"startswith", "endswith"} {
		d.Method(name+"(pat, na=?)", func(t *py.Thread, s *textual, a py.Args) py.Value {
			if !py.IsInstance(a[0], py.StrType) && !py.IsInstance(a[0], py.TupleType) {
				panic(py.TypeError.Errorf("expected a string or tuple, not %s", py.TypeName(a[0])))
			}
			return s.test(t, a[1], func(v py.Value) bool { return t.Truth(t.CallMethod(v, name, a[0])) })
		})
	}
	for _, name := range []string{"partition", "rpartition"} {
		d.Method(name+"(sep=' ', expand=True)", func(t *py.Thread, s *textual, a py.Args) py.Value {
			return s.lists(t, a[1], func(v py.Value) py.Value { return t.CallMethod(v, name, a[0]) })
		})
	}
	d.Method("decode(encoding, errors='strict')", func(t *py.Thread, s *textual, a py.Args) py.Value {
		return s.of.with(column.Conform(t, column.Strs, s.cells(t, func(v py.Value) py.Value { return t.CallMethod(v, "decode", a...) })))
	})
	d.Method("len()", func(t *py.Thread, s *textual, _ py.Args) py.Value {
		return s.mapTo(t, column.Ints, func(v py.Value) py.Value { return py.Int(t.Len(v)) })
	})
	d.Method("get(i)", func(t *py.Thread, s *textual, a py.Args) py.Value { return s.GetItem(t, a[0]) })
	d.Method("slice(start=None, stop=None, step=None)", func(t *py.Thread, s *textual, a py.Args) py.Value {
		return s.GetItem(t, &py.Slice{Start: a[0], Stop: a[1], Step: a[2]})
	})
	d.Method("slice_replace(start=None, stop=None, repl='')", func(t *py.Thread, s *textual, a py.Args) py.Value {
		return s.mapTo(t, column.Strs, func(v py.Value) py.Value {
			letters := []rune(t.ToStr(v))
			start, _, count := (&py.Slice{Start: a[0], Stop: a[1], Step: py.None}).Indices(t, len(letters))
			return py.Str(string(letters[:start]) + arg.Str(a[2]) + string(letters[start+count:]))
		})
	})
	d.Method("pad(width, side='left', fillchar=' ')", func(t *py.Thread, s *textual, a py.Args) py.Value {
		name := map[string]string{"left": "rjust", "right": "ljust", "both": "center"}[choice(t, a[1], "side", "left", "right", "both")]
		return t.CallMethod(s, name, a[0], a[2])
	})
	d.Method("repeat(repeats)", func(t *py.Thread, s *textual, a py.Args) py.Value { return t.Binary(py.Mul, s.of, a[0]) })
	d.Method("join(sep)", func(t *py.Thread, s *textual, a py.Args) py.Value {
		return s.mapTo(t, column.Strs, func(v py.Value) py.Value { return t.CallMethod(a[0], "join", v) })
	})
	d.Method("normalize(form)", func(t *py.Thread, s *textual, a py.Args) py.Value {
		return s.mapTo(t, column.Strs, func(v py.Value) py.Value { return t.CallMethod(t.Import("unicodedata"), "normalize", a[0], v) })
	})
	d.Method("cat(others=None, sep=None, na_rep=None)", catTexts)
	definePatterns(d)
	d.Method("get_dummies(sep='|')", textDummies)
	d.Lacks("wrap")
}

func (s *textual) lists(t *py.Thread, expand py.Value, f func(v py.Value) py.Value) py.Value {
	if t.Truth(expand) {
		return s.expanded(t, s.cells(t, f), 0)
	}
	return s.mapTo(t, column.Objects, f)
}

func catTexts(t *py.Thread, s *textual, a py.Args) py.Value {
	separator, cols := nameOr(a[1], py.Str("")), []*column.Column{s.col}
	filled := func(c *column.Column) *column.Column {
		if py.IsNone(a[2]) {
			return c
		}
		return fillGaps(t, c, a[2])
	}
	if py.IsNone(a[0]) {
		return t.CallMethod(separator, "join", py.Tuple(filled(s.col).Present()))
	}
	if !isListLike(a[0]) {
		panic(py.ValueError.Errorf("Did you mean to supply a `sep` keyword?"))
	}
	base := arg.As[*Series](s.of, "a Series").frame()
	parts := []py.Value{a[0]}
	if f, ok := a[0].(*Frame); ok {
		parts = column.Collect(len(f.cols), func(j int) py.Value { return f.series(j) })
	} else if list, ok := a[0].(*py.List); ok && len(list.Items) > 0 && isListLike(list.Items[0]) {
		parts = list.Items
	}
	for _, part := range parts {
		cols = append(cols, base.columnFor(t, part))
	}
	return s.of.with(column.Zip(each(cols, filled)).Map(s.col.Type, func(row py.Value) py.Value {
		if slices.ContainsFunc(row.(py.Tuple), column.IsNA) {
			return s.col.Type.Missing()
		}
		return t.CallMethod(separator, "join", row)
	}))
}
