package file

import (
	"context"
	"fmt"

	"github.com/starflow-etl/starflow/internal/data/formats"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/nodes/internal/query"
)

func readType() nodes.Type {
	return nodes.Type{
		Name: "read", New: func() nodes.Node { return &read{Options: defaultReadOptions()} },
		Traits: nodes.Traits{Reads: nodes.Reading{Source: true}},
		Doc: "Reads a file, a folder or a pattern, matching columns by name across files. In CSV, JSON and xlsx, each column gets a type " +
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
	Types       nodes.Map[string] `field:"types" formats:"csv jsonl xlsx" doc:"CSV, JSON and xlsx: types for the columns named, as in a cast node."`
	Encoding    string            `field:"encoding" formats:"csv jsonl" doc:"CSV and JSON: such as windows-1252. The default is UTF-8, or what a byte order mark says."`
	Records     string            `field:"records" formats:"jsonl" doc:"JSON: where a file has its rows, such as data.items."`
	Sheet       string            `field:"sheet" formats:"xlsx" doc:"xlsx: a sheet's name, or its place from 1. The default is the first that is not hidden."`
	Uncomputed  string            `field:"uncomputed" formats:"xlsx" options:"fail|null" doc:"xlsx: what becomes of a formula that was saved with no result."`
	Delimiter   string            `field:"delimiter" formats:"csv" doc:"CSV: one character, or tab. A comma, semicolon, tab or bar is detected."`
	Quote       string            `field:"quote" formats:"csv" doc:"CSV: one character, or none."`
	Escape      string            `field:"escape" formats:"csv" doc:"CSV: the character before a quote that is part of the text, such as a backslash. Without it, such a quote is doubled."`
	Formulas    string            `field:"formulas" formats:"csv" options:"escape|keep" doc:"CSV: escape drops the ' that a write puts before text that a spreadsheet would run."`
	Header      bool              `field:"header" formats:"csv xlsx" doc:"CSV and xlsx: whether the first row has the names. Without it they are column_1, column_2…"`
	SkipRows    int               `field:"skip_rows" formats:"csv xlsx" doc:"CSV and xlsx: the number of lines above the header. With -1, titles are detected."`
	SkipFooter  int               `field:"skip_footer" formats:"csv xlsx" doc:"CSV and xlsx: the number of rows to leave out at the end of each file. With -1, a last row of totals is an error."`
	Decimal     string            `field:"decimal" formats:"csv xlsx" options:".|," doc:"CSV and xlsx: the decimal mark, where the numbers leave doubt."`
	DateOrder   string            `field:"date_order" formats:"csv xlsx" options:"day_first|month_first" doc:"CSV and xlsx: how to read 01/02/2026, where the dates leave doubt."`
	NullValues  []string          `field:"null_values" formats:"csv xlsx" doc:"CSV and xlsx: texts that mean NULL, besides an empty field."`
	InferTypes  bool              `field:"infer_types" formats:"csv xlsx" doc:"CSV and xlsx: with false, every column that types does not name is text."`
	Trim        bool              `field:"trim" formats:"csv xlsx" doc:"CSV and xlsx: removes the spaces around text."`
	EmptyRows   string            `field:"empty_rows" formats:"csv xlsx" options:"skip|keep" doc:"CSV and xlsx: whether a row of empty fields is left out, and counted, or read as NULLs."`
	Nanoseconds string            `field:"nanoseconds" formats:"parquet" options:"fail|drop" doc:"Parquet: what becomes of digits finer than a microsecond."`
	deltaReadOptions
}

func defaultReadOptions() readOptions {
	return readOptions{Quote: `"`, Header: true, Formulas: "escape", SkipRows: -1, SkipFooter: -1, InferTypes: true, EmptyRows: "skip", Nanoseconds: "fail", Uncomputed: "fail"}
}

func (r *read) Check(report nodes.Report) {
	r.check(report, r.Options, defaultReadOptions())
	if r.format() == formats.Delta {
		r.checkDelta(report)
	}
	checkMark(report, "delimiter", r.Options.Delimiter)
	checkMark(report, "quote", r.Options.Quote)
	checkMark(report, "escape", r.Options.Escape)
}

func (r *read) Run(ctx context.Context, task nodes.Task) error {
	if r.format() == formats.Delta {
		return r.runDelta(ctx, task)
	}
	return query.Run(ctx, task, func(q *query.Query) error {
		o := r.Options
		options := formats.ReadOptions{
			Encoding: o.Encoding, Delimiter: o.Delimiter, Quote: o.Quote, NoHeader: !o.Header, Escape: o.Escape, KeepFormulas: o.Formulas == "keep",
			Decimal: o.Decimal, DateOrder: o.DateOrder, NullValues: o.NullValues, AllText: !o.InferTypes, Trim: o.Trim,
			KeepEmptyRows: o.EmptyRows == "keep", DropNanoseconds: o.Nanoseconds == "drop",
			Records: formats.ParseJSONPath(o.Records), Sheet: o.Sheet, NullUncomputed: o.Uncomputed == "null",
		}
		if o.SkipRows >= 0 {
			options.SkipRows = &o.SkipRows
		}
		if o.SkipFooter >= 0 {
			options.SkipFooter = &o.SkipFooter
		}
		var err error
		if options.Types, err = q.Types(o.Types); err != nil {
			return fmt.Errorf("the option types: %w", err)
		}
		rows, err := formats.Read(ctx, query.Files(q, task), r.format(), string(r.Path), options)
		if err != nil {
			return err
		}
		q.Own(rows)
		return q.Give()
	})
}
