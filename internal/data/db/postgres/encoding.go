package postgres

import (
	"fmt"

	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// The server converts text to UTF-8, but a SQL_ASCII database does not know what
// its text is in. That is converted here, by the connection's encoding.
const sqlASCII = "SQL_ASCII"

const encodingHint = "set the connection's encoding to that of the text, such as encoding=WIN1252"

// followEncoding sets the charset by the session's client_encoding, which a user's statement may have changed.
func (e *engine) followEncoding() (err error) {
	name := e.pg.ParameterStatus("client_encoding")
	if name == e.clientEncoding {
		return nil
	}
	var charset *core.Charset
	switch declared := e.config.Options["encoding"]; {
	case name == "UTF8":
	case name != sqlASCII:
		charset, err = core.CharsetNamed(name)
	case declared == "" || declared == sqlASCII:
		charset = core.UTF8
	default:
		charset, err = core.CharsetNamed(declared)
	}
	if err == nil {
		e.clientEncoding, e.charset = name, charset
	}
	return err
}

// encoded is a statement or an argument as the session reads it.
func (e *engine) encoded(text string) (string, error) {
	if e.charset == nil {
		return text, nil
	}
	bytes, err := e.charset.Encode([]byte(text))
	if err != nil {
		return "", fmt.Errorf("the statement %w", err)
	}
	return string(bytes), nil
}
