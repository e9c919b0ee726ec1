package records

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"
)

// Parse appends the value that a text spells, if the column holds it exactly.
// Otherwise it appends nothing, and its error completes "the value …".
func (a *Appender) Parse(text []byte) error {
	switch a.kind {
	case textKind:
		if !utf8.Valid(text) {
			return errNotUTF8
		}
		if a.length > 0 && len(text) > a.length && utf8.RuneCount(text) > a.length {
			return fmt.Errorf("has %d characters", utf8.RuneCount(text))
		}
	case binaryKind:
		if a.length > 0 && len(text) > a.length {
			return fmt.Errorf("has %d bytes", len(text))
		}
	case jsonKind:
		if !json.Valid(text) {
			return errors.New("is not JSON")
		}
	default:
		return a.parseTyped(bytes.TrimSpace(text))
	}
	a.Bytes(text)
	return nil
}

var (
	errNotUTF8    = errors.New("is not UTF-8 text")
	errOutOfRange = errors.New("is out of range")
	// ErrExcessDigits is the error for a fraction that is finer than its column.
	ErrExcessDigits = errors.New("has more digits after the point than the column keeps")
)

func (a *Appender) parseTyped(text []byte) error {
	switch a.kind {
	case boolKind:
		return a.parseBool(text)
	case integerKind:
		return a.parseInteger(text)
	case decimalKind:
		return a.parseDecimal(text)
	case floatKind:
		return a.parseFloat(text)
	case dateKind, zonelessKind, instantKind:
		return a.parseCalendar(text)
	case timeKind, intervalKind:
		return a.parseClock(text)
	case uuidKind:
		return a.parseUUID(text)
	case listKind:
		return a.parseList(text)
	}
	return errors.New("is not NULL")
}

// cut is called when a value is about to lose digits.
func (a *Appender) cut() error {
	if !a.Truncate {
		return ErrExcessDigits
	}
	a.Truncated++
	return nil
}

func isWord(text []byte, words ...string) bool {
	for _, word := range words {
		if len(text) == len(word) && bytes.EqualFold(text, []byte(word)) {
			return true
		}
	}
	return false
}

func (a *Appender) parseBool(text []byte) error {
	number, isNumber := a.readNumber(text)
	switch {
	case isNumber && !number.negative && number.point == 1 && string(number.digits) == "1", isWord(text, "true", "t", "yes", "y"):
		a.Bits8(1)
	case isNumber && len(number.digits) == 0, isWord(text, "false", "f", "no", "n"):
		a.Bits8(0)
	default:
		return errors.New("is neither true nor false")
	}
	return nil
}

func (a *Appender) parseUUID(text []byte) error {
	var id [16]byte
	var digits [32]byte
	text = bytes.TrimSuffix(bytes.TrimPrefix(text, []byte("{")), []byte("}"))
	if len(text) == 36 && text[8] == '-' && text[13] == '-' && text[18] == '-' && text[23] == '-' {
		text = append(append(append(append(append(digits[:0], text[:8]...), text[9:13]...), text[14:18]...), text[19:23]...), text[24:]...)
	}
	if len(text) == len(digits) {
		if _, err := hex.Decode(id[:], text); err == nil {
			a.UUID(id[:])
			return nil
		}
	}
	return errors.New("is not a UUID")
}

// UUID appends the text of a UUID's sixteen bytes.
func (a *Appender) UUID(id []byte) {
	for _, part := range [][]byte{id[:4], id[4:6], id[6:8], id[8:10]} {
		a.data = append(hex.AppendEncode(a.data, part), '-')
	}
	a.data = hex.AppendEncode(a.data, id[10:])
	a.Bytes(nil)
}

// parseList reads a JSON array. After an error the column must be reset.
func (a *Appender) parseList(text []byte) error {
	var items []json.RawMessage
	if !bytes.HasPrefix(text, []byte("[")) || json.Unmarshal(text, &items) != nil {
		return errors.New("is not a JSON array")
	}
	a.items.Zone = a.Zone
	for _, item := range items {
		if string(item) == "null" {
			a.items.Null()
			continue
		}
		var unquoted string
		if a.items.kind != jsonKind && json.Unmarshal(item, &unquoted) == nil {
			item = []byte(unquoted)
		}
		if err := a.items.Parse(item); err != nil {
			return fmt.Errorf("has an item that %w", err)
		}
	}
	a.EndList()
	return nil
}
