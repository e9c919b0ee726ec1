package flowtest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// api is a server that notes each request as "METHOD URI [body]".
type api struct {
	*httptest.Server
	mu      sync.Mutex
	asked   []string
	headers []http.Header
}

func newAPI(t *testing.T, answer func(w http.ResponseWriter, r *http.Request, n int)) *api {
	a := &api{}
	a.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		a.mu.Lock()
		a.asked, a.headers = append(a.asked, strings.TrimSpace(fmt.Sprint(r.Method, " ", r.RequestURI, " ", string(body)))), append(a.headers, r.Header)
		n := len(a.asked) - 1
		a.mu.Unlock()
		answer(w, r, n)
	}))
	t.Cleanup(a.Close)
	return a
}

// scripted gives each reply in turn, and then the last again. A reply may start
// with a status and with headers, each ended by a bar.
func scripted(t *testing.T, replies ...string) *api {
	return newAPI(t, func(w http.ResponseWriter, _ *http.Request, n int) {
		parts, status := strings.Split(replies[min(n, len(replies)-1)], "|"), http.StatusOK
		for _, part := range parts[:len(parts)-1] {
			if name, value, isHeader := strings.Cut(part, ": "); isHeader {
				w.Header().Add(name, value)
			} else {
				status, _ = strconv.Atoi(part)
			}
		}
		w.WriteHeader(status)
		fmt.Fprint(w, parts[len(parts)-1])
	})
}

func (a *api) requests() string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return strings.Join(a.asked, "; ")
}

func (a *api) header(n int) http.Header {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.headers[n]
}

const token = "tok-9f8e7d6c"

func (a *api) read(t *testing.T, path, fields string) outcome {
	p := newProject(t)
	p.Environ = []string{"ENV_TOKEN=" + token}
	p.Params = map[string]any{"base": a.URL, "odd": `a/b c&d="é"`, "n": 7, "broken": "a\r\nX-Other: b"}
	return p.run(`nodes: [{id: it, type: http, url: "{base}`+path+`", `+fields+`}]`, "it")
}

func TestHTTPPaging(t *testing.T) {
	const one, two = `[{"id":1},{"id":2}]`, `[{"id":3}]`
	const all = "id: 1; 2; 3"
	for _, c := range []struct {
		fields         string
		replies        []string
		want, requests string
	}{
		{"paging: {type: link}", []string{`Link: </o?p=0>; rel="prev", <?p=2,3>; title="a, b"; rel="next last"|` + one, two}, all, "GET /o; GET /o?p=2,3"},
		{"records: value, paging: {type: link, next: '@odata.nextLink'}",
			[]string{`{"@odata.nextLink":"/p2","value":` + one + `}`, `{"value":[],"@odata.nextLink":"/p3"}`, `{"value":` + two + `}`}, all, "GET /o; GET /p2; GET /p3"},
		{"records: $.d.rows, query: {a: 1}, paging: {type: cursor, next: meta.next, param: after}",
			[]string{`{"d":{"rows":` + one + `},"meta":{"next":"x+/="}}`, `{"d":{"rows":` + two + `},"meta":{"next":null}}`}, all, "GET /o?a=1; GET /o?a=1&after=x%2B%2F%3D"},
		{"records: data, paging: {type: cursor, next: 'data[-1].id', has_more: more}",
			[]string{`{"data":` + one + `,"more":true}`, `{"data":` + two + `,"more":false}`}, all, "GET /o; GET /o?cursor=2"},
		{"body: {q: x}, paging: {type: cursor, header: X-Next, param: vars.after, in: body}",
			[]string{"X-Next: c1|" + one, two}, all, `POST /o {"q":"x"}; POST /o {"q":"x","vars":{"after":"c1"}}`},
		{"paging: {type: offset, size: 50}", []string{one, two, "[]"}, all, "GET /o?limit=50&offset=0; GET /o?limit=50&offset=2; GET /o?limit=50&offset=3"},
		{"records: '1', paging: {type: page, total: 0.total}", []string{`[{"total":"3"},` + one + `]`, `[{},` + two + `]`}, all, "GET /o?page=1; GET /o?page=2"},
		{"records: d, paging: {type: cursor, next: c}", []string{`{"d":` + two + `,"c":"end"}`, `{"d":[],"c":"end"}`}, "id: 3", ""},

		{"paging: {type: offset}", []string{one}, "error: page 2: its rows are those of an earlier page", ""},
		{"paging: {type: link}", []string{"Link: </b>; rel=next|" + one, "Link: </o>; rel=next|" + two}, "error: leads back to an earlier page", "GET /o; GET /b"},
		{"paging: {type: page, max_pages: 1}", []string{one}, "error: there are more than 1 page", ""},
		{"records: d, paging: {type: page, total: n}", []string{`{"n":5,"d":` + one + `}`, `{"d":[]}`}, "error: end after 2 rows, and n says that there are 5", ""},
		{"records: d, paging: {type: cursor, next: typo, has_more: m}", []string{`{"m":true,"d":` + one + `}`}, "error: nothing leads to them", ""},
		{"records: d, paging: {type: page}", []string{`{"d":` + one + `}`, `{"error":"quota"}`}, `error: page 2: the reply reports a failure: {"error":"quota"}`, ""},
		{"records: d, paging: {type: page}", []string{`{"d":` + one + `}`, `{"note":"x"}`}, `error: page 2: records: there is no "d" where the keys are note`, ""},
		{"paging: {type: page}", []string{one, "404|gone"}, "error: page 2: the server answered 404 Not Found: gone", ""},
		{"paging: {type: cursor}", []string{one}, "error: needs next", ""},
	} {
		server := scripted(t, c.replies...)
		expect(t, c.fields, server.read(t, "/o", c.fields).show("it"), c.want)
		if c.requests != "" {
			expect(t, c.fields, server.requests(), c.requests)
		}
	}
}

func TestHTTPEncodesValuesForTheirPlace(t *testing.T) {
	for _, c := range [][3]string{
		{"/s/{odd}?q={odd}", "query: {tags: [a, '{n}'], none: null, zip: 01310}", "GET /s/a%2Fb%20c%26d%3D%22%C3%A9%22?q=a%2Fb%20c%26d%3D%22%C3%A9%22&tags=a&tags=7&zip=01310"},
		{"/", "body: {q: '{odd}', n: '{n}'}", `POST / {"q":"a/b c&d=\"é\"","n":7}`},
		{"/", `body: '{"q": "\"{odd}", "n": {n}}'`, `POST / {"q": "\"a/b c&d=\"é\"", "n": 7}`},
		{"/", "form: {q: '{odd}'}", "POST / q=a%2Fb+c%26d%3D%22%C3%A9%22"},
	} {
		server := scripted(t, `{"a":1}`)
		expect(t, c[1], server.read(t, c[0], c[1]).show("it")+", "+server.requests(), "a: 1, "+c[2])
	}
	server := scripted(t, "[]")
	expect(t, "header", server.read(t, "/", "headers: {X-Name: '{broken}'}").show("it"), "error: line break")
	expect(t, "host", server.read(t, "{odd}", "").show("it"), "error: stands in the host")
	expect(t, "nothing is sent", server.requests(), "")
}

func TestHTTPTypesAreThoseOfJSONFiles(t *testing.T) {
	o := scripted(t, `[{"id":12345678901234567890,"a":1,"on":"2026-03-01"}]`, `[{"a":2.50,"b":{"c":[1]}}]`, "204|").read(t, "", "paging: {type: page}, types: {on: date}")
	expect(t, "rows", o.show("it"), `id|a|on|b: 12345678901234567890|1.00|2026-03-01|NULL; NULL|2.50|NULL|{"c":[1]}`)
	expect(t, "types", strings.Join(o.tables["it"].types[:3], " "), "decimal(38,0) decimal(18,2) date")
}

func TestHTTPRetries(t *testing.T) {
	const quick = "retry: {count: 3, delay: 1ms}"
	server, started := scripted(t, "503|", "429|Retry-After: 1|", `Content-Length: 99|[{"id":`, `[{"id":1}]`), time.Now()
	expect(t, "mended", server.read(t, "/", quick).show("it"), "id: 1")
	if time.Since(started) < time.Second { // which no load on the machine can bring about
		t.Error("Retry-After was not waited for")
	}
	for reply, want := range map[string]string{
		"500|":                     "error: gave up after 4 attempts",
		"400|bad date":             "error: 400 Bad Request: bad date",
		"429|Retry-After: 86400|":  "error: the server asks to wait",
		"<html>Sign in</html>":     "error: the reply is not JSON: <html>Sign in",
		`[{"id":1},{"id"`:          "error: ends in the middle",
		strings.Repeat(" ", 2_000): "error: larger than 1,000 bytes",
		"503|Date: Sun, 01 Mar 2026 00:00:00 GMT|Retry-After: Sun, 01 Mar 2026 02:00:00 GMT|": "error: asks to wait 2h",
	} {
		expect(t, reply, scripted(t, reply).read(t, "/", quick+", max_size: 1kB").show("it"), want)
	}
	silent := newAPI(t, func(_ http.ResponseWriter, r *http.Request, _ int) { <-r.Context().Done() })
	expect(t, "timeout", silent.read(t, "/", "retry: 0, request_timeout: 50ms").show("it"), "error: within the request_timeout")
}

func TestHTTPKeepsSecretsToItsHost(t *testing.T) {
	const fields = "headers: {X-Api-Key: '{ENV_TOKEN}'}, query: {key: '{ENV_TOKEN}'}, paging: {type: link}"
	for _, lead := range []string{"302|Location: %s/x|", "Link: <%s/x>; rel=next|[]"} {
		other := scripted(t, `[{"id":1}]`)
		home := scripted(t, "307|Location: /moved|", fmt.Sprintf(lead, other.URL))
		expect(t, lead, home.read(t, "/", fields).show("it"), "id: 1")
		expect(t, "at home", home.header(1).Get("X-Api-Key"), token)
		if sent := fmt.Sprint(other.requests(), other.header(0)); strings.Contains(sent, token) {
			t.Errorf("%s: the other host got %s", lead, sent)
		}
	}
	other := scripted(t, "[]")
	expect(t, "body", scripted(t, "307|Location: "+other.URL+"|").read(t, "/", "body: {key: '{ENV_TOKEN}'}").show("it")+other.requests(), "error: not sent to another host")
	expect(t, "the other host", other.requests(), "")
	got := scripted(t, "401|no such key as "+token+" or literal-1234").read(t, "/", "headers: {Authorization: Bearer literal-1234}, query: {k: '{ENV_TOKEN}'}").show("it")
	expect(t, "error", got, "error: 401 Unauthorized: no such key as *** or ***")
}
