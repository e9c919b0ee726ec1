package frame

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
)

// grouper is pandas.Grouper.
type grouper struct {
	py.Base
	key, freq py.Value
}

var grouperType = py.NewType("pandas.Grouper", (*grouper)(nil))

func (*grouper) Class() *py.Type { return grouperType }

func (*grouper) Define(c *py.Type) {
	py.Members[*grouper](c).New("(key=None, *, freq=None)", func(_ *py.Thread, a py.Args) py.Value {
		if py.IsNone(a[0]) && py.IsNone(a[1]) {
			panic(py.Unsupported("a Grouper with neither key nor freq"))
		}
		return &grouper{key: a[0], freq: a[1]}
	})
}

// bins gives the label of each span of time, and its rows in order of time.
func (g *grouper) bins(t *py.Thread, f *Frame) (labels *Index, groups [][]int) {
	c, name := f.index.flat, f.index.name()
	if !py.IsNone(g.key) {
		c, name = f.key(t, g.key), g.key
	}
	if c.Type.Kind == column.TimeDelta || c.Type.Kind == column.Period {
		panic(py.Unsupported("grouping %s by a frequency", c.Type.Name(t)))
	} else if c.Type.Kind != column.DateTime {
		panic(py.TypeError.Errorf("Only valid with DatetimeIndex, TimedeltaIndex or PeriodIndex, but got an instance of 'Index'"))
	}
	rows := column.Order(t, column.SortKey{Column: c})[:len(c.Present())]
	cells, ends := pdtime.Bins(t, g.freq, c.Take(rows).Cells())
	start := 0
	for _, end := range ends {
		groups, start = append(groups, rows[start:end:end]), end
	}
	labels = indexOf(column.Conform(t, c.Type, cells), name)
	labels.setFrequency(pdtime.ToOffset(t, g.freq))
	return labels, groups
}

// keyOfRows gives each row the label of its span.
func (g *grouper) keyOfRows(t *py.Thread, f *Frame) *Index {
	labels, groups := g.bins(t, f)
	return labels.take(groupOfRows(f.index.len(), groups))
}

// groupOfRows gives the group of each of n rows, or -1.
func groupOfRows(n int, groups [][]int) []int {
	codes := slices.Repeat([]int{-1}, n)
	for group, rows := range groups {
		for _, row := range rows {
			codes[row] = group
		}
	}
	return codes
}

// followTime puts the rows of each group in order of time. If time is the only key, empty spans become groups too.
func (g *groupBy) followTime(t *py.Thread, by py.Value) {
	keys := []py.Value{by}
	if list, ok := by.(*py.List); ok {
		keys = list.Items
	}
	for _, key := range keys {
		spans, ok := key.(*grouper)
		if !ok || py.IsNone(spans.freq) {
			continue
		}
		if len(keys) == 1 {
			g.keys, g.groups = spans.bins(t, g.source)
		} else {
			_, ordered := spans.bins(t, g.source)
			codes := groupOfRows(g.source.index.len(), g.groups)
			g.groups = make([][]int, len(g.groups))
			for _, row := range slices.DeleteFunc(slices.Concat(ordered...), func(row int) bool { return codes[row] < 0 }) {
				g.groups[codes[row]] = append(g.groups[codes[row]], row)
			}
		}
	}
}

// resampler is the result of resample: a groupby that aggregates, or that fills the spans that have no row.
type resampler struct {
	py.Base
	groups   *groupBy
	byColumn bool // the times are not the index
}

var resamplerType = py.NewType("pandas.Resampler", (*resampler)(nil))

func (*resampler) Class() *py.Type                 { return resamplerType }
func (r *resampler) Iter(t *py.Thread) py.Iterator { return r.groups.Iter(t) }

func (r *resampler) GetItem(t *py.Thread, key py.Value) py.Value {
	return &resampler{groups: r.groups.GetItem(t, key).(*groupBy), byColumn: r.byColumn}
}

func (r *resampler) Attr(t *py.Thread, name string) py.Value {
	if groupByType.Lookup(name) != nil || r.groups.Attr(t, name) == nil {
		return nil
	}
	return r.GetItem(t, py.Str(name))
}

// upsample gives each span the row at its label or, by a method, the nearest before or after it.
func (r *resampler) upsample(t *py.Thread, method, limit, fill py.Value) py.Value {
	if r.byColumn {
		panic(py.ValueError.Errorf("Upsampling from level= or on= selection is not supported, use .set_index(...) to explicitly set index to datetime-like"))
	}
	v := r.groups.whole
	if v.frame().index.flat.HasNA() {
		panic(py.Unsupported("upsampling an index that has NaT"))
	}
	f := v.frame().take(v.frame().index.order(t))
	labels := r.groups.keys
	rows := f.index.nearbyRows(t, labels, method)
	if !py.IsNone(limit) {
		limitFills(rows, labels.rowsIn(t, f.index), arg.Int(t, limit), method == py.Str("bfill"))
	}
	return v.from(f.mapped(func(c *column.Column) *column.Column { return takeOr(t, c, rows, fill) }).withIndex(labels))
}

// limitFills lets each row stand in for no more than limit labels. exact has -1 for the labels that no row has.
func limitFills(rows, exact []int, limit int, backward bool) {
	if limit < 1 {
		panic(py.ValueError.Errorf("Limit must be greater than 0"))
	}
	order, fills := upTo(len(rows)), map[int]int{}
	if backward {
		slices.Reverse(order)
	}
	for _, i := range order {
		if exact[i] < 0 {
			fills[rows[i]]++
			if fills[rows[i]] > limit {
				rows[i] = -1
			}
		}
	}
}

func (*resampler) Define(c *py.Type) {
	d := py.Members[*resampler](c)
	for name := range strings.FieldsSeq("agg aggregate count first last max mean median min nunique prod size std sum var") {
		d.Property(name, func(t *py.Thread, r *resampler) py.Value { return t.GetAttr(r.groups, name) })
	}
	for _, name := range []string{"ffill", "bfill", "pad", "backfill"} {
		d.Method(name+"(limit=None)", func(t *py.Thread, r *resampler, a py.Args) py.Value {
			return r.upsample(t, py.Str(fillMethod(t, py.Str(name))), a[0], py.None)
		})
	}
	d.Method("fillna(method, limit=None)", func(t *py.Thread, r *resampler, a py.Args) py.Value { // pandas 1 and 2
		return t.CallMethod(r, fillMethod(t, a[0]), a[1])
	})
	d.Method("asfreq(fill_value=None)", func(t *py.Thread, r *resampler, a py.Args) py.Value { return r.upsample(t, py.None, py.None, a[0]) })
}

// asFrequency gives the rows at each time of a frequency, from the first of the index to the last.
func asFrequency(t *py.Thread, v table, a py.Args) py.Value {
	ix := v.frame().index
	if ix.flat.Type.Kind == column.Object { // perhaps the dates of an input
		ix = indexOf(ix.flat.Beside(t, column.New(column.DType{Kind: column.DateTime, Unit: pdtime.Nano}, nil)), ix.name())
		v = v.from(v.frame().withIndex(ix))
	}
	if ix.flat.Type.Kind != column.DateTime {
		panic(py.Unsupported("asfreq of an index of type %s", ix.flat.Type.Name(t)))
	} else if ix.len() == 0 {
		return v.from(v.frame())
	}
	times := dateRange(t, py.Args{t.CallMethod(ix, "min"), t.CallMethod(ix, "max"), py.None, a[0], py.None, py.False, ix.name(), py.Str("both")})
	return callMethod(t, v, "reindex", "index", times, "method", a[1], "fill_value", a[4])
}

func defineResample(d py.Table[table]) {
	d.Method("resample(rule, *, on=None)", func(t *py.Thread, v table, a py.Args) py.Value {
		return &resampler{groups: t.CallMethod(v, "groupby", &grouper{key: a[1], freq: arg.As[py.Object](a[0], "a frequency")}).(*groupBy), byColumn: !py.IsNone(a[1])}
	})
	d.Method("asfreq(freq, method=None, !how=None, !normalize=False, fill_value=None)", asFrequency)
}
