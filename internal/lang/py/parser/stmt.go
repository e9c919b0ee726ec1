package parser

import (
	"slices"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// statements parses up to a token that ends a block, and takes that too.
func (p *parser) statements(end string) (body []Node) {
	for !p.accept(end) {
		if statement := p.compound(); statement != nil {
			body = append(body, statement)
		} else {
			body = append(body, p.simpleLine()...)
		}
	}
	return body
}

// block parses a colon and the statements that belong to it.
func (p *parser) block() []Node {
	line := p.expect(":").line
	if !p.accept(newline) {
		return p.simpleLine()
	}
	p.expectIndent(line)
	return p.statements(dedent)
}

func (p *parser) expectIndent(after int) {
	if !p.accept(indent) {
		panic(indentationError(p.peek().line, "expected an indented block after line "+strconv.Itoa(after)))
	}
}

func (p *parser) optionalBlock(keyword string) []Node {
	if p.accept(keyword) {
		return p.block()
	}
	return nil
}

// compound parses a statement that has a block, or returns nil.
func (p *parser) compound() Node {
	switch pos := p.pos(); {
	case p.accept("if"):
		return p.ifStatement(pos)
	case p.accept("while"):
		return &Loop{Pos: pos, X: p.namedExpression(), Body: p.block(), Else: p.optionalBlock("else")}
	case p.accept("for"):
		return &Loop{pos, p.loopTarget(), p.expressions(), p.block(), p.optionalBlock("else")}
	case p.accept("try"):
		return p.try(pos)
	case p.accept("with"):
		return p.with(pos)
	case p.at("@", "def", "class"):
		return p.definition()
	case p.atWord("match"):
		return p.match()
	}
	return nil
}

func (p *parser) ifStatement(pos Pos) Node {
	defer p.descend()()
	statement := &If{Pos: pos, Test: p.namedExpression(), Body: p.block()}
	if pos := p.pos(); p.accept("elif") {
		statement.Else = []Node{p.ifStatement(pos)}
	} else {
		statement.Else = p.optionalBlock("else")
	}
	return statement
}

func (p *parser) try(pos Pos) Node {
	statement := &Try{Pos: pos, Body: p.block()}
	for p.at("except") {
		if n := len(statement.Handlers); n > 0 && statement.Handlers[n-1].Classes == nil {
			panic(p.errorf("default 'except:' must be last"))
		}
		handler := Handler{Pos: Pos(p.next().line)}
		if p.at("*") {
			panic(Unsupported(handler.Line(), "except*"))
		}
		if !p.at(":") {
			if handler.Classes = p.expression(); p.accept("as") {
				handler.Target = p.name()
			} else if p.at(",") {
				panic(p.errorf("multiple exception types must be parenthesized"))
			}
		}
		handler.Body = p.block()
		statement.Handlers = append(statement.Handlers, handler)
	}
	if statement.Handlers != nil {
		statement.Else = p.optionalBlock("else")
	}
	if statement.Finally = p.optionalBlock("finally"); statement.Finally == nil && statement.Handlers == nil {
		panic(p.errorf("expected 'except' or 'finally' block"))
	}
	return statement
}

func (p *parser) with(pos Pos) Node {
	var items []*With
	item := func() {
		with := &With{Pos: pos, Manager: p.expression()}
		if p.accept("as") {
			with.Target = checkTarget(p.primary(), "assign to")
		}
		items = append(items, with)
	}
	parenthesized := p.at("(") && p.attempt(func() bool {
		p.next()
		p.list(")", item)
		return p.at(":") && items != nil
	})
	if !parenthesized {
		items = nil
		for item(); p.accept(","); {
			item()
		}
	}
	body := p.block()
	for _, with := range slices.Backward(items) {
		with.Body, body = body, []Node{with}
	}
	return body[0]
}

func (p *parser) definition() *Assign {
	defer p.descend()()
	pos := p.pos()
	if p.accept("@") {
		decorator := p.namedExpression()
		p.expect(newline)
		definition := p.definition()
		definition.Pos, definition.Value = pos, &Call{pos, decorator, []Arg{{Value: definition.Value}}}
		return definition
	}
	isClass := p.accept("class")
	if !isClass {
		p.expect("def")
	}
	name := p.name()
	generic := p.at("[")
	if generic && isClass {
		panic(Unsupported(pos.Line(), "a class with type parameters"))
	}
	if isClass {
		class := &Class{Pos: pos, Name: name.ID}
		if p.accept("(") {
			class.Args = p.arguments()
		}
		class.Body = p.block()
		return &Assign{pos, []Node{name}, class}
	}
	p.skipTypeParams()
	p.expect("(")
	params := p.params(")")
	if p.accept("->") {
		p.expression()
	}
	return &Assign{pos, []Node{name}, &Func{pos, name.ID, params, p.block()}}
}

// skipTypeParams passes over the [T] of a function or alias, which only annotations use.
func (p *parser) skipTypeParams() {
	if p.accept("[") {
		p.list("]", func() {
			_ = p.accept("*") || p.accept("**")
			if p.name(); p.accept(":") {
				p.expression()
			}
		})
	}
}

func (p *parser) simpleLine() (body []Node) {
	for {
		body = append(body, p.simple()...)
		if !p.accept(";") || p.at(newline) {
			p.expect(newline)
			return body
		}
	}
}

func (p *parser) simple() []Node {
	optional := func(keyword string) Node {
		if p.accept(keyword) {
			return p.expression()
		}
		return nil
	}
	var statement Node
	switch pos := p.pos(); {
	case p.accept("import"):
		return p.imports(pos)
	case p.accept("from"):
		return p.importFrom(pos)
	case p.Load && p.atWord("load") && p.nameBefore("("):
		return p.load(pos)
	case p.at("pass", "break", "continue"):
		statement = &Keyword{pos, p.next().text}
	case p.accept("return"):
		if statement = (&Return{Pos: pos}); p.atExpression() {
			statement = &Return{pos, p.expressions()}
		}
	case p.accept("raise"):
		if statement = (&Raise{Pos: pos}); p.atExpression() {
			statement = &Raise{pos, p.expression(), optional("from")}
		}
	case p.accept("assert"):
		statement = &Assert{pos, p.expression(), optional(",")}
	case p.accept("del"):
		statement = &Del{pos, checkTarget(p.expressions(), "delete")}
	case p.at("global", "nonlocal"):
		declare := &Declare{pos, p.next().text == "global", []string{p.name().ID}}
		for p.accept(",") {
			declare.Names = append(declare.Names, p.name().ID)
		}
		statement = declare
	case p.atWord("print") && p.tokens[p.index+1].kind != symbolToken:
		panic(p.errorf("Missing parentheses in call to 'print'. Did you mean print(...)?"))
	case p.atWord("type") && p.tokens[p.index+1].kind == nameToken:
		statement = p.typeAlias(pos)
	default:
		statement = p.assignment(pos)
	}
	return []Node{statement}
}

// typeAlias parses `type X = …`. Python evaluates the value only when asked, and we never do.
func (p *parser) typeAlias(pos Pos) Node {
	p.next()
	name := p.name()
	p.skipTypeParams()
	p.expect("=")
	p.expression()
	return &Assign{pos, []Node{name}, &Const{pos, &py.Hint{Name: name.ID}}}
}

func (p *parser) assignment(pos Pos) Node {
	x := p.yieldOrExpressions()
	single := func() Node {
		if is[*Sequence](x) {
			panic(p.errorf("only a single target can be annotated or changed in place"))
		}
		return checkTarget(x, "assign to")
	}
	switch {
	case p.at("="):
		assign := &Assign{Pos: pos, Value: x}
		for p.accept("=") {
			assign.Targets = append(assign.Targets, checkTarget(assign.Value, "assign to"))
			assign.Value = p.yieldOrExpressions()
		}
		return assign
	case p.at("+=", "-=", "*=", "/=", "//=", "%=", "**=", "<<=", ">>=", "&=", "|=", "^=", "@="):
		return &AugAssign{pos, strings.TrimSuffix(p.next().text, "="), single(), p.yieldOrExpressions()}
	case p.accept(":"):
		start := p.peek().start
		assign := &AnnAssign{Pos: pos, Target: single(), Annotation: p.expression()}
		if assign.Text = p.source[start:p.tokens[p.index-1].end]; p.accept("=") {
			assign.Value = p.yieldOrExpressions()
		}
		return assign
	}
	return x
}

func (p *parser) dottedName() string {
	parts := []string{p.name().ID}
	for p.accept(".") {
		parts = append(parts, p.name().ID)
	}
	return strings.Join(parts, ".")
}

// importAs completes an import with its `as` clause, or else with the name that it binds by default.
func (p *parser) importAs(statement *Import, name string) Node {
	if statement.Aliased = p.accept("as"); statement.Aliased {
		name = p.name().ID
	}
	statement.Target = &Name{statement.Pos, name}
	return statement
}

func (p *parser) imports(pos Pos) (body []Node) {
	for ok := true; ok; ok = p.accept(",") {
		module := p.dottedName()
		top, _, _ := strings.Cut(module, ".")
		body = append(body, p.importAs(&Import{Pos: pos, Module: module}, top))
	}
	return body
}

func (p *parser) importFrom(pos Pos) (body []Node) {
	var dots strings.Builder
	for p.at(".", "...") {
		dots.WriteString(p.next().text)
	}
	module := dots.String()
	if module == "" || !p.at("import") {
		module += p.dottedName()
	}
	p.expect("import")
	member := func() {
		name := p.name().ID
		body = append(body, p.importAs(&Import{Pos: pos, Module: module, Member: name}, name))
	}
	switch {
	case p.accept("*"):
		return []Node{&Import{Pos: pos, Module: module, Member: "*"}}
	case p.accept("("):
		if p.list(")", member); body == nil {
			panic(p.errorf("nothing to import"))
		}
	default:
		for member(); p.accept(","); {
			member()
		}
	}
	return body
}

// load parses load("file.star", "name", alias="name").
func (p *parser) load(pos Pos) (body []Node) {
	p.index += 2
	args := p.arguments()
	texts := make([]string, len(args))
	for i, arg := range args {
		constant, _ := arg.Value.(*Const)
		if constant == nil || py.TypeOf(constant.Value) != py.StrType || arg.Name == "**" {
			panic(Errorf(pos.Line(), "the arguments of load() must be string literals"))
		}
		if texts[i] = constant.Value.String(); arg.Name == "" {
			arg.Name = texts[i]
		}
		if i > 0 && !py.IsIdentifier(texts[i]) {
			panic(Errorf(pos.Line(), "load() cannot bind %q, which is not a name", texts[i]))
		}
		body = append(body, &Import{Pos: pos, Module: texts[0], Member: texts[i], Target: &Name{pos, arg.Name}, Load: true})
	}
	if len(body) < 2 {
		panic(Errorf(pos.Line(), `load() needs a file and a name, as in load("helpers.star", "quote")`))
	}
	return body[1:]
}
