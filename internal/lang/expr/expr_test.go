package expr

import (
	"errors"
	"math"
	"math/big"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/starflow-etl/starflow/values"
)

func testEnv(t testing.TB) Env {
	t.Helper()
	noon := time.Date(2026, 3, 15, 12, 30, 45, 120_000_000, time.UTC)
	row, err := values.Of(map[string]any{
		"Name": "São João", "price": values.Decimal("19.90"), "huge": new(big.Int).Lsh(big.NewInt(1), 70), "none": nil,
		"day": values.DateOf(noon), "wall": values.DateTimeOf(noon), "instant": noon.In(time.FixedZone("", -3*3600)),
		"tags": []string{"a", "b"}, "text": `{"a": 1}`, "nan": math.NaN(), "order id": 7,
	})
	if err != nil {
		t.Fatal(err)
	}
	return Env{
		Now: noon, Parameters: row.(*values.Dict),
		Item:     func(string) (any, error) { return row, nil },
		Pipeline: func(property string) (any, error) { return "the " + property, nil },
		Variable: func(name string) (any, error) { return nil, errors.New("no variable " + name) },
	}
}

// Each line of cases.txt is a field, " => ", and its JSON or "error: " and a part of the message.
func TestCases(t *testing.T) {
	data, err := os.ReadFile("testdata/cases.txt")
	if err != nil {
		t.Fatal(err)
	}
	env := testEnv(t)
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		field, want, _ := strings.Cut(line, " => ")
		value, err := Field(field, env)
		if message, fails := strings.CutPrefix(want, "error: "); fails {
			if err == nil || !strings.Contains(err.Error(), message) {
				t.Errorf("%s = %s, %v; want an error with %q", field, values.JSON(value), err, message)
			}
		} else if got := string(values.JSON(value)); err != nil || got != want {
			t.Errorf("%s = %s, %v; want %s", field, got, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	growing := "'aaaaaaaaaa'"
	for range 4 {
		growing = "replace(" + growing + ", 'a', '" + strings.Repeat("a", 200) + "')"
	}
	for _, source := range []string{
		strings.Repeat("not(", 200) + "true" + strings.Repeat(")", 200),
		strings.Repeat("[", 5000),
		"'" + strings.Repeat("a", maxSource) + "'",
		"json('" + strings.Repeat("[", 200) + strings.Repeat("]", 200) + "')",
		"range(0, 2000000)",
		growing,
	} {
		if _, err := evaluate(source, Env{}); err == nil || !strings.Contains(err.Error(), "the limit of") || len(err.Error()) > 300 {
			t.Errorf("%s: %.400v", clip(source), err)
		}
	}
}

func TestReferences(t *testing.T) {
	e, err := Parse(`concat(Activity('a').output.value[0][variables('i')].x, pipeline().parameters?.p.q, pipeline().RunId,
		items('loop').id, variables(item()), parameters('r'), pipeline().parameters)`)
	if err != nil {
		t.Fatal(err)
	}
	want := []Reference{
		{Kind: Activity, Name: "a", Path: []string{"output", "value", "0"}}, {Kind: Variable, Name: "i"},
		{Kind: Parameter, Name: "p", Path: []string{"q"}, Optional: true}, {Kind: Pipeline, Name: "RunId"},
		{Kind: Item, Name: "loop", Path: []string{"id"}}, {Kind: Variable}, {Kind: Item}, {Kind: Parameter, Name: "r"}, {Kind: Parameter},
	}
	if got := e.References(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestGuidFormats(t *testing.T) {
	const dashed = `h{8}(-h{4}){3}-h{12}`
	for format, pattern := range map[string]string{"D": dashed, "n": `h{32}`, "B": `\{` + dashed + `\}`, "P": `\(` + dashed + `\)`,
		"X": `\{0xh{8},0xh{4},0xh{4},\{(0xh{2},){7}0xh{2}\}\}`} {
		got, err := evaluate("guid('"+format+"')", Env{})
		if err != nil || !regexp.MustCompile("^"+strings.ReplaceAll(pattern, "h", "[0-9a-f]")+"$").MatchString(Text(got)) {
			t.Errorf("guid(%s) = %v, %v", format, got, err)
		}
	}
}

func TestDocsShowEachFunction(t *testing.T) {
	page, err := os.ReadFile("../../../docs/reference/expressions.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range functions() {
		if _, reads := envFunctions()[f.signature]; !reads && !strings.Contains(string(page), "`"+f.signature+"`") {
			t.Errorf("docs/reference/expressions.md lacks %s", f.signature)
		}
	}
}
