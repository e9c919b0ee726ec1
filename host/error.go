package host

import (
	"fmt"
	"strings"
)

// Error is a script's failure: a syntax error, an uncaught exception, an unsupported feature
// or a limit. Its text may hold secrets that the script put into a message; mask it.
type Error struct {
	// Path and Line give the place of the failure. Line is 0 if it has none.
	Path string
	Line int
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
	Path     string
	Line     int
	Function string
	// Source is the text of the line.
	Source string
}

// Error gives the place, the exception, the hint and the traceback.
func (e *Error) Error() string {
	var out strings.Builder
	out.WriteString(e.Path)
	if e.Line > 0 {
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
		fmt.Fprintf(&out, "\n  File \"%s\", line %d, in %s", frame.Path, frame.Line, frame.Function)
		if frame.Source != "" {
			out.WriteString("\n    " + frame.Source)
		}
	}
	return out.String()
}
