// Package drivers opens a connection to any engine.
package drivers

import (
	"context"
	"fmt"

	"github.com/starflow-etl/starflow/internal/data/db"
	"github.com/starflow-etl/starflow/internal/data/db/mysql"
	"github.com/starflow-etl/starflow/internal/data/db/postgres"
	"github.com/starflow-etl/starflow/internal/data/db/sqlite"
	"github.com/starflow-etl/starflow/internal/data/db/sqlserver"
	"github.com/starflow-etl/starflow/internal/lang/connstr"
	"github.com/starflow-etl/starflow/internal/lang/sqltext"
)

// Connect opens a connection. Its error names the database, never the password,
// and is marked with db.Transient where a later attempt may succeed.
func Connect(ctx context.Context, config connstr.Config, session db.Session) (db.Conn, error) {
	switch config.Engine {
	case sqltext.Postgres:
		return postgres.Connect(ctx, config, session)
	case sqltext.MySQL:
		return mysql.Connect(ctx, config, session)
	case sqltext.SQLServer:
		return sqlserver.Connect(ctx, config, session)
	case sqltext.SQLite:
		return sqlite.Connect(ctx, config, session)
	}
	return nil, fmt.Errorf("there is no driver for %s", config.Engine)
}
