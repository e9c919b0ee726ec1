package builtin

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/nodes"
)

// Loaded is what a sink has committed to a table.
type Loaded struct {
	Table  string
	Effect nodes.Effect
	Result db.Result
	// NewestBy is the column that chose among rows with one key, or "".
	// NewestDeclared means that the flow named it, and so expects such rows.
	NewestBy       string
	NewestDeclared bool
	// Watch is as WatchOf gave it.
	Watch *db.Watch
}

// WatchOf says what a keyed sink should note of its new and changed rows: how far behind
// the cursor they are, if it holds the cursor, and else only whose they are. It may be nil.
func WatchOf(task Task, schema *arrow.Schema) *db.Watch {
	if cursor := task.Incremental(); cursor != nil && cursor.IsTarget && ColumnIndex(schema, cursor.Column) >= 0 {
		return &db.Watch{Column: cursor.Column, By: cursor.By}
	}
	if source := SourceField(schema, task.SourceColumn()); source != "" {
		return &db.Watch{Column: source, By: source}
	}
	return nil
}

// Report puts it in the log and in the node's result.
func (l Loaded) Report(task Task) {
	log, result := task.Logger(), l.Result
	if result.Created {
		log.Info("created table " + l.Table)
	}
	for _, change := range result.Changes {
		log.Info(fmt.Sprintf("table %s: %s", l.Table, change))
	}
	task.Detail("inserted", result.Inserted)
	if len(l.Effect.Keys) > 0 {
		task.Detail("updated", result.Updated)
		task.Detail("unchanged", result.Unchanged)
	}
	if l.Effect.Removes != "" {
		task.Detail("deleted", result.Deleted)
	}
	if result.NotInserted > 0 {
		task.Detail("not_inserted", result.NotInserted)
		log.Info("passed over " + units.Count(result.NotInserted, "new key") + ", because a load of keys alone only finds deleted rows")
	}
	if result.Superseded > 0 {
		task.Detail("superseded", result.Superseded)
		if !l.NewestDeclared {
			winner := "the last one read"
			if l.NewestBy != "" {
				winner = "the one with the greatest " + l.NewestBy
			}
			log.Warn(fmt.Sprintf("%s had the same key as another, and gave way to %s\nif the keys are right, set newest_by to say which wins",
				units.Count(result.Superseded, "row"), winner))
		}
	}
	if len(l.Effect.Keys) == 0 {
		return
	}
	var sources []string
	if l.Watch != nil && l.Watch.By != "" && strings.EqualFold(l.Watch.By, task.SourceColumn()) {
		sources = slices.AppendSeq([]string{}, maps.Keys(result.Oldest))
	}
	task.Wrote(result.Inserted+result.Updated, sources)
	if l.Watch != nil && l.Watch.Column != l.Watch.By {
		task.Arrived(result.Oldest)
	}
}
