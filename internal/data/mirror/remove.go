package mirror

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/base/units"
)

// guardRows is how many rows a table may lose whatever their share.
const guardRows = 100

// ErrTooManyDeletes is the failure of the guard on deletes.
var ErrTooManyDeletes = errors.New("nothing was changed")

// retires reports whether the rows that the store has no more stay in the target.
func (t *table) retires() bool { return t.spec.Deletes != Remove && !t.rekeyed() }

// edits are what follows the load of a table's rows.
type edits struct {
	// removals take the stale rows that no loaded row has replaced.
	removals []edit
	others   []edit
}

func (t *table) planEdits(ctx context.Context) (e edits, err error) {
	if t.stored == 0 {
		return e, nil
	}
	var retire [][2]string
	var stamps []edit
	if t.retires() {
		retire = append(retire, [2]string{HashColumn, strconv.Itoa(retired)})
	}
	if t.retires() && t.spec.Deletes == Mark {
		now, err := t.into.stamp(ctx, t.spec.DeletedColumn, t.spec.Now)
		if err != nil {
			return e, err
		}
		retire = append(retire, [2]string{t.spec.DeletedColumn, now})
		stamps = t.restamps(now)
	}
	hash := t.storedHash()
	stale := append(t.into.among(hash, t.stale), t.gone...)
	if t.renewed {
		stale = []string{and(t.live, hash+" >= 0")}
	}
	for _, condition := range stale {
		e.removals = append(e.removals, edit{set: retire, where: and(t.mine, condition)})
	}
	for _, condition := range t.into.among(hash, slices.Collect(maps.Keys(t.shrunk))) {
		e.others = append(e.others, edit{where: and(t.mine, condition)})
	}
	if t.renewed || len(t.shrunk) > 0 {
		e.others = append(e.others, edit{set: [][2]string{{HashColumn, "-" + hash}}, where: and(t.mine, hash+" < 0")})
	}
	e.others = slices.Concat(e.others, t.scrubs(), stamps)
	return e, nil
}

// restamps catch up on the rows that went, or came back, while deletes were not marked.
func (t *table) restamps(now string) []edit {
	if t.old == nil || t.old.Deletes == Mark {
		return nil
	}
	name := t.spec.DeletedColumn
	stamp := edit{set: [][2]string{{name, now}}, where: and(t.mine, "NOT ("+t.live+")")}
	if !lists.ContainsFold(t.into.columns(), name) {
		return []edit{stamp}
	}
	stamp.where = and(stamp.where, t.into.column(name)+" IS NULL")
	return []edit{stamp, {set: [][2]string{{name, "NULL"}}, where: and(t.mine, t.live, t.into.column(name)+" IS NOT NULL")}}
}

// scrubs empty a column that is newly dropped. One that is newly masked they empty in
// the rows that are only kept, which cannot be fetched again; or remove those, if it is their key.
func (t *table) scrubs() (scrubs []edit) {
	kept := and(t.mine, fmt.Sprintf("COALESCE(%s, %d) = %[2]d", t.storedHash(), retired))
	for _, name := range keysOf(t.now.Hidden) {
		if !t.newlyHidden(name) || !lists.ContainsFold(t.into.columns(), name) {
			continue
		}
		empty := [][2]string{{name, "NULL"}}
		switch {
		case lists.ContainsFold(t.now.Keys, name):
			scrubs = append(scrubs, edit{where: kept})
		case lists.ContainsFold(t.now.Columns, name):
			scrubs = append(scrubs, edit{set: empty, where: kept})
		default:
			scrubs = append(scrubs, edit{set: empty, where: t.mine})
		}
	}
	return scrubs
}

// countUnfiltered counts all the store's rows, if a new where may be why the table loses many. It is otherwise zero.
func (t *table) countUnfiltered(ctx context.Context) (int64, error) {
	if t.old == nil || t.old.Where == t.now.Where || t.staleRows <= guardRows {
		return 0, nil
	}
	unfiltered := *t
	unfiltered.where = everyRow
	rows, err := textRows(unfiltered.query(ctx, "COUNT(*) AS n", everyRow))
	if err != nil {
		return 0, err
	}
	return number(rows[0][0]), nil
}

// settle completes the report with the rows that go, and applies the guard on deletes.
func (t *table) settle(removed, unfiltered int64) error {
	report := &t.report
	if !report.Compared {
		report.Rows += report.Inserted - removed
	}
	lost := removed
	if len(t.key) == 0 || t.rekeyed() { // a changed row goes, and comes back as a new one
		lost = t.held - report.Rows
	}
	if unfiltered > 0 {
		lost = min(lost, t.held-unfiltered)
	}
	report.Deleted = removed
	if t.renewed && t.rekeyed() {
		rewritten := min(report.Inserted, report.Deleted)
		report.Inserted, report.Updated, report.Deleted = report.Inserted-rewritten, report.Updated+rewritten, report.Deleted-rewritten
	}
	if t.spec.Deletes == Keep && t.retires() {
		report.Deleted = 0
		return nil
	}
	if lost <= guardRows || float64(lost) <= t.spec.MaxDeleteShare*float64(t.held) {
		return nil
	}
	return t.failure(fmt.Errorf("%s of its %s are gone from the store, which is more than max_delete_share (%g%%), so %w\n"+
		"check the store; if they should go, run once with --allow-deletes", units.Number(lost), units.Count(t.held, "row"), 100*t.spec.MaxDeleteShare, ErrTooManyDeletes))
}
