// Package vars holds the variables of a run, and remembers where each came from.
package vars

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/file/project"
	"github.com/starflow-etl/starflow/values"
)

// The names that belong to the system, beside those that start with ENV_.
const (
	LastDataPoint  = "LastDataPoint"
	LastDataPoints = "LastDataPoints"
	StartDate      = "StartDate"
	EndDate        = "EndDate"
	RunID          = "RunId"
	Tenant         = "Tenant"
)

// IsSystem reports whether only the system may set a name.
func IsSystem(name string) bool {
	return project.IsEnv(name) || slices.Contains([]string{LastDataPoint, LastDataPoints, StartDate, EndDate, RunID, Tenant}, name)
}

// Lineage says which of the run's bounds a value derives from.
type Lineage uint8

// The bounds.
const (
	FromCursor Lineage = 1 << iota
	FromWindow
)

// Entry is one variable.
type Entry struct {
	Value  any
	Origin template.Origin
	// Setter is the id of the node that set it, or "".
	Setter string
	// Assigned means that it is set_variable's, and Type is its declared type or "".
	Assigned bool
	Type     string
	// Fault, if set, is why it has no value.
	Fault error
	// Dir is the folder that a path in the value is relative to.
	Dir     string
	Lineage Lineage
}

// IsParameter reports whether the entry is one of the run's parameters.
func (e Entry) IsParameter() bool {
	return e.Origin == template.Parameter || e.Origin == template.SQLParameter
}

// Table is a set of variables. It is safe for concurrent use.
type Table struct {
	// Explain says why a name that exists elsewhere is missing here, or returns "".
	Explain  func(name string) string
	Pipeline Pipeline

	mu      sync.RWMutex
	entries map[string]Entry
}

// Clone returns a table that starts as this one is.
func (t *Table) Clone() *Table {
	return &Table{Explain: t.Explain, Pipeline: t.Pipeline, entries: t.All()}
}

// All returns a copy of the entries.
func (t *Table) All() map[string]Entry {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return maps.Clone(t.entries)
}

// Get returns an entry, and whether it is there.
func (t *Table) Get(name string) (Entry, bool) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	entry, ok := t.entries[name]
	return entry, ok
}

// Put adds or replaces an entry.
func (t *Table) Put(name string, entry Entry) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.entries == nil {
		t.entries = map[string]Entry{}
	}
	t.entries[name] = entry
}

// Delete removes a variable.
func (t *Table) Delete(name string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.entries, name)
}

// CheckSet says why a configurator may not set a name, or returns nil.
func (t *Table) CheckSet(name, configurator string) error {
	switch old, ok := t.Get(name); {
	case IsSystem(name):
		return fmt.Errorf("the script sets %s, which belongs to the system\ngive the variable another name", name)
	case ok && old.IsParameter():
		return fmt.Errorf("the script sets %s, which is a parameter and never changes in a run\ngive the variable another name", name)
	case old.Assigned:
		return fmt.Errorf("the script sets %s, which belongs to set_variable\ngive one of them another name", name)
	case old.Setter != "" && old.Setter != configurator:
		return fmt.Errorf("the script sets %s, and so does configurator %q\nlet one of them set it", name, old.Setter)
	}
	return nil
}

// Lookup is a template.Lookup. For a variable that is missing, its error is an *UnknownError.
func (t *Table) Lookup(name string) (template.Value, error) {
	if source, ok := template.Expression(name); ok {
		return t.evaluate(source)
	}
	entry, err := t.entry(name)
	return template.Value{Value: entry.Value, Origin: entry.Origin}, err
}

func (t *Table) entry(name string) (Entry, error) {
	entry, ok := t.Get(name)
	switch {
	case ok:
		return entry, entry.Fault
	case !IsVariable(name):
		return entry, fmt.Errorf("%s has no value here\nwrite the id as plain text, so that this node waits for that one", name)
	}
	return entry, t.Unknown(name)
}

// Shown returns the variables that a result lists, sorted: all but secrets and the run's identity.
func (t *Table) Shown() *values.Dict {
	shown, entries := &values.Dict{}, t.All()
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if IsVariable(name) && entries[name].Fault == nil && !project.IsEnv(name) && name != RunID && name != Tenant {
			shown.Set(name, entries[name].Value)
		}
	}
	return shown
}

// UnknownError is a name that has no value.
type UnknownError struct {
	Name string
	// Mistaken means that the name is surely not a parameter which is still to be given.
	Mistaken bool
	hint     string
}

func (e *UnknownError) Error() string {
	if project.IsEnv(e.Name) {
		return fmt.Sprintf("the environment variable %s is not set\n%s", e.Name, e.hint)
	}
	return fmt.Sprintf("unknown variable {%s}\n%s", e.Name, e.hint)
}

// Unknown explains a missing name.
func (t *Table) Unknown(name string) *UnknownError {
	if hint := t.Explain(name); hint != "" {
		return &UnknownError{name, true, hint}
	}
	entries := t.All()
	maps.DeleteFunc(entries, func(other string, _ Entry) bool {
		return project.IsEnv(other) != project.IsEnv(name) || !IsVariable(other)
	})
	nearest := suggest.Nearest(name, slices.Sorted(maps.Keys(entries)))
	switch entry := entries[nearest]; {
	case project.IsEnv(name):
		hint := "set it, with this exact name, in the environment, in .env beside " + project.FileName + " or in the tenant's env_file"
		if nearest != "" {
			hint += "\ndid you mean " + nearest + "?"
		}
		return &UnknownError{name, false, hint}
	case nearest == "":
		return &UnknownError{name, false, fmt.Sprintf(
			"put it in a configurator's `variables` or in %s, or pass -p %s=VALUE; for the text {%[2]s} itself, write {!%[2]s}", project.FileName, name)}
	case entry.Setter != "" && !entry.Assigned:
		return &UnknownError{name, true, fmt.Sprintf("did you mean {%s}, set by configurator %q?", nearest, entry.Setter)}
	case entry.IsParameter():
		return &UnknownError{name, true, fmt.Sprintf("did you mean {%s}, a parameter?", nearest)}
	}
	return &UnknownError{name, true, fmt.Sprintf("did you mean {%s}?", nearest)}
}
