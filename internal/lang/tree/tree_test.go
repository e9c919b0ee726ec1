package tree

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/values"
)

func TestScalarsKeepTheirMeaning(t *testing.T) {
	root, err := Parse("f.yaml", `
base: &base {a: 1, b: 2}
merged: {<<: *base, b: 3}
list: [007, 0x1F, no, 1.50, 0.12345678901234567890, 99999999999999999999, "12", 2026-03-01, ~, {Name}, {{Name}}, {a: null}]
`)
	const want = `{"base":{"a":1,"b":2},"merged":{"b":3,"a":1},` +
		`"list":["007","0x1F","no",1.5,0.12345678901234567890,99999999999999999999,"12","2026-03-01",null,"{Name}","{{Name}}",{"a":null}]}`
	if got := values.JSON(root.Value()); err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func randomValue(random *rand.Rand, depth int) any {
	switch kind := random.IntN(7); {
	case kind < 2 && depth < 4:
		list, dict := []any{}, &values.Dict{}
		for i := range random.IntN(4) {
			list = append(list, randomValue(random, depth+1))
			dict.Set(fmt.Sprint("k", i), list[i])
		}
		return []any{list, dict}[kind]
	case kind == 2:
		return random.Int64() - 1<<62
	case kind == 3:
		return random.NormFloat64()
	case kind == 4:
		return []any{nil, true, false}[random.IntN(3)]
	}
	pieces := []string{"", "é😀", `"`, `\`, "//", "/*", "#", ": ", "{", "[", "\n", "1", "null"}
	return pieces[random.IntN(len(pieces))] + pieces[random.IntN(len(pieces))]
}

func TestBothSyntaxesReadJSONBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		text := string(values.JSON(randomValue(random, 0)))
		for _, name := range []string{"f.json", "f.yaml"} {
			if root, err := Parse(name, text); err != nil || string(values.JSON(root.Value())) != text {
				t.Fatalf("%s: %s reads as %s, %v", name, text, values.JSON(root.Value()), err)
			}
			_, _ = Parse(name, text[:random.IntN(len(text))]) // a cut file must not panic
		}
	}
}

func TestErrorsHaveTheirLine(t *testing.T) {
	for _, c := range []struct {
		name, text, want string
		line             int
	}{
		{"f.json", "{\n\"a\": 1,\n\"a\": 2}", "given twice", 3},
		{"f.json", "{\n\"a\": hunter22}", "a value is malformed", 2},
		{"f.json", "\n" + strings.Repeat("[", 1_000_000), "nests more than", 2},
		{"f.yaml", strings.Repeat("[", 200) + strings.Repeat("]", 200), "nests more than", 1},
		{"f.yaml", "a: &a [*a]", "nests more than", 1},
		{"f.yaml", "a: 1\n---\nb: 2", "a second YAML document", 2},
		{"f.yaml", "name: a\nnodes:\n  - id: a\n    type: read\n  - id: b\n   type: write\n    path: c\n", "not valid YAML", 6},
		{"f.yaml", "name: a\nnodes:\n  - id: a\n  - id: b\n  type: write\n  - id: c\n", "not valid YAML", 5},
		{"f.yaml", "name: a\nnodes:\n  - id: a\n  - id: b\n - id: c\n  - id: d\n", "not valid YAML", 5},
		{"f.yaml", "name: a\nnodes:\n  - id: a\n     type: read\n  - id: c\n", "not valid YAML", 4},
		{"f.yaml", "name: a\nnodes:\n  - {id: a, inputs: [b}\n  - id: c\n", "not valid YAML", 3},
		{"f.yaml", "name: a\nnodes:\n  - id: *b\n  - id: c\n", "unknown anchor", 3},
	} {
		_, err := Parse(c.name, c.text)
		if placed, ok := errors.AsType[*diag.Error](err); !ok || placed.Line != c.line || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30q: got %#v: %[2]v", c.text, err)
		}
	}
}

func TestANoBreakSpaceIsNamed(t *testing.T) {
	for _, text := range []string{"a:\n__b: 1", "a:_1", "a:\n  b:_1", "a: _1", "a: 1_", "a:\n  -_1", "a: {b: 1,_c: 2}", "a: 1\nb:_2\nc: 3"} {
		if _, err := Parse("f.yaml", strings.ReplaceAll(text, "_", "\u00a0")); !strings.Contains(fmt.Sprint(err), "no-break space") {
			t.Errorf("%q: %v", text, err)
		}
	}
	if _, err := Parse("f.yaml", "a\u00a0b: 1\u00a0000\nc: '\u00a0'"); err != nil {
		t.Error(err)
	}
}
