package host_test

import (
	"fmt"
	"testing"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/host"
)

// BenchmarkStart runs a short script in a new sandbox each time.
func BenchmarkStart(b *testing.B) {
	script := python("import datetime\nvariables = {'Day': str(datetime.date.today())}")
	for b.Loop() {
		if _, err := host.Run(b.Context(), script, host.Options{}, host.Request{}); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkSessionRun runs it again in the same sandbox, as for each of many stores.
func BenchmarkSessionRun(b *testing.B) {
	session := host.Open(python("import datetime\nvariables = {'Day': str(datetime.date.today())}"), host.Options{})
	defer session.Close()
	for b.Loop() {
		if _, err := session.Run(b.Context(), host.Request{}); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkMappingTable generates a query from a table of 50,000 rows, start of the sandbox included.
func BenchmarkMappingTable(b *testing.B) {
	var fields []arrow.Field
	for _, name := range []string{"UNIDADE", "APELIDO", "TABELA"} {
		fields = append(fields, arrow.Field{Name: name, Type: arrow.BinaryTypes.String})
	}
	builder := array.NewRecordBuilder(memory.DefaultAllocator, arrow.NewSchema(fields, nil))
	for row := range 50_000 {
		for i, text := range []string{fmt.Sprint("U", row/2), []string{"NOTA", "CLIENTE"}[row%2], fmt.Sprint("T", row)} {
			builder.Field(i).(*array.StringBuilder).Append(text)
		}
	}
	record, script := builder.NewRecord(), python(read(b, "testdata/cases/006-mapping-to-sql/script.py"))
	for b.Loop() {
		input, err := array.NewRecordReader(record.Schema(), []arrow.Record{record})
		if err == nil {
			_, err = host.Run(b.Context(), script, host.Options{}, host.Request{Inputs: []array.RecordReader{input}})
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
