package mysql

import (
	"context"
	"regexp"
	"slices"
	"strings"
)

// followCascades doubts the tables that a foreign key may have changed, since the log leaves that out.
func (e *engine) followCascades(ctx context.Context, t *tracker) error {
	changed := false
	for _, table := range t.tables {
		changed = changed || table.deleted || table.updated
	}
	if !changed {
		return nil
	}
	keys, err := e.catalog(ctx, "SELECT table_name, constraint_name, referenced_table_name, referenced_column_name FROM information_schema.key_column_usage "+
		"WHERE table_schema = DATABASE() AND referenced_table_schema = DATABASE()")
	if err != nil {
		return err
	}
	reached, definitions := map[*tracked]bool{}, map[string]string{}
	for i := 0; i < len(keys); i++ {
		name, constraint, child, parent := keys[i][0], keys[i][1], t.find(keys[i][0]), t.find(keys[i][2])
		updated := parent.mayHaveUpdated(keys[i][3])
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
		onDelete, onUpdate := cascades(definitions[name], constraint)
		if onDelete && parent.deleted || onUpdate && updated {
			reached[child], i = true, -1 // its own children may have been passed over
			child.deleted, child.updated, child.rekeyed = true, true, true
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
