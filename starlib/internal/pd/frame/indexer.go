package frame

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
)

// indexer is loc, iloc, at or iat.
type indexer struct {
	py.Base
	of         table
	positional bool
}

var indexerType = py.NewType("pandas.Indexer", nil)

func (*indexer) Class() *py.Type { return indexerType }

func (*indexer) Call(*py.Thread, []py.Value, []py.Keyword) py.Value {
	panic(py.Unsupported("loc or iloc with round brackets"))
}

func (x *indexer) pick(t *py.Thread, ix *Index, key py.Value) pick {
	switch {
	case key == nil:
		return everything
	case x.positional:
		return byPosition(t, ix.len(), key)
	}
	return byLabel(t, ix, key)
}

// split returns the keys of the rows and of the columns. The second may be nil.
func (x *indexer) split(t *py.Thread, key py.Value) (rows, columns py.Value) {
	pair, isTuple := key.(py.Tuple)
	f, isFrame := x.of.(*Frame)
	if !isTuple || !isFrame {
		return resolve(t, key, x.of), nil
	}
	if f.index.isMulti() && !x.positional && !isListLike(pair[0]) && !isListLike(pair[len(pair)-1]) && !py.IsInstance(pair[len(pair)-1], py.SliceType) {
		if found, _ := f.index.findPartial(t, key); len(found) > 0 || len(pair) != 2 {
			return key, nil
		}
	}
	if len(pair) != 2 {
		panic(indexingError.Errorf("Too many indexers"))
	}
	return resolve(t, pair[0], f), resolve(t, pair[1], f)
}

func (x *indexer) GetItem(t *py.Thread, key py.Value) py.Value {
	rowKey, columnKey := x.split(t, key)
	if s, ok := x.of.(*Series); ok {
		return s.choose(x.pick(t, s.index, rowKey))
	}
	f := x.of.frame()
	rows, columns := x.pick(t, f.index, rowKey), x.pick(t, f.columns, columnKey)
	if x.positional && !columns.all {
		f.columns.requireNoGroupKeys(t)
	}
	return f.lent(t, f.choose(t, rows, columns), rows, columns)
}

func (s *Series) choose(p pick) py.Value {
	if p.single {
		return s.col.Scalar(p.rows[0])
	}
	return &Series{index: p.of(s.index), col: p.from(s.col), name: s.name}
}

func (f *Frame) choose(t *py.Thread, rows, columns pick) py.Value {
	if columns.single && rows.single {
		return f.cols[columns.rows[0]].Scalar(rows.rows[0])
	}
	if columns.single {
		return f.series(columns.rows[0]).choose(rows)
	}
	if !columns.all {
		f = &Frame{index: f.index, columns: columns.of(f.columns), cols: pickAt(f.cols, columns.rows)}
	}
	if !rows.single {
		return &Frame{index: rows.of(f.index), columns: f.columns, cols: rows.fromAll(f.cols)}
	}
	row := rows.rows[0]
	cells := each(f.cols, func(c *column.Column) py.Value { return c.Scalar(row) })
	return &Series{index: f.columns, col: column.Conform(t, f.rowType(t), cells), name: f.index.scalar(row)}
}

// SetItem assigns, first adding a row or a column whose label is new.
func (x *indexer) SetItem(t *py.Thread, key, v py.Value) {
	rowKey, columnKey := x.split(t, key)
	f := x.of.frame().shallow()
	isNew := func(ix *Index, label py.Value) bool {
		return !x.positional && label != nil && !isSeveral(label) && !py.IsInstance(label, py.SliceType) && !ix.Contains(t, label)
	}
	_, isSeries := x.of.(*Series)
	if isNew(f.index, rowKey) {
		if columnKey == nil {
			f.appendRow(t, rowKey, v, isSeries)
			x.of.become(f)
			return
		}
		f = f.take(append(upTo(f.index.len()), -1))
		f.index = x.of.frame().index.plus(t, rowKey)
	}
	rows, fresh := x.pick(t, f.index, rowKey), len(f.cols)
	if columnKey != nil && !py.IsInstance(columnKey, py.SliceType) && asMask(t, columnKey) == nil {
		for _, label := range listOf(t, columnKey) {
			if isNew(f.columns, label) {
				f.set(t, label, column.Repeat(t, py.None, f.index.len()))
			}
		}
	}
	columns := x.pick(t, f.columns, columnKey)
	if isSeries {
		columns = pick{rows: []int{0}, single: true}
	}
	f.assign(t, rows, columns, v, !x.positional, fresh)
	x.of.become(f)
}
