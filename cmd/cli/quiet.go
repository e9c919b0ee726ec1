package cli

import (
	"path/filepath"

	"github.com/starflow-etl/starflow/flows"
)

func isHealthy(status flows.Status) bool { return status == flows.Succeeded || status == flows.Stopped }

// knownWarnings are those of the flow's last successful run for a tenant. With no history there are none.
func knownWarnings(path string, flow *flows.Flow, tenant string) (known []string) {
	filter := flows.RunFilter{Flow: flow.Name(), Tenant: tenant, Status: flows.Succeeded, Limit: 1, Results: true}
	runs, _ := flows.OpenHistory(filepath.Dir(path)).Runs(filter)
	if len(runs) == 0 || runs[0].Tenant != tenant || runs[0].Result == nil {
		return nil
	}
	for _, warning := range runs[0].Result.Warnings {
		known = append(known, warning.String())
	}
	return known
}
