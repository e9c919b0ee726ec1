// Package template puts the values of variables in the place of {Name} in a
// flow's fields, in the way that is safe for text, paths, connections and SQL.
//
// {{Name}} gives a whole SQL literal, and {!Name} the text {Name}. Braces round
// anything but a name are left alone. @{expression} is placed as a {Name} is.
package template

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Origin is where a value came from, which decides how far it is trusted.
type Origin int

// The origins. Only text from a SQLParameter or a Variable may become SQL.
const (
	Parameter    Origin = iota
	SQLParameter        // a parameter declared with `type: sql`
	Variable            // of the project, a tenant or a configurator
	System              // LastDataPoint, StartDate, EndDate, RunId, Tenant
	Secret              // ENV_…
	Computed            // by an expression
)

// Value is a value (see package values) and its origin.
type Value struct {
	Value  any
	Origin Origin
}

// Lookup finds the value of a name. Its error should name the variable.
type Lookup func(name string) (Value, error)

// Error is a failure at one place of a template.
type Error struct {
	// Offset is in bytes. A fault inside generated SQL is at the variable that holds it.
	Offset int
	Err    error
}

func (e *Error) Error() string { return e.Err.Error() }

// Unwrap returns the cause, such as a Lookup's error.
func (e *Error) Unwrap() error { return e.Err }

type form int

const (
	plain     form = iota // {Name}
	literal               // {{Name}}
	escaped               // {!Name}
	escapedAt             // @@{
)

// reference is one use of a name.
type reference struct {
	name       string
	form       form
	start, end int
	unclosed   bool
}

func (r reference) braced() string {
	if r.form == escapedAt {
		return "@{"
	} else if source, ok := Expression(r.name); ok {
		return "@{" + source + "}"
	}
	return "{" + r.name + "}"
}

// isEscape reports whether the reference stands for its own braced text.
func (r reference) isEscape() bool { return r.form == escaped || r.form == escapedAt }

func (r reference) fail(err error) error { return &Error{r.start, err} }

var referencePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\{!?[\pL_][\pL\pM\p{Nd}_]*\}`)
})

// odbcDriver matches the ODBC drivers whose names could be those of variables.
var odbcDriver = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\bdriver\s*=\s*\{(freetds|postgresql\d*w?|psqlodbc\w*|mysql|mariadb|sqlite3?|msodbcsql\d*|sqlncli\d*)\}$`)
})

// variables finds the {Name}s in a stretch of a text.
func variables(text string, from, to int) []reference {
	text = text[from:to]
	if !strings.Contains(text, "{") {
		return nil
	}
	var found []reference
	for _, at := range referencePattern().FindAllStringIndex(text, -1) {
		r := reference{name: text[at[0]+1 : at[1]-1], start: at[0], end: at[1]}
		switch before := text[max(0, r.start-len(" driver = ")):r.start]; {
		case r.name[0] == '!':
			r.name, r.form = r.name[1:], escaped
		case strings.HasSuffix(before, "{") && strings.HasPrefix(text[r.end:], "}"):
			r.form, r.start, r.end = literal, r.start-1, r.end+1
		case strings.Contains(before, "=") && odbcDriver().MatchString(before+r.braced()):
			continue
		}
		r.start, r.end = r.start+from, r.end+from
		found = append(found, r)
	}
	return found
}

// Names lists the variables and the expressions (see [Expression]) that a text uses, each once, in order.
func Names(text string) []string { return namesOf(references(text)) }

func namesOf(used []reference) []string {
	var names []string
	seen := map[string]bool{}
	for _, r := range slices.DeleteFunc(used, reference.isEscape) {
		if !seen[r.name] {
			seen[r.name] = true
			names = append(names, r.name)
		}
	}
	return names
}

// Lone reports whether a text is one {Name} or @{…}, and nothing else but space.
func Lone(text string) (name string, ok bool) {
	text = strings.TrimSpace(text)
	if found := references(text); len(found) == 1 && text == found[0].braced() && !found[0].isEscape() {
		return found[0].name, true
	}
	return "", false
}
