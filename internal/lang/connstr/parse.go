package connstr

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// maxLength bounds one connection, in bytes.
const maxLength = 16 << 10

// ErrNoDriver means that a key=value string does not show which engine it is for.
var ErrNoDriver = errors.New("cannot tell which database this connection is for: " +
	"set `driver` to postgres, mysql, sqlserver or sqlite, or add a Driver= key")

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
	case !strings.Contains(text, "=") && engine == sqltext.SQLite:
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
			return "", errors.New("the Driver= key names none of postgres, mysql, sqlserver and sqlite, nor an ODBC driver for them")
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
		return "", fmt.Errorf("a connection cannot be to %s: use postgres, mysql, sqlserver or sqlite", given)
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
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	}
	switch {
	case has("sql server", "freetds", "tdsodbc", "msodbcsql", "sqlncli", "sql native client"):
		return sqltext.SQLServer
	case has("postgres", "psqlodbc"):
		return sqltext.Postgres
	case has("mysql", "mariadb"):
		return sqltext.MySQL
	case has("sqlite"):
		return sqltext.SQLite
	}
	return ""
}

// inferEngine accepts the engine that all the evidence points to.
func inferEngine(pairs []pair) (sqltext.Engine, error) {
	var found sqltext.Engine
	for _, p := range pairs {
		switch engine := evidence(p); {
		case engine == "":
		case found != "" && engine != found:
			return "", ErrNoDriver
		default:
			found = engine
		}
	}
	if found != "" {
		return found, nil
	}
	// Npgsql has these keys too, but a string for it would have said Host= or Port=.
	sqlClientKey := func(p pair) bool { return p.key == "integrated security" || anySetting(p.key) == "trust" }
	if slices.ContainsFunc(pairs, sqlClientKey) && !slices.ContainsFunc(pairs, func(p pair) bool { return p.key == "port" }) {
		return sqltext.SQLServer, nil
	}
	return "", ErrNoDriver
}

// evidence returns the only engine that a pair suits, or "".
func evidence(p pair) sqltext.Engine {
	setting, value := anySetting(p.key), strings.ToLower(p.value)
	_, afterComma, _ := strings.Cut(value, ",")
	switch {
	case p.key == "host", p.key == "dbname", setting == "port" && value == "5432":
		return sqltext.Postgres
	case setting == "port" && value == "3306":
		return sqltext.MySQL
	case keywords()[sqltext.SQLite][p.key] == "database" && p.key != "database" &&
		slices.Contains([]string{".db", ".db3", ".sqlite", ".sqlite3"}, filepath.Ext(value)):
		return sqltext.SQLite
	case setting == "host" && (isDigits(strings.TrimSpace(afterComma)) || strings.Contains(value, `\`) ||
		strings.HasPrefix(value, "tcp:") || value == "." || value == "(local)"):
		return sqltext.SQLServer
	case setting == ignored || setting == "database" || setting == "host":
		return ""
	}
	having := slices.DeleteFunc(engines(), func(e sqltext.Engine) bool { return keywords()[e][p.key] == "" })
	if len(having) == 1 {
		return having[0]
	}
	return ""
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
