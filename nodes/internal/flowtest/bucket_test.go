package flowtest

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/starflow-etl/starflow/internal/data/store/buckettest"
)

func (p *project) copyOrders(output string) string {
	return fmt.Sprint(p.run("input: {path: orders.csv}\noutput: {" + output + "}").err)
}

func (p *project) readBack(input, columns string) string {
	return p.run("nodes: [{id: it, type: read, "+input+"}, {id: rows, type: sql, inputs: [it], query: 'SELECT "+columns+" FROM it ORDER BY ALL'}]", "rows").show("rows")
}

func TestFilesInBuckets(t *testing.T) {
	for name, start := range buckettest.Kinds() {
		t.Run(name, func(t *testing.T) {
			server := start(t, nil)
			p := newProject(t, "orders.csv", strings.ReplaceAll(orders, "south", "São Paulo/SP"))
			p.Environ = server.Environ
			at := func(key string) string { return "path: '" + server.URL + "/" + key + "'" }
			const all = "id|store: 1|north; 2|São Paulo/SP; 3|north; 4|NULL"
			for _, file := range []string{"a.csv.gz", "a.jsonl", "a.parquet", "a.xlsx"} {
				expect(t, file, p.copyOrders(at("in/"+file)), "<nil>")
				expect(t, file, p.readBack(at("in/"+file), "id, store"), all)
			}
			expect(t, "pattern", p.readBack(at("*/?.csv.gz"), "id, store"), all)
			expect(t, "no match", p.readBack(at("in/*.json"), "*"), "error: there is no json file at "+server.URL+"/in/*.json")
			expect(t, "no file", p.readBack(at("in/b.csv"), "*"), "error: there is no csv file")
			for _, format := range []string{"parquet", "csv"} {
				table := "format: " + format + ", " + at(format)
				for _, step := range [][2]string{{"append", "4"}, {"append", "8"}, {"overwrite", "4"}} {
					expect(t, step[0], p.copyOrders(table+", partition_by: store, mode: "+step[0]), "<nil>")
					expect(t, step[0], p.readBack(table, "count(*) AS n"), "n: "+step[1])
				}
				expect(t, "partitions", p.readBack(table, "id, store"), all)
				expect(t, "some partitions", p.readBack(at(format+"/store=n*/**/*."+format), "id, store"), "id|store: 1|north; 3|north")
			}
			expect(t, "others' files", "error: "+p.copyOrders("format: csv, "+at("in")), "error: would delete "+server.URL+"/in/a.csv.gz")
			expect(t, "append", "error: "+p.copyOrders("mode: append, "+at("in/a.jsonl")), "error: cannot be appended to")
		})
	}
}

func TestAFailedUploadLeavesTheOldRows(t *testing.T) {
	var full atomic.Bool
	server := buckettest.S3(t, func(w http.ResponseWriter, r *http.Request) bool {
		refused := full.Load() && r.Method == http.MethodPut && strings.Contains(r.URL.Path, "south")
		if refused {
			w.WriteHeader(http.StatusForbidden)
		}
		return refused
	})
	p := newProject(t, "orders.csv", "id,store\n9,east\n")
	p.Environ = server.Environ
	const table = "format: csv, path: 's3://landing/t'"
	expect(t, "first", p.copyOrders(table+", partition_by: store"), "<nil>")
	full.Store(true)
	p.save("orders.csv", "id,store\n1,south\n")
	expect(t, "second", "error: "+p.copyOrders(table+", partition_by: store"), "error: access is denied")
	expect(t, "rows", p.readBack(table, "*"), "id|store: 9|east")
}

func TestAFolderThatIsHalfOverwrittenIsNotRead(t *testing.T) {
	var broken atomic.Bool
	server := buckettest.S3(t, func(w http.ResponseWriter, r *http.Request) bool {
		refused := broken.Load() && r.Method == http.MethodDelete
		if refused {
			w.WriteHeader(http.StatusForbidden)
		}
		return refused
	})
	p := newProject(t, "orders.csv", "id\n9\n")
	p.Environ = server.Environ
	const table = "format: csv, path: 's3://landing/t'"
	expect(t, "first", p.copyOrders(table), "<nil>")
	broken.Store(true)
	expect(t, "second", "error: "+p.copyOrders(table), "error: access is denied")
	expect(t, "between", p.readBack(table, "*"), "error: both old rows and new")
	broken.Store(false)
	expect(t, "third", p.copyOrders(table), "<nil>")
	expect(t, "rows", p.readBack(table, "*"), "id: 9")
}

func TestATenantHasItsOwnBucketSettings(t *testing.T) {
	var signer atomic.Value
	shared, own := buckettest.S3(t, nil), buckettest.S3(t, func(_ http.ResponseWriter, r *http.Request) bool {
		signer.Store(r.Header.Get("Authorization"))
		return false
	})
	p := newProject(t, "orders.csv", orders, "acme.env", "ENV_ID=acme-id\nENV_SECRET=acme-secret\n", "starflow.yaml", fmt.Sprintf(`
buckets: {"s3://": {endpoint: %q, access_key_id: shared-id, secret_access_key: shared-secret}}
tenants:
  acme:
    env_file: acme.env
    buckets: {"s3://landing": {endpoint: %q, region: sa-east-1, access_key_id: "{ENV_ID}", secret_access_key: "{ENV_SECRET}"}}
`, shared.Endpoint, own.Endpoint))
	p.Environ, p.Tenant = shared.Environ, "acme"
	const file = "path: 's3://landing/a.csv'"
	expect(t, "write", p.copyOrders(file), "<nil>")
	if got := fmt.Sprint(signer.Load()); !strings.Contains(got, "acme-id/") || !strings.Contains(got, "/sa-east-1/") {
		t.Errorf("the request was signed as %s", got)
	}
	p.Tenant = ""
	expect(t, "no tenant", p.readBack(file, "*"), "error: there is no csv file")
	expect(t, "the URL's endpoint", p.readBack("path: 's3://landing/a.csv?endpoint="+own.Endpoint+"'", "count(*) AS n"), "n: 4")

	p.Params = map[string]any{"name": "a.csv?endpoint=" + own.Endpoint}
	expect(t, "a parameter's endpoint", p.readBack("path: 's3://landing/{name}'", "*"), "error: may not bring settings")
	p.save("starflow.yaml", `buckets: {"s3://landing": {endpont: x}}`)
	expect(t, "a misspelt setting", p.readBack("path: orders.csv", "*"), `error: did you mean "endpoint"`)
}
