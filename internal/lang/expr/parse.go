package expr

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Parse reads an expression that has no leading @. It also checks the name of each function, and how many arguments it has.
func Parse(source string) (*Expr, error) {
	if len(source) > maxSource {
		return nil, errors.New("the expression is longer than the limit of 64 KiB")
	}
	p := &parser{source: source}
	root, err := p.expression(0)
	if err == nil && p.rest() != "" {
		err = p.expected("the end of the expression")
	}
	if err != nil {
		return nil, err
	}
	return &Expr{root}, nil
}

type parser struct {
	source string
	at     int
}

// rest skips white space, and gives what is still to read.
func (p *parser) rest() string {
	rest := strings.TrimLeftFunc(p.source[p.at:], unicode.IsSpace)
	p.at = len(p.source) - len(rest)
	return rest
}

func (p *parser) take(token string) bool {
	found := strings.HasPrefix(p.rest(), token)
	if found {
		p.at += len(token)
	}
	return found
}

func (p *parser) takeWhile(accept func(rune) bool) string {
	rest := p.rest()
	size := len(rest) - len(strings.TrimLeftFunc(rest, accept))
	p.at += size
	return rest[:size]
}

func inName(r rune) bool { return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func (p *parser) errorf(at int, format string, args ...any) error {
	return fmt.Errorf("%s: at character %d: %w", clip("@"+p.source), utf8.RuneCountInString(p.source[:at])+2, fmt.Errorf(format, args...))
}

// syntaxHints answer what people bring from other languages.
var syntaxHints = [][2]string{
	{`"‘’“”`, "texts take plain single quotes, as in 'abc'"},
	{"@", "inside an expression, call a function without @"},
	{"{", "write a variable as variables('Name'), and an object as json('{…}')"},
	{"+-*/%", "there are no operators: use add, sub, mul, div, mod or concat, and ['a-b'] for such a property"},
	{"=<>!&|", "there are no operators: use equals, less, greater, not, and, or"},
}

func (p *parser) expected(what string) error {
	if p.rest() == "" {
		return p.errorf(p.at, "expected %s, but the expression ends", what)
	}
	found, _ := utf8.DecodeRuneInString(p.rest())
	for _, hint := range syntaxHints {
		if strings.ContainsRune(hint[0], found) {
			return p.errorf(p.at, "unexpected %c; %s", found, hint[1])
		}
	}
	return p.errorf(p.at, "expected %s, not %q", what, found)
}

// expression reads an operand and the properties and indexes that follow it.
func (p *parser) expression(depth int) (node, error) {
	if depth > maxDepth {
		return nil, p.errorf(p.at, "the expression is nested deeper than the limit of %d", maxDepth)
	}
	start := len(p.source) - len(p.rest())
	operand, err := p.operand(depth)
	if err != nil {
		return nil, err
	}
	result := &path{base: operand}
	for {
		end := p.at
		next := step{of: p.source[start:end], optional: p.take("?")}
		switch {
		case p.take("."):
			name := p.takeWhile(inName)
			if name == "" {
				return nil, p.expected("the name of a property")
			}
			next.key = literal{name}
		case p.take("["):
			if next.key, err = p.expression(depth + 1); err != nil {
				return nil, err
			}
			if !p.take("]") {
				return nil, p.expected("]")
			}
		case next.optional:
			return nil, p.expected(". or [ after ?")
		case result.steps != nil:
			return result, nil
		case isCall(operand, "pipeline"):
			return nil, p.errorf(start, "pipeline() needs a property, as in pipeline().parameters.name or pipeline().RunId")
		default:
			return operand, nil
		}
		result.steps = append(result.steps, next)
	}
}

var keywords = map[string]any{"true": true, "false": false, "null": nil}

func (p *parser) operand(depth int) (node, error) {
	rest := p.rest()
	start := p.at
	if p.take("'") {
		return p.text(start)
	}
	if p.take("[") {
		args, err := p.list("]", depth)
		return &call{functionNamed("createArray"), args, p.source[start:p.at]}, err
	}
	if digits := numberPattern().FindString(rest); digits != "" {
		p.at += len(digits)
		value, err := parseNumber(digits)
		if err != nil {
			return nil, p.errorf(start, "%w", err)
		}
		return literal{value}, nil
	}
	name := p.takeWhile(inName)
	if name == "" {
		return nil, p.expected("a value or a function")
	}
	if !p.take("(") {
		if value, ok := keywords[strings.ToLower(name)]; ok {
			return literal{value}, nil
		}
		if f := functionNamed(name); f != nil {
			return nil, p.errorf(start, "%s is a function; write %s", name, f.signature)
		}
		return nil, p.errorf(start, "unknown name %s; write a text as '%[1]s', a variable as variables('%[1]s'), and a parameter as pipeline().parameters.%[1]s", clip(name))
	}
	f := functionNamed(name)
	if f == nil {
		return nil, p.errorf(start, "unknown function %s%s", clip(name), functionHint(name))
	}
	args, err := p.list(")", depth)
	if err == nil && (len(args) < f.least || len(args) > f.most) {
		err = p.errorf(start, "wrong number of arguments (%d); write %s", len(args), f.signature)
	}
	return &call{f, args, p.source[start:p.at]}, err
}

// text reads up to the closing quote. Two quotes in a row stand for one.
func (p *parser) text(start int) (node, error) {
	for {
		size := strings.IndexByte(p.source[p.at:], '\'')
		if size < 0 {
			return nil, p.errorf(start, "the quote is never closed; write a quote inside a text as ''")
		}
		p.at += size + 1
		if !strings.HasPrefix(p.source[p.at:], "'") {
			return literal{strings.ReplaceAll(p.source[start+1:p.at-1], "''", "'")}, nil
		}
		p.at++
	}
}

func (p *parser) list(closer string, depth int) (items []node, err error) {
	for !p.take(closer) {
		if items != nil && !p.take(",") {
			return nil, p.expected("a comma or " + closer)
		}
		item, err := p.expression(depth + 1)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}
