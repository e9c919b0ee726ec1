package flows

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/secrets"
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

// Error is the error of every function of this package.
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

// invalid holds faults of the flow or its options, as opposed to failures of a run.
type invalid []error

func (faults invalid) Error() string { return errors.Join(faults...).Error() }

// orNil is nil where there is no fault.
func (faults invalid) orNil() error {
	if faults = slices.DeleteFunc(slices.Clone(faults), func(err error) bool { return err == nil }); len(faults) == 0 {
		return nil
	}
	return faults
}

// publish turns an error into the masked form in which it may leave the package.
func publish(err error, masker *secrets.Masker) error {
	if err == nil {
		return nil
	}
	public := &Error{causes: []error{err}}
	if faults, ok := errors.AsType[invalid](err); ok {
		public.causes, public.Invalid = faults, true
	}
	for _, cause := range public.causes {
		public.Problems = appendNew(public.Problems, problemOf(cause, masker))
	}
	return public
}

func problemOf(err error, masker *secrets.Masker) Problem {
	problem := Problem{Message: masker.MaskMessage(err.Error()), Node: blamed(err)}
	if placed, ok := errors.AsType[*diag.Error](err); ok {
		problem.File, problem.Line = placed.File, placed.Line
	}
	return problem
}

// blamed is the id of the node that the innermost diag.NodeError names, or "".
func blamed(err error) (node string) {
	for {
		blame, ok := errors.AsType[*diag.NodeError](err)
		if !ok {
			return node
		}
		node, err = blame.Node, blame.Err
	}
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
