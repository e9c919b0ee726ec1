package values

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"
	_ "time/tzdata"
)

func TestOfAndJSON(t *testing.T) {
	day := DateOf(time.Date(2026, 3, 1, 23, 0, 0, 0, time.FixedZone("", -3*3600)))
	value, err := Of(map[string]any{"b": []uint64{math.MaxUint64}, "a": []any{day, Decimal("+01.50"), 2.0, math.NaN(), nil, "<\"é\">"}})
	const want = `{"a":["2026-03-01",1.50,2.0,"NaN",null,"<\"é\">"],"b":[18446744073709551615]}`
	if got := JSON(value); err != nil || string(got) != want || !json.Valid(got) {
		t.Errorf("got %s, %v", got, err)
	}
	cycle := []any{nil}
	cycle[0] = cycle
	for _, bad := range []any{cycle, make(chan int), Decimal("1; DROP"), map[int]int{}} {
		if _, err := Of(bad); err == nil {
			t.Errorf("a %T was accepted", bad)
		}
	}
}

func TestTextReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		float := math.Float64frombits(random.Uint64())
		if back, _ := strconv.ParseFloat(Text(float), 64); back != float && !math.IsNaN(float) {
			t.Fatalf("%b is written %s", float, Text(float))
		}
		instant := time.Unix(random.Int64N(1e11)-5e10, random.Int64N(1e9)).In(time.FixedZone("", (random.IntN(97)-48)*900))
		for _, value := range []any{instant, DateOf(instant), DateTimeOf(instant)} {
			if back, err := ParseTime(Text(value)); err != nil || Text(back) != Text(value) {
				t.Fatalf("%s reads back as %v, %v", Text(value), back, err)
			}
		}
	}
}

func TestParseTime(t *testing.T) {
	for text, want := range map[string]string{
		"2026-03-01T08:15Z": "2026-03-01 08:15:00+00:00", "2026-03-01 08:15:42.50-03": "2026-03-01 08:15:42.5-03:00",
		"2026-02-30": "", "01/03/2026": "", "2026-03-01 24:00": "",
	} {
		if value, err := ParseTime(text); Text(value) != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %v, %v", text, value, err)
		}
	}
}

func TestDayThatStartsAtOne(t *testing.T) {
	zone, err := time.LoadLocation("America/Sao_Paulo")
	if err != nil {
		t.Fatal(err)
	}
	if got := Text(DateOf(time.Date(2018, 11, 4, 0, 0, 0, 0, time.UTC)).In(zone)); got != "2018-11-04 01:00:00-02:00" {
		t.Error(got)
	}
}
