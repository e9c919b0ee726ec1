package parser

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// MaxSource is the size in bytes of the largest script.
const MaxSource = 4 << 20

// maxDepth bounds the height of the tree. A chain of operators or of elif clauses counts.
const maxDepth = 3000

// Options say how a source is read.
type Options struct {
	// FirstLine is the number of the first line. Zero means 1.
	FirstLine int
	// Load allows Starlark's load statement.
	Load bool
}

type parser struct {
	Options
	source string
	tokens []token
	index  int
	depth  int
}

// Normalize drops a byte order mark and turns every kind of line end into "\n".
func Normalize(source string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(source, "\ufeff"))
}

// Parse reads a script.
func Parse(source string, options Options) (file *File, err *Error) {
	line := max(options.FirstLine, 1)
	if len(source) > MaxSource {
		return nil, Errorf(line, "the script is larger than the limit of %d MiB", MaxSource>>20)
	}
	source = Normalize(source) + "\n"
	for offset, r := range source {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(source[offset:], "\ufffd") {
			return nil, Errorf(line+strings.Count(source[:offset], "\n"), "the script is not UTF-8 text: save it as UTF-8")
		}
	}
	defer Recover(&err)
	s := scanner{source: source, line: line, named: map[string]rune{}}
	s.file()
	p := parser{Options: options, source: source, tokens: s.tokens}
	body := p.statements(endOfFile)
	checkHeight(body, 0)
	return &File{Body: body}, nil
}

// Recover, when deferred, stores the *Error that the function panicked with.
func Recover(err **Error) {
	if r := recover(); r != nil {
		var ok bool
		if *err, ok = r.(*Error); !ok {
			panic(r)
		}
	}
}

func tooDeep(line int) *Error {
	return Errorf(line, "the code nests, or chains operators, more than %d deep", maxDepth)
}

// checkHeight protects the passes that recurse over the tree.
func checkHeight(nodes []Node, height int) {
	for _, n := range nodes {
		if height > maxDepth {
			panic(tooDeep(n.Line()))
		}
		checkHeight(Children(n), height+1)
	}
}

// descend protects the parser's own recursion. Call it as `defer p.descend()()`.
func (p *parser) descend() func() {
	if p.depth++; p.depth > maxDepth {
		panic(tooDeep(p.peek().line))
	}
	return func() { p.depth-- }
}

func (p *parser) peek() token { return p.tokens[p.index] }
func (p *parser) pos() Pos    { return Pos(p.peek().line) }

func (p *parser) next() token {
	t := p.peek()
	p.index = min(p.index+1, len(p.tokens)-1)
	return t
}

// at reports whether the next token is one of some symbols.
func (p *parser) at(symbols ...string) bool {
	return p.peek().kind == symbolToken && slices.Contains(symbols, p.peek().text)
}

// atWord reports whether the next token is a name that can serve as a keyword, such as match.
func (p *parser) atWord(word string) bool { return p.peek().kind == nameToken && p.peek().text == word }

// nameBefore reports whether a name comes next, and then a symbol.
func (p *parser) nameBefore(symbol string) bool {
	return p.peek().kind == nameToken && p.tokens[p.index+1].kind == symbolToken && p.tokens[p.index+1].text == symbol
}

func (p *parser) accept(symbol string) bool {
	found := p.at(symbol)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(symbol string) token {
	if !p.at(symbol) {
		panic(p.unexpected(describe(symbol)))
	}
	return p.next()
}

func (p *parser) name() *Name {
	if p.peek().kind != nameToken {
		panic(p.unexpected("a name"))
	}
	return &Name{p.pos(), p.next().text}
}

func (p *parser) errorf(format string, args ...any) *Error {
	return Errorf(p.peek().line, format, args...)
}

func (p *parser) unexpected(wanted string) *Error {
	switch {
	case p.at(indent):
		return indentationError(p.peek().line, "unexpected indent")
	case p.at("async", "await"):
		return Unsupported(p.peek().line, "async/await")
	}
	return p.errorf("invalid syntax: expected %s, but found %s", wanted, describe(p.peek().text))
}

func describe(text string) string {
	if strings.Contains(text, " ") {
		return text
	}
	return "'" + text + "'"
}

// list parses items separated by commas, up to a closing symbol that it takes too.
func (p *parser) list(closer string, item func()) {
	for !p.accept(closer) {
		if item(); !p.at(closer) && !p.accept(",") {
			panic(p.unexpected("',' or " + describe(closer)))
		}
	}
}

// attempt runs parse and, if that fails or returns false, goes back to where it started.
func (p *parser) attempt(parse func() bool) (ok bool) {
	start := p.index
	var err *Error
	defer func() {
		if !ok {
			p.index = start
		}
	}()
	defer Recover(&err)
	return parse()
}

// StatementLines returns the line on which each top-level statement starts, without parsing them.
// Statements that share a line count once.
func StatementLines(source string) (lines []int, err *Error) {
	defer Recover(&err)
	s := scanner{source: Normalize(source) + "\n", line: 1, named: map[string]rune{}}
	s.file()
	depth, lineStart, decorated := 0, true, false
	for p := (parser{tokens: s.tokens}); !p.at(endOfFile); p.next() {
		switch {
		case p.at(indent):
			depth++
		case p.at(dedent):
			depth--
		case p.at(newline):
			lineStart = true
		case lineStart:
			if depth == 0 && !decorated && !p.at("elif", "else", "except", "finally") {
				lines = append(lines, p.peek().line)
			}
			lineStart, decorated = false, p.at("@")
		}
	}
	return lines, nil
}
