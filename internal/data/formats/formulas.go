package formats

import "bytes"

// needsGuard tells whether a text gets a ' before it in CSV, so that no
// spreadsheet computes it. One that looks guarded already does too, which lets
// the reader undo exactly what the writer did.
func needsGuard(text []byte) bool {
	for len(text) > 0 && (text[0] <= ' ' || text[0] == '\'') {
		text = text[1:]
	}
	if len(text) == 0 {
		return false
	}
	switch text[0] {
	case '=', '@':
		return true
	case '+', '-': // with no name after it, as in a phone number, a sign calls nothing
		return len(bytes.Trim(text, "0123456789+-.,/() ")) > 0
	}
	return false
}

// unguarded returns the text that the writer was given.
func unguarded(text []byte) []byte {
	if len(text) > 1 && text[0] == '\'' && needsGuard(text[1:]) {
		return text[1:]
	}
	return text
}
