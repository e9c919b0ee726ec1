package studio

import (
	"regexp"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/app/studio/edit"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/secretuse"
	"github.com/starflow-etl/starflow/internal/runtime/bind"
)

var secretPatterns = sync.OnceValue(func() (p struct{ standIn, remnant, quoted, bare, reference, credential *regexp.Regexp }) {
	p.standIn = regexp.MustCompile(`•••[0-9a-f]{10}•••`)
	p.remnant = regexp.MustCompile(`••[0-9a-f]{4,}|[0-9a-f]{4,}••`)
	p.quoted = regexp.MustCompile(`([\w-]+)["'\]]*[ \t]*[:=][ \t]*[rbf]?(?:"((?:[^"\\\n]|\\.)+)"|'((?:[^'\\\n]|\\.)+)')`)
	p.bare = regexp.MustCompile(`([\w-]+):[ \t]+([^\s"'{\[|>#].*)`)
	p.reference = regexp.MustCompile(`^(?:\w+ )?(?:@?\{+[\pL_][\pL\pN_]*\}+|@.*\).*|ENV_\w+)$`)
	p.credential = regexp.MustCompile(`(?i)^(?:authorization|webhook)$|(?:private|access|account|secret)_?key$`)
	return p
})

type span struct{ start, end int }

func isSecretName(name string) bool {
	name = strings.ReplaceAll(name, "-", "_")
	return bind.LooksSecret(name) || secretPatterns().credential.MatchString(name)
}

// isSecret reports whether a value that is given to a secret's name spells it out.
func isSecret(text string) bool { return text != "" && !secretPatterns().reference.MatchString(text) }

// secretsIn finds the passwords of connections in a text, and quoted values whose names look secret.
func secretsIn(text string, used secretuse.Names) (spans []span) {
	for _, at := range connstr.PasswordSpans(text) {
		// A lone password=… is code unless it opens a string.
		before := text[max(0, at.Start-200):at.Start]
		opensString := strings.ContainsAny(before[max(0, len(before)-len(`"password=`)):], `"'`) && !strings.Contains(before[max(0, len(before)-3):], " ")
		if connstr.HasWrittenPassword("Server=a;Pwd="+text[at.Start:at.End]) && (opensString || connstr.HasWrittenPassword(before+text[at.Start:min(len(text), at.End+40)])) {
			spans = append(spans, span{at.Start, at.End})
		}
	}
	return append(spans, namedSecrets(text, secretPatterns().quoted, used)...)
}

func namedSecrets(text string, pattern *regexp.Regexp, used secretuse.Names) (spans []span) {
	for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
		value := span{match[4], match[5]}
		if value.start < 0 {
			value = span{match[6], match[7]}
		}
		if name := text[match[2]:match[3]]; (isSecretName(name) || used[name]) && isSecret(text[value.start:value.end]) {
			spans = append(spans, value)
		}
	}
	return spans
}

// eachScalar visits the scalars of a document, saying which are named or used as
// secrets, themselves or as the default of a parameter or the url of a webhook.
func eachScalar(v *edit.Value, used secretuse.Names, named bool, visit func(scalar *edit.Value, secret bool)) {
	if v.Kind == edit.Text || v.Kind == edit.Plain {
		visit(v, named && isSecret(v.Text) && v.Text != "true" && v.Text != "false")
	}
	for i, item := range v.Items {
		secret := named
		if v.Kind == edit.Map {
			key := v.Keys[i].Text
			secret = isSecretName(key) || used[key] || named && (key == "default" || key == "url")
		}
		eachScalar(item, used, secret, visit)
	}
}
