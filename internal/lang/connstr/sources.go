package connstr

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/values"
)

// Source is one connection of a connection variable.
type Source struct {
	// Name is the Config's SourceName, which a dict's key sets. Two may be equal.
	Name   string
	Config Config
}

var errEmptyList = errors.New("the list of connections is empty")

// Sources reads a connection variable: one connection, a comma-separated list
// in which `\,` is a comma, a list, or a dict from name to connection. An item
// is a URL, a key=value string, a dict {driver, string}, or the name of a
// connection that named (which may be nil) knows. The engine, if not "", serves
// the items that do not state their own, so one list may mix engines.
func Sources(value any, engine sqltext.Engine, named func(name string) (Config, bool, error)) ([]Source, []string, error) {
	r := listReader{engine: engine, named: named, warned: map[string]bool{}}
	if named == nil {
		r.named = noNames
	}
	items, names, err := r.items(value)
	if err != nil {
		return nil, nil, err
	}
	if len(items) == 0 {
		return nil, nil, errEmptyList
	}
	sources := make([]Source, len(items))
	for i, item := range items {
		config, err := r.read(item)
		switch {
		case err != nil && names != nil:
			return nil, nil, fmt.Errorf("connection %q: %w", names[i], err)
		case err != nil && len(items) > 1:
			return nil, nil, fmt.Errorf("connection %d of %d: %w", i+1, len(items), err)
		case err != nil:
			return nil, nil, err
		}
		if names != nil {
			config.Name = cmp.Or(names[i], config.Name)
		}
		sources[i] = Source{config.SourceName(), config}
	}
	return sources, r.warnings, nil
}

func noNames(string) (Config, bool, error) { return Config{}, false, nil }

type listReader struct {
	engine   sqltext.Engine
	named    func(string) (Config, bool, error)
	warnings []string
	warned   map[string]bool
}

func (r *listReader) items(value any) (items []any, names []string, err error) {
	switch value := value.(type) {
	case nil:
		return nil, nil, nil
	case string:
		texts, err := r.splitList(value)
		for _, text := range texts {
			items = append(items, text)
		}
		return items, nil, err
	case []any:
		return value, nil, nil
	case *values.Dict:
		if _, one := value.Get("string"); one {
			return []any{value}, nil, nil
		}
		for _, item := range value.All() {
			items = append(items, item)
		}
		return items, value.Keys(), nil
	}
	return nil, nil, fmt.Errorf("a connection variable holds text, a list or a dict, not a %s", values.Kind(value))
}

func (r *listReader) read(item any) (Config, error) {
	switch item := item.(type) {
	case string:
		text := strings.TrimSpace(item)
		if !looksLikeName().MatchString(text) {
			return r.parse(text, r.engineFor(text))
		}
		config, found, err := r.named(text)
		switch {
		case found || err != nil:
			return config, err
		case spec(r.engine).IsFile() && strings.Contains(text, "."):
			return r.parse(text, r.engine)
		}
		return Config{}, &UnknownNameError{text}
	case *values.Dict:
		return r.readDict(item)
	}
	return Config{}, fmt.Errorf("a connection is text or {driver, string}, not %s", values.Kind(item))
}

// UnknownNameError is an item that looks like the name of a connection, but is none.
type UnknownNameError struct{ Name string }

func (e *UnknownNameError) Error() string {
	return fmt.Sprintf("%q is not a URL, a key=value string or the name of one of the project's connections", e.Name)
}

var looksLikeName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL\pN_][\pL\pN_ .-]*$`) })

// engineFor lets a URL's scheme or a Driver= key outrank the engine of the list.
func (r *listReader) engineFor(text string) sqltext.Engine {
	if IsURL(text) {
		return ""
	}
	pairs, _, _ := readPairs(text)
	for _, p := range pairs {
		if p.key == "driver" && driverEngine(p.value) != "" {
			return ""
		}
	}
	return r.engine
}

func (r *listReader) readDict(item *values.Dict) (Config, error) {
	fields := map[string]string{}
	for key, value := range item.All() {
		text, isText := value.(string)
		if !isText || key != "driver" && key != "string" && key != "name" {
			return Config{}, fmt.Errorf("a connection's dict holds the texts driver, string and name; %q is not one of them", key)
		}
		fields[key] = text
	}
	engine := r.engineFor(fields["string"])
	if fields["driver"] != "" {
		var err error
		if engine, err = sqltext.ParseEngine(fields["driver"]); err != nil {
			return Config{}, err
		}
	}
	config, err := r.parse(fields["string"], engine)
	config.Name = cmp.Or(fields["name"], config.Name)
	return config, err
}

func (r *listReader) parse(text string, engine sqltext.Engine) (Config, error) {
	if err := checkNotJoined(text); err != nil {
		return Config{}, err
	}
	config, warnings, err := Parse(text, engine)
	for _, warning := range warnings {
		if !r.warned[warning] { // a fleet repeats one mistake many times
			r.warned[warning] = true
			r.warnings = append(r.warnings, warning)
		}
	}
	return config, err
}

// checkNotJoined refuses two connections that were read as one.
func checkNotJoined(text string) error {
	const cause = `two connections have been joined, as happens when a password ends in a backslash and so escapes the comma after it; ` +
		`put that password in quotes, end the connection with a semicolon, or use a list`
	if IsURL(text) {
		for _, piece := range strings.Split(text, ",")[1:] {
			if IsURL(piece) {
				return errors.New("a URL holds the start of another: " + cause)
			}
		}
		return nil
	}
	pairs, _, _ := readPairs(text)
	seen := map[string]bool{}
	for _, p := range pairs {
		setting := anySetting(p.key)
		if seen[setting] && (setting == "host" || setting == "database" || setting == "password") {
			return fmt.Errorf("its %s key is repeated: %s", strings.Replace(setting, "host", "server", 1), cause)
		}
		seen[setting] = true
	}
	return nil
}
