package values

import (
	"encoding/base64"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// Text writes a value in its plain form, with every digit kept. Null is empty,
// bytes are base64, and lists and dicts are JSON.
func Text(v any) string {
	switch v := v.(type) {
	case nil:
		return ""
	case string:
		return v
	case []byte:
		return base64.StdEncoding.EncodeToString(v)
	case float64:
		return floatText(v)
	case time.Time:
		if _, offset := v.Zone(); offset%60 != 0 {
			v = v.UTC() // the layout has no seconds in its offset
		}
		return v.Format(wallLayout + "-07:00")
	case []any, *Dict:
		return string(JSON(v))
	}
	return fmt.Sprint(v)
}

// floatText gives the shortest digits that read back as f, laid out as Python does.
func floatText(f float64) string {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return "NaN"
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	case size >= 1e16 || size < 1e-4 && size != 0:
		return strconv.FormatFloat(f, 'e', -1, 64)
	}
	text := strconv.FormatFloat(f, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}
