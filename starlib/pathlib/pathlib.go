// Package pathlib is the part of Python's pathlib module that touches no files: paths as text.
package pathlib

import (
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

var (
	pureType      = py.NewType("pathlib.PurePath", (*path)(nil))
	posixType     = py.NewType("pathlib.PurePosixPath", subclass{}, pureType)
	windowsType   = py.NewType("pathlib.PureWindowsPath", subclass{}, pureType)
	filePathType  = py.NewType("pathlib.Path", subclass{}, pureType)
	posixFileType = py.NewType("pathlib.PosixPath", subclass{}, filePathType, posixType)
)

// fileMethods are what a Path has beyond a PurePath.
const fileMethods = `absolute chmod cwd exists expanduser glob group hardlink_to home is_block_device is_char_device is_dir is_fifo
	is_file is_junction is_mount is_socket is_symlink iterdir lchmod lstat mkdir open owner read_bytes read_text readlink rename
	replace resolve rglob rmdir samefile stat symlink_to touch unlink walk write_bytes write_text`

// Module builds pathlib, as on POSIX.
func Module(m *py.Module) {
	m.Add(pureType, posixType, windowsType, filePathType, posixFileType)
	m.Lacks("WindowsPath")
}

type subclass struct{}

func (subclass) Define(c *py.Type) {
	made, d := c, py.Members[*path](c)
	switch c {
	case pureType:
		made = posixType
	case filePathType:
		made = posixFileType
		d.Lacks(fileMethods)
	}
	d.New("(*pathsegments)", func(t *py.Thread, a py.Args) py.Value { return (&path{class: made}).join(t, a[0].(py.Tuple)...) })
	pytime.Seal(c)
}

func (*path) Define(c *py.Type) {
	subclass{}.Define(c)
	d := py.Members[*path](c)
	defineParts(d)
	defineChanges(d)
	d.Method("__fspath__()", func(t *py.Thread, p *path, _ py.Args) py.Value { return py.Str(p.Str(t)) })
	d.Method("as_posix()", func(_ *py.Thread, p *path, _ py.Args) py.Value { return py.Str(p.posix()) })
	d.Method("is_absolute()", func(_ *py.Thread, p *path, _ py.Args) py.Value { return py.Bool(p.isAbsolute()) })
	d.Method("is_relative_to(other, /)", func(t *py.Thread, p *path, a py.Args) py.Value { return py.Bool(p.isWithin(p.sibling(t, a[0]))) })
	d.Method("match(path_pattern, *, !case_sensitive=None)", func(t *py.Thread, p *path, a py.Args) py.Value {
		return py.Bool(p.matches(t, p.sibling(t, a[0])))
	})
	d.Lacks("as_uri is_reserved")
}

func defineParts(d py.Table[*path]) {
	text := func(name string, get func(*path) string) {
		d.Property(name, func(_ *py.Thread, p *path) py.Value { return py.Str(p.native(get(p))) })
	}
	text("drive", func(p *path) string { return p.drive })
	text("root", func(p *path) string { return p.root })
	text("anchor", (*path).anchor)
	text("name", (*path).name)
	text("stem", (*path).stem)
	text("suffix", (*path).suffix)
	d.Property("suffixes", func(_ *py.Thread, p *path) py.Value {
		suffixes := py.NewList()
		if !strings.HasSuffix(p.name(), ".") {
			for _, suffix := range strings.Split(strings.TrimLeft(p.name(), "."), ".")[1:] {
				suffixes.Items = append(suffixes.Items, py.Str("."+suffix))
			}
		}
		return suffixes
	})
	d.Property("parts", func(_ *py.Thread, p *path) py.Value {
		parts := py.Tuple{}
		if p.anchor() != "" {
			parts = append(parts, py.Str(p.native(p.anchor())))
		}
		return append(parts, py.StrList(p.names).Items...)
	})
	d.Property("parent", func(_ *py.Thread, p *path) py.Value { return p.up(1) })
	d.Property("parents", func(_ *py.Thread, p *path) py.Value {
		all := &parents{}
		for i := range p.names {
			all.paths = append(all.paths, p.up(i+1))
		}
		return all
	})
}

func defineChanges(d py.Table[*path]) {
	d.Method("joinpath(*pathsegments)", func(t *py.Thread, p *path, a py.Args) py.Value { return p.join(t, a[0].(py.Tuple)...) })
	d.Method("with_segments(*pathsegments)", func(t *py.Thread, p *path, a py.Args) py.Value { return p.sibling(t, a[0].(py.Tuple)...) })
	d.Method("with_name(name)", func(t *py.Thread, p *path, a py.Args) py.Value { return p.withName(t, t.ToStr(a[0])) })
	d.Method("with_stem(stem)", func(t *py.Thread, p *path, a py.Args) py.Value { return p.withName(t, t.ToStr(a[0])+p.suffix()) })
	d.Method("with_suffix(suffix)", func(t *py.Thread, p *path, a py.Args) py.Value {
		suffix := t.ToStr(a[0])
		if p.hasSeparator(suffix) || suffix == "." || suffix != "" && suffix[0] != '.' {
			panic(py.ValueError.Errorf("Invalid suffix %s", t.Repr(a[0])))
		}
		return p.withName(t, p.stem()+suffix)
	})
	d.Method("relative_to(other, /, *, walk_up=False)", func(t *py.Thread, p *path, a py.Args) py.Value {
		return p.relativeTo(t, p.sibling(t, a[0]), t.Truth(a[1]))
	})
}

// parents is path.parents: a sequence that is not a tuple.
type parents struct {
	py.Base
	paths py.Tuple
}

var parentsType = py.NewType("pathlib._PathParents", nil)

func (*parents) Class() *py.Type                               { return parentsType }
func (p *parents) Len(*py.Thread) int                          { return len(p.paths) }
func (p *parents) Iter(t *py.Thread) py.Iterator               { return p.paths.Iter(t) }
func (p *parents) GetItem(t *py.Thread, key py.Value) py.Value { return p.paths.GetItem(t, key) }
