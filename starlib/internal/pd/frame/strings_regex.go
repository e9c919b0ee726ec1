package frame

import (
	"slices"

	"github.com/starflow-etl/starflow/internal/lang/py"
	"github.com/starflow-etl/starflow/starlib/internal/pd/arg"
	"github.com/starflow-etl/starflow/starlib/internal/pd/column"
	"github.com/starflow-etl/starflow/starlib/internal/pd/scalar"
	"github.com/starflow-etl/starflow/starlib/internal/pd/version"
	"github.com/starflow-etl/starflow/starlib/internal/regex"
)

// compile reads the arguments pat, case and flags.
func compile(t *py.Thread, pattern, caseMatters, flags py.Value) *regex.Pattern {
	const ignoreCase = 2
	bits := arg.Int(t, flags)
	if !py.IsNone(caseMatters) && !t.Truth(caseMatters) {
		bits |= ignoreCase
	}
	return regex.Compile(t, pattern, bits)
}

// definePatterns declares the methods of the str accessor that search.
func definePatterns(d py.Table[*textual]) {
	d.Method("contains(pat, case=True, flags=0, na=?, regex=True)", func(t *py.Thread, s *textual, a py.Args) py.Value {
		if t.Truth(a[4]) {
			pattern := compile(t, a[0], a[1], a[2])
			return s.test(t, a[3], func(v py.Value) bool { return pattern.Search(t, v) != nil })
		}
		return s.test(t, a[3], func(v py.Value) bool {
			if t.Truth(a[1]) {
				return t.Contains(v, a[0])
			}
			return t.Contains(t.CallMethod(v, "upper"), t.CallMethod(a[0], "upper"))
		})
	})
	for name, find := range map[string]func(*regex.Pattern, *py.Thread, py.Value) *regex.Match{
		"match": (*regex.Pattern).Match, "fullmatch": (*regex.Pattern).FullMatch,
	} {
		d.Method(name+"(pat, case=True, flags=0, na=?)", func(t *py.Thread, s *textual, a py.Args) py.Value {
			pattern := compile(t, a[0], a[1], a[2])
			return s.test(t, a[3], func(v py.Value) bool { return find(pattern, t, v) != nil })
		})
	}
	d.Method("count(pat, flags=0)", func(t *py.Thread, s *textual, a py.Args) py.Value {
		pattern := compile(t, a[0], py.None, a[1])
		return s.mapTo(t, column.Ints, func(v py.Value) py.Value { return py.Int(len(pattern.FindAll(t, v).Items)) })
	})
	d.Method("findall(pat, flags=0)", func(t *py.Thread, s *textual, a py.Args) py.Value {
		pattern := compile(t, a[0], py.None, a[1])
		return s.mapTo(t, column.Objects, func(v py.Value) py.Value { return pattern.FindAll(t, v) })
	})
	d.Method("replace(pat, repl=None, n=-1, case=None, flags=0, regex=?)", replaceText)
	d.Method("split(pat=None, n=-1, expand=False, *, regex=None)", func(t *py.Thread, s *textual, a py.Args) py.Value {
		limit := splitLimit(t, a[1])
		if py.IsNone(a[0]) || py.IsInstance(a[0], py.StrType) && !t.Truth(nameOr(a[3], py.Bool(t.Len(a[0]) != 1))) {
			return s.lists(t, a[2], func(v py.Value) py.Value { return t.CallMethod(v, "split", a[0], py.Int(limit)) })
		}
		pattern := regex.Compile(t, a[0], 0)
		return s.lists(t, a[2], func(v py.Value) py.Value { return pattern.Split(t, v, max(limit, 0)) })
	})
	d.Method("rsplit(pat=None, n=-1, expand=False)", func(t *py.Thread, s *textual, a py.Args) py.Value {
		return s.lists(t, a[2], func(v py.Value) py.Value { return t.CallMethod(v, "rsplit", a[0], py.Int(splitLimit(t, a[1]))) })
	})
	d.Method("extract(pat, flags=0, expand=True)", extract)
	d.Method("extractall(pat, flags=0)", extractAll)
}

func splitLimit(t *py.Thread, n py.Value) int {
	if !t.Truth(n) {
		return -1
	}
	return arg.Int(t, n)
}

func replaceText(t *py.Thread, s *textual, a py.Args) py.Value {
	if dict, ok := a[0].(*py.Dict); ok {
		for old, with := range dict.All() {
			s = newStrings(t, replaceText(t, s, append(py.Args{old, with}, a[2:]...)).(vector)).(*textual)
		}
		return s.of.with(s.col)
	}
	isRegex := a[5] != nil && t.Truth(a[5])
	if a[5] == nil && version.Unstated(t) { // these can only be meant as pandas 1 took them
		isRegex = py.IsCallable(a[1]) || !py.IsInstance(a[0], py.StrType)
	}
	result := replaceAs(t, s, a, isRegex)
	requireOneReplacement(t, s, a, result)
	return result
}

func replaceAs(t *py.Thread, s *textual, a py.Args, isRegex bool) py.Value {
	source, isText := a[0], py.IsInstance(a[1], py.StrType)
	switch {
	case !isText && !py.IsCallable(a[1]):
		panic(py.TypeError.Errorf("repl must be a string or callable"))
	case isRegex:
	case !isText || !py.IsInstance(source, py.StrType):
		panic(py.ValueError.Errorf("Cannot use a compiled regex or a callable replacement when regex=False"))
	case a[3] != py.Value(py.False) && !t.Truth(a[4]):
		return s.mapTo(t, column.Strs, func(v py.Value) py.Value { return t.CallMethod(v, "replace", a[0], a[1], a[2]) })
	default:
		source = regex.Escape(source)
	}
	pattern := compile(t, source, a[3], a[4])
	return s.mapTo(t, column.Strs, func(v py.Value) py.Value {
		text, _ := pattern.Sub(t, a[1], v, max(arg.Int(t, a[2]), 0))
		return text
	})
}

func extract(t *py.Thread, s *textual, a py.Args) py.Value {
	pattern := compile(t, a[0], py.None, a[1])
	columns := groupLabels(t, pattern)
	f := s.expanded(t, each(s.col.Cells(), func(v py.Value) py.Value {
		if !py.IsInstance(v, py.StrType) {
			return scalar.NaN
		}
		found := pattern.Search(t, v)
		if found == nil {
			return scalar.NaN
		}
		return t.CallMethod(found, "groups", scalar.NaN)
	}), pattern.Groups())
	f.columns = columns
	switch {
	case t.Truth(a[2]) || len(f.cols) > 1:
		return f
	case pattern.GroupName(1) != "":
		return f.series(0)
	}
	return s.of.with(f.cols[0])
}

func groupLabels(t *py.Thread, pattern *regex.Pattern) *Index {
	if pattern.Groups() == 0 {
		panic(py.ValueError.Errorf("pattern contains no capture groups"))
	}
	return labelled(t, column.Collect(pattern.Groups(), func(j int) py.Value {
		if name := pattern.GroupName(j + 1); name != "" {
			return py.Str(name)
		}
		return py.Int(j)
	}))
}

func extractAll(t *py.Thread, s *textual, a py.Args) py.Value {
	pattern := compile(t, a[0], py.None, a[1])
	rows, numbers := []int{}, []int{}
	var found []*regex.Match
	for row, v := range s.col.Cells() {
		if py.IsInstance(v, py.StrType) {
			for n, match := range slices.Collect(pattern.Matches(t, v)) {
				rows, numbers, found = append(rows, row), append(numbers, n), append(found, match)
			}
		}
	}
	outer := arg.As[*Series](s.of, "a Series").index.take(rows)
	return &Frame{
		index:   newIndex(append(outer.levels, column.FromInts(numbers)), append(slices.Clone(outer.names), py.Str("match"))),
		columns: groupLabels(t, pattern),
		cols: column.Collect(pattern.Groups(), func(j int) *column.Column {
			return column.Conform(t, s.col.Type, each(found, func(match *regex.Match) py.Value {
				if text := match.Group(j + 1); t.Truth(text) {
					return text
				}
				return scalar.NaN
			}))
		}),
	}
}
