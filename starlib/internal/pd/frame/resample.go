package frame

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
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
	py.Members[*grouper](c).New("(key=None, *, freq)", func(_ *py.Thread, a py.Args) py.Value { return &grouper{key: a[0], freq: a[1]} })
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
	return indexOf(column.Conform(t, c.Type, cells), name), groups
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
		if spans, ok := key.(*grouper); ok && len(keys) == 1 {
			g.keys, g.groups = spans.bins(t, g.source)
		} else if ok {
			_, ordered := spans.bins(t, g.source)
			codes := groupOfRows(g.source.index.len(), g.groups)
			g.groups = make([][]int, len(g.groups))
			for _, row := range slices.DeleteFunc(slices.Concat(ordered...), func(row int) bool { return codes[row] < 0 }) {
				g.groups[codes[row]] = append(g.groups[codes[row]], row)
			}
		}
	}
}

// resampler is the result of resample: a groupby that only aggregates.
type resampler struct {
	py.Base
	groups *groupBy
}

var resamplerType = py.NewType("pandas.Resampler", (*resampler)(nil))

func (*resampler) Class() *py.Type                 { return resamplerType }
func (r *resampler) Iter(t *py.Thread) py.Iterator { return r.groups.Iter(t) }

func (r *resampler) GetItem(t *py.Thread, key py.Value) py.Value {
	return &resampler{groups: r.groups.GetItem(t, key).(*groupBy)}
}

func (r *resampler) Attr(t *py.Thread, name string) py.Value {
	if groupByType.Lookup(name) != nil || r.groups.Attr(t, name) == nil {
		return nil
	}
	return r.GetItem(t, py.Str(name))
}

func (*resampler) Define(c *py.Type) {
	for name := range strings.FieldsSeq("agg aggregate count first last max mean median min nunique prod size std sum var") {
		py.Members[*resampler](c).Property(name, func(t *py.Thread, r *resampler) py.Value { return t.GetAttr(r.groups, name) })
	}
}

func defineResample(d py.Table[table]) {
	d.Method("resample(rule, *, on=None)", func(t *py.Thread, v table, a py.Args) py.Value {
		return &resampler{groups: t.CallMethod(v, "groupby", &grouper{key: a[1], freq: a[0]}).(*groupBy)}
	})
}
