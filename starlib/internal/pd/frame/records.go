package frame

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
)

// recordArray is the result of to_records. It can be listed, and its records read.
type recordArray struct {
	py.Base
	frame *Frame
}

// record is one row of a recordArray.
type record struct {
	py.Base
	frame *Frame
	row   int
}

var (
	recordArrayType = py.NewType("numpy.recarray", (*recordArray)(nil))
	recordType      = py.NewType("numpy.record", (*record)(nil))
)

func toRecords(t *py.Thread, f *Frame, a py.Args) py.Value {
	if t.Truth(a[0]) {
		f = f.flattened(t)
	}
	return &recordArray{frame: f.mapped(func(c *column.Column) *column.Column { return ToNumPy(t, c) })}
}

func (*recordArray) Class() *py.Type      { return recordArrayType }
func (r *recordArray) Len(*py.Thread) int { return r.frame.index.len() }

func (r *recordArray) Iter(t *py.Thread) py.Iterator {
	return iterate(r.Len(t), func(i int) py.Value { return &record{frame: r.frame, row: i} })
}

func (r *recordArray) GetItem(t *py.Thread, key py.Value) py.Value {
	if _, ok := scalar.Native(key).(py.Int); !ok {
		panic(py.Unsupported("indexing records with a %s", py.TypeName(key)))
	}
	return &record{frame: r.frame, row: t.Position(key, r.Len(t), "record")}
}

func (*recordArray) Define(c *py.Type) {
	py.Members[*recordArray](c).Method("tolist()", func(t *py.Thread, r *recordArray, _ py.Args) py.Value {
		lists := each(r.frame.cols, func(c *column.Column) []py.Value { return NewArray(c).toList(t).Items })
		return py.NewList(column.Collect(r.Len(t), func(i int) py.Value {
			return py.Tuple(each(lists, func(list []py.Value) py.Value { return list[i] }))
		})...)
	})
}

func (*record) Class() *py.Type                 { return recordType }
func (*record) Define(*py.Type)                 {}
func (r *record) cell(j int) py.Value           { return NewArray(r.frame.cols[j]).item(r.row) }
func (r *record) Len(*py.Thread) int            { return len(r.frame.cols) }
func (r *record) Iter(t *py.Thread) py.Iterator { return iterate(r.Len(t), r.cell) }

func (r *record) Compare(_ *py.Thread, op py.Op, _ py.Value) py.Value {
	panic(py.Unsupported("%s on a numpy.record", op))
}

func (r *record) GetItem(t *py.Thread, key py.Value) py.Value {
	if _, named := key.(py.Str); named {
		return r.cell(byLabel(t, r.frame.columns, key).rows[0])
	}
	return r.cell(t.Position(key, r.Len(t), "record"))
}
