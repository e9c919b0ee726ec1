package functools

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/namedtuple"
)

func lruCache(t *py.Thread, a py.Args) py.Value {
	size, typed := a[0], t.Truth(a[1])
	switch {
	case py.AsInteger(size) != nil:
		size = py.Int(max(t.ToInt(size), 0))
	case py.IsCallable(size):
		return memoize(t, size, py.Int(128), typed)
	case !py.IsNone(size):
		panic(py.TypeError.Errorf("Expected first argument to be an integer, a callable, or None"))
	}
	return py.NewFunc("lru_cache(user_function)", func(t *py.Thread, a py.Args) py.Value { return memoize(t, a[0], size, typed) })
}

// memoize wraps f in a cache of some size, or of None.
func memoize(t *py.Thread, f, size py.Value, typed bool) py.Value {
	var results py.Dict // least recently used first
	var hits, misses py.Int
	cached := &function{call: func(t *py.Thread, args []py.Value, keywords []py.Keyword) py.Value {
		key := cacheKey(args, keywords, typed)
		result := results.Delete(t, key)
		if result != nil {
			hits++
		} else {
			misses++
			result = t.CallKw(f, args, keywords)
		}
		results.Set(t, key, result)
		for oldest := range results.All() {
			if py.IsNone(size) || results.Size() <= t.ToInt(size) {
				break
			}
			results.Delete(t, oldest)
		}
		return result
	}}
	updateWrapper(t, cached, f)
	cached.add("cache_info()", func(t *py.Thread, _ py.Args) py.Value {
		class := namedtuple.NewClass(t, "CacheInfo", []string{"hits", "misses", "maxsize", "currsize"})
		return namedtuple.New(class, hits, misses, size, py.Int(results.Size()))
	})
	cached.add("cache_clear()", func(*py.Thread, py.Args) py.Value {
		results.Clear()
		hits, misses = 0, 0
		return py.None
	})
	cached.add("cache_parameters()", func(*py.Thread, py.Args) py.Value {
		parameters := py.NewDict()
		parameters.SetStr("maxsize", size)
		parameters.SetStr("typed", py.Bool(typed))
		return parameters
	})
	return cached
}

// cacheKey tells calls apart as Python does, where f(1) and f(1.0) differ but f(1, 2) and f(1.0, 2) do not.
func cacheKey(args []py.Value, keywords []py.Keyword, typed bool) py.Value {
	if len(args) == 1 && len(keywords) == 0 && !typed {
		if class := py.TypeOf(args[0]); class == py.IntType || class == py.StrType {
			return args[0]
		}
	}
	key := append(py.Tuple{py.Int(len(args))}, args...)
	for _, keyword := range keywords {
		key = append(key, py.Str(keyword.Name), keyword.Value)
	}
	if typed {
		for _, v := range slices.Clone(key) {
			key = append(key, py.TypeOf(v))
		}
	}
	return key
}

type cachedProperty struct {
	py.Base
	f    py.Value
	name string
}

var cachedPropertyType = py.NewType("functools.cached_property", (*cachedProperty)(nil))

func (*cachedProperty) Class() *py.Type                                 { return cachedPropertyType }
func (p *cachedProperty) SetName(_ *py.Thread, _ *py.Type, name string) { p.name = name }

// Bind stores the value on the instance, where it hides the property from then on.
func (p *cachedProperty) Bind(t *py.Thread, self py.Value, _ *py.Type) py.Value {
	if self == nil {
		return p
	}
	if py.AttrsOf(self) == nil || p.name == "" {
		panic(py.Unsupported("cached_property outside the body of a plain class"))
	}
	v := t.Call(p.f, self)
	py.AttrsOf(self).SetStr(p.name, v)
	return v
}

func (*cachedProperty) Define(c *py.Type) {
	py.Members[*cachedProperty](c).New("(func)", func(_ *py.Thread, a py.Args) py.Value { return &cachedProperty{f: a[0]} })
}
