// Package zones finds the zones of the IANA database, and holds zoneinfo.ZoneInfo.
//
// As in CPython, the system's copy of the database comes first. Without one, Go's is used.
package zones

import (
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // so that scripts run where no database is installed

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// Names returns the name of every zone, sorted. The caller must not change it.
var Names = sync.OnceValue(func() []string {
	var all []string
	prefix := ""
	for word := range strings.FieldsSeq(names) {
		if strings.HasSuffix(word, "/") {
			prefix = word
		} else {
			all = append(all, prefix+word)
		}
	}
	slices.Sort(all)
	return all
})

// loaded is what a run has read already.
type loaded map[string]*Info

// Find is ZoneInfo(name), or nil if no zone has that very name.
func Find(t *py.Thread, name string) *Info {
	cache := py.State[loaded](t)
	if zone := (*cache)[name]; zone != nil {
		return zone
	}
	if _, known := slices.BinarySearch(Names(), name); !known {
		return nil
	}
	loc, err := time.LoadLocation(name)
	if err != nil {
		panic(py.RuntimeError.Fatalf("reading the time zone %s: %v", name, err))
	}
	if *cache == nil {
		*cache = loaded{}
	}
	(*cache)[name] = &Info{pytime.Rules{Loc: loc}}
	return (*cache)[name]
}

// Get is ZoneInfo(name). It raises [NotFoundError].
func Get(t *py.Thread, name string) *Info {
	if zone := Find(t, name); zone != nil {
		return zone
	}
	if IsOtherFile(name) {
		panic(py.Unsupported("the time zone key %q", name))
	}
	panic(NotFoundError.Errorf("No time zone found with key %s", name))
}

var otherFile = pytime.Pattern(`^$|^/|/$|//|[.\x00]|^(posix|right|localtime|leap|tzdata)`)

// IsOtherFile reports whether a name that is no zone's may be a path to something else, such as a folder.
func IsOtherFile(name string) bool {
	return otherFile().MatchString(name) || slices.ContainsFunc(Names(), func(zone string) bool { return strings.HasPrefix(zone, name+"/") })
}

// The types of module zoneinfo.
var (
	InfoType      = py.NewType("zoneinfo.ZoneInfo", (*Info)(nil), pytime.ZoneType)
	NotFoundError = py.NewException("zoneinfo._common.ZoneInfoNotFoundError", py.KeyError)
)

// Info is a zoneinfo.ZoneInfo.
type Info struct{ pytime.Rules }

func (*Info) Class() *py.Type         { return InfoType }
func (z *Info) Str(*py.Thread) string { return z.Loc.String() }
func (z *Info) Repr(t *py.Thread) string {
	return "zoneinfo.ZoneInfo(key=" + t.Repr(py.Str(z.Loc.String())) + ")"
}

func (z *Info) Copy(*py.Thread, func(py.Value) py.Value) py.Value { return z }

func (*Info) Define(c *py.Type) {
	d := py.Members[*Info](c)
	d.New("(key)", func(t *py.Thread, a py.Args) py.Value {
		name, ok := py.As[py.Str](a[0])
		if !ok {
			panic(py.TypeError.Errorf("expected str, bytes or os.PathLike object, not %s", py.TypeName(a[0])))
		}
		return Get(t, string(name))
	})
	d.Property("key", func(_ *py.Thread, z *Info) py.Value { return py.Str(z.Loc.String()) })
	pytime.Seal(c)
	d.Lacks("clear_cache from_file no_cache")
}
