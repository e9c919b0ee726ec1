// Package scalar holds those of BigQuery's functions that DuckDB lacks, or gives
// another meaning. Dates and times travel as microseconds since 1970, and NUMERICs
// as text.
package scalar

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/starflow-etl/starflow/internal/data/engine"
)

// SQLName is a function's name in the engine. Its safe twin gives NULL for an error.
func SQLName(name string, safe bool) string {
	if safe {
		return "starflow_safe_" + name
	}
	return "starflow_" + name
}

// Functions lists what the engine must define.
func Functions() (all []engine.Function) {
	for _, f := range slices.Concat(textFunctions(), regexpFunctions(), numberFunctions(), calendarFunctions(), timeTextFunctions(), jsonFunctions()) {
		safe := f
		f.Name, safe.Name, safe.Forgiving = SQLName(f.Name, false), SQLName(f.Name, true), true
		all = append(all, f, safe)
	}
	return all
}

// errNull is how a function gives NULL.
var errNull = errors.New("no value")

type (
	blob  string
	texts []engine.Datum
)

// codec is how a Go type travels.
type codec[T any] struct {
	kind engine.DatumKind
	get  func(*engine.Datum) T
	put  func(T) engine.Datum
}

func codecOf[T any]() codec[T] {
	type datum = engine.Datum
	for _, c := range []any{
		codec[int64]{engine.IntDatum, func(d *datum) int64 { return d.Int }, func(v int64) datum { return datum{Int: v} }},
		codec[float64]{engine.FloatDatum, func(d *datum) float64 { return d.Float }, func(v float64) datum { return datum{Float: v} }},
		codec[string]{engine.TextDatum, func(d *datum) string { return d.Text }, func(v string) datum { return datum{Text: v} }},
		codec[blob]{engine.BytesDatum, func(d *datum) blob { return blob(d.Text) }, func(v blob) datum { return datum{Text: string(v)} }},
		codec[texts]{engine.TextsDatum, nil, func(v texts) datum { return datum{List: v} }},
	} {
		if c, ok := c.(codec[T]); ok {
			return c
		}
	}
	panic(fmt.Sprintf("no SQL type for %T", *new(T)))
}

func define[R any](name string, call func([]engine.Datum) (R, error), params ...engine.DatumKind) engine.Function {
	r := codecOf[R]()
	return engine.Function{Name: name, Params: params, Result: r.kind, Call: func(args []engine.Datum) (engine.Datum, error) {
		result, err := call(args)
		if err != nil && errors.Is(err, errNull) {
			return engine.Datum{Null: true}, nil
		}
		return r.put(result), err
	}}
}

func total[A, R any](name string, f func(A) R) engine.Function {
	return of1(name, func(a A) (R, error) { return f(a), nil })
}

func of1[A, R any](name string, f func(A) (R, error)) engine.Function {
	a := codecOf[A]()
	return define(name, func(x []engine.Datum) (R, error) { return f(a.get(&x[0])) }, a.kind)
}

func of2[A, B, R any](name string, f func(A, B) (R, error)) engine.Function {
	a, b := codecOf[A](), codecOf[B]()
	return define(name, func(x []engine.Datum) (R, error) { return f(a.get(&x[0]), b.get(&x[1])) }, a.kind, b.kind)
}

func of3[A, B, C, R any](name string, f func(A, B, C) (R, error)) engine.Function {
	a, b, c := codecOf[A](), codecOf[B](), codecOf[C]()
	return define(name, func(x []engine.Datum) (R, error) { return f(a.get(&x[0]), b.get(&x[1]), c.get(&x[2])) }, a.kind, b.kind, c.kind)
}

func of4[A, B, C, D, R any](name string, f func(A, B, C, D) (R, error)) engine.Function {
	a, b, c, d := codecOf[A](), codecOf[B](), codecOf[C](), codecOf[D]()
	call := func(x []engine.Datum) (R, error) { return f(a.get(&x[0]), b.get(&x[1]), c.get(&x[2]), d.get(&x[3])) }
	return define(name, call, a.kind, b.kind, c.kind, d.kind)
}

// badValue is text that cannot be read as something.
type badValue struct{ text, want string }

func (e *badValue) Error() string {
	return fmt.Sprintf("the value %.80q is not %s\nSAFE_CAST, or SAFE. before a function, gives NULL for such a value", e.text, e.want)
}

func badIf(err error, text, want string) error {
	if err == nil {
		return nil
	}
	return &badValue{text, want}
}

// remembered keeps the results of a costly parser, whose arguments are nearly always constants.
type remembered[T any] struct {
	results sync.Map
	count   atomic.Int64
}

func (r *remembered[T]) get(text string, parse func(string) (T, error)) (T, error) {
	if found, ok := r.results.Load(text); ok {
		return found.(T), nil
	}
	text = strings.Clone(text) // it is DuckDB's memory
	result, err := parse(text)
	if err == nil {
		if r.count.Add(1)%1024 == 0 {
			r.results.Clear()
		}
		r.results.Store(text, result)
	}
	return result, err
}
