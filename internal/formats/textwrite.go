package formats

import (
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/records"
)

// bufferedBytes is how much text all partitions together hold before it is written.
const bufferedBytes = 4 << 20

// textWriter writes one file in each partition's folder. It keeps none open, so
// the number of partitions is not bounded by that of file handles.
type textWriter struct {
	format        textFormat
	folder, name  string
	columns, keys []int
	files         map[string]*textFile // by folder
	buffered      int
}

type textFile struct {
	text    []byte
	hasRows bool
}

func writeText(ctx context.Context, env Env, format Format, rows array.RecordReader, folder, name string, partitionBy []string, options WriteOptions) (int64, error) {
	w := &textWriter{format: jsonFormat(format), folder: folder, name: name, files: map[string]*textFile{}}
	var fields []arrow.Field
	for i, field := range rows.Schema().Fields() {
		if !slices.Contains(partitionBy, field.Name) {
			w.columns, fields = append(w.columns, i), append(fields, field)
		}
	}
	for _, column := range partitionBy {
		w.keys = append(w.keys, rows.Schema().FieldIndices(column)[0])
	}
	if format == CSV {
		delimiter, err := Mark("delimiter", cmp.Or(options.Delimiter, ","))
		if err != nil {
			return 0, err
		} else if len(fields) == 0 {
			return 0, errors.New("there are no columns to write")
		}
		csv := &csvWriter{WriteOptions: options, delimiter: delimiter, escaped: map[string]int{}}
		w.format = csv.format(fields)
		defer func() {
			for _, column := range slices.Sorted(maps.Keys(csv.escaped)) {
				env.warnf("column %q: texts that a spreadsheet would run as formulas were written with a ' before them: %d; "+
					"set the option formulas: keep to write them as they are", column, csv.escaped[column])
			}
		}()
	}
	if len(w.keys) == 0 {
		w.file("")
	}
	var count int64
	for rows.Next() {
		if err := cmp.Or(context.Cause(ctx), w.add(rows.Record())); err != nil {
			return 0, err
		}
		count += rows.Record().NumRows()
	}
	if err := rows.Err(); err != nil {
		return 0, err
	}
	for _, f := range w.files {
		f.text = append(f.text, w.format.tail...)
	}
	return count, w.flush(len(w.keys) == 0)
}

func (w *textWriter) file(folder string) *textFile {
	if w.files[folder] == nil {
		w.files[folder] = &textFile{text: slices.Clone(w.format.head)}
	}
	return w.files[folder]
}

func (w *textWriter) add(record arrow.Record) error {
	text := w.format.rows(record, w.columns)
	keys := make([]records.CellText, len(w.keys))
	for i, key := range w.keys {
		keys[i] = plainText(record.Schema().Field(key), record.Column(key))
	}
	for row := range int(record.NumRows()) {
		folder := ""
		for i, key := range w.keys {
			p := partition{record.ColumnName(key), nullPartition}
			if !isNull(record.Column(key), row) {
				p.value = string(keys[i](nil, row))
			}
			folder = filepath.Join(folder, p.folder())
		}
		f := w.file(folder)
		before := len(f.text)
		if f.hasRows {
			f.text = append(f.text, w.format.between...)
		}
		f.text, f.hasRows = text(f.text, row), true
		w.buffered += len(f.text) - before
	}
	if w.buffered < bufferedBytes {
		return nil
	}
	return w.flush(false)
}

func (w *textWriter) flush(evenIfEmpty bool) error {
	for folder, f := range w.files {
		if len(f.text) == 0 && !evenIfEmpty {
			continue
		}
		if err := appendTo(filepath.Join(w.folder, folder, w.name), f.text); err != nil {
			return fmt.Errorf("writing: %w", err)
		}
		if f.text = f.text[:0]; len(w.files) > 1 {
			f.text = nil
		}
	}
	w.buffered = 0
	return nil
}

// appendTo adds text to a file. A gzip file may be any number of members.
func appendTo(path string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	if !isGzip(path) {
		_, err = out.Write(text)
		return errors.Join(err, out.Close())
	}
	zipped := gzip.NewWriter(out)
	_, err = zipped.Write(text)
	return errors.Join(err, zipped.Close(), out.Close())
}
