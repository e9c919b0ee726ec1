// Package drivers opens a connection to any engine.
package drivers

import (
	"context"
	"fmt"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/firebird"
	"github.com/starflow-etl/starflow/internal/data/db/mysql"
	"github.com/starflow-etl/starflow/internal/data/db/postgres"
	"github.com/starflow-etl/starflow/internal/data/db/sqlite"
	"github.com/starflow-etl/starflow/internal/data/db/sqlserver"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// engines has a line for each folder with an engine.yaml.
var engines = map[sqltext.Engine]func(context.Context, connstr.Config, db.Session) (db.Conn, error){
	"firebird":  firebird.Connect,
	"mysql":     mysql.Connect,
	"postgres":  postgres.Connect,
	"sqlite":    sqlite.Connect,
	"sqlserver": sqlserver.Connect,
}

// Connect opens a connection. Its error names the database, never the password,
// and is marked with db.Transient where a later attempt may succeed.
func Connect(ctx context.Context, config connstr.Config, session db.Session) (db.Conn, error) {
	connect := engines[config.Engine]
	if connect == nil {
		return nil, fmt.Errorf("there is no driver for %s", config.Engine)
	}
	return connect(ctx, config, session)
}
