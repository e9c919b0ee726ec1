package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow/array"
)

// Exec runs trusted statements, and returns the number of rows that the last one
// wrote. Every later query sees the tables and views that they make, so they are
// for an engine that is not shared with other nodes.
func (e *Engine) Exec(ctx context.Context, sql string) (int64, error) {
	c, err := e.connect()
	if err != nil {
		return 0, err
	}
	defer c.close()
	defer c.interruptOn(ctx)()
	rows, err := c.change(sql)
	if err != nil {
		return 0, (&Relation{engine: e, ctx: ctx}).explain(err)
	}
	return rows, nil
}

// Keep stores a stream as a table, which spills to disk like other work, and
// returns the number of its rows. The name is SQL.
func (e *Engine) Keep(ctx context.Context, table string, rows array.RecordReader) (int64, error) {
	r, err := e.Select(ctx, Step{SQL: "SELECT * FROM kept", Trusted: true}, Input{Names: []string{"kept"}, Rows: rows})
	if err != nil {
		return 0, err
	}
	defer r.Release()
	var count int64
	sql, err := r.start()
	if err == nil {
		count, err = r.conn.write(fmt.Sprintf("CREATE TABLE %s AS %s", table, sql))
	}
	r.finish(err)
	return count, r.err
}

// Tables vets a user's SELECT as [Engine.Select] would, but lets it name any
// table, and returns the parts of each name. The caller must refuse a name that
// it does not define, unless mayBeCommon says that it stands after a WITH.
func (e *Engine) Tables(sql string) (names [][]string, mayBeCommon func(name string) bool, err error) {
	c, err := e.connect()
	if err != nil {
		return nil, nil, err
	}
	defer c.close()
	parsed, err := c.parse(sql)
	if err != nil {
		return nil, nil, err
	}
	parsed.each(func(o object, _ string, _ object) {
		if o.text("type") != "BASE_TABLE" {
			return
		}
		var path []string
		for _, part := range o.child("qualified_name").list("path") {
			path = append(path, fmt.Sprint(part))
		}
		// DuckDB would take such a name for a file.
		if strings.ContainsAny(strings.Join(path, ""), `./\:`) {
			err = errors.New("SQL reads only tables, and " + strings.Join(path, ".") + " looks like a file\nmake a table of it with CREATE EXTERNAL TABLE")
		}
		names, o["type"] = append(names, path), "EMPTY"
	})
	if err == nil {
		err = parsed.guard(nil)
	}
	common := parsed.commonTables()
	slices.SortFunc(names, slices.Compare)
	return slices.CompactFunc(names, slices.Equal), func(name string) bool { return common[Fold(name)] != nil }, err
}
