package frame

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// assign stores v in some cells. The columns from fresh on are new, and take their type from v.
func (f *Frame) assign(t *py.Thread, rows, columns pick, v py.Value, align bool, fresh int) {
	places := rows.positions(f.index.len())
	value := f.spread(t, rows, columns, v, align)
	for k, j := range columns.positions(len(f.cols)) {
		cell := func(i int) py.Value { return value(i, k) }
		if j < fresh {
			if c := f.cols[j]; len(places) == 0 && c.Len() > 0 && !isListLike(v) && !column.IsNA(v) {
				c.Put(t, []int{0}, cell, true) // pandas checks the value even if no row takes it
			}
			if rows.all && isListLike(v) && version.Unstated(t) {
				f.cols[j] = overwritten(t, f.cols[j], column.Collect(len(places), cell))
			} else {
				f.cols[j] = f.cols[j].Put(t, places, cell, true)
			}
			continue
		}
		given := column.InferOr(t, column.Collect(len(places), cell), column.Floats)
		if !isListLike(v) {
			given = column.Repeat(t, v, len(places))
		}
		spots := slices.Repeat([]int{-1}, f.index.len())
		for i, row := range places {
			spots[row] = i
		}
		if f.cols[j] = given.Take(spots); !rows.all && given.Type.Kind == column.Int && !isListLike(v) {
			f.cols[j] = f.cols[j].Cast(t, column.Floats)
		} else if !rows.all && given.Type.Kind == column.Bool {
			f.cols[j] = f.cols[j].Cast(t, column.Objects)
		}
	}
}

// spread returns what v gives the ith chosen row of the kth chosen column.
func (f *Frame) spread(t *py.Thread, rows, columns pick, v py.Value, align bool) func(i, k int) py.Value {
	if !isListLike(v) || rows.single && columns.single && holdsObjects(t, f.cols[columns.rows[0]]) {
		return func(int, int) py.Value { return v }
	}
	if dict, ok := v.(*py.Dict); ok {
		v = seriesFromDict(t, dict, true)
	}
	height, width := len(rows.positions(f.index.len())), len(columns.positions(len(f.cols)))
	mismatch := py.ValueError.Errorf("Must have equal len keys and value when setting with an iterable")
	if other, ok := v.(*Frame); ok && align {
		v = other.reindexed(t, rows.of(f.index)).reindexedColumns(t, columns.of(f.columns))
	}
	if grid := gridOf(t, v); grid != nil {
		if len(grid.cols) != width || grid.index.len() != height {
			panic(mismatch)
		}
		return func(i, k int) py.Value { return grid.cols[k].At(i) }
	}
	s, isSeries := v.(*Series)
	across := rows.single || !columns.single && !isSeries
	switch {
	case isSeries && align && across:
		v = s.reindexed(t, columns.of(f.columns))
	case isSeries && align:
		v = s.reindexed(t, rows.of(f.index))
	}
	switch cells := t.Items(v); {
	case rows.single && columns.single:
	case across && len(cells) == width:
		return func(_, k int) py.Value { return cells[k] }
	case len(cells) == height && (width == 1 || isSeries):
		return func(i, _ int) py.Value { return cells[i] }
	case len(cells) == 1 && columns.single:
		return func(int, int) py.Value { return cells[0] }
	}
	panic(mismatch)
}

// gridOf returns a frame, a matrix or a list of lists as a frame, and anything else as nil.
func gridOf(t *py.Thread, v py.Value) *Frame {
	switch v := v.(type) {
	case *Frame:
		return v
	case *Matrix:
		return v.frame
	case *py.List:
		if len(v.Items) > 0 && isListLike(v.Items[0]) {
			return fromRows(t, v.Items)
		}
	}
	return nil
}

// appendRow is df.loc[label] = v for a new label.
func (f *Frame) appendRow(t *py.Thread, label, v py.Value, isSeries bool) {
	if len(f.cols) == 0 {
		panic(py.ValueError.Errorf("cannot set a frame with no defined columns"))
	}
	if dict, ok := v.(*py.Dict); ok && !isSeries {
		v = seriesFromDict(t, dict, false)
	}
	var row *column.Column
	switch s, labelled := v.(*Series); {
	case isSeries || !isListLike(v):
		row = column.Repeat(t, v, len(f.cols))
	case labelled:
		row = s.reindexed(t, f.columns).col
	default:
		row = toColumn(t, v)
	}
	if row.Len() != len(f.cols) {
		panic(py.ValueError.Errorf("cannot set a row with mismatched columns"))
	}
	for j, c := range f.cols {
		if f.cols[j] = inferObjects(t, row.Take([]int{j}), true); c.Len() > 0 {
			f.cols[j] = column.Concat(t, c, f.cols[j])
		}
	}
	f.index = f.index.plus(t, label)
}

// columnFor converts what is assigned to a whole column.
func (f *Frame) columnFor(t *py.Thread, v py.Value) *column.Column {
	if dict, ok := v.(*py.Dict); ok {
		v = seriesFromDict(t, dict, false)
	}
	if other, ok := v.(*Frame); ok {
		if len(other.cols) != 1 {
			panic(py.ValueError.Errorf("Cannot set a DataFrame with multiple columns to a single column"))
		}
		v = other.series(0)
	}
	if !isListLike(v) {
		return column.Repeat(t, v, f.index.len())
	}
	s, isSeries := v.(*Series)
	if !isSeries {
		c := toColumn(t, v)
		if c.Len() == 0 && py.IsInstance(v, py.ListType) {
			c = column.New(column.Floats, nil)
		}
		s = &Series{index: rangeIndex(c.Len()), col: c}
	}
	if f.index.len() == 0 && s.index.len() > 0 {
		*f = *f.reindexed(t, s.index)
	}
	if isSeries {
		return s.reindexed(t, f.index).col
	}
	requireLength(s.col.Len(), f.index.len())
	return s.col
}

func requireLength(got, want int) {
	if got != want {
		panic(py.ValueError.Errorf("Length of values (%d) does not match length of index (%d)", got, want))
	}
}

// set replaces or adds a column.
func (f *Frame) set(t *py.Thread, label py.Value, c *column.Column) {
	f.cols = slices.Clone(f.cols)
	places, _ := f.columns.findPartial(t, label)
	for _, j := range places {
		f.cols[j] = c
	}
	if len(places) == 0 {
		f.columns, f.cols = f.columns.plus(t, label), append(f.cols, c)
	}
}

func (f *Frame) SetItem(t *py.Thread, key, v py.Value) {
	key = resolve(t, key, f)
	if mask, ok := key.(*Frame); ok {
		f.become(keepWhere(t, f, mask, v, false, true))
		return
	}
	_, isSlice := key.(*py.Slice)
	switch {
	case isSlice || asMask(t, key) != nil:
		changed := f.shallow()
		changed.assign(t, f.pickRows(t, key), everything, v, true, len(f.cols))
		f.become(changed)
	case isSeveral(key):
		labels, grid := t.Items(key), gridOf(t, v)
		parts := slices.Repeat([]py.Value{v}, len(labels))
		if _, aligned := v.(*Frame); grid != nil {
			parts = column.Collect(len(grid.cols), func(j int) py.Value {
				if aligned {
					return grid.series(j)
				}
				return &Array{col: grid.cols[j]}
			})
		} else if isListLike(v) {
			parts = t.Items(v)
		}
		if len(parts) != len(labels) {
			panic(py.ValueError.Errorf("Columns must be same length as key"))
		}
		for k, label := range labels {
			f.SetItem(t, label, parts[k])
		}
	default:
		c := f.columnFor(t, v)
		f.set(t, key, c)
	}
}

func (f *Frame) DelItem(t *py.Thread, key py.Value) {
	f.become(f.takeColumns(others(len(f.cols), byLabel(t, f.columns, key).positions(len(f.cols)))))
}

func (f *Frame) SetAttr(t *py.Thread, name string, v py.Value) bool {
	exists := f.columns.Contains(t, py.Str(name))
	if exists {
		f.SetItem(t, py.Str(name), v)
	}
	return exists
}

func (s *Series) SetItem(t *py.Thread, key, v py.Value) {
	slice, ok := key.(*py.Slice)
	if !ok {
		(&indexer{of: s, positional: s.index.takesAsPosition(t, key)}).SetItem(t, key, v)
		return
	}
	f := s.frame()
	f.assign(t, bySlice(t, s.index, slice), pick{rows: []int{0}, single: true}, v, true, 1)
	s.become(f)
}

func (s *Series) DelItem(t *py.Thread, key py.Value) {
	s.become(s.frame().take(others(s.index.len(), byLabel(t, s.index, key).positions(s.index.len()))))
}

func (s *Series) SetAttr(t *py.Thread, name string, v py.Value) bool {
	exists := s.Attr(t, name) != nil
	if exists {
		s.SetItem(t, py.Str(name), v)
	}
	return exists
}
