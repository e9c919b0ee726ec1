package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	duckdb "github.com/duckdb/duckdb-go-bindings"

	"github.com/starflow-etl/starflow/internal/data/records"
)

// A Step is one SELECT over named inputs.
type Step struct {
	// Node is whom a failure of the step is blamed on.
	Node string
	// SQL is in DuckDB's dialect, with no final semicolon.
	SQL string
	// Parts let a failure be traced to a column.
	Parts []Part
	// KeepsRows promises one row for each row of the only input.
	KeepsRows bool
	// Trusted is for SQL that no user wrote. It may read files, and it sees
	// numbers of any size as the text that they travel as.
	Trusted bool
	// Rows is the number of the step's rows, where it is known beforehand.
	Rows *int64
	// Annotate, if set, adds metadata to a column of the result.
	Annotate func(arrow.Field) arrow.Field
	// DropNanoseconds cuts times to microseconds, where they would be refused.
	DropNanoseconds bool
	// Plan, if set, gives the step's real SQL when its query starts; SQL then only
	// declares the columns. It may leave out rows that fail one of the conditions.
	Plan func(ctx context.Context, where []Condition) (string, error)
}

// A Part is a SELECT over a step's inputs that computes one of its columns.
type Part struct{ Column, SQL string }

// An Input is a stream, and the names by which a step may refer to it.
type Input struct {
	Names []string
	Rows  array.RecordReader
}

// maxFused bounds the steps of one query, whose text nests.
const maxFused = 24

// A Relation is the result of a step, as a stream that starts when it is first
// read. Its columns have the types of package records, and keep the metadata of
// the columns that they pass on. It is not safe for concurrent use.
type Relation struct {
	engine *Engine
	ctx    context.Context
	refs   atomic.Int64
	step   Step
	syntax syntax
	links  []link
	schema *arrow.Schema
	items  string // the select list that gives the columns their forms

	// tally counts the rows. It is shared along steps that keep their rows, the
	// first of which is base; base is nil if a scan counts them or they are known.
	tally   *Tally
	base    *Relation
	counted bool            // the query counts this step's rows
	tested  map[string]bool // the columns that its reader tests, if they are known

	steps   int  // in its query so far
	streams bool // some input of the query cannot be read again
	mixed   bool // some step mixes the rows of such an input
	// untraceable counts the expressions that may fail after such a step, where
	// a replay of the last records would not show which one did.
	untraceable int

	result
}

// link is one input of a relation.
type link struct {
	names  []string
	items  string    // the select list through which the step sees it
	source *source   // its types and, unless it is fused, its rows
	from   *Relation // set, and retained, if the input is a relation
}

func (l link) fused() bool { return l.source.reader == nil }

// Select binds a step to its inputs, and reads no row. The caller releases the
// relation, and until then keeps alive those inputs that are not relations.
// Reading the relation to its end reads every input to its end.
//
// A failure of the step, now or later, is an [*Error]. An input's error is
// passed on as it is.
func (e *Engine) Select(ctx context.Context, step Step, inputs ...Input) (*Relation, error) {
	c, err := e.connect()
	if err != nil {
		return nil, err
	}
	defer c.close()
	r := &Relation{engine: e, ctx: ctx, step: step, steps: 1}
	r.refs.Store(1)
	if err := r.bind(c, inputs); err != nil {
		r.Release()
		return nil, err
	}
	r.fuse()
	return r, nil
}

func (r *Relation) bind(c *conn, inputs []Input) (err error) {
	var tables []string
	for _, input := range inputs {
		s, err := r.engine.newSource(c, input.Rows.Schema())
		if err != nil {
			return r.failure("", err)
		}
		s.reader = input.Rows
		l := link{source: s, items: "*"}
		if from, ok := input.Rows.(*Relation); ok {
			from.Retain()
			l.from = from
		}
		for _, name := range input.Names {
			if !slices.ContainsFunc(tables, func(taken string) bool { return Fold(taken) == Fold(name) }) {
				l.names, tables = append(l.names, name), append(tables, name)
			}
		}
		r.links = append(r.links, l)
	}
	check := func(sql string) (syntax, error) {
		parsed, err := c.parse(sql)
		if err == nil && !r.step.Trusted {
			err = parsed.guard(tables)
		}
		return parsed, err
	}
	if r.syntax, err = check(r.step.SQL); err != nil {
		return r.withKeywordHint(c, r.blamePart(err, func(sql string) error { _, err := check(sql); return err }))
	}
	lineage := r.syntax.lineage()
	if err := r.declare(c, lineage); err != nil {
		return r.failure("", err)
	}
	statement, err := c.prepare(r.step.SQL)
	if err != nil {
		return r.blamePart(err, func(sql string) error {
			if _, err := check(sql); err != nil {
				return err
			}
			statement, err := c.prepare(sql)
			duckdb.DestroyPrepare(&statement)
			return err
		})
	}
	defer duckdb.DestroyPrepare(&statement)
	return r.describe(statement, lineage)
}

// declare makes the inputs that the step names known to a connection.
func (r *Relation) declare(c *conn, lineage lineage) error {
	used := references(r.syntax.tree)
	for i := range r.links {
		l := &r.links[i]
		if !r.step.Trusted {
			l.items = lineage.view(r.step.Node, l.source.schema)
		}
		l.names = slices.DeleteFunc(l.names, func(name string) bool { return used[Fold(name)] == 0 })
		for _, name := range l.names {
			if err := c.exec(fmt.Sprintf("CREATE TEMP VIEW %s AS SELECT %s FROM (%s)", Name(name), l.items, l.source.sql())); err != nil {
				return err
			}
		}
	}
	return nil
}

// describe sets the schema from the bound step.
func (r *Relation) describe(statement duckdb.PreparedStatement, lineage lineage) error {
	given := map[string][]arrow.Field{}
	for _, field := range r.inputFields() {
		given[Fold(field.Name)] = append(given[Fold(field.Name)], field)
	}
	var fields []arrow.Field
	var casts []string
	for i := range duckdb.PreparedStatementColumnCount(statement) {
		name := duckdb.PreparedStatementColumnName(statement, i)
		f, err := takeForm(duckdb.PreparedStatementColumnLogicalType(statement, i))
		if err != nil {
			return r.failure(name, err)
		}
		if f.cast {
			casts = append(casts, f.item(name, r.step))
		}
		field := f.field(name)
		if passed := lineage.inherit(field, given); f.logical == "" || records.LogicalOf(passed) == f.logical {
			field = passed
		}
		if r.step.Annotate != nil {
			field = r.step.Annotate(field)
		}
		fields = append(fields, field)
	}
	if err := distinctNames(fields); err != nil {
		return r.failure("", err)
	}
	r.schema, r.items = arrow.NewSchema(fields, nil), "*"
	if len(casts) > 0 {
		r.items = "* REPLACE (" + strings.Join(casts, ", ") + ")"
	}
	return nil
}

func (r *Relation) inputFields() (fields []arrow.Field) {
	for _, l := range r.links {
		fields = append(fields, l.source.schema.Fields()...)
	}
	return fields
}

// fuse takes into this relation's query the inputs that allow it, and settles
// who counts the rows.
func (r *Relation) fuse() {
	risks := r.risks()
	keepsRows := r.step.KeepsRows && !r.syntax.calls("unnest", "unlist")
	for _, l := range r.links {
		from := l.from
		if from == nil || from.engine != r.engine || from.started || r.steps+from.steps > maxFused ||
			from.mixed && r.untraceable+from.untraceable+risks > 1 {
			r.streams = true
			continue
		}
		l.source.reader, from.started = nil, true
		r.steps, r.untraceable = r.steps+from.steps, r.untraceable+from.untraceable
		r.streams, r.mixed = r.streams || from.streams, r.mixed || from.mixed
		if !keepsRows && from.base != nil {
			if from.base.counted = true; from.base == from {
				from.tested = r.syntax.tested()
			}
		}
	}
	if r.mixed {
		r.untraceable += risks
	}
	r.mixed = r.mixed || r.streams && r.syntax.mixesRows()

	switch {
	case r.step.Rows != nil:
		r.tally = &Tally{}
		r.tally.rows.Store(*r.step.Rows)
	case keepsRows && r.links[0].fused():
		r.tally, r.base = r.links[0].from.tally, r.links[0].from.base
	case keepsRows:
		r.tally = r.links[0].source.tally
	default:
		r.tally, r.base = r.engine.NewTally(), r
	}
}

// risks is the number of the step's expressions that may fail without saying where.
func (r *Relation) risks() int {
	if r.step.Trusted || !r.syntax.mayFail() {
		return 0
	}
	return max(1, len(r.step.Parts))
}

// sql returns the query that computes body, which is the step's SQL or a part's.
// For a replay, standIns replace the sources, and nothing is counted.
func (r *Relation) sql(body string, standIns map[*source]*source) string {
	var with []string
	for _, l := range r.links {
		if len(l.names) == 0 {
			continue
		}
		rows := l.source.sql()
		if l.fused() {
			rows = l.from.sql(l.from.step.SQL, standIns)
		} else if standIns != nil {
			rows = standIns[l.source].sql()
		}
		if l.items != "*" {
			rows = fmt.Sprintf("SELECT %s FROM (%s)", l.items, rows)
		}
		spool := "NOT MATERIALIZED" // which DuckDB spills like any other work
		if r.syntax.mayRescan(l.names) {
			spool = "MATERIALIZED"
		}
		with = append(with, fmt.Sprintf("%s AS %s (%s)", Name(l.names[0]), spool, rows))
		for _, name := range l.names[1:] {
			with = append(with, fmt.Sprintf("%s AS NOT MATERIALIZED (SELECT * FROM %s)", Name(name), Name(l.names[0])))
		}
	}
	items := r.items
	if body != r.step.SQL {
		items = "*"
	}
	query := fmt.Sprintf("SELECT %s FROM (%s\n)", items, body)
	if len(with) > 0 {
		query = "WITH " + strings.Join(with, ", ") + " " + query
	}
	if r.counted && standIns == nil {
		return r.tally.around(query, r.schema, r.tested)
	}
	return query
}

// chain lists the relations of the query, each after its inputs.
func (r *Relation) chain() (relations []*Relation) {
	for _, l := range r.links {
		if l.fused() {
			relations = append(relations, l.from.chain()...)
		}
	}
	return append(relations, r)
}

// sources lists the streams that the query reads.
func (r *Relation) sources() (sources []*source) {
	for _, relation := range r.chain() {
		for _, l := range relation.links {
			if !l.fused() {
				sources = append(sources, l.source)
			}
		}
	}
	return sources
}

// Schema returns the columns of the result.
func (r *Relation) Schema() *arrow.Schema { return r.schema }

// Rows returns how many rows the step has given, also when it was fused into another.
func (r *Relation) Rows() int64 { return r.tally.Rows() }

// Fused returns the number of steps that the relation runs as one query.
func (r *Relation) Fused() int { return r.steps }

// Retain adds a reference.
func (r *Relation) Retain() { r.refs.Add(1) }

// Release drops a reference. The last one stops the query.
func (r *Relation) Release() {
	if r.refs.Add(-1) > 0 {
		return
	}
	r.stop()
	for _, l := range r.links {
		l.source.close()
		if l.from != nil {
			l.from.Release()
		}
	}
}
