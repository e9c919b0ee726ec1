package nodes

import "context"

// Type declares a kind of node.
type Type struct {
	// Name is the node's `type` in a flow.
	Name string
	// Doc says what the node does, in Markdown.
	Doc string
	// Example is YAML: a list of nodes that shows this type at work.
	Example string
	Role    Role
	Inputs  Inputs
	// Traits are those of every node of the type, unless it is a [Declarer].
	Traits Traits
	// New returns a pointer to a struct that holds the fields' defaults.
	New func() Node
}

// Role is what a node is to the run's schedule.
type Role int

// The roles.
const (
	// Rows is a node that gives rows, and changes nothing outside the run.
	Rows Role = iota
	// Sink is a node that changes something outside the run, and gives no rows.
	Sink
	// Configurator is a node that sets variables, in the run's first phase.
	Configurator
	// Control is a built-in node that gives a value to expressions, and changes nothing outside the run.
	Control
)

// Inputs says how many inputs a node takes.
type Inputs struct {
	// Max may be [Many].
	Min, Max int
	// With allows `with` and `with_transformations`, which describe a further
	// input in place. The node sees it as its last input.
	With bool
	// Stacked means that the inputs are alike, so that the node runs without
	// those that were skipped. Any other node is skipped with its input.
	Stacked bool
}

// Many is a Max with no limit.
const Many = -1

// Node is a node with its fields decoded. It is used for one run.
type Node interface {
	// Run returns once the node has sent all of its rows. Its error fails the
	// run, unless it came from [Stop]. The runtime adds the node's id and line.
	Run(ctx context.Context, task Task) error
}

// Router is a node with named outputs. Any other node has one, named "".
type Router interface {
	// Outputs lists the names. The first takes the node's input when it is
	// skipped and, if isDefault, is what the node's bare id stands for.
	Outputs() (names []string, isDefault bool)
}

// Checker is a node that can find faults in its fields with no database.
type Checker interface {
	// Check is called before a run, where a field that waits for a variable
	// still has its default, and again once all fields are known.
	Check(report Report)
}

// Report collects what a [Checker] finds. A field is named as in the flow, and
// gives the line; "" is the node itself. Put how to fix it after a newline.
type Report interface {
	// Has reports whether the flow gives the field.
	Has(field string) bool
	// Known reports whether the field has its final value.
	Known(field string) bool
	// Inputs is the number of the node's inputs.
	Inputs() int
	Errorf(field, format string, args ...any)
	Warnf(field, format string, args ...any)
}

// Stopped is the error that [Stop] returns.
type Stopped struct{ Message string }

func (s *Stopped) Error() string { return s.Message }

// Stop ends a branch as a success: no node downstream runs. Run returns it
// before opening any output.
func Stop(message string) error { return &Stopped{message} }
