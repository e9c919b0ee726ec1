package delta

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// evolution fits a table's columns to those of the rows that are written to it.
type evolution struct {
	// widen holds the top-level columns whose types may be widened.
	widen map[string]bool

	// narrow lists the other top-level columns whose types are narrower than the rows'.
	narrow []string
	// changes describes each change, and retypes means that one makes the old files unfit.
	changes []string
	retypes bool
	top     string
}

// fields returns the table's fields with room for the given ones.
func (e *evolution) fields(table, given []field, prefix string) []field {
	table = slices.Clone(table)
	for _, f := range given {
		at := find(table, f.Name)
		if at < 0 {
			table, e.changes = append(table, f), append(e.changes, fmt.Sprintf("added column %q %s", prefix+f.Name, f.Type))
			continue
		} else if prefix == "" {
			e.top = table[at].Name
		}
		table[at] = e.field(table[at], f, prefix+table[at].Name)
	}
	return table
}

func (e *evolution) field(f, given field, path string) field {
	retype := func(kind dataType) {
		if kind.String() != f.Type.String() {
			e.changes, e.retypes = append(e.changes, fmt.Sprintf("changed column %q from %s to %s", path, f.Type, kind)), true
			f.Type = kind
		}
	}
	switch wide, isWider := wider(f, given); {
	case given.untyped() && (!f.untyped() || !given.Type.nested()):
	case f.untyped():
		retype(given.Type)
		if !given.untyped() {
			f = f.with(untypedKey, nil)
		}
		if logical := given.text(logicalKey); logical != "" {
			f = f.with(logicalKey, logical)
		}
	case f.Type.nested() && f.Type.kind == given.Type.kind:
		f.Type.children = e.fields(f.Type.children, given.Type.children, path+".")
	case isWider && e.widen[e.top]:
		retype(wide)
	case isWider && !slices.Contains(e.narrow, e.top):
		e.narrow = append(e.narrow, e.top)
	}
	return f
}

// wider returns a type of the same family that holds the values of both fields, if f's does not.
func wider(f, given field) (dataType, bool) {
	old := f.arrow(logicalName)
	wide, ok := records.Widen(old, given.arrow(logicalName))
	kind := dataType{kind: kindOf(wide.Type)}
	return kind, ok && kind.kind != f.Type.kind && kind.kind != textKind && (records.IsNumber(old) && old.Type.ID() != arrow.STRING || f.Type.kind == dateKind)
}

// misfits returns those of a table's columns that cannot hold some value in a spool.
func (s *spool) misfits(ctx context.Context, table []field, names []string) (map[string]bool, error) {
	found := map[string]bool{}
	for _, name := range names {
		err := s.tryColumn(ctx, table[find(table, name)])
		if _, found[name] = errors.AsType[*misfit](err); err != nil && !found[name] {
			return nil, err
		}
	}
	return found, nil
}

func (s *spool) tryColumn(ctx context.Context, f field) error {
	rows, err := s.env.query(ctx, s.named([]field{f}))
	if err != nil {
		return err
	}
	defer rows.Release()
	stream, err := conversion{env: s.env, name: logicalName}.stream(rows, []field{f})
	if err != nil {
		return err
	}
	defer stream.close()
	for stream.Next() {
	}
	return stream.Err()
}

// carriedOver gives the columns of an overwrite what the table said of those of
// the same names: NOT NULL, comments, and their place in column mapping.
func carriedOver(table, given []field) []field {
	given = slices.Clone(given)
	for i, f := range given {
		at := find(table, f.Name)
		if at < 0 {
			continue
		}
		old := table[at]
		if old.Name = f.Name; f.untyped() && !old.untyped() || f.Type.String() == old.Type.String() && f.text(logicalKey) == old.text(logicalKey) && f.untyped() == old.untyped() {
			given[i] = old
		} else {
			given[i].Nullable = old.Nullable
		}
	}
	return given
}
