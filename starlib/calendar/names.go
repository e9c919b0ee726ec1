package calendar

import (
	"strings"

	"github.com/starflow-etl/starflow/internal/py"
)

const (
	days   = enumeration("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")
	months = enumeration(" January February March April May June July August September October November December")
)

var (
	dayType   = py.NewType("calendar.Day", days, py.IntType)
	monthType = py.NewType("calendar.Month", months, py.IntType)
)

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

func (e enumeration) Define(c *py.Type) {
	d := py.Members[member](c)
	for value, name := range e.names() {
		if name != "" {
			d.Set(strings.ToUpper(name), member{c, py.Int(value)})
		}
	}
	d.New("(value)", func(t *py.Thread, a py.Args) py.Value {
		for value, name := range e.names() {
			if name != "" && t.Equal(a[0], py.Int(value)) {
				return member{c, py.Int(value)}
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
