package model

import (
	"errors"
	"fmt"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/diag"
)

// Problem is a fault or a warning, with its place where it has one.
type Problem struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	Node string `json:"node,omitempty"`
	// Message says what is wrong. Its later lines, if any, say how to fix it.
	Message string `json:"message"`
	Warning bool   `json:"warning,omitempty"`
}

// String gives the form `flows/orders.yaml:14: node "orders": unknown variable {Cutof}`.
func (p Problem) String() string {
	var text strings.Builder
	if p.File != "" {
		fmt.Fprintf(&text, "%s: ", diag.Pos{File: p.File, Line: p.Line})
	}
	if p.Warning {
		text.WriteString("warning: ")
	}
	if p.Node != "" {
		fmt.Fprintf(&text, "node %q: ", p.Node)
	}
	return text.String() + strings.ReplaceAll(p.Message, "\n", "\n  ")
}

// Error is the error of every function of package flows.
type Error struct {
	Problems []Problem
	// Invalid means that the flow or the options are at fault, so that running
	// again as it is cannot help.
	Invalid bool

	causes []error
}

func (e *Error) Error() string {
	lines := make([]string, len(e.Problems))
	for i, problem := range e.Problems {
		lines[i] = problem.String()
	}
	return strings.Join(lines, "\n")
}

// Is lets [errors.Is] see the causes, whose unmasked text stays out of reach.
func (e *Error) Is(target error) bool { return errors.Is(errors.Join(e.causes...), target) }

// NewError returns an error for which [errors.Is] sees the causes.
func NewError(problems []Problem, invalid bool, causes []error) *Error {
	return &Error{Problems: problems, Invalid: invalid, causes: causes}
}
