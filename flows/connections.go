package flows

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/starflow-etl/starflow/internal/base/diag"
	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/lang/template"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

func (t *task) Connection(field nodes.Connection, engine sqltext.Engine) (connstr.Source, error) {
	at := diag.Pos{File: field.File, Line: field.Line}
	text, err := template.Connection(field.Text, t.pass.vars.Lookup)
	if err != nil {
		return connstr.Source{}, at.Wrap(err)
	}
	config, named, err := t.named(text, engine)
	if err == nil && !named && !strings.ContainsAny(text, ":=") {
		_, _, err = connstr.Sources(text, engine, nil) // for its account of an unknown name
	}
	if err == nil && !named {
		dir := filepath.Dir(field.File)
		if name, lone := template.Lone(field.Text); lone {
			entry, _ := t.pass.vars.Get(name)
			dir = cmp.Or(entry.Dir, dir)
		}
		config, err = t.parse(text, engine, dir)
	}
	return connstr.Source{Name: config.SourceName(), Config: config}, at.Wrap(t.explainConnection(err))
}

// Connections gives the same answer each time: the first pass over the
// configurators fixes the list of sources.
func (t *task) Connections(variable string, engine sqltext.Engine) ([]connstr.Source, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if sources, ok := t.connections[variable]; ok {
		return sources, nil
	}
	entry, ok := t.pass.vars.Get(variable)
	if !ok {
		return nil, t.pass.vars.Unknown(variable)
	}
	value, err := entry.Value, error(nil)
	if entry.Origin == template.Variable && entry.Setter == "" {
		value, err = t.withSecrets(value)
	}
	var sources []connstr.Source
	var warnings []string
	if err == nil {
		sources, warnings, err = connstr.Sources(value, engine, func(name string) (connstr.Config, bool, error) { return t.named(name, engine) })
	}
	if err != nil {
		return nil, t.node.At("connection_variable").Errorf("connection variable %s: %w", variable, t.explainConnection(err))
	}
	t.warnAll(warnings)
	for i := range sources {
		sources[i].Config = t.adopt(sources[i].Config, entry.Dir)
	}
	t.connections = map[string][]connstr.Source{variable: sources}
	return sources, nil
}

// withSecrets substitutes the connections of a variable that the project file
// holds, as it does those under `connections`.
func (t *task) withSecrets(value any) (any, error) {
	var err error
	switch value := value.(type) {
	case string:
		return template.Connection(value, t.pass.vars.Lookup)
	case []any:
		list := make([]any, len(value))
		for i := 0; i < len(list) && err == nil; i++ {
			list[i], err = t.withSecrets(value[i])
		}
		return list, err
	case *values.Dict:
		dict := &values.Dict{}
		for key, item := range value.All() {
			if item, err = t.withSecrets(item); err != nil {
				return nil, err
			}
			dict.Set(key, item)
		}
		return dict, nil
	}
	return value, nil
}

// named resolves one of the project's connections, and reports whether there is one.
func (t *task) named(name string, engine sqltext.Engine) (connstr.Config, bool, error) {
	connection, ok := t.pass.view.Connections[name]
	if !ok {
		return connstr.Config{}, false, nil
	}
	text, err := template.Connection(connection.Text, t.pass.vars.Lookup)
	var config connstr.Config
	if err == nil {
		config, err = t.parse(text, cmp.Or(connection.Engine, engine), filepath.Dir(connection.File))
	}
	if err != nil {
		err = diag.Pos{File: connection.File, Line: connection.Line}.Errorf("connection %q: %w", name, err)
	}
	return config, true, err
}

func (t *task) parse(text string, engine sqltext.Engine, dir string) (connstr.Config, error) {
	for _, password := range connstr.Passwords(text) {
		t.pass.masker.AddPassword(password)
	}
	config, warnings, err := connstr.Parse(text, engine)
	t.warnAll(warnings)
	if err != nil {
		return config, err
	}
	return t.adopt(config, dir), nil
}

func (t *task) warnAll(warnings []string) {
	for _, warning := range warnings {
		t.Logger().Warn(warning)
	}
}

// adopt masks a connection's password, leaves the rest of it readable, and
// resolves its paths against the folder of the file that holds it.
func (t *task) adopt(config connstr.Config, dir string) connstr.Config {
	paths := []*string{&config.TLS.RootCert, &config.TLS.Cert, &config.TLS.Key}
	if config.Engine == sqltext.SQLite {
		paths = append(paths, &config.Database)
	}
	for _, path := range paths {
		if *path != "" && *path != ":memory:" && !filepath.IsAbs(*path) {
			*path, _ = filepath.Abs(filepath.Join(dir, *path))
		}
	}
	masker := t.pass.masker
	masker.AddPassword(config.Password)
	for _, part := range []string{config.User, config.Database, config.SourceName()} {
		masker.Expose(part)
	}
	for _, host := range config.Hosts {
		for _, part := range []string{host.Name, strconv.Itoa(host.Port), host.String()} {
			masker.Expose(part)
		}
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, t.Limits().ConnectTimeout)
	return config
}

// explainConnection adds what the project knows to an unknown connection's name.
func (t *task) explainConnection(err error) error {
	unknown, ok := errors.AsType[*connstr.UnknownNameError](err)
	if !ok {
		return err
	}
	names := slices.Sorted(maps.Keys(t.pass.view.Connections))
	hint := t.pass.explainMissing(unknown.Name)
	switch nearest := suggest.Nearest(unknown.Name, names); {
	case hint != "":
	case nearest != "":
		hint = fmt.Sprintf("did you mean %q?", nearest)
	case len(names) > 0:
		hint = "the connections are " + units.Names(names)
	default:
		return err
	}
	return fmt.Errorf("%w\n%s", err, hint)
}
