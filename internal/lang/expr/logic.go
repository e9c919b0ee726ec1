package expr

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/values"
)

func logicFunctions() library {
	// until reads the conditions only as far as the first that decides.
	until := func(decisive bool) func(*args) any {
		return func(a *args) any {
			for i := range a.count() {
				if a.boolean(i) == decisive {
					return decisive
				}
			}
			return !decisive
		}
	}
	return library{
		"and(condition, condition, …)": until(false),
		"or(condition, condition, …)":  until(true),
		"not(condition)":               func(a *args) any { return !a.boolean(0) },
		"equals(a, b)":                 func(a *args) any { return equal(a.value(0), a.value(1)) },
		"less(a, b)":                   func(a *args) any { return order(a) < 0 },
		"lessOrEquals(a, b)":           func(a *args) any { return order(a) <= 0 },
		"greater(a, b)":                func(a *args) any { return order(a) > 0 },
		"greaterOrEquals(a, b)":        func(a *args) any { return order(a) >= 0 },
		"if(condition, then, else)": func(a *args) any {
			if a.boolean(0) {
				return a.value(1)
			}
			return a.value(2)
		},
		"coalesce(value, …)": func(a *args) any {
			for i := range a.count() {
				if value := a.value(i); value != nil {
					return value
				}
			}
			return nil
		},
	}
}

func order(a *args) int {
	x, y := a.value(0), a.value(1)
	result, ok := compare(x, y)
	if !ok {
		a.failf("cannot compare %s with %s; give two numbers, texts or timestamps, converting with int(), float() or coalesce()", values.Kind(x), values.Kind(y))
	}
	return result
}

// compare orders numbers, texts and timestamps. A text beside a timestamp is read as one.
func compare(x, y any) (result int, ok bool) {
	if isNumber(x) && isNumber(y) {
		return compareNumbers(x, y)
	}
	if isTime(x) || isTime(y) {
		first, err := timestampOf(x)
		second, other := timestampOf(y)
		return first.Compare(second.Time), err == nil && other == nil
	}
	first, ok := x.(string)
	second, also := y.(string)
	return strings.Compare(first, second), ok && also
}

// equal takes true as 1 and false as 0, as Data Factory does.
func equal(x, y any) bool {
	switch x := x.(type) {
	case nil:
		return y == nil
	case []byte:
		y, ok := y.([]byte)
		return ok && bytes.Equal(x, y)
	case []any:
		y, ok := y.([]any)
		return ok && slices.EqualFunc(x, y, equal)
	case *values.Dict:
		y, ok := y.(*values.Dict)
		return ok && x.Len() == y.Len() && !slices.ContainsFunc(x.Keys(), func(key string) bool {
			mine, _ := x.Get(key)
			theirs, ok := y.Get(key)
			return !ok || !equal(mine, theirs)
		})
	}
	result, ok := compare(boolAsNumber(x), boolAsNumber(y))
	return ok && result == 0
}

func boolAsNumber(value any) any {
	if truth, ok := value.(bool); !ok {
		return value
	} else if truth {
		return int64(1)
	}
	return int64(0)
}

// identity is the same for values of one kind that are equal.
func identity(value any) string {
	var parts []string
	switch value := value.(type) {
	case string:
		return strconv.Quote(value)
	case values.Date, values.DateTime, time.Time:
		t, _ := timestampOf(value)
		return t.Time.Format(time.RFC3339Nano)
	case []any:
		for _, item := range value {
			parts = append(parts, identity(item))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case *values.Dict:
		for key, item := range value.All() {
			parts = append(parts, strconv.Quote(key)+identity(item))
		}
		slices.Sort(parts)
		return "{" + strings.Join(parts, ",") + "}"
	}
	if isNumber(value) {
		n := exact(value)
		n.Reduce(n)
		return n.Text('e')
	}
	return values.Kind(value) + " " + Text(value)
}
