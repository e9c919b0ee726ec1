package host

import (
	"maps"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/host/internal/sandbox"
	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/internal/lang/py/interp"
	"github.com/starflow-etl/starflow/internal/lang/py/parser"
	"github.com/starflow-etl/starflow/starlib"
)

// Inspect reads a script and its helper files without running them. A syntax error or an
// import of something unsupported is an [*Error]. modules are those that it will be run with.
func Inspect(script Script, modules ...Module) (info *Info, err error) {
	source := interp.Source{Path: script.Path}
	defer func() {
		if r := recover(); r != nil {
			info, err = nil, newError(source, sandbox.InternalFailure(r), nil)
		}
	}()
	source, err = script.source()
	if err != nil {
		return nil, err
	}
	in := &inspector{
		script: source, files: newHelperFiles(script), own: modules,
		thread: &py.Thread{Library: starlib.Library()}, reads: map[string]bool{}, seen: map[string]*interp.Outline{},
	}
	outline, err := in.outline("__main__", source)
	if err != nil {
		return nil, err
	}
	info = &Info{Reads: slices.Sorted(maps.Keys(in.reads)), Sets: outline.Sets, SetsOthers: outline.SetsOthers, Assigns: outline.Assigns}
	info.Helpers = in.files.texts()
	for _, literal := range outline.Literals {
		cell, line := source.Locate(literal.Line)
		info.Literals = append(info.Literals, Literal{Text: literal.Text, Cell: cell, Line: line, AssignedTo: literal.AssignedTo})
	}
	return info, nil
}

type inspector struct {
	script interp.Source
	files  *helperFiles
	own    []Module
	thread *py.Thread // only builds modules, to learn their names
	reads  map[string]bool
	seen   map[string]*interp.Outline
}

func (in *inspector) fault(source interp.Source, fault *parser.Error, hint string) error {
	return newError(in.script, failureAt(source, fault, hint), in.files)
}

// outline reads a source and what it imports, and adds to reads.
func (in *inspector) outline(name string, source interp.Source) (*interp.Outline, error) {
	outline, fault := interp.NewOutline(source)
	if fault != nil {
		return nil, in.fault(source, fault, "")
	}
	in.seen[name] = outline
	builtins := in.thread.Import("builtins")
	defined := slices.Concat(builtins.Globals.StrKeys(), builtins.Lacked(), []string{"__doc__"})
	if in.script.Cells != nil {
		defined = append(defined, sandbox.Display)
	}
	for _, statement := range outline.Imports {
		names, err := in.imported(statement, interp.ModuleName(statement, name, source), source)
		if err != nil {
			return nil, err
		}
		if statement.Member == "*" {
			defined = append(defined, names...)
		}
	}
	for _, read := range outline.Reads {
		if !slices.Contains(defined, read) {
			in.reads[read] = true
		}
	}
	return outline, nil
}

// imported checks an import statement, and returns the names that its module has.
func (in *inspector) imported(statement *parser.Import, name string, source interp.Source) ([]string, error) {
	if i := slices.IndexFunc(in.own, func(m Module) bool { return m.Name == name }); i >= 0 {
		return slices.AppendSeq(slices.Collect(maps.Keys(in.own[i].Functions)), maps.Keys(in.own[i].Constants)), nil
	}
	if library := in.thread.Library; library.Has(name) && !in.files.shadows(name) {
		m := in.thread.Import(name)
		if slices.Contains(m.Lacked(), statement.Member) && !library.Has(name+"."+statement.Member) {
			return nil, in.fault(source, parser.Unsupported(statement.Line(), name+"."+statement.Member), "")
		}
		return m.Globals.StrKeys(), nil
	}
	outline, err := in.helper(name)
	if err != nil {
		return nil, err
	}
	if outline == nil {
		feature, hint := interp.NoModule(name, in.thread.Library)
		return nil, in.fault(source, parser.Unsupported(statement.Line(), feature), hint)
	}
	_, err = in.helper(name + "." + statement.Member)
	return outline.Assigns, err
}

// helper outlines a helper file and the packages that hold it. It returns nil if there is none.
func (in *inspector) helper(name string) (*interp.Outline, error) {
	source, err := in.files.find(name)
	if source == nil || in.seen[name] != nil {
		return in.seen[name], err
	}
	if dot := strings.LastIndexByte(name, '.'); dot > 0 {
		if _, err := in.helper(name[:dot]); err != nil {
			return nil, err
		}
	}
	return in.outline(name, *source)
}
