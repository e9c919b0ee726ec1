// Package formats reads and writes CSV, JSON, Parquet and xlsx files, here or in
// a bucket, in flat memory and changing no value on the way.
//
// Text files are read twice: once to find the types that hold every row, and
// once for the rows. DuckDB reads and writes Parquet. It is not used for text,
// where it takes types from a sample and reads JSON's decimals as floats.
package formats

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/store"
)

// Format is a kind of file, as a flow names it.
type Format string

// The formats.
const (
	CSV       Format = "csv"
	JSON      Format = "json"
	JSONLines Format = "jsonl"
	Parquet   Format = "parquet"
	XLSX      Format = "xlsx"
	// Delta is a table, which package delta reads and writes.
	Delta Format = "delta"
)

// FormatOf returns the format that a path's extension names, or "".
func FormatOf(path string) Format {
	path, _ = store.CutParameters(path)
	switch filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz")) {
	case ".csv", ".tsv":
		return CSV
	case ".json":
		return JSON
	case ".jsonl", ".ndjson":
		return JSONLines
	case ".parquet":
		return Parquet
	case ".xlsx", ".xlsm":
		return XLSX
	}
	return ""
}

func isGzip(path string) bool { return strings.EqualFold(filepath.Ext(path), ".gz") }

// Env is what reading and writing need of a run.
type Env struct {
	Engine *engine.Engine
	Memory memory.Allocator
	Logger *slog.Logger
	// Node is blamed for a failure within a query that several nodes share.
	Node string
	// Zone is that of zoneless text in a column declared as an instant.
	Zone *time.Location
	// Stores opens a bucket's URL.
	Stores func(ctx context.Context, location string) (store.Store, error)
	// TempDir holds files on their way to a bucket.
	TempDir string
}

func (env Env) warnf(format string, args ...any) { env.Logger.Warn(fmt.Sprintf(format, args...)) }

// ReadOptions override what is otherwise found out from the files.
type ReadOptions struct {
	// Types fixes the types of the columns that it names, except in Parquet.
	Types    []arrow.Field
	Encoding string

	// Records is where JSON has its rows.
	Records JSONPath
	// Sheet is the name of a workbook's sheet, or its place from 1.
	Sheet string
	// NullUncomputed reads as NULL a formula that was saved with no result.
	NullUncomputed bool

	// These are for CSV. KeepFormulas leaves the ' that a writer puts before a formula.
	Delimiter, Quote, Escape string
	KeepFormulas             bool

	// These are for CSV and xlsx.
	NoHeader bool
	// SkipRows is the number of lines above the header. If nil, titles are detected.
	SkipRows *int
	// SkipFooter is the number of rows to leave out at the end. If nil, a last row
	// of totals is an error or, with AllowTotals, a warning.
	SkipFooter  *int
	AllowTotals bool
	// Decimal is "." or ",", and DateOrder is DayFirst or MonthFirst.
	Decimal, DateOrder  string
	NullValues          []string
	AllText             bool
	Trim, KeepEmptyRows bool

	// DropNanoseconds is for Parquet.
	DropNanoseconds bool
}

// Read returns the rows of a file, a folder or a pattern, in the order of the
// files' names, with their columns matched by name. The caller releases them.
// If no file matches, the error is an [io/fs.ErrNotExist].
// Parquet files of one schema come as an *engine.Relation, which can be fused.
func Read(ctx context.Context, env Env, format Format, path string, options ReadOptions) (array.RecordReader, error) {
	files, err := findFiles(ctx, env, format, path)
	if err != nil {
		return nil, err
	}
	return readFiles(ctx, env, format, files, options)
}

func readFiles(ctx context.Context, env Env, format Format, files []file, options ReadOptions) (array.RecordReader, error) {
	switch format {
	case Parquet:
		return readParquet(ctx, env, files, options)
	case CSV:
		return readTables(ctx, env, files, options, csvFiles{options})
	case JSON: // unlike JSON Lines, it has brackets even with no rows
		if len(files) == 1 && files[0].isEmpty() {
			return nil, fmt.Errorf("%s: %w", files[0].name(), errEmptyFile)
		}
	case XLSX:
		return readTables(ctx, env, files, options, workbooks{env, options})
	}
	return readJSON(ctx, env, files, options)
}
