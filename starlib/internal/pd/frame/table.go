package frame

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// defineTable declares what a DataFrame and a Series share.
func defineTable(c *py.Type) {
	d := py.Members[table](c)
	for name, positional := range map[string]bool{"loc": false, "at": false, "iloc": true, "iat": true} {
		d.Property(name, func(_ *py.Thread, v table) py.Value { return &indexer{of: v, positional: positional} })
	}
	d.Method("copy(deep=True)", func(t *py.Thread, v table, a py.Args) py.Value {
		if !t.Truth(a[0]) {
			version.Stop(t, "whether copy(deep=False) shares later changes", "write copy()")
		}
		return v.from(v.frame())
	})
	d.Method("get(key, default=None)", func(t *py.Thread, v table, a py.Args) py.Value {
		if s, ok := v.(*Series); ok && s.index.takesAsPosition(t, a[0]) {
			version.Stop(t, "whether get() takes an integer as a position", "write .iloc[n] for a position, or give get() a label")
		}
		result := a[1]
		t.Catch(py.KeyError, func() { result = t.GetItem(v, a[0]) })
		return result
	})
	d.Method("pop(item)", func(t *py.Thread, v table, a py.Args) py.Value {
		item := t.GetItem(v, a[0])
		t.DelItem(v, a[0])
		return item
	})
	d.Method("head(n=5)", func(t *py.Thread, v table, a py.Args) py.Value {
		return v.from(v.frame().take(headOf(t, upTo(t.Len(v)), a[0])))
	})
	d.Method("tail(n=5)", func(t *py.Thread, v table, a py.Args) py.Value {
		return v.from(v.frame().take(tailOf(t, upTo(t.Len(v)), a[0])))
	})
	d.Method("take(indices)", func(t *py.Thread, v table, a py.Args) py.Value {
		return v.from(v.frame().take(byPosition(t, t.Len(v), py.NewList(arg.Items(t, a[0])...)).rows))
	})
	d.Method("xs(key, *, level=None)", func(t *py.Thread, v table, a py.Args) py.Value {
		f := v.frame()
		if !py.IsNone(a[1]) {
			levels := f.index.levelsOf(t, a[1])
			rows := byLabel(t, f.index.onlyLevels(levels), a[0]).rows
			return v.from(f.take(rows).withIndex(f.index.dropLevels(t, a[1]).take(rows)))
		}
		if s, ok := v.(*Series); ok {
			return s.choose(byLabel(t, f.index, a[0]))
		}
		return f.choose(t, byLabel(t, f.index, a[0]), everything)
	})
	d.Method("pipe(func, *args, **kwargs)", func(t *py.Thread, v table, a py.Args) py.Value { return withArguments(t, a[0], a[1], a[2])(v) })
	d.Method("equals(other)", func(t *py.Thread, v table, a py.Args) py.Value {
		if py.TypeOf(a[0]) != py.TypeOf(v) {
			return py.False
		}
		f, g := v.frame(), a[0].(table).frame()
		return py.Bool(f.index.equals(t, g.index) && (py.TypeOf(v) == seriesType || f.columns.equals(t, g.columns)) &&
			slices.EqualFunc(f.cols, g.cols, func(a, b *column.Column) bool { return a.Type.Same(t, b.Type) && sameCells(t, a, b) }))
	})
	d.Method("squeeze(axis=None)", func(t *py.Thread, v table, a py.Args) py.Value {
		f, rows, columns := v.frame(), everything, everything
		if f.index.len() == 1 && !isColumnsAxis(t, v, a[0]) {
			rows = pick{rows: []int{0}, single: true}
		}
		if s, ok := v.(*Series); ok {
			return s.choose(rows)
		}
		if len(f.cols) == 1 && (py.IsNone(a[0]) || isColumnsAxis(t, v, a[0])) {
			columns = pick{rows: []int{0}, single: true}
		}
		return f.from(f).frame().choose(t, rows, columns)
	})
	defineTypes(d)
	defineOperators(d)
	defineLabels(d)
	defineGaps(d)
	defineReplace(d)
	defineOrder(d)
	defineReductions(d)
	defineWindows(d)
	defineGroupBy(d)
	defineResample(d)
	defineRolling(d)
	defineIndexed(d)
	defineTransform(d)
	defineCSVWriter(d)
	defineJSONWriter(d)
	defineDisplay(d)
	defineRemoved(removed[table]{d})
}

func headOf(t *py.Thread, rows []int, n py.Value) []int {
	return py.Select(t, &py.Slice{Start: py.None, Stop: n, Step: py.None}, rows)
}

func tailOf(t *py.Thread, rows []int, n py.Value) []int {
	if arg.Int(t, n) == 0 {
		return []int{}
	}
	return py.Select(t, &py.Slice{Start: py.Int(-arg.Int(t, n)), Stop: py.None, Step: py.None}, rows)
}

// byColumn changes the columns that a mapping names, or else all of them by one argument.
func byColumn(t *py.Thread, v table, argument py.Value, change func(c *column.Column, argument py.Value) *column.Column) *Frame {
	f := v.frame().shallow()
	_, isFrame := v.(*Frame)
	for j, c := range f.cols {
		if !isFrame || !py.IsMapping(argument) {
			f.cols[j] = change(c, argument)
		} else if t.Contains(argument, f.columns.label(j)) {
			f.cols[j] = change(c, t.GetItem(argument, f.columns.label(j)))
		}
	}
	return f
}

func defineTypes(d py.Table[table]) {
	d.Method("astype(dtype, copy=None, errors='raise')", func(t *py.Thread, v table, a py.Args) py.Value {
		if dict, ok := a[0].(*py.Dict); ok {
			for _, key := range dict.Keys() {
				if !v.frame().columns.Contains(t, key) {
					panic(py.KeyError.Errorf("Only a column name can be used for the key in a dtype mappings argument. '%s' not found in columns.", t.Str(key)))
				}
			}
		}
		return v.from(byColumn(t, v, a[0], func(c *column.Column, dtype py.Value) *column.Column {
			if e := t.Try(func() { c = astype(t, c, dtype) }); e != nil && a[2] != py.Str("ignore") {
				panic(e)
			}
			return c
		}))
	})
	d.Method("infer_objects(copy=None)", func(t *py.Thread, v table, _ py.Args) py.Value {
		return v.from(v.frame().mapped(func(c *column.Column) *column.Column { return inferObjects(t, c, true) }))
	})
	d.Method("convert_dtypes()", func(t *py.Thread, v table, _ py.Args) py.Value {
		return v.from(v.frame().mapped(func(c *column.Column) *column.Column {
			dtype := inferObjects(t, column.New(c.Type, c.Present()), true).Type
			if dtype.Kind == column.Float && !slices.ContainsFunc(c.Present(), func(v py.Value) bool { _, ok := column.Ints.Hold(t, v); return !ok }) {
				dtype = column.Ints
			}
			if dtype = dtype.WithMask(true); !dtype.Masked {
				return inferObjects(t, c, false)
			}
			return column.Conform(t, dtype, c.Cells())
		}))
	})
	d.Method("round(decimals=0)", func(t *py.Thread, v table, a py.Args) py.Value {
		return v.from(byColumn(t, v, a[0], func(c *column.Column, digits py.Value) *column.Column {
			if !c.Type.IsNumeric() && py.TypeOf(v) == frameType {
				return c
			}
			return c.Round(t, arg.Int(t, digits))
		}))
	})
	d.Method("isin(values)", func(t *py.Thread, v table, a py.Args) py.Value {
		among := a[0]
		if _, labelled := among.(table); py.TypeOf(v) == frameType && labelled {
			panic(py.Unsupported("DataFrame.isin of a %s", py.TypeName(among)))
		}
		if dict, ok := among.(*py.Dict); ok && py.TypeOf(v) == frameType {
			columns := v.frame().columns
			among = dictOf(t, columns, func(j int) py.Value { return t.CallMethod(dict, "get", columns.label(j), py.Tuple{}) })
		}
		return v.from(byColumn(t, v, among, func(c *column.Column, among py.Value) *column.Column { return isIn(t, c, among) }))
	})
}

// hasType reports whether a column is of a type that select_dtypes was given.
func hasType(t *py.Thread, dtype column.DType, wanted py.Value) bool {
	var name string
	switch wanted := wanted.(type) {
	case *py.Type:
		name = wanted.Name
	case column.DType:
		name = wanted.Name(t)
	default:
		name = t.Str(wanted)
	}
	switch name {
	case "number":
		return dtype.Kind == column.Int || dtype.Kind == column.Float || dtype.Kind == column.TimeDelta
	case "integer", "int":
		return dtype.Kind == column.Int
	case "floating", "float":
		return dtype.Kind == column.Float
	case "datetime", "datetime64", "datetime64[ns]", "datetimetz":
		return dtype.Kind == column.DateTime && (dtype.Zone != nil) == (name == "datetimetz")
	case "timedelta", "timedelta64":
		return dtype.Kind == column.TimeDelta
	case "object", "O":
		return dtype.Kind == column.Object || dtype == column.Strs
	case "string", "category":
		return dtype.Kind == column.ParseDType(t, wanted).Kind
	}
	return dtype.WithMask(false).Same(t, column.ParseDType(t, wanted).WithMask(false))
}

// defineFrameColumns declares the methods that only a DataFrame has.
func defineFrameColumns(d py.Table[*Frame]) {
	d.Method("assign(**columns)", func(t *py.Thread, f *Frame, a py.Args) py.Value {
		f = f.shallow()
		for name, v := range a[0].(*py.Dict).All() {
			f.SetItem(t, name, resolve(t, v, f))
		}
		return f
	})
	d.Method("insert(loc, column, value)", func(t *py.Thread, f *Frame, a py.Args) py.Value {
		if f.columns.Contains(t, a[1]) {
			panic(py.ValueError.Errorf("cannot insert %s, already exists", t.Str(a[1])))
		}
		n, at := len(f.cols), arg.Int(t, a[0])
		if at < 0 || at > n {
			panic(py.IndexError.Errorf("loc must be an integer between -%d and %d", n, n))
		}
		f.SetItem(t, a[1], a[2])
		f.become(f.takeColumns(slices.Insert(upTo(n), at, n)))
		return py.None
	})
	d.Method("select_dtypes(include=None, exclude=None)", func(t *py.Thread, f *Frame, a py.Args) py.Value {
		if py.IsNone(a[0]) && py.IsNone(a[1]) {
			panic(py.ValueError.Errorf("at least one of include or exclude must be nonempty"))
		}
		return f.takeColumns(column.Where(len(f.cols), func(j int) bool {
			among := func(types py.Value) bool {
				return !py.IsNone(types) && slices.ContainsFunc(itemsOf(t, types), func(v py.Value) bool { return hasType(t, f.cols[j].Type, v) })
			}
			return (py.IsNone(a[0]) || among(a[0])) && !among(a[1])
		}))
	})
	d.Method("filter(items=None, like=None, regex=None, !axis=1)", func(t *py.Thread, f *Frame, a py.Args) py.Value {
		if !py.IsNone(a[0]) {
			return f.takeColumns(f.placesOf(t, toIndex(t, a[0]).filter(t, f.columns, true)))
		}
		return f.takeColumns(column.Where(len(f.cols), func(j int) bool {
			label := t.Str(f.columns.label(j))
			if !py.IsNone(a[1]) {
				return strings.Contains(label, arg.Str(a[1]))
			}
			return t.Truth(t.CallMethod(t.Import("re"), "search", a[2], py.Str(label)))
		}))
	})
	d.Method("to_records(index=True)", toRecords)
	defineFrameOrder(d)
	defineFrameApply(d)
	defineMerge(d)
	defineReshape(d)
	defineQuery(d)
}

// defineSeriesMethods declares the methods that only a Series has.
func defineSeriesMethods(d py.Table[*Series]) {
	d.Method("between(left, right, inclusive='both')", func(t *py.Thread, s *Series, a py.Args) py.Value {
		above, below := py.Gt, py.Lt
		ends := a[2]
		if both, isFlag := ends.(py.Bool); isFlag { // pandas 1
			ends = map[py.Bool]py.Str{true: "both", false: "neither"}[both]
		}
		inclusive := choice(t, ends, "inclusive", "both", "left", "right", "neither")
		if inclusive == "both" || inclusive == "left" {
			above = py.Ge
		}
		if inclusive == "both" || inclusive == "right" {
			below = py.Le
		}
		return t.Binary(py.And, t.Compare(above, s, a[0]), t.Compare(below, s, a[1]))
	})
	d.Method("repeat(repeats)", func(t *py.Thread, s *Series, a py.Args) py.Value { return s.take(repeatedRows(t, s.col.Len(), a[0])) })
	d.Method("explode(ignore_index=False)", func(t *py.Thread, s *Series, a py.Args) py.Value {
		return s.from(s.frame().explode(t, []int{0}).renumbered(t.Truth(a[0])))
	})
	d.Method("unstack(level=-1, fill_value=None)", func(t *py.Thread, s *Series, a py.Args) py.Value { return s.unstack(t, a[0], a[1]) })
	d.Method("factorize(sort=False)", func(t *py.Thread, s *Series, a py.Args) py.Value {
		codes, distinct := factorize(t, s.col, t.Truth(a[0]))
		return py.Tuple{codes, asIndex(distinct)}
	})
	d.Method("case_when(caselist)", func(t *py.Thread, s *Series, a py.Args) py.Value {
		result := s
		for _, item := range slices.Backward(arg.Items(t, a[0])) {
			pair := t.Unpack(item, 2)
			with := resolve(t, pair[1], s)
			result = result.with(result.col.Cast(t, column.Common(t, result.col.Type, s.frame().columnFor(t, with).Type))).(*Series)
			result.become(keepWhere(t, result, resolve(t, pair[0], s), with, false, false))
		}
		return result
	})
	d.Method("combine(other, func, fill_value=None)", func(t *py.Thread, s *Series, a py.Args) py.Value {
		other := arg.As[*Series](a[0], "a Series")
		ix, fill := joined(t, s.index, other.index), nameOr(a[2], s.col.Type.Missing())
		return &Series{index: ix, name: sharedName(t, s.name, other.name), col: column.Infer(t, each(ix.flat.Cells(), func(label py.Value) py.Value {
			return t.Call(a[1], t.CallMethod(s, "get", label, fill), t.CallMethod(other, "get", label, fill))
		}))}
	})
	d.Method("dot(other)", func(t *py.Thread, s *Series, a py.Args) py.Value {
		if py.TypeOf(a[0]) == frameType {
			panic(py.Unsupported("dot of a Series and a DataFrame"))
		}
		products := arg.As[*Series](t.Binary(py.Mul, s, a[0]), "a Series or a sequence")
		if products.col.Type != column.Ints || products.col.HasNA() {
			panic(py.Unsupported("dot of anything but integers"))
		}
		return t.CallMethod(products, "sum")
	})
	d.Method("filter(*args, **kwargs)", func(t *py.Thread, s *Series, a py.Args) py.Value {
		kept := withArguments(t, t.GetAttr(frameType, "filter"), a[0], a[1])(s.frame().transposed(t)).(*Frame)
		return s.reindexed(t, kept.columns)
	})
	d.Method("asof(where)", func(t *py.Thread, s *Series, a py.Args) py.Value {
		if isListLike(a[0]) {
			panic(py.Unsupported("asof of several labels"))
		}
		known := s.take(completeRows(s.col.Len(), []*column.Column{s.col}))
		requireAscending(t, s.index.flat, "asof")
		if at := sortedPlace(t, known.index.flat, a[0], true); at > 0 {
			return known.col.Scalar(at - 1)
		}
		if at := sortedPlace(t, s.index.flat, a[0], true); at > 0 {
			return s.col.Scalar(0) // a gap, as are all up to there
		}
		return s.col.Type.Missing()
	})
	d.Property("dt", newTimes)
	d.Property("cat", newCategories)
	defineSeriesOrder(d)
	defineSeriesApply(d)
}

func repeatedRows(t *py.Thread, n int, repeats py.Value) []int {
	counts, rows := itemsOf(t, repeats), []int{}
	if len(counts) != 1 {
		requireLength(len(counts), n)
	}
	for i := range n {
		count := arg.Int(t, counts[i%len(counts)])
		if py.CheckSize(count, 8); count < 0 {
			panic(py.ValueError.Errorf("repeats may not contain negative values."))
		}
		rows = append(rows, slices.Repeat([]int{i}, count)...)
	}
	return rows
}
