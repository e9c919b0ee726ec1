package flows

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/starflow-etl/starflow/internal/dev/testdb"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
	"github.com/starflow-etl/starflow/values"
)

var update = flag.Bool("update", false, "rewrite docs/reference/nodes.md")

func TestReference(t *testing.T) {
	const path = "../docs/reference/nodes.md"
	page := bind.Language(Types()).Reference()
	if *update {
		write(t, path, page)
	}
	if stored, _ := os.ReadFile(path); string(stored) != page {
		t.Errorf("%s is stale: run go test ./flows -run TestReference -update", path)
	}
}

func write(t *testing.T, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestNodeExamplesRun(t *testing.T) {
	valid := validator(t)
	shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"data": [{"id": 1}]}`) }))
	defer shop.Close()
	for _, kind := range Types() {
		if kind.Name == "records" { // ExampleRun_records shows it
			continue
		}
		t.Run(kind.Name, func(t *testing.T) {
			dir := t.TempDir()
			path := filepath.Join(dir, "flow.yaml")
			write(t, path, "nodes:\n"+kind.Example)
			write(t, filepath.Join(dir, "starflow.yaml"), "connections: {shop: 'sqlite:shop.db', warehouse: 'sqlite:dw.db'}\nvariables: {STORES: [shop]}")
			write(t, filepath.Join(dir, "orders.yaml"), "{params: {status: open}, input: {connection: shop, table: orders}}")
			testdb.Exec(t, "sqlite:"+filepath.Join(dir, "shop.db"), "CREATE TABLE orders (id INTEGER, status TEXT, total DECIMAL(9,2), ordered_on DATE);"+
				"INSERT INTO orders VALUES (1, 'paid', 9.90, '2026-03-02')")
			if err := valid(path); err != nil {
				t.Error(err)
			}
			flow, err := Load(path)
			if err != nil {
				t.Fatal(err)
			}
			result, err := Run(t.Context(), flow, Options{Environ: []string{"ENV_SHOP_URL=" + shop.URL, "ENV_SHOP_TOKEN=example"}})
			if err != nil || result.Status != Succeeded {
				t.Fatalf("%s: %v", result.Status, err)
			}
			for _, node := range result.Nodes {
				if node.Type == kind.Name && node.Status == Succeeded {
					return
				}
			}
			t.Errorf("the example ran no %s node", kind.Name)
		})
	}
}

// validator checks a flow file against the JSON Schema, with an independent implementation.
func validator(t *testing.T) func(path string) error {
	var document any
	compiler := jsonschema.NewCompiler()
	if err := json.Unmarshal(Schema(), &document); err != nil {
		t.Fatal(err)
	}
	if err := compiler.AddResource("flow.json", document); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("flow.json")
	return func(path string) error {
		root, err := tree.Read(path)
		if err != nil {
			t.Fatal(err)
		}
		var flow any
		if err := json.Unmarshal(values.JSON(root.Value()), &flow); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(flow)
	}
}

func TestSchema(t *testing.T) {
	valid := validator(t)
	paths, _ := filepath.Glob("../examples/*/flows/*.yaml")
	if len(paths) == 0 {
		t.Fatal("no example flows")
	}
	for _, path := range paths {
		if err := valid(path); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
	for want, flow := range map[string]string{
		"qurey":   "nodes: [{id: a, type: extract, qurey: x}]",
		"/mode":   "output: {connection: c, table: t, mode: upset}",
		"'table'": "nodes: [{id: a, type: load, connection: c}]",
	} {
		path := filepath.Join(t.TempDir(), "flow.yaml")
		write(t, path, flow)
		if err := valid(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want an error about %s, got %v", flow, want, err)
		}
	}
}
