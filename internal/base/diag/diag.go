// Package diag ties an error to the place in a user's files that it is about.
package diag

import (
	"errors"
	"fmt"
)

// Pos is a place in a file. Line is 0 where only the file is known.
type Pos struct {
	File string
	Line int
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Error is an error with its place. Its text leaves the place out, so that it
// can be wrapped; whoever shows it puts the place first.
type Error struct {
	Pos
	Err error
}

func (e *Error) Error() string { return e.Err.Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Errorf returns an error at this place. How to fix it goes after a newline.
func (p Pos) Errorf(format string, args ...any) error {
	return &Error{p, fmt.Errorf(format, args...)}
}

// Wrap places err here, unless it is nil or has a place already.
func (p Pos) Wrap(err error) error {
	if _, placed := errors.AsType[*Error](err); placed || err == nil {
		return err
	}
	return &Error{p, err}
}

// NodeError blames a node other than the one that returns it, as when several
// nodes share a query or a transaction.
type NodeError struct {
	Node string
	Err  error
}

func (e *NodeError) Error() string { return e.Err.Error() }

// Unwrap returns the cause.
func (e *NodeError) Unwrap() error { return e.Err }

// Guard turns a panic into an error, so that none reaches a user.
func Guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v\nthis is a fault in the program, not in the flow; please report it", cause)
		}
	}()
	return work()
}
