package studio

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/starflow-etl/starflow/values"
)

const tinyFlow = "nodes:\n  - {id: one, type: sql, query: SELECT 1 AS n}\n"

func TestWhoMayCall(t *testing.T) {
	s := newSite(t, files{"flows/tiny.yaml": tinyFlow})
	for _, c := range []struct {
		request string
		headers []string
		want    int
	}{
		{"GET /api/flows", nil, 200},
		{"GET /api/flows", []string{"Authorization", ""}, 401},
		{"GET /api/flows", []string{"Authorization", "Bearer"}, 401},
		{"GET /api/flows", []string{"Authorization", "Bearer " + testToken + "x"}, 401},
		{"GET /api/flows", []string{"Authorization", "Basic " + testToken}, 401},
		{"GET /api/flows?token=" + testToken, []string{"Authorization", ""}, 401},
		{"PUT /api/files", []string{"Authorization", ""}, 401},
		{"GET /api/runs/x/events", []string{"Authorization", ""}, 401},
		{"GET /api/other", []string{"Authorization", ""}, 401},
		{"GET /api/other", nil, 404},
		{"GET /api/flows", []string{"Host", "other.example"}, 403},
		{"GET /", []string{"Host", "localhost.other.example:80"}, 403},
		{"GET /api/flows", []string{"Host", "localhost:8080"}, 200},
		{"GET /api/flows", []string{"Host", "[::1]:8080"}, 200},
		{"GET /api/flows", []string{"Host", "ETL.example", "Origin", "https://etl.example"}, 200},
		{"GET /api/flows", []string{"Origin", s.url}, 200},
		{"POST /api/runs", []string{"Origin", "http://other.example"}, 403},
		{"POST /api/runs", []string{"Origin", "http://127.0.0.1:1"}, 403},
		{"POST /api/runs", []string{"Origin", "null"}, 403},
		{"GET /", []string{"Authorization", ""}, 200},
		{"GET /metrics", nil, 200},
		{"GET /metrics", []string{"Authorization", ""}, 401},
		{"GET /metrics", []string{"Host", "other.example"}, 403},
	} {
		status, answer, header := s.send(c.request, nil, c.headers...)
		if status != c.want || status != http.StatusOK && strings.Contains(answer, "tiny") {
			t.Errorf("%s %q: got %d %s, want %d", c.request, c.headers, status, answer, c.want)
		}
		if policy := header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%s: the policy is %q", c.request, policy)
		}
	}
}

func TestRequestsAreBounded(t *testing.T) {
	s := newSite(t, files{"flows/tiny.yaml": tinyFlow})
	handler := New(s.server, Options{Token: testToken})
	for _, declared := range []int64{-1, maxRequest + 1} {
		if status := statusOfLargeRequest(handler, declared); status != http.StatusRequestEntityTooLarge {
			t.Errorf("with a length of %d: got %d", declared, status)
		}
	}
	s.refuses("POST /api/draft", object{"flow": "tiny", "edits": make([]object, maxEdits+1)}, 413, "up to 1000 edits")
	s.refuses("POST /api/preview", object{"flow": "tiny", "node": "one", "rows": maxPreview + 1}, 400, "up to 1000 rows")
	s.refuses("POST /api/runs", object{"flow": "tiny", "parms": 1}, 400, "parms")
	s.refuses("GET /api/runs?limit=0", nil, 400, "limit takes")
}

func statusOfLargeRequest(handler http.Handler, declared int64) int {
	r := httptest.NewRequest(http.MethodPut, "http://localhost/api/files", strings.NewReader(strings.Repeat(" ", maxRequest+1)))
	r.ContentLength = declared
	r.Header.Set("Authorization", "Bearer "+testToken)
	w := httptest.NewRecorder()
	handler.ServeHTTP(w, r)
	return w.Code
}

func TestFilesStayInsideTheProject(t *testing.T) {
	const private = "name: not-for-the-browser\nnodes: []\n"
	s := newSite(t, files{
		projectFile: "tenants: {acme: {env_file: flows/acme.yaml}}\n", "flows/tiny.yaml": tinyFlow,
		"../outside.yaml": private, ".env": "ENV_A=not-for-the-browser\n", "flows/acme.yaml": "ENV_B=not-for-the-browser\n",
		"prod.env": private, ".starflow/state.json": private, "keys.json": private,
	})
	for link, target := range map[string]string{
		"flows/out.yaml": "../../outside.yaml", "flows/up": "../..", "flows/env.yaml": "../.env", "flows/state": "../.starflow", "flows/gone.yaml": "../../new.yaml",
	} {
		s.must(os.Symlink(target, filepath.Join(s.dir, link)))
	}
	s.must(os.Link(filepath.Join(s.dir, ".env"), filepath.Join(s.dir, "flows/twin.yaml")))

	for _, name := range []string{
		"../outside.yaml", "flows/../../outside.yaml", filepath.Join(s.dir, "../outside.yaml"), "flows/out.yaml", "flows/up/outside.yaml", "flows/up/new.yaml",
		".env", "prod.env", "flows/env.yaml", "flows/twin.yaml", "flows/acme.yaml", ".starflow/state.json", "flows/state/state.json", ".git/config.yaml",
	} {
		s.refuses("PUT /api/files", object{"files": []object{{"path": name, "text": "x"}}, "overwrite": true}, 403, "Studio")
		s.refuses("POST /api/draft", object{"flow": "tiny", "files": object{name: "x"}}, 403, "Studio")
		s.refuses("POST /api/draft", object{"flow": "tiny", "edits": []object{{"file": name, "op": "set", "path": []string{"a"}}}}, 403, "Studio")
		if status, answer, _ := s.send("POST /api/draft", object{"flow": name}); status == http.StatusOK {
			t.Errorf("%s was opened: %s", name, answer)
		}
		if !filepath.IsAbs(name) {
			name = "../" + name
		}
		for _, node := range []string{"$include: " + name, "{id: a, type: sql, query_file: " + name + "}"} {
			answer := s.call("POST /api/draft", object{"flow": "tiny", "files": object{"flows/tiny.yaml": "nodes:\n  - " + node}}, nil)
			if strings.Contains(answer, "not-for") || !strings.Contains(answer, "Studio does not") {
				t.Errorf("%s gives %s", node, answer)
			}
		}
	}
	for _, path := range []string{"../.env", "env.yaml", "acm*", "../.starflow/state.json"} {
		flow := "nodes: [{id: a, type: read, format: csv, path: " + path + "}]"
		s.refuses("POST /api/preview", object{"flow": "tiny", "node": "a", "files": object{"flows/tiny.yaml": flow}}, 403, "does not show")
		// The path may come from a variable, and the rows may go to a configurator.
		flow = `nodes: [{id: a, type: read, format: csv, path: "{File}"}, {id: b, type: configurator, inputs: [a], script: print(input_0)}]`
		for _, call := range []string{"POST /api/preview", "POST /api/plan"} {
			s.refuses(call, object{"flow": "tiny", "node": "a", "files": object{"flows/tiny.yaml": strings.Replace(flow, "{File}", filepath.Dir(path)+"/{File}", 1)},
				"params": object{"File": strings.Replace(filepath.Base(path), "*", "e.yaml", 1)}}, 403, "does not show")
		}
	}
	s.refuses("GET /api/flows/keys.json", nil, 404, "no flow")
	s.refuses("PUT /api/files", object{"files": []object{{"path": "run.sh", "text": "x"}}}, 403, "none of them")
	if answer := s.call("GET /api/flows", nil, nil); strings.Contains(answer, "not-for") {
		t.Errorf("the list of flows is %s", answer)
	}
	s.send("PUT /api/files", object{"files": []object{{"path": "flows/gone.yaml", "text": "x"}}})
	if _, err := os.Stat(filepath.Join(s.dir, "../new.yaml")); err == nil {
		t.Error("a file was made outside the project")
	}
	s.holds("../outside.yaml", private)
}

func TestSecretsNeverReachTheBrowser(t *testing.T) {
	const project = `connections:
  dw: postgres://etl:hush-url@127.0.0.1:1/dw
  erp: {driver: sqlserver, string: "Server=127.0.0.1,1;Uid=etl;Pwd=hush\"hush"}
  fine: postgres://etl:{ENV_DB_PASS}@127.0.0.1:1/dw
  # old: mysql://etl:hush-comment@127.0.0.1:1/dw
variables:
  API_TOKEN: hush-variable
  Region: north
tenants:
  acme: {env_file: acme.env}
`
	s := newSite(t, files{
		projectFile: project, ".env": "ENV_DB_PASS=hush-env\n", "acme.env": "ENV_DB_PASS=hush-acme\n", "notes.csv": "note\nhush-acme\nhush-url\n",
		"flows/setup.py": "password = 'hush-script'\nprint(password, API_TOKEN, ENV_DB_PASS)\nvariables = {'All': [password, API_TOKEN, ENV_DB_PASS]}\n",
		"flows/leak.yaml": `params:
  api_key:
    default: hush-default
nodes:
  - {id: setup, type: configurator, script_file: setup.py}
  - {id: all, type: sql, query: "SELECT [{All}] AS secrets, '{api_key}' AS key"}
  - {id: notes, type: read, path: ../notes.csv}
  - {id: fail, type: sql, query: "SELECT error('{API_TOKEN}')"}
`,
		"flows/broken.yaml": "token: hush-broken\nnodes: [",
	})
	id, events := s.run(object{"flow": "leak"})
	var opened view
	answers := []string{events, s.call("GET /api/flows/starflow.yaml", nil, &opened)}
	for _, path := range []string{"project", "flows", "flows/leak", "flows/flows/broken.yaml", "runs", "runs/" + id, "fleet"} {
		answers = append(answers, s.call("GET /api/"+path, nil, nil))
	}
	answers = append(answers, s.call("POST /api/plan", object{"flow": "leak"}, nil))
	for _, node := range []string{"all", "notes", "fail"} {
		answers = append(answers, s.call("POST /api/preview", object{"flow": "leak", "node": node}, nil))
	}
	for _, answer := range answers {
		if strings.Contains(answer, "hush") {
			t.Errorf("a secret is in %s", answer)
		}
	}
	s.contains(strings.Join(answers, ""), "*** *** ***", "{ENV_DB_PASS}@", `"rows":[["***"],["***"]]`)

	// A password stays hidden while an edit keeps it from looking like one.
	spoilt := strings.NewReplacer("@127", "127", "API_TOKEN", "API").Replace(opened.Files[0].Text)
	if answer := s.call("POST /api/draft", object{"flow": projectFile, "files": object{projectFile: spoilt}}, nil); strings.Contains(answer, "hush") {
		t.Errorf("a secret is in %s", answer)
	}

	// What was hidden is put back, in the file's text and in a value that is edited around it.
	file := opened.Files[0]
	moved := strings.Replace(file.Value.At([]string{"connections", "erp", "string"}).Text, "Uid=etl", "Uid=new", 1)
	s.call("POST /api/draft", object{"flow": projectFile, "files": object{projectFile: file.Text}, "edits": []object{
		{"file": projectFile, "op": "set", "path": []string{"variables", "Region"}, "value": "south"},
		{"file": projectFile, "op": "set", "path": []string{"connections", "erp", "string"}, "value": moved},
	}}, &opened)
	s.call("PUT /api/files", object{"files": []object{{"path": projectFile, "text": opened.Files[0].Text, "version": file.Version}}}, nil)
	s.holds(projectFile, strings.NewReplacer("north", "south", "Uid=etl", "Uid=new").Replace(project))
	s.refuses("PUT /api/files", object{"files": []object{{"path": "flows/new.yaml", "text": "a: •••0123456789•••"}}}, 422, "type the password again")
	s.refuses("PUT /api/files", object{"files": []object{{"path": "flows/new.yaml", "text": "a: •••012345678•••"}}}, 422, "type the password again")
}

func TestCodeIsNotTakenForASecret(t *testing.T) {
	for _, text := range []string{
		`f"Server={host};Pwd={ENV_DB_PASS}"`, `connect(user=user, password=password)`, `token = reply["token"]`, `"Server=a;Pwd=" + secret`,
		`WHERE password = hash`, `{"Authorization": "Bearer {ENV_TOKEN}"}`, `headers = {"Authorization": f"Bearer {token}"}`, `"Pwd=%s;" % pwd`,
	} {
		if got := newVault(func() []byte { return nil }).veil("a.py", text, nil).text; got != text {
			t.Errorf("%s became %s", text, got)
		}
	}
}

func TestAVariableThatIsUsedAsAPasswordIsHidden(t *testing.T) {
	s := newSite(t, files{
		projectFile: `connections: {north: "postgres://etl:{DB_NORTH}@127.0.0.1:1/dw"}
variables: {DB_NORTH: &north hush-north, Copy: *north, SOUTH: hush-south, Region: plain}
tenants: {acme: {variables: {DB_NORTH: hush-acme}}}
`,
		"flows/south.yaml": `nodes: [{id: rows, type: extract, connection: "Host=127.0.0.1;Port=1;Password={SOUTH}", table: t}]`,
		"flows/other.yaml": tinyFlow,
	})
	id, _ := s.run(object{"flow": "other", "tenant": "acme"})
	record, err := s.server.History.Run(id) // as the command line shows it
	s.must(err)
	for _, answer := range []string{
		string(values.JSON(record.Result.Variables)),
		s.call("GET /api/flows/starflow.yaml", nil, nil), s.call("GET /api/runs/"+id, nil, nil), s.call("POST /api/plan", object{"flow": "other"}, nil),
	} {
		s.contains(answer, "plain")
		if strings.Contains(answer, "hush") {
			t.Errorf("a secret is in %s", answer)
		}
	}
}
