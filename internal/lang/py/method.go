package py

// MethodSite is a place in a script that calls the method of one name. It remembers the last native one.
type MethodSite struct {
	Name string

	class  *Type
	method *Builtin
}

// Find is v.Name. Where it can, it makes no bound method: needsSelf then says to call f with [Thread.CallWith].
func (s *MethodSite) Find(t *Thread, v Value) (f Value, needsSelf bool) {
	class := TypeOf(v)
	if class == s.class {
		return s.method, true
	}
	if AttrsOf(v) == nil && !is[*Type](v) && !is[*super](v) {
		if b, ok := class.Lookup(s.Name).(*Builtin); ok && b.kind == method {
			if class.IsNative() {
				s.class, s.method = class, b
			}
			return b, true
		}
	} else if instance, ok := v.(*Instance); ok && instance.Attrs.GetStr(s.Name) == nil {
		if f, ok := class.Lookup(s.Name).(*Function); ok {
			return f, true
		}
	}
	return t.GetAttr(v, s.Name), false
}

// CallAttr calls v.name.
func (t *Thread) CallAttr(v Value, name string, args []Value, keywords []Keyword) Value {
	site := MethodSite{Name: name}
	f, needsSelf := site.Find(t, v)
	if needsSelf {
		return t.CallWith(f, v, args, keywords)
	}
	return t.CallKw(f, args, keywords)
}
