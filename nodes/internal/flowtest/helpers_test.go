package flowtest

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// project is a folder in which flows run.
type project struct {
	t      *testing.T
	folder string
	flows.Options
}

func newProject(t *testing.T, namesAndTexts ...string) *project {
	p := &project{t: t, folder: t.TempDir()}
	p.Now = time.Date(2026, 3, 2, 6, 0, 0, 0, time.UTC)
	for i := 0; i < len(namesAndTexts); i += 2 {
		p.save(namesAndTexts[i], namesAndTexts[i+1])
	}
	return p
}

func (p *project) save(name, text string) {
	if err := os.WriteFile(filepath.Join(p.folder, name), []byte(text), 0o600); err != nil {
		p.t.Fatal(err)
	}
}

// written returns the text of out.csv.
func (p *project) written() string {
	text, err := os.ReadFile(filepath.Join(p.folder, "out.csv"))
	if err != nil {
		return "absent"
	}
	return string(text)
}

// barrier is a node that passes its rows on, and so keeps two queries apart.
type barrier struct{}

func (*barrier) Run(ctx context.Context, task nodes.Task) error {
	return nodes.Forward(ctx, task, "", task.Inputs()[0])
}

// outcome is a run's result, and the rows of the outputs asked for.
type outcome struct {
	*flows.Result
	err    error
	tables map[string]table
}

type table struct{ names, types, rows []string }

// run runs a flow, and fails the test if a record leaks.
func (p *project) run(flow string, outputs ...string) outcome {
	p.t.Helper()
	p.save("flow.yaml", flow)
	loaded, err := flows.Load(filepath.Join(p.folder, "flow.yaml"),
		nodes.Type{Name: "barrier", Inputs: nodes.Inputs{Min: 1, Max: 1}, New: func() nodes.Node { return &barrier{} }})
	if err != nil {
		return outcome{Result: &flows.Result{}, err: err}
	}
	o, options, checked := outcome{tables: map[string]table{}}, p.Options, memory.NewCheckedAllocator(memory.NewGoAllocator())
	options.Allocator, options.Outputs = checked, map[string]func(array.RecordReader) error{}
	var mu sync.Mutex
	for _, name := range outputs {
		options.Outputs[name] = func(rows array.RecordReader) error {
			read := tableOf(rows)
			mu.Lock()
			defer mu.Unlock()
			o.tables[name] = read
			return rows.Err()
		}
	}
	if o.Result, o.err = flows.Run(p.t.Context(), loaded, options); o.Result == nil {
		o.Result = &flows.Result{}
	}
	checked.AssertSize(p.t, 0)
	return o
}

func tableOf(rows array.RecordReader) (t table) {
	for _, field := range rows.Schema().Fields() {
		t.names, t.types = append(t.names, field.Name), append(t.types, records.TypeName(field))
	}
	for rows.Next() {
		for row := range int(rows.Record().NumRows()) {
			var cells []string
			for i, column := range rows.Record().Columns() {
				if cell := records.Cell(rows.Schema().Field(i), column, row); cell == nil {
					cells = append(cells, "NULL")
				} else {
					cells = append(cells, values.Text(cell))
				}
			}
			t.rows = append(t.rows, strings.Join(cells, "|"))
		}
	}
	return t
}

// show gives "name|name: cell|cell; …", or the run's error.
func (o outcome) show(output string) string {
	if o.err != nil {
		return "error: " + o.err.Error()
	}
	return strings.Join(o.tables[output].names, "|") + ": " + strings.Join(o.tables[output].rows, "; ")
}

func (o outcome) warnings() string {
	var texts []string
	for _, warning := range o.Warnings {
		texts = append(texts, warning.Message)
	}
	return strings.Join(texts, "\n")
}

// expect compares got with want, which for an error need only be a part of it.
func expect(t *testing.T, what, got, want string) {
	t.Helper()
	if part, isError := strings.CutPrefix(want, "error: "); got != want && (!isError || !strings.HasPrefix(got, "error: ") || !strings.Contains(got, part)) {
		t.Errorf("%s\n got %.600s\nwant %.600s", what, got, want)
	}
}

// straight is a flow of steps between orders.csv and a write node, "output".
func straight(steps ...string) string {
	return "input: {format: csv, path: orders.csv}\ntransformations: [" + strings.Join(steps, ", ") + "]\noutput: {format: csv, path: out.csv}\n"
}

const (
	orders = "id,store,amount,sold on\n1,north,12.50,2026-03-01\n2,south,80.00,2026-02-27\n3,north,41.20,2026-03-02\n4,,-4.00,\n"
	stores = "id,store,city\n10,north,Recife\n20,east,Natal\n"
)
