package template

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/store"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/values"
)

// Text substitutes a plain field. False, null and the empty list give nothing,
// and a list gives 'A', 'B' or 1, 2.
func Text(text string, lookup Lookup) (string, error) {
	pieces, err := resolve(text, references(text), lookup)
	return join(pieces), err
}

// piece is a stretch of a substituted text: the template's own, or a value's.
type piece struct {
	text   string
	from   *reference
	origin Origin
}

func (p piece) fromParameter() bool {
	return p.from != nil && (p.origin == Parameter || p.origin == SQLParameter || p.origin == Computed)
}

func resolve(text string, used []reference, lookup Lookup) ([]piece, error) {
	var pieces []piece
	done := 0
	for _, r := range used {
		pieces = append(pieces, piece{text: text[done:r.start]})
		done = r.end
		if r.isEscape() {
			pieces = append(pieces, piece{text: r.braced()})
			continue
		}
		value, err := r.find(lookup)
		if err != nil {
			return nil, err
		}
		shown, err := plainText(value.Value, r)
		if err != nil {
			return nil, r.fail(fmt.Errorf("%s: %w", r.braced(), err))
		}
		pieces = append(pieces, piece{shown, &r, value.Origin})
	}
	return append(pieces, piece{text: text[done:]}), nil
}

func plainText(value any, r reference) (string, error) {
	if text, ok := r.ownText(value); ok {
		return text, nil
	}
	list, isList := value.([]any)
	switch {
	case r.form == literal || len(list) > 0:
		return sqltext.Dialect{Engine: sqltext.DuckDB}.Literal(value)
	case isList || value == false:
		return "", nil
	}
	return values.Text(value), nil
}

func join(pieces []piece) string {
	var out strings.Builder
	for _, p := range pieces {
		out.WriteString(p.text)
	}
	return out.String()
}

// Path substitutes a path as Text does, but refuses a `..` that a parameter helped
// to make, and one that brings settings into a URL that it does not start.
func Path(text string, lookup Lookup) (string, error) {
	pieces, err := resolve(text, references(text), lookup)
	if err == nil {
		err = cmp.Or(checkClimb(pieces, `/\`), checkSettings(pieces))
	}
	if err != nil {
		return "", err
	}
	return join(pieces), nil
}

// checkSettings keeps a parameter from sending a bucket's credentials to an endpoint of its choice.
func checkSettings(pieces []piece) error {
	bare, settings := store.CutParameters(join(pieces))
	start := 0
	for _, p := range pieces {
		end := start + len(p.text)
		opens, adds := start <= len(bare) && len(bare) < end, start > len(bare) && strings.ContainsAny(p.text, "&=")
		if settings != "" && start > 0 && p.fromParameter() && (opens || adds) {
			return p.from.fail(fmt.Errorf("%s may not bring settings into a URL", p.from.braced()))
		}
		start = end
	}
	return nil
}

func checkClimb(pieces []piece, separators string) error {
	path := "/" + join(pieces) + "/"
	for _, separator := range separators {
		path = strings.ReplaceAll(path, string(separator), "/")
	}
	start := 1
	for _, p := range pieces {
		end := start + len(p.text)
		// Any /../ within this reach overlaps the value, or closes over an empty one.
		if p.fromParameter() && strings.Contains(path[max(0, start-3):min(len(path), end+3)], "/../") {
			return p.from.fail(fmt.Errorf(`%s may not bring ".." into a path`, p.from.braced()))
		}
		start = end
	}
	return nil
}

// Connection substitutes a URL or a key=value string, encoding each value for
// its place. A lone {Name} is the whole connection, and a variable that stands
// where a connection or a setting starts, as in {Base};Database=x, is taken as written.
func Connection(text string, lookup Lookup) (string, error) {
	if _, ok := Lone(text); ok {
		return Text(strings.TrimSpace(text), lookup)
	}
	used := references(text)
	for i, r := range used {
		if r.form == literal { // ODBC's braces round a variable
			used[i] = reference{name: r.name, start: r.start + 1, end: r.end - 1}
		}
	}
	pieces, err := resolve(text, used, lookup)
	if err != nil || len(used) == 0 {
		return join(pieces), err
	}
	var frame, own strings.Builder
	var fillings []string
	for _, p := range pieces {
		switch {
		case p.from == nil:
			frame.WriteString(p.text)
			own.WriteString(p.text)
		case !p.fromParameter() && startsSetting(own.String(), frame.String()):
			frame.WriteString(p.text)
			if strings.Trim(own.String(), " ,") != "" || !strings.HasPrefix(strings.TrimSpace(text[p.from.end:]), ",") {
				own.WriteString(connstr.Hole)
			}
		default:
			frame.WriteString(connstr.Hole)
			own.WriteString(connstr.Hole)
			fillings = append(fillings, p.text)
		}
	}
	filled, err := connstr.Fill(frame.String(), fillings)
	if err != nil {
		return "", &Error{0, err}
	}
	if slices.ContainsFunc(pieces, piece.fromParameter) {
		if config, _, err := connstr.Parse(filled, ""); err == nil && config.Engine == sqltext.SQLite {
			if err := checkClimb(pieces, `/\:=;`); err != nil {
				return "", err
			}
		}
	}
	return filled, nil
}

// startsSetting reports whether a connection, or a key of one, comes next. Own is
// the template's text so far, and frame the same with the variables taken as written.
func startsSetting(own, frame string) bool {
	inQuotes := strings.Count(own, `"`)%2+strings.Count(own, "'")%2 > 0 || strings.Count(own, "{") > strings.Count(own, "}")
	return strings.Trim(own, " ,") == "" || strings.HasSuffix(strings.TrimSpace(own), ";") && !inQuotes && !connstr.IsURL(frame)
}
