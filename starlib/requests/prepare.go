package requests

import (
	"encoding/base64"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/httpcall"
	"github.com/starflow-etl/starflow/starlib/internal/jsontext"
	"github.com/starflow-etl/starflow/starlib/internal/urltext"
)

// prepare merges a call's options with the session's.
func (s *session) prepare(t *py.Thread, method, address string, o options) httpcall.Request {
	target := parseURL(t, address, encodeFields(t, mergeParams(t, s.params, o.params)))
	r := httpcall.Request{
		Method: method, URL: target.String(), Header: (&headers{}).with(t, s.headers).with(t, o.headers).wire(t),
		Cookies: s.cookies.received, Timeout: timeout(t, o.timeout), Follow: o.follow == nil || t.Truth(o.follow),
	}
	verify := first(o.verify, s.verify)
	if py.IsInstance(verify, py.StrType) {
		panic(py.Unsupported("a certificate file for verify"))
	}
	r.SkipVerify = !t.Truth(verify)

	var contentType string
	if r.Body, contentType = body(t, o); contentType != "" && r.Header.Get("Content-Type") == "" {
		r.Header.Set("Content-Type", contentType)
	}
	auth := first(o.auth, s.auth)
	if password, _ := target.User.Password(); py.IsNone(auth) && target.User != nil {
		auth = py.Tuple{py.Str(target.User.Username()), py.Str(password)}
	}
	if !py.IsNone(auth) {
		r.Header.Set("Authorization", basicAuthorization(t, auth))
	}
	if jar, ok := o.cookies.(*cookieJar); ok {
		r.Cookies = slices.Concat(r.Cookies, jar.received)
	} else if t.Truth(o.cookies) && r.Header.Get("Cookie") == "" {
		var pairs []string
		for name, v := range t.Pairs(o.cookies) {
			pairs = append(pairs, t.ToStr(name)+"="+t.ToStr(v))
		}
		r.Header.Set("Cookie", headerValue(t, "Cookie", py.Str(strings.Join(pairs, "; "))))
	}
	maskHeaders(t, r.Header)
	return r
}

func first(v, otherwise py.Value) py.Value {
	if py.IsNone(v) {
		return otherwise
	}
	return v
}

func mergeParams(t *py.Thread, shared, own py.Value) py.Value {
	if !py.IsInstance(shared, py.DictType) || !py.IsInstance(own, py.DictType) {
		return first(own, shared)
	}
	return t.Binary(py.Or, shared, own)
}

// verbatim returns text as UTF-8, or bytes as they are.
func verbatim(v py.Value) (string, bool) {
	if text, ok := py.As[py.Str](v); ok {
		return string(text), true
	}
	data, ok := py.As[py.Bytes](v)
	return string(data), ok
}

// encodeFields writes a query or a form. A list repeats its key, and None is left out.
func encodeFields(t *py.Thread, fields py.Value) string {
	if text, ok := verbatim(fields); ok || py.IsNone(fields) {
		return text
	}
	if _, stream := py.As[py.Iterator](fields); stream {
		panic(py.Unsupported("sending a stream"))
	}
	var pairs py.Tuple
	for key, values := range t.Pairs(fields) {
		if _, whole := verbatim(values); whole || !py.IsIterable(values) {
			values = py.Tuple{values}
		}
		for v := range t.Each(values) {
			if !py.IsNone(v) {
				pairs = append(pairs, py.Tuple{key, v})
			}
		}
	}
	return t.ToStr(t.CallMethod(t.Import("urllib.parse"), "urlencode", pairs, py.True))
}

func parseURL(t *py.Thread, address, params string) *url.URL {
	address = strings.TrimLeft(address, " \t\r\n")
	shown := t.Repr(py.Str(address))
	scheme, rest, _ := strings.Cut(address, "://")
	switch scheme = strings.ToLower(scheme); {
	case !strings.Contains(address, ":"):
		panic(missingSchema.Errorf("Invalid URL %s: No scheme supplied. Perhaps you meant https://%s?", shown, address))
	case scheme != "http" && scheme != "https":
		panic(invalidSchema.Errorf("No connection adapters were found for %s", shown))
	}
	end := strings.IndexAny(rest+"/", "/?#")
	authority := rest[:end]
	rest, fragment, hasFragment := strings.Cut(rest[end:], "#")
	path, query, _ := strings.Cut(rest, "?")
	if query = strings.Trim(query+"&"+params, "&"); query != "" {
		query = "?" + query
	}
	if hasFragment {
		query += "#" + fragment
	}
	target, err := url.Parse(scheme + "://" + authority + "/" + requote(t, strings.TrimPrefix(path, "/")+query))
	switch {
	case err != nil:
		panic(invalidURL.Errorf("Failed to parse: %s", address))
	case target.Hostname() == "":
		panic(invalidURL.Errorf("Invalid URL %s: No host supplied", shown))
	}
	target.Host = strings.ToLower(target.Host)
	return target.ResolveReference(target) // removes dot segments
}

// requote encodes what a URL cannot hold, and leaves its escapes alone unless one is malformed.
func requote(t *py.Thread, text string) string {
	const safe = "!#$&'()*+,/:;=?@"
	if _, err := url.PathUnescape(text); err != nil {
		return urltext.Quote(t, text, safe)
	}
	return urltext.Quote(t, urltext.Unquote(text, urltext.IsUnreserved), safe+"%")
}

func body(t *py.Thread, o options) (data []byte, contentType string) {
	if text, ok := verbatim(o.data); ok && text != "" {
		return []byte(text), ""
	}
	if t.Truth(o.data) {
		return []byte(encodeFields(t, o.data)), "application/x-www-form-urlencoded"
	}
	if py.IsNone(o.json) {
		return nil, ""
	}
	format := jsontext.Standard()
	format.AllowNaN = false
	if e := t.Catch(py.ValueError, func() { data = []byte(format.Dumps(t, o.json)) }); e != nil {
		panic(invalidJSON.New(e))
	}
	return data, "application/json"
}

func latin1(t *py.Thread, v py.Value) []byte {
	if !py.IsInstance(v, py.BytesType) {
		v = t.CallMethod(py.Str(t.Str(v)), "encode", py.Str("latin-1"))
	}
	return t.ToBytes(v)
}

func basicAuthorization(t *py.Thread, auth py.Value) string {
	login, ok := auth.(py.Tuple)
	if basic, isObject := auth.(*basicAuth); isObject {
		login = py.Tuple{basic.user, basic.password}
	} else if !ok || len(login) != 2 {
		panic(py.Unsupported("auth other than a user and a password"))
	}
	if password, ok := py.As[py.Str](login[1]); ok {
		t.AddSecret(string(password))
	}
	return "Basic " + base64.StdEncoding.EncodeToString(slices.Concat(latin1(t, login[0]), []byte(":"), latin1(t, login[1])))
}

// timeout adds up a pair of timeouts for connecting and for reading. None gives zero.
func timeout(t *py.Thread, v py.Value) (total time.Duration) {
	parts, ok := v.(py.Tuple)
	if !ok {
		parts = py.Tuple{v}
	}
	for _, part := range parts {
		if py.IsNone(part) {
			return 0
		}
		seconds := t.ToFloat(part)
		if !(seconds > 0) {
			panic(py.ValueError.Errorf("Attempted to set connect timeout to %s, but the timeout cannot be set to a value less than or equal to 0.", t.Str(part)))
		}
		total += max(time.Duration(min(seconds, 1e6)*float64(time.Second)), 1)
	}
	return total
}

func headerValue(t *py.Thread, name string, v py.Value) string {
	text, ok := verbatim(v)
	if !ok {
		panic(invalidHeader.Errorf("Header part (%s) from (%s, %[1]s) must be of type str or bytes, not %[3]s",
			t.Repr(v), t.Repr(py.Str(name)), t.Repr(py.TypeOf(v))))
	}
	if strings.ContainsAny(text, "\r\n") || strings.TrimLeft(text, " \t") != text {
		panic(invalidHeader.Errorf("Invalid leading whitespace, reserved character(s), or return character(s) in header value: %s", t.Repr(v)))
	}
	if strings.ContainsFunc(name+text, func(r rune) bool { return r > '~' || r < ' ' && r != '\t' }) || strings.ContainsAny(name, " :") {
		panic(py.Unsupported("a header with characters outside printable ASCII, or with a space or colon in its name,"))
	}
	return text
}

// wire checks the headers to send. One that is None is left out.
func (h *headers) wire(t *py.Thread) http.Header {
	header := http.Header{}
	for name, v := range h.values {
		if !py.IsNone(v) {
			header.Set(name, headerValue(t, name, v))
		}
	}
	return header
}
