package expr

import (
	"encoding/hex"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"
)

func textFunctions() library {
	// ToUpper maps a character to one character, so positions are kept.
	caseless := func(run func(text, part string) any) func(*args) any {
		return func(a *args) any { return run(strings.ToUpper(a.text(0)), strings.ToUpper(a.text(1))) }
	}
	position := func(find func(text, part string) int) func(*args) any {
		return caseless(func(text, part string) any {
			at := find(text, part)
			if at > 0 {
				at = utf8.RuneCountInString(text[:at])
			}
			return int64(at)
		})
	}
	return library{
		"concat(value, …)":                concat,
		"startsWith(text, part)":          caseless(func(text, part string) any { return strings.HasPrefix(text, part) }),
		"endsWith(text, part)":            caseless(func(text, part string) any { return strings.HasSuffix(text, part) }),
		"indexOf(text, part)":             position(strings.Index),
		"lastIndexOf(text, part)":         position(strings.LastIndex),
		"toLower(text)":                   func(a *args) any { return strings.ToLower(a.text(0)) },
		"toUpper(text)":                   func(a *args) any { return strings.ToUpper(a.text(0)) },
		"trim(text)":                      func(a *args) any { return strings.TrimSpace(a.text(0)) },
		"replace(text, old, new)":         replace,
		"split(text, separator)":          split,
		"substring(text, start, length?)": substring,
		"guid(format?)":                   guid,
	}
}

func concat(a *args) any {
	var out builder
	for i := range a.count() {
		out.add(Text(a.value(i)))
	}
	return a.check(out.result())
}

func replace(a *args) any {
	text, old, with := a.text(0), a.text(1), a.text(2)
	if old == "" {
		return a.failf("the text to replace is empty")
	}
	if len(text)+strings.Count(text, old)*(len(with)-len(old)) > maxText {
		return a.check(nil, errTooLong)
	}
	return strings.ReplaceAll(text, old, with)
}

func split(a *args) any {
	text, separator := a.text(0), a.text(1)
	if separator == "" {
		return []any{text}
	}
	count := strings.Count(text, separator) + 1
	if count > maxItems {
		return a.failf("%d parts are more than the limit of %d", count, maxItems)
	}
	parts := make([]any, 0, count)
	for part := range strings.SplitSeq(text, separator) {
		parts = append(parts, part)
	}
	return parts
}

// cutAt splits text after n characters, or at its end.
func cutAt(text string, n int) (head, tail string) {
	for at := range text {
		if n--; n < 0 {
			return text[:at], text[at:]
		}
	}
	return text, ""
}

func substring(a *args) any {
	text, start := a.text(0), a.size(1)
	total := utf8.RuneCountInString(text)
	length := max(total-start, 0)
	if a.count() > 2 {
		length = a.size(2)
	}
	if length > total-start {
		return a.failf("start %d and length %d reach past the text's %d characters; take() and skip() stop at the end", start, length, total)
	}
	_, text = cutAt(text, start)
	text, _ = cutAt(text, length)
	return text
}

func guid(a *args) any {
	id := uuid.New()
	switch strings.ToUpper(a.textOr(0, "D")) {
	case "D", "":
		return id.String()
	case "N":
		return hex.EncodeToString(id[:])
	case "B":
		return "{" + id.String() + "}"
	case "P":
		return "(" + id.String() + ")"
	case "X":
		return fmt.Sprintf("{%#x,%#x,%#x,{%s}}", id[:4], id[4:6], id[6:8], strings.ReplaceAll(fmt.Sprintf("% #x", id[8:]), " ", ","))
	}
	return a.failf("the format is N, D, B, P or X")
}
