package textwrap

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/lang/py"
)

// wrapping is one text being wrapped.
type wrapping struct {
	width, maxLines          int
	limited                  bool
	indents                  [2]string // of the first line, and of the others
	placeholder              string
	breakLong, drop, hyphens bool

	rest  []chunk
	lines []string
}

func length(s string) int { return utf8.RuneCountInString(s) }

func wrap(t *py.Thread, self, source py.Value) []string {
	option := func(name string) py.Value { return t.GetAttr(self, name) }
	w := wrapping{
		width: t.ToInt(t.Call(py.IntType, option("width"))), limited: !py.IsNone(option("max_lines")), placeholder: t.ToStr(option("placeholder")),
		indents:   [2]string{t.ToStr(option("initial_indent")), t.ToStr(option("subsequent_indent"))},
		breakLong: t.Truth(option("break_long_words")), drop: t.Truth(option("drop_whitespace")), hyphens: t.Truth(option("break_on_hyphens")),
	}
	if t.Truth(option("expand_tabs")) {
		source = t.CallMethod(source, "expandtabs", option("tabsize"))
	}
	s := text(t.ToStr(source))
	if t.Truth(option("replace_whitespace")) {
		for i, r := range s {
			if isBreak(r) {
				s[i] = ' '
			}
		}
	}
	w.rest = s.chunks(option("break_on_hyphens") == py.Value(py.True))
	if t.Truth(option("fix_sentence_endings")) {
		for i := 1; i < len(w.rest); i++ {
			if string(w.rest[i]) == " " && endsSentence(w.rest[i-1]) {
				w.rest[i] = chunk("  ")
			}
		}
	}
	if w.width <= 0 {
		panic(py.ValueError.Errorf("invalid width %d (must be > 0)", w.width))
	}
	if w.limited {
		w.maxLines = t.ToInt(option("max_lines"))
		if length(w.indent(w.maxLines-1)+strings.TrimLeftFunc(w.placeholder, isSpace)) > w.width {
			panic(py.ValueError.Errorf("placeholder too large for max width"))
		}
	}
	for len(w.rest) > 0 {
		w.addLine()
	}
	return w.lines
}

func (w *wrapping) indent(line int) string { return w.indents[min(max(line, 0), 1)] }

func (w *wrapping) addLine() {
	indent := w.indent(len(w.lines))
	room := w.width - length(indent)
	if w.drop && len(w.lines) > 0 && blank(w.rest[0]) {
		w.rest = w.rest[1:]
	}
	line := w.fit(room)
	if last := len(line) - 1; w.drop && last >= 0 && blank(line[last]) {
		line = line[:last]
	}
	if len(line) == 0 {
		return
	}
	content := string(slices.Concat(line...))
	finished := len(w.rest) == 0 || w.drop && len(w.rest) == 1 && blank(w.rest[0])
	if !w.limited || len(w.lines)+1 < w.maxLines || finished && length(content) <= room {
		w.lines = append(w.lines, indent+content)
		return
	}
	w.truncate(indent, line)
	w.rest = nil
}

// fit takes the chunks that fit in room, and then part of one that no line could hold.
func (w *wrapping) fit(room int) (line []chunk) {
	left := room
	for len(w.rest) > 0 && len(w.rest[0]) <= left {
		line, left, w.rest = append(line, w.rest[0]), left-len(w.rest[0]), w.rest[1:]
	}
	switch {
	case len(w.rest) == 0 || len(w.rest[0]) <= room:
	case w.breakLong && len(w.rest[0]) == 0:
		panic(py.Unsupported("an indent wider than the line"))
	case w.breakLong:
		if room < 1 {
			left = 1
		}
		word := w.rest[0]
		head := word[:left]
		if i := strings.LastIndexByte(string(head), '-'); w.hyphens && len(word) > left && i > 0 && strings.Trim(string(head)[:i], "-") != "" {
			head = chunk(string(head)[:i+1])
		}
		line, w.rest[0] = append(line, head), word[len(head):]
	case len(line) == 0:
		line, w.rest = append(line, w.rest[0]), w.rest[1:]
	}
	return line
}

// truncate ends the text with the placeholder, after as much of the last line as leaves room for it.
func (w *wrapping) truncate(indent string, line []chunk) {
	for n := len(line); n > 0; n-- {
		if ending := indent + string(slices.Concat(line[:n]...)) + w.placeholder; !blank(line[n-1]) && length(ending) <= w.width {
			w.lines = append(w.lines, ending)
			return
		}
	}
	if last := len(w.lines) - 1; last >= 0 {
		if ending := strings.TrimRightFunc(w.lines[last], isSpace) + w.placeholder; length(ending) <= w.width {
			w.lines[last] = ending
			return
		}
	}
	w.lines = append(w.lines, indent+strings.TrimLeftFunc(w.placeholder, isSpace))
}
