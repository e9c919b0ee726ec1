package mirror

import (
	"context"
	"strings"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/records"
)

// Target is where a mirror keeps its tables: see [Database] and [Lake].
type Target interface {
	open(ctx context.Context, schema string) (session, error)
	// Close frees what its sessions have left.
	Close()
}

// session is one store's use of the target. It can read while it has a transaction open.
type session interface {
	// table is nil if there is none of that name.
	table(ctx context.Context, name string) (targetTable, error)
	// define makes a table ready for some rows, at once, where their load would not.
	define(ctx context.Context, rows definition) (changes []string, err error)
	begin(ctx context.Context) (transaction, error)
	// union reads several selections that give alike columns.
	union(ctx context.Context, selections []selection, visit partVisitor) error
	// close is told how the session's work ended.
	close(failure error)
}

// selection is the arguments of [targetTable.query], with their table.
type selection struct {
	table       targetTable
	items, rest string
}

// definition describes the rows that a table is about to get.
type definition struct {
	table, sourceColumn string
	schema              *arrow.Schema
	keys                []string
	// masked are the columns that have a mask.
	masked []string
}

// targetTable writes SQL over an existing table, whose alias is t.
type targetTable interface {
	columns() []string
	// column is the reference to a column that the table has in some letter case.
	column(name string) string
	// takesText reports whether a column holds text, or can be made to.
	takesText(column string) bool
	is(column string, texts ...string) (string, error)
	stamp(ctx context.Context, column string, at time.Time) (string, error)
	// among gives conditions that together select the rows where an expression is one of the numbers.
	among(expression string, numbers []int64) []string
	// remainder writes an integer expression modulo a number.
	remainder(expression string, divisor int64) string
	// query reads "SELECT items FROM the table WHERE rest".
	query(ctx context.Context, items, rest string) (array.RecordReader, error)
}

// transaction takes at most one load for each table, and then edits. Nothing shows before Commit.
type transaction interface {
	load(ctx context.Context, name string, load db.Load, schema *arrow.Schema) (db.Writer, error)
	// edit returns the count of the rows that it selects, which is valid after Prepare.
	edit(table targetTable, edit edit) *int64
	// claim keeps it from being applied at the same time as another for the same store.
	claim(source string)
	Prepare(ctx context.Context) error
	Commit(ctx context.Context) error
	Abort()
}

// edit sets columns, given by name, to expressions. With none it deletes the rows.
type edit struct {
	set   [][2]string
	where string
}

// commit prepares a transaction, and commits it if the checks then pass.
func commit(ctx context.Context, tx transaction, checks ...func() error) error {
	if err := tx.Prepare(ctx); err != nil {
		return err
	}
	for _, check := range checks {
		if err := check(); err != nil {
			return err
		}
	}
	return tx.Commit(ctx)
}

// inTransaction commits what work adds to a new transaction.
func inTransaction(ctx context.Context, target session, work func(transaction) error) error {
	tx, err := target.begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Abort()
	if err := work(tx); err != nil {
		return err
	}
	return commit(ctx, tx)
}

const (
	everyRow = "1 = 1"
	noRow    = "1 = 0"
)

// rowsOf selects a store's rows.
func rowsOf(table targetTable, sourceColumn, source string) (string, error) {
	if sourceColumn == "" {
		return everyRow, nil
	}
	return table.is(sourceColumn, source)
}

func and(conditions ...string) string { return strings.Join(conditions, " AND ") }

func anyOf(conditions []string) string { return "(" + strings.Join(conditions, " OR ") + ")" }

// spelling returns a name as a list has it, or as it is.
func spelling(names []string, name string) string {
	for _, other := range names {
		if strings.EqualFold(other, name) {
			return other
		}
	}
	return name
}

// eachRecord reads a result to its end, and releases it.
func eachRecord(rows array.RecordReader, visit func(arrow.Record) error) error {
	defer rows.Release()
	for rows.Next() {
		if err := visit(rows.Record()); err != nil {
			return err
		}
	}
	return rows.Err()
}

// textRows reads a small result. NULL is the empty text.
func textRows(rows array.RecordReader, err error) (texts [][]string, _ error) {
	if err != nil {
		return nil, err
	}
	err = eachRecord(rows, func(record arrow.Record) error {
		texts = append(texts, textsOf(record)...)
		return nil
	})
	return texts, err
}

func textsOf(record arrow.Record) [][]string {
	texts := make([][]string, record.NumRows())
	for row := range texts {
		texts[row] = make([]string, record.NumCols())
	}
	for i, column := range record.Columns() {
		text := records.TextOf(record.Schema().Field(i), column)
		for row := range column.Len() {
			if column.DataType().ID() != arrow.NULL && column.IsValid(row) {
				texts[row][i] = string(text(nil, row))
			}
		}
	}
	return texts
}
