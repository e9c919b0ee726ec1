package flows

import (
	"context"
	"time"

	"github.com/starflow-etl/starflow/internal/runtime/journal"
)

// ErrNoRun means that the history has no run with an id.
var ErrNoRun = journal.ErrNoRun

// History is the record of a project's runs. It holds no secret, and nothing that needs closing.
type History struct{ kept *journal.History }

// OpenHistory returns the history of the project that a folder lies in. With no
// project file, that of a `flows` folder is found from the folder above it too.
func OpenHistory(dir string) *History { return &History{journal.Open(dir)} }

// Dir is the project's folder.
func (h *History) Dir() string { return h.kept.Dir }

// Runs lists runs, the newest first, with no Params, SQL or Log.
func (h *History) Runs(filter RunFilter) ([]*RunRecord, error) { return h.kept.Runs(filter) }

// Run returns the whole record of a run.
func (h *History) Run(id string) (*RunRecord, error) { return h.kept.Run(id) }

// Freshness lists the sources of the project's flows, in the order of flow, tenant, node and name.
func (h *History) Freshness(now time.Time) ([]Freshness, error) { return h.kept.Freshness(now) }

// Report tells the project's webhook, if it has one, of the runs that went
// wrong and the sources that have gone stale, each once. Every recorded run
// does so as it ends. Environ is as in [Options].
func (h *History) Report(ctx context.Context, now time.Time, environ []string) error {
	return h.kept.Report(ctx, now, environ)
}
