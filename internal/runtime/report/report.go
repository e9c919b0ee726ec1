// Package report writes what reconcile found into a file, for an auditor.
package report

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/formats"
	"github.com/starflow-etl/starflow/values"
)

// Check refuses a path that names no format of a report.
func Check(path string) error {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".xlsx", ".csv", ".json":
		return nil
	}
	return fmt.Errorf("the name of a report ends in .xlsx, .csv or .json, unlike %s", path)
}

// Write replaces a file. As a sheet, the report has a line for each table, and below it one for each row that differs.
func Write(ctx context.Context, path string, at time.Time, comparisons []model.Comparison) error {
	if err := Check(path); err != nil {
		return err
	}
	format := formats.FormatOf(path)
	if format == formats.JSON {
		return writeJSON(path, comparisons)
	}
	record := sheetOf(at, comparisons)
	defer record.Release()
	rows, err := array.NewRecordReader(record.Schema(), []arrow.Record{record})
	if err != nil {
		return err
	}
	defer rows.Release()
	env := formats.Env{Memory: memory.DefaultAllocator, Logger: slog.New(slog.DiscardHandler), Zone: time.UTC}
	pending, err := formats.Begin(ctx, env, formats.Target{Format: format, Path: path, Options: formats.WriteOptions{Sheet: "Reconcile", Decimal: "."}})
	if err != nil {
		return err
	}
	defer pending.Abort()
	if _, err := pending.Write(ctx, rows); err != nil {
		return err
	}
	if err := pending.Prepare(ctx); err != nil {
		return err
	}
	return pending.Commit(ctx)
}

func writeJSON(path string, comparisons []model.Comparison) error {
	text, err := json.MarshalIndent(comparisons, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, append(text, '\n'), 0o666)
}

var (
	textColumns  = []string{"checked_at", "node", "table", "source", "result", "key", "columns"}
	countColumns = []string{"source_rows", "target_rows", "missing", "extra", "changed", "newer"}
)

func sheetOf(at time.Time, comparisons []model.Comparison) arrow.Record {
	var fields []arrow.Field
	for _, name := range textColumns {
		fields = append(fields, arrow.Field{Name: name, Type: arrow.BinaryTypes.String, Nullable: true})
	}
	for _, name := range countColumns {
		fields = append(fields, arrow.Field{Name: name, Type: arrow.PrimitiveTypes.Int64, Nullable: true})
	}
	builder := array.NewRecordBuilder(memory.DefaultAllocator, arrow.NewSchema(fields, nil))
	defer builder.Release()
	add := func(c model.Comparison, texts [4]string, counts ...int64) {
		for i, text := range append([]string{at.UTC().Format(time.RFC3339), c.Node, c.Table}, texts[:]...) {
			builder.Field(i).(*array.StringBuilder).AppendValues([]string{text}, []bool{text != ""})
		}
		for i := range countColumns {
			column := builder.Field(len(textColumns) + i).(*array.Int64Builder)
			if counts == nil {
				column.AppendNull()
			} else {
				column.Append(counts[i])
			}
		}
	}
	for _, c := range comparisons {
		add(c, [4]string{"", Verdict(c)}, c.SourceRows, c.TargetRows, c.Missing, c.Extra, c.Changed, c.Newer)
		for _, source := range c.Unread {
			add(c, [4]string{source, "not read"})
		}
		for _, row := range c.DifferentRows {
			add(c, [4]string{row.Source, row.Kind, KeyText(row.Key), strings.Join(row.Columns, ", ")})
		}
	}
	return builder.NewRecord()
}

// Verdict is "agrees" only where every source was read.
func Verdict(c model.Comparison) string {
	switch {
	case c.Repaired:
		return "repaired"
	case c.Wrong() > 0:
		return "differs"
	case len(c.Unread) > 0:
		return "incomplete"
	}
	return "agrees"
}

// KeyText writes a key as `id=7, day="2026-03-01"`. It cuts long values, which the key of a table without one can have.
func KeyText(key *values.Dict) string {
	const longest, most = 200, 100
	var parts []string
	for name, value := range key.All() {
		text := []rune(string(values.JSON(value)))
		if len(text) > longest {
			text = append(text[:longest], '…')
		}
		parts = append(parts, name+"="+string(text))
	}
	if len(parts) > most {
		parts = append(parts[:most], units.Count(len(parts)-most, "more column"))
	}
	return strings.Join(parts, ", ")
}
