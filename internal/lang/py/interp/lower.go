package interp

import (
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

// What does not jump is lowered to a Go function of the running frame.
type (
	expr   func(*frame) py.Value
	test   func(*frame) bool
	action func(*frame)
	// binder assigns a value to a target.
	binder func(*frame, py.Value)
)

// lowerer turns one source into a Starlark program.
type lowerer struct {
	*namespace
	t *py.Thread
	// The program's globals are its sites and its functions.
	siteNames []syntax.Expr
	sites     starlark.Tuple
	defs      []syntax.Stmt
	compiled  map[string]*py.Value // where each function goes, once there is one
	names     int

	lazyHints bool // from __future__ import annotations
	loggers   []string
	logged    map[parser.Node]bool // the nodes whose text goes only to the log

	scope *scope
	unit  *unit
	out   block
}

// block is the statements being written. Neighbouring actions wait in pending, to share one site.
type block struct {
	statements []syntax.Stmt
	pending    []action
}

// unit is the Starlark function being written.
type unit struct {
	loop     *loop // the innermost loop of this very function
	returned expr  // by its last return statement
	// For a part of a try or with statement: the function around it, and the signals it returns.
	outer   *unit
	signals *signalSet
}

// frameName is the one parameter of every Starlark function.
const frameName = "$frame"

// compile returns the function that runs a module's statements.
func (r *Run) compile(m *py.Module, source Source, body []parser.Node) (main func(py.Args) py.Value, err *parser.Error) {
	defer parser.Recover(&err)
	s := newScope(moduleScope, nil)
	l := &lowerer{namespace: &namespace{Run: r, module: m, source: source}, t: r.Thread, scope: s, compiled: map[string]*py.Value{}}
	l.loggers, l.logged = findLoggers(body), map[parser.Node]bool{}
	s.collect(body)
	entry := l.def(&unit{}, func() {
		if doc := docstring(body); doc != py.Value(py.None) {
			l.store(&parser.Name{Pos: parser.Pos(body[0].Line()), ID: "__doc__"}, constant(doc))
		}
		l.moduleStatements(body)
	})
	l.link()
	return func(py.Args) py.Value { return entry(newFrame(s, nil)) }, nil
}

// link has Starlark compile the functions that were written.
func (l *lowerer) link() {
	const table = "$sites"
	sites := &syntax.AssignStmt{Op: syntax.EQ, LHS: &syntax.TupleExpr{List: append(l.siteNames, ident("$spare"))}, RHS: ident(table)}
	file := &syntax.File{Path: l.source.Path, Stmts: append(l.defs, sites), Options: &syntax.FileOptions{While: true, Recursion: true}}
	program, err := starlark.FileProgram(file, func(name string) bool { return name == table })
	if err != nil {
		panic(err)
	}
	globals, err := program.Init(&starlark.Thread{}, starlark.StringDict{table: append(l.sites, py.None)})
	if err != nil {
		panic(err)
	}
	for name, into := range l.compiled {
		*into = globals[name]
	}
}

func docstring(body []parser.Node) py.Value {
	if len(body) > 0 {
		if constant, ok := body[0].(*parser.Const); ok && py.TypeOf(constant.Value) == py.StrType {
			return constant.Value
		}
	}
	return py.None
}

// ident makes a new node for each use of a name, since the resolver writes into it.
func ident(name string) *syntax.Ident { return &syntax.Ident{Name: name} }

func (l *lowerer) fresh() string {
	l.names++
	return "$" + strconv.Itoa(l.names)
}

// site is Go code that Starlark runs as site[frame], which needs no call frame.
type site struct {
	py.Base
	before []action
	value  expr
}

func (s *site) run(f *frame) py.Value {
	for _, act := range s.before {
		act(f)
	}
	return s.value(f)
}

func (s *site) Get(f py.Value) (py.Value, bool, error) { return s.run(f.(*frame)), true, nil }

// then makes the site that runs the pending actions, and evaluates x.
func (l *lowerer) then(x expr) *site {
	s := &site{before: l.out.pending, value: x}
	l.out.pending = nil
	return s
}

func (l *lowerer) reference(s *site) syntax.Expr {
	name := l.fresh()
	l.siteNames, l.sites = append(l.siteNames, ident(name)), append(l.sites, s)
	return &syntax.IndexExpr{X: ident(name), Y: ident(frameName)}
}

func (l *lowerer) do(act action) { l.out.pending = append(l.out.pending, act) }

func (l *lowerer) emit(statement syntax.Stmt) {
	if l.out.pending != nil {
		l.out = block{statements: l.body(l.out)}
	}
	l.out.statements = append(l.out.statements, statement)
}

// give emits `return x`.
func (l *lowerer) give(x expr) {
	s := l.then(x)
	l.unit.returned = s.run
	l.emit(&syntax.ReturnStmt{Result: l.reference(s)})
}

// block returns what write emits.
func (l *lowerer) block(write func()) block {
	outer := l.out
	l.out = block{}
	write()
	written := l.out
	l.out = outer
	return written
}

// jumps reports whether a block has a return, a break or a continue. Only then does it need Starlark.
func (b block) jumps() bool { return b.statements != nil }

// run carries out a block that does not jump.
func (b block) run(f *frame) {
	for _, act := range b.pending {
		act(f)
	}
}

// body gives a block as Starlark's statements.
func (l *lowerer) body(b block) []syntax.Stmt {
	if b.pending != nil {
		last := &site{before: b.pending, value: constant(py.None)}
		return append(b.statements, &syntax.ExprStmt{X: l.reference(last)})
	}
	if b.statements == nil {
		return []syntax.Stmt{&syntax.BranchStmt{Token: syntax.PASS}}
	}
	return b.statements
}

func (l *lowerer) choose(holds test, writeYes, writeNo func()) {
	yes, no := l.block(writeYes), l.block(writeNo)
	if yes.jumps() || no.jumps() {
		l.emit(&syntax.IfStmt{Cond: l.reference(l.then(holds.value())), True: l.body(yes), False: l.body(no)})
		return
	}
	l.do(func(f *frame) {
		if holds(f) {
			yes.run(f)
		} else {
			no.run(f)
		}
	})
}

func (l *lowerer) when(condition test, write func()) { l.choose(condition, write, func() {}) }

func (holds test) value() expr { return func(f *frame) py.Value { return py.Bool(holds(f)) } }

// def returns the function that runs what write emits. One that runs straight through needs no Starlark.
func (l *lowerer) def(u *unit, write func()) expr {
	outer := l.unit
	l.unit = u
	body := l.body(l.block(func() {
		write()
		if !l.out.jumps() {
			l.give(constant(py.None))
		}
	}))
	l.unit = outer
	if _, returns := body[0].(*syntax.ReturnStmt); returns && len(body) == 1 {
		return u.returned
	}
	t, name, compiled := l.t, l.fresh(), new(py.Value)
	l.defs = append(l.defs, &syntax.DefStmt{Name: ident(name), Params: []syntax.Expr{ident(frameName)}, Body: body})
	l.compiled[name] = compiled
	return func(f *frame) py.Value {
		result, err := starlark.Call(t.Interpreter(), *compiled, starlark.Tuple{f}, nil)
		if err != nil { // sites raise by panicking, which leaves Starlark only its depth to complain of
			panic(py.RecursionError.Errorf("maximum recursion depth exceeded"))
		}
		return result
	}
}

// within runs write with s as the current scope.
func (l *lowerer) within(s *scope, write func()) {
	outer := l.scope
	l.scope = s
	write()
	l.scope = outer
}
