package database

import (
	"errors"
	"fmt"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
)

// stack finds the schema that holds the rows of every source, and reports those that differ.
func (f *fanOut) stack() (*arrow.Schema, error) {
	for {
		sources := f.healthy()
		schemas := make([]*arrow.Schema, len(sources))
		for i, s := range sources {
			schemas[i] = s.schema
		}
		stacked, err := records.Unify(schemas)
		clash, clashes := errors.AsType[*records.UnifyError](err)
		if !clashes {
			if err == nil {
				f.reportDrift(stacked, sources)
			}
			return stacked, err
		}
		// The odd one out is the one whose type fewer sources have.
		odd, usual := sources[clash.Second], sources[clash.First]
		if len(sharing(sources, clash.Column, odd)) > len(sharing(sources, clash.Column, usual)) {
			odd, usual = usual, odd
		}
		err = fmt.Errorf("its column %q is %s, but %s in %q, and no type holds both exactly\ncast the column in the query",
			clash.Column, typeIn(odd, clash.Column), typeIn(usual, clash.Column), usual.Name)
		if err := f.fail(odd, err); err != nil {
			return nil, err
		}
	}
}

// typeIn names the type of a source's column, or is "" where it lacks one.
func typeIn(s *source, column string) string {
	if at := builtin.ColumnIndex(s.schema, column); at >= 0 {
		return records.TypeName(s.schema.Field(at))
	}
	return ""
}

// sharing lists the sources in which a column has the type that it has in one of them.
func sharing(sources []*source, column string, with *source) []*source {
	kind := typeIn(with, column)
	return slices.DeleteFunc(slices.Clone(sources), func(s *source) bool { return typeIn(s, column) != kind })
}

func (f *fanOut) reportDrift(stacked *arrow.Schema, sources []*source) {
	var drift []any
	for _, field := range stacked.Fields() {
		var kinds []string
		names := map[string][]string{}
		for _, s := range sources {
			at := builtin.ColumnIndex(s.schema, field.Name)
			if at >= 0 && s.schema.Field(at).Type.ID() == arrow.NULL {
				continue // it gave no value to tell the type by
			}
			kind := typeIn(s, field.Name)
			if names[kind] == nil {
				kinds = append(kinds, kind)
			}
			names[kind] = append(names[kind], s.Name)
		}
		if len(kinds) < 2 {
			continue
		}
		text := fmt.Sprintf("column %q is", field.Name)
		for _, kind := range kinds {
			if kind == "" {
				text += fmt.Sprintf(" missing (so NULL) in %s;", units.Names(names[kind]))
			} else {
				text += fmt.Sprintf(" %s in %s;", kind, units.Names(names[kind]))
			}
		}
		text += " stacked as " + records.TypeName(field)
		f.task.Logger().Warn("schema drift: " + text)
		drift = append(drift, text)
	}
	if drift != nil {
		f.task.Detail("drift", drift)
	}
}

// holds reports whether rows of a schema fit the stacked one with no column lost or narrowed.
func holds(stacked, schema *arrow.Schema) bool {
	both, err := records.Unify([]*arrow.Schema{stacked, schema})
	return err == nil && slices.EqualFunc(both.Fields(), stacked.Fields(), func(a, b arrow.Field) bool { return arrow.TypeEqual(a.Type, b.Type) })
}
