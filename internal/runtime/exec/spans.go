package exec

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/resume"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/internal/runtime/window"
	"github.com/starflow-etl/starflow/nodes"
)

// spans keeps a window from being appended twice.
type spans struct {
	resume.Windows
	sink *task
	book *book
	span ledger.Span
	// covered are the sources whose rows of the window are there. "" stands for all that is no store.
	covered map[string]bool
}

// readSpans spares a sink that has been given all of this step.
func (t *task) readSpans(ctx context.Context) (err error) {
	p := t.pass
	if p.step == nil || t.feeding() != vars.FromWindow || !t.tracked() {
		return nil
	}
	s := &spans{sink: t, span: ledger.Span{From: p.step.Start, To: p.step.End}, covered: map[string]bool{}}
	if p.step.End.After(window.Reading(p.clock())) {
		s.span.Open = p.job.String()
	}
	s.book, err = t.openBook(ctx, ledger.KindWindows, nil)
	if err != nil {
		return err
	}
	s.Windows = resume.Windows{Subject: s.book.subject, Target: s.book.name, Empty: s.book.info.Empty && !t.draft.Traits().Writes.Consumed, Gone: p.flowIsGone}
	s.Entries, err = ledger.Decode[ledger.Windows](s.book.entries, ledger.KindWindows)
	if err != nil {
		return err
	}
	t.spans = s
	return s.findCovered()
}

func (r *Run) flowIsGone(path string) bool {
	_, err := r.Flow.Library.Text(filepath.Join(r.Flow.Project.Dir, path))
	return err != nil
}

func (s *spans) findCovered() error {
	t, left := s.sink, 0
	reading := t.reading(nil)
	for _, source := range s.sources((*task).Selected) {
		reading.Source = source
		covers, err := s.Covers(reading, s.span, t.pass.job.String())
		if err != nil {
			return fault.Invalid{t.node.Fault(err)}
		}
		if covers {
			s.covered[source] = true
		} else {
			left++
		}
	}
	if left == 0 {
		t.spare(fmt.Sprintf("the window from %s was appended before", t.pass.step))
	}
	return nil
}

// sources lists the stores that keep accepts or, for a sink that reads none, "".
func (s *spans) sources(keep func(reader *task, source string) bool) (names []string) {
	if len(s.sink.fleetSources()) == 0 {
		return []string{""}
	}
	for _, leaf := range s.sink.leaves() {
		for _, database := range leaf.databases {
			if leaf.isFleet() && keep(leaf, database.Name) {
				names = lists.AppendNew(names, database.Name)
			}
		}
	}
	return names
}

func (s *spans) coveredSources() map[string]bool {
	if s == nil {
		return nil
	}
	return s.covered
}

func (s *spans) changes() []nodes.LedgerChange {
	var readings []ledger.Reading
	reading := s.sink.reading(nil)
	for _, source := range s.sources((*task).readWhole) {
		reading.Source = source
		readings = append(readings, reading)
	}
	return s.Append(readings, s.span, s.sink.rows.Load() > 0)
}

// readWhole reports whether a source has been read to its end.
func (t *task) readWhole(source string) bool {
	if source == "" {
		return t.status == model.Succeeded
	}
	return t.sources[source].Done && t.sources[source].Err == nil
}
