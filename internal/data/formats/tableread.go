package formats

import (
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
	last := &lastRow{blanks: make([]int, len(l.names))}
	limit := min(keptTexts, allKeptTexts/len(s.columns))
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
			g, value := &surveyed.columns[i].guess, grid.value(c, false)
			if value == nil {
				last.blanks[i]++
				g.blanks = g.blanks || grid.value(c, true) != nil
				continue
			}
			g.addCell(value, c.kind, grid.at(r.line))
			if g.odds+g.codes == 0 {
				text := value
				if len(c.text) > len(value) {
					text = grid.value(c, true)
				}
				g.written.padded = g.written.padded || len(text) > len(value)
				g.written.keep(text, c.kind, limit)
			}
		}
		last.keep(r, grid)
	}
	if grid.emptyRows > 0 {
		s.env.warnf("%s: empty rows were left out: %d; set the option empty_rows: keep to read them as NULLs", f.name(), grid.emptyRows)
	}
	return s.checkTotals(surveyed, last)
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
		field, err := s.settle(column, habits)
		if err != nil {
			return nil, fmt.Errorf("column %q: %w", column.name, err)
		}
		column.index, fields = len(fields), append(fields, field)
	}
	return fields, nil
}

// settle returns a column's field, and sets its spelling.
func (s *tableSource) settle(column *tableColumn, h habits) (field arrow.Field, err error) {
	g := &column.guess
	if at := indexOf(s.options.Types, column.name); at >= 0 {
		field = textField(column.name)
		field.Type, field.Metadata = s.options.Types[at].Type, s.options.Types[at].Metadata
		column.spelling, err = g.spellingFor(field, h)
		return field, err
	} else if s.options.AllText {
		return textField(column.name), nil
	} else if g.texts == g.seen && g.seen > 0 && (g.allNumbers(decimalPoint) || g.allNumbers(decimalComma) || g.booleans == g.seen) {
		return s.keepText(column), nil
	}
	if field, err = g.field(column.name, h); err != nil {
		return field, err
	}
	if g.mayBeCodes(h) {
		s.env.warnf("column %q is read as text, because nothing shows that %q has separators of thousands; set the option types to say which it is", column.name, g.marked.value)
	} else if why := g.surprise(); why != "" && records.IsPlainText(field) {
		s.env.warnf("column %q is read as text, because %s; see the options types, null_values and skip_rows", column.name, why)
	}
	if column.spelling, err = g.spellingFor(field, h); err != nil {
		return field, err
	}
	if pair, found := g.written.versions(field, column.spelling); found {
		s.env.warnf("column %q has both %s and %s, so each number keeps its own places; set the option types to make it a string or a decimal", column.name, pair[0], pair[1])
		field = records.DecimalField(column.name, 0, 0)
	}
	return g.written.noted(field, column.spelling), nil
}

// keepText is for what looks like numbers in cells that a workbook marks as
// text. Whole ones are most likely codes, and 1.10 may be a version.
func (s *tableSource) keepText(column *tableColumn) arrow.Field {
	if column.guess.marked.value != "" {
		s.env.warnf("column %q is read as text, because its cells are text in the workbook; set the option types to convert them", column.name)
	}
	return textField(column.name)
}
