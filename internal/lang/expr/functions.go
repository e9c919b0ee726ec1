package expr

import (
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/base/suggest"
)

type function struct {
	name, signature string
	least, most     int // arguments
	run             func(*args) any
}

// library maps signatures to their code. In a signature, ? marks an optional argument and … any number more.
type library map[string]func(*args) any

var functions = sync.OnceValue(func() map[string]*function {
	all := map[string]*function{}
	for _, group := range []library{envFunctions(), textFunctions(), collectionFunctions(), logicFunctions(),
		conversionFunctions(), mathFunctions(), dateFunctions()} {
		for signature, run := range group {
			name, parameters, _ := strings.Cut(strings.TrimSuffix(signature, ")"), "(")
			f := &function{name: name, signature: signature, most: len(strings.Fields(parameters)), run: run}
			f.least = f.most - strings.Count(parameters, "?") - strings.Count(parameters, "…")
			if strings.HasSuffix(parameters, "…") {
				f.most = math.MaxInt
			}
			all[strings.ToLower(name)] = f
		}
	}
	return all
})

func functionNamed(name string) *function { return functions()[strings.ToLower(name)] }

func functionHint(name string) string {
	if strings.EqualFold(name, "xml") || strings.EqualFold(name, "xpath") {
		return "; the XML functions are not supported"
	}
	if near := suggest.Nearest(name, slices.Sorted(maps.Keys(functions()))); near != "" {
		return "; did you mean " + functions()[near].signature + "?"
	}
	return ""
}

func envFunctions() library {
	ask := func(a *args, source func(string) (any, error), name, where string) any {
		if source == nil {
			return a.failf("it is known only %s", where)
		} else if a.err != nil {
			return nil
		}
		return a.check(source(name))
	}
	const inLoop = "inside foreach and filter_items"
	return library{
		"pipeline()":      func(a *args) any { return pipeline{a.env} },
		"variables(name)": func(a *args) any { return ask(a, a.env.Variable, a.text(0), "while a flow runs") },
		"activity(node)":  func(a *args) any { return ask(a, a.env.Activity, a.text(0), "while a flow runs") },
		"item()":          func(a *args) any { return ask(a, a.env.Item, "", inLoop) },
		"items(loop)":     func(a *args) any { return ask(a, a.env.Item, a.text(0), inLoop) },
		"parameters(name)": func(a *args) any {
			return a.check(step{}.apply(a.env.Parameters, a.text(0)))
		},
	}
}
