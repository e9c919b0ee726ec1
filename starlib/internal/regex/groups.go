package regex

import (
	"fmt"
	"strconv"
	"unicode"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// parenthesis reads what follows an opening parenthesis.
func (x *translator) parenthesis(atStart bool) (piece, bool) {
	opening := x.pos - 1
	if !x.take('?') {
		return x.capture(opening), true
	}
	switch {
	case x.take(':'):
		return x.body("(?:", opening), true
	case x.take('>'):
		return x.body("(?>", opening), true
	case x.take('='), x.take('!'):
		return piece{text: x.lookaround(opening).text}, true
	case x.take('('):
		return x.conditional(opening), true
	case x.take('#'):
		for r := x.next(); r != ')'; r = x.next() {
			switch r {
			case end:
				panic(x.fail(opening, "missing ), unterminated comment"))
			case '\\':
				x.escaped()
			}
		}
		return piece{}, false
	case x.take('P'):
		if x.take('<') {
			x.declareName()
			return x.capture(opening), true
		}
		if x.take('=') {
			name, at := x.name(')')
			return x.backreference(x.named(name, at), at), true
		}
	case x.take('<'):
		if x.take('=') || x.take('!') {
			p := x.lookaround(opening)
			if p.low != p.high {
				panic(x.fail(-1, "look-behind requires fixed-width pattern"))
			}
			return piece{text: p.text}, true
		}
	case x.peek() == '-' || flagOf(x.peek()) != 0:
		return x.inlineFlags(opening, atStart)
	}
	if x.next() == end {
		panic(x.fail(x.pos, "unexpected end of pattern"))
	}
	panic(x.fail(opening+1, "unknown extension %s", x.since(opening+1)))
}

func (x *translator) body(prefix string, opening int) piece {
	p := x.alternatives(false)
	x.close(opening)
	return piece{text: prefix + p.text + ")", width: p.width}
}

func (x *translator) close(opening int) {
	if !x.take(')') {
		panic(x.fail(opening, "missing ), unterminated subpattern"))
	}
}

func (x *translator) capture(opening int) piece {
	i := len(x.groups)
	x.groups = append(x.groups, group{})
	x.peeks = x.peeks || x.looking > 0
	p := x.body(fmt.Sprintf("(?<%d>", i+1), opening)
	x.closed++
	x.groups[i].width, x.groups[i].rank = p.width, x.closed
	return p
}

func (x *translator) lookaround(opening int) piece {
	x.looking++
	p := x.body(x.since(opening), opening)
	x.looking--
	return p
}

func (x *translator) declareName() {
	name, at := x.name('>')
	x.checkName(name, at)
	if earlier := x.names.GetStr(name); earlier != nil {
		panic(x.fail(at, "redefinition of group name '%s' as group %d; was group %d", name, len(x.groups)+1, x.t.ToInt(earlier)))
	}
	x.names.SetStr(name, py.Int(len(x.groups)+1))
}

func (x *translator) named(name string, at int) int {
	x.checkName(name, at)
	n := x.names.GetStr(name)
	if n == nil {
		panic(x.fail(at, "unknown group name '%s'", name))
	}
	return x.t.ToInt(n)
}

func (x *translator) conditional(opening int) piece {
	defer x.t.Descend()()
	name, at := x.name(')')
	n, err := strconv.Atoi(name)
	if err != nil || !isDigit(rune(name[0])) {
		n = x.named(name, at)
	} else if n == 0 {
		panic(x.fail(at, "bad group number"))
	}
	x.conditions = append(x.conditions, reference{n, at})
	yes, no := x.sequence(false), piece{}
	if x.take('|') {
		no = x.sequence(false)
	}
	if x.peek() == '|' {
		panic(x.fail(x.pos, "conditional backref with more than two branches"))
	}
	x.close(opening)
	return piece{text: fmt.Sprintf("(?(%d)%s|%s)", n, yes.text, no.text), width: width{min(yes.low, no.low), max(yes.high, no.high)}}
}

// inlineFlags reads (?i), which holds for the whole pattern, or (?i-s:…), which holds for its body.
func (x *translator) inlineFlags(opening int, atStart bool) (piece, bool) {
	on, off := x.flagLetters(), 0
	switch {
	case on&Locale != 0 && x.bytes:
		panic(py.Unsupported("re.LOCALE"))
	case on&Locale != 0:
		panic(x.fail(x.pos, "bad inline flags: cannot use 'L' flag with a str pattern"))
	case on&Unicode != 0 && x.bytes:
		panic(x.fail(x.pos, "bad inline flags: cannot use 'u' flag with a bytes pattern"))
	case on&ASCII != 0 && on&Unicode != 0:
		panic(x.fail(x.pos, "bad inline flags: flags 'a', 'u' and 'L' are incompatible"))
	case x.take(')'):
		if !atStart {
			panic(x.fail(opening, "global flags not at the start of the expression"))
		}
		x.flags |= on
		return piece{}, false
	}
	missing := "missing -, : or )"
	if x.take('-') {
		if off, missing = x.flagLetters(), "missing :"; off == 0 {
			missing = "missing flag"
		}
	}
	switch {
	case unicode.IsLetter(x.peek()):
		panic(x.fail(x.pos, "unknown flag"))
	case missing == "missing flag" || !x.take(':'):
		panic(x.fail(x.pos, "%s", missing))
	case off&(ASCII|Unicode|Locale) != 0:
		panic(x.fail(x.pos-1, "bad inline flags: cannot turn off flags 'a', 'u' and 'L'"))
	case on&off != 0:
		panic(x.fail(x.pos-1, "bad inline flags: flag turned on and off"))
	case on&Unicode != 0:
		off |= ASCII
	}
	outer := x.flags
	x.flags = (outer | on) &^ off
	p := x.body("(?:", opening)
	x.flags = outer
	return p, true
}

func (x *translator) flagLetters() (flags int) {
	for flagOf(x.peek()) != 0 {
		flags |= flagOf(x.next())
	}
	return flags
}
