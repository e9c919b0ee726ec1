package postgres

import (
	"context"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/starflow-etl/starflow/internal/data/db/core"
)

// ask runs a query about the engine's session on another connection. With an answer, it has one row.
func (e *engine) ask(ctx context.Context, sql string) (answer string, reached bool) {
	config := e.driverConfig.Copy()
	config.DialFunc = dialer(core.NewLink(e.config, e.session, nil), e.host)
	other, err := pgconn.ConnectConfig(ctx, config)
	if err != nil {
		return "", !core.Unreachable(ctx, err)
	}
	defer other.Close(ctx)
	if session := e.backend.Load(); session != nil {
		// The same address may lead to another server, and a pooler may have no session to spare.
		sql += " WHERE extract(epoch FROM pg_catalog.pg_postmaster_start_time())::text = $2"
		result := other.ExecParams(ctx, sql, [][]byte{[]byte(session.pid), []byte(session.server)}, nil, nil, nil).Read()
		if len(result.Rows) == 1 {
			return string(result.Rows[0][0]), true
		}
		return "", e.pooled || !core.Unreachable(ctx, result.Err)
	}
	return "", true
}

// Working implements core.Prober.
func (e *engine) Working(ctx context.Context) bool {
	answer, reached := e.ask(ctx, `SELECT EXISTS (SELECT FROM pg_catalog.pg_stat_activity WHERE pid = $1
  AND coalesce(state, '') NOT LIKE 'idle%' AND coalesce(wait_event, '') NOT IN ('ClientRead', 'ClientWrite'))`)
	return reached && answer != "f"
}

// Abandon implements core.Prober. A pooler's session may be another client's by now.
func (e *engine) Abandon(ctx context.Context) {
	if !e.pooled {
		e.ask(ctx, "SELECT pg_catalog.pg_terminate_backend($1)")
	}
}
