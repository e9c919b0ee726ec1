package mysql

import (
	"context"
	"regexp"
	"slices"
	"strings"
)

// reference is one column of a foreign key.
type reference struct {
	table, constraint string
	// column is the parent's.
	column string
	parent *tracked
}

// findReferences comes before the log is read, so that the tracker knows the parents by name.
func (e *engine) findReferences(ctx context.Context, t *tracker) error {
	rows, err := e.catalog(ctx, "SELECT table_name, constraint_name, referenced_column_name, referenced_table_name, CAST(referenced_table_schema AS BINARY) = DATABASE() "+
		"FROM information_schema.key_column_usage WHERE table_schema = DATABASE() AND referenced_table_name IS NOT NULL")
	for _, row := range rows {
		parent := &tracked{}
		if row[4] == "1" {
			parent = t.find(row[3])
		} else { // the log of another database is not read
			parent.assumeAnything()
		}
		t.references = append(t.references, reference{table: row[0], constraint: row[1], column: row[2], parent: parent})
	}
	return err
}

func (t *tracked) assumeAnything() { t.deleted, t.updated, t.rekeyed = true, true, true }

// followCascades doubts the tables that a foreign key may have changed, since the log leaves that out.
func (e *engine) followCascades(ctx context.Context, t *tracker) error {
	reached, definitions := map[*tracked]bool{}, map[string]string{}
	for i := 0; i < len(t.references); i++ {
		key := t.references[i]
		name, child, parent := key.table, t.find(key.table), key.parent
		updated := parent.mayHaveUpdated(key.column)
		if reached[child] || !parent.deleted && !updated {
			continue
		}
		if definitions[name] == "" { // MariaDB lists the rules only to a login that may write
			rows, err := e.catalog(ctx, "SHOW CREATE TABLE "+e.SQL.QuoteName(name))
			if err != nil && !hasNumber(err) {
				return err
			}
			if err == nil {
				definitions[name] = rows[0][1]
			}
		}
		onDelete, onUpdate := cascades(definitions[name], key.constraint)
		if onDelete && parent.deleted || onUpdate && updated {
			reached[child], i = true, -1 // its own children may have been passed over
			child.assumeAnything()
			if child.changes != nil {
				t.changes.Doubt(child.changes)
			}
		}
	}
	return nil
}

// cascades reads a foreign key's rules from its table's definition. One that is not found there may have any.
func cascades(definition, constraint string) (onDelete, onUpdate bool) {
	line := regexp.MustCompile(`(?m)^  CONSTRAINT .?` + regexp.QuoteMeta(constraint) + `.? FOREIGN KEY .*`).FindString(definition)
	passes := func(event string) bool {
		return line == "" || strings.Contains(line, event+" CASCADE") || strings.Contains(line, event+" SET ")
	}
	return passes("ON DELETE"), passes("ON UPDATE")
}

func (t *tracked) mayHaveUpdated(column string) bool {
	watched := t.changes != nil && !t.changes.Unknown && slices.Contains(t.changes.Key, column)
	return t.updated && (t.rekeyed || !watched)
}
