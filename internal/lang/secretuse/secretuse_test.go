package secretuse

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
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

func TestTheFilesThatAFlowNamesAreRead(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"flows/a.yaml":     "nodes:\n  - $include: ../shared/rows.yaml  # all\n  - {id: b, type: configurator, script_file: ../scripts/b.py}\n",
		"shared/rows.yaml": "- {type: extract, connection: 'Host=a;Pwd={Included}'}\n- $include: rows.yaml\n",
		"scripts/b.py":     "from lib.stores import north\ntext = f'Host=a;Pwd={Scripted}'\n",
		"lib/stores.py":    "north = 'Host=a;Pwd=' + Imported\n",
		"data/rows.json":   `{"text": "Host=a;Pwd={Data}"}`,
	} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	if names := InProject(dir); !maps.Equal(names, Names{"Included": true, "Scripted": true, "Imported": true}) {
		t.Errorf("the project uses %v", names)
	}
}
