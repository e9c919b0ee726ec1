package web

import (
	"encoding/json"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/data/formats"
)

// valueAt returns the JSON at a path, or nil if that is null or absent.
func valueAt(document json.RawMessage, path string) json.RawMessage {
	if found := anyValueAt(document, path); string(found) != "null" {
		return found
	}
	return nil
}

// anyValueAt is valueAt, but gives a null too. A negative index counts from an array's end.
func anyValueAt(document json.RawMessage, path string) json.RawMessage {
	if path == "" {
		return nil
	}
	for rest := formats.ParseJSONPath(path); rest != "" && document != nil; {
		document, rest = enter(document, rest)
	}
	return document
}

func enter(value json.RawMessage, path formats.JSONPath) (json.RawMessage, formats.JSONPath) {
	var items []json.RawMessage
	if index, rest, ok := path.Index(); ok && json.Unmarshal(value, &items) == nil {
		if index < 0 {
			index += len(items)
		}
		if index < 0 || index >= len(items) {
			return nil, ""
		}
		return items[index], rest
	}
	members := membersOf(value)
	for _, key := range slices.Backward(slices.Sorted(maps.Keys(members))) { // a longer key first
		if rest, ok := path.Enter(key); ok {
			return members[key], rest
		}
	}
	return nil, ""
}

// membersOf is nil for anything but an object.
func membersOf(value json.RawMessage) (members map[string]json.RawMessage) {
	_ = json.Unmarshal(value, &members)
	return members
}

var leadPatterns = sync.OnceValue(func() (patterns struct{ link, relation, more *regexp.Regexp }) {
	patterns.link = regexp.MustCompile(`<([^>]*)>((?:"[^"]*"|[^,"])*)`)
	patterns.relation = regexp.MustCompile(`(?i);\s*rel\s*=\s*(?:"([^"]*)"|([^\s;]+))`)
	patterns.more = regexp.MustCompile(`(?i)(^|[^a-z])(next[-_]?(page|link|url|cursor|token|page[-_]?token|page[-_]?url)?|has[-_]?(more|next|next[-_]?page))$`)
	return patterns
})

// nextLink reads the Link headers of RFC 8288.
func nextLink(header http.Header) string {
	for _, link := range leadPatterns().link.FindAllStringSubmatch(strings.Join(header.Values("Link"), ","), -1) {
		if kinds := leadPatterns().relation.FindStringSubmatch(link[2]); kinds != nil && slices.Contains(strings.Fields(strings.ToLower(kinds[1]+kinds[2])), "next") {
			return link[1]
		}
	}
	return ""
}

// signOfMore names what in a reply looks like the way to another page, or is "".
func signOfMore(r reply) string {
	if nextLink(r.header) != "" {
		return "its Link header"
	}
	return keyOfMore(r.body, 2)
}

func keyOfMore(value json.RawMessage, depth int) string {
	members := membersOf(value)
	for _, key := range slices.Sorted(maps.Keys(members)) {
		if leadPatterns().more.MatchString(key) && !slices.Contains([]string{"", "false", "0", "-1"}, textOf(members[key])) {
			return key
		} else if depth > 1 {
			if within := keyOfMore(members[key], depth-1); within != "" {
				return key + "." + within
			}
		}
	}
	return ""
}
