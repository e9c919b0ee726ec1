package flows

import (
	"errors"
	"fmt"
	"time"
	_ "time/tzdata" // a flow's zone must not depend on the machine

	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
	"github.com/starflow-etl/starflow/internal/runtime/window"
	"github.com/starflow-etl/starflow/nodes"
)

// settings are the flow's own fields. They may use parameters and the project's
// variables, but none that a configurator sets.
type settings struct {
	Timezone    string           `field:"timezone" doc:"An IANA zone such as America/Sao_Paulo, for scripts, cursors, windows and sessions."`
	Incremental *cursor.Settings `field:"incremental" doc:"Where LastDataPoint is read from."`
	Window      *window.Settings `field:"window" doc:"The range that StartDate and EndDate cover."`

	zone *time.Location
	// target is the node that Incremental names.
	target *flowfile.Node
	uses   []decode.Use
}

func decodeSettings(file *flowfile.Flow, lookup template.Lookup) (*settings, []error) {
	s := &settings{Timezone: "UTC"}
	decoder := decode.Decoder{Lookup: lookup}
	decoder.Decode(file.Settings, s)
	faults := decoder.Errors
	s.uses = decoder.Uses

	var err error
	if s.zone, err = time.LoadLocation(s.Timezone); err != nil || s.Timezone == "Local" {
		s.zone = time.UTC
		faults = append(faults, file.Settings.Get("timezone").Errorf("unknown time zone %q\nuse an IANA name such as America/Sao_Paulo", s.Timezone))
	}
	if s.Incremental != nil && len(decoder.Errors) == 0 {
		if s.target, err = incrementalTarget(file, s.Incremental.Target); err == nil && !decoder.Pending["incremental"] {
			err = s.Incremental.Validate()
		}
		if err != nil {
			faults = append(faults, file.Settings.Get("incremental").Wrap(err))
		}
	}
	return s, faults
}

func incrementalTarget(file *flowfile.Flow, id string) (*flowfile.Node, error) {
	if id != "" {
		node, err := file.Node(id)
		if err != nil {
			return nil, fmt.Errorf("incremental.target: %w", err)
		} else if node.Type.New != nil && !canReadBack(node) {
			return nil, fmt.Errorf("incremental.target: node %q is of type %s, which holds no cursor\nname a load node, or a write node with format: delta", id, node.Type.Name)
		}
		return node, nil
	}
	var candidates []*flowfile.Node
	for _, node := range file.Nodes {
		if canReadBack(node) {
			candidates = append(candidates, node)
		}
	}
	if len(candidates) != 1 {
		return nil, errors.New("incremental needs a target\nname the load or write node whose table holds the cursor")
	}
	return candidates[0], nil
}

// canReadBack reports whether a node writes a table, and not plain files.
func canReadBack(node *flowfile.Node) bool {
	if node.Type.Role != nodes.Sink {
		return false
	}
	_, ok := node.Type.New().(builtin.Target)
	return ok && (node.Type.Name != "write" || isDelta(node, nil))
}
