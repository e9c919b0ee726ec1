package frame

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
)

func dictValues(dict *py.Dict) (items []py.Value) {
	for _, v := range dict.All() {
		items = append(items, v)
	}
	return items
}

// seriesFromDict makes a Series of a dict's values, either as they are or with their type inferred.
func seriesFromDict(t *py.Thread, dict *py.Dict, asObjects bool) *Series {
	s := &Series{index: labelled(t, dict.Keys()), col: column.New(column.Objects, dictValues(dict)), name: py.None}
	if !asObjects {
		s.col = column.Infer(t, s.col.Cells())
	}
	return s
}

func newSeries(t *py.Thread, a py.Args) py.Value {
	data, typed := a[0], !py.IsNone(a[2])
	if dict, ok := py.As[*py.Dict](data); ok {
		data = seriesFromDict(t, dict, typed)
	}
	s := &Series{name: a[3]}
	if !py.IsNone(a[1]) {
		s.index = toIndex(t, a[1])
	}
	switch v, isVector := data.(vector); {
	case py.IsInstance(data, seriesType):
		given := data.(*Series)
		if s.index != nil {
			given = given.reindexed(t, s.index)
		}
		s.index, s.col, s.name = given.index, given.col, nameOr(s.name, given.name)
	case py.IsNone(data) && s.index == nil:
		s.col = column.New(column.Objects, nil)
	case py.IsNone(data):
		s.col = column.Repeat(t, scalar.NaN, s.index.len())
	case !isListLike(data) && s.index == nil:
		s.col = column.Repeat(t, data, 1)
	case !isListLike(data):
		s.col = column.Repeat(t, data, s.index.len())
	case typed && !isVector:
		s.col = column.New(column.Objects, t.Items(data))
	default:
		if s.col = toColumn(t, data); py.IsInstance(data, indexType) {
			s.name = nameOr(s.name, v.(*Index).name())
		}
	}
	if s.index == nil {
		s.index = rangeIndex(s.col.Len())
	}
	requireLength(s.col.Len(), s.index.len())
	if typed {
		s.col = construct(t, s.col, column.ParseDType(t, a[2]))
	}
	return s
}

// construct is astype for a constructor, which will not drop a fraction.
func construct(t *py.Thread, c *column.Column, dtype column.DType) *column.Column {
	if dtype.Kind == column.Int && slices.ContainsFunc(c.Present(), func(v py.Value) bool {
		_, whole := dtype.Hold(t, v)
		return !whole && py.IsInstance(v, py.FloatType)
	}) {
		panic(py.ValueError.Errorf("Trying to coerce float values to integers"))
	}
	return c.Cast(t, dtype)
}

func optionalIndex(t *py.Thread, v py.Value) *Index {
	if py.IsNone(v) {
		return nil
	}
	return toIndex(t, v)
}

// newFrame is DataFrame(data, index, columns). Either index may be nil.
func newFrame(t *py.Thread, data py.Value, index, columns *Index, infer func(*py.Thread, []py.Value) *column.Column) *Frame {
	var f *Frame
	switch v := py.Unwrap(data).(type) {
	case *py.Dict:
		return fromDict(t, v, index, columns, infer)
	case *Series:
		if py.IsNone(v.name) && columns != nil {
			return newFrame(t, py.Tuple(v.col.Cells()), v.index, columns, infer)
		}
		return newFrame(t, v.frame(), index, columns, infer)
	case *Frame:
		if f = v.shallow(); index != nil {
			f = f.reindexed(t, index)
		}
		if columns != nil {
			f = f.reindexedColumns(t, columns)
		}
		return f
	case *Matrix:
		f = v.frame.mapped(func(c *column.Column) *column.Column { return inferObjects(t, c, false) })
	case vector:
		f = newSeries(t, py.Args{v, py.None, py.None, py.None}).(*Series).frame()
	default:
		if !isListLike(data) && (py.IsNone(data) || index != nil && columns != nil) {
			return filled(t, data, index, columns)
		} else if !isListLike(data) {
			panic(py.ValueError.Errorf("DataFrame constructor not properly called!"))
		}
		items := t.Items(data)
		if len(items) == 0 {
			return filled(t, py.None, index, columns)
		}
		f = rowsToFrame(t, items, columns, infer)
	}
	if index == nil {
		index = f.index
	}
	if columns == nil {
		columns = f.columns
	}
	if index.len() != f.index.len() || columns.len() != len(f.cols) {
		panic(py.ValueError.Errorf("Shape of passed values is (%d, %d), indices imply (%d, %d)", f.index.len(), len(f.cols), index.len(), columns.len()))
	}
	return &Frame{index: index, columns: columns, cols: f.cols}
}

// filled makes a frame of one value. None gives gaps.
func filled(t *py.Thread, v py.Value, index, columns *Index) *Frame {
	if index == nil {
		index = rangeIndex(0)
	}
	if columns == nil {
		columns = rangeIndex(0)
	}
	c := column.Repeat(t, nameOr(v, scalar.NaN), index.len())
	if py.IsNone(v) {
		c = c.Cast(t, column.Objects)
	}
	return &Frame{index: index, columns: columns, cols: slices.Repeat([]*column.Column{c}, columns.len())}
}

func fromDict(t *py.Thread, dict *py.Dict, index, columns *Index, infer func(*py.Thread, []py.Value) *column.Column) *Frame {
	if columns == nil {
		columns = labelled(t, dict.Keys())
	}
	parts := each(columns.flat.Cells(), func(label py.Value) py.Value { return dict.Get(t, label) })
	var indexes []*Index
	length, sort := -1, true
	for j, v := range parts {
		if inner, ok := v.(*py.Dict); ok {
			v, sort = seriesFromDict(t, inner, false), false
		}
		if s, ok := v.(*Series); ok {
			parts[j], indexes = s, append(indexes, s.index)
			continue
		}
		if v == nil || !isListLike(v) {
			continue
		}
		var c *column.Column
		if _, typed := v.(vector); typed || py.IsInstance(v, py.SetType) {
			c = toColumn(t, v)
		} else if c = infer(t, t.Items(v)); c.Len() == 0 {
			c = column.New(column.Floats, nil)
		}
		if length >= 0 && c.Len() != length {
			panic(py.ValueError.Errorf("All arrays must be of the same length"))
		}
		parts[j], length = indexOf(c, py.None), c.Len()
	}
	switch {
	case index != nil:
	case len(indexes) > 0:
		index = union(t, sort, indexes...)
	case length >= 0 || dict.Size() == 0:
		index = rangeIndex(max(length, 0))
	default:
		panic(py.ValueError.Errorf("If using all scalar values, you must pass an index"))
	}
	f := filled(t, py.None, index, columns)
	for j, v := range parts {
		if _, isList := v.(*Index); isList {
			requireLength(length, index.len())
		}
		if v != nil {
			f.cols[j] = f.withIndex(index).columnFor(t, v)
		}
	}
	return f
}

func fromRows(t *py.Thread, rows []py.Value) *Frame {
	return rowsToFrame(t, rows, nil, column.Infer)
}

// rowsToFrame reads a list of dicts, Series, sequences or single values. columns may be nil.
func rowsToFrame(t *py.Thread, rows []py.Value, columns *Index, infer func(*py.Thread, []py.Value) *column.Column) *Frame {
	f := &Frame{index: rangeIndex(len(rows)), columns: columns}
	if py.TypeOf(rows[0]).Lookup("__dataclass_fields__") != nil {
		rows = each(rows, func(row py.Value) py.Value { return t.CallMethod(t.Import("dataclasses"), "asdict", row) })
	}
	if _, ok := rows[0].(*Series); ok {
		f.index = namesOf(t, rows)
	}
	var cell func(i, j int) py.Value
	switch {
	case !isListLike(rows[0]):
		f.columns, cell = rangeIndex(1), func(i, _ int) py.Value { return rows[i] }
	case py.IsMapping(rows[0]):
		keys := py.NewDict()
		dicts := each(rows, func(row py.Value) *py.Dict {
			dict := py.NewDict()
			dict.Update(t, row)
			keys.Update(t, dict)
			return dict
		})
		if columns == nil {
			f.columns = labelled(t, keys.Keys())
		}
		cell = func(i, j int) py.Value {
			if v := dicts[i].Get(t, f.columns.label(j)); v != nil {
				return v
			}
			return scalar.NaN
		}
	default:
		lists := each(rows, t.Items)
		width := slices.Max(each(lists, func(list []py.Value) int { return len(list) }))
		if fields := py.TypeOf(rows[0]).Lookup("_fields"); columns == nil && fields != nil {
			f.columns = toIndex(t, fields)
		} else if columns == nil {
			f.columns = rangeIndex(width)
		}
		if f.columns.len() != width {
			panic(py.ValueError.Errorf("%d columns passed, passed data had %d columns", f.columns.len(), width))
		}
		cell = func(i, j int) py.Value {
			if j < len(lists[i]) {
				return lists[i][j]
			}
			return py.None
		}
	}
	f.cols = column.Collect(f.columns.len(), func(j int) *column.Column {
		return infer(t, column.Collect(len(rows), func(i int) py.Value { return cell(i, j) }))
	})
	if allNumericSeries(rows) { // pandas stacks them in one array, which has one type
		dtype := f.rowType(t)
		return f.mapped(func(c *column.Column) *column.Column { return c.Cast(t, dtype) })
	}
	return f
}

func allNumericSeries(rows []py.Value) bool {
	return !slices.ContainsFunc(rows, func(row py.Value) bool {
		s, ok := row.(*Series)
		return !ok || s.col.Type != column.Ints && s.col.Type != column.Floats
	})
}

// namesOf labels the rows that come from a list of Series.
func namesOf(t *py.Thread, rows []py.Value) *Index {
	unnamed := 0
	names := each(rows, func(row py.Value) py.Value {
		if s, ok := row.(*Series); ok && !py.IsNone(s.name) {
			return s.name
		}
		unnamed++
		return py.Str("Unnamed " + t.Str(py.Int(unnamed-1)))
	})
	if unnamed == len(rows) {
		return rangeIndex(len(rows))
	}
	return labelled(t, names)
}

func defineFrameConstructors(d py.Table[*Frame]) {
	build := func(t *py.Thread, data, index, columns, dtype py.Value) *Frame {
		if py.IsNone(dtype) {
			return newFrame(t, data, optionalIndex(t, index), optionalIndex(t, columns), column.Infer)
		}
		asObjects := func(_ *py.Thread, cells []py.Value) *column.Column { return column.New(column.Objects, cells) }
		return newFrame(t, data, optionalIndex(t, index), optionalIndex(t, columns), asObjects).
			mapped(func(c *column.Column) *column.Column { return construct(t, c, column.ParseDType(t, dtype)) })
	}
	d.New("(data=None, index=None, columns=None, dtype=None, copy=None)", func(t *py.Thread, a py.Args) py.Value {
		return build(t, a[0], a[1], a[2], a[3])
	})
	d.StaticMethod("from_records(data, index=None, !exclude=None, columns=None)", func(t *py.Thread, a py.Args) py.Value {
		if py.IsMapping(a[0]) {
			panic(py.Unsupported("from_records of a dict"))
		}
		f := build(t, a[0], py.None, a[3], py.None)
		if !py.IsNone(a[1]) {
			return t.CallMethod(f, "set_index", a[1])
		}
		return f
	})
	d.StaticMethod("from_dict(data, orient='columns', dtype=None, columns=None)", func(t *py.Thread, a py.Args) py.Value {
		if choice(t, a[1], "orient", "columns", "index") == "columns" {
			if !py.IsNone(a[3]) {
				panic(py.ValueError.Errorf("cannot use columns parameter with orient='columns'"))
			}
			return build(t, a[0], py.None, py.None, a[2])
		}
		dict := arg.As[*py.Dict](a[0], "a dict")
		rows := dictValues(dict)
		if len(rows) == 0 || !py.IsMapping(rows[0]) {
			return build(t, py.NewList(rows...), py.NewList(dict.Keys()...), a[3], a[2])
		}
		byColumn := py.NewDict()
		for label, row := range dict.All() {
			for name, v := range t.Pairs(row) {
				t.SetItem(t.CallMethod(byColumn, "setdefault", name, py.NewDict()), label, v)
			}
		}
		return build(t, byColumn, py.None, a[3], a[2])
	})
}
