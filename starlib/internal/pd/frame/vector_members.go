package frame

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
)

// defineVector declares what a Series, an Index and an array share.
func defineVector(c *py.Type) {
	d := py.Members[vector](c)
	defineSearches(d)
	d.Property("dtype", func(_ *py.Thread, v vector) py.Value { return v.values().Type })
	d.Property("size", func(_ *py.Thread, v vector) py.Value { return py.Int(v.values().Len()) })
	d.Property("shape", func(_ *py.Thread, v vector) py.Value { return py.Tuple{py.Int(v.values().Len())} })
	d.Property("ndim", func(*py.Thread, vector) py.Value { return py.Int(1) })
	d.Method("item()", func(_ *py.Thread, v vector, _ py.Args) py.Value {
		if v.values().Len() != 1 {
			panic(py.ValueError.Errorf("can only convert an array of size 1 to a Python scalar"))
		}
		if a, ok := v.(*Array); ok && a.extension {
			return a.item(0)
		}
		return v.values().At(0)
	})
	d.Method("round(decimals=0)", func(t *py.Thread, v vector, a py.Args) py.Value { return v.with(v.values().Round(t, arg.Int(t, a[0]))) })
	for _, name := range []string{"argmin", "argmax"} {
		d.Method(name+"()", func(t *py.Thread, v vector, _ py.Args) py.Value {
			if _, isArray := v.(*Array); isArray && v.values().HasNA() {
				panic(py.Unsupported("%s of an array with missing values", name))
			}
			return scalar.Box(py.Int(extreme(t, v.values(), name)), 0)
		})
	}
}

// extreme returns the row that argmin, idxmax and the like point at.
func extreme(t *py.Thread, c *column.Column, name string) int {
	at := c.Extreme(t, name[3:] == "max")
	if c.Len() == 0 {
		panic(py.ValueError.Errorf("attempt to get arg%s of an empty sequence", name[3:]))
	} else if at < 0 {
		panic(py.ValueError.Errorf("Encountered all NA values"))
	}
	return at
}

func gapMask(c *column.Column, missing bool) *column.Column {
	if c.FalseForGaps {
		panic(testOfGaps())
	}
	return column.Mask(c.Len(), func(i int) bool { return c.IsNA(i) == missing })
}

// defineLabelledVector declares what a Series and an Index share. A Series replaces some of it
// with the fuller forms that it shares with a DataFrame.
func defineLabelledVector(c *py.Type) {
	d := py.Members[vector](c)
	d.Property("empty", func(_ *py.Thread, v vector) py.Value { return py.Bool(v.values().Len() == 0) })
	d.Property("hasnans", func(_ *py.Thread, v vector) py.Value { return py.Bool(v.values().HasNA()) })
	d.Property("is_unique", func(t *py.Thread, v vector) py.Value { return py.Bool(v.values().Distinct(t).IsUnique()) })
	d.Property("is_monotonic_increasing", func(t *py.Thread, v vector) py.Value { return py.Bool(isMonotonic(t, v.values(), false)) })
	d.Alias("is_monotonic", "is_monotonic_increasing") // pandas 1
	d.Property("is_monotonic_decreasing", func(t *py.Thread, v vector) py.Value { return py.Bool(isMonotonic(t, v.values(), true)) })
	d.Property("values", func(t *py.Thread, v vector) py.Value {
		c := v.values()
		if c.Type.Zone != nil {
			c = c.MapPresent(column.DType{Kind: column.DateTime, Unit: c.Type.Unit}, func(at py.Value) py.Value {
				return t.CallMethod(at, "tz_convert", py.None)
			})
		}
		values := plainArray(c)
		values.lent = true
		return values
	})
	d.Property("array", func(_ *py.Thread, v vector) py.Value { return &Array{col: v.values(), extension: true} })
	d.Property("str", newStrings)
	d.Method("to_numpy(dtype=None, copy=False)", func(t *py.Thread, v vector, a py.Args) py.Value { return castArray(t, v.values(), a[0]) })
	d.Method("tolist()", func(_ *py.Thread, v vector, _ py.Args) py.Value { return toList(v.values()) })
	d.Alias("to_list", "tolist")
	d.Method("astype(dtype)", func(t *py.Thread, v vector, a py.Args) py.Value {
		if ix, ok := v.(*Index); ok && ix.isMulti() {
			panic(py.Unsupported("astype of an index with several levels"))
		}
		return v.with(astype(t, v.values(), a[0]))
	})
	d.Method("isin(values)", func(t *py.Thread, v vector, a py.Args) py.Value { return v.with(isIn(t, v.values(), a[0])) })
	for name, missing := range map[string]bool{"isna": true, "isnull": true, "notna": false, "notnull": false} {
		d.Method(name+"()", func(_ *py.Thread, v vector, _ py.Args) py.Value { return v.with(gapMask(v.values(), missing)) })
	}
	d.Method("fillna(value)", func(t *py.Thread, v vector, a py.Args) py.Value { return v.with(fillGaps(t, v.values(), a[0])) })
	for _, name := range []string{"min", "max", "nunique", "any", "all"} {
		d.Method(name+"()", func(t *py.Thread, v vector, _ py.Args) py.Value {
			result := v.values().Reduce(t, column.Reduction{Name: name})
			if ix, ok := v.(*Index); ok && ix.ranged {
				return scalar.Native(result)
			}
			return result
		})
	}
	d.Method("map(func, na_action=None)", func(t *py.Thread, v vector, a py.Args) py.Value {
		return v.with(mapCells(t, v.values(), a[0], a[1]))
	})
	d.Method("value_counts(normalize=False, sort=True, ascending=False, !bins=None, dropna=True)", func(t *py.Thread, v vector, a py.Args) py.Value {
		return countValues(t, indexOf(v.values(), t.GetAttr(v, "name")), a[0], a[1], a[2], a[4])
	})
}

func isIn(t *py.Thread, c *column.Column, among py.Value) *column.Column {
	if !isListLike(among) {
		panic(py.TypeError.Errorf("only list-like objects are allowed to be passed to isin(), you passed a `%s`", py.TypeName(among)))
	}
	if values := ColumnOf(among); values != nil {
		return c.IsIn(t, values.Cells())
	}
	return c.IsIn(t, t.Items(among))
}
