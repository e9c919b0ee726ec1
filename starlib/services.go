package starlib

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/httpcall"
)

// Services returns what the parent process does on a script's behalf, under the names that
// modules give to Thread.Ask. A session replays the reply to a request that an earlier run made.
func Services(allowHosts []string) map[string]py.Service {
	return map[string]py.Service{httpcall.Name: httpcall.Service(allowHosts)}
}
