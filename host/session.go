package host

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/apache/arrow/go/v17/arrow/ipc"

	"github.com/starflow-etl/starflow/host/internal/sandbox"
	"github.com/starflow-etl/starflow/internal/lang/py/interp"
)

// The default limits.
const (
	defaultMemory = 512 << 20
	defaultTime   = time.Minute
)

// lateness is how long after its time limit a sandbox that has not reported it is killed.
// It also covers the start of the process.
const lateness = 5 * time.Second

// Run evaluates a script once. A failure of the script is an [*Error].
func Run(ctx context.Context, script Script, options Options, request Request) (*Result, error) {
	session := Open(script, options)
	defer session.Close()
	return session.Run(ctx, request)
}

// Session evaluates one script many times in one process, with fresh globals and modules each
// time. It is safe for concurrent use; its runs take turns.
type Session struct {
	script interp.Source
	// unreadable says why there is no script.
	unreadable error
	options    Options

	mu       sync.Mutex
	process  *process
	inputs   [][]byte       // Arrow IPC streams
	withheld map[string]any // the large variables of the current request
	services *services
}

// Open prepares a session. Its process starts with the first run, or with [Session.Start].
func Open(script Script, options Options) *Session {
	options.Limits = Limits{cmp.Or(options.Limits.Memory, defaultMemory), cmp.Or(options.Limits.Time, defaultTime)}
	if options.Derived == nil {
		options.Derived = options.Secret
	}
	source, err := script.source()
	return &Session{script: source, unreadable: err, options: options, services: newServices(script, options)}
}

// Start starts the session's process and does not wait for it, so that it gets ready while
// the caller prepares a request.
func (s *Session) Start() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.start()
}

func (s *Session) start() error {
	if s.process != nil {
		return nil
	}
	process, err := start(s.options.Worker)
	if err != nil {
		return fmt.Errorf("starting the script sandbox: %w", err)
	}
	s.process = process
	return nil
}

// Close ends the session's process.
func (s *Session) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stop()
}

func (s *Session) stop() (status string) {
	if s.process != nil {
		status, s.process = s.process.end(), nil
	}
	return status
}

// Run evaluates the script. A request without Inputs gets those last given. An HTTP request
// that an earlier run made gets the same reply, without being sent again. A large list
// or dict that comes out as in the run before is shared by both results, so do not change one.
func (s *Session) Run(ctx context.Context, request Request) (*Result, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	job, err := s.newJob(request)
	if err != nil {
		return nil, err
	}
	if err := s.start(); err != nil { // it gets ready while the inputs are read
		return nil, err
	}
	inputs, err := packInputs(ctx, s.script, request.Inputs, job.Memory)
	if err != nil {
		return nil, err
	}
	if inputs != nil {
		s.inputs = inputs
	}
	if !s.process.greeted { // it has had no job yet
		inputs = s.inputs
	}
	large := s.process.large
	outcome, err := s.supervise(ctx, job, inputs)
	if err != nil {
		return nil, err
	}
	if outcome.Failure != nil {
		return nil, newError(s.script, outcome.Failure, s.services.files)
	}
	result := &Result{Read: outcome.Read}
	if !request.WantOutput {
		result.Variables = outcome.Variables.UnpackVariables(large)
	} else if result.Output, err = ipc.NewReader(bytes.NewReader(outcome.Output)); err != nil {
		return nil, fmt.Errorf("reading the script's output: %w", err)
	}
	return result, nil
}

// supervise has the process carry out a job, and kills it if it is late or ctx ends.
func (s *Session) supervise(ctx context.Context, job sandbox.Job, inputs [][]byte) (*sandbox.Outcome, error) {
	limited, cancel := context.WithDeadline(ctx, time.Now().Add(job.Time).Add(lateness))
	defer cancel()
	spare := context.AfterFunc(limited, s.process.kill)
	outcome, err := s.converse(limited, job, inputs)
	if spared := spare(); err == nil {
		if outcome.Spent || !spared {
			s.stop()
		}
		return outcome, nil
	}
	switch status := s.stop(); {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case limited.Err() != nil || errors.Is(err, context.DeadlineExceeded):
		return &sandbox.Outcome{Failure: sandbox.TimeFailure(job.Time)}, nil
	case strings.Contains(status, "out of memory") || strings.Contains(status, "cannot allocate memory"):
		return &sandbox.Outcome{Failure: sandbox.MemoryFailure(job.Memory)}, nil
	default:
		return nil, fmt.Errorf("the sandbox of %s ended unexpectedly: %w (%s)", s.script.Path, err, status)
	}
}

func (s *Session) converse(ctx context.Context, job sandbox.Job, inputs [][]byte) (*sandbox.Outcome, error) {
	if err := s.process.submit(job, inputs); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, job.Time)
	defer cancel()
	s.services.startRun()
	for {
		var event sandbox.Event
		if err := s.process.events.Decode(&event); err != nil {
			return nil, err
		}
		switch {
		case event.Kind == sandbox.Finished:
			return event.Outcome, nil
		case event.Kind == sandbox.Printed && s.options.Print != nil:
			s.options.Print(event.Text)
		case event.Kind == sandbox.FoundSecret && s.options.Secret != nil:
			s.options.Secret(event.Text)
		case event.Kind == sandbox.FoundDerived && s.options.Derived != nil:
			s.options.Derived(event.Text)
		case event.Kind == sandbox.Wanted:
			if err := s.process.orders.Encode(sandbox.Order{Variable: sandbox.Pack(s.withheld[event.Text])}); err != nil {
				return nil, err
			}
		case event.Kind == sandbox.Asked:
			answer := s.services.answer(ctx, event.Text, event.Request)
			if err := cmp.Or(ctx.Err(), s.process.orders.Encode(answer)); err != nil {
				return nil, err
			}
		}
	}
}
