package engine

import (
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/apache/arrow/go/v17/arrow"
)

// A Tally counts rows inside a query.
type Tally struct {
	id   int64
	rows atomic.Int64
}

// NewTally returns a tally at zero.
func (e *Engine) NewTally() *Tally {
	t := &Tally{}
	t.id = e.shared.add(t)
	return t
}

// SQL is a condition for a trusted step. It is true, and counts each row for
// which it is evaluated.
func (t *Tally) SQL() string { return fmt.Sprintf("%s(%d)", tallyFunction, t.id) }

// Rows returns the count so far.
func (t *Tally) Rows() int64 { return t.rows.Load() }

// around returns a query with the same rows as query, which it counts. Every
// column is made to depend on the count, so that the optimizer can move no
// later condition before it, nor before the conditions of query.
func (t *Tally) around(query string, schema *arrow.Schema) string {
	mark := Name(Unused(schema, "counted"))
	columns := make([]string, schema.NumFields())
	for i, field := range schema.Fields() {
		columns[i] = fmt.Sprintf("CASE WHEN %s THEN %s END AS %[2]s", mark, Name(field.Name))
	}
	return fmt.Sprintf("SELECT %s FROM (SELECT *, %s AS %s FROM (%s)) WHERE %[3]s", strings.Join(columns, ", "), t.SQL(), mark, query)
}
