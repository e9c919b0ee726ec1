package py

// CallSite is the [State] through which a method named query or eval sees its caller's
// variables, as the @name of a pandas expression must. Compiled code sets it just before the call.
type CallSite struct {
	// Variable returns the value of a name, or nil.
	Variable func(name string) Value
}
