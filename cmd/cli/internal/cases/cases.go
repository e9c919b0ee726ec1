// Package cases runs a project's offline tests: folders with a case.json and a want.json.
package cases

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/starflow-etl/starflow/internal/app/scriptcase"
	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/base/textfile"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

const (
	caseFile = "case.json"
	wantFile = "want.json"
)

// Find lists the case folders below some folders, leaving hidden ones out.
func Find(roots []string) (dirs []string, err error) {
	for _, root := range roots {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), "."):
				return fs.SkipDir
			case entry.Name() == caseFile:
				dirs = append(dirs, filepath.Dir(path))
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	if len(dirs) == 0 {
		return nil, fmt.Errorf("no folder below %s holds a %s", strings.Join(roots, ", "), caseFile)
	}
	return dirs, nil
}

// Check runs one case. Its error is the run's, or shows the difference from
// want.json; with update it rewrites that file instead, and reports that it did.
func Check(ctx context.Context, dir string, update bool, types []nodes.Type) (updated bool, err error) {
	request, subject, err := scriptcase.ReadWithSubject(filepath.Join(dir, caseFile))
	if err != nil {
		return false, err
	}
	wantPath := filepath.Join(dir, wantFile)
	text, wantErr := textfile.Read(wantPath)
	var want map[string]any
	if wantErr == nil {
		if err := decode([]byte(text), &want); err != nil {
			wantErr = fmt.Errorf("%s: %w", wantPath, err)
		}
	}

	var result *values.Dict
	if subject.Flow != "" {
		result, err = runFlow(ctx, dir, subject, request, want, types)
	} else {
		script := Script{Path: filepath.Join(dir, cmp.Or(subject.Script, "script.py")), Reveal: true}
		result, err = script.Run(ctx, request)
	}
	if err != nil {
		return false, err
	}
	var got map[string]any
	if err := decode(values.JSON(result), &got); err != nil {
		return false, err
	}
	if subject.Flow != "" {
		sortRows(want)
		sortRows(got)
	}
	switch changes := diff.Diff(wantFile, indented(want), "result", indented(got)); {
	case wantErr == nil && len(changes) == 0:
		return false, nil
	case update:
		return true, os.WriteFile(wantPath, indented(result), 0o644)
	case wantErr != nil:
		return false, fmt.Errorf("%w\nwrite it with `starflow test --update`", wantErr)
	default:
		_, changes, _ = bytes.Cut(changes, []byte("\n")) // the line that repeats both names
		return false, errors.New(maskerOf(request.Env).Mask(string(changes)))
	}
}

// decode keeps every digit of a number.
func decode(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decoder.Decode(into)
}

func indented(value any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value) // it was decoded from JSON, or is a value
	return text.Bytes()
}

func maskerOf(env map[string]string) *secrets.Masker {
	masker := &secrets.Masker{}
	for _, value := range env {
		masker.Add(value)
	}
	return masker
}
