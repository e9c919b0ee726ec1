package template

import (
	"encoding/json"
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func everyNameIs(text string) Lookup {
	return func(string) (Value, error) { return Value{Value: text, Origin: Parameter}, nil }
}

func TestAValueStaysInItsPlaceInARequest(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		text := "x" + rapid.String().Draw(r, "text")
		filled, err := URL("https://u:{v}@api.example/{v}/end?q={v}&last=1", everyNameIs(text))
		address, parseErr := url.Parse(filled)
		if err != nil || parseErr != nil {
			r.Fatal(err, parseErr)
		}
		password, _ := address.User.Password()
		if password != text || address.Host != "api.example" || address.Path != "/"+text+"/end" || strings.Count(address.EscapedPath(), "/") != 2 ||
			address.Query().Get("q") != text || len(address.Query()) != 2 {
			r.Fatal(filled)
		}
		var body map[string]string
		if filled, err = JSON(`{"in": "\"{v}", "whole": {v}}`, everyNameIs(text)); err != nil || json.Unmarshal([]byte(filled), &body) != nil ||
			body["in"] != `"`+text || body["whole"] != text || len(body) != 2 {
			r.Fatal(filled, err)
		}
	})
	for template, text := range map[string]string{"https://api.example/a/{v}/b": "..", "https://{v}.api.example/": "other.example/"} {
		if filled, err := URL(template, everyNameIs(text)); err == nil {
			t.Errorf("%s with %q gave %s", template, text, filled)
		}
	}
}
