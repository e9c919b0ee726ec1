// Package fault tells a faulty flow from a failed run, and masks errors before they leave the runtime.
package fault

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/base/secrets"
)

// Invalid holds faults of the flow or its options, as opposed to failures of a run.
type Invalid []error

func (faults Invalid) Error() string { return errors.Join(faults...).Error() }

// OrNil is nil where there is no fault.
func (faults Invalid) OrNil() error {
	faults = lists.Filter(faults, func(err error) bool { return err != nil })
	if len(faults) == 0 {
		return nil
	}
	return faults
}

// Invalidf formats one fault.
func Invalidf(format string, args ...any) error { return Invalid{fmt.Errorf(format, args...)} }

// Publish turns an error into a *model.Error. The masker may be nil where no secret is known yet.
func Publish(err error, masker *secrets.Masker) error {
	if _, published := err.(*model.Error); published || err == nil { //nolint:errorlint // a wrapped one has more to say
		return err
	}
	causes, invalid := errors.AsType[Invalid](err)
	if !invalid {
		causes = Invalid{err}
	}
	var problems []model.Problem
	for _, cause := range causes {
		problems = lists.AppendNew(problems, Problem(cause, cmp.Or(masker, &secrets.Masker{})))
	}
	return model.NewError(problems, invalid, causes)
}

// Problem is the masked form of one error.
func Problem(err error, masker *secrets.Masker) model.Problem {
	problem := model.Problem{Message: masker.MaskMessage(err.Error()), Node: Blamed(err)}
	if placed, ok := errors.AsType[*diag.Error](err); ok {
		problem.File, problem.Line = placed.File, placed.Line
	}
	return problem
}

// Blamed is the id of the node that the innermost diag.NodeError names, or "".
func Blamed(err error) (node string) {
	for {
		blame, ok := errors.AsType[*diag.NodeError](err)
		if !ok {
			return node
		}
		node, err = blame.Node, blame.Err
	}
}

// Flatten turns the failure of nodes within another into text, so that the outer one is blamed.
// The cause stays first, and each node that it passes through adds a line.
func Flatten(err error, masker *secrets.Masker) error {
	if err == nil {
		return nil
	}
	published, _ := errors.AsType[*model.Error](Publish(err, masker))
	var lines []string
	for _, problem := range published.Problems {
		lines = append(lines, problem.Message)
		place := diag.Pos{File: problem.File, Line: problem.Line}
		switch {
		case problem.Node != "" && problem.File != "":
			lines = append(lines, fmt.Sprintf("in node %q (%s)", problem.Node, place))
		case problem.Node != "":
			lines = append(lines, fmt.Sprintf("in node %q", problem.Node))
		case problem.File != "":
			lines = append(lines, "in "+place.String())
		}
	}
	return errors.New(strings.Join(lines, "\n"))
}
