package core

import (
	"context"
	"errors"
	"fmt"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/values"
)

// apply moves the staged rows into the table.
func (w *writer) apply(ctx context.Context) (err error) {
	w.result.Inserted = w.rows - w.staged
	switch {
	case w.stage == "":
	case w.keyed():
		err = w.merge(ctx)
	case w.load.Mode == db.Append || w.direct:
		err = w.insert(ctx, w.stage, always)
	default:
		err = w.replace(ctx)
	}
	if err != nil {
		return err
	}
	if err := w.addLateKey(ctx); err != nil {
		return err
	}
	if !w.Traits().DDLCommits {
		if err := w.indexCursor(ctx); err != nil {
			return err
		}
	}
	return w.advanceSequences(ctx)
}

// advanceSequences keeps the table from later generating a value that the load has written.
func (w *writer) advanceSequences(ctx context.Context) error {
	for _, column := range w.table.Columns {
		if column.Advance == "" || w.result.Inserted+w.result.Updated == 0 || !containsAll(namesOf(columnsOf(w.bindings)), []string{column.Name}) {
			continue
		}
		if _, err := w.Run(ctx, column.Advance); err != nil {
			return fmt.Errorf("moving the sequence of column %q: %w", column.Name, err)
		}
	}
	return nil
}

// insert adds the rows of a temporary table that meet a condition, with constants for further columns.
func (w *writer) insert(ctx context.Context, source, where string, constants ...assignment) error {
	columns := columnsOf(w.bindings)
	list := w.sql.Names("s.", columns)
	for _, constant := range constants {
		columns, list = append(columns, constant.column), list+", "+constant.value
	}
	inserted, err := w.Run(ctx, w.InsertFrom(w.table.quoted, columns, "SELECT "+list+" FROM "+source+" AS s WHERE "+where))
	w.result.Inserted += inserted
	return err
}

type assignment struct {
	column Column
	value  string
}

func (w *writer) update(ctx context.Context, source string, set []assignment, where string) (int64, error) {
	pairs := mapEach(set, func(a assignment) [2]string { return [2]string{w.Dialect().QuoteName(a.column.Name), a.value} })
	return w.Run(ctx, w.Update(w.table.quoted, source, pairs, where))
}

// inReach selects the rows of alias that the load answers for: those of its
// scope and window and, if bySource, of the sources that were read.
func (w *writer) inReach(alias string, bySource bool) (string, error) {
	scope := w.load.Scope
	if bySource && w.load.SourceColumn != "" {
		scope = append(scope[:len(scope):len(scope)], db.Match{Column: w.load.SourceColumn, Values: w.read.Sources})
	}
	reach, err := w.scoped(alias, scope, w.column)
	if err != nil || w.window() == nil {
		return reach, err
	}
	column, err := w.column(w.window().Column)
	if err != nil {
		return "", err
	}
	window, err := w.within(alias, column, w.window())
	return allOf(reach, window), err
}

// window is the load's window, if it limits what is removed.
func (w *writer) window() *db.Window {
	if w.load.Mode == db.ReplaceWindow || w.load.Missing != nil {
		return w.load.Window
	}
	return nil
}

// checkReach refuses a staged row that the next such load would not replace, and so would duplicate.
func (w *writer) checkReach(ctx context.Context) error {
	reach, err := w.inReach("s", w.read.Partial)
	if err != nil || reach == always {
		return err
	}
	position := w.ref("s", w.position)
	first, err := w.fetch(ctx, fmt.Sprintf("SELECT MIN(%s) AS p FROM %s AS s WHERE CASE WHEN %s THEN 1 ELSE 0 END = 0", position, w.stage, reach))
	if err != nil || first[0][0] == nil {
		return err
	}
	var names, limits []string
	for _, match := range w.load.Scope {
		names, limits = append(names, match.Column), append(limits, fmt.Sprintf("%s in %q", match.Column, match.Values))
	}
	if w.read.Partial {
		names, limits = append(names, w.load.SourceColumn), append(limits, "the sources that were read")
	}
	if window := w.window(); window != nil {
		names = append(names, window.Column)
		limits = append(limits, fmt.Sprintf("the window from %s up to %s", values.Text(window.Start.In(w.session.Zone)), values.Text(window.End.In(w.session.Zone))))
	}
	message := fmt.Sprintf("row %d is outside what the load replaces", first[0][0])
	for i, name := range names {
		column, _ := w.column(name) // inReach has found it
		cell, err := w.fetch(ctx, fmt.Sprintf("SELECT %s AS v FROM %s AS s WHERE %s = %d", w.ref("s", column), w.stage, position, first[0][0]))
		if err != nil {
			return err
		}
		message += fmt.Sprintf("; its %s is %s, against %s", name, values.JSON(w.inZone(cell[0][0])), limits[i])
	}
	return errors.New(message)
}
