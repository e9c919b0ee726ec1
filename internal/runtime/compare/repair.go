package compare

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/proof"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
)

// guardRows is how many rows of a source a repair may remove whatever their share.
const guardRows = 100

// repair gives the sink all the rows again, of which it writes those that differ.
func (a *audit) repair(ctx context.Context, found proof.Result) error {
	switch {
	case len(a.Effect.Keys) == 0 && a.Effect.Removes == "":
		return errors.New("it is only appended to, so it may rightly hold more than its sources do\nto have it repaired, give the sink keys and mode: " + a.Effect.KeyedMode)
	case a.shared:
		return errors.New("several nodes write to it, or one with other columns each time\nrun the flow with --full-refresh")
	case a.coverage.Partial && (a.sourceColumn == "" || len(a.coverage.Sources) == 0) && len(a.Effect.Keys) == 0:
		return errors.New("some sources were not read, and their rows would be lost")
	case a.window != nil && found.Extra > 0 && a.Effect.Removes == "":
		return errors.New("its extra rows may only have moved out of the window\nleave out --start and --end")
	}
	reach := builtin.Repair{Coverage: a.coverage, SourceColumn: a.sourceColumn, Window: a.window, Removes: found.Extra > 0}
	for _, name := range slices.Sorted(maps.Keys(found.BySource)) {
		if err := a.guard(name, found.BySource[name]); err != nil {
			return err
		}
		if found.BySource[name].Extra > 0 {
			reach.Coverage.Sources = lists.AppendNew(reach.Coverage.Sources, name)
		}
	}
	a.kept.End(nil)
	rows, err := a.kept.Reader(ctx)
	if err != nil {
		return err
	}
	defer rows.Release()
	result, err := a.Repair(ctx, a.Task, rows, reach)
	if err == nil && result.Deleted < found.Extra && len(a.Effect.Keys) > 0 {
		return fmt.Errorf("%s could not be removed, being copies of others or of no source\nremove them by hand", units.Count(found.Extra-result.Deleted, "extra row"))
	}
	return err
}

// guard refuses to remove much of a source's rows. A sink that never removes any may be keeping them on purpose.
func (a *audit) guard(source string, counts proof.Counts) error {
	lost := counts.Extra
	if len(a.Matching.Keys) == 0 { // a changed row is extra, and also missing
		lost -= counts.Missing
	}
	if a.Task.AllowsDeletes() || lost <= guardRows || a.Effect.Removes != "" && float64(lost) <= a.Matching.MaxDeleteShare*float64(counts.TargetRows) {
		return nil
	}
	if source != "" {
		source = " from " + source
	}
	return fmt.Errorf("that would remove %s of its %s%s\nif they should go, add --allow-deletes", units.Number(lost), units.Count(counts.TargetRows, "row"), source)
}
