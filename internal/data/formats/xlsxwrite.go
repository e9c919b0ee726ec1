package formats

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/formats/xlsx"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// sheetWriter spells rows as the XML of a sheet, which it then packs into a workbook.
type sheetWriter struct {
	WriteOptions
	env     Env
	fields  []arrow.Field
	columns []*xlsx.Column
	number  int // of the row that is being written
	text    []byte
	err     error
}

func sheetFormat(env Env, fields []arrow.Field, options WriteOptions) (textFormat, error) {
	if len(fields) > xlsx.MaxColumns {
		return textFormat{}, fmt.Errorf("a sheet holds %s columns", units.Number(xlsx.MaxColumns))
	}
	w := &sheetWriter{WriteOptions: options, env: env, fields: fields}
	for i, field := range fields {
		w.columns = append(w.columns, xlsx.NewColumn(i+1, field, env.Zone))
	}
	head := xlsx.SheetHead(w.columns)
	if !w.NoHeader {
		head = append(head, `<row r="1">`...)
		for _, column := range w.columns {
			head = column.AppendHeader(head)
		}
		head = append(head, "</row>"...)
	}
	format := textFormat{head: head, tail: []byte(xlsx.SheetTail), rows: w.rows, before: w.before, finish: w.finish}
	return format, xlsx.CheckSheetName(w.Sheet)
}

func (w *sheetWriter) before(rowsInFile int) error {
	if w.number = rowsInFile + 1; !w.NoHeader {
		w.number++
	}
	if w.number > xlsx.MaxRows {
		return fmt.Errorf("a sheet holds %s rows, and there are more\nwrite CSV or Parquet, or split them with partition_by", units.Number(xlsx.MaxRows))
	}
	return w.err
}

func (w *sheetWriter) rows(record arrow.Record, columns []int) records.CellText {
	texts := make([]records.CellText, len(columns))
	for i, index := range columns {
		texts[i] = plainText(w.fields[i], record.Column(index))
	}
	return func(dst []byte, row int) []byte {
		dst = append(strconv.AppendInt(append(dst, `<row r="`...), int64(w.number), 10), `">`...)
		for i, index := range columns {
			if values := record.Column(index); w.err == nil && !isNull(values, row) {
				w.text = texts[i](w.text[:0], row)
				dst, w.err = w.columns[i].Append(dst, w.number, values, row, w.text)
			}
		}
		return append(dst, "</row>"...)
	}
}

func (w *sheetWriter) finish(paths []string) error {
	for _, path := range paths {
		if w.err == nil {
			w.err = w.pack(path)
		}
	}
	for i, column := range w.columns {
		if column.AsText > 0 {
			w.env.warnf("column %q: values that Excel cannot hold exactly were written as text: %d", w.fields[i].Name, column.AsText)
		}
	}
	return w.err
}

// pack replaces the file of a sheet by its workbook.
func (w *sheetWriter) pack(path string) error {
	sheet, err := os.Open(path)
	if err != nil {
		return err
	}
	book, err := os.Create(path + ".zip")
	if err != nil {
		return errors.Join(err, sheet.Close())
	}
	if err := errors.Join(xlsx.Pack(book, cmp.Or(w.Sheet, "Sheet1"), sheet), book.Close(), sheet.Close()); err != nil {
		return err
	}
	return os.Rename(book.Name(), path)
}
