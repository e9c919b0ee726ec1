package os

import (
	"path"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

var variable = pytime.Pattern(`\$(\w+|\{\w+\})`)

// PathModule builds os.path, as on POSIX.
func PathModule(m *py.Module) {
	m.Set("sep", py.Str("/"))
	define := func(name string, f func(p string) py.Value) {
		m.Func(name+"(p)", func(t *py.Thread, a py.Args) py.Value { return f(pathText(t, a[0])) })
	}
	define("basename", func(p string) py.Value { return split(p)[1] })
	define("dirname", func(p string) py.Value { return split(p)[0] })
	define("split", func(p string) py.Value { return split(p) })
	define("isabs", func(p string) py.Value { return py.Bool(path.IsAbs(p)) })
	m.Func("expandvars(path)", func(t *py.Thread, a py.Args) py.Value {
		return py.Str(variable().ReplaceAllStringFunc(pathText(t, a[0]), func(written string) string {
			return t.ToStr(t.CallMethod(t.Import("os"), "getenv", py.Str(strings.Trim(written, "${}")), py.Str(written)))
		}))
	})
	define("splitext", func(p string) py.Value {
		_, file := path.Split(p)
		extension := path.Ext(strings.TrimLeft(file, "."))
		return py.Tuple{py.Str(strings.TrimSuffix(p, extension)), py.Str(extension)}
	})
	define("normpath", func(p string) py.Value {
		if strings.HasPrefix(p, "//") && !strings.HasPrefix(p, "///") { // POSIX keeps exactly two
			return py.Str("/" + path.Clean(p))
		}
		return py.Str(path.Clean(p))
	})
	m.Func("join(a, *p)", func(t *py.Thread, a py.Args) py.Value {
		joined := pathText(t, a[0])
		for _, v := range a[1].(py.Tuple) {
			if py.IsNone(v) || py.AsInteger(v) != nil {
				panic(py.TypeError.Errorf("join() argument must be str, bytes, or os.PathLike object, not '%s'", py.TypeName(v)))
			}
			if next := pathText(t, v); path.IsAbs(next) || joined == "" {
				joined = next
			} else {
				joined = strings.TrimSuffix(joined, "/") + "/" + next
			}
		}
		return py.Str(joined)
	})
	m.Func("commonprefix(m)", func(t *py.Thread, a py.Args) py.Value {
		var common []rune
		for i, v := range t.Items(a[0]) {
			p := pathText(t, v)
			if i == 0 {
				common = []rune(p)
			}
			for !strings.HasPrefix(p, string(common)) {
				common = common[:len(common)-1]
			}
		}
		return py.Str(common)
	})
}

// pathText is os.fspath.
func pathText(t *py.Thread, v py.Value) string {
	if isPathLike(t, v) {
		v = t.CallMethod(v, "__fspath__")
	}
	if text, ok := py.As[py.Str](v); ok {
		return string(text)
	}
	if py.IsNone(v) || py.AsInteger(v) != nil || py.IsInstance(v, py.FloatType) {
		panic(py.TypeError.Errorf("expected str, bytes or os.PathLike object, not %s", py.TypeName(v)))
	}
	panic(py.Unsupported("a %s as a path", py.TypeName(v)))
}

func isPathLike(_ *py.Thread, v py.Value) bool { return py.TypeOf(v).Lookup("__fspath__") != nil }

type pathLike struct{}

func (pathLike) Define(c *py.Type) { py.Members[py.Value](c).InstanceCheck(isPathLike) }

var pathLikeType = py.NewType("os.PathLike", pathLike{})

func split(p string) py.Tuple {
	folder, file := path.Split(p)
	if trimmed := strings.TrimRight(folder, "/"); trimmed != "" {
		folder = trimmed
	}
	return py.Tuple{py.Str(folder), py.Str(file)}
}
