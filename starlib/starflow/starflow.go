// Package starflow is the module with which a script writes SQL and connections safely, and marks secrets.
package starflow

import (
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/starlib/internal/derived"
)

// Module builds starflow.
func Module(m *py.Module) {
	const dialectParams = "dialect, *, no_backslash_escapes=False)"
	m.Func("quote_identifier(name, dialect)", quoteIdentifier)
	m.Func("quote_literal(value, "+dialectParams, func(t *py.Thread, a py.Args) py.Value {
		value := t.ToPlain(a[0], "the value")
		if _, several := value.([]any); several {
			panic(py.TypeError.Errorf("quote_literal() takes one value: use in_list() for a %s", py.TypeName(a[0])))
		}
		return literal(t, value, a[1], a[2])
	})
	m.Func("in_list(values, "+dialectParams, inList)
	m.Func("connection_string(settings=(), /, **more)", connectionString)
	m.Func("connection_url(driver, host, database, *, user=None, password=None, port=None, **options)", connectionURL)
	m.Func("connection_list(connections)", func(t *py.Thread, a py.Args) py.Value {
		if py.IsInstance(a[0], py.StrType) || py.IsInstance(a[0], py.DictType) {
			panic(py.TypeError.Errorf("connection_list() takes a list of connections, not a %s", py.TypeName(a[0])))
		}
		return py.Str(must(connstr.JoinList(t.ToStrs(a[0]))))
	})
	m.Func("secret(value)", func(t *py.Thread, a py.Args) py.Value {
		maskAll(t, a[0])
		return a[0]
	})
	m.Lacks("")
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(py.ValueError.Errorf("%v", err))
	}
	return v
}

func quoteIdentifier(t *py.Thread, a py.Args) py.Value {
	dialect, parts := sqltext.Dialect{Engine: must(sqltext.ParseEngine(t.ToStr(a[1])))}, a[0]
	if !py.IsInstance(parts, py.ListType) && !py.IsInstance(parts, py.TupleType) {
		parts = py.Tuple{parts}
	}
	names := t.ToStrs(parts)
	if len(names) == 0 || slices.Contains(names, "") || strings.Contains(strings.Join(names, ""), "\x00") {
		panic(py.ValueError.Errorf("a name cannot be empty or hold a NUL character"))
	}
	for i, name := range names {
		names[i] = dialect.QuoteName(name)
	}
	return py.Str(strings.Join(names, "."))
}

func literal(t *py.Thread, value any, engine, noBackslashEscapes py.Value) py.Str {
	dialect := sqltext.Dialect{Engine: must(sqltext.ParseEngine(t.ToStr(engine))), NoBackslashEscapes: t.Truth(noBackslashEscapes)}
	return py.Str(must(dialect.Literal(value)))
}

func inList(t *py.Thread, a py.Args) py.Value {
	if py.IsInstance(a[0], py.StrType) || py.IsInstance(a[0], py.BytesType) {
		panic(py.TypeError.Errorf("in_list() takes a list of values, not a %s", py.TypeName(a[0])))
	}
	items := t.Items(a[0])
	if len(items) == 0 { // (NULL) would make NOT IN drop every row
		panic(py.ValueError.Errorf("SQL has no empty IN list: test for an empty list first"))
	}
	return "(" + literal(t, t.ToPlain(py.Tuple(items), "values"), a[1], a[2]) + ")"
}

// settings lists the keys and values of some mappings as text, without those that are None.
func settings(t *py.Thread, sources ...py.Value) (pairs [][2]string) {
	merged := py.NewDict()
	for _, source := range sources {
		merged.Update(t, source)
	}
	for key, v := range merged.All() {
		if !py.IsNone(v) {
			pairs = append(pairs, [2]string{t.ToStr(key), setting(t, v)})
		}
	}
	return pairs
}

// setting refuses a float, which is how a table gives a missing value or a port beside one.
func setting(t *py.Thread, v py.Value) string {
	switch plain := t.ToPlain(v, "a setting").(type) {
	case string:
		if strings.Contains(plain, "\x00") {
			panic(py.ValueError.Errorf("a connection cannot hold a NUL character"))
		}
		return plain
	case bool, int64:
		return strings.ToLower(t.Str(v))
	}
	panic(py.TypeError.Errorf("a setting of a connection must be text, an int or a bool, not %s", py.TypeName(v)))
}

func connectionString(t *py.Thread, a py.Args) py.Value {
	pairs := settings(t, a...)
	for _, pair := range pairs {
		if strings.TrimSpace(pair[0]) == "" || strings.ContainsAny(pair[0], ";,\x00") {
			panic(py.ValueError.Errorf("the key of a setting cannot be empty or hold a semicolon or a comma"))
		}
	}
	return connection(t, connstr.Format(pairs))
}

func connectionURL(t *py.Thread, a py.Args) py.Value {
	engine := must(sqltext.ParseEngine(t.ToStr(a[0])))
	if engine == sqltext.SQLite || engine == sqltext.DuckDB {
		panic(py.ValueError.Errorf("connection_url() is for a server: write sqlite:PATH for a file"))
	}
	var template strings.Builder
	var values []string
	add := func(text string, v py.Value) {
		if !py.IsNone(v) {
			template.WriteString(text + connstr.Hole)
			values = append(values, setting(t, v))
		}
	}
	template.WriteString(string(engine) + "://")
	add("", a[3])
	add(":", a[4])
	if len(values) > 0 {
		template.WriteString("@")
	}
	add("", py.Str(t.ToStr(a[1])))
	add(":", a[5])
	mark := "?"
	if engine == sqltext.SQLServer { // its path is the instance
		add("?database=", py.Str(setting(t, a[2])))
		mark = "&"
	} else {
		add("/", py.Str(setting(t, a[2])))
	}
	for _, pair := range settings(t, a[6]) {
		add(mark+url.QueryEscape(pair[0])+"=", py.Str(pair[1]))
		mark = "&"
	}
	return connection(t, must(connstr.Fill(template.String(), values)))
}

// connection returns a connection after masking its password.
func connection(t *py.Thread, text string) py.Value {
	for _, password := range connstr.Passwords(text) {
		t.AddSecret(password)
	}
	return py.Str(text)
}

// maskAll masks a value, or each value in a container.
func maskAll(t *py.Thread, v py.Value) {
	defer t.Descend()()
	switch inner := py.Unwrap(v).(type) {
	case py.Str:
		t.AddSecret(string(inner))
	case py.Bytes:
		maskBytes(t, inner)
	case *py.Dict:
		for _, item := range inner.All() {
			maskAll(t, item)
		}
	case *py.List, py.Tuple, *py.Set:
		for item := range t.Each(v) {
			maskAll(t, item)
		}
	case py.Bool:
	default:
		if !py.IsNone(v) {
			t.AddSecret(t.Str(v))
		}
	}
}

func maskBytes(t *py.Thread, data py.Bytes) {
	if utf8.ValidString(string(data)) {
		t.AddSecret(string(data))
		return
	}
	for _, spelling := range derived.Spellings(t, data) {
		t.AddSecret(spelling)
	}
}
