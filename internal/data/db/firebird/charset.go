package firebird

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// The server converts text to the connection's character set, and the driver
// that to UTF-8. Text of the set NONE comes as it is, so the connection's
// encoding is what says how to read it.

const encodingHint = "set the connection's encoding to that of the text, such as encoding=WIN1252"

// charset is a connection's character set, by Firebird's name.
type charset struct {
	*core.Charset
	name string
	// width is the most bytes of a character.
	width int
	// declared means that the connection names it.
	declared bool
}

func connectionCharset(encoding string) (charset, error) {
	name := strings.NewReplacer("-", "", "_", "").Replace(strings.ToUpper(encoding))
	if name == "" || name == "NONE" || name == "UTF8" || name == "UNICODEFSS" {
		return charset{Charset: core.UTF8, name: "UTF8", width: utf8.UTFMax, declared: name != "" && name != "NONE"}, nil
	}
	name = strings.NewReplacer("WINDOWS", "WIN", "CP", "WIN", "ISO8859", "ISO8859_", "LATIN1", "ISO8859_1").Replace(name)
	if !regexp.MustCompile(`^(WIN125[0-8]|ISO8859_([1-9]|13)|KOI8[RU])$`).MatchString(name) {
		return charset{}, fmt.Errorf("the encoding %q is not one of UTF8, WIN1250 to WIN1258, ISO8859_1 to ISO8859_9, ISO8859_13, KOI8R and KOI8U", encoding)
	}
	table, err := core.CharsetNamed(name)
	return charset{Charset: table, name: name, width: 1, declared: true}, err
}

// checkRead refuses a text that the driver could not decode. Its error completes "the value …".
func (c charset) checkRead(text string) error {
	if !utf8.ValidString(text) || c.width == 1 && strings.ContainsRune(text, utf8.RuneError) {
		return fmt.Errorf("%w in %s: %s", core.ErrNotText, c.name, encodingHint)
	}
	return nil
}

var errNoEncoding = errors.New("goes beyond ASCII, and the column's character set is NONE: " + encodingHint)

// writeCheck returns what refuses a text that a column of a character set would not keep.
func (c charset) writeCheck(column string) func(text []byte) error {
	own, _ := core.CharsetNamed(column) // it is nil for a set that only the server knows
	return func(text []byte) error {
		if column == "NONE" && !c.declared && utf8.RuneCount(text) < len(text) {
			return errNoEncoding
		}
		if _, err := own.Encode(text); err != nil {
			return err
		}
		_, err := c.Encode(text)
		return err
	}
}
