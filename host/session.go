package host

import (
	"context"
	"errors"
)

var errPending = errors.New("scripts cannot run yet")

// Session evaluates one script many times in one process.
type Session struct{}

// Open prepares a session.
func Open(Script, Options) *Session { return &Session{} }

// Run evaluates the script.
func (*Session) Run(context.Context, Request) (*Result, error) { return nil, errPending }

// Close ends the process.
func (*Session) Close() {}

// Run evaluates a script once.
func Run(context.Context, Script, Options, Request) (*Result, error) { return nil, errPending }

// Inspect reads a script without running it.
func Inspect(Script) (*Info, error) { return nil, errPending }
