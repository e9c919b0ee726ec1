package file

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/starflow-etl/starflow/internal/data/delta"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/nodes/internal/query"
	"github.com/starflow-etl/starflow/values"
)

// deltaReadOptions are text, so that an empty variable means the newest version.
type deltaReadOptions struct {
	Version       string `field:"version" formats:"delta" doc:"Delta: reads this version of the table, and not the newest."`
	Timestamp     string `field:"timestamp" formats:"delta" doc:"Delta: reads the table as it was at this time. With no offset, that is in the flow's zone."`
	PartitionZone string `field:"partition_timezone" formats:"delta" doc:"Delta: the zone of the engine that wrote the table, where it is partitioned by a timestamp whose values give none."`
}

// parse returns the version or the instant that the options ask for, if either.
func (o deltaReadOptions) parse(zone *time.Location) (version int64, instant time.Time, err error) {
	switch {
	case o.Version != "" && o.Timestamp != "":
		err = errors.New("give the option version or timestamp, not both")
	case o.Version != "":
		if version, err = strconv.ParseInt(o.Version, 10, 64); err != nil || version < 0 {
			err = fmt.Errorf("the option version is %q, and not a whole number from 0", o.Version)
		}
	case o.Timestamp != "":
		value, fault := values.ParseTime(o.Timestamp)
		switch value := value.(type) {
		case values.Date:
			instant = value.In(zone)
		case values.DateTime:
			instant = value.In(zone)
		case time.Time:
			instant = value
		}
		if fault != nil {
			err = fmt.Errorf("the option timestamp: %w", fault)
		}
	}
	return version, instant, err
}

func (o deltaReadOptions) snapshot(ctx context.Context, table *delta.Table, zone *time.Location) (*delta.Snapshot, error) {
	switch version, instant, err := o.parse(zone); {
	case err != nil:
		return nil, err
	case o.Version != "":
		return table.At(ctx, version)
	case o.Timestamp != "":
		return table.AsOf(ctx, instant)
	}
	return table.Snapshot(ctx)
}

// partitionZone is nil unless the option is set.
func (o deltaReadOptions) partitionZone() (*time.Location, error) {
	if o.PartitionZone == "" {
		return nil, nil
	}
	zone, err := time.LoadLocation(o.PartitionZone)
	if err != nil {
		return nil, fmt.Errorf("the option partition_timezone is %q, and not a zone such as America/Sao_Paulo", o.PartitionZone)
	}
	return zone, nil
}

func (r *read) checkDelta(report nodes.Report) {
	if _, _, err := r.Options.parse(time.UTC); err != nil {
		report.Errorf("options", "%v", err)
	}
	if _, err := r.Options.partitionZone(); err != nil {
		report.Errorf("options", "%v", err)
	}
}

func (l location) table(ctx context.Context, q *query.Query, task nodes.Task) (*delta.Table, error) {
	folder, err := builtin.Of(task).Store(ctx, l.Path)
	return delta.Open(query.Delta(q, task), folder), err
}

// noteVersion gives the version as text, since the result adds up its numbers over a run's windows.
func noteVersion(task nodes.Task, version int64) {
	task.Detail("version", strconv.FormatInt(version, 10))
}

func (r *read) runDelta(ctx context.Context, task nodes.Task) error {
	return query.Run(ctx, task, func(q *query.Query) error {
		folder, err := builtin.Of(task).Store(ctx, r.Path)
		if err != nil {
			return err
		}
		env := query.Delta(q, task)
		if env.PartitionZone, err = r.Options.partitionZone(); err != nil {
			return err
		}
		snapshot, err := r.Options.snapshot(ctx, delta.Open(env, folder), task.Run().Now.Location())
		if err != nil {
			return err
		}
		noteVersion(task, snapshot.Version)
		rows, err := snapshot.Read(ctx, delta.Scan{})
		if err != nil {
			return err
		}
		q.Own(rows)
		return q.Give()
	})
}
