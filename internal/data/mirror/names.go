package mirror

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/snake"
	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// origin is a store's table, as patterns see it.
type origin struct {
	Schema string `json:"schema,omitempty"`
	Name   string `json:"name"`
	// Away means that the name needs its schema.
	Away bool `json:"away,omitempty"`
	View bool `json:"view,omitempty"`
}

func originOf(table *core.SourceTable) origin {
	return origin{Schema: table.Schema, Name: table.Name, Away: !table.Home, View: table.View}
}

func (o origin) String() string {
	if o.Away {
		return o.Schema + "." + o.Name
	}
	return o.Name
}

func isPattern(name string) bool { return strings.ContainsAny(name, "*?") }

// matches reports whether a pattern means a text. Letter case makes no difference.
func matches(pattern, text string) bool {
	if !isPattern(pattern) {
		return strings.EqualFold(pattern, text)
	}
	expression := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(pattern))
	found, _ := regexp.MatchString("(?is)^"+expression+"$", text) // it is valid, having been quoted
	return found
}

// named gives a name as the target has it.
func (s *Spec) named(name string) string {
	if s.SnakeCase {
		return cmp.Or(snake.Case(name), name)
	}
	return name
}

// means reports whether a pattern means a table, by the store's name or the target's, with its schema or without.
func (s *Spec) means(pattern string, table origin) bool {
	return matches(pattern, table.Name) || matches(pattern, s.named(table.Name)) ||
		strings.Contains(pattern, ".") && matches(pattern, table.Schema+"."+table.Name)
}

// includes is stricter than means: a view must be named, and a table of another schema needs that schema.
func (s *Spec) includes(pattern string, table origin) bool {
	return s.means(pattern, table) && (!table.View || !isPattern(pattern)) && (!table.Away || strings.Contains(pattern, "."))
}

// selects reports whether a table is mirrored. With no pattern that includes tables, all are included.
func (s *Spec) selects(table origin) bool {
	included, narrowed := false, false
	for _, pattern := range s.Tables {
		rest, excludes := strings.CutPrefix(pattern, "!")
		if excludes && s.means(rest, table) {
			return false
		}
		narrowed = narrowed || !excludes
		included = included || !excludes && s.includes(pattern, table)
	}
	return !strings.HasPrefix(fold(table.Name), "starflow_") && (included || !narrowed && s.includes("*", table))
}

// isColumn reports whether a user's name means a store's column.
func (s *Spec) isColumn(typed, column string) bool {
	return strings.EqualFold(typed, column) || strings.EqualFold(s.named(typed), s.named(column))
}

// settingsFor merges the settings that match a table.
func (s *Spec) settingsFor(table origin) (merged Settings) {
	for _, settings := range s.Settings {
		if !s.means(settings.Pattern, table) {
			continue
		}
		merged.As = cmp.Or(settings.As, merged.As)
		merged.Cursor = cmp.Or(settings.Cursor, merged.Cursor)
		merged.CompareEvery = cmp.Or(settings.CompareEvery, merged.CompareEvery)
		merged.Drop = append(merged.Drop, settings.Drop...)
		merged.Masks = append(merged.Masks, settings.Masks...)
		if settings.Keys != nil {
			merged.Keys = settings.Keys
		}
		if settings.Where != nil {
			merged.Where = settings.Where
		}
	}
	return merged
}

// mention is a table, or a column of one, that the spec names.
type mention struct {
	field, pattern, column string
}

func (s *Spec) mentions() (all []mention) {
	for _, pattern := range s.Tables {
		if !isPattern(pattern) && !strings.HasPrefix(pattern, "!") {
			all = append(all, mention{field: "tables", pattern: pattern})
		}
	}
	for _, settings := range s.Settings {
		all = append(all, mention{field: "settings", pattern: settings.Pattern})
		for _, column := range settings.Drop {
			all = append(all, mention{"drop", settings.Pattern, column})
		}
		for _, mask := range settings.Masks {
			all = append(all, mention{"mask", settings.Pattern, mask.Column})
		}
		if settings.Cursor != "" {
			all = append(all, mention{"cursor", settings.Pattern, settings.Cursor})
		}
	}
	return all
}

// checkNames refuses a name that no store has, or has had: a misspelled mask would let clear values through.
// Stores differ, so it asks one after another until all the names are found.
func (m *Mirror) checkNames(ctx context.Context) error {
	unmet := m.spec.mentions()
	var tables []string
	nearby := map[mention][]string{}
	meet := func(table origin, columns []string) {
		tables = append(tables, table.String())
		unmet = slices.DeleteFunc(unmet, func(name mention) bool {
			if !m.spec.means(name.pattern, table) || name.field == "tables" && !m.spec.includes(name.pattern, table) {
				return false
			}
			nearby[name] = append(nearby[name], columns...)
			return name.column == "" || slices.ContainsFunc(columns, func(column string) bool { return m.spec.isColumn(name.column, column) })
		})
	}
	for _, entry := range m.known {
		if len(unmet) > 0 {
			meet(entry.From, slices.Concat(entry.Columns, entry.Gone, keysOf(entry.Hidden)))
		}
	}
	var unread error
	for _, source := range m.sources {
		if len(unmet) == 0 {
			break
		}
		if err := m.surveyNames(ctx, source, meet); err != nil {
			unread = cmp.Or(unread, fmt.Errorf("%s: %w", source.Name, err))
		}
	}
	if len(unmet) == 0 {
		return nil
	}
	name := unmet[0]
	message, nearest := fmt.Sprintf("%s: no store has a table %q", name.field, name.pattern), suggest.Nearest(name.pattern, tables)
	if name.column != "" {
		message, nearest = fmt.Sprintf("%s: no store has a column %q in table %q", name.field, name.column, name.pattern), suggest.Nearest(name.column, nearby[name])
	}
	switch {
	case unread != nil && len(tables) == 0:
		return unread
	case nearest != "":
		return fmt.Errorf("%s\ndid you mean %q?", message, nearest)
	case unread != nil:
		return fmt.Errorf("%s, as far as they could be read; %w", message, unread)
	}
	return fmt.Errorf("%s\ncheck its spelling, and that the login may read it", message)
}

func (m *Mirror) surveyNames(ctx context.Context, source Source, meet func(origin, []string)) error {
	conn, err := source.Connect(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	engine, err := core.MirrorableOf(conn)
	if err != nil {
		return err
	}
	tables, err := engine.ListTables(ctx)
	if err != nil {
		return err
	}
	named := slices.DeleteFunc(slices.Clone(tables), func(table *core.SourceTable) bool {
		from := originOf(table)
		settings := m.spec.settingsFor(from)
		hasColumns := len(settings.Drop) > 0 || len(settings.Masks) > 0 || settings.Cursor != ""
		return !hasColumns || (from.Away || from.View) && !m.spec.selects(from)
	})
	if err := engine.Survey(ctx, named); err != nil {
		return err
	}
	for _, table := range tables {
		meet(originOf(table), mapEach(table.Columns, func(column core.SourceColumn) string { return column.Name }))
	}
	return nil
}
