package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	duckdb "github.com/duckdb/duckdb-go-bindings"

	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// Error is a failure of a step. Its text leaves the node out.
type Error struct {
	// Node is the step's, and Column is "" where no one column is to blame.
	Node, Column string
	Message      string
}

func (e *Error) Error() string {
	if e.Column == "" {
		return e.Message
	}
	return fmt.Sprintf("column %q: %s", e.Column, e.Message)
}

// separator parts the fields of a refusal within DuckDB's message.
const separator = "\x1f"

// Refusal returns an expression that fails the query with an [*Error], whose
// message is the value of the expression given, and then the complaint.
func Refusal(node, column, value, complaint string) string {
	return fmt.Sprintf("error(concat(%s, left(CAST(%s AS VARCHAR), 80), %s))",
		Text(separator+node+separator+column+separator+`the value "`), value, Text(`" `+complaint))
}

// failure blames the step for err, in words for a flow's author.
func (r *Relation) failure(column string, err error) *Error {
	message := err.Error()
	if f, ok := errors.AsType[*fault](err); ok {
		switch {
		case f.Subtype == "COLUMN_NOT_FOUND" && f.Name != "":
			message = unknown("column", f.Name, Names(arrow.NewSchema(r.inputFields(), nil)))
			if strings.Contains(r.step.SQL, `"`+f.Name+`"`) && !strings.Contains(message, "did you mean") {
				message += "\ntext goes in single quotes"
			}
		case f.Kind == "Out of Memory":
			message, _, _ = strings.Cut(message, "\n")
			message = "out of memory: " + message + "\nraise --memory; joins, sorts and most aggregates spill to disk, but list, string_agg, median and the like do not"
		case strings.HasPrefix(message, "Division by zero"):
			message = "division by zero\nwrite try_divide(a, b) or a / nullif(b, 0) to get NULL"
		default:
			// What follows is advice on settings that a flow cannot change.
			for _, advice := range []string{"\n\tCandidate functions:", "\nTry reading"} {
				message, _, _ = strings.Cut(message, advice)
			}
		}
	}
	return &Error{Node: r.step.Node, Column: column, Message: strings.TrimSpace(message)}
}

// withKeywordHint adds to a syntax error the likely cause, if a column's name is a reserved word.
func (r *Relation) withKeywordHint(c *conn, failure *Error) *Error {
	columns := arrow.NewSchema(r.inputFields(), nil)
	tried := map[string]bool{}
	for _, token := range dialect().Tokens(r.step.SQL) {
		if token.Kind != sqltext.Word || tried[token.Text] || !strings.HasPrefix(failure.Message, "syntax error") {
			continue
		}
		if tried[token.Text] = true; Index(columns, token.Text) >= 0 {
			if _, err := c.parse("SELECT (" + token.Text + ")"); err != nil {
				failure.Message += fmt.Sprintf("\n%s is a word of SQL; write the column as `%[1]s`", token.Text)
				break
			}
		}
	}
	return failure
}

// blamePart blames the first part that fails alone as the whole step did.
func (r *Relation) blamePart(err error, try func(sql string) error) *Error {
	if len(r.step.Parts) == 1 && r.step.KeepsRows {
		return r.failure(r.step.Parts[0].Column, err)
	}
	for _, part := range r.step.Parts {
		if own := try(part.SQL); sameFault(own, err) {
			return r.failure(part.Column, own)
		}
	}
	return r.failure("", err)
}

// sameFault compares two errors but for the values that they quote, since a
// query on several threads need not fail at the first bad row.
func sameFault(a, b error) bool {
	if a == nil || b == nil {
		return false
	}
	gist := func(err error) string {
		text := err.Error()
		if quote := strings.IndexAny(text, `'"(`); quote > 0 {
			return text[:quote]
		}
		return text
	}
	return gist(a) == gist(b)
}

// explain finds out who is to blame for the failure of a query.
func (r *Relation) explain(err error) error {
	if cause := context.Cause(r.ctx); cause != nil {
		return cause
	}
	chain := r.chain()
	for _, relation := range chain {
		for _, l := range relation.links {
			if failure, ok := l.source.err.(*Error); ok && failure.Node == "" { //nolint:errorlint // only the scan's own
				failure.Node = relation.step.Node
			}
			if l.source.err != nil {
				return l.source.err
			}
		}
	}
	if planning, ok := errors.AsType[*Error](err); ok {
		return planning
	}
	if fields := strings.SplitN(err.Error(), separator, 4); len(fields) == 4 {
		return &Error{Node: fields[1], Column: fields[2], Message: fields[3]}
	}
	if f, ok := errors.AsType[*fault](err); !ok || slices.Contains([]string{"IO", "Out of Memory", "Permission"}, f.Kind) {
		return r.failure("", err)
	}
	// DuckDB does not say which expression failed, so the steps are run again one
	// by one, on the records that were in hand.
	culprit := r
	if len(chain) > 1 {
		culprit, err = r.suspect(chain, err)
	}
	return culprit.blamePart(err, culprit.replay)
}

// suspect returns the first step that fails alone, and its own error.
func (r *Relation) suspect(chain []*Relation, err error) (*Relation, error) {
	for _, relation := range chain {
		if own := relation.replay(relation.step.SQL); sameFault(own, err) {
			return relation, own
		}
	}
	for _, relation := range slices.Backward(chain) {
		if relation.risks() > 0 {
			return relation, err
		}
	}
	return r, err
}

// replay runs a SELECT over the step's inputs, with the last records of each
// stream in place of the stream.
func (r *Relation) replay(body string) error {
	c, err := r.engine.connect()
	if err != nil {
		return err
	}
	standIns := map[*source]*source{}
	defer func() {
		c.close()
		for _, standIn := range standIns {
			standIn.close()
			standIn.reader.Release()
		}
	}()
	defer c.interruptOn(r.ctx)()
	for _, s := range r.sources() {
		recent := slices.DeleteFunc(slices.Clone(s.recent[:]), func(record arrow.Record) bool { return record == nil })
		reader, err := array.NewRecordReader(s.schema, recent)
		if err != nil {
			return err
		}
		standIn, err := r.engine.newSource(c, s.schema)
		if err != nil {
			reader.Release()
			return err
		}
		standIn.ctx, standIn.reader, standIns[s] = r.ctx, reader, standIn
	}
	rows, err := c.stream(r.sql(body, standIns))
	if err != nil {
		return err
	}
	defer rows.close()
	for {
		chunk, err := rows.fetch()
		if chunk.Ptr == nil {
			return err
		}
		duckdb.DestroyDataChunk(&chunk)
	}
}
