// Package locale stands for Python's locale module. Scripts always run in the C locale, so it
// exists to say what to do instead of changing that.
package locale

import "github.com/starflow-etl/starflow/internal/lang/py"

// Module builds the module.
func Module(m *py.Module) {
	for number, name := range []string{"LC_CTYPE", "LC_NUMERIC", "LC_TIME", "LC_COLLATE", "LC_MONETARY", "LC_MESSAGES", "LC_ALL"} {
		m.Set(name, py.Int(number))
	}
	m.Add(py.NewException("locale.Error", py.ExceptionType))
	m.Func("setlocale(category, locale=None)", func(*py.Thread, py.Args) py.Value {
		e := py.Unsupported("locale.setlocale")
		e.Hint = "keep the names of months and days in a list, and change separators with str.replace"
		panic(e)
	})
}
