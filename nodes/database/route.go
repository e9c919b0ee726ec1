package database

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/pipe"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// distributes reports whether each of the load's databases commits alone.
func (l *load) distributes() bool { return l.many || l.RouteBy != "" }

// checkTargets refuses two targets that rows could not tell apart, or that would overwrite each other.
func (l *load) checkTargets(task builtin.Task) error {
	listed, err := l.endpoint.Databases(task)
	byName, byPlace := map[string]connstr.Source{}, map[string]connstr.Source{}
	for _, database := range listed {
		if first, taken := byName[database.Name]; taken && l.RouteBy != "" {
			return fmt.Errorf("two targets are named %q (%s and %s), so route_by cannot tell them apart\n"+
				"add a Name= key to each, or use a dict from name to connection", database.Name, first.Config, database.Config)
		}
		if first, taken := byPlace[database.Config.Identity()]; taken {
			return fmt.Errorf("the targets %q and %q are one database, whose table would be written twice\nlist it once", first.Name, database.Name)
		}
		byName[database.Name], byPlace[database.Config.Identity()] = database, database
	}
	return err
}

// distribute sets all the rows aside, so that none is written unless each has a target.
func (l *load) distribute(ctx context.Context, task builtin.Task) error {
	rows := task.Inputs()[0]
	r, err := l.newRouter(task, rows.Schema())
	if err != nil {
		return err
	}
	work := l.distribution(l.into)
	work.Rows, work.Release = r.rowsOf, r.shelf.Close
	if err := task.Distribute(ctx, work); err != nil {
		return err
	}
	for rows.Next() {
		if err := r.add(rows.Record()); err != nil {
			return err
		}
	}
	return rows.Err()
}

// into is the load that writes to one of the targets.
func (l *load) into(database connstr.Source) nodes.Node {
	one := *l
	one.narrow(database)
	one.RouteBy, one.Keys = "", l.keysAtTarget()
	return &one
}

// keysAtTarget leave out route_by, as the rows do.
func (l *load) keysAtTarget() []string {
	return slices.DeleteFunc(slices.Clone(l.Keys), func(key string) bool { return strings.EqualFold(key, l.RouteBy) })
}

// router sorts rows by their targets.
type router struct {
	task  builtin.Task
	shelf *pipe.Shelf
	// at is the place of route_by, or -1 where every target gets every row. schema is without that column.
	at     int
	schema *arrow.Schema
	known  map[string]bool
}

func (l *load) newRouter(task builtin.Task, schema *arrow.Schema) (*router, error) {
	r := &router{task: task, shelf: pipe.NewShelf(task.Run().Memory, task.Run().TempDir), at: -1, schema: schema, known: map[string]bool{}}
	if l.RouteBy == "" {
		return r, nil
	}
	r.at = builtin.ColumnIndex(schema, l.RouteBy)
	if r.at < 0 {
		var names []string
		for _, field := range schema.Fields() {
			names = append(names, field.Name)
		}
		return nil, fmt.Errorf("route_by is %q, and the rows have no such column\nthey have %s", l.RouteBy, units.Names(names))
	}
	if schema.NumFields() == 1 {
		return nil, fmt.Errorf("route_by is %q, and the rows have no other column to write", l.RouteBy)
	}
	r.schema = arrow.NewSchema(slices.Delete(schema.Fields(), r.at, r.at+1), nil)
	databases, err := l.Databases(task)
	for _, database := range databases {
		r.known[database.Name] = true
	}
	return r, err
}

func (r *router) rowsOf(target string) array.RecordReader {
	if r.at < 0 {
		target = ""
	}
	return r.shelf.Reader(target, r.schema)
}

func (r *router) add(record arrow.Record) error {
	if r.at < 0 {
		return r.shelf.Put("", record)
	}
	field, column := record.Schema().Field(r.at), record.Column(r.at)
	byTarget := map[string][]int32{}
	for row := range column.Len() {
		value := records.Cell(field, column, row)
		if value == nil {
			return fmt.Errorf("a row's %s is NULL, so it has no target, and nothing was written\nfill the column, or filter such rows out", field.Name)
		}
		target := values.Text(value)
		if !r.known[target] {
			return r.unknown(field.Name, target)
		}
		byTarget[target] = append(byTarget[target], int32(row))
	}
	rest := array.NewRecord(r.schema, slices.Delete(slices.Clone(record.Columns()), r.at, r.at+1), record.NumRows())
	defer rest.Release()
	for target, rows := range byTarget {
		if err := r.put(strings.Clone(target), rest, rows); err != nil {
			return err
		}
	}
	return nil
}

func (r *router) put(target string, record arrow.Record, rows []int32) error {
	if !r.task.Selected(target) {
		return nil
	}
	picked, err := records.Pick(r.task.Run().Memory, record, rows)
	if err != nil {
		return err
	}
	defer picked.Release()
	return r.shelf.Put(target, picked)
}

func (r *router) unknown(column, target string) error {
	names := slices.Sorted(maps.Keys(r.known))
	hint := "the targets are " + units.Names(names)
	if nearest := suggest.Nearest(target, names); nearest != "" {
		hint = fmt.Sprintf("did you mean %q?", nearest)
	}
	return fmt.Errorf("a row's %s is %q, and no target has that name, so nothing was written\n%s", column, units.Clip(target, 80), hint)
}
