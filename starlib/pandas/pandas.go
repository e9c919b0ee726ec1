// Package pandas is the module pandas, over Arrow arrays. docs/reference/pandas.md lists where it departs from the original.
package pandas

import (
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/frame"
	"github.com/starflow-etl/starflow/starlib/internal/pd/pdtime"
)

// Module is pandas.
func Module(m *py.Module) {
	frame.Declare(m)
	m.Set("offsets", m.Thread.Import("pandas.tseries.offsets"))
}

// OffsetsModule is pandas.tseries.offsets.
func OffsetsModule(m *py.Module) { pdtime.DeclareOffsets(m) }

// FrequenciesModule is pandas.tseries.frequencies.
func FrequenciesModule(m *py.Module) {
	m.Func("to_offset(freq)", func(t *py.Thread, a py.Args) py.Value { return pdtime.ToOffset(t, a[0]) })
}

// ErrorsModule is pandas.errors.
func ErrorsModule(m *py.Module) { frame.DeclareErrors(m) }

// TypesModule is pandas.api.types.
func TypesModule(m *py.Module) { frame.DeclareTypeTests(m) }

// HolidayModule is pandas.tseries.holiday.
func HolidayModule(m *py.Module) { pdtime.DeclareHolidays(m) }

// JSONModule is pandas.io.json, where pandas 1 kept json_normalize.
func JSONModule(m *py.Module) {
	for _, name := range []string{"json_normalize", "read_json"} {
		m.Set(name, m.Thread.GetAttr(m.Thread.Import("pandas"), name))
	}
}

// CommonModule is pandas.core.common, where pandas 1 kept a warning that scripts silence.
func CommonModule(m *py.Module) {
	const name = "SettingWithCopyWarning"
	m.Set(name, m.Thread.GetAttr(m.Thread.Import("pandas.errors"), name))
}
