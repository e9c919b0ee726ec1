package file

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/formats"
	"github.com/starflow-etl/starflow/internal/data/formats/xlsx"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/nodes/internal/query"
)

func writeType() nodes.Type {
	return nodes.Type{
		Name: "write", Role: nodes.Sink, Inputs: nodes.Inputs{Min: 1, Max: 1},
		New: func() nodes.Node { return &write{Mode: "overwrite", Options: defaultWriteOptions()} },
		Doc: "Writes one file or, where the path has no extension or `partition_by` is set, a folder of part files. " +
			"A path such as `sales-{partition.store}.xlsx` gives a file for each value of a column. " +
			"Nothing shows until the run commits, and then each file shows whole.",
		Example: `- {id: orders, type: sql, query: "FROM (VALUES (1, 'north'), (2, 'south')) t(id, store)"}
- {id: save, type: write, inputs: [orders], format: parquet, path: out/orders, partition_by: [store]}
`,
	}
}

type write struct {
	query.Fuser
	location
	Mode        string   `field:"mode" options:"overwrite|append|merge" doc:"overwrite replaces the file, the whole folder or the table; append adds to it; merge updates or adds a Delta table's rows by their keys."`
	Keys        []string `field:"keys" doc:"For merge: the columns that identify a row."`
	PartitionBy []string `field:"partition_by" doc:"Columns whose values name folders, such as store=north, and are not kept in the files."`
	deltaFields
	Options writeOptions `field:"options" doc:"How the files are spelled."`
}

type writeOptions struct {
	Compression string `field:"compression" formats:"csv jsonl parquet" options:"snappy|zstd|gzip|lz4|none" doc:"The default is snappy for Parquet. Text takes only gzip, which a name that ends in .gz implies."`
	Delimiter   string `field:"delimiter" formats:"csv" doc:"CSV: one character, or tab. The default is a comma, or a tab in a .tsv file."`
	Header      bool   `field:"header" formats:"csv xlsx" doc:"CSV and xlsx: whether the first row has the names."`
	Decimal     string `field:"decimal" formats:"csv" options:".|," doc:"CSV: the decimal mark."`
	BOM         bool   `field:"bom" formats:"csv" doc:"CSV: starts the file with the byte order mark by which Excel knows UTF-8."`
	Formulas    string `field:"formulas" formats:"csv" options:"escape|keep" doc:"CSV: escape puts a ' before text that a spreadsheet would run, and counts it in a warning."`
	Sheet       string `field:"sheet" formats:"xlsx" doc:"xlsx: the name of the workbook's one sheet. The default is Sheet1."`
}

func defaultWriteOptions() writeOptions {
	return writeOptions{Header: true, Decimal: ".", Formulas: "escape"}
}

func (w *write) Check(report nodes.Report) {
	w.check(report, w.Options, defaultWriteOptions())
	w.checkNames(report)
	if w.format() == formats.Delta {
		w.checkDelta(report)
		return
	}
	refuseDeltaFields(report)
	checkMark(report, "delimiter", w.Options.Delimiter)
	if err := xlsx.CheckSheetName(w.Options.Sheet); err != nil {
		report.Errorf("options", "%v", err)
	}
	if w.Mode == "merge" {
		report.Errorf("mode", "mode merge is not supported for plain files\nuse format: delta, or upsert into a database with a load node")
	} else if report.Has("keys") && report.Known("mode") {
		report.Errorf("keys", "keys are only for mode merge")
	}
	if format := w.format(); format != formats.Parquet && format != "" && !slices.Contains([]string{"", "gzip", "none"}, w.Options.Compression) {
		report.Errorf("options", "%s can be compressed only with gzip", format)
	}
}

func (w *write) Traits() nodes.Traits {
	effect := nodes.Effect{Overwrites: w.Mode == "overwrite", KeyedMode: "merge into a Delta table"}
	if effect.Overwrites {
		effect.Removes, effect.BySource = "mode: overwrite", w.namesFiles()
	}
	if w.format() == formats.Delta {
		effect.Table, effect.Keys, effect.KeyedMode, effect.ChoosesNewest = path.Base(filepath.ToSlash(string(w.Path))), w.Keys, "merge", w.NewestBy != ""
		effect.TenantColumn, effect.BySource, effect.Consumed = w.TenantColumn, true, w.Consumed
		effect.KeepsLedger, effect.HoldsCursor = true, true
	}
	return nodes.Traits{Repeatable: w.Mode != "append", Writes: effect}
}

func (w *write) Run(ctx context.Context, task nodes.Task) error {
	if w.format() == formats.Delta {
		return w.runDelta(ctx, task)
	}
	return query.Run(ctx, task, func(q *query.Query) error {
		joined, err := task.Join(w.Path, func() (nodes.Transaction, error) { return &writes{}, nil })
		if err != nil {
			return err
		}
		env, rows := query.Files(q, task), int64(0)
		write := func(path string, input array.RecordReader) error {
			pending, err := formats.Begin(ctx, env, w.target(path, task))
			if err != nil {
				return err
			}
			if err := joined.(*writes).add(pending); err != nil {
				return err
			}
			written, err := pending.Write(ctx, input)
			rows += written
			return err
		}
		if w.namesFiles() {
			err = formats.EachNamed(ctx, env, string(w.Path), q.Rows, write)
			if err == nil {
				err = w.refuseSharedFiles(builtin.Of(task), q.Schema())
			}
		} else {
			err = write(string(w.Path), q.Rows)
		}
		if builtin.Of(task).Handed(0) != nil { // the runtime counts those that come by an edge
			builtin.Of(task).Count(rows)
		}
		return err
	})
}

func (w *write) target(path string, task nodes.Task) formats.Target {
	o := w.Options
	target := formats.Target{
		Format: w.format(), Path: path, Append: w.Mode == "append", PartitionBy: w.PartitionBy, Now: task.Run().Now,
		Options: formats.WriteOptions{
			Delimiter: w.delimiterOf(o.Delimiter), Decimal: o.Decimal, NoHeader: !o.Header, BOM: o.BOM,
			KeepFormulas: o.Formulas == "keep", Compression: o.Compression, Sheet: o.Sheet,
		},
	}
	if w.namesFiles() {
		target.PartitionBy = nil
	}
	return target
}

// writes is the transaction of all that a group of sinks writes to one path.
type writes struct {
	mu      sync.Mutex
	pending []*formats.Pending
}

func (w *writes) add(pending *formats.Pending) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	clashes := slices.ContainsFunc(w.pending, func(other *formats.Pending) bool {
		return other.Path == pending.Path && (!pending.Append || !other.Append)
	})
	w.pending = append(w.pending, pending)
	if clashes {
		return errors.New("another node writes to " + pending.Path + ", and one would overwrite the other\njoin their rows with a union node, or let both append")
	}
	return nil
}

func (w *writes) each(step func(*formats.Pending) error) error {
	for _, pending := range w.pending {
		if err := step(pending); err != nil {
			return fmt.Errorf("writing %s: %w", pending.Path, err)
		}
	}
	return nil
}

func (w *writes) Prepare(ctx context.Context) error {
	return w.each(func(p *formats.Pending) error { return p.Prepare(ctx) })
}

func (w *writes) Commit(ctx context.Context) error {
	return w.each(func(p *formats.Pending) error { return p.Commit(ctx) })
}

func (w *writes) Abort() {
	for _, pending := range w.pending {
		pending.Abort()
	}
}
