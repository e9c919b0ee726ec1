package model

import "github.com/starflow-etl/starflow/values"

// Outline is what a run would do.
type Outline struct {
	Flow      string       `json:"flow"`
	Tenant    string       `json:"tenant,omitempty"`
	Variables *values.Dict `json:"variables"`
	// Windows are the run's steps. Variables and Nodes are those of the first.
	Windows []Window      `json:"windows,omitempty"`
	Nodes   []PlannedNode `json:"nodes"`
	// StoppedAt is a sink that a configurator comes after. What follows it cannot be known.
	StoppedAt string    `json:"stopped_at,omitempty"`
	Warnings  []Problem `json:"warnings,omitempty"`
}

// PlannedNode is one node with its variables in place.
type PlannedNode struct {
	ID        string            `json:"id"`
	Type      string            `json:"type"`
	Skipped   bool              `json:"skipped,omitempty"`
	Databases []PlannedDatabase `json:"databases,omitempty"`
	// SQL holds the conditions, expressions and queries of a node that uses no database.
	SQL []string `json:"sql,omitempty"`
	// Cluster says, in a plan, whether a cluster would spread the node's work, and why.
	Cluster string `json:"cluster,omitempty"`
}

// PlannedDatabase is one database of a node, and what it would be sent.
type PlannedDatabase struct {
	Name    string `json:"name"`
	Address string `json:"address"`
	// LastDataPoint is set where the source has its own.
	LastDataPoint string `json:"last_data_point,omitempty"`
	SQL           string `json:"sql,omitempty"`
	// Error is why the source would fail, where the others would go on.
	Error string `json:"error,omitempty"`
}

// Sample is the first rows of a node.
type Sample struct {
	Columns []Column `json:"columns"`
	// Rows map the columns' names to values (see package values).
	Rows []*values.Dict `json:"rows"`
	// More means that further rows follow.
	More bool `json:"more"`
}

// Column is a name, and a type as SQL would spell it.
type Column struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

// Reach says whether a database could be reached.
type Reach struct {
	// Node is the first that uses the database. It is "" for a project's connection.
	Node    string `json:"node,omitempty"`
	Name    string `json:"name"`
	Address string `json:"address,omitempty"`
	// Error is "" if the login succeeded.
	Error   string  `json:"error,omitempty"`
	Seconds float64 `json:"seconds"`
	// Lacks are what a store needs for its change log to be followed.
	Lacks []Lack `json:"lacks,omitempty"`
}

// Lack is something that a store needs, and how to mend it. If Minor, its log is followed even so.
type Lack struct {
	What  string `json:"what"`
	Fix   string `json:"fix,omitempty"`
	Minor bool   `json:"minor,omitempty"`
}
