package frame

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
)

// flatten copies a dict into another, joining the keys of nested dicts. As in pandas, those of the top level come last.
func flatten(t *py.Thread, into, dict *py.Dict, prefix, separator string) {
	defer t.Descend()()
	for _, nestedPass := range []bool{false, true} {
		for key, v := range dict.All() {
			inner, nested := v.(*py.Dict)
			switch {
			case prefix == "" && nested != nestedPass, prefix != "" && nestedPass:
			case nested:
				flatten(t, into, inner, prefix+t.Str(key)+separator, separator)
			case prefix == "":
				into.Set(t, key, v)
			default:
				into.SetStr(prefix+t.Str(key), v)
			}
		}
	}
}

func normalizeJSON(t *py.Thread, a py.Args) py.Value {
	items := []py.Value{a[0]}
	if !py.IsInstance(a[0], py.DictType) {
		items = arg.Items(t, a[0])
	}
	if !py.IsNone(a[1]) {
		return normalizeRecords(t, items, a)
	}
	rows := each(items, func(v py.Value) py.Value {
		dict, ok := py.As[*py.Dict](v)
		if !ok {
			panic(py.Unsupported("json_normalize of a %s", py.TypeName(v)))
		}
		row := py.NewDict()
		flatten(t, row, dict, "", arg.Str(a[3]))
		return row
	})
	var ix *Index
	if s, ok := a[0].(*Series); ok {
		ix = s.index
		if !ix.equals(t, rangeIndex(ix.len())) {
			version.Stop(t, "whether json_normalize keeps the index of a Series", "pass series.tolist(), and set the result's index if it should")
		}
	}
	return newFrame(t, py.NewList(rows...), ix, nil, column.Infer)
}

// normalizeRecords makes a row of each record in a list that the items hold, with some fields of its item beside it.
func normalizeRecords(t *py.Thread, items []py.Value, a py.Args) py.Value {
	path := listOf(t, a[1])
	if len(path) != 1 {
		panic(py.Unsupported("json_normalize with a record_path of several keys"))
	}
	var records, owners []py.Value
	for _, item := range items {
		if list := t.GetItem(item, path[0]); !column.IsNA(list) {
			records = append(records, arg.As[*py.List](list, "a list of records").Items...)
			owners = append(owners, slices.Repeat([]py.Value{item}, len(records)-len(owners))...)
		}
	}
	f := normalizeJSON(t, py.Args{py.NewList(records...), py.None, py.None, a[3]}).(*Frame)
	for _, field := range listOf(t, nameOr(a[2], py.NewList())) {
		keys := listOf(t, field)
		name := t.CallMethod(a[3], "join", py.Tuple(keys))
		if f.columns.Contains(t, name) {
			panic(py.ValueError.Errorf("Conflicting metadata name %s, need distinguishing prefix ", t.Str(name)))
		}
		f.set(t, name, inferObjects(t, column.New(column.Objects, each(owners, func(v py.Value) py.Value {
			for _, key := range keys {
				v = t.GetItem(v, key)
			}
			return v
		})), false))
	}
	return f
}
