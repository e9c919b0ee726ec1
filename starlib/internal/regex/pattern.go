// Package regex is Python's regular expressions, translated for the regexp2 engine.
// Texts are a py.Str or py.Bytes, positions count code points, and faults are raised as in Python.
package regex

import (
	"iter"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Pattern is a re.Pattern. It belongs to one run.
type Pattern struct {
	py.Base
	source     py.Value
	bytes      bool
	flags      int
	groups     []group
	names      *py.Dict
	peeks      bool
	translated string
	programs   [modes]*regexp2.Regexp
	last       *subject // kept, so that stepping through one text with pos decodes it once
	spare      []byte   // the buffer of a finished Sub
}

// PatternType is re.Pattern.
var PatternType = py.NewType("re.Pattern", (*Pattern)(nil))

// mode is a way to apply a pattern.
type mode int

const (
	anywhere mode = iota
	atStart
	whole
	advancing // anywhere, but not an empty match at the start
	modes
)

type cacheKey struct {
	source py.Value
	flags  int
}

type cache struct{ patterns map[cacheKey]*Pattern }

const cacheSize = 512

// Compile is re.compile. source is a text or a compiled pattern.
func Compile(t *py.Thread, source py.Value, flags int) *Pattern {
	source = py.Unwrap(source)
	switch compiled := source.(type) {
	case *Pattern:
		if flags != 0 {
			panic(py.ValueError.Errorf("cannot process flags argument with a compiled pattern"))
		}
		return compiled
	case py.Str, py.Bytes:
		known, key := py.State[cache](t), cacheKey{source, flags}
		p := known.patterns[key]
		if p == nil {
			if known.patterns == nil || len(known.patterns) >= cacheSize {
				known.patterns = map[cacheKey]*Pattern{}
			}
			p = translate(t, source, newFlag(flags).bits)
			known.patterns[key] = p
		}
		return p
	}
	panic(py.TypeError.Errorf("first argument must be string or compiled pattern"))
}

func translate(t *py.Thread, source py.Value, flags int) *Pattern {
	s := newSubject(source)
	x := translator{scanner: scanner{t: t, source: source, text: s.runes}, bytes: s.bytes, flags: flags}
	if s.bytes {
		x.flags |= ASCII
	}
	p := &Pattern{source: source, bytes: s.bytes, translated: x.pattern().text}
	p.flags, p.groups, p.names, p.peeks = x.flags, x.groups, &x.names, x.peeks
	switch {
	case p.bytes && p.flags&Locale != 0:
		panic(py.Unsupported("re.LOCALE"))
	case p.flags&Locale != 0:
		panic(py.ValueError.Errorf("cannot use LOCALE flag with a str pattern"))
	case p.bytes && p.flags&Unicode != 0:
		panic(py.ValueError.Errorf("cannot use UNICODE flag with a bytes pattern"))
	case p.flags&ASCII != 0 && p.flags&Unicode != 0:
		panic(py.ValueError.Errorf("ASCII and UNICODE flags are incompatible"))
	case p.bytes:
		p.flags &^= ASCII &^ flags
	case p.flags&ASCII == 0:
		p.flags |= Unicode
	}
	return p
}

func (p *Pattern) program(t *py.Thread, m mode) *regexp2.Regexp {
	if p.programs[m] == nil {
		text := "(?:" + p.translated + ")"
		text = [modes]string{text, `\G` + text, `\G` + text + `\z`, text + `(?!\G)`}[m]
		// The sandbox's own limits stop a runaway match.
		program, err := regexp2.Compile(text, regexp2.OptionMaxBacktrackingStackSize(-1))
		if err != nil {
			panic(py.Unsupported("the regular expression %s", t.Repr(p.source)))
		}
		p.programs[m] = program
	}
	return p.programs[m]
}

// Groups is the number of capturing groups.
func (p *Pattern) Groups() int { return len(p.groups) }

// GroupName is the name of group n, or "".
func (p *Pattern) GroupName(n int) string {
	for name, number := range p.names.All() {
		if number == py.Value(py.Int(n)) {
			return string(name.(py.Str))
		}
	}
	return ""
}

// subject is a text being searched. Each byte of a bytes object counts as a character.
type subject struct {
	value py.Value
	raw   string
	runes []rune
	bytes bool
}

func newSubject(v py.Value) *subject {
	s := &subject{value: py.Unwrap(v)}
	if s.raw, s.bytes = rawText(s.value); !s.bytes && utf8.RuneCountInString(s.raw) != len(s.raw) {
		s.runes = []rune(s.raw)
		return s
	}
	s.runes = make([]rune, len(s.raw))
	for i := range s.runes {
		s.runes[i] = rune(s.raw[i])
	}
	return s
}

func rawText(v py.Value) (raw string, isBytes bool) {
	switch v := py.Unwrap(v).(type) {
	case py.Str:
		return string(v), false
	case py.Bytes:
		return string(v), true
	}
	panic(py.TypeError.Errorf("expected string or bytes-like object, got '%s'", py.TypeName(v)))
}

// part gives the bytes of some characters.
func (s *subject) part(start, stop int) string {
	if len(s.runes) == len(s.raw) {
		return s.raw[start:stop]
	}
	return string(s.runes[start:stop])
}

// appendChar encodes a character as the subject's type does.
func (s *subject) appendChar(out []byte, r rune) []byte {
	if s.bytes {
		return append(out, byte(r))
	}
	return utf8.AppendRune(out, r)
}

// text makes a value of the subject's own type.
func (s *subject) text(raw string) py.Value {
	if s.bytes {
		return py.Bytes(raw)
	}
	return py.Str(raw)
}

// window is the part of a subject that a search may match.
type window struct {
	*subject
	pos, endpos int
}

func (p *Pattern) window(text py.Value, pos, endpos int) window {
	if p.last == nil || p.last.value != py.Unwrap(text) {
		p.last = newSubject(text)
	}
	switch {
	case p.bytes && !p.last.bytes:
		panic(py.TypeError.Errorf("cannot use a bytes pattern on a string-like object"))
	case !p.bytes && p.last.bytes:
		panic(py.TypeError.Errorf("cannot use a string pattern on a bytes-like object"))
	}
	clamp := func(i int) int { return min(max(i, 0), len(p.last.runes)) }
	return window{p.last, clamp(pos), clamp(endpos)}
}

func (p *Pattern) all(text py.Value) window { return p.window(text, 0, math.MaxInt) }

func (p *Pattern) find(t *py.Thread, w window, from int, how mode) (found *Match) {
	if from > w.endpos {
		return nil
	}
	err := p.program(t, how).FindRunesMatches(w.runes[:w.endpos], from, func(view regexp2.MatchView) bool {
		found = &Match{pattern: p, window: w}
		found.spans = slices.Grow(found.room[:0], len(p.groups)+1)[:len(p.groups)+1]
		for i := range found.spans {
			found.spans[i] = [2]int{-1, -1}
			if start, length, ok := view.GroupRange(i); ok {
				found.spans[i] = [2]int{start, start + length}
			}
		}
		return false
	})
	if err != nil {
		panic(py.RuntimeError.Fatalf("matching %s: %v", t.Repr(p.source), err))
	}
	return found
}

// Search returns the first match in text, or nil.
func (p *Pattern) Search(t *py.Thread, text py.Value) *Match {
	return p.find(t, p.all(text), 0, anywhere)
}

// Match returns the match at the start of text, or nil.
func (p *Pattern) Match(t *py.Thread, text py.Value) *Match {
	return p.find(t, p.all(text), 0, atStart)
}

// FullMatch returns the match of the whole text, or nil.
func (p *Pattern) FullMatch(t *py.Thread, text py.Value) *Match {
	return p.find(t, p.all(text), 0, whole)
}

// after returns the match that follows previous, or the first if that is nil.
func (p *Pattern) after(t *py.Thread, w window, previous *Match) *Match {
	if previous == nil {
		return p.find(t, w, w.pos, anywhere)
	}
	start, stop := previous.Span(0)
	if start == stop {
		return p.find(t, w, stop, advancing)
	}
	return p.find(t, w, stop, anywhere)
}

// matches yields up to limit matches: all of them if it is 0, and none if it is negative.
func (p *Pattern) matches(t *py.Thread, w window, limit int) iter.Seq[*Match] {
	return func(yield func(*Match) bool) {
		var m *Match
		for n := 0; limit == 0 || n < limit; n++ {
			if m = p.after(t, w, m); m == nil || !yield(m) {
				return
			}
		}
	}
}

// Matches yields the matches of re.finditer.
func (p *Pattern) Matches(t *py.Thread, text py.Value) iter.Seq[*Match] {
	return p.matches(t, p.all(text), 0)
}

// FindAll is re.findall.
func (p *Pattern) FindAll(t *py.Thread, text py.Value) *py.List { return p.findAll(t, p.all(text)) }

func (p *Pattern) findAll(t *py.Thread, w window) *py.List {
	found, empty := py.NewList(), w.text("")
	for m := range p.matches(t, w, 0) {
		if len(p.groups) > 1 {
			found.Items = append(found.Items, m.groups(empty))
		} else {
			found.Items = append(found.Items, m.groupOr(len(p.groups), empty))
		}
	}
	return found
}

// Split is re.split. A limit of 0 means no limit.
func (p *Pattern) Split(t *py.Thread, text py.Value, limit int) *py.List {
	w, done := p.all(text), 0
	var parts []py.Value
	for m := range p.matches(t, w, limit) {
		start, stop := m.Span(0)
		parts, done = append(append(parts, w.text(w.part(done, start))), m.groups(py.None)...), stop
	}
	return py.NewList(append(parts, w.text(w.part(done, len(w.runes))))...)
}

// Sub is re.subn. replacement is a template or a callable; a limit of 0 means no limit.
func (p *Pattern) Sub(t *py.Thread, replacement, text py.Value, limit int) (result py.Value, count int) {
	replace := p.replacer(t, replacement)
	w, done := p.all(text), 0
	var out []byte
	for m := range p.matches(t, w, limit) {
		start, stop := m.Span(0)
		if count == 0 { // a replacement may come through here again, so the buffer is taken
			out, p.spare = slices.Grow(p.spare[:0], len(w.raw)+len(w.raw)/4), nil
		}
		out, done = replace(append(out, w.part(done, start)...), m), stop
		count++
	}
	if count == 0 {
		return w.value, 0
	}
	const largestKept = 4096
	if out = append(out, w.part(done, len(w.runes))...); cap(out) <= largestKept {
		p.spare = out
	}
	return w.text(string(out)), count
}

func (*Pattern) Class() *py.Type                { return PatternType }
func (p *Pattern) HashValue(t *py.Thread) int64 { return t.Hash(p.source) }

func (p *Pattern) Compare(_ *py.Thread, op py.Op, other py.Value) py.Value {
	if other, ok := other.(*Pattern); ok && (op == py.Eq || op == py.Ne) {
		return py.Bool((p.source == other.source && p.flags == other.flags) == (op == py.Eq))
	}
	return nil
}

func (p *Pattern) Repr(t *py.Thread) string {
	text := "re.compile(" + clip(t.Repr(p.source), 200)
	if flags := p.flags &^ Unicode; flags != 0 {
		text += ", " + flagText(flags)
	}
	return text + ")"
}

func clip(text string, length int) string {
	runes := []rune(text)
	return string(runes[:min(length, len(runes))])
}

func (*Pattern) Define(c *py.Type) {
	d := py.Members[*Pattern](c)
	windowed := func(name string, body func(t *py.Thread, p *Pattern, w window) py.Value) {
		d.Method(name+"(string, pos=0, endpos=0x7fffffffffffffff)", func(t *py.Thread, p *Pattern, a py.Args) py.Value {
			return body(t, p, p.window(a[0], t.ToInt(a[1]), t.ToInt(a[2])))
		})
	}
	for how, name := range []string{anywhere: "search", atStart: "match", whole: "fullmatch"} {
		windowed(name, func(t *py.Thread, p *Pattern, w window) py.Value {
			if m := p.find(t, w, w.pos, mode(how)); m != nil {
				return m
			}
			return py.None
		})
	}
	windowed("findall", func(t *py.Thread, p *Pattern, w window) py.Value { return p.findAll(t, w) })
	windowed("finditer", func(t *py.Thread, p *Pattern, w window) py.Value {
		var m *Match
		return py.NewIterator("callable_iterator", func() (py.Value, bool) {
			m = p.after(t, w, m)
			return m, m != nil
		})
	})
	d.Method("split(string, maxsplit=0)", func(t *py.Thread, p *Pattern, a py.Args) py.Value { return p.Split(t, a[0], t.ToInt(a[1])) })
	d.Method("sub(repl, string, count=0)", func(t *py.Thread, p *Pattern, a py.Args) py.Value {
		result, _ := p.Sub(t, a[0], a[1], t.ToInt(a[2]))
		return result
	})
	d.Method("subn(repl, string, count=0)", func(t *py.Thread, p *Pattern, a py.Args) py.Value {
		result, count := p.Sub(t, a[0], a[1], t.ToInt(a[2]))
		return py.Tuple{result, py.Int(count)}
	})
	d.Property("pattern", func(_ *py.Thread, p *Pattern) py.Value { return p.source })
	d.Property("flags", func(_ *py.Thread, p *Pattern) py.Value { return py.Int(p.flags) })
	d.Property("groups", func(_ *py.Thread, p *Pattern) py.Value { return py.Int(len(p.groups)) })
	d.Property("groupindex", func(_ *py.Thread, p *Pattern) py.Value { return p.names.Clone() })
	d.Lacks("scanner")
}
