package interp

import "github.com/starflow-etl/starflow/internal/lang/py"

// frame holds the variables of one run of a scope. An unbound one is nil.
type frame struct {
	py.Base
	outer  *frame // of the scope in which this one is written
	slots  []py.Value
	inline [4]py.Value // spares a small frame a second allocation
}

func newFrame(s *scope, outer *frame) *frame {
	f := &frame{outer: outer}
	if s.size <= len(f.inline) {
		f.slots = f.inline[:s.size]
	} else {
		f.slots = make([]py.Value, s.size)
	}
	return f
}

func (f *frame) up(depth int) *frame {
	for range depth {
		f = f.outer
	}
	return f
}

// release drops the variables that no inner scope uses, since a closure may keep the frame.
func (f *frame) release(s *scope) {
	for slot := range f.slots {
		if !s.captured[slot] {
			f.slots[slot] = nil
		}
	}
}

// place is where a variable is, seen from the scope that uses it.
type place struct{ depth, slot int }

func (p place) get(f *frame) py.Value    { return f.up(p.depth).slots[p.slot] }
func (p place) set(f *frame, v py.Value) { f.up(p.depth).slots[p.slot] = v }
func (p place) isSet(f *frame) bool      { return p.get(f) != nil }

// place returns that of a slot of the current scope, or of one around it.
func (l *lowerer) place(owner *scope, slot int) place {
	depth := 0
	for s := l.scope; s != owner; s = s.parent {
		depth++
	}
	if depth > 0 {
		owner.captured[slot] = true
	}
	return place{depth, slot}
}

// temporary returns the place of a new variable that has no name.
func (l *lowerer) temporary() place { return place{slot: l.scope.newSlot()} }
