package formats

import (
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// nullPartition is Hive's name for the folder of NULLs.
const nullPartition = "__HIVE_DEFAULT_PARTITION__"

// partition is a folder named column=value.
type partition struct{ column, value string }

func partitionsOf(path string) (partitions []partition) {
	unescape := func(text string) string {
		if plain, err := url.PathUnescape(text); err == nil {
			return plain
		}
		return text
	}
	for folder := range strings.SplitSeq(filepath.Dir(path), string(filepath.Separator)) {
		if column, value, ok := strings.Cut(folder, "="); ok && column != "" {
			partitions = append(partitions, partition{unescape(column), unescape(value)})
		}
	}
	return partitions
}

func (p partition) folder() string {
	escape := func(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }
	return escape(p.column) + "=" + escape(p.value)
}

// partitionFields returns the columns that the files' folders name: whole
// numbers, dates, booleans or text, unless declared otherwise.
func partitionFields(files []file, declared []arrow.Field) (fields []arrow.Field) {
	guesses := map[string]*guess{}
	for _, f := range files {
		for _, p := range f.partitions {
			if guesses[p.column] == nil {
				guesses[p.column], fields = &guess{}, append(fields, arrow.Field{Name: p.column})
			}
			if p.value != nullPartition {
				guesses[p.column].add([]byte(p.value), place{})
			}
		}
	}
	for i, field := range fields {
		g := guesses[field.Name]
		fields[i] = textField(field.Name)
		switch {
		case g.seen == 0:
		case g.booleans == g.seen:
			fields[i].Type = arrow.FixedWidthTypes.Boolean
		case g.numbers[decimalPoint].count == g.seen && !g.numbers[decimalPoint].marked && g.numbers[decimalPoint].isInt64():
			fields[i].Type = arrow.PrimitiveTypes.Int64
		case g.dates.count[yearFirst] == g.seen && !g.dates.timed && !g.written.uneven && isISODate(g.written.date):
			fields[i].Type = arrow.FixedWidthTypes.Date32
		}
		if at := indexOf(declared, field.Name); at >= 0 {
			fields[i].Type, fields[i].Metadata = declared[at].Type, declared[at].Metadata
		}
	}
	return fields
}

func isISODate(text []byte) bool {
	_, err := time.Parse(time.DateOnly, string(text))
	return err == nil
}

func textField(name string) arrow.Field {
	return arrow.Field{Name: name, Type: arrow.BinaryTypes.String, Nullable: true}
}

func indexOf(fields []arrow.Field, name string) int {
	return slices.IndexFunc(fields, func(field arrow.Field) bool { return engine.Fold(field.Name) == engine.Fold(name) })
}

// fillPartition appends to a column the value that a file's folder gives it, or NULL.
func (f file) fillPartition(column *records.Appender, name string) error {
	for _, p := range f.partitions {
		if strings.EqualFold(p.column, name) && p.value != nullPartition {
			if err := column.Parse([]byte(p.value)); err != nil {
				return fmt.Errorf("the folder %s: its value %w", p.folder(), err)
			}
			return nil
		}
	}
	column.Null()
	return nil
}
