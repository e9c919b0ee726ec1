package syntax

import (
	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

func (p *parser) expression() Node {
	defer p.descend()()
	return p.chain("OR", func() Node { return p.chain("AND", p.negation) })
}

func operator(line Line, name string, args ...Node) *Call {
	return &Call{Line: line, Name: name, Args: args}
}

// chain keeps a run of ANDs or ORs flat, since generated ones can be long.
func (p *parser) chain(word string, operand func() Node) Node {
	call := operator(p.line(), word, operand())
	for p.Accept(word) {
		call.Args = append(call.Args, operand())
	}
	if len(call.Args) == 1 {
		return call.Args[0]
	}
	return call
}

func (p *parser) negation() Node {
	if line := p.line(); p.Accept("NOT") {
		defer p.descend()()
		return operator(line, "NOT", p.negation())
	}
	return p.comparison()
}

func (p *parser) comparison() Node {
	left := p.binary(0)
	line, negated := p.line(), p.Sees("NOT LIKE", "NOT IN", "NOT BETWEEN", "IS NOT", "!=", "<>")
	var test Node
	switch word := p.Which("=", "!=", "<>", "<", "<=", ">", ">=", "LIKE", "NOT LIKE", "IN", "NOT IN", "BETWEEN", "NOT BETWEEN", "IS NOT", "IS"); word {
	case "":
		return left
	case "!=", "<>":
		test = operator(line, "=", left, p.binary(0))
	case "LIKE", "NOT LIKE":
		test = p.like(line, left)
	case "IN", "NOT IN":
		test = p.in(line, left)
	case "BETWEEN", "NOT BETWEEN":
		low := p.binary(0)
		p.Expect("AND")
		test = operator(line, "BETWEEN", left, low, p.binary(0))
	case "IS", "IS NOT":
		if what := p.Expect("NULL", "TRUE", "FALSE", "UNKNOWN", "DISTINCT FROM"); what == "DISTINCT FROM" {
			test = operator(line, "IS "+what, left, p.binary(0))
		} else {
			test = operator(line, "IS "+what, left)
		}
	default:
		test = operator(line, word, left, p.binary(0))
	}
	if negated {
		return operator(line, "NOT", test)
	}
	return test
}

func (p *parser) like(line Line, value Node) Node {
	quantifier := p.Which("ANY", "SOME", "ALL")
	if quantifier == "" {
		return operator(line, "LIKE", value, p.binary(0))
	}
	if p.Tokens[max(0, p.At-3)].Is("NOT") || !p.Sees("(") || p.Sees("( )") || p.seesQuery() {
		script.Fail(line.At(), "LIKE %s is supported only before a list of patterns, and without NOT", quantifier)
	}
	tests := script.Enclosed(p.Cursor, func() Node { return operator(line, "LIKE", value, p.expression()) })
	if quantifier == "ALL" {
		return operator(line, "AND", tests...)
	}
	return operator(line, "OR", tests...)
}

func (p *parser) in(line Line, value Node) Node {
	switch {
	case p.Accept("UNNEST ("):
		array := p.expression()
		p.Expect(")")
		return operator(line, "IN UNNEST", value, array)
	case p.seesQuery():
		return &Subquery{line, "IN", value, p.enclosedQuery()}
	}
	p.Expect("(")
	list := script.List(p.Cursor, p.expression)
	p.Expect(")")
	return operator(line, "IN", append([]Node{value}, list...)...)
}

// binary reads the operators from a level of precedence up.
func (p *parser) binary(level int) Node {
	levels := [...][]string{{"|"}, {"^"}, {"&"}, {"< <", "> >"}, {"+", "-"}, {"*", "/", "||"}}
	if level == len(levels) {
		return p.unary()
	}
	defer func(depth int) { p.depth = depth }(p.depth)
	for left := p.binary(level + 1); ; p.deepen() {
		line := p.line()
		if p.Sees("| >") {
			return left
		}
		switch symbol := p.Which(levels[level]...); {
		case symbol == "":
			return left
		case (symbol == "+" || symbol == "-") && p.Sees("INTERVAL"):
			left = p.call(operator(line, symbol+" INTERVAL", append([]Node{left}, p.interval()...)...))
		case len(symbol) == len("< <"):
			left = operator(line, symbol[:1]+symbol[2:], left, p.binary(level+1))
		default:
			left = operator(line, symbol, left, p.binary(level+1))
		}
	}
}

func (p *parser) unary() Node {
	line := p.line()
	sign := p.Which("-", "+", "~")
	switch {
	case sign == "":
		return p.postfix()
	case sign == "-" && p.Peek(0).Kind == sqltext.Number:
		return p.number(sign)
	}
	defer p.descend()()
	return operator(line, sign, p.unary())
}

func (p *parser) postfix() Node {
	defer func(depth int) { p.depth = depth }(p.depth)
	for value := p.primary(); ; p.deepen() {
		switch line := p.line(); {
		case p.Sees(". *"):
			return value
		case p.Accept("."):
			value = &Member{line, value, p.anyName()}
		case p.Accept("["):
			if mode := p.Which("OFFSET (", "ORDINAL (", "SAFE_OFFSET (", "SAFE_ORDINAL ("); mode != "" {
				value = operator(line, "["+mode[:len(mode)-len(" (")]+"]", value, p.expression())
				p.Expect(")")
			} else {
				value = operator(line, "[]", value, p.expression())
			}
			p.Expect("]")
		default:
			return value
		}
	}
}

// interval reads INTERVAL n UNIT as two arguments.
func (p *parser) interval() []Node {
	p.Expect("INTERVAL")
	count, unit := p.expression(), p.keyword()
	if literal, ok := count.(*Literal); ok && literal.Kind == String {
		literal.Kind = Int
	}
	if p.Sees("TO") {
		script.Fail(p.Line(), "INTERVAL … TO … is not supported")
	}
	return []Node{count, unit}
}

// keyword reads a part of a date.
func (p *parser) keyword() *Name {
	part := &Name{p.line(), p.name()}
	if p.Accept("(") {
		part.Name += "(" + p.name() + p.Expect(")")
	}
	return part
}
