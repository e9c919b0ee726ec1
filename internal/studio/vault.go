package studio

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/blueprint"
	"github.com/starflow-etl/starflow/internal/connstr"
	"github.com/starflow-etl/starflow/internal/studio/edit"
)

// vault keeps the passwords that are written in files on the server. The browser
// gets a stand-in for each, and whatever it sends back has them put in again.
type vault struct {
	key     []byte
	secrets sync.Map // stand-in → secret
}

func newVault() *vault { return &vault{key: []byte(rand.Text())} }

var vaultPatterns = sync.OnceValue(func() (p struct{ standIn, quoted, bare, reference, credential *regexp.Regexp }) {
	p.standIn = regexp.MustCompile(`•••[0-9a-f]{10}•••`)
	p.quoted = regexp.MustCompile(`([\w-]+)["'\]]*[ \t]*[:=][ \t]*[rbf]?(?:"((?:[^"\\\n]|\\.)+)"|'((?:[^'\\\n]|\\.)+)')`)
	p.bare = regexp.MustCompile(`([\w-]+):[ \t]+([^\s"'{\[|>#].*)`)
	p.reference = regexp.MustCompile(`^(?:\w+ )?(?:@?\{+[\pL_][\pL\pN_]*\}+|@.*\).*|ENV_\w+)$`)
	p.credential = regexp.MustCompile(`(?i)^(?:authorization|webhook)$|(?:private|access|account|secret)_?key$`)
	return p
})

type span struct{ start, end int }

func isSecretName(name string) bool {
	name = strings.ReplaceAll(name, "-", "_")
	return blueprint.LooksSecret(name) || vaultPatterns().credential.MatchString(name)
}

// isSecret reports whether a value that is given to a secret's name spells it out.
func isSecret(text string) bool { return text != "" && !vaultPatterns().reference.MatchString(text) }

// secretsIn finds the passwords of connections in a text, and quoted values whose names look secret.
func secretsIn(text string) (spans []span) {
	for _, at := range connstr.PasswordSpans(text) {
		// A lone password=… is code unless it opens a string.
		before := text[max(0, at.Start-200):at.Start]
		opensString := strings.ContainsAny(before[max(0, len(before)-len(`"password=`)):], `"'`) && !strings.Contains(before[max(0, len(before)-3):], " ")
		if connstr.HasWrittenPassword("Server=a;Pwd="+text[at.Start:at.End]) && (opensString || connstr.HasWrittenPassword(before+text[at.Start:min(len(text), at.End+40)])) {
			spans = append(spans, span{at.Start, at.End})
		}
	}
	return append(spans, namedSecrets(text, vaultPatterns().quoted)...)
}

func namedSecrets(text string, pattern *regexp.Regexp) (spans []span) {
	for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
		value := span{match[4], match[5]}
		if value.start < 0 {
			value = span{match[6], match[7]}
		}
		if isSecretName(text[match[2]:match[3]]) && isSecret(text[value.start:value.end]) {
			spans = append(spans, value)
		}
	}
	return spans
}

// eachScalar visits the scalars of a document, saying which are named as secrets,
// themselves or as the default of a parameter or the url of a webhook.
func eachScalar(v *edit.Value, named bool, visit func(scalar *edit.Value, secret bool)) {
	if v.Kind == edit.Text || v.Kind == edit.Plain {
		visit(v, named && isSecret(v.Text) && v.Text != "true" && v.Text != "false")
	}
	for i, item := range v.Items {
		eachScalar(item, v.Kind == edit.List && named || v.Kind == edit.Map && (isSecretName(v.Keys[i].Text) || named && (v.Keys[i].Text == "default" || v.Keys[i].Text == "url")), visit)
	}
}

// veiled is a file as the browser may see it.
type veiled struct {
	text string
	// value is nil but for valid YAML or JSON.
	value *edit.Value
	// secrets are what was left out.
	secrets []string
}

func (v *vault) veil(name, text string) (file veiled) {
	spans := secretsIn(text)
	if isDocument(name) {
		if file.value, _ = edit.Parse(name, text); file.value == nil {
			spans = append(spans, namedSecrets(text, vaultPatterns().bare)...)
		} else {
			eachScalar(file.value, false, func(scalar *edit.Value, secret bool) {
				inner := secretsIn(scalar.Text)
				if secret {
					inner = []span{{0, len(scalar.Text)}}
				}
				for _, at := range inner {
					file.secrets = append(file.secrets, scalar.Text[at.start:at.end])
					spans = append(spans, spanInFile(text, scalar, at))
				}
				scalar.Text = v.hide(scalar.Text, inner)
			})
		}
	}
	for _, at := range spans {
		file.secrets = append(file.secrets, text[at.start:at.end])
	}
	file.text = v.hide(text, spans)
	return file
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
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for i := 0; i < len(spans); {
		at := spans[i]
		for ; i < len(spans) && spans[i].start <= at.end; i++ {
			at.end = max(at.end, spans[i].end)
		}
		mac := hmac.New(sha256.New, v.key)
		mac.Write([]byte(text[at.start:at.end]))
		standIn := fmt.Sprintf("•••%x•••", mac.Sum(nil)[:5])
		v.secrets.Store(standIn, strings.Clone(text[at.start:at.end]))
		out.WriteString(text[done:at.start] + standIn)
		done = at.end
	}
	return out.String() + text[done:]
}

func (v *vault) unveil(text string) (_ string, err error) {
	text = vaultPatterns().standIn.ReplaceAllStringFunc(text, func(standIn string) string {
		secret, ok := v.secrets.Load(standIn)
		if !ok {
			err = refuse(http.StatusUnprocessableEntity, "%s stood for a password before the server was restarted\nreload the page, or write {ENV_NAME} in its place", standIn)
			return standIn
		}
		return secret.(string)
	})
	return text, err
}

func (v *vault) unveilValue(value *edit.Value) (err error) {
	if value == nil {
		return nil
	}
	value.Text, err = v.unveil(value.Text)
	for _, item := range value.Items {
		err = cmp.Or(err, v.unveilValue(item))
	}
	return err
}
