package frame

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
)

// coarseTimes is a NumPy array of times in a unit that pandas lacks, such as datetime64[D]. It can only be read.
type coarseTimes struct {
	py.Base
	items []py.Value
}

var coarseTimesType = py.NewType("numpy.ndarray", (*coarseTimes)(nil))

func (a *Array) holdsTime64() bool { return !a.extension && a.col.Type.IsTemporal() }

// castTimes is astype for an array of times, or nil where that is as for a Series.
func (a *Array) castTimes(t *py.Thread, dtype py.Value) py.Value {
	code := pdtime.ToTime64(pdtime.NaT, pdtime.Second, a.col.Type.Kind == column.TimeDelta).UnitOf(dtype)
	if _, fine := pdtime.ParseUnit(code); code != "" && !fine {
		return &coarseTimes{items: each(t.Items(a), func(v py.Value) py.Value { return v.(pdtime.Time64).InUnit(code) })}
	} else if kind := column.ParseDType(t, dtype).Kind; kind == column.Str || kind == column.Object {
		return castEach(t, t.Items(a), dtype)
	}
	return nil
}

func castEach(t *py.Thread, items []py.Value, dtype py.Value) *Array {
	to := column.ParseDType(t, dtype)
	if to.IsTemporal() {
		return &Array{col: column.Conform(t, to, items)}
	}
	return &Array{col: column.Conform(t, to, each(items, func(v py.Value) py.Value { return v.(pdtime.Time64).Cast(t, dtype) }))}
}

// requireTimeOperand refuses what NumPy and pandas treat differently beside an array of times.
func requireTimeOperand(v py.Value) {
	switch v.(type) {
	case pdtime.Time64, *pdtime.Timestamp, *pdtime.Timedelta:
	default:
		if c := ColumnOf(v); c == nil || !c.Type.IsTemporal() {
			panic(py.Unsupported("a %s beside an array of NumPy's times", py.TypeName(v)))
		}
	}
}

func (*coarseTimes) Class() *py.Type               { return coarseTimesType }
func (a *coarseTimes) Len(*py.Thread) int          { return len(a.items) }
func (a *coarseTimes) Iter(*py.Thread) py.Iterator { return py.IterItems(a.items) }

func (a *coarseTimes) refuse(what any) *py.Exception {
	return py.Unsupported("%v on an array of times in a unit longer than a second", what)
}
func (a *coarseTimes) Bool(*py.Thread) bool                                { panic(a.refuse("bool()")) }
func (a *coarseTimes) Compare(_ *py.Thread, op py.Op, _ py.Value) py.Value { panic(a.refuse(op)) }
func (a *coarseTimes) Binary(_ *py.Thread, op py.Op, _ py.Value, _ bool) py.Value {
	panic(a.refuse(op))
}

func (a *coarseTimes) GetItem(t *py.Thread, key py.Value) py.Value {
	p := byPosition(t, len(a.items), key)
	if p.single {
		return a.items[p.rows[0]]
	}
	return &coarseTimes{items: pickAt(a.items, p.positions(len(a.items)))}
}

func (*coarseTimes) Define(c *py.Type) {
	d := py.Members[*coarseTimes](c)
	d.Method("tolist()", func(t *py.Thread, a *coarseTimes, _ py.Args) py.Value {
		return castEach(t, a.items, py.ObjectType).toList(t)
	})
	d.Method("astype(dtype)", func(t *py.Thread, a *coarseTimes, args py.Args) py.Value { return castEach(t, a.items, args[0]) })
}
