package requests

import (
	"maps"
	"net/http"
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/mapping"
)

// headers is a mapping that ignores letter case. It keeps neither the spelling nor the order of its names.
type headers struct {
	py.Base
	values map[string]py.Value
}

var headersType = py.NewType("requests.structures.CaseInsensitiveDict", (*headers)(nil))

func headerKey(t *py.Thread, name py.Value) string { return http.CanonicalHeaderKey(t.ToStr(name)) }

// with adds the headers of a mapping, which may be None, and returns h.
func (h *headers) with(t *py.Thread, more py.Value) *headers {
	if h.values == nil {
		h.values = map[string]py.Value{}
	}
	if other, ok := more.(*headers); ok {
		maps.Copy(h.values, other.values)
	} else if !py.IsNone(more) {
		for name, v := range t.Pairs(more) {
			h.SetItem(t, name, v)
		}
	}
	return h
}

func (*headers) Class() *py.Type      { return headersType }
func (h *headers) Len(*py.Thread) int { return len(h.values) }
func (h *headers) Contains(t *py.Thread, name py.Value) bool {
	return h.values[headerKey(t, name)] != nil
}
func (h *headers) SetItem(t *py.Thread, name, v py.Value) { h.values[headerKey(t, name)] = v }
func (h *headers) Repr(t *py.Thread) string               { return t.Repr(mapping.Snapshot(t, h)) }

func (h *headers) GetItem(t *py.Thread, name py.Value) py.Value {
	if !h.Contains(t, name) {
		panic(py.KeyError.New(t.CallMethod(name, "lower")))
	}
	return h.values[headerKey(t, name)]
}

func (h *headers) DelItem(t *py.Thread, name py.Value) {
	h.GetItem(t, name)
	delete(h.values, headerKey(t, name))
}

func (h *headers) Iter(t *py.Thread) py.Iterator {
	if !t.Logging() {
		e := py.Unsupported("listing headers")
		e.Hint = "read each header by its name"
		panic(e)
	}
	return t.Iter(py.StrList(slices.Sorted(maps.Keys(h.values))))
}

func (*headers) Define(c *py.Type) { mapping.Define(c) }
