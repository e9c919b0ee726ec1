package py

// EnterContext starts a with statement. exit ends it, and reports whether raised is swallowed.
func (t *Thread) EnterContext(manager Value) (v Value, exit func(raised *Exception) bool) {
	enter, leave := t.Override(manager, "__enter__"), t.Override(manager, "__exit__")
	if enter != nil && leave != nil {
		return t.Call(enter), func(raised *Exception) bool { return t.CallExit(leave, raised) }
	}
	builtin, ok := As[ContextManager](manager)
	if !ok {
		panic(TypeError.Errorf("'%s' object does not support the context manager protocol", TypeName(manager)))
	}
	return builtin.Enter(t), func(raised *Exception) bool { return builtin.Exit(t, raised) }
}

// CallExit calls an __exit__ method, and reports whether it swallows raised, which may be nil.
func (t *Thread) CallExit(exit Value, raised *Exception) bool {
	if raised == nil {
		t.Call(exit, None, None, None)
		return false
	}
	return t.Truth(t.Call(exit, raised.class, raised, raised.TracebackObject()))
}
