package delta

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/engine"
)

// fileSize is the size beyond which a data file is closed, unless the table has its own.
func (d *definition) fileSize() int64 {
	return int64(max(1, d.number("delta.targetFileSize", 128<<20)))
}

// Add writes rows to new data files, and counts them. Columns are matched by name
// in any letter case, and those that the rows lack are NULL. A value that its
// column cannot hold exactly is an error.
func (tx *Tx) Add(ctx context.Context, rows array.RecordReader) (int64, error) {
	if tx.columns == nil {
		return 0, tx.table.missing()
	}
	// The files' own columns come first, and then the partition columns in their order.
	stored := slices.DeleteFunc(slices.Clone(tx.columns), tx.isPartition)
	parts := &partitions{definition: &tx.definition, numbers: map[string]int32{}}
	for _, name := range tx.metadata.PartitionColumns {
		parts.columns = append(parts.columns, tx.columns[find(tx.columns, name)])
	}
	env := tx.table.env
	stream, err := conversion{env: env, name: tx.physicalName}.stream(rows, slices.Concat(stored, parts.columns))
	if err != nil {
		return 0, err
	}
	defer stream.close()
	options := fmt.Sprintf(", FILE_SIZE_BYTES %d", tx.fileSize())
	if parts.columns != nil {
		options += ", PARTITION_BY (" + engine.Name(numberPartitions(env, stream, parts)) + ")"
	}
	if tx.mapping() != "" {
		options += ", FIELD_IDS " + tx.fieldIDs(dataType{kind: structKind, children: stored}, 0)
	}
	folder := env.scratch()
	defer os.RemoveAll(folder)
	if err := env.copy(ctx, "FROM input", folder, options, engine.Input{Names: []string{"input"}, Rows: stream}); err != nil || stream.rows == 0 {
		return 0, err
	}
	return stream.rows, tx.publish(ctx, folder, stored, parts.found)
}

// addQuery adds the rows of a trusted query.
func (tx *Tx) addQuery(ctx context.Context, sql string) error {
	rows, err := tx.table.env.query(ctx, sql)
	if err != nil {
		return err
	}
	defer rows.Release()
	_, err = tx.Add(ctx, rows)
	return err
}

// numberPartitions replaces the last columns of a stream with one that numbers
// their values, so that DuckDB's spelling of folders never matters. It returns its name.
func numberPartitions(env Env, stream *converted, parts *partitions) string {
	name, kept := engine.Unused(stream.schema, "partition"), stream.schema.NumFields()-len(parts.columns)
	stream.schema = arrow.NewSchema(append(stream.schema.Fields()[:kept], arrow.Field{Name: name, Type: arrow.PrimitiveTypes.Int32}), nil)
	convert := stream.convert
	stream.convert = func(record arrow.Record) ([]arrow.Array, error) {
		columns, err := convert(record)
		if err != nil {
			return nil, err
		}
		defer release(columns[kept:])
		numbers, err := parts.number(env.Memory, columns[kept:])
		if err != nil {
			release(columns[:kept])
			return nil, err
		}
		return append(columns[:kept:kept], numbers), nil
	}
	return name
}

// fieldIDs spells the ids of a nested type and its children for COPY. It is "" if there are none.
func (d *definition) fieldIDs(t dataType, id int) string {
	var entries []string
	if id > 0 {
		entries = append(entries, "__duckdb_field_id: "+strconv.Itoa(id))
	}
	for _, child := range t.children {
		if ids := d.fieldIDs(child.Type, child.id()); ids != "" {
			entries = append(entries, engine.Text(d.physicalName(child))+": "+ids)
		}
	}
	if entries == nil {
		return ""
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

// publish moves the files that DuckDB wrote into the table's folder, where no version has them yet.
func (tx *Tx) publish(ctx context.Context, folder string, stored []field, parts []partition) error {
	var paths []string
	sizes := map[string]int64{}
	err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			paths, sizes[path] = append(paths, path), info.Size()
		}
		return err
	})
	if err != nil {
		return err
	}
	// The names end in numbers, which give the order of the rows.
	slices.SortStableFunc(paths, func(a, b string) int { return len(a) - len(b) })
	t := tx.table
	for paths := range slices.Chunk(paths, 500) {
		stats, err := t.readStatistics(ctx, &tx.definition, stored, paths)
		if err != nil {
			return err
		}
		paths = slices.DeleteFunc(paths, func(path string) bool { return stats[path] == nil }) // one with no rows
		first := len(tx.added)
		for _, path := range paths {
			part := partition{values: map[string]*string{}}
			if parts != nil {
				_, digits, _ := strings.Cut(filepath.Base(filepath.Dir(path)), "=")
				number, err := strconv.Atoi(digits)
				if err != nil {
					return err
				}
				part = parts[number]
			}
			text, err := json.Marshal(stats[path])
			if err != nil {
				return err
			}
			tx.added = append(tx.added, &File{
				Path: strings.ReplaceAll(part.folder, "%", "%25") + "part-" + newUUID() + fileSuffix, PartitionValues: part.values,
				Size: sizes[path], ModificationTime: t.env.Clock().UnixMilli(), DataChange: !tx.rearranges, Stats: string(text),
			})
		}
		err = inParallel(ctx, paths, func(ctx context.Context, i int, path string) error {
			return t.store.Move(ctx, decoded(tx.added[first+i].Path), path)
		})
		if err != nil {
			return fmt.Errorf("writing to %s: %w", t.Location(), err)
		}
	}
	return nil
}

const fileSuffix = ".snappy.parquet"
