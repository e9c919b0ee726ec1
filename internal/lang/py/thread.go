package py

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/starflow-etl/starflow/internal/base/secrets"
)

// Thread is one run of one script. Its methods are Python's operations.
// It is used by one goroutine at a time.
type Thread struct {
	Library Library
	// Now is the clock, which stands still. Its location is the run's zone.
	Now time.Time
	// Env holds the ENV_ variables under their full names. Read it through [Thread.Getenv].
	Env map[string]string
	// Parent is the process that started the run. It may be nil.
	Parent Parent
	// Tracker may be shared by the runs of one script. Read it through [Thread.Secrets].
	Tracker *secrets.Tracker
	// Memory is the limit in bytes that the sandbox enforces, or 0.
	Memory int64
	// Pandas is the major version of pandas that the script says it was written for: 3, or 0 if it does not say.
	Pandas int
	// ExtraDepth is how far the script has raised its recursion limit above [MaxDepth].
	ExtraDepth int

	modules map[string]*Module
	state   map[any]any
	read    map[string]bool
	pending strings.Builder // the unfinished line of output

	stack
	interrupted atomic.Bool
	coroutines  coroutines
	showing     []Value // the containers whose repr is being written
	ids         map[Value]int64
	unstable    bool // a hash that CPython varies between runs has been taken
	logging     bool
	texts       [4]textIndex
	growing     [4][]byte // the buffers of the long texts last made by concat
}

// Parent is what a script can reach outside its process.
type Parent interface {
	Print(line string)
	// Secret is told of a password or a token, and Derived of something that was made of a secret.
	Secret(value string)
	Derived(value string)
	Ask(service string, request []byte) (reply []byte, err error)
}

// Service answers a script's [Thread.Ask] in the parent process. Both sides are JSON.
// An error ends the script and cannot be caught: put failures that it may handle in the reply.
type Service func(ctx context.Context, request []byte) (reply []byte, err error)

// Zone is the run's time zone.
func (t *Thread) Zone() *time.Location { return t.Now.Location() }

// State returns the run's one value of type T, which starts as zero. A module declares a type
// of its own for what it must remember.
func State[T any](t *Thread) *T {
	key := (*T)(nil)
	if state, ok := t.state[key]; ok {
		return state.(*T)
	}
	if t.state == nil {
		t.state = map[any]any{}
	}
	state := new(T)
	t.state[key] = state
	return state
}

// Getenv returns an ENV_ variable by its full name, and notes that the script read it.
func (t *Thread) Getenv(name string) (string, bool) {
	value, ok := t.Env[name]
	if ok {
		t.NoteRead(name)
	}
	return value, ok
}

// NoteRead records that the script read one of the variables it was given.
func (t *Thread) NoteRead(name string) {
	if t.read == nil {
		t.read = map[string]bool{}
	}
	t.read[name] = true
	if secret, ok := t.Env[name]; ok {
		t.Secrets().Follow(secret)
	}
}

// Read returns the names given to NoteRead, sorted.
func (t *Thread) Read() []string { return slices.Sorted(maps.Keys(t.read)) }

// Write adds text to the run's log, which takes it a line at a time.
func (t *Thread) Write(text string) {
	for {
		line, rest, ended := strings.Cut(text, "\n")
		t.pending.WriteString(line)
		if !ended {
			return
		}
		if t.Parent != nil {
			t.Disclose(t.pending.String())
			t.Parent.Print(t.pending.String())
		}
		t.pending.Reset()
		text = rest
	}
}

// Flush ends an unfinished line of the log.
func (t *Thread) Flush() {
	if t.pending.Len() > 0 {
		t.Write("\n")
	}
}

// Ask has a [Service] of the parent answer a request. Both travel as JSON.
func (t *Thread) Ask(service string, request, reply any) {
	if t.Parent == nil {
		panic(Unsupported("%s outside the sandbox", service))
	}
	data, err := json.Marshal(request)
	if err == nil {
		data, err = t.Parent.Ask(service, data)
	}
	if err == nil {
		err = json.Unmarshal(data, reply)
	}
	if err != nil {
		panic(RuntimeError.Fatalf("%v", err))
	}
}
