package parser

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

func (p *parser) atExpression() bool {
	return p.peek().kind != symbolToken ||
		p.at("(", "[", "{", "-", "+", "~", "*", "...", "not", "lambda", "None", "True", "False", "await", fstringStart)
}

// tuple parses one item, or several with commas and no brackets.
func (p *parser) tuple(item func() Node) Node {
	pos, first := p.pos(), item()
	if !p.at(",") {
		return first
	}
	items := []Node{first}
	for p.accept(",") && p.atExpression() {
		items = append(items, item())
	}
	return &Sequence{pos, TupleKind, items}
}

func (p *parser) starredOr(item func() Node) Node {
	if pos := p.pos(); p.accept("*") {
		return &Starred{pos, p.binary(orLevel)}
	}
	return item()
}

func (p *parser) expressions() Node { return p.tuple(func() Node { return p.starredOr(p.expression) }) }
func (p *parser) element() Node     { return p.starredOr(p.namedExpression) }

func (p *parser) yieldOrExpressions() Node {
	pos := p.pos()
	switch {
	case !p.accept("yield"):
		return p.expressions()
	case p.accept("from"):
		return &Yield{pos, p.expression(), true}
	case p.atExpression():
		return &Yield{pos, p.expressions(), false}
	}
	return &Yield{Pos: pos}
}

func (p *parser) namedExpression() Node {
	if !p.nameBefore(":=") {
		return p.expression()
	}
	target := p.name()
	p.next()
	return &Walrus{target.Pos, target, p.expression()}
}

func (p *parser) expression() Node {
	defer p.descend()()
	pos := p.pos()
	if p.accept("lambda") {
		params := p.params(":")
		return &Func{pos, "<lambda>", params, []Node{&Return{p.pos(), p.expression()}}}
	}
	x := p.disjunction()
	if !p.accept("if") {
		return x
	}
	test := p.disjunction()
	p.expect("else")
	return &Conditional{pos, test, x, p.expression()}
}

func (p *parser) disjunction() Node {
	return p.chain("or", func() Node { return p.chain("and", p.negation) })
}

func (p *parser) chain(op string, operand func() Node) Node {
	pos, x := p.pos(), operand()
	for p.accept(op) {
		x = &Binary{pos, op, x, operand()}
	}
	return x
}

func (p *parser) negation() Node {
	if pos := p.pos(); p.accept("not") {
		defer p.descend()()
		return &Unary{pos, "not", p.negation()}
	}
	chain := &Compare{Pos: p.pos(), Operands: []Node{p.binary(orLevel)}}
	for p.at("==", "!=", "<", "<=", ">", ">=", "in", "is", "not") {
		op := p.next().text
		if op == "not" {
			op += " " + p.expect("in").text
		} else if op == "is" && p.accept("not") {
			op = "is not"
		}
		chain.Ops, chain.Operands = append(chain.Ops, op), append(chain.Operands, p.binary(orLevel))
	}
	if chain.Ops == nil {
		return chain.Operands[0]
	}
	return chain
}

// orLevel is the precedence of |, the weakest arithmetic operator.
const orLevel = 1

func precedence(t token) int {
	switch t.text {
	case "|":
		return orLevel
	case "^":
		return 2
	case "&":
		return 3
	case "<<", ">>":
		return 4
	case "+", "-":
		return 5
	case "*", "/", "//", "%", "@":
		return 6
	}
	return 0
}

// binary parses the operators whose precedence is at least level.
func (p *parser) binary(level int) Node {
	x := p.unary()
	for precedence(p.peek()) >= level {
		op := p.next()
		x = &Binary{Pos(op.line), op.text, x, p.binary(precedence(op) + 1)}
	}
	return x
}

func (p *parser) unary() Node {
	defer p.descend()()
	pos := p.pos()
	if p.at("-", "+", "~") {
		op, x := p.next().text, p.unary()
		if constant, ok := x.(*Const); ok && op == "-" {
			if number, ok := constant.Value.(py.UnaryOperand); ok {
				return &Const{pos, number.Unary(nil, py.Neg)}
			}
		}
		return &Unary{pos, op, x}
	}
	x := p.primary()
	if p.accept("**") {
		return &Binary{pos, "**", x, p.unary()}
	}
	return x
}

func (p *parser) primary() Node {
	for x := p.atom(); ; {
		switch pos := p.pos(); {
		case p.accept("."):
			name := p.name()
			x = &Attr{name.Pos, x, name.ID}
		case p.accept("("):
			x = &Call{pos, x, p.arguments()}
		case p.accept("["):
			x = &Index{pos, x, p.subscript()}
		default:
			return x
		}
	}
}

func (p *parser) subscript() Node {
	key := &Sequence{Pos: p.pos()}
	if p.at("]") {
		panic(p.unexpected("an index"))
	}
	several := false
	p.list("]", func() {
		key.Items = append(key.Items, p.starredOr(p.slice))
		several = several || p.at(",") || is[*Starred](key.Items[0])
	})
	if several {
		return key
	}
	return key.Items[0]
}

func is[T Node](n Node) bool {
	_, ok := n.(T)
	return ok
}

func (p *parser) slice() Node {
	optional := func() Node {
		if p.at(":", ",", "]") {
			return nil
		}
		return p.expression()
	}
	slice := &Slice{Pos: p.pos()}
	if !p.at(":") {
		slice.Start = p.namedExpression()
	}
	if !p.accept(":") {
		return slice.Start
	}
	if slice.Stop = optional(); p.accept(":") {
		slice.Step = optional()
	}
	return slice
}

// arguments parses what follows the ( of a call.
func (p *parser) arguments() (args []Arg) {
	named := map[string]bool{}
	p.list(")", func() {
		var arg Arg
		switch pos := p.pos(); {
		case p.accept("**"):
			arg = Arg{"**", p.expression()}
		case p.accept("*"):
			arg.Value = &Starred{pos, p.expression()}
		case p.nameBefore("="):
			if arg.Name = p.next().text; named[arg.Name] {
				panic(p.errorf("keyword argument repeated: %s", arg.Name))
			}
			p.next()
			arg.Value = p.expression()
		case len(named) > 0:
			panic(p.errorf("positional argument follows keyword argument"))
		default:
			if arg.Value = p.namedExpression(); p.at("for") {
				if arg.Value = p.comprehension(pos, GeneratorKind, nil, arg.Value); len(args) > 0 || !p.at(")") {
					panic(p.errorf("Generator expression must be parenthesized"))
				}
			}
		}
		if args = append(args, arg); arg.Name != "" {
			named[arg.Name] = true
		}
	})
	return args
}

func (p *parser) atom() Node {
	pos := p.pos()
	switch {
	case p.peek().kind == nameToken:
		return p.name()
	case p.peek().kind == numberToken:
		return &Const{pos, p.next().value}
	case p.peek().kind == stringToken || p.at(fstringStart):
		return p.strings()
	case p.accept("None"):
		return &Const{pos, py.None}
	case p.at("True", "False"):
		return &Const{pos, py.Bool(p.next().text == "True")}
	case p.accept("..."):
		return &Const{pos, py.Ellipsis}
	case p.accept("("):
		return p.parenthesized(pos)
	case p.accept("["):
		if p.accept("]") {
			return &Sequence{pos, ListKind, nil}
		}
		return p.display(pos, ListKind, p.element(), "]")
	case p.accept("{"):
		return p.braces(pos)
	}
	panic(p.unexpected("an expression"))
}

func (p *parser) parenthesized(pos Pos) Node {
	if p.accept(")") {
		return &Sequence{pos, TupleKind, nil}
	}
	if p.at("yield") {
		x := p.yieldOrExpressions()
		p.expect(")")
		return x
	}
	first := p.element()
	if p.accept(")") {
		return first
	}
	return p.display(pos, TupleKind, first, ")")
}

// display parses what follows the first item of a tuple, list, set or comprehension.
func (p *parser) display(pos Pos, kind Kind, first Node, closer string) Node {
	if p.at("for") {
		if kind == TupleKind {
			kind = GeneratorKind
		}
		x := p.comprehension(pos, kind, nil, first)
		p.expect(closer)
		return x
	}
	sequence := &Sequence{pos, kind, nil}
	p.list(closer, func() { sequence.Items = append(sequence.Items, p.afterFirst(&first, p.element)) })
	if first != nil { // the closer came at once
		sequence.Items = []Node{first}
	}
	return sequence
}

// afterFirst gives an item that was already parsed, once, and then parses further ones.
func (p *parser) afterFirst(first *Node, parse func() Node) Node {
	if item := *first; item != nil {
		*first = nil
		return item
	}
	return parse()
}

func (p *parser) braces(pos Pos) Node {
	var first Node
	if !p.at("}", "**") {
		if first = p.element(); !p.at(":") {
			return p.display(pos, SetKind, first, "}")
		}
	}
	dict := &Dict{Pos: pos}
	var result Node = dict
	p.list("}", func() {
		if first == nil && p.accept("**") {
			dict.Keys, dict.Values = append(dict.Keys, nil), append(dict.Values, p.binary(orLevel))
			return
		}
		key := p.afterFirst(&first, p.expression)
		p.expect(":")
		dict.Keys, dict.Values = append(dict.Keys, key), append(dict.Values, p.expression())
		if len(dict.Keys) == 1 && p.at("for") {
			if result = p.comprehension(pos, DictKind, key, dict.Values[0]); !p.at("}") {
				panic(p.unexpected("'}'"))
			}
		}
	})
	return result
}

func (p *parser) comprehension(pos Pos, kind Kind, key, item Node) Node {
	x := &Comprehension{Pos: pos, Kind: kind, Key: key, Item: item}
	for p.accept("for") {
		clause := Clause{Target: p.loopTarget(), Iterable: p.disjunction()}
		for p.accept("if") {
			clause.Conditions = append(clause.Conditions, p.disjunction())
		}
		if x.Clauses = append(x.Clauses, clause); len(x.Clauses) > maxIndents {
			panic(tooDeep(pos.Line()))
		}
	}
	return x
}

// loopTarget parses `targets in`.
func (p *parser) loopTarget() Node {
	target := checkTarget(p.tuple(func() Node { return p.starredOr(p.primary) }), "assign to")
	p.expect("in")
	return target
}

// checkTarget returns x if it can be assigned to or deleted.
func checkTarget(x Node, verb string) Node {
	switch x := x.(type) {
	case *Name, *Attr, *Index:
		return x
	case *Sequence:
		stars := 0
		for _, item := range x.Items {
			if starred, ok := item.(*Starred); ok && verb != "delete" {
				item, stars = starred.X, stars+1
			}
			checkTarget(item, verb)
		}
		if stars > 1 {
			panic(Errorf(x.Line(), "multiple starred expressions in assignment"))
		}
		if x.Kind != SetKind {
			return x
		}
	}
	panic(Errorf(x.Line(), "cannot %s this expression", verb))
}

// params parses parameters up to a closing symbol. Those of a def may have annotations.
func (p *parser) params(closer string) (params []Param) {
	const maxParams = 255
	kind, optional := py.Positional, false
	p.list(closer, func() {
		param := Param{Kind: kind}
		switch {
		case len(params) > 0 && params[len(params)-1].Kind == py.VarKeywords:
			panic(p.errorf("arguments cannot follow var-keyword argument"))
		case len(params) == maxParams:
			panic(Unsupported(p.peek().line, "a function with more than 255 parameters"))
		case kind == py.Positional && len(params) > 0 && p.accept("/"):
			for i := range params {
				params[i].Kind = py.PositionalOnly
			}
			return
		case p.accept("**"):
			param.Kind = py.VarKeywords
		case kind == py.Positional && p.accept("*"):
			if param.Kind, kind = py.VarArgs, py.KeywordOnly; p.at(",") {
				return
			}
		}
		param.Name = p.name().ID
		if slices.ContainsFunc(params, func(other Param) bool { return other.Name == param.Name }) {
			panic(p.errorf("duplicate argument '%s' in function definition", param.Name))
		}
		if closer == ")" && p.accept(":") {
			p.starredOr(p.expression)
		}
		if param.Kind == kind && p.accept("=") {
			param.Default, optional = p.expression(), true
		} else if optional && param.Kind == py.Positional {
			panic(p.errorf("parameter without a default follows parameter with a default"))
		}
		params = append(params, param)
	})
	return params
}
