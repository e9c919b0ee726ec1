// Package datetime is Python's datetime module.
package datetime

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// Module builds the module.
func Module(m *py.Module) {
	m.Add(pytime.DateType, pytime.TimeType, pytime.DateTimeType, pytime.DeltaType, pytime.ZoneType, pytime.TimezoneType)
	m.Set("UTC", pytime.UTC)
	m.Set("MINYEAR", py.Int(pytime.MinYear))
	m.Set("MAXYEAR", py.Int(pytime.MaxYear))
	m.Lacks("datetime_CAPI")
}
