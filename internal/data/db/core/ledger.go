package core

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// ledgerFields start with the table's key.
func ledgerFields() []arrow.Field {
	var fields []arrow.Field
	for _, name := range []string{"subject", "id", "kind", "revision", "written_on"} {
		fields = append(fields, records.WithLength(arrow.Field{Name: name, Type: arrow.BinaryTypes.String}, 64))
	}
	return append(fields, arrow.Field{Name: "body", Type: arrow.BinaryTypes.String})
}

// ledgerOf names the ledger of a table as a user would type it.
func (c *conn) ledgerOf(ctx context.Context, table string) (string, error) {
	if known, ok := c.ledgers[table]; ok || table == "" {
		return cmp.Or(known, db.LedgerTable), nil
	}
	found, err := c.locate(ctx, table)
	if err != nil {
		return "", err
	}
	return c.ledgerBeside(table, found.name), nil
}

func (c *conn) ledgerBeside(typed string, table TableName) string {
	name := db.LedgerTable
	if table.Schema != "" {
		name = c.Dialect().QuoteName(table.Schema) + "." + name
	}
	if c.ledgers == nil {
		c.ledgers = map[string]string{}
	}
	c.ledgers[typed] = name
	return name
}

func (c *conn) Survey(ctx context.Context, typed string, scope []db.Match) (info nodes.TargetInfo, err error) {
	table, err := c.inspect(ctx, typed)
	if err != nil {
		return info, err
	}
	c.ledgerBeside(typed, table.name)
	info = nodes.TargetInfo{Name: strings.ToLower(table.name.Name), Empty: true}
	if query := c.Traits().Identity; query != "" {
		if rows, err := c.fetch(ctx, query); err == nil { // a server that only speaks the protocol may not tell
			info.Place = fmt.Sprint(rows, table.name.Schema)
		}
	}
	if !table.exists {
		return info, nil
	}
	info.Columns = namesOf(table.Columns)
	lacksScope := slices.ContainsFunc(scope, func(match db.Match) bool { return !containsAll(info.Columns, []string{match.Column}) })
	if lacksScope {
		return info, nil
	}
	within, err := c.scoped("t", scope, table.column)
	if err != nil {
		return info, err
	}
	rows, err := c.fetch(ctx, wrap(cmp.Or(c.Traits().OneRow, "SELECT %s LIMIT 1"), "1 AS n FROM "+table.quoted+" AS t WHERE "+within))
	info.Empty = len(rows) == 0
	return info, err
}

func (c *conn) Entries(ctx context.Context, table, subject string) ([]nodes.LedgerEntry, error) {
	name, err := c.ledgerOf(ctx, table)
	if err != nil {
		return nil, err
	}
	ledger, err := c.locate(ctx, name)
	if err != nil || !ledger.exists {
		return nil, err
	}
	rows, err := c.fetch(ctx, "SELECT id, kind, revision, body FROM "+ledger.quoted+" WHERE subject = "+c.Dialect().QuoteText(subject))
	if err != nil && !db.IsTransient(err) && ctx.Err() == nil {
		return nil, fmt.Errorf("%w in %s: %w\nhave an administrator grant SELECT, INSERT and DELETE on it", nodes.ErrNoLedger, ledger.name, err)
	}
	return mapEach(rows, func(row []any) nodes.LedgerEntry {
		return nodes.LedgerEntry{Subject: subject, ID: values.Text(row[0]), Kind: values.Text(row[1]), Revision: values.Text(row[2]), Body: values.Text(row[3])}
	}), err
}

func (c *conn) CreateLedger(ctx context.Context, table string) error {
	name, err := c.ledgerOf(ctx, table)
	if err != nil {
		return err
	}
	ledger, err := c.locate(ctx, name)
	if err != nil || ledger.exists {
		return err
	}
	keys := []string{"subject", "id"}
	columns, err := c.Define(ctx, ledgerFields(), keys)
	if err != nil {
		return err
	}
	err = db.CreateTable(ctx, c, name, ledgerFields(), len(keys))
	if err == nil || db.IsTransient(err) || ctx.Err() != nil {
		return err
	}
	for i := range columns {
		columns[i].NotNull = true
	}
	statement := fmt.Sprintf("CREATE TABLE %s (%s, PRIMARY KEY (%s))%s", ledger.quoted, c.Definitions(columns), c.sql.Names("", columns[:len(keys)]), c.Traits().TableOptions)
	return fmt.Errorf("%w: %w\nhave an administrator run this, and grant SELECT, INSERT and DELETE on the table:\n%s", nodes.ErrNoLedger, err, statement)
}

// recorded are the changes to one table's ledger.
type recorded struct {
	table   string
	changes []nodes.LedgerChange
}

func (t *tx) Record(table string, changes []nodes.LedgerChange) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.recorded = append(t.recorded, recorded{table, changes})
}

// lockSubjects follows the locks on tables, which a load that goes straight into its table has taken already.
func (t *tx) lockSubjects(ctx context.Context) error {
	var names []string
	for _, each := range t.recorded {
		for _, change := range each.changes {
			names = append(names, db.LedgerTable+" "+change.Subject)
		}
	}
	slices.Sort(names)
	if len(names) == 0 {
		return nil
	}
	return t.Lock(ctx, slices.Compact(names))
}

func (t *tx) applyLedger(ctx context.Context, each recorded) error {
	name, err := t.ledgerOf(ctx, each.table)
	if err != nil {
		return err
	}
	ledger, err := t.inspect(ctx, name)
	if err != nil || !ledger.exists { // the transaction's own statements have dropped it
		return err
	}
	stale, err := t.checkRevisions(ctx, ledger, each.changes)
	if err != nil {
		return err
	}
	today := time.Now().UTC()
	// One commit in 256 clears the old receipts.
	if slices.ContainsFunc(each.changes, func(change nodes.LedgerChange) bool { return change.Kind == nodes.Receipt }) && rand.N(256) == 0 {
		quote := t.Dialect().QuoteText
		stale = append(stale, "kind = "+quote(nodes.Receipt)+" AND written_on < "+quote(today.Add(-nodes.ReceiptsKept).Format(time.DateOnly)))
	}
	for _, condition := range stale {
		if _, err := t.Run(ctx, "DELETE FROM "+ledger.quoted+" WHERE "+condition); err != nil {
			return err
		}
	}
	return t.insertEntries(ctx, ledger, each.changes, today.Format(time.DateOnly))
}

// checkRevisions returns the conditions that select the entries which the changes replace.
func (t *tx) checkRevisions(ctx context.Context, ledger *target, changes []nodes.LedgerChange) (stale []string, err error) {
	quote := t.Dialect().QuoteText
	subjects := slices.Compact(slices.Sorted(slices.Values(mapEach(changes, func(change nodes.LedgerChange) string { return change.Subject }))))
	for _, subject := range subjects {
		own := slices.DeleteFunc(slices.Clone(changes), func(change nodes.LedgerChange) bool { return change.Subject != subject })
		for some := range slices.Chunk(own, 500) {
			ids := joinEach(some, ", ", func(change nodes.LedgerChange) string { return quote(change.ID) })
			condition := "subject = " + quote(subject) + " AND id IN (" + ids + ")"
			rows, err := t.fetch(ctx, "SELECT id, revision FROM "+ledger.quoted+" WHERE "+condition)
			if err != nil {
				return nil, err
			}
			stored := map[string]string{}
			for _, row := range rows {
				stored[values.Text(row[0])] = values.Text(row[1])
			}
			if slices.ContainsFunc(some, func(change nodes.LedgerChange) bool { return !change.Allows(stored[change.ID]) }) {
				return nil, nodes.ErrLedgerChanged
			}
			if len(rows) > 0 {
				stale = append(stale, condition)
			}
		}
	}
	return stale, nil
}

func (t *tx) insertEntries(ctx context.Context, ledger *target, changes []nodes.LedgerChange, today string) error {
	fields := ledgerFields()
	builder := array.NewRecordBuilder(t.session.Memory, arrow.NewSchema(fields, nil))
	defer builder.Release()
	for _, change := range changes {
		if change.Body == "" {
			continue
		}
		for i, text := range []string{change.Subject, change.ID, change.Kind, change.Revision, today, change.Body} {
			builder.Field(i).(*array.StringBuilder).Append(text)
		}
	}
	record := builder.NewRecord()
	defer record.Release()
	columns := make([]Column, len(fields))
	for i, field := range fields {
		var err error
		if columns[i], err = ledger.column(field.Name); err != nil {
			return err
		}
	}
	if record.NumRows() == 0 {
		return nil
	}
	if err := t.Insert(ctx, ledger.quoted, columns, record, 0); err != nil {
		return err
	}
	return t.Flush(ctx)
}
