package scalar

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/data/engine"
)

// A step of a JSON path is a key or, if index is not negative, a place in an array.
type step struct {
	key   string
	index int64
}

// paths follows JSON paths. Numbers keep their spelling, and text that is not JSON gives NULL.
type paths struct{ remembered[[]step] }

func jsonFunctions() []engine.Function {
	p := &paths{}
	return []engine.Function{
		of2("json_query", p.query),
		of2("json_value", func(document, path string) (string, error) {
			found, err := p.query(document, path)
			if err != nil {
				return "", err
			}
			return jsonScalar(found)
		}),
		of2("json_query_array", p.items),
		of2("json_value_array", func(document, path string) (texts, error) {
			items, err := p.items(document, path)
			for i := 0; err == nil && i < len(items); i++ {
				if items[i].Null = items[i].Text == "null"; !items[i].Null {
					items[i].Text, err = jsonScalar(items[i].Text)
				}
			}
			return items, err
		}),
		of2("json_member", func(document, key string) (string, error) { return follow(document, step{key, -1}) }),
		of2("json_item", func(document string, index int64) (string, error) {
			if index < 0 {
				return "", errNull
			}
			return follow(document, step{index: index})
		}),
		of2("json_as", func(document, kind string) (string, error) {
			if jsonType(document) != kind {
				return "", &badValue{document, "a JSON " + kind}
			}
			return jsonScalar(document)
		}),
		total("json_type", jsonType),
		total("json_quote", func(s string) string { return encodeJSON(s) }),
		of1("parse_json", parseJSON),
	}
}

var stepPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\.([\pL\pN_: -]+)|\."([^"\\]*)"|\['([^'\\]*)'\]|\[(\d{1,9})\])`)
})

func parsePath(path string) (steps []step, err error) {
	rest, rooted := strings.CutPrefix(path, "$")
	for rooted && rest != "" {
		match := stepPattern().FindStringSubmatch(rest)
		if match == nil {
			break
		}
		next := step{match[1] + match[2] + match[3], -1}
		if match[4] != "" {
			next.index, _ = strconv.ParseInt(match[4], 10, 64)
		}
		steps, rest = append(steps, next), rest[len(match[0]):]
	}
	if !rooted || rest != "" {
		return nil, fmt.Errorf("the JSON path %q is not supported\nwrite $.key, $.\"odd key\" or $.list[0]", path)
	}
	return steps, nil
}

func (p *paths) query(document, path string) (string, error) {
	steps, err := p.get(path, parsePath)
	if err != nil {
		return "", err
	}
	document = strings.TrimLeft(document, asciiSpace)
	for i := 0; err == nil && i < len(steps); i++ {
		document, err = follow(document, steps[i])
	}
	var compact bytes.Buffer
	if err != nil || json.Compact(&compact, []byte(document)) != nil {
		return "", errNull
	}
	return compact.String(), nil
}

// follow takes a step, and reads no further. Of two equal keys the first counts.
func follow(document string, next step) (string, error) {
	if kind := jsonType(document); next.index < 0 && kind != "object" || next.index >= 0 && kind != "array" {
		return "", errNull
	}
	decoder := json.NewDecoder(strings.NewReader(document))
	_, err := decoder.Token()
	for i := int64(0); err == nil && decoder.More(); i++ {
		var key json.Token
		if next.index < 0 {
			key, _ = decoder.Token()
		}
		var value json.RawMessage
		if err = decoder.Decode(&value); err == nil && (i == next.index || key == next.key) {
			return string(value), nil
		}
	}
	return "", errNull
}

func (p *paths) items(document, path string) (texts, error) {
	found, err := p.query(document, path)
	if err != nil {
		return nil, err
	}
	var raw []json.RawMessage
	if found[0] != '[' || json.Unmarshal([]byte(found), &raw) != nil {
		return nil, errNull
	}
	items := make(texts, len(raw))
	for i, item := range raw {
		items[i].Text = string(item)
	}
	return items, nil
}

func jsonType(document string) string {
	if at := strings.IndexByte(`{["tfn`, (document + " ")[0]); at >= 0 {
		return [...]string{"object", "array", "string", "boolean", "boolean", "null"}[at]
	}
	return "number"
}

func jsonScalar(document string) (text string, err error) {
	switch jsonType(document) {
	case "object", "array", "null":
		return "", errNull
	case "string":
		err = json.Unmarshal([]byte(document), &text)
		return text, err
	}
	return document, nil
}

func encodeJSON(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it was decoded, or is a string
	return strings.TrimSuffix(out.String(), "\n")
}

// parseJSON gives the one form of a JSON value: compact, with its keys in order.
func parseJSON(text string) (string, error) {
	if !json.Valid([]byte(text)) {
		return "", &badValue{text, "JSON"}
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	return encodeJSON(decodeJSON(decoder)), nil
}

// decodeJSON reads valid JSON, keeping the first of two equal keys.
func decodeJSON(decoder *json.Decoder) any {
	token, _ := decoder.Token()
	if number, ok := token.(json.Number); ok && strings.Contains(string(number), ".") && !strings.ContainsAny(string(number), "eE") {
		digits := strings.TrimRight(string(number), "0")
		if strings.HasSuffix(digits, ".") {
			digits += "0"
		}
		return json.Number(digits)
	}
	if token != json.Delim('[') && token != json.Delim('{') {
		return token
	}
	items, members := []any{}, map[string]any{}
	for decoder.More() {
		if item := decodeJSON(decoder); token == json.Delim('[') {
			items = append(items, item)
		} else if _, repeated := members[item.(string)]; repeated {
			decodeJSON(decoder)
		} else {
			members[item.(string)] = decodeJSON(decoder)
		}
	}
	if _, _ = decoder.Token(); token == json.Delim('[') {
		return items
	}
	return members
}
