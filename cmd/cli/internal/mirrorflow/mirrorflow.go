// Package mirrorflow writes the flow that the arguments of `starflow mirror` stand for.
package mirrorflow

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/nodes"
)

// Mirror holds the node's fields.
type Mirror struct {
	From         []string `yaml:"connections"`
	Driver       string   `yaml:"driver,omitempty"`
	To           string   `yaml:"to"`
	Schema       string   `yaml:"schema,omitempty"`
	SourceColumn string   `yaml:"source_column"`
	Tables       []string `yaml:"tables,omitempty,flow"`
	Naming       string   `yaml:"naming,omitempty"`
	Deletes      string   `yaml:"deletes,omitempty"`
	Changes      string   `yaml:"changes,omitempty"`
}

// Draft is a flow that is not in a file yet. It names its passwords, and holds none.
type Draft struct {
	Path, Text string
	// secrets are pairs of a name and a password, and taken has the names that mean something else.
	secrets [][2]string
	taken   string
}

// TemporaryPath is where a flow that is never saved stands. Runs of one path wait for each other.
func (m Mirror) TemporaryPath() string {
	return fmt.Sprintf("mirror-%.4x.yaml", sha256.Sum256([]byte(strings.Join(slices.Concat(m.From, []string{m.To, m.Schema}), "\n"))))
}

// Draft writes the flow for a path. With no store, as when one is forgotten, the target stands in for them.
func (m Mirror) Draft(path string, environ []string) (*Draft, error) {
	d, temporary := &Draft{Path: path}, path == m.TemporaryPath()
	known, err := os.ReadFile(d.envPath())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	d.taken = string(known) + "\n" + strings.Join(environ, "\n")
	engine, _ := sqltext.ParseEngine(m.Driver) // the flow's check reports a bad one
	m.To, m.From = d.place(m.To, ""), slices.Clone(m.From)
	for i, from := range m.From {
		m.From[i] = d.place(from, engine)
	}
	if len(m.From) == 0 {
		m.From = []string{m.To}
	}
	type node struct {
		ID, Type string
		Mirror   `yaml:",inline"`
	}
	flow := struct {
		Name  string `yaml:",omitempty"`
		Nodes []node
	}{Nodes: []node{{"stores", "mirror", m}}}
	if temporary {
		flow.Name = "mirror"
	}
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err = encoder.Encode(flow)
	d.Text = text.String()
	return d, err
}

// place writes a connection as the flow must have it: with no password, and a file's path from the flow's folder.
func (d *Draft) place(connection string, engine sqltext.Engine) string {
	config, _, err := connstr.Parse(connection, engine)
	if err == nil && config.IsFile() && !filepath.IsAbs(config.Database) {
		return strings.Replace(connection, config.Database, d.relative(config.Database), 1)
	}
	if len(connstr.Passwords(connection)) == 0 {
		return connection
	}
	spans := connstr.PasswordSpans(connection)
	if err != nil || len(spans) != 1 || config.Password == "" {
		return d.secret("CONNECTION", connection)
	}
	return connection[:spans[0].Start] + d.secret(config.SourceName()+"_PASSWORD", config.Password) + connection[spans[0].End:]
}

func (d *Draft) relative(path string) string {
	dir, _ := filepath.Abs(filepath.Dir(d.Path)) // without a working folder, Rel fails too
	file, _ := filepath.Abs(path)
	relative, err := filepath.Rel(dir, file)
	if err != nil {
		return file
	}
	return filepath.ToSlash(relative)
}

var notInName = regexp.MustCompile(`[^A-Z0-9]+`)

// secret keeps a value under a name that nothing else has, and returns its placeholder.
func (d *Draft) secret(words, value string) string {
	stem := "ENV_" + strings.Trim(notInName.ReplaceAllString(strings.ToUpper(words), "_"), "_")
	name := stem
	for n := 2; strings.Contains(d.taken, name); n++ {
		name = fmt.Sprint(stem, "_", n)
	}
	d.taken += "\n" + name
	d.secrets = append(d.secrets, [2]string{name, value})
	return "{" + name + "}"
}

// Load reads the flow, as if it stood at its path.
func (d *Draft) Load(types []nodes.Type) (*flows.Flow, error) {
	return flows.LoadWith(d.Path, func(string) (string, error) { return d.Text, nil }, types...)
}

// Environ gives the passwords as NAME=value.
func (d *Draft) Environ() (environ []string) {
	for _, secret := range d.secrets {
		environ = append(environ, secret[0]+"="+secret[1])
	}
	return environ
}

func (d *Draft) envPath() string {
	return filepath.Join(flows.ProjectDir(filepath.Dir(d.Path)), ".env")
}

// Save writes the flow, adds its passwords to the project's .env, and says what it did.
func (d *Draft) Save() (note string, err error) {
	if err := os.MkdirAll(filepath.Dir(d.Path), 0o777); err != nil {
		return "", err
	}
	note = "saved the flow as " + d.Path
	if len(d.secrets) > 0 {
		if err := d.saveSecrets(); err != nil {
			return "", err
		}
		note += fmt.Sprintf(", and its passwords in %s; keep that out of version control", d.envPath())
	}
	return note, os.WriteFile(d.Path, []byte(d.Text), 0o666)
}

func (d *Draft) saveSecrets() error {
	file, err := os.OpenFile(d.envPath(), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	lines, escape := "\n", strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	for _, secret := range d.secrets {
		lines += fmt.Sprintf("%s=\"%s\"\n", secret[0], escape.Replace(secret[1]))
	}
	_, err = file.WriteString(lines)
	return errors.Join(err, file.Close())
}
