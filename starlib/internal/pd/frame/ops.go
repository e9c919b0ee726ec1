package frame

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
)

// operation is an operator with the options that its method form has.
type operation struct {
	op        py.Op
	reflected bool
	aligns    bool     // a comparison may meet other labels
	fill      py.Value // stands for a gap on one side; may be nil
	down      bool     // a Series goes along a frame's rows, not its columns
}

func (o operation) columns(t *py.Thread, a, b *column.Column) *column.Column {
	if a.FalseForGaps && (o.op == py.Eq || o.op == py.Ne) && b.At(0) == py.Value(py.False) {
		panic(testOfGaps())
	}
	if !py.IsNone(o.fill) {
		lone := func(c, other *column.Column) *column.Column {
			rows := column.Where(c.Len(), func(i int) bool { return c.IsNA(i) && !other.IsNA(i) })
			return c.Put(t, rows, func(int) py.Value { return o.fill }, false)
		}
		a, b = lone(a, b), lone(b, a)
	}
	if o.reflected {
		a, b = b, a
	}
	return column.Apply(t, o.op, a, b)
}

func (o operation) requireSameLabels(t *py.Thread, a, b *Index, kind string) {
	if o.op >= py.Eq && !o.aligns && !a.equals(t, b) {
		panic(py.ValueError.Errorf("Can only compare identically-labeled %s objects", kind))
	}
}

// joined returns the labels on which two operands meet.
func joined(t *py.Thread, a, b *Index) *Index {
	if !a.equals(t, b) && (!a.places(t).IsUnique() || !b.places(t).IsUnique()) {
		panic(py.Unsupported("an operation between objects whose labels differ and repeat"))
	}
	return union(t, true, a, b)
}

func (o operation) onVector(t *py.Thread, v vector, other py.Value) py.Value {
	s, isSeries := v.(*Series)
	switch other := other.(type) {
	case *Frame, *Matrix:
		return nil
	case *Series:
		if !isSeries {
			return nil
		}
		o.requireSameLabels(t, s.index, other.index, "Series")
		ix := joined(t, s.index, other.index)
		return &Series{index: ix, col: o.columns(t, s.reindexed(t, ix).col, other.reindexed(t, ix).col), name: sharedName(t, s.name, other.name)}
	}
	c := v.values()
	if a, ok := v.(*Array); ok && a.holdsTime64() {
		requireTimeOperand(other)
	}
	if !isListLike(other) || py.IsInstance(other, py.SetType) || py.IsInstance(other, py.DictType) {
		return v.with(o.columns(t, c, c.Operand(t, other)))
	}
	operand := toColumn(t, other)
	if operand.Len() != c.Len() {
		if operand.Len() == 1 && (o.op < py.Eq || !isSeries) {
			return o.onVector(t, v, operand.At(0))
		}
		panic(py.ValueError.Errorf("Lengths must match to compare or combine: (%d,) and (%d,)", c.Len(), operand.Len()))
	}
	result := v.with(o.columns(t, c, operand))
	if ix, ok := other.(*Index); ok && isSeries {
		result.(*Series).name = sharedName(t, s.name, ix.name())
	}
	return result
}

func (o operation) onFrame(t *py.Thread, f *Frame, other py.Value) py.Value {
	axis := f.columns
	if o.down {
		axis = f.index
	}
	if _, labelled := other.(table); !labelled && isListLike(other) {
		other = newSeries(t, py.Args{other, axis, py.None, py.None})
	}
	operand := func(_ int, c *column.Column) *column.Column { return c.Operand(t, other) }
	switch other := other.(type) {
	case *Frame:
		const kind = "(both index and columns) DataFrame"
		o.requireSameLabels(t, f.index, other.index, kind)
		o.requireSameLabels(t, f.columns, other.columns, kind)
		index, columns := joined(t, f.index, other.index), joined(t, f.columns, other.columns)
		f, other = f.reindexed(t, index).reindexedColumns(t, columns), other.reindexed(t, index).reindexedColumns(t, columns)
		operand = func(j int, _ *column.Column) *column.Column { return other.cols[j] }
	case *Series:
		o.requireSameLabels(t, axis, other.index, "DataFrame and Series")
		axis = joined(t, axis, other.index)
		along := other.reindexed(t, axis).col
		if o.down {
			f, operand = f.reindexed(t, axis), func(int, *column.Column) *column.Column { return along }
		} else {
			f, operand = f.reindexedColumns(t, axis), func(j int, c *column.Column) *column.Column { return c.Operand(t, along.At(j)) }
		}
	}
	f = f.shallow()
	for j, c := range f.cols {
		f.cols[j] = o.columns(t, c, operand(j, c))
	}
	return f
}

func (o operation) on(t *py.Thread, self, other py.Value) py.Value {
	requireNoLoneKey(other)
	if f, ok := self.(*Frame); ok {
		return o.onFrame(t, f, other)
	}
	return o.onVector(t, self.(vector), other)
}

func (s *Series) Binary(t *py.Thread, op py.Op, other py.Value, reflected bool) py.Value {
	return operation{op: op, reflected: reflected}.on(t, s, other)
}

func (ix *Index) Binary(t *py.Thread, op py.Op, other py.Value, reflected bool) py.Value {
	if v := ix.setOperation(t, op, other); v != nil {
		return v
	}
	return operation{op: op, reflected: reflected}.on(t, ix, other)
}

func (a *Array) Binary(t *py.Thread, op py.Op, other py.Value, reflected bool) py.Value {
	return operation{op: op, reflected: reflected}.on(t, a, other)
}

func (f *Frame) Binary(t *py.Thread, op py.Op, other py.Value, reflected bool) py.Value {
	return operation{op: op, reflected: reflected}.on(t, f, other)
}

func (s *Series) Compare(t *py.Thread, op py.Op, v py.Value) py.Value {
	return s.Binary(t, op, v, false)
}
func (ix *Index) Compare(t *py.Thread, op py.Op, v py.Value) py.Value {
	return ix.Binary(t, op, v, false)
}
func (a *Array) Compare(t *py.Thread, op py.Op, v py.Value) py.Value {
	return a.Binary(t, op, v, false)
}
func (f *Frame) Compare(t *py.Thread, op py.Op, v py.Value) py.Value {
	return f.Binary(t, op, v, false)
}

func (s *Series) Unary(t *py.Thread, op py.Op) py.Value { return s.with(s.col.Unary(t, op)) }
func (ix *Index) Unary(t *py.Thread, op py.Op) py.Value { return ix.with(ix.flat.Unary(t, op)) }
func (a *Array) Unary(t *py.Thread, op py.Op) py.Value  { return a.with(a.col.Unary(t, op)) }

func (f *Frame) Unary(t *py.Thread, op py.Op) py.Value {
	return f.mapped(func(c *column.Column) *column.Column { return c.Unary(t, op) })
}

func (s *Series) Round(t *py.Thread, digits py.Value) py.Value {
	return t.CallMethod(s, "round", nameOr(digits, py.Int(0)))
}
func (f *Frame) Round(t *py.Thread, digits py.Value) py.Value {
	return t.CallMethod(f, "round", nameOr(digits, py.Int(0)))
}

func inPlace(t *py.Thread, self table, op py.Op, other py.Value) py.Value {
	result, ok := operation{op: op}.on(t, self, other).(table)
	if !ok {
		return nil
	}
	self.become(result.frame().reindexed(t, self.frame().index))
	return self
}

func (s *Series) InPlace(t *py.Thread, op py.Op, other py.Value) py.Value {
	return inPlace(t, s, op, other)
}
func (f *Frame) InPlace(t *py.Thread, op py.Op, other py.Value) py.Value {
	return inPlace(t, f, op, other)
}

// defineOperators declares the operators' method forms, such as eq and add.
func defineOperators(d py.Table[table]) {
	define := func(name string, op py.Op, reflected bool) {
		d.Method(name+"(other, *, axis=None, fill_value=None)", func(t *py.Thread, self table, a py.Args) py.Value {
			if isListLike(a[2]) {
				panic(py.Unsupported("a %s as fill_value", py.TypeName(a[2])))
			}
			down := !py.IsNone(a[1]) && !isColumnsAxis(t, self, a[1])
			if v := (operation{op: op, reflected: reflected, aligns: true, fill: a[2], down: down}).on(t, self, a[0]); v != nil {
				return v
			}
			panic(py.Unsupported("Series.%s of a table", name))
		})
	}
	for _, op := range []py.Op{py.Eq, py.Ne, py.Lt, py.Le, py.Gt, py.Ge} {
		define(op.Name(), op, false)
	}
	for _, op := range []py.Op{py.Add, py.Sub, py.Mul, py.Div, py.FloorDiv, py.Mod, py.Pow} {
		define(op.Name(), op, false)
		define("r"+op.Name(), op, true)
	}
	for _, pair := range [][2]string{{"div", "truediv"}, {"divide", "truediv"}, {"rdiv", "rtruediv"}, {"multiply", "mul"}, {"subtract", "sub"}} {
		d.Alias(pair[0], pair[1])
	}
	d.Method("abs()", func(t *py.Thread, self table, _ py.Args) py.Value { return t.Unary(py.Abs, self) })
}
