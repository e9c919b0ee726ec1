package frame

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// query evaluates the expression of DataFrame.query as it reads it. The language is Python's, except
// that & and | bind as loosely as and and or, a name is a column, and @name is a variable.
type query struct {
	t      *py.Thread
	frame  *Frame
	text   string
	tokens []string
	given  py.Value // local_dict
	caller py.CallSite
}

var (
	queryToken = pytime.Pattern("`[^`]*`" + `|r?'(?:[^'\\]|\\.)*'|r?"(?:[^"\\]|\\.)*"|\d[\d_]*\.?\d*(?:[eE][+-]?\d+)?|\.\d+|@?[\pL_][\pL\pN_]*|\*\*|//|[=!<>]=|\S`)

	assignment             = pytime.Pattern(`^\s*([\pL_][\pL\pN_]*)\s*=([^=].*)`)
	undefinedVariableError = py.NewException("pandas.errors.UndefinedVariableError", py.NameError)
)

func (q *query) unsupported() *py.Exception { return py.Unsupported("the expression %q", q.text) }

func (q *query) next() string {
	if len(q.tokens) == 0 {
		panic(q.unsupported())
	}
	token := q.tokens[0]
	q.tokens = q.tokens[1:]
	return token
}

func (q *query) accept(tokens ...string) bool {
	found := len(q.tokens) > 0 && slices.Contains(tokens, q.tokens[0])
	if found {
		q.next()
	}
	return found
}

func (q *query) acceptOp(ops ...py.Op) (py.Op, bool) {
	for _, op := range ops {
		if q.accept(op.String()) {
			return op, true
		}
	}
	return 0, false
}

func (q *query) disjunction() py.Value {
	defer q.t.Descend()()
	v := q.conjunction()
	for q.accept("or", "|") {
		v = q.t.Binary(py.Or, v, q.conjunction())
	}
	return v
}

func (q *query) conjunction() py.Value {
	v := q.negation()
	for q.accept("and", "&") {
		v = q.t.Binary(py.And, v, q.negation())
	}
	return v
}

func (q *query) negation() py.Value {
	defer q.t.Descend()()
	if q.accept("not") {
		return q.t.Unary(py.Invert, q.negation())
	}
	left := q.sum()
	var chain py.Value
	for {
		op, compares := q.acceptOp(py.Eq, py.Ne, py.Lt, py.Le, py.Gt, py.Ge)
		if !compares {
			if op = py.Eq; q.accept("not") {
				op = py.Ne
			}
			if !q.accept("in") {
				return nameOr(chain, left)
			}
		}
		right := q.sum()
		if holds := q.compare(op, left, right, !compares); chain == nil {
			chain = holds
		} else {
			chain = q.t.Binary(py.And, chain, holds)
		}
		left = right
	}
}

// compare treats equality with a list as membership.
func (q *query) compare(op py.Op, left, right py.Value, member bool) py.Value {
	_, isSeries := left.(*Series)
	if !isSeries && py.IsInstance(right, seriesType) {
		op, left, right = op.Swapped(), right, left
	} else if !isSeries {
		panic(q.unsupported())
	}
	if _, number := right.(py.Int); number && ColumnOf(left).Type.Kind == column.DateTime {
		right = py.Str(q.t.Str(right)) // 20240315
	}
	if !member && (op != py.Eq && op != py.Ne || !py.IsInstance(right, py.ListType)) {
		return q.t.Compare(op, left, right)
	}
	found := q.t.CallMethod(left, "isin", py.NewList(itemsOf(q.t, right)...))
	if op == py.Ne {
		return q.t.Unary(py.Invert, found)
	}
	return found
}

func (q *query) chain(operand func() py.Value, ops ...py.Op) py.Value {
	v := operand()
	for op, ok := q.acceptOp(ops...); ok; op, ok = q.acceptOp(ops...) {
		v = q.t.Binary(op, v, operand())
	}
	return v
}

func (q *query) sum() py.Value {
	return q.chain(func() py.Value { return q.chain(q.factor, py.Mul, py.Div, py.FloorDiv, py.Mod) }, py.Add, py.Sub)
}

func (q *query) factor() py.Value {
	defer q.t.Descend()()
	for symbol, op := range map[string]py.Op{"-": py.Neg, "+": py.Pos, "~": py.Invert} {
		if q.accept(symbol) {
			return q.t.Unary(op, q.factor())
		}
	}
	for v := q.atom(); ; {
		switch {
		case q.accept("."):
			v = q.t.GetAttr(v, q.next())
		case q.accept("("):
			args, keywords := q.items(")")
			v = q.t.CallKw(v, args, keywords)
		case q.accept("["):
			if v = q.t.GetItem(v, q.disjunction()); !q.accept("]") {
				panic(q.unsupported())
			}
		case q.accept("**"):
			return q.t.Binary(py.Pow, v, q.factor())
		default:
			return v
		}
	}
}

// items reads arguments, or the items of a list, up to a closing bracket.
func (q *query) items(end string) (args []py.Value, keywords []py.Keyword) {
	for !q.accept(end) {
		if len(q.tokens) > 1 && q.tokens[1] == "=" {
			name, _ := q.next(), q.next()
			keywords = append(keywords, py.Keyword{Name: name, Value: q.disjunction()})
		} else {
			args = append(args, q.disjunction())
		}
		if !q.accept(",") && (len(q.tokens) == 0 || q.tokens[0] != end) {
			panic(q.unsupported())
		}
	}
	return args, keywords
}

func (q *query) atom() py.Value {
	t, token := q.t, q.next()
	constant := map[string]py.Value{"True": py.True, "False": py.False, "None": py.None}[token]
	switch last := token[len(token)-1]; {
	case constant != nil:
		return constant
	case token == "(" || token == "[":
		rest := q.tokens
		items, keywords := q.items(map[string]string{"(": ")", "[": "]"}[token])
		if read := len(rest) - len(q.tokens); keywords != nil {
			panic(q.unsupported())
		} else if token == "(" && len(items) == 1 && rest[read-2] != "," {
			return items[0]
		}
		return py.NewList(items...)
	case len(token) > 1 && (last == '\'' || last == '"'):
		return t.CallMethod(t.Import("ast"), "literal_eval", py.Str(token))
	case token == "abs" && len(q.tokens) > 0 && q.tokens[0] == "(":
		return t.GetAttr(t.Import("builtins"), token)
	case len(token) > 1 && token[0] == '@':
		if !py.IsNone(q.given) {
			return t.GetItem(q.given, py.Str(token[1:]))
		}
		if q.caller.Variable != nil && q.caller.Variable(token[1:]) != nil {
			return q.caller.Variable(token[1:])
		}
		panic(py.Unsupported("%s, which is not a local or global variable here,", token))
	case strings.Trim(token, "0123456789_") == "":
		return t.Call(py.IntType, py.Str(token))
	case len(token) > 1 && strings.ContainsAny(token[:1], "0123456789."):
		return t.Call(py.FloatType, py.Str(token))
	}
	return q.column(py.Str(strings.Trim(token, "`")))
}

func (q *query) column(name py.Str) py.Value {
	switch f := q.frame; {
	case f.columns.Contains(q.t, name):
		return f.GetItem(q.t, name)
	case f.index.levelNamed(q.t, name) >= 0:
		return &Series{index: f.index, col: f.key(q.t, name), name: name}
	case name == "index":
		return f.index.series()
	case len(q.tokens) > 0 && (q.tokens[0] == "(" || q.tokens[0] == "="), !q.t.Truth(q.t.CallMethod(name, "isidentifier")),
		slices.Contains([]py.Str{"inf", "Inf", "Timestamp", "datetime", "list", "tuple", "columns", "lambda"}, name):
		panic(q.unsupported())
	}
	panic(undefinedVariableError.Errorf("name '%s' is not defined", string(name)))
}

// evaluate takes the arguments expr, inplace, engine and local_dict.
func (f *Frame) evaluate(t *py.Thread, a py.Args) py.Value {
	q := &query{t: t, frame: f, text: arg.Str(a[0]), given: a[3], caller: *py.State[py.CallSite](t)}
	if q.tokens = queryToken().FindAllString(q.text, -1); len(q.tokens) == 0 {
		panic(py.ValueError.Errorf("expr cannot be an empty string"))
	}
	v := q.disjunction()
	if len(q.tokens) > 0 || strings.Contains(strings.TrimSpace(q.text), "\n") {
		panic(q.unsupported())
	}
	return v
}

func defineQuery(d py.Table[*Frame]) {
	d.Method("query(expr, *, inplace=False, engine=None, local_dict=None)", func(t *py.Thread, f *Frame, a py.Args) py.Value {
		mask := f.evaluate(t, a)
		if asMask(t, mask) == nil {
			panic(py.Unsupported("a query that does not give True or False for each row"))
		}
		return finish(t, f, f.GetItem(t, mask).(*Frame), a[1])
	})
	d.Method("eval(expr, *, inplace=False, engine=None, local_dict=None)", func(t *py.Thread, f *Frame, a py.Args) py.Value {
		if !t.Truth(a[1]) && !assignment().MatchString(arg.Str(a[0])) {
			return f.evaluate(t, a)
		}
		result := f.shallow()
		for line := range strings.Lines(strings.TrimSpace(arg.Str(a[0]))) {
			parts := assignment().FindStringSubmatch(line)
			if parts == nil {
				panic(py.Unsupported("the line %q, which assigns nothing,", line))
			}
			result.SetItem(t, py.Str(parts[1]), result.evaluate(t, append(py.Args{py.Str(parts[2])}, a[1:]...)))
		}
		return finish(t, f, result, a[1])
	})
}
