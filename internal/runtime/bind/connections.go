package bind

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
	flowfile "github.com/starflow-etl/starflow/internal/runtime/file"
	"github.com/starflow-etl/starflow/internal/runtime/vars"
	"github.com/starflow-etl/starflow/nodes"
	"github.com/starflow-etl/starflow/values"
)

// Resolver turns connection fields into databases, and registers their passwords as secrets.
type Resolver struct {
	*Env
	Table *vars.Table
	Warn  func(message string)
}

// Text is for nodes.Task.Resolve.
func (r Resolver) Text(field nodes.Connection) (string, error) {
	text, err := template.Connection(field.Text, r.Table.Lookup)
	if named, ok := r.View.Connections[text]; ok && err == nil {
		text, err = template.Connection(named.Text, r.Table.Lookup)
	}
	for _, password := range connstr.Passwords(text) {
		r.Masker.AddPassword(password)
	}
	return text, diag.Pos{File: field.File, Line: field.Line}.Wrap(err)
}

// Connection resolves a `connection` field. The source is named after the database.
func (r Resolver) Connection(field nodes.Connection, engine sqltext.Engine) (connstr.Source, error) {
	at := diag.Pos{File: field.File, Line: field.Line}
	text, err := template.Connection(field.Text, r.Table.Lookup)
	if err != nil {
		return connstr.Source{}, at.Wrap(err)
	}
	config, named, err := r.Named(text, engine)
	if err == nil && !named && !strings.ContainsAny(text, ":=") {
		_, _, err = connstr.Sources(text, engine, nil) // for its account of an unknown name
	}
	if err == nil && !named {
		dir := filepath.Dir(field.File)
		if name, lone := template.Lone(field.Text); lone {
			entry, _ := r.Table.Get(name)
			dir = cmp.Or(entry.Dir, dir)
		}
		config, err = r.parse(text, engine, dir)
	}
	return connstr.Source{Name: config.SourceName(), Config: config}, at.Wrap(r.explainConnection(err))
}

// Connections resolves the variable that a node names.
func (r Resolver) Connections(node *flowfile.Node, variable string, engine sqltext.Engine) ([]connstr.Source, error) {
	entry, ok := r.Table.Get(variable)
	if !ok {
		return nil, r.Table.Unknown(variable)
	}
	value, err := entry.Value, error(nil)
	if entry.Origin == template.Variable && entry.Setter == "" {
		value, err = r.withSecrets(value)
	}
	var sources []connstr.Source
	var warnings []string
	if err == nil {
		sources, warnings, err = connstr.Sources(value, engine, func(name string) (connstr.Config, bool, error) { return r.Named(name, engine) })
	}
	if err != nil {
		return nil, node.At("connection_variable").Errorf("connection variable %s: %w", variable, r.explainConnection(err))
	}
	r.warnAll(warnings)
	for i := range sources {
		sources[i].Config = r.adopt(sources[i].Config, entry.Dir)
	}
	return sources, nil
}

// withSecrets substitutes the connections of a variable that the project file
// holds, as it does those under `connections`.
func (r Resolver) withSecrets(value any) (any, error) {
	var err error
	switch value := value.(type) {
	case string:
		return template.Connection(value, r.Table.Lookup)
	case []any:
		list := make([]any, len(value))
		for i := 0; i < len(list) && err == nil; i++ {
			list[i], err = r.withSecrets(value[i])
		}
		return list, err
	case *values.Dict:
		dict := &values.Dict{}
		for key, item := range value.All() {
			if item, err = r.withSecrets(item); err != nil {
				return nil, err
			}
			dict.Set(key, item)
		}
		return dict, nil
	}
	return value, nil
}

// Named resolves one of the project's connections, and reports whether there is one.
func (r Resolver) Named(name string, engine sqltext.Engine) (connstr.Config, bool, error) {
	connection, ok := r.View.Connections[name]
	if !ok {
		return connstr.Config{}, false, nil
	}
	text, err := template.Connection(connection.Text, r.Table.Lookup)
	var config connstr.Config
	if err == nil {
		config, err = r.parse(text, cmp.Or(connection.Engine, engine), filepath.Dir(connection.File))
	}
	if err != nil {
		err = diag.Pos{File: connection.File, Line: connection.Line}.Errorf("connection %q: %w", name, err)
	}
	return config, true, err
}

func (r Resolver) parse(text string, engine sqltext.Engine, dir string) (connstr.Config, error) {
	for _, password := range connstr.Passwords(text) {
		r.Masker.AddPassword(password)
	}
	config, warnings, err := connstr.Parse(text, engine)
	r.warnAll(warnings)
	if err != nil {
		return config, err
	}
	return r.adopt(config, dir), nil
}

func (r Resolver) warnAll(warnings []string) {
	for _, warning := range warnings {
		r.Warn(warning)
	}
}

// adopt masks a connection's password, leaves the rest of it readable, and
// resolves its paths against the folder of the file that holds it.
func (r Resolver) adopt(config connstr.Config, dir string) connstr.Config {
	for _, path := range config.Files() {
		if *path != "" && *path != ":memory:" && !filepath.IsAbs(*path) {
			*path, _ = filepath.Abs(filepath.Join(dir, *path))
		}
	}
	masker := r.Masker
	for _, secret := range config.Secrets() {
		masker.AddPassword(secret)
	}
	for _, part := range []string{config.User, config.Database, config.SourceName()} {
		masker.Expose(part)
	}
	for _, host := range config.Hosts {
		for _, part := range []string{host.Name, strconv.Itoa(host.Port), host.String()} {
			masker.Expose(part)
		}
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, r.Flow.Project.Limits.ConnectTimeout)
	return config
}

// explainConnection adds what the project knows to an unknown connection's name.
func (r Resolver) explainConnection(err error) error {
	unknown, ok := errors.AsType[*connstr.UnknownNameError](err)
	if !ok {
		return err
	}
	names := slices.Sorted(maps.Keys(r.View.Connections))
	hint := r.ExplainMissing(unknown.Name)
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
