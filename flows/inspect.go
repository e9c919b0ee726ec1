package flows

import (
	"context"

	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/internal/runtime/exec"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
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

// Reconcile reads the sources from incremental.initial, or within Start and End,
// and compares counts and sums by source and day with each load's table. The day
// is that of dayColumn or, if that is "", of the window's or the cursor's column.
// It writes nothing.
func Reconcile(ctx context.Context, flow *Flow, dayColumn string, options Options) ([]Comparison, error) {
	return exec.New(flow.loaded, options, exec.Config{}).Reconcile(ctx, dayColumn)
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
