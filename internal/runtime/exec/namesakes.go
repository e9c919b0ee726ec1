package exec

import (
	"context"
	"fmt"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/ledger"
	"github.com/starflow-etl/starflow/nodes"
)

// claimNames refuses a source that would replace another's rows, only because their databases have one name.
// The project's ledger notes which address each such name stands for in the sink's target. The address may
// change only for a reading that had the old one: that is a store which has moved.
func (t *task) claimNames(ctx context.Context) error {
	p, column := t.pass, t.SourceColumn()
	if !t.replacesBy(column) {
		return nil
	}
	target, err := t.address()
	if err != nil || target == "" {
		return err
	}
	target = p.portable(target)
	if p.outlook().PerRun(t.draft) {
		target = ledger.Digest(p.Flow.Path(), t.node.ID)
	}
	p.claiming.Lock()
	defer p.claiming.Unlock()
	var changes []nodes.LedgerChange
	places := map[string]string{}
	for _, leaf := range t.leaves() {
		reading := t.reading(leaf.node)
		reading.Shape = "" // it changes with the address
		for _, source := range leaf.unnamedSources(column) {
			place := ledger.Digest(p.portable(source.Config.Place()))
			subject := ledger.Digest(ledger.KindPlace, target, p.Tenant, source.Name)
			held, err := readEntry[string](ctx, p.Local.Entries, ledger.KindPlace, subject)
			if err != nil {
				return err
			}
			own, err := readEntry[string](ctx, p.Local.Entries, ledger.KindPlace, ledger.Digest(subject, reading))
			if err != nil {
				return err
			}
			beside, twice := places[source.Name]
			if twice && beside != place || held.Value != place && held.Value != own.Value {
				return namesakeError(source)
			}
			places[source.Name] = place
			if own.Value != place || held.Value != place {
				changes = append(changes, held.Put(place), own.Put(place))
			}
		}
	}
	return p.Local.Write(ctx, changes, false)
}

// replacesBy reports whether the source column decides which of the target's rows are replaced or removed.
func (t *task) replacesBy(sourceColumn string) bool {
	effect := t.draft.Traits().Writes
	column := builtin.SourceField(t.inputSchema(), sourceColumn)
	keyed := lists.ContainsFold(effect.Keys, column)
	return keyed || column != "" && effect.Removes != "" && !effect.Overwrites
}

// unnamedSources are those that the node has read, and has named after their databases in a column.
func (t *task) unnamedSources(column string) []connstr.Source {
	if t.draft.Traits().Reads.SourceColumn != column {
		return nil
	}
	return lists.Filter(t.databases, func(source connstr.Source) bool { return source.Config.Name == "" && t.readWhole(source.Name) })
}

func namesakeError(source connstr.Source) error {
	return fmt.Errorf("%[2]s would replace the rows of another source named %[1]q, at another address, so nothing was committed\n"+
		"if it is another store, give it its own name, as with ?name=south in a URL or Name=south in a key=value string\n"+
		"if it is the same store, moved or replicated, give it the name %[1]q in that way", source.Name, source.Config)
}
