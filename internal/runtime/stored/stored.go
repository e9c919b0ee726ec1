// Package stored reads and writes the values that the history keeps.
package stored

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/big"
	"strconv"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/values"
)

// Value is a value with its type, which plain JSON would lose.
type Value struct {
	Kind string `json:"kind"`
	// Text holds a scalar, and Bytes one that need not be UTF-8.
	Text  string   `json:"text,omitempty"`
	Bytes []byte   `json:"bytes,omitempty"`
	Keys  []string `json:"keys,omitempty"`
	Items []Value  `json:"items,omitempty"`
}

// Of wraps a value of package values.
func Of(value any) Value {
	var kind string
	switch value := value.(type) {
	case nil:
		kind = "null"
	case bool:
		kind = "bool"
	case int64, *big.Int:
		kind = "int"
	case float64:
		return Value{Kind: "float", Text: strconv.FormatFloat(value, 'g', -1, 64)}
	case values.Decimal:
		kind = "decimal"
	case values.Date, values.DateTime, time.Time:
		kind = "time"
	case string:
		if string([]rune(value)) != value {
			return Value{Kind: "text", Bytes: []byte(value)}
		}
		kind = "text"
	case []byte:
		return Value{Kind: "bytes", Bytes: value}
	case []any:
		list := Value{Kind: "list"}
		for _, item := range value {
			list.Items = append(list.Items, Of(item))
		}
		return list
	case *values.Dict:
		dict := Value{Kind: "dict", Keys: value.Keys()}
		for _, item := range value.All() {
			dict.Items = append(dict.Items, Of(item))
		}
		return dict
	}
	return Value{Kind: kind, Text: values.Text(value)}
}

// Get returns the value that was wrapped.
func (v Value) Get() (value any, err error) {
	items := make([]any, len(v.Items))
	for i, item := range v.Items {
		if items[i], err = item.Get(); err != nil {
			return nil, err
		}
	}
	switch v.Kind {
	case "null":
		return value, err
	case "bool":
		return strconv.ParseBool(v.Text)
	case "int":
		if whole, ok := new(big.Int).SetString(v.Text, 10); ok {
			return values.Int(whole), nil
		}
	case "float":
		return strconv.ParseFloat(v.Text, 64)
	case "decimal":
		return values.Decimal(v.Text), nil
	case "time":
		return values.ParseTime(v.Text)
	case "text":
		return v.Text + string(v.Bytes), nil
	case "bytes":
		return append([]byte{}, v.Bytes...), nil
	case "list":
		return items, nil
	case "dict":
		if dict := (&values.Dict{}); len(v.Keys) == len(items) {
			for i, key := range v.Keys {
				dict.Set(key, items[i])
			}
			return dict, nil
		}
	}
	return nil, fmt.Errorf("a stored value of kind %q is damaged", v.Kind)
}

// Dict reads a plain JSON object, keeping its order and its digits.
type Dict struct{ *values.Dict }

func (d *Dict) UnmarshalJSON(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	value, err := read(decoder)
	d.Dict, _ = value.(*values.Dict)
	return err
}

func read(decoder *json.Decoder) (any, error) {
	token, err := decoder.Token()
	if number, ok := token.(json.Number); ok {
		if value, ok := tree.Number(number.String()); ok {
			return value, nil
		}
		return number.String(), nil
	} else if _, opens := token.(json.Delim); !opens {
		return token, err
	}
	items := []any{}
	for decoder.More() {
		item, err := read(decoder)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	if _, err := decoder.Token(); err != nil || token == json.Delim('[') {
		return items, err
	}
	dict := &values.Dict{}
	for i := 0; i < len(items); i += 2 {
		dict.Set(items[i].(string), items[i+1])
	}
	return dict, nil
}
