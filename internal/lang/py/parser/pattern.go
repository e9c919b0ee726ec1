package parser

// match parses a match statement, or returns nil if match is only a name here.
func (p *parser) match() Node {
	statement := &Match{Pos: p.pos()}
	if !p.attempt(func() bool {
		p.next()
		statement.Subject = p.tuple(p.element)
		return p.accept(":") && p.accept(newline)
	}) {
		return nil
	}
	for p.expectIndent(statement.Line()); !p.accept(dedent); {
		if !p.atWord("case") {
			panic(p.unexpected("'case'"))
		}
		p.next()
		c := Case{Pattern: p.openPattern()}
		if p.accept("if") {
			c.Guard = p.namedExpression()
		}
		c.Body = p.block()
		statement.Cases = append(statement.Cases, c)
	}
	for _, c := range statement.Cases[:len(statement.Cases)-1] {
		if capture, ok := c.Pattern.(*Capture); ok && capture.Pattern == nil && c.Guard == nil {
			panic(Errorf(capture.Line(), "a name or _ matches anything, which makes the remaining patterns unreachable"))
		}
	}
	return statement
}

// openPattern parses a pattern, or a sequence of them without brackets.
func (p *parser) openPattern() Node {
	x := p.tuple(p.itemPattern)
	if tuple, ok := x.(*Sequence); ok {
		return sequencePattern(tuple.Pos, tuple.Items)
	}
	if IsStar(x) {
		panic(p.errorf("a starred pattern must be inside a sequence"))
	}
	return x
}

// IsStar reports whether a pattern is *name.
func IsStar(pattern Node) bool {
	capture, ok := pattern.(*Capture)
	return ok && capture.Star
}

func sequencePattern(pos Pos, items []Node) Node {
	starred := false
	for _, item := range items {
		if starred && IsStar(item) {
			panic(Errorf(pos.Line(), "multiple starred names in sequence pattern"))
		}
		starred = starred || IsStar(item)
	}
	return &SequencePattern{pos, items}
}

func (p *parser) captureTarget() *Name {
	if name := p.name(); name.ID != "_" {
		return name
	}
	return nil
}

func (p *parser) itemPattern() Node {
	if pos := p.pos(); p.accept("*") {
		return &Capture{Pos: pos, Target: p.captureTarget(), Star: true}
	}
	return p.pattern()
}

func (p *parser) pattern() Node {
	pos, pattern := p.pos(), p.closedPattern()
	if p.at("|") {
		or := &OrPattern{pos, []Node{pattern}}
		for p.accept("|") {
			or.Choices = append(or.Choices, p.closedPattern())
		}
		pattern = or
	}
	if p.accept("as") {
		return &Capture{Pos: pos, Pattern: pattern, Target: p.name()}
	}
	return pattern
}

func (p *parser) closedPattern() Node {
	var items []Node
	item := func() { items = append(items, p.itemPattern()) }
	switch pos := p.pos(); {
	case p.accept("["):
		p.list("]", item)
		return sequencePattern(pos, items)
	case p.accept("("):
		p.list(")", item)
		if len(items) == 1 && p.tokens[p.index-2].text != "," && !IsStar(items[0]) {
			return items[0]
		}
		return sequencePattern(pos, items)
	case p.accept("{"):
		return p.mappingPattern(pos)
	case p.peek().kind == nameToken && !p.nameBefore(".") && !p.nameBefore("("):
		return &Capture{Pos: pos, Target: p.captureTarget()}
	default:
		x := p.patternValue()
		if !is[*Const](x) && p.accept("(") {
			return p.classPattern(pos, x)
		}
		return &ValuePattern{pos, x}
	}
}

// patternValue parses a literal or a dotted name.
func (p *parser) patternValue() Node {
	if p.peek().kind != nameToken {
		parse := p.atom
		if p.at("-") {
			parse = p.unary
		}
		if x := parse(); is[*Const](x) {
			return x
		}
		panic(p.errorf("patterns may only match literals and attribute lookups"))
	}
	var x Node = p.name()
	for p.accept(".") {
		x = &Attr{p.pos(), x, p.name().ID}
	}
	return x
}

func (p *parser) mappingPattern(pos Pos) Node {
	mapping := &MappingPattern{Pos: pos}
	p.list("}", func() {
		if mapping.Rest != nil {
			panic(p.unexpected("'}'"))
		}
		if p.accept("**") {
			mapping.Rest = p.name()
			return
		}
		mapping.Keys = append(mapping.Keys, p.patternValue())
		p.expect(":")
		mapping.Values = append(mapping.Values, p.pattern())
	})
	return mapping
}

func (p *parser) classPattern(pos Pos, class Node) Node {
	pattern := &ClassPattern{Pos: pos, Class: class}
	p.list(")", func() {
		var arg Arg
		if p.nameBefore("=") {
			arg.Name = p.next().text
			p.next()
		} else if n := len(pattern.Args); n > 0 && pattern.Args[n-1].Name != "" {
			panic(p.errorf("positional patterns follow keyword patterns"))
		}
		arg.Value = p.pattern()
		pattern.Args = append(pattern.Args, arg)
	})
	return pattern
}
