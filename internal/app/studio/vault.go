package studio

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/app/studio/edit"
)

// vault keeps the passwords that are written in files on the server. The browser
// gets a stand-in for each, and whatever it sends back has them put in again.
type vault struct {
	key     []byte
	secrets sync.Map // stand-in → secret
}

func newVault() *vault { return &vault{key: []byte(rand.Text())} }

// veiled is a file as the browser may see it.
type veiled struct {
	text string
	// value is nil but for valid YAML or JSON.
	value *edit.Value
	// secrets are what was left out.
	secrets []string
}

// veil hides a file's secrets. restored has an entry for each stand-in that the browser sent with it.
func (v *vault) veil(name, text string, restored ...string) (file veiled) {
	spans := secretsIn(text)
	var scalars []*edit.Value
	inner := map[*edit.Value][]span{}
	if isDocument(name) {
		if file.value, _ = edit.Parse(name, text); file.value == nil {
			spans = append(spans, namedSecrets(text, secretPatterns().bare)...)
		} else {
			eachScalar(file.value, false, func(scalar *edit.Value, secret bool) {
				if scalars, inner[scalar] = append(scalars, scalar), secretsIn(scalar.Text); secret {
					inner[scalar] = []span{{0, len(scalar.Text)}}
				}
				for _, at := range inner[scalar] {
					file.secrets = append(file.secrets, scalar.Text[at.start:at.end])
					spans = append(spans, spanInFile(text, scalar, at))
				}
			})
		}
	}
	spans = merged(spans)
	var found []string
	for _, at := range spans {
		found = append(found, text[at.start:at.end])
	}
	// An edit can take away what made a secret look like one. It is then hidden wherever it stands.
	var strays []string
	for _, secret := range restored {
		if at := slices.Index(found, secret); at >= 0 {
			found[at] = ""
		} else {
			strays = append(strays, secret)
		}
	}
	for _, scalar := range scalars {
		scalar.Text = v.hide(scalar.Text, append(inner[scalar], occurrences(scalar.Text, strays)...))
	}
	file.text, file.secrets = v.hide(text, append(spans, occurrences(text, strays)...)), slices.Concat(file.secrets, found, restored)
	return file
}

func occurrences(text string, secrets []string) (spans []span) {
	for _, secret := range secrets {
		for done := 0; strings.Contains(text[done:], secret); {
			done += strings.Index(text[done:], secret) + len(secret)
			spans = append(spans, span{done - len(secret), done})
		}
	}
	return spans
}

// merged sorts spans, and joins those that touch.
func merged(spans []span) (apart []span) {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	for _, at := range spans {
		if last := len(apart) - 1; last >= 0 && at.start <= apart[last].end {
			apart[last].end = max(apart[last].end, at.end)
		} else if at.end > at.start {
			apart = append(apart, at)
		}
	}
	return apart
}

// spanInFile is where a part of a scalar is written or, if escapes hide that, the whole scalar.
func spanInFile(text string, scalar *edit.Value, part span) span {
	written := text[scalar.Start:scalar.End]
	if at := strings.Index(written, scalar.Text); at >= 0 {
		return span{scalar.Start + at + part.start, scalar.Start + at + part.end}
	} else if at := strings.LastIndex(written, scalar.Text[part.start:part.end]); at >= 0 {
		return span{scalar.Start + at, scalar.Start + at + part.end - part.start}
	}
	return span{scalar.Start, scalar.End}
}

func (v *vault) hide(text string, spans []span) string {
	var out strings.Builder
	done := 0
	for _, at := range merged(spans) {
		mac := hmac.New(sha256.New, v.key)
		mac.Write([]byte(text[at.start:at.end]))
		standIn := fmt.Sprintf("•••%x•••", mac.Sum(nil)[:5])
		v.secrets.Store(standIn, strings.Clone(text[at.start:at.end]))
		out.WriteString(text[done:at.start] + standIn)
		done = at.end
	}
	return out.String() + text[done:]
}

// unveil puts the secrets back in a text, and lists them.
func (v *vault) unveil(text string) (_ string, restored []string, err error) {
	text = secretPatterns().standIn.ReplaceAllStringFunc(text, func(standIn string) string {
		secret, ok := v.secrets.Load(standIn)
		if !ok {
			err = refuse(http.StatusUnprocessableEntity, "%s stood for a password before the server was restarted\nreload the page, or write {ENV_NAME} in its place", standIn)
			return standIn
		}
		restored = append(restored, secret.(string))
		return secret.(string)
	})
	return text, restored, err
}

func (v *vault) unveilValue(value *edit.Value) (restored []string, err error) {
	if value == nil {
		return nil, nil
	}
	value.Text, restored, err = v.unveil(value.Text)
	for _, item := range value.Items {
		inner, innerErr := v.unveilValue(item)
		restored, err = append(restored, inner...), cmp.Or(err, innerErr)
	}
	return restored, err
}
