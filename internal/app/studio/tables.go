package studio

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/internal/app/blueprint"
	"github.com/starflow-etl/starflow/internal/app/studio/edit"
	"github.com/starflow-etl/starflow/internal/lang/dbspec"
	"github.com/starflow-etl/starflow/values"
)

// maxColumns bounds the columns, of all tables together, that are listed.
const maxColumns = 50_000

// catalogQueries give, for each driver, each column of each table that the login can see.
func catalogQueries() map[string]string {
	queries := map[string]string{}
	for _, engine := range dbspec.All() {
		queries[engine.Name] = engine.Columns
	}
	return queries
}

type table struct {
	Name    string         `json:"name"`
	View    bool           `json:"view,omitempty"`
	Columns []flows.Column `json:"columns"`
}

type catalog struct {
	Tables []*table `json:"tables"`
	// More means that the list was cut short.
	More bool `json:"more"`
	// Sources are all those of a node, and Source is the one whose tables these are.
	Sources []string `json:"sources,omitempty"`
	Source  string   `json:"source,omitempty"`
}

// listTables tests a connection by listing its tables. With no String it takes the saved one of
// that name. It runs a flow of one extract, and so connects exactly as a run would.
func (s *studio) listTables(r *http.Request, request connectionRequest) (any, error) {
	text, env := request.Name, map[string]string{}
	if request.String != "" {
		var err error
		if text, env, err = s.withoutSecrets(request, func(purpose string) string { return "ENV_UNSAVED_" + purpose }); err != nil {
			return nil, err
		}
	}
	node := map[string]any{"id": "tables", "type": "extract", "connection": text, "queries": catalogQueries(), "retry": 0, "timeout": "1m"}
	if request.Driver != "" {
		node["driver"] = request.Driver
	}
	const name = "connection.json"                                  // beside the project file, as the paths in a connection are
	source, _ := json.Marshal(map[string]any{"nodes": []any{node}}) // it holds only texts and a number
	files := s.newOverlay()
	files.unsaved[name] = string(source)
	j, err := s.load(name, files, inputs{Tenant: request.Tenant})
	if err != nil {
		return nil, err
	}
	j.options.Environ = slices.Clone(j.options.Environ)
	for name, secret := range env {
		j.options.Environ = append(j.options.Environ, name+"="+secret)
		j.masker.AddPassword(secret)
	}
	return j.readCatalog(r.Context(), "tables")
}

// listNodeTables lists the tables of one source of a draft's extract, which has no query yet. The
// source is the first of those that the request names, or else of all.
func (s *studio) listNodeTables(r *http.Request, request trialRequest) (any, error) {
	name, files, err := s.open(request.draft)
	if err != nil {
		return nil, err
	}
	nodes := s.draw(name, files).Nodes
	at := slices.IndexFunc(nodes, func(node *blueprint.Node) bool { return node.ID == request.Node })
	if at < 0 {
		return nil, refuse(http.StatusNotFound, "the flow has no node %q", request.Node)
	}
	queries := &edit.Value{Kind: edit.Map}
	for engine, query := range catalogQueries() {
		queries.With(engine, edit.NewText(strings.Join(strings.Fields(query), " ")))
	}
	file := nodes[at].File
	files.read[file], err = edit.Apply(file, files.read[file], edit.Edit{Op: "set", Path: append(nodes[at].Path, "queries"), Value: queries})
	if err != nil {
		return nil, err
	}
	s.dropUnfinished(name, files, request.Node)
	j, err := s.load(name, files, request.inputs)
	if err != nil {
		return nil, err
	}
	var found catalog
	err = s.guarded(r.Context(), func(ctx context.Context) error {
		sources, err := j.sourcesOf(ctx, request.Node)
		if err != nil {
			return err
		}
		chosen := slices.Concat(request.Sources, sources)
		j.options.Sources = chosen[:min(1, len(chosen))]
		found, err = j.readCatalog(ctx, request.Node)
		found.Sources, found.Source = sources, strings.Join(j.options.Sources, "")
		return err
	})
	if err != nil {
		return nil, err
	}
	return j.masker.json(found)
}

// sourcesOf names a node's databases, without connecting to them.
func (j *job) sourcesOf(ctx context.Context, id string) (names []string, err error) {
	options := j.options
	options.Sources = nil
	outline, err := flows.Plan(ctx, j.flow, options)
	if err != nil {
		return nil, j.failPlainly(err)
	}
	for _, node := range outline.Nodes {
		for _, database := range node.Databases {
			if node.ID == id {
				names = append(names, database.Name)
			}
		}
	}
	return names, nil
}

// readCatalog previews a node that has the catalogQueries.
func (j *job) readCatalog(ctx context.Context, id string) (catalog, error) {
	j.options.Until, j.options.Preview = id, maxColumns
	result, err := flows.Run(ctx, j.flow, j.options)
	if err != nil {
		return catalog{}, j.failPlainly(err)
	}
	if result.Preview == nil {
		return catalog{}, errors.New("the flow does not get as far as this node")
	}
	return catalogOf(result.Preview), nil
}

// failPlainly leaves out the places of an error, where they are in a file that the user never sees.
func (j *job) failPlainly(err error) error {
	if failure, ok := errors.AsType[*flows.Error](err); ok {
		var messages []string
		for _, problem := range failure.Problems {
			messages = append(messages, problem.Message)
		}
		err = errors.New(strings.Join(messages, "\n"))
	}
	return j.fail(err)
}

func catalogOf(sample *flows.Sample) catalog {
	found := catalog{Tables: []*table{}, More: sample.More}
	var last *table
	for _, row := range sample.Rows {
		cell := func(column string) string {
			value, _ := row.Get(column)
			return values.Text(value)
		}
		if last == nil || last.Name != cell("owner") {
			last = &table{Name: cell("owner"), View: strings.EqualFold(cell("form"), "view")}
			found.Tables = append(found.Tables, last)
		}
		last.Columns = append(last.Columns, flows.Column{Name: cell("name"), Type: cell("kind")})
	}
	return found
}
