package scalar

import "github.com/starflow-etl/starflow/internal/lang/py"

// NA is pandas.NA, the missing value of the nullable types.
var NA py.Value = notAvailable{}

var naType = py.NewType("pandas.NAType", notAvailable{})

type notAvailable struct{ py.Base }

func (notAvailable) Class() *py.Type                  { return naType }
func (notAvailable) Define(c *py.Type)                { py.Members[notAvailable](c).Lacks("") }
func (notAvailable) Repr(*py.Thread) string           { return "<NA>" }
func (notAvailable) HashValue(*py.Thread) int64       { return 1<<61 - 1 }
func (notAvailable) Plain(*py.Thread) any             { return nil }
func (notAvailable) Unary(*py.Thread, py.Op) py.Value { return NA }

func (notAvailable) Format(t *py.Thread, spec string) string {
	text := "<NA>"
	t.Catch(py.ValueError, func() { text = t.Format(py.Str(text), spec) })
	return text
}

func (notAvailable) Bool(*py.Thread) bool {
	panic(py.TypeError.Errorf("boolean value of NA is ambiguous"))
}

func (notAvailable) Compare(_ *py.Thread, _ py.Op, other py.Value) py.Value { return absorb(other) }

func (notAvailable) Binary(_ *py.Thread, op py.Op, other py.Value, _ bool) py.Value {
	switch known, isBool := Native(other).(py.Bool); {
	case op == py.Pow || op == py.DivMod:
		panic(py.Unsupported("%s with pandas.NA", op))
	case isBool && (op == py.And && !bool(known) || op == py.Or && bool(known)):
		return known
	}
	return absorb(other)
}

// absorb gives NA for a scalar, and leaves a container to its own operator.
func absorb(other py.Value) py.Value {
	if _, text := other.(py.Str); !text && (py.IsIterable(other) || py.IsNone(other)) {
		return nil
	}
	return NA
}
