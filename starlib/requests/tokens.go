package requests

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// isCredential reports whether a field or a header usually holds a credential.
// The token of a next page is a position, and is not one.
func isCredential(name string) bool {
	name = strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(name))
	if strings.Contains(name, "page") || strings.Contains(name, "continuation") || strings.HasPrefix(name, "next") {
		return false
	}
	const endings = "token secret password senha apikey accesskey secretkey privatekey jwt bearer authorization sessionid tokenacesso tokendeacesso"
	return name == "access" || name == "refresh" ||
		slices.ContainsFunc(strings.Fields(endings), func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// maskToken also masks the token alone, where it follows a scheme such as Bearer.
func maskToken(t *py.Thread, value string) {
	t.AddSecret(value)
	if _, token, found := strings.Cut(value, " "); found && !strings.Contains(token, " ") {
		t.AddSecret(token)
	}
}

// minCookieSecret keeps a cookie such as a language from being masked everywhere.
const minCookieSecret = 16

func maskHeaders(t *py.Thread, header http.Header) {
	for name, values := range header {
		for _, value := range values {
			if isCredential(name) {
				maskToken(t, value)
			} else if cookie, err := http.ParseSetCookie(value); name == "Set-Cookie" && err == nil && len(cookie.Value) >= minCookieSecret {
				t.AddSecret(cookie.Value)
			}
		}
	}
}

// maskBody masks the credentials of a JSON or form body, whatever its declared type.
func maskBody(t *py.Thread, body []byte) {
	var document any
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(body, []byte("\ufeff"))))
	decoder.UseNumber()
	if decoder.Decode(&document) == nil {
		maskFields(t, "", document)
	} else if form, err := url.ParseQuery(string(bytes.TrimSpace(body))); err == nil {
		for name := range form {
			maskFields(t, name, form.Get(name))
		}
	}
}

func maskFields(t *py.Thread, name string, v any) {
	switch v := v.(type) {
	case map[string]any:
		for key, item := range v {
			if strings.EqualFold(key, "value") { // as in {"token": {"value": "…"}}
				key = name
			}
			maskFields(t, key, item)
		}
	case []any:
		for _, item := range v {
			maskFields(t, name, item)
		}
	case string:
		if isCredential(name) || strings.HasPrefix(v, "eyJ") && strings.Count(v, ".") == 2 { // a JWT, under any name
			maskToken(t, v)
		}
	}
}
