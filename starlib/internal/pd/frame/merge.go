package frame

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
)

var mergeError = py.NewException("pandas.errors.MergeError", py.ValueError)

const mergeParams = "how='inner', on=None, left_on=None, right_on=None, left_index=False, right_index=False, " +
	"sort=False, suffixes=?, copy=None, indicator=False, validate=None)"

// side is one operand of a merge.
type side struct {
	*Frame
	byIndex bool
	names   []py.Value
	keys    []*column.Column
	rows    []int // for each row of the result; -1 where it has none
}

func newSide(t *py.Thread, v, on py.Value, byIndex bool) *side {
	if s, ok := v.(*Series); ok && py.IsNone(s.name) {
		panic(py.ValueError.Errorf("Cannot merge a Series without a name"))
	}
	operand, ok := v.(table)
	if !ok {
		panic(py.TypeError.Errorf("Can only merge Series or DataFrame objects, a %s was passed", t.Repr(py.TypeOf(v))))
	}
	s := &side{Frame: operand.frame(), byIndex: byIndex}
	if byIndex {
		s.keys = s.index.levels
	} else if !py.IsNone(on) {
		s.names = itemsOf(t, on)
		if _, isVector := on.(vector); isVector || slices.ContainsFunc(s.names, isSeveral) {
			panic(py.Unsupported("merging on an array, not the name of a column,"))
		}
		s.keys = each(s.names, func(name py.Value) *column.Column { return s.key(t, name) })
	}
	return s
}

// requireComparable raises pandas' error for keys of types that could never match.
func requireComparable(t *py.Thread, a, b *column.Column, name py.Value) {
	x, y := inferObjects(t, a.Plain(), true).Type, inferObjects(t, b.Plain(), true).Type
	isNumber := func(d column.DType) bool { return d.Kind == column.Int || d.Kind == column.Float }
	if a.Len() > 0 && b.Len() > 0 && (x.Kind == column.Str && isNumber(y) || y.Kind == column.Str && isNumber(x) ||
		(a.Type.Kind == column.DateTime) != (b.Type.Kind == column.DateTime) || (a.Type.Zone == nil) != (b.Type.Zone == nil)) {
		panic(py.ValueError.Errorf("You are trying to merge on %s and %s columns for key '%s'. If you wish to proceed you should use pd.concat",
			a.Type.Name(t), b.Type.Name(t), t.Str(name)))
	}
}

// match pairs each row of first, in order, with the rows of second that have its key.
func match(t *py.Thread, first, second *side, keepFirst, keepSecond bool) {
	first.rows, second.rows = column.Join(t, first.keys, second.keys, keepFirst)
	if keepSecond {
		for _, j := range others(second.index.len(), slices.DeleteFunc(slices.Clone(second.rows), func(j int) bool { return j < 0 })) {
			first.rows, second.rows = append(first.rows, -1), append(second.rows, j)
		}
	}
}

func validateMerge(t *py.Thread, left, right *side, rule py.Value) {
	if py.IsNone(rule) {
		return
	}
	rules := []string{"1:1", "1:m", "m:1", "m:m", "one_to_one", "one_to_many", "many_to_one", "many_to_many"}
	at := slices.Index(rules, choice(t, rule, "validate", rules...)) % 4
	for k, s := range []*side{left, right} {
		if rules[at][2*k] == '1' && !column.Zip(s.keys).Locator(t).IsUnique() {
			panic(mergeError.Errorf("Merge keys are not unique in %s dataset; not a %s merge",
				[]string{"left", "right"}[k], []string{"one-to-one", "one-to-many", "many-to-one"}[at]))
		}
	}
}

// merge takes the two operands and then the arguments of mergeParams.
func merge(t *py.Thread, a py.Args) *Frame {
	how, anti := strings.CutSuffix(choice(t, a[2], "merge type", "inner", "left", "right", "outer", "cross", "left_anti", "right_anti"), "_anti")
	left, right := newSide(t, a[0], nameOr(a[4], a[3]), t.Truth(a[6])), newSide(t, a[1], nameOr(a[5], a[3]), t.Truth(a[7]))
	switch unkeyed := left.keys == nil && right.keys == nil; {
	case how == "cross" && unkeyed:
		left.keys, right.keys = []*column.Column{column.Counting(0, 0, left.index.len())}, []*column.Column{column.Counting(0, 0, right.index.len())}
	case how == "cross":
		panic(mergeError.Errorf("Can not pass on, right_on, left_on or set right_index=True or left_index=True"))
	case unkeyed:
		shared := toList(left.columns.filter(t, right.columns, true).flat)
		if len(shared.Items) == 0 {
			panic(mergeError.Errorf("No common columns to perform merge on. Merge options: left_on=None, right_on=None, left_index=False, right_index=False"))
		}
		left, right = newSide(t, a[0], shared, false), newSide(t, a[1], shared, false)
	case left.keys == nil || right.keys == nil:
		panic(mergeError.Errorf("Must pass keys for both sides: on, or left_on and right_on"))
	case len(left.keys) != len(right.keys) && left.byIndex && right.byIndex:
		panic(py.Unsupported("joining indexes with different numbers of levels"))
	case len(left.keys) != len(right.keys):
		panic(py.ValueError.Errorf("len(right_on) must equal len(left_on)"))
	}
	for k, name := range left.names {
		requireComparable(t, left.keys[k], right.keys[k], name)
	}
	validateMerge(t, left, right, a[12])
	if how == "right" {
		match(t, right, left, true, false)
	} else {
		match(t, left, right, how == "left" || how == "outer", how == "outer")
	}
	if how == "outer" || t.Truth(a[8]) {
		order := column.Order(t, column.Collect(len(left.keys), func(k int) column.SortKey {
			key := joinedKey(t, left, right, k)
			return column.SortKey{Column: key, GapsFirst: key.Type.IsTemporal() || key.Type.Kind == column.Category}
		})...)
		left.rows, right.rows = pickAt(left.rows, order), pickAt(right.rows, order)
	}
	f := assemble(t, left, right, a[9])
	if t.Truth(a[11]) {
		f.indicate(t, left, right, a[11])
	}
	if anti {
		return f.take(column.Where(len(left.rows), func(i int) bool { return min(left.rows[i], right.rows[i]) < 0 }))
	}
	return f
}

// joinedKey is the kth key of each row of the result, from whichever side has the row.
func joinedKey(t *py.Thread, left, right *side, k int) *column.Column {
	if !slices.Contains(left.rows, -1) {
		return left.keys[k].Take(left.rows)
	} else if slices.Max(left.rows) < 0 {
		return right.keys[k].Take(right.rows)
	}
	return coalesce(t, left.keys[k], left.rows, right.keys[k], right.rows)
}

func assemble(t *py.Thread, left, right *side, suffixes py.Value) *Frame {
	l := left.mapped(column.Select(left.rows).From)
	r := right.mapped(column.Select(right.rows).From)
	l.index = mergedIndex(t, left, right)
	for k := range left.keys {
		switch {
		case right.byIndex && left.names != nil:
			l.replaceKey(t, left.names[k], joinedKey(t, left, right, k))
		case left.byIndex && right.names != nil:
			r.replaceKey(t, right.names[k], joinedKey(t, right, left, k))
		case left.names != nil && t.Equal(left.names[k], right.names[k]):
			if key := joinedKey(t, left, right, k); l.columns.Contains(t, left.names[k]) {
				l.set(t, left.names[k], key)
			} else if len(left.keys) > 1 || left.index.isMulti() {
				panic(py.Unsupported("merging on several keys, among them the name of the left index,"))
			} else if r.columns.Contains(t, left.names[k]) {
				t.CallMethod(l, "insert", py.Int(0), left.names[k], &Array{col: key, extension: true})
			} else {
				l.index = indexOf(key, left.names[k])
			}
			r = r.takeColumns(others(len(r.cols), r.columns.find(t, right.names[k])))
		}
	}
	if left.byIndex != right.byIndex && slices.ContainsFunc(slices.Concat(left.names, right.names), func(name py.Value) bool {
		return l.columns.Contains(t, name) && r.columns.Contains(t, name)
	}) {
		panic(py.Unsupported("merging an index with a column whose name both sides have"))
	}
	if suffixes == nil {
		suffixes = py.Tuple{py.Str("_x"), py.Str("_y")}
	}
	pair, overlap := t.Unpack(suffixes, 2), l.columns.filter(t, r.columns, true)
	if overlap.len() > 0 && !t.Truth(pair[0]) && !t.Truth(pair[1]) {
		panic(py.ValueError.Errorf("columns overlap but no suffix specified: %s", t.Repr(overlap)))
	}
	suffixed := func(columns *Index, suffix py.Value) []py.Value {
		return each(columns.flat.Cells(), func(label py.Value) py.Value {
			if overlap.Contains(t, label) && !py.IsNone(suffix) {
				return py.Str(t.Str(label) + t.Str(suffix))
			}
			return label
		})
	}
	columns := labelled(t, append(suffixed(l.columns, pair[0]), suffixed(r.columns, pair[1])...))
	if !columns.places(t).IsUnique() && l.columns.places(t).IsUnique() && r.columns.places(t).IsUnique() {
		panic(mergeError.Errorf("Passing 'suffixes' which cause duplicate columns is not allowed."))
	}
	return &Frame{index: l.index, columns: columns, cols: slices.Concat(l.cols, r.cols)}
}

func (f *Frame) replaceKey(t *py.Thread, name py.Value, key *column.Column) {
	if f.columns.Contains(t, name) {
		f.set(t, name, key)
	}
}

func mergedIndex(t *py.Thread, left, right *side) *Index {
	switch {
	case left.byIndex && right.byIndex:
		return newIndex(column.Collect(len(left.keys), func(k int) *column.Column { return joinedKey(t, left, right, k) }), left.index.names)
	case right.byIndex:
		return left.index.take(left.rows)
	case left.byIndex:
		return right.index.take(right.rows)
	}
	return rangeIndex(len(left.rows))
}

// indicate adds the column that says which side each row came from.
func (f *Frame) indicate(t *py.Thread, left, right *side, name py.Value) {
	if name == py.Value(py.True) {
		name = py.Str("_merge")
	}
	if f.columns.Contains(t, name) {
		panic(py.ValueError.Errorf("Cannot use name of an existing column for indicator column"))
	}
	sources := texts("left_only", "right_only", "both")
	f.set(t, name, column.Build(column.DType{Kind: column.Category, Categories: sources}, f.index.len(), func(i int) py.Value {
		switch {
		case right.rows[i] < 0:
			return sources.At(0)
		case left.rows[i] < 0:
			return sources.At(1)
		}
		return sources.At(2)
	}))
}

func defineMerge(d py.Table[*Frame]) {
	d.Method("merge(right, "+mergeParams, func(t *py.Thread, f *Frame, a py.Args) py.Value { return merge(t, append(py.Args{f}, a...)) })
	d.Method("join(other, on=None, how='left', lsuffix='', rsuffix='', sort=False, validate=None)", func(t *py.Thread, f *Frame, a py.Args) py.Value {
		if _, ok := a[0].(table); !ok {
			panic(py.Unsupported("joining a %s", py.TypeName(a[0])))
		}
		keyed := py.Bool(a[2] != py.Str("cross"))
		return merge(t, py.Args{f, a[0], a[2], py.None, a[1], py.None, keyed && py.Bool(py.IsNone(a[1])), keyed, a[5], py.Tuple{a[3], a[4]}, py.None, py.False, a[6]})
	})
}
