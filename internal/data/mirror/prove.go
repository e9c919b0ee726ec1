package mirror

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/data/proof"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// Proof is the comparison of one table of one store.
type Proof struct {
	// Table is the target's name.
	Table string
	proof.Result
	// doubts has the stored hashes of the target's wrong rows.
	doubts map[int64]bool
}

// Prove compares every value of a store with the target, and trusts no stored hash. It writes nothing.
func (m *Mirror) Prove(ctx context.Context, source Source) (proofs []Proof, err error) {
	err = m.visit(ctx, source, func(s *store) error {
		proofs, err = s.prove(ctx)
		return err
	})
	return proofs, err
}

// Repair proves a store, and then fetches or removes the rows that were wrong. It returns what it found.
func (m *Mirror) Repair(ctx context.Context, source Source) (proofs []Proof, err error) {
	err = m.visit(ctx, source, func(s *store) error {
		proofs, err = s.prove(ctx)
		if err != nil {
			return err
		}
		s.release()
		return s.doubt(ctx, proofs)
	})
	if err == nil && slices.ContainsFunc(proofs, func(p Proof) bool { return p.Wrong() > 0 }) {
		_, err = m.syncByLog(ctx, source, &pass{}, true)
	}
	return proofs, err
}

func (s *store) prove(ctx context.Context) (proofs []Proof, err error) {
	err = s.each(s.tables, func(t *table) error {
		p, err := t.prove(ctx)
		proofs = append(proofs, p)
		return err
	})
	return proofs, err
}

func (t *table) prove(ctx context.Context) (Proof, error) {
	p := Proof{Table: t.name, doubts: map[int64]bool{}}
	items, err := t.provingItems(ctx)
	if err != nil {
		return p, err
	}
	suspects, err := t.findSuspects(ctx)
	if err != nil {
		return p, err
	}
	rows, err := t.query(ctx, items, suspects.inStore)
	if err != nil {
		return p, err
	}
	defer rows.Release()
	schema, err := t.targetSchema(rows.Schema())
	if err != nil {
		return p, err
	}
	spec := t.proofSpec(schema.Fields()[:schema.NumFields()-1], and(t.standing(), suspects.inTarget), HashColumn)
	if t.spec.Deletes == Keep && len(t.key) > 0 {
		spec.Reach = proof.NoRows
	}
	spec.OnWrong = func(record arrow.Record, row int) {
		last := int(record.NumCols()) - 1
		if hash, ok := records.Cell(record.Schema().Field(last), record.Column(last), row).(int64); ok {
			p.doubts[hash] = true
		}
	}
	comparison, err := proof.Begin(ctx, spec)
	if err != nil {
		return p, err
	}
	for rows.Next() {
		if err := t.compareRecord(comparison, rows.Record()); err != nil {
			return p, err
		}
	}
	if err := rows.Err(); err != nil {
		return p, err
	}
	p.Result, err = comparison.Finish(ctx)
	p.SourceRows += suspects.cleared
	p.TargetRows += suspects.cleared
	for i := range p.Rows {
		p.Rows[i].Source = t.source
	}
	return p, err
}

// provingItems adds to the table's columns one that is NULL unless the cursor shows that the row has changed since the last run.
func (t *table) provingItems(ctx context.Context) (string, error) {
	c, err := t.findCursor(ctx)
	if err != nil || c == nil || c.last == "" || len(t.key) == 0 {
		return t.selectList(), err
	}
	newer, err := c.Since(c.column, c.last, time.Microsecond)
	return t.selectList() + ", CASE WHEN " + newer + " THEN 1 END AS " + HashColumn, err
}

func (t *table) compareRecord(comparison *proof.Comparison, record arrow.Record) error {
	shaped, err := t.shape(record, make([]int64, record.NumRows()))
	if err != nil {
		return err
	}
	defer shaped.Release()
	var isNewer func(int) bool
	if flag := len(t.columns); int(record.NumCols()) > flag && record.Column(flag).DataType().ID() != arrow.NULL {
		isNewer = record.Column(flag).IsValid
	}
	comparison.Add(shaped, isNewer)
	return nil
}

// standing selects the target's rows that claim to be the store's: all but those that a run has retired.
func (t *table) standing() string {
	if t.into == nil || t.spec.Deletes == Remove {
		return everyRow
	}
	condition := fmt.Sprintf("%s IS NULL OR %s", t.storedHash(), t.live)
	if t.spec.Deletes == Mark && lists.ContainsFold(t.into.columns(), t.spec.DeletedColumn) {
		condition += " OR " + t.into.column(t.spec.DeletedColumn) + " IS NULL"
	}
	return "(" + condition + ")"
}

// proofSpec compares some columns with the store's rows in the target that meet a condition. Further columns are read last.
func (t *table) proofSpec(fields []arrow.Field, where string, further ...string) proof.Spec {
	spec := proof.Spec{Schema: arrow.NewSchema(fields, nil), Keys: t.now.Keys, SourceColumn: t.spec.SourceColumn, Zone: t.spec.Now.Location(), Memory: t.spec.Memory}
	spec.Policies = proof.Policies{NULCharacters: t.spec.NULCharacters, NonFinite: t.spec.NonFinite, ExcessDigits: t.spec.ExcessDigits}
	spec.Read = func(ctx context.Context, visit func(array.RecordReader) error) error {
		if t.into == nil {
			return nil
		}
		names := append(mapEach(fields, func(field arrow.Field) string { return field.Name }), further...)
		names = slices.DeleteFunc(names, func(name string) bool { return !lists.ContainsFold(t.into.columns(), name) })
		rows, err := t.into.query(ctx, strings.Join(mapEach(names, t.into.column), ", "), and(t.mine, where))
		if err != nil {
			return err
		}
		defer rows.Release()
		return visit(rows)
	}
	return spec
}

// doubt takes their hashes from the wrong rows, and from those that no run wrote. It changes no value.
func (s *store) doubt(ctx context.Context, proofs []Proof) error {
	u := &update{target: s.target}
	for i, t := range s.tables {
		if t.into == nil || proofs[i].Wrong() == 0 {
			continue
		}
		tx, err := u.begin(ctx)
		if err != nil {
			return err
		}
		defer tx.Abort()
		wrong := append(t.into.among(t.storedHash(), slices.Collect(maps.Keys(proofs[i].doubts))), t.storedHash()+" IS NULL")
		for _, condition := range wrong {
			tx.edit(t.into, edit{set: [][2]string{{HashColumn, strconv.Itoa(doubted)}}, where: and(t.mine, t.standing(), condition)})
		}
	}
	if u.tx == nil {
		return nil
	}
	return commit(ctx, u.tx)
}
