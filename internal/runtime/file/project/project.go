// Package project reads starflow.yaml, and gives each tenant its variables,
// connections and secrets.
package project

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/starflow-etl/starflow/internal/base/suggest"
	"github.com/starflow-etl/starflow/internal/base/textfile"
	"github.com/starflow-etl/starflow/internal/base/units"
	"github.com/starflow-etl/starflow/internal/data/store"
	"github.com/starflow-etl/starflow/internal/lang/secretuse"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
	"github.com/starflow-etl/starflow/internal/lang/tree"
	"github.com/starflow-etl/starflow/internal/runtime/file/decode"
	"github.com/starflow-etl/starflow/nodes"
)

// FileName is the name of the project file.
const FileName = "starflow.yaml"

// Project is what the flows of one folder tree share.
type Project struct {
	// Dir holds the project file or, where there is none, the flow.
	Dir string
	// Text is that of the project file, or "".
	Text   string
	Limits Limits
	// Keep is how long the history keeps a run, and StaleAfter the default for a flow's stale_after.
	Keep, StaleAfter time.Duration
	// Webhook is nil if there is none.
	Webhook *Webhook

	base    layer
	tenants nodes.Map[layer]
	mounts  nodes.Map[nodes.Path]
	// lake still has its variables. It is nil where the file names none.
	lake *tree.Node
	// passwords reads the project's files when it is first called.
	passwords func() secretuse.Names
}

// Passwords lists the values, for any tenant, of the variables that some connection, flow or script takes for a password.
func (p *Project) Passwords() (found []string) {
	variables := slices.Clone(p.base.variables)
	for _, tenant := range p.tenants {
		variables = append(variables, tenant.Value.variables...)
	}
	for _, variable := range variables {
		if variable.Value != nil && variable.Value.Text != "" && p.passwords()[variable.Key] {
			found = append(found, variable.Value.Text)
		}
	}
	return found
}

// Connection is a named connection.
type Connection struct {
	nodes.Connection
	// Engine is "" unless a driver is given.
	Engine sqltext.Engine
}

// layer is the part of the file that a tenant may override.
type layer struct {
	connections nodes.Map[Connection]
	variables   nodes.Map[*tree.Node]
	buckets     bucketSettings
	queues      nodes.Map[string]
	envFile     string
}

type layerFields struct {
	Connections nodes.Map[*tree.Node] `field:"connections"`
	Variables   nodes.Map[*tree.Node] `field:"variables"`
	Buckets     bucketSettings        `field:"buckets"`
	Queues      nodes.Map[string]     `field:"queues"`
}

type tenantFields struct {
	layerFields
	EnvFile nodes.Path `field:"env_file"`
}

type historyFields struct {
	Retention time.Duration `field:"retention"`
}

type fileFields struct {
	layerFields
	History    historyFields `field:"history"`
	StaleAfter time.Duration `field:"stale_after"`
	Webhook    *tree.Node    `field:"webhook"`

	Tenants nodes.Map[tenantFields] `field:"tenants"`
	Limits  Limits                  `field:"limits"`
	Mounts  nodes.Map[nodes.Path]   `field:"mounts"`
	Lake    nodes.Path              `field:"lake"`
}

// Find reads the project file in dir or the nearest folder above it. With none,
// the project is empty.
func Find(dir string) (*Project, []error) {
	root, found := Root(dir)
	if !found {
		return Parse(dir, "")
	}
	text, err := textfile.Read(filepath.Join(root, FileName))
	project, faults := Parse(root, text)
	if err != nil {
		faults = []error{err}
	}
	return project, faults
}

// Parse reads the text of the project file in dir.
func Parse(dir, text string) (*Project, []error) {
	project := &Project{Dir: dir, Text: text, Keep: 90 * units.Day, Limits: Limits{
		Connections: 32, ConnectionsPerHost: 8, ConnectTimeout: 30 * time.Second, QueryTimeout: 6 * time.Hour, StallTimeout: time.Minute,
	}}
	project.passwords = sync.OnceValue(func() secretuse.Names { return secretuse.InProject(dir) })
	if text == "" {
		return project, nil
	}
	return project, project.read(filepath.Join(dir, FileName))
}

// Root returns the nearest folder, from dir upward, that holds a project file, or else dir.
func Root(dir string) (root string, found bool) {
	for above := dir; ; above = filepath.Join(above, "..") {
		if _, err := os.Stat(filepath.Join(above, FileName)); err == nil {
			return above, true
		}
		if absolute, err := filepath.Abs(above); err != nil || absolute == filepath.Dir(absolute) {
			return dir, false
		}
	}
}

func (p *Project) read(path string) []error {
	root, err := tree.Parse(path, p.Text)
	if err != nil {
		return []error{err}
	}
	fields := fileFields{Limits: p.Limits, History: historyFields{p.Keep}}
	faults := decode.Literal(root, &fields)
	p.Limits, p.mounts = fields.Limits, fields.Mounts
	if fields.Lake != "" {
		p.lake = root.Get("lake")
	}
	if _, err := p.Limits.BytesPerSecond(); err != nil {
		faults = append(faults, root.Get("limits").Get("bandwidth").Errorf("limits: %v", err))
	}
	if min(p.Limits.Connections, p.Limits.ConnectionsPerHost) < 1 {
		faults = append(faults, root.Get("limits").Errorf("limits: at least one connection must be allowed"))
	}
	if p.Keep, p.StaleAfter = fields.History.Retention, fields.StaleAfter; p.Keep <= 0 {
		faults = append(faults, root.Get("history").Errorf("history.retention must be a length of time, such as 90d"))
	}
	webhook, webhookFaults := readWebhook(fields.Webhook)
	p.Webhook, faults = webhook, append(faults, webhookFaults...)
	p.base = newLayer(fields.layerFields, &faults)
	for _, entry := range fields.Tenants {
		tenant := newLayer(entry.Value.layerFields, &faults)
		tenant.envFile = string(entry.Value.EnvFile)
		p.tenants = append(p.tenants, nodes.Entry[layer]{Key: entry.Key, Value: tenant})
	}
	return faults
}

func newLayer(fields layerFields, faults *[]error) layer {
	result := layer{variables: fields.Variables, buckets: fields.Buckets, queues: fields.Queues}
	*faults = append(*faults, checkBuckets(fields.Buckets)...)
	for _, entry := range fields.Connections {
		connection, errs := readConnection(entry.Value)
		*faults = append(*faults, errs...)
		result.connections = append(result.connections, nodes.Entry[Connection]{Key: entry.Key, Value: connection})
	}
	return result
}

func readConnection(source *tree.Node) (Connection, []error) {
	if source.Kind == tree.Scalar {
		return Connection{Connection: nodes.Connection{Text: source.Text, File: source.File, Line: source.Line}}, nil
	}
	var fields struct {
		String nodes.Connection `field:"string,required" doc:"A URL or a key=value string."`
		Driver string           `field:"driver"`
	}
	faults := decode.Literal(source, &fields)
	connection := Connection{Connection: fields.String}
	if fields.Driver != "" {
		var err error
		if connection.Engine, err = sqltext.ParseEngine(fields.Driver); err != nil {
			faults = append(faults, source.Get("driver").Wrap(err))
		}
	}
	return connection, faults
}

// Mount returns the local path that stands in for a URL, by the longest mount
// that covers it, or else the URL.
func (p *Project) Mount(url string) string {
	mounted, covered := url, 0
	bare, _ := store.CutParameters(url)
	for _, mount := range p.mounts {
		if rest, ok := store.Under(bare, mount.Key); ok && len(mount.Key) > covered {
			mounted, covered = filepath.Join(string(mount.Value), filepath.Clean("/"+rest)), len(mount.Key)
		}
	}
	return mounted
}

// Tenants lists the tenants in the order of the file.
func (p *Project) Tenants() []string {
	names := make([]string, len(p.tenants))
	for i, tenant := range p.tenants {
		names[i] = tenant.Key
	}
	return names
}

// TenantsWith lists the tenants that have a variable or a connection of their own by this name.
func (p *Project) TenantsWith(name string) []string {
	var names []string
	for _, tenant := range p.tenants {
		_, variable := tenant.Value.variables.Get(name)
		if _, connection := tenant.Value.connections.Get(name); variable || connection {
			names = append(names, tenant.Key)
		}
	}
	return names
}

// View is the project as one tenant sees it.
type View struct {
	Variables   map[string]*tree.Node
	Connections map[string]Connection
	// Env holds the ENV_ names, and no others.
	Env map[string]string

	buckets []bucketSettings  // the project's, and the tenant's
	queues  nodes.Map[string] // the tenant's first
}

// Queue returns the task queue that a source is tied to by its name or by a pattern, or "".
func (v *View) Queue(source string) string {
	for _, entry := range v.queues {
		if matches, _ := path.Match(entry.Key, source); matches || entry.Key == source {
			return entry.Value
		}
	}
	return ""
}

// View merges the layers for a tenant, or for none if the name is "".
func (p *Project) View(tenant string, environ []string) (*View, error) {
	own, ok := p.tenants.Get(tenant)
	if !ok && tenant != "" {
		return nil, p.UnknownTenant(tenant)
	}
	view := &View{Variables: map[string]*tree.Node{}, Connections: map[string]Connection{}, Env: map[string]string{}}
	for _, layer := range []layer{p.base, own} {
		view.buckets, view.queues = append(view.buckets, layer.buckets), slices.Concat(layer.queues, view.queues)
		for _, entry := range layer.variables {
			view.Variables[entry.Key] = entry.Value
		}
		for _, entry := range layer.connections {
			view.Connections[entry.Key] = entry.Value
		}
	}
	shared := filepath.Join(p.Dir, ".env")
	if info, err := os.Stat(shared); err == nil && !info.IsDir() {
		if err := readEnvFile(shared, view.Env); err != nil {
			return nil, err
		}
	}
	for _, setting := range environ {
		if name, value, _ := strings.Cut(setting, "="); IsEnv(name) {
			view.Env[name] = value
		}
	}
	if own.envFile != "" {
		if err := readEnvFile(own.envFile, view.Env); err != nil {
			return nil, fmt.Errorf("env_file of tenant %q: %w", tenant, err)
		}
	}
	return view, nil
}

// UnknownTenant is the error for a name that no tenant has.
func (p *Project) UnknownTenant(name string) error {
	tenants := p.Tenants()
	if len(tenants) == 0 {
		return errors.New("there are no tenants\nlist them under `tenants` in " + FileName)
	}
	if nearest := suggest.Nearest(name, tenants); nearest != "" {
		return fmt.Errorf("unknown tenant %q\ndid you mean %q?", name, nearest)
	}
	return fmt.Errorf("unknown tenant %q\nthe tenants are %s", name, units.Names(tenants))
}
