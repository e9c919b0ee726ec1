package requests

import (
	"fmt"
	"mime"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/httpcall"
	"github.com/starflow-etl/starflow/starlib/internal/jsontext"
)

type response struct {
	py.Base
	httpcall.Response
	headers  *headers
	cookies  *cookieJar
	encoding py.Value
	history  []py.Value
}

var responseType = py.NewType("requests.models.Response", (*response)(nil))

func newResponse(t *py.Thread, answer httpcall.Response, history []py.Value) *response {
	maskHeaders(t, answer.Header)
	maskBody(t, answer.Body)
	r := &response{
		Response: answer, history: slices.Clone(history), cookies: &cookieJar{},
		headers: &headers{values: map[string]py.Value{}}, encoding: declaredEncoding(answer.Header.Get("Content-Type")),
	}
	for name, values := range answer.Header {
		text, _ := charmap.ISO8859_1.NewDecoder().String(strings.Join(values, ", ")) // every byte has a meaning
		r.headers.values[name] = py.Str(text)
	}
	for _, line := range answer.Header.Values("Set-Cookie") {
		r.cookies.received = append(r.cookies.received, httpcall.Cookie{URL: answer.URL, Line: line})
	}
	return r
}

func declaredEncoding(contentType string) py.Value {
	kind, params, _ := mime.ParseMediaType(contentType)
	switch {
	case params["charset"] != "":
		return py.Str(params["charset"])
	case strings.Contains(kind, "text"):
		return py.Str("ISO-8859-1")
	case strings.Contains(kind, "application/json"):
		return py.Str("utf-8")
	}
	return py.None
}

func (r *response) text(t *py.Thread) py.Value {
	if !py.IsNone(r.encoding) {
		return t.CallMethod(py.Bytes(r.Body), "decode", r.encoding, py.Str("replace"))
	}
	if !utf8.Valid(r.Body) {
		e := py.Unsupported("guessing the encoding of a reply")
		e.Hint = "set the response's encoding first"
		panic(e)
	}
	return py.Str(strings.TrimPrefix(string(r.Body), "\ufeff"))
}

func (r *response) json(t *py.Thread, options *py.Dict) (v py.Value) {
	loads := t.GetAttr(t.Import("json"), "loads")
	if e := t.Catch(jsontext.DecodeError, func() { v = t.CallKw(loads, []py.Value{r.text(t)}, py.Keywords(options)) }); e != nil {
		own := jsonDecodeError.New(e.Args...)
		own.Attrs = e.Attrs
		panic(own)
	}
	return v
}

func (r *response) raiseForStatus(t *py.Thread) py.Value {
	if r.Bool(t) {
		return py.None
	}
	side := "Client"
	if r.Status >= 500 {
		side = "Server"
	}
	panic(httpError.Errorf("%d %s Error: %s for url: %s", r.Status, side, r.Reason, r.URL).With("response", r))
}

func (*response) Class() *py.Type                     { return responseType }
func (r *response) Bool(*py.Thread) bool              { return r.Status < 400 || r.Status >= 600 }
func (r *response) Repr(*py.Thread) string            { return fmt.Sprintf("<Response [%d]>", r.Status) }
func (r *response) Enter(*py.Thread) py.Value         { return r }
func (*response) Exit(*py.Thread, *py.Exception) bool { return false }

func (*response) Define(c *py.Type) {
	d := py.Members[*response](c)
	d.Property("status_code", func(_ *py.Thread, r *response) py.Value { return py.Int(r.Status) })
	d.Property("reason", func(_ *py.Thread, r *response) py.Value { return py.Str(r.Reason) })
	d.Property("ok", func(t *py.Thread, r *response) py.Value { return py.Bool(r.Bool(t)) })
	d.Property("url", func(_ *py.Thread, r *response) py.Value { return py.Str(r.URL) })
	d.Property("headers", func(_ *py.Thread, r *response) py.Value { return r.headers })
	d.Property("cookies", func(_ *py.Thread, r *response) py.Value { return r.cookies })
	d.Property("history", func(_ *py.Thread, r *response) py.Value { return py.NewList(slices.Clone(r.history)...) })
	d.Property("is_redirect", func(_ *py.Thread, r *response) py.Value { return py.Bool(r.IsRedirect()) })
	d.Property("content", func(_ *py.Thread, r *response) py.Value { return py.Bytes(r.Body) })
	d.Property("text", func(t *py.Thread, r *response) py.Value { return r.text(t) })
	d.Settable("encoding", func(_ *py.Thread, r *response) py.Value { return r.encoding },
		func(_ *py.Thread, r *response, v py.Value) { r.encoding = v })
	d.Method("json(**kwargs)", func(t *py.Thread, r *response, a py.Args) py.Value { return r.json(t, a[0].(*py.Dict)) })
	d.Method("raise_for_status()", func(t *py.Thread, r *response, _ py.Args) py.Value { return r.raiseForStatus(t) })
	d.Method("close()", func(*py.Thread, *response, py.Args) py.Value { return py.None })
	d.Lacks("apparent_encoding connection elapsed is_permanent_redirect iter_content iter_lines links next raw request")
}
