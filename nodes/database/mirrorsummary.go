package database

import (
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/mirror"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
)

// mirrorSummary adds up the reports of the stores.
type mirrorSummary struct {
	tables  []model.TableResult
	notices []db.Notice
	// warned lists the stores that gave each warning.
	warned map[string][]string
}

func (s *mirrorSummary) add(store string, report *mirror.Report) {
	var tables []model.TableResult
	for _, table := range report.Tables {
		result := model.TableResult{Table: table.Name, Rows: table.Rows, DDL: table.Changes}
		result.RowChanges = model.RowChanges{Inserted: table.Inserted, Updated: table.Updated, Deleted: table.Deleted}
		if result.Total() > 0 {
			result.Sources = map[string]model.RowChanges{store: result.RowChanges}
		}
		if !table.Compared {
			result.Uncompared = []string{store}
		}
		tables = append(tables, result)
		for _, notice := range table.Notices {
			notice.Column = table.Name + "." + notice.Column
			s.notices = append(s.notices, notice)
		}
	}
	s.tables = model.AddTables(s.tables, tables...)
	if s.warned == nil {
		s.warned = map[string][]string{}
	}
	for _, warning := range report.Warnings {
		s.warned[warning] = append(s.warned[warning], store)
	}
}

func (s *mirrorSummary) report(task builtin.Task) {
	for _, warning := range slices.Sorted(maps.Keys(s.warned)) {
		task.Logger().Warn(units.Names(s.warned[warning]) + ": " + warning)
	}
	warnOfNotices(task, s.notices)
	task.Detail("tables", int64(len(s.tables)))
	task.Tables(s.tables...)
	for _, table := range s.tables {
		task.Count(table.Total())
		task.Wrote(table.Total(), slices.Collect(maps.Keys(table.Sources)))
	}
}
