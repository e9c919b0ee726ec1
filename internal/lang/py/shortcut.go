package py

// Shortcut makes one of the commonest calls without allocating its arguments.
type Shortcut struct {
	// Fits reports whether a function, or the method of an object, is the one that Call stands for.
	Fits func(self Value) bool
	// Call gets None for a second argument that was left out.
	Call func(t *Thread, self, a, b Value) Value
}

// MethodShortcut returns the one for a method that is given some positional arguments, or nil.
func MethodShortcut(method string, arguments int) *Shortcut {
	switch {
	case method == "get" && (arguments == 1 || arguments == 2):
		return &Shortcut{is[*Dict], func(t *Thread, self, key, fallback Value) Value {
			return orElse(self.(*Dict).Get(t, key), fallback)
		}}
	case method == "append" && arguments == 1:
		return &Shortcut{is[*List], func(_ *Thread, self, item, _ Value) Value {
			list := self.(*List)
			list.Items = append(list.Items, item)
			return None
		}}
	}
	return nil
}

// FunctionShortcut is [MethodShortcut] for a function.
func FunctionShortcut(name string, arguments int) *Shortcut {
	switch {
	case name == "str" && arguments == 1:
		return &Shortcut{
			func(f Value) bool { return f == Value(StrType) },
			func(t *Thread, _, v, _ Value) Value { return Str(t.Str(v)) },
		}
	case name == "len" && arguments == 1:
		return &Shortcut{
			func(f Value) bool { return is[*Builtin](f) && f.(*Builtin).qualName() == "len" },
			func(t *Thread, _, v, _ Value) Value { return Int(t.Len(v)) },
		}
	}
	return nil
}
