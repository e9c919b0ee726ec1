// Package values defines what a variable or a parameter can hold.
//
// A value is one of:
//
//	nil, bool, int64, *big.Int, float64, string, []byte
//	Decimal    an exact number
//	Date       a calendar day
//	DateTime   a wall-clock reading with no zone
//	time.Time  an instant, shown in its location
//	[]any      a list of values
//	*Dict      text keys to values, in insertion order
//
// A *big.Int is used only for integers outside the range of int64. Values are
// shared between goroutines and are never changed once handed over.
package values

import (
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"time"
)

// maxDepth bounds the nesting of lists and dicts, and so stops a cycle.
const maxDepth = 200

// Of converts an ordinary Go value, such as an int, a []string or a
// map[string]int, to a value. The keys of a Go map are sorted.
func Of(v any) (any, error) { return of(v, 0) }

func of(v any, depth int) (any, error) {
	if depth > maxDepth {
		return nil, fmt.Errorf("a value may nest at most %d deep", maxDepth)
	}
	switch v := v.(type) {
	case nil, bool, int64, float64, string, []byte, Date, DateTime, time.Time:
		return v, nil
	case Decimal:
		return ParseDecimal(string(v))
	case *big.Int:
		return Int(v), nil
	case *Dict:
		dict := &Dict{}
		for key, item := range v.All() {
			item, err := of(item, depth+1)
			if err != nil {
				return nil, err
			}
			dict.Set(key, item)
		}
		return dict, nil
	}
	return ofKind(reflect.ValueOf(v), depth)
}

func ofKind(v reflect.Value, depth int) (any, error) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		return v.Bool(), nil
	case kind == reflect.String:
		return v.String(), nil
	case v.CanInt():
		return v.Int(), nil
	case v.CanUint():
		return Int(new(big.Int).SetUint64(v.Uint())), nil
	case v.CanFloat():
		return v.Float(), nil
	case kind == reflect.Slice || kind == reflect.Array:
		list := make([]any, v.Len())
		for i := range list {
			var err error
			if list[i], err = of(v.Index(i).Interface(), depth+1); err != nil {
				return nil, err
			}
		}
		return list, nil
	case kind == reflect.Map && v.Type().Key().Kind() == reflect.String:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		dict := &Dict{}
		for _, key := range keys {
			dict.Set(key.String(), v.MapIndex(key).Interface())
		}
		return of(dict, depth)
	}
	return nil, fmt.Errorf("a Go %s cannot be a value: use text, a number, a time, a slice or a map", v.Type())
}

// Int returns n as an int64 where it fits, and unchanged otherwise.
func Int(n *big.Int) any {
	if n.IsInt64() {
		return n.Int64()
	}
	return n
}

// Kind names the type of a value for a message: "text", "number", "list"…
func Kind(v any) string {
	switch v.(type) {
	case nil:
		return "null"
	case bool:
		return "bool"
	case int64, *big.Int, float64, Decimal:
		return "number"
	case string:
		return "text"
	case []byte:
		return "bytes"
	case Date:
		return "date"
	case DateTime, time.Time:
		return "timestamp"
	case []any:
		return "list"
	case *Dict:
		return "object"
	}
	return fmt.Sprintf("%T", v)
}
