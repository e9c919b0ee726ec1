package core

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// AnyBits is the [Column.Bits] of a bit string with no fixed length.
const AnyBits = -1

const bitStringKey = "starflow.bits"

// AsBitString marks a text column whose values are binary digits.
func AsBitString(field arrow.Field) arrow.Field {
	return records.WithMetadata(field, bitStringKey, "true")
}

func isBitString(field arrow.Field) bool {
	return records.IsPlainText(field) && field.Metadata.FindKey(bitStringKey) >= 0
}

func isWhole(field arrow.Field) bool { return records.IsNumber(field) || field.Type.ID() == arrow.BOOL }

// respelling returns what turns the text of a value into the column's own
// spelling of the same bits, or nil if the two types spell them alike.
func (b *binding) respelling() func(text []byte) ([]byte, error) {
	switch from := b.from; {
	case isBitString(from) && isWhole(b.Field):
		return bitsToNumber
	case b.Bits > 1 && isWhole(b.Field) && records.IsPlainText(from):
		return b.textToNumber
	case b.Bits != 0 && isBitString(b.Field) && isWhole(from):
		return b.numberToBits
	case b.Bits != 0 && isBitString(b.Field) && from.Type.ID() == arrow.BINARY:
		return bytesToBits
	case records.LogicalOf(from) == records.UUID && b.Field.Type.ID() == arrow.BINARY && records.LengthOf(b.Field) == 16:
		return func(text []byte) ([]byte, error) {
			return hex.AppendDecode(nil, bytes.ReplaceAll(text, []byte("-"), nil))
		}
	}
	return nil
}

func bitsToNumber(text []byte) ([]byte, error) {
	n, ok := new(big.Int).SetString("0"+string(text), 2)
	if !ok {
		return nil, errors.New("is not a string of bits")
	}
	return n.Append(nil, 10), nil
}

// textToNumber reads text for a column of bits that is written as a number. Digits
// that fill the column, or start with a zero, could not be meant as a decimal number.
func (b *binding) textToNumber(text []byte) ([]byte, error) {
	switch {
	case len(text) < 2 || len(bytes.Trim(text, "01")) > 0:
		return text, nil
	case len(text) == b.Bits || text[0] == '0':
		return bitsToNumber(text)
	}
	return nil, fmt.Errorf("could be bits or a decimal number: cast it to an integer, or give all %d bits", b.Bits)
}

func (b *binding) numberToBits(text []byte) ([]byte, error) {
	n, ok := new(big.Int).SetString(strings.NewReplacer("true", "1", "false", "0").Replace(string(text)), 10)
	if !ok || n.Sign() < 0 {
		return nil, errors.New("is not a whole number of zero or more")
	}
	if b.Bits != AnyBits && n.BitLen() > b.Bits {
		return nil, fmt.Errorf("needs %d bits", n.BitLen())
	}
	return fmt.Appendf(nil, "%0*b", max(1, b.Bits), n), nil
}

func bytesToBits(value []byte) ([]byte, error) {
	digits := make([]byte, 0, 8*len(value))
	for _, octet := range value {
		digits = fmt.Appendf(digits, "%08b", octet)
	}
	return digits, nil
}
