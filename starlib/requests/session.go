package requests

import (
	"net/http"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/httpcall"
)

type session struct {
	py.Base
	headers              *headers
	cookies              *cookieJar
	params, auth, verify py.Value
}

var sessionType = py.NewType("requests.sessions.Session", (*session)(nil))

func newSession() *session {
	return &session{
		headers: &headers{values: map[string]py.Value{"User-Agent": py.Str("starflow"), "Accept": py.Str("*/*")}},
		cookies: &cookieJar{}, params: py.NewDict(), auth: py.None, verify: py.True,
	}
}

// options are the arguments of a call, after the method and the URL.
type options struct{ params, data, json, headers, cookies, auth, timeout, follow, verify py.Value }

// forEachVerb declares request, get, post and the rest.
func forEachVerb(declare func(signature string, call func(t *py.Thread, s *session, a py.Args) py.Value)) {
	const rest = "headers=None, cookies=None, auth=None, timeout=None, allow_redirects=?, verify=None, " +
		"stream=None, !files=None, !proxies=None, !hooks=None, !cert=None)"
	declare("request(method, url, *, params=None, data=None, json=None, "+rest, func(t *py.Thread, s *session, a py.Args) py.Value {
		return s.request(t, strings.ToUpper(t.ToStr(a[0])), a[1], options{a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10]})
	})
	for _, verb := range []string{"get", "head", "options", "delete", "post", "put", "patch"} {
		takesBody, first := verb[0] == 'p', "params=None, *, data=None, json=None, "
		if takesBody {
			first = "data=None, json=None, *, params=None, "
		}
		declare(verb+"(url, "+first+rest, func(t *py.Thread, s *session, a py.Args) py.Value {
			o := options{a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9]}
			if takesBody {
				o.data, o.json, o.params = a[1], a[2], a[3]
			}
			if verb == "head" && o.follow == nil {
				o.follow = py.False
			}
			return s.request(t, strings.ToUpper(verb), a[0], o)
		})
	}
}

func (s *session) request(t *py.Thread, method string, url py.Value, o options) py.Value {
	var reply httpcall.Reply
	t.Ask(httpcall.Name, s.prepare(t, method, t.Str(url), o), &reply)
	if reply.Failure != "" {
		panic(t.GetAttr(t.Import("requests.exceptions"), reply.Failure).(*py.Type).Errorf("%s", reply.Message))
	}
	var history []py.Value
	for _, answer := range reply.Responses {
		r := newResponse(t, answer, history)
		s.cookies.received = append(s.cookies.received, r.cookies.received...)
		history = append(history, r)
	}
	return history[len(history)-1]
}

func (*session) Class() *py.Type                     { return sessionType }
func (s *session) Enter(*py.Thread) py.Value         { return s }
func (*session) Exit(*py.Thread, *py.Exception) bool { return false }

func (*session) Define(c *py.Type) {
	d := py.Members[*session](c)
	d.Init(newSession, "()", func(*py.Thread, *session, py.Args) {})
	forEachVerb(d.Method)
	d.Method("close()", func(*py.Thread, *session, py.Args) py.Value { return py.None })
	d.Property("cookies", func(_ *py.Thread, s *session) py.Value { return s.cookies })
	d.Settable("headers", func(_ *py.Thread, s *session) py.Value { return s.headers },
		func(t *py.Thread, s *session, v py.Value) { s.headers = (&headers{}).with(t, v) })
	for name, field := range map[string]func(*session) *py.Value{
		"params": func(s *session) *py.Value { return &s.params },
		"auth":   func(s *session) *py.Value { return &s.auth },
		"verify": func(s *session) *py.Value { return &s.verify },
	} {
		d.Settable(name, func(_ *py.Thread, s *session) py.Value { return *field(s) },
			func(_ *py.Thread, s *session, v py.Value) { *field(s) = v })
	}
}

// cookieJar holds the cookies that servers set. The parent decides where each may be sent.
type cookieJar struct {
	py.Base
	received []httpcall.Cookie
}

var cookieJarType = py.NewType("requests.cookies.RequestsCookieJar", (*cookieJar)(nil))

func (j *cookieJar) byName(t *py.Thread) *py.Dict {
	values := py.NewDict()
	for _, received := range j.received {
		cookie, err := http.ParseSetCookie(received.Line)
		switch {
		case err != nil:
		case cookie.MaxAge < 0 || cookie.MaxAge == 0 && !cookie.Expires.IsZero() && cookie.Expires.Before(t.Now):
			values.Delete(t, py.Str(cookie.Name))
		case cookie.Quoted:
			values.SetStr(cookie.Name, py.Str(`"`+cookie.Value+`"`))
		default:
			values.SetStr(cookie.Name, py.Str(cookie.Value))
		}
	}
	return values
}

func (*cookieJar) Class() *py.Type                               { return cookieJarType }
func (j *cookieJar) Len(t *py.Thread) int                        { return j.byName(t).Size() }
func (j *cookieJar) Contains(t *py.Thread, key py.Value) bool    { return j.byName(t).Contains(t, key) }
func (j *cookieJar) GetItem(t *py.Thread, key py.Value) py.Value { return j.byName(t).GetItem(t, key) }
func (*cookieJar) Iter(*py.Thread) py.Iterator                   { panic(py.Unsupported("iterating over cookies")) }
func (*cookieJar) SetItem(*py.Thread, py.Value, py.Value) {
	panic(py.Unsupported("setting a cookie of a session"))
}

func (*cookieJar) Define(c *py.Type) {
	d := py.Members[*cookieJar](c)
	d.Method("get_dict()", func(t *py.Thread, j *cookieJar, _ py.Args) py.Value { return j.byName(t) })
	d.Method("get(name, default=None)", func(t *py.Thread, j *cookieJar, a py.Args) py.Value { return t.CallMethod(j.byName(t), "get", a...) })
}
