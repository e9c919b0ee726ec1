package delta

import (
	"context"
	"fmt"
	"slices"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/engine"
	"github.com/starflow-etl/starflow/values"
)

// within returns the condition that a row is in a scope, and the files that may
// have such rows. No row is in the scope of a column that the table lacks.
func (s *Snapshot) within(ctx context.Context, scope []db.Match) (condition string, files []int) {
	condition = "true"
	var where []engine.Condition
	for _, match := range scope {
		at := find(s.columns, match.Column)
		if at < 0 || len(match.Values) == 0 {
			return "false", []int{}
		}
		f := s.columns[at]
		condition += fmt.Sprintf(" AND CAST(%s AS VARCHAR) IN (%s)", engine.Name(f.Name), join(match.Values, ", ", engine.Text))
		if f.Type.kind == textKind {
			equal := engine.Condition{Column: f.Name, Operator: "="}
			for _, value := range match.Values {
				equal.Values = append(equal.Values, engine.Text(value))
			}
			where = append(where, equal)
		}
	}
	return condition, s.matching(ctx, s.chosen(Scan{}), where)
}

// ReadScope returns the rows that are in a scope.
func (s *Snapshot) ReadScope(ctx context.Context, scope []db.Match) (*engine.Relation, error) {
	condition, files := s.within(ctx, scope)
	rows, err := s.Read(ctx, Scan{Only: files})
	if err != nil {
		return nil, err
	}
	defer rows.Release()
	return s.table.env.query(ctx, "SELECT * FROM input WHERE "+condition, engine.Input{Names: []string{"input"}, Rows: rows})
}

// checkScope refuses rows that the next overwrite of the same sources would not replace, and so would duplicate.
func (l *Load) checkScope(ctx context.Context) error {
	if l.spec.SourceColumn == "" { // the runtime refuses that, and says why
		return nil
	}
	rows, err := l.replay(ctx)
	if err != nil {
		return err
	}
	condition, _ := l.tx.view(nil).within(ctx, l.spec.Scope)
	stray, err := l.table.env.one(ctx, fmt.Sprintf("SELECT %s FROM (%s) WHERE (%s) IS NOT TRUE LIMIT 1", engine.Name(l.spec.SourceColumn), rows, condition))
	if stray != nil {
		return fmt.Errorf("only some sources were read, and a row's %s is %s, which is none of them\nkeep that column as the extract gave it, or read every source",
			l.spec.SourceColumn, values.JSON(stray[0]))
	}
	return err
}

// removeScope takes the rows of the load's scope out of the files that have any.
func (l *Load) removeScope(ctx context.Context, stale []int) error {
	l.tx.Depend()
	old := l.tx.view(l.tx.Base.Files)
	condition, files := old.within(ctx, l.spec.Scope)
	file := engine.Unused(old.Schema(), "file")
	sql, err := old.SQL(ctx, Scan{FileColumn: file, Only: files})
	if err != nil {
		return err
	}
	touched := slices.Clone(stale)
	err = l.table.env.each(ctx, fmt.Sprintf("SELECT %s, count(*) AS n FROM (%s) WHERE %s GROUP BY 1", engine.Name(file), sql, condition), func(row []any) error {
		touched, l.Result.Deleted = append(touched, int(row[0].(int64))), l.Result.Deleted+row[1].(int64)
		return nil
	})
	if err != nil {
		return err
	}
	slices.Sort(touched)
	return l.tx.rewrite(ctx, slices.Compact(touched), "("+condition+") IS NOT TRUE")
}

// rewrite replaces files with new ones, which have those of their rows that meet a condition.
func (tx *Tx) rewrite(ctx context.Context, files []int, keep string) error {
	if err := tx.Remove(files...); err != nil || len(files) == 0 {
		return err
	}
	sql, err := tx.view(tx.Base.Files).SQL(ctx, Scan{Only: files})
	if err != nil {
		return err
	}
	return tx.addQuery(ctx, fmt.Sprintf("SELECT * FROM (%s) WHERE %s", sql, keep))
}
