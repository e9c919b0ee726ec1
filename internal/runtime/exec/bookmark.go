package exec

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/state"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// bookmark names the job that is working through a window of several steps. It is
// kept until every step has committed, so that the same command goes on with that job.
type bookmark struct {
	Job   string       `json:"job,omitempty"`
	Place ledger.Place `json:"place,omitempty"`

	// Release 22f8448 kept these in place of receipts: the end of the last step that was committed,
	// the first step that each failed source lacks, and a step whose commit was not seen to end.
	Done       time.Time            `json:"done,omitzero"`
	Behind     map[string]time.Time `json:"behind,omitempty"`
	Committing time.Time            `json:"committing,omitzero"`

	// file is "" in a run that writes nothing, and taken means that the job is an earlier run's.
	file  state.File
	taken bool
}

func (r *Run) takeBookmark(ctx context.Context) (*bookmark, error) {
	mark := &bookmark{}
	if !r.commits() {
		return mark, nil
	}
	mark.file = r.bookmarkFile()
	if err := mark.file.Load(mark); err != nil {
		return nil, err
	}
	if mark.Job != "" {
		mark.taken = mark.Job != r.job.String()
		r.job, r.place, r.resumed = ledger.ParseJob(mark.Job), mark.Place, true
	} else if err := r.migrateBookmark(ctx, mark); err != nil {
		return nil, err
	}
	if mark.taken {
		r.log.Info("resuming: the windows that an earlier run committed are left out")
	}
	return mark, mark.file.Save(bookmark{Job: r.job.String(), Place: r.place})
}

// bookmarkFile belongs to the range and to all else that decides which rows it reads.
func (r *Run) bookmarkFile() state.File {
	key := []string{r.steps[0].String(), r.steps[len(r.steps)-1].String(), strings.Join(r.options.Sources, ",")}
	for name, entry := range r.Base.All() {
		if entry.IsParameter() {
			key = append(key, name+"="+values.Text(entry.Value))
		}
	}
	slices.Sort(key)
	return r.stateFile("backfills", key...)
}

func (r *Run) migrateBookmark(ctx context.Context, old *bookmark) error {
	var receipts []nodes.LedgerChange
	for i, step := range r.steps {
		receipt := ledger.Receipt{Job: r.job.String(), Run: "of an earlier release", Doubt: step.Start.Equal(old.Committing)}
		if step.End.After(old.Done) && !receipt.Doubt {
			break
		}
		p := r.newPass(&r.steps[i])
		if err := p.readReceipts(ctx); err != nil {
			return err
		}
		if receipt.Doubt && len(p.receipts) > 0 { // the history has told what it committed
			continue
		}
		for source, first := range old.Behind {
			if !first.After(step.Start) {
				receipt.Lacks = map[string][]string{ledger.AnyNode: append(receipt.Lacks[ledger.AnyNode], source)}
			}
		}
		receipts = append(receipts, p.place.Receipt(r.job, stepReceipt).Put(receipt))
	}
	old.taken = len(receipts) > 0
	r.resumed = r.resumed || old.taken
	return r.Receipts.Write(ctx, receipts, true)
}

// explain adds the way out to a refusal that the same command would meet again.
func (b *bookmark) explain(err error) error {
	refused, ok := errors.AsType[fault.Invalid](err)
	if !ok || !b.taken {
		return err
	}
	return fault.Invalid{fmt.Errorf("%w\nto start the window over, delete %s", refused[0], b.file)}
}

func (b *bookmark) remove() error {
	if b.file == "" {
		return nil
	}
	return b.file.Remove()
}
