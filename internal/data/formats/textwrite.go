package formats

import (
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/records"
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
	text []byte
	rows int
}

func writeText(ctx context.Context, env Env, format Format, rows array.RecordReader, folder, name string, partitionBy []string, options WriteOptions) (count int64, err error) {
	w := &textWriter{folder: folder, name: name, files: map[string]*textFile{}}
	var fields []arrow.Field
	for i, field := range rows.Schema().Fields() {
		if !slices.Contains(partitionBy, field.Name) {
			w.columns, fields = append(w.columns, i), append(fields, field)
		}
	}
	for _, column := range partitionBy {
		w.keys = append(w.keys, rows.Schema().FieldIndices(column)[0])
	}
	if w.format, err = textFormatOf(env, format, fields, options); err != nil {
		return 0, err
	}
	if len(w.keys) == 0 {
		w.file("")
	}
	for rows.Next() {
		if err := cmp.Or(context.Cause(ctx), w.add(rows.Record())); err != nil {
			return 0, err
		}
		count += rows.Record().NumRows()
	}
	if err := rows.Err(); err != nil {
		return 0, err
	}
	var paths []string
	for within, f := range w.files {
		f.text, paths = append(f.text, w.format.tail...), append(paths, filepath.Join(folder, within, name))
	}
	if err := w.flush(len(w.keys) == 0); err != nil || w.format.finish == nil {
		return count, err
	}
	return count, w.format.finish(paths)
}

func textFormatOf(env Env, format Format, fields []arrow.Field, options WriteOptions) (textFormat, error) {
	switch {
	case format == JSON || format == JSONLines:
		return jsonFormat(format), nil
	case len(fields) == 0:
		return textFormat{}, errors.New("there are no columns to write")
	case format == XLSX:
		return sheetFormat(env, fields, options)
	}
	delimiter, err := Mark("delimiter", cmp.Or(options.Delimiter, ","))
	return (&csvWriter{WriteOptions: options, env: env, delimiter: delimiter, escaped: map[string]int{}}).format(fields), err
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
		if w.format.before != nil {
			if err := w.format.before(f.rows); err != nil {
				return err
			}
		}
		if f.rows > 0 {
			f.text = append(f.text, w.format.between...)
		}
		f.text, f.rows = text(f.text, row), f.rows+1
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
