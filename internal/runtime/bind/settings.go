package bind

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/runtime/cursor"
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
	"github.com/starflow-etl/starflow/internal/runtime/file/describe"
	"github.com/starflow-etl/starflow/internal/runtime/window"
	"github.com/starflow-etl/starflow/nodes"
)

// Settings are the flow's own fields. They may use parameters and the project's
// variables, but none that a configurator sets.
type Settings struct {
	Timezone    string           `field:"timezone" doc:"An IANA zone such as America/Sao_Paulo, for scripts, cursors, windows and sessions."`
	Incremental *cursor.Settings `field:"incremental" doc:"Where LastDataPoint is read from."`
	Window      *window.Settings `field:"window" doc:"The range that StartDate and EndDate cover."`

	Zone *time.Location
	// Target is the node that Incremental names.
	Target *flowfile.Node
	Uses   []decode.Use
}

func (f *Flow) decodeSettings(lookup template.Lookup) (*Settings, []error) {
	file := f.File
	s := &Settings{Timezone: "UTC"}
	decoder := decode.Decoder{Lookup: lookup}
	decoder.Decode(file.Settings, s)
	faults := decoder.Errors
	s.Uses = decoder.Uses

	var err error
	if s.Zone, err = time.LoadLocation(s.Timezone); err != nil || s.Timezone == "Local" {
		s.Zone = time.UTC
		faults = append(faults, file.Settings.Get("timezone").Errorf("unknown time zone %q\nuse an IANA name such as America/Sao_Paulo", s.Timezone))
	}
	if s.Incremental != nil && len(decoder.Errors) == 0 {
		if s.Target, err = f.incrementalTarget(s.Incremental.Target); err == nil && !decoder.Pending["incremental"] {
			err = s.Incremental.Validate()
		}
		if err != nil {
			faults = append(faults, file.Settings.Get("incremental").Wrap(err))
		}
	}
	return s, faults
}

func (f *Flow) incrementalTarget(id string) (*flowfile.Node, error) {
	if id == "" {
		candidates := lists.Filter(f.File.Nodes, f.holdsCursor)
		if len(candidates) != 1 {
			return nil, errors.New("incremental needs a target\nname the load or write node whose table holds the cursor")
		}
		return candidates[0], nil
	}
	node, err := f.File.Node(id)
	if err != nil {
		return nil, fmt.Errorf("incremental.target: %w", err)
	}
	if node.Type.New != nil && !f.holdsCursor(node) {
		return nil, fmt.Errorf("incremental.target: node %q is of type %s, which holds no cursor\nname a load node, or a write node with format: delta", id, node.Type.Name)
	}
	return node, nil
}

func (f *Flow) holdsCursor(node *flowfile.Node) bool {
	return node.Type.Role == nodes.Sink && f.Draft(node, Later).Traits().Writes.HoldsCursor
}

// Language declares all that a flow file may hold.
func Language(types []nodes.Type) describe.Language {
	return describe.Language{
		Flow:   slices.Concat(nodes.FieldsOf(&flowfile.FileFields{}), nodes.FieldsOf(&Settings{Timezone: "UTC"}), nodes.FieldsOf(&upkeep{})),
		Param:  nodes.FieldsOf(&flowfile.ParamFields{}),
		Common: slices.Concat(nodes.FieldsOf(&flowfile.Common{}), nodes.FieldsOf(new(defaultLimits(nodes.RetryGroup)))),
		Types:  types,
	}
}
