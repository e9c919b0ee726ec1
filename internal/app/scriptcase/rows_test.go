package scriptcase

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestRowsAreCutAsTheDecoderWould(t *testing.T) {
	for _, text := range []string{
		`[]`, `null`, `[[]]`, `[[], [1], []]`, `[null, [1]]`, `[1]`, `"a"`, `{}`, `[[[1], {"a": [2]}]]`,
		"[ [ 1 ,\n-2.5e3\t,true\r\n] , [null,false ] ]", `[["", "],[", "a\"b", "\\", "\\\"", "é\u00e9"]]`,
		"[" + strings.Repeat(`[1, "two", 3], [4, 5, "six"], `, 3000) + "[" + strings.Repeat("7, ", 9000) + "8]]",
	} {
		var got rows
		var want [][]json.RawMessage
		err, wantErr := json.Unmarshal([]byte(text), &got), json.Unmarshal([]byte(text), &want)
		if (err == nil) != (wantErr == nil) || fmt.Sprintf("%q", got) != fmt.Sprintf("%q", want) {
			t.Errorf("%.80s gave %.80q, %v; want %.80q, %v", text, fmt.Sprint(got), err, fmt.Sprint(want), wantErr)
		}
	}
}
