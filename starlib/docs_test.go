package starlib_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/pytest"
	"github.com/starflow-etl/starflow/starlib"
)

var update = flag.Bool("update", false, "rewrite the generated part of docs/reference/python.md")

const (
	docsPath   = "../docs/reference/python.md"
	docsMarker = "<!-- The rest is generated: go test ./starlib -run TestDocs -update -->\n"
)

// unnamed gives, for a module, objects of the classes that it returns but does not name.
const unnamed = `
import datetime, hashlib, hmac, logging, pandas as pd, urllib.parse
frame = pd.DataFrame({"k": ["a"], "v": [1]})
unnamed = {
    "builtins": [(n for n in ())],
    "hashlib": [hashlib.md5()],
    "hmac": [hmac.new(b"", digestmod="md5")],
    "pandas": [frame.k.str, pd.to_datetime(frame.v, unit="D").dt, frame.groupby("k"), frame.groupby("k")["v"], frame.values],
    "urllib.parse": [urllib.parse.urlparse("")],
}`

// TestDocs keeps the list of what scripts can use in step with the code.
func TestDocs(t *testing.T) {
	page, err := os.ReadFile(docsPath)
	if err != nil {
		t.Fatal(err)
	}
	session := pytest.NewSession(t, starlib.Library())
	if failure := session.Eval(unnamed); failure != "" {
		t.Fatal(failure)
	}
	prose, _, _ := strings.Cut(string(page), docsMarker)
	r := reference{t: session.Thread, unnamed: session.Main.Globals.GetStr("unnamed").(*py.Dict), listed: map[*py.Type]bool{py.ObjectType: true}}
	r.WriteString(prose + docsMarker)
	for _, name := range append([]string{"builtins"}, starlib.Library().Names()...) {
		r.module(r.t.Import(name))
	}
	if *update {
		err = os.WriteFile(docsPath, []byte(r.String()), 0o600)
	} else if r.String() != string(page) {
		t.Error("docs/reference/python.md is stale: run go test ./starlib -run TestDocs -update")
	}
	if err != nil {
		t.Fatal(err)
	}
}

type reference struct {
	strings.Builder
	t       *py.Thread
	unnamed *py.Dict
	listed  map[*py.Type]bool
}

func public(members *py.Dict) []string {
	return slices.Sorted(slices.Values(slices.DeleteFunc(members.StrKeys(), func(name string) bool { return name[0] == '_' })))
}

func (r *reference) module(m *py.Module) {
	fmt.Fprintf(r, "\n### `%s`\n\n%s\n", m.Name, code(public(m.Globals)))
	var classes []*py.Type
	for _, name := range public(m.Globals) {
		if class, ok := m.Globals.GetStr(name).(*py.Type); ok {
			classes = append(classes, class)
		}
	}
	if objects := r.unnamed.GetStr(m.Name); objects != nil {
		for object := range r.t.Each(objects) {
			classes = append(classes, py.TypeOf(object))
		}
	}
	if strings.HasPrefix(m.Name, "holidays") { // a class for each country, all alike
		classes = slices.DeleteFunc(classes, func(c *py.Type) bool { return c.Name != "HolidayBase" })
	}
	header := "\n| Class | Attributes |\n|---|---|\n"
	for _, class := range classes {
		for _, c := range slices.Backward(class.MRO()) {
			if names := added(c); !r.listed[c] && len(names) > 0 {
				fmt.Fprintf(r, "%s| `%s`%s | %s |\n", header, c.Name, r.base(c), code(names))
				header, r.listed[c] = "", true
			}
		}
	}
}

// added returns the public attributes that a class has and its ancestors do not.
func added(c *py.Type) []string {
	return slices.DeleteFunc(public(c.Own()), func(name string) bool {
		return slices.ContainsFunc(c.MRO()[1:], func(base *py.Type) bool { return base.Own().GetStr(name) != nil })
	})
}

// base names the nearest ancestor whose attributes are listed.
func (r *reference) base(c *py.Type) string {
	if i := slices.IndexFunc(c.MRO(), func(base *py.Type) bool { return r.listed[base] }); c.MRO()[i] != py.ObjectType {
		return " (extends `" + c.MRO()[i].Name + "`)"
	}
	return ""
}

func code(names []string) string { return "`" + strings.Join(names, "` `") + "`" }
