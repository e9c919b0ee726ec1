package interp

import (
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
)

type expr = syntax.Expr

// lowerer turns one source into a Starlark program.
type lowerer struct {
	*namespace
	t *py.Thread
	// The program's globals are its sites and constants.
	globalNames  []expr
	globalValues starlark.Tuple
	temporaries  int
	lazyHints    bool // from __future__ import annotations
	loggers      []string
	logged       map[parser.Node]bool // the nodes whose text goes only to the log

	scope *scope
	unit  *unit
	out   []syntax.Stmt // the block being written
}

// unit is the Starlark function being written.
type unit struct {
	loop *loop // the innermost loop of this very function
	// For the closure of a try or with statement: the function around it, and the signals it returns.
	outer   *unit
	signals *signalSet
}

// compile returns the Starlark function that runs a module's statements.
func (r *Run) compile(m *py.Module, source Source, body []parser.Node) (main py.Value, err *parser.Error) {
	defer parser.Recover(&err)
	l := &lowerer{namespace: &namespace{Run: r, module: m, source: source}, t: r.Thread, scope: newScope(moduleScope, nil)}
	l.loggers, l.logged = findLoggers(body), map[parser.Node]bool{}
	l.scope.collect(body)
	entry := l.def(&unit{}, nil, func() {
		if doc := docstring(body); doc != py.Value(py.None) {
			l.store(&parser.Name{Pos: parser.Pos(body[0].Line()), ID: "__doc__"}, l.constant(doc))
		}
		l.statements(body)
	})
	const table = "$globals"
	l.set(&syntax.TupleExpr{List: append(l.globalNames, ident("$spare"))}, ident(table))
	file := &syntax.File{Path: source.Path, Stmts: l.out, Options: &syntax.FileOptions{While: true, Recursion: true}}
	program, failure := starlark.FileProgram(file, func(name string) bool { return name == table })
	if failure != nil {
		panic(failure)
	}
	globals, failure := program.Init(&starlark.Thread{}, starlark.StringDict{table: append(l.globalValues, py.None)})
	if failure != nil {
		panic(failure)
	}
	return globals[entry.Name], nil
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

func none() expr { return ident("None") }

// fresh returns a name that no Python variable can have.
func (l *lowerer) fresh() string {
	l.temporaries++
	return "$" + strconv.Itoa(l.temporaries)
}

func (l *lowerer) constant(v py.Value) expr {
	name := l.fresh()
	l.globalNames, l.globalValues = append(l.globalNames, ident(name)), append(l.globalValues, v)
	return ident(name)
}

// site is one operation of a script. Starlark runs it by indexing, which needs no call frame.
type site struct {
	py.Base
	t    *py.Thread
	line int
	run  func(operand py.Value) py.Value
}

func (s *site) Get(operand py.Value) (py.Value, bool, error) {
	s.t.At(s.line)
	return s.run(operand), true, nil
}

// op applies run to the value of x, at the line of n.
func (l *lowerer) op(n parser.Node, x expr, run func(py.Value) py.Value) expr {
	return &syntax.IndexExpr{X: l.constant(l.site(n, run)), Y: x}
}

func (l *lowerer) site(n parser.Node, run func(py.Value) py.Value) *site {
	if l.logged[n] {
		run = forLog(l.t, run)
	}
	return &site{t: l.t, line: n.Line(), run: run}
}

// opN applies run to the values of several expressions, in a slice that it may keep.
func (l *lowerer) opN(n parser.Node, xs []expr, run func([]py.Value) py.Value) expr {
	return l.op(n, &syntax.TupleExpr{List: xs}, func(v py.Value) py.Value { return run(v.(starlark.Tuple)) })
}

// op2 applies run to two operands, as site[x][y], which allocates nothing.
func (l *lowerer) op2(n parser.Node, x expr, y parser.Node, run func(a, b py.Value) py.Value) expr {
	if constant, ok := y.(*parser.Const); ok {
		return l.op(n, x, func(a py.Value) py.Value { return run(a, constant.Value) })
	}
	// Evaluating y may come through here again, so each waiting operand has a holder to itself.
	type holder struct {
		second *site
		a      py.Value
	}
	var spare *holder
	first := func(a py.Value) py.Value {
		h := spare
		if spare = nil; h == nil {
			fresh := &holder{}
			fresh.second = l.site(n, func(b py.Value) py.Value {
				a := fresh.a
				fresh.a, spare = nil, fresh
				return run(a, b)
			})
			h = fresh
		}
		h.a = a
		return h.second
	}
	return &syntax.IndexExpr{X: l.op(n, x, first), Y: l.expr(y)}
}

func (l *lowerer) emit(statement syntax.Stmt) { l.out = append(l.out, statement) }

// do evaluates a site for its effect.
func (l *lowerer) do(n parser.Node, xs []expr, run func([]py.Value)) {
	l.emit(&syntax.ExprStmt{X: l.opN(n, xs, func(v []py.Value) py.Value {
		run(v)
		return py.None
	})})
}

func (l *lowerer) set(target, value expr) {
	l.emit(&syntax.AssignStmt{Op: syntax.EQ, LHS: target, RHS: value})
}

// temporary evaluates x now, and returns the name that holds it.
func (l *lowerer) temporary(x expr) string {
	name := l.fresh()
	l.set(ident(name), x)
	return name
}

// block returns the statements that write emits.
func (l *lowerer) block(write func()) []syntax.Stmt {
	outer := l.out
	l.out = nil
	if write(); l.out == nil {
		l.emit(&syntax.BranchStmt{Token: syntax.PASS})
	}
	block := l.out
	l.out = outer
	return block
}

func (l *lowerer) when(condition expr, write func()) {
	l.emit(&syntax.IfStmt{Cond: condition, True: l.block(write)})
}

func not(x expr) expr { return &syntax.UnaryExpr{Op: syntax.NOT, X: x} }

// def emits a Starlark function and returns its name. Defining one has no effect,
// so that of an expression can stand before the statement that holds it.
func (l *lowerer) def(u *unit, params []string, write func()) *syntax.Ident {
	def := &syntax.DefStmt{Name: ident(l.fresh())}
	for _, param := range params {
		def.Params = append(def.Params, ident(param))
	}
	outer := l.unit
	l.unit = u
	def.Body = l.block(write)
	l.unit = outer
	l.emit(def)
	return ident(def.Name.Name)
}

// within runs write with s as the current scope.
func (l *lowerer) within(s *scope, write func()) {
	outer := l.scope
	l.scope = s
	write()
	l.scope = outer
}
