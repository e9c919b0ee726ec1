package file

import (
	"errors"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/starflow-etl/starflow/internal/base/lists"
	"github.com/starflow-etl/starflow/internal/data/formats"
	"github.com/starflow-etl/starflow/internal/runtime/builtin"
	"github.com/starflow-etl/starflow/nodes"
)

// namesFiles tells whether the path has a {partition.column}.
func (w *write) namesFiles() bool { return formats.NamedColumns(string(w.Path)) != nil }

func (w *write) namesFilesAfter(column string) bool {
	return lists.ContainsFold(formats.NamedColumns(string(w.Path)), column)
}

func (w *write) checkNames(report nodes.Report) {
	if !w.namesFiles() {
		return
	}
	if w.format() == formats.Delta {
		report.Errorf("path", "a Delta table is one folder, and its path cannot name a column\nuse partition_by")
	}
	for _, column := range w.PartitionBy {
		if !w.namesFilesAfter(column) {
			report.Errorf("partition_by", "the path names its files after columns, and not after %[1]s\nadd {partition.%[1]s} to it", column)
		}
	}
}

// refuseSharedFiles lets some of the sources overwrite files only if each has its own.
func (w *write) refuseSharedFiles(task builtin.Task, schema *arrow.Schema) error {
	if w.Mode == "append" || w.namesFilesAfter(builtin.SourceField(schema, task.SourceColumn())) || !task.Coverage().Partial {
		return nil
	}
	return errors.New("only some sources were read, and mode: overwrite would remove the rows of the others, so nothing was committed\n" +
		"name the files after the extract's source_column too, or read every source")
}
