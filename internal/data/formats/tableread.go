package formats

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// maxColumns bounds the columns of a text file.
const maxColumns = 20_000

// tableFile is what the first reading of a file found.
type tableFile struct {
	file
	layout
	columns []*tableColumn // one for each cell of a row
}

// tableColumn is a column of one or more files.
type tableColumn struct {
	name     string
	named    bool // by a header
	guess    guess
	spelling spelling
	index    int // in the schema, or -1 if it is left out
}

type tableSource struct {
	ctx     context.Context
	env     Env
	options ReadOptions
	format  tableFormat
	files   []tableFile
	columns []*tableColumn
	byName  map[string]*tableColumn
	schema  *arrow.Schema
}

// A tableFormat is a kind of file that has rows of cells under a header.
type tableFormat interface {
	layout(f file) (layout, error)
	// scan starts at the first row of the layout's table.
	scan(f file, l layout) (rowScanner, error)
}

// A rowScanner gives rows, each valid until the next, and then io.EOF. A row's
// line is set also with an error.
type rowScanner interface {
	nextRow() (row, error)
	Close() error
}

func readTables(ctx context.Context, env Env, files []file, options ReadOptions, format tableFormat) (array.RecordReader, error) {
	if at := slices.IndexFunc(options.Types, func(field arrow.Field) bool { return field.Type.ID() == arrow.STRUCT }); at >= 0 {
		return nil, fmt.Errorf("the option types: column %q cannot be read as a struct\nread it as json, and cast it", options.Types[at].Name)
	}
	s := &tableSource{ctx: ctx, env: env, options: options, format: format, byName: map[string]*tableColumn{}}
	for i, f := range files {
		err := s.survey(f)
		if errors.Is(err, errEmptyFile) && (len(s.files) > 0 || i+1 < len(files)) {
			env.warnf("%v", err)
		} else if err != nil {
			return nil, err
		}
	}
	fields, err := s.fields()
	if err != nil {
		return nil, err
	}
	if s.schema, err = withPartitions(fields, files, options.Types); err != nil {
		return nil, err
	}
	return &stream{schema: s.schema, parts: len(s.files), open: s.open}, nil
}

// withPartitions completes a schema, which must have every column that is declared.
func withPartitions(fields []arrow.Field, files []file, declared []arrow.Field) (*arrow.Schema, error) {
	for _, field := range partitionFields(files, declared) {
		if at := indexOf(fields, field.Name); at < 0 {
			fields = append(fields, field)
		} else if fields[at].Type.ID() == arrow.NULL { // as when a table's first write had no rows
			fields[at] = field
		}
	}
	schema := arrow.NewSchema(fields, nil)
	for _, field := range declared {
		if _, err := engine.Find(schema, field.Name); err != nil {
			return nil, fmt.Errorf("the option types: %w", err)
		}
	}
	return schema, nil
}

// survey finds a file's layout, and shows every value to its column's guess.
func (s *tableSource) survey(f file) error {
	l, err := s.format.layout(f)
	if err != nil {
		return fmt.Errorf("%s: %w", f.name(), err)
	}
	if len(l.names) > maxColumns {
		return fmt.Errorf("%s has more than %d columns", f.name(), maxColumns)
	}
	if l.title != "" {
		s.env.warnf("%s: line %d is taken as the header, and %.60q above it as a title; set the option skip_rows to say so, or otherwise", f.name(), l.above+1, l.title)
	}
	surveyed := tableFile{file: f, layout: l, columns: s.columnsOf(f, l)}
	s.files = append(s.files, surveyed)
	grid, err := s.openTable(f, l)
	if err != nil {
		return err
	}
	defer grid.close()
	total := 0 // the line of the last row, if it looks like one of totals
	for rows := 0; ; rows++ {
		r, err := grid.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if rows%recordRows == 0 && s.ctx.Err() != nil {
			return context.Cause(s.ctx)
		}
		for i, c := range r.cells {
			if value := grid.value(c, false); value != nil {
				surveyed.columns[i].guess.addCell(value, c.kind, grid.at(r.line))
			} else if column := surveyed.columns[i]; !column.guess.blanks {
				column.guess.blanks = grid.value(c, true) != nil
			}
		}
		if total = 0; isTotalLabel(r.first().text) {
			total = r.line
		}
	}
	if sheet, ok := grid.rows.(*sheetRows); ok && sheet.rows.Uncomputed > 0 {
		s.env.warnf("%s: formulas that were saved with no result are read as NULL: %d; open the workbook in a spreadsheet, and save it", f.name(), sheet.rows.Uncomputed)
	}
	if total > 0 {
		s.env.warnf("%s looks like a row of totals, and is read as data; set the option skip_footer: 1 to leave it out", grid.at(total))
	}
	if grid.emptyRows > 0 {
		s.env.warnf("%s: empty rows were left out: %d; set the option empty_rows: keep to read them as NULLs", f.name(), grid.emptyRows)
	}
	return nil
}

func isTotalLabel(text []byte) bool {
	return slices.ContainsFunc([]string{"total", "totals", "total:", "grand total", "total geral", "totais"}, func(label string) bool {
		return len(text) == len(label) && bytes.EqualFold(text, []byte(label))
	})
}

func (s *tableSource) columnsOf(f file, l layout) (columns []*tableColumn) {
	names, repeated := l.columnNames()
	if len(repeated) > 0 {
		s.env.warnf("%s: the header repeats names; the later columns are %s", f.name(), strings.Join(repeated, ", "))
	}
	for i, name := range names {
		column := s.byName[engine.Fold(name)]
		if column == nil {
			column = &tableColumn{name: name}
			s.byName[engine.Fold(name)], s.columns = column, append(s.columns, column)
		}
		column.named, columns = column.named || l.names[i] != "", append(columns, column)
	}
	return columns
}

// fields settles the type and the spelling of each column.
func (s *tableSource) fields() (fields []arrow.Field, err error) {
	var guesses []*guess
	for _, column := range s.columns {
		if at := indexOf(s.options.Types, column.name); at < 0 || !records.IsPlainText(s.options.Types[at]) {
			guesses = append(guesses, &column.guess)
		}
	}
	habits := habitsOf(guesses, s.options, s.files[0].delimiter)
	for _, column := range s.columns {
		if column.index = -1; !column.named && column.guess.seen == 0 {
			continue
		}
		field := textField(column.name)
		if at := indexOf(s.options.Types, column.name); at >= 0 {
			field.Type, field.Metadata = s.options.Types[at].Type, s.options.Types[at].Metadata
		} else if !s.options.AllText {
			field, err = column.guess.field(column.name, habits)
			if g := &column.guess; g.texts == g.seen && g.seen > 0 && (g.allNumbers(decimalPoint) || g.allNumbers(decimalComma) || g.booleans == g.seen) {
				field, err = s.keepText(column), nil
			} else if why := column.guess.surprise(); why != "" && err == nil && records.IsPlainText(field) {
				s.env.warnf("column %q is read as text, because %s; see the options types, null_values and skip_rows", column.name, why)
			}
		}
		if err == nil {
			column.spelling, err = column.guess.spellingFor(field, habits)
		}
		if err != nil {
			return nil, fmt.Errorf("column %q: %w", column.name, err)
		}
		column.index, fields = len(fields), append(fields, field)
	}
	return fields, nil
}

// keepText is for what looks like numbers in cells that a workbook marks as
// text. Whole ones are most likely codes, and 1.10 may be a version.
func (s *tableSource) keepText(column *tableColumn) arrow.Field {
	if column.guess.marked.value != "" {
		s.env.warnf("column %q is read as text, because its cells are text in the workbook; set the option types to convert them", column.name)
	}
	return textField(column.name)
}

// tablePart is the second reading of a file.
type tablePart struct {
	*tableSource
	file   tableFile
	table  *table
	out    []tableOutput
	buffer []byte
}

// tableOutput collects one column of the schema.
type tableOutput struct {
	*records.Appender
	field arrow.Field
	cell  int // its place in the file's rows, or -1
	spelling
	isText, isNumber, isCalendar bool
}

func (s *tableSource) open(index int) (part, error) {
	p := &tablePart{tableSource: s, file: s.files[index], buffer: make([]byte, 0, 128)}
	for _, field := range s.schema.Fields() {
		out := tableOutput{Appender: records.NewAppender(field), field: field, cell: -1}
		out.isText, out.isNumber, out.isCalendar = records.IsPlainText(field), records.IsNumber(field), records.IsCalendar(field)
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
	text := value
	switch {
	case value == nil:
		out.Null()
		return nil
	case r.cells[out.cell].kind > textCell:
	case out.isNumber:
		if plain, _, ok := out.style.plain(p.buffer, value); ok {
			text = plain
		} else if out.style == decimalComma && bytes.ContainsRune(value, '.') {
			return fmt.Errorf("the value %.60q is not a number with a decimal comma", value)
		}
	case out.isCalendar:
		text = out.order.standard(p.buffer, value)
	}
	if err := out.Parse(text); err != nil {
		return fmt.Errorf("the value %.60q %w, and the column is %s", value, err, records.TypeName(out.field))
	}
	return nil
}
