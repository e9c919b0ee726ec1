package scriptcase

import (
	"bytes"
	"encoding/json"
)

// rows are the cells of a table, each as it was written.
type rows [][]json.RawMessage

// UnmarshalJSON cuts a list of lists into cells that share one copy of the text. A decoder
// would scan the text again and copy each cell. Any other shape is left to one.
func (r *rows) UnmarshalJSON(valid []byte) error {
	if table, ok := cutRows(bytes.Clone(valid)); ok {
		*r = table
		return nil
	}
	return json.Unmarshal(valid, (*[][]json.RawMessage)(r))
}

// cutRows reports false unless the valid JSON is a list of lists of scalars.
func cutRows(valid []byte) (table rows, ok bool) {
	const block = 4096 // cells
	var cells []json.RawMessage
	for at, depth := 0, 0; at < len(valid); at++ {
		switch c := valid[at]; {
		case c <= ' ' || c == ',':
		case c == '[' && depth < 2:
			depth++
		case c == ']':
			if depth--; depth == 1 {
				table, cells = append(table, cells[:len(cells):len(cells)]), cells[len(cells):]
			}
		case c == '[' || c == '{' || depth < 2:
			return nil, false
		default:
			if len(cells) == cap(cells) {
				cells = append(make([]json.RawMessage, 0, 2*len(cells)+block), cells...)
			}
			end := scalarEnd(valid, at)
			cells, at = append(cells, valid[at:end:end]), end-1
		}
	}
	return table, true
}

// scalarEnd returns where the scalar that starts within a list ends.
func scalarEnd(valid []byte, at int) int {
	if valid[at] != '"' {
		return at + bytes.IndexAny(valid[at:], ",] \t\r\n")
	}
	for at++; valid[at] != '"'; at++ {
		if valid[at] == '\\' {
			at++
		}
	}
	return at + 1
}
