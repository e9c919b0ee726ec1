package values

import (
	"bytes"
	"encoding/json"
	"math"
	"math/big"
)

// JSON writes a value as compact JSON. Numbers keep every digit and dicts their
// order; what JSON lacks (dates, bytes, NaN) is written as its [Text].
func JSON(v any) []byte {
	var out bytes.Buffer
	writeJSON(&out, v)
	return out.Bytes()
}

func writeJSON(out *bytes.Buffer, v any) {
	switch v := v.(type) {
	case nil:
		out.WriteString("null")
	case bool, int64, *big.Int, Decimal:
		out.WriteString(Text(v))
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			writeJSONText(out, Text(v))
		} else {
			out.WriteString(Text(v))
		}
	case []any:
		out.WriteByte('[')
		for i, item := range v {
			if i > 0 {
				out.WriteByte(',')
			}
			writeJSON(out, item)
		}
		out.WriteByte(']')
	case *Dict:
		out.WriteByte('{')
		for i, key := range v.Keys() {
			if i > 0 {
				out.WriteByte(',')
			}
			writeJSONText(out, key)
			out.WriteByte(':')
			writeJSON(out, v.items[key])
		}
		out.WriteByte('}')
	default:
		writeJSONText(out, Text(v))
	}
}

func writeJSONText(out *bytes.Buffer, text string) {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string into a buffer cannot fail
	out.Truncate(out.Len() - len("\n"))
}
