package sandbox

import (
	"reflect"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/values"
)

// A script may run once for each of thousands of stores, while a variable lists them all.
// So a large value travels only when the script reads it, or has changed it.

// Withheld stands for a large value: in a job, one that the worker must ask for,
// and in an outcome, one that is as in the worker's last successful run.
const Withheld = '='

// IsLarge reports whether a value of package values is worth withholding.
func IsLarge(v any) bool {
	const items, bytes = 32, 1024
	switch v := v.(type) {
	case string:
		return len(v) >= bytes
	case []any:
		return len(v) >= items
	case *values.Dict:
		return v.Len() >= items
	}
	return false
}

// fetch gives a variable of the job.
func (w *worker) fetch(name string, v Value) Value {
	if v.Kind != Withheld {
		return v
	}
	w.send(Event{Kind: Wanted, Text: name})
	return (<-w.orders).Variable
}

// packVariables withholds the large values that have not changed, and returns all large ones beside.
func (w *worker) packVariables(t *py.Thread, variables *py.Dict) (packed Value, large map[string]any) {
	large, fresh := map[string]any{}, variables.Clone()
	for name, old := range w.large {
		if v := variables.GetStr(name); v != nil && isStill(t, v, old) {
			large[name] = old
			fresh.SetStr(name, py.None)
		}
	}
	packed.Kind = 'm'
	for name, v := range t.ToPlain(fresh, "variables").(*values.Dict).All() {
		item := Value{Kind: Withheld}
		if large[name] == nil {
			item = Pack(v)
		}
		if IsLarge(v) {
			large[name] = v
		}
		packed.Items = append(packed.Items, Pack(name), item)
	}
	return packed, large
}

// isStill reports whether v surely converts to old.
func isStill(t *py.Thread, v py.Value, old any) bool {
	switch v := v.(type) {
	case py.Str:
		text, ok := old.(string)
		return ok && text == string(v)
	case *py.List:
		items, ok := old.([]any)
		ok = ok && len(items) == len(v.Items)
		for i := 0; ok && i < len(items); i++ {
			ok = isStill(t, v.Items[i], items[i])
		}
		return ok
	case *py.Dict:
		dict, ok := old.(*values.Dict)
		if !ok || dict.Len() != v.Size() {
			return false
		}
		keys, i := v.Keys(), 0
		for key, item := range dict.All() {
			if !isStill(t, keys[i], key) || !isStill(t, v.GetStr(key), item) {
				return false
			}
			i++
		}
		return true
	}
	var plain any
	return t.Try(func() { plain = t.ToPlain(v, "") }) == nil && reflect.DeepEqual(Pack(plain), Pack(old))
}

// UnpackVariables is Unpack for an outcome's variables. large holds the large ones from run to run.
func (v Value) UnpackVariables(large map[string]any) *values.Dict {
	variables := &values.Dict{}
	for i := 0; i < len(v.Items); i += 2 {
		name, item := string(v.Items[i].Text), v.Items[i+1]
		value := large[name]
		if item.Kind != Withheld {
			value = item.Unpack()
		}
		if IsLarge(value) {
			large[name] = value
		}
		variables.Set(name, value)
	}
	return variables
}
