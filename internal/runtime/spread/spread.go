// Package spread is what the runtime and a cluster know of each other. The
// cluster carries bytes that only the runtime can read, which knows nothing of Temporal.
package spread

import (
	"context"
	"errors"
)

// ErrLocked means that another job held the lock for as long as this one could wait.
var ErrLocked = errors.New("locked")

// ErrAbandoned is the cause with which a worker ends work that another will take over.
var ErrAbandoned = errors.New("the worker is stopping, or has lost touch with the cluster")

// Performer does the work on a worker. Either method may be called again with
// the same input after its worker has died, and then writes nothing twice.
type Performer interface {
	// Drive runs a job's order, and hands parts of it to the crew.
	Drive(ctx context.Context, order []byte, crew Crew) []byte
	// Perform runs one unit of a batch.
	Perform(ctx context.Context, frame, input []byte, crew Crew) ([]byte, error)
}

// Crew is the cluster as a worker sees it during one job.
type Crew interface {
	// Queue is the one that this worker serves.
	Queue() string
	// Dispatch runs a batch, and calls each once for every unit, one call at a time.
	// When each fails or ctx ends it cancels the rest, and still reports them.
	Dispatch(ctx context.Context, batch Batch, each func(Outcome) error) error
	// Mark records a key for good before it returns, and Marked finds it.
	Mark(ctx context.Context, key string, note []byte) error
	Marked(ctx context.Context, key string) (note []byte, found bool, err error)
	// Report names the function whose bytes go to the client every second or so.
	Report(latest func() []byte)
}

// The bounds of a batch, which keep it within Temporal's limits on a history and a payload.
const (
	MaxUnits = 250
	MaxBytes = 512 << 10
)

// ErrTooLarge means that a batch or an output cannot be carried.
var ErrTooLarge = errors.New("it is over the limit of 1.5 MB, compressed, that a cluster carries")

// Batch is units that share a frame.
type Batch struct {
	// ID names it. A batch that has the id already is joined, unless Fresh is set.
	ID    string
	Fresh bool
	Frame []byte
	Units []Unit
	// Limit is how many run at once.
	Limit int
}

// Unit is one piece of work. Queue is "" for the job's own.
type Unit struct {
	Queue string
	Input []byte
}

// Outcome is how a unit ended.
type Outcome struct {
	Index int
	// Output is nil if the unit gave none, and Err then says why.
	Output []byte
	Err    error
	// Unstarted means that it surely did nothing.
	Unstarted bool
}
