package mask

import (
	"cmp"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/memory"

	"github.com/starflow-etl/starflow/internal/data/records"
	"github.com/starflow-etl/starflow/values"
)

func TestApply(t *testing.T) {
	text, key := arrow.BinaryTypes.String, Key{Secret: "Jefe", Zone: time.FixedZone("", -3*3600)}
	for _, c := range []struct {
		rule        Rule
		kind        arrow.DataType
		value, want string
	}{
		// RFC 4231, test case 2.
		{Rule{Kind: Hash}, text, "what do ya want for nothing?", "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"},
		{Rule{Kind: Null}, arrow.PrimitiveTypes.Int32, "7", ""},
		{Rule{KeepLast, 2}, arrow.PrimitiveTypes.Int64, "12345", "***45"},
		{Rule{KeepFirst, 2}, text, "João", "Jo**"},
		{Rule{KeepLast, 4}, text, "João", "****"},
		{Rule{Kind: Year}, arrow.PrimitiveTypes.Date32, "1985-07-09", "1985-01-01"},
		{Rule{Kind: Year}, text, "1985-07-09 10:00", "1985-01-01"},
		{Rule{Kind: Year}, records.Instant, "1986-01-01 01:00:00+00:00", "1985-01-01 03:00:00+00:00"},
		{Rule{Kind: Year}, text, "July", "column \"c\" has a value that is no date, so the mask year cannot apply\nmask it with hash or null"},
		{Rule{Kind: Year}, arrow.PrimitiveTypes.Int32, "1985", `column "c" is int32, and the mask year needs a date or a timestamp`},
	} {
		field := arrow.Field{Name: "c", Type: c.kind}
		column := records.NewAppender(field)
		if err := column.Parse([]byte(c.value)); err != nil {
			t.Fatal(err)
		}
		column.Null()
		masked, err := c.rule.Apply(memory.DefaultAllocator, key, field, column.Take(memory.DefaultAllocator))
		var got string
		if err != nil {
			got = err.Error()
		} else if masked.IsNull(1) {
			got = values.Text(records.Cell(field, masked, 0))
		} else {
			got = "NULL was masked"
		}
		if got != c.want {
			t.Errorf("%s of %s: got %s, want %s", c.rule, c.value, cmp.Or(got, "NULL"), c.want)
		}
	}
}
