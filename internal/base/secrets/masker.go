// Package secrets hides secrets in what Starflow prints or stores.
package secrets

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/values"
)

// MinLength is the fewest characters that a secret needs to be masked wherever
// it stands. Masking shorter ones would mangle ordinary text, and so give them away.
const MinLength = 4

const mask = "***"

// Masker replaces secrets with ***. The zero Masker is ready, and safe for
// concurrent use. Whatever it was told, it masks a password of any length in a
// key=value string or a URL.
type Masker struct {
	mutex sync.RWMutex
	// added maps each secret to whether it is a password.
	added                     map[string]bool
	passwords, others, public index
	// sorted is the keys of added, as far as Secrets has seen them.
	sorted []string
}

// Add makes a text secret, and with it any password of a connection that it holds.
func (m *Masker) Add(secret string) {
	m.add(secret, false)
	for _, password := range connstr.Passwords(secret) {
		m.add(password, true)
	}
}

// AddPassword adds a secret that Expose never uncovers.
func (m *Masker) AddPassword(secret string) { m.add(secret, true) }

func (m *Masker) add(secret string, isPassword bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if was, known := m.added[secret]; known && (was || !isPassword) || tooShort(secret) {
		return
	}
	if m.added == nil {
		m.added = map[string]bool{}
	}
	m.added[secret] = isPassword
	into := &m.others
	if isPassword {
		into = &m.passwords
	}
	for _, form := range forms(secret) {
		into.add(form)
	}
}

func tooShort(secret string) bool {
	return utf8.RuneCountInString(strings.TrimSpace(secret)) < MinLength
}

// Expose keeps a connection's host, port, user or database readable in
// MaskMessage, although it is, or holds, a secret that is not a password.
func (m *Masker) Expose(text string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.public.add(text)
}

// Secrets lists, in order, what was added and is long enough to be masked.
func (m *Masker) Secrets() []string {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if len(m.sorted) != len(m.added) {
		m.sorted = slices.Sorted(maps.Keys(m.added))
	}
	return slices.Clone(m.sorted)
}

// Mask hides every secret in a text, also in escaped, URL-encoded and base64 form.
func (m *Masker) Mask(text string) string { return m.mask(text, false) }

// MaskMessage is Mask for errors, logs and source names: it leaves what was exposed.
func (m *Masker) MaskMessage(text string) string { return m.mask(text, true) }

func (m *Masker) mask(text string, keepPublic bool) string {
	m.mutex.RLock()
	spans := m.find(text, keepPublic, maxLayers)
	m.mutex.RUnlock()
	for _, at := range connstr.PasswordSpans(text) {
		if !strings.HasPrefix(text[at.Start:at.End], "{ENV_") {
			spans = append(spans, span{at.Start, at.End})
		}
	}
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for i, at := range spans {
		if i == 0 || at.start > done {
			out.WriteString(text[done:at.start])
			out.WriteString(mask)
		}
		done = max(done, at.end)
	}
	return out.String() + text[done:]
}

// maxLayers is how many escapings, one inside another, are seen through.
const maxLayers = 3

func (m *Masker) find(text string, keepPublic bool, layers int) []span {
	if len(m.added) == 0 {
		return nil
	}
	spans := m.others.find(text)
	if keepPublic && len(spans) > 0 {
		spans = outside(spans, m.public.find(text))
	}
	spans = append(spans, m.passwords.find(text)...)
	if layers == 0 {
		return spans
	}
	for _, escaping := range [...]escaping{{'%', readPercent}, {'\\', readBackslash}} {
		if decoded := escaping.decode(text); len(decoded.shifts) > 0 {
			for _, at := range m.find(decoded.text, keepPublic, layers-1) {
				spans = append(spans, span{decoded.origin(at.start), decoded.origin(at.end)})
			}
		}
	}
	return spans
}

// outside drops the spans that lie within a cover. Both are in order of their starts.
func outside(spans, covers []span) []span {
	reach := 0
	return slices.DeleteFunc(spans, func(at span) bool {
		for ; len(covers) > 0 && covers[0].start <= at.start; covers = covers[1:] {
			reach = max(reach, covers[0].end)
		}
		return at.end <= reach
	})
}

// MaskValue masks a value (see package values) at every depth, keys included. A
// number or a date changes, into the text ***, only if it is itself a secret.
func (m *Masker) MaskValue(value any) any {
	switch value := value.(type) {
	case nil, bool:
		return value
	case string:
		return m.Mask(value)
	case []byte:
		return []byte(m.Mask(string(value)))
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = m.MaskValue(item)
		}
		return list
	case *values.Dict:
		return m.maskDict(value)
	}
	if m.Mask(values.Text(value)) == mask {
		return mask
	}
	return value
}

func (m *Masker) maskDict(dict *values.Dict) *values.Dict {
	masked, uses := &values.Dict{}, map[string]int{}
	for key, item := range dict.All() {
		key = m.Mask(key)
		if uses[key]++; uses[key] > 1 { // two secret keys must not become one
			key += " (" + values.Text(uses[key]) + ")"
		}
		masked.Set(key, m.MaskValue(item))
	}
	return masked
}
