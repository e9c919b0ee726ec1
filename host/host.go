// Package host runs a Python script in a sandbox process and returns the variables that it sets.
//
// A script gives the same variables as under CPython 3.12, or fails with an [*Error] that names
// the unsupported feature and its line. It has no files, processes, network or environment
// beyond what [Options] and [Request] give it.
//
// The sandbox is the running program itself, started again and taken over by this package's
// init function. Set [Options.Worker] if the program's other init functions must not run twice.
package host

import (
	"context"
	"time"

	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/values"
)

// Script is the code to run.
type Script struct {
	// Path is shown in errors. If it ends in ".star", load() statements are allowed.
	// If it ends in ".ipynb", Source is a Jupyter notebook, whose code cells run in order.
	Path   string
	Source string
	// FirstLine is the line of Path at which Source starts. Zero means 1.
	FirstLine int
	// ImportDirs are the folders whose .py and .star files the script may import, nearest first.
	ImportDirs []string
	// Helpers, by path, are read in place of the files in those folders. [Inspect] gives them, so that several runs can see one version.
	Helpers map[string]string
}

// Limits bound one run. A zero field means the default: 512 MiB and 60 s.
type Limits struct {
	Memory int64
	Time   time.Duration
}

// Options say what a script may do.
type Options struct {
	Limits Limits
	// AllowHosts are the hosts that the requests module may call. With none it is off.
	AllowHosts []string
	// Pandas is 3 if the script was written for pandas 3. With 0, it stops at a line whose meaning depends on the version.
	Pandas int
	// Modules are further modules that the script can import.
	Modules []Module
	// Worker is the path of a program that imports this package, to serve as the sandbox.
	// By default it is the running program.
	Worker string
	// Print receives each line that the script prints or logs. One of a notebook starts like "[cell 3] ".
	Print func(line string)
	// Secret receives each secret that the script comes to know, before any line that could hold it.
	Secret func(value string)
	// Derived is Secret for what the script makes of a secret, such as a slice or a signature.
	// That may be a host's name, so it need not be treated as a password. By default Secret receives it.
	Derived func(value string)
}

// Module is a Go program's own module. Its functions run in that program, not in the sandbox,
// and take and return the values of package values. An error is raised as a RuntimeError.
type Module struct {
	Name      string
	Functions map[string]func(ctx context.Context, args []any, kwargs *values.Dict) (any, error)
	Constants map[string]any
}

// Request is what one run of a script sees.
type Request struct {
	// Variables become bare names. See package values for what they may hold.
	Variables map[string]any
	// Env holds secrets under their full names, which start with ENV_.
	Env map[string]string
	// Secrets are further values that are already masked.
	Secrets []string
	// Inputs become the frames input_0, input_1 and so on. They are read to their end but not
	// released, and together may take up to half of the memory limit.
	Inputs []array.RecordReader
	// Now is the script's clock, which stands still. Its location is the run's time zone.
	// Zero means the present, in UTC.
	Now time.Time
	// Pandas, if set, stands in for that of [Options].
	Pandas int
	// WantOutput asks for the frame named output instead of the dict named variables.
	WantOutput bool
}

// Result is what a script computed.
type Result struct {
	Variables *values.Dict
	// Output is set if the request wanted it. The caller releases it.
	Output array.RecordReader
	// Read lists, sorted, the names of the request's Variables and Env that the script read.
	Read []string
}

// Info is what a script's text shows without running it.
type Info struct {
	// Helpers are the files that it imports, as [Script] takes them.
	Helpers map[string]string
	// Reads lists, sorted, the names that the script or its helper files may need to be given.
	Reads []string
	// Sets lists the keys of variables that are literal in the text.
	Sets []string
	// SetsOthers reports whether the script may also set keys that are not in Sets.
	SetsOthers bool
	// Assigns lists, sorted, the global names that the script binds.
	Assigns []string
	// Literals lists the script's string constants.
	Literals []Literal
}

// Literal is a string constant. The fields of an f-string appear as {}.
type Literal struct {
	Text string
	// Cell and Line are as in [Error].
	Cell, Line int
	// AssignedTo is the name, dict key or keyword that the constant is given to, if any.
	AssignedTo string
}
