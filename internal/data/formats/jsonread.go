package formats

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/bitutil"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
)

func readJSON(ctx context.Context, env Env, files []file, options ReadOptions) (array.RecordReader, error) {
	rows := shape{spellings: map[string]string{}}
	err := rows.survey(ctx, files, options)
	if errors.Is(err, errTwoSpellings) {
		rows = shape{}
		err = rows.survey(ctx, files, options)
	}
	if err != nil {
		return nil, err
	}
	if path := rows.envelope(); path != "" && options.Records == "" && rows.count <= len(files) {
		env.warnf("%s is read as one row; if its rows are those of %q, set records: %[2]s", files[0].name(), path)
	}
	fields := rows.fields()
	for i, field := range fields {
		if at := indexOf(options.Types, field.Name); at >= 0 {
			fields[i].Type, fields[i].Metadata = options.Types[at].Type, options.Types[at].Metadata
		} else if rows.members[field.Name].mixed() {
			env.warnf("column %q is read as %s, because its values are of several kinds; set its type in types", field.Name, records.TypeName(field))
		}
	}
	// Rows leave out keys as they please, so a declared column may be in none.
	for _, field := range options.Types {
		if indexOf(fields, field.Name) < 0 {
			fields = append(fields, field)
		}
	}
	if len(fields) == 0 {
		env.warnf("%s has no rows, and so no columns; declare them in types, or follow this node with stop_if_empty", files[0].name())
	}
	schema, err := withPartitions(fields, files, options.Types)
	if err != nil {
		return nil, err
	}
	return &stream{schema: schema, parts: len(files), open: func(index int) (part, error) {
		text, err := openJSON(files[index], options)
		if err != nil {
			return nil, err
		}
		root := newJSONColumn(arrow.Field{Type: arrow.StructOf(schema.Fields()...)}, env)
		root.file = files[index]
		if rows.spellings != nil {
			for key := range rows.members {
				root.byKey[key] = root.byKey[rows.spellings[engine.Fold(key)]]
			}
		}
		return &jsonPart{ctx, env.Memory, schema, text, root}, nil
	}}, nil
}

func (s *shape) survey(ctx context.Context, files []file, options ReadOptions) (err error) {
	for i := 0; i < len(files) && err == nil; i++ {
		err = surveyJSON(ctx, files[i], options, s)
	}
	return err
}

func surveyJSON(ctx context.Context, f file, options ReadOptions, s *shape) error {
	rows, err := openJSON(f, options)
	if err != nil {
		return err
	}
	defer rows.close()
	for n := 0; n%recordRows != 0 || ctx.Err() == nil; n++ {
		object, err := rows.next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		s.count++
		if err := s.add(object, 0); err != nil {
			return rows.errorf("%w", err)
		}
	}
	return context.Cause(ctx)
}

// jsonPart is the second reading of a file.
type jsonPart struct {
	ctx    context.Context
	memory memory.Allocator
	schema *arrow.Schema
	rows   *jsonFile
	root   *jsonColumn
}

func (p *jsonPart) close() { p.rows.close() }

func (p *jsonPart) next() (arrow.Record, error) {
	for size := 0; p.root.len() < recordRows && size < recordBytes; {
		object, err := p.rows.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if err := p.root.append(object); err != nil {
			return nil, p.rows.errorf("%w", err)
		}
		size += len(object) + 8*len(p.root.children)
	}
	rows := p.root.len()
	if err := context.Cause(p.ctx); err != nil || rows == 0 {
		return nil, err
	}
	p.root.valid = p.root.valid[:0]
	return recordOf(p.schema, p.root.takeChildren(p.memory), rows), nil
}

// jsonColumn collects JSON values as a scalar column, a list or a struct.
type jsonColumn struct {
	field      arrow.Field
	scalar     *records.Appender
	raw        bool // the scalars are JSON text
	isCalendar bool

	valid    []bool
	ends     []int32
	children []*jsonColumn
	byKey    map[string]*jsonColumn
	file     file // whose folders fill the members that a row lacks
}

func newJSONColumn(field arrow.Field, env Env) *jsonColumn {
	c := &jsonColumn{field: field}
	switch kind := field.Type.(type) {
	case *arrow.ListType:
		c.children = []*jsonColumn{newJSONColumn(records.ItemOf(field), env)}
	case *arrow.StructType:
		c.byKey = map[string]*jsonColumn{}
		for _, member := range kind.Fields() {
			c.byKey[member.Name] = newJSONColumn(member, env)
			c.children = append(c.children, c.byKey[member.Name])
		}
	default:
		c.scalar, c.raw = records.NewAppender(field), records.LogicalOf(field) == records.JSON
		c.scalar.Zone, c.isCalendar = env.Zone, records.IsCalendar(field)
	}
	return c
}

func (c *jsonColumn) len() int {
	if c.scalar != nil {
		return c.scalar.Len()
	}
	return len(c.valid)
}

func (c *jsonColumn) append(value []byte) (err error) {
	kind := kindOf(value)
	switch {
	case c.scalar != nil:
		return c.appendScalar(value, kind)
	case kind == jsonObject && c.byKey != nil:
		err = eachMember(value, c.appendMember)
	case kind == jsonArray && c.byKey == nil:
		err = eachItem(value, c.children[0].append)
	case kind != 0:
		return fmt.Errorf("the value %.60s is not %s", value, records.TypeName(c.field))
	}
	c.valid = append(c.valid, kind != 0)
	if c.byKey == nil {
		c.ends = append(c.ends, int32(c.children[0].len()))
		return err
	}
	for _, child := range c.children {
		switch {
		case child.len() == c.len() || err != nil:
		case child.scalar != nil:
			err = c.file.fillPartition(child.scalar, child.field.Name)
		default:
			err = child.append([]byte("null"))
		}
	}
	return err
}

func (c *jsonColumn) appendMember(key, value []byte) (err error) {
	switch child := c.byKey[string(key)]; {
	case child == nil:
		err = errors.New("it is not among the columns; did the file change while it was read?")
	case child.len() > c.len():
		err = errors.New("one object has it twice")
	default:
		err = child.append(value)
	}
	if err != nil {
		return fmt.Errorf("key %q: %w", key, err)
	}
	return nil
}

func (c *jsonColumn) appendScalar(value []byte, kind jsonKind) (err error) {
	text := value
	if kind == 0 {
		c.scalar.Null()
		return nil
	} else if kind == jsonText && !c.raw {
		if text, err = unquoteJSON(value); err != nil {
			return err
		}
	}
	if c.isCalendar {
		text = yearFirst.standard(nil, text)
	}
	if err := c.scalar.Parse(text); err != nil {
		return fmt.Errorf("the value %.60s %w, and the column is %s", value, err, records.TypeName(c.field))
	}
	return nil
}

func (c *jsonColumn) takeChildren(mem memory.Allocator) (columns []arrow.Array) {
	for _, child := range c.children {
		columns = append(columns, child.take(mem))
	}
	return columns
}

// take returns the values as an array, and starts afresh.
func (c *jsonColumn) take(mem memory.Allocator) arrow.Array {
	if c.scalar != nil {
		return c.scalar.Take(mem)
	}
	validity := make([]byte, (len(c.valid)+7)/8)
	for i, valid := range c.valid {
		bitutil.SetBitTo(validity, i, valid)
	}
	buffers := []*memory.Buffer{memory.NewBufferBytes(validity)}
	if c.byKey == nil {
		buffers = append(buffers, memory.NewBufferBytes(arrow.Int32Traits.CastToBytes(append([]int32{0}, c.ends...))))
	}
	var children []arrow.ArrayData
	for _, child := range c.takeChildren(mem) {
		defer child.Release()
		children = append(children, child.Data())
	}
	data := array.NewData(c.field.Type, len(c.valid), buffers, children, len(c.valid)-bitutil.CountSetBits(validity, 0, len(c.valid)), 0)
	defer data.Release()
	c.valid, c.ends = c.valid[:0], c.ends[:0]
	return array.MakeFromData(data)
}
