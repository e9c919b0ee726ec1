package frame

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/regex"
)

// alignedTo returns a value, a sequence or a table as the columns that meet those of v.
func alignedTo(t *py.Thread, v table, other py.Value) []*column.Column {
	f := v.frame()
	if _, isFrame := v.(*Frame); isFrame && isListLike(other) {
		g, ok := other.(*Frame)
		if !ok {
			panic(py.Unsupported("a %s as the condition or the values for a whole DataFrame", py.TypeName(other)))
		}
		return g.reindexed(t, f.index).reindexedColumns(t, f.columns).cols
	}
	c := column.Lazy(column.Objects, f.index.len(), func(int) py.Value { return other })
	if isListLike(other) {
		c = f.shallow().columnFor(t, other)
	}
	return slices.Repeat([]*column.Column{c}, len(f.cols))
}

// keepWhere keeps the cells whose condition is as wanted, and takes the rest from other.
func keepWhere(t *py.Thread, v table, condition, other py.Value, wanted, strict bool) *Frame {
	f := v.frame().shallow()
	other = resolve(t, other, v)
	masks, spares := alignedTo(t, v, resolve(t, condition, v)), alignedTo(t, v, other)
	for j, c := range f.cols {
		rows := column.Where(c.Len(), func(i int) bool {
			holds, ok := scalar.Native(masks[j].At(i)).(py.Bool)
			if !ok && !masks[j].IsNA(i) {
				panic(py.TypeError.Errorf("Boolean array expected for the condition, not %s", masks[j].Type.Name(t)))
			} else if !ok && !masks[j].Type.Masked {
				panic(py.Unsupported("a condition with missing values or labels"))
			}
			return bool(holds) != wanted
		})
		if py.IsNone(other) && asksForNone(t, c, rows) {
			c = c.Cast(t, column.Objects)
		}
		spare := spares[j]
		if isListLike(other) {
			spare = spare.Beside(t, c)
		}
		f.cols[j] = c.Put(t, rows, func(k int) py.Value { return spare.At(rows[k]) }, strict)
	}
	return f
}

// replacement holds the arguments of replace for one column.
type replacement struct {
	olds, news []py.Value
	regex      bool
	single     bool // it was given as two values, not as lists or a dict
}

func newReplacement(t *py.Thread, old, with py.Value, isRegex bool) replacement {
	r := replacement{regex: isRegex}
	switch {
	case with == nil && py.IsMapping(old):
		for key, v := range t.Pairs(old) {
			r.olds, r.news = append(r.olds, key), append(r.news, v)
		}
	case with == nil || py.IsMapping(old) || py.IsMapping(with):
		panic(py.ValueError.Errorf("replace must specify either 'value', a dict-like 'to_replace', or dict-like 'regex'."))
	case isListLike(with):
		if r.olds, r.news = itemsOf(t, old), t.Items(with); len(r.olds) != len(r.news) || !isListLike(old) {
			panic(py.ValueError.Errorf("Replacement lists must match in length. Expecting %d got %d ", len(r.olds), len(r.news)))
		}
	default:
		r.olds, r.single = itemsOf(t, old), !isListLike(old)
		r.news = slices.Repeat([]py.Value{with}, len(r.olds))
	}
	return r
}

func (r replacement) apply(t *py.Thread, c *column.Column) *column.Column {
	if c.Type.Kind == column.Category {
		panic(py.Unsupported("replace in a categorical column"))
	}
	result := c
	for k, old := range r.olds {
		with := r.news[k]
		value := func(int) py.Value { return with }
		matches := func(v py.Value) bool { return sameCell(t, v, old) }
		var rows []int
		_, isBool := old.(py.Bool)
		switch _, isPattern := old.(*regex.Pattern); {
		case isPattern || r.regex && py.IsInstance(old, py.StrType):
			pattern := regex.Compile(t, old, 0)
			matches = func(v py.Value) bool { return py.IsInstance(v, py.StrType) && pattern.Search(t, v) != nil }
			if py.IsInstance(with, py.StrType) {
				value = func(i int) py.Value {
					if v := result.At(rows[i]); !py.IsInstance(v, py.StrType) {
						return v
					}
					text, _ := pattern.Sub(t, with, result.At(rows[i]), 0)
					return text
				}
			}
		case c.Type.IsNumeric() && !column.IsNA(old) && (isBool != (c.Type.Kind == column.Bool)), c.Type.IsNumeric() && old == pdtime.NaT:
			continue
		default:
			old = c.Type.ReadText(t, old)
		}
		if rows = column.Where(c.Len(), func(i int) bool { return matches(c.At(i)) }); len(rows) == 0 {
			continue
		}
		if py.IsNone(with) && (!r.single || c.Type.Kind != column.Str) || with == scalar.NA && !c.Type.IsExtension() {
			result = result.Cast(t, column.Objects)
		}
		result = result.Put(t, rows, value, false)
	}
	return downcast(t, c, result)
}

func replace(t *py.Thread, v table, a py.Args) py.Value {
	old, with, isRegex := a[0], a[1], a[3] == py.Value(py.True)
	if _, isFlag := a[3].(py.Bool); !isFlag {
		old, isRegex = a[3], true
	}
	one := func(c *column.Column, old, with py.Value) *column.Column {
		return newReplacement(t, old, with, isRegex).apply(t, c)
	}
	dict, isDict := old.(*py.Dict)
	var f *Frame
	switch _, isFrame := v.(*Frame); {
	case isFrame && isDict && with != nil && py.IsMapping(with):
		pairs := py.NewDict()
		for label, own := range dict.All() {
			if t.Contains(with, label) {
				pairs.Set(t, label, py.Tuple{own, t.GetItem(with, label)})
			}
		}
		f = byColumn(t, v, pairs, func(c *column.Column, pair py.Value) *column.Column {
			return one(c, pair.(py.Tuple)[0], pair.(py.Tuple)[1])
		})
	case isFrame && isDict && (with != nil || slices.ContainsFunc(dictValues(dict), py.IsMapping)):
		f = byColumn(t, v, old, func(c *column.Column, old py.Value) *column.Column { return one(c, old, with) })
	case isFrame && with != nil:
		f = byColumn(t, v, with, func(c *column.Column, with py.Value) *column.Column { return one(c, old, with) })
	default:
		f = v.frame().mapped(func(c *column.Column) *column.Column { return one(c, old, with) })
	}
	return finishSelf(t, v, f, a[2])
}

func defineReplace(d py.Table[table]) {
	d.Method("replace(to_replace=None, value=?, *, inplace=False, regex=False)", replace)
	for name, wanted := range map[string]bool{"where": true, "mask": false} {
		d.Method(name+"(cond, other=?, *, inplace=False)", func(t *py.Thread, v table, a py.Args) py.Value {
			other := a[1]
			if other == nil {
				other = scalar.NaN
			}
			return finishSelf(t, v, keepWhere(t, v, a[0], other, wanted, t.Truth(a[2])), a[2])
		})
	}
	d.Method("clip(lower=None, upper=None, *, inplace=False)", func(t *py.Thread, v table, a py.Args) py.Value {
		clipped := v
		for i, op := range []py.Op{py.Lt, py.Gt} {
			if !column.IsNA(a[i]) {
				clipped = v.from(keepWhere(t, clipped, t.Compare(op, clipped, a[i]), a[i], false, false))
			}
		}
		return finishSelf(t, v, clipped.frame(), a[2])
	})
}
