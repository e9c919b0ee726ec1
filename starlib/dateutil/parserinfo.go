package dateutil

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pytime"
)

// parserInfo makes the class whose subclasses name months and weekdays in another language.
func parserInfo(t *py.Thread) *py.Type {
	members, months, weekdays := py.NewDict(), py.NewList(), py.NewList()
	for month := time.January; month <= time.December; month++ {
		names := py.Tuple{py.Str(month.String()[:3]), py.Str(month.String())}
		if month == time.September {
			names = slices.Insert(names, 1, py.Value(py.Str("Sept")))
		}
		months.Items = append(months.Items, names)
	}
	for day := range time.Weekday(7) {
		name := ((day + 1) % 7).String()
		weekdays.Items = append(weekdays.Items, py.Tuple{py.Str(name[:3]), py.Str(name)})
	}
	members.SetStr("MONTHS", months)
	members.SetStr("WEEKDAYS", weekdays)
	members.SetStr("JUMP", py.StrList(strings.Split(" |.|,|;|-|/|'|at|on|and|ad|m|t|of|st|nd|rd|th", "|")))
	members.SetStr("__init__", py.NewMethod("__init__(dayfirst=False, yearfirst=False)", func(t *py.Thread, self py.Value, a py.Args) py.Value {
		t.SetAttr(self, "dayfirst", a[0])
		t.SetAttr(self, "yearfirst", a[1])
		return py.None
	}))
	return t.NewClass("parserinfo", nil, members)
}

var word = pytime.Pattern(`\pL+`)

// inEnglish rewrites the words of a text that a parserinfo knows, and drops those that it skips.
func inEnglish(t *py.Thread, info py.Value, text py.Str) py.Str {
	for _, name := range []string{"HMS", "AMPM", "UTCZONE", "PERTAIN", "TZOFFSET", "convertyear", "validate"} {
		if py.TypeOf(info).Lookup(name) != nil {
			panic(py.Unsupported("a parserinfo with its own %s", name))
		}
	}
	english := map[string]string{"t": "T", "z": "Z", "utc": "UTC", "am": "am", "pm": "pm", "h": "h"}
	for _, skipped := range t.ToStrs(t.GetAttr(info, "JUMP")) {
		english[py.Lower(skipped)] = cmp.Or(english[skipped], " ")
	}
	learn := func(table string, name func(i int) string) {
		for i, names := range t.Items(t.GetAttr(info, table)) {
			if py.IsInstance(names, py.StrType) {
				names = py.Tuple{names}
			}
			for _, own := range t.ToStrs(names) {
				english[py.Lower(own)] = name(i)
			}
		}
	}
	learn("MONTHS", func(i int) string { return time.Month(i + 1).String() })
	learn("WEEKDAYS", func(i int) string { return time.Weekday((i + 1) % 7).String() })
	translated := word().ReplaceAllStringFunc(string(text), func(own string) string {
		if english[py.Lower(own)] == "" {
			panic(py.Unsupported("the word %q, which the parserinfo lacks,", own))
		}
		return english[py.Lower(own)]
	})
	return py.Str(strings.Join(strings.Fields(translated), " "))
}
