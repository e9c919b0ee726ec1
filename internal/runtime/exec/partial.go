package exec

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/internal/runtime/fault"
	"github.com/starflow-etl/starflow/internal/runtime/resume"
	"github.com/starflow-etl/starflow/values"
)

// refusePartial guards a sink that was fed by only some of its sources. It is
// called once they have all ended, before anything is committed.
func (t *task) refusePartial() error {
	sources := lists.Filter(t.upstream(), (*task).incomplete)
	if len(sources) == 0 {
		return nil
	}
	column, effect := t.SourceColumn(), t.draft.Traits().Writes
	bySource := column != "" && builtin.SourceField(t.inputSchema(), column) != "" &&
		!slices.ContainsFunc(sources, func(source *task) bool { return source.draft.Traits().Reads.SourceColumn != column })
	var danger string
	switch {
	case effect.Removes != "" && (!bySource || !effect.BySource):
		danger = effect.Removes + " would remove the rows of the others"
	case t.isTarget() && t.follower != nil && t.follower.sharesCursor() && !bySource && t.pass.Settings.Incremental.By == "":
		danger = "they share one cursor, which would move past the rows of the others"
	case effect.Many && t.draft.Appends() && slices.ContainsFunc(sources, func(source *task) bool { return len(source.lacking()) > 0 }):
		return errors.New("some sources failed, and an append to several databases cannot be given their rows later, so nothing was committed\n" +
			"use mode: upsert, or run again")
	case len(effect.Keys) > 0 && column != "" && !bySource && !t.rowByRow():
		danger = "rows made from all of them would be replaced by rows made from some"
	default:
		return t.refuseHalfRead(sources)
	}
	return errors.New("only some sources were read, and " + danger + ", so nothing was committed\n" +
		"set source_column on the extract and keep that column, or read every source")
}

// refuseHalfRead covers a source that failed in one extract, and not in another.
func (t *task) refuseHalfRead(sources []*task) error {
	read := t.Coverage().Sources
	for _, source := range sources {
		failed := source.failedSources()
		if slices.ContainsFunc(failed, func(name string) bool { return slices.Contains(read, name) }) {
			return fmt.Errorf("%q failed to read %s, of which another extract did give rows, so nothing was committed\nrun again",
				source.node.ID, strings.Join(failed, ", "))
		}
	}
	return nil
}

// rowByRow reports whether each row that the task takes stems from one row of one source.
func (t *task) rowByRow() bool {
	return !slices.ContainsFunc(t.upstream(), func(other *task) bool {
		return other != t && len(other.in) > 0 && !other.draft.Traits().RowByRow
	})
}

// verifySources refuses a row that does not show that it comes from a source which the sink lacks.
func (t *task) verifySources(schema *arrow.Schema) watcher {
	at := builtin.ColumnIndex(schema, builtin.SourceField(schema, t.SourceColumn()))
	return func(record arrow.Record) error {
		for row := range int(record.NumRows()) {
			if at < 0 || !t.need.verify(values.Text(records.Cell(schema.Field(at), record.Column(at), row))) {
				return fault.Invalid{t.node.Fault(resume.Refusal("%q has committed, and would again be given rows that do not come from the failed sources", t.node.ID))}
			}
		}
		return nil
	}
}
