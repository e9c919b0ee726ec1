package lake_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

// project is a folder with a lake, in which flows run.
type project struct {
	t   testing.TB
	dir string
	flows.Options
}

func newProject(t testing.TB) *project {
	p := &project{t: t, dir: t.TempDir()}
	p.Now = time.Date(2026, 3, 2, 1, 0, 0, 0, time.UTC)
	p.save("starflow.yaml", "lake: lake\nmounts: {'gs://landing': bucket}\n")
	return p
}

func (p *project) save(name, text string) {
	path := filepath.Join(p.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		p.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		p.t.Fatal(err)
	}
}

// run runs a flow of the project, and fails the test if a record leaks.
func (p *project) run(file string, outputs map[string]func(array.RecordReader) error) error {
	flow, err := flows.Load(filepath.Join(p.dir, file))
	if err != nil {
		return err
	}
	options, checked := p.Options, memory.NewCheckedAllocator(memory.NewGoAllocator())
	options.Allocator, options.Outputs = checked, outputs
	_, err = flows.Run(p.t.Context(), flow, options)
	checked.AssertSize(p.t, 0)
	return err
}

// prepare saves a flow, name.yaml, that runs a script.
func (p *project) prepare(name, dialect, script string) string {
	p.save(name+".sql", script)
	p.save(name+".yaml", fmt.Sprintf("nodes: [{id: script, type: lake_sql, dialect: %s, sql_file: %s.sql}]", dialect, name))
	return name + ".yaml"
}

func (p *project) must(dialect, script string) {
	p.t.Helper()
	if err := p.run(p.prepare("script", dialect, script), nil); err != nil {
		p.t.Fatal(err)
	}
}

// table reads a table with a read node, and returns its columns and then its sorted rows, a line each.
func (p *project) table(name string) string {
	var head, lines []string
	p.save("read.yaml", "nodes: [{id: rows, type: read, format: delta, path: "+name+"}]")
	err := p.run("read.yaml", map[string]func(array.RecordReader) error{"rows": func(rows array.RecordReader) error {
		for _, field := range rows.Schema().Fields() {
			head = append(head, field.Name+" "+records.TypeName(field))
		}
		for rows.Next() {
			for row := range int(rows.Record().NumRows()) {
				cells := slices.Repeat([]string{"NULL"}, len(head))
				for i, column := range rows.Record().Columns() {
					if cell := records.Cell(rows.Schema().Field(i), column, row); cell != nil {
						cells[i] = values.Text(cell)
					}
				}
				lines = append(lines, strings.Join(cells, "|"))
			}
		}
		return rows.Err()
	}})
	if err != nil {
		return "absent\n"
	}
	slices.Sort(lines)
	return strings.Join(append([]string{strings.Join(head, ", ")}, lines...), "\n") + "\n"
}

// history lists a table's commits, oldest first, with the files that each adds and removes.
func (p *project) history(table string) (text string) {
	lake, err := flows.OpenLake(p.dir, p.Options)
	if err != nil {
		p.t.Fatal(err)
	}
	commits, err := lake.History(p.t.Context(), table, 0)
	if err != nil {
		p.t.Fatal(err)
	}
	for _, commit := range slices.Backward(commits) {
		text += fmt.Sprintf("%s +%d -%d\n", commit.Operation, commit.FilesAdded, commit.FilesRemoved)
	}
	return text
}
