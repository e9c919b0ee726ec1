// Package sys is the harmless part of Python's sys module.
package sys

import (
	"math"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/namedtuple"
)

// Module builds sys.
func Module(m *py.Module) {
	t := m.Thread
	m.Func("exit(status=None, /)", func(_ *py.Thread, a py.Args) py.Value {
		if py.IsNone(a[0]) {
			panic(py.SystemExit.New())
		}
		panic(py.SystemExit.New(a[0]))
	})
	m.Set("maxsize", py.Int(math.MaxInt64))
	m.Set("stdout", &stream{})
	m.Alias("stderr", "stdout")
	m.Set("path", py.NewList()) // scripts add to it; imports do not look at it
	version := namedtuple.NewClass(t, "version_info", []string{"major", "minor", "micro", "releaselevel", "serial"})
	m.Set("version_info", t.Call(version, py.Int(3), py.Int(12), py.Int(0), py.Str("final"), py.Int(0)))
	limits := namedtuple.NewClass(t, "float_info", []string{"max", "max_exp", "max_10_exp", "min", "min_exp", "min_10_exp",
		"dig", "mant_dig", "epsilon", "radix", "rounds"})
	m.Set("float_info", t.Call(limits, py.Float(math.MaxFloat64), py.Int(1024), py.Int(308), py.Float(0x1p-1022), py.Int(-1021),
		py.Int(-307), py.Int(15), py.Int(53), py.Float(0x1p-52), py.Int(2), py.Int(1)))
	m.Func("exc_info()", func(t *py.Thread, _ py.Args) py.Value {
		if e := t.Handling(); e != nil {
			return py.Tuple{e.Class(), e, e.TracebackObject()}
		}
		return py.Tuple{py.None, py.None, py.None}
	})
	m.Func("getrecursionlimit()", func(t *py.Thread, _ py.Args) py.Value { return py.Int(py.MaxDepth + t.ExtraDepth) })
	m.Func("setrecursionlimit(limit, /)", func(t *py.Thread, a py.Args) py.Value {
		t.ExtraDepth = t.ToInt(a[0]) - py.MaxDepth
		return py.None
	})
	m.Func("intern(string, /)", func(t *py.Thread, a py.Args) py.Value { return py.Str(t.ToStr(a[0])) })
}

// stream is the run's log.
type stream struct{ py.Base }

var streamType = py.NewType("sys.TextIOWrapper", (*stream)(nil))

func (*stream) Class() *py.Type { return streamType }
func (*stream) LogStream()      {}

func (*stream) Define(c *py.Type) {
	d := py.Members[*stream](c)
	d.Method("write(text, /)", func(t *py.Thread, _ *stream, a py.Args) py.Value {
		t.Write(t.ToStr(a[0]))
		return py.Int(t.Len(a[0]))
	})
	d.Procedure("flush()", func(*py.Thread, *stream, py.Args) {})
	d.Procedure("reconfigure(**options)", func(*py.Thread, *stream, py.Args) {})
	d.Method("isatty()", func(*py.Thread, *stream, py.Args) py.Value { return py.False })
}
