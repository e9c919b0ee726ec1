package file

import (
	"context"
	"fmt"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/formats"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/nodes/internal/query"
)

func readType() nodes.Type {
	return nodes.Type{
		Name: "read", New: func() nodes.Node { return &read{Options: defaultReadOptions()} },
		Doc: "Reads a file, a folder or a pattern, matching columns by name across files. In CSV and JSON, each column gets a type " +
			"that holds every one of its values exactly.",
		Example: `- {id: sample, type: sql, query: "SELECT '01310' AS zip, 12.50 AS amount"}
- {id: save, type: write, inputs: [sample], path: sales.csv}
- id: sales
  type: read
  after: [save]
  path: "sales*.csv"
  options:
    null_values: [n/a]
    types: {amount: "decimal(12,2)"}
`,
	}
}

type read struct {
	location
	Options readOptions `field:"options" doc:"For what cannot be told from the files."`
}

type readOptions struct {
	Types       nodes.Map[string] `field:"types" formats:"csv jsonl" doc:"CSV and JSON: types for the columns named, as in a cast node."`
	Encoding    string            `field:"encoding" formats:"csv jsonl" doc:"CSV and JSON: such as windows-1252. The default is UTF-8, or what a byte order mark says."`
	Delimiter   string            `field:"delimiter" formats:"csv" doc:"CSV: one character, or tab. A comma, semicolon, tab or bar is detected."`
	Quote       string            `field:"quote" formats:"csv" doc:"CSV: one character, or none."`
	Header      bool              `field:"header" formats:"csv" doc:"CSV: whether the first row has the names. Without it they are column_1, column_2…"`
	SkipRows    int               `field:"skip_rows" formats:"csv" doc:"CSV: the number of lines above the header. With -1, titles are detected."`
	SkipFooter  int               `field:"skip_footer" formats:"csv" doc:"CSV: the number of rows to leave out at the end of each file."`
	Decimal     string            `field:"decimal" formats:"csv" options:".|," doc:"CSV: the decimal mark, where the numbers leave doubt."`
	DateOrder   string            `field:"date_order" formats:"csv" options:"day_first|month_first" doc:"CSV: how to read 01/02/2026, where the dates leave doubt."`
	NullValues  []string          `field:"null_values" formats:"csv" doc:"CSV: texts that mean NULL, besides an empty field."`
	InferTypes  bool              `field:"infer_types" formats:"csv" doc:"CSV: with false, every column that types does not name is text."`
	Trim        bool              `field:"trim" formats:"csv" doc:"CSV: removes the spaces around text."`
	EmptyRows   string            `field:"empty_rows" formats:"csv" options:"skip|keep" doc:"CSV: whether a row of empty fields is left out, and counted, or read as NULLs."`
	Nanoseconds string            `field:"nanoseconds" formats:"parquet" options:"fail|drop" doc:"Parquet: what becomes of digits finer than a microsecond."`
	deltaReadOptions
}

func defaultReadOptions() readOptions {
	return readOptions{Quote: `"`, Header: true, SkipRows: -1, InferTypes: true, EmptyRows: "skip", Nanoseconds: "fail"}
}

func (r *read) Check(report nodes.Report) {
	r.check(report, r.Options, defaultReadOptions())
	if r.format() == formats.Delta {
		r.checkDelta(report)
	}
	checkMark(report, "delimiter", r.Options.Delimiter)
	checkMark(report, "quote", r.Options.Quote)
}

func (r *read) Run(ctx context.Context, task nodes.Task) error {
	if r.format() == formats.Delta {
		return r.runDelta(ctx, task)
	}
	return query.Run(ctx, task, func(q *query.Query) error {
		o := r.Options
		options := formats.ReadOptions{
			Encoding: o.Encoding, Delimiter: o.Delimiter, Quote: o.Quote, NoHeader: !o.Header, SkipFooter: o.SkipFooter,
			Decimal: o.Decimal, DateOrder: o.DateOrder, NullValues: o.NullValues, AllText: !o.InferTypes, Trim: o.Trim,
			KeepEmptyRows: o.EmptyRows == "keep", DropNanoseconds: o.Nanoseconds == "drop",
		}
		if o.SkipRows >= 0 {
			options.SkipRows = &o.SkipRows
		}
		for _, column := range o.Types {
			kind, err := q.Engine.ParseType(ctx, column.Value)
			if err != nil {
				return fmt.Errorf("the option types: column %q: %w", column.Key, err)
			}
			field := kind.Field(column.Key)
			if id := field.Type.ID(); id == arrow.MAP || id == arrow.STRUCT && r.format() == formats.CSV {
				return fmt.Errorf("the option types: column %q cannot be read as %s\nread it as json, and cast it", column.Key, column.Value)
			}
			options.Types = append(options.Types, field)
		}
		rows, err := formats.Read(ctx, query.Files(q, task), r.format(), string(r.Path), options)
		if err != nil {
			return err
		}
		q.Own(rows)
		return q.Give()
	})
}
