package dotnet

import "testing"

func TestEachWindowsZoneLoads(t *testing.T) {
	for name := range windowsZones() {
		if _, err := zoneNamed(name); err != nil {
			t.Error(err)
		}
	}
}
