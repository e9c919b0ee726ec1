package formats

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// tablePart is the second reading of a file.
type tablePart struct {
	*tableSource
	file  tableFile
	table *table
	out   []tableOutput
}

// tableOutput collects one column of the schema.
type tableOutput struct {
	*records.Appender
	field arrow.Field
	cell  int // its place in the file's rows, or -1
	spelling
	isText, isNumber, isCalendar bool
	buffer                       []byte
}

func newTableOutput(field arrow.Field, how spelling) tableOutput {
	return tableOutput{
		Appender: records.NewAppender(field), field: field, cell: -1, spelling: how, buffer: make([]byte, 0, 64),
		isText: records.IsPlainText(field), isNumber: records.IsNumber(field), isCalendar: records.IsCalendar(field),
	}
}

func (s *tableSource) open(index int) (part, error) {
	p := &tablePart{tableSource: s, file: s.files[index]}
	for _, field := range s.schema.Fields() {
		out := newTableOutput(field, spelling{})
		out.Zone = s.env.Zone
		p.out = append(p.out, out)
	}
	for i, column := range p.file.columns {
		if column.index >= 0 {
			p.out[column.index].cell, p.out[column.index].spelling = i, column.spelling
		}
	}
	var err error
	if p.table, err = s.openTable(p.file.file, p.file.layout); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *tablePart) close() { p.table.close() }

func (p *tablePart) next() (arrow.Record, error) {
	rows := 0
	for size := 0; rows < recordRows && size < recordBytes; rows++ {
		r, err := p.table.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		for i := range p.out {
			if err := p.append(&p.out[i], r); err != nil {
				return nil, p.table.at(r.line).errorf("column %q: %w", p.out[i].field.Name, err)
			}
			size += 8
		}
		for _, c := range r.cells {
			size += len(c.text)
		}
	}
	if err := context.Cause(p.ctx); err != nil || rows == 0 {
		return nil, err
	}
	columns := make([]arrow.Array, len(p.out))
	for i := range p.out {
		columns[i] = p.out[i].Take(p.env.Memory)
	}
	return recordOf(p.schema, columns, rows), nil
}

func (p *tablePart) append(out *tableOutput, r row) error {
	if out.cell < 0 || out.cell >= len(r.cells) {
		return p.file.fillPartition(out.Appender, out.field.Name)
	}
	value := p.table.value(r.cells[out.cell], out.isText)
	if value == nil {
		out.Null()
		return nil
	}
	return out.parse(value, r.cells[out.cell].kind)
}

func (out *tableOutput) parse(value []byte, kind cellKind) error {
	text := value
	switch {
	case kind > textCell:
	case out.isNumber:
		if plain, _, ok := out.style.plain(out.buffer, value); ok {
			text = plain
		} else if out.style == decimalComma && bytes.ContainsRune(value, '.') {
			return fmt.Errorf("the value %.60q is not a number with a decimal comma", value)
		}
	case out.isCalendar:
		text = out.order.standard(out.buffer, value)
	}
	if err := out.Parse(text); err != nil {
		return fmt.Errorf("the value %.60q %w, and the column is %s", value, err, records.TypeName(out.field))
	}
	return nil
}
