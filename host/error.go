package host

import (
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/host/internal/sandbox"
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/interp"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// Error is a script's failure: a syntax error, an uncaught exception, an unsupported feature
// or a limit. Its text may hold secrets that the script put into a message; mask it.
type Error struct {
	// Path and Line give the place of the failure. Line is 0 if it has none.
	Path string
	Line int
	// Cell is set in a notebook, and Line is then a line of that cell. All its cells are counted, from 1.
	Cell int
	// Type is the class of the exception, such as "KeyError", or "Unsupported".
	Type    string
	Message string
	// Hint says how the failure might be fixed. It may be empty.
	Hint string
	// Traceback lists the calls that were under way, outermost first.
	Traceback []Frame
	// Name is the unknown name of a NameError.
	Name string
}

// Frame is one call of a traceback.
type Frame struct {
	Path       string
	Cell, Line int
	Function   string
	// Source is the text of the line.
	Source string
}

// Error gives the place, the exception, the hint and the traceback.
func (e *Error) Error() string {
	var out strings.Builder
	out.WriteString(e.Path)
	if e.Cell > 0 {
		out.WriteString(": " + place(e.Cell, e.Line))
	} else if e.Line > 0 {
		fmt.Fprintf(&out, ":%d", e.Line)
	}
	out.WriteString(": " + e.Type)
	if e.Message != "" {
		out.WriteString(": " + e.Message)
	}
	if e.Hint != "" {
		out.WriteString("\n  " + e.Hint)
	}
	if len(e.Traceback) > 0 {
		out.WriteString("\nTraceback (most recent call last):")
	}
	for _, frame := range e.Traceback {
		fmt.Fprintf(&out, "\n  File \"%s\", %s, in %s", frame.Path, place(frame.Cell, frame.Line), frame.Function)
		if frame.Source != "" {
			out.WriteString("\n    " + frame.Source)
		}
	}
	return out.String()
}

func place(cell, line int) string {
	if cell == 0 {
		return fmt.Sprintf("line %d", line)
	}
	return fmt.Sprintf("cell %d, line %d", cell, line)
}

// failureAt reports a fault that a source's text shows.
func failureAt(source interp.Source, fault *parser.Error, hint string) *sandbox.Failure {
	return &sandbox.Failure{Type: fault.Type, Message: fault.Message, Hint: hint,
		Traceback: []py.Frame{{Path: source.Path, Line: fault.Line, Function: "<module>"}}}
}

// maxFrames is how many calls a traceback shows. Runaway recursion leaves a thousand.
const maxFrames = 20

func newError(main interp.Source, failure *sandbox.Failure, files *helperFiles) *Error {
	e := &Error{Path: main.Path, Type: failure.Type, Message: failure.Message, Hint: failure.Hint, Name: failure.Name}
	frames := slices.Compact(slices.DeleteFunc(failure.Traceback, func(f py.Frame) bool { return f.Line == 0 }))
	if len(frames) > maxFrames {
		frames = slices.Delete(frames, maxFrames/2, len(frames)-maxFrames/2)
	}
	for _, frame := range slices.Backward(frames) {
		source := main
		if frame.Path != main.Path {
			source = files.byPath(frame.Path)
		}
		e.Path = frame.Path
		e.Cell, e.Line = source.Locate(frame.Line)
		e.Traceback = append(e.Traceback, Frame{e.Path, e.Cell, e.Line, frame.Function, sourceLine(source, frame.Line)})
	}
	return e
}

// sourceLine leaves out a very long line: cutting it could cut a secret, which masking would then miss.
func sourceLine(source interp.Source, number int) string {
	const longest = 500
	lines := strings.Split(parser.Normalize(source.Text), "\n")
	if i := number - max(source.FirstLine, 1); i >= 0 && i < len(lines) && len(lines[i]) <= longest {
		return strings.ToValidUTF8(strings.TrimSpace(lines[i]), "?")
	}
	return ""
}
