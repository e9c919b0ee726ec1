// Package logging is Python's logging module. Every record that passes its logger's level goes
// once to the run's log, as LEVEL:name:message. Handlers and formats are accepted and have no effect.
package logging

import (
	"fmt"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/traceback"
)

// levelNames are the levels 0, 10, … 50.
const levelNames = "NOTSET DEBUG INFO WARNING ERROR CRITICAL"

const (
	levelStep    = 10
	warningLevel = 30
)

var (
	loggerType  = py.NewType("logging.Logger", (*logger)(nil))
	settingType = py.NewType("logging.Handler", (*setting)(nil))
)

// registry holds the loggers of a run.
type registry struct {
	loggers    map[string]*logger
	configured bool
	disabled   int
}

func getLogger(t *py.Thread, name string) *logger {
	r := py.State[registry](t)
	if r.loggers == nil {
		r.loggers = map[string]*logger{"root": {name: "root", level: warningLevel}}
	}
	if name == "" {
		name = "root"
	}
	if r.loggers[name] == nil {
		r.loggers[name] = &logger{name: name}
	}
	return r.loggers[name]
}

// Module builds logging.
func Module(m *py.Module) {
	for i, name := range strings.Fields(levelNames) {
		m.Set(name, py.Int(i*levelStep))
	}
	m.Alias("WARN", "WARNING")
	m.Alias("FATAL", "CRITICAL")
	m.Add(loggerType)
	root := getLogger(m.Thread, "")
	m.Set("root", root)
	for name := range strings.FieldsSeq("debug info warning warn error exception critical fatal log") {
		m.Set(name, m.Thread.GetAttr(root, name))
	}
	m.Func("getLogger(name=None)", func(t *py.Thread, a py.Args) py.Value {
		if py.IsNone(a[0]) {
			return root
		}
		return getLogger(t, t.ToStr(a[0]))
	})
	m.Func("basicConfig(*, level=None, stream=None, force=False, handlers=None, format=None, datefmt=None, style='%', "+
		"encoding=None, !filename=None)", func(t *py.Thread, a py.Args) py.Value {
		requireLog(a[1])
		if r := py.State[registry](t); !r.configured || t.Truth(a[2]) {
			if r.configured = true; !py.IsNone(a[0]) {
				root.level = levelOf(t, a[0])
			}
		}
		return py.None
	})
	m.Func("disable(level=50)", func(t *py.Thread, a py.Args) py.Value {
		py.State[registry](t).disabled = levelOf(t, a[0])
		return py.None
	})
	m.Func("getLevelName(level)", func(t *py.Thread, a py.Args) py.Value {
		if name, ok := a[0].(py.Str); !ok {
			return py.Str(levelName(t.ToInt(a[0])))
		} else if level, ok := m.Globals.GetStr(string(name)).(py.Int); ok {
			return level
		}
		return py.Str("Level " + t.Str(a[0]))
	})
	m.Func("StreamHandler(stream=None)", func(_ *py.Thread, a py.Args) py.Value {
		requireLog(a[0])
		return &setting{}
	})
	m.Func("NullHandler()", func(*py.Thread, py.Args) py.Value { return &setting{} })
	m.Func("Formatter(fmt=None, datefmt=None, style='%')", func(*py.Thread, py.Args) py.Value { return &setting{} })
}

func requireLog(stream py.Value) {
	if _, ok := stream.(py.LogStream); !ok && !py.IsNone(stream) {
		panic(py.Unsupported("logging to anything but sys.stdout or sys.stderr"))
	}
}

func levelOf(t *py.Thread, v py.Value) int {
	name, ok := py.As[py.Str](v)
	if !ok {
		return t.ToInt(v)
	}
	level, ok := t.Import("logging").Globals.GetStr(string(name)).(py.Int)
	if !ok {
		panic(py.ValueError.Errorf("Unknown level: %s", t.Repr(name)))
	}
	return int(level)
}

func levelName(level int) string {
	if names := strings.Fields(levelNames); level%levelStep == 0 && level >= 0 && level/levelStep < len(names) {
		return names[level/levelStep]
	}
	return fmt.Sprint("Level ", level)
}

// setting is a handler or a formatter.
type setting struct{ py.Base }

func (*setting) Class() *py.Type { return settingType }

func (*setting) Define(c *py.Type) {
	for _, signature := range []string{"setLevel(level)", "setFormatter(fmt)", "flush()", "close()"} {
		py.Members[*setting](c).Procedure(signature, func(*py.Thread, *setting, py.Args) {})
	}
}

type logger struct {
	py.Base
	name      string
	level     int
	handlers  py.List
	unchained bool
}

func (*logger) Class() *py.Type { return loggerType }

func (l *logger) effectiveLevel(t *py.Thread) int {
	if l.level != 0 || l.name == "root" {
		return l.level
	}
	return getLogger(t, l.name[:max(strings.LastIndexByte(l.name, '.'), 0)]).effectiveLevel(t)
}

func (l *logger) enabled(t *py.Thread, level int) bool {
	return level >= l.effectiveLevel(t) && level > py.State[registry](t).disabled
}

// log takes msg, args and exc_info. As in Python, a message that cannot be formatted raises nothing.
func (l *logger) log(t *py.Thread, level int, a py.Args) {
	if !l.enabled(t, level) {
		return
	}
	t.ForLog(func() {
		var text py.Value = py.Str(t.Str(a[0]))
		switch args := a[1].(py.Tuple); {
		case len(args) == 1 && py.IsInstance(args[0], py.DictType):
			t.Try(func() { text = t.Binary(py.Mod, text, args[0]) })
		case len(args) > 0:
			t.Try(func() { text = t.Binary(py.Mod, text, args) })
		}
		t.Write(fmt.Sprintf("%s:%s:%s\n", levelName(level), l.name, text))
		if e, ok := a[2].(*py.Exception); ok {
			t.Write(traceback.Format(t, e))
		} else if t.Truth(a[2]) {
			t.Write(traceback.Format(t, t.Handling()))
		}
	})
}

func (*logger) Define(c *py.Type) {
	const params = "msg, *args, exc_info=%s, stack_info=False, stacklevel=1, extra=None)"
	d := py.Members[*logger](c)
	for i, name := range strings.Fields(strings.ToLower(levelNames))[1:] {
		d.Procedure(fmt.Sprintf(name+"("+params, "None"), func(t *py.Thread, l *logger, a py.Args) { l.log(t, (i+1)*levelStep, a) })
	}
	d.Alias("warn", "warning")
	d.Alias("fatal", "critical")
	d.Procedure(fmt.Sprintf("exception("+params, "True"), func(t *py.Thread, l *logger, a py.Args) { l.log(t, warningLevel+levelStep, a) })
	d.Procedure(fmt.Sprintf("log(level, "+params, "None"), func(t *py.Thread, l *logger, a py.Args) { l.log(t, t.ToInt(a[0]), a[1:]) })
	d.Procedure("setLevel(level)", func(t *py.Thread, l *logger, a py.Args) { l.level = levelOf(t, a[0]) })
	d.Method("getEffectiveLevel()", func(t *py.Thread, l *logger, _ py.Args) py.Value { return py.Int(l.effectiveLevel(t)) })
	d.Method("isEnabledFor(level)", func(t *py.Thread, l *logger, a py.Args) py.Value { return py.Bool(l.enabled(t, t.ToInt(a[0]))) })
	d.Method("getChild(suffix)", func(t *py.Thread, l *logger, a py.Args) py.Value {
		return getLogger(t, strings.TrimPrefix(l.name+"."+t.ToStr(a[0]), "root."))
	})
	d.Procedure("addHandler(hdlr)", func(_ *py.Thread, l *logger, a py.Args) {
		l.handlers.Items = append(l.handlers.Items, py.Arg[*setting](a[0], "a handler"))
	})
	d.Procedure("removeHandler(hdlr)", func(_ *py.Thread, l *logger, a py.Args) {
		l.handlers.Items = slices.DeleteFunc(slices.Clone(l.handlers.Items), func(h py.Value) bool { return py.Is(h, a[0]) })
	})
	d.Method("hasHandlers()", func(t *py.Thread, l *logger, _ py.Args) py.Value {
		return py.Bool(len(l.handlers.Items) > 0 || py.State[registry](t).configured)
	})
	d.Property("name", func(_ *py.Thread, l *logger) py.Value { return py.Str(l.name) })
	d.Property("level", func(_ *py.Thread, l *logger) py.Value { return py.Int(l.level) })
	d.Settable("handlers", func(_ *py.Thread, l *logger) py.Value { return &l.handlers },
		func(t *py.Thread, l *logger, v py.Value) { l.handlers.Items = t.Items(v) })
	d.Settable("propagate", func(_ *py.Thread, l *logger) py.Value { return py.Bool(!l.unchained) },
		func(t *py.Thread, l *logger, v py.Value) { l.unchained = !t.Truth(v) })
}
