package bind

import (
	"regexp"

	"github.com/starflow-etl/starflow/internal/base/secrets"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/values"
)

var secretName = regexp.MustCompile(`(?i)(passw(or)?d|senha|secret|segredo|token|api_?key|(^|_)(pwd|pass))$`)

// LooksSecret reports whether a name suggests that its value is a secret.
func LooksSecret(name string) bool { return secretName.MatchString(name) }

// MaskWithin masks the passwords of a value, such as those in the rows of a control table.
func MaskWithin(masker *secrets.Masker, name string, value any) {
	switch value := value.(type) {
	case string:
		for _, password := range connstr.Passwords(value) {
			masker.AddPassword(password)
		}
		if LooksSecret(name) {
			masker.AddPassword(value)
		}
	case []any:
		for _, element := range value {
			MaskWithin(masker, name, element)
		}
	case *values.Dict:
		for key, element := range value.All() {
			MaskWithin(masker, key, element)
		}
	}
}
