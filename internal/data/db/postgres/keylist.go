package postgres

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
)

var escapeItem = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// OneOf implements core.KeyLister. An array is one literal, of the column's own type.
func (e *engine) OneOf(column string, field arrow.Field, texts []string) string {
	if numbers := denseNumbers(field, texts); numbers != nil {
		return fmt.Sprintf("%s BETWEEN %d AND %d AND %s", column, slices.Min(numbers), slices.Max(numbers), e.Among(column, numbers))
	}
	items := make([]string, len(texts))
	for i, text := range texts {
		if field.Type.ID() == arrow.BINARY {
			text = fmt.Sprintf(`\x%x`, text)
		}
		items[i] = escapeItem.Replace(text)
	}
	return column + " = ANY (" + e.SQL.QuoteText(`{"`+strings.Join(items, `","`)+`"}`) + ")"
}

// A list is dense if it has minDense numbers, and one in every denseStep of its range.
// Scanning that range costs the server less than planning and searching for each.
const (
	minDense  = 100
	denseStep = 4
)

// denseNumbers is nil unless the texts are a dense list of integers.
func denseNumbers(field arrow.Field, texts []string) []int64 {
	if !arrow.IsInteger(field.Type.ID()) || len(texts) < minDense {
		return nil
	}
	numbers := make([]int64, len(texts))
	for i, text := range texts {
		n, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return nil
		}
		numbers[i] = n
	}
	span := uint64(slices.Max(numbers) - slices.Min(numbers)) // right even if it overflows an int64
	if span >= uint64(denseStep*len(numbers)) {
		return nil
	}
	return numbers
}
