package calendar

import (
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

const (
	days   = enumeration("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")
	months = enumeration(" January February March April May June July August September October November December")
)

var (
	dayType   = newEnumeration("calendar.Day", days)
	monthType = newEnumeration("calendar.Month", months)
)

func newEnumeration(name string, e enumeration) *py.Type {
	class := py.NewType(name, e, py.IntType)
	meta := &members{}
	for value, name := range e.names() {
		if name != "" {
			meta.all = append(meta.all, member{class, py.Int(value)})
		}
	}
	class.Meta = meta
	return class
}

// members lets the class of an enumeration be iterated, and indexed by name.
type members struct {
	py.Base
	all py.Tuple
}

func (m *members) Len(*py.Thread) int          { return len(m.all) }
func (m *members) Iter(*py.Thread) py.Iterator { return py.IterItems(m.all) }

func (m *members) GetItem(t *py.Thread, name py.Value) py.Value {
	for _, v := range m.all {
		if t.Equal(name, py.Str(v.(member).name())) {
			return v
		}
	}
	panic(py.KeyError.New(name))
}

func defineNames(m *py.Module) {
	m.Add(dayType, monthType)
	for class, e := range map[*py.Type]enumeration{dayType: days, monthType: months} {
		var full, short py.Tuple
		for _, name := range e.names() {
			full, short = append(full, py.Str(name)), append(short, py.Str(name[:min(len(name), 3)]))
			if name != "" {
				m.Set(strings.ToUpper(name), class.Lookup(strings.ToUpper(name)))
			}
		}
		m.Set(strings.ToLower(class.Name)+"_name", &names{items: full})
		m.Set(strings.ToLower(class.Name)+"_abbr", &names{items: short})
	}
}

// names is month_name or the like, which can be indexed but is not a list.
type names struct {
	py.Base
	items py.Tuple
}

var namesType = py.NewType("calendar._localized_month", nil)

func (*names) Class() *py.Type                     { return namesType }
func (n *names) Len(*py.Thread) int                { return len(n.items) }
func (n *names) Iter(*py.Thread) py.Iterator       { return py.IterItems(n.items) }
func (n *names) Reversed(t *py.Thread) py.Iterator { return any(n.items).(py.Reversible).Reversed(t) }
func (n *names) GetItem(t *py.Thread, key py.Value) py.Value {
	return t.GetItem(py.NewList(n.items...), key)
}

// enumeration defines an IntEnum by its names, in the order of their values.
type enumeration string

func (e enumeration) names() []string { return strings.Split(string(e), " ") }

func (enumeration) Define(c *py.Type) {
	d := py.Members[member](c)
	all := c.Meta.(*members).all
	for _, v := range all {
		d.Set(v.(member).name(), v)
	}
	d.New("(value)", func(t *py.Thread, a py.Args) py.Value {
		for _, v := range all {
			if t.Equal(a[0], v) {
				return v
			}
		}
		panic(py.ValueError.Errorf("%s is not a valid %s", t.Repr(a[0]), c.Name))
	})
	d.Property("name", func(_ *py.Thread, m member) py.Value { return py.Str(m.name()) })
	d.Property("value", func(_ *py.Thread, m member) py.Value { return m.Int })
}

// member is a calendar.Day or a calendar.Month.
type member struct {
	class *py.Type
	py.Int
}

func (m member) Class() *py.Type         { return m.class }
func (m member) Underlying() py.Value    { return m.Int }
func (m member) Str(t *py.Thread) string { return m.Int.Repr(t) }
func (m member) Repr(*py.Thread) string  { return "calendar." + m.name() }

func (m member) name() string {
	if m.class.Name == "Day" {
		return strings.ToUpper(days.names()[m.Int])
	}
	return strings.ToUpper(months.names()[m.Int])
}
