package expr

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/values"
)

const collection = "text, a list or an object"

func collectionFunctions() library {
	return library{
		"contains(collection, value)": contains,
		"length(collection)":          func(a *args) any { return length(a, a.value(0)) },
		"empty(collection)": func(a *args) any {
			value := a.value(0)
			return value == nil || !isTime(value) && length(a, value) == int64(0)
		},
		"first(collection)":           func(a *args) any { return edge(a, false) },
		"last(collection)":            func(a *args) any { return edge(a, true) },
		"take(collection, count)":     func(a *args) any { head, _ := cut(a); return head },
		"skip(collection, count)":     func(a *args) any { _, tail := cut(a); return tail },
		"join(list, separator)":       join,
		"union(collection, …)":        func(a *args) any { return combine(a, false) },
		"intersection(collection, …)": func(a *args) any { return combine(a, true) },
	}
}

func contains(a *args) any {
	switch within := a.value(0).(type) {
	case string:
		return strings.Contains(within, a.text(1))
	case []any:
		wanted := a.value(1)
		return slices.ContainsFunc(within, func(item any) bool { return equal(item, wanted) })
	case *values.Dict:
		_, found := property(within, a.text(1))
		return found
	default:
		return a.wrong(0, within, collection)
	}
}

func length(a *args, value any) any {
	switch value := value.(type) {
	case string:
		return int64(utf8.RuneCountInString(value))
	case []byte:
		return int64(len(value))
	case []any:
		return int64(len(value))
	case *values.Dict:
		return int64(value.Len())
	}
	return a.wrong(0, value, collection)
}

// edge gives the first or last item or character, and null where there is none.
func edge(a *args, last bool) any {
	switch value := a.value(0).(type) {
	case string:
		if value == "" {
			return nil
		} else if last {
			_, size := utf8.DecodeLastRuneInString(value)
			return value[len(value)-size:]
		}
		head, _ := cutAt(value, 1)
		return head
	case []any:
		if len(value) == 0 {
			return nil
		} else if last {
			return value[len(value)-1]
		}
		return value[0]
	default:
		return a.wrong(0, value, "text or a list")
	}
}

func cut(a *args) (head, tail any) {
	value, n := a.value(0), a.size(1)
	if list, ok := value.([]any); ok {
		n = min(n, len(list))
		return list[:n:n], list[n:]
	} else if _, ok := value.(string); ok || isTime(value) {
		return cutAt(Text(value), n)
	}
	return a.wrong(0, value, "text or a list"), nil
}

func join(a *args) any {
	var out builder
	list, separator := a.list(0), a.text(1)
	for i := 0; i < len(list) && !out.full; i++ {
		if i > 0 {
			out.add(separator)
		}
		out.add(Text(list[i]))
	}
	return a.check(out.result())
}

// combine gives what is in any of the collections or, if common, in all of them.
func combine(a *args, common bool) any {
	all := a.all()
	_, objects := all[0].(*values.Dict)
	for i, value := range all {
		if _, ok := value.(*values.Dict); objects && !ok {
			return a.wrong(i, value, "an object, as the first is")
		} else if _, ok := value.([]any); !objects && !ok {
			return a.wrong(i, value, "a list")
		}
	}
	if objects {
		return combineObjects(all, common)
	}
	result := []any{}
	streak := map[string]int{} // how many lists in a row, from the first, hold an item
	for i, list := range all {
		for _, item := range list.([]any) {
			key := identity(item)
			count, seen := streak[key]
			if count == i {
				count++
			}
			if !seen && (i == 0 || !common) {
				result = append(result, item)
			}
			streak[key] = count
		}
	}
	return slices.DeleteFunc(result, func(item any) bool { return common && streak[identity(item)] < len(all) })
}

// combineObjects lets the last value of a key win.
func combineObjects(all []any, common bool) *values.Dict {
	result := &values.Dict{}
	for _, object := range all {
		for key, value := range object.(*values.Dict).All() {
			lacks := func(other any) bool { _, ok := other.(*values.Dict).Get(key); return !ok }
			if !common || !slices.ContainsFunc(all, lacks) {
				result.Set(key, value)
			}
		}
	}
	return result
}
