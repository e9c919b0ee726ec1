package lakesql

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/delta"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/formats"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
)

// external reads an external table's files into the engine, when the script first needs them.
func (r *runner) external(at place) (script.Table, error) {
	if table, ok := r.externals[at.name]; ok {
		return table, nil
	}
	found, err := readRecord(r.ctx, at.folder)
	if errors.Is(err, fs.ErrNotExist) {
		return script.Table{}, r.missing(at.name)
	} else if err != nil {
		return script.Table{}, err
	}
	table, err := r.load(found)
	if failure, ok := errors.AsType[*engine.Error](err); ok {
		failure.Message, _, _ = strings.Cut(failure.Message, "; ") // what follows is advice on other nodes
	}
	if err != nil {
		return table, fmt.Errorf("reading the external table %s: %w", at.name, err)
	}
	r.externals[at.name] = table
	return table, nil
}

func (r *runner) forget(name script.Name) (err error) {
	if table, ok := r.externals[name]; ok {
		delete(r.externals, name)
		_, err = r.engine.Exec(r.ctx, "DROP TABLE "+table.Relation)
	}
	return err
}

// typedColumn is a declared column, and the name by which the files know it.
type typedColumn struct {
	name, inFiles string
	engine.Type
}

func (r *runner) load(found record) (table script.Table, err error) {
	var columns []typedColumn
	for i, c := range slices.Concat(found.Columns, found.Partitions) {
		typed := typedColumn{name: c.Name, inFiles: c.Name}
		if typed.Type, err = r.engine.ParseType(r.ctx, c.Type); err != nil {
			return table, err
		}
		if byPosition(found) && i < len(found.Columns) {
			typed.inFiles = fmt.Sprint("column_", i+1)
		}
		columns = append(columns, typed)
	}
	rows, err := r.openFiles(found, columns)
	if err != nil {
		return table, err
	}
	defer rows.Release()
	if len(found.Columns) > 0 {
		conformed, err := r.conform(rows, found, columns)
		if err != nil {
			return table, err
		}
		defer conformed.Release()
		rows = conformed
	}
	table = script.Table{Relation: r.freshName(), Schema: rows.Schema(), Inferred: len(found.Columns) == 0 && found.Format != "delta"}
	_, err = r.engine.Keep(r.ctx, table.Relation, rows)
	return table, err
}

// byPosition reports whether the declared columns are the fields of CSV lines in order, and not named by a header.
func byPosition(found record) bool {
	return found.Format == "csv" && len(found.Columns) > 0 && found.SkipRows != nil
}

func (r *runner) openFiles(found record, columns []typedColumn) (array.RecordReader, error) {
	if found.Format == "delta" {
		folder, err := r.Stores(r.ctx, r.locations(found)[0])
		if err != nil {
			return nil, err
		}
		snapshot, err := delta.Open(r.Tables.Env, folder).Snapshot(r.ctx)
		if err != nil {
			return nil, err
		}
		return snapshot.Read(r.ctx, delta.Scan{})
	}
	objects, err := r.objects(found)
	if err != nil {
		return nil, err
	} else if objects.Len() == 0 {
		return r.query("SELECT NULL AS starflow_nothing WHERE false")
	}
	options := formats.ReadOptions{Delimiter: found.Delimiter, Quote: found.Quote, Encoding: found.Encoding, SkipRows: found.SkipRows, AllowTotals: true}
	if found.NullMarker != nil {
		options.NullValues = []string{*found.NullMarker}
	}
	if skip := found.SkipRows; skip != nil {
		if options.NoHeader = byPosition(found) || *skip == 0; !options.NoHeader {
			options.SkipRows = new(*skip - 1)
		}
	}
	for i, c := range columns {
		if field := c.Field(c.inFiles); i >= len(found.Columns) || found.Format != "parquet" && !arrow.IsNested(field.Type.ID()) {
			options.Types = append(options.Types, field)
		}
	}
	return objects.Read(r.ctx, r.files, formats.Format(found.Format), found.Partitioned, options)
}

// conform gives the files' rows the declared columns. One that they lack is NULL.
func (r *runner) conform(rows array.RecordReader, found record, columns []typedColumn) (*engine.Relation, error) {
	given := rows.Schema()
	if extra := fmt.Sprint("column_", len(found.Columns)+1); byPosition(found) && !found.IgnoreUnknown && given.HasField(extra) {
		return nil, fmt.Errorf("its lines have more fields than its %s\ndeclare them all, or set ignore_unknown_values = true", units.Count(len(found.Columns), "column"))
	}
	items := make([]string, len(columns))
	for i, c := range columns {
		items[i] = "CAST(NULL AS " + typeSQL(c.Field("")) + ")"
		if at := engine.Index(given, c.inFiles); at >= 0 {
			items[i] = engine.ExactCast(r.files.Node, given.Field(at), c.Type)
		}
		items[i] += " AS " + engine.Name(c.name)
	}
	step := engine.Step{Node: r.files.Node, SQL: "SELECT " + strings.Join(items, ", ") + " FROM files", Trusted: true}
	return r.engine.Select(r.ctx, step, engine.Input{Names: []string{"files"}, Rows: rows})
}
