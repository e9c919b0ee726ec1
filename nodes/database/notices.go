package database

import (
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/nodes"
)

// warnOfNotices gives one warning for each column and policy, however many sources it applied in.
func warnOfNotices(task nodes.Task, notices []db.Notice) {
	var sums []db.Notice
	for _, notice := range notices {
		at := slices.IndexFunc(sums, func(sum db.Notice) bool { return sum.Column == notice.Column && sum.What == notice.What })
		if at < 0 {
			sums = append(sums, notice)
		} else {
			sums[at].Count += notice.Count
		}
	}
	for _, sum := range sums {
		if sum.Count == 1 {
			sum.What = strings.ReplaceAll(sum.What, "were ", "was ")
		}
		task.Logger().Warn(fmt.Sprintf("column %q: %s %s", sum.Column, units.Count(sum.Count, "value"), sum.What))
		task.Detail("changed_values", sum.Count)
	}
}
