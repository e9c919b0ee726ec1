// Package zoneinfo is Python's zoneinfo module.
package zoneinfo

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/zones"
)

// Module builds the module.
func Module(m *py.Module) {
	m.Add(zones.InfoType, zones.NotFoundError)
	m.Func("available_timezones()", func(t *py.Thread, _ py.Args) py.Value { return py.NewSet(t, py.StrList(zones.Names()).Items...) })
	m.Lacks("InvalidTZPathWarning TZPATH reset_tzpath")
}
