package edit

import (
	"errors"

	"github.com/tailscale/hujson"
)

var jsonTextOrComment = pattern(`"(?:[^"\\\n]|\\.)*"|//.*|/\*(?s:.*?)\*/`)

func parseJSON(text string) (*Value, error) {
	depth := 0
	for _, c := range jsonTextOrComment().ReplaceAllString(text, "") { // the parser is recursive
		switch c {
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		if depth > maxDepth {
			return nil, errTooLarge
		}
	}
	root, err := hujson.Parse([]byte(text + "\n"))
	if err != nil {
		return nil, errors.New("this is not valid JSON") // the parser's own message may quote a password
	}
	return fromJSON(root), nil
}

func fromJSON(source hujson.Value) *Value {
	v := &Value{Start: source.StartOffset, End: source.EndOffset, lead: source.StartOffset}
	switch source := source.Value.(type) {
	case *hujson.Array:
		v.Kind, v.style = List, flow
		for _, element := range source.Elements {
			v.Items = append(v.Items, fromJSON(element))
		}
	case *hujson.Object:
		v.Kind, v.style = Map, flow
		for _, member := range source.Members {
			key, item := fromJSON(member.Name), fromJSON(member.Value)
			item.lead = key.Start
			v.Keys, v.Items = append(v.Keys, key), append(v.Items, item)
		}
	case hujson.Literal:
		if source.Kind() == '"' {
			v.Kind, v.Text = Text, source.String()
		} else if source.Kind() != 'n' {
			v.Kind, v.Text = Plain, source.String()
		}
	}
	return v
}
