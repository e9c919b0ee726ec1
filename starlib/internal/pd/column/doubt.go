package column

import "github.com/starflow-etl/starflow/internal/lang/py"

// doubt marks the cells whose value depends on the version of pandas. Reading one stops the script,
// and a script that never does goes on.
type doubt struct {
	of    *Column
	check func(i int) *py.Exception // may be nil
	cells map[int]*py.Exception     // overrides check
}

func (d *doubt) about(i int) *py.Exception {
	e, decided := d.cells[i]
	if !decided && d.check != nil && i >= 0 {
		return d.check(i)
	}
	return e
}

func (d *doubt) column() *Column {
	c := Lazy(d.of.Type, d.of.n, func(i int) py.Value {
		if e := d.about(i); e != nil {
			panic(e)
		}
		return d.of.At(i)
	})
	c.doubt = d
	return c
}

func (d *doubt) taken(s *Selection) *Column {
	return s.From(d.of).Doubted(func(i int) *py.Exception { return d.about(s.rows[i]) })
}

// written returns the column after some rows, which are then certain, were changed to give c.
func (d *doubt) written(c *Column, rows []int) *Column {
	if len(rows) == c.n {
		return c
	}
	for _, row := range rows {
		d.cells[row] = nil
	}
	return (&doubt{of: c, check: d.check, cells: d.cells}).column()
}

// Certain returns the column without its doubts.
func (c *Column) Certain() *Column {
	if c.doubt != nil {
		return c.doubt.of
	}
	return c
}

// Doubted returns the column with a check, in place of any other, that gives the exception for reading a cell, or nil.
func (c *Column) Doubted(check func(i int) *py.Exception) *Column {
	return (&doubt{of: c.Certain(), check: check, cells: map[int]*py.Exception{}}).column()
}

// DoubtedAt returns the column with one more cell that raises an exception when it is read.
func (c *Column) DoubtedAt(i int, e *py.Exception) *Column {
	if c.doubt == nil {
		c = c.Doubted(nil)
	}
	c.doubt.cells[i] = e
	return c
}
