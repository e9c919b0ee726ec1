package formats

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// metadataKey holds, in a Parquet file, what the columns' types do not say: a
// JSON object from each column's name to its metadata.
const metadataKey = "starflow.columns"

// parquetRun is neighbouring files with the same columns.
type parquetRun struct {
	files            []file
	schema, metadata string
	rows             int64
}

// readParquet leaves to DuckDB only files that are alike, since it would merge
// differing types by casts that can round.
func readParquet(ctx context.Context, env Env, files []file, options ReadOptions) (array.RecordReader, error) {
	runs, err := parquetRuns(ctx, env, files)
	if err != nil {
		return nil, err
	}
	partitions := partitionFields(files, nil)
	open := func(index int) (*engine.Relation, error) {
		return env.Engine.Select(ctx, runs[index].step(env, partitions, options))
	}
	schemas := make([]*arrow.Schema, len(runs))
	for i := range runs {
		rows, err := open(i)
		if err != nil {
			return nil, err
		} else if len(runs) == 1 {
			return rows, nil
		}
		schemas[i] = rows.Schema()
		rows.Release()
	}
	schema, err := records.Unify(schemas)
	if clash, ok := errors.AsType[*records.UnifyError](err); ok {
		return nil, fmt.Errorf("column %q is %s in %s and %s in %s\nread them with two nodes, and cast one", clash.Column,
			clash.FirstType, runs[clash.First].files[0].name(), clash.SecondType, runs[clash.Second].files[0].name())
	}
	return &stream{schema: schema, parts: len(runs), open: func(index int) (part, error) {
		rows, err := open(index)
		if err != nil {
			return nil, err
		}
		return conformed{env.Memory, rows, schema}, nil
	}}, err
}

// pathList writes paths so that DuckDB does not take them for patterns.
func pathList(files []file) string {
	escaper := strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")
	paths := make([]string, len(files))
	for i, f := range files {
		paths[i] = engine.Text(escaper.Replace(f.path))
	}
	return "[" + strings.Join(paths, ", ") + "]"
}

// footerQuery gives each file's path, number of rows, columns and metadata. A lone file's columns
// are compared with no others, which spares it the statistics that DuckDB would list with them.
func footerQuery(files []file) string {
	query := `
		SELECT parquet_file_metadata[1].file_name AS path, parquet_file_metadata[1].num_rows AS size,
			CAST(list_transform(parquet_schema[2:], lambda c: (c.name, c.duckdb_type, c.type, c.logical_type, c.num_children, c.repetition_type = 'REPEATED')) AS VARCHAR) AS columns,
			coalesce(decode(list_filter(parquet_kv_metadata, lambda m: m.key = encode(%s))[1].value), '{}') AS metadata
		FROM parquet_full_metadata(%s)`
	if len(files) == 1 {
		query = `
			SELECT file_name AS path, num_rows AS size, '' AS columns, coalesce(decode(value), '{}') AS metadata
			FROM parquet_file_metadata(%[2]s) POSITIONAL JOIN (SELECT value FROM parquet_kv_metadata(%[2]s) WHERE key = encode(%[1]s) LIMIT 1)`
	}
	return fmt.Sprintf(query, engine.Text(metadataKey), pathList(files))
}

func parquetRuns(ctx context.Context, env Env, files []file) (runs []parquetRun, err error) {
	footers, err := env.Engine.Select(ctx, engine.Step{Node: env.Node, Trusted: true, SQL: footerQuery(files)})
	if err != nil {
		return nil, err
	}
	defer footers.Release()
	found := map[string]parquetRun{}
	for footers.Next() {
		record := footers.Record()
		for i := range int(record.NumRows()) {
			text := func(column int) string { return strings.Clone(record.Column(column).(*array.String).Value(i)) }
			found[filepath.Clean(text(0))] = parquetRun{schema: text(2), metadata: text(3), rows: record.Column(1).(*array.Int64).Value(i)}
		}
	}
	if err := footers.Err(); err != nil {
		return nil, err
	}
	for _, f := range files {
		run, ok := found[f.path]
		if !ok {
			return nil, fmt.Errorf("%s cannot be read as Parquet", f.path)
		}
		for _, p := range f.partitions {
			if run.schema += "/" + p.column; f.hasStrayPartitions() {
				run.schema += "=" + p.value
			}
		}
		if last := len(runs) - 1; last >= 0 && runs[last].schema == run.schema && runs[last].metadata == run.metadata {
			runs[last].files, runs[last].rows = append(runs[last].files, f), runs[last].rows+run.rows
		} else {
			run.files = []file{f}
			runs = append(runs, run)
		}
	}
	return runs, nil
}

// hasStrayPartitions tells whether DuckDB would take for a partition a folder
// that is above the path that was asked for.
func (f file) hasStrayPartitions() bool { return len(partitionsOf(f.path)) > len(f.partitions) }

// query gives the files' columns, and then their partitions'.
func (run parquetRun) query(partitions []arrow.Field) string {
	kinds := map[arrow.Type]string{arrow.BOOL: "BOOLEAN", arrow.INT64: "BIGINT", arrow.DATE32: "DATE", arrow.STRING: "VARCHAR"}
	var names, types, constants []string
	for _, p := range run.files[0].partitions {
		kind, value := kinds[partitions[indexOf(partitions, p.column)].Type.ID()], engine.Text(p.value)
		if p.value == nullPartition {
			value = "NULL"
		}
		names, types = append(names, engine.Text(strings.ToLower(p.column))), append(types, engine.Text(p.column)+": "+kind)
		constants = append(constants, fmt.Sprintf("CAST(%s AS %s) AS %s", value, kind, engine.Name(p.column)))
	}
	items, hive := "*", "false"
	if len(names) > 0 && run.files[0].hasStrayPartitions() { // and so they all have the same values
		items = fmt.Sprintf("COLUMNS(lambda c: lower(c) NOT IN (%s)), %s", strings.Join(names, ", "), strings.Join(constants, ", "))
	} else if len(names) > 0 {
		hive = "true, hive_types_autocast = false, hive_types = {" + strings.Join(types, ", ") + "}"
	}
	return fmt.Sprintf("SELECT %s FROM read_parquet(%s, hive_partitioning = %s)", items, pathList(run.files), hive)
}

func (run parquetRun) step(env Env, partitions []arrow.Field, options ReadOptions) engine.Step {
	var metadata map[string]map[string]string
	_ = json.Unmarshal([]byte(run.metadata), &metadata) // without it, the columns are still right
	return engine.Step{
		Node: env.Node, Trusted: true, Rows: &run.rows, DropNanoseconds: options.DropNanoseconds,
		SQL: run.query(partitions),
		Annotate: func(field arrow.Field) arrow.Field {
			if kept, ok := metadata[field.Name]; ok {
				field = fromMetadata(field, kept)
			}
			return field
		},
	}
}

// writeParquet writes one file or, with partitions, a folder of files with that name.
func writeParquet(ctx context.Context, env Env, rows array.RecordReader, path, name string, partitionBy []string, options WriteOptions) (int64, error) {
	var items []string
	metadata := map[string]map[string]string{}
	for _, field := range rows.Schema().Fields() {
		item := engine.Name(field.Name)
		field = withMemberMarks(records.WithoutSpelling(field))
		switch {
		// Parquet's interval has neither a sign nor microseconds.
		case field.Type.ID() == arrow.INTERVAL_MONTH_DAY_NANO:
			item = fmt.Sprintf("CAST(%s AS VARCHAR) AS %[1]s", item)
		case holdsInterval(field.Type):
			return 0, fmt.Errorf("column %q has an interval within it, which Parquet cannot hold exactly; cast the interval to text", field.Name)
		case field.HasMetadata():
			metadata[field.Name] = field.Metadata.ToMap()
		}
		items = append(items, item)
	}
	step := engine.Step{Node: env.Node, Trusted: true, KeepsRows: true, SQL: "SELECT " + strings.Join(items, ", ") + " FROM input"}
	relation, err := env.Engine.Select(ctx, step, engine.Input{Names: []string{"input"}, Rows: rows})
	if err != nil {
		return 0, err
	}
	defer relation.Release()
	settings := []string{"FORMAT parquet", "USE_TMP_FILE false"}
	if options.Compression != "" {
		settings = append(settings, "COMPRESSION "+engine.Text(strings.Replace(options.Compression, "none", "uncompressed", 1)))
	}
	if len(metadata) > 0 {
		text, _ := json.Marshal(metadata) // of strings, so it cannot fail
		settings = append(settings, fmt.Sprintf("KV_METADATA {%s: %s}", engine.Text(metadataKey), engine.Text(string(text))))
	}
	if len(partitionBy) == 0 {
		path = filepath.Join(path, name)
	} else {
		var columns []string
		for _, column := range partitionBy {
			columns = append(columns, engine.Name(column))
		}
		settings = append(slices.Delete(settings, 1, 2), "PARTITION_BY ("+strings.Join(columns, ", ")+")",
			"FILENAME_PATTERN "+engine.Text(strings.TrimSuffix(name, ".parquet")+"-{i}"))
	}
	err = relation.Copy(path, strings.Join(settings, ", "))
	return relation.Rows(), err
}

func holdsInterval(kind arrow.DataType) bool {
	nested, ok := kind.(arrow.NestedType)
	return kind.ID() == arrow.INTERVAL_MONTH_DAY_NANO ||
		ok && slices.ContainsFunc(nested.Fields(), func(field arrow.Field) bool { return holdsInterval(field.Type) })
}
