package sqltext

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// maxBatchRepeats bounds the count of `GO n`. A greater one is left to the server to refuse.
const maxBatchRepeats = 10_000

// Statements splits a script into what is sent to the server one at a time,
// without separators, and without pieces that hold only comments. The body of a
// trigger or a routine stays whole, and MySQL's DELIMITER lines are obeyed.
// T-SQL is split at GO lines alone, because its variables last for one batch.
func (d Dialect) Statements(sql string) []string {
	s := splitter{sql: strings.TrimPrefix(sql, byteOrderMark)}
	s.tokens = slices.DeleteFunc(d.Tokens(s.sql), Token.Blank)
	if d.rules().Batches {
		s.splitBatches()
	} else {
		s.splitStatements(d)
	}
	s.cut(len(s.sql), len(s.sql))
	return s.pieces
}

type splitter struct {
	sql    string
	tokens []Token
	pieces []string
	// start is where the current piece begins; hasCode is whether it has a token yet.
	start   int
	hasCode bool
}

// cut ends the current piece at end, and starts another at next.
func (s *splitter) cut(end, next int) {
	if piece := strings.TrimSpace(s.sql[s.start:end]); s.hasCode && piece != "" {
		s.pieces = append(s.pieces, piece)
	}
	s.start, s.hasCode = next, false
}

// at returns a token, or a blank one beyond either end.
func (s *splitter) at(i int) Token {
	if i < 0 || i >= len(s.tokens) {
		return Token{}
	}
	return s.tokens[i]
}

func (s *splitter) startsLine(i int) bool {
	return i == 0 || i >= len(s.tokens) || strings.ContainsAny(s.sql[s.tokens[i-1].End():s.tokens[i].Offset], "\r\n")
}

func (s *splitter) splitBatches() {
	for i := 0; i < len(s.tokens); i++ {
		last, repeats := i, 1
		if n, err := strconv.Atoi(s.at(i + 1).Text); err == nil && 0 < n && n <= maxBatchRepeats && !s.startsLine(i+1) {
			last, repeats = i+1, n
		}
		if s.at(last+1).Is(";") && !s.startsLine(last+1) {
			last++
		}
		if !s.tokens[i].Is("go") || !s.startsLine(i) || !s.startsLine(last+1) {
			s.hasCode = true
			continue
		}
		before := len(s.pieces)
		s.cut(s.tokens[i].Offset, s.tokens[last].End())
		s.pieces = append(s.pieces, slices.Repeat(s.pieces[before:], repeats-1)...)
		i = last
	}
}

func (s *splitter) splitStatements(d Dialect) {
	delimiter, rules := ";", d.rules()
	var open nesting
	for i, token := range s.tokens {
		if token.End() <= s.start {
			continue
		}
		if next := i + len(rules.Delimiter); !s.hasCode && s.spells(i, rules.Delimiter) && !s.startsLine(next) {
			rest := s.sql[s.tokens[next].Offset:]
			word := rest[:span(rest, func(c byte) bool { return !isSpace(c) })]
			s.start = s.tokens[next].Offset + len(word)
			if rules.Declarations { // the command itself ends with the old delimiter
				word = cmp.Or(strings.TrimSuffix(word, delimiter), word)
			}
			delimiter = word
			continue
		}
		if delimiter != ";" {
			s.cutAtDelimiter(token, delimiter)
			continue
		}
		if !s.hasCode {
			open = nesting{routine: s.startsRoutine(d, i), flowControl: rules.FlowControl, declarations: rules.Declarations}
		}
		if token.Is(";") && open.parentheses <= 0 && len(open.blocks) == 0 && !open.declaring {
			s.cut(token.Offset, token.End())
			continue
		}
		previous := Token{Kind: Symbol, Text: ";"}
		if s.hasCode {
			previous = s.at(i - 1)
		}
		open.step(previous, token, s.at(i+1))
		s.hasCode = true
	}
}

// spells reports whether the tokens from i on are some words.
func (s *splitter) spells(i int, words []string) bool {
	for n, word := range words {
		if !s.at(i + n).Is(word) {
			return false
		}
	}
	return len(words) > 0
}

// cutAtDelimiter looks inside the token, since END$$ is one word to MySQL.
func (s *splitter) cutAtDelimiter(token Token, delimiter string) {
	for i := max(token.Offset, s.start); i < token.End(); i = max(i+1, s.start) {
		if token.Open == "" && strings.HasPrefix(s.sql[i:], delimiter) {
			s.cut(i, i+len(delimiter))
		} else {
			s.hasCode = true
		}
	}
}

// startsRoutine reports whether the statement at token i may have a body of statements.
func (s *splitter) startsRoutine(d Dialect, i int) bool {
	if d.rules().Declarations && s.spells(i, []string{"execute", "block"}) {
		return true
	}
	if d.rules().FlowControl && (s.at(i).Is("begin") && s.at(i+1).Is("not") || isAny(s.at(i), "if", "case", "loop", "while", "repeat", "for")) {
		return true
	}
	if !isAny(s.at(i), "create", "alter", "recreate") {
		return false
	}
	const longestHeader = 12 // CREATE OR REPLACE DEFINER = 'a' @ 'b' AGGREGATE FUNCTION
	for _, token := range s.tokens[i:min(i+longestHeader, len(s.tokens))] {
		if isAny(token, "table", "view", "index", ";") {
			return false
		}
		if isAny(token, "trigger", "procedure", "function", "event") {
			return true
		}
	}
	return false
}

// nesting follows what is open within one statement.
type nesting struct {
	routine, flowControl bool
	// declaring is set from a routine's first DECLARE up to its BEGIN, where the dialect has declarations.
	declarations, declaring bool
	parentheses             int
	// blocks holds the opening keywords; a CASE that gives a value is caseValue.
	blocks []string
}

const caseValue = "case value"

func (n *nesting) step(previous, token, next Token) {
	top := ""
	if len(n.blocks) > 0 {
		top = n.blocks[len(n.blocks)-1]
	}
	startsStatement := n.flowControl && top != caseValue &&
		isAny(previous, ";", ":", "row", "begin", "atomic", "then", "else", "do", "loop", "repeat")
	switch {
	case token.Is("("):
		n.parentheses++
	case token.Is(")"):
		n.parentheses--
	case !n.routine || n.parentheses > 0 || isAny(previous, ".", "@") || previous.Is("end") && !isAny(token, "begin", "end"):
	case n.declarations && token.Is("declare"):
		n.declaring = true
	case token.Is("end"):
		// A column may be called end; a block's END follows a statement.
		closes := top == caseValue || next.Is(top) || top == "begin" && n.declarations || top == "begin" && isAny(previous, ";", "begin", "atomic") &&
			!isAny(next, "if", "case", "loop", "while", "repeat", "for")
		if closes && top != "" {
			n.blocks = n.blocks[:len(n.blocks)-1]
		}
	case token.Is("case") && !startsStatement:
		n.blocks = append(n.blocks, caseValue)
	case token.Is("begin") && !isAny(next, ",", "=", "from"), startsStatement && isAny(token, "if", "case", "loop", "while", "repeat", "for"):
		n.declaring = false
		n.blocks = append(n.blocks, strings.ToLower(token.Text))
	}
}

func isAny(token Token, texts ...string) bool { return slices.ContainsFunc(texts, token.Is) }
