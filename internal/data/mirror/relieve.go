package mirror

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// relieve drops the slots at a store that hold back more than MaxHeld, but for one that is in use. It looks
// at those of every mirror, since one whose flow was edited or deleted has nobody else, and losing one costs only a comparison.
// held is the most that any held back, or nil if the store has none.
func (l Log) relieve(ctx context.Context, holder core.LogHolder, source, inUse string) (held *int64, dropped bool, err error) {
	byName, err := holder.HeldLogs(ctx)
	if len(byName) == 0 {
		return nil, false, err
	}
	held = new(slices.Max(slices.Collect(maps.Values(byName))))
	if l.OnHeld != nil {
		l.OnHeld(source, *held)
	}
	for name, bytes := range byName {
		if name != inUse && l.MaxHeld > 0 && bytes > l.MaxHeld {
			found, dropErr := holder.DropLog(ctx, name)
			dropped, err = dropped || found, errors.Join(err, dropErr)
		}
	}
	return held, dropped, err
}

// reliefTime bounds what is done at a store after a failure.
const reliefTime = 10 * time.Second

// Dropped tells that a store was relieved.
const Dropped = "a replication slot held back more than max_log, and was dropped; the next run compares the store's tables"

// Relieve keeps a store within MaxHeld when its mirror cannot even be opened, and reports whether it dropped a slot.
func (l Log) Relieve(ctx context.Context, source Source) bool {
	ctx, cancel := context.WithTimeout(ctx, reliefTime)
	defer cancel()
	conn, err := source.Connect(ctx)
	if err != nil {
		return false
	}
	defer conn.Close()
	return l.relieveFailed(ctx, conn, source.Name, "")
}

// relieveFailed also drops a log that no run could use, if it is named. What fails here is left to the next run.
func (l Log) relieveFailed(ctx context.Context, conn db.Conn, source, useless string) bool {
	holder, ok := core.EngineOf(conn).(core.LogHolder)
	if !ok {
		return false
	}
	if useless != "" {
		_, _ = holder.DropLog(ctx, useless)
	}
	_, dropped, _ := l.relieve(ctx, holder, source, "")
	return dropped
}

// afterFailure frees the log of a store that was reached, and has failed.
func (m *Mirror) afterFailure(ctx context.Context, source Source, p *pass, failure error) error {
	if !p.holds || errors.Is(failure, errOvertaken) {
		return failure
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), reliefTime)
	defer cancel()
	conn, err := p.connect(ctx, source)
	if err != nil {
		return failure
	}
	useless := ""
	if p.since == "" {
		useless = p.name
	}
	if m.spec.Log.relieveFailed(ctx, conn, source.Name, useless) {
		return fmt.Errorf("%w\n%s", failure, Dropped)
	}
	return failure
}
