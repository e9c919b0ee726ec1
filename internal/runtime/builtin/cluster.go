package builtin

import (
	"context"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
)

// Spreader is a source whose databases can be read on several workers. Those
// park the rows in the destination, from where one worker gathers them.
type Spreader interface {
	// Width is how many databases may be read at once.
	Width() int
	// OpenDepot makes the table, and reports whether it was there already.
	OpenDepot(ctx context.Context, task Task, depot Depot) (existed bool, err error)
	DropDepot(ctx context.Context, task Task, depot Depot) error
	// Park reads one source. Its error is the depot's; that of the source is in Parked.
	Park(ctx context.Context, task Task, source string, depot Depot) (Parked, error)
	// Gather takes the place of Run.
	Gather(ctx context.Context, task Task, depot Depot, parked map[string]Parked) error
}

// Depot is a table that holds the rows of one extract, as Arrow streams, until they are loaded.
type Depot struct {
	Database connstr.Source
	Table    string
}

// Parked is what was read from one source.
type Parked struct {
	// Token marks its rows in the depot, apart from those of an attempt that was lost.
	Token string `json:",omitempty"`
	// Schema is an Arrow stream with no rows.
	Schema       []byte      `json:",omitempty"`
	Rows, Unseen int64       `json:",omitempty"`
	Notices      []db.Notice `json:",omitempty"`
	Error        string      `json:",omitempty"`
}
