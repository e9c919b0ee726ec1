package core

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// Defaults fills in what a session leaves unset.
func Defaults(session db.Session) db.Session {
	session.Zone = cmp.Or(session.Zone, time.UTC)
	if session.Memory == nil {
		session.Memory = memory.DefaultAllocator
	}
	return session
}

type conn struct {
	Engine
	session db.Session
	sql     Standard
	// filtered has the table that Since last looked at, for the read that follows.
	filtered map[string]*target
	// ledgers has the name of each table's ledger, once the table has been looked up.
	ledgers map[string]string
}

// NewConn gives an engine's connection the shared logic.
func NewConn(engine Engine, session db.Session) db.Conn {
	return &conn{Engine: engine, session: Defaults(session), sql: Standard{engine.Dialect()}}
}

func (c *conn) Exec(ctx context.Context, sql string) (int64, error) {
	return c.execute(ctx, c.Dialect().Statements(sql))
}

func (c *conn) execute(ctx context.Context, statements []string) (total int64, err error) {
	for i, sql := range statements {
		changed, err := c.Statement(ctx, sql)
		if err != nil && len(statements) > 1 {
			return total, fmt.Errorf("statement %d of %d: %w", i+1, len(statements), err)
		} else if err != nil {
			return total, err
		}
		total += changed
	}
	return total, nil
}

// target is a table that a user named. It has no columns if it is missing.
type target struct {
	Table
	name   TableName
	quoted string
	exists bool
}

func (c *conn) Resolve(ctx context.Context, table string) (string, error) {
	found, err := c.locate(ctx, table)
	if err != nil {
		return "", err
	}
	return found.quoted, found.mustExist()
}

func (t *target) mustExist() error {
	if !t.exists {
		return fmt.Errorf("%w: %s", db.ErrNoTable, t.name)
	}
	return nil
}

// locate finds a table's real name.
func (c *conn) locate(ctx context.Context, typed string) (*target, error) {
	parts, err := c.Dialect().ParseName(typed)
	if err != nil {
		return nil, err
	}
	tables, name, err := c.Tables(ctx, parts)
	if err != nil {
		return nil, err
	}
	matches := func(equal func(part sqltext.NamePart, name string) bool) []TableName {
		return slices.DeleteFunc(slices.Clone(tables), func(table TableName) bool {
			last := len(parts) - 1
			return !equal(parts[last], table.Name) || last > 0 && table.Schema != "" && parts[last-1].Text != "" && !equal(parts[last-1], table.Schema)
		})
	}
	found := matches(func(part sqltext.NamePart, name string) bool { return part.Text == name })
	if len(found) == 0 {
		found = matches(PartMatches)
		if len(found) > 1 {
			return nil, fmt.Errorf("table %s could be %s: spell it as one of them", typed, joinEach(found, " or ", TableName.String))
		}
	}
	if len(found) > 0 {
		name = found[0]
	}
	return &target{name: name, quoted: name.Quoted(c.Dialect()), exists: len(found) > 0}, nil
}

// PartMatches reports whether part of a typed name can mean a real one.
func PartMatches(part sqltext.NamePart, name string) bool {
	return part.Text == name || !part.Quoted && strings.EqualFold(part.Text, name)
}

// inspect finds a table and its columns.
func (c *conn) inspect(ctx context.Context, typed string) (*target, error) {
	found, err := c.locate(ctx, typed)
	if err != nil || !found.exists {
		return found, err
	}
	table, err := c.Inspect(ctx, found.name)
	if err != nil {
		return nil, err
	}
	found.Table = *table
	return found, nil
}

// findName returns the index of name in names: spelled exactly, or else in any
// letter case. It is -1 if there is none.
func findName(names []string, name string) (int, error) {
	found := slices.Index(names, name)
	if found >= 0 {
		return found, nil
	}
	for i, other := range names {
		if !strings.EqualFold(other, name) {
			continue
		}
		if found >= 0 {
			return -1, fmt.Errorf("column %q could be %q or %q: spell it as one of them", name, names[found], other)
		}
		found = i
	}
	return found, nil
}

func namesOf(columns []Column) []string {
	return mapEach(columns, func(c Column) string { return c.Name })
}

// needName is findName for a column that must be in a place, such as "table orders".
func needName(names []string, name, place string) (int, error) {
	i, err := findName(names, name)
	if i >= 0 || err != nil {
		return i, err
	}
	if nearest := suggest.Nearest(name, names); nearest != "" {
		return i, fmt.Errorf("there is no column %q in %s; did you mean %q?", name, place, nearest)
	}
	return i, fmt.Errorf("there is no column %q in %s", name, place)
}

func (t *target) column(name string) (Column, error) {
	i, err := needName(namesOf(t.Columns), name, "table "+t.name.String())
	if err != nil {
		return Column{}, err
	}
	return t.Columns[i], nil
}

// ref writes a column of the table with an alias.
func (c *conn) ref(alias string, column Column) string {
	return alias + "." + c.Dialect().QuoteName(column.Name)
}

// fetch returns a small result as values. Columns are cast to the given fields,
// as far as there are any, since some engines lose the type of an aggregate.
func (c *conn) fetch(ctx context.Context, sql string, fields ...arrow.Field) ([][]any, error) {
	rows, err := c.Select(ctx, sql)
	if err != nil {
		return nil, err
	}
	defer rows.Release()
	var result [][]any
	for rows.Next() {
		record, err := c.castTo(rows.Record(), fields)
		if err != nil {
			return nil, err
		}
		for row := range int(record.NumRows()) {
			cells := make([]any, record.NumCols())
			for i, column := range record.Columns() {
				cells[i] = records.Cell(record.Schema().Field(i), column, row)
			}
			result = append(result, cells)
		}
		record.Release()
	}
	return result, rows.Err()
}

// castTo gives the first columns of a record the types of fields.
func (c *conn) castTo(record arrow.Record, fields []arrow.Field) (arrow.Record, error) {
	all := record.Schema().Fields()
	copy(all, fields)
	return build(all, record.NumRows(), func(i int) (arrow.Array, error) {
		caster, err := records.NewCaster(record.Schema().Field(i), all[i], records.CastRules{Zone: c.session.Zone})
		if err != nil {
			return nil, fmt.Errorf("column %q: %w", all[i].Name, err)
		}
		column, err := caster.Cast(c.session.Memory, record.Column(i))
		if err != nil {
			return nil, fmt.Errorf("in column %q %w", all[i].Name, err)
		}
		return column, nil
	})
}
