package regex

import (
	"fmt"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// Match is a re.Match.
type Match struct {
	py.Base
	window
	pattern *Pattern
	spans   [][2]int
	room    [2][2]int // for the spans of most patterns
}

// MatchType is re.Match.
var MatchType = py.NewType("re.Match", (*Match)(nil))

// Span gives where group n starts and ends, or -1 twice if it took no part.
func (m *Match) Span(n int) (start, stop int) { return m.spans[n][0], m.spans[n][1] }

// Group is the text of group n, or None.
func (m *Match) Group(n int) py.Value { return m.groupOr(n, py.None) }

func (m *Match) groupOr(n int, absent py.Value) py.Value {
	if start, stop := m.Span(n); start >= 0 {
		return m.text(m.part(start, stop))
	}
	return absent
}

func (m *Match) groups(absent py.Value) py.Tuple {
	texts := make(py.Tuple, len(m.spans)-1)
	for i := range texts {
		texts[i] = m.groupOr(i+1, absent)
	}
	return texts
}

// number finds a group by its number or name.
func (m *Match) number(t *py.Thread, key py.Value) int {
	if index, ok := py.As[py.Indexer](key); ok {
		key = index.ToIndex(t)
	}
	if py.AsInteger(key) == nil {
		key = m.pattern.names.Get(t, key)
	}
	if n, ok := py.AsInteger(key).(py.Int); ok && n >= 0 && int(n) < len(m.spans) {
		return int(n)
	}
	panic(py.IndexError.Errorf("no such group"))
}

// lastIndex is the group that closed last, or 0. The engine does not say, so it is worked out
// from where the groups end, and refused where that cannot tell.
func (m *Match) lastIndex() (last int) {
	unsure, tied := m.pattern.peeks, 0
	for n := 1; n < len(m.spans); n++ {
		if stop := m.spans[n][1]; stop >= 0 && (last == 0 || stop > m.spans[last][1] ||
			stop == m.spans[last][1] && m.pattern.groups[n-1].rank > m.pattern.groups[last-1].rank) {
			last = n
		}
	}
	emptyInLoop := false
	for i, g := range m.pattern.groups {
		if start, stop := m.Span(i + 1); last > 0 && stop == m.spans[last][1] {
			tied++
			emptyInLoop = emptyInLoop || g.repeated && start == stop
		}
	}
	if unsure && len(m.spans) > 2 || emptyInLoop && tied > 1 {
		panic(py.Unsupported("lastindex or lastgroup with groups in a lookaround, or empty in a loop,"))
	}
	return last
}

func (*Match) Class() *py.Type                                     { return MatchType }
func (m *Match) GetItem(t *py.Thread, key py.Value) py.Value       { return m.Group(m.number(t, key)) }
func (m *Match) Copy(*py.Thread, func(py.Value) py.Value) py.Value { return m }

func (m *Match) Repr(t *py.Thread) string {
	return fmt.Sprintf("<re.Match object; span=(%d, %d), match=%s>", m.spans[0][0], m.spans[0][1], clip(t.Repr(m.Group(0)), 50))
}

func (m *Match) spanTuple(n int) py.Tuple {
	return py.Tuple{py.Int(m.spans[n][0]), py.Int(m.spans[n][1])}
}

func (*Match) Define(c *py.Type) {
	d := py.Members[*Match](c)
	d.Method("group(*groups)", func(t *py.Thread, m *Match, a py.Args) py.Value {
		keys := a[0].(py.Tuple)
		switch len(keys) {
		case 0:
			return m.Group(0)
		case 1:
			return m.GetItem(t, keys[0])
		}
		texts := make(py.Tuple, len(keys))
		for i, key := range keys {
			texts[i] = m.GetItem(t, key)
		}
		return texts
	})
	d.Method("groups(default=None)", func(_ *py.Thread, m *Match, a py.Args) py.Value { return m.groups(a[0]) })
	d.Method("groupdict(default=None)", func(t *py.Thread, m *Match, a py.Args) py.Value {
		named := py.NewDict()
		for name, n := range m.pattern.names.All() {
			named.Set(t, name, m.groupOr(t.ToInt(n), a[0]))
		}
		return named
	})
	d.Method("span(group=0, /)", func(t *py.Thread, m *Match, a py.Args) py.Value { return m.spanTuple(m.number(t, a[0])) })
	for i, name := range []string{"start", "end"} {
		d.Method(name+"(group=0, /)", func(t *py.Thread, m *Match, a py.Args) py.Value { return py.Int(m.spans[m.number(t, a[0])][i]) })
	}
	d.Method("expand(template)", func(t *py.Thread, m *Match, a py.Args) py.Value {
		return m.text(string(m.pattern.template(t, a[0])(nil, m)))
	})
	d.Property("string", func(_ *py.Thread, m *Match) py.Value { return m.value })
	d.Property("re", func(_ *py.Thread, m *Match) py.Value { return m.pattern })
	d.Property("pos", func(_ *py.Thread, m *Match) py.Value { return py.Int(m.pos) })
	d.Property("endpos", func(_ *py.Thread, m *Match) py.Value { return py.Int(m.endpos) })
	d.Property("lastindex", func(_ *py.Thread, m *Match) py.Value {
		if n := m.lastIndex(); n > 0 {
			return py.Int(n)
		}
		return py.None
	})
	d.Property("lastgroup", func(_ *py.Thread, m *Match) py.Value {
		if name := m.pattern.GroupName(m.lastIndex()); name != "" {
			return py.Str(name)
		}
		return py.None
	})
	d.Lacks("regs")
}
