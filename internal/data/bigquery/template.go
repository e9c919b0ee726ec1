package bigquery

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/data/bigquery/scalar"
	"github.com/starflow-etl/starflow/internal/data/bigquery/syntax"
)

var placeholders = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[$#]\d|@\w+|\?\(|\w+\{[^}]*\}`) })

// fill puts arguments into the SQL of a scalar function, as functions.txt describes it.
func fill(template string, args []value, result dataType, safe bool) value {
	build := func(args []value) value { return fromScalar(template, expand(template, args, safe, nil), result) }
	if safe && strings.Contains(template, "?(") {
		return binding(args, build) // or TRY would hide the errors of the arguments too
	}
	for i, arg := range args {
		if uses := strings.Count(template, fmt.Sprint("$", i+1)) + strings.Count(template, fmt.Sprint("#", i+1)); uses > 1 && costly(arg) {
			return binding(args, build)
		}
	}
	if strings.Contains(template, "lambda") && strings.Contains(joined(args, " "), "SELECT") {
		return binding(args, build) // DuckDB allows no subquery in a lambda
	}
	return build(args)
}

func expand(template string, args []value, safe bool, aggregate func(name, args string) string) string {
	return placeholders().ReplaceAllStringFunc(template, func(found string) string {
		switch found[0] {
		case '$':
			return args[found[1]-'1'].sql
		case '#':
			if arg := args[found[1]-'1']; isTemporal(arg.Kind) {
				return "epoch_us(" + arg.sql + ")"
			}
			return "CAST(" + args[found[1]-'1'].sql + " AS VARCHAR)"
		case '@':
			return scalar.SQLName(found[1:], safe)
		case '?':
			if safe {
				return "TRY("
			}
			return "("
		}
		name, inside, _ := strings.Cut(found[:len(found)-1], "{")
		return aggregate(name, expand(inside, args, safe, nil))
	})
}

// fromScalar gives SQL its type. Package scalar returns a time as a number.
func fromScalar(template, sql string, result dataType) value {
	switch {
	case template[0] != '@' || !isTemporal(result.Kind):
		return typed(sql, result)
	case result.Kind == syntax.Timestamp:
		return typed("make_timestamptz("+sql+")", result)
	}
	return typed("make_timestamp("+sql+")", result)
}
