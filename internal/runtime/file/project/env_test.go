package project

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEnvFilesWithAnyLineEnds(t *testing.T) {
	const both = "map[ENV_A:1 ENV_B:2]"
	for text, want := range map[string]string{
		"# note\r\nENV_A=1\r\nENV_B='2'\r\n": both,
		"# note\rENV_A=1\rENV_B='2'\r":       both,
		"ENV_A=1\rENV_B=2\n":                 both,
		"ENV_A=1\rENV_B=2\nENV_C=3":          "carriage return",
		"# note\rENV_B=2\nENV_C=3":           "carriage return",
		"ENV_A\u00a0=1":                      "no-break space",
	} {
		path, env := filepath.Join(t.TempDir(), ".env"), map[string]string{}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		err := readEnvFile(path, env)
		if got := fmt.Sprint(env, err); !strings.Contains(got, want) {
			t.Errorf("%q: got %s", text, got)
		}
	}
}
