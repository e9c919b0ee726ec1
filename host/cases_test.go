package host_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/host"
	"github.com/starflow-etl/starflow/internal/app/scriptcase"
	"github.com/starflow-etl/starflow/values"
)

// TestCases runs each folder of testdata/cases in the sandbox. Its script.py, given case.json,
// must set the variables in want.json, which oracle.py recorded from CPython. A folder that has
// stop.txt in its place must stop with an error that starts with that text.
func TestCases(t *testing.T) {
	scripts, err := filepath.Glob("testdata/cases/*/script.py")
	if err != nil || len(scripts) == 0 {
		t.Fatal("no cases", err)
	}
	for _, path := range scripts {
		dir := filepath.Dir(path)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			request, err := scriptcase.Read(filepath.Join(dir, "case.json"))
			if err != nil {
				t.Fatal(err)
			}
			script := host.Script{Path: path, Source: read(t, path), ImportDirs: []string{dir}}
			if _, err := host.Inspect(script); err != nil {
				t.Error("Inspect:", err)
			}
			result, err := host.Run(t.Context(), script, host.Options{}, request)
			if stop, missing := os.ReadFile(filepath.Join(dir, "stop.txt")); missing == nil {
				if want := filepath.Join(dir, strings.TrimSpace(string(stop))); !strings.HasPrefix(fmt.Sprint(err), want) {
					t.Errorf("\n got %v\nwant %s", err, want)
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			got, want := tokens(values.JSON(result.Variables)), tokens([]byte(read(t, filepath.Join(dir, "want.json"))))
			if got != want {
				t.Errorf("\n got %s\nwant %s", got, want)
			}
		})
	}
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// tokens rewrites JSON so that only spacing and escapes may differ: not order, nor 1 from 1.0.
func tokens(data []byte) string {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var out strings.Builder
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		if delimiter, ok := token.(json.Delim); ok {
			out.WriteString(delimiter.String())
		} else {
			out.Write(append(values.JSON(plainToken(token)), ' '))
		}
	}
	return out.String()
}

func plainToken(token json.Token) any {
	if number, ok := token.(json.Number); ok {
		return values.Decimal(number)
	}
	return token
}
