package bigquery

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/data/bigquery/syntax"
)

//go:embed functions.txt
var functionList string

// A signature is one way to call a function, as functions.txt describes it.
type signature struct {
	// class is scalar, aggregate or window.
	class  string
	params []string
	// defaults is the SQL of the arguments that follow those given.
	defaults    []string
	result, sql string
}

var signatures = sync.OnceValue(func() map[string][]signature {
	all, class := map[string][]signature{}, ""
	form := regexp.MustCompile(`^(.+?)\((.*?)\) (\S+) = (.+)$`)
	for line := range strings.SplitSeq(functionList, "\n") {
		match := form.FindStringSubmatch(line)
		if strings.HasPrefix(line, "#") || line == "" {
			continue
		} else if match == nil {
			class = strings.Trim(line, "[]")
			continue
		}
		names := strings.Split(match[1], "|")
		if match[1] == "|" {
			names = []string{"|"}
		}
		for _, name := range names {
			all[name] = append(all[name], spellOut(signature{class: class, result: match[3], sql: match[4]}, strings.Split(match[2], ", "))...)
		}
	}
	return all
})

// spellOut gives a signature for each choice of type, and each number of arguments.
func spellOut(s signature, params []string) (all []signature) {
	if len(params) == 0 || params[0] == "" {
		return []signature{s}
	}
	kinds, _, optional := strings.Cut(params[0], "=")
	if optional {
		short := s
		for _, param := range params {
			_, sql, _ := strings.Cut(param, "=")
			short.defaults = append(short.defaults, sql)
		}
		all = append(all, short)
	}
	for kind := range strings.SplitSeq(kinds, "|") {
		longer := s
		longer.params = append(slices.Clone(s.params), kind)
		all = append(all, spellOut(longer, params[1:])...)
	}
	return all
}

// keywords lists the words that a parameter takes, or is nil if it takes a value.
func keywords(param string) []string {
	const (
		clock  = "MICROSECOND MILLISECOND SECOND MINUTE HOUR "
		days   = "DAY WEEK MONTH QUARTER YEAR "
		others = "ISOWEEK ISOYEAR WEEK(SUNDAY) WEEK(MONDAY) WEEK(TUESDAY) WEEK(WEDNESDAY) WEEK(THURSDAY) WEEK(FRIDAY) WEEK(SATURDAY) "
	)
	if param[0] < 'a' {
		return nil
	}
	return strings.Fields(map[string]string{
		"clock": clock, "duration": clock + "DAY", "days": days, "unit": clock + days,
		"dateperiod": days + others, "period": clock + days + others, "longperiod": days[len("DAY "):] + others,
		"datefield": days + others + "DAYOFWEEK DAYOFYEAR", "field": clock + days + others + "DAYOFWEEK DAYOFYEAR",
		"form": "NFC NFKC NFD NFKD",
	}[param])
}

// keywordsAt lists the words that some signature takes in a place.
func keywordsAt(forms []signature, place int) (words []string) {
	for _, s := range forms {
		if place < len(s.params) {
			words = append(words, keywords(s.params[place])...)
		}
	}
	return words
}

// keywordKind marks an argument that is a keyword. Its SQL is the word, as text.
const keywordKind syntax.Kind = "keyword"

// match returns the types that the arguments must take, the result's type, and
// how far the arguments are from those types, or never.
func (s signature) match(name string, args []value) (params []dataType, result dataType, cost int) {
	if len(args) != len(s.params) {
		return nil, result, never
	}
	var generic []value
	for i, param := range s.params {
		if param == "T" {
			generic = append(generic, args[i])
		} else if param == "ARRAY<T>" && args[i].Kind == syntax.Array {
			generic = append(generic, value{dataType: *args[i].Item})
		}
	}
	common, ok := supertype(generic)
	if !ok {
		return nil, result, never
	}
	for i, param := range s.params {
		params = append(params, typeNamed(param, common))
		switch words := keywords(param); {
		case words != nil:
			if params[i] = args[i].dataType; !slices.Contains(words, strings.Trim(args[i].sql, "'")) {
				cost += never
			}
		case param == "ANY", param == string(syntax.BigNumeric) && args[i].Kind == syntax.BigNumeric:
			params[i] = args[i].dataType
		case param == "T":
			cost++ // so that a signature for the very type wins
		case args[i].Kind == syntax.String && args[i].literal != nil && slices.Contains(strings.Split(name, "_"), param):
			cost += distance(args[i], params[i]) - 1 // DATE_ADD reads text as a DATE
		default:
			cost += distance(args[i], params[i])
		}
	}
	if s.result == "SAME" {
		return params, params[0], cost
	}
	return params, typeNamed(s.result, common), cost
}

func typeNamed(name string, generic dataType) dataType {
	if item, ok := strings.CutPrefix(name, "ARRAY<"); ok {
		return arrayOf(typeNamed(strings.TrimSuffix(item, ">"), generic))
	}
	if name == "T" {
		return generic
	}
	return dataType{Kind: syntax.Kind(name)}
}
