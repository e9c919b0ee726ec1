package database

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/ipc"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/drivers"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

func (e *extract) Width() int { return e.Parallel }

// parking is a task that reads one source, and whose rows go to a depot.
type parking struct {
	builtin.Task
	source string
	to     *depotWriter
	stream *ipc.Writer
}

func (p *parking) Selected(source string) bool                { return source == p.source }
func (p *parking) SourceProgress(string, builtin.SourceState) {}

func (p *parking) Output(_ string, schema *arrow.Schema) nodes.Output {
	p.stream = ipc.NewWriter(p.to, ipc.WithSchema(schema), ipc.WithAllocator(p.Run().Memory), ipc.WithLZ4())
	return p
}

func (p *parking) Send(_ context.Context, record arrow.Record) error { return p.stream.Write(record) }

func (e *extract) Park(ctx context.Context, task builtin.Task, name string, depot builtin.Depot) (builtin.Parked, error) {
	all, err := e.Databases(task)
	if err != nil {
		return builtin.Parked{}, err
	}
	to := &depotWriter{ctx: ctx, task: task, depot: depot, token: rand.Text()}
	defer to.abort()
	unlabelled, parking := *e, &parking{Task: task, source: name, to: to}
	unlabelled.SourceColumn = ""
	f := newFanOut(&unlabelled, parking, all)
	if len(f.sources) != 1 {
		return builtin.Parked{}, fmt.Errorf("this worker's environment gives no source %q", name)
	}
	s := f.sources[0]
	if err = f.read(ctx, s); err == nil {
		if err = parking.stream.Close(); err == nil {
			to.commit()
		}
	}
	if to.err != nil {
		return builtin.Parked{}, fmt.Errorf("cannot park the rows of %q in %s: %w", name, depot.Database.Config, to.err)
	} else if err != nil {
		return failedSource(err), nil
	}
	var schema bytes.Buffer
	err = ipc.NewWriter(&schema, ipc.WithSchema(s.schema)).Close()
	return builtin.Parked{Token: to.token, Schema: schema.Bytes(), Rows: s.rows, Unseen: s.unseen, Notices: f.notices}, err
}

// failedSource is the result of a source that could not be read, which is no failure of its unit.
func failedSource(err error) builtin.Parked { return builtin.Parked{Error: err.Error()} }

func (e *extract) Gather(ctx context.Context, task builtin.Task, depot builtin.Depot, parked map[string]builtin.Parked) error {
	all, err := e.Databases(task)
	if err != nil {
		return err
	}
	f := newFanOut(e, task, all)
	if err := f.each(ctx, func(_ context.Context, s *source) error {
		read := parked[s.Name]
		if read.Error != "" {
			return errors.New(read.Error)
		}
		empty, err := ipc.NewReader(bytes.NewReader(read.Schema))
		if err == nil {
			defer empty.Release()
			s.schema, s.unseen = empty.Schema(), read.Unseen
		}
		return err
	}); err != nil {
		return err
	}
	stacked, err := f.stack()
	if err == nil {
		err = f.open(stacked)
	}
	if err != nil {
		return err
	}
	conn, err := drivers.Connect(ctx, depot.Database.Config, session(task, false))
	if err != nil {
		return err
	}
	defer conn.Close()
	for _, s := range f.healthy() {
		if err := f.gather(ctx, conn, depot, s, parked[s.Name]); err != nil {
			return fmt.Errorf("cannot read the parked rows of %q: %w", s.Name, err)
		}
		f.notices = append(f.notices, parked[s.Name].Notices...)
		task.SourceProgress(s.Name, builtin.SourceState{Rows: s.rows, Done: true})
	}
	warnOfNotices(task, f.notices)
	f.reportNulls()
	return nil
}

func (f *fanOut) gather(ctx context.Context, conn db.Conn, depot builtin.Depot, s *source, parked builtin.Parked) error {
	d := f.begin(ctx, s, f.out)
	if parked.Rows == 0 {
		return d.finish()
	}
	chunks, err := conn.Query(ctx, db.Query{SQL: fmt.Sprintf("SELECT chunk FROM %s WHERE token = %s ORDER BY place", depot.Table, conn.Dialect().QuoteText(parked.Token))})
	if err != nil {
		return err
	}
	defer chunks.Release()
	stream := &depotReader{chunks: chunks}
	rows, err := ipc.NewReader(stream, ipc.WithAllocator(f.task.Run().Memory))
	if err != nil {
		return err
	}
	defer rows.Release()
	var found int64
	for err == nil && rows.Next() {
		found += rows.Record().NumRows()
		err = d.add(rows.Record())
	}
	if err := cmp.Or(err, rows.Err(), stream.drain()); err != nil {
		return err
	}
	if found != parked.Rows {
		return fmt.Errorf("%d rows were parked, and %d are there", parked.Rows, found)
	}
	return d.finish()
}
