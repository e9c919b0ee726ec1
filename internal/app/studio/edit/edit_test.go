package edit

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func editOf(t *testing.T, op, path, value string) Edit {
	t.Helper()
	edit := Edit{Op: op, Path: strings.Split(path, ".")}
	if value != "" {
		if err := json.Unmarshal([]byte(value), &edit.Value); err != nil {
			t.Fatal(err)
		}
	}
	return edit
}

func TestApply(t *testing.T) {
	const node = `{"keys": ["id", "type"], "items": ["c", "sort"]}`
	for _, c := range []struct{ name, text, op, path, value, want string }{
		{"a.yaml", "# top\na:   1   # one\nb: 'x'\n", "set", "a", `2`, "# top\na:   2   # one\nb: 'x'\n"},
		{"a.yaml", "b: 'x'\n", "set", "b", `"it's"`, "b: 'it''s'\n"},
		{"a.yaml", "b: x\n", "set", "b", `"007"`, "b: \"007\"\n"},
		{"a.yaml", "b: x\n", "set", "b", `"2026-03-01 08:00"`, "b: \"2026-03-01 08:00\"\n"},
		{"a.yaml", "b: {Name}\nc: 1\n", "set", "b", `"{Other}"`, "b: \"{Other}\"\nc: 1\n"},
		{"a.yaml", "ação: é # n\nc: 1\n", "set", "ação", `"a\n\n  b\n"`, "ação: | # n\n  a\n\n    b\nc: 1\n"},
		{"a.yaml", "q: | # n\n  a\n  # kept as text\n\n# next\nc: 1\n", "set", "q", `"b\n"`, "q: | # n\n  b\n\n# next\nc: 1\n"},
		{"a.yaml", "n:\n  - {id: a, q: x} # n\n", "set", "n.0.q", `"1\n2"`, "n:\n  - # n\n    id: a\n    q: |-\n      1\n      2\n"},
		{"a.yaml", "n:\n  - {id: a}\n", "set", "n.0.keys", `["x", "a,b"]`, "n:\n  - {id: a, keys: [x, \"a,b\"]}\n"},
		{"a.yaml", "n:\n- id: a\n\n- id: b\nz: 1\n", "insert", "n.2", node, "n:\n- id: a\n\n- id: b\n\n- id: c\n  type: sort\nz: 1\n"},
		{"a.yaml", "n:\n  - {id: a} # n\n", "insert", "n.1", node, "n:\n  - {id: a} # n\n  - {id: c, type: sort}\n"},
		{"a.yaml", "n: [] # n\n", "insert", "n.0", node, "n: # n\n  - {id: c, type: sort}\n"},
		{"a.yaml", "n: a\n", "insert", "n.1", `"b"`, "n: [a, b]\n"},
		{"a.yaml", "n:\n  - a\n\n  # of b\n  - b: 1\n    c: 2\n\n  - d\n", "delete", "n.1.b", "", "n:\n  - a\n\n  # of b\n  - c: 2\n\n  - d\n"},
		{"a.yaml", "n:\n  - a\n\n  - b\n\n  - d\n", "delete", "n.1", "", "n:\n  - a\n\n  - d\n"},
		{"a.yaml", "n:\n  - a\nz: 1\n", "delete", "n.0", "", "n: []\nz: 1\n"},
		{"a.yaml", "n: [a, b, c]\n", "set", "n", `["a", "c"]`, "n: [a, c]\n"},
		{"a.yaml", "a: 1\n", "delete", "b.c", "", "a: 1\n"},
		{"a.yaml", "a:\n  x: 1 # n\n", "rename", "a.x", `"y z"`, "a:\n  y z: 1 # n\n"},
		{"a.yaml", "# only\n", "set", "variables.A", `"b"`, "# only\nvariables: {A: b}\n"},
		{"a.yaml", "a: &x {k: 1}\nb: *x\n", "set", "b.k", `2`, "a: &x {k: 1}\nb: {k: 2}\n"},
		{"a.yaml", "a: &x\n  k: 1\nb:\n  <<: *x\n", "set", "b.k", `2`, "a: &x\n  k: 1\nb:\n  <<: *x\n  k: 2\n"},
		{"a.yaml", "a: &x 1\nb: *x\n", "set", "a", `2`, "a: &x 2\nb: 1\n"},
		{"a.json", "{\n\t\"n\": [\n\t\t{\"id\": \"a\"} // n\n\t]\n}\n", "insert", "n.1", node,
			"{\n\t\"n\": [\n\t\t{\"id\": \"a\"}, // n\n\t\t{\"id\": \"c\", \"type\": \"sort\"}\n\t]\n}\n"},
		{"a.json", "{\n  \"a\": 1, // one\n  \"b\": \"<\"\n}", "delete", "b", "", "{\n  \"a\": 1 // one\n}"},
		{"a.yaml", "a: 1\n", "set", "a", `{"plain": "2026-03-01"}`, "a: 2026-03-01\n"},
		{"a.yaml", "a: 1\n", "set", "a", `{"plain": "1\nb: 2"}`, "a: |-\n  1\n  b: 2\n"},
		{"a.json", `{"a": 1}`, "set", "a", `[{"plain": "2026-03-01"}]`, `{"a": ["2026-03-01"]}`},
		{"a.json", `{"a": 12345678901234567890.10}`, "set", "b", `"<\n"`, `{"a": 12345678901234567890.10, "b": "<\n"}`},
	} {
		got, err := Apply(c.name, c.text, editOf(t, c.op, c.path, c.value))
		if err != nil || got != c.want {
			t.Errorf("%s %s in\n%s\ngives\n%s\n(%v), want\n%s", c.op, c.path, c.text, got, err, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	bomb := "a0: &a0 [x, x]\n"
	for i := range 40 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for _, c := range []struct{ name, text, op, path, want string }{
		{"a.yaml", "a: [", "set", "a", "not valid YAML"},
		{"a.json", `{"a": hunter2}`, "set", "a", "not valid JSON"},
		{"a.json", strings.Repeat("[", 1<<20), "set", "a", "too deep"},
		{"a.yaml", bomb, "set", "a", "too many values"},
		{"a.yaml", "a: &a [*a]", "set", "b", "too deep"},
		{"a.yaml", "a: [1]", "set", "a.1", "no item 1"},
		{"a.yaml", "a: 1\nx: 2", "rename", "a", "there already"},
		{"a.yaml", "a: &x {k: 1}\nb: {<<: *x}", "delete", "b.k", "comes from an anchor"},
		{"a.yaml", "a: 1", "move", "a", "unknown edit"},
	} {
		if _, err := Apply(c.name, c.text, editOf(t, c.op, c.path, `"x"`)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s in %.40q: got %v, want %q", c.op, c.path, c.text, err, c.want)
		}
	}
}

var samples = map[string]string{
	"block.yaml": `# note 1
name: ações # note 2
params:
  region: {type: text, default: 'no''rth'}   # note 3
  empty:
nodes:
  # note 4
  - $include: shared/clean.yaml

  - id: setup
    script: | # note 5
      x = 1

      if x:
          y = "#"
    limits:
      time: 5s
      # note 6
      memory: 1GB

  - {id: save, inputs: [a,
       b], # note 7
     table: {Table}}
  - query: SELECT a
      FROM t
    folded: >-
      one
      two
    list:
    - - 1
      - 2
    - "q\"uoted
      text"
# note 8
last: [] # note 9`,
	"comments.json": `// note 1
{
  "name": "ações", // note 2
  /* note 3 */
  "nodes": [
    {"id": "a", "inputs": [], "n": 1.50}, // note 4
    {
      "id": "b",
      // note 5
      "keys": ["x", /* note 6 */ "y"],
    }
  ],
  "empty": {}, "none": null
}
`,
}

var texts = []string{"a", "two words", "", " lead", "trail ", "true", "12", "007", "null", "~", "2026-03-01", "{Name}", "a: b", "a #b", "- x", "it's", `"q"`,
	`back\slash`, "a,b", "[x]", "é😀", "1\n2\n", "1\n\n  2", "\n", " 1\n2", "1\n\n", "1\n  \n", "tab\t", "\x7f\u0085\u2028\ufeff", "cr\r\n", "*x", "&y", "---", "<<", "a?", "|", "//"}

func randomValue(random *rand.Rand, depth int) *Value {
	v := &Value{Kind: Kind(random.IntN(int(Map) + 1 - depth))}
	switch v.Kind {
	case Null, Text:
		if random.IntN(8) > 0 {
			v = NewText(texts[random.IntN(len(texts))])
		} else {
			v.Kind = Null
		}
	case Plain:
		v.Text = []string{"1", "-2.50", "true"}[random.IntN(3)]
	default:
		for _, i := range random.Perm(len(texts))[:random.IntN(4)] {
			if v.Items = append(v.Items, randomValue(random, depth+1)); v.Kind == Map {
				v.Keys = append(v.Keys, NewText(texts[i]))
			}
		}
	}
	return v
}

// randomEdit changes the model, and returns the edit with the entry, if any, that it may overwrite.
func randomEdit(random *rand.Rand, model *Value) (edit Edit, touched *Value) {
	for v := model; ; {
		at, name := random.IntN(len(v.Items)+1), "k"+strconv.Itoa(random.Int())
		if v.Kind == List {
			name = strconv.Itoa(at)
		} else if at < len(v.Items) {
			name = v.Keys[at].Text
		}
		edit.Path, edit.Value = append(edit.Path, name), randomValue(random, 0)
		switch choice := random.IntN(8); {
		case v.Kind == List && (at == len(v.Items) || choice == 0):
			if edit.Op, v.Items = "insert", slices.Insert(v.Items, at, edit.Value); len(v.Items) == 1 {
				touched = v
			}
		case at == len(v.Items):
			if edit.Op, v.Keys, v.Items = "set", append(v.Keys, NewText(name)), append(v.Items, edit.Value); len(v.Items) == 1 {
				touched = v
			}
		case choice > 2 && v.Items[at].isCollection():
			v = v.Items[at]
			continue
		case choice == 0:
			edit.Op, edit.Value = "rename", NewText("k"+strconv.Itoa(random.Int()))
			v.Keys[at] = edit.Value
		case choice == 1 && (v != model || len(v.Items) > 1):
			if edit.Op, touched = "delete", v.Items[at]; v.Kind == Map {
				v.Keys = slices.Delete(v.Keys, at, at+1)
			}
			if v.Items = slices.Delete(v.Items, at, at+1); len(v.Items) == 0 {
				touched = v
			}
		default:
			edit.Op, touched, v.Items[at] = "set", v.Items[at], edit.Value
		}
		return edit, touched
	}
}

var note = regexp.MustCompile(`note \d`)

// Whatever is edited, the file says what was meant, and keeps the comments and the other top-level entries.
func TestRandomEdits(t *testing.T) {
	for name, sample := range samples {
		for seed := range uint64(150) {
			random, text := rand.New(rand.NewPCG(seed, 1)), sample
			for range 8 {
				doc, _ := parse(text, IsJSON(name))
				model := doc.root.resolved()
				edit, touched := randomEdit(random, model)
				describe, _ := json.Marshal(edit)
				next, err := Apply(name, text, edit)
				if err != nil {
					t.Fatalf("seed %d: %s in\n%s\n%v", seed, describe, text, err)
				}
				got, err := Parse(name, next)
				ok := err == nil && equal(got, model)
				kept := text
				if touched != nil {
					kept = text[:touched.lead] + text[doc.lineEnd(touched.End):]
				}
				for _, comment := range note.FindAllString(kept, -1) {
					ok = ok && strings.Contains(next, comment)
				}
				for i, item := range doc.root.Items {
					ok = ok && (doc.root.Keys[i].Text == edit.Path[0] || strings.Contains(next, text[item.lead:item.End]))
				}
				if !ok {
					t.Fatalf("seed %d: %s turns\n%s\ninto\n%s", seed, describe, text, next)
				}
				text = next
			}
		}
	}
}

func TestValuesTravelAsJSON(t *testing.T) {
	for seed := range uint64(200) {
		sent, received := randomValue(rand.New(rand.NewPCG(seed, 2)), 0), &Value{}
		data, _ := json.Marshal(sent)
		if err := json.Unmarshal(data, received); err != nil || !equal(sent, received) {
			t.Fatalf("%s does not come back: %v", data, err)
		}
	}
}
