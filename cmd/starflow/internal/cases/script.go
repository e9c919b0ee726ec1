package cases

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/host"
	"github.com/starflow-etl/starflow/internal/textfile"
	"github.com/starflow-etl/starflow/values"
)

// Script is a script file to run outside any flow.
type Script struct {
	Path    string
	Options host.Options
	// Reveal leaves secrets in the variables. Errors and printed lines are always masked.
	Reveal bool
}

// Run returns the script's variables.
func (s Script) Run(ctx context.Context, request host.Request) (*values.Dict, error) {
	source, err := textfile.Read(s.Path)
	if err != nil {
		return nil, err
	}
	if request.Now.IsZero() {
		request.Now = time.Now().UTC().Truncate(time.Microsecond)
	}
	masker, options := maskerOf(request.Env), s.Options
	options.Secret = masker.AddPassword
	if s.Options.Print != nil {
		options.Print = func(line string) { s.Options.Print(masker.Mask(line)) }
	}
	dir := filepath.Dir(s.Path)
	script := host.Script{Path: s.Path, Source: source, ImportDirs: slices.Compact([]string{dir, flows.ProjectDir(dir)})}
	result, err := host.Run(ctx, script, options, request)
	switch {
	case err != nil:
		return nil, errors.New(masker.Mask(err.Error()))
	case s.Reveal:
		return result.Variables, nil
	}
	return masker.MaskValue(result.Variables).(*values.Dict), nil
}
