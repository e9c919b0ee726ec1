package flows

import (
	"context"

	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/exec"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/job"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
)

// Check returns the faults and warnings that can be found without running a
// script or reaching a database. With no Tenant it checks for each of them.
func Check(flow *Flow, options Options) []Problem { return exec.Check(flow.loaded, options) }

// Plan reads the cursor and runs the configurators with all that they need. It writes nothing.
func Plan(ctx context.Context, flow *Flow, options Options) (*Outline, error) {
	project := ledger.InProject(flow.loaded.Project.Dir, "")
	defer project.Close()
	return exec.New(flow.loaded, options, exec.Config{Local: project}).Outline(ctx)
}

// Reconcile compares every value of a flow's mirrors, loads and Delta tables with their sources, which it reads
// from incremental.initial, or within Start and End. The window applies to dayColumn or, if that is "", to the
// load's or the cursor's column. It writes nothing unless options.Repair is set.
//
// Rows that differ are no error. There may be comparisons beside an error, as when a repair is refused.
func Reconcile(ctx context.Context, flow *Flow, dayColumn string, options Options) ([]Comparison, error) {
	result, err := job.Reconcile(ctx, flow.loaded, dayColumn, options)
	return result.Comparisons, err
}

// TestConnections logs in to every database of a flow. It runs the configurators
// to find them, with incremental.initial for the cursor, and writes nothing.
func TestConnections(ctx context.Context, flow *Flow, options Options) ([]Reach, error) {
	return exec.New(flow.loaded, options, exec.Config{}).TestConnections(ctx)
}

// TestProjectConnections logs in to each connection that the project in or above a folder names.
func TestProjectConnections(ctx context.Context, dir string, options Options) ([]Reach, error) {
	blank, err := bind.Blank(dir)
	if err != nil {
		return nil, fault.Publish(err, nil)
	}
	return exec.New(blank, options, exec.Config{}).TestProjectConnections(ctx)
}
