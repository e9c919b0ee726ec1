// Package blueprint is what Studio knows of a flow beyond the public API: its
// graph as it is written, even while it has faults or is not saved.
package blueprint

import "github.com/starflow-etl/starflow/flows"

// Flow is a flow's graph, with all that `check` finds.
type Flow struct {
	Name string `json:"name"`
	// Nodes include those within other nodes.
	Nodes     []*Node     `json:"nodes"`
	Variables []*Variable `json:"variables"`
	Problems  []Problem   `json:"problems"`
	// Loaded is nil if faults keep it from loading.
	Loaded *flows.Flow `json:"-"`
}

// Node is one node, and where it is written.
type Node struct {
	ID   string `json:"id"`
	Type string `json:"type"`
	// Path leads, by keys and indexes, from the top of File to the node.
	File string   `json:"file"`
	Path []string `json:"path"`
	// Lines says, for each field, on which line of File its text starts.
	Lines map[string]int `json:"lines"`
	// Parent is the node, if any, whose field Body holds this one.
	Parent string `json:"parent"`
	Body   string `json:"body"`
	Inputs []Link `json:"inputs"`
	After  []Link `json:"after"`
	// Outputs is empty for a node that gives no rows, and holds "" for one with a single output.
	Outputs []string `json:"outputs"`
	// Early means that the node runs in the configuration phase.
	Early bool `json:"early"`
}

// Link is an input, or an entry of `after`.
type Link struct {
	// Name is as it is written. From is "" if there is no such node.
	Name   string `json:"name"`
	From   string `json:"from"`
	Output string `json:"output"`
	// On lists the outcomes that are waited for.
	On []string `json:"on,omitempty"`
	// Implied means that the node waits because an expression names the other.
	Implied bool `json:"implied,omitempty"`
}

// Variable is a name that the flow declares, sets or uses.
type Variable struct {
	Name string `json:"name"`
	// Origin is node, parameter, project, secret, system or unknown.
	Origin string   `json:"origin"`
	SetBy  []string `json:"set_by"`
	UsedBy []string `json:"used_by"`
}

// Problem is a flows.Problem, with the parameter whose declaration or removal would mend it.
type Problem struct {
	File       string `json:"file"`
	Line       int    `json:"line"`
	Node       string `json:"node"`
	Message    string `json:"message"`
	Warning    bool   `json:"warning"`
	Undeclared string `json:"undeclared,omitempty"`
	Unused     string `json:"unused,omitempty"`
}

// Language holds the declarations that forms are made from.
type Language struct {
	Flow   []Field `json:"flow"`
	Param  []Field `json:"param"`
	Common []Field `json:"common"`
	Types  []Type  `json:"types"`
}

// Type is a nodes.Type.
type Type struct {
	Name string `json:"name"`
	Doc  string `json:"doc"`
	// Role is rows, sink, configurator or control.
	Role      string `json:"role"`
	MinInputs int    `json:"min_inputs"`
	// MaxInputs is -1 where there is no limit.
	MaxInputs int     `json:"max_inputs"`
	Fields    []Field `json:"fields"`
}

// Field is a nodes.Field, with its default as a flow would write it.
type Field struct {
	Name     string   `json:"name"`
	Doc      string   `json:"doc"`
	Kind     string   `json:"kind"`
	Required bool     `json:"required,omitempty"`
	InFile   bool     `json:"in_file,omitempty"`
	Options  []string `json:"options,omitempty"`
	Default  string   `json:"default,omitempty"`
	Item     *Field   `json:"item,omitempty"`
	Fields   []Field  `json:"fields,omitempty"`
}
