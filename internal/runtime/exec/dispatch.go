package exec

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/internal/runtime/spread"
)

// dispatch runs units in batches. It gives each what became of one: an output, or else an outcome with an error.
func (t *task) dispatch(ctx context.Context, batch spread.Batch, each func(spread.Outcome, *unitOutput) error) (err error) {
	p, all := t.pass, batch.Units
	for from := 0; from < len(all); {
		part, to, size := batch, from, 0
		names := []string{batch.ID}
		for ; to < len(all) && to-from < spread.MaxUnits && size < spread.MaxBytes; to++ {
			size, names = size+len(all[to].Input), append(names, string(all[to].Input))
		}
		part.ID, part.Units = ledger.Digest(p.info.ID, names), all[from:to]
		reported := make([]bool, to-from)
		started := err == nil && ctx.Err() == nil
		if started {
			err = p.Remote.Crew.Dispatch(ctx, part, func(outcome spread.Outcome) error {
				reported[outcome.Index] = true
				outcome.Index += from
				return each(outcome, p.hear(&outcome))
			})
		}
		for i, seen := range reported {
			if !seen {
				_ = each(spread.Outcome{Index: from + i, Err: errors.New("it was cancelled"), Unstarted: !started || errors.Is(err, spread.ErrTooLarge)}, nil)
			}
		}
		from = to
	}
	if errors.Is(err, spread.ErrTooLarge) {
		err = fmt.Errorf("the variables and results that this node's units use: %w\nuse less of them within it, or run without --cluster", err)
	}
	return err
}

// hear reads a unit's output, and adds its log and its warnings to the run's.
func (p *pass) hear(outcome *spread.Outcome) *unitOutput {
	var output unitOutput
	if outcome.Err == nil {
		outcome.Err = json.Unmarshal(outcome.Output, &output)
	}
	if outcome.Err != nil {
		return nil
	}
	for _, secret := range output.Secrets {
		p.Masker.Add(secret)
	}
	for _, name := range output.Sources {
		p.sources.Store(name, true)
	}
	for _, event := range output.Events {
		if event.Log != nil {
			p.Relay(*event.Log)
		} else {
			p.observe(event)
		}
	}
	for _, warning := range output.Warnings {
		p.tell(warning)
	}
	return &output
}
