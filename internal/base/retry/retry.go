// Package retry repeats work that has failed, with pauses that double.
package retry

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/starflow-etl/starflow/internal/base/units"
)

// Policy says how often, and how soon, work is tried again.
type Policy struct {
	Count int           `field:"count" doc:"How many more attempts follow the first."`
	Delay time.Duration `field:"delay" doc:"The first pause. Each later one is twice as long."`
}

// Pause is the wait after a number of failures, from 1. It stops growing at a
// minute, and reports false once the attempts are used up.
func (p Policy) Pause(failures int) (time.Duration, bool) {
	longest := max(time.Minute, p.Delay)
	return min(p.Delay<<min(failures-1, 16), longest), failures <= p.Count
}

// Do calls attempt until it succeeds, or judge gives no pause for its error.
// Each pause is told to log, and is lengthened at random by up to a quarter, so
// that a fleet does not come back all at once.
func Do(ctx context.Context, log func(string), attempt func() error, judge func(error) (pause time.Duration, again bool)) error {
	for {
		err := attempt()
		if err == nil || ctx.Err() != nil {
			return err
		}
		pause, again := judge(err)
		if !again {
			return err
		}
		log(fmt.Sprintf("trying again in %s: %v", units.Duration(pause), err))
		select {
		case <-time.After(pause + rand.N(pause/4+1)):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// Final is an error that is not worth another attempt, at any level.
type Final struct{ Err error }

func (e Final) Error() string { return e.Err.Error() }

// Unwrap returns the cause.
func (e Final) Unwrap() error { return e.Err }

// Again is a passing failure that only another attempt at all of the work can mend, since part of its result has gone on.
type Again struct{ Err error }

func (e Again) Error() string { return e.Err.Error() }

// Unwrap returns the cause.
func (e Again) Unwrap() error { return e.Err }
