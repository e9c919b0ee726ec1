package proof

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

// rows makes a record of id and v from lines such as 1=a, where a lone id has NULL.
func rows(t *testing.T, v arrow.Field, lines string) arrow.Record {
	v.Name = "v"
	fields := []arrow.Field{{Name: "id", Type: arrow.PrimitiveTypes.Int64}, v}
	ids, cells := records.NewAppender(fields[0]), records.NewAppender(v)
	for line := range strings.SplitSeq(lines, ";") {
		id, value, given := strings.Cut(line, "=")
		err := ids.Parse([]byte(id))
		if !given {
			cells.Null()
		} else if err == nil {
			err = cells.Parse([]byte(value))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	count := int64(ids.Len())
	return array.NewRecord(arrow.NewSchema(fields, nil), []arrow.Array{ids.Take(memory.DefaultAllocator), cells.Take(memory.DefaultAllocator)}, count)
}

func TestCompare(t *testing.T) {
	text, integer := arrow.Field{Type: arrow.BinaryTypes.String}, arrow.Field{Type: arrow.PrimitiveTypes.Int16}
	document, anyNumber, keyed := records.WithLogical(text, records.JSON), records.DecimalField("", 0, 0), Spec{Keys: []string{"ID"}}
	for _, c := range []struct {
		spec                Spec
		from, to            arrow.Field
		source, table, want string
	}{
		{keyed, text, text, "1=a;2=;3=b;10=c", "3=b ;2;1=a;4=c", `{"id":2} changed[v] {"id":3} changed[v] {"id":4} extra[] {"id":10} missing[]`},
		{keyed, text, text, "1=1.0;2=true", "1=1;2=1", `{"id":1} changed[v] {"id":2} changed[v]`},
		{Spec{}, text, text, "1=a;1=a;2=b", "1=a;2=b;2=b", `{"id":1,"v":"a"} missing[] {"id":2,"v":"b"} extra[]`},
		{keyed, anyNumber, anyNumber, "1=1.50;2=100;3=0.1", "1=1.5;2=10;3=-0.1", `{"id":2} changed[v] {"id":3} changed[v]`},
		{keyed, anyNumber, integer, "1=7.0;2=70000;3=1.5", "1=7;2=4464;3=1", `{"id":2} changed[v] {"id":3} changed[v]`},
		{keyed, document, document, `1={"b":1e2,"a":[]};2={"a":"1"}`, `1={"a": [], "b": 100};2={"a":1}`, `{"id":2} changed[v]`},
		{Spec{Keys: keyed.Keys, Superseded: true}, text, text, "1=a;1=b;2=a;2=b", "1=b;2=c", `{"id":2} changed[v]`},
		{Spec{Keys: keyed.Keys, Superseded: true, NewestBy: "v"}, integer, integer, "1=9;1=10;2=9;2=10;3=1;3=2", "1=9;2=10", `{"id":1} changed[v] {"id":3} missing[]`},
		{Spec{Keys: keyed.Keys, Policies: Policies{NULCharacters: "strip"}}, text, text, "1=a\x00b;2=a\x00", "1=ab;2=b", `{"id":2} changed[v]`},
		{Spec{Keys: keyed.Keys, Policies: Policies{NonFinite: "null", ExcessDigits: "truncate"}}, anyNumber, integer, "1=NaN;2=1.5;3=2.5", "1;2=1;3=3", `{"id":3} changed[v]`},
		{Spec{Keys: keyed.Keys, Reach: NoRows}, text, text, "1=a", "1=b;2=c", `{"id":1} changed[v]`},
	} {
		source, table := rows(t, c.from, c.source), rows(t, c.to, c.table)
		c.spec.Schema, c.spec.Zone, c.spec.Memory = source.Schema(), time.UTC, memory.DefaultAllocator
		c.spec.Read = func(_ context.Context, visit func(array.RecordReader) error) error {
			reader, _ := array.NewRecordReader(table.Schema(), []arrow.Record{table})
			return visit(reader)
		}
		comparison, err := Begin(t.Context(), c.spec)
		if err != nil {
			t.Fatal(err)
		}
		comparison.Add(source, nil)
		result, err := comparison.Finish(t.Context())
		var found []string
		for _, row := range result.Rows {
			found = append(found, fmt.Sprintf("%s %s%s", values.JSON(row.Key), row.Kind, row.Columns))
		}
		if got := strings.Join(found, " "); err != nil || got != c.want || result.Wrong() != int64(len(found)) {
			t.Errorf("%s against %s: %v, %d wrong\n got %s\nwant %s", c.source, c.table, err, result.Wrong(), got, c.want)
		}
	}
}
