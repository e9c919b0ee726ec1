package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// request asks for one page. Its methods return changed copies.
type request struct {
	method string
	url    url.URL
	header http.Header
	// One of these may be its body.
	json json.RawMessage
	form url.Values
}

func (a *api) request() (r request, err error) {
	address, addressErr := a.address()
	header, headerErr := a.header()
	body, bodyErr := a.jsonBody()
	if err := cmp.Or(addressErr, headerErr, bodyErr); err != nil {
		return r, err
	}
	r = request{method: cmp.Or(a.Method, http.MethodGet), url: *address, header: header, json: body}
	kind := "application/json"
	if a.Form != nil {
		r.form, kind = parameters(a.Form), "application/x-www-form-urlencoded"
	}
	if r.body() != nil {
		r.method = cmp.Or(a.Method, http.MethodPost)
		header.Set("Content-Type", cmp.Or(header.Get("Content-Type"), kind))
	}
	return r, nil
}

func (a *api) address() (*url.URL, error) {
	address, err := url.Parse(strings.TrimSpace(string(a.URL)))
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "" {
		return nil, errors.New("the url is not a web address such as https://api.example.com/orders")
	}
	address.RawQuery = strings.ReplaceAll(address.RawQuery, " ", "%20")
	address.RawQuery = withParameters(address.RawQuery, parameters(a.Query))
	return address, nil
}

func (a *api) header() (http.Header, error) {
	header := http.Header{}
	for _, entry := range a.Headers {
		if value := strings.TrimSpace(entry.Value); httpguts.ValidHeaderFieldName(entry.Key) && httpguts.ValidHeaderFieldValue(value) {
			header.Set(entry.Key, value)
			continue
		}
		return nil, fmt.Errorf("the header %q has a line break or another character that a header cannot hold", entry.Key)
	}
	header.Del("Accept-Encoding") // the client asks for gzip, and unpacks it only if it asked
	return header, nil
}

func (a *api) jsonBody() (json.RawMessage, error) {
	text, isText := a.Body.(string)
	switch {
	case a.Body == nil:
		return nil, nil
	case !isText:
		return values.JSON(a.Body), nil
	case !json.Valid([]byte(text)):
		return nil, errors.New("the body is text that is not JSON\nwrite it as a mapping, or use form")
	}
	return json.RawMessage(text), nil
}

func parameters(given nodes.Map[any]) url.Values {
	all := url.Values{}
	for _, entry := range given {
		items, isList := entry.Value.([]any)
		if !isList && entry.Value != nil {
			items = []any{entry.Value}
		}
		for _, item := range items {
			all.Add(entry.Key, values.Text(item))
		}
	}
	return all
}

// withParameters sets some parameters of a query, and leaves the rest as they are spelled.
func withParameters(query string, set url.Values) string {
	pairs := slices.DeleteFunc(strings.Split(query, "&"), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		name, _ = url.QueryUnescape(name)
		return pair == "" || set.Has(name)
	})
	if len(set) > 0 {
		pairs = append(pairs, strings.ReplaceAll(set.Encode(), "+", "%20"))
	}
	return strings.Join(pairs, "&")
}

func (r request) body() []byte {
	if r.form != nil {
		return []byte(r.form.Encode())
	}
	return r.json
}

// with sets a parameter to a JSON value, in the query or in the body.
func (r request) with(name string, value json.RawMessage, inBody bool) (_ request, err error) {
	switch {
	case !inBody:
		r.url.RawQuery = withParameters(r.url.RawQuery, url.Values{name: {textOf(value)}})
	case r.form != nil:
		r.form = maps.Clone(r.form)
		r.form.Set(name, textOf(value))
	default:
		r.json, err = withMember(r.json, strings.Split(name, "."), value)
	}
	return r, err
}

func withMember(object json.RawMessage, path []string, value json.RawMessage) (_ json.RawMessage, err error) {
	if len(path) == 0 {
		return value, nil
	}
	var members map[string]json.RawMessage
	if object != nil && json.Unmarshal(object, &members) != nil {
		return nil, fmt.Errorf("paging: the body has no mapping to hold %q", path[0])
	} else if members == nil {
		members = map[string]json.RawMessage{}
	}
	if members[path[0]], err = withMember(members[path[0]], path[1:], value); err != nil {
		return nil, err
	}
	return json.Marshal(members)
}

// textOf is a JSON text without its quotes, or any other value as it is spelled.
func textOf(value json.RawMessage) string {
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}
