package pathlib

import (
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// path is a parsed path. Its drive and root use / whatever its class.
type path struct {
	py.Base
	class       *py.Type
	drive, root string
	names       []string
}

func (p *path) isWindows() bool { return p.class == windowsType }

// join is p.joinpath(*segments).
func (p *path) join(t *py.Thread, segments ...py.Value) *path {
	for _, segment := range segments {
		text, ok := segmentText(t, segment)
		if !ok {
			panic(py.TypeError.Errorf("argument should be a str or an os.PathLike object where __fspath__ returns a str, not '%s'", py.TypeOf(segment).Name))
		}
		p = p.follow(p.parse(text))
	}
	return p
}

func segmentText(t *py.Thread, v py.Value) (string, bool) {
	if p, ok := v.(*path); ok {
		return p.posix(), true
	}
	if py.TypeOf(v).Lookup("__fspath__") != nil {
		v = t.CallMethod(v, "__fspath__")
	}
	text, ok := py.As[py.Str](v)
	return string(text), ok
}

// sibling makes a path of the same class from segments.
func (p *path) sibling(t *py.Thread, segments ...py.Value) *path {
	return (&path{class: p.class}).join(t, segments...)
}

func (p *path) parse(text string) *path {
	parsed := &path{class: p.class}
	if p.isWindows() {
		parsed.drive, text = cutDrive(strings.ReplaceAll(text, `\`, "/"))
	}
	switch slashes := len(text) - len(strings.TrimLeft(text, "/")); {
	case slashes == 2 && !p.isWindows(): // POSIX keeps exactly two
		parsed.root = "//"
	case slashes > 0:
		parsed.root = "/"
	}
	parsed.names = slices.DeleteFunc(strings.Split(text, "/"), func(name string) bool { return name == "" || name == "." })
	return parsed
}

// cutDrive takes a letter and its colon, or a server and its share, from the start of a Windows path.
func cutDrive(text string) (drive, rest string) {
	if network, ok := strings.CutPrefix(text, "//"); ok {
		server, below, _ := strings.Cut(network, "/")
		share, rest, _ := strings.Cut(below, "/")
		if strings.Trim(server, "?.") == "" || share == "" {
			panic(py.Unsupported("a Windows path to a device, or to a server with no share,"))
		}
		return "//" + server + "/" + share, "/" + rest
	}
	if letter, rest, _ := strings.Cut(text, ":"); letter != text && letter != "/" && len([]rune(letter)) == 1 {
		return letter + ":", rest
	}
	return "", text
}

// follow gives where next leads from p.
func (p *path) follow(next *path) *path {
	switch {
	case next.drive != "" && !strings.EqualFold(next.drive, p.drive):
		return next
	case next.drive == "":
		next.drive = p.drive
	}
	if next.root == "" {
		next.root, next.names = p.root, slices.Concat(p.names, next.names)
	}
	return next
}

func (p *path) with(names []string) *path {
	return &path{class: p.class, drive: p.drive, root: p.root, names: names}
}

// up drops the last n names.
func (p *path) up(n int) *path { return p.with(slices.Clip(p.names[:max(len(p.names)-n, 0)])) }

func (p *path) anchor() string { return p.drive + p.root }

func (p *path) isAbsolute() bool { return p.root != "" && (p.drive != "" || !p.isWindows()) }

func (p *path) posix() string {
	text := p.anchor() + strings.Join(p.names, "/")
	if text == "" {
		return "."
	}
	if p.isWindows() && p.anchor() == "" {
		if drive, _ := cutDrive(text); drive != "" { // a name that looks like one
			return "./" + text
		}
	}
	return text
}

// native writes text with the separator of p's class.
func (p *path) native(text string) string {
	if p.isWindows() {
		return strings.ReplaceAll(text, "/", `\`)
	}
	return text
}

// folded is text as p's class compares it.
func (p *path) folded(text string) string {
	if p.isWindows() {
		return strings.ToLower(text)
	}
	return text
}

func (p *path) name() string {
	if len(p.names) == 0 {
		return ""
	}
	return p.names[len(p.names)-1]
}

func (p *path) stem() string { return strings.TrimSuffix(p.name(), p.suffix()) }

func (p *path) suffix() string {
	name := p.name()
	if dot := strings.LastIndexByte(name, '.'); dot > 0 && dot < len(name)-1 {
		return name[dot:]
	}
	return ""
}

func (p *path) hasSeparator(text string) bool {
	return strings.Contains(text, "/") || strings.Contains(text, p.native("/"))
}

func (p *path) withName(t *py.Thread, name string) *path {
	if p.name() == "" {
		panic(py.ValueError.Errorf("%s has an empty name", p.Repr(t)))
	}
	if name == "" || name == "." || p.hasSeparator(name) {
		panic(py.ValueError.Errorf("Invalid name %s", t.Repr(py.Str(name))))
	}
	return p.with(append(p.up(1).names, name))
}

// isWithin reports whether p is other, or below it.
func (p *path) isWithin(other *path) bool {
	below := len(p.names) - len(other.names)
	return below >= 0 && p.folded(p.up(below).posix()) == p.folded(other.posix())
}

func (p *path) relativeTo(t *py.Thread, other *path, walkUp bool) *path {
	quoted := func(p *path) string { return t.Repr(py.Str(p.Str(t))) }
	var steps []string
	for base := other; ; base = base.up(1) {
		switch {
		case p.isWithin(base):
			return &path{class: p.class, names: append(steps, p.names[len(base.names):]...)}
		case !walkUp:
			panic(py.ValueError.Errorf("%s is not in the subpath of %s", quoted(p), quoted(other)))
		case base.name() == "..":
			panic(py.ValueError.Errorf("'..' segment in %s cannot be walked", quoted(other)))
		case base.name() == "":
			panic(py.ValueError.Errorf("%s and %s have different anchors", quoted(p), quoted(other)))
		}
		steps = append(steps, "..")
	}
}

// matches compares a pattern with p's last names or, if the pattern has an anchor, with all of p.
func (p *path) matches(t *py.Thread, pattern *path) bool {
	if pattern.posix() == "." {
		panic(py.ValueError.Errorf("empty pattern"))
	}
	if p.posix() == "." {
		return false
	}
	pieces, wanted := strings.Split(p.folded(p.posix()), "/"), strings.Split(p.folded(pattern.posix()), "/")
	skipped := len(pieces) - len(wanted)
	if skipped < 0 || skipped > 0 && pattern.anchor() != "" {
		return false
	}
	for i, want := range wanted {
		piece := pieces[skipped+i]
		if want == "*" && piece == "" || !t.Truth(t.CallMethod(t.Import("fnmatch"), "fnmatchcase", py.Str(piece), py.Str(want))) {
			return false
		}
	}
	return true
}

func (p *path) Class() *py.Type              { return p.class }
func (p *path) Str(*py.Thread) string        { return p.native(p.posix()) }
func (p *path) Plain(t *py.Thread) any       { return p.Str(t) }
func (p *path) HashValue(t *py.Thread) int64 { return t.Hash(py.Str(p.folded(p.posix()))) }

func (p *path) Repr(t *py.Thread) string { return p.class.Name + "(" + t.Repr(py.Str(p.posix())) + ")" }

func (p *path) Compare(_ *py.Thread, op py.Op, v py.Value) py.Value {
	other, ok := v.(*path)
	if !ok || other.isWindows() != p.isWindows() {
		return nil
	}
	return op.Holds(slices.Compare(strings.Split(p.folded(p.posix()), "/"), strings.Split(p.folded(other.posix()), "/")))
}

func (p *path) Binary(t *py.Thread, op py.Op, other py.Value, reflected bool) py.Value {
	if _, ok := segmentText(t, other); !ok || op != py.Div {
		return nil
	}
	if _, isPath := other.(*path); isPath && reflected { // the left one decides the class
		return nil
	}
	if reflected {
		return p.sibling(t, other, p)
	}
	return p.join(t, other)
}
