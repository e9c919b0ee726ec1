// Package pytime holds the types of Python's datetime module, which other modules build on.
//
// A wall-clock reading travels as a time.Time whose location is UTC, whatever zone it was read
// in. Values are immutable. Read one with py.As, which also finds it inside a native subtype:
// such a type names [DateTimeType] or [DeltaType] as its base and wraps a *[DateTime] or *[Delta].
// A *DateTime does not wrap a *[Date]; both are a [Dated].
package pytime
