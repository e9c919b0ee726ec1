package frame

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// dummies makes a column for each distinct value of a Series, which tells the rows that hold it.
func dummies(t *py.Thread, a py.Args) py.Value {
	s, ok := a[0].(*Series)
	if !ok || s.col.Type.Masked {
		panic(py.Unsupported("get_dummies of this %s", py.TypeName(a[0])))
	}
	if py.IsNone(a[3]) {
		version.Stop(t, "whether get_dummies gives 1 and 0 or True and False", "pass dtype=int or dtype=bool")
	}
	coded := s.col.Cast(t, column.DType{Kind: column.Category, Categories: s.col.Type.Categories})
	labels, codes := coded.Type.Categories, coded.Codes(t)
	if !py.IsNone(a[1]) {
		labels = labels.Map(column.Strs, func(v py.Value) py.Value { return py.Str(t.Str(a[1]) + t.Str(a[2]) + t.Str(v)) })
	}
	return &Frame{index: s.index, columns: indexOf(labels, py.None), cols: column.Collect(labels.Len(), func(j int) *column.Column {
		return column.Mask(codes.Len(), func(i int) bool { return codes.At(i) == py.Int(j) }).Cast(t, column.ParseDType(t, nameOr(a[3], py.BoolType)))
	})}
}

// textDummies is str.get_dummies: a column of ones and zeros for each part of the texts.
func textDummies(t *py.Thread, s *textual, a py.Args) py.Value {
	parts := each(s.col.Cells(), func(v py.Value) []string {
		if column.IsNA(v) {
			return nil
		}
		return t.ToStrs(t.CallMethod(v, "split", a[0]))
	})
	names := slices.Compact(slices.Sorted(slices.Values(slices.Concat(parts...))))
	if slices.Contains(names, "") { // pandas keeps it or not, by how it stores the texts
		panic(py.Unsupported("str.get_dummies of an empty part"))
	}
	return &Frame{index: arg.As[*Series](s.of, "a Series").index, columns: indexOf(texts(names...), py.None), cols: each(names, func(name string) *column.Column {
		return column.Mask(len(parts), func(i int) bool { return slices.Contains(parts[i], name) }).Cast(t, column.Ints)
	})}
}
