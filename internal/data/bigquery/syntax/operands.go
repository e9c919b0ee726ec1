package syntax

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/data/lakesql/script"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

func (p *parser) primary() Node {
	p.refuseParameter()
	token, line := p.Peek(0), p.line()
	switch {
	case token.Kind == sqltext.Number:
		return p.number("")
	case token.Kind == sqltext.String:
		return p.text()
	case p.Accept("NULL"):
		return &Literal{Line: line, Kind: Null}
	case p.Accept("TRUE", "FALSE"):
		return &Literal{line, Bool, strings.ToLower(token.Text)}
	case p.seesQuery():
		return &Subquery{Line: line, Query: p.enclosedQuery()}
	case p.Accept("("):
		return p.tuple(line)
	case p.Sees("EXISTS (", "ARRAY ("):
		return &Subquery{Line: line, Kind: strings.ToUpper(p.Next().Text), Query: p.enclosedQuery()}
	case p.Sees("[", "ARRAY"):
		return p.array()
	case p.Sees("STRUCT"):
		return p.structure()
	case p.Accept("CASE"):
		return p.choice(line)
	case p.Accept("CAST (", "SAFE_CAST ("):
		return p.cast(line, !token.Is("CAST"))
	case p.Accept("EXTRACT ("):
		return p.extract(line)
	case p.Sees("INTERVAL"):
		script.Fail(line.At(), "an INTERVAL is supported only in functions such as DATE_ADD, or after + and -")
	case p.Sees("WITH (", "RANGE <"):
		script.Fail(line.At(), "a %s expression is not supported", strings.ToUpper(token.Text))
	case p.Peek(1).Kind == sqltext.String && token.Kind == sqltext.Word && kindNamed(strings.ToUpper(token.Text)) != "":
		return p.typedLiteral(line)
	case p.seesCall():
		return p.function()
	case p.Accept("CURRENT_DATE", "CURRENT_DATETIME", "CURRENT_TIME", "CURRENT_TIMESTAMP"):
		return operator(line, strings.ToUpper(token.Text))
	case !p.seesName():
		p.Expected("an expression")
	}
	return &Name{line, p.name()}
}

func (p *parser) refuseParameter() {
	switch {
	case p.Sees("@ @"):
		script.Fail(p.Line(), "the system variable @@%s is not supported", p.Peek(2).Text)
	case p.Sees("@"):
		script.Fail(p.Line(), "the query parameter @%s is not supported\nwrite {{%[1]s}} for a variable of the flow", p.Peek(1).Text)
	}
}

func (p *parser) number(sign string) Node {
	token := p.Next()
	if strings.ContainsAny(token.Text, ".eE") && !strings.ContainsAny(token.Text, "xX") {
		return &Literal{Line(token.Line), Float, sign + token.Text}
	}
	return &Literal{Line(token.Line), Int, sign + token.Text}
}

// text reads a string, which may be written in several pieces.
func (p *parser) text() *Literal {
	literal, bytes := &Literal{Line: p.line(), Kind: String}, isBytes(p.Peek(0))
	if bytes {
		literal.Kind = Bytes
	}
	for literal.Text = unquote(p.Next()); p.Peek(0).Kind == sqltext.String && isBytes(p.Peek(0)) == bytes; {
		if p.Peek(0).Offset == p.Tokens[p.At-1].End() {
			script.Fail(p.Line(), "syntax error: two strings touch\nBigQuery writes a quote within quotes as \\', and not by doubling it")
		}
		literal.Text += unquote(p.Next())
	}
	return literal
}

func (p *parser) typedLiteral(line Line) Node {
	if p.Accept("JSON") {
		return operator(line, "PARSE_JSON", p.text())
	}
	return &Cast{Line: line, To: p.dataType(), Of: p.text()}
}

func (p *parser) tuple(line Line) Node {
	items := script.List(p.Cursor, func() Item { return Item{Line: p.line(), Value: p.expression()} })
	if p.Expect(")"); len(items) == 1 {
		return items[0].Value
	}
	return &StructOf{Line: line, Items: items}
}

func (p *parser) array() Node {
	array := &ArrayOf{Line: p.line()}
	if p.Sees("ARRAY <") {
		array.Type = new(p.dataType())
	} else {
		p.Accept("ARRAY")
	}
	if p.Expect("["); !p.Sees("]") {
		array.Items = script.List(p.Cursor, p.expression)
	}
	p.Expect("]")
	return array
}

func (p *parser) structure() Node {
	s := &StructOf{Line: p.line()}
	if p.Sees("STRUCT <") {
		s.Type = new(p.dataType())
	} else {
		p.Next()
	}
	s.Items = script.Enclosed(p.Cursor, func() Item {
		item := Item{Line: p.line(), Value: p.expression()}
		if p.Accept("AS") {
			item.Alias = p.name()
		} else {
			item.Alias = ImplicitName(item.Value)
		}
		return item
	})
	if len(s.Items) == 0 {
		script.Fail(s.At(), "a STRUCT with no fields is not supported")
	}
	return s
}

// ImplicitName is the name that an expression gives its column, or "".
func ImplicitName(value Node) string {
	switch value := value.(type) {
	case *Name:
		return value.Name
	case *Member:
		return value.Name
	}
	return ""
}

func (p *parser) choice(line Line) Node {
	choice := &Case{Line: line}
	if !p.Sees("WHEN") {
		choice.Value = p.expression()
	}
	for p.Sees("WHEN") || choice.Whens == nil {
		p.Expect("WHEN")
		choice.Whens = append(choice.Whens, p.expression())
		p.Expect("THEN")
		choice.Thens = append(choice.Thens, p.expression())
	}
	if choice.Else = (&Literal{Line: line, Kind: Null}); p.Accept("ELSE") {
		choice.Else = p.expression()
	}
	p.Expect("END")
	return choice
}

func (p *parser) cast(line Line, safe bool) Node {
	cast := &Cast{Line: line, Safe: safe, Of: p.expression()}
	p.Expect("AS")
	switch cast.To = p.dataType(); {
	case p.Sees("FORMAT"):
		script.Fail(p.Line(), "CAST … FORMAT is not supported\nuse FORMAT_DATE, PARSE_DATE or FORMAT")
	case cast.To.Size > 0 && cast.To.Kind != BigNumeric:
		script.Fail(line.At(), "CAST takes no type with a size: write %s alone", cast.To.Kind)
	}
	p.Expect(")")
	return cast
}

func (p *parser) extract(line Line) Node {
	part := p.keyword()
	p.Expect("FROM")
	call := operator(line, "EXTRACT", part, p.expression())
	if p.Accept("AT TIME ZONE") {
		call.Args = append(call.Args, p.expression())
	}
	p.Expect(")")
	if name := strings.ToUpper(part.Name); name == "DATE" || name == "TIME" || name == "DATETIME" {
		call.Name, call.Args = name, call.Args[1:]
	}
	return p.call(call)
}

// seesCall reports whether a function's name, which may have dots, comes next.
func (p *parser) seesCall() bool {
	if !p.seesName() && !p.Sees("IF", "LEFT", "RIGHT", "GROUPING", "COLLATE", "RANGE") {
		return false
	}
	n := 1
	for p.Peek(n).Is(".") {
		n += 2
	}
	return p.Peek(n).Is("(")
}

func (p *parser) function() Node {
	call := &Call{Line: p.line(), Safe: p.Accept("SAFE ."), Name: p.anyName()}
	for p.Accept(".") {
		call.Name += "." + p.anyName()
	}
	if !strings.Contains(call.Name, ".") {
		call.Name = strings.ToUpper(call.Name)
	}
	p.Expect("(")
	call.Distinct = p.Accept("DISTINCT")
	if star := call.Name == "COUNT" && !call.Distinct && p.Accept("*"); !star && !p.Sees(")") {
		call.Args = slices.Concat(script.List(p.Cursor, func() []Node { return p.argument(call) })...)
	}
	call.IgnoreNulls, call.RespectNulls = p.Accept("IGNORE NULLS"), p.Accept("RESPECT NULLS")
	if having := p.Which("HAVING MAX", "HAVING MIN"); having != "" {
		if call.Name != "ANY_VALUE" {
			script.Fail(call.At(), "%s is supported only in ANY_VALUE", having)
		}
		call.Name, call.Args = having[len("HAVING "):]+"_BY", append(call.Args, p.expression())
	}
	if call.OrderBy = p.orderBy(); p.Accept("LIMIT") {
		call.Limit = p.expression()
	}
	if p.Expect(")"); p.Accept("OVER") {
		call.Over = p.window()
	}
	return p.call(call)
}

func (p *parser) argument(call *Call) []Node {
	switch {
	case p.Peek(1).Is("=>"):
		script.Fail(p.Line(), "the named argument %s of %s is not supported", p.Peek(0).Text, call.Name)
	case p.Peek(1).Is("->"):
		script.Fail(p.Line(), "a lambda, as in %s, is not supported", call.Name)
	case p.Sees("INTERVAL"):
		return p.interval()
	case p.Sees("WEEK ("):
		return []Node{p.keyword()}
	}
	return []Node{p.expression()}
}

// call notes a call, for the list of functions to be checked against.
func (p *parser) call(call *Call) Node {
	p.script.Calls = append(p.script.Calls, call)
	return call
}
