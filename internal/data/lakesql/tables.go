package lakesql

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/delta"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
)

func exists(name script.Name) error {
	return fmt.Errorf("the table %s exists already\nwrite CREATE OR REPLACE, or IF NOT EXISTS", name)
}

func (s *statement) create(c script.CreateTable) error {
	lake := s.Tables
	if c.Temporary {
		if lake = s.temporary; c.Name.Dataset != "" {
			return fmt.Errorf("a temporary table has no dataset\ncall it %s", c.Name.Table)
		}
	}
	at, err := s.placeIn(lake, c.Name)
	if err != nil {
		return err
	}
	operation := "CREATE TABLE"
	switch isExternal, err := s.open(at); {
	case err != nil:
		return err
	case !isExternal && s.tx.Base == nil:
	case c.Existing == script.Keep:
		s.outcome = Outcome{Operation: operation, Table: c.Name.String()}
		return nil
	case isExternal:
		return fmt.Errorf("%s is an external table\ndrop it first, with DROP EXTERNAL TABLE", c.Name)
	case c.Existing == script.Refuse:
		return exists(c.Name)
	default:
		operation = "CREATE OR REPLACE TABLE"
	}
	if len(c.Columns) == 0 {
		schema, err := s.schemaOf(c.Query)
		if err != nil {
			return err
		}
		c.Columns = schema.Fields()
	}
	schema := noted(c.Columns)
	if err := s.tx.Define(schema, c.PartitionBy); err != nil {
		return err
	}
	if c.Query != "" {
		operation += " AS SELECT"
		if err := s.addInto(schema, script.Into{}, c.Query); err != nil {
			return err
		}
	}
	return s.commit(operation, c.Name)
}

func (s *statement) insert(i script.Insert) error {
	schema, err := s.Columns(i.Name)
	if err != nil {
		return err
	}
	if err := s.addInto(schema, i.Into, i.Query); err != nil {
		return err
	}
	return s.commit("INSERT", i.Name)
}

func (s *statement) addInto(table *arrow.Schema, into script.Into, query string) error {
	view := s.freshName() // which is parsed once, and tells apart columns of one name
	if _, err := s.make("VIEW", view, query); err != nil {
		return err
	}
	given, err := s.schemaOf("FROM " + view)
	if err != nil {
		return err
	}
	values, err := assign(table, into, engine.Names(given))
	if err != nil {
		return err
	}
	s.outcome.Inserted, err = s.add("SELECT " + rowOf(table, values, view, "") + " FROM " + view)
	return err
}

func (s *statement) add(query string) (int64, error) {
	rows, err := s.query(query)
	if err != nil {
		return 0, err
	}
	defer rows.Release()
	return s.tx.Add(s.ctx, rows)
}

// assign returns, for each column of a table, the name of the value that it takes, or "".
func assign(table *arrow.Schema, into script.Into, values []string) ([]string, error) {
	columns := into.Columns
	switch {
	case into.ByName, into.Alike && len(values) == table.NumFields() && !slices.ContainsFunc(values, func(name string) bool { return engine.Index(table, name) < 0 }):
		columns = values
	case columns == nil:
		columns = engine.Names(table)
	}
	if len(columns) != len(values) {
		return nil, fmt.Errorf("%s cannot fill %s: %s", units.Count(len(values), "value"), units.Count(len(columns), "column"), strings.Join(columns, ", "))
	}
	taken := make([]string, table.NumFields())
	for i, name := range columns {
		at, err := engine.Find(table, name)
		if err != nil {
			return nil, err
		} else if taken[at] != "" {
			return nil, fmt.Errorf("column %q is given twice", name)
		}
		taken[at] = values[i]
	}
	return taken, nil
}

// rowOf is the select list of a table's row. A column that takes no value from
// the new relation has that of the old one or, if there is none, NULL.
func rowOf(table *arrow.Schema, values []string, newRelation, oldRelation string) string {
	items := make([]string, len(values))
	for i, field := range table.Fields() {
		name := engine.Name(field.Name)
		switch {
		case values[i] != "":
			items[i] = newRelation + "." + engine.Name(values[i])
		case oldRelation != "":
			items[i] = oldRelation + "." + name
		default:
			items[i] = "CAST(NULL AS " + typeSQL(field) + ")"
		}
		if field.Type.ID() == arrow.TIME64 { // which Delta would take for any text
			items[i] = "CAST(" + items[i] + " AS TIME)"
		}
		items[i] += " AS " + name
	}
	return strings.Join(items, ", ")
}

func (s *statement) truncate(name script.Name) error {
	if _, err := s.Columns(name); err != nil {
		return err
	}
	s.tx.Depend()
	for i := range s.tx.Base.Files {
		if err := s.tx.Remove(i); err != nil {
			return err
		}
	}
	s.outcome.Deleted, _ = s.tx.Base.Rows()
	return s.commit("TRUNCATE", name)
}

func (s *statement) drop(d script.Drop) error {
	if d.Name.Table == "" {
		return s.dropDataset(d)
	}
	at, err := s.locate(d.Name)
	if err != nil {
		return err
	}
	if _, err := s.permit(at); err != nil {
		return err
	}
	s.outcome = Outcome{Operation: "DROP TABLE", Table: d.Name.String(), Changed: true}
	isExternal, err := hasRecord(s.ctx, at.folder)
	switch {
	case err != nil:
	case isExternal:
		s.outcome.Operation = "DROP EXTERNAL TABLE"
		return errors.Join(s.forget(at.name), at.folder.Delete(s.ctx, recordFile))
	case !d.External:
		err = at.table.Drop(s.ctx)
	default:
		if _, err = at.table.Snapshot(s.ctx); err == nil {
			return fmt.Errorf("%s is not an external table\nDROP TABLE deletes it with its rows", d.Name)
		}
	}
	if !errors.Is(err, delta.ErrNoTable) {
		return err
	}
	if s.outcome.Changed = false; d.IfExists {
		return nil
	}
	return s.missing(d.Name)
}

func (s *statement) dropDataset(d script.Drop) error {
	tables, err := s.list(d.Name.Dataset)
	if err != nil {
		return err
	} else if len(tables) > 0 && !d.Cascade {
		return fmt.Errorf("the schema %s holds %s, such as %s\nadd CASCADE to drop them too", d.Name.Dataset, units.Count(len(tables), "table"), tables[0].name)
	}
	for _, table := range tables {
		if err := s.drop(script.Drop{Name: table.name, IfExists: true}); err != nil {
			return err
		}
	}
	s.outcome = Outcome{Operation: "DROP SCHEMA", Table: d.Name.Dataset, Changed: len(tables) > 0}
	return nil
}
