package exec

import (
	"context"
	"fmt"
	"io"
	"math/big"

	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// holds evaluates a skip_if_false. Its template chooses the form, never a value:
// a lone {Name} is tested for truth, and anything else is a condition in SQL.
func (t *task) holds(ctx context.Context, condition *tree.Node) (bool, error) {
	if literal, ok := condition.Value().(bool); ok {
		return literal, nil
	}
	if name, lone := template.Lone(condition.Text); lone {
		value, err := t.Variable(name)
		return truthy(value), err
	}
	return t.conditionHolds(ctx, nodes.SQL{Text: condition.Text, File: condition.File, Line: condition.Line})
}

// truthy is false for false, null, zero, and empty text, lists and dicts.
func truthy(value any) bool {
	switch value := value.(type) {
	case nil:
		return false
	case bool:
		return value
	case string:
		return value != ""
	case []any:
		return len(value) > 0
	case *values.Dict:
		return value.Len() > 0
	case int64, float64, values.Decimal:
		number, finite := new(big.Rat).SetString(values.Text(value))
		return !finite || number.Sign() != 0
	}
	return true
}

// conditions evaluates the conditions of one run.
type conditions struct{ *engine.Engine }

func (t *task) conditionHolds(ctx context.Context, condition nodes.SQL) (bool, error) {
	sql, err := t.SQL(condition, builtin.Dialect(sqltext.Dialect{Engine: sqltext.DuckDB}))
	if err != nil {
		return false, err
	}
	shared, _ := t.Shared(conditions{}, func() (io.Closer, error) {
		return conditions{engine.New(engine.Options{Now: t.Run().Now, TempDir: t.Run().TempDir, Allocator: t.Run().Memory})}, nil
	})
	rows, err := shared.(conditions).Select(ctx, engine.Step{Node: t.ID(), SQL: "SELECT (" + sql + "\n)"})
	if err != nil {
		return false, fmt.Errorf("%w\nwrite a lone {Name}, or a condition over literals such as '{kind}' in ('A', 'B')", err)
	}
	defer rows.Release()
	if !rows.Next() {
		return false, rows.Err()
	}
	value := records.Cell(rows.Schema().Field(0), rows.Record().Column(0), 0)
	if holds, ok := value.(bool); ok || value == nil {
		return holds, nil
	}
	return false, fmt.Errorf("the condition gives %s, not true or false\nto test whether a value is present, write a lone {Name} with no inner quotes", values.Kind(value))
}
