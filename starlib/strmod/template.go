package strmod

import (
	"fmt"
	"iter"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/regex"
)

func templateClass(t *py.Thread) *py.Type {
	class := newClass(t, "Template",
		py.NewMethod("__init__(template)", func(t *py.Thread, self py.Value, a py.Args) py.Value {
			t.SetAttr(self, "template", a[0])
			return py.None
		}),
		py.NewMethod("substitute(mapping=?, /, **kws)", func(t *py.Thread, self py.Value, a py.Args) py.Value {
			return substitute(t, self, a, false)
		}),
		py.NewMethod("safe_substitute(mapping=?, /, **kws)", func(t *py.Thread, self py.Value, a py.Args) py.Value {
			return substitute(t, self, a, true)
		}),
		py.NewMethod("is_valid()", func(t *py.Thread, self py.Value, _ py.Args) py.Value {
			for m := range placeholders(t, self) {
				if group(t, m, "invalid") != nil {
					return py.False
				}
			}
			return py.True
		}),
		py.NewMethod("get_identifiers()", func(t *py.Thread, self py.Value, _ py.Args) py.Value {
			names := py.NewDict()
			for m := range placeholders(t, self) {
				if name := group(t, m, "named", "braced"); name != nil {
					names.Set(t, name, py.None)
				}
			}
			return py.NewList(names.Keys()...)
		}),
		py.NewClassMethod("__init_subclass__()", func(t *py.Thread, class *py.Type, _ py.Args) py.Value {
			compileTemplate(t, class)
			return py.None
		}))
	t.SetAttr(class, "delimiter", py.Str("$"))
	t.SetAttr(class, "idpattern", py.Str("(?a:[_a-z][_a-z0-9]*)"))
	t.SetAttr(class, "braceidpattern", py.None)
	t.SetAttr(class, "flags", py.Int(regex.IgnoreCase))
	compileTemplate(t, class)
	return class
}

// compileTemplate sets a class's pattern, from its own text or else from its delimiter and names.
func compileTemplate(t *py.Thread, class *py.Type) {
	pattern := class.Own().GetStr("pattern")
	if pattern == nil {
		name, braced := t.GetAttr(class, "idpattern"), t.GetAttr(class, "braceidpattern")
		if !t.Truth(braced) {
			braced = name
		}
		pattern = py.Str(fmt.Sprintf(`%[1]s(?:(?P<escaped>%[1]s)|(?P<named>%s)|\{(?P<braced>%s)\}|(?P<invalid>))`,
			t.ToStr(regex.Escape(t.GetAttr(class, "delimiter"))), t.ToStr(name), t.ToStr(braced)))
	}
	t.SetAttr(class, "pattern", regex.Compile(t, pattern, t.ToInt(t.GetAttr(class, "flags"))|regex.Verbose))
}

func patternOf(t *py.Thread, self py.Value) *regex.Pattern {
	return py.Arg[*regex.Pattern](t.GetAttr(self, "pattern"), "a compiled pattern")
}

func placeholders(t *py.Thread, self py.Value) iter.Seq[*regex.Match] {
	return patternOf(t, self).Matches(t, t.GetAttr(self, "template"))
}

// group returns the first of some groups that took part in a match, or nil.
func group(t *py.Thread, m py.Value, names ...py.Str) py.Value {
	for _, name := range names {
		if text := t.GetItem(m, name); !py.IsNone(text) {
			return text
		}
	}
	return nil
}

func substitute(t *py.Thread, self py.Value, a py.Args, safe bool) py.Value {
	mapping, keywords, template := a[0], a[1].(*py.Dict), t.GetAttr(self, "template")
	lookUp := func(name py.Value) py.Value {
		if mapping == nil || keywords.Get(t, name) != nil {
			return py.Str(t.Str(t.GetItem(keywords, name)))
		}
		return py.Str(t.Str(t.GetItem(mapping, name)))
	}
	replace := py.NewFunc("replace(match)", func(t *py.Thread, a py.Args) py.Value {
		m := a[0].(*regex.Match)
		text := m.Group(0)
		switch name := group(t, m, "named", "braced"); {
		case name != nil && safe:
			t.Catch(py.KeyError, func() { text = lookUp(name) })
		case name != nil:
			text = lookUp(name)
		case group(t, m, "escaped") != nil:
			text = t.GetAttr(self, "delimiter")
		case !safe:
			before := []rune(t.ToStr(template))[:t.ToInt(t.CallMethod(m, "start", py.Str("invalid")))]
			lines := strings.Split(string(before), "\n")
			panic(py.ValueError.Errorf("Invalid placeholder in string: line %d, col %d", len(lines), max(len([]rune(lines[len(lines)-1])), 1)))
		}
		return text
	})
	result, _ := patternOf(t, self).Sub(t, replace, template, 0)
	return result
}
