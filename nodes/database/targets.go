package database

import (
	"fmt"

	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

// targets holds the fields by which a sink names its databases, and writes to many.
type targets struct {
	endpoint
	Parallel      int    `field:"parallel" doc:"With several databases: how many are written at once, within the project's limits."`
	OnTargetError string `field:"on_target_error" options:"fail|continue" doc:"With several databases: whether the rest are still written when one fails."`

	// many is set once the node is known to write to many, and only in the copy that writes to one of them.
	many bool
	only *connstr.Source
}

func defaultTargets() targets { return targets{Parallel: 8, OnTargetError: "fail"} }

func (t *targets) check(report nodes.Report) {
	t.endpoint.check(report)
	if t.Parallel < 1 {
		report.Errorf("parallel", "parallel must be at least 1")
	}
}

// Databases gives each target a name of its own.
func (t *targets) Databases(task builtin.Task) ([]connstr.Source, error) {
	if t.only != nil {
		return []connstr.Source{*t.only}, nil
	}
	listed, err := t.endpoint.Databases(task)
	if len(listed) > 1 && !t.many {
		t.many = true
	}
	databases, seen := make([]connstr.Source, len(listed)), map[string]int{}
	for i, database := range listed {
		seen[database.Name]++
		if n := seen[database.Name]; n > 1 {
			database.Name = fmt.Sprintf("%s (%d)", database.Name, n)
		}
		databases[i] = database
	}
	return databases, err
}

// narrow makes the node one that writes to a single database.
func (t *targets) narrow(database connstr.Source) { t.many, t.only = false, &database }

// spread turns the traits of a sink with one target into those of one with many.
func spread(traits nodes.Traits) nodes.Traits {
	traits.Retries = nodes.RetrySource
	traits.Writes.Many, traits.Writes.KeepsLedger = true, false
	return traits
}

func (t *targets) distribution(node func(connstr.Source) nodes.Node) builtin.Distribution {
	return builtin.Distribution{Parallel: t.Parallel, Continues: t.OnTargetError == "continue", Node: node}
}
