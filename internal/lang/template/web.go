package template

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/starflow-etl/starflow/values"
)

// A node's field of one of these types is substituted by [URL], or by [JSON]
// where it is a text.
type (
	URLField  string
	JSONField any
)

// URL substitutes a web address, encoding each value for its place. A value at
// the very start, as in {Base}/orders, is taken as written.
func URL(text string, lookup Lookup) (string, error) {
	pieces, err := resolve(text, references(text), lookup)
	if err != nil {
		return "", err
	}
	for i, p := range pieces {
		before := join(pieces[:i])
		if p.from == nil || before == "" {
			continue
		}
		_, authority, _ := strings.Cut(before, "://")
		ownRest, _, _ := strings.Cut(text[p.from.end:], "/")
		inHost := !strings.ContainsAny(authority, "/?#") && !strings.Contains(ownRest, "@")
		if !inHost {
			pieces[i].text = strings.ReplaceAll(url.QueryEscape(p.text), "+", "%20")
		} else if strings.ContainsAny(p.text, "/\\?#@% ") {
			return "", p.from.fail(fmt.Errorf("%s stands in the host, and may hold only a name or a port\nput a / before it, if it belongs to the path", p.from.braced()))
		}
	}
	return join(pieces), checkClimb(pieces, "/?")
}

// JSON substitutes JSON text. Within quotes a value is escaped, and outside
// them it is a whole JSON value.
func JSON(text string, lookup Lookup) (string, error) {
	var out strings.Builder
	done, inQuotes := 0, false
	for _, r := range references(text) {
		if r.form == literal { // the outer braces are JSON's
			r = reference{name: r.name, start: r.start + 1, end: r.end - 1}
		}
		for at := done; at < r.start; at++ {
			if inQuotes = inQuotes != (text[at] == '"'); text[at] == '\\' {
				at++
			}
		}
		out.WriteString(text[done:r.start])
		if done = r.end; r.isEscape() {
			out.WriteString(r.braced())
			continue
		}
		found, err := r.find(lookup)
		if err != nil {
			return "", err
		}
		if !inQuotes {
			out.Write(values.JSON(found.Value))
			continue
		}
		shown, err := plainText(found.Value, r)
		if err != nil {
			return "", r.fail(fmt.Errorf("%s: %w", r.braced(), err))
		}
		quoted := values.JSON(shown)
		out.Write(quoted[1 : len(quoted)-1])
	}
	return out.String() + text[done:], nil
}
