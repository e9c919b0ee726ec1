package route

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/nodes/internal/query"
	"github.com/starflow-etl/starflow/values"
)

const (
	fail, warn = "fail", "warn"
	// brokenColumn lists the rules that a rejected row broke.
	brokenColumn = "failed_rules"
)

func gateType() nodes.Type {
	return nodes.Type{
		Name: "quality_gate", Inputs: oneInput(), New: func() nodes.Node { return &gate{OnFailure: fail} },
		Traits: nodes.Traits{RowByRow: true},
		Doc: "Checks rows against rules. Those that pass leave by `valid`, the default output. Those that break a rule leave by `invalid`, " +
			"with the rules' names in the column `" + brokenColumn + "`. Each rule's counts are in the run's result.",
		Example: exampleOrders + `- id: gate
  type: quality_gate
  inputs: [orders]
  on_failure: quarantine
  rules:
    - {type: not_null, column: store}
    - {type: unique, column: id}
    - {type: range, column: amount, min: 0}
- {id: rejected, type: select, inputs: [gate.invalid], columns: [id, failed_rules]}
`,
	}
}

type gate struct {
	query.Fuser
	Rules     []rule `field:"rules,required" doc:"What the rows must satisfy."`
	OnFailure string `field:"on_failure" options:"fail|warn|quarantine" doc:"fail ends the run, and nothing after the gate commits; warn lets bad rows through as well; quarantine holds them back. A broken row_count or freshness has no rows to hold back, and so fails."`
}

func (*gate) Outputs() (names []string, isDefault bool) { return []string{"valid", "invalid"}, true }

// named returns the rules, each with a name of its own and a policy.
func (g *gate) named() []rule {
	rules, uses := slices.Clone(g.Rules), map[string]int{}
	for i := range rules {
		r := &rules[i]
		r.Name = cmp.Or(r.Name, strings.Join(append([]string{r.Type}, r.columns()...), "_"))
		for stem := r.Name; uses[r.Name] > 0; r.Name = fmt.Sprint(stem, "_", uses[stem]) {
			uses[stem]++
		}
		uses[r.Name]++
		r.OnFailure = cmp.Or(r.OnFailure, g.OnFailure)
	}
	return rules
}

func (g *gate) Check(report nodes.Report) {
	for i, r := range g.Rules {
		if err := r.fault(); err != nil && report.Known("rules") && r.Type != "" {
			report.Errorf("rules", "rule %d, %s, %v", i+1, r.Type, err)
		}
		query.Check(report, "rules", r.Condition)
	}
}

func (g *gate) Run(ctx context.Context, task nodes.Task) error {
	return query.Run(ctx, task, func(q *query.Query) error {
		given := q.Schema()
		s := &sieve{task: task}
		for _, r := range g.named() {
			c, err := r.compile(q, given, task.Run().Now)
			if err != nil {
				return fmt.Errorf("rule %s: %w", r.Name, err)
			}
			s.checks = append(s.checks, c)
		}
		s.open(leading(q.Schema(), given.NumFields()))
		for q.Rows.Next() {
			if err := s.sift(ctx, q.Rows.Record()); err != nil {
				return err
			}
		}
		if err := q.Rows.Err(); err != nil {
			return err
		}
		if err := s.expectSources(); err != nil {
			return err
		}
		return s.judge()
	})
}

// sieve applies a gate's checks.
type sieve struct {
	task                  nodes.Task
	checks                []*check
	schema, invalidSchema *arrow.Schema
	valid, invalid        *outlet
	broken                *records.Appender
	rows                  int64
}

func (s *sieve) open(schema *arrow.Schema) {
	broken := arrow.Field{Name: engine.Unused(schema, brokenColumn), Type: arrow.BinaryTypes.String}
	s.schema, s.invalidSchema, s.broken = schema, arrow.NewSchema(append(schema.Fields(), broken), nil), records.NewAppender(broken)
	s.valid, s.invalid = openOutlets(s.task, s.schema, "valid")[0], openOutlets(s.task, s.invalidSchema, "invalid")[0]
}

func (s *sieve) sift(ctx context.Context, record arrow.Record) error {
	passes := make([]func(int) bool, len(s.checks))
	for i, c := range s.checks {
		if c.passes != nil {
			passes[i] = c.passes(record)
		}
		if c.groups == nil {
			continue
		}
		if err := c.groups.add(record, passes[i]); err != nil {
			return fmt.Errorf("rule %s: %w", c.Name, err)
		}
	}
	var names []byte
	for row := range int(record.NumRows()) {
		held := false
		for i, c := range s.checks {
			if passes[i] == nil || passes[i](row) {
				continue
			}
			if c.fail(record, row, s.rows); !c.isWhole() {
				names, held = append(append(names, c.Name...), ','), held || c.OnFailure != warn
			}
		}
		if !held {
			s.valid.add(row)
		}
		if len(names) > 0 {
			s.invalid.add(row)
			names = names[:len(names)-1]
		}
		s.broken.Bytes(names)
		names = names[:0]
	}
	s.rows += record.NumRows()
	broken := s.broken.Take(s.task.Run().Memory)
	defer broken.Release()
	marked := array.NewRecord(s.invalidSchema, append(slices.Clone(record.Columns()[:s.schema.NumFields()]), broken), record.NumRows())
	defer marked.Release()
	if err := s.invalid.send(ctx, s.task, marked); err != nil {
		return err
	}
	return sendAll(ctx, s.task, record, s.schema, []*outlet{s.valid})
}

// judge reports each rule's counts, and fails if a rule says so.
func (s *sieve) judge() error {
	var failures []string
	results, outputs := &values.Dict{}, &values.Dict{}
	for _, c := range s.checks {
		verdict, result := c.verdict(s.rows), &values.Dict{}
		result.Set("passed", verdict == "")
		result.Set("checked", s.rows)
		if !c.isWhole() {
			result.Set("failed", c.failed)
		}
		if c.groups != nil {
			broken := []any{}
			for _, name := range c.brokenGroups() {
				broken = append(broken, name)
			}
			result.Set("failed_for", broken)
		}
		results.Set(c.Name, result)
		switch {
		case verdict == "":
		case c.OnFailure == warn:
			s.task.Logger().Warn(verdict)
		case c.OnFailure == fail || c.isWhole():
			failures = append(failures, verdict)
		case s.invalid.isRead:
			s.task.Logger().Warn(verdict + ", and are quarantined")
		default:
			s.task.Logger().Warn(fmt.Sprintf("%s, and are left out; read %s.invalid to keep them", verdict, s.task.ID()))
		}
	}
	outputs.Set(s.valid.name, s.valid.count)
	outputs.Set(s.invalid.name, s.invalid.count)
	s.task.Detail("rules", results)
	s.task.Detail("outputs", outputs)
	if len(failures) > 0 {
		return errors.New("the rows do not pass the gate\n" + strings.Join(failures, "\n"))
	}
	return nil
}
