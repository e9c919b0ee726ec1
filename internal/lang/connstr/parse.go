package connstr

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/dbspec"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// maxLength bounds one connection, in bytes.
const maxLength = 16 << 10

// ErrNoDriver means that a key=value string does not show which engine it is for.
var ErrNoDriver = errors.New("cannot tell which database this connection is for: " +
	"set `driver` to the database's name, such as postgres or mysql, or add a Driver= key")

// Parse reads a URL or a key=value string. An engine of "" is inferred; any
// other must agree with a URL's scheme or a Driver= key. The warnings are about
// keys that were not understood, or that belong to another engine.
func Parse(text string, engine sqltext.Engine) (Config, []string, error) {
	text = strings.TrimSpace(text)
	switch {
	case text == "":
		return Config{}, nil, errors.New("the connection is empty")
	case len(text) > maxLength:
		return Config{}, nil, fmt.Errorf("a connection may be at most %d bytes long", maxLength)
	case strings.Contains(text, "\x00"):
		return Config{}, nil, errors.New("the connection holds a NUL character")
	case IsURL(text):
		return parseURL(text, engine)
	case !strings.Contains(text, "=") && spec(engine).IsFile():
		return Config{Engine: engine, Database: text}, nil, nil
	case !strings.Contains(text, "="):
		return Config{}, nil, errors.New("a connection is a URL, such as postgres://user@host/database or sqlite:PATH, or a key=value string")
	}
	pairs, form, err := readPairs(text)
	if err != nil {
		return Config{}, nil, err
	}
	if engine, err = chooseEngine(pairs, engine); err != nil {
		return Config{}, nil, err
	}
	b := builder{config: Config{Engine: engine}, anyClient: form != adoSyntax, firstWins: form == odbcSyntax}
	return b.build(pairs)
}

func chooseEngine(pairs []pair, given sqltext.Engine) (sqltext.Engine, error) {
	if i := slices.IndexFunc(pairs, func(p pair) bool { return p.key == "driver" }); i >= 0 {
		named := driverEngine(pairs[i].value)
		if named == "" && given == "" {
			return "", fmt.Errorf("the Driver= key must name %s, or an ODBC driver for one", dbspec.Names())
		}
		return agree(named, given)
	}
	if given != "" {
		return agree("", given)
	}
	return inferEngine(pairs)
}

func agree(named, given sqltext.Engine) (sqltext.Engine, error) {
	switch {
	case given == "":
		return named, nil
	case !slices.Contains(engines(), given):
		return "", fmt.Errorf("a connection cannot be to %s: use %s", given, dbspec.Names())
	case named != "" && named != given:
		return "", fmt.Errorf("the connection is for %s, but `driver` says %s: remove `driver`, or correct it", named, given)
	}
	return given, nil
}

// driverEngine reads the name of an engine or of an ODBC driver, or gives "".
func driverEngine(name string) sqltext.Engine {
	if engine, err := sqltext.ParseEngine(name); err == nil && slices.Contains(engines(), engine) {
		return engine
	}
	name = strings.ToLower(name)
	for _, engine := range engines() {
		if slices.ContainsFunc(spec(engine).ODBC, func(word string) bool { return strings.Contains(name, word) }) {
			return engine
		}
	}
	return ""
}

// inferEngine accepts the engine that all the evidence points to. A key that one
// engine uses and another ignores counts only where nothing else does.
func inferEngine(pairs []pair) (sqltext.Engine, error) {
	for _, countIgnored := range []bool{true, false} {
		var found []sqltext.Engine
		for _, p := range pairs {
			if engine := evidence(p, countIgnored); engine != "" && !slices.Contains(found, engine) {
				found = append(found, engine)
			}
		}
		if len(found) == 1 {
			return found[0], nil
		}
		if len(found) > 1 {
			return "", ErrNoDriver
		}
	}
	// Npgsql has these keys too, but a string for it would have said Host= or Port=.
	sqlClientKey := func(p pair) bool { return p.key == "integrated security" || anySetting(p.key) == "trust" }
	if slices.ContainsFunc(pairs, sqlClientKey) && !slices.ContainsFunc(pairs, func(p pair) bool { return p.key == "port" }) {
		return sqltext.SQLServer, nil
	}
	return "", ErrNoDriver
}

// evidence returns the only engine that a pair suits, or "".
func evidence(p pair, countIgnored bool) sqltext.Engine {
	setting := anySetting(p.key)
	var having []sqltext.Engine
	for _, engine := range engines() {
		if shows(engine, p) {
			return engine
		}
		if own := keywords()[engine][p.key]; own != "" && (countIgnored || own != ignored) {
			having = append(having, engine)
		}
	}
	if len(having) != 1 || setting == ignored || setting == "database" || setting == "host" || setting == "encoding" {
		return ""
	}
	return having[0]
}

// shows reports whether a pair is written in a way that is an engine's own.
func shows(engine sqltext.Engine, p pair) bool {
	rules, value := spec(engine), strings.ToLower(p.value)
	_, afterComma, _ := strings.Cut(value, ",")
	switch setting := keywords()[engine][p.key]; {
	case slices.Contains(rules.Telltales, p.key):
		return true
	case setting == "port":
		return value == strconv.Itoa(rules.Port)
	case setting == "database" && (p.key != "database" || !rules.IsFile()):
		return slices.Contains(rules.Extensions, filepath.Ext(value))
	case setting == "host" && rules.Instances:
		return isDigits(strings.TrimSpace(afterComma)) || strings.HasPrefix(value, "tcp:") || value == "." || value == "(local)" ||
			strings.Contains(value, `\`) && !isDatabaseFile(value)
	}
	return false
}

func isDatabaseFile(path string) bool {
	return slices.ContainsFunc(engines(), func(engine sqltext.Engine) bool { return slices.Contains(spec(engine).Extensions, filepath.Ext(path)) })
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
