package secretuse

import (
	"maps"
	"testing"
)

func TestAVariableIsKnownByItsUse(t *testing.T) {
	for _, text := range []string{
		"dw: postgres://{User}:{North}@{Host}/dw",
		`erp: "Server={Host};Uid={User};Pwd={North};Database={Name}"`,
		`erp: "Driver={FreeTDS};Server={Host};Pwd={{North}}"`,
		"dw: host={Host} password={North} dbname={Name}",
		"dw: postgres://{Host}/dw?password={North}&application_name={Name}",
		"dw: postgres://{Host}/dw?ssh_passphrase={North}",
		`text = f"Host={host};Password={North}"`,
		`text = "Host=" + Host + ";Password=" + North`,
		`buckets: {s3: {region: "{Region}", secret_access_key: "{North}"}}`,
		`headers: {Authorization: "Bearer {North}", Accept: "{Format}"}`,
	} {
		names := Names{}
		names.Add(text)
		if !maps.Equal(names, Names{"North": true}) {
			t.Errorf("%s uses %v", text, names)
		}
	}
}
