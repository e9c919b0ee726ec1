package expr

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/starflow-etl/starflow/values"
)

func toJSON(a *args) any {
	switch value := a.value(0).(type) {
	case nil:
		return &values.Dict{}
	case string:
		var checked json.RawMessage
		if fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(value), &checked)); ok {
			return a.failf("the text is not JSON: at byte %d: %w", fault.Offset, fault)
		}
		decoder := json.NewDecoder(strings.NewReader(value))
		decoder.UseNumber()
		return a.check(nextJSON(decoder, 0))
	default:
		return value // a JSON column that a lookup has read already
	}
}

// nextJSON reads one value of valid JSON. Objects keep their order, and numbers every digit.
func nextJSON(decoder *json.Decoder, depth int) (any, error) {
	token, err := decoder.Token()
	if number, ok := token.(json.Number); ok {
		return parseNumber(string(number))
	} else if _, ok := token.(json.Delim); !ok {
		return token, err
	} else if depth >= maxDepth {
		return nil, fmt.Errorf("the JSON is nested deeper than the limit of %d", maxDepth)
	}
	items := []any{}
	for decoder.More() {
		item, err := nextJSON(decoder, depth+1)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	if closer, err := decoder.Token(); closer != json.Delim('}') {
		return items, err
	}
	object := &values.Dict{}
	for i := 0; i < len(items); i += 2 {
		object.Set(items[i].(string), items[i+1])
	}
	return object, nil
}
