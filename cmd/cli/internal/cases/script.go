package cases

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/host"
	"github.com/starflow-etl/starflow/internal/base/textfile"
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
	return s.RunPrepared(ctx, func() (host.Request, error) { return request, nil })
}

// RunPrepared is Run for a request that takes time to prepare, while the sandbox starts.
func (s Script) RunPrepared(ctx context.Context, prepare func() (host.Request, error)) (*values.Dict, error) {
	source, err := textfile.Read(s.Path)
	if err != nil {
		return nil, err
	}
	masker, options := maskerOf(nil), s.Options
	options.Secret = func(value string) { masker.AddPassword(value) }
	if s.Options.Print != nil {
		options.Print = func(line string) { s.Options.Print(masker.Mask(line)) }
	}
	dir := filepath.Dir(s.Path)
	session := host.Open(host.Script{Path: s.Path, Source: source, ImportDirs: slices.Compact([]string{dir, flows.ProjectDir(dir)})}, options)
	defer session.Close()
	if err := session.Start(); err != nil {
		return nil, err
	}
	request, err := prepare()
	if err != nil {
		return nil, err
	}
	if request.Now.IsZero() {
		request.Now = time.Now().UTC().Truncate(time.Microsecond)
	}
	masker = maskerOf(request.Env)
	result, err := session.Run(ctx, request)
	switch {
	case err != nil:
		return nil, errors.New(masker.Mask(err.Error()))
	case s.Reveal:
		return result.Variables, nil
	}
	return masker.MaskValue(result.Variables).(*values.Dict), nil
}
