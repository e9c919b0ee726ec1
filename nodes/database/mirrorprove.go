package database

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/flows/model"
	"github.com/starflow-etl/starflow/internal/data/mirror"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
)

// Prove is for builtin.Mirror. A store that cannot be read is named in every table's comparison.
func (m *mirroring) Prove(ctx context.Context, task builtin.Task, repair bool) (comparisons []model.Comparison, err error) {
	err = m.open(ctx, task, "", func(r *mirrorRun) error {
		method := r.mirror.Prove
		if repair {
			method = r.mirror.Repair
		}
		var mu sync.Mutex
		byTable := map[string]*model.Comparison{}
		err := r.each(ctx, true, func(ctx context.Context, s *mirroredStore) error {
			var proofs []mirror.Proof
			err := onSource(ctx, task, s.Source, func(ctx context.Context) (err error) {
				proofs, err = method(ctx, s.source)
				return err
			})
			mu.Lock()
			defer mu.Unlock()
			addProofs(byTable, proofs, repair && err == nil)
			return err
		})
		var unread []string
		for _, s := range r.stores {
			if s.err != nil {
				unread = append(unread, s.Name)
			}
		}
		for _, name := range slices.Sorted(maps.Keys(byTable)) {
			c := byTable[name]
			c.Unread, c.Repaired = unread, c.Repaired && c.Wrong() > 0
			slices.SortStableFunc(c.DifferentRows, func(a, b model.DifferentRow) int { return cmp.Compare(a.Source, b.Source) })
			comparisons = append(comparisons, *c)
		}
		return err
	})
	return comparisons, err
}

func addProofs(byTable map[string]*model.Comparison, proofs []mirror.Proof, repaired bool) {
	for _, p := range proofs {
		c := byTable[strings.ToLower(p.Table)]
		if c == nil {
			c = &model.Comparison{Table: p.Table, Repaired: true}
			byTable[strings.ToLower(p.Table)] = c
		}
		builtin.AddProof(c, p.Result)
		c.Repaired = c.Repaired && (repaired || p.Wrong() == 0)
	}
}
