package core

import (
	"fmt"

	"github.com/starflow-etl/starflow/internal/data/db"
)

// Planned describes how a finished load would change its table's definition, were it applied.
func Planned(load db.Writer) (changes []string) {
	w := load.(*writer)
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if !w.table.exists {
		return []string{"created"}
	}
	for _, column := range w.lacking() {
		changes = append(changes, fmt.Sprintf("added column %q %s", column.Name, column.Type))
	}
	for _, b := range w.bindings {
		if now, err := w.table.column(b.Name); err == nil && now.Type != b.Type {
			changes = append(changes, fmt.Sprintf("widened column %q from %s to %s", b.Name, now.Type, b.Type))
		}
	}
	return changes
}
