// Package sandbox is the process in which scripts run, and the messages that it exchanges with its parent.
//
// The worker writes [Greeting] and then gob-encoded [Event] values to its standard output. On its
// standard input it takes [Order] values. The inputs of a job follow its order, as Arrow IPC streams.
package sandbox

import (
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/interp"
)

// Flag, as a program's only argument, makes it a worker.
const Flag = "--starflow-script-sandbox"

// Greeting parts the protocol from whatever the program printed as it started.
const Greeting = "starflow sandbox protocol 1\n"

// The services that the host itself provides.
const (
	ImportService = "import" // a module's name, to a *interp.Source or null
	ModuleService = "module" // a ModuleCall, to a ModuleReply
)

// SecretsModule is the one module that gives way to a project's file, since people so often call one secrets.py.
const SecretsModule = "secrets"

// Order is a job, or else the reply to the worker's last question.
type Order struct {
	Job      *Job
	Reply    []byte
	Failure  string // why there is no reply
	Variable Value  // the one that was Wanted
}

// Job is one run of a script.
type Job struct {
	Script interp.Source
	// OwnSecrets means that the project has its own [SecretsModule].
	OwnSecrets bool
	Memory     int64
	Time       time.Duration
	Pandas     int
	Modules    []Module
	Variables  map[string]Value
	Env        map[string]string
	Secrets    []string // those that this worker has not been told
	Now        Value
	WantOutput bool
	// InputSizes gives the length of each stream that follows. With none, the last inputs are kept.
	InputSizes []int64
}

// Module describes a module whose functions run in the parent.
type Module struct {
	Name      string
	Functions []string
	Constants map[string]Value
}

// ModuleCall calls a function of a [Module].
type ModuleCall struct {
	Module, Function string
	Args, Keywords   Value
}

// ModuleReply is the function's result, or its error.
type ModuleReply struct {
	Result Value
	Error  string
}

// EventKind says what a worker reports.
type EventKind uint8

// The kinds of event. A job ends with Finished.
const (
	Printed EventKind = iota
	FoundSecret
	FoundDerived
	Asked
	Wanted
	Finished
)

// Event is a message from the worker.
type Event struct {
	Kind    EventKind
	Text    string // the line, the secret, the service or the variable
	Request []byte
	Outcome *Outcome
}

// Outcome is how a job ended.
type Outcome struct {
	Variables Value
	Output    []byte // an Arrow IPC stream
	Read      []string
	Failure   *Failure
	// Spent means that the worker must not be used again.
	Spent bool

	large map[string]any // among the variables; it stays in the worker
}

// Failure is the exception that ended a script.
type Failure struct {
	Type, Message, Hint, Name string
	Traceback                 []py.Frame // innermost first
}
