package calendar

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

func defineText(m *py.Module) {
	m.Func("weekheader(width)", func(t *py.Thread, a py.Args) py.Value { return py.Str(weekHeader(t, t.ToInt(a[0]))) })
	m.Func("month(theyear, themonth, w=0, l=0)", func(t *py.Thread, a py.Args) py.Value {
		first, width := firstOfMonth(t, a[0], a[1]), max(2, t.ToInt(a[2]))
		days := cells(int(*py.State[pytime.FirstWeekday](t)), first, func(day time.Time, inMonth bool) py.Value {
			if !inMonth {
				return centered(t, "", width)
			}
			return centered(t, fmt.Sprintf("%2d", day.Day()), width)
		})
		lines := []string{string(centered(t, fmt.Sprint(first.Month(), " ", first.Year()), 7*width+6)), weekHeader(t, width)}
		for week := range slices.Chunk(days, 7) {
			lines = append(lines, t.ToStr(t.CallMethod(py.Str(" "), "join", py.Tuple(week))))
		}
		text, gap := "", t.ToStr(t.Binary(py.Mul, py.Str("\n"), py.Int(max(1, t.ToInt(a[3])))))
		for _, line := range lines {
			text += strings.TrimRight(line, " ") + gap
		}
		return py.Str(text)
	})
}

func weekHeader(t *py.Thread, width int) string {
	heads := make([]string, 7)
	for i := range heads {
		name := days.names()[(i+int(*py.State[pytime.FirstWeekday](t)))%7]
		if width < len("Wednesday") {
			name = t.ToStr(t.GetItem(py.Str(name[:3]), &py.Slice{Start: py.None, Stop: py.Int(width), Step: py.None}))
		}
		heads[i] = string(centered(t, name, width))
	}
	return strings.Join(heads, " ")
}

func centered(t *py.Thread, text string, width int) py.Str {
	return t.CallMethod(py.Str(text), "center", py.Int(width)).(py.Str)
}
