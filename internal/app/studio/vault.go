package studio

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/app/studio/edit"
	"github.com/starflow-etl/starflow/internal/lang/secretuse"
)

// vault keeps the passwords that are written in files on the server. The browser
// gets a stand-in for each, and whatever it sends back has them put in again.
type vault struct {
	// key outlasts a restart, so that an open page's stand-ins and versions do too.
	key     func() []byte
	secrets sync.Map // stand-in → secret
}

func newVault(key func() []byte) *vault { return &vault{key: sync.OnceValue(key)} }

// digest stands for a text, and tells nothing about it.
func (v *vault) digest(text string) []byte {
	mac := hmac.New(sha256.New, v.key())
	mac.Write([]byte(text))
	return mac.Sum(nil)
}

// veiled is a file as the browser may see it.
type veiled struct {
	text string
	// value is nil but for valid YAML or JSON.
	value *edit.Value
	// secrets are what was left out.
	secrets []string
}

// veil hides a file's secrets. restored has an entry for each stand-in that the browser sent with it.
func (v *vault) veil(name, text string, used secretuse.Names, restored ...string) (file veiled) {
	if !isDocument(name) {
		used = nil // no variable is declared there
	}
	spans := secretsIn(text, used)
	var scalars []*edit.Value
	inner := map[int][]span{} // by where a scalar is written, which its aliases share
	if isDocument(name) {
		if file.value, _ = edit.Parse(name, text); file.value == nil {
			spans = append(spans, namedSecrets(text, secretPatterns().bare, used)...)
		} else {
			eachScalar(file.value, used, false, func(scalar *edit.Value, secret bool) {
				scalars = append(scalars, scalar)
				inner[scalar.Start] = append(inner[scalar.Start], secretsIn(scalar.Text, nil)...)
				if secret {
					inner[scalar.Start] = []span{{0, len(scalar.Text)}}
				}
				for _, at := range inner[scalar.Start] {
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
		scalar.Text = v.hide(scalar.Text, slices.Concat(inner[scalar.Start], occurrences(scalar.Text, strays)))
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
		standIn := fmt.Sprintf("•••%x•••", v.digest(text[at.start:at.end])[:5])
		v.secrets.Store(standIn, strings.Clone(text[at.start:at.end]))
		out.WriteString(text[done:at.start] + standIn)
		done = at.end
	}
	return out.String() + text[done:]
}

// unveil puts the secrets back in a text, and lists them. A stand-in that it does not know stays.
func (v *vault) unveil(text string) (_ string, restored []string) {
	text = secretPatterns().standIn.ReplaceAllStringFunc(text, func(standIn string) string {
		secret, ok := v.secrets.Load(standIn)
		if !ok {
			return standIn
		}
		restored = append(restored, secret.(string))
		return secret.(string)
	})
	return text, restored
}

func (v *vault) unveilValue(value *edit.Value) (restored []string) {
	if value == nil {
		return nil
	}
	value.Text, restored = v.unveil(value.Text)
	for _, item := range value.Items {
		restored = append(restored, v.unveilValue(item)...)
	}
	return restored
}

// checkUnveiled refuses a text in which dots still stand, whole or in part, for a password.
func checkUnveiled(name, text string) error {
	at := secretPatterns().remnant.FindStringIndex(text)
	if at == nil {
		return nil
	}
	return fmt.Errorf("%s:%d: these dots no longer stand for a password\ntype the password again in their place, or write {ENV_NAME}",
		name, 1+strings.Count(text[:at[0]], "\n"))
}
