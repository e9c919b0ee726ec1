// Package mapping gives a type that can be indexed and iterated the rest of a mutable mapping's methods.
package mapping

import "github.com/starflow-etl/starflow/internal/lang/py"

// marker is the member by which [Is] knows a type.
const marker = "_is_mapping"

// Is reports whether v is an instance of collections.abc.Mapping. Having keys() is not enough: a Series has.
func Is(v py.Value) bool {
	return py.IsInstance(v, py.DictType) || py.TypeOf(v).Lookup(marker) != nil
}

// Snapshot copies a mapping's items.
func Snapshot(t *py.Thread, m py.Value) *py.Dict {
	dict := py.NewDict()
	for key := range t.Each(m) {
		dict.Set(t, key, t.GetItem(m, key))
	}
	return dict
}

// Plain converts a mapping for `variables`.
func Plain(t *py.Thread, m py.Value) any {
	defer t.Descend()()
	return t.ToPlain(Snapshot(t, m), py.TypeOf(m).Name)
}

// Compare computes == and != with another mapping, and else returns nil.
func Compare(t *py.Thread, op py.Op, m, other py.Value) py.Value {
	if !Is(other) || op != py.Eq && op != py.Ne {
		return nil
	}
	return t.Compare(op, Snapshot(t, m), Snapshot(t, other))
}

// Define declares keys, values, items, get, setdefault, pop and update. The views are of a snapshot.
func Define(c *py.Type) {
	d := py.Members[py.Value](c)
	d.Set(marker, py.True)
	for _, view := range []string{"keys", "values", "items"} {
		d.Method(view+"()", func(t *py.Thread, m py.Value, _ py.Args) py.Value { return t.CallMethod(Snapshot(t, m), view) })
	}
	d.Method("get(key, default=None)", func(t *py.Thread, m py.Value, a py.Args) py.Value {
		if t.Contains(m, a[0]) {
			return t.GetItem(m, a[0])
		}
		return a[1]
	})
	d.Method("setdefault(key, default=None)", func(t *py.Thread, m py.Value, a py.Args) py.Value {
		if !t.Contains(m, a[0]) {
			t.SetItem(m, a[0], a[1])
		}
		return t.GetItem(m, a[0])
	})
	d.Method("pop(key, default=?)", func(t *py.Thread, m py.Value, a py.Args) py.Value {
		if a[1] != nil && !t.Contains(m, a[0]) {
			return a[1]
		}
		v := t.GetItem(m, a[0])
		t.DelItem(m, a[0])
		return v
	})
	d.Method("update(other=(), /, **kwargs)", func(t *py.Thread, m py.Value, a py.Args) py.Value {
		for _, source := range a {
			for key, v := range t.Pairs(source) {
				t.SetItem(m, key, v)
			}
		}
		return py.None
	})
}
