package studio

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/starflow-etl/starflow/flows"
	"github.com/starflow-etl/starflow/values"
)

// maxColumns bounds the columns, of all tables together, that are listed.
const maxColumns = 50_000

// catalogQueries give each column of each table that the login can see. A table of the connection's own schema has no prefix.
var catalogQueries = map[string]string{
	"postgres": `SELECT CAST(CASE WHEN table_schema = current_schema() THEN '' ELSE table_schema || '.' END || table_name AS text) AS owner,
		CAST(column_name AS text) AS name, CAST(data_type AS text) AS kind
		FROM information_schema.columns WHERE table_schema NOT IN ('pg_catalog', 'information_schema') ORDER BY 1, ordinal_position`,
	"mysql": `SELECT CAST(table_name AS char) AS owner, CAST(column_name AS char) AS name, CAST(column_type AS char) AS kind
		FROM information_schema.columns WHERE table_schema = database() ORDER BY CAST(table_name AS binary), ordinal_position`,
	"sqlserver": `SELECT CASE WHEN TABLE_SCHEMA = SCHEMA_NAME() THEN '' ELSE TABLE_SCHEMA + '.' END + TABLE_NAME AS owner,
		COLUMN_NAME AS name, DATA_TYPE AS kind FROM INFORMATION_SCHEMA.COLUMNS ORDER BY 1, ORDINAL_POSITION`,
	"sqlite": `SELECT t.name AS owner, c.name AS name, lower(c.type) AS kind FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type IN ('table', 'view') AND substr(t.name, 1, 7) <> 'sqlite_' ORDER BY t.name, c.cid`,
}

type table struct {
	Name    string         `json:"name"`
	Columns []flows.Column `json:"columns"`
}

type catalog struct {
	Tables []*table `json:"tables"`
	// More means that the list was cut short.
	More bool `json:"more"`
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
	node := map[string]any{"id": "tables", "type": "extract", "connection": text, "queries": catalogQueries, "retry": 0, "timeout": "1m"}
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
	j.options.Until, j.options.Preview = "tables", maxColumns
	result, err := flows.Run(r.Context(), j.flow, j.options)
	if failure, ok := errors.AsType[*flows.Error](err); ok {
		var messages []string
		for _, problem := range failure.Problems {
			messages = append(messages, problem.Message)
		}
		err = errors.New(strings.Join(messages, "\n"))
	}
	if err != nil {
		return nil, j.fail(err)
	}
	return catalogOf(result.Preview), nil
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
			last = &table{Name: cell("owner")}
			found.Tables = append(found.Tables, last)
		}
		last.Columns = append(last.Columns, flows.Column{Name: cell("name"), Type: cell("kind")})
	}
	return found
}
