package lakesql

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/data/delta"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
	"github.com/starflow-etl/starflow/internal/data/store"
	"github.com/starflow-etl/starflow/nodes"
)

// The columns that tell where a row of a target is.
const fileColumn, rowColumn = "starflow_file", "starflow_row"

// reading is a Delta table as one statement reads it.
type reading struct {
	script.Table
	name     script.Name
	snapshot *delta.Snapshot
}

// place is where a table is, or would be.
type place struct {
	name   script.Name
	folder store.Store
	table  *delta.Table
}

// permit asks whether the table at a place may be changed.
func (r *runner) permit(at place) ([]nodes.LedgerChange, error) {
	if r.Permit == nil || at.name.Dataset == "" && at.folder.Location("") == r.temporary.Store.Location(at.name.Table) {
		return nil, nil
	}
	isExternal, err := hasRecord(r.ctx, at.folder)
	if err != nil {
		return nil, err
	}
	return r.Permit(at.table, isExternal)
}

// locate prefers a temporary table to one of the lake's.
func (r *runner) locate(name script.Name) (place, error) {
	if name.Dataset == "" {
		own, err := r.placeIn(r.temporary, name)
		if err != nil {
			return own, err
		}
		if _, err := own.table.Snapshot(r.ctx); !errors.Is(err, delta.ErrNoTable) {
			return own, err
		}
	}
	return r.placeIn(r.Tables, name)
}

func (r *runner) placeIn(lake delta.Lake, name script.Name) (_ place, err error) {
	if _, err := delta.Folder(name.String()); err != nil {
		return place{}, err
	}
	if name.Dataset != "" {
		if name.Dataset, err = r.spelling(lake.Store, "", name.Dataset); err != nil {
			return place{}, err
		}
	}
	if name.Table, err = r.spelling(lake.Store, name.Dataset, name.Table); err != nil {
		return place{}, err
	}
	folder := lake.Store.Sub(path.Join(name.Dataset, name.Table))
	return place{name, folder, delta.Open(lake.Env, folder)}, nil
}

// spelling returns the name of the folder that a name means.
func (r *runner) spelling(lake store.Store, parent, name string) (string, error) {
	if !r.anyCase {
		return name, nil
	}
	children, err := lake.Children(r.ctx, parent)
	found := name
	for _, child := range children {
		if base := path.Base(child.Key); base == name {
			return name, nil
		} else if strings.EqualFold(base, name) {
			found = base
		}
	}
	return found, err
}

// Engine is for script.Catalog.
func (s *statement) Engine() *engine.Engine { return s.engine }

// Table is for script.Catalog.
func (s *statement) Table(name script.Name) (script.Table, error) {
	at, err := s.locate(name)
	if err != nil {
		return script.Table{}, err
	}
	if read, ok := s.read[at.table.Location()]; ok {
		return read.Table, nil
	}
	snapshot, err := at.table.Snapshot(s.ctx)
	if errors.Is(err, delta.ErrNoTable) {
		table, err := s.external(at)
		if err == nil {
			s.columns = append(s.columns, engine.Names(table.Schema)...)
		}
		return table, err
	} else if err != nil {
		return script.Table{}, err
	}
	table, err := s.view(snapshot, delta.Scan{Only: []int{}}) // until it is known which files the statement needs
	s.read[at.table.Location()] = reading{table, name, snapshot}
	return table, err
}

// Target is for script.Catalog.
func (s *statement) Target(name script.Name) (script.Table, error) {
	if _, err := s.Columns(name); err != nil {
		return script.Table{}, err
	}
	s.tx.Depend()
	return s.view(s.tx.Base, delta.Scan{FileColumn: fileColumn, RowColumn: rowColumn})
}

// Columns is for script.Catalog. It begins the statement's transaction.
func (s *statement) Columns(name script.Name) (*arrow.Schema, error) {
	if s.tx == nil {
		at, err := s.locate(name)
		if err != nil {
			return nil, err
		}
		if isExternal, err := s.open(at); err != nil {
			return nil, err
		} else if isExternal {
			return nil, fmt.Errorf("%s is an external table, which cannot be changed\nchange its files, or copy it with CREATE TABLE … AS", name)
		} else if s.tx.Base == nil {
			return nil, s.missing(name)
		}
	}
	return declared(s.tx.Base.Schema()), nil
}

// open begins the statement's transaction, unless the name is an external table's.
func (s *statement) open(at place) (isExternal bool, err error) {
	if isExternal, err = hasRecord(s.ctx, at.folder); isExternal || err != nil {
		return isExternal, err
	}
	s.target = at
	s.tx, err = at.table.Begin(s.ctx)
	return false, err
}

func (s *statement) view(snapshot *delta.Snapshot, scan delta.Scan) (script.Table, error) {
	table := script.Table{Relation: s.freshName(), Schema: declared(snapshot.Schema())}
	s.columns = append(s.columns, engine.Names(table.Schema)...)
	sql, err := s.rowsOf(table, snapshot, scan)
	if err == nil {
		_, err = s.make("VIEW", table.Relation, sql)
	}
	return table, err
}

// plan plans a statement, and gives the views of the tables that it reads the files that its query may need.
func (s *statement) plan(plan script.Plan) (script.Statement, error) {
	planned, err := plan(s)
	if err != nil {
		return nil, err
	}
	var query string
	switch planned := planned.(type) {
	case script.Select:
		query = planned.SQL
	case script.CreateTable:
		query = planned.Query
	case script.Insert:
		query = planned.Query
	}
	for _, read := range s.read {
		where, err := s.engine.Conditions(query, []string{read.Relation, read.name.Table}, read.Schema)
		if err != nil {
			return nil, err
		}
		where = slices.DeleteFunc(where, func(c engine.Condition) bool { // whose statistics are those of text
			return read.Schema.Field(engine.Index(read.Schema, c.Column)).Type.ID() == arrow.TIME64
		})
		sql, err := s.rowsOf(read.Table, read.snapshot, delta.Scan{Where: where})
		if err == nil {
			_, err = s.engine.Exec(s.ctx, fmt.Sprintf("CREATE OR REPLACE VIEW %s AS %s", read.Relation, sql))
		}
		if err != nil {
			return nil, err
		}
	}
	return planned, nil
}

func (s *statement) rowsOf(table script.Table, snapshot *delta.Snapshot, scan delta.Scan) (string, error) {
	sql, err := snapshot.SQL(s.ctx, scan)
	for _, field := range table.Schema.Fields() {
		if field.Type.ID() == arrow.TIME64 {
			sql = fmt.Sprintf("SELECT * REPLACE (CAST(%s AS TIME) AS %[1]s) FROM (%s)", engine.Name(field.Name), sql)
		}
	}
	return sql, err
}

// listed is a table of the lake.
type listed struct {
	name     script.Name
	external bool
}

// list returns the tables of a dataset or, given "", of the whole lake.
func (r *runner) list(dataset string) (tables []listed, err error) {
	lake := r.Tables
	if dataset != "" {
		if _, err := delta.Folder(dataset); err != nil {
			return nil, err
		} else if dataset, err = r.spelling(lake.Store, "", dataset); err != nil {
			return nil, err
		}
		lake.Store = lake.Store.Sub(dataset)
	}
	names, err := lake.Tables(r.ctx)
	if err != nil {
		return nil, err
	}
	externals, err := Externals(r.ctx, lake.Store)
	for i, name := range slices.Concat(names, externals) {
		table := listed{script.Name{Dataset: dataset, Table: name}, i >= len(names)}
		if before, after, ok := strings.Cut(name, "."); ok && dataset == "" {
			table.name = script.Name{Dataset: before, Table: after}
		}
		tables = append(tables, table)
	}
	return tables, err
}

// Listing is for script.Catalog.
func (s *statement) Listing(dataset string) (string, error) {
	tables, err := s.list(dataset)
	rows := "('', '', '')" // VALUES needs a row
	for _, table := range tables {
		kind := "BASE TABLE"
		if table.external {
			kind = "EXTERNAL"
		}
		rows += fmt.Sprintf(", (%s, %s, '%s')", engine.Text(table.name.Dataset), engine.Text(table.name.Table), kind)
	}
	return "SELECT * FROM (VALUES " + rows + ") t(table_schema, table_name, table_type) WHERE table_type <> ''", err
}

func (r *runner) missing(name script.Name) error {
	tables, _ := r.list("") // without them, the error stands as it is
	var names []string
	for _, table := range tables {
		if names = append(names, table.name.String()); name.Dataset == "" && table.name.Table == name.Table {
			return fmt.Errorf("there is no table %s in the lake\ndid you mean %s?", name, table.name)
		}
	}
	if nearest := suggest.Nearest(name.String(), names); nearest != "" {
		return fmt.Errorf("there is no table %s in the lake\ndid you mean %s?", name, nearest)
	}
	return fmt.Errorf("there is no table %s in the lake\nif another node makes it, name that node in this one's after", name)
}
