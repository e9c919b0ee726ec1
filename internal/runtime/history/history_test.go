package history

import (
	"bytes"
	"errors"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/internal/runtime/ledger"
)

// TestManyAtOnce has each writer create the history, hold a run, and look for dead ones.
func TestManyAtOnce(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a #folder? 100%")
	long := append([]byte("{"), bytes.Repeat([]byte("select "), 1000)...)
	var writers sync.WaitGroup
	for range 12 {
		writers.Go(func() {
			if err := With(dir, func(s *Store) error {
				run := &Run{ID: ledger.NewRunID(time.Now()), Status: running, Started: time.Now(), Rows: 2, Detail: long}
				release, err := s.Hold(run.ID)
				if err != nil {
					return err
				}
				defer release()
				err = errors.Join(s.Save(run), s.MarkDead(), s.Scrub())
				run.Status = "succeeded"
				return errors.Join(err, s.Save(run))
			}); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if err := Read(dir, func(s *Store) error {
		page, err := s.Runs(Filter{Limit: 5})
		if err != nil {
			return err
		}
		rest, restErr := s.Runs(Filter{Before: page[4].ID, Depth: Whole})
		totals, totalsErr := s.Totals()
		if len(rest) != 7 || !bytes.Equal(rest[0].Detail, long) || len(totals) != 1 || totals[0].Runs != 12 || totals[0].Rows != 24 {
			t.Errorf("%d runs on the second page, and the totals %+v", len(rest), totals)
		}
		return errors.Join(restErr, totalsErr)
	}); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyARunThatNobodyHoldsHasDied(t *testing.T) {
	s, err := Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	release, err := s.Hold("held")
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	long := time.Unix(1, 0)
	if err := errors.Join(s.Save(&Run{ID: "held", Status: running, Started: long}, &Run{ID: "left", Status: running, Started: long}), s.MarkDead()); err != nil {
		t.Fatal(err)
	}
	if taken, err := s.TakeUnreported(); err != nil || len(taken) != 1 || taken[0].ID != "left" || taken[0].Status != died {
		t.Errorf("%+v, %v", taken, err)
	}
	if err := s.Prune(time.Now()); err != nil {
		t.Fatal(err)
	}
	if runs, err := s.Runs(Filter{}); err != nil || len(runs) != 1 || runs[0].Status != running {
		t.Errorf("%+v, %v", runs, err)
	}
}
